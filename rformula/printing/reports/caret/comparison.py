"""The reports of variable importance, and of models compared over shared resamples."""

from typing import Any

import numpy as np

from rformula.printing.p_values import format_p_values
from rformula.printing.reports.caret.long_lines import call_text
from rformula.values import Array, Context, RValue, from_array
from rformula.values.frames import row_count, take_rows, with_columns
from rformula.values.list_fields import Fields
from rformula.values.text.number_text import format_numbers


def most_important(ctx: Context, table: Any, top: int) -> Any:
    """Equal importances are put in order by a random draw. Two classes share one column."""
    if len(table) == 2:
        table = with_columns(table, {"Importance": table.data[1]})
    largest = np.fmax.reduce([column.data for column in table.data])
    _, kinds, counts = np.unique(-largest, return_inverse=True, return_counts=True)
    tied, draws = np.argsort(kinds, kind="stable"), np.zeros(len(largest))
    tied = tied[counts[kinds[tied]] > 1]
    draws[tied] = ctx.random.uniforms(len(tied))
    return take_rows(table, np.lexsort((draws, -largest))[:top])


def show_importance(ctx: Context, x: Fields, top: int, digits: int) -> None:
    table, count = most_important(ctx, x["importance"], top), row_count(x["importance"])
    ctx.write(f"{x.one('model')} variable importance\n\n")
    if len(table) > 1:
        ctx.write("  variables are sorted by maximum importance across the classes\n")
    if top < count:
        ctx.write(f"  only {top} most important variables shown (out of {count})\n\n")
    ctx.call("print", table, digits=digits)


def listed(title: str, items: list[Any]) -> str:
    return f"{title}: {', '.join(map(str, items))} \n"


def show_tables(ctx: Context, tables: Any, **arguments: Any) -> None:
    for name, table in tables.items():
        ctx.write(f"{name} \n")
        ctx.call("print", table, **arguments)
        ctx.write("\n")


def difference_table(models: list[str], gaps: Array, p_values: Array, digits: int) -> RValue:
    """Pairs come in the order of the upper triangle's rows."""
    cells, upper = np.full((len(models),) * 2, "", object), np.triu_indices(len(models), 1)
    cells[upper] = format_numbers(gaps.tolist(), digits)
    cells.T[upper] = format_p_values(p_values, digits)
    return from_array(cells, models, models)


def resamples_heading(ctx: Context, x: Fields) -> str:
    return (
        call_text(ctx, x["call"])
        + listed("Models", x.many("models"))
        + listed("Number of resamples", [row_count(x["values"])])
    )


def resamples_text(ctx: Context, x: Fields) -> str:
    metrics = listed("Performance metrics", x.many("metrics"))
    return f"{resamples_heading(ctx, x)}{metrics}Time estimates for: everything, final model fit \n"


def differences_text(ctx: Context, x: Fields) -> str:
    return (
        call_text(ctx, x["call"])
        + listed("Models", x.many("models"))
        + listed("Metrics", x.many("metric"))
        + listed("Number of differences", [len(x.many("statistics")[0])])
        + listed("p-value adjustment", x.many("adjustment"))
    )


def show_difference_summary(ctx: Context, x: Fields) -> None:
    ctx.write(call_text(ctx, x["call"]))
    if x.one("adjustment") != "none":
        ctx.write(listed("p-value adjustment", x.many("adjustment")))
    ctx.write("Upper diagonal: estimates of the difference\n")
    ctx.write("Lower diagonal: p-value for H0: difference = 0\n\n")
    show_tables(ctx, x["table"], quote=False)
