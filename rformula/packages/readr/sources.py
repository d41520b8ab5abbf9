"""What readr's ``file`` argument stands for: files, connections or the text itself."""

import zipfile

from rformula.files.connections import Connection, FileConnection, InputConnection
from rformula.files.storage import decode, normalised
from rformula.packages.base.connections import connection_for
from rformula.runtime.binding import Interpreter
from rformula.syntax.deparser import deparse_line
from rformula.values import Character, List, Raw, RError, RValue, as_list
from rformula.values.factors import is_factor

_KINDS = (
    "`file` must be one of the supported input types:\n• A filepath or character vector of "
    "filepaths\n• A connection or list of connections\n• Literal or raw input\n✖ `file` is {}."
)


def sources_of(ctx: Interpreter, file: RValue, encoding: str) -> list[Connection]:
    if isinstance(file, Raw):
        return [_literal(decode(file.data.tobytes(), encoding, "file"))]
    if isinstance(file, Character):
        texts = ["NA" if text is None else text for text in file.data]
        if file.inherits("AsIs") or "\n" in "".join(texts):
            return [_literal(normalised("\n".join(texts)))]
        file = as_list(Character.of(texts))
    return [_source(ctx, x, encoding) for x in (file.data if isinstance(file, List) else [file])]


def _literal(text: str) -> Connection:
    return InputConnection("textConnection", "text", lambda: text)


def _source(ctx: Interpreter, file: RValue, encoding: str) -> Connection:
    shown = "a <factor> object" if is_factor(file) else f"`{deparse_line(file)[:80]}`"
    source = connection_for(ctx, file, encoding, complaint=_KINDS.format(shown))
    if type(source) is not FileConnection:
        return source
    name = source.description
    if not source.path.exists():
        raise RError(f"'{name}' does not exist in current working directory: '{ctx.path('.')}'.")
    if not name.endswith(".zip"):
        return source
    try:
        with zipfile.ZipFile(source.path) as archive:
            data = archive.read(archive.namelist()[0])
    except Exception as problem:  # each way of compressing has error classes of its own
        raise RError(f"zip file '{name}' cannot be opened", hint=str(problem)) from None
    return InputConnection("unz", name, lambda: decode(data, encoding, name))
