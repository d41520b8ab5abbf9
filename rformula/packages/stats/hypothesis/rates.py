"""Tests of event rates."""

import numpy as np

from rformula.packages.stats.hypothesis.samples import htest, label, numbers, value_of
from rformula.runtime.binding import r_function
from rformula.statistics.distributions.distribution import is_whole
from rformula.statistics.hypothesis import rates
from rformula.statistics.hypothesis.result import Alternative
from rformula.values import List, Promise, RError


@r_function("poisson.test", rename={"time": "T"}, forces=["x", "T"])
def poisson_test(
    x: Promise,
    time: Promise | None = None,
    r: float = 1.0,
    alternative: Alternative = "two.sided",
    conf_level: float = 0.95,
) -> List:
    """The exact test of one rate of events, or of the ratio of two."""
    counts, times = numbers(value_of(x)), numbers(value_of(time), "T") if time else np.ones(1)
    for wrong, message in (
        (len(times) not in (1, len(counts)), "'x' and 'T' have incompatible length"),
        (not len(counts), "not enough data"),
        (len(counts) > 2, "the case k > 2 is unimplemented"),
        (
            not (np.isfinite(counts) & (counts >= 0) & is_whole(counts)).all(),
            "'x' must be finite, nonnegative, and integer",
        ),
        (not (np.isfinite(times) & (times > 0)).all(), "'T' must be positive"),
        (not 0 <= r < np.inf, "'r' must be a single positive number"),
    ):
        if wrong:
            raise RError(message)
    counts = np.rint(counts)
    if len(counts) == 1:
        fields = rates.one_rate_test(counts[0], times[0], r, alternative, conf_level)
    else:
        fields = rates.two_rate_test(counts, np.resize(times, 2), r, alternative, conf_level)
    return htest(fields, f"{label(x)} time base: {label(time) or 1}")
