"""Tests of whole terms that do not depend on their order, and variance inflation.

Type II tests a term after all others but those that contain it, and type III after all others.
Generalised variance inflation is that of Fox and Monette (1992).
"""

from typing import NamedTuple

import numpy as np

from rformula.models.linear.fit import Candidates, LinearFit, Scoring
from rformula.models.linear.least_squares import TOLERANCE
from rformula.values import Array, Context, RError


class TermTest(NamedTuple):
    label: str
    others: Array
    """The columns that the term is adjusted for."""
    own: Array


def term_tests(fit: LinearFit, after_all: bool, with_intercept: bool) -> list[TermTest]:
    assign, keys = fit.coding.assign, [frozenset[str](), *fit.terms.term_variables]
    tests = []
    for number, label in enumerate(["(Intercept)", *fit.terms.labels]):
        if number or (with_intercept and fit.terms.intercept):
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
    covariance, assign = fit.solution.unscaled_covariance[np.ix_(slopes, slopes)], fit.coding.assign
    spread = np.sqrt(covariance.diagonal())
    correlation = covariance / np.outer(spread, spread)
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
    if np.linalg.matrix_rank(rows) < len(rows):
        raise RError("the equations of the hypothesis are not linearly independent")
    if covariance.shape != (len(estimates),) * 2:
        raise RError("the covariance matrix needs a row and a column for each coefficient")
    departures = rows @ estimates - constants
    return float(departures @ np.linalg.solve(rows @ covariance @ rows.T, departures))
