"""Choosing the orders of an ARIMA model (Hyndman and Khandakar, 2008)."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rformula.models.arima.fitting import Arima, Orders, smallest_root
from rformula.statistics.series import stationarity
from rformula.values import Array, RError, warn


class Candidate(NamedTuple):
    p: int
    q: int
    P: int
    Q: int
    constant: bool


Scorer = Callable[[Candidate], float]


def chosen_differences(
    y: Array,
    regressors: Array,
    period: int,
    given: tuple[float, float],
    most: tuple[int, int],
    test: stationarity.UnitRootTest,
) -> Orders:
    """``given`` holds d and D, with NaN for one that the tests are to choose."""
    if any(order < 0 or order >= len(y) for order in given):
        raise RError("Not enough data to proceed")
    if regressors.shape[1]:
        design = np.column_stack([np.ones(len(y)), regressors])
        rows = np.isfinite(y + design.sum(axis=1))
        y = y - design @ np.linalg.lstsq(design[rows], y[rows])[0]
    plain, seasonal = given
    if math.isnan(seasonal) or period == 1:
        seasonal = stationarity.seasonal_differences_needed(y, period, most[1])
    orders = Orders(0, 0, period=period, D=int(seasonal))
    if math.isnan(plain):
        plain = stationarity.differences_needed(orders.differenced(y), 0.05, most[0], test=test)
    orders = orders._replace(d=int(plain))
    if np.isnan(orders.differenced(y)).all():
        raise RError("Not enough data to proceed")
    return orders


def search_range(
    starts: tuple[int, ...], most: tuple[int, ...], constant: bool, count: int, period: int
) -> tuple[Candidate, Candidate]:
    """The first and the largest model that so many observations allow."""
    if min(*starts, *most) < 0:
        raise RError("the orders must not be negative")
    seasonal = [min(limit, count // 3 // period) * (period > 1) for limit in most[2:]]
    plain = [min(most[k], count // 3, period - 1 if seasonal[k] else count) for k in (0, 1)]
    limits = [*plain, *seasonal]
    firsts = list(map(min, starts, limits, limits if count >= 10 else (1, 1, 0, 0)))
    return Candidate._make([*firsts, constant]), Candidate._make([*limits, constant])


def criteria(fit: Arima, is_approximate: bool = False, offset: float = 0) -> dict[str, float]:
    """A conditional fit has no likelihood, so its variance and an offset stand in."""
    size, count = len(fit.covariance) + 1, fit.used
    misfit = offset + count * np.log(fit.variance) if is_approximate else -2 * fit.log_likelihood
    aic = misfit + 2 * size
    return {
        "aic": aic,
        "aicc": aic + np.divide(2 * size * (size + 1), count - size - 1),
        "bic": aic + size * (math.log(count) - 2),
    }


def reported_criteria(fit: Arima) -> dict[str, float]:
    """Unlike those of the search, these count the gaps inside the series as observations."""
    seen = np.flatnonzero(~np.isnan(fit.residuals))
    return criteria(replace(fit, used=int(seen[-1] - seen[0]) + 1 - fit.orders.lost))


def is_sound(fit: Arima) -> bool:
    """Whether the roots keep clear of the unit circle, and the standard errors exist."""
    ar, ma = fit.orders.polynomials(fit.coefficients)
    is_clear = min(smallest_root(-ar), smallest_root(ma)) >= 1.01
    return is_clear and bool((np.diag(fit.covariance) >= 0).all())


def _neighbours(best: Candidate, allows_constant: bool) -> Iterator[Candidate]:
    steps = ((-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))
    yield from (best._replace(P=best.P + ar, Q=best.Q + ma) for ar, ma in steps)
    yield from (best._replace(p=best.p + ar, q=best.q + ma) for ar, ma in steps)
    if allows_constant:
        yield best._replace(constant=not best.constant)


def stepwise_scores(
    score: Scorer, start: Candidate, limits: Candidate, most: int
) -> dict[Candidate, float]:
    """From the best of a few simple models, keep moving to the first better neighbour."""
    constant = limits.constant
    ones = Candidate._make([*(min(limit, 1) for limit in limits[:4]), constant])
    firsts = [
        start,
        Candidate(0, 0, 0, 0, constant),
        ones._replace(q=0, Q=0),
        ones._replace(p=0, P=0),
    ]
    scores = {candidate: score(candidate) for candidate in dict.fromkeys(firsts)}
    best = min(scores, key=scores.__getitem__)
    lowest = scores[best]
    if constant:
        # R goes on from this model's orders if it wins, and still with a constant.
        plain = Candidate(0, 0, 0, 0, False)
        scores[plain] = score(plain)
        if scores[plain] < lowest:
            best, lowest = plain._replace(constant=True), scores[plain]
    is_improving = True
    while is_improving:
        is_improving = False
        for candidate in _neighbours(best, constant):
            is_inside = all(
                0 <= order <= most for order, most in zip(candidate, limits, strict=True)
            )
            if is_inside and candidate not in scores:
                if len(scores) >= most:
                    warn(
                        f"Stepwise search was stopped early due to reaching the model number "
                        f"limit: `nmodels = {most}`"
                    )
                    return scores
                scores[candidate] = score(candidate)
                if is_improving := scores[candidate] < lowest:
                    best, lowest = candidate, scores[candidate]
                    break
    return scores


def exhaustive_scores(score: Scorer, limits: Candidate, max_order: int) -> dict[Candidate, float]:
    grid = itertools.product(*(range(min(limit, max(max_order, 1)) + 1) for limit in limits))
    candidates = (Candidate(p, q, P, Q, bool(constant)) for p, q, P, Q, constant in grid)
    return {
        candidate: score(candidate) for candidate in candidates if sum(candidate[:4]) <= max_order
    }
