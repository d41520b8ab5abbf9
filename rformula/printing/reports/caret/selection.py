"""The reports of ``rfe`` and ``sbf``."""

from collections import Counter

import numpy as np

from rformula.printing.reports.caret.digits import report_digits
from rformula.resampling.training.control import Control
from rformula.values import (
    Context,
    List,
    RValue,
)
from rformula.values.list_fields import Fields
from rformula.values.text.collation import collate
from rformula.values.text.number_text import number_text


def _heading(title: str, control: List) -> str:
    settings, count = Control(control), len(Fields(control)["index"])
    return f"\n{title}\n\nOuter resampling method: {settings.kind.title(settings, count)} \n"


def _show_results(ctx: Context, table: RValue, digits: int | None) -> None:
    shown = ctx.call("format", table, digits=report_digits(ctx, digits))
    ctx.call("print", shown, **{"row.names": False})


def show_elimination(ctx: Context, fields: Fields, top: int, digits: int | None) -> None:
    size, names = int(fields.one("optsize")), fields.many("optVariables")[:top]
    ctx.write(_heading("Recursive feature selection", fields["control"]))
    ctx.write("\nResampling performance over subset size:\n\n")
    marks = np.where(Fields(fields["results"])["Variables"].data == size, "*", "")
    _show_results(ctx, ctx.call("cbind", fields["results"], Selected=marks), digits)
    ctx.write(f"\nThe top {len(names)} variables (out of {size}):\n   {', '.join(names)}\n\n")


def show_filtering(ctx: Context, fields: Fields, top: int, digits: int | None) -> None:
    ctx.write(_heading("Selection By Filter", fields["control"]) + "\nResampling performance:\n\n")
    _show_results(ctx, fields["results"], digits)
    chosen = fields.many("optVariables")
    selections = [s.to_list() for s in fields["variables"].data]
    subject = "variables were" if len(chosen) > 1 else "variable was"
    listed = ", ".join(chosen[:top]) + ("..." if len(chosen) > top else ".")
    ctx.write(f"\nUsing the training set, {len(chosen)} {subject} selected:\n   {listed}\n\n")
    counts, sizes = Counter(name for each in selections for name in each), [*map(len, selections)]
    common = sorted(collate(counts), key=lambda name: -counts[name or ""])[:top]
    shares = (f"{n} ({number_text(round(100 * counts[n] / len(sizes), 1))}%)" for n in common)
    ctx.write(
        f"During resampling, the top {len(common)} selected variables (out of a possible "
        f"{len(counts)}):\n   {', '.join(shares)}\n\nOn average, "
        f"{number_text(round(sum(sizes) / len(sizes), 1))} variables were selected "
        f"(min = {min(sizes)}, max = {max(sizes)})\n"
    )
