"""What a statistic, geom or position may know beyond its own rows."""

from typing import Any, NamedTuple

import numpy as np

from rformula.plots.ggplot.scales import Trained
from rformula.plots.ggplot.table import Table, resolution
from rformula.values import Context


class Setting(NamedTuple):
    ctx: Context
    x: Trained
    y: Trained
    layer: Table
    cache: dict[str, Any]
    """Shared by the layer's panels and groups."""

    @property
    def x_resolution(self) -> float:
        if "resolution" not in self.cache:
            self.cache["resolution"] = resolution(
                self.layer.get("x", np.empty(0)), self.x.is_discrete
            )
        return float(self.cache["resolution"])
