"""The best split of a regression node, found fast and yet exactly as R finds it.

R sorts the node's rows for every candidate predictor, and its rounding decides close calls. Each
new best cut and each tie spends a draw, so one different call changes every later tree.

Here a quick scan runs over presorted, distinct rows and counts the draws to skip. Only if two
gains come within rounding of each other is that predictor scanned again in R's arithmetic.
"""

from typing import NamedTuple

import numpy as np

from rformula.models.draws import inlined, inner, signed, skip, take_one, truth
from rformula.models.random_forest.bagging import MAX_LEVELS, Bag, Training, reset_candidates
from rformula.models.random_forest.contest import NO_TIES, contest
from rformula.models.random_forest.quicksort import STACK_SIZE, quicksort
from rformula.values import Array

# Times (rows x largest |y|)^2, this bounds the error in a difference of two gains: the running
# sums of both scans together put at most 10 such units into each gain, and the quick mean 8 more.
_ROUNDING = 64 * 2.0**-53
NO_PREDICTOR = -1


class Node(NamedTuple):
    rows: Array
    """With repeats, in the order drawn."""
    sorted_rows: Array
    """The tree's lists by predictor, of which the node's distinct rows are ``first:last``."""
    first: int
    last: int
    """Equal to ``first`` where those lists do not describe the node."""
    mean: float
    """Up to rounding; `node_mean` gives R's."""
    largest: float


class Scratch(NamedTuple):
    weighted: Array
    """Each row's repeats and response, side by side."""
    level_weighted: Array
    level_means: Array
    level_order: Array
    values: Array
    tags: Array
    stack: Array
    mean: Array
    """The node's `node_mean`, or NaN until it is needed."""

    @classmethod
    def of(cls, data: Training, sample_size: int) -> "Scratch":
        return cls(
            weighted=np.ascontiguousarray(np.column_stack([data.y, data.y])),
            level_weighted=np.empty((MAX_LEVELS, 2)),
            level_means=np.empty(MAX_LEVELS),
            level_order=np.empty(MAX_LEVELS, np.uint32),
            values=np.empty(sample_size),
            tags=np.empty(sample_size, np.uint32),
            stack=np.empty(STACK_SIZE, np.int64),
            mean=np.empty(1),
        )


@inlined
def node_mean(y: Array, rows: Array) -> float:
    """R's way to a mean, whose rounding matters. Each step waits for a division."""
    mean = 0.0
    for i in range(len(rows)):
        mean = (i * mean + y[rows[i]]) / (i + 1)
    return mean


@inlined
def find_level_means(column: Array, levels: int, y: Array, rows: Array, scratch: Scratch) -> None:
    """A factor stands for the mean response of each level; 0 for levels that the node lacks."""
    table, means = scratch.level_weighted, scratch.level_means
    for level in range(levels):
        table[level, 0] = means[level] = 0.0
    for i in range(len(rows)):
        code = np.uintp(column[rows[i]])
        table[code, 0] += 1
        means[code] += y[rows[i]]
    for level in range(levels):
        table[level, 1] = means[level] = means[level] / max(table[level, 0], 1.0)


@inlined
def _order_levels(levels: int, scratch: Scratch) -> int:
    """Put the node's levels in the order of their means, and count them."""
    order, means, count = scratch.level_order, scratch.level_means, 0
    for level in range(levels):
        if scratch.level_weighted[level, 0]:
            place = count
            while place and means[order[place - 1]] > means[level]:
                order[place] = order[place - 1]
                place -= 1
            order[place] = level
            count += 1
    return count


@inlined
def _quick_scan(
    order: Array, column: Array, has_ties: bool, weighted: Array, node: Node, bound: float
) -> tuple[float, float, int]:
    """The best gain, its cut, and how many cuts took the lead; no cuts if a call was close."""
    size = float(len(node.rows))
    best = left_size = left_excess = 0.0
    place = leaders = 0
    is_clear = True
    for i in range(len(order) - 1):
        row = order[i]
        left_size += weighted[row, 0]
        left_excess += weighted[row, 0] * (weighted[row, 1] - node.mean)
        gain = left_excess * left_excess * size / (left_size * (size - left_size))
        is_cut = not has_ties or column[row] < column[order[i + 1]]
        is_clear &= (abs(gain - best) > bound) | (not is_cut)
        gain *= is_cut
        leads = int(gain > best)
        leaders += leads
        place += (i - place) & -leads
        best = gain if gain > best else best
    return best, (column[order[place]] + column[order[place + 1]]) / 2, leaders if is_clear else 0


