"""The rows of one tree: drawing them, and keeping them sorted by every predictor as nodes split."""

from typing import NamedTuple

import numpy as np

from rformula.models.draws import inlined, inner, one_of, signed, take_one
from rformula.values import Array

MAX_LEVELS = 53
"""A factor's split is a bit mask held in a double."""


class Training(NamedTuple):
    """Coded data. Kernels only read it, so forests on several threads may share it."""

    x: Array
    """A row for each predictor; a factor's holds zero-based codes."""
    levels: Array
    """The number of levels of each unordered factor, and 1 for numbers."""
    order: Array
    """For each predictor, the rows in ascending order."""
    has_ties: Array
    y: Array
    """The centred response, or zero-based classes."""


class Limits(NamedTuple):
    mtry: int
    nodesize: int
    max_nodes: int


class Sampling(NamedTuple):
    strata: Array
    """The rows, one stratum after another."""
    stratum_starts: Array
    sizes: Array
    replace: bool


class Bag(NamedTuple):
    """Working space for one tree at a time. A node owns a range of each list of rows."""

    sample: Array
    """The rows in the order drawn."""
    counts: Array
    pool: Array
    sorted_rows: Array
    """Two sets of lists, one list for each predictor: a split copies from one set to the other."""
    goes_left: Array
    candidates: Array
    purity: Array
    """What the splits on each predictor gained, over all trees so far."""
    is_used: Array
    """Whether the current tree splits on each predictor."""
    stop: Array
    """Another thread sets its one element to abandon the forest."""

    @classmethod
    def of(cls, data: Training, sample_size: int) -> "Bag":
        predictors, rows = data.x.shape
        return cls(
            sample=np.empty(sample_size, np.uint32),
            counts=np.empty(rows, np.int32),
            pool=np.empty(rows, np.uint32),
            sorted_rows=np.empty((2, predictors, min(rows, sample_size) + 1), np.uint32),
            goes_left=np.empty(rows, np.uint8),
            candidates=np.empty(predictors, np.uint32),
            purity=np.zeros(predictors),
            is_used=np.zeros(predictors, np.bool_),
            stop=np.zeros(1, np.bool_),
        )


@inner
def draw_sample(stream: Array, sampling: Sampling, bag: Bag) -> None:
    for row in range(len(bag.pool)):
        bag.pool[row], bag.counts[row] = sampling.strata[row], 0
    drawn = 0
    for stratum in range(len(sampling.sizes)):
        pool = bag.pool[sampling.stratum_starts[stratum] : sampling.stratum_starts[stratum + 1]]
        for taken in range(sampling.sizes[stratum]):
            if sampling.replace:
                row = pool[one_of(stream, len(pool))]
            else:
                row = take_one(stream, pool, len(pool) - taken)
            bag.sample[drawn] = row
            bag.counts[row] += 1
            drawn += 1


@inner
def start_tree(data: Training, bag: Bag) -> int:
    """Sort the distinct rows of the sample by each numeric predictor, and count them."""
    distinct = 0
    for row in range(len(bag.counts)):
        bag.goes_left[row] = bag.counts[row] > 0
        distinct += bag.goes_left[row]
    for predictor in range(len(data.levels)):
        bag.is_used[predictor] = False
        if data.levels[predictor] == 1:
            order, kept, place = data.order[predictor], bag.sorted_rows[0, predictor], 0
            for i in range(len(order)):
                kept[np.uintp(place)] = order[i]
                place += bag.goes_left[order[i]]
    return distinct


@inlined
def part_rows(source: Array, target: Array, goes_left: Array, left_count: int) -> None:
    """Copy the left rows and then the right, each in their order, without a branch to guess."""
    left, right = 0, left_count
    for i in range(len(source)):
        row = source[i]
        flag = signed(goes_left[row])
        target[np.uintp(right + ((left - right) & -flag))] = row
        left += flag
        right += 1 - flag


@inlined
def part_sorted_rows(
    levels: Array, bag: Bag, side: int, start: int, end: int, left_count: int
) -> None:
    sources, targets = bag.sorted_rows[side], bag.sorted_rows[1 - side]
    for predictor in range(len(levels)):
        if levels[predictor] == 1:
            source, target = sources[predictor][start:end], targets[predictor][start:end]
            part_rows(source, target, bag.goes_left, left_count)


@inlined
def reset_candidates(candidates: Array) -> None:
    for predictor in range(len(candidates)):
        candidates[predictor] = predictor
