"""Link functions, held within R's bounds.

R keeps a fitted mean at least one machine epsilon inside its range. Under separation those bounds
decide the weights, and so every printed number. statsmodels has other bounds, and importing it
takes several times as long as a small script.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from rformula.values import Array, RError

EPSILON = sys.float_info.epsilon
_LOGIT_LIMIT = 30
_TO_PROBABILITY = ("logit", "probit", "cauchit", "cloglog")


class _Formulas(NamedTuple):
    predictor: Callable[[Array], Array]
    mean: Callable[[Array], Array]
    slope: Callable[[Array], Array]


def _floored(values: Array) -> Array:
    return np.asarray(np.maximum(values, EPSILON))


def _inside(probabilities: Array) -> Array:
    return np.asarray(np.minimum(_floored(probabilities), 1 - EPSILON))


def _logistic(eta: Array) -> Array:
    odds = np.exp(eta)
    if np.count_nonzero(far := np.abs(eta) > _LOGIT_LIMIT):
        odds[far] = np.where(eta[far] < 0, EPSILON, 1 / EPSILON)
    return np.asarray(odds / (1 + odds))


def _logistic_slope(eta: Array) -> Array:
    odds = np.exp(eta)
    slope: Array = odds / np.square(1 + odds)
    slope[np.abs(eta) > _LOGIT_LIMIT] = EPSILON
    return slope


def _extreme_value_slope(eta: Array) -> Array:
    rate = np.exp(np.minimum(eta, 700))
    return _floored(rate * np.exp(-rate))


def _power(exponent: float) -> _Formulas:
    return _Formulas(
        lambda mu: mu**exponent,
        lambda eta: _floored(eta ** (1 / exponent)),
        lambda eta: _floored(eta ** (1 / exponent - 1) / exponent),
    )


_FORMULAS = {
    "logit": _Formulas(lambda mu: np.log(mu / (1 - mu)), _logistic, _logistic_slope),
    "probit": _Formulas(
        lambda mu: scipy.special.ndtri(mu),
        lambda eta: _inside(scipy.special.ndtr(eta)),
        lambda eta: _floored(np.exp(-0.5 * eta * eta) * 0.3989422804014327),
    ),
    "cauchit": _Formulas(
        lambda mu: np.sign(mu - 0.5) / np.tan(np.pi * np.minimum(mu, 1 - mu)),
        lambda eta: _inside(np.arctan2(1, -eta) / np.pi),
        lambda eta: _floored(1 / (np.pi * (1 + eta * eta))),
    ),
    "cloglog": _Formulas(
        lambda mu: np.log(-np.log(1 - mu)),
        lambda eta: _inside(-np.expm1(-np.exp(eta))),
        _extreme_value_slope,
    ),
    "identity": _Formulas(lambda mu: mu, lambda eta: eta, np.ones_like),
    "log": _Formulas(np.log, lambda eta: _floored(np.exp(eta)), lambda eta: _floored(np.exp(eta))),
    "sqrt": _Formulas(np.sqrt, np.square, lambda eta: 2 * eta),
    "1/mu^2": _Formulas(
        lambda mu: 1 / mu**2, lambda eta: 1 / np.sqrt(eta), lambda eta: -1 / (2 * eta**1.5)
    ),
    "inverse": _Formulas(lambda mu: 1 / mu, lambda eta: 1 / eta, lambda eta: -1 / eta**2),
}
LINK_NAMES = tuple(_FORMULAS)


@dataclass(frozen=True)
class Link:
    name: str
    power: float | None = None
    """For the links that ``power()`` makes."""

    def __post_init__(self) -> None:
        if self.power is None and self.name not in LINK_NAMES:
            raise RError(
                f"\u2018{self.name}\u2019 link not recognised",
                hint=f"The links are: {', '.join(LINK_NAMES)}.",
            )

    @property
    def _formulas(self) -> _Formulas:
        return _FORMULAS[self.name] if self.power is None else _power(self.power)

    @property
    def gives_probabilities(self) -> bool:
        """Whether every mean is strictly between 0 and 1."""
        return self.name in _TO_PROBABILITY

    def predictor(self, mean: Array) -> Array:
        """R's ``linkfun``."""
        return self._formulas.predictor(mean)

    def mean(self, predictor: Array) -> Array:
        """R's ``linkinv``."""
        return self._formulas.mean(predictor)

    def slope(self, predictor: Array) -> Array:
        """R's ``mu.eta``: the derivative of the mean."""
        return self._formulas.slope(predictor)

    def allows(self, predictor: Array) -> bool:
        """R's ``valideta``."""
        if self.name in ("sqrt", "1/mu^2") or self.power is not None:
            return bool(((predictor > 0) & (predictor < np.inf)).all())
        return self.name != "inverse" or bool(np.isfinite(predictor).all() and predictor.all())


def power_link(exponent: float) -> Link:
    if exponent <= 0 or exponent == 1:
        return Link("identity" if exponent == 1 else "log")
    return Link(f"mu^{round(exponent, 3):g}", exponent)
