"""The column of each row's largest entry, with ties broken as ``max.col`` breaks them."""

import numpy as np

from rformula.values.base import Array
from rformula.values.random.stream import RandomStream

_NEAR = 1e-5  # of the row's largest size


def largest_columns(cells: Array, ties: str, random: RandomStream) -> Array:
    """Zero-based, and -1 for a row with a missing entry. ``ties`` is random, first or last."""
    if not cells.size:
        return np.zeros(len(cells), int)
    complete = ~np.isnan(cells).any(axis=1)
    found = cells.shape[1] - 1 - cells[:, ::-1].argmax(1) if ties == "last" else cells.argmax(1)
    if ties == "random":
        slack = _NEAR * np.abs(np.where(np.isfinite(cells), cells, 0)).max(axis=1, keepdims=True)
        leaders = np.maximum.accumulate(cells, axis=1)[:, :-1]
        is_close = (np.abs(cells[:, 1:] - leaders) <= 3 * slack) | (cells[:, 1:] == leaders)
        for row in np.flatnonzero(complete & is_close.any(axis=1)):
            found[row] = _random_maximum(random, cells[row].tolist(), slack[row, 0])
    return np.where(complete, found, -1)


def _random_maximum(random: RandomStream, row: list[float], slack: float) -> int:
    """Each near tie with the best so far takes a draw, even if a larger entry follows."""
    chosen, best, ties = 0, row[0], 1
    for place, entry in enumerate(row[1:], 1):
        if entry > best + slack:
            chosen, best, ties = place, entry, 1
        elif entry >= best - slack:
            ties += 1
            if ties * random.uniform() < 1:
                chosen = place
    return chosen
