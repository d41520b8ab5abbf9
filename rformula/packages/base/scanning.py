"""``scan``: values from text, as a vector or a list of columns."""

import itertools
from collections.abc import Iterator

from rformula.files.column_types import SCAN_TYPES, typed_column
from rformula.files.connections import skip_lines
from rformula.files.fields import Line, RowRules, checked_dialect, scan_lines, scan_records
from rformula.packages.base.connections import input_connection
from rformula.runtime.binding import Interpreter, r_function, unsupported_argument
from rformula.values import NULL, Character, Context, Double, List, RError, RValue, Vector
from rformula.values.text.number_text import counted

_NUMBERS, _NA = Double.of([]), Character.of(["NA"])


@r_function("scan")
def scan(
    ctx: Interpreter,
    file: RValue | None = None,
    what: Vector = _NUMBERS,
    nmax: int = -1,
    n: int = -1,
    sep: str = "",
    quote: str | None = None,
    dec: str = ".",
    skip: int = 0,
    nlines: int = 0,
    na_strings: Character = _NA,
    flush: bool = False,
    fill: bool = False,
    strip_white: bool = False,
    quiet: bool = False,
    blank_lines_skip: bool = True,
    multi_line: bool = True,
    comment_char: str = "",
    allowEscapes: bool = False,
    fileEncoding: str = "",
    encoding: str = "unknown",
    text: Character | None = None,
    skipNul: bool = False,
) -> Vector:
    if allowEscapes:
        raise unsupported_argument("scan", "allowEscapes", True)
    quotes = ("" if sep == "\n" else "\"'") if quote is None else quote
    dialect = checked_dialect(sep, quotes, comment_char, strip_white)
    connection = input_connection(ctx, file, text, fileEncoding or encoding, skipNul)
    content, start = connection.unread()
    start = skip_lines(content, start, skip)
    lines = itertools.islice(scan_lines(content, start, dialect), nlines if nlines > 0 else None)
    models = what.data.tolist() if isinstance(what, List) else [what]
    if not models:
        raise RError("empty 'what' specified")
    limit = n // len(models) if n > 0 else nmax
    if isinstance(what, List) and (fill or flush or not multi_line):
        rules = RowRules(limit, fill, "drop" if flush else "wrap", blank_lines_skip)
        records, end = scan_records(lines, len(models), rules)
        fields = list(itertools.chain.from_iterable(records))
    else:
        fields, end = _fields(lines, limit * len(models), flush, blank_lines_skip)
        fields = _completed(ctx, fields, len(models))
    connection.advance(end or start)
    markers = na_strings.to_list()
    columns = [
        NULL
        if model is NULL
        else typed_column(fields[place :: len(models)], _kind(model), markers, dec)
        for place, model in enumerate(models)
    ]
    if not quiet:
        unit = "record" if isinstance(what, List) else "item"
        ctx.console.write_error(f"Read {counted(len(fields) // len(models), unit)}\n")
    first = columns[0]
    return (
        first if isinstance(first, Vector) and models[0] is what else List.of(columns, what.names)
    )


def _kind(model: RValue) -> type[Vector]:
    if not isinstance(model, Vector) or type(model) not in (*SCAN_TYPES, Character):
        raise RError("invalid 'what' specified")
    return type(model)


def _fields(
    lines: Iterator[Line], limit: int, flush: bool, skip_blank: bool
) -> tuple[list[str], int | None]:
    fields: list[str] = []
    end = None
    for line in lines:
        end = line.end
        if line.fields != [""] or not skip_blank:
            fields += line.fields[:1] if flush else line.fields
        if 0 < limit <= len(fields):
            return fields[:limit], end
    return fields, end


def _completed(ctx: Context, fields: list[str], width: int) -> list[str]:
    if len(fields) % width:
        ctx.warn("number of items read is not a multiple of the number of columns")
    return fields + [""] * (-len(fields) % width)
