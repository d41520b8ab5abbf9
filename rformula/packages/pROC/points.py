"""Points on a ROC curve."""

from typing import Literal

import numpy as np

from rformula.packages.pROC.curves import curve_of, oriented, unit_of
from rformula.runtime.binding import r_function, unsupported_argument
from rformula.runtime.conversion import choose
from rformula.statistics import roc as curves
from rformula.statistics.roc import best_places
from rformula.values import (
    NA_REAL,
    Atomic,
    Character,
    Context,
    Double,
    RError,
    RValue,
    as_double,
    from_array,
    to_value,
)
from rformula.values.factors import is_factor
from rformula.values.frames import make_frame
from rformula.values.list_fields import Fields

_USUAL = ["threshold", "specificity", "sensitivity"]
_SHORT = {"t": "threshold", "npe": "1-npv", "ppe": "1-ppv", "topleft": "closest.topleft"}
_ALL = Character.of(["all"])


def _points(roc: Fields, x: RValue, by: str, method: str, weights: list[float]) -> curves.Curve:
    curve = curve_of(roc)
    _, se, sp = curve
    if isinstance(x, Character):
        kind = choose(x, ("all", "local maximas", "best"), "x")
        is_corner = np.append(True, sp[1:] != sp[:-1]) & np.append(se[:-1] != se[1:], True)
        rows = {
            "all": slice(None),
            "local maximas": is_corner,
            "best": best_places(curve, method, weights),
        }
        return curves.Curve(*(part[rows[kind]] for part in curve))
    wanted = as_double(x).data
    if by == "threshold":
        sign = 1 if roc.one("direction") == "<" else -1
        return curves.rates_at(*oriented(roc), sign * wanted)._replace(thresholds=wanted)
    wanted = wanted / unit_of(roc)
    if not ((wanted >= 0) & (wanted <= 1)).all():
        raise RError(f"Input {by} not in range (0-{unit_of(roc):g}).")
    step = 1 if by == "specificity" else -1
    given, other = (part[::step] for part in (sp, se)[::step])
    found = [curves.located(given, other, value) for value in wanted]
    thresholds = np.array(
        [NA_REAL if at is None else curve.thresholds[::step][at] for at, _ in found]
    )
    return curves.Curve(thresholds, *(np.array([rate for _, rate in found]), wanted)[::step])


@r_function("coords", generic=True)
def coordinates(
    ctx: Context,
    roc: RValue,
    x: RValue | None = None,
    input: str = "threshold",
    ret: list[str] | None = None,
    ignore_partial_auc: bool = False,
    as_list: bool = False,
    drop: bool = True,
    best_method: Literal["youden", "closest.topleft"] = "youden",
    best_weights: list[float] | None = None,
    transpose: bool = False,
    as_matrix: bool = False,
) -> RValue:
    """Thresholds and measures at chosen points of a curve."""
    if as_list:
        raise unsupported_argument("coords", "as.list", True)
    if roc.inherits("auc"):
        raise unsupported_argument("coords", "roc", "an area")
    curve, x = Fields(roc), x or _ALL
    if len(by := [name for name in _USUAL if name.startswith(_SHORT.get(input, input))]) != 1:
        raise unsupported_argument("coords", "input", input)
    if is_factor(x) or not isinstance(x, Atomic) or x.is_na().any():
        raise RError("'x' must be a numeric or character vector.")
    if transpose:
        ctx.warn(
            "'transpose=TRUE' is deprecated. Only 'transpose=FALSE' will be allowed in a future "
            "version."
        )
    if as_matrix:
        ctx.warn("'as.matrix' is deprecated and will be removed in a future version.")
    if (
        curve["auc"].attr("partial.auc.focus")
        and isinstance(x, Character)
        and not ignore_partial_auc
    ):
        raise unsupported_argument("coords", "roc", "a curve with a partial area")
    weights, counts = best_weights or [1, 0.5], (len(curve["controls"]), len(curve["cases"]))
    points = _points(curve, x, by[0], best_method, weights)
    table = curves.coordinates(points, *counts, unit_of(curve), weights)
    names = (
        [*table]
        if ret == ["all"]
        else [_SHORT.get(name) or choose(to_value(name), [*table], "ret") for name in ret or _USUAL]
    )
    values = np.array([table[name] for name in names])
    if transpose and drop and values.shape[1] == 1:
        return from_array(values[:, 0], names)
    if transpose and drop and len(values) == 1:
        return from_array(values[0])
    if transpose or as_matrix:
        return from_array(values, names, None) if transpose else from_array(values.T, None, names)
    # In R, a single point's row takes a name from the measures that had to be worked out.
    at_hand = {*_USUAL, *[best_method] * isinstance(x, Character)}
    is_labelled = values.shape[1] == 1 and not set(names) <= at_hand
    labels = Character.of(["threshold"]) if is_labelled else None
    if by == ["threshold"] and not isinstance(x, Character) and x.names:
        labels = x.names_vector if set(names) <= at_hand else None
    return make_frame(zip(names, map(Double, values), strict=True), labels)
