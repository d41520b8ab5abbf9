"""``data.frame``, and ``I``, which protects a column from it."""

from collections.abc import Sequence

from rformula.runtime.binding import Dots, LazyDots, r_function
from rformula.syntax.deparser import DeparseOptions, deparse, deparse_line
from rformula.syntax.literals import is_syntactic
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Closure,
    Context,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Vector,
    as_character,
    as_integer,
)
from rformula.values.attributes import class_of, compact_row_names
from rformula.values.frames import is_frame, make_frame, row_count, stored_row_names
from rformula.values.frames.construction import (
    inherited_row_names,
    matrix_piece,
    piece,
    repeated_labels,
    row_name_vector,
    side_by_side,
    vector_piece,
)

Argument = tuple[str | None, RValue, RValue]
"""One argument of ``data.frame``: its name, its expression and its value."""


def arguments_of(dots: LazyDots) -> list[Argument]:
    return [(name, promise.expr, promise.force()) for name, promise in dots.items()]


def syntactic_names(ctx: Context, names: list[str]) -> list[str]:
    """``make.names(names, unique = TRUE)``."""
    if len(set(names)) == len(names) and all(name and is_syntactic(name) for name in names):
        return names
    return as_character(ctx.call("make.names", Character.of(names), unique=True)).to_list()


def as_piece(ctx: Context, value: RValue, strings_as_factors: bool = False) -> List:
    """``as.data.frame(value, optional = TRUE)``, which may lack names."""
    if is_frame(value):
        return value
    if value.is_object and not value.inherits("factor"):
        method = ctx.find_method("as.data.frame", value)
        if method is not None:
            options = {"optional": True} if isinstance(method, Closure) else {}
            converted = ctx.call(method, value, **options)
            if is_frame(converted):
                return converted
    return default_piece(ctx, value, strings_as_factors)


def default_piece(ctx: Context, value: RValue, strings_as_factors: bool) -> List:
    if value is NULL:
        return make_frame({})
    if value.inherits("POSIXlt"):
        value = ctx.call("as.POSIXct", value)
    elif value.inherits("logLik"):
        value = value.with_attributes(None)
    if isinstance(value, Vector) and len(value.dim or ()) > 1:
        if value.inherits("AsIs"):
            labels = value.attr("dimnames")
            rows = labels.element(0) if isinstance(labels, List) else NULL
            return piece([value], None, row_count(value) if rows is NULL else rows)
        return matrix_piece(ctx, value, strings_as_factors=strings_as_factors)
    if isinstance(value, Atomic) or (isinstance(value, List) and value.inherits("AsIs")):
        return vector_piece(value, strings_as_factors=strings_as_factors)
    if isinstance(value, List) and (not value.is_object or value.inherits("list")):
        arguments = [(name, item, item) for name, item in value.items()]
        return build_frame(ctx, arguments, check_names=False, strings_as_factors=strings_as_factors)
    label = deparse_line(Character.of(class_of(value)))
    raise RError(f"cannot coerce class ‘{label}’ to a data.frame")


def _piece_names(name: str | None, expr: RValue, part: List, fix_empty_names: bool) -> list[str]:
    inner = part.names
    if len(part) > 1:
        inner = inner or [str(place + 1) for place in range(len(part))]
        return [f"{name}.{label}" for label in inner] if name else inner
    if inner or not len(part):
        return inner or []
    if name or not fix_empty_names:
        return [name or ""]
    if isinstance(expr, Call) and expr.name == "I" and len(expr.args) == 1:
        expr = expr.args[0]
    if isinstance(expr, Atomic) and len(expr) > 100 and not isinstance(expr, Integer):
        expr = expr.like(expr.data[:100])  # only the first line is used
    return deparse(expr, options=DeparseOptions(backticks=isinstance(expr, Call)))[:1]


def build_frame(
    ctx: Context,
    arguments: Sequence[Argument],
    *,
    row_names: RValue | None = None,
    check_rows: bool = False,
    check_names: bool = True,
    fix_empty_names: bool = True,
    strings_as_factors: bool = False,
) -> List:
    """``data.frame``; with ``row_names=None`` the arguments supply them."""
    pieces = [as_piece(ctx, value, strings_as_factors) for _, _, value in arguments]
    names = [
        label
        for (name, expr, _), part in zip(arguments, pieces, strict=True)
        for label in _piece_names(name, expr, part, fix_empty_names)
    ]
    columns, count = side_by_side(pieces)
    if fix_empty_names:
        names = [f"Var.{place}" if name == "" else name for place, name in enumerate(names, 1)]
    if check_names:
        checked = iter(syntactic_names(ctx, [name for name in names if name != ""]))
        names = [name if name == "" else next(checked) for name in names]
    pairs = list(zip(names, columns, strict=True))
    if row_names is None:
        return make_frame(pairs, inherited_row_names(pieces, count, check=check_rows))
    if row_names is NULL:
        return make_frame(pairs, compact_row_names(count))
    if pairs and len(row_names) == 1 and (count != 1 or as_character(row_names).data[0] in names):
        row_names = pairs.pop(_column_of_row_names(row_names, names))[1]
    labels = row_name_vector(ctx, row_names)
    if arguments and len(labels) != count:
        raise RError("row names supplied are of the wrong length")
    if labels.is_na().any():
        raise RError("row names contain missing values")
    if repeated := repeated_labels(labels):
        raise RError(f"duplicate row.names: {', '.join(repeated)}")
    return make_frame(pairs, stored_row_names(labels))


def _column_of_row_names(choice: RValue, names: list[str]) -> int:
    if isinstance(choice, Character):
        place = names.index(choice.data[0]) if choice.data[0] in names else -1
    else:
        place = int(as_integer(choice).data[0]) - 1
    if not 0 <= place < len(names):
        raise RError("'row.names' should specify one of the variables")
    return place


@r_function("data.frame")
def data_frame(
    ctx: Context,
    dots: LazyDots,
    row_names: Promise | None = None,
    check_rows: bool = False,
    check_names: bool = True,
    fix_empty_names: bool = True,
    stringsAsFactors: bool = False,
) -> List:
    """A table of columns. Short ones are recycled; lists, matrices and frames are spliced."""
    return build_frame(
        ctx,
        arguments_of(dots),
        row_names=row_names.force() if row_names else None,
        check_rows=check_rows,
        check_names=check_names,
        fix_empty_names=fix_empty_names,
        strings_as_factors=stringsAsFactors,
    )


@r_function("is.data.frame")
def is_data_frame(x: RValue) -> bool:
    return x.inherits("data.frame")


@r_function("list2DF")
def list_to_frame(x: Promise | None = None, nrow: int = 0) -> List:
    """A list of columns of equal length as a data frame, with nothing converted."""
    if not isinstance(columns := x.force() if x else List.of([]), List):
        raise RError("is.list(x) is not TRUE")
    if len({len(column) for column in columns.data}) > 1:
        raise RError("all variables should have the same length")
    return make_frame(columns.items(), None if len(columns) else nrow)


@r_function("I")
def as_is(x: RValue) -> RValue:
    """Mark a value to be left as it is by data.frame() and in a formula."""
    if x is NULL:
        raise RError("attempt to set an attribute on NULL")
    return x.with_attr("class", Character.of(dict.fromkeys(["AsIs", *x.classes])))


@r_function("[.AsIs")
def as_is_subset(ctx: Context, x: RValue, dots: Dots) -> RValue:
    others = Character.of([name for name in x.classes if name != "AsIs"])
    return as_is(
        ctx.call(
            "[", x.with_attr("class", others if len(others) else None), *dots.unnamed, **dots.named
        )
    )
