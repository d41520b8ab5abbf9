"""Grown trees as flat arrays, and the way of rows through them."""

from typing import NamedTuple

import numpy as np

from rformula.models.draws import entry, inlined, inner, signed
from rformula.models.random_forest.contest import elect
from rformula.values import Array

UNSHUFFLED = signed(-1)  # a plain int would be a type of its own to numba


class Nodes(NamedTuple):
    """The nodes of one tree, or of several in a row; each tree's are numbered breadth first."""

    left: Array
    """The left child's number within its tree, or 0 at a leaf. The right child follows it."""
    predictor: Array
    cut: Array
    """``x <= cut`` goes left. For a factor, the bit mask of the levels that do."""
    value: Array
    """The mean of the centred response, or a leaf's class."""

    @classmethod
    def empty(cls, count: int) -> "Nodes":
        return cls(*(np.empty(count, kind) for kind in (np.uint32, np.uint32, float, float)))


class Route(NamedTuple):
    """Rows on their way through a tree."""

    rows: Array
    donors: Array
    """The row from which each takes its value of a shuffled predictor."""
    leaves: Array
    moving: Array

    @classmethod
    def of_rows(cls, count: int) -> "Route":
        return cls(*(np.arange(count, dtype=np.uint32) for _ in cls._fields))


@inlined
def nodes_from(nodes: Nodes, start: int) -> Nodes:
    return Nodes(
        nodes.left[start:], nodes.predictor[start:], nodes.cut[start:], nodes.value[start:]
    )


@inner
def find_leaves(
    tree: Nodes, x: Array, levels: Array, route: Route, count: int, shuffled: int
) -> None:
    """Fill ``route.leaves`` for the first ``count`` rows of the route.

    All rows go down one level at a time, so that no step waits for the one before it.
    """
    rows, donors, leaves, moving = route
    for i in range(count):
        leaves[i], moving[i] = 0, i
    while count and tree.left[0]:
        still_moving = 0
        for place in range(count):
            i = moving[place]
            node = leaves[i]
            predictor, cut = tree.predictor[node], tree.cut[node]
            value = x[predictor, donors[i] if predictor == shuffled else rows[i]]
            step = int(value > cut)
            if levels[predictor] > 1:
                step = 1 - (int(cut) >> int(value) & 1)
            child = np.uint32(tree.left[node] + step)
            leaves[i] = child
            moving[np.uintp(still_moving)] = i
            still_moving += int(tree.left[child] != 0)
        count = still_moving


@entry
def tally_trees(
    nodes: Nodes,
    starts: Array,
    x: Array,
    levels: Array,
    centre: float,
    route: Route,
    totals: Array,
    leaves: Array,
) -> None:
    """Add the trees' votes to ``totals``, or their predictions if it has a single column.

    ``leaves`` takes each row's leaf in each tree, unless it is empty.
    """
    count = len(totals)
    for number in range(len(starts)):
        tree = nodes_from(nodes, starts[number])
        find_leaves(tree, x, levels, route, count, UNSHUFFLED)
        for row in range(count):
            value = tree.value[route.leaves[row]]
            if totals.shape[1] == 1:
                totals[row, 0] += value + centre
            else:
                totals[row, int(value)] += 1
            if len(leaves):
                leaves[number, row] = route.leaves[row]


@entry
def elect_classes(stream: Array, votes: Array, total: float, cutoff: Array, winners: Array) -> None:
    for row in range(len(votes)):
        winners[row] = elect(stream, votes[row], total, cutoff)
