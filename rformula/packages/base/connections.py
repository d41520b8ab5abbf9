"""Opening and closing connections.

Other functions write through `write_text` or `text_writer`, and read through `input_connection`.
"""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rformula.files.connections import (
    Connection,
    FileConnection,
    InputConnection,
    OutputConnection,
    TextOutput,
)
from rformula.files.downloads import UrlConnection, is_url
from rformula.files.drafts import Drafts
from rformula.files.locations import temporary_name
from rformula.files.storage import normalised
from rformula.runtime.binding import CallSite, Interpreter, Unread, r_function
from rformula.values import (
    NULL,
    Character,
    Environment,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    from_array,
    to_value,
)

_COMPRESSIONS = {"gzfile": "gzip", "bzfile": "bz2", "xzfile": "lzma"}
_STANDARD = ("stdin", "stdout", "stderr")
_STREAM_NAMES = {"": 1, "/dev/stdout": 1, "/dev/stderr": 2}


class _Connections(dict[int, Connection]):
    """A session's connections by number; 0 to 2 are the console's."""


def write_text(ctx: Interpreter, target: RValue | None, text: str, *, append: bool = False) -> None:
    """Write to what R code gave as ``file`` or ``con``: a file name or a connection.

    None and "" mean standard output. A named file is replaced atomically, unless ``append``.
    """
    connection_for(ctx, target).write(text, append=append)


@dataclass(frozen=True)
class Diversion:
    """Where ``sink`` sends text, and what to do when it ends."""

    write: Callable[[str], object]
    end: Callable[[], None] = lambda: None

    def __call__(self, text: str) -> None:
        self.write(text)


def text_writer(ctx: Interpreter, target: RValue, *, append: bool = False) -> Diversion:
    """A connection that is not open yet stays open until the diversion ends."""
    connection = connection_for(ctx, target)
    if not connection.mode:
        connection.open("a" if append else "w")
        return Diversion(connection.write, connection.close)
    if not connection.can_write:
        raise RError("cannot write to this connection")
    return Diversion(connection.write)


def end_sink(ctx: Interpreter) -> None:
    if isinstance(ended := ctx.sinks.pop(), Diversion):
        ended.end()


def connection_for(ctx: Interpreter, target: RValue | None, encoding: str = "") -> Connection:
    """The connection that an argument stands for. ``encoding`` applies to a file name."""
    if isinstance(target, Integer) and target.inherits("connection") and len(target) == 1:
        return _numbered(ctx, int(target.data[0]))
    if target is None:
        return _numbered(ctx, 1)
    if not isinstance(target, Character) or len(target) != 1 or target.data[0] is None:
        raise RError("'file' must be a character string or connection")
    name = target.data[0]
    if name in _STREAM_NAMES:
        return _numbered(ctx, _STREAM_NAMES[name])
    return _named_connection(ctx, name, encoding)


def input_connection(
    ctx: Interpreter,
    file: RValue | None,
    text: Character | None = None,
    encoding: str = "",
    skip_nul: bool = False,
) -> Connection:
    """What a reader's ``file`` or ``text`` argument stands for."""
    if file is not None:
        connection = connection_for(ctx, file, encoding)
        connection.skips_nul = skip_nul
        return connection
    if text is None:
        raise RError('argument "file" is missing, with no default')
    return lines_connection(text.data)


