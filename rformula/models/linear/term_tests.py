"""Tests of whole terms that do not depend on their order, and variance inflation.

Type II tests a term after all others but those that contain it, and type III after all others.
Generalised variance inflation is that of Fox and Monette (1992).
"""

from typing import NamedTuple

import numpy as np

from rformula.formula.design import Coding
from rformula.formula.terms import Terms
from rformula.models.linear.fit import Candidates, LinearFit, Scoring
from rformula.models.linear.least_squares import TOLERANCE
from rformula.values import Array, Context, RError


class TermTest(NamedTuple):
    label: str
    others: Array
    """The columns that the term is adjusted for."""
    own: Array


def term_tests(
    terms: Terms, coding: Coding, after_all: bool, with_intercept: bool
) -> list[TermTest]:
    assign, keys = coding.assign, [frozenset[str](), *terms.term_variables]
    tests = []
    for number, label in enumerate(["(Intercept)", *terms.labels]):
        if number or (with_intercept and terms.intercept):
            left_out = [n for n, key in enumerate(keys) if key >= keys[number]]
            others = np.flatnonzero(~np.isin(assign, [number] if after_all else left_out))
            tests.append(TermTest(label, others, np.flatnonzero(assign == number)))
    return tests


def wald_sums(fit: LinearFit, test: TermTest) -> tuple[float, float]:
    """The term's degrees of freedom, and its sum of squares in the last least-squares solve."""
    ordered = fit.solution.on_columns(np.append(test.others, test.own), TOLERANCE)
    own = ordered.effects[ordered.kept >= len(test.others)]
    return len(own), float(own @ own)


def deviance_change(ctx: Context, fit: LinearFit, test: TermTest) -> tuple[float, float]:
    """The term's degrees of freedom, and by how much it lowers a glm's deviance."""
    candidates = Candidates(True, fit.frame, fit.coding, test.others, [test.own])
    scores = fit.score_candidates(ctx, candidates, Scoring())
    without, with_term = scores["Deviance"]
    return scores["Df"][1], max(without - with_term, 0.0)


def variance_inflation(fit: LinearFit) -> tuple[Array, Array]:
    """For each term of a fit of full rank, the generalised factor and the number of columns."""
    slopes = np.flatnonzero(fit.coding.assign)
    correlation, assign = fit.solution.correlation[np.ix_(slopes, slopes)], fit.coding.assign
    inverse = np.linalg.inv(correlation)
    blocks = [
        np.flatnonzero(assign[slopes] == number + 1) for number in range(len(fit.terms.terms))
    ]
    # det(own) det(rest) / det(all), where the last two make the own block of the inverse.
    factors = [
        np.linalg.det(correlation[np.ix_(own, own)] @ inverse[np.ix_(own, own)]) for own in blocks
    ]
    return np.array(factors), np.array([len(own) for own in blocks], float)


def wald_statistic(estimates: Array, covariance: Array, rows: Array, constants: Array) -> float:
    """Of the hypothesis ``rows @ coefficients == constants``."""
    if not len(rows):
        return 0.0
    if not np.isfinite(rows).all() or np.linalg.matrix_rank(rows) < len(rows):
        raise RError("the equations of the hypothesis are not linearly independent")
    if covariance.shape != (len(estimates),) * 2:
        raise RError("the covariance matrix needs a row and a column for each coefficient")
    departures = rows @ estimates - constants
    return float(departures @ np.linalg.solve(rows @ covariance @ rows.T, departures))


def wald_test(fit: LinearFit, test: TermTest, covariance: Array) -> float:
    """The statistic for the term and those that contain it, less that for the latter alone."""

    def statistic(kept: Array) -> float:
        rows = np.delete(np.eye(fit.solution.width), kept, axis=0)
        return wald_statistic(fit.coefficients, covariance, rows, np.zeros(len(rows)))

    return statistic(test.others) - statistic(np.append(test.others, test.own))
