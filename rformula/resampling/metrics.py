"""How good predictions are. Sums are R's, as a score of 1 up to rounding gets printed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rformula.values import Array
from rformula.values.numerics.summation import mean, total
from rformula.values.operators.recycling import recycle


@dataclass(frozen=True, eq=False)
class Errors:
    """Of a regression. ``past`` is the training response."""

    actual: Array
    predicted: Array
    past: Array | None = None

    @cached_property
    def misses(self) -> Array:
        sizes = len(self.actual), len(self.predicted)
        size = max(sizes) if min(sizes) else 0
        return np.asarray(recycle(self.actual, size) - recycle(self.predicted, size))

    @cached_property
    def squares(self) -> float:
        return np.float64(total(self.misses * self.misses))

    @cached_property
    def distance(self) -> float:
        return np.float64(total(np.abs(self.misses)))

    @cached_property
    def baseline_misses(self) -> Array:
        """Those of the training mean."""
        assert self.past is not None
        return np.asarray(self.actual - mean(self.past))

    @property
    def steps(self) -> Array:
        """The misses of taking each value to be the one before."""
        assert self.past is not None
        return np.diff(self.actual, prepend=self.past[-1:] if len(self.past) else np.nan)


REGRESSION_METRICS: dict[str, Callable[[Errors], float]] = {
    "mae": lambda e: e.distance / len(e.actual),
    "mse": lambda e: e.squares / len(e.actual),
    "rmse": lambda e: np.sqrt(e.squares / len(e.actual)),
    "mape": lambda e: total(np.abs(e.misses / recycle(e.actual, len(e.misses)))) / len(e.actual),
    "nmse": lambda e: e.squares / total(np.square(e.baseline_misses)),
    "nmae": lambda e: e.distance / total(np.abs(e.baseline_misses)),
    "theil": lambda e: e.squares / total(np.square(e.steps)),
}
NEEDS_PAST = ("nmse", "nmae", "theil")


@dataclass(frozen=True, eq=False)
class Confusion:
    """Of a classification. Shares are by class, each in turn being the positive one."""

    counts: Array
    """Predicted classes in rows, and actual ones in columns."""
    size: int
    """Counts the rows without a class too, which are wrong."""
    positive: int = 0
    beta: float = 1

    @classmethod
    def of(
        cls, actual: Array, predicted: Array, classes: int, positive: int = 0, beta: float = 1
    ) -> "Confusion":
        """From zero-based codes, with -1 for none."""
        known = (actual >= 0) & (predicted >= 0)
        cells = np.bincount(predicted[known] * classes + actual[known], minlength=classes**2)
        return cls(cells.reshape(classes, classes).astype(float), len(actual), positive, beta)

    @property
    def accuracy(self) -> float:
        return np.float64(self.counts.trace()) / self.size

    @property
    def recalls(self) -> Array:
        return np.asarray(self.counts.diagonal() / self.counts.sum(axis=0))

    @property
    def precisions(self) -> Array:
        return np.asarray(self.counts.diagonal() / self.counts.sum(axis=1))

    @property
    def f_scores(self) -> Array:
        weight, precisions, recalls = self.beta**2, self.precisions, self.recalls
        return np.asarray((1 + weight) * precisions * recalls / (weight * precisions + recalls))

    def rate(self, predicted: bool, actual: bool, among: str) -> float:
        """Of two classes: one cell's share of its "predicted" row or its "actual" column."""
        row, column = (
            self.positive if is_so else 1 - self.positive for is_so in (predicted, actual)
        )
        margin = self.counts[row] if among == "predicted" else self.counts[:, column]
        return np.float64(self.counts[row, column] / margin.sum())


def _rate(predicted: bool, actual: bool, among: str) -> Callable[[Confusion], float]:
    return lambda confusion: confusion.rate(predicted, actual, among)


_tpr, _fnr = _rate(True, True, "actual"), _rate(False, True, "actual")
_tnr, _fpr = _rate(False, False, "actual"), _rate(True, False, "actual")
_ppv = _rate(True, True, "predicted")


def _rpp(confusion: Confusion) -> float:
    return np.float64(confusion.counts[confusion.positive].sum()) / confusion.size


TWO_CLASS_METRICS: dict[str, Callable[[Confusion], float]] = {
    "fpr": _fpr,
    "fnr": _fnr,
    "tpr": _tpr,
    "tnr": _tnr,
    "rec": _tpr,
    "sens": _tpr,
    "spec": _tnr,
    "prec": _ppv,
    "rpp": _rpp,
    "lift": lambda c: _tpr(c) / _rpp(c),
    "F": lambda c: c.f_scores[c.positive],
    "ppv": _ppv,
    "fdr": _rate(True, False, "predicted"),
    "npv": _rate(False, False, "predicted"),
    "for": _rate(False, True, "predicted"),
    "plr": lambda c: _tpr(c) / _fpr(c),
    "nlr": lambda c: _fnr(c) / _tnr(c),
    "dor": lambda c: _tpr(c) / _fpr(c) / (_fnr(c) / _tnr(c)),
}
CLASS_METRICS: dict[str, Callable[[Confusion], float]] = {
    "acc": lambda c: c.accuracy,
    "err": lambda c: 1 - c.accuracy,
    "microF": lambda c: c.accuracy,
    "macroF": lambda c: mean(c.f_scores),
    "macroRec": lambda c: mean(c.recalls),
    "macroPrec": lambda c: mean(c.precisions),
}
