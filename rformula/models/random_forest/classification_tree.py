"""Growing classification trees."""

from typing import NamedTuple

import numpy as np

from rformula.models.draws import entry, inlined
from rformula.models.random_forest.bagging import (
    Bag,
    Limits,
    Sampling,
    Training,
    draw_sample,
    part_rows,
    part_sorted_rows,
    start_tree,
)
from rformula.models.random_forest.classification_split import NO_PREDICTOR, Scratch, best_split
from rformula.models.random_forest.contest import NO_TIES, contest
from rformula.models.random_forest.out_of_bag import (
    Ledger,
    Scores,
    count_votes,
    score_classification_tree,
)
from rformula.models.random_forest.trees import UNSHUFFLED, Nodes, Route, find_leaves, nodes_from
from rformula.values import Array

_SAMPLE_ATTEMPTS = 31
_TREE_ATTEMPTS = 10_000  # R tries for ever
ONE_CLASS_SAMPLED = -1
NOTHING_TO_SPLIT = -2


class TestSet(NamedTuple):
    """Rows that are classified after each tree, which spends draws."""

    x: Array
    y: Array
    route: Route
    scores: Scores


class ClassificationWork(NamedTuple):
    class_weights: Array
    """What one draw of a row of each class weighs."""
    rows: Array
    """Two lists of the distinct rows: a split copies from one to the other."""
    ranges: Array
    """For each node: which of the two lists, and its range there."""
    totals: Array
    """For each node, the weight of each class."""
    scratch: Scratch
    test: TestSet

    @classmethod
    def of(
        cls, data: Training, limits: Limits, class_weights: Array, test: TestSet
    ) -> "ClassificationWork":
        return cls(
            class_weights=class_weights,
            rows=np.empty((2, len(data.y) + 1), np.uint32),
            ranges=np.empty((limits.max_nodes + 2, 3), np.int64),
            totals=np.empty((limits.max_nodes + 2, len(class_weights))),
            scratch=Scratch.of(data, len(class_weights)),
            test=test,
        )


@inlined
def _class_count(totals: Array) -> int:
    count = 0
    for label in range(len(totals)):
        count += totals[label] > 0
    return count


@inlined
def _draw_root(stream: Array, sampling: Sampling, bag: Bag, work: ClassificationWork) -> bool:
    """Draw and weigh a sample that has two classes or more, if one turns up."""
    weights, totals = work.scratch.weights, work.totals[0]
    for _ in range(_SAMPLE_ATTEMPTS):
        draw_sample(stream, sampling, bag)
        weights[:] = 0.0
        totals[:] = 0.0
        for i in range(len(bag.sample)):
            label = work.scratch.labels[bag.sample[i]]
            weights[bag.sample[i]] += work.class_weights[label]
            totals[label] += work.class_weights[label]
        if len(sampling.sizes) > 1 or _class_count(totals) > 1:
            return True
    return False


@inlined
def _add_leaf(
    work: ClassificationWork, tree: Nodes, number: int, side: int, start: int, end: int
) -> None:
    work.ranges[number, 0], work.ranges[number, 1], work.ranges[number, 2] = side, start, end
    tree.left[number] = 0
    rows, totals = work.rows[side][start:end], work.totals[number]
    totals[:] = 0.0
    for i in range(len(rows)):
        totals[work.scratch.labels[rows[i]]] += work.scratch.weights[rows[i]]


@inlined
def _may_split(work: ClassificationWork, number: int, nodesize: int) -> bool:
    size: int = work.ranges[number, 2] - work.ranges[number, 1]
    return size > nodesize and _class_count(work.totals[number]) > 1


@inlined
def _part_by_number(
    order: Array, column: Array, left_count: int, goes_left: Array, target: Array
) -> float:
    for i in range(len(order)):
        goes_left[order[i]], target[i] = i < left_count, order[i]
    return float(column[order[left_count - 1]] + column[order[left_count]]) / 2


