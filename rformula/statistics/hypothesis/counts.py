"""Tests on counts: chi-squared, McNemar's, and tests of proportions."""

import sys
from typing import NamedTuple

import numpy as np

from rformula.statistics.distributions.continuous import BETA, NORMAL
from rformula.statistics.distributions.discrete import BINOMIAL
from rformula.statistics.hypothesis.result import (
    Alternative,
    Fields,
    chi_squared_fields,
    interval,
    labelled,
    outer_tails,
    p_value,
    sided,
)
from rformula.values import NA_REAL, Array, Double, RError, warn
from rformula.values.text.number_text import number_text

RELATIVE_SLACK = 1 + 1e-7  # probabilities this close count as equal
_SMALL_COUNTS = "Chi-squared approximation may be incorrect"


class Expectation(NamedTuple):
    counts: Array
    variances: Array
    df: float


def expect_independence(table: Array) -> Expectation:
    n = table.sum()
    rows, columns = table.sum(axis=1, keepdims=True), table.sum(axis=0, keepdims=True)
    variances = columns * rows * (n - rows) * (n - columns) / n**3
    return Expectation(rows * columns / n, variances, (rows.size - 1) * (columns.size - 1))


def expect_shares(counts: Array, shares: Array) -> Expectation:
    n = counts.sum()
    return Expectation(n * shares, n * shares * (1 - shares), len(counts) - 1.0)


def chi_squared_test(
    observed: Array, expected: Expectation, correct: bool, simulated: Array | None = None
) -> Fields:
    """``simulated`` holds random tables along its first axis, which then give the p-value."""
    gaps = np.abs(observed - expected.counts)
    yates = min(0.5, gaps.min()) if correct and gaps.shape == (2, 2) and simulated is None else 0
    statistic = ((gaps - yates) ** 2 / expected.counts).sum()
    method = (
        "Pearson's Chi-squared test"
        if gaps.ndim == 2
        else "Chi-squared test for given probabilities"
    )
    fields = chi_squared_fields("X-squared", statistic, expected.df)
    if simulated is not None:
        others = ((simulated - expected.counts) ** 2 / expected.counts).reshape(len(simulated), -1)
        p = simulated_p_value(others.sum(axis=1) >= statistic * (1 - 64 * sys.float_info.epsilon))
        fields |= {"parameter": labelled("df", NA_REAL), "p.value": p}
        method += simulation_note(len(simulated))
    elif (expected.counts < 5).any():
        warn(_SMALL_COUNTS)
    method += " with Yates' continuity correction" if yates else ""
    return fields | {"method": method, "data.name": None}


def simulated_p_value(as_extreme: Array) -> float:
    return float((1 + as_extreme.sum()) / (len(as_extreme) + 1))


def simulation_note(replicates: int) -> str:
    return f" with simulated p-value\n\t (based on {number_text(replicates)} replicates)"


def mcnemar_test(table: Array, correct: bool) -> Fields:
    size, gaps = len(table), np.abs(table - table.T)
    correct = correct and size == 2 and bool(gaps.any())
    statistic = ((gaps - correct) ** 2 / (table + table.T))[np.triu_indices(size, 1)].sum()
    return chi_squared_fields("McNemar's chi-squared", statistic, size * (size - 1) / 2) | {
        "method": "McNemar's Chi-squared test" + " with continuity correction" * correct,
        "data.name": None,
    }


def proportions_test(
    x: Array, n: Array, given: Array | None, alternative: Alternative, level: float, correct: bool
) -> Fields:
    k, shares = len(x), x / n
    given = np.array([0.5]) if given is None and k == 1 else given
    if k > 2 or (k == 2 and given is not None):
        alternative = "two.sided"
    below, above = outer_tails(alternative, level)
    z = -NORMAL.q(max(below, above), 0, 1)
    yates, ends, direction = 0.5 * (correct and k <= 2), None, 0.0
    if given is not None and k == 1:  # Wilson's interval
        direction, yates = shares[0] - given[0], min(yates, abs(x[0] - n[0] * given[0]))
        centres, half = shares[0] + np.array([-yates, yates]) / n[0], z * z / (2 * n[0])
        widths = z * np.sqrt(centres * (1 - centres) / n[0] + half / (2 * n[0]))
        ends = (centres + half + np.array([-1, 1]) * widths) / (1 + 2 * half)
        ends = [
            max(ends[0], 0) if below and centres[0] > 0 else 0,
            min(ends[1], 1) if above and centres[1] < 1 else 1,
        ]
    elif given is None and k == 2:
        direction = shares[0] - shares[1]
        yates = min(yates, abs(direction) / (1 / n).sum())
        width = z * np.sqrt((shares * (1 - shares) / n).sum()) + yates * (1 / n).sum()
        ends = [
            max(direction - width, -1) if below else -1,
            min(direction + width, 1) if above else 1,
        ]
    null = x.sum() / n.sum() if given is None else given
    expected = np.array([n * null, n * (1 - null)])
    if (expected < 5).any():
        warn(_SMALL_COUNTS)
    statistic = ((np.abs(np.array([x, n - x]) - expected) - yates) ** 2 / expected).sum()
    fields = chi_squared_fields("X-squared", statistic, k - 1.0 if given is None else k)
    if alternative != "two.sided":
        fields["p.value"] = p_value(
            alternative, NORMAL, np.sign(direction) * np.sqrt(statistic), 0, 1
        )
    names = ["p"] if k == 1 else [f"prop {number + 1}" for number in range(k)]
    subject = (
        "proportions test"
        if k == 1
        else f"test for {'equality of' if given is None else 'given'} proportions"
    )
    return fields | {
        "estimate": Double.of(shares, names),
        "null.value": None if given is None else Double.of(given, names),
        "conf.int": None if ends is None else interval(ends, level),
        "alternative": alternative,
        "method": f"{k}-sample {subject} {'with' if yates else 'without'} continuity correction",
        "data.name": None,
    }


def binomial_test(x: float, n: float, p: float, alternative: Alternative, level: float) -> Fields:
    if not 0 <= p <= 1:
        raise RError("'p' must be a single number between 0 and 1")
    below, above = outer_tails(alternative, level)
    at_most, at_least = BINOMIAL.p(x, n, p), BINOMIAL.p(x - 1, n, p, lower=False)
    p_of_x = sided(alternative, at_most, at_least)
    if alternative == "two.sided" and x == n * p:
        p_of_x = 1.0
    elif alternative == "two.sided":  # add the outcomes beyond the mean that are no likelier
        other_side = (
            np.arange(np.ceil(n * p), n + 1) if x < n * p else np.arange(np.floor(n * p) + 1)
        )
        masses = BINOMIAL.density(other_side, n, p)
        unlikely = masses[masses <= BINOMIAL.density(x, n, p) * RELATIVE_SLACK].sum()
        p_of_x = min((at_most if x < n * p else at_least) + unlikely, 1.0)
    ends = BETA.q(below, x, n - x + 1), BETA.q(above, x + 1, n - x, lower=False)
    return {
        "statistic": labelled("number of successes", x),
        "parameter": labelled("number of trials", n),
        "p.value": p_of_x,
        "conf.int": interval(ends, level),
        "estimate": labelled("probability of success", x / n),
        "null.value": labelled("probability of success", p),
        "alternative": alternative,
        "method": "Exact binomial test",
        "data.name": None,
    }
