"""Kernel density estimates on a grid, and rules for their bandwidth.

As in R the sample is first shared out between grid points, so the estimate differs from the exact
sum of kernels in about the fourth digit.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rformula.statistics.optimisation.brent import find_minimum, find_root
from rformula.values import NA_REAL, Array, RError, warn
from rformula.values.numerics.summation import quantiles, standard_deviation

_ROOT_PI = math.sqrt(math.pi)
_ROOT_TWO_PI = math.sqrt(2 * math.pi)


class Kernel(NamedTuple):
    shape: Callable[[Array], Array]
    reach: float
    """Half of its width when its standard deviation is 1; infinite for the normal."""
    roughness: float

    def __call__(self, x: Array, bandwidth: float) -> Array:
        if math.isinf(self.reach):
            return self.shape(x / bandwidth) / bandwidth
        half = self.reach * bandwidth
        return np.where(np.abs(x) < half, self.shape(np.abs(x) / half) / half, 0)


_COSINE, _OPTCOSINE = math.sqrt(1 / 3 - 2 / math.pi**2), math.sqrt(1 - 8 / math.pi**2)
KERNELS = {
    "gaussian": Kernel(lambda u: np.exp(-u * u / 2) / _ROOT_TWO_PI, math.inf, 1 / (2 * _ROOT_PI)),
    "epanechnikov": Kernel(lambda u: 0.75 * (1 - u * u), 5**0.5, 0.6 / 5**0.5),
    "rectangular": Kernel(lambda u: np.full(u.shape, 0.5), 3**0.5, 3**0.5 / 6),
    "triangular": Kernel(lambda u: 1 - u, 6**0.5, 6**0.5 / 9),
    "biweight": Kernel(lambda u: 15 / 16 * (1 - u * u) ** 2, 7**0.5, 5 * 7**0.5 / 49),
    "cosine": Kernel(lambda u: (1 + np.cos(np.pi * u)) / 2, 1 / _COSINE, 0.75 * _COSINE),
    "optcosine": Kernel(
        lambda u: np.pi / 4 * np.cos(np.pi * u / 2), 1 / _OPTCOSINE, _OPTCOSINE * math.pi**2 / 16
    ),
}


def kernel_density(
    x: Array,
    weights: Array,
    at: Array,
    kernel: Kernel,
    bandwidth: float,
    margin: float = 4,
    old_grid: bool = False,
) -> Array:
    """The estimate at evenly spaced points. ``margin`` is in bandwidths."""
    size = 1 << (max(len(at), 512) - 1).bit_length()
    low, high = at[0] - margin * bandwidth, at[-1] + margin * bandwidth
    step = (high - low) / (size - 1)
    places = (x - low) / step + 1  # with a spare bin at each end
    inside = (places >= 0) & (places < size + 1)
    shares, bins = np.modf(places[inside])
    masses = np.bincount(bins.astype(int), weights[inside] * (1 - shares), size + 2)
    masses = masses + np.bincount(bins.astype(int) + 1, weights[inside] * shares, size + 2)
    lags = np.minimum(np.arange(2 * size), np.arange(2 * size, 0, -1))
    heights = kernel(lags * (2 * (high - low) / (2 * size - 1) if old_grid else step), bandwidth)
    smooth = np.fft.irfft(np.fft.rfft(masses[1:-1], 2 * size) * np.fft.rfft(heights))[:size]
    return np.asarray(np.interp(at, np.linspace(low, high, size), np.maximum(smooth, 0)))


def _spread(x: Array, divisor: float) -> float:
    if len(x) < 2:
        raise RError("need at least 2 data points")
    return float(min(standard_deviation(x), np.ptp(quantiles(x, [0.25, 0.75])) / divisor))


def silverman_bandwidth(x: Array) -> float:
    return float(
        0.9 * (_spread(x, 1.34) or standard_deviation(x) or abs(x[0]) or 1) * len(x) ** -0.2
    )


def scott_bandwidth(x: Array) -> float:
    return float(1.06 * _spread(x, 1.34) * len(x) ** -0.2)


def _pair_sums(x: Array, bins: int = 1000) -> Callable[[float, Callable[[Array], Array]], float]:
    """Sums over all pairs of a function of their squared distance in bandwidths, from bins."""
    if not (step := np.ptp(x) * 1.01 / bins):
        raise RError("data are constant in bandwidth calculation")
    places = np.trunc(x / step).astype(np.int64)
    counts = np.bincount(places - places.min()).astype(float)
    pairs = np.correlate(counts, counts, "full")[len(counts) - 1 :]
    pairs[0] = (pairs[0] - len(x)) / 2
    return lambda h, term: float(pairs @ term((np.arange(len(pairs)) * step / h) ** 2))


def cross_validated_bandwidth(x: Array, biased: bool) -> float:
    """Scott and Terrell (1987)."""
    _spread(x, 1)
    n, total = len(x), _pair_sums(x)

    def risk(h: float) -> float:
        if biased:
            return (1 + total(h, lambda d: np.exp(-d / 4) * (d * d - 12 * d + 12)) / (32 * n)) / (
                2 * n * h * _ROOT_PI
            )
        return (0.5 + total(h, lambda d: np.exp(-d / 4) - math.sqrt(8) * np.exp(-d / 2)) / n) / (
            n * h * _ROOT_PI
        )

    high = 1.144 * standard_deviation(x) * n**-0.2
    best = find_minimum(risk, high / 10, high, high / 100)
    if not 0.11 * high <= best <= 0.99 * high:
        warn("minimum occurred at one end of the range")
    return best


def sheather_jones_bandwidth(x: Array, direct: bool = False) -> float:
    """Sheather and Jones (1991): solve their equation, or plug a pilot estimate in directly."""
    scale, n, total = _spread(x, 1.349), len(x), _pair_sums(x)

    def roughness(h: float, hermite: list[int]) -> float:
        terms = 2 * total(h, lambda d: np.exp(-d / 2) * np.polyval(hermite, d)) + n * hermite[-1]
        return float(terms / (n * (n - 1) * np.float64(h) ** (2 * len(hermite) - 1) * _ROOT_TWO_PI))

    def bandwidth(pilot: float) -> float:
        return float((2 * _ROOT_PI * n * roughness(pilot, [1, -6, 3])) ** -0.2)

    third = roughness(np.float64(1.23 * scale * n ** (-1 / 9)), [-1, 15, -45, 15])
    if not 0 < third < math.inf:
        raise RError("sample is too sparse to find TD")
    if direct:
        return bandwidth((2.394 / (n * third)) ** (1 / 7))
    factor = 1.357 * (roughness(1.24 * scale * n ** (-1 / 7), [1, -6, 3]) / third) ** (1 / 7)

    def gap(h: float) -> float:
        return bandwidth(factor * h ** (5 / 7)) - h

    high = 1.144 * scale * n**-0.2
    low = high / 10
    for attempt in range(100):
        if gap(low) * gap(high) <= 0:
            return find_root(gap, low, high, low / 10).root
        low, high = (low / 1.2, high) if attempt % 2 else (low, high * 1.2)
    raise RError("no solution in the specified range of bandwidths")


BANDWIDTH_RULES: dict[str, Callable[[Array], float]] = {
    "nrd0": silverman_bandwidth,
    "nrd": scott_bandwidth,
    "ucv": lambda x: cross_validated_bandwidth(x, biased=False),
    "bcv": lambda x: cross_validated_bandwidth(x, biased=True),
    "sj": sheather_jones_bandwidth,
    "sj-ste": sheather_jones_bandwidth,
    "sj-dpi": lambda x: sheather_jones_bandwidth(x, direct=True),
}


def kernel_means(x: Array, y: Array, at: Array, bandwidth: float, normal: bool) -> Array:
    """Nadaraya and Watson's estimate; NA where no point is within the kernel's reach."""
    scale = 0.3706506 * bandwidth
    reach, means = 4 * scale if normal else bandwidth / 2, []
    for block in np.array_split(at[:, None], 1 + len(at) * len(x) // 2**20):
        weights = (x >= block - reach) & (x <= block + reach)
        weights = weights * (np.exp(-0.5 * ((x - block) / scale) ** 2) if normal else 1.0)
        sums = np.where(weights > 0, weights * y, 0).sum(axis=1)  # a gap spoils only its own reach
        means.append(np.where(weights.any(axis=1), sums / weights.sum(axis=1), NA_REAL))
    return np.concatenate(means)


def joint_density(data: Array, grids: list[Array], bandwidths: Array) -> Array:
    """The exact sum of normal kernels on a plane. ``data`` has a row for each coordinate."""
    across, up = (
        np.exp(-0.5 * (np.subtract.outer(grid, values) / width) ** 2) / width
        for grid, values, width in zip(grids, data, bandwidths, strict=True)
    )
    return np.asarray(across @ up.T / (2 * np.pi * data.shape[1]))
