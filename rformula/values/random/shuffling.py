"""The two sequential steps of sampling without replacement, done on whole arrays.

R draws an index below the number of items left, takes that item, and moves the last one there.
"""

import numpy as np

from rformula.values.base import Array


def accepted_candidates(candidates: Array, size: int) -> Array:
    """Those below ``size`` less the number accepted before them.

    Few are in doubt if there are far fewer candidates than ``size``.
    """
    sure = candidates < size - np.arange(len(candidates))
    doubtful = np.flatnonzero(~sure & (candidates < size))
    room = size - np.cumsum(sure)[doubtful] - candidates[doubtful]
    taken = 0
    for place, spare in zip(doubtful.tolist(), room.tolist(), strict=True):
        if taken < spare:
            sure[place] = True
            taken += 1
    accepted: Array = candidates[sure]
    return accepted


def taken_items(picks: Array, size: int) -> Array:
    """The item that each pick finds in its slot."""
    count = len(picks)
    steps = np.arange(count)
    slots, order = np.divmod(np.sort(picks * count + steps), count)
    repeats = slots[1:] == slots[:-1]
    # Step s moves the item of slot size - 1 - s, which an earlier step may have refilled.
    source = steps.copy()
    is_last = np.append(~repeats, True) & (slots >= size - count)
    source[size - 1 - slots[is_last]] = order[is_last]
    while not np.array_equal(further := source[source], source):
        source = further
    items = picks.copy()
    items[order[1:][repeats]] = size - 1 - source[order[:-1][repeats]]
    return items
