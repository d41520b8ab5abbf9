"""How many threads BLAS and LAPACK use.

Each threaded call waits for all of its threads, so on a busy computer a series of small calls takes
ten times as long with threads as without. On an idle one they gain next to nothing. So the command
starts on one thread, and takes more only for a large call. In a Python program the setting is the
program's, and is lowered only during a long series of small calls.
"""

import contextlib
import functools
import os
import sys
import threading
from collections.abc import Iterator
from typing import Any

_IS_ON_DEMAND = os.environ.get("RFORMULA_BLAS_THREADS") == "on demand"
_WORTH_THREADS = 5e8  # multiplications
_lock = threading.Lock()
_limits: list[Any] = []
"""One for each caller that is inside. The first holds the settings to go back to."""


@functools.cache
def _libraries(with_scipy: bool) -> Any:
    """Found again once SciPy has loaded its own BLAS."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@contextlib.contextmanager
def _threads(count: int) -> Iterator[None]:
    with _lock:
        _limits.append(_libraries("scipy.linalg" in sys.modules).limit(limits=count))
    try:
        yield
    finally:
        with _lock:  # last in, first out, in whatever order the callers leave
            _limits.pop().restore_original_limits()


def one_blas_thread() -> contextlib.AbstractContextManager[None]:
    """For a long series of small calls."""
    return contextlib.nullcontext() if _IS_ON_DEMAND else _threads(1)


def blas_threads_for(multiplications: float) -> contextlib.AbstractContextManager[None]:
    """For one call. Work that already runs in a pool of threads takes no more."""
    is_large = _IS_ON_DEMAND and multiplications > _WORTH_THREADS
    if not is_large or threading.current_thread() is not threading.main_thread():
        return contextlib.nullcontext()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return _threads(cores or 1)
