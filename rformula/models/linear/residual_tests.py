"""Tests of a least-squares fit's errors: for equal variance, independence and a linear mean."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from rformula.models.linear.least_squares import LeastSquares, least_squares
from rformula.statistics.distributions.continuous import NORMAL
from rformula.values import Array, RError


@dataclass(frozen=True, eq=False)
class Sample:
    x: Array
    y: Array

    def take(self, rows: Array | slice) -> "Sample":
        return Sample(self.x[rows], self.y[rows])

    @cached_property
    def solution(self) -> LeastSquares:
        return least_squares(self.x, self.y)

    @cached_property
    def residuals(self) -> Array:
        return self.solution.residuals(self.x, self.y, None)

    @property
    def squares(self) -> np.float64:
        return np.float64(self.residuals @ self.residuals)

    @property
    def df(self) -> int:
        return len(self.y) - int(self.x.shape[1])

    def widened(self, columns: Array) -> "Sample":
        return Sample(np.column_stack([self.x, columns]), self.y)

    def f_ratio(self, wider: "Sample") -> float:
        return float((self.squares / wider.squares - 1) * wider.df / (self.df - wider.df))


def breusch_pagan(sample: Sample, variance_terms: Array, studentise: bool) -> tuple[float, int]:
    """The statistic, in Koenker's form if studentised, and its degrees of freedom."""
    squares = np.square(sample.residuals)
    auxiliary = Sample(variance_terms, squares / squares.mean() - 1)
    explained = np.square(auxiliary.y - auxiliary.residuals).sum()
    spread = np.square(auxiliary.y).mean() if studentise else 2
    return float(explained / spread), auxiliary.solution.rank - 1


def goldfeld_quandt(sample: Sample, point: float, fraction: float) -> tuple[Sample, Sample]:
    """The rows before and after a central gap. Both are shares of the rows, or else counts."""
    rows, columns = sample.x.shape
    if point > 1:
        gap = np.floor(fraction * rows) if fraction < 1 else fraction
        end, start = point - np.ceil(gap / 2), point + np.ceil(gap / 2 + 0.01)
    else:
        gap = fraction / rows if fraction >= 1 else fraction
        end, start = np.floor((point - gap / 2) * rows), np.ceil((point + gap / 2) * rows + 0.01)
    if not (end >= columns and start <= rows - columns + 1 and end < start):
        raise RError("inadmissable breakpoint/too many central observations omitted")
    return sample.take(slice(int(end))), sample.take(slice(int(start) - 1, None))


def breusch_godfrey(sample: Sample, order: int) -> tuple[Sample, Sample]:
    """The residuals on the design, and on their own lags as well; lags start from zeros."""
    if not 1 <= order < sample.df:
        raise RError("'order' must be at least 1 and less than the residual degrees of freedom")
    padded = np.append(np.zeros(order), sample.residuals[:-1])
    narrow = Sample(sample.x, sample.residuals)
    return narrow, narrow.widened(np.lib.stride_tricks.sliding_window_view(padded, order))


def durbin_watson(sample: Sample, exact: bool) -> tuple[float, float, float]:
    """The statistic, and the probabilities of a smaller and of a larger one under independence."""
    statistic = float(np.square(np.diff(sample.residuals)).sum() / sample.squares)
    rows, rank = len(sample.y), sample.solution.rank
    if rows < rank + 2 or not np.isfinite(statistic):
        raise RError("not enough observations for the Durbin-Watson test")
    kept = sample.x[:, sample.solution.kept]
    if exact:
        steps = np.diff(np.linalg.qr(kept, "complete")[0][:, rank:], axis=0)
        weights = np.linalg.eigvalsh(steps.T @ steps) - statistic
        return statistic, _negative_chance(weights), _negative_chance(-weights)
    # The mean and variance of Durbin and Watson (1971), with A = D'D for the differencing D.
    steps = np.diff(np.linalg.qr(kept)[0], axis=0)
    inner, bent = steps.T @ steps, np.diff(steps, axis=0, prepend=0, append=0)
    first = 2 * (rows - 1) - np.trace(inner)
    second = 2 * (3 * rows - 4) - 2 * np.square(bent).sum() + np.square(inner).sum()
    df = rows - rank
    moments = first / df, np.sqrt(2 * (second - first**2 / df) / (df * (df + 2)))
    return statistic, NORMAL.p(statistic, *moments), NORMAL.p(statistic, *moments, lower=False)


def _negative_chance(weights: Array) -> float:
    """That a weighted sum of squared normals is negative.

    Its Laplace transform is inverted along the line through the saddle point, where nothing
    cancels, so tiny probabilities keep their digits.
    """
    if weights.min() >= 0 or weights.max() <= 0:
        return float(weights.max() <= 0)

    def logarithm(s: complex) -> complex:
        return complex(-np.log(1 + 2 * s * weights).sum() / 2 - np.log(s))

    bounds = (0, -0.5 / weights.min())
    saddle = scipy.optimize.minimize_scalar(lambda s: logarithm(s).real, bounds=bounds).x
    peak = logarithm(saddle)
    area = scipy.integrate.quad(
        lambda t: np.exp(logarithm(saddle * (1 + 1j * t)) - peak).real, 0, np.inf, limit=200
    )[0]
    return float(min(np.exp(peak.real) * area * saddle / np.pi, 1))