@inlined
def _part_by_levels(rows: Array, column: Array, mask: int, goes_left: Array, target: Array) -> int:
    left_count = 0
    for i in range(len(rows)):
        goes_left[rows[i]] = mask >> int(column[rows[i]]) & 1
        left_count += goes_left[rows[i]]
    part_rows(rows, target, goes_left, left_count)
    return left_count


@inlined
def _grow_tree(
    stream: Array, data: Training, limits: Limits, bag: Bag, work: ClassificationWork, tree: Nodes
) -> int:
    """Grow one tree on the bag's sample, and count its nodes."""
    start_tree(data, bag)
    distinct = 0
    for row in range(len(bag.counts)):
        work.rows[0, distinct] = row
        distinct += bag.counts[row] > 0
    work.ranges[0, 0], work.ranges[0, 1], work.ranges[0, 2], tree.left[0] = 0, 0, distinct, 0
    count, number = 1, -1
    while number + 1 < count and count < limits.max_nodes and not bag.stop[0]:
        number += 1
        if number and not _may_split(work, number, limits.nodesize):
            continue
        side, start, end = work.ranges[number, 0], work.ranges[number, 1], work.ranges[number, 2]
        rows, target = work.rows[side][start:end], work.rows[1 - side][start:end]
        sorted_rows, totals = bag.sorted_rows[side], work.totals[number]
        predictor, split, gain = best_split(
            stream, data, rows, sorted_rows, start, totals, limits.mtry, bag, work.scratch
        )
        if predictor == NO_PREDICTOR:
            continue
        bag.purity[predictor] += gain
        bag.is_used[predictor] = True
        tree.left[number], tree.predictor[number] = count, predictor
        column, left_count = data.x[predictor], split
        if data.levels[predictor] > 1:
            tree.cut[number] = split
            left_count = _part_by_levels(rows, column, split, bag.goes_left, target)
        else:
            order = sorted_rows[predictor][start:end]
            tree.cut[number] = _part_by_number(order, column, split, bag.goes_left, target)
        _add_leaf(work, tree, count, 1 - side, start, start + left_count)
        _add_leaf(work, tree, count + 1, 1 - side, start + left_count, end)
        if _may_split(work, count, limits.nodesize) or _may_split(work, count + 1, limits.nodesize):
            part_sorted_rows(data.levels, bag, side, start, end, left_count)
        count += 2
    _label_leaves(stream, work.totals, tree, count)
    return count


@inlined
def _label_leaves(stream: Array, totals: Array, tree: Nodes, count: int) -> None:
    for number in range(count):
        best, ties, tree.value[number] = 0.0, NO_TIES, 0.0
        for label in range(0 if tree.left[number] else totals.shape[1]):
            leads, ties = contest(stream, totals[number, label], best, ties)
            if leads:
                best, tree.value[number] = totals[number, label], label


@entry
def grow_classification_trees(
    stream: Array, data: Training, limits: Limits, sampling: Sampling, bag: Bag,
    work: ClassificationWork, ledger: Ledger, first_tree: int, nodes: Nodes, ends: Array,
) -> int:  # fmt: skip
    """As `grow_regression_trees`, but gives a negative code if a tree cannot be grown."""
    used, test, tested = 0, work.test, len(work.test.y)
    for number in range(first_tree, first_tree + len(ends)):
        tree, count, attempts = nodes_from(nodes, used), 1, 0
        while count == 1:  # a tree that is only a root is drawn again
            attempts += 1
            if attempts > _TREE_ATTEMPTS or bag.stop[0]:
                return NOTHING_TO_SPLIT
            if not _draw_root(stream, sampling, bag, work):
                return ONE_CLASS_SAMPLED
            count = _grow_tree(stream, data, limits, bag, work, tree)
        used += count
        ends[number - first_tree] = used
        if tested:
            find_leaves(tree, test.x, data.levels, test.route, tested, UNSHUFFLED)
            count_votes(
                stream, tree, test.route, tested, test.y, ledger.cutoff, ledger.sums, test.scores,
                number,
            )  # fmt: skip
        score_classification_tree(stream, data, bag, ledger, tree, number)
    return len(ends)
