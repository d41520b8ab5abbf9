"""Confusion matrices as caret prints them."""

import numpy as np

from rformula.printing.p_values import format_p_values
from rformula.printing.table import table_lines
from rformula.printing.text import lines_text, pad_all
from rformula.values import Array, Context, Double, from_array
from rformula.values.attributes import dimnames_of
from rformula.values.list_fields import Fields
from rformula.values.numerics.rounding import round_decimals
from rformula.values.text.number_text import format_numbers, number_text

MODES = {"sens_spec": (4, 5, 6), "prec_recall": (0, 1, 2, 3), "everything": ()}
"""The places of the statistics that each mode leaves out."""


def _rounded(values: Array, digits: int) -> Array:
    return round_decimals(values, np.full(1, digits))


def _pair_lines(ctx: Context, pairs: list[tuple[str, str]]) -> str:
    names = pad_all([name and f"{name} :" for name, _ in pairs], "right")
    columns, width = [names, [text for _, text in pairs]], int(ctx.option("width"))
    return lines_text(table_lines(columns, [""] * len(pairs), ["", ""], width=width, right=False))


def show_confusion(ctx: Context, x: Fields, mode: str, digits: int, statistics: bool) -> None:
    ctx.write("Confusion Matrix and Statistics\n\n")
    ctx.call("print", x["table"])
    if not statistics:
        return
    overall, by_class, gap = x["overall"].data, x["byClass"], ("", "")
    accuracy, kappa, low, high, null = map(number_text, _rounded(overall[:5], digits).tolist())
    better, symmetric = format_p_values(overall[5:], digits)
    pairs = [
        ("Accuracy", accuracy), ("95% CI", f"({low}, {high})"), ("No Information Rate", null),
        ("P-Value [Acc > NIR]", better), gap, ("Kappa", kappa), gap,
        ("Mcnemar's Test P-Value", symmetric),
    ]  # fmt: skip
    shown = [place for place in range(11) if place not in MODES[mode]]
    if by_class.dim is None:
        texts = format_numbers(by_class.data[shown].tolist(), digits)
        pairs += [gap, *zip([by_class.names[place] for place in shown], texts, strict=True)]
        ctx.write(_pair_lines(ctx, [*pairs, gap, ("'Positive' Class", x.one("positive")), gap]))
        return
    ctx.write(f"\nOverall Statistics\n{_pair_lines(ctx, pairs)}\nStatistics by Class:\n\n")
    classes, names = (labels.data for labels in dimnames_of(by_class) if labels)
    ctx.call("print", from_array(by_class.shaped().T[shown], names[shown], classes), digits=digits)


def show_resampled_confusion(ctx: Context, x: Fields, digits: int) -> None:
    table = x["table"]
    entries = {
        "none": "un-normalized aggregated counts",
        "average": "average cell counts across resamples",
        "overall": "percentual average cell counts across resamples",
    }[x.one("norm")]
    ctx.write(f"{x.one('text')} Confusion Matrix \n\n(entries are {entries})\n \n")
    ctx.call("print", Double(_rounded(table.data, digits), table.attributes))
    accuracy = f"{table.shaped().trace() / table.data.sum():.4g}"
    ctx.write(_pair_lines(ctx, [("Accuracy (average)", accuracy)]) + "\n")
