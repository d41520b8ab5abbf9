"""What the two tools that make bad calls share: a quiet session, and judging one call."""

import contextlib
import os
import resource
import signal
import traceback
from collections.abc import Callable
from typing import NamedTuple

from rformula.cache import cache_folder
from rformula.plots.destinations import Kept
from rformula.plots.devices import Devices
from rformula.runtime.console import Console
from rformula.runtime.frames import Jump
from rformula.runtime.interpreter import Interpreter
from rformula.values import RError
from rformula.values.errors import InternalError

MEMORY_CAP = 4 << 30
ENDLESS_BY_DESIGN = {"repeat", "while", "Sys.sleep"}


class Fault(NamedTuple):
    code: str
    what: str
    place: str


class Transcript(Console):
    """Keeps all that a session says, in place of showing it."""

    def __init__(self) -> None:
        self.pieces: list[str] = []

    def write(self, text: str) -> None:
        self.pieces.append(text)

    write_error = write


class Stopped(BaseException):
    """The call ran out of time, or reached for another process or machine."""


def confine(home: str) -> None:
    """Cap this process's memory, and make ``~`` a scratch folder."""
    with contextlib.suppress(ValueError):  # a lower cap is in force already
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    os.environ["RFORMULA_CACHE"] = str(cache_folder())
    os.environ["HOME"] = home
    os.environ["OMP_NUM_THREADS"] = "1"  # a child forked after OpenMP has started threads hangs


def quiet_session(*, files: bool) -> Interpreter:
    session = Interpreter(Transcript(), files=files)
    session.state(Devices).send_to(Kept())
    return session


def _place(problem: BaseException) -> str:
    frames = [x for x in traceback.extract_tb(problem.__traceback__) if "rformula/" in x.filename]
    return " < ".join(f"{x.filename.rpartition('rformula/')[2]}:{x.lineno}" for x in frames[:-4:-1])


def _out_of_time(*_: object) -> None:
    raise Stopped("hang")


def attempt(run: Callable[[], object], code: str, seconds: float) -> Fault | bool:
    """The fault, or else whether the call worked."""
    signal.signal(signal.SIGPROF, _out_of_time)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.alarm(int(seconds * 30))  # ends the process if compiled code does not return
    try:
        run()
    except (InternalError, Stopped) as problem:
        cause = problem.__cause__ or problem
        running = [x.filename for x in traceback.extract_tb(cause.__traceback__)]
        is_loading = any("importlib" in name or "numba" in name for name in running)
        if is_loading and isinstance(problem, Stopped):  # a slow import is no hang
            return attempt(run, code, seconds * 4)
        return Fault(code, f"{type(cause).__name__}: {cause}"[:120], _place(cause))
    except (RError, Jump):
        return False
    except Exception as problem:
        return Fault(code, f"traceback {type(problem).__name__}: {problem}"[:120], _place(problem))
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.alarm(0)
    return True
