"""Growing a tree, with its table of complexities and their cross-validated errors."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from rformula.kernels import kernel_array, warm_up
from rformula.models.rpart.coding import TrainingData, Variable
from rformula.models.rpart.cross_validation import (
    cross_validate,
    draw_folds,
    plan_folds,
    pruned_values,
)
from rformula.models.rpart.grower import Grower, Job, sort_predictors, workers
from rformula.models.rpart.kernels.growth import summarise
from rformula.models.rpart.layout import Branches, Limits, Response
from rformula.models.rpart.options import Control
from rformula.models.rpart.tree import Tree
from rformula.values import Array, RError, UnsupportedError
from rformula.values.random.stream import RandomStream

MAX_GROUPED_LEVELS = 36
"""With three classes or more every set of levels is tried, which takes hours beyond this."""

_LONG_WORK = 300_000  # cells of data, over all trees


def train(
    data: TrainingData,
    control: Mapping[str, Any],
    folds: Array | None = None,
    costs: Sequence[float] | None = None,
) -> Tree:
    """``control`` is a resolved `Control`; ``folds``, from `draw_folds`, stands for its xval."""
    root_risk = _root_risk(data.response)
    alpha = control["cp"] * root_risk
    with np.errstate(all="ignore"):
        plan = plan_folds(folds, data.response.weights, alpha)
        with _grower(data, control, folds, costs, 1 + len(plan)) as grower:
            grown = grower.grow([Job(None, alpha), *plan])
            main = next(grown)
            table = _complexity_table(main.branches.nodes, alpha)
            if plan:
                errors = cross_validate(grower, main, zip(plan, grown, strict=True), table[:, 0])
                table = np.column_stack([table, *errors])
        scale = np.float64(1) / root_risk
        table[:, 0] *= scale
        table[:, 2:] *= scale
        main.branches.nodes["complexity"] *= scale
    _settle_ordered_cuts(main.branches, data.variables)
    return Tree(main.branches, table, main.where, grower.limits.use_surrogates)


def held_out_values(
    data: TrainingData, control: Mapping[str, Any], folds: Array, costs: Sequence[float] | None,
    complexities: Array,
) -> Array:  # fmt: skip
    """By row and complexity, what the tree of the other folds predicts when it is pruned there."""
    root_risk = _root_risk(data.response)
    plan = plan_folds(folds, data.response.weights, control["cp"] * root_risk)
    thresholds, values = complexities * root_risk, np.zeros((len(folds), len(complexities)))
    with _grower(data, control, folds, costs, len(plan)) as grower:
        for job, growth in zip(plan, grower.grow(plan), strict=True):
            thresholds, rows = thresholds * job.ratio, np.flatnonzero(folds == job.fold)
            x, use_surrogates = grower.predictors.values[:, rows], grower.limits.use_surrogates
            values[rows] = pruned_values(growth.branches, x, use_surrogates, thresholds)
    return values


def _root_risk(response: Response) -> float:
    rows = np.arange(len(response.values), dtype=np.int32)
    return summarise(response, rows, np.empty(len(response.search_factors)))[-1]


@contextmanager
def _grower(
    data: TrainingData, control: Mapping[str, Any], folds: Array | None,
    costs: Sequence[float] | None, trees: int,
) -> Iterator[Grower]:  # fmt: skip
    limits, cancelled = _limits(control, costs, len(data.x)), np.zeros(1, bool)
    work = (data.x.size + _level_sets(data)) * (1 + len(data.response.search_factors) // 8)
    with workers(work * trees > _LONG_WORK, cancelled) as mapper:
        predictors = sort_predictors(data.x, data.level_counts, mapper)
        yield Grower(predictors, data.response, limits, folds, cancelled, mapper)


def _limits(control: Mapping[str, Any], costs: Sequence[float] | None, count: int) -> Limits:
    divisors = np.ones(count) if costs is None else kernel_array(np.ravel(costs), np.float64)
    if len(divisors) != count:
        raise RError("Cost vector is the wrong length")
    if not (divisors > 0).all():
        raise RError("Cost vector must be positive")

    def whole(name: str, most: int = 2**31) -> int:
        return int(min(max(control[name], 0), most))

    return Limits(
        min_split=whole("minsplit"),
        min_bucket=whole("minbucket"),
        max_depth=whole("maxdepth"),
        max_competitors=whole("maxcompete", count),
        max_surrogates=whole("maxsurrogate", count),
        use_surrogates=whole("usesurrogate"),
        surrogate_style=whole("surrogatestyle"),
        costs=divisors,
    )


def _level_sets(data: TrainingData) -> int:
    """How many sets of levels the search of the root tries."""
    sets = 0
    for variable, count, codes in zip(data.variables, data.level_counts, data.x, strict=True):
        if count and len(data.response.search_factors) > 2:
            present = np.count_nonzero(~np.isnan(np.unique(codes)))
            if present > MAX_GROUPED_LEVELS:
                raise UnsupportedError(
                    f"factor '{variable.name}' has {present} levels, and with three or more "
                    f"classes rformula's rpart() takes at most {MAX_GROUPED_LEVELS}",
                    hint="Every set of levels is tried. Merge levels, or leave the factor out.",
                )
            sets += 2 ** int(present)
    return sets


def _complexity_table(nodes: Array, alpha: float) -> Array:
    """For each distinct complexity, the splits and the risk of the tree of all nodes above it."""
    complexities = nodes["complexity"]
    if len(nodes) == 1:
        return np.array([[complexities[0], 0, nodes["risk"][0]]])
    negated = np.unique(-np.maximum(complexities, alpha))
    split_from = np.searchsorted(negated, -complexities, side="right")
    split_from[nodes["right"] == 0] = len(negated)
    leaf_from = np.append(0, split_from[nodes["parent"][1:]])
    risks = np.zeros(len(negated))
    leaves = leaf_from < split_from
    spans = (part[leaves].tolist() for part in (leaf_from, split_from, nodes["risk"]))
    for start, end, risk in zip(*spans, strict=True):
        risks[start:end] += risk
    split_counts = np.cumsum(np.bincount(split_from))[:-1]
    return np.column_stack([-negated, split_counts, risks])


def _settle_ordered_cuts(tree: Branches, variables: Sequence[Variable]) -> None:
    """A level that lies exactly on the cut, absent from the node, belongs below it from now on."""
    is_ordered = np.array([variable.ordered for variable in variables])
    if is_ordered.any():
        cuts, chosen = tree.splits["cut"], is_ordered[tree.splits["predictor"]]
        cuts[chosen] = np.floor(cuts[chosen]) + 0.5


@warm_up
def _example() -> None:
    x = np.arange(4.0).reshape(1, 4)
    data = TrainingData([Variable("x")], x, Response(x[0], np.ones(4), is_weighted=False), None)
    train(data, Control(minsplit=2).resolved(), draw_folds(RandomStream(1), 2, 4)).find_nodes(x)
