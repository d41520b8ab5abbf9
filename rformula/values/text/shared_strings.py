"""Finding the repeats in a long vector of text without hashing each string.

A column of labels mostly holds the same few Python objects over and over. Their addresses are
plain integers, which NumPy can match far faster than a dict can match the strings.
"""

from types import SimpleNamespace

import numpy as np

from rformula.values.base import Array

WORTH_LOOKING = 2_000
_PROBE = 2_000
_SPREAD = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing (Knuth, section 6.4)


def _addresses(items: Array) -> Array:
    layout = items.__array_interface__ | {"typestr": np.dtype(np.uintp).str, "descr": None}
    return np.asarray(SimpleNamespace(__array_interface__=layout, owner=items), np.uint64)


def _probed_places(length: int) -> Array:
    """Evenly spread, but with no period that a repeating pattern could share."""
    return (np.arange(_PROBE) * ((5**0.5 - 1) / 2) % 1 * length).astype(np.intp)


def _kinds(distinct_in_probe: int) -> int:
    """A generous guess at the number of distinct items, from how often a probe met one again."""
    return distinct_in_probe * _PROBE // (_PROBE - distinct_in_probe + 1) + 1


def shared_objects(items: Array) -> tuple[Array, Array | None]:
    """Fewer objects, and for each item its place among them. Equal ones may still repeat.

    If few objects repeat, these are the items themselves and None.
    """
    if len(items) <= WORTH_LOOKING:
        return items, None
    addresses = _addresses(items)
    probed = _probed_places(len(items))
    probe = np.sort(addresses[probed])
    kinds = _kinds(int(np.count_nonzero(probe[1:] != probe[:-1])) + 1)
    if kinds > len(items):
        return items, None
    bits = min(max((16 * kinds).bit_length(), 16), len(items).bit_length() + 1)
    slots = addresses * _SPREAD
    slots >>= np.uint64(64 - bits)
    slots = slots.view(np.int64)
    holders = np.full(2**bits, -1)
    if kinds < _PROBE // 20:  # the probe has met nearly all, and the rest count as displaced
        holders[slots[probed]] = probed
    else:
        holders[slots] = np.arange(len(items))
    used = np.flatnonzero(holders >= 0)
    rows = holders[used]
    holders[used] = np.arange(len(used))
    places = holders.take(slots)
    displaced = np.flatnonzero(addresses[rows].take(places) != addresses)
    places[displaced] = np.arange(len(displaced)) + len(used)
    return items[np.concatenate([rows, displaced])], places


def with_repeats_shared(texts: list[str]) -> Array:
    """An array of newly made strings. If many are equal, each is held once, as in R."""
    if len(texts) > WORTH_LOOKING:
        probe = {texts[place] for place in _probed_places(len(texts)).tolist()}
        if _kinds(len(probe)) < len(texts) // 2:
            return np.fromiter(map(dict[str, str]().setdefault, texts, texts), object, len(texts))
    return np.fromiter(texts, object, len(texts))