def _named_connection(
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


def lines_connection(lines: Iterable[str | None]) -> Connection:
    text = "".join(f"{'NA' if line is None else line}\n" for line in lines)
    return InputConnection("textConnection", "text", lambda: normalised(text))


def _numbered(ctx: Interpreter, number: int) -> Connection:
    if number == 1:
        return OutputConnection("terminal", "stdout", ctx.write)
    if number == 2:
        return OutputConnection("terminal", "stderr", ctx.console.write_error)
    if number == 0:
        raise UnsupportedError("rformula does not read from stdin()", hint='Use file("stdin").')
    found = ctx.state(_Connections).get(number)
    if found is None:
        raise RError("invalid connection")
    return found


def _handle(number: int, kind: str) -> Integer:
    return Integer.of([number]).with_attr("class", Character.of([kind, "connection"]))


def _register(ctx: Interpreter, connection: Connection) -> Integer:
    table = ctx.state(_Connections)
    number = next(n for n in range(len(_STANDARD), sys.maxsize) if n not in table)
    table[number] = connection
    return _handle(number, connection.kind)


@r_function("stdin", "stdout", "stderr")
def standard_connection(site: CallSite) -> Integer:
    return _handle(_STANDARD.index(site.name), "terminal")


@r_function("file", "url")
def file(
    ctx: Interpreter,
    description: str = "",
    open: str = "",
    blocking: bool = True,
    encoding: str = "",
) -> Integer:
    del blocking  # a file is always ready
    if description == "stdin":
        ctx.require_files("standard input")
        source = InputConnection("file", description, lambda: normalised(sys.stdin.read()))
        return _register(ctx, source)
    return _opened(ctx, _named_connection(ctx, description, encoding), open)


@r_function("gzfile", "bzfile", "xzfile")
def compressed_file(
    ctx: Interpreter,
    site: CallSite,
    description: str,
    open: str = "",
    encoding: str = "",
    compression: int | None = None,
) -> Integer:
    connection = _named_connection(ctx, description, encoding, _COMPRESSIONS[site.name])
    if compression is not None:
        connection.set_level(compression)
    return _opened(ctx, connection, open)


def _opened(ctx: Interpreter, connection: Connection, mode: str) -> Integer:
    if mode or not connection.description:
        connection.open(_checked_mode(mode or "w+"))
    return _register(ctx, connection)


@r_function("nullfile")
def nullfile() -> str:
    return os.devnull


@r_function("summary.connection")
def summary_connection(ctx: Interpreter, object: Integer, _: Unread) -> List:
    connection = connection_for(ctx, object)
    facts = {
        "description": connection.description,
        "class": connection.kind,
        "mode": connection.mode or "r",
        "text": "binary" if "b" in connection.mode else "text",
        "opened": "opened" if connection.mode else "closed",
        "can read": "yes" if connection.can_read else "no",
        "can write": "yes" if connection.can_write else "no",
    }
    return List.of(map(to_value, facts.values()), facts)


@r_function("print.connection", visibility="invisible")
def print_connection(ctx: Interpreter, x: Integer, _: Unread) -> Integer:
    facts = as_character(summary_connection(ctx, x, _))
    ctx.write("A connection with")
    ctx.call("print", from_array(facts.data.reshape(-1, 1), facts.names, [""]))
    return x


def _checked_mode(mode: str) -> str:
    if not mode.startswith(("r", "w", "a")):
        raise RError("invalid 'open' argument")
    return mode


@r_function("textConnection")
def text_connection(
    ctx: Interpreter, site: CallSite, object: RValue, open: str = "r", local: bool = False
) -> Integer:
    """Read from strings, or collect what is written in the variable that ``object`` names."""
    if not open or open.startswith("r"):
        if not isinstance(object, Character):
            raise RError("invalid 'text' argument")
        return _register(ctx, lines_connection(object.data))
    if object is not NULL and not (isinstance(object, Character) and len(object) == 1):
        raise RError("invalid 'text' argument")
    name = None if object is NULL else as_character(object).data[0]
    env: Environment = site.env if local else ctx.global_env

    def publish(lines: list[str]) -> None:
        if name:
            env.set(name, Character.of(lines))

    output = TextOutput(name or "NULL", publish)
    if name and open.startswith("a"):
        output.lines = as_character(env.get(name) or NULL).to_list()
    output.write("")
    return _register(ctx, output)


@r_function("textConnectionValue")
def text_connection_value(ctx: Interpreter, con: Integer) -> Character:
    output = connection_for(ctx, con)
    if not isinstance(output, TextOutput):
        raise RError("'con' is not a textConnection open for writing")
    return Character.of(output.lines + [output.partial] * bool(output.partial))


@r_function("open", generic=True, visibility="invisible")
def open_(ctx: Interpreter, con: Integer, open: str = "r") -> None:
    connection = connection_for(ctx, con)
    if connection.mode:
        ctx.warn("connection is already open")
    else:
        connection.open(_checked_mode(open))


@r_function("close", generic=True, visibility="invisible")
def close(ctx: Interpreter, con: Integer) -> None:
    connection = connection_for(ctx, con)
    if connection.kind == "terminal":
        raise RError("cannot close standard connections")
    del ctx.state(_Connections)[int(con.data[0])]
    connection.close()


@r_function("closeAllConnections", visibility="invisible")
def close_all_connections(ctx: Interpreter) -> None:
    while ctx.sinks and isinstance(ctx.sinks[-1], Diversion):
        end_sink(ctx)
    ctx.call("sink", type="message")
    table = ctx.state(_Connections)
    while table:
        table.popitem()[1].close()


@r_function("isOpen")
def is_open(ctx: Interpreter, con: Integer, rw: Literal["", "read", "write"] = "") -> bool:
    connection = connection_for(ctx, con)
    able = {"": True, "read": connection.can_read, "write": connection.can_write}
    return bool(connection.mode) and able[rw]


@r_function("flush", generic=True, visibility="invisible")
def flush(ctx: Interpreter, con: Integer) -> None:
    """A script that flushes a file wants other programs to see it."""
    connection = connection_for(ctx, con)
    if isinstance(connection, FileConnection):
        connection.drafts.publish(connection.path)
    elif connection.kind == "terminal":
        sys.stdout.flush()
