"""Files and folders. Relative names start from the session's own working directory."""

import glob
import os
import shutil
import stat
from collections.abc import Callable, Iterator
from pathlib import Path

from rformula.files.locations import r_name, system_name, temporary_folder, temporary_name
from rformula.files.storage import write_bytes
from rformula.packages.base.pasting import spelled_texts
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.runtime.conversion import first_of
from rformula.values import Character, Context, Logical, RError, RValue, UnsupportedError
from rformula.values.text.collation import collate
from rformula.values.text.patterns import compile_pattern
from rformula.values.text.string_vectors import recycled, require_text

_HERE, _FILE, _NO_EXTENSION = Character.of(["."]), Character.of(["file"]), Character.of([""])
NO_FILE_NAME = "invalid filename argument"


@r_function("getwd")
def getwd(ctx: Context) -> str:
    return r_name(ctx.path(".").as_posix())


@r_function("setwd", visibility="invisible")
def setwd(ctx: Interpreter, dir: RValue) -> str:
    name = _one_name(dir, "character argument expected")
    if name is None:
        raise RError("missing value is invalid")
    previous, target = getwd(ctx), ctx.path(name)
    if not name or not os.path.isdir(target):
        raise RError("cannot change working directory", hint=f"There is no folder '{name}'.")
    ctx.working_directory = target.resolve()
    return previous


@r_function("tempdir")
def tempdir(ctx: Context) -> str:
    return temporary_folder(ctx)


@r_function("tempfile")
def tempfile(
    ctx: Context,
    pattern: RValue = _FILE,
    tmpdir: RValue | None = None,
    fileext: RValue = _NO_EXTENSION,
) -> Character:
    parts = {
        "pattern": require_text(pattern, "invalid filename pattern"),
        "tempdir": require_text(tmpdir or Character.missing(), "invalid 'tempdir' value"),
        "fileext": require_text(fileext, "invalid file extension"),
    }
    if empty := [name for name, part in parts.items() if not len(part)]:
        raise RError(f"no '{empty[0]}'")
    starts, ends = (Character.of(spelled_texts(ctx, x)) for x in (pattern, fileext))
    rows = recycled(starts, parts["tempdir"], ends)
    return Character.of([temporary_name(ctx, x, folder) + end for x, folder, end in rows])


@r_function("file.exists")
def file_exists(ctx: Context, dots: Dots) -> Logical:
    names = file_names(ctx, dots, _invalid("file"))
    return Logical.of([bool(name) and os.path.exists(ctx.path(name)) for name in names])


@r_function("dir.exists")
def dir_exists(ctx: Context, paths: RValue) -> Logical:
    names = require_text(paths, NO_FILE_NAME).data
    return Logical.of([bool(name) and os.path.isdir(ctx.path(name)) for name in names])


def file_names(ctx: Context, dots: Dots, complaint: str = NO_FILE_NAME) -> list[str]:
    return require_text(ctx.call("c", *dots), complaint).to_list()


def _invalid(argument: str) -> str:
    return f"invalid '{argument}' argument"


def _one_name(name: RValue, complaint: str) -> str | None:
    if len(name) != 1:
        raise RError(complaint)
    first: str | None = require_text(name, complaint).data[0]
    return first


def _attempt(ctx: Context, what: str | None, action: Callable[..., object], *names: str) -> bool:
    """Whether an action on these files worked; a failure warns that it cannot do ``what``."""
    if not all(names):
        return False
    try:
        action(*map(ctx.path, names))
    except OSError as problem:
        if what:
            listed = "' to '".join(names)
            ctx.warn(f"cannot {what} '{listed}', reason '{problem.strerror}'")
        return False
    return True


@r_function("file.remove")
def file_remove(ctx: Context, dots: Dots) -> Logical:
    def remove(path: Path) -> None:
        (path.rmdir if path.is_dir() and not path.is_symlink() else path.unlink)()

    names = file_names(ctx, dots, "invalid first filename")
    return Logical.of([_attempt(ctx, "remove file", remove, name) for name in names])


@r_function("file.create")
def file_create(ctx: Context, dots: Dots, showWarnings: bool = True) -> Logical:
    what = "create file" if showWarnings else None
    return Logical.of(
        [_attempt(ctx, what, lambda p: p.write_bytes(b""), n) for n in file_names(ctx, dots)]
    )


@r_function("file.rename")
def file_rename(ctx: Context, from_: RValue, to: RValue) -> Logical:
    pairs = recycled(require_text(from_, _invalid("from")), require_text(to, _invalid("to")))
    if len(from_) != len(to):
        raise RError("'from' and 'to' are of different lengths")
    return Logical.of([_attempt(ctx, "rename file", os.replace, *pair) for pair in pairs])


@r_function("file.copy")
def file_copy(ctx: Context, from_: RValue, to: RValue, overwrite: bool = False) -> Logical:
    if not len(from_):
        return Logical.of([])
    is_into_folder = len(to) == 1 and dir_exists(ctx, to).data[0]
    pairs = list(recycled(require_text(from_, _invalid("from")), require_text(to, NO_FILE_NAME)))
    if not pairs or (not is_into_folder and dir_exists(ctx, from_).data.any()):
        raise UnsupportedError("rformula's file.copy() takes files as 'from', and a place as 'to'")
    if len(from_) > len(to) and not is_into_folder:
        raise RError("more 'from' files than 'to' files")
    if overwrite and not is_into_folder and any(source == target for source, target in pairs):
        raise RError("file can not be copied both 'from' and 'to'")

    def copy(source: Path, target: Path) -> None:
        target = target / source.name if is_into_folder else target
        if (target.exists() and not overwrite) or target.is_dir() or not target.parent.is_dir():
            raise FileExistsError
        write_bytes(target, str(target), source.read_bytes())

    return Logical.of([_attempt(ctx, None, copy, *pair) for pair in pairs])


