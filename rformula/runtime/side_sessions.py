"""The sessions in which an experiment's fits run, and the user's say in where they run."""

import functools
import sys
import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from rformula.resampling.fitting import Remark
from rformula.resampling.workers import Workers
from rformula.runtime.conditions import Notice
from rformula.runtime.console import Console
from rformula.runtime.interpreter import Interpreter
from rformula.values import Atomic, Call, Context, RError, RValue
from rformula.values.errors import missing_extra
from rformula.values.random.stream import RandomStream, SampleKind

WORKERS_OPTION = "rformula.workers"


class _Cluster:
    client: Any = None


def use_cluster(interpreter: Interpreter, cluster: Any) -> None:
    """Run the session's experiments on Dask. Takes a client or a scheduler's address, or None."""
    if isinstance(cluster, str):
        try:
            from distributed import Client
        except ImportError:
            raise missing_extra("Dask", "cluster") from None
        try:
            cluster = Client(cluster, set_as_default=False)
        except (OSError, ValueError) as problem:
            raise RError(f"cannot reach the cluster at '{cluster}'", hint=str(problem)) from None
    elif cluster is not None and not hasattr(cluster, "submit"):
        raise RError("'cluster' must be a Dask client, or the address of a scheduler")
    interpreter.state(_Cluster).client = cluster


def workers_of(interpreter: Interpreter) -> Workers:
    """What `resampling.runner` needs to run an experiment for this session."""
    threads = interpreter.option(WORKERS_OPTION)
    if threads is not None and not (isinstance(threads, int | float) and 1 <= threads < 2**15):
        raise RError(f"the option '{WORKERS_OPTION}' must be a number, 1 or more")
    options: dict[str, RValue] = {
        name: value
        for name, value in interpreter.options.items()
        if isinstance(value, Atomic) and name != "warn"
    }
    sessions = _SideSessions(options, interpreter.random.sample_kind)
    is_watched = sys.stderr.isatty() or "ipykernel" in type(sys.stderr).__module__
    return Workers(
        sessions, int(threads) if threads else None, interpreter.state(_Cluster).client, is_watched
    )


class _SideSessions:
    """Called in any thread or process, gives that thread's session."""

    def __init__(self, options: dict[str, RValue], sample_kind: SampleKind) -> None:
        self.options = options
        self.sample_kind = sample_kind
        self._local = threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        return _SideSessions, (self.options, self.sample_kind)

    def __call__(self) -> "_SideSession":
        if not hasattr(self._local, "session"):
            self._local.session = _SideSession(self.options, self.sample_kind)
        session: _SideSession = self._local.session
        return session


class _SideSession(Console):
    def __init__(self, options: dict[str, RValue], sample_kind: SampleKind) -> None:
        self._interpreter = Interpreter(self, files=False)
        self._interpreter.options.update(options)
        self._interpreter.random = RandomStream(sample_kind=sample_kind)
        self._remarks: list[Remark] = []
        self.ctx: Context = self._interpreter

    def active(self) -> AbstractContextManager[None]:
        return self._interpreter.active()

    def take_remarks(self) -> list[Remark]:
        remarks, self._remarks = self._remarks, []
        return remarks

    def write(self, text: str) -> None:
        self._remarks.append(functools.partial(Interpreter.write, text=text))

    def write_error(self, text: str) -> None:
        self._remarks.append(functools.partial(Interpreter.say_once, text=text))

    def show_warnings(self, notices: Sequence[Notice]) -> None:
        for message, call, _ in notices:
            # The arguments may hold the fit and its data, which must not outlive the job.
            bare = Call(call.function) if isinstance(call, Call) else None
            self._remarks.append(functools.partial(Interpreter.warn, message=message, call=bare))
