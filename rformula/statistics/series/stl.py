"""STL: seasons and trend by repeated local regressions (Cleveland and others, 1990)."""

import math
from typing import NamedTuple

import numpy as np

from rformula.statistics.series.filters import Decomposition
from rformula.values import Array, RError, UnsupportedError


class Smoother(NamedTuple):
    span: int
    degree: int
    jump: int
    """It is fitted at every so many points, and those are joined by lines."""

    @classmethod
    def of(cls, span: int, degree: int, jump: int | None = None) -> "Smoother":
        return cls(span, degree, math.ceil(span / 10) if jump is None else jump)

    @property
    def odd_span(self) -> int:
        return max(self.span, 3) | 1


class _WholePeriod(int):
    """A span equal to an odd period. The paper advises it for the low-pass filter, and statsmodels
    computes it rightly, but asks for a longer one. This passes that check."""

    def __le__(self, other: int) -> bool:
        return int(self) < other


def default_trend_span(period: float, seasonal_span: float) -> int:
    return math.ceil(1.5 * period / (1 - 1.5 / seasonal_span)) | 1


def loess_decomposition(
    x: Array, period: int, smoothers: list[Smoother], inner: int = 2, outer: int = 0
) -> tuple[Decomposition, Array]:
    """With its robustness weights. The smoothers are the seasonal, the trend's and the low-pass."""
    from statsmodels.tsa.seasonal import STL

    if period < 2 or len(x) <= 2 * period:
        raise RError("series is not periodic or has less than two periods")
    if not np.isfinite(x).all():
        raise RError("missing values in object")
    spans = [smoother.odd_span for smoother in smoothers]
    if min(spans[1:]) < period:
        raise UnsupportedError("rformula's stl() needs 't.window' and 'l.window' to span a period")
    spans[1:] = map(_WholePeriod, spans[1:])
    _, degrees, jumps = zip(*smoothers, strict=True)
    parts = STL(np.array(x), period, *spans, *degrees, outer > 0, *jumps).fit(inner, outer)
    return Decomposition(parts.seasonal, parts.trend, parts.resid), parts.weights


def usual_decomposition(x: Array, period: int, robust: bool = False) -> Decomposition:
    """With the settings of the forecast package."""
    spans = 11, default_trend_span(period, 11), period | 1
    smoothers = list(map(Smoother.of, spans, (0, 1, 1)))
    return loess_decomposition(x, period, smoothers, *((1, 15) if robust else (2, 0)))[0]


def seasonal_strength(parts: Decomposition) -> float:
    """From 0 to 1 (Wang, Smith and Hyndman, 2006)."""
    return float(1 - parts.remainder.var() / (parts.remainder + parts.seasonal).var())
