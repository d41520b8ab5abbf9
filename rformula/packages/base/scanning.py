"""``scan``: values from text, as a vector or a list of columns."""

import itertools
from collections.abc import Iterator

from rformula.files.column_types import SCAN_TYPES, typed_column
from rformula.files.connections import skip_lines
from rformula.files.fields import (
    Line,
    RowRules,
    checked_dialect,
    scan_lines,
    scan_records,
    skip_fields,
)
from rformula.packages.base.connections import input_connection, known_encoding
from rformula.runtime.binding import Interpreter, r_function, unsupported_argument
from rformula.values import (
    MISSING,
    NULL,
    Character,
    Double,
    List,
    Raw,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
)
from rformula.values.text.number_text import counted
from rformula.values.text.string_vectors import single_text

_NUMBERS, _NA = Double.of([]), Character.of(["NA"])


@r_function("scan")
def scan(
    ctx: Interpreter,
    file: RValue = MISSING,
    what: RValue = _NUMBERS,
    nmax: int = -1,
    n: int = -1,
    sep: str | None = "",
    quote: RValue = MISSING,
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
    text: RValue = MISSING,
    skipNul: bool = False,
) -> Vector:
    if allowEscapes:
        raise unsupported_argument("scan", "allowEscapes", True)
    if not isinstance(what, Vector):
        raise RError("invalid 'what' argument")
    if n > 0 and nmax > 0:
        raise RError("either specify 'nmax' or 'n', but not both.")
    if n > 0 and isinstance(what, List):
        raise UnsupportedError("rformula's scan() takes no 'n' with a list", hint="Give nmax =.")
    quotes = "" if sep == "\n" else "\"'"
    if quote is not MISSING:
        quotes = next(iter(as_character(quote).data), "")
    dialect = checked_dialect(sep, quotes, comment_char, strip_white)
    is_unnamed = file is MISSING or (isinstance(file, Character) and not single_text(file, "file"))
    if text is MISSING and is_unnamed:
        file = ctx.call("stdin")
    connection = input_connection(
        ctx, file, text, fileEncoding or known_encoding(encoding), skipNul
    )
    content, start = connection.unread()
    start = skip_lines(content, start, skip)
    lines = itertools.islice(scan_lines(content, start, dialect), nlines if nlines > 0 else None)
    models = what.data.tolist() if isinstance(what, List) else [what]
    if not models:
        raise RError("empty 'what' specified")
    limit = max(n, nmax)
    if isinstance(what, List) and (fill or flush or not multi_line):
        rules = RowRules(limit, fill, "drop" if flush else "wrap", blank_lines_skip)
        records, end = scan_records(lines, len(models), rules)
        fields = list(itertools.chain.from_iterable(records))
    else:
        fields, end, used = _fields(lines, start, limit * len(models), flush, blank_lines_skip)
        end = skip_fields(content, end, dialect, used)
        if len(fields) % len(models) and not content.endswith("\n"):
            ctx.warn("number of items read is not a multiple of the number of columns")
        fields += [""] * (-len(fields) % len(models))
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
    if isinstance(model, Raw):
        raise unsupported_argument("scan", "what", "raw")
    if not isinstance(model, Vector) or type(model) not in (*SCAN_TYPES, Character):
        raise RError("invalid 'what' specified")
    return type(model)


def _fields(
    lines: Iterator[Line], start: int, limit: int, flush: bool, skip_blank: bool
) -> tuple[list[str], int, int]:
    """Also where the first line with fields left starts, and how many of its fields are used."""
    fields: list[str] = []
    for line in lines:
        before = len(fields)
        if line.fields != [""] or not skip_blank:
            fields += line.fields[:1] if flush else line.fields
        if 0 < limit < len(fields):
            return fields[:limit], start, limit - before
        start = line.end
        if 0 < limit == len(fields):
            break
    return fields, start, 0
