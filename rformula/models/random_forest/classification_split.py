"""The best split of a classification node by Gini's index.

A split's score is, over both sides, the sum of squared class weights divided by the side's weight.
"""

from typing import NamedTuple

import numpy as np

from rformula.models.draws import inlined, inner, signed, take_one, uniform
from rformula.models.random_forest.bagging import MAX_LEVELS, Bag, Training, reset_candidates
from rformula.models.random_forest.contest import NO_TIES, contest
from rformula.models.random_forest.quicksort import STACK_SIZE, quicksort
from rformula.values import Array

NO_PREDICTOR = -1
_NO_SCORE = -1e25
_LEAST_WEIGHT = 1e-5
_EXHAUSTIVE_LEVELS = 10
_RANDOM_SUBSETS = 512


class Scratch(NamedTuple):
    weights: Array
    """Each row's weight in the sample."""
    labels: Array
    left: Array
    right: Array
    by_level: Array
    """The weight of each class at each level of a factor."""
    shares: Array
    level_order: Array
    stack: Array

    @classmethod
    def of(cls, data: Training, classes: int) -> "Scratch":
        return cls(
            weights=np.empty(len(data.y)),
            labels=data.y.astype(np.uint32),
            left=np.empty(classes),
            right=np.empty(classes),
            by_level=np.empty((MAX_LEVELS, classes)),
            shares=np.empty(MAX_LEVELS),
            level_order=np.empty(MAX_LEVELS, np.uint32),
            stack=np.empty(STACK_SIZE, np.int64),
        )


@inlined
def _sums(weights: Array) -> tuple[float, float]:
    """Of the squares, and of the weights themselves."""
    squares = total = 0.0
    for label in range(len(weights)):
        squares += weights[label] * weights[label]
        total += weights[label]
    return squares, total


@inlined
def _scan_numbers(
    stream: Array, order: Array, column: Array, has_ties: bool, totals: Array, best: float,
    scratch: Scratch,
) -> tuple[float, int]:  # fmt: skip
    """The best score so far, and the number of rows on its left: 0 if no cut took the lead."""
    left, right = scratch.left, scratch.right
    for label in range(len(totals)):
        left[label], right[label] = 0.0, totals[label]
    right_squares, right_total = _sums(totals)
    left_squares = left_total = 0.0
    left_count, ties = 0, NO_TIES
    for i in range(len(order) - 1):
        row = order[i]
        weight, label = scratch.weights[row], scratch.labels[row]
        left_squares += weight * (2 * left[label] + weight)
        right_squares += weight * (-2 * right[label] + weight)
        left_total += weight
        right_total -= weight
        left[label] += weight
        right[label] -= weight
        # Most cuts fall well short, which shows without dividing.
        scaled = left_squares * right_total + right_squares * left_total
        if scaled < best * (1 - 1e-12) * left_total * right_total:
            continue
        if has_ties and column[row] == column[order[i + 1]]:
            continue
        if min(left_total, right_total) > _LEAST_WEIGHT:
            score = left_squares / left_total + right_squares / right_total
            leads, ties = contest(stream, score, best, ties)
            if leads:
                best, left_count = score, i + 1
    return best, left_count


@inner
def _try_subsets(
    stream: Array, levels: int, totals: Array, best: float, by_level: Array
) -> tuple[float, int]:
    """Every way to part a factor's levels, or some at random if there are many levels."""
    total, best_mask = _sums(totals)[1], 0
    is_random = levels > _EXHAUSTIVE_LEVELS
    for trial in range(_RANDOM_SUBSETS if is_random else (1 << (levels - 1)) - 1):
        mask = 0 if is_random else trial + 1
        for level in range(levels if is_random else 0):
            mask |= int(uniform(stream) > 0.5) << level
        left_squares = left_total = right_squares = 0.0
        for label in range(len(totals)):
            left = 0.0
            for level in range(levels):
                left += by_level[level, label] * (mask >> level & 1)
            left_squares += left * left
            left_total += left
            right_squares += (totals[label] - left) * (totals[label] - left)
        if left_total > 1e-8 and total - left_total > _LEAST_WEIGHT:
            score = left_squares / left_total + right_squares / (total - left_total)
            if score > best:
                best, best_mask = score, mask
    return best, best_mask


@inner
def _scan_shares(levels: int, totals: Array, best: float, scratch: Scratch) -> tuple[float, int]:
    """With two classes, the best subset is a run of the levels ordered by one class's share."""
    by_level, shares, order = scratch.by_level, scratch.shares, scratch.level_order
    for level in range(levels):
        weight = by_level[level, 0] + by_level[level, 1]
        shares[level], order[level] = by_level[level, 0] / weight if weight else 0.0, level
    quicksort(shares[:levels], order, scratch.stack)
    left_first = left_second = left_total = 0.0
    right_first, right_second, right_total = totals[0], totals[1], totals[0] + totals[1]
    mask = best_mask = 0
    for i in range(levels - 1):
        first, second = by_level[order[i], 0], by_level[order[i], 1]
        left_first, left_second = left_first + first, left_second + second
        right_first, right_second = right_first - first, right_second - second
        left_total += first + second
        right_total -= first + second
        mask |= 1 << signed(order[i])
        if shares[i] < shares[i + 1] and min(left_total, right_total) > _LEAST_WEIGHT:
            score = (left_first * left_first + left_second * left_second) / left_total
            score += (right_first * right_first + right_second * right_second) / right_total
            if score > best:
                best, best_mask = score, mask
    return best, best_mask


@inlined
def _scan_factor(
    stream: Array, rows: Array, column: Array, levels: int, totals: Array, best: float,
    scratch: Scratch,
) -> tuple[float, int]:  # fmt: skip
    """The best score so far, and the mask of the levels on its left: 0 if none took the lead."""
    for level in range(levels):
        scratch.by_level[level][:] = 0.0
    present = 0
    for i in range(len(rows)):
        row = rows[i]
        scratch.by_level[int(column[row]), scratch.labels[row]] += scratch.weights[row]
        present |= 1 << int(column[row])
    if present & (present - 1) == 0:
        return best, 0
    if len(totals) == 2 and levels > _EXHAUSTIVE_LEVELS:
        return _scan_shares(levels, totals, best, scratch)
    return _try_subsets(stream, levels, totals, best, scratch.by_level)


@inlined
def best_split(
    stream: Array, data: Training, rows: Array, sorted_rows: Array, start: int, totals: Array,
    mtry: int, bag: Bag, scratch: Scratch,
) -> tuple[int, int, float]:  # fmt: skip
    """The predictor, its number of left rows or its mask of left levels, and the gain."""
    winner, best, chosen = NO_PREDICTOR, _NO_SCORE, 0
    reset_candidates(bag.candidates)
    for tried in range(mtry):
        predictor = signed(take_one(stream, bag.candidates, len(bag.candidates) - tried))
        column, levels = data.x[predictor], data.levels[predictor]
        if levels > 1:
            best, split = _scan_factor(stream, rows, column, levels, totals, best, scratch)
        else:
            order, has_ties = (
                sorted_rows[predictor][start : start + len(rows)],
                data.has_ties[predictor],
            )
            best, split = _scan_numbers(stream, order, column, has_ties, totals, best, scratch)
        if split:
            winner, chosen = predictor, split
    squares, total = _sums(totals)
    return winner, chosen, max(best - squares / total, 0.0)
