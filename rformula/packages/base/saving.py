"""``saveRDS`` and ``save``, and reading their files."""

import numpy as np

from rformula.files.connections import FileConnection
from rformula.files.rds.writer import serialized
from rformula.packages.base.connections import connection_for
from rformula.runtime.archiving import Archivist
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    LazyDots,
    r_function,
    unsupported_argument,
)
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Environment,
    Pairlist,
    Raw,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
    as_list,
)

_COMPRESSIONS = {"TRUE": "gzip", "FALSE": None, "gzip": "gzip", "bzip2": "bz2", "xz": "lzma"}
_OBJECT_MARKS = (b"X\n", b"A\n", b"A\r\n", b"B\n")
_WORKSPACE_MARKS = (b"RDX2\n", b"RDX3\n", b"RDA2\n", b"RDA3\n", b"RDB2\n", b"RDB3\n")


def _file(ctx: Interpreter, file: RValue) -> FileConnection:
    connection = connection_for(ctx, file, complaint="bad 'file' argument")
    if isinstance(connection, FileConnection):
        return connection
    if isinstance(file, Character):
        raise RError("'file' must be a non-empty character string")
    raise UnsupportedError("rformula saves objects in files, not in other connections")


def _write(
    ctx: Interpreter, file: RValue, data: bytes, compress: Atomic | None, level: int | None = None
) -> None:
    connection = _file(ctx, file)
    if level is not None:
        connection.set_level(level)
    if isinstance(file, Character):
        choice = "TRUE" if compress is None else "".join(map(str, as_character(compress).data))
        if choice == "zstd":
            raise UnsupportedError('rformula does not support compress = "zstd"')
        if choice not in _COMPRESSIONS:
            raise RError(f"invalid 'compress' argument: {choice}")
        connection.compression = _COMPRESSIONS[choice]
    connection.write_bytes(data)


def _version(version: int | None, ascii: bool, function: str) -> int:
    if ascii or version not in (None, 2, 3):
        name, value = ("ascii", "TRUE") if ascii else ("version", version)
        raise unsupported_argument(function, name, value)
    return version or 3


@r_function("saveRDS", visibility="invisible")
def save_rds(
    ctx: Interpreter,
    object: RValue,
    file: RValue,
    ascii: bool = False,
    version: int | None = None,
    compress: Atomic | None = None,
) -> None:
    data = serialized(object, Archivist(ctx).stand_in, _version(version, ascii, "saveRDS"))
    _write(ctx, file, data, compress)


def _read(ctx: Interpreter, data: bytes, name: str, *, workspace: bool = False) -> RValue:
    from rformula.files.rds.reader import unserialized

    return unserialized(data, Archivist(ctx), name, workspace=workspace)


@r_function("serialize")
def serialize(ctx: Interpreter, object: RValue, connection: RValue) -> Raw:
    if connection is not NULL:
        raise UnsupportedError(
            "rformula's serialize() takes connection = NULL", hint="See saveRDS()."
        )
    return Raw(np.frombuffer(serialized(object, Archivist(ctx).stand_in), np.uint8).copy())


@r_function("unserialize")
def unserialize(ctx: Interpreter, connection: RValue) -> RValue:
    if connection.inherits("connection"):
        return read_rds(ctx, connection)
    if not isinstance(connection, Raw):
        raise RError("'connection' must be a connection")
    ctx.require_files("saved objects")
    if not connection.data.tobytes().startswith(_OBJECT_MARKS):
        raise UnsupportedError("rformula's unserialize() takes the bytes that serialize() gives")
    return _read(ctx, connection.data.tobytes(), "connection")


@r_function("readRDS")
def read_rds(ctx: Interpreter, file: RValue) -> RValue:
    connection = _file(ctx, file)
    data = connection.read_object()
    if not data.startswith(_OBJECT_MARKS):
        is_workspace = data.startswith(_WORKSPACE_MARKS)
        raise RError("unknown input format", hint="Open it with load()." if is_workspace else None)
    return _read(ctx, data, connection.description)


@r_function(
    "save",
    visibility="invisible",
    rename={"compression_level": "compression_level"},
    lacks=["eval.promises", "precheck"],
)
def save(
    ctx: Interpreter,
    site: CallSite,
    dots: LazyDots,
    list_: Character | None = None,
    file: RValue | None = None,
    ascii: bool = False,
    version: int | None = None,
    envir: Environment | None = None,
    compress: Atomic | None = None,
    compression_level: int | None = None,
) -> None:
    if file is None:
        raise RError("'file' must be specified")
    names = [*(list_.data if list_ else ()), *(_name_of(promise.expr) for promise in dots)]
    values = [(envir or site.env).lookup(name) if name else None for name in names]
    if absent := [f"‘{name}’" for name, value in zip(names, values, strict=True) if value is None]:
        raise RError(f"object{'s' * (len(absent) > 1)} {', '.join(absent)} not found")
    if not names and list_ is None:
        ctx.warn("nothing specified to be save()d")
    number = _version(version, ascii, "save")
    data = serialized(Pairlist.of(values, names), Archivist(ctx).stand_in, number)
    _write(ctx, file, b"RDX%d\n" % number + data, compress, compression_level)


def _name_of(expr: RValue) -> str:
    return (
        str(as_character(expr).data[0])
        if isinstance(expr, Symbol | Character) and len(expr)
        else deparse_line(expr)
    )


@r_function("save.image", visibility="invisible")
def save_image(
    ctx: Interpreter,
    site: CallSite,
    file: RValue | None = None,
    version: int | None = None,
    ascii: bool = False,
    compress: Atomic | None = None,
) -> None:
    names, target = Character.of(ctx.global_env.bindings), file or Character.of([".RData"])
    save(ctx, site, LazyDots([], ()), names, target, ascii, version, ctx.global_env, compress)


@r_function("load", visibility="invisible")
def load(
    ctx: Interpreter,
    site: CallSite,
    file: RValue,
    envir: Environment | None = None,
    verbose: bool = False,
) -> Character:
    """Define the variables that a file holds, and give their names."""
    connection = _file(ctx, file)
    data = connection.read_object()
    if not data.startswith(_WORKSPACE_MARKS):
        raise RError(
            "bad restore file magic number (file may be corrupted) -- no data loaded",
            hint="If saveRDS() wrote it, open it with readRDS().",
        )
    items = as_list(_read(ctx, data, connection.description, workspace=True)).items()
    for name, value in items:
        (envir or site.env).set(name, value)
    if verbose:
        ctx.write("".join(["Loading objects:\n", *(f"  {name}\n" for name, _ in items)]))
    return Character.of([name for name, _ in items])
