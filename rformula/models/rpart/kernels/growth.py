"""Growing a tree, depth first and left first.

The rows of a node are one range in every predictor's order.
"""

import math

from rformula.models.rpart.kernels import entry, inner
from rformula.models.rpart.kernels.complexity import (
    cap_complexities,
    climb,
    make_leaf,
    right_ceiling,
)
from rformula.models.rpart.kernels.primary_splits import find_primary_splits
from rformula.models.rpart.kernels.routing import route, side_of
from rformula.models.rpart.kernels.surrogates import find_surrogates
from rformula.models.rpart.layout import (
    LEFT,
    RIGHT,
    ROW_BITS,
    UNDECIDED,
    Branches,
    Limits,
    Outcome,
    Predictors,
    Response,
    Sample,
    Tallies,
    Workspace,
)
from rformula.values.base import Array


@entry
def summarise(
    response: Response, entries: Array, counts: Array
) -> tuple[float, float, float, float]:
    """The weight, prior weight, value and risk of some rows; it also fills ``counts``."""
    y, weights = response.values, response.weights
    weight = total = risk = 0.0
    for label in range(len(counts)):
        counts[label] = 0.0
    for place in range(len(entries)):
        row = entries[place] & ROW_BITS
        weight += weights[row]
        if len(counts):
            counts[int(y[row])] += weights[row]
            total += weights[row] * response.prior_factors[int(y[row])]
        else:
            total += y[row] * weights[row]
    if len(counts) == 0:
        mean = total / weight
        for place in range(len(entries)):
            row = entries[place] & ROW_BITS
            risk += (y[row] - mean) * (y[row] - mean) * weights[row]
        return weight, weight, mean, risk
    best = 0
    for predicted in range(len(counts)):
        loss = 0.0
        for label in range(len(counts)):
            loss += counts[label] * response.loss[label, predicted] * response.prior_factors[label]
        if predicted == 0 or loss < risk:
            best, risk = predicted, loss
    return weight, total, best + 1.0, risk


@entry
def grow(
    predictors: Predictors,
    response: Response,
    limits: Limits,
    rows: Array,
    alpha: float,
    largest_gain: float,
    tree: Branches,
    work: Workspace,
    sample: Sample,
    tallies: Tallies,
) -> Outcome:
    """Grow a tree on some rows. With rows left out, it gets only the surrogates that it needs."""
    nodes, progress, order = tree.nodes, work.progress, work.order
    is_fold = len(rows) < len(work.sides)
    _select_rows(predictors.order, rows, work)
    nodes[0]["number"], nodes[0]["parent"], nodes[0]["size"] = 1, -1, len(rows)
    progress[0]["start"], progress[0]["depth"], progress[0]["ceiling"] = 0, 0, math.inf
    index = split_count = 0
    weakest_gain = math.inf
    while True:
        node, state = nodes[index], progress[index]
        start = state["start"]
        entries = order[0, start : start + node["size"]] if index else rows
        node["weight"], node["prior_weight"], node["value"], node["risk"] = summarise(
            response, entries, tree.class_counts[index]
        )
        node["split"], node["complexity"] = split_count, alpha
        make_leaf(nodes, progress, index)
        state["ceiling"] = state["ceiling"] if index else node["risk"]
        worth = min(node["risk"], state["ceiling"])
        kept = 0
        if node["size"] >= limits.min_split and state["depth"] < limits.max_depth and worth > alpha:
            if index and not progress[node["parent"]]["is_divided"]:  # put off, as leaves need none
                for predictor in range(1, len(order)):
                    _divide(work, predictor, node["parent"], nodes[node["parent"]]["size"])
                progress[node["parent"]]["is_divided"] = True
            kept, largest_gain = find_primary_splits(
                predictors,
                response,
                limits,
                tree,
                index,
                order,
                start,
                largest_gain,
                sample,
                tallies,
            )
        if kept:
            primary = tree.splits[split_count]
            weakest_gain = min(
                weakest_gain, primary["improve"] * limits.costs[primary["predictor"]]
            )
            node["competitors"] = kept - 1
            _send_rows(predictors, response.weights, limits, tree, index, is_fold, work, tallies)
            split_count += kept + node["surrogates"]
            parent, ceiling = index, worth
        else:
            parent, index, split_count = climb(nodes, progress, index, split_count, alpha)
            if parent < 0:
                cap_complexities(nodes, index + 1)
                _locate_rows(nodes, index + 1, work)
                return Outcome(index + 1, split_count, largest_gain, weakest_gain)
            nodes[parent]["right"] = index + 1
            ceiling = right_ceiling(nodes, progress, parent)
        index += 1
        if index == len(nodes) or tallies.cancelled[0]:
            return Outcome(0, 0, largest_gain, weakest_gain)
        _add_child(nodes, progress, parent, index, ceiling - alpha)


