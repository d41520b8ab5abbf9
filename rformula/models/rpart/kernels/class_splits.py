"""The split of one predictor that most lowers the impurity of the classes.

Rows move from the upper side to the lower. ``tallies.lower`` and ``tallies.upper`` hold the case
weights of each class there; a side's own weight also counts the classes' search factors.
"""

import math

import numpy as np

from rformula.models.rpart.kernels import inlined, inner
from rformula.models.rpart.kernels.levels import assign_levels, clear_levels, list_levels
from rformula.models.rpart.layout import LEFT, RIGHT, Response, Sample, Tallies
from rformula.values.base import Array


@inlined
def _term(share: float, information: bool) -> float:
    if information:
        return 0.0 if share == 0 else -share * math.log(share)
    return share * (1 - share)


@inlined
def _start(sample: Sample, size: int, response: Response, tallies: Tallies) -> tuple[float, float]:
    """Put every row on the upper side, and give its weight and impurity."""
    factors, upper = response.search_factors, tallies.upper
    for label in range(len(factors)):
        tallies.lower[label] = upper[label] = 0.0
    weight = impurity = 0.0
    for place in range(size):
        row_class = np.uint32(sample.values[place])
        weight += factors[row_class] * sample.weights[place]
        upper[row_class] += sample.weights[place]
    for label in range(len(factors)):
        impurity += weight * _term(factors[label] * upper[label] / weight, response.information)
    return weight, impurity


@inlined
def _impurity(
    factors: Array, information: bool, tallies: Tallies, lower: float, upper: float
) -> tuple[float, int]:
    """The impurity of both sides, and where the lower goes: left if its mean class is less."""
    impurity = lower_mean = upper_mean = 0.0
    for label in range(len(factors)):
        share = factors[label] * tallies.lower[label] / lower
        impurity += lower * _term(share, information)
        lower_mean += share * label
        share = factors[label] * tallies.upper[label] / upper
        impurity += upper * _term(share, information)
        upper_mean += share * label
    return impurity, LEFT if lower_mean < upper_mean else RIGHT


@inlined
def _drift(weight: float, steps: int) -> float:
    """More than running sums of this weight can be out by."""
    return weight * (1e-12 + 1e-15 * steps)


@inlined
def _is_less_pure(
    factors: Array, tallies: Tallies, lower: float, upper: float, purity: float
) -> bool:
    """A test without divisions that the Gini impurity is above the weight less ``purity``."""
    lower_squares = upper_squares = 0.0
    for label in range(len(factors)):
        lower_squares += (factors[label] * tallies.lower[label]) ** 2
        upper_squares += (factors[label] * tallies.upper[label]) ** 2
    is_sound = lower > 0 and upper > 0
    return is_sound and lower_squares * upper + upper_squares * lower < purity * lower * upper


@inner
def class_cut(
    sample: Sample,
    size: int,
    x: Array,
    min_bucket: int,
    wanted: float,
    response: Response,
    tallies: Tallies,
) -> tuple[float, int, int]:
    """As `regression_cut`.

    The impurity falls by at most ``slope`` for each unit of weight that moves. So a cut that is
    far from good enough shows that many after it need no look.
    """
    factors, information = response.search_factors, response.information
    upper, whole = _start(sample, size, response, tallies)
    slope = 1 + math.log(upper / response.lightest) if information else 2.0
    drift = _drift(upper, size)
    lower, next_look, best = 0.0, 0.0, whole
    best_place, best_side = 0, LEFT
    for place in range(size - max(min_bucket, 1)):
        label, weight = np.uint32(sample.values[place]), sample.weights[place]
        moved = factors[label] * weight
        upper -= moved
        lower += moved
        tallies.upper[label] -= weight
        tallies.lower[label] += weight
        if lower < next_look or place + 1 < min_bucket:
            continue
        if x[sample.rows[place]] != x[sample.rows[place + 1]]:
            impurity, side = _impurity(factors, information, tallies, lower, upper)
            if impurity < best:
                best, best_place, best_side = impurity, place, side
            next_look = lower + (impurity - min(best, whole - wanted)) / slope - drift
    return whole - best, best_place, best_side


@inner
def class_grouping(
    sample: Sample,
    size: int,
    x: Array,
    level_count: int,
    min_bucket: int,
    response: Response,
    tallies: Tallies,
    sides: Array,
) -> float:
    """The gain of the best set of levels, which goes into ``sides``.

    With two classes the best set is a cut of the levels ranked by the first class's share. With
    more, every set is tried, in Gray code order so that one level moves at each step.
    """
    factors, information = response.search_factors, response.information
    upper, whole = _start(sample, size, response, tallies)
    clear_levels(tallies, level_count)
    for place in range(size):
        code, row_class = np.uint32(x[sample.rows[place]] - 1), np.uint32(sample.values[place])
        tallies.level_sums[code, row_class] += sample.weights[place]
        tallies.level_weights[code] += factors[row_class] * sample.weights[place]
        tallies.level_sizes[code] += 1
    ranked = len(factors) == 2
    present = list_levels(tallies, level_count, ranked)
    movable = present - (tallies.level_sizes[level_count - 1] > 0)  # the last level never moves
    lower, best, lower_size = 0.0, whole, 0
    steps = present if ranked else (1 << movable) - 1
    sure_weight = upper - _drift(upper, size + steps)
    for step in range(steps):
        if tallies.cancelled[0]:
            break
        turn = step if ranked else 0
        while not ranked and (step >> turn) & 1:
            turn += 1
        level = tallies.levels[turn]
        sign = -1 if tallies.moved[level] else 1
        tallies.moved[level] = sign > 0
        lower_size += sign * tallies.level_sizes[level]
        lower += sign * tallies.level_weights[level]
        upper -= sign * tallies.level_weights[level]
        for label in range(len(factors)):
            tallies.lower[label] += sign * tallies.level_sums[level, label]
            tallies.upper[label] -= sign * tallies.level_sums[level, label]
        if not information and _is_less_pure(factors, tallies, lower, upper, sure_weight - best):
            continue
        if min(lower_size, size - lower_size) >= max(min_bucket, 1):
            impurity, side = _impurity(factors, information, tallies, lower, upper)
            if impurity < best:
                best = impurity
                assign_levels(tallies, level_count, side, sides)
    return whole - best
