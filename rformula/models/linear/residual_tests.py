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
        return float((self.squares / wider.squares - 1) * wider.df / np.float64(self.df - wider.df))


def breusch_pagan(
    sample: Sample, variance_terms: Array, studentise: bool, weights: Array | None = None
) -> tuple[float, int]:
    """The statistic, in Koenker's form if studentised, and its degrees of freedom."""
    prior = np.ones(len(sample.y)) if weights is None else weights
    squares = np.square(
        least_squares(sample.x, sample.y, prior).residuals(sample.x, sample.y, prior)
    )
    count = np.count_nonzero(prior)
    excess = squares / (prior @ squares / count) - 1
    auxiliary = least_squares(variance_terms, excess, prior)
    spread = excess @ excess / count if studentise else 2  # lmtest leaves this sum unweighted
    return float(np.square(auxiliary.effects).sum() / spread), auxiliary.rank - 1


def rainbow(sample: Sample, fraction: float, centre: float) -> Sample:
    """The share of the rows around a central one, whose fit Utts (1982) compares with the whole."""
    rows, columns = sample.x.shape
    centre = centre / rows if centre > 1 else centre
    first, count = np.ceil((rows - 1) * (centre - fraction / 2)), np.floor(fraction * rows)
    if not (first >= 0 and columns < count < rows and first + count <= rows):
        raise RError("not enough observations in subset")
    return sample.take(slice(int(first), int(first + count)))


def recursive_residuals(sample: Sample) -> Array:
    """Each row's scaled error of prediction from the rows before it."""
    columns = sample.x.shape[1]
    if sample.df < 2 or sample.take(slice(columns)).solution.rank < columns:
        raise RError("the first rows must determine all coefficients, and two more must follow")
    basis, errors = sample.solution.whitened(sample.x), sample.residuals  # for better conditioning
    products = np.cumsum(basis[:, :, None] * basis[:, None, :], axis=0)[columns - 1 : -1]
    moments = np.cumsum(basis * errors[:, None], axis=0)[columns - 1 : -1]
    directions = np.linalg.solve(products, basis[columns:, :, None])[..., 0]
    variances = 1 + (directions * basis[columns:]).sum(axis=1)
    return np.asarray((errors[columns:] - (directions * moments).sum(axis=1)) / np.sqrt(variances))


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


def granger(effect: Array, cause: Array, order: int) -> tuple[Sample, Sample]:
    """The effect on its own lags, and on those of the cause as well. Rows with gaps are dropped."""
    if not 1 <= order < len(effect) / 3:
        raise RError("'order' must be at least 1 and less than a third of the observations")
    own, other = (np.lib.stride_tricks.sliding_window_view(x, order + 1) for x in (effect, cause))
    rows = ~np.isnan(own + other).any(axis=1)
    narrow = Sample(np.column_stack([np.ones(len(own)), own[:, :-1]]), own[:, -1]).take(rows)
    return narrow, narrow.widened(other[rows, :-1])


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


def lagged_statistics(residuals: Array, most: int) -> Array:
    """Durbin and Watson's, a row for each lag. The residuals run along the last axis."""
    if not 1 <= most < residuals.shape[-1] or np.isnan(residuals).any():
        raise RError("residuals include missing values, or are too few for 'max.lag'")
    steps = (residuals[..., lag:] - residuals[..., :-lag] for lag in range(1, most + 1))
    squares = np.square(residuals).sum(axis=-1)
    return np.array([np.square(step).sum(axis=-1) / squares for step in steps])
