"""pROC's reports of a curve, an area and an interval."""

from rformula.syntax.deparser import deparse, deparse_line
from rformula.values import Call, Character, Double, RValue, as_character, as_double
from rformula.values.list_fields import Fields
from rformula.values.text.number_text import number_text


def _call_text(x: Fields) -> str:
    return f"\nCall:\n{''.join(deparse(x['call']))}\n\n"


def _text(number: float, digits: int, percent: bool) -> str:
    return (
        number_text(float(f"{number:.{digits}g}") if number == number else number, 7)
        + "%" * percent
    )


def is_set(value: RValue, attribute: str) -> bool:
    found = value.attr(attribute)
    return found is not None and bool(as_double(found).data.any())


def area_text(area: Double, digits: int) -> str:
    percent = is_set(area, "percent")
    limits = area.attr("partial.auc")
    focus = area.attr("partial.auc.focus")
    title = "Area under the curve" if area.inherits("auc") else "Multi-class area under the curve"
    if limits is not None and focus is not None:
        span = "-".join(_text(x, 7, percent) for x in as_double(limits).data)
        start = "Corrected partial" if is_set(area, "partial.auc.correct") else "Partial"
        title = f"{start} area under the curve ({as_character(focus).data[0]} {span})"
    return f"{title}: {_text(area.data[0], digits, percent)}\n"


def interval_text(interval: Double, digits: int) -> str:
    assert interval.attributes
    level = as_double(interval.attributes["conf.level"]).data[0]
    percent = is_set(interval.attributes["auc"], "percent")
    method = "DeLong"
    if as_character(interval.attributes["method"]).data[0] == "bootstrap":
        kind = "stratified" if is_set(interval, "boot.stratified") else "non-stratified"
        method = f"{as_double(interval.attributes['boot.n']).data[0]:g} {kind} bootstrap replicates"
    low, _, high = (_text(x, digits, percent) for x in interval.data)
    return f"{number_text(100 * level, 7)}% CI: {low}-{high} ({method})\n"


def data_names(call: Call) -> tuple[str, str]:
    """The response and the predictor as they were written."""
    formula = call.argument("formula")
    if isinstance(formula, Call) and len(formula.args) == 2:
        return deparse_line(formula.args[0]), deparse_line(formula.args[1])
    return _written(call.argument("response")), _written(call.argument("predictor"))


def _written(expr: RValue | None) -> str:
    """A column may be named by a string."""
    if isinstance(expr, Character) and len(expr) == 1:
        return str(expr.data[0])
    return deparse_line(expr) if expr else ""


def curve_text(x: Fields, digits: int, show_call: bool) -> str:
    (response, predictor), levels = data_names(x["call"]), as_character(x["levels"]).data
    controls, cases = f"{len(x['controls'])} controls", f"{len(x['cases'])} cases"
    if predictor:
        controls, cases = (
            f"{predictor} in {controls} ({response} {levels[0]})",
            f"{cases} ({response} {levels[1]})",
        )
    return (
        _call_text(x) * show_call
        + f"Data: {controls} {x.one('direction')} {cases}.\n"
        + (area_text(x["auc"], digits) if len(x["auc"]) else "Area under the curve not computed.\n")
        + (interval_text(x["ci"], digits) if len(x["ci"]) else "")
    )


def multiclass_text(x: Fields, digits: int) -> str:
    response, predictor = data_names(x["call"])
    kind = "multivariate predictor " * x.value.inherits("mv.multiclass.roc")
    levels = f"{len(x['levels'])} levels of {response}: {', '.join(x.many('levels'))}"
    data = f"Data: {kind}{predictor} with {levels}.\n"
    return _call_text(x) + data + area_text(x["auc"], digits)
