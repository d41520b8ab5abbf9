"""Exact tests of Poisson rates, and the test for a trend in proportions."""

import numpy as np

from rformula.statistics.distributions.continuous import CHI_SQUARED
from rformula.statistics.distributions.discrete import POISSON
from rformula.statistics.hypothesis.counts import RELATIVE_SLACK, binomial_test
from rformula.statistics.hypothesis.result import (
    Alternative,
    Fields,
    chi_squared_fields,
    interval,
    labelled,
    outer_tails,
    sided,
)
from rformula.values import Array


def _first_unlikely(x: float, mean: float) -> float:
    """On the other side of the mean, the nearest count that is no likelier than x."""
    step = 1 if x < mean else -1
    start = float(np.ceil(mean) if x < mean else np.floor(mean))
    limit = POISSON.density(np.array([x]), mean)[0] * RELATIVE_SLACK

    def is_likelier(distance: int) -> bool:
        return bool(POISSON.density(np.array([start + step * distance]), mean)[0] > limit)

    near, far = -1, 1
    while is_likelier(far):
        far *= 2
    while far - near > 1:
        middle = (near + far) // 2
        near, far = (middle, far) if is_likelier(middle) else (near, middle)
    return start + step * far


def one_rate_test(
    x: float, time: float, rate: float, alternative: Alternative, level: float
) -> Fields:
    mean = rate * time
    at_most, at_least = POISSON.p(x, mean), POISSON.p(x - 1, mean, lower=False)
    p = sided(alternative, at_most, at_least)
    if alternative == "two.sided" and (x == mean or not mean):
        p = float(x == mean)
    elif alternative == "two.sided" and x < mean:
        p = at_most + POISSON.p(_first_unlikely(x, mean) - 1, mean, lower=False)
    elif alternative == "two.sided":
        p = at_least + POISSON.p(_first_unlikely(x, mean), mean)
    below, above = outer_tails(alternative, level)
    ends = CHI_SQUARED.q(below, 2 * x) if x else 0.0, CHI_SQUARED.q(above, 2 * x + 2, lower=False)
    return {
        "statistic": labelled("number of events", x),
        "parameter": labelled("time base", time),
        "p.value": min(p, 1.0),
        "conf.int": interval([end / 2 / time for end in ends], level),
        "estimate": labelled("event rate", x / time),
        "null.value": labelled("event rate", rate),
        "alternative": alternative,
        "method": "Exact Poisson test",
        "data.name": None,
    }


def two_rate_test(
    x: Array, times: Array, ratio: float, alternative: Alternative, level: float
) -> Fields:
    """Given the total, the first count is binomial."""
    share = ratio * times[0] / (ratio * times[0] + times[1])
    fields = binomial_test(x[0], x.sum(), share, alternative, level)
    ends = fields["conf.int"].data
    with np.errstate(divide="ignore", invalid="ignore"):
        return fields | {
            "statistic": labelled("count1", x[0]),
            "parameter": labelled("expected count1", x.sum() * share),
            "conf.int": interval(ends / (1 - ends) * times[1] / times[0], level),
            "estimate": labelled("rate ratio", (x[0] / times[0]) / (x[1] / times[1])),
            "null.value": labelled("rate ratio", ratio),
            "method": "Comparison of Poisson rates",
        }


def trend_test(events: Array, trials: Array, scores: Array) -> Fields:
    """The Cochran-Armitage test."""
    share = events.sum() / trials.sum()
    centred = scores - np.average(scores, weights=trials)
    statistic = (events @ centred) ** 2 / (share * (1 - share) * (trials @ centred**2))
    return chi_squared_fields("X-squared", statistic, 1.0) | {
        "method": "Chi-squared Test for Trend in Proportions",
        "data.name": None,
    }
