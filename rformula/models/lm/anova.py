"""Analysis of variance: the terms of one fit in sequence, or several fits in turn."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rformula.models.linear.anova_table import (
    AnovaTable,
    comparison_test,
    f_p_values,
    with_na_first,
    with_na_last,
)
from rformula.models.linear.fit import LinearFit
from rformula.models.linear.least_squares import LeastSquares
from rformula.models.lm.fit import LmFit
from rformula.syntax.deparser import deparse
from rformula.values import Array, Context, RError

TITLE = "Analysis of Variance Table\n"


def sequential_sums(
    labels: Sequence[str], assign: Array, solution: LeastSquares, with_intercept: bool = False
) -> tuple[list[str], Array, Array]:
    """The label, degrees of freedom and sum of squares of each term that adds to the rank."""
    labels, assign = ["(Intercept)", *labels], assign[solution.kept]
    df = np.bincount(assign, minlength=len(labels))
    squares = np.bincount(assign, solution.effects**2, len(labels))
    shown = [place for place in np.flatnonzero(df) if place or with_intercept]
    return [labels[place] for place in shown], df[shown], squares[shown]


def variance_table(
    labels: Sequence[str], df: Array, squares: Array, residual_df: float, residual_squares: float
) -> AnovaTable:
    variance = np.float64(residual_squares) / residual_df
    ratios = squares / df / variance
    columns = {
        "Df": np.append(df, residual_df),
        "Sum Sq": np.append(squares, residual_squares),
        "Mean Sq": np.append(squares / df, variance),
        "F value": with_na_last(ratios),
        "Pr(>F)": with_na_last(f_p_values(ratios, df, residual_df)),
    }
    return AnovaTable([*labels, "Residuals"], columns)


def sequential_table(fit: LmFit) -> AnovaTable:
    sums = sequential_sums(fit.terms.labels, fit.coding.assign, fit.solution)
    responses = [f"Response: {line}" for line in deparse(fit.terms.variables[0])]
    table = variance_table(*sums, fit.df_residual, fit.deviance)
    return replace(table, heading=[TITLE, *responses])


def with_same_response(ctx: Context, fits: Sequence[LinearFit]) -> list[int]:
    """The places of the fits that can be compared with the first."""
    responses = [fit.terms.variable_labels[0] for fit in fits]
    places = [place for place, response in enumerate(responses) if response == responses[0]]
    if others := [f'"{response}"' for response in responses if response != responses[0]]:
        listed = others[0] if len(others) == 1 else f"c({', '.join(others)})"
        reason = "because response differs from model 1"
        ctx.warn(f"models with response \u2018{listed}\u2019 removed {reason}")
    sizes = [fits[place].frame.size for place in places]
    if len(set(sizes)) > 1:
        raise RError(
            "models were not all fitted to the same size of dataset",
            hint=f"They use {', '.join(map(str, sizes))} rows. Missing values are a common cause.",
        )
    return places


def model_list(fits: Sequence[LinearFit]) -> str:
    """``Model 1: y ~ x`` and so on."""
    width = len(str(len(fits)))
    texts = ("\n".join(deparse(fit.terms.formula.with_attributes(None))) for fit in fits)
    return "\n".join(f"Model {number:{width}}: {text}" for number, text in enumerate(texts, 1))


def comparison_table(fits: Sequence[LinearFit], test: str | None, scale: float) -> AnovaTable:
    """The variance comes from the largest model unless ``scale`` gives it."""
    residual_df = np.array([fit.df_residual for fit in fits], float)
    squares = np.array([fit.deviance for fit in fits])
    columns = {
        "Res.Df": residual_df,
        "RSS": squares,
        "Df": with_na_first(-np.diff(residual_df)),
        "Sum of Sq": with_na_first(-np.diff(squares)),
    }
    if test is not None:
        largest = fits[int(residual_df.argmin())]
        scale = scale if scale > 0 else float(squares[residual_df.argmin()] / residual_df.min())
        columns |= comparison_test(
            test, residual_df, squares, scale, largest.df_residual, largest.frame.size
        )
    rows = [str(number + 1) for number in range(len(fits))]
    return AnovaTable(rows, columns, [TITLE, model_list(fits)])
