"""Solving for a machine on scaled arrays, and its decision values.

Classes are numbered by first appearance in the rows, as LIBSVM does when R calls it: in another
order its solver stops at a slightly different place.
"""

import functools
import itertools
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rformula.models.svm.options import SvmOptions
from rformula.values import Array, RError
from rformula.values.vectors import MAX_INTEGER

_SCIKIT_KERNELS = {"polynomial": "poly", "radial": "rbf"}
_KERNEL_CELLS = 2**18  # a block of kernel values that stays in the cache
_MOST_STEPS = 10_000_000  # LIBSVM's own limit
_FEW_ROWS, _FEW_COLUMNS, _FEW_STEPS = 200, 500, 10_000  # together, some hundredths of a second
_CACHE_MEGABYTES = 200  # the cache changes only the speed


class Problem(NamedTuple):
    options: SvmOptions
    type: str
    gamma: float
    cost: float
    class_weights: dict[int, float]
    """By class code; 1 for those left out."""

    @property
    def is_classification(self) -> bool:
        return self.type in ("C-classification", "nu-classification")

    @property
    def is_regression(self) -> bool:
        return self.type.endswith("regression")


@dataclass(frozen=True, eq=False)
class Machine:
    """LIBSVM's model. With classes, each pair of them has a decision function."""

    problem: Problem
    labels: Array
    """The class codes in order of appearance; empty unless there are classes."""
    counts: Array
    """Of the support vectors, which are grouped by class."""
    index: Array
    vectors: Array
    coefficients: Array
    """A row for each support vector, and a column for each other class."""
    rho: Array

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(itertools.combinations(range(len(self.labels)), 2))

    def decision_values(self, x: Array) -> Array:
        weights = self._pair_weights()
        values: Array = np.empty((len(x), len(self.rho)))
        if self.problem.options.kernel == "linear":
            values[:] = x @ (self.vectors.T @ weights)
        else:
            step = _KERNEL_CELLS // max(len(self.vectors), 1) + 1
            for start in range(0, len(x), step):
                values[start : start + step] = self._kernel(x[start : start + step]) @ weights
        values -= self.rho
        return values

    def _pair_weights(self) -> Array:
        if not self.problem.is_classification:
            return self.coefficients
        weights = np.zeros((len(self.vectors), len(self.rho)))
        rows = [slice(*ends) for ends in itertools.pairwise([0, *self.counts.cumsum()])]
        for pair, (one, other) in enumerate(self.pairs):
            weights[rows[one], pair] = self.coefficients[rows[one], other - 1]
            weights[rows[other], pair] = self.coefficients[rows[other], one]
        return weights

    def _kernel(self, x: Array) -> Array:
        options, gamma = self.problem.options, self.problem.gamma
        values: Array
        if options.kernel == "radial":
            from scipy.spatial.distance import cdist

            # Differences, since dot products lose the digits of unscaled data far from zero.
            values = cdist(x, self.vectors, "sqeuclidean")
            return np.exp(np.multiply(values, -gamma, out=values), out=values)
        values = gamma * (x @ self.vectors.T) + options.coef0
        if options.kernel == "sigmoid":
            return np.asarray(np.tanh(values))
        return np.asarray(values ** int(options.degree))

    def decide(self, values: Array) -> Array:
        """Class codes by the pairs' votes, 1 or 0 for inside or outside one class, or numbers."""
        if not self.problem.is_classification:
            return values[:, 0] if self.problem.is_regression else (values[:, 0] > 0).astype(int)
        votes = np.zeros((len(values), len(self.labels)), np.int64)
        for pair, (one, other) in enumerate(self.pairs):
            votes[:, one] += values[:, pair] > 0
            votes[:, other] += values[:, pair] <= 0
        winners: Array = self.labels[votes.argmax(axis=1)]
        return winners


