"""What may be asked of a tree: rpart's arguments and its controls."""

import math
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from rformula.formula.frame import NaAction
from rformula.values import RError, UnsupportedError, Vector, warn

MAX_DEPTH = 30
_METHODS = ("anova", "poisson", "class", "exp")


@dataclass(frozen=True, kw_only=True)
class Control:
    """R's ``rpart.control``. Of ``minsplit`` and ``minbucket``, either one sets the other."""

    minsplit: float | None = None
    minbucket: float | None = None
    cp: float = 0.01
    maxcompete: float = 4
    maxsurrogate: float = 5
    usesurrogate: float = 2
    surrogatestyle: float = 0
    maxdepth: float = MAX_DEPTH
    xval: float | Sequence[float] = 10
    """The number of folds, or the fold of each row."""

    def __post_init__(self) -> None:
        for name in CONTROL_NAMES:
            value = getattr(self, name)
            if value is None and name in ("minsplit", "minbucket"):
                continue
            items = np.ravel(value).tolist() if name == "xval" else [value]
            if not items or not all(
                isinstance(x, numbers.Real) and not math.isnan(x) for x in items
            ):
                raise RError(f"invalid '{name}' argument", hint="It should be a number.")
        if self.maxdepth > MAX_DEPTH:
            raise RError(f"Maximum depth is {MAX_DEPTH}")
        if self.maxdepth < 1:
            raise RError("Maximum depth must be at least 1")

    def resolved(self) -> dict[str, Any]:
        """Every control by name. One that is out of range is replaced, with R's warning."""
        values = {name: getattr(self, name) for name in CONTROL_NAMES}
        if self.minsplit is None:
            values["minsplit"] = 20 if self.minbucket is None else self.minbucket * 3
        if self.minbucket is None:
            values["minbucket"] = float(np.round(values["minsplit"] / 3))
        for name in ("maxcompete", "xval"):
            if np.less(values[name], 0).any():
                warn(f"The value of '{name}' supplied is < 0; the value 0 was used instead")
                values[name] = 0
        for name, most, default in (("usesurrogate", 2, 2), ("surrogatestyle", 1, 0)):
            if not 0 <= values[name] <= most:
                warn(
                    f"The value of '{name}' supplied was out of range, the default value of "
                    f"{default} is used instead."
                )
                values[name] = default
        return values


CONTROL_NAMES = tuple(control.name for control in fields(Control))


@dataclass(frozen=True, kw_only=True)
class RpartOptions(Control):
    method: str | None = None
    """Either "anova" or "class"; by default the response's type decides."""
    parms: Mapping[str, Any] | Vector | None = None
    """For classification, any of ``prior``, ``loss`` and ``split``."""
    cost: Sequence[float] | None = None
    """For each predictor, what its gains are divided by."""
    na_action: NaAction = None
    """By default, rows go only if they lack the response or every predictor."""
    model: bool = False
    x: bool = False
    y: bool | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.method is not None:
            full_method(self.method)


def full_method(start: str) -> str:
    """The method whose name starts so."""
    matches = [name for name in _METHODS if start and name.startswith(start)]
    if not matches:
        raise RError("Invalid method", hint='The methods are "anova" and "class".')
    if matches[0] not in ("anova", "class"):
        raise UnsupportedError(f"rformula's rpart() does not support method = '{matches[0]}'")
    return matches[0]
