"""A grown forest, and its predictions for coded rows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from rformula.kernels import kernel_array
from rformula.models.random_forest.trees import Nodes, Route, elect_classes, tally_trees
from rformula.values import Array

_ROW_VISITS_PER_CALL = 2_000_000  # so that Ctrl-C is seen
_BLOCK_CELLS = 2**15  # a block of rows stays in the cache while the trees pass over it
_LEAST_BLOCK_ROWS = 512


class Tally(NamedTuple):
    totals: Array
    """For each row, the votes by class, or the sum of the trees' predictions."""
    leaves: Array
    """For each tree, each row's leaf; empty unless asked for."""


@dataclass(frozen=True, eq=False)
class Forest:
    nodes: Nodes
    starts: Array
    """Where each tree's nodes start, and then where the last one's end."""
    levels: Array
    class_count: int
    """0 in regression."""
    centre: float
    """What was taken off the response."""

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    def first(self, count: int) -> "Forest":
        """The forest that the same seed gives with ``ntree = count``."""
        nodes = Nodes(*(field[: self.starts[count]] for field in self.nodes))
        return replace(self, nodes=nodes, starts=self.starts[: count + 1])

    def tree(self, number: int) -> "Forest":
        start, end = self.starts[number : number + 2]
        nodes = Nodes(*(field[start:end] for field in self.nodes))
        return replace(self, nodes=nodes, starts=np.array([0, end - start]))

    def split_counts(self) -> Array:
        """For each predictor and tree, the number of splits."""
        splits = np.flatnonzero(self.nodes.left)
        counts = np.zeros((len(self.levels), self.size), np.int64)
        trees = np.searchsorted(self.starts, splits, "right") - 1
        np.add.at(counts, (self.nodes.predictor[splits], trees), 1)
        return counts

    def tally(self, x: Array, *, keep_leaves: bool = False) -> Tally:
        """``x`` is coded as `Training.x` is."""
        totals = np.zeros((x.shape[1], max(self.class_count, 1)))
        leaves = np.empty((self.size if keep_leaves else 0, x.shape[1]), np.int32)
        nodes = Nodes(*(kernel_array(field, field.dtype) for field in self.nodes))
        starts, levels = kernel_array(self.starts[:-1], np.int64), np.array(self.levels)
        height = max(_BLOCK_CELLS // len(x), _LEAST_BLOCK_ROWS)
        route, step = Route.of_rows(min(height, len(totals))), _ROW_VISITS_PER_CALL // height
        for row in range(0, len(totals), height):
            rows = slice(row, row + height)
            block, sums = kernel_array(x[:, rows], np.float64), totals[rows]
            for first in range(0, self.size, step):
                trees = slice(first, first + step)
                found = np.empty(leaves[trees, rows].shape, np.int32)
                tally_trees(nodes, starts[trees], block, levels, self.centre, route, sums, found)
                leaves[trees, rows] = found
        return Tally(totals, leaves)

    def leaf_values(self, leaves: Array) -> Array:
        """For each tree and row, the class or the centred prediction."""
        values: Array = self.nodes.value[self.starts[:-1, None] + leaves]
        return values

    def running_means(self, x: Array) -> Iterator[Array]:
        """The centred predictions after each tree, rounded as R does for a test set."""
        means = np.zeros(x.shape[1])
        for count, values in enumerate(self.leaf_values(self.tally(x, keep_leaves=True).leaves)):
            means = (count * means + values) / (count + 1)
            yield means

    def elect(self, stream: Array, votes: Array, cutoff: Array) -> Array:
        """Zero-based classes. Ties draw from ``stream``, a `RandomStream.state`."""
        winners = np.empty(len(votes), np.int64)
        elect_classes(stream, votes, float(self.size), np.array(cutoff), winners)
        return winners


def proximities(leaves: Array, counted: Array | None = None) -> Array:
    """How often two rows share a leaf, among the trees in which both are ``counted``."""
    trees, rows = leaves.shape
    shared = np.zeros((rows, rows))
    for tree in range(trees):
        present = np.arange(rows) if counted is None else np.flatnonzero(counted[tree])
        order = present[np.argsort(leaves[tree, present])]
        ordered = leaves[tree, order]
        first = np.searchsorted(ordered, ordered)
        sizes = np.searchsorted(ordered, ordered, "right") - first
        partners = np.arange(sizes.sum()) + np.repeat(first + sizes - sizes.cumsum(), sizes)
        shared[np.repeat(order, sizes), order[partners]] += 1
    shared /= trees if counted is None else np.maximum(counted.T.astype(float) @ counted, 1)
    np.fill_diagonal(shared, 1)
    return shared
