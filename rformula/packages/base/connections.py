"""What R code's ``file`` and ``con`` arguments stand for."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rformula.files.connections import Connection, FileConnection, InputConnection, OutputConnection
from rformula.files.downloads import UrlConnection, is_url
from rformula.files.drafts import Drafts
from rformula.files.locations import temporary_name
from rformula.files.storage import codec_name, normalised
from rformula.runtime.binding import Interpreter
from rformula.values import (
    MISSING,
    Character,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_integer,
)
from rformula.values.text.string_vectors import require_text

POINTER = List.named({}, ["externalptr"])
"""Stands where R keeps an external pointer, which only ``str`` and ``attributes`` show."""
_STREAM_NAMES = {"": 1, "/dev/stdout": 1, "/dev/stderr": 2}
_NO_FILE = "'file' must be a character string or connection"


class ConnectionTable(dict[int, Connection]):
    """A session's connections by number; 0 to 2 are the console's."""


@dataclass(frozen=True)
class Diversion:
    """Where ``sink`` sends text, and what to do when it ends."""

    write: Callable[[str], object]
    end: Callable[[], None] = lambda: None

    def __call__(self, text: str) -> None:
        self.write(text)


def text_writer(ctx: Interpreter, target: RValue, *, append: bool = False) -> Diversion:
    """A connection that is not open yet stays open until the diversion ends."""
    complaint = "'file' must be NULL, a connection or a character string"
    connection = connection_for(ctx, target, complaint=complaint)
    if not connection.mode:
        connection.open("a" if append else "w")
        return Diversion(connection.write, connection.close)
    if not connection.can_write:
        raise RError("cannot write to this connection")
    return Diversion(connection.write)


def end_sink(ctx: Interpreter) -> None:
    if isinstance(ended := ctx.sinks.pop(), Diversion):
        ended.end()


def connection_for(
    ctx: Interpreter, target: RValue | None, encoding: str = "", *, complaint: str = _NO_FILE
) -> Connection:
    """The connection that an argument stands for; None and "" mean standard output."""
    if isinstance(target, Vector) and target.inherits("connection"):
        return connection_by_number(ctx, target)
    if target is None:
        return _numbered(ctx, 1)
    if not isinstance(target, Character):
        raise RError(complaint)
    name = description_of(target)
    if name in _STREAM_NAMES:
        return _numbered(ctx, _STREAM_NAMES[name])
    return named_connection(ctx, name, encoding)


def description_of(name: RValue) -> str:
    if not isinstance(name, Character) or len(name) != 1 or name.data[0] is None:
        raise RError("invalid 'description' argument", hint="Give the name of one file.")
    return str(name.data[0])


def input_connection(
    ctx: Interpreter,
    file: RValue,
    text: RValue = MISSING,
    encoding: str = "",
    skip_nul: bool = False,
    *,
    complaint: str = _NO_FILE,
) -> Connection:
    """What a reader's ``file`` or ``text`` argument stands for. The other one is MISSING."""
    if file is not MISSING:
        connection = connection_for(ctx, file, encoding, complaint=complaint)
        connection.skips_nul = skip_nul
        return connection
    if text is MISSING:
        raise RError('argument "file" is missing, with no default')
    lines = require_text(text, "invalid 'text' argument").data
    content = "".join(f"{'NA' if line is None else line}\n" for line in lines)
    return InputConnection("textConnection", "text", lambda: normalised(content))


def known_encoding(name: str) -> str:
    """A reader's ``encoding`` only marks text in R, so a name that means nothing does no harm."""
    try:
        codec_name(name)
    except RError:
        return ""
    return name


def named_connection(
    ctx: Interpreter, name: str, encoding: str, compression: str | None = None
) -> FileConnection:
    if is_url(name):
        ctx.require_files("URLs")
        return UrlConnection(ctx, name, encoding)
    path = _local_path(ctx, name or temporary_name(ctx))
    return FileConnection(ctx.state(Drafts), path, name, encoding, compression)


def _local_path(ctx: Interpreter, name: str) -> Path:
    if name.startswith(("|", "ftps://")) or name == "clipboard":
        raise UnsupportedError(
            f"rformula reads files and URLs only, not '{name}'",
            hint="Save the data as a file, and give that file's name.",
        )
    return ctx.path(os.devnull if name == "/dev/null" else name.removeprefix("file://"))


def connection_by_number(ctx: Interpreter, con: Vector) -> Connection:
    return _numbered(ctx, int(as_integer(con.bare()).data[0]) if len(con) else -1)


def _numbered(ctx: Interpreter, number: int) -> Connection:
    if number == 1:
        return OutputConnection("terminal", "stdout", ctx.write)
    if number == 2:
        return OutputConnection("terminal", "stderr", ctx.console.write_error)
    if number == 0:
        raise UnsupportedError("rformula does not read from stdin()", hint='Use file("stdin").')
    found = ctx.state(ConnectionTable).get(number)
    if found is None:
        raise RError("invalid connection")
    return found
