"""A fitted tree, with what is needed to name its parts and to use it on new data."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from rformula.formula.frame import ModelFrame
from rformula.models.fit import Fit
from rformula.models.rpart.classes import Classes
from rformula.models.rpart.coding import Variable, code_predictors
from rformula.models.rpart.layout import UNDECIDED
from rformula.models.rpart.tree import Tree
from rformula.values import Array, Context, Double, RValue, Vector
from rformula.values.factors import make_factor
from rformula.values.numerics.elementary import elementary
from rformula.values.numerics.summation import grouped_totals
from rformula.values.text.collation import session_key

ResidualType = Literal["usual", "pearson", "deviance"]


@dataclass(frozen=True, kw_only=True, eq=False)
class RpartFit(Fit):
    tree: Tree
    variables: list[Variable]
    classes: Classes | None
    control: Mapping[str, Any]
    frame: ModelFrame
    y: Array
    """Less any offset; classes count from 0."""
    unsnipped: Tree | None = None
    """The tree that importance comes from: R computes it again after pruning, but not snipping."""

    def with_tree(self, tree: Tree) -> "RpartFit":
        return self if tree is self.tree else replace(self, tree=tree, unsnipped=None)

    def snipped(self, numbers: list[int]) -> "RpartFit":
        tree = self.tree.snipped(numbers)
        return replace(self, tree=tree, unsnipped=self.unsnipped or self.tree)

    def pruned(self, cp: float) -> "RpartFit":
        return self.with_tree(self.tree.pruned(cp))

    def pruned_by_error(self, se: float) -> "RpartFit":
        return self.with_tree(self.tree.pruned_by_error(se))

    @property
    def class_levels(self) -> list[str] | None:
        return None if self.classes is None else self.classes.levels

    def predict(self, ctx: Context, data: RValue) -> Vector:
        return self.values_at(self.find_nodes(self.frame.schema.new_frame(ctx, data)))

    def probabilities(self, ctx: Context, data: RValue) -> Array:
        if self.classes is None:
            return super().probabilities(ctx, data)
        return self.probabilities_at(self.find_nodes(self.frame.schema.new_frame(ctx, data)))

    def find_nodes(self, frame: ModelFrame) -> Array:
        return self.tree.find_nodes(code_predictors(frame))

    def values_at(self, nodes: Array) -> Vector:
        values = self.tree.nodes["value"][nodes]
        return (
            Double(values) if self.classes is None else make_factor(values - 1, self.classes.levels)
        )

    def probabilities_at(self, nodes: Array) -> Array:
        """A column for each of the response's levels."""
        known = self.node_probabilities[0]
        return np.pad(known, [(0, 0), (0, len(self.class_levels or ()) - known.shape[1])])[nodes]

    @cached_property
    def node_probabilities(self) -> tuple[Array, Array]:
        """Those of the classes in each node, and those of the nodes."""
        assert self.classes is not None
        shares = self.tree.nodes["prior_weight"] / self.classes.total_weight
        return self.classes.probabilities(self.tree.branches.class_counts), shares

    @cached_property
    def class_details(self) -> Array:
        """R's yval2: by node, the class, the counts and the probabilities."""
        counts = self.tree.branches.class_counts
        return np.column_stack([self.tree.nodes["value"], counts, *self.node_probabilities])

    def residuals(self, kind: ResidualType = "usual") -> Array:
        fitted: Array = self.tree.nodes["value"][self.tree.where]
        if self.classes is None:
            return np.asarray(self.y - fitted)
        labels = self.y.astype(np.int64)
        if kind == "usual":
            return np.asarray(self.classes.loss[labels, fitted.astype(np.int64) - 1])
        own = self.node_probabilities[0][self.tree.where, labels]
        return np.asarray((1 - own) / own if kind == "pearson" else -2 * elementary("log", own))

    @cached_property
    def importance(self) -> dict[str, float]:
        """The gains of each predictor's splits, as primary or surrogate; the largest first."""
        predictors, credits = (self.unsnipped or self.tree).credits()
        totals = grouped_totals(credits, predictors, len(self.variables)).tolist()
        named = [(self.variables[p].name, totals[p]) for p in np.unique(predictors).tolist()]
        by_name = session_key()
        return dict(sorted(named, key=lambda pair: (-pair[1], by_name(pair[0]))))

    def variable_of(self, split: int) -> Variable:
        return self.variables[int(self.tree.splits["predictor"][split])]

    def level_sides(self, split: int) -> Array:
        """The side of each level at a split on a factor, ordered or not."""
        record, count = self.tree.splits[split], len(self.variable_of(split).levels or ())
        if record["below"] == UNDECIDED:
            return np.asarray(self.tree.branches.level_sides[split, :count])
        is_below = np.arange(1, count + 1) < record["cut"]
        return np.asarray(np.where(is_below, record["below"], -record["below"]))
