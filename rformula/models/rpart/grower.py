"""Growing trees on the rows of one data set, which is sorted once for all of them."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rformula.models.rpart.kernels.growth import grow
from rformula.models.rpart.kernels.row_order import quicksort
from rformula.models.rpart.layout import (
    NODE,
    PROGRESS,
    ROW_BITS,
    SPLIT,
    Branches,
    Limits,
    Outcome,
    Predictors,
    Response,
    Sample,
    Tallies,
    Workspace,
)
from rformula.values import Array

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

_MANY_ROWS = 2000
_MAX_THREADS = 8  # each holds a copy of the row orders
_FIRST_BYTES = 2**27  # untouched memory costs nothing; a tree that needs more is grown again


@contextmanager
def workers(is_long: bool, cancelled: Array) -> Iterator[Mapper]:
    """A ``map``. Long work goes to threads, which also leaves this one free to hear Ctrl-C."""
    if not is_long:
        yield map
        return
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(min(cores or 1, _MAX_THREADS))
    try:
        yield pool.map
    finally:
        cancelled[0] = True
        pool.shutdown(cancel_futures=True)


def sort_predictors(x: Array, level_counts: Array, mapper: Mapper = map) -> Predictors:
    """``x`` has a row for each predictor. Infinite values count as missing."""
    missing = ~np.isfinite(x)
    has_gaps: Array = np.asarray(missing.any(axis=1))
    order = np.empty(x.shape, np.int32)

    def sort(predictor: int) -> None:
        rows = order[predictor]
        rows[:] = np.arange(len(rows))
        if not level_counts[predictor]:
            _sort_rows(np.where(missing[predictor], 0.0, x[predictor]), rows)
        if has_gaps[predictor]:
            rows[missing[predictor, rows]] |= ~ROW_BITS

    list(mapper(sort, range(len(x))))
    return Predictors(
        np.where(missing, np.nan, x) if has_gaps.any() else x, level_counts, order, has_gaps
    )


def _sort_rows(values: Array, rows: Array) -> None:
    if len(values) < _MANY_ROWS:
        quicksort(values, rows, np.arange(len(values) + 1))
        return
    by_value = np.argsort(values)  # much faster, and right for every value that is unique
    repeats = np.diff(values[by_value]) == 0
    is_tied = np.append(repeats, False) | np.append(False, repeats)
    quicksort(values, rows, np.append(0, np.cumsum(is_tied)))
    np.copyto(rows, by_value, where=~is_tied)


class Job(NamedTuple):
    fold: int | None
    """The fold to leave out; None for the main tree."""
    alpha: float
    """A branch of this complexity or less is undone."""
    ratio: float = 1.0
    """Of the training weight to that of the job before."""
    largest_gain: float = 0.0
    """Of the trees before."""


class Growth(NamedTuple):
    branches: Branches
    where: Array
    """The node at which each row ends; empty for a fold."""
    outcome: Outcome


@dataclass(frozen=True, eq=False)
class Grower:
    predictors: Predictors
    response: Response
    limits: Limits
    folds: Array | None
    cancelled: Array
    mapper: Mapper
    _by_thread: threading.local = field(default_factory=threading.local)

    def grow(self, jobs: Iterable[Job]) -> Iterator[Growth]:
        return self.mapper(self._grow, jobs)

    def _grow(self, job: Job) -> Growth:
        rows, limits = self._all_rows, self.limits
        if job.fold is not None:
            rows, limits = rows[self.folds != job.fold], self._fold_limits
        if not hasattr(self._by_thread, "memory"):
            self._by_thread.memory = self._allocate(1)
        while True:
            tree, work, *_ = memory = self._by_thread.memory
            outcome = grow(
                self.predictors, self.response, limits, rows, job.alpha, job.largest_gain, *memory
            )
            if outcome.nodes or self.cancelled[0]:
                break
            self._by_thread.memory = self._allocate(8 * len(tree.nodes))
        nodes, splits = slice(outcome.nodes), slice(outcome.splits)
        parts = (
            tree.nodes[nodes],
            tree.class_counts[nodes],
            tree.splits[splits],
            tree.level_sides[splits],
        )
        where = work.where.copy() if job.fold is None else np.empty(0)
        return Growth(Branches(*map(_copy, parts)), where, outcome)

    @cached_property
    def _all_rows(self) -> Array:
        return np.arange(len(self.response.values), dtype=np.int32)

    @cached_property
    def _fold_limits(self) -> Limits:
        return self.limits._replace(max_competitors=0)

    def _allocate(self, least_nodes: int) -> tuple[Branches, Workspace, Sample, Tallies]:
        limits, levels = self.limits, int(self.predictors.level_counts.max())
        size, classes = len(self.response.values), len(self.response.search_factors)
        splits_per_node = 1 + limits.max_competitors + limits.max_surrogates
        node_bytes = NODE.itemsize + 8 * classes + splits_per_node * (SPLIT.itemsize + levels) // 2
        most_nodes = min(2 * size // max(limits.min_bucket, 1), 2 ** (limits.max_depth + 1))
        nodes = max(min(most_nodes, _FIRST_BYTES // node_bytes) + 2, least_nodes)
        # A branch under way may have a node with splits at every depth, and no leaves yet.
        splits = (nodes // 2 + limits.max_depth + 2) * splits_per_node
        return (
            _branches(nodes, classes, splits, levels),
            _workspace(nodes, len(self.predictors.order), size),
            Sample(np.empty(size, np.uint32), np.empty(size), np.ones(size)),
            _tallies(levels, classes, self.cancelled),
        )


def _copy(array: Array) -> Array:
    """NumPy copies records field by field, which is slow unless they are seen as bytes."""
    return array.view(np.uint8).copy().view(array.dtype) if array.dtype.names else array.copy()


def _branches(nodes: int, classes: int, splits: int, levels: int) -> Branches:
    return Branches(
        nodes=np.empty(nodes, NODE),
        class_counts=np.empty((nodes, classes)),
        splits=np.empty(splits, SPLIT),
        level_sides=np.empty((splits, levels), np.int8),
    )


def _workspace(nodes: int, predictors: int, size: int) -> Workspace:
    return Workspace(
        progress=np.empty(nodes, PROGRESS),
        order=np.empty((predictors, size), np.int32),
        sides=np.empty(size, np.int8),
        spare=np.empty(size, np.int32),
        where=np.empty(size, np.int32),
    )


def _tallies(levels: int, classes: int, cancelled: Array) -> Tallies:
    return Tallies(
        lower=np.empty(classes),
        upper=np.empty(classes),
        level_sums=np.empty((levels, max(classes, 2))),
        level_weights=np.empty(levels),
        level_sizes=np.empty(levels, np.int64),
        level_keys=np.empty(levels),
        levels=np.empty(levels, np.int64),
        moved=np.empty(levels, bool),
        cancelled=cancelled,
    )
