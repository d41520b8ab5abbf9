"""The split of one predictor that most lowers the sum of squares.

With S the weighted sum of the centred response on the lower side, and L and R the weights of the
two sides, the gain is S²/L + S²/R.
"""

import math

import numpy as np

from rformula.models.rpart.kernels import inner
from rformula.models.rpart.kernels.levels import assign_levels, clear_levels, list_levels
from rformula.models.rpart.layout import LEFT, RIGHT, Sample, Tallies
from rformula.values.base import Array

_SAFETY = 1 - 1e-12


@inner
def regression_cut(
    sample: Sample, size: int, upper: float, mean: float, x: Array, min_bucket: int, wanted: float
) -> tuple[float, int, int]:
    """The gain, the last place below the cut, and that part's side.

    ``upper`` is the weight of all the rows, which start on the upper side.
    A gain below ``wanted`` is of no use to the caller, and may be given as 0.
    """
    total = lower = best = 0.0
    best_place, side = 0, LEFT
    for place in range(size - min_bucket):
        weight = sample.weights[place]
        lower += weight
        upper -= weight
        total += (sample.values[place] - mean) * weight
        square = total * total
        # Nearly every cut fails this test, which spares two divisions and a look at x.
        if square * (lower + upper) < wanted * lower * upper or place + 1 < min_bucket:
            continue
        gain = square / lower + square / upper
        if place + 1 == size:
            # With minbucket = 0 R also tries the cut after the last row, and divides by zero. The
            # infinite gain makes every other negligible, so that the tree stops growing.
            best = gain if gain == math.inf else best
        elif gain > best and x[sample.rows[place]] != x[sample.rows[place + 1]]:
            best, best_place, side = gain, place, LEFT if total < 0 else RIGHT
            wanted = max(wanted, gain * _SAFETY)
    return best, best_place, side


@inner
def regression_grouping(
    sample: Sample,
    size: int,
    upper: float,
    mean: float,
    x: Array,
    level_count: int,
    min_bucket: int,
    tallies: Tallies,
    sides: Array,
) -> float:
    """The gain of the best cut of the levels ranked by their means, which goes into ``sides``."""
    clear_levels(tallies, level_count)
    for place in range(size):
        code, weight = np.uint32(x[sample.rows[place]] - 1), sample.weights[place]
        tallies.level_sums[code, 0] += (sample.values[place] - mean) * weight
        tallies.level_weights[code] += weight
        tallies.level_sizes[code] += 1
    total = lower = best = 0.0
    lower_size, best_step, side = 0, -1, LEFT
    for step in range(list_levels(tallies, level_count, True)):
        level = tallies.levels[step]
        lower_size += tallies.level_sizes[level]
        lower += tallies.level_weights[level]
        upper -= tallies.level_weights[level]
        total += tallies.level_sums[level, 0]
        if min(lower_size, size - lower_size) >= min_bucket:
            gain = total * total / lower + total * total / upper
            if gain > best:
                best, best_step, side = gain, step, LEFT if total < 0 else RIGHT
    for step in range(best_step + 1):
        tallies.moved[tallies.levels[step]] = True
    assign_levels(tallies, level_count, side, sides)
    return best
