"""From coded data and a plan to a forest. Nothing here needs a session, so threads may run it."""

import functools
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rformula.kernels import kernel_array, warm_up
from rformula.models.random_forest.bagging import Bag, Limits, Sampling, Training
from rformula.models.random_forest.classification_tree import (
    ONE_CLASS_SAMPLED,
    ClassificationWork,
    TestSet,
    grow_classification_trees,
)
from rformula.models.random_forest.forest import Forest
from rformula.models.random_forest.options import ForestOptions, Plan, make_plan
from rformula.models.random_forest.out_of_bag import Importance, Ledger, Scores
from rformula.models.random_forest.quicksort import quick_order
from rformula.models.random_forest.regression_tree import RegressionWork, grow_regression_trees
from rformula.models.random_forest.trees import Nodes, Route
from rformula.values import Array, RError
from rformula.values.numerics.summation import mean
from rformula.values.random.stream import RandomStream

_BATCH_SECONDS = 0.2  # Ctrl-C is seen between batches of trees
_BATCH_NODES = 2_000_000
_SLOW_TREE_CELLS = 2_000_000


class Prepared(NamedTuple):
    """Data that any number of forests can be grown on."""

    training: Training
    class_count: int
    centre: float


@dataclass(frozen=True, eq=False)
class Growth:
    forest: Forest
    out_of_bag: Scores
    test: Scores
    purity: Array
    """For each predictor, its mean gain in a tree."""
    importance: Importance
    in_bag: Array
    streams: dict[int, Array]
    """The random stream after some numbers of trees."""


def prepare(x: Array, levels: Array, y: Array, class_count: int) -> Prepared:
    """Arguments are as in `Training`, with ``y`` not yet centred; 0 classes mean regression."""
    x = kernel_array(x, np.float64)
    order, has_ties = np.zeros(x.shape, np.uint32), np.ones(len(x), np.bool_)
    for predictor in np.flatnonzero(levels == 1):
        order[predictor] = np.argsort(x[predictor])
        ascending = x[predictor][order[predictor]]
        has_ties[predictor] = (ascending[1:] == ascending[:-1]).any()
        if class_count and has_ties[predictor]:
            order[predictor] = quick_order(x[predictor])
    centre = 0.0 if class_count else float(mean(y))
    training = Training(x, kernel_array(levels, np.int64), order, has_ties, y - centre)
    return Prepared(training, class_count, centre)


def grow_forest(
    stream: Array,
    data: Prepared,
    plan: Plan,
    test: tuple[Array, Array] | None = None,
    pauses: Collection[int] = (),
) -> Growth:
    """Grow a forest, advancing ``stream``, a `RandomStream.state`, in place.

    ``test`` is the x and y of rows to classify after each tree; regression has no use for it.
    ``pauses`` are the numbers of trees for `Growth.streams`.
    """
    training, sample_size = data.training, int(plan.sample_sizes.sum())
    limits = Limits(plan.mtry, plan.nodesize, plan.max_nodes)
    stratum_starts = np.append(0, np.bincount(plan.strata).cumsum())
    strata = np.argsort(plan.strata, kind="stable").astype(np.uint32)
    sampling = Sampling(strata, stratum_starts, np.array(plan.sample_sizes), plan.replace)
    bag, ledger = Bag.of(training, sample_size), _ledger(data, plan)
    test_x, test_y = test or (np.empty((0, 0)), np.empty(0))
    test_scores = _scores(len(test_y), data.class_count, plan.ntree)
    grow: Callable[..., int]
    work: Any
    if data.class_count:
        arrays = kernel_array(test_x, np.float64), np.array(test_y, np.float64)
        test_set = TestSet(*arrays, Route.of_rows(len(test_y)), test_scores)
        grow = grow_classification_trees
        work = ClassificationWork.of(training, limits, np.array(plan.class_weights), test_set)
    else:
        grow, work = grow_regression_trees, RegressionWork.of(training, sample_size, limits)
    grow = functools.partial(grow, stream, training, limits, sampling, bag, work, ledger)
    if training.x.size * (1 + plan.shuffles) > _SLOW_TREE_CELLS:
        grow = functools.partial(_on_a_thread, grow, bag.stop)
    nodes, starts, streams = _grow_in_batches(grow, plan, stream, pauses)
    forest = Forest(nodes, starts, training.levels, data.class_count, data.centre)
    purity = bag.purity / plan.ntree
    return Growth(
        forest, ledger.scores, test_scores, purity, ledger.importance, ledger.in_bag, streams
    )


