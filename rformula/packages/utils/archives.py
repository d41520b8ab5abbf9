"""Tests on files, and unpacking zip archives."""

import datetime
import os
import zipfile
import zlib
from pathlib import PurePosixPath

from rformula.files.storage import write_bytes
from rformula.packages.base.file_system import NO_FILE_NAME
from rformula.runtime.binding import Interpreter, r_function, unsupported_argument
from rformula.values import NULL, Character, Context, Double, Logical, RError, RValue
from rformula.values.frames import make_frame
from rformula.values.text.string_vectors import require_text, single_text
from rformula.values.times.classes import make_instants

_ACCESS = {"-r": os.R_OK, "-w": os.W_OK, "-x": os.X_OK}


@r_function("file_test")
def file_test(ctx: Context, op: RValue, x: RValue) -> Logical:
    """Whether each path is a file or a folder, or can be read, written or run."""
    if (test := single_text(op, "op")) not in ("-f", "-d", *_ACCESS):
        raise unsupported_argument("file_test", "op", test)

    def passes(name: str) -> bool:
        path = ctx.path(name)
        if test in _ACCESS:
            return os.access(path, _ACCESS[test])
        return os.path.exists(path) and os.path.isdir(path) == (test == "-d")

    return Logical.of([bool(name) and passes(name) for name in require_text(x, NO_FILE_NAME).data])


@r_function("unzip", visibility="keep", rename={"listing": "list"})
def unzip(
    ctx: Interpreter,
    zipfile_: str,
    files: list[str] | None = None,
    listing: bool = False,
    overwrite: bool = True,
    junkpaths: bool = False,
    exdir: str = ".",
) -> RValue:
    """Unpack a zip archive and give the paths of its files, or list what it holds."""
    try:
        with zipfile.ZipFile(ctx.path(zipfile_)) as archive:
            if listing:
                ctx.visible = True
                return _contents(archive)
            names = archive.namelist() if files is None else files
            if not set(names) <= set(archive.namelist()):
                ctx.warn("requested file not found in the zip file")
                names = [name for name in names if name in archive.namelist()]
            paths = [_unpack(ctx, archive, name, exdir, overwrite, junkpaths) for name in names]
    except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError) as problem:
        if listing:
            raise RError(f"zip file '{zipfile_}' cannot be opened") from problem
        ctx.warn("error 1 in extracting from zip file")
        ctx.visible = False
        return NULL
    ctx.visible = False
    return Character.of(filter(None, paths))


def _contents(archive: zipfile.ZipFile) -> RValue:
    members = archive.infolist()
    minutes = [datetime.datetime(*m.date_time[:5], tzinfo=datetime.UTC) for m in members]
    return make_frame({
        "Name": Character.of([member.filename for member in members]),
        "Length": Double.of([member.file_size for member in members]),
        "Date": make_instants(Double.of([minute.timestamp() for minute in minutes]), "UTC"),
    })  # fmt: skip


def _unpack(
    ctx: Context, archive: zipfile.ZipFile, name: str, folder: str, overwrite: bool, is_flat: bool
) -> str | None:
    """The path written, if any."""
    inner = PurePosixPath(name.replace("\\", "/"))
    if inner.is_absolute() or ".." in inner.parts:
        raise RError(f"the zip file's member '{name}' would be written outside '{folder}'")
    shown = f"{folder}/{inner.name if is_flat else inner}"
    if name.endswith("/"):
        if not is_flat:
            ctx.path(shown).mkdir(parents=True, exist_ok=True)
        return None
    path = ctx.path(shown)
    if not overwrite and path.exists():
        ctx.warn(f" not overwriting file '{shown}")
        return None
    path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, shown, archive.read(name))
    return shown
