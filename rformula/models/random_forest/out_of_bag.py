"""Scoring each new tree on the rows that it did not see."""

from typing import NamedTuple

from rformula.models.draws import inlined, inner, take_one
from rformula.models.random_forest.bagging import Bag, Training
from rformula.models.random_forest.contest import elect
from rformula.models.random_forest.trees import UNSHUFFLED, Nodes, Route, find_leaves
from rformula.values import Array


class Scores(NamedTuple):
    """Running results on some rows. Groups are the classes, if any, and then all rows."""

    times: Array
    """How many trees have predicted each row."""
    votes: Array
    """For each row, by class; no columns in regression."""
    predicted: Array
    errors: Array
    """After each tree, the mean loss of each group. Without rows, nothing is scored."""


class Importance(NamedTuple):
    """Sums over trees of the rise in mean loss when a predictor is shuffled, by group."""

    shuffles: int
    """For each tree and predictor; 0 to measure nothing."""
    rises: Array
    squared_rises: Array
    by_row: Array
    """Empty unless asked for."""
    unshuffled: Array
    """Working space: the tree's prediction for each row."""


class Ledger(NamedTuple):
    scores: Scores
    importance: Importance
    in_bag: Array
    """How often each tree drew each row; empty unless asked for."""
    cutoff: Array
    """For each class; empty in regression."""
    route: Route
    sums: Array
    """Working space: three numbers for each group."""


@inlined
def _predict_left_out(data: Training, bag: Bag, ledger: Ledger, tree: Nodes, number: int) -> int:
    """Send the rows that the tree did not see through it, and count them."""
    count = 0
    for row in range(len(bag.counts)):
        ledger.route.rows[count] = row
        count += bag.counts[row] == 0
        if len(ledger.in_bag):
            ledger.in_bag[number, row] = bag.counts[row]
    find_leaves(tree, data.x, data.levels, ledger.route, count, UNSHUFFLED)
    return count


@inlined
def _add_loss(sums: Array, predicted: float, actual: float) -> float:
    """Add one row's loss to its groups: 0 or 1 if there are classes, else the squared error."""
    if len(sums) > 1:
        loss = 1.0 * (predicted != actual)
        sums[int(actual)] += loss
    else:
        loss = (predicted - actual) * (predicted - actual)
    sums[-1] += loss
    return loss


@inlined
def _add_row(sizes: Array, actual: float) -> None:
    if len(sizes) > 1:
        sizes[int(actual)] += 1
    sizes[-1] += 1


@inner
def _measure_importance(
    stream: Array, data: Training, is_used: Array, ledger: Ledger, tree: Nodes, count: int
) -> None:
    route, importance, y = ledger.route, ledger.importance, data.y
    sizes, before, after = ledger.sums[0], ledger.sums[1], ledger.sums[2]
    sizes[:] = 0.0
    before[:] = 0.0
    for i in range(count):
        importance.unshuffled[i] = tree.value[route.leaves[i]]
        _add_loss(before, importance.unshuffled[i], y[route.rows[i]])
        _add_row(sizes, y[route.rows[i]])
    for predictor in range(len(is_used)):
        if not is_used[predictor]:
            continue
        after[:] = 0.0
        for i in range(count):
            route.donors[i] = route.rows[i]
        for _ in range(importance.shuffles):
            for available in range(count, 0, -1):
                take_one(stream, route.donors, available)
            find_leaves(tree, data.x, data.levels, route, count, predictor)
            for i in range(count):
                row, plain, shuffled = (
                    route.rows[i],
                    importance.unshuffled[i],
                    tree.value[route.leaves[i]],
                )
                loss = _add_loss(after, shuffled, y[row])
                if len(importance.by_row) and len(sizes) == 1:
                    importance.by_row[predictor, row] += (
                        loss - (plain - y[row]) ** 2
                    ) / importance.shuffles
                elif len(importance.by_row) and shuffled != plain:
                    importance.by_row[predictor, row] += 2 * loss - 1
        for group in range(len(sizes)):
            if sizes[group] or len(sizes) == 1:
                rise = (after[group] / importance.shuffles - before[group]) / sizes[group]
                importance.rises[predictor, group] += rise
                importance.squared_rises[predictor, group] += rise * rise


@inner
def score_regression_tree(
    stream: Array, data: Training, bag: Bag, ledger: Ledger, tree: Nodes, number: int
) -> None:
    times, _, predicted, errors = ledger.scores
    if not len(errors):
        return
    count = _predict_left_out(data, bag, ledger, tree, number)
    for i in range(count):
        row, value = ledger.route.rows[i], tree.value[ledger.route.leaves[i]]
        predicted[row] = (times[row] * predicted[row] + value) / (times[row] + 1)
        times[row] += 1
    squares, seen = 0.0, 0
    for row in range(len(times)):
        if times[row]:
            squares += (data.y[row] - predicted[row]) * (data.y[row] - predicted[row])
            seen += 1
    errors[number, 0] = squares / seen
    if ledger.importance.shuffles:
        _measure_importance(stream, data, bag.is_used, ledger, tree, count)


@inner
def count_votes(
    stream: Array, tree: Nodes, route: Route, count: int, y: Array, cutoff: Array, sums: Array,
    scores: Scores, number: int,
) -> None:  # fmt: skip
    """Add the votes of a tree that the route's rows went through, and elect every class anew."""
    for i in range(count):
        scores.votes[route.rows[i], int(tree.value[route.leaves[i]])] += 1
        scores.times[route.rows[i]] += 1
    sizes, losses = sums[0], sums[1]
    sizes[:] = 0.0
    losses[:] = 0.0
    for row in range(len(y)):
        if scores.times[row]:
            winner = elect(stream, scores.votes[row], float(scores.times[row]), cutoff)
            scores.predicted[row] = winner
            _add_loss(losses, float(winner), y[row])
            _add_row(sizes, y[row])
    for group in range(len(sizes)):
        scores.errors[number, group] = losses[group] / sizes[group]


@inner
def score_classification_tree(
    stream: Array, data: Training, bag: Bag, ledger: Ledger, tree: Nodes, number: int
) -> None:
    count = _predict_left_out(data, bag, ledger, tree, number)
    count_votes(
        stream, tree, ledger.route, count, data.y, ledger.cutoff, ledger.sums, ledger.scores, number
    )
    if ledger.importance.shuffles:
        _measure_importance(stream, data, bag.is_used, ledger, tree, count)
