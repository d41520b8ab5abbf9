"""Growing regression trees."""

from typing import NamedTuple

import numpy as np

from rformula.models.draws import entry, inlined, inner, signed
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
from rformula.models.random_forest.out_of_bag import Ledger, score_regression_tree
from rformula.models.random_forest.regression_split import (
    NO_PREDICTOR,
    Node,
    Scratch,
    best_split,
    find_level_means,
    node_mean,
    sort_node,
)
from rformula.models.random_forest.trees import Nodes, nodes_from
from rformula.values import Array

# With more predictors than this for each one tried, keeping them all sorted does not pay.
_PRESORTING_LIMIT = 40


class RegressionWork(NamedTuple):
    rows: Array
    """Two lists of the sample's rows: a split copies from one to the other."""
    ranges: Array
    """For each node: which of the two lists, its range there, and its range of distinct rows."""
    largest: Array
    """For each node, the largest absolute response."""
    scratch: Scratch

    @classmethod
    def of(cls, data: Training, sample_size: int, limits: Limits) -> "RegressionWork":
        return cls(
            rows=np.empty((2, sample_size), np.uint32),
            ranges=np.empty((limits.max_nodes, 5), np.int64),
            largest=np.empty(limits.max_nodes),
            scratch=Scratch.of(data, sample_size),
        )


@inlined
def _add_leaf(
    y: Array, work: RegressionWork, tree: Nodes, number: int, place: tuple[int, int, int, int, int]
) -> None:
    """With a quick mean, which `_settle_mean` replaces."""
    for field in range(5):
        work.ranges[number, field] = place[field]
    rows = work.rows[place[0]][place[1] : place[2]]
    total = largest = 0.0
    for i in range(len(rows)):
        total += y[rows[i]]
        largest = max(largest, abs(y[rows[i]]))
    tree.left[number], tree.value[number], work.largest[number] = 0, total / len(rows), largest


@inlined
def _settle_mean(y: Array, work: RegressionWork, tree: Nodes, number: int) -> None:
    place = work.ranges[number]
    tree.value[number] = node_mean(y, work.rows[place[0]][place[1] : place[2]])


@inlined
def _mark_left_rows(
    data: Training, rows: Array, predictor: int, cut: float, bag: Bag, scratch: Scratch
) -> tuple[int, float]:
    """Fill ``bag.goes_left``. Gives the number of left rows, and the cut as the tree stores it."""
    column, levels, stored, count = data.x[predictor], data.levels[predictor], cut, 0
    if levels > 1:
        find_level_means(column, levels, data.y, rows, scratch)
        stored = 0.0
        for level in range(levels):
            stored += (scratch.level_means[level] < cut) * float(1 << level)
    for i in range(len(rows)):
        value = column[rows[i]]
        goes_left = (scratch.level_means[int(value)] if levels > 1 else value) <= cut
        bag.goes_left[rows[i]] = goes_left
        count += goes_left
    return count, stored


@inner
def _fill_empty_side(
    data: Training, rows: Array, target: Array, start: int, left_count: int, last_tried: int,
    sample: Array, scratch: Scratch,
) -> int:  # fmt: skip
    """Split a node whose cut parts nothing, as R does, and count the left rows.

    An empty right side gets the last row. For an empty left side that row is dropped, and a stray
    one comes in: R takes a place left over from its latest sort for the number of a draw.
    """
    shift = int(left_count == 0)
    for i in range(len(rows) - shift):
        target[i + shift] = rows[i]
    if left_count:
        return len(rows) - 1
    sort_node(data.x[last_tried], data.levels[last_tried], data.y, rows, scratch)
    target[0] = sample[start + scratch.tags[0]]
    return 1


@inlined
def _grow_tree(
    stream: Array, data: Training, limits: Limits, bag: Bag, work: RegressionWork, tree: Nodes,
    is_shown: bool,
) -> int:  # fmt: skip
    """Grow one tree on the bag's sample, and count its nodes.

    Unless it ``is_shown`` it only predicts, and its inner nodes can do with their quick means.
    """
    scratch, predictors = work.scratch, len(data.levels)
    distinct = start_tree(data, bag)
    for row in range(len(bag.counts)):
        scratch.weighted[row, 0] = bag.counts[row]
    for i in range(len(bag.sample)):
        work.rows[0, i] = bag.sample[i]
    if predictors > _PRESORTING_LIMIT * limits.mtry:
        distinct = 0
    _add_leaf(data.y, work, tree, 0, (0, 0, len(bag.sample), 0, distinct))
    count, number = 1, -1
    while number + 1 < count and count + 2 <= limits.max_nodes and not bag.stop[0]:
        number += 1
        place = work.ranges[number]
        side, start, end, first, last = place[0], place[1], place[2], place[3], place[4]
        if number and end - start <= limits.nodesize:
            continue
        rows, target = work.rows[side][start:end], work.rows[1 - side][start:end]
        sorted_rows = bag.sorted_rows[side]
        node = Node(rows, sorted_rows, first, last, tree.value[number], work.largest[number])
        predictor, cut, gain = best_split(stream, data, node, limits.mtry, bag, scratch)
        if predictor == NO_PREDICTOR:
            continue
        if is_shown:
            _settle_mean(data.y, work, tree, number)
        bag.purity[predictor] += gain
        bag.is_used[predictor] = True
        left_count, tree.cut[number] = _mark_left_rows(data, rows, predictor, cut, bag, scratch)
        tree.left[number], tree.predictor[number] = count, predictor
        if 0 < left_count < len(rows):
            part_rows(rows, target, bag.goes_left, left_count)
        else:
            last_tried = signed(bag.candidates[predictors - limits.mtry])
            left_count = _fill_empty_side(
                data, rows, target, start, left_count, last_tried, bag.sample, scratch
            )
            last = first
        middle = first
        if last > first and max(left_count, len(rows) - left_count) > limits.nodesize:
            middle += _count_distinct_left(data.levels, bag, side, first, last)
            part_sorted_rows(data.levels, bag, side, first, last, middle - first)
        _add_leaf(data.y, work, tree, count, (1 - side, start, start + left_count, first, middle))
        _add_leaf(data.y, work, tree, count + 1, (1 - side, start + left_count, end, middle, last))
        count += 2
    for leaf in range(count):
        if not tree.left[leaf]:
            _settle_mean(data.y, work, tree, leaf)
    return count


@inlined
def _count_distinct_left(levels: Array, bag: Bag, side: int, first: int, last: int) -> int:
    count = 0
    for predictor in range(len(levels)):
        if levels[predictor] == 1:
            rows = bag.sorted_rows[side, predictor][first:last]
            for i in range(len(rows)):
                count += bag.goes_left[rows[i]]
            break
    return count


@entry
def grow_regression_trees(
    stream: Array, data: Training, limits: Limits, sampling: Sampling, bag: Bag,
    work: RegressionWork, ledger: Ledger, first_tree: int, nodes: Nodes, ends: Array,
) -> int:  # fmt: skip
    """Grow a tree for each element of ``ends``, which takes where its nodes end; count them."""
    used = 0
    for number in range(len(ends)):
        tree = nodes_from(nodes, used)
        draw_sample(stream, sampling, bag)
        used += _grow_tree(stream, data, limits, bag, work, tree, len(ledger.scores.errors) > 0)
        ends[number] = used
        score_regression_tree(stream, data, bag, ledger, tree, first_tree + number)
    return len(ends)
