"""The sizes and times of files."""

import contextlib
import os
import stat
from collections.abc import Callable, Sequence

from rformula.packages.base.file_system import file_names
from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.values import Character, Context, Double, Integer, List, Logical, RValue, as_integer
from rformula.values.frames import make_frame
from rformula.values.times.classes import make_instants


def _status(ctx: Context, name: str | None) -> os.stat_result | None:
    try:
        return ctx.path(name).stat() if name else None
    except OSError:
        return None


def _facts(ctx: Context, names: list[str]) -> dict[str, RValue]:
    found = [_status(ctx, name) for name in names]
    modes = Integer.of([x and stat.S_IMODE(x.st_mode) for x in found])
    times = {
        name: make_instants(Double.of([x and getattr(x, f"st_{name}") for x in found]), None)
        for name in ("mtime", "ctime", "atime")
    }
    return {
        "size": Double.of([x and x.st_size for x in found]),
        "isdir": Logical.of([x and stat.S_ISDIR(x.st_mode) for x in found]),
        "mode": modes.with_attr("class", Character.of(["octmode"])),
        **times,
    }


@r_function("file.info", snake_case=True)
def file_info(ctx: Context, dots: Dots, extra_cols: bool = True) -> List:
    names = file_names(ctx, dots)
    facts = _facts(ctx, names)
    if extra_cols and os.name == "posix":
        facts |= _owners([_status(ctx, name) for name in names])
    return make_frame(list(facts.items()), Character.of(names))


def _owners(found: list[os.stat_result | None]) -> dict[str, RValue]:
    import grp
    import pwd

    def named(look_up: Callable[[int], Sequence[object]], numbers: Integer) -> Character:
        names = {}
        for number in set(numbers.to_list()) - {None}:
            with contextlib.suppress(KeyError):
                names[number] = look_up(number)[0]
        return Character.of(map(names.get, numbers.to_list()))

    users = as_integer(Double.of([x and x.st_uid for x in found]))
    groups = as_integer(Double.of([x and x.st_gid for x in found]))
    return {
        "uid": users,
        "gid": groups,
        "uname": named(pwd.getpwuid, users),
        "grname": named(grp.getgrgid, groups),
    }


@r_function("file.size", "file.mtime", "file.mode")
def file_fact(ctx: Context, site: CallSite, dots: Dots) -> RValue:
    return _facts(ctx, file_names(ctx, dots))[site.name.removeprefix("file.")]
