"""Freeing the vectors of finished calls.

A frame that defines a function, or has a default that was never used, refers to itself, so only
Python's cycle collector frees it. That counts objects, not bytes, and would let a loop pile up
gigabytes. So we count the bytes, and start it ourselves.
"""

import gc
from typing import Any

from rformula.runtime.in_place import exclusive
from rformula.values import List

_BYTES_PER_COLLECTION = 200 * 2**20


def _own_bytes(holder: Any, key: Any, depth: int) -> int:
    """The size of a vector that nothing else holds, with that of a list's elements."""
    vector = exclusive(holder, key)
    if vector is None:
        return 0
    size: int = vector.data.nbytes
    if type(vector) is List and depth and len(vector) < 1000:
        size += sum(_own_bytes(vector.data, place, depth - 1) for place in range(len(vector)))
    return size


class Garbage:
    def __init__(self) -> None:
        self.bytes = 0

    def note(self, bindings: dict[str, Any]) -> None:
        """A call has ended, and something still refers to its variables."""
        for name in bindings:
            self.bytes += _own_bytes(bindings, name, 2)
        if self.bytes > _BYTES_PER_COLLECTION:
            self.bytes = 0
            gc.collect()
