"""Searches for the best ``mtry``, and for the best number of predictors."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from rformula.values import Array, RError, Vector, as_double
from rformula.values.factors import codes_of, is_factor
from rformula.values.random.stream import RandomStream

_NUMERIC_STRATA = 5


class Trial(NamedTuple):
    mtry: int
    error: float
    improvement: float


def search_one_way(
    error_of: Callable[[int], float],
    start: int,
    error: float,
    factor: float,
    limit: int,
    least_improvement: float,
    *,
    upwards: bool,
) -> Iterator[Trial]:
    """Scale ``mtry`` by ``factor`` for as long as the error falls by a large enough share."""
    mtry, improvement = start, math.inf
    while improvement >= least_improvement:
        last = mtry
        mtry = (
            min(limit, math.floor(mtry * factor)) if upwards else max(1, math.ceil(mtry / factor))
        )
        if mtry == last:
            return
        found = error_of(mtry)
        improvement = 1 - found / error if error else math.nan
        yield Trial(mtry, found, improvement)
        if improvement > least_improvement:
            error = found


def shrinking_counts(width: int, is_logarithmic: bool, step: float) -> Array:
    """The numbers of predictors that ``rfcv`` tries, from all of them down."""
    if not (0 < step < 1 if is_logarithmic else step <= -1):
        raise RError("'step' must be between 0 and 1, or without the log scale -1 or less")
    if not is_logarithmic:
        return np.arange(width, 0.5, step)
    steps = min(math.floor(math.log(width) / math.log(1 / step)), 100 * width)
    counts = np.round(width * step ** np.arange(max(steps, 1)))
    return np.unique(np.append(counts, 1))[::-1].copy()


def balanced_folds(random: RandomStream, y: Vector, count: int) -> Array:
    """Each row's fold from 0, within classes or within five groups dealt out by rank."""
    if is_factor(y):
        strata = codes_of(y)
    else:
        strata = np.argsort(as_double(y).data, kind="stable").argsort() % _NUMERIC_STRATA
    folds = np.empty(len(y), int)
    for stratum in np.unique(strata):
        rows = np.flatnonzero(strata == stratum)
        folds[rows] = random.sample(len(rows)) % count
    return folds


def shrinking_predictions(
    trial: Callable[[Array, Array, bool], tuple[Array, Array | None]], folds: Array, counts: Array,
    *, recursive: bool,
) -> Array:  # fmt: skip
    """By count and row. ``trial`` predicts held-out rows by some predictors, and may rank them."""
    predicted = np.zeros((len(counts), len(folds)))
    for fold in np.unique(folds):
        ranking, is_held = np.arange(counts[0]), folds == fold
        for place, count in enumerate(counts):
            kept = ranking[:count]
            predicted[place, is_held], gains = trial(is_held, kept, recursive or not place)
            if gains is not None:
                ranking = kept[np.argsort(-gains, kind="stable")]
    return predicted
