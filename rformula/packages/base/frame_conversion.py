"""``as.data.frame`` and its methods."""

from rformula.packages.base.frame_construction import build_frame, default_piece, syntactic_names
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import r_function
from rformula.runtime.conversion import first_of
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Character,
    Context,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Vector,
    as_list,
)
from rformula.values.attributes import dimnames_of, set_attribute
from rformula.values.frames import is_frame, is_table_shaped, row_count, row_labels
from rformula.values.frames.construction import matrix_piece, piece, table_frame, with_row_names
from rformula.values.identity import identical


def _named(part: List, names: list[str] | None = None) -> List:
    names = names or [f"V{place + 1}" for place in range(len(part))]
    return piece(part.data.tolist(), names, part.attr("row.names") or 0)


def _relabelled(ctx: Context, frame: List, row_names: RValue) -> List:
    return frame if row_names is NULL else with_row_names(ctx, frame, row_names)


@r_function("as.data.frame", generic=True, lacks=["make.names", "cut.names"])
def as_data_frame(
    ctx: Context,
    x: Promise,
    row_names: RValue = NULL,
    optional: bool = False,
    *,
    _: Unread,
    stringsAsFactors: bool = False,
    col_names: Promise | None = None,
    check_names: bool | None = None,
    fix_empty_names: bool = True,
    nm: str | None = None,
) -> List:
    """A vector, list, matrix or table as a data frame. ``optional`` leaves the names alone."""
    value = x.force()
    if isinstance(value, List) and not value.is_object and value.dim is None:
        items = as_list(
            set_attribute(value, "names", col_names.force()) if col_names else value
        ).items()
        return build_frame(
            ctx,
            [(name, item, item) for name, item in items],
            row_names=None if row_names is NULL else row_names,
            check_names=not optional if check_names is None else check_names,
            fix_empty_names=fix_empty_names,
            strings_as_factors=stringsAsFactors,
        )
    # R's other methods have no use for the arguments that name a list's columns.
    if row_names is not NULL and isinstance(value, Vector) and is_table_shaped(value):
        return matrix_as_data_frame(
            ctx, value, row_names, optional, _=_, stringsAsFactors=stringsAsFactors
        )
    frame = default_piece(ctx, value, stringsAsFactors)
    if row_names is not NULL and len(row_names) != (count := row_count(frame)):
        raise RError(f"'row.names' is not a character or integer vector of length {count}")
    if frame.names is None and not optional:
        is_matrix = is_table_shaped(value) and not value.inherits("AsIs")
        is_wrapped = any(map(value.inherits, ("ts", "AsIs", "by")))
        label = nm or ("x" if is_wrapped else deparse_line(x.expr))
        frame = _named(frame, None if is_matrix else [label])
    return _relabelled(ctx, frame, row_names)


@r_function("as.data.frame.matrix")
def matrix_as_data_frame(
    ctx: Context,
    x: Vector,
    row_names: RValue = NULL,
    optional: bool = False,
    make_names: Logical | None = None,
    *,
    _: Unread,
    stringsAsFactors: bool = False,
) -> List:
    """A column for each column of a matrix or a two-way table."""
    if len(row_names) == row_count(x) > 0:
        x = x.with_attributes(ctx.call("rownames<-", x, value=row_names).attributes)
    elif row_names is not NULL:
        ctx.pass_over(["row.names"])
    frame = matrix_piece(ctx, x, strings_as_factors=stringsAsFactors)
    if frame.names is None and not optional:
        frame = _named(frame)
    labels = next(iter(dimnames_of(x)), None)
    repairs = True if make_names is None else first_of(make_names, "make.names")
    if not repairs and labels and not identical(labels, row_labels(frame)):
        frame = with_row_names(ctx, frame, NULL if repairs is None else labels)
    return frame


@r_function("as.data.frame.table", lacks=["sep", "base"])
def table_as_data_frame(
    ctx: Context,
    x: Vector,
    row_names: RValue = NULL,
    *,
    _: Unread,
    responseName: str = "Freq",
    stringsAsFactors: bool = True,
) -> List:
    """A row for each cell of a table, with its count."""
    if x.dim is None:
        raise RError("'dimnames' applied to non-array", hint="unclass() gives a plain vector.")
    frame = table_frame(x, responseName, strings_as_factors=stringsAsFactors)
    if row_names is NULL:
        return frame.with_names(syntactic_names(ctx, frame.names or []))
    return build_frame(ctx, [(None, NULL, frame)], row_names=row_names)


@r_function("as.data.frame.data.frame")
def frame_as_data_frame(ctx: Context, x: List, row_names: RValue = NULL, *, _: Unread) -> List:
    classes = x.classes
    own = classes[classes.index("data.frame") :] if is_frame(x) else ["data.frame"]
    return _relabelled(ctx, x.with_attr("class", Character.of(own)), row_names)