@inner
def _select_rows(full_order: Array, rows: Array, work: Workspace) -> None:
    for row in range(len(work.sides)):
        work.sides[row] = 0
    for row in rows:
        work.sides[row] = 1
    for predictor in range(len(full_order)):
        selected, size = work.order[predictor], 0
        for item in full_order[predictor]:
            selected[size] = item
            size += work.sides[item & ROW_BITS]


@inner
def _add_child(nodes: Array, progress: Array, parent: int, index: int, ceiling: float) -> None:
    node, state, above = nodes[index], progress[index], progress[parent]
    is_right = nodes[parent]["right"] == index
    node["number"], node["parent"] = 2 * nodes[parent]["number"] + is_right, parent
    node["size"] = above["right_size"] if is_right else above["left_size"]
    state["start"] = above["start"] + is_right * above["left_size"]
    state["depth"], state["ceiling"] = above["depth"] + 1, ceiling


@inner
def _send_rows(
    predictors: Predictors,
    weights: Array,
    limits: Limits,
    tree: Branches,
    index: int,
    is_fold: bool,
    work: Workspace,
    tallies: Tallies,
) -> None:
    """Choose a node's surrogates, and give each of its rows a side."""
    node, state, sides, x = tree.nodes[index], work.progress[index], work.sides, predictors.values
    split, start = node["split"], state["start"]
    predictor = tree.splits[split]["predictor"]
    entries = work.order[predictor, start : start + node["size"]]
    left = right = 0.0
    for item in entries:
        row = item & ROW_BITS
        sides[row] = side_of(tree.splits, tree.level_sides, split, x, row)
        left += weights[row] * (sides[row] == LEFT)
        right += weights[row] * (sides[row] == RIGHT)
    may_fail = predictors.has_gaps[predictor]
    for level in range(predictors.level_counts[predictor]):
        may_fail |= tree.level_sides[split, level] == UNDECIDED
    if limits.max_surrogates > 0 and (may_fail or not is_fold):
        node["majority"] = LEFT if left > right else RIGHT if right > left else UNDECIDED
        node["surrogates"] = find_surrogates(
            predictors,
            weights,
            limits,
            tree,
            index,
            work.order,
            start,
            sides,
            (left, right),
            tallies,
        )
    left_size = right_size = 0
    for item in entries:
        row = item & ROW_BITS
        if item < 0:  # a row of no weight, whose level the split lacks, stays
            sides[row], used = route(tree, index, x, row, limits.use_surrogates)
            if sides[row] != UNDECIDED:
                tree.splits[used]["count"] += 1
            elif limits.use_surrogates == 2:
                sides[row] = node["majority"]
        left_size += sides[row] == LEFT
        right_size += sides[row] == RIGHT
    state["left_size"], state["right_size"], state["is_divided"] = left_size, right_size, False
    _divide(work, 0, index, node["size"])


@inner
def _divide(work: Workspace, predictor: int, index: int, size: int) -> None:
    """Reorder a node's rows stably: left, right, and then those that stay."""
    state, sides, spare = work.progress[index], work.sides, work.spare
    entries = work.order[predictor, state["start"] : state["start"] + size]
    left = others = 0
    for place in range(
        size
    ):  # writing to both places is faster than a branch that cannot be foreseen
        item = entries[place]
        goes_left = sides[item & ROW_BITS] == LEFT
        entries[left & ROW_BITS] = spare[others & ROW_BITS] = item
        left += goes_left
        others += not goes_left
    rest = entries[left:]
    if others == state["right_size"]:
        for place in range(others):
            rest[place] = spare[place]
        return
    right, staying = 0, state["right_size"]
    for item in spare[:others]:
        goes_right = sides[item & ROW_BITS] == RIGHT
        rest[right if goes_right else staying] = item
        right += goes_right
        staying += not goes_right


@inner
def _locate_rows(nodes: Array, count: int, work: Workspace) -> None:
    for index in range(count):
        state = work.progress[index]
        placed = state["left_size"] + state["right_size"] if nodes[index]["right"] else 0
        for item in work.order[0, state["start"] + placed : state["start"] + nodes[index]["size"]]:
            work.where[item & ROW_BITS] = index
