"""A grown tree: using it, pruning it, and what it says about the predictors."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rformula.kernels import kernel_array
from rformula.models.rpart.kernels.routing import find_nodes
from rformula.models.rpart.layout import Branches
from rformula.values import Array

TABLE_COLUMNS = ("CP", "nsplit", "rel error", "xerror", "xstd")
_PAST_THE_ROW = 1e-9


@dataclass(frozen=True, eq=False)
class Tree:
    branches: Branches
    """Complexities are relative to the root's risk here, as ``cp`` is."""
    table: Array
    """R's cptable, with the first three `TABLE_COLUMNS`, or with all after cross-validation."""
    where: Array
    """The node at which each training row ended."""
    use_surrogates: int
    pruned_from: "Tree | None" = None
    """The tree as it was grown."""

    @property
    def is_pruned(self) -> bool:
        return self.pruned_from is not None

    @property
    def nodes(self) -> Array:
        return self.branches.nodes

    @property
    def splits(self) -> Array:
        return self.branches.splits

    @cached_property
    def is_inner(self) -> Array:
        inner: Array = self.nodes["right"] > 0
        return inner

    def find_nodes(self, x: Array) -> Array:
        """The node at which each new row ends; ``x`` has a row for each predictor."""
        found = np.empty(x.shape[1], np.int64)
        find_nodes(self.branches, kernel_array(x, np.float64), self.use_surrogates, found)
        return found

    def pruned(self, cp: float) -> "Tree":
        """Without the splits of complexity ``cp`` or less."""
        cut = self.is_inner & (self.nodes["complexity"] <= cp)
        if not cut.any():
            return self
        table = self.table[: np.count_nonzero(self.table[:, 0] > cp) + 1].copy()
        table[-1, 0] = max(cp, table[-1, 0])
        return replace(self._cut_at(cut), table=table)

    def snipped(self, numbers: Iterable[int]) -> "Tree":
        """With the nodes of these numbers as leaves. The table stays as it is."""
        return self._cut_at(self.is_inner & np.isin(self.nodes["number"], list(numbers)))

    def pruned_by_error(self, se: float) -> "Tree":
        """The smallest tree whose cross-validated error is within ``se`` errors of the lowest."""
        if self.table.shape[1] < len(TABLE_COLUMNS) or np.isnan(self.table[:, 3]).all():
            return self
        cp, _, _, errors, spreads = self.table.T
        best = np.nanargmin(errors)
        within = np.flatnonzero(errors <= errors[best] + se * spreads[best])
        return self.pruned(cp[within[0]] + _PAST_THE_ROW) if len(within) else self

    def _cut_at(self, cut: Array) -> "Tree":
        nodes, class_counts, splits, level_sides = self.branches
        kept = np.ones(len(nodes), bool)
        while (lost := kept[1:] & (cut | ~kept)[nodes["parent"][1:]]).any():
            kept[1:] &= ~lost
        places = np.cumsum(kept) - 1  # a lost node gets the place of the leaf above it
        splits_kept = np.repeat(kept & ~cut, _split_counts(nodes))
        nodes = nodes[kept]
        for field in ("right", "competitors", "surrogates"):
            nodes[field][cut[kept]] = 0
        nodes["right"] = places[nodes["right"]]
        nodes["parent"][1:] = places[nodes["parent"][1:]]
        counts = _split_counts(nodes)
        nodes["split"] = np.cumsum(counts) - counts
        branches = Branches(
            nodes, class_counts[kept], splits[splits_kept], level_sides[splits_kept]
        )
        return replace(
            self, branches=branches, where=places[self.where], pruned_from=self.pruned_from or self
        )

    def credits(self) -> tuple[Array, Array]:
        """The predictor of each primary split and each surrogate, and the importance it earns."""
        nodes = self.nodes[self.is_inner]
        gains = self.splits["improve"][nodes["split"]]
        if not self.branches.class_counts.shape[1]:
            gains = gains * nodes["risk"]
        counts = nodes["surrogates"]
        offsets = nodes["split"] + nodes["competitors"] + 1 - (np.cumsum(counts) - counts)
        surrogates = np.repeat(offsets, counts) + np.arange(counts.sum())
        earned = np.repeat(gains, counts) * self.splits["adjusted"][surrogates]
        used = np.concatenate([nodes["split"], surrogates])
        return self.splits["predictor"][used], np.concatenate([gains, earned])


def _split_counts(nodes: Array) -> Array:
    counts: Array = (nodes["right"] > 0) + nodes["competitors"] + nodes["surrogates"]
    return counts
