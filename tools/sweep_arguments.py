"""Call every registered function as a user who makes mistakes, and list what goes wrong.

    python tools/sweep_arguments.py [--calls 30] [--seed 1] [--files] [PACKAGE or FUNCTION ...]

A fault is an internal error, a hang, a crash, or a reach outside a session that has no files.
Each function starts from random arguments; once a call works, one argument at a time is spoilt.
The calls run in one child process at a time, in a scratch folder, under a cap on memory.
Needs Linux or macOS.
"""

import argparse
import contextlib
import functools
import json
import os
import random
import site
import sys
import tempfile
import traceback
import zoneinfo
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from faults import ENDLESS_BY_DESIGN, Fault, Stopped, attempt, confine, quiet_session

from rformula.runtime import registry
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.suppliers import REQUIRED, Parameter
from rformula.values import Builtin

SETUP = """
v <- c(2, 7, 1, 8, 2.5, 9, 4, 6); g <- factor(rep(c("a", "b"), 4))
d <- data.frame(y = v, x = c(1, 3, 2, 5, 4, 8, 6, 7), g = g)
m <- matrix(c(4, 1, 2, 1, 3, 0, 2, 0, 5), 3); fit <- lm(y ~ x, d); tab <- table(g, v > 3)
day <- as.Date("2020-01-31") + 0:2; series <- ts(c(v, v + 1, v * 2), frequency = 4)
"""
NUMBERS = ["2", "0", "-1", "0.5", "NA_real_", "NaN", "Inf", "1e12"]
VECTORS = ["v", "1:3", "numeric(0)", "c(1, NA, 3)", "m", "m[0, ]"]
TEXTS = ['"a"', '"x"', '""', "NA_character_", "character(0)", 'c("a", NA)', 'c("x", "y")']
PLAIN = [*NUMBERS, *VECTORS, *TEXTS, "NULL", "NA", "TRUE", "FALSE", "g", "list()", "d", "d[0, ]"]
ANY = [*PLAIN, 'list(1, "a")', "mean", "y ~ x", "fit", "tab", "day", "series"]
SOUND = ["v", "d", "m", "g", "2", '"x"', "y ~ x", "fit"]
BY_TYPE = {"bool": ["TRUE", "FALSE"], "int": NUMBERS, "float": NUMBERS, "str": TEXTS}
BY_TYPE |= {"Double": NUMBERS + VECTORS, "Integer": NUMBERS + VECTORS, "Character": TEXTS}
BY_NAME = {"data": "d", ".data": "d", "formula": "y ~ x", "FUN": "mean", "newdata": "d"}
BY_CLASS = {"data.frame": "d", "factor": "g", "lm": "fit", "table": "tab", "Date": "day"}
BY_CLASS |= {"ts": "series", "formula": "y ~ x", "matrix": "m"}
# As text a formula holds "~", the home folder, so what names files gets plain values only.
FILE_WORDS = ("file", "path", "dir", "con", "sav", "read", "writ", "download", "device", "scan")
_PACKAGE = str(Path(registry.__file__).parent.parent)
_NEVER = ("socket.", "subprocess.", "os.system", "os.exec", "os.posix_spawn", "urllib.")
_FILE_EVENTS = ("open", "os.", "shutil.", "glob.", "tempfile.", "pathlib.")


class Watch:
    """Records the files and variables that a call reaches, and stops all sockets and commands."""

    def __init__(self, folder: Path) -> None:
        self.folder = str(folder)
        installed = (_PACKAGE, *site.getsitepackages(), *zoneinfo.TZPATH)  # fonts, time zones
        self.own_folders = (*installed, os.environ["RFORMULA_CACHE"])
        self.touched: list[str] = []
        sys.addaudithook(self.see)
        look_up = os._Environ.__getitem__

        def watched(variables: Any, name: str) -> Any:  # reading them raises no audit event
            if name != "RFORMULA_CACHE" and _is_asked_by_us():
                self.touched.append(f"variable {name}")
            return look_up(variables, name)

        os._Environ.__getitem__ = watched

    def see(self, event: str, details: tuple[Any, ...]) -> None:
        if event.startswith(_NEVER) and not _is_loading():
            raise Stopped(f"reached outside: {event}")
        if event.startswith(_FILE_EVENTS) and details and isinstance(details[0], str | Path):
            path = os.path.abspath(details[0])
            if path.startswith(self.own_folders) or path.endswith(">") or _is_loading():
                return
            if path.startswith(self.folder) or _is_asked_by_us():
                self.touched.append(f"{event} {path}")


def _running_files() -> Iterator[str]:
    """Innermost first, without this tool's."""
    names = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe()))
    return (name for name in names if name != __file__)


def _is_loading() -> bool:
    """Libraries read their own settings and list fonts as they are imported."""
    return any("importlib" in name for name in _running_files())


def _is_asked_by_us() -> bool:
    """Whether our code called the standard library, and no other library did."""
    callers = (x for x in _running_files() if "site-packages" in x or x.startswith(_PACKAGE))
    return next(callers, "").startswith(_PACKAGE) and not _is_loading()


def new_session(*, files: bool) -> Interpreter:
    session = quiet_session(files=files)
    session.run(SETUP)
    return session


def _choices(parameter: Parameter, pool: list[str]) -> list[str]:
    annotation = getattr(parameter.annotation, "__args__", [parameter.annotation])[0]
    if isinstance(annotation, str):
        return [f'"{choice}"' for choice in parameter.annotation.__args__]
    if any(word in (parameter.name or "") for word in FILE_WORDS):
        return PLAIN
    return BY_TYPE.get(getattr(annotation, "__name__", ""), pool)


