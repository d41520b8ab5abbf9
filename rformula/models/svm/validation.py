"""A machine's own cross-validation, and the probability models that rest on it."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rformula.models.svm.machine import Machine, Problem, solve
from rformula.models.svm.probability import fit_sigmoid
from rformula.values import Array
from rformula.values.random.stream import RandomStream

_CALIBRATION_FOLDS = 5
_OUTLIER_DEVIATIONS = 5


class Calibration(NamedTuple):
    slopes: Array
    """For each pair of classes, Platt's A."""
    intercepts: Array
    sigma: float = 0.0
    """In regression, the scale of a Laplace distribution of errors."""


class CrossValidation(NamedTuple):
    """Percentages of right classes, or mean squared errors of the scaled response."""

    by_fold: Array
    overall: float
    squared_correlation: float


def _folds(random: RandomStream, size: int, count: int) -> Iterator[tuple[Array, Array]]:
    """The training and held-out rows of each fold of one shuffle."""
    places, order = np.arange(size), list(range(size))
    partners = places + (random.uniforms(size) * (size - places)).astype(np.int64)
    for place, partner in enumerate(partners.tolist()):
        order[place], order[partner] = order[partner], order[place]
    rows = np.array(order)
    for start, end in itertools.pairwise(np.arange(count + 1) * size // count):
        yield np.append(rows[:start], rows[end:]), rows[start:end]


def cross_validate(random: RandomStream, problem: Problem, x: Array, y: Array) -> CrossValidation:
    predicted, by_fold = np.empty(len(y)), []

    def score(rows: Array | slice) -> float:
        if problem.is_regression:
            return float(np.mean(np.square(predicted[rows] - y[rows])))
        return 100 * np.count_nonzero(predicted[rows] == y[rows]) / len(y[rows])

    for training, held in _folds(random, len(y), problem.options.cross):
        machine = solve(problem, x[training], y[training])
        if problem.options.probability:  # of no use here, but R spends the draws
            calibrate(random, machine, x[training], y[training])
        predicted[held] = machine.decide(machine.decision_values(x[held]))
        by_fold.append(score(held))
    with np.errstate(all="ignore"):
        correlation = np.corrcoef(predicted, y)[0, 1] if problem.is_regression else 0.0
    return CrossValidation(np.array(by_fold), score(slice(None)), correlation**2)


def calibrate(random: RandomStream, machine: Machine, x: Array, y: Array) -> Calibration:
    if machine.problem.is_regression:
        errors = np.abs(y - _held_out_values(random, machine.problem, x, y, None))
        sigma = errors[errors <= _OUTLIER_DEVIATIONS * np.sqrt(2) * errors.mean()].mean()
        return Calibration(np.zeros(1), np.zeros(1), float(sigma))
    sigmoids = np.zeros((len(machine.pairs), 2))
    for place, pair in enumerate(machine.pairs):
        labels = machine.labels[list(pair)]
        rows = np.concatenate([np.flatnonzero(y == label) for label in labels])
        values = _held_out_values(random, machine.problem, x[rows], y[rows], labels)
        sigmoids[place] = fit_sigmoid(values, y[rows] == labels[0])
    return Calibration(*sigmoids.T)


def _held_out_values(
    random: RandomStream, problem: Problem, x: Array, y: Array, labels: Array | None
) -> Array:
    values = np.zeros(len(y))
    for training, held in _folds(random, len(y), _CALIBRATION_FOLDS):
        if labels is not None and len(present := np.unique(y[training])) < 2:
            values[held] = (labels[0] in present) - (labels[1] in present)
        else:
            machine = solve(problem, x[training], y[training], labels)
            values[held] = machine.decision_values(x[held])[:, 0]
    return values
