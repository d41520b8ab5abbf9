"""What a branch is worth.

A node's complexity is the risk that its branch removes, for each split in it. A weak split stays
if the splits below it pay for it, so this is known only after both children are grown; a branch
whose complexity is at most alpha is then undone. Each node also inherits a ceiling on what its
branch could be worth, and is not searched when that is at most alpha.
"""

from rformula.models.rpart.kernels import inner
from rformula.values.base import Array


@inner
def make_leaf(nodes: Array, progress: Array, index: int) -> None:
    node, state = nodes[index], progress[index]
    node["right"] = node["competitors"] = node["surrogates"] = node["majority"] = 0
    state["branch_risk"], state["branch_splits"] = node["risk"], 0


@inner
def right_ceiling(nodes: Array, progress: Array, parent: int) -> float:
    risk, left = nodes[parent]["risk"], progress[parent + 1]
    per_split = (risk - left["branch_risk"]) / (left["branch_splits"] + 1)
    ceiling: float = min(
        max(per_split, risk - nodes[parent + 1]["risk"]), progress[parent]["ceiling"]
    )
    return ceiling


@inner
def climb(
    nodes: Array, progress: Array, last: int, split_count: int, alpha: float
) -> tuple[int, int, int]:
    """Finish every branch that ends at the last node.

    Gives the node that still lacks a right child (-1 if none), the last node and the number of
    splits. Both of these fall when a branch is undone.
    """
    index = nodes[last]["parent"]
    while index >= 0 and nodes[index]["right"]:
        _weigh_branch(nodes, progress, index)
        if nodes[index]["complexity"] <= alpha:
            make_leaf(nodes, progress, index)
            last, split_count = index, nodes[index]["split"]
        index = nodes[index]["parent"]
    return index, last, split_count


@inner
def _weigh_branch(nodes: Array, progress: Array, index: int) -> None:
    """Set a node's complexity. A child of lower complexity would be pruned first, so is a leaf."""
    node, state = nodes[index], progress[index]
    left, right = index + 1, node["right"]
    children = (
        (left, right) if nodes[right]["complexity"] > nodes[left]["complexity"] else (right, left)
    )
    for turn in range(3):
        state["branch_risk"] = progress[left]["branch_risk"] + progress[right]["branch_risk"]
        state["branch_splits"] = (
            progress[left]["branch_splits"] + progress[right]["branch_splits"] + 1
        )
        node["complexity"] = (node["risk"] - state["branch_risk"]) / state["branch_splits"]
        if turn == 2 or not nodes[children[turn]]["complexity"] < node["complexity"]:
            return
        child = children[turn]
        progress[child]["branch_risk"], progress[child]["branch_splits"] = nodes[child]["risk"], 0


@inner
def cap_complexities(nodes: Array, count: int) -> None:
    for index in range(1, count):
        node = nodes[index]
        node["complexity"] = min(node["complexity"], nodes[node["parent"]]["complexity"])