@inner
def sort_node(column: Array, levels: int, y: Array, rows: Array, scratch: Scratch) -> None:
    """Sort as R does into ``scratch.values``, with places in ``rows`` as the tags."""
    if levels > 1:
        find_level_means(column, levels, y, rows, scratch)
    for i in range(len(rows)):
        value = column[rows[i]]
        scratch.values[i] = scratch.level_means[int(value)] if levels > 1 else value
        scratch.tags[i] = i
    quicksort(scratch.values[: len(rows)], scratch.tags, scratch.stack)


@inlined
def _repeat_sorted_rows(order: Array, column: Array, scratch: Scratch) -> bool:
    """Lay out values and rows without sorting. Fails where the order of equal values matters."""
    weighted, place = scratch.weighted, 0
    for i in range(len(order)):
        row = order[i]
        value = column[row]
        if i and value == column[order[i - 1]] and weighted[row, 1] != weighted[order[i - 1], 1]:
            return False
        for _ in range(int(weighted[row, 0])):
            scratch.values[place], scratch.tags[place] = value, row
            place += 1
    return place > 0


@inner
def _exact_scan(
    stream: Array, data: Training, node: Node, predictor: int, scratch: Scratch, draws: bool
) -> tuple[float, float]:
    """R's best gain, or -1 for a constant predictor, and its cut, or NaN if none took the lead."""
    column, levels, size = data.x[predictor], data.levels[predictor], len(node.rows)
    values, rows = scratch.values, scratch.tags
    order = node.sorted_rows[predictor][node.first : node.last]
    if levels > 1 or not _repeat_sorted_rows(order, column, scratch):
        sort_node(column, levels, data.y, node.rows, scratch)
        for i in range(size):
            rows[i] = node.rows[rows[i]]
    if values[0] >= values[size - 1]:
        return -1.0, np.nan
    if np.isnan(scratch.mean[0]):
        scratch.mean[0] = node_mean(data.y, node.rows)
    left, right = 0.0, size * scratch.mean[0]
    unsplit = right * right / size
    best, cut, ties = 0.0, np.nan, NO_TIES
    for i in range(size - 1):
        left += data.y[rows[i]]
        right -= data.y[rows[i]]
        if values[i] < values[i + 1]:
            gain = left * left / (i + 1) + right * right / (size - i - 1) - unsplit
            leads, ties = contest(stream, gain, best, ties) if draws else (gain > best, ties)
            if leads:
                best, cut = gain, (values[i] + values[i + 1]) / 2
    return best, cut


@inlined
def _scan(
    stream: Array, data: Training, node: Node, predictor: int, scratch: Scratch, bound: float
) -> tuple[float, float, bool]:
    """What `_exact_scan` gives and draws, and whether the gain is exact to the last bit too."""
    column, levels = data.x[predictor], data.levels[predictor]
    order, weighted = node.sorted_rows[predictor][node.first : node.last], scratch.weighted
    if levels > 1:
        find_level_means(column, levels, data.y, node.rows, scratch)
        order = scratch.level_order[: _order_levels(levels, scratch)]
        column, weighted = scratch.level_means, scratch.level_weighted
    if len(order):
        if column[order[0]] == column[order[-1]]:
            return -1.0, np.nan, True
        has_ties = data.has_ties[predictor]
        gain, cut, leaders = _quick_scan(order, column, has_ties, weighted, node, bound)
        if leaders:
            skip(stream, leaders)
            return gain, cut, False
    gain, cut = _exact_scan(stream, data, node, predictor, scratch, truth(True))
    return gain, cut, True


@inlined
def best_split(
    stream: Array, data: Training, node: Node, mtry: int, bag: Bag, scratch: Scratch
) -> tuple[int, float, float]:
    """The predictor, cut and gain. One that wins with no cut of its own takes the latest cut."""
    bound = _ROUNDING * (len(node.rows) * node.largest) ** 2 + 1e-300
    winner, best, best_cut, best_is_exact = NO_PREDICTOR, 0.0, 0.0, True
    latest_cut, ties, silent = 0.0, NO_TIES, truth(False)
    scratch.mean[0] = np.nan
    reset_candidates(bag.candidates)
    for tried in range(mtry):
        predictor = signed(take_one(stream, bag.candidates, len(bag.candidates) - tried))
        gain, cut, is_exact = _scan(stream, data, node, predictor, scratch, bound)
        if gain < 0:
            continue
        if not np.isnan(cut):
            latest_cut = cut
        if abs(gain - best) <= bound:
            if not is_exact:
                gain, is_exact = (
                    _exact_scan(stream, data, node, predictor, scratch, silent)[0],
                    True,
                )
            if not best_is_exact:
                best = _exact_scan(stream, data, node, winner, scratch, silent)[0]
                best_is_exact = True
        leads, ties = contest(stream, gain, best, ties)
        if leads:
            winner, best, best_cut, best_is_exact = predictor, gain, latest_cut, is_exact
    return winner, best_cut, best
