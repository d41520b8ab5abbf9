"""Points on a ROC curve, intervals for its area, and comparing two curves."""

from typing import Any, Literal

import numpy as np

from rformula.packages.pROC.areas import curve_from
from rformula.packages.pROC.curves import curve_of, oriented, unit_of
from rformula.printing.reports.caret.digits import report_digits
from rformula.printing.reports.roc import interval_text
from rformula.runtime.binding import (
    Dots,
    Interpreter,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import choose
from rformula.statistics import roc as curves
from rformula.statistics.hypothesis.result import interval, labelled, p_value
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NA_REAL,
    Array,
    Character,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.boxing import classed
from rformula.values.frames import make_frame
from rformula.values.identity import identical
from rformula.values.list_fields import Fields
from rformula.values.numerics.summation import quantiles

_USUAL = ["threshold", "specificity", "sensitivity"]
_ALL = Character.of(["all"])


def _best(curve: curves.Curve, method: str, weights: list[float]) -> Array:
    if len(weights) != 2:
        raise RError("'best.weights' must be a numeric vector of length 2")
    cost, prevalence = weights
    ratio, se, sp = (1 - prevalence) / (cost * prevalence), curve.sensitivities, curve.specificities
    merit = se + ratio * sp if method == "youden" else -((1 - se) ** 2 + ratio * (1 - sp) ** 2)
    return np.flatnonzero(merit == merit.max())


def _points(roc: Fields, x: RValue, by: str, method: str, weights: list[float]) -> curves.Curve:
    curve = curve_of(roc)
    _, se, sp = curve
    if isinstance(x, Character):
        kind = choose(x, ("all", "local maximas", "best"), "x")
        is_corner = np.append(True, sp[1:] != sp[:-1]) & np.append(se[:-1] != se[1:], True)
        rows = {
            "all": slice(None),
            "local maximas": is_corner,
            "best": _best(curve, method, weights),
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
    roc: List,
    x: RValue = _ALL,
    input: Literal["threshold", "specificity", "sensitivity"] = "threshold",
    ret: list[str] | None = None,
    *,
    best_method: Literal["youden", "closest.topleft"] = "youden",
    best_weights: list[float] | None = None,
    transpose: bool = False,
    as_matrix: bool = False,
    drop: bool = True,
) -> RValue:
    """Thresholds and measures at chosen points of a curve."""
    curve = Fields(roc)
    if curve["auc"].attr("partial.auc.focus") and isinstance(x, Character):
        raise unsupported_argument("coords", "roc", "a curve with a partial area")
    points = _points(curve, x, input, best_method, best_weights or [1, 0.5])
    table = curves.coordinates(points, len(curve["controls"]), len(curve["cases"]), unit_of(curve))
    short = {"t": "threshold", "npe": "1-npv", "ppe": "1-ppv", "topleft": "closest.topleft"}
    names = (
        [*table]
        if ret == ["all"]
        else [short.get(name) or choose(to_value(name), [*table], "ret") for name in ret or _USUAL]
    )
    values = np.array([table[name] for name in names])
    if transpose and drop and values.shape[1] == 1:
        return from_array(values[:, 0], names)
    if transpose or as_matrix:
        return from_array(values, names, None) if transpose else from_array(values.T, None, names)
    is_labelled = (
        values.shape[1] == 1 and not set(names) <= set(_USUAL) and isinstance(x, Character)
    )
    return make_frame(
        zip(names, map(Double, values), strict=True),
        Character.of(["threshold"]) if is_labelled else None,
    )


def _whole_area(x: Fields, function: str) -> float:
    if x["auc"].attr("partial.auc.focus"):
        raise unsupported_argument(function, "partial.auc")
    return curves.rank_area(*oriented(x))


@r_function("ci.auc", "ci", generic=True)
def interval_of_data(interpreter: Interpreter, dots: Dots) -> RValue:
    """A confidence interval for the area under a ROC curve."""
    curve, rest = curve_from(
        interpreter, dots, ("conf.level", "method", "boot.n", "boot.stratified")
    )
    return interpreter.call("ci.auc.roc", curve, **rest)


@r_function("ci.auc.roc", "ci.roc", "ci.auc.auc")
def area_interval(
    ctx: Context,
    roc: RValue,
    conf_level: float = 0.95,
    method: Literal["delong", "bootstrap"] = "delong",
    boot_n: int = 2000,
    boot_stratified: bool = True,
    *,
    of: Literal["auc"] = "auc",
    progress: RValue | None = None,
) -> Double:
    """No progress bar is ever drawn."""
    from rformula.statistics.distributions.continuous import NORMAL

    if not 0 <= conf_level <= 1 or boot_n < 1:
        raise RError("conf.level must be within the interval [0,1].")
    if not boot_stratified:
        raise unsupported_argument("ci.auc", "boot.stratified", False)
    x = Fields(roc.attr("roc") or roc)
    tails, (controls, cases) = (
        np.array([(1 - conf_level) / 2, 0.5, (1 + conf_level) / 2]),
        oriented(x),
    )
    if (area := _whole_area(x, "ci.auc")) == 1:
        ctx.warn("ci.auc() of a ROC curve with AUC == 1 is always 1-1 and can be misleading.")
    if method == "delong":
        spread = np.sqrt(curves.delong_variance(*curves.placements(controls, cases)))
        ends = np.clip(area + spread * NORMAL.quantile(tails, 0, 1), 0, 1)
    else:
        samples = (
            [group[ctx.random.indices(len(group), len(group))] for group in (controls, cases)]
            for _ in range(boot_n)
        )
        ends = quantiles(np.array([curves.rank_area(*sample) for sample in samples]), tails)
    about: dict[str, Any] = {
        "conf.level": conf_level,
        "method": method,
        "boot.n": float(boot_n),
        "boot.stratified": True,
    }
    about |= {"auc": ctx.call("auc.roc", x.value), "class": ["ci.auc", "ci", "numeric"]}
    return Double(ends * unit_of(x), {name: to_value(value) for name, value in about.items()})


@r_function("print.ci.auc", visibility="invisible")
def print_interval(ctx: Context, x: Double, digits: int | None = None) -> Double:
    ctx.write(interval_text(x, report_digits(ctx, digits)))
    return x


@r_function("roc.test")
def compare_curves(
    roc1: Promise,
    roc2: Promise,
    method: Literal["delong"] = "delong",
    *,
    alternative: Literal["two.sided", "less", "greater"] = "two.sided",
    paired: bool | None = None,
    conf_level: float = 0.95,
) -> List:
    """DeLong's test that two curves have the same area."""
    from rformula.statistics.distributions.continuous import NORMAL, STUDENT_T

    both = [Fields(given.force()) for given in (roc1, roc2)]
    if not all(x.value.inherits("roc") for x in both):
        raise unsupported_argument("roc.test", "roc1", "anything but two curves")
    is_paired = identical(*(x["response"].with_names(None) for x in both)) and identical(
        *(as_character(x["levels"]) for x in both)
    )
    if paired and not is_paired:
        raise RError("The paired ROC test cannot be applied to unpaired curves.")
    if not is_paired and paired is None and identical(*(x["original.response"] for x in both)):
        raise unsupported_argument("roc.test", "paired", "curves whose missing scores differ")
    areas, parts = (
        [_whole_area(x, "roc.test") for x in both],
        [curves.placements(*oriented(x)) for x in both],
    )
    gap, unit = np.float64(areas[0] - areas[1]), unit_of(both[0])
    fields: dict[str, Any]
    if is_paired and paired is not False:
        spread = np.sqrt(curves.delong_variance(*(a - b for a, b in zip(*parts, strict=True))))
        z, reach = (
            float(gap / spread if spread else 0),
            NORMAL.q((1 + conf_level) / 2, 0, 1) * spread,
        )
        fields = {"statistic": labelled("Z", z), "p.value": p_value(alternative, NORMAL, z, 0, 1)}
        fields |= {
            "conf.int": interval([gap - reach, gap + reach], conf_level),
            "method": "DeLong's test for two correlated ROC curves",
        }
    else:
        variances = np.array([curves.delong_variance(*part) for part in parts])
        sizes = np.array([len(x["response"]) for x in both])
        d, df = (
            float(gap / np.sqrt(variances.sum())),
            float(variances.sum() ** 2 / (variances**2 / (sizes - 1)).sum()),
        )
        fields = {
            "statistic": labelled("D", d),
            "parameter": labelled("df", df),
            "p.value": p_value(alternative, STUDENT_T, d, df),
        }
        fields["method"] = "DeLong's test for two ROC curves"
    fields |= {
        "alternative": alternative, "null.value": labelled("difference in AUC", 0.0),
        "estimate": Double.of([area * unit for area in areas], ["AUC of roc1", "AUC of roc2"]),
        "data.names": " and ".join(deparse_line(given.expr) for given in (roc1, roc2)),
    }  # fmt: skip
    fields["data.name"] = fields["data.names"]
    return classed(fields | {"roc1": both[0].value, "roc2": both[1].value}, ["htest"])
