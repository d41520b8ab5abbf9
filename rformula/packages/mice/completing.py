"""Looking at imputations, and putting them in the data."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from rformula.runtime.binding import r_function
from rformula.runtime.conversion import first_of
from rformula.values import (
    NULL,
    Character,
    Context,
    Integer,
    List,
    RError,
    RValue,
    Vector,
    as_double,
)
from rformula.values.dispatching import one_based
from rformula.values.frames import make_frame, row_count, row_names, with_columns
from rformula.values.indexing.replacement import assign_subset


def imputation_count(imputed: List) -> int:
    if not imputed.inherits("mids"):
        raise RError("'data' not of class 'mids'")
    return int(as_double(imputed.get("m") or NULL).data[0])


def completed(ctx: Context, imputed: List, number: int) -> List:
    """The data with one set of imputations; number 0 leaves the gaps."""
    frame, drawn = imputed.get("data"), imputed.get("imp")
    if not isinstance(frame, List) or not isinstance(drawn, List):
        raise RError("'data' not of class 'mids'")

    def filled(name: str, column: RValue) -> RValue:
        sets = drawn.get(name)
        if not (
            number and isinstance(column, Vector) and isinstance(sets, List) and row_count(sets)
        ):
            return column
        gaps, values = one_based(np.flatnonzero(column.is_na())), sets.element(number - 1)
        if column.is_object:
            return ctx.call("[<-", column, gaps, value=values)
        return assign_subset(column, [gaps], values)

    return with_columns(frame, [(name, filled(name, column)) for name, column in frame.items()])


def _stacked(ctx: Context, frames: Iterable[List]) -> List:
    stack = ctx.call("bind_rows", *frames)
    assert isinstance(stack, List)
    return stack


@r_function("complete.mids")
def complete(
    ctx: Context,
    data: List,
    action: RValue | None = None,
    include: bool = False,
    mild: bool = False,
    order: Literal["last", "first"] = "last",
) -> List:
    """A completed data set by number, or all: "all", "long", "stacked", "broad", "repeated"."""
    count, shape = imputation_count(data), "stacked"
    if isinstance(action, Character):
        shapes = [
            s
            for s in ("all", "long", "broad", "repeated", "stacked")
            if s.startswith(first_of(action, "action") or "?")
        ]
        if not shapes:
            raise RError("'action' not recognized")
        shape, numbers = shapes[0], list(range(1, count + 1))
    else:
        asked = [1] if action is None else as_double(action).to_list()
        if np.isnan(asked).any() or (action and action.inherits("factor")):
            raise RError("'action' not recognized")
        if not (numbers := [int(number) for number in asked if 0 <= number <= count]):
            raise RError(f"'action' must be between 0 and {count}")
    numbers = [0] * (include and 0 not in numbers) + numbers
    frames = [completed(ctx, data, number) for number in numbers]
    if shape == "all" or mild:
        return List.named(dict(zip(map(str, numbers), frames, strict=True)), ["mild", "list"])
    if shape == "stacked":
        return frames[0] if len(frames) == 1 else _stacked(ctx, frames)
    rows = row_names(frames[0])
    if shape == "long":
        marks = [
            (".imp", Integer.of(np.repeat(numbers, len(rows)))),
            (".id", rows.like(np.tile(rows.data, len(frames)))),
        ]
        own = _stacked(ctx, frames).items()
        return make_frame([*own, *marks] if order == "last" else [*marks, *own])
    columns = [
        [(f"{name}.{n}", x) for name, x in frame.items()]
        for n, frame in zip(numbers, frames, strict=True)
    ]
    groups = columns if shape == "broad" else zip(*columns, strict=True)
    return with_columns(frames[0], [column for group in groups for column in group])


@r_function("is.mids")
def is_mids(x: RValue) -> bool:
    return x.inherits("mids")


@r_function("print.mids", visibility="invisible")
def print_mids(ctx: Context, x: List) -> List:
    ctx.write(f"Class: mids\nNumber of multiple imputations:  {imputation_count(x)} \n")
    ctx.write("Imputation methods:\n")
    ctx.call("print", x.get("method"))
    ctx.write("PredictorMatrix:\n")
    ctx.call("print", ctx.call("head", x.get("predictorMatrix")))
    if (events := x.get("loggedEvents") or NULL) is not NULL:
        ctx.write(f"Number of logged events:  {row_count(events)} \n")
        ctx.call("print", ctx.call("head", events))
    return x


@r_function("summary.mids", visibility="invisible")
def summary_mids(ctx: Context, object: List) -> List:
    return print_mids(ctx, object)