def _scores(rows: int, class_count: int, trees: int) -> Scores:
    votes, errors = np.zeros((rows, class_count)), np.zeros((trees, class_count + 1))
    return Scores(np.zeros(rows, np.int32), votes, np.zeros(rows), errors)


def _ledger(data: Prepared, plan: Plan) -> Ledger:
    (predictors, rows), groups = data.training.x.shape, data.class_count + 1
    is_scored = plan.out_of_bag or data.class_count or plan.shuffles or plan.keep_in_bag
    importance = Importance(
        shuffles=plan.shuffles,
        rises=np.zeros((predictors, groups)),
        squared_rises=np.zeros((predictors, groups)),
        by_row=np.zeros((predictors if plan.local_importance else 0, rows)),
        unshuffled=np.zeros(rows),
    )
    return Ledger(
        scores=_scores(rows, data.class_count, plan.ntree if is_scored else 0),
        importance=importance,
        in_bag=np.zeros((plan.ntree if plan.keep_in_bag else 0, rows), np.int32),
        cutoff=np.array(plan.cutoff),
        route=Route.of_rows(rows),
        sums=np.zeros((3, groups)),
    )


def _grow_in_batches(
    grow: Callable[..., int], plan: Plan, stream: Array, pauses: Collection[int]
) -> tuple[Nodes, Array, dict[int, Array]]:
    room = plan.max_nodes + 2
    largest = min(_BATCH_NODES // room + 1, plan.ntree)
    buffer = Nodes.empty(largest * room)
    batches, starts, grown, size = [], [np.zeros(1, np.int64)], 0, 1
    streams, is_whole = {}, largest == plan.ntree  # a forest that fits is grown in its place
    while grown < plan.ntree:
        stop = min(count for count in (*pauses, plan.ntree) if count > grown)
        ends, began = np.empty(min(size, stop - grown), np.int64), time.perf_counter()
        used = starts[-1][-1] * is_whole
        outcome = grow(grown, Nodes(*(field[used:] for field in buffer)), ends)
        if outcome == ONE_CLASS_SAMPLED:
            raise RError(
                "Still have fewer than two classes in the in-bag sample after 30 attempts."
            )
        if outcome < 0:
            raise RError(
                "no tree can be grown, as no sample of the rows can be split",
                hint="The predictors are constant, or 'nodesize' or 'maxnodes' allows no split.",
            )
        if not is_whole:
            batches.append([field[: ends[-1]].copy() for field in buffer])
        starts.append(ends + starts[-1][-1])
        grown += len(ends)
        if grown in pauses:
            streams[grown] = stream.copy()
        pace = len(ends) / max(time.perf_counter() - began, 1e-6)
        size = min(int(pace * _BATCH_SECONDS) + 1, largest)
    if is_whole:
        filled = (field[: starts[-1][-1]] for field in buffer)
        nodes = Nodes(*(filled if pauses else map(np.copy, filled)))  # a kept one frees the rest
    else:
        nodes = Nodes(*map(np.concatenate, zip(*batches, strict=True)))
    return nodes, np.concatenate(starts), streams


def _on_a_thread(grow: Callable[..., int], stop: Array, *arguments: Any) -> int:
    """Wait where Ctrl-C is seen, for trees of which even one takes too long."""
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(grow, *arguments).result()
        except BaseException:
            stop[0] = True
            raise


@warm_up
def _example() -> None:
    x, y, stream = np.arange(4.0)[None], np.array([0.0, 0.0, 1.0, 1.0]), RandomStream(1).state
    for classes in (None, ["a", "b"]):
        plan = make_plan(ForestOptions(ntree=1), 1, y, classes)
        forest = grow_forest(stream, prepare(x, np.ones(1), y, len(classes or ())), plan).forest
    forest.elect(stream, forest.tally(x).totals, plan.cutoff)
