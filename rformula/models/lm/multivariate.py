"""Multivariate analysis of variance: tests of a linear model with several responses."""

from collections.abc import Sequence

import numpy as np

from rformula.models.linear.anova_table import AnovaTable, f_p_values, with_na_first
from rformula.models.lm.anova import TITLE, model_list
from rformula.models.lm.fit import LmFit
from rformula.statistics.hypothesis.multivariate import Criterion, approximate_f
from rformula.values import NA_REAL, Array, RError


def error_products(fit: LmFit) -> Array:
    """The sums of squares and products of the residuals."""
    return np.asarray(fit.deviance_residuals.T @ fit.deviance_residuals)


def term_effects(fit: LmFit, with_intercept: bool) -> dict[str, Array]:
    """For each term in turn, a row of effects for each of its degrees of freedom."""
    assign, labels = fit.coding.assign[fit.solution.kept], ["(Intercept)", *fit.terms.labels]
    terms = np.unique(assign[(assign > 0) | with_intercept])
    return {labels[term]: fit.solution.effects[assign == term] for term in terms}


def roots(products: Array, fit: LmFit, tolerance: float = 1e-7) -> Array:
    """The eigenvalues of a hypothesis' sums of products over the errors', the largest first."""
    errors = error_products(fit)
    spreads = np.sqrt(errors.diagonal()).clip(np.finfo(float).tiny ** 0.5)
    rank = np.linalg.matrix_rank(errors / np.outer(spreads, spreads), tolerance)
    if rank < len(errors):
        raise RError(f"residuals have rank {rank} < {len(errors)}")
    return np.sort(np.linalg.eigvals(np.linalg.solve(errors, products)).real)[::-1]


def _test_columns(criterion: Criterion, rows: Sequence[Sequence[float] | None]) -> dict[str, Array]:
    """None is a row without a test."""
    statistic, ratio, df, error_df = np.array([row or [NA_REAL] * 4 for row in rows]).T
    tests = {criterion: statistic, "approx F": ratio, "num Df": df, "den Df": error_df}
    return tests | {"Pr(>F)": f_p_values(ratio, df, error_df)}


def sequential_tests(
    fit: LmFit, criterion: Criterion, with_intercept: bool, tolerance: float = 1e-7
) -> AnovaTable:
    effects = term_effects(fit, with_intercept)
    rows = [
        approximate_f(criterion, roots(own.T @ own, fit, tolerance), len(own), fit.df_residual)
        for own in effects.values()
    ]
    df = np.array([*map(len, effects.values()), fit.df_residual])
    columns = {"Df": df} | _test_columns(criterion, [*rows, None])
    return AnovaTable([*effects, "Residuals"], columns, [TITLE])


def comparison_tests(fits: Sequence[LmFit], criterion: Criterion) -> AnovaTable:
    """Each model against the one before it, on the errors of the largest."""
    residual_df = np.array([fit.df_residual for fit in fits], float)
    products, largest = np.array([*map(error_products, fits)]), fits[int(residual_df.argmin())]
    rows = [
        approximate_f(criterion, roots(np.sign(df) * change, largest), abs(df), largest.df_residual)
        if df
        else None
        for df, change in zip(np.diff(residual_df), np.diff(products, axis=0), strict=True)
    ]
    variances = np.linalg.det(products) ** (1 / products.shape[1]) / residual_df
    columns = {"Res.Df": residual_df, "Df": with_na_first(np.diff(residual_df))}
    columns |= {"Gen.var.": variances} | _test_columns(criterion, [None, *rows])
    return AnovaTable(None, columns, [TITLE, model_list(fits)])
