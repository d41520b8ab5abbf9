"""The methods for ``regsubsets`` objects."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import numpy as np

from rformula.models.subsets.search import Columns
from rformula.packages.leaps.selection import Selection
from rformula.printing.text import lines_text
from rformula.runtime.binding import Dots, Interpreter, Unread, Unsupported, r_function
from rformula.syntax.deparser import deparse
from rformula.values import Context, List, RError, RValue, from_array, to_value, unwrap
from rformula.values.indexing.extraction import field
from rformula.values.numerics.rounding import round_significant
from rformula.values.text.number_text import format_numbers


@r_function("print.regsubsets", visibility="invisible")
def print_regsubsets(ctx: Context, x: Selection) -> None:
    intercept = x.problem.intercept
    call = ["Call: " + "\n".join(deparse(x.call))] if x.call else []
    count = f"{len(x.forced_in)} Variables {' (and intercept)' * intercept}"
    ctx.write(lines_text(["Subset selection object", *call, count]))
    # leaps leaves out the first row even where it is not the intercept's.
    marks = np.column_stack([x.forced_in, x.forced_out])[1 - intercept :]
    ctx.call("print", from_array(marks, x.reordered_names[1:], ["Forced in", "Forced out"]))
    sizes = f"{x.count} subsets of each size up to {x.largest - intercept}"
    ctx.write(lines_text([sizes, f"Selection Algorithm: {x.method}"]))


@r_function("summary.regsubsets")
def summary_regsubsets(
    object: RValue,
    all_best: bool = True,
    matrix: bool = True,
    matrix_logical: bool = False,
    df: Unsupported = None,
    *,
    _: Unread,
) -> RValue:
    selection = unwrap(object, Selection)
    if not all_best:
        best = {len(model): model for model in reversed(selection.models)}
        selection = replace(selection, models=sorted(best.values(), key=len))
    held, first = selection.membership(), int(selection.problem.intercept)
    sizes = held.sum(axis=1) - first
    ranks = np.arange(len(sizes)) - np.searchsorted(sizes, sizes) + 1
    labels = [f"{size}  ( {rank} )" for size, rank in zip(sizes, ranks, strict=True)]
    marks = held if matrix_logical else np.where(held, "*", " ")
    fields = {
        "which": from_array(held, map(str, sizes), selection.names),
        **selection.problem.criteria(selection.models),
        "outmat": from_array(marks[:, first:], labels, selection.names[first:]) if matrix else None,
        "obj": object,
    }
    return List.named({name: to_value(v) for name, v in fields.items()}, ["summary.regsubsets"])


@r_function("print.summary.regsubsets", visibility="invisible")
def print_summary_regsubsets(ctx: Context, x: List) -> RValue:
    print_regsubsets(ctx, unwrap(field(x, "obj"), Selection))
    return ctx.call("print", field(x, "outmat"))


def _covariance(selection: Selection, columns: Columns) -> RValue:
    fit, names = selection.problem.fit(columns), [selection.names[column] for column in columns]
    variance = fit.residual_squares.sum() / (selection.problem.rows - len(columns))
    return from_array(fit.unscaled_covariance * variance, names, names)


def _each(selection: Selection, rows: list[int], describe: Callable[[Columns], RValue]) -> RValue:
    if not all(row and 1 <= row <= len(selection.models) for row in rows):
        raise RError("subscript out of bounds", hint=f"There are {len(selection.models)} models.")
    results = [describe(selection.models[row - 1]) for row in rows]
    return results[0] if len(results) == 1 else List.of(results)


@r_function("coef.regsubsets")
def coef_regsubsets(
    ctx: Interpreter, object: Selection, id: list[int], vcov: bool = False, *, _: Unread
) -> RValue:
    """For the models at those rows of the summary."""
    if object.reordered_names != object.names:
        ctx.note("after reordering, R's coef() fits other columns than summary() shows; not here")

    def estimates(columns: Columns) -> RValue:
        names = [object.names[column] for column in columns]
        values = from_array(object.problem.fit(columns).coefficients, names)
        return values.with_attr("vcov", _covariance(object, columns) if vcov else None)

    return _each(object, id, estimates)


@r_function("vcov.regsubsets")
def vcov_regsubsets(object: Selection, id: list[int], _: Unread) -> RValue:
    return _each(object, id, lambda columns: _covariance(object, columns))


@r_function("plot.regsubsets", visibility="invisible")
def plot_regsubsets(
    ctx: Context,
    x: Selection,
    labels: list[str] | None = None,
    main: RValue | None = None,
    scale: Literal["bic", "Cp", "adjr2", "r2"] = "bic",
    col: RValue | None = None,
    *,
    dots: Dots,
) -> None:
    """The columns of each model, with the best model at the top and darkest."""
    scores = x.problem.criteria(x.models)[{"Cp": "cp", "r2": "rsq"}.get(scale, scale)]
    badness = {"bic": scores, "Cp": np.log(np.maximum(scores, 1))}.get(scale, -scores)
    order = np.argsort(-badness, kind="stable")
    cells = np.where(x.membership(), badness[:, None], np.nan)[order].T
    across, up = (np.arange(1.0, extent + 1) for extent in cells.shape)
    before = ctx.call("par", mar=[7, 5, 6, 3])
    shades = col or ctx.call("gray", np.linspace(0, 0.9, 10))
    options = {"xaxt": "n", "yaxt": "n", "xlab": "", "ylab": scale, "main": main, **dots.named}
    ctx.call("image", across, up, cells, col=shades, **options)
    ctx.call("axis", 1, at=across, labels=labels or x.names, las=2)
    ticks = format_numbers(round_significant(scores[order], np.array([2])))
    ctx.call("axis", 2, at=up, labels=ticks, las=2)
    ctx.call("par", before)
