"""Text read from and written to connections."""

import itertools

from rformula.files.connections import FileConnection, split_lines
from rformula.packages.base.connections import connection_for, input_connection, known_encoding
from rformula.printing.text import check_field_size
from rformula.runtime.binding import Interpreter, r_function
from rformula.values import MISSING, Character, RError, RValue, UnsupportedError, Vector, as_integer

_DATA_FILE = Character.of(["data"])
_STANDARD_OUTPUT, _SPACE = Character.of([""]), Character.of([" "])
_NO_CONNECTION = "'con' is not a connection"


@r_function("writeLines", visibility="invisible")
def write_lines(
    ctx: Interpreter,
    text: RValue,
    con: RValue = _STANDARD_OUTPUT,
    sep: str = "\n",
    useBytes: bool = False,
) -> None:
    del useBytes  # all text is UTF-8, so its bytes are the same either way
    if not isinstance(text, Character):
        raise RError("can only write character objects")
    lines = [("NA" if line is None else line) + sep for line in text.data]
    connection_for(ctx, con, complaint=_NO_CONNECTION).write("".join(lines))


@r_function("readLines")
def read_lines(
    ctx: Interpreter,
    con: RValue,
    n: int = -1,
    ok: bool = True,
    warn: bool = True,
    encoding: str = "unknown",
    skipNul: bool = False,
) -> Character:
    connection = input_connection(
        ctx, con, MISSING, known_encoding(encoding), skipNul, complaint=_NO_CONNECTION
    )
    text, start = connection.unread()
    lines, end = split_lines(text, start, n)
    connection.advance(end)
    if warn and lines and text[end - 1] != "\n":
        ctx.warn(f"incomplete final line found on '{connection.description}'")
    if len(lines) < n and not ok:
        raise RError("too few lines read in readLines")
    return Character.of(lines)


@r_function("write", visibility="invisible")
def write(
    ctx: Interpreter,
    x: RValue,
    file: RValue = _DATA_FILE,
    ncolumns: int | None = None,
    append: bool = False,
    sep: RValue = _SPACE,
) -> None:
    """``cat`` the values, ``ncolumns`` to a line."""
    count = (1 if isinstance(x, Character) else 5) if ncolumns is None else ncolumns
    check_field_size("ncolumns", count)
    if count < 1 or not isinstance(sep, Character):
        raise UnsupportedError("rformula's write() takes 'ncolumns' from 1 and text as 'sep'")
    ctx.call("cat", x, file=file, sep=sep.to_list() * (count - 1) + ["\n"], append=append)


@r_function("readChar")
def read_char(ctx: Interpreter, con: RValue, nchars: Vector, useBytes: bool = False) -> Character:
    counts = as_integer(nchars.bare()).data.tolist()
    if min(counts, default=0) < 0:
        raise RError("invalid 'nchars' argument")
    is_file = isinstance(con, Character) or con.inherits("connection")
    connection = connection_for(ctx, con) if is_file else None
    if not isinstance(connection, FileConnection) or connection.mode:
        raise UnsupportedError("rformula's readChar() takes the name of a file")
    data = connection.read_bytes()
    content = data.decode("latin1" if useBytes else "utf-8", "surrogateescape")
    spans = itertools.pairwise(itertools.accumulate(counts, initial=0))
    pieces = [content[start:end] for start, end in spans if start < len(content)]
    if useBytes:
        pieces = [piece.encode("latin1").decode(errors="surrogateescape") for piece in pieces]
    return Character.of(pieces)
