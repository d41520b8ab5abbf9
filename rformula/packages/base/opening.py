"""Opening, describing and closing connections."""

import os
import sys
from typing import Literal

from rformula.files.connections import Connection, FileConnection, InputConnection, TextOutput
from rformula.files.storage import normalised
from rformula.packages.base.connections import (
    POINTER,
    ConnectionTable,
    Diversion,
    connection_by_number,
    connection_for,
    description_of,
    end_sink,
    input_connection,
    named_connection,
)
from rformula.packages.base.pasting import spelled_texts
from rformula.runtime.binding import CallSite, Interpreter, Unread, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    MISSING,
    NULL,
    Character,
    Environment,
    Integer,
    List,
    RError,
    RValue,
    Vector,
    as_character,
    from_array,
    to_value,
)
from rformula.values.environments import expression_of

_COMPRESSIONS = {"gzfile": "gzip", "bzfile": "bz2", "xzfile": "lzma"}
_STANDARD = ("stdin", "stdout", "stderr")
_UNNAMED = Character.of([""])


def _handle(number: int, kind: str) -> Integer:
    return Integer.of([number]).with_attr("class", Character.of([kind, "connection"]))


def _register(ctx: Interpreter, connection: Connection) -> Integer:
    table = ctx.state(ConnectionTable)
    number = next(n for n in range(len(_STANDARD), sys.maxsize) if n not in table)
    table[number] = connection
    return _handle(number, connection.kind).with_attr("conn_id", POINTER)


@r_function("stdin", "stdout", "stderr")
def standard_connection(site: CallSite) -> Integer:
    return _handle(_STANDARD.index(site.name), "terminal")


@r_function("file", "url")
def file(
    ctx: Interpreter,
    description: RValue = _UNNAMED,
    open: str = "",
    blocking: bool = True,
    encoding: str = "",
) -> Integer:
    del blocking  # a file is always ready
    name = description_of(description)
    if name == "stdin":
        ctx.require_files("standard input")
        source = InputConnection("file", name, lambda: normalised(sys.stdin.read()))
        return _register(ctx, source)
    return _opened(ctx, named_connection(ctx, name, encoding), open)


@r_function("gzfile", "bzfile", "xzfile")
def compressed_file(
    ctx: Interpreter,
    site: CallSite,
    description: RValue,
    open: str = "",
    encoding: str = "",
    compression: int | None = None,
) -> Integer:
    connection = named_connection(
        ctx, description_of(description), encoding, _COMPRESSIONS[site.name]
    )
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
        "mode": connection.mode or ("rb" if connection.kind in _COMPRESSIONS else "r"),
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
        source = input_connection(ctx, MISSING, object)
        source.description = deparse_line(expression_of(site.args[0]))
        return _register(ctx, source)
    if object is not NULL and not (isinstance(object, Character) and len(object) == 1):
        raise RError("invalid 'text' argument")
    name = None if object is NULL else spelled_texts(ctx, object)[0]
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
        connection.open(_checked_mode(open or "r"))


@r_function("close", generic=True, visibility="invisible")
def close(ctx: Interpreter, con: Integer) -> None:
    connection = connection_for(ctx, con)
    if connection.kind == "terminal":
        raise RError("cannot close standard connections")
    del ctx.state(ConnectionTable)[int(con.data[0])]
    connection.close()


@r_function("closeAllConnections", visibility="invisible")
def close_all_connections(ctx: Interpreter) -> None:
    while ctx.sinks and isinstance(ctx.sinks[-1], Diversion):
        end_sink(ctx)
    ctx.call("sink", type="message")
    table = ctx.state(ConnectionTable)
    while table:
        table.popitem()[1].close()


@r_function("isOpen")
def is_open(ctx: Interpreter, con: Vector, rw: Literal["", "read", "write"] = "") -> bool:
    connection = connection_by_number(ctx, con)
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
