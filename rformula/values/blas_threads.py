"""Running a long series of small BLAS calls on one thread.

Each threaded call waits for all of its threads, so on a busy computer such a series takes ten
times as long with threads as without. On an idle one they gain next to nothing.
"""

import contextlib
import functools
import sys
import threading
from collections.abc import Iterator
from typing import Any

_lock = threading.Lock()
_limits: list[Any] = []
"""One for each caller that is inside. The first holds the settings to go back to."""


@functools.cache
def _libraries(with_scipy: bool) -> Any:
    """Found again once SciPy has loaded its own BLAS."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


@contextlib.contextmanager
def one_blas_thread() -> Iterator[None]:
    with _lock:
        _limits.append(_libraries("scipy.linalg" in sys.modules).limit(limits=1))
    try:
        yield
    finally:
        with _lock:  # last in, first out, in whatever order the callers leave
            _limits.pop().restore_original_limits()
