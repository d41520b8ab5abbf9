"""Building ROC curves, and their areas."""

from typing import Any, Literal

import numpy as np

from rformula.formula.frame import model_frame
from rformula.printing.reports.caret.digits import report_digits
from rformula.printing.reports.roc import curve_text
from rformula.resampling.passing import as_written, joined_arguments
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.formula_methods import renamed_call
from rformula.runtime.handed_on import matched_by_name
from rformula.statistics.roc import Curve, roc_curve
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Call,
    Character,
    Context,
    Double,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
)
from rformula.values.boxing import classed
from rformula.values.factors import as_factor, is_factor, levels_of
from rformula.values.indexing.extraction import take
from rformula.values.list_fields import Fields
from rformula.values.numerics.summation import median

_AREA_ARGUMENTS = (
    "partial.auc", "partial.auc.focus", "partial.auc.correct", "allow.invalid.partial.auc.correct",
)  # fmt: skip
_INTERVAL_ARGUMENTS = ("of", "conf.level", "method", "boot.n", "boot.stratified")
Direction = Literal["auto", "<", ">"]


def _scores(predictor: Any) -> Array:
    """An ordered factor scores by its levels if they are numbers, and else by their places."""
    if isinstance(predictor, Integer | Double) and not is_factor(predictor):
        return as_double(predictor).data
    if not predictor.inherits("ordered"):
        raise RError("Predictor must be numeric or ordered.")
    try:
        values = np.array(levels_of(predictor), float)
    except ValueError:
        return as_double(predictor).data
    return np.asarray(
        values[predictor.data - 1] if (np.diff(values) > 0).all() else as_double(predictor).data
    )


def oriented(x: Fields) -> tuple[Array, Array]:
    """The controls' and the cases' scores, negated if need be so that the cases' are higher."""
    sign = 1 if x.one("direction") == "<" else -1
    return sign * _scores(x["controls"]), sign * _scores(x["cases"])


def unit_of(x: Fields) -> float:
    return 100.0 if x.one("percent") else 1.0


def curve_of(x: Fields) -> Curve:
    if not len(x["thresholds"]):
        raise RError("a curve made by roc() is needed")
    return Curve(
        x["thresholds"].data,
        x["sensitivities"].data / unit_of(x),
        x["specificities"].data / unit_of(x),
    )


def _split(
    ctx: Context, response: Vector, predictor: Vector, levels: RValue | None, quiet: bool
) -> dict[str, Any]:
    if len(predictor.dim or ()) > 1:
        ctx.warn(
            "Deprecated use a matrix as predictor. Unexpected results may be produced, please "
            "pass a numeric vector."
        )
    if levels is None:
        levels = Character.of(found := levels_of(as_factor(response)))
        if len(found) > 2:
            ctx.warn(
                "'response' has more than two levels. Consider setting 'levels' explicitly or "
                "using 'multiclass.roc' instead"
            )
            levels = Character.of(found[:2])
        if len(found) < 2:
            raise RError("'response' must have two levels")
        if not quiet:
            ctx.message(f"Setting levels: control = {found[0]}, case = {found[1]}")
    if len(levels) != 2:
        raise RError("'levels' argument must have length 2")
    if len(response) != len(predictor):
        raise RError("Response and predictor must be vectors of the same length.")
    labels, known = as_character(response).data, ~predictor.is_na()
    is_control, is_case = ((labels == level) & known for level in as_character(levels).data)
    used = np.flatnonzero(is_control | is_case)
    return {
        "cases": take(predictor, np.flatnonzero(is_case)),
        "controls": take(predictor, np.flatnonzero(is_control)),
        "original.predictor": predictor,
        "original.response": response,
        "predictor": take(predictor, used),
        "response": take(response, used),
        "levels": levels,
    }


def _joined(ctx: Context, controls: Vector, cases: Vector) -> dict[str, Any]:
    """What `_split` gives, from the two groups' scores."""
    controls, cases = (take(x, np.flatnonzero(~x.is_na())) for x in (controls, cases))
    classes = np.repeat([0.0, 1.0], [len(controls), len(cases)])
    scores = ctx.call("c", controls, cases)
    return {
        "cases": cases,
        "controls": controls,
        "original.predictor": scores,
        "original.response": classes,
        "predictor": scores,
        "response": classes,
        "levels": [0.0, 1.0],
    }