@r_function("file.append")
def file_append(ctx: Context, file1: RValue, file2: RValue) -> Logical:
    def extend(target: Path, source: Path) -> None:
        write_bytes(target, str(target), source.read_bytes(), append=True)

    pairs = recycled(require_text(file1, _invalid("file1")), require_text(file2, _invalid("file2")))
    if not len(file1):
        raise RError("nothing to append to")
    return Logical.of([_attempt(ctx, None, extend, *pair) for pair in pairs])


@r_function("dir.create", visibility="invisible")
def dir_create(
    ctx: Context, path: RValue, showWarnings: bool = True, recursive: bool = False
) -> bool:
    name = _one_name(path, _invalid("path")) or ""
    if name and os.path.exists(ctx.path(name)):
        if showWarnings:
            ctx.warn(f"'{name}' already exists")
        return False
    what = "create dir" if showWarnings else None
    return _attempt(ctx, what, lambda folder: folder.mkdir(parents=recursive), name)


@r_function("unlink", visibility="invisible")
def unlink(
    ctx: Context, x: Character, recursive: bool = False, force: bool = False, expand: bool = True
) -> int:
    """Delete files, which may be given with wildcards; 0 means success."""

    def remove(path: Path) -> None:
        if force:
            _make_writable(path, recursive)
        if recursive and path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)

    # As in R, the home folder and the names "." and ".." are never deleted.
    given = [
        x for x in x.data if x and x.rstrip("/").rpartition("/")[2] not in ("~", ".", "..", "")
    ]
    names = [found for name in given for found in (expand and _matches(ctx, name)) or [name]]
    return int(not all([_attempt(ctx, None, remove, name) for name in names]))  # noqa: C419


def _make_writable(path: Path, recursive: bool) -> None:
    if path.exists() and not path.is_symlink():
        path.chmod(path.stat().st_mode | stat.S_IWUSR)
        for inner in path.iterdir() if recursive and path.is_dir() else ():
            _make_writable(inner, recursive)


def _matches(ctx: Context, wildcard: str) -> list[str]:
    found = glob.glob(os.path.expanduser(system_name(wildcard)), root_dir=ctx.path("."))
    return [r_name(name).replace(os.sep, "/") for name in found]


@r_function("Sys.glob")
def sys_glob(ctx: Context, paths: RValue) -> Character:
    wildcards = require_text(paths, _invalid("path")).data
    return Character.of([x for path in wildcards if path for x in collate(_matches(ctx, path))])


@r_function("list.files", "dir", rename={"no_dots": "no.."})
def list_files(
    ctx: Context,
    path: RValue = _HERE,
    pattern: str | None = None,
    all_files: bool = False,
    full_names: bool = False,
    recursive: bool = False,
    ignore_case: bool = False,
    include_dirs: bool = False,
    no_dots: bool = False,
) -> Character:
    wanted = compile_pattern(pattern or "", ignore_case=ignore_case)

    def entries(folder: Path, prefix: str) -> Iterator[str]:
        own = [".", ".."] if all_files and not recursive and not no_dots else []
        for name in own + [x for x in os.listdir(folder) if all_files or x[0] != "."]:
            descend = recursive and (folder / name).is_dir()
            if (include_dirs or not descend) and wanted.search(r_name(name)):
                yield r_name(prefix + name)
            if descend and os.access(folder / name, os.R_OK):
                yield from entries(folder / name, f"{prefix}{name}/")

    names = require_text(path, _invalid("path")).data
    folders = [name for name in names if name and os.path.isdir(ctx.path(name))]
    found = [x for name in folders for x in entries(ctx.path(name), f"{name}/" * full_names)]
    return Character.of(collate(found))


@r_function("list.dirs")
def list_dirs(
    ctx: Context, path: RValue = _HERE, full_names: bool = True, recursive: bool = True
) -> Character:
    found: list[str] = []
    for name in filter(None, require_text(path, _invalid("directory")).data):
        root = ctx.path(name)
        if not os.path.isdir(root):
            continue
        folders = [Path(x) for x, _, _ in os.walk(root)] if recursive else root.iterdir()
        inner = [r_name("/".join(x.relative_to(root).parts)) for x in folders if x.is_dir()]
        found += [f"{name}/{x}" if x else name for x in inner] if full_names else inner
    return Character.of(collate(found))


@r_function("normalizePath")
def normalize_path(
    ctx: Context, path: RValue, winslash: str = "\\", mustWork: Logical | None = None
) -> Character:
    must_work = None if mustWork is None else first_of(mustWork, "mustWork")
    resolved = []
    for place, name in enumerate(require_text(path, _invalid("path")).data, 1):
        exists = bool(name) and os.path.exists(ctx.path(name))
        if not exists and must_work is not False:
            reason = "NA" if name is None else f'"{name}": No such file or directory'
            problem = f"path[{place}]={reason}"
            if must_work:
                raise RError(problem)
            ctx.warn(problem)
        resolved.append(
            r_name(str(ctx.path(name).resolve())).replace("\\", winslash) if exists else name
        )
    return Character.of(resolved)


@r_function("file.choose")
def file_choose() -> None:
    raise UnsupportedError(
        "rformula has no file chooser", hint="Write the file's name in its place."
    )
