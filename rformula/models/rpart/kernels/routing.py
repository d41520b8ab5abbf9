"""Sending rows down a tree."""

from rformula.models.rpart.kernels import entry, inlined, inner
from rformula.models.rpart.layout import LEFT, RIGHT, UNDECIDED, Branches, Response
from rformula.values.base import Array


@inlined
def side_of(splits: Array, level_sides: Array, split: int, x: Array, row: int) -> int:
    """UNDECIDED for a missing value, and for a level that the node did not have."""
    value, below = x[splits[split]["predictor"], row], splits[split]["below"]
    if value != value:
        return UNDECIDED
    side: int = level_sides[split, int(value) - 1] if below == UNDECIDED else below
    return -side if below != UNDECIDED and value >= splits[split]["cut"] else side


@inlined
def route(tree: Branches, index: int, x: Array, row: int, use_surrogates: int) -> tuple[int, int]:
    """A row's side by the first of a node's splits that can place it, and that split."""
    node = tree.nodes[index]
    side = side_of(tree.splits, tree.level_sides, node["split"], x, row)
    if side == UNDECIDED and use_surrogates:
        first = node["split"] + node["competitors"] + 1
        for split in range(first, first + node["surrogates"]):
            side = side_of(tree.splits, tree.level_sides, split, x, row)
            if side != UNDECIDED:
                return side, split
    return side, node["split"]


@entry
def find_nodes(tree: Branches, x: Array, use_surrogates: int, found: Array) -> None:
    """The node at which each new row ends. The majority is by rows here, and a draw stays."""
    nodes = tree.nodes
    for row in range(len(found)):
        index = 0
        right = nodes[0]["right"]
        while right:
            side = route(tree, index, x, row, use_surrogates)[0]
            if side == UNDECIDED and use_surrogates == 2:
                side = nodes[right]["size"] - nodes[index + 1]["size"]
            if side == UNDECIDED:
                break
            index = index + 1 if side < 0 else right
            right = nodes[index]["right"]
        found[row] = index


@entry
def score_rows(
    tree: Branches,
    x: Array,
    response: Response,
    use_surrogates: int,
    rows: Array,
    thresholds: Array,
    totals: Array,
) -> None:
    """Add the errors of held-out rows under the tree as pruned at each decreasing threshold.

    ``totals`` has three rows: the last row's errors, their weighted sums, and those of their
    squares. A row that cannot be placed keeps the errors of the row before it, as in R.
    """
    nodes, errors, sums, squares = tree.nodes, totals[0], totals[1], totals[2]
    for row in rows:
        index = done = 0
        while True:
            node = nodes[index]
            end = len(thresholds)
            if node["right"]:
                end = _first_below(thresholds, node["complexity"], done)
            error = _error(response, response.values[row], node["value"])
            for step in range(done, end):
                errors[step] = error
            done = end
            if done == len(thresholds):
                break
            side = route(tree, index, x, row, use_surrogates)[0]
            if side == UNDECIDED:
                if use_surrogates < 2:
                    break
                side = LEFT if node["majority"] == LEFT else RIGHT
            index = index + 1 if side == LEFT else node["right"]
        weight = response.weights[row]
        for step in range(len(thresholds)):
            sums[step] += errors[step] * weight
            squares[step] += errors[step] * errors[step] * weight


@inner
def _first_below(thresholds: Array, complexity: float, low: int) -> int:
    high = len(thresholds)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if thresholds[middle] < complexity else (middle + 1, high)
    return low


@inner
def _error(response: Response, actual: float, predicted: float) -> float:
    if len(response.search_factors) == 0:
        return (actual - predicted) * (actual - predicted)
    # R reads the loss matrix transposed here.
    loss: float = response.loss[int(predicted) - 1, int(actual)]
    return loss * float(response.prior_factors[int(actual)])