@r_function("roc", generic=True)
def roc(
    interpreter: Interpreter,
    site: CallSite,
    response: Vector | None = None,
    predictor: Vector | None = None,
    controls: Vector | None = None,
    cases: Vector | None = None,
    density_controls: Unsupported = None,
    density_cases: Unsupported = None,
    levels: RValue | None = None,
    percent: bool = False,
    na_rm: bool = True,
    direction: Direction = "auto",
    algorithm: int = 2,
    quiet: bool = False,
    smooth: bool = False,
    auc: bool = True,
    ci: bool = False,
    plot: bool = False,
    smooth_method: Unsupported = None,
    smooth_n: Unsupported = None,
    ci_method: str | None = None,
    density: Unsupported = None,
    *,
    dots: Dots,
) -> RValue:
    """The ROC curve of scores against two classes."""
    if algorithm != 2:
        interpreter.warn(
            "Ignoring algorithm=%s argument: since pROC 1.19, only algorithm 2 is available."
        )
    if smooth:
        raise unsupported_argument("roc", "smooth")
    if response is not None and predictor is not None:
        if not na_rm and (response.is_na().any() or predictor.is_na().any()):
            return Double.missing()
        data = _split(interpreter, response, predictor, levels, quiet)
    elif controls is not None and cases is not None:
        data = _joined(interpreter, controls, cases)
    else:
        raise RError("No valid data provided.")
    low, high = _scores(data["controls"]), _scores(data["cases"])
    if not len(low) or not len(high):
        raise RError(f"No {'case' if len(low) else 'control'} observation.")
    if np.isinf(low).any() or np.isinf(high).any():
        interpreter.warn(
            "Infinite values(s) in predictor, cannot build a valid ROC curve. NaN returned instead."
        )
        return Double.of([np.nan])
    if direction == "auto":
        direction = "<" if median(low) <= median(high) else ">"
        if not quiet:
            interpreter.message(f"Setting direction: controls {direction} cases")
    sign, unit = 1 if direction == "<" else -1, 100 if percent else 1
    curve = roc_curve(sign * low, sign * high)
    fields: dict[str, Any] = {
        "percent": percent,
        "sensitivities": curve.sensitivities * unit,
        "specificities": curve.specificities * unit,
        "thresholds": sign * curve.thresholds + 0.0,
        "direction": direction,
        "cases": data.pop("cases"),
        "controls": data.pop("controls"),
        "fun.sesp": None,
    }
    for_area, rest = matched_by_name(_AREA_ARGUMENTS, dots)
    for_interval, rest = matched_by_name(_INTERVAL_ARGUMENTS if ci else (), rest)
    if auc or ci:
        fields["auc"] = interpreter.call("auc.roc", classed(fields, ["roc"]), **for_area)
    fields |= {"call": renamed_call(site, "roc.default"), **data}
    if ci:
        for_interval = joined_arguments({"method": ci_method}, for_interval)
        fields["ci"] = interpreter.call("ci.roc", classed(fields, ["roc"]), **for_interval)
    result = classed(fields, ["roc"])
    if plot:
        interpreter.call("plot.roc.roc", result, **rest.named)
    else:
        rest.pass_over(interpreter)
    return result


def with_call(curve: RValue, call: Call, **more: str) -> RValue:
    return (
        classed(dict(curve.items()) | {"call": call} | more, curve.classes)
        if isinstance(curve, List)
        else curve
    )


@r_function("roc.formula")
def roc_formula(
    ctx: Context,
    site: CallSite,
    formula: Call,
    data: RValue | None = None,
    *,
    dots: Dots,
    subset: Promise | None = None,
) -> RValue:
    """With several predictors, a list of curves."""
    frame = model_frame(ctx, formula, data, {"subset": subset.expr} if subset else None, "na.pass")
    if frame.response is None or not frame.predictors:
        raise RError(
            "Error in the formula: a response is required in a formula of type response~predictor."
        )
    call, curves = renamed_call(site, "roc.formula"), {}
    response = frame.response.with_attr("names", frame.row_labels)
    for name, predictor in frame.predictors.items():
        own = Call.to(
            "~", formula.args[0], frame.terms.variables[frame.terms.variable_names.index(name)]
        )
        found = ctx.call(
            "pROC::roc.default", response, predictor, *dots.unnamed, **as_written(dots.named)
        )
        names = {"predictor.name": name, "response.name": frame.terms.variable_names[0]}
        curves[name] = with_call(found, call.with_argument("formula", own), **names)
    return List.named(curves) if len(curves) > 1 else next(iter(curves.values()))


@r_function("roc.data.frame")
def roc_frame(
    ctx: Context, site: CallSite, data: List, response: Promise, predictor: Promise,
    ret: Literal["roc", "coords", "all_coords"] = "roc", *, dots: Dots,
) -> RValue:  # fmt: skip
    names = [deparse_line(given.expr).strip('`"') for given in (response, predictor)]
    if absent := [name for name in names if data.get(name) is None]:
        raise RError(f"Column {absent[0]} not present in data")
    found = ctx.call(
        "pROC::roc.default", *map(data.get, names), *dots.unnamed, **as_written(dots.named)
    )
    if ret != "roc":
        return ctx.call("pROC::coords", found, ret="all" if ret == "all_coords" else None)
    return with_call(found, renamed_call(site, "roc.data.frame"))


@r_function("print.roc", visibility="invisible")
def print_roc(ctx: Context, x: List, digits: int | None = None, call: bool = True) -> List:
    ctx.write(curve_text(Fields(x), report_digits(ctx, digits), call))
    return x
