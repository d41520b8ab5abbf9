"""Tests of proportions."""

import numpy as np

from rformula.packages.stats.hypothesis.samples import htest, is_matrix, label, numbers, value_of
from rformula.runtime.binding import r_function
from rformula.statistics.hypothesis import counts, rates
from rformula.statistics.hypothesis.result import Alternative
from rformula.values import NULL, Context, List, Promise, RError, RValue, as_character, as_double


@r_function("prop.test")
def prop_test(
    x: Promise,
    n: Promise | None = None,
    p: Promise | None = None,
    alternative: Alternative = "two.sided",
    conf_level: float = 0.95,
    correct: bool = True,
) -> List:
    """Whether proportions are equal, or equal to given ones."""
    given, data_name = value_of(x), label(x)
    successes = numbers(given)
    if is_matrix(given) or (given.inherits("table") and len(given.attr("dim") or ()) == 1):
        table = np.atleast_2d(as_double(given).shaped())
        if table.shape[1] != 2:
            raise RError(
                "'x' must have 2 columns" if is_matrix(given) else "table 'x' should have 2 entries"
            )
        successes, trials = table[:, 0], table.sum(axis=1)
    elif n is None:
        raise RError('argument "n" is missing, with no default')
    else:
        trials, data_name = numbers(value_of(n), "n"), f"{data_name} out of {label(n)}"
    null = None if value_of(p) is NULL else numbers(value_of(p), "p")
    if null is not None and len(null) != len(successes):
        raise RError("'p' must have the same length as 'x' and 'n'")
    if len(successes) != len(trials):
        raise RError("'x' and 'n' must have the same length")
    kept = np.flatnonzero(~np.isnan(successes + trials))
    if null is None and len(kept) == 1 < len(trials):
        raise RError("'p' must have the same length as 'x' and 'n'")
    successes, trials, null = successes[kept], trials[kept], None if null is None else null[kept]
    for wrong, message in (
        (not len(trials), "not enough data"),
        ((trials <= 0).any(), "elements of 'n' must be positive"),
        ((successes < 0).any(), "elements of 'x' must be nonnegative"),
        ((successes > trials).any(), "elements of 'x' must not be greater than those of 'n'"),
        (
            null is not None and not ((null > 0) & (null < 1)).all(),
            "elements of 'p' must be in (0,1)",
        ),
    ):
        if wrong:
            raise RError(message)
    if null is not None or len(trials) == 1:
        data_name += f", null probabilit{'y' if len(trials) == 1 else 'ies'} {label(p) or 0.5}"
    fields = counts.proportions_test(successes, trials, null, alternative, conf_level, correct)
    for name in ("estimate", "null.value") if len(kept) > 1 else ():  # groups keep their numbers
        fields[name] = fields[name] and fields[name].with_names(f"prop {k + 1}" for k in kept)
    return htest(fields, data_name)


@r_function("binom.test", forces=["x", "n"])
def binom_test(
    x: Promise,
    n: Promise | None = None,
    p: float = 0.5,
    alternative: Alternative = "two.sided",
    conf_level: float = 0.95,
) -> List:
    """The exact test of a probability of success, with the interval of Clopper and Pearson."""
    given, data_name = numbers(value_of(x)), label(x)
    if not ((given >= 0) & (np.abs(given - np.rint(given)) <= 1e-7)).all():
        raise RError("'x' must be nonnegative and integer")
    if len(given) not in (1, 2):
        raise RError("incorrect length of 'x'")
    trials = given.sum(keepdims=True)
    if len(given) == 1:
        if n is None:
            raise RError('argument "n" is missing, with no default')
        trials, data_name = numbers(value_of(n), "n"), label(x, n)
    if (
        len(trials) != 1
        or not max(1, given[0]) <= trials[0] < np.inf
        or abs(trials[0] - np.rint(trials[0])) > 1e-7
    ):
        raise RError("'n' must be a positive integer >= 'x'")
    return htest(
        counts.binomial_test(np.rint(given[0]), np.rint(trials[0]), p, alternative, conf_level),
        data_name,
    )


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
