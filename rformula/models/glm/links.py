"""Link functions: those of statsmodels, held within R's bounds.

R keeps a fitted mean at least one machine epsilon inside its range. Under separation those bounds
decide the weights, and so every printed number.
"""

import sys
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import scipy

from rformula.values import Array, RError

EPSILON = sys.float_info.epsilon
_CLASSES = {
    "logit": "Logit",
    "probit": "CDFLink",
    "cauchit": "Cauchy",
    "cloglog": "CLogLog",
    "identity": "Identity",
    "log": "Log",
    "sqrt": "Sqrt",
    "1/mu^2": "InverseSquared",
    "inverse": "InversePower",
}
LINK_NAMES = tuple(_CLASSES)
_TO_PROBABILITY = ("logit", "probit", "cauchit", "cloglog")
_LOGIT_LIMIT = 30


class _LightNormal:
    """Stands in for ``scipy.stats.norm``, whose checks take longer than the rest of a small fit."""

    cdf = staticmethod(lambda z: scipy.special.ndtr(z))
    ppf = staticmethod(lambda p: scipy.special.ndtri(p))
    pdf = staticmethod(lambda z: np.exp(-0.5 * z * z) * 0.3989422804014327)


@dataclass(frozen=True)
class Link:
    name: str
    power: float | None = None
    """For the links that ``power()`` makes."""

    def __post_init__(self) -> None:
        if self.power is None and self.name not in _CLASSES:
            raise RError(
                f"\u2018{self.name}\u2019 link not recognised",
                hint=f"The links are: {', '.join(_CLASSES)}.",
            )

    @cached_property
    def _formulas(self) -> Any:
        from statsmodels.genmod.families import links

        if self.name == "probit":
            return links.CDFLink(_LightNormal)
        return (
            getattr(links, _CLASSES[self.name])() if self.power is None else links.Power(self.power)
        )

    @property
    def gives_probabilities(self) -> bool:
        """Whether every mean is strictly between 0 and 1."""
        return self.name in _TO_PROBABILITY

    @property
    def _is_floored(self) -> bool:
        return self.name in (*_TO_PROBABILITY, "log") or self.power is not None

    def predictor(self, mean: Array) -> Array:
        """R's ``linkfun``. statsmodels would clip a mean at the edge of its range."""
        if self.name == "log":
            return np.asarray(np.log(mean))
        values = self._formulas(mean)
        if self.name in _TO_PROBABILITY and not ((mean > 0) & (mean < 1)).all():
            edges = np.where(mean == 0, -np.inf, np.where(mean == 1, np.inf, np.nan))
            values = np.where((mean <= 0) | (mean >= 1), edges, values)
        return np.asarray(values)

    def mean(self, predictor: Array) -> Array:
        """R's ``linkinv``."""
        values = self._formulas.inverse(predictor)
        if self.name == "logit":
            if np.count_nonzero(far := np.abs(predictor) > _LOGIT_LIMIT):
                values[far] = np.where(predictor[far] < 0, EPSILON, 1 - EPSILON)
        elif self._is_floored:
            values = np.maximum(values, EPSILON)
            values = np.minimum(values, 1 - EPSILON) if self.name in _TO_PROBABILITY else values
        return np.asarray(values)

    def slope(self, predictor: Array) -> Array:
        """R's ``mu.eta``: the derivative of the mean."""
        values = self._formulas.inverse_deriv(
            np.minimum(predictor, 700) if self.name == "cloglog" else predictor
        )
        if self.name == "logit":
            values[np.abs(predictor) > _LOGIT_LIMIT] = EPSILON
        elif self._is_floored:
            values = np.maximum(values, EPSILON)
        return np.asarray(values)

    def allows(self, predictor: Array) -> bool:
        """R's ``valideta``."""
        if self.name in ("sqrt", "1/mu^2") or self.power is not None:
            return bool(((predictor > 0) & (predictor < np.inf)).all())
        return self.name != "inverse" or bool(np.isfinite(predictor).all() and predictor.all())


def power_link(exponent: float) -> Link:
    if exponent <= 0 or exponent == 1:
        return Link("identity" if exponent == 1 else "log")
    return Link(f"mu^{round(exponent, 3):g}", exponent)
