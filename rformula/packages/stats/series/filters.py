"""Linear filters."""

from typing import Literal

import numpy as np

from rformula.runtime.binding import r_function
from rformula.statistics.series import filters
from rformula.values import Character, Context, Double, Number, RError, RValue, as_double
from rformula.values.frames import is_frame, row_count
from rformula.values.series import Clock


@r_function("filter")
def linear_filter(
    ctx: Context,
    x: RValue,
    filter: Double,
    method: Literal["convolution", "recursive"] = "convolution",
    sides: int = 2,
    circular: bool = False,
    init: Double | None = None,
) -> RValue:
    """A moving average with these weights, or an autoregression with these coefficients."""
    series = ctx.call("as.ts", x)
    if not isinstance(series, Number):
        raise RError("'x' must be numeric")
    if not len(filter) or filter.is_na().any():
        hint = "For dplyr's filter(), call library(dplyr) first." if is_frame(x) else None
        raise RError("missing values in 'filter'", hint=hint)
    columns = as_double(series).data.reshape(-1, row_count(series))
    if method == "convolution":
        if sides not in (1, 2):
            raise RError("argument 'sides' must be 1 or 2")
        results = [filters.moving_sum(c, filter.data, sides == 2, circular) for c in columns]
    else:
        if init is not None and row_count(init) != len(filter):
            raise RError("length of 'init' must equal length of 'filter'")
        before = np.resize(0.0 if init is None else init.data, (len(columns), len(filter)))
        pairs = zip(columns, before, strict=True)
        results = [filters.recursive_sum(column, filter.data, start) for column, start in pairs]
    found = Clock.of(series).series(np.column_stack(results) if series.dim else results[0])
    return found.with_attr("class", Character.of(found.classes[:2]))
