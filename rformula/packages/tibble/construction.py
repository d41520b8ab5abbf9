"""Making tibbles."""

import itertools
from typing import Any

from rformula.runtime.binding import Dots, LazyDots, r_function
from rformula.runtime.conversion import first_of
from rformula.tidy.building import Columns, evaluated_in_turn, first_height, tibble_of
from rformula.tidy.casting import concatenate
from rformula.tidy.mask import Mask
from rformula.tidy.messages import described, tidy_error
from rformula.tidy.quosures import capture_all, evaluate_all
from rformula.tidy.vectors import is_vector
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Context,
    List,
    Logical,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
    as_list,
)
from rformula.values.attributes import dimnames_of, drop_attributes
from rformula.values.dispatching import items_of
from rformula.values.frames import is_frame, is_table_shaped, make_frame, row_count, row_labels
from rformula.values.frames.tibbles import group_by, make_tibble, ungrouped
from rformula.values.matrices.arrays import titles_of


@r_function("tibble", "data_frame", snake_case=True)
def tibble(
    ctx: Context, dots: LazyDots, _rows: int | None = None, _name_repair: RValue | None = None
) -> List:
    """A data frame whose columns are built in order and never converted."""
    columns = evaluated_in_turn(ctx, dots.items())
    rows = first_height(columns) if _rows is None else _rows
    return tibble_of(ctx, columns, _name_repair or "check_unique", rows)


@r_function("lst", snake_case=True)
def lst(ctx: Context, dots: LazyDots) -> List:
    """A list that names its elements after their code."""
    names: list[str] = []
    values: list[RValue] = []
    for name, quosure in capture_all(ctx, dots.items()):
        earlier = List.of(values, names)
        values.append(Mask(ctx, earlier, group_by(earlier, ())).evaluate(quosure))
        names.append(name or quosure.label)
    return List.of(values, names)


def _heading(formula: RValue) -> str:
    args = formula.args if isinstance(formula, Call) else ()
    if len(args) != 1 or not isinstance(args[0], Symbol | Character):
        raise RError("All column specifications must be of the form `~name`.")
    return str(as_character(args[0]).data[0])


@r_function("tribble")
def tribble(ctx: Context, dots: LazyDots) -> List:
    """A tibble written row by row under headings such as ``~name``."""
    values = [value for _, value in evaluate_all(ctx, dots.items())]
    names = [*map(_heading, itertools.takewhile(lambda x: isinstance(x, Call), values))]
    cells = values[len(names) :]
    if cells and (not names or len(cells) % len(names)):
        raise RError(
            "Data must be rectangular.",
            hint=f"There are {len(names)} columns and {len(cells)} cells.",
        )
    columns = []
    for place, name in enumerate(names):
        items = cells[place :: len(names)]
        is_atomic = all(isinstance(item, Atomic) and len(item) == 1 for item in items)
        column = concatenate(ctx, items) if is_atomic else List.of(items)
        columns.append((name, column if items else Logical.of([])))
    return tibble_of(ctx, columns)


@r_function(
    "as_tibble",
    "as.tibble",
    "as_data_frame",
    "as.tbl",
    "tbl_df",
    generic=True,
    snake_case=True,
    lacks=["validate"],
)
def to_tibble(
    ctx: Context,
    x: RValue = NULL,
    *,
    dots: Dots,
    _rows: int | None = None,
    _name_repair: RValue | None = None,
    rownames: Vector | None = None,
    n: str = "n",
) -> List:
    """A frame, list, matrix or table as a tibble. ``rownames`` names a column to keep them in."""
    frame: Any = x
    dots.pass_over(ctx, [None] * x.inherits("table"))
    if x.inherits("table"):
        n = first_of(as_character(dots.unnamed[0]), "n") if dots.unnamed else n
        frame = ctx.call("as.data.frame", x, stringsAsFactors=False)
        if len(frame) <= len(x.attr("dim") or ()):  # a dimension without levels gives no column
            raise RError("Column 1 must be named.")
        frame = frame.with_names([*(titles_of(x) or [""] * (len(frame) - 1)), n])
    elif isinstance(x, Atomic) and is_table_shaped(x):
        frame = ctx.call("as.data.frame", x)
        if dimnames_of(x)[1] is None and (_name_repair is not None or not len(x)):
            frame = frame.with_names([""] * len(frame))
    elif isinstance(x, Atomic):
        frame = make_frame(
            {"x" if x.inherits("ts") else "value": x.with_names(None)}, x.names_vector
        )
    elif not isinstance(x, List) and x is not NULL:
        raise RError(f"cannot coerce an object of type '{x.type_name}' to a tibble")
    count = row_count(frame) if is_frame(frame) and _rows is None else _rows
    result = tibble_of(ctx, as_list(frame).items(), _name_repair or "check_unique", count)
    if is_frame(x):
        others = drop_attributes(ungrouped(x), "names", "row.names", "class") or {}
        result = result.with_attributes((result.attributes or {}) | others)
    if rownames is None or not is_frame(frame) or ungrouped(frame) is not frame:  # as in R
        return result
    if first_of(rownames, "rownames") is None:
        return result.with_attr("row.names", frame.attr("row.names"))
    return make_tibble([(as_character(rownames).data[0], row_labels(frame)), *result.items()])


@r_function("is_tibble", "is.tibble", "is.tbl")
def is_tibble(x: RValue) -> bool:
    return x.inherits("tbl_df")


def _one_row(ctx: Context, cells: Columns, repair: RValue | None, kind: str, noun: str) -> List:
    for name, cell in cells:
        if row_count(cell) != 1 and cell is not NULL:
            raise tidy_error(
                f"All {kind} must be size one, use `list()` to wrap.",
                f"✖ {noun} `{name}` is of size {row_count(cell)}.",
            )
    return tibble_of(ctx, cells, repair or "check_unique", 1)


@r_function("tibble_row", snake_case=True)
def tibble_row(ctx: Context, dots: LazyDots, _name_repair: RValue | None = None) -> List:
    """A tibble of one row; what is not a vector, such as a fit, goes into a list."""
    cells: Columns = [
        (name, x if is_vector(x) or x is NULL else List.of([x]))
        for name, x in evaluated_in_turn(ctx, dots.items())
    ]
    return _one_row(ctx, cells, _name_repair, "vectors", "Column")


@r_function("as_tibble_row", snake_case=True)
def as_tibble_row(ctx: Context, x: RValue, _name_repair: RValue | None = None) -> List:
    if not is_vector(x):
        raise RError(f"`x` must be a vector in `as_tibble_row()`, not {described(x).strip('`')}.")
    if is_table_shaped(x) and not is_frame(x):
        raise UnsupportedError("rformula's as_tibble_row() takes no matrix")
    return _one_row(ctx, [*items_of(ctx, x).items()], _name_repair, "elements", "Element")


@r_function("as_tibble_col", snake_case=True)
def as_tibble_col(ctx: Context, x: RValue, column_name: str = "value") -> List:
    return tibble_of(ctx, [(column_name, x)])


@r_function("has_name")
def has_name(ctx: Context, x: RValue, name: Character) -> RValue:
    return ctx.call("%in%", name, ctx.call("names", x))
