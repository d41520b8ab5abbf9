"""What readr's ``file`` argument stands for: files, connections or the text itself."""

import os
import zipfile

from rformula.files.connections import Connection, FileConnection, InputConnection
from rformula.files.storage import decode, normalised
from rformula.packages.base.connections import connection_for
from rformula.runtime.binding import Interpreter
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Character,
    List,
    Raw,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_list,
)
from rformula.values.factors import is_factor

_KINDS = (
    "`file` must be one of the supported input types:\n• A filepath or character vector of "
    "filepaths\n• A connection or list of connections\n• Literal or raw input\n✖ `file` is {}."
)


def is_unmarked_text(file: RValue) -> bool:
    """Whether it is taken for the text itself only because it holds a line end."""
    is_plain = isinstance(file, Character) and not file.inherits("AsIs")
    return is_plain and any("\n" in (text or "") for text in as_character(file).data)


def whole_source(ctx: Interpreter, file: RValue, encoding: str) -> Connection:
    """For ``read_table`` and ``read_file``, which take only one."""
    is_one = isinstance(file, Raw) or len(file) == 1 or (file.inherits("AsIs") and len(file))
    if not (is_one and (isinstance(file, Character | Raw) or file.inherits("connection"))):
        raise UnsupportedError("rformula takes one name, text or connection as 'file' here")
    return sources_of(ctx, file, encoding, " ('{}')")[0]


def sources_of(
    ctx: Interpreter, file: RValue, encoding: str, folder: str = ": '{}'"
) -> list[Connection]:
    """``folder`` is how the error for a lacking file shows the working directory."""
    if isinstance(file, Raw):
        return [_literal(decode(file.data.tobytes(), encoding, "file"))]
    if isinstance(file, Character):
        if file.is_na().any():
            raise UnsupportedError("rformula's readr takes no NA in 'file'")
        if file.inherits("AsIs") or is_unmarked_text(file):
            return [_literal(normalised("\n".join(file.data)))]
        file = as_list(file.bare())
    files = file.data if isinstance(file, List) else [file]
    return [_source(ctx, x, encoding, folder) for x in files]


def _literal(text: str) -> Connection:
    return InputConnection("textConnection", "text", lambda: text)


def _source(ctx: Interpreter, file: RValue, encoding: str, folder: str) -> Connection:
    shown = "a <factor> object" if is_factor(file) else f"`{deparse_line(file)[:80]}`"
    source = connection_for(ctx, file, encoding, complaint=_KINDS.format(shown))
    if type(source) is not FileConnection:
        return source
    name = source.description
    if not source.path.exists():
        place = f" in current working directory{folder.format(ctx.path('.'))}"
        raise RError(f"'{name}' does not exist{place * (not os.path.isabs(name))}.")
    if not name.endswith(".zip"):
        return source
    try:
        with zipfile.ZipFile(source.path) as archive:
            data = archive.read(archive.namelist()[0])
    except Exception as problem:  # each way of compressing has error classes of its own
        raise RError(f"zip file '{name}' cannot be opened", hint=str(problem)) from None
    return InputConnection("unz", name, lambda: decode(data, encoding, name))
