"""Spoil the working calls of R scripts, one argument at a time, and list what goes wrong.

    python tools/spoil_calls.py [--calls 20] [--seed 1] [--only MODULE,...] SCRIPT.R ...

Each script runs as it is. After the first call of each of our functions, a child process repeats
the call with a wrong, missing or huge value, and prints what it returns. So this reaches the methods
of fitted models, which sweep_arguments.py cannot make. A fault is an internal error, a hang, a crash,
or a stray argument that is swallowed in silence. Needs Linux or macOS.
"""

import argparse
import contextlib
import json
import os
import random
import shutil
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from faults import ENDLESS_BY_DESIGN, Fault, Stopped, attempt, confine, quiet_session

from rformula.runtime import calls, compiler
from rformula.runtime.frames import CallSite, Jump
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.matching import match_arguments
from rformula.syntax.deparser import deparse_line
from rformula.syntax.parser import statements
from rformula.values import MISSING, Call, RError, RValue
from rformula.values.boxing import box
from rformula.values.environments import expression_of

DATA = Path(__file__).resolve().parent.parent / "tests" / "conformance" / "data"
BAD = [
    "NULL", "NA", "NA_real_", "NaN", "Inf", "0", "-1", "0.5", "1e12", "TRUE", '"a"', '""',
    "NA_character_", "numeric(0)", "character(0)", "c(1, NA, 3)", 'c("a", "b")', "list()",
    'list(1, "a")', 'factor(c("a", "b"))', "matrix(1:4, 2)", "data.frame(a = 1:2)", "mean", "y ~ x",
]  # fmt: skip
# What happens to real data. X stands for the argument as it was.
DAMAGED = [
    "head(X, 0)", "head(X, 1)", "head(X, 2)", "X[1]", "X[-1]", "X[0]", "as.character(X)",
    "as.list(X)", "unname(X)", "as.matrix(X)", "{x <- X; x[1] <- NA; x}", "{x <- X; x[] <- NA; x}",
    "{x <- X; x[1] <- Inf; x}", "{x <- X; x[] <- 1; x}", "{x <- X; x[2, ] <- NA; x}",
]  # fmt: skip
STRAY = "no_such_argument"
SLOWEST_CALL = 0.5  # seconds; slower calls are spoilt fewer times
NEVER = {"download.file", "url", "quit", "q", "setwd", "unlink", *ENDLESS_BY_DESIGN}
apply_builtin = calls.apply_builtin


def parsed(text: str) -> RValue:
    return next(iter(statements(text, "<spoilt>")))[0]


def _stop_reaching_out(event: str, _: tuple[Any, ...]) -> None:
    if event in ("socket.connect", "socket.getaddrinfo", "os.system", "urllib.Request"):
        raise Stopped(f"reached outside: {event}")


