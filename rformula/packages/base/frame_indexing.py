"""Indexing data frames, and their dimensions and labels."""

from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.runtime.conversion import first_of
from rformula.runtime.operators import member_name
from rformula.values import (
    MISSING,
    NULL,
    Character,
    Context,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_logical,
)
from rformula.values.attributes import compact_row_count, set_attribute
from rformula.values.dispatching import one_based
from rformula.values.frames import row_count, row_labels
from rformula.values.frames.construction import with_row_names
from rformula.values.frames.extraction import (
    column_positions,
    row_positions,
    subset_frame,
    take_columns,
)
from rformula.values.frames.replacement import (
    assign_cells,
    assign_column,
    assign_masked,
    grown_for_rows,
)
from rformula.values.indexing.extraction import element, subset
from rformula.values.indexing.replacement import assign_element


def field_name(name: Promise) -> str:
    """What follows ``$``, as written or as its method was given it."""
    label = member_name(name.expr) or member_name(name.force())
    if label is None:
        raise RError("invalid subscript: it must be one name")
    return label


def is_matrix(index: RValue) -> bool:
    return len(index.attr("dim") or ()) == 2


def subscripts(dots: Dots) -> list[RValue]:
    """At most a row and a column subscript, with at least one entry."""
    if any(dots.names) and (stray := set(dots.named) - {"i", "j"}):
        raise RError(f"unused argument ({min(stray)})")
    if any(dots.names):
        raise UnsupportedError("rformula takes the subscripts of a data frame by position")
    if len(dots) > 2:
        raise RError("incorrect number of dimensions")
    return dots.values or [MISSING]


def subscripts_and_value(dots: Dots) -> tuple[list[RValue], RValue]:
    if not len(dots):
        raise RError('argument "value" is missing, with no default')
    return subscripts(Dots(dots.values[:-1], dots.names[:-1])), dots.values[-1]


@r_function("[.data.frame")
def frame_subset(ctx: Context, x: List, dots: Dots, drop: bool | None = None) -> RValue:
    if len(dots) == 3 and drop is None and not any(dots.names):
        return frame_subset(
            ctx, x, Dots(dots.values[:2], ()), first_of(as_logical(dots.values[2]), "drop")
        )
    first, *second = subscripts(dots)
    if second:
        return subset_frame(ctx, x, first, second[0], drop)
    if drop is not None:
        ctx.warn("'drop' argument will be ignored")
    if first is MISSING:
        return x
    if is_matrix(first):
        return subset(ctx.call("as.matrix", x), [first])
    return take_columns(x, column_positions(x, first))


@r_function("[[.data.frame")
def frame_element(ctx: Context, x: List, dots: Dots, exact: bool = True) -> RValue:
    first, *second = subscripts(dots)
    if not second:
        if is_matrix(first):
            return element(ctx.call("as.matrix", x), [first])
        return element(x, [first], exact=exact)
    row = one_based(row_positions(x, first)) if isinstance(first, Character) else first
    return ctx.call("[[", element(x, second, exact=exact), row)


@r_function("[<-.data.frame")
def frame_assign_subset(ctx: Context, x: List, dots: Dots) -> RValue:
    (first, *second), value = subscripts_and_value(dots)
    if isinstance(value, List) and not len(value) and (not second or first is MISSING):
        value = NULL  # an empty list removes whole columns too
    if second:
        return assign_cells(ctx, x, first, second[0], value)
    if is_matrix(first) and isinstance(first, Vector):
        return assign_masked(ctx, x, first, value)
    return assign_cells(ctx, x, MISSING, first, value)


@r_function("[[<-.data.frame")
def frame_assign_element(ctx: Context, x: List, dots: Dots) -> RValue:
    (first, *second), value = subscripts_and_value(dots)
    if not second:
        return assign_column(x, first, value)
    frame, rows = grown_for_rows(x, first)
    if len(rows) != 1 or len(second[0]) != 1:
        raise RError("only a single element should be replaced")
    column = element(frame, second)
    if column is NULL:
        raise RError(f"replacing element in non-existent column: {as_character(second[0]).data[0]}")
    return assign_element(frame, second, ctx.call("[[<-", column, one_based(rows), value=value))


@r_function("$<-.data.frame")
def frame_assign_field(x: List, name: Promise, value: RValue) -> RValue:
    return assign_column(x, Character.of([field_name(name)]), value)


@r_function("dim.data.frame")
def frame_dim(x: List) -> Integer:
    return Integer.of([row_count(x), len(x)])


@r_function("dimnames.data.frame")
def frame_dimnames(x: List) -> List:
    return List.of([row_labels(x), x.names_vector or NULL])


@r_function("dimnames<-.data.frame")
def frame_set_dimnames(ctx: Context, x: List, value: RValue) -> RValue:
    if not isinstance(value, List) or len(value) != 2 or len(value.element(1)) != len(x):
        raise RError("invalid 'dimnames' given for data frame")
    rows, columns = map(as_character, value.data)
    if len(rows) != row_count(x):
        raise RError("invalid 'dimnames' given for data frame")
    return set_attribute(with_row_names(ctx, x, rows), "names", columns)


@r_function("row.names", generic=True, visibility="keep")
def row_names(interpreter: Interpreter, x: RValue) -> RValue:
    labels = None if x.attr("dim") is None else interpreter.call("rownames", x)
    interpreter.visible = labels is not None
    return labels or NULL


@r_function("row.names.data.frame")
def frame_row_names(x: List) -> Character:
    return row_labels(x)


@r_function("row.names<-", generic=True)
def set_row_names(ctx: Context, x: RValue, value: RValue) -> RValue:
    return ctx.call("rownames<-", x, value=value)


@r_function("row.names<-.data.frame")
def frame_set_row_names(ctx: Context, x: List, value: RValue) -> List:
    return with_row_names(ctx, x, value)


@r_function(".row_names_info", rename={"type_": "type"})
def row_names_info(x: RValue, type_: int = 1) -> RValue | int:
    """The stored row names (type 0), or their number, negative if automatic (1) or not (2)."""
    stored = x.attr("row.names") or NULL
    count = compact_row_count(stored) or len(stored)
    return stored if type_ == 0 else count if type_ == 1 else abs(count)
