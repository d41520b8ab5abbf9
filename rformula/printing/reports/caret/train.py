"""The report of a trained model."""

from typing import Any

from rformula.printing.reports.caret.long_lines import broken, call_text
from rformula.printing.reports.caret.preprocessing import step_label
from rformula.printing.table import table_lines
from rformula.printing.text import lines_text, pad_all
from rformula.values import Character, Context, RValue, as_character, to_value
from rformula.values.frames import row_count
from rformula.values.list_fields import Fields

_SIZES_SHOWN = 6
_RULES = {"oneSE": " the one SE rule", "tolerance": " a tolerance rule"}


def _size_lines(x: Fields) -> list[str]:
    data = x["trainingData"]
    levels = x.many("levels") if x.one("modelType") == "Classification" else []
    if not len(data):
        return []
    samples, predictors, classes = pad_all(
        [str(n) for n in (row_count(data), len(data) - 1, len(levels))], "right"
    )
    lines = [
        f"{samples} samples",
        f"{predictors} predictor{'s' * (predictors > '1')}",
    ]  # R compares the text
    quoted = ", ".join(f"'{level}'" for level in levels)
    return [*lines, *[f"{classes} classes: {quoted} "] * bool(levels), ""]


def _preprocessing_lines(ctx: Context, x: Fields) -> list[str]:
    if not len(x.value):
        return ["No pre-processing"]
    steps = [
        f"{step_label(step, x)} ({len(names)})" for step, names in x["method"].items() if len(names)
    ]
    return [broken(ctx, f"Pre-processing: {', '.join(steps) or ' (None)'}") + " "]


def show_train(
    ctx: Context, x: Fields, title: str, show_call: bool, spreads: bool, digits: int
) -> dict[str, list[str]]:
    """Gives the columns of the table that it shows."""
    control = Fields(x["control"])
    scheme, lines = control.one("method"), [f"{Fields(x['modelInfo']).one('label')} ", ""]
    if show_call:
        lines.append(call_text(ctx, x["call"])[:-1])
    lines += _size_lines(x) + _preprocessing_lines(ctx, Fields(x["preProcess"]))
    if scheme != "oob":
        lines.append(f"Resampling: {title} ")
    if scheme not in ("oob", "none"):
        sizes = [str(len(rows)) for rows in control.many("index")]
        sizes = [*sizes[:_SIZES_SHOWN], "..."] if len(sizes) >= _SIZES_SHOWN else sizes
        lines.append(f"Summary of sample sizes: {', '.join(sizes)} ")
    if sampling := control.one("sampling"):
        lines += [
            "Addtional sampling using "
            f"{sampling}-sampling{' prior to pre-processing' * bool(len(x['preProcess']))}",
            "",
        ]
    columns = {} if scheme == "none" else _result_columns(ctx, x, spreads, digits)
    ctx.write(
        lines_text(lines + (_result_lines(ctx, x, columns, spreads, digits) if columns else []))
    )
    return columns


def _texts(ctx: Context, column: RValue, digits: int) -> list[str]:
    return as_character(ctx.call("format", column, digits=digits)).to_list()


def _result_columns(ctx: Context, x: Fields, spreads: bool, digits: int) -> dict[str, list[str]]:
    results, parameter = Fields(x["results"]), x["bestTune"].names[0]
    names = [parameter] * (row_count(results.value) > 1) + x.many("perfNames")
    columns = {name: _texts(ctx, results[name], digits) for name in names}
    for name in names if spreads else ():
        if len(deviations := results[f"{name}SD"]):
            pairs = zip(columns[name], _texts(ctx, deviations, digits), strict=True)
            columns[name] = [f"{a} ({b})" for a, b in pairs]
    return columns


def _result_lines(
    ctx: Context, x: Fields, columns: dict[str, list[str]], spreads: bool, digits: int
) -> list[str]:
    (parameter, best), rows = x["bestTune"].items()[0], row_count(x["results"])
    spreads = spreads and len(Fields(x["results"])[f"{x.one('perfNames')}SD"]) > 0
    value = _texts(ctx, best, digits)[0]
    heading = (
        "Resampling results"
        + " across tuning parameters" * (rows > 1)
        + " (values below are 'mean (sd)')" * spreads
    )
    width = int(ctx.option("width"))
    lines = [
        f"{heading}:",
        "",
        *table_lines([*columns.values()], [""] * rows, [*columns], width=width, right=False, gap=2),
        "",
    ]
    if rows == 1:
        return lines + [
            f"Tuning parameter '{parameter}' was held constant at a value of {value}"
        ] * (parameter != "parameter")
    rule = Fields(x["control"])["selectionFunction"]
    way = f"the {'largest' if x.one('maximize') else 'smallest'} value"
    way = (
        _RULES.get(rule.data[0], way) if isinstance(rule, Character) else " a custom selection rule"
    )
    choice = f"{x.one('metric')} was used to select the optimal model using {way}."
    return [
        *lines,
        "The tuning parameter was set manually." if len(x["update"]) else choice,
        f"The final value used for the model was {parameter} = {value}.",
    ]


def fitting_text(parameter: str, value: Any, candidates: int) -> str:
    shown = as_character(
        to_value(value if isinstance(value, str | bool) else float(f"{value:.3g}"))
    )
    is_tuned = candidates > 1 or parameter not in ("parameter", "intercept")
    what = f"{parameter} = {shown.data[0]}" if is_tuned else "final model"
    return f"Fitting {what} on full training set\n"
