"""``write.table`` and its variants."""

from typing import Any, Literal

from rformula.files.table_writer import cell_texts, quoted_texts, rows_text
from rformula.packages.base.connections import connection_for
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.values import (
    Atomic,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_integer,
    as_list,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import is_factor
from rformula.values.frames import column_names, is_frame, row_count, row_labels

_TRUE = Logical.of([True])
_FIXED_IN_CSV = ("append", "col.names", "sep", "dec", "qmethod")


@r_function("write.table", visibility="invisible")
def write_table(
    ctx: Interpreter,
    x: RValue,
    file: RValue | None = None,
    append: bool = False,
    quote: Atomic = _TRUE,
    sep: str = " ",
    eol: str = "\n",
    na: str = "NA",
    dec: str = ".",
    row_names: Atomic = _TRUE,
    col_names: Atomic = _TRUE,
    qmethod: Literal["escape", "double"] = "escape",
    fileEncoding: str = "",
) -> None:
    names, columns, labels = _parts(ctx, x)
    if is_frame(x) and not row_count(x):  # a matrix inside then stays one column
        names, columns = column_names(x), [Character.of([])] * len(x)
    quoted = _quoted_columns(quote, columns)
    quotes_names = not (isinstance(quote, Logical) and quote.to_list() == [False])
    escape = '""' if qmethod == "double" else '\\"'
    if len(dec) != 1:
        raise RError("'dec' must be a single character")
    if is_frame(x) and len(columns) > len(x) and row_count(x):  # then R formats all as one matrix
        columns = _parts(ctx, ctx.call("as.matrix", x))[1]
    cells = [
        cell_texts(
            _plain(ctx, column), na, decimal_mark=dec, escaped_quote=escape if is_quoted else None
        )
        for column, is_quoted in zip(columns, quoted, strict=True)
    ]
    row_titles = _titles(row_names, labels, "row.names")
    has_corner = isinstance(col_names, Logical) and col_names.to_list() == [None]
    if has_corner and row_titles is None:
        raise RError("'col.names = NA' makes no sense when 'row.names = FALSE'")
    heading = ["", *names] if has_corner else _titles(col_names, names, "col.names")
    if not columns:
        cells, heading = [[""] * len(labels)], heading if heading is None else heading or [""]
    if row_titles is not None:
        cells.insert(0, quoted_texts(row_titles, escape) if quotes_names else row_titles)
    text = rows_text(cells, sep, eol)
    if heading is not None:
        if append:
            ctx.warn("appending column names to file")
        text = sep.join(quoted_texts(heading, escape) if quotes_names else heading) + eol + text
    connection_for(ctx, file, fileEncoding).write(text, append=append)


@r_function("write.csv", "write.csv2", visibility="invisible")
def write_csv(ctx: Interpreter, site: CallSite, dots: Dots) -> None:
    """``write.table`` with commas, or with semicolons and decimal commas."""
    named: dict[str, Any] = dots.named
    for name in _FIXED_IN_CSV:
        if named.pop(name, None) is not None:
            ctx.warn(f"attempt to set '{name}' ignored")
    row_names = named.get("row.names")
    has_row_names = not (isinstance(row_names, Logical) and row_names.to_list() == [False])
    named["col.names"] = Logical.missing() if has_row_names else True
    sep, dec = (",", ".") if site.name == "write.csv" else (";", ",")
    ctx.call("write.table", *dots.unnamed, **named, sep=sep, dec=dec, qmethod="double")


def _quoted_columns(quote: Atomic, columns: list[RValue]) -> list[bool]:
    if isinstance(quote, Logical) and len(quote):
        if quote.to_list() not in ([True], [False]):
            raise RError("'quote' must be 'TRUE', 'FALSE' or numeric")
        return [bool(quote.data[0]) and (isinstance(x, Character) or is_factor(x)) for x in columns]
    is_plain = isinstance(quote, Integer | Double) and not quote.is_object
    if not is_plain or not set(places := as_integer(quote).to_list()) <= {*range(len(columns) + 1)}:
        raise UnsupportedError("rformula takes TRUE, FALSE or the numbers of columns as 'quote'")
    return [
        place in places and (isinstance(column, Character) or column.is_object)
        for place, column in enumerate(columns, 1)
    ]


def _titles(argument: Atomic, own: list[Any], name: str) -> list[str] | None:
    if isinstance(argument, Logical) and len(argument):
        titles = own if argument.to_list() == [True] else None
    elif len(titles := as_character(argument).to_list()) != len(own):
        raise RError(f"invalid '{name}' specification")
    return titles and ["NA" if title is None else title for title in titles]


def _parts(ctx: Context, x: RValue) -> tuple[list[Any], list[RValue], list[Any]]:
    """Column names, columns and row names. A matrix inside a frame gives several columns."""
    if isinstance(x, Vector) and len(dim := x.dim or ()) == 2 and not is_frame(x):
        rows, names = dimnames_of(x)
        return (
            names.to_list() if names else [f"V{place + 1}" for place in range(dim[1])],
            [x.like(column) for column in x.shaped().T],
            rows.to_list() if rows else [str(place + 1) for place in range(dim[0])],
        )
    frame = x
    if not is_frame(x):
        is_column = isinstance(x, Atomic) and not x.dim
        frame = ctx.call("data.frame", x=x) if is_column else ctx.call("data.frame", x)
    titles: list[Any] = []
    columns: list[RValue] = []
    for name, column in as_list(frame).items():
        if is_frame(column) or len(column.attr("dim") or ()) == 2:
            inner, parts, _ = _parts(ctx, column)
            if not is_frame(column) and dimnames_of(column)[1] is None:
                inner = list(range(1, len(parts) + 1))
            titles += [name] if len(parts) == 1 else [f"{name}.{part}" for part in inner]
            columns += parts
        else:
            titles.append(name)
            columns.append(column)
    return titles, columns, row_labels(frame).to_list() if row_count(frame) else []


def _plain(ctx: Context, column: RValue) -> Atomic:
    if isinstance(column, List) and not column.is_object:
        raise RError("unimplemented type 'list' in 'EncodeElement'")
    if isinstance(column, Atomic) and not column.is_object:
        return column
    return as_character(ctx.call("as.character", column))
