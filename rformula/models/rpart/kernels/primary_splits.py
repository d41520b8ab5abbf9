"""A node's primary split and its competitors."""

import numpy as np

from rformula.models.rpart.kernels import inlined, inner
from rformula.models.rpart.kernels.class_splits import class_cut, class_grouping
from rformula.models.rpart.kernels.ranking import CANDIDATE, rank_candidate
from rformula.models.rpart.kernels.regression_splits import regression_cut, regression_grouping
from rformula.models.rpart.layout import (
    NEGLIGIBLE,
    UNDECIDED,
    Branches,
    Limits,
    Predictors,
    Response,
    Sample,
    Tallies,
)
from rformula.values.base import Array

_SAFETY = 1 - 1e-9


@inlined
def _gather(entries: Array, response: Response, sample: Sample) -> tuple[int, float, float]:
    """Fill the sample with the rows that have the predictor and a weight.

    Gives their number, weight and mean. Without weights, the sample's are 1 from the start.
    """
    size, weight, total = 0, 0.0, 0.0
    for place in range(len(entries)):
        row, free = entries[place], np.uint32(size)  # an unsigned index needs no test of its sign
        if row < 0:
            continue
        own_weight = 1.0
        if response.is_weighted:
            sample.weights[free] = own_weight = response.weights[row]
        if own_weight > 0:
            value = response.values[row]
            sample.rows[free], sample.values[free] = row, value
            total += value * own_weight
            weight += own_weight
            size += 1
    return size, weight, total / weight


@inner
def find_primary_splits(
    predictors: Predictors,
    response: Response,
    limits: Limits,
    tree: Branches,
    index: int,
    order: Array,
    start: int,
    largest_gain: float,
    sample: Sample,
    tallies: Tallies,
) -> tuple[int, float]:
    """Store the best splits of a node, whose rows begin at ``start`` in ``order``.

    Gives their number, and the largest gain of the fit so far.
    """
    node, splits, sides = tree.nodes[index], tree.splits, tree.level_sides[CANDIDATE]
    candidate, level_counts = splits[CANDIDATE], predictors.level_counts
    is_regression = len(response.search_factors) == 0
    unit = node["risk"] if is_regression else 1.0
    first, kept, room = node["split"], 0, limits.max_competitors + 1
    bucket = limits.min_bucket
    for predictor in range(len(level_counts)):
        entries = order[predictor, start : start + node["size"]]
        size, weight, mean = _gather(entries, response, sample)
        x, levels, cost = (
            predictors.values[predictor],
            level_counts[predictor],
            limits.costs[predictor],
        )
        if size < 2 or tallies.cancelled[0]:
            continue
        wanted = 0.0  # a lower gain would neither be kept nor be the largest so far
        if kept == room:
            wanted = min(splits[first + kept - 1]["improve"] * cost, largest_gain) * unit * _SAFETY
        place, below = 0, UNDECIDED
        if levels and is_regression:
            gain = regression_grouping(
                sample, size, weight, mean, x, levels, bucket, tallies, sides
            )
        elif levels:
            gain = class_grouping(sample, size, x, levels, bucket, response, tallies, sides)
        elif is_regression:
            gain, place, below = regression_cut(sample, size, weight, mean, x, bucket, wanted)
        else:
            gain, place, below = class_cut(sample, size, x, bucket, wanted, response, tallies)
        gain /= unit
        if gain > largest_gain:
            largest_gain = gain
        if gain > largest_gain * NEGLIGIBLE:
            candidate["predictor"], candidate["count"], candidate["below"] = predictor, size, below
            candidate["cut"] = (x[sample.rows[place]] + x[sample.rows[place + 1]]) / 2
            candidate["improve"], candidate["adjusted"] = gain / cost, 0.0
            kept = rank_candidate(splits, tree.level_sides, level_counts, first, kept, room)
    return kept, largest_gain
