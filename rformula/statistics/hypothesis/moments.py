"""Tests of means and variances in normal samples."""

import sys
from collections.abc import Sequence

import numpy as np

from rformula.statistics.distributions.continuous import F_RATIO, STUDENT_T
from rformula.statistics.hypothesis.result import (
    Alternative,
    Fields,
    chi_squared_fields,
    interval,
    labelled,
    outer_tails,
    p_value,
)
from rformula.values import Array, Double, Integer, RError
from rformula.values.numerics.summation import mean, variance


def t_test(
    x: Array,
    y: Array | None,
    alternative: Alternative,
    mu: float,
    level: float,
    *,
    paired: bool = False,
    pooled: bool = False,
) -> Fields:
    """For paired samples x holds the differences."""
    below, above = outer_tails(alternative, level)
    if len(x) < (1 if pooled and y is not None else 2):
        raise RError("not enough 'x' observations")
    if y is None:
        means, df, error = [mean(x)], len(x) - 1.0, np.sqrt(variance(x) / len(x))
        names = ["mean difference" if paired else "mean of x"]
        method, subject = ("Paired t-test", names[0]) if paired else ("One Sample t-test", "mean")
    else:
        df, error = _difference_error(x, y, pooled)
        means, names, subject = (
            [mean(x), mean(y)],
            ["mean of x", "mean of y"],
            "difference in means",
        )
        method = " Two Sample t-test" if pooled else "Welch Two Sample t-test"
    if error < 10 * sys.float_info.epsilon * max(map(abs, means)):
        raise RError("data are essentially constant")
    t = (means[0] - sum(means[1:]) - mu) / error
    ends = t + STUDENT_T.quantile([below, above], df) * [1, -1]
    return {
        "statistic": labelled("t", t),
        "parameter": labelled("df", df),
        "p.value": p_value(alternative, STUDENT_T, t, df),
        "conf.int": interval([mu + end * error for end in ends], level),
        "estimate": Double.of(means, names),
        "null.value": labelled(subject, mu),
        "stderr": error,
        "alternative": alternative,
        "method": method,
        "data.name": None,
    }


def _difference_error(x: Array, y: Array, pooled: bool) -> tuple[float, float]:
    """The degrees of freedom and standard error of a difference in means."""
    if len(y) < (1 if pooled else 2):
        raise RError("not enough 'y' observations")
    if pooled:
        if (df := len(x) + len(y) - 2.0) < 1:
            raise RError("not enough observations")
        squares = sum((len(z) - 1) * variance(z) for z in (x, y) if len(z) > 1)
        return df, np.sqrt(squares / df * (1 / len(x) + 1 / len(y)))
    first, second = variance(x) / len(x), variance(y) / len(y)
    df = (first + second) ** 2 / (first**2 / (len(x) - 1) + second**2 / (len(y) - 1))
    return df, np.sqrt(first + second)


def variance_ratio_test(
    variances: Sequence[float],
    dfs: Sequence[int],
    ratio: float,
    alternative: Alternative,
    level: float,
) -> Fields:
    below, above = outer_tails(alternative, level)
    for name, df in zip("xy", dfs, strict=True):
        if df < 1:
            raise RError(f"not enough '{name}' observations")
    estimate = np.float64(variances[0]) / variances[1]
    quantiles = np.array([F_RATIO.q(below, *dfs, lower=False), F_RATIO.q(above, *dfs)])
    return {
        "statistic": labelled("F", estimate / ratio),
        "parameter": Integer.of(dfs, ["num df", "denom df"]),
        "p.value": p_value(alternative, F_RATIO, estimate / ratio, *dfs),
        "conf.int": interval(estimate / quantiles, level),
        "estimate": labelled("ratio of variances", estimate),
        "null.value": labelled("ratio of variances", ratio),
        "alternative": alternative,
        "method": "F test to compare two variances",
        "data.name": None,
    }


def _summaries(groups: Sequence[Array]) -> Array:
    """Rows of sizes, means and variances."""
    return (
        np.array([(len(group), mean(group), variance(group)) for group in groups]).reshape(-1, 3).T
    )


def bartlett_test(groups: Sequence[Array]) -> Fields:
    if min(map(len, groups)) < 2:
        raise RError("there must be at least 2 observations in each group")
    sizes, _, variances = _summaries(groups)
    dfs, k = sizes - 1, len(groups)
    gap = dfs.sum() * np.log(dfs @ variances / dfs.sum()) - dfs @ np.log(variances)
    statistic = gap / (1 + ((1 / dfs).sum() - 1 / dfs.sum()) / (3 * (k - 1)))
    return chi_squared_fields("Bartlett's K-squared", statistic, k - 1.0) | {
        "data.name": None,
        "method": "Bartlett test of homogeneity of variances",
    }


def one_way_test(groups: Sequence[Array], pooled: bool) -> Fields:
    """The F test of equal means, or that of Welch (1951)."""
    if (k := len(groups)) < 2:
        raise RError("not enough groups")
    if min(map(len, groups)) < 2:
        raise RError("not enough observations")
    sizes, means, variances = _summaries(groups)
    weights = sizes if pooled else sizes / variances
    between = weights @ (means - weights @ means / weights.sum()) ** 2 / (k - 1)
    if pooled:
        df = sizes.sum() - k
        statistic = between / ((sizes - 1) @ variances / df)
    else:
        spread = ((1 - weights / weights.sum()) ** 2 / (sizes - 1)).sum() / (k * k - 1)
        df, statistic = 1 / (3 * spread), between / (1 + 2 * (k - 2) * spread)
    return {
        "statistic": labelled("F", statistic),
        "parameter": Double.of([k - 1, df], ["num df", "denom df"]),
        "p.value": F_RATIO.p(statistic, k - 1, df, lower=False),
        "method": "One-way analysis of means" + " (not assuming equal variances)" * (not pooled),
        "data.name": None,
    }


def pooled_pair_p_values(groups: Sequence[Array], alternative: Alternative) -> Array:
    """For every pair of groups, the t test of their means on the variance of all groups."""
    sizes, means, variances = _summaries(groups)
    df, squares = (sizes - 1).sum(), (sizes - 1)[sizes > 1] @ variances[sizes > 1]
    errors = np.sqrt(squares / df * (1 / sizes[:, None] + 1 / sizes))
    t = (means[:, None] - means) / errors
    t = {"less": t, "greater": -t}.get(alternative, -np.abs(t))
    return np.asarray(
        STUDENT_T.probability(t, df).reshape(t.shape) * (1 + (alternative == "two.sided"))
    )