def _dispatched_class(name: str) -> str | None:
    """The class, where the name is that of a method. Users reach it through the generic."""
    parts = name.split(".")
    if name.endswith(".default"):
        return "default"
    for cut in range(1, len(parts)):
        generic = ".".join(parts[:cut])
        found = registry.find_builtin(generic) if generic else None
        rest = ".".join(parts[cut:])
        if (
            found
            and found.dispatch
            and (rest in BY_CLASS or f"print.{rest}" in registry.functions())
        ):
            return rest
        if generic in ("Ops", "Math", "Summary", "[", "[[", "[<-", "[[<-", "$<-"):
            return "reached through an operator"
    return None


class Caller:
    """Makes up calls of one function, and keeps one that works to vary it."""

    def __init__(self, builtin: Builtin, seed: int) -> None:
        self.name = f"{builtin.package}::`{builtin.name}`"
        self.random = random.Random(f"{seed} {self.name}")
        module = builtin.python.__module__.split(".", 3)[-1]
        self.pool = PLAIN if any(word in module for word in FILE_WORDS) else ANY
        binding = builtin.binding
        self.parameters = [p for p in binding.parameters if p.name not in (None, *binding.refused)]
        self.first = BY_CLASS.get(_dispatched_class(builtin.name) or "")
        self.working: dict[str, str] | None = None

    def arguments(self) -> dict[str, str]:
        if self.working is None:
            needed = [p for n, p in enumerate(self.parameters) if not n or p.default is REQUIRED]
            given = {p.name: self._sound(p) for p in needed if p.name != "..." or p is needed[0]}
        else:
            given = dict(self.working)
            leading = self.parameters[: self.random.choice([2, None])]
            for spoilt in self.random.sample(leading, min(1, len(leading))):
                given[spoilt.name] = self.random.choice(_choices(spoilt, self.pool))
        if self.first and self.parameters:
            given[self.parameters[0].name] = self.first
        return given

    def calls(self, count: int) -> Iterator[dict[str, str]]:
        """Random ones, then one with a file's name for each argument that may take it."""
        for _ in range(count):
            yield self.arguments()
        for parameter in self.parameters:
            if self.pool is PLAIN or any(word in parameter.name for word in FILE_WORDS):
                yield (self.working or self.arguments()) | {parameter.name: '"a"'}

    def _sound(self, parameter: Parameter) -> str:
        choices = _choices(parameter, self.pool)
        if BY_NAME.get(parameter.name or "") in choices:
            return BY_NAME[parameter.name or ""]
        return self.random.choice([x for x in choices if x in SOUND] or choices)

    def code(self, given: dict[str, str]) -> str:
        first = self.parameters[0].name if self.parameters else None
        texts = [x if name in ("...", first) else f"`{name}` = {x}" for name, x in given.items()]
        return f"{self.name}({', '.join(texts)})"


def faults(name: str, options: argparse.Namespace, watch: Watch, progress: int) -> Iterator[Fault]:
    builtin = registry.find_builtin(name)
    if builtin is None or _dispatched_class(builtin.name) not in (None, *BY_CLASS):
        return
    caller, session = Caller(builtin, options.seed), new_session(files=options.files)
    workspace, tried = dict(session.global_env.bindings), set()
    for given in caller.calls(options.calls):
        if (code := caller.code(given)) in tried:
            continue
        tried.add(code)
        os.pwrite(progress, f"{name}\n{code}\n".encode(), 0)
        session.global_env.bindings.update(workspace)
        watch.touched.clear()
        outcome = attempt(functools.partial(session.run, code), code, options.seconds)
        session.console.pieces.clear()
        if watch.touched and not options.files:
            yield Fault(code, f"reached outside: {watch.touched[0]}", name)
        if isinstance(outcome, Fault):
            yield outcome
        elif outcome and caller.working is None:
            caller.working = given


def sweep(names: list[str], options: argparse.Namespace, folder: Path) -> None:
    """Print a line of JSON for each fault. After a crash a new child takes the next function."""
    with tempfile.TemporaryFile() as progress:
        while names:
            if (child := os.fork()) == 0:
                watch = Watch(folder)
                for name in names:
                    for fault in faults(name, options, watch, progress.fileno()):
                        print(json.dumps(fault), flush=True)
                os._exit(0)
            if (status := os.waitpid(child, 0)[1]) == 0:
                return
            name, code = os.pread(progress.fileno(), 4096, 0).decode().split("\n")[:2]
            print(json.dumps(Fault(code, f"crash or hang: status {status}", name)), flush=True)
            names = names[names.index(name) + 1 :] if name in names else names[1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="packages or functions; all by default")
    parser.add_argument("--calls", type=int, default=30, help="for each function")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=3, help="of CPU time for each call")
    parser.add_argument("--files", action="store_true", help="let the session use its folder")
    options = parser.parse_args()
    names = [
        f"{package}::{name}"
        for package, exports in registry.packages().items()
        for name, export in exports.items()
        if export.kind == "function" and name not in ENDLESS_BY_DESIGN
        if not options.only or {package, name} & set(options.only)
    ]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        confine(scratch)
        Path("a").write_text("x,y\n1,2\n", encoding="utf-8")
        sweep(names, options, Path(scratch).resolve())


if __name__ == "__main__":
    main()