def solve(problem: Problem, x: Array, y: Array, labels: Array | None = None) -> Machine:
    """``y`` holds class codes or the response. ``labels`` overrides the order of the classes."""
    if not problem.is_classification:
        labels = np.empty(0, np.int64)
    else:
        labels = y[np.sort(np.unique(y, return_index=True)[1])] if labels is None else labels
        if len(labels) == 1:
            none = np.empty(0, np.int64)
            return Machine(problem, labels, np.zeros(1, int), none, x[:0], x[:0, :0], np.empty(0))
        y = (y[:, None] == labels).argmax(axis=1)
    solver = _solver(problem, labels, len(x))
    # Only the classifiers list it, but all draw an unused seed, else from NumPy's global stream.
    solver.random_state = np.random.RandomState(np.random.PCG64(0))
    if threading.current_thread() is not threading.main_thread():
        _fit_checked(solver, x, y)
    elif not _fits_at_once(solver, x, y):
        _interruptibly(functools.partial(_fit_checked, solver, x, y))
    sign = -1 if len(labels) == 2 else 1  # scikit-learn turns two classes round
    classes = y[solver.support_] if len(labels) else labels
    counts = np.bincount(classes, minlength=len(labels) or 2).astype(np.int32)
    coefficients, rho = sign * solver.dual_coef_.T, -sign * solver.intercept_
    return Machine(problem, labels, counts, solver.support_, x[solver.support_], coefficients, rho)


def _fit_checked(solver: Any, x: Array, y: Array) -> None:
    """The options and the data are checked already, and small fits spend most time on checks."""
    from sklearn import config_context

    try:
        with config_context(assume_finite=True, skip_parameter_validation=True):
            solver.fit(x, y)
    except ValueError as error:
        raise RError(f"{error}!") from None


def _fits_at_once(solver: Any, x: Array, y: Array) -> bool:
    """Give a small problem a few steps here, as a thread would add half to its time."""
    if len(x) > _FEW_ROWS or x.shape[1] > _FEW_COLUMNS:
        return False
    limit, solver.max_iter = solver.max_iter, _FEW_STEPS
    with warnings.catch_warnings(action="ignore"):  # that the steps ran out
        _fit_checked(solver, x, y)
    solver.max_iter = limit
    return bool(np.max(solver.n_iter_) < _FEW_STEPS)


def _interruptibly(work: Callable[[], object]) -> None:
    """Wait where Ctrl-C is heard. LIBSVM cannot be stopped, so it then runs out on its own."""
    outcome: Future[object] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="libsvm", daemon=True).start()
    outcome.result()


def _solver(problem: Problem, labels: Array, rows: int) -> Any:
    from sklearn import svm

    options = problem.options
    common = {
        "kernel": _SCIKIT_KERNELS.get(options.kernel, options.kernel),
        "degree": int(options.degree),
        "gamma": problem.gamma,
        "coef0": options.coef0,
        "tol": options.tolerance,
        "shrinking": bool(options.shrinking),
        # scikit-learn sets no limit, and may never end on unscaled data.
        "max_iter": min(max(_MOST_STEPS, 100 * rows * (1 + problem.is_regression)), MAX_INTEGER),
        "cache_size": max(options.cachesize, _CACHE_MEGABYTES),
    }
    match problem.type:
        case "C-classification":
            weights = dict(enumerate(problem.class_weights.get(code, 1.0) for code in labels))
            weighted = weights if problem.class_weights else None
            return svm.SVC(C=problem.cost, class_weight=weighted, **common)
        case "nu-classification":
            return svm.NuSVC(nu=options.nu, **common)
        case "one-classification":
            return svm.OneClassSVM(nu=options.nu, **common)
        case "nu-regression":
            return svm.NuSVR(C=problem.cost, nu=options.nu, **common)
    if not options.epsilon >= 0:
        raise RError("p < 0!")
    return svm.SVR(C=problem.cost, epsilon=options.epsilon, **common)
