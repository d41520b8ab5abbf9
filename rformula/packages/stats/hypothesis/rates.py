"""Tests of event rates, and of proportions across several groups."""

import numpy as np

from rformula.packages.stats.hypothesis.groups import pairwise_result
from rformula.packages.stats.hypothesis.samples import htest, label, numbers, value_of
from rformula.runtime.binding import Dots, r_function
from rformula.statistics.hypothesis import rates
from rformula.statistics.hypothesis.adjustment import Adjustment
from rformula.statistics.hypothesis.result import Alternative
from rformula.values import (
    NA_REAL,
    NULL,
    Context,
    List,
    Promise,
    RError,
    RValue,
    as_character,
    as_double,
)


@r_function("poisson.test", rename={"time": "T"})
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
            not (np.isfinite(counts) & (counts >= 0) & (counts == np.rint(counts))).all(),
            "'x' must be finite, nonnegative, and integer",
        ),
        (not (np.isfinite(times) & (times > 0)).all(), "'T' must be positive"),
        (not 0 <= r < np.inf, "'r' must be a single positive number"),
    ):
        if wrong:
            raise RError(message)
    if len(counts) == 1:
        fields = rates.one_rate_test(counts[0], times[0], r, alternative, conf_level)
    else:
        fields = rates.two_rate_test(counts, np.resize(times, 2), r, alternative, conf_level)
    return htest(fields, f"{label(x)} time base: {label(time) or 1}")


@r_function("prop.trend.test")
def prop_trend_test(ctx: Context, x: Promise, n: Promise, score: RValue = NULL) -> List:
    """Whether proportions rise or fall with the groups' scores."""
    events, trials = numbers(value_of(x)), numbers(value_of(n), "n")
    scores = np.arange(len(events)) + 1.0 if score is NULL else numbers(score, "score")
    if not len(events) == len(trials) == len(scores) > 1 or not trials.sum() > 0:
        raise RError("'x', 'n' and 'score' must have the same length, for two groups or more")
    listed = as_character(ctx.call("paste", scores, collapse=" ")).data[0]
    data_name = f"{label(x)} out of {label(n)} ,\n using scores: {listed}"
    return htest(rates.trend_test(events, trials, scores), data_name)


@r_function("pairwise.prop.test")
def pairwise_prop_test(
    ctx: Context,
    x: Promise,
    n: Promise | None = None,
    p_adjust_method: Adjustment = "holm",
    *,
    dots: Dots,
) -> List:
    """Tests of equal proportions between all pairs of groups, with adjusted p-values."""
    given = value_of(x)
    if len(given.attr("dim") or ()) == 2:
        cells = as_double(given).shaped()
        if cells.shape[1] != 2:
            raise RError("'x' must have 2 columns")
        events, trials, names = cells[:, 0], cells.sum(axis=1), ctx.call("rownames", given)
        data_name = label(x)
    else:
        events, trials, names = numbers(given), numbers(value_of(n), "n"), ctx.call("names", given)
        data_name = f"{label(x)} out of {label(n)}"
    if len(events) != len(trials):
        raise RError("'x' and 'n' must have the same length")
    table = np.full((len(events),) * 2, NA_REAL)
    for column, row in zip(*np.triu_indices(len(table), 1), strict=True):
        test = ctx.call("prop.test", events[[row, column]], trials[[row, column]], **dots.named)
        table[row, column] = as_double(ctx.call("[[", test, "p.value")).data[0]
    levels = as_character(names).to_list() or [str(place + 1) for place in range(len(table))]
    method = "Pairwise comparison of proportions"
    return pairwise_result(table, levels, method, p_adjust_method, data_name)
