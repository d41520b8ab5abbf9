"""The seeded partitions of caTools and boot."""

import numpy as np

from rformula.values import Array
from rformula.values.random.stream import RandomStream


def ranked_share(stream: RandomStream, size: int, strata: list[Array], share: float) -> Array:
    """A mask of that share of each stratum: the rows that draw the smallest uniforms."""
    chosen = np.zeros(size, bool)
    for rows in strata:
        # caTools rounds within strata, and otherwise counts as 1:n does.
        exact = len(rows) * share
        count = max(int(exact + 1e-10) if len(rows) == size else round(exact), 1)
        draws = stream.uniforms(len(rows))
        last = np.partition(draws, count - 1)[count - 1]
        below = rows[draws < last]
        chosen[below] = chosen[rows[draws == last][: count - len(below)]] = True
    return chosen


def even_fold_count(size: int, wanted: int) -> int:
    """The nearest number of folds that a whole fold size gives; the larger one in a tie."""
    possible = np.rint(size / np.arange(1, size // 2 + 1))
    return int(possible[np.abs(possible - wanted).argmin()])


def drawn_folds(stream: RandomStream, size: int, count: int) -> Array:
    """Each row's fold from zero, drawn from a pool that holds all folds equally often."""
    return stream.sample(count * -(-size // count), size) % count
