"""A smoothing model with all of its values, and what it says of the future."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rformula.values import Array

PARAMETERS = ("alpha", "beta", "gamma", "phi")


class Form(NamedTuple):
    """Each component is "N" for none, "A" for additive or "M" for multiplicative."""

    error: str
    trend: str
    season: str
    damped: bool = False

    def __str__(self) -> str:
        return f"ETS({self.error},{self.trend}{'d' * self.damped},{self.season})"

    @property
    def parameters(self) -> list[str]:
        present = (True, self.trend != "N", self.season != "N", self.damped)
        return [name for name, used in zip(PARAMETERS, present, strict=True) if used]

    def state_names(self, period: int, first: int = 1) -> list[str]:
        seasons = [f"s{age + first}" for age in range(period * (self.season != "N"))]
        return ["l", *["b"] * (self.trend != "N"), *seasons]

    def size(self, period: int) -> int:
        """How many parameters and first states are free."""
        return len(self.parameters) + len(self.state_names(period - 1))

    def flags(self, by_likelihood: bool = False, classical: int = 0) -> Array:
        """As the kernels take them."""
        components = (self.trend != "N", self.season != "N", self.season == "M", self.error == "M")
        return np.array([*components, by_likelihood, classical], np.int64)


@dataclass(frozen=True)
class Outlook:
    """A model at the end of its series."""

    form: Form
    alpha: float
    beta: float
    gamma: float
    phi: float
    level: float
    slope: float
    seasons: Array
    """Newest first."""
    variance: float

    def means_and_variances(self, horizon: int) -> tuple[Array, Array]:
        """By the three classes of Hyndman, Koehler, Ord and Snyder (2008, chapter 6)."""
        reach = np.cumsum(self.phi ** np.arange(1, horizon + 1))
        seasons = np.resize(self.seasons[::-1], horizon)
        if self.form.season == "M":
            return self._scaled_season_moments(horizon)
        means = self.level + reach * self.slope + seasons
        # Without a trend, R lets an error reach the seasons one step early.
        first = 1 if self.form.trend != "N" else 2
        is_anniversary = np.arange(first, first + horizon) % len(self.seasons) == 0
        carried = (self.alpha + self.beta * reach + self.gamma * is_anniversary) ** 2
        if self.form.error == "A":
            return means, self.variance * (1 + np.append(0, np.cumsum(carried[:-1])))
        squares = means**2
        for step in range(1, horizon):
            squares[step] += self.variance * carried[:step] @ squares[:step][::-1]
        return means, (1 + self.variance) * squares - means**2

    def _scaled_season_moments(self, horizon: int) -> tuple[Array, Array]:
        """The forecast is linear in the product of trend and seasons, so follow its moments."""
        period, sigma2 = len(self.seasons), self.variance
        # Here R starts to damp one step late: its first forecast has the whole slope.
        weights, trend_step = np.ones(2), np.array([[1, 1], [0, self.phi]])
        trend_gain = np.outer([self.alpha, self.beta], weights)
        season_step, season_gain = np.roll(np.eye(period), 1, axis=0), np.zeros((period, period))
        season_gain[0, -1] = self.gamma
        # The next product is (still + linear * error + square * error^2) times this one.
        still, square = np.kron(season_step, trend_step), np.kron(season_gain, trend_gain)
        linear = np.kron(season_gain, trend_step) + np.kron(season_step, trend_gain)
        reading = np.kron(np.eye(period)[-1], weights)
        mean = np.kron(self.seasons, [self.level, self.slope])
        spread, expected = np.zeros_like(still), still + sigma2 * square
        means, variances = np.empty(horizon), np.empty(horizon)
        for step in range(horizon):
            means[step] = reading @ mean
            variances[step] = (1 + sigma2) * reading @ spread @ reading + sigma2 * means[step] ** 2
            second = spread + np.outer(mean, mean)
            spread = (
                expected @ spread @ expected.T
                + sigma2 * linear @ second @ linear.T
                + 2 * sigma2**2 * square @ second @ square.T
            )
            mean = expected @ mean
        return means, variances
