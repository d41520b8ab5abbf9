"""Deciding when to load kernels that only speed up what NumPy can also do.

A short script should not wait for numba. So NumPy does the work until the time that it has lost
would have paid for the loading, and no script takes more than twice the best choice's time over it.
What is loaded belongs to the process, and so does this account.
"""

import sys
from collections import defaultdict

_STARTING_NUMBA = 0.2  # seconds
_READING_THE_CACHE = 0.02
_forgone: defaultdict[str, float] = defaultdict(float)


def is_worth_loading(module: str, saving: float) -> bool:
    """Whether to use a module of kernels now, when they would save this many seconds."""
    if module in sys.modules:
        return True
    _forgone[module] += saving
    return _forgone[module] > (_READING_THE_CACHE if "numba" in sys.modules else _STARTING_NUMBA)
