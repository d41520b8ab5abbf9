"""Splits on other predictors that mimic a node's primary split, for rows that it cannot place.

``sides`` holds the side to which the primary split sends each row.
"""

from rformula.models.rpart.kernels import inner
from rformula.models.rpart.kernels.levels import clear_levels
from rformula.models.rpart.kernels.ranking import CANDIDATE, rank_candidate
from rformula.models.rpart.layout import (
    LEFT,
    NEGLIGIBLE,
    RIGHT,
    UNDECIDED,
    Branches,
    Limits,
    Predictors,
    Tallies,
)
from rformula.values.base import Array

_MIN_ROWS = 2


@inner
def _mimic_with_cut(
    entries: Array, x: Array, sides: Array, weights: Array
) -> tuple[float, float, float, float, int]:
    """The weight that agrees, the weights sent left and right, the cut and the lower side."""
    left = right = 0.0
    size = 0
    for place in range(len(entries) - 1, -1, -1):
        row = entries[place]
        if row >= 0:
            left += weights[row] * (sides[row] == LEFT)
            right += weights[row] * (sides[row] == RIGHT)
            size += (sides[row] != UNDECIDED) & (weights[row] > 0)
    lower_left = lower_right = cut = 0.0
    upper_left, upper_right = left, right
    best, below = max(left, right), UNDECIDED
    lower_size = previous = 0
    for place in range(len(entries)):
        row = entries[place]
        if row < 0:
            continue
        if size - lower_size < _MIN_ROWS:
            break
        same, opposite = lower_left + upper_right, lower_right + upper_left
        if max(same, opposite) > best and lower_size >= _MIN_ROWS and x[row] != x[previous]:
            best, below = (same, LEFT) if same > best else (opposite, RIGHT)
            cut = (x[row] + x[previous]) / 2
        to_left, to_right = (
            weights[row] * (sides[row] == LEFT),
            weights[row] * (sides[row] == RIGHT),
        )
        lower_left += to_left
        upper_left -= to_left
        lower_right += to_right
        upper_right -= to_right
        lower_size += (sides[row] != UNDECIDED) & (weights[row] > 0)
        previous = row
    return best if below else 0.0, left, right, cut, below


@inner
def _mimic_with_levels(
    entries: Array,
    x: Array,
    sides: Array,
    weights: Array,
    level_count: int,
    tallies: Tallies,
    level_sides: Array,
) -> tuple[float, float, float]:
    """The weight that agrees, and the weights sent left and right."""
    sums = tallies.level_sums
    clear_levels(tallies, level_count)
    for row in entries:
        if row >= 0 and sides[row] != UNDECIDED:
            sums[int(x[row]) - 1, int(sides[row] == RIGHT)] += weights[row]
    left = right = agreement = 0.0
    for level in range(level_count):
        left += sums[level, 0]
        right += sums[level, 1]
    for level in range(level_count):
        to_left, to_right = sums[level, 0], sums[level, 1]
        goes_left = to_left > to_right or (to_left == to_right and left > right)
        level_sides[level] = (LEFT if goes_left else RIGHT) if to_left or to_right else UNDECIDED
        agreement += max(to_left, to_right)
    agreeing = disagreeing = 0
    for row in entries:
        if row >= 0 and weights[row] > 0:
            match = sides[row] * level_sides[int(x[row]) - 1]
            agreeing += match > 0
            disagreeing += match < 0
    return agreement if min(agreeing, disagreeing) >= _MIN_ROWS else 0.0, left, right


@inner
def find_surrogates(
    predictors: Predictors,
    weights: Array,
    limits: Limits,
    tree: Branches,
    index: int,
    order: Array,
    start: int,
    sides: Array,
    side_weights: tuple[float, float],
    tallies: Tallies,
) -> int:
    """Store the best surrogates of a node, and count them."""
    node, splits, level_counts = tree.nodes[index], tree.splits, predictors.level_counts
    candidate, first, kept = splits[CANDIDATE], node["split"] + node["competitors"] + 1, 0
    primary = splits[node["split"]]
    for predictor in range(len(level_counts)):
        if predictor == primary["predictor"] or tallies.cancelled[0]:
            continue
        entries, x = order[predictor, start : start + node["size"]], predictors.values[predictor]
        cut, below = 0.0, UNDECIDED
        levels = level_counts[predictor]
        if levels:
            agreement, left, right = _mimic_with_levels(
                entries, x, sides, weights, levels, tallies, tree.level_sides[CANDIDATE]
            )
        else:
            agreement, left, right, cut, below = _mimic_with_cut(entries, x, sides, weights)
        if limits.surrogate_style == 0:
            left, right = side_weights
        agreement /= left + right
        majority = max(left, right) / (left + right)
        adjusted = (agreement - majority) / (1 - majority)
        if adjusted > NEGLIGIBLE:
            candidate["predictor"], candidate["count"], candidate["below"] = predictor, 0, below
            candidate["cut"], candidate["improve"], candidate["adjusted"] = cut, agreement, adjusted
            room = limits.max_surrogates
            kept = rank_candidate(splits, tree.level_sides, level_counts, first, kept, room)
    return kept
