"""Finding the repeats in a long vector of text without hashing each string.

A column of labels mostly holds the same few Python objects over and over. Their addresses are
plain integers, which NumPy can match far faster than a dict can match the strings.
"""

import numpy as np

from rformula.values.base import Array

WORTH_LOOKING = 2_000
_SLOTS = 2**16


def shared_objects(items: Array) -> tuple[Array, Array]:
    """Fewer objects, and for each item its place among them. Equal ones may still repeat."""
    addresses = np.frombuffer(items.tobytes(), np.intp)
    slots = addresses >> 4  # objects are aligned, so the lowest bits say nothing
    slots &= _SLOTS - 1
    holders = np.full(_SLOTS, -1)
    holders[slots] = np.arange(len(items))
    used = np.flatnonzero(holders >= 0)
    rows = holders[used]
    holders[used] = np.arange(len(used))
    places = holders.take(slots)
    displaced = np.flatnonzero(addresses[rows].take(places) != addresses)
    places[displaced] = np.arange(len(displaced)) + len(used)
    return items[np.concatenate([rows, displaced])], places
