"""The arrays that the kernels share."""

from typing import NamedTuple

import numpy as np

from rformula.values.base import Array

LEFT, UNDECIDED, RIGHT = -1, 0, 1

ROW_BITS = 0x7FFFFFFF
"""An entry of a row order is the row's number, with the sign bit set where the value is missing."""

NEGLIGIBLE = 1e-10
"""A gain below this share of the largest gain so far is taken for rounding error."""

NODE = np.dtype(
    [
        ("number", np.int64),  # the root is 1, and the children of k are 2k and 2k + 1
        ("parent", np.int64),
        ("right", np.int64),  # 0 for a leaf; the left child is always the next node
        ("size", np.int64),
        ("weight", np.float64),
        ("prior_weight", np.float64),  # with each class's weights scaled to its prior
        ("risk", np.float64),
        ("value", np.float64),  # the mean, or the class counted from 1
        ("complexity", np.float64),
        ("split", np.int64),  # the primary split; its competitors and then its surrogates follow
        ("competitors", np.int64),
        ("surrogates", np.int64),
        ("majority", np.int64),  # the side for a row that no split can place
    ]
)

SPLIT = np.dtype(
    [
        ("predictor", np.int64),
        ("count", np.int64),  # rows with the value; for a surrogate, the rows that it placed
        ("below", np.int64),  # the side of values below the cut; UNDECIDED for a factor
        ("cut", np.float64),
        ("improve", np.float64),  # for a surrogate, its agreement
        ("adjusted", np.float64),
    ]
)


class Predictors(NamedTuple):
    values: Array
    """A row for each predictor, with NaN for a gap. A factor has its codes, from 1."""
    level_counts: Array
    """0 for a predictor that is cut as a number, as an ordered factor is."""
    order: Array
    """For each predictor, the entries of the rows by increasing value; see `ROW_BITS`."""
    has_gaps: Array


class Response(NamedTuple):
    values: Array
    """Numbers, or classes counted from 0."""
    weights: Array
    is_weighted: bool
    """If not, every weight is 1."""
    search_factors: Array = np.empty(0)
    """What each class's weights are multiplied by in the split search. Empty for regression."""
    lightest: float = 1.0
    """The least positive weight of a row in the search."""
    prior_factors: Array = np.empty(0)
    """Each class's prior over its share of the data."""
    loss: Array = np.empty((0, 0))
    """By true and predicted class."""
    information: bool = False
    """Whether impurity is entropy, and not the Gini index."""


class Limits(NamedTuple):
    min_split: int
    min_bucket: int
    max_depth: int
    max_competitors: int
    max_surrogates: int
    use_surrogates: int
    """0: a row without the primary value stays; 1: surrogates place it; 2: then the majority."""
    surrogate_style: int
    """1 judges a surrogate only on the rows that have it."""
    costs: Array


class Branches(NamedTuple):
    """A tree's nodes, depth first and left first, and its splits."""

    nodes: Array
    class_counts: Array
    """By node and class."""
    splits: Array
    level_sides: Array
    """By split and level. Meaningful only for the levels of a factor."""


class Sample(NamedTuple):
    """The rows that one predictor is judged on, in its order; longer than need be."""

    rows: Array
    values: Array
    """Of the response."""
    weights: Array


class Tallies(NamedTuple):
    """Room for sums over classes and levels."""

    lower: Array
    upper: Array
    level_sums: Array
    """By level, a sum for each class; for regression one sum, for surrogates two."""
    level_weights: Array
    level_sizes: Array
    level_keys: Array
    levels: Array
    """The levels present, in the order in which they are moved."""
    moved: Array
    cancelled: Array
    """One flag, which another thread sets to end the work early."""


PROGRESS = np.dtype(
    [
        ("start", np.int64),
        ("depth", np.int64),
        ("left_size", np.int64),
        ("right_size", np.int64),
        ("is_divided", np.int64),  # whether every order is divided, and not only the first
        ("ceiling", np.float64),
        ("branch_risk", np.float64),
        ("branch_splits", np.int64),
    ]
)


class Workspace(NamedTuple):
    progress: Array
    """By node."""
    order: Array
    sides: Array
    """By row, its side at the last split that it met."""
    spare: Array
    where: Array
    """By row, the node at which it ends."""


class Outcome(NamedTuple):
    nodes: int
    """0 if the tree did not fit in its arrays, or was cancelled."""
    splits: int
    largest_gain: float
    weakest_gain: float
    """Of the primary splits, undone or not."""
