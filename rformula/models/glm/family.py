"""Error families: variances, deviances, start values, checks of the response, and the AIC."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rformula.models.glm.links import Link
from rformula.values import NA_REAL, Array, Call, Character, RError, RValue, to_value, warn

DEFAULTS = {
    "gaussian": ("identity", "constant"),
    "binomial": ("logit", "mu(1-mu)"),
    "quasibinomial": ("logit", "mu(1-mu)"),
    "poisson": ("log", "mu"),
    "quasipoisson": ("log", "mu"),
    "Gamma": ("inverse", "mu^2"),
    "inverse.gaussian": ("1/mu^2", "mu^3"),
    "quasi": ("identity", "constant"),
}
"""By family, its link and its variance function."""


class Variance(NamedTuple):
    of_mean: Callable[[Array], Array]
    unit_deviances: Callable[[Array, Array], Array]
    """Of a response and its mean, unweighted."""


def y_log_ratio(y: Array, mu: Array) -> Array:
    """``y log(y / mu)``, which is zero where y is."""
    return np.asarray(y * np.log(np.where(y == 0, 1, y / mu)))


VARIANCES = {
    "constant": Variance(np.ones_like, lambda y, mu: np.square(y - mu)),
    "mu(1-mu)": Variance(
        lambda mu: mu * (1 - mu),
        lambda y, mu: 2 * (y_log_ratio(y, mu) + y_log_ratio(1 - y, 1 - mu)),
    ),
    "mu": Variance(lambda mu: mu, lambda y, mu: 2 * (y_log_ratio(y, mu) - (y - mu))),
    "mu^2": Variance(
        np.square,
        lambda y, mu: np.maximum(2 * ((y - mu) / mu - np.log(np.where(y == 0, 1, y) / mu)), 0),
    ),
    "mu^3": Variance(lambda mu: mu**3, lambda y, mu: np.square(y - mu) / (y * mu**2)),
}


class Response(NamedTuple):
    y: Array
    """For a binomial family, the share of successes."""
    weights: Array
    """The prior weights, times the number of trials."""
    start: Array
    """The means that the fit starts from."""
    trials: Array | None = None
    failures: Array | None = None
    """1 - y, if y holds only the 0 and 1 of a binomial family."""


@dataclass(frozen=True)
class Family:
    name: str
    link: Link
    variance_name: str

    @classmethod
    def of(cls, name: str, link: Link | None = None, variance: str | None = None) -> "Family":
        if name not in DEFAULTS:
            raise RError(
                "'family' not recognized", hint=f"The families are: {', '.join(DEFAULTS)}."
            )
        if variance is not None and variance not in VARIANCES:
            raise RError(
                f"'variance' \"{variance}\" is invalid: possible values are "
                '"mu(1-mu)", "mu", "mu^2", "mu^3" and "constant"'
            )
        return cls(name, link or Link(DEFAULTS[name][0]), variance or DEFAULTS[name][1])

    def as_call(self) -> RValue:
        if self == Family.of(self.name):
            return Character.of([self.name])
        power = self.link.power
        link = to_value(self.link.name) if power is None else Call.to("power", to_value(power))
        variance = {"variance": to_value(self.variance_name)} if self.name == "quasi" else {}
        return Call.to(self.name, link=link, **variance)

    @property
    def is_binomial(self) -> bool:
        return self.name in ("binomial", "quasibinomial")

    @property
    def has_fixed_dispersion(self) -> bool:
        return self.name in ("binomial", "poisson")

    @property
    def scale_parameters(self) -> int:
        """How many parameters the likelihood has beside the coefficients."""
        return int(not self.has_fixed_dispersion)

    @property
    def shape_parameters(self) -> int:
        """How many of those are held fixed while terms are compared, as glm.nb's theta is."""
        return 0

    def variance(self, mean: Array) -> Array:
        return VARIANCES[self.variance_name].of_mean(mean)

    def allows(self, mean: Array) -> bool:
        """R's ``validmu``."""
        if self.variance_name == "constant" or self.name == "inverse.gaussian":
            return True
        limit = 1 if self.variance_name == "mu(1-mu)" else np.inf
        return not len(mean) or bool(mean.min() > 0 and mean.max() < limit)

    def unit_deviances(self, y: Array, mean: Array) -> Array:
        return VARIANCES[self.variance_name].unit_deviances(y, mean)

    def deviance(self, response: Response, mean: Array) -> float:
        if response.failures is not None and self.link.gives_probabilities:
            # One logarithm instead of two, in the commonest of all fits.
            return -2 * float(np.log(np.abs(response.failures - mean)) @ response.weights)
        return float(self.unit_deviances(response.y, mean) @ response.weights)

    def prepare(self, y: Array, weights: Array, has_start: bool = False) -> Response:
        """Check a numeric response, which for a binomial family may be a matrix of counts."""
        if self.is_binomial:
            return self._prepare_binomial(y, weights)
        if y.ndim > 1:
            raise RError(f"the '{self.name}' family needs a response with one column")
        start = y
        if self.name in ("poisson", "quasipoisson"):
            if (y < 0).any():
                raise RError(
                    f"negative values not allowed for the '{self.name.replace('p', 'P')}' family"
                )
            start = y + 0.1
        elif self.name == "Gamma" and (y <= 0).any():
            raise RError("non-positive values not allowed for the 'Gamma' family")
        elif self.name == "inverse.gaussian" and (y <= 0).any():
            raise RError("positive values only are allowed for the 'inverse.gaussian' family")
        elif self.name == "quasi" and self.variance_name != "constant":
            start = (
                np.clip(y, 0.001, 0.999) if self.variance_name == "mu(1-mu)" else y + 0.1 * (y == 0)
            )
        elif self.name == "gaussian" and not has_start:
            link = self.link.name
            if (link == "inverse" and not y.all()) or (link == "log" and (y <= 0).any()):
                raise no_valid_start()
        return Response(y, weights, start)

    def _prepare_binomial(self, y: Array, weights: Array) -> Response:
        if y.ndim == 1:
            y, trials = np.where(weights == 0, 0.0, y), None
            if ((y < 0) | (y > 1)).any():
                raise RError("y values must be 0 <= y <= 1")
            counts, size, complaint = weights * y, weights, "#successes"
        elif y.shape[1] == 2:
            counts, complaint = y, "counts"
            size = trials = y.sum(axis=1)
            y, weights = np.where(size == 0, 0.0, y[:, 0] / size), weights * size
        else:
            raise RError(
                f"for the '{self.name}' family, y must be a vector of 0 and 1's\n"
                "or a 2 column matrix where col 1 is no. successes and col 2 is no. failures"
            )
        if self.name == "binomial" and (np.abs(counts - np.rint(counts)) > 1e-3).any():
            warn(f"non-integer {complaint} in a binomial glm!")
        failures = None if (y * (1 - y)).any() else 1 - y
        return Response(y, weights, (size * y + 0.5) / (size + 1), trials, failures)

    def misfit(self, response: Response, mean: Array, deviance: float) -> float:
        """The AIC before the coefficients are counted; NA for a quasi family."""
        y, weights, _, trials, failures = response
        if self.name == "binomial" and failures is not None and (weights == 1).all():
            return deviance
        from rformula.statistics.distributions.continuous import GAMMA
        from rformula.statistics.distributions.discrete import BINOMIAL, POISSON

        if self.name == "binomial":
            size = weights if trials is None or (trials <= 1).all() else trials
            logs = BINOMIAL.density(np.rint(size * y), np.rint(size), mean, log=True)
            return -2 * float((np.where(size > 0, weights / size, 0) * logs).sum())
        if self.name == "poisson":
            return -2 * float((weights * POISSON.density(y, mean, log=True)).sum())
        if self.name == "gaussian":
            spread = np.log(2 * np.pi * deviance / len(y))
            return float(len(y) * (spread + 1) - np.log(weights).sum()) + 2
        dispersion = np.divide(deviance, weights.sum())
        if self.name == "Gamma":
            logs = GAMMA.density(y, 1 / dispersion, mean * dispersion, log=True)
            return 2 - 2 * float(weights @ logs)
        if self.name == "inverse.gaussian":
            spread = np.log(2 * np.pi * dispersion)
            return float(weights.sum() * (1 + spread) + 3 * weights @ np.log(y)) + 2
        return NA_REAL


def no_valid_start() -> RError:
    return RError("cannot find valid starting values: please specify some")