class Spoiler:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.seen: set[Any] = set()
        self.is_child = False

    def watch(self, session: Interpreter, site: CallSite) -> Any:
        """Stands in for `calls.apply_builtin`."""
        started = time.process_time()
        result = apply_builtin(session, site)
        if not self.is_child and site.call.position and self.is_new(site):
            self.seen.add(site.function.python.__code__)
            self.spoil_apart(session, site, time.process_time() - started)
        return result

    def is_new(self, site: CallSite) -> bool:
        python = site.function.python
        module = python.__module__.removeprefix("rformula.packages.")
        is_wanted = module.startswith(tuple(self.options.only.split(",")))
        return is_wanted and python.__code__ not in self.seen and site.function.name not in NEVER

    def spoil_apart(self, session: Interpreter, site: CallSite, seconds: float) -> None:
        with tempfile.TemporaryFile() as progress:
            if (child := os.fork()) == 0:
                self.is_child = True
                try:
                    for fault in self.faults(session, site, seconds, progress.fileno()):
                        print(json.dumps(fault), flush=True)
                except BaseException:
                    traceback.print_exc()
                    os._exit(1)
                os._exit(0)
            if status := os.waitpid(child, 0)[1]:
                code = os.pread(progress.fileno(), 4096, 0).decode(errors="replace").split("\n")[0]
                print(json.dumps(Fault(code, f"crash or hang: status {status}", "")), flush=True)

    def faults(
        self, session: Interpreter, site: CallSite, seconds: float, progress: int
    ) -> Iterator[Fault]:
        session.conditions.handlers = ()
        session.sinks.clear()
        places = set()

        def outcome(args: list[Any], names: tuple[str | None, ...]) -> tuple[Fault | bool, str]:
            call = Call(
                site.call.function, map(expression_of, args), names, None, site.call.position
            )
            code = f"{site.function.name}: {deparse_line(call)}"[:300]
            os.pwrite(progress, f"{code}\n".encode(), 0)

            def run() -> None:
                with session.active():
                    session.random.state = stream.copy()
                    spoilt = CallSite(site.function, call, args, names, site.env, site.dispatch)
                    session.print_value(box(apply_builtin(session, spoilt)))
                session.flush_warnings()

            session.console.pieces.clear()
            found = attempt(run, code, self.options.seconds + 4 * seconds)
            return found, "".join(session.console.pieces)

        stream = session.random.state
        if "..." in site.function.binding.formals:
            plain = outcome(list(site.args), site.names)
            if plain[0] is True and outcome([*site.args, 1.0], (*site.names, STRAY)) == plain:
                module = site.function.python.__module__
                yield Fault(f"{site.function.name}({STRAY} = 1)", "swallowed in silence", module)
        count = self.options.calls // (1 if seconds < SLOWEST_CALL else 3)
        for args, names in self.spoilt_calls(session, site, count):
            found, _ = outcome(args, names)
            if isinstance(found, Fault) and found.place not in places:
                places.add(found.place)
                yield found

    def spoilt_calls(
        self, session: Interpreter, site: CallSite, count: int
    ) -> Iterator[tuple[list[Any], tuple[str | None, ...]]]:
        binding = site.function.binding
        chance = random.Random(f"{self.options.seed} {site.function.name}")
        sources = match_arguments(binding.formals, site.names).sources
        unused = [
            name
            for name, source in zip(binding.formals, sources, strict=True)
            if source is None and name not in ("...", *binding.refused)
        ]
        # A method is only ever reached with a first argument of its class.
        given = [n for n, arg in enumerate(site.args) if arg is not MISSING][bool(site.dispatch) :]
        for _ in range(count if given or unused else 0):
            args, names = list(site.args), site.names
            if unused and (not given or chance.random() < 0.5):
                args.append(session.promise(parsed(chance.choice(BAD)), site.env))
                names += (chance.choice(unused),)
            else:
                place = chance.choice(given)
                was = expression_of(args[place])
                text = chance.choice(chance.choice([BAD, DAMAGED]))
                with_was = Call.to("list", X=Call.to("quote", was))
                expr = session.evaluate(Call.to("substitute", parsed(text), with_was), site.env)
                args[place] = session.promise(expr, site.env)
            yield args, names


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--only", default="", help="modules under packages/, such as stats.glm,car")
    parser.add_argument("--calls", type=int, default=20, help="for each function")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=3, help="of CPU time for each call")
    options = parser.parse_args()
    spoiler = Spoiler(options)
    calls.apply_builtin = compiler.apply_builtin = spoiler.watch
    sys.addaudithook(_stop_reaching_out)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        confine(scratch)
        shutil.copytree(DATA, "data")
        for script in options.scripts:
            # Children may spoil a script's files, and some scripts need data that we lack.
            with contextlib.suppress(RError, Jump):
                quiet_session(files=True).run(script.read_text(encoding="utf-8"))
    if not spoiler.seen:
        sys.exit("the scripts made no call to spoil")


if __name__ == "__main__":
    main()
