"""The columns of ``add1`` and ``drop1`` for a glm: each candidate is fitted afresh."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from rformula.models.glm.irls import Estimate, Problem
from rformula.models.linear.anova_table import chi_squared_p_values, f_p_values, with_na_first
from rformula.models.linear.fit import Candidates, Scoring
from rformula.models.linear.least_squares import least_squares
from rformula.values import NA_REAL, Array, Context

if TYPE_CHECKING:
    from rformula.models.glm.fit import GlmFit


def refitting(problem: Problem) -> Problem:
    """The problem as R poses it for submodels, with grouped counts as weighted shares."""
    y, weights, _, trials, _ = problem.response
    if trials is None:
        return problem
    return replace(
        problem, response=problem.response._replace(start=(weights * y + 0.5) / (weights + 1))
    )


def rao_score(
    problem: Problem, smaller: Estimate, wider_design: Array, intercept: bool = True
) -> float:
    """How much of a fit's working residuals the wider design explains."""
    residuals, weights = problem.working_residuals(smaller), smaller.working_weights
    total = weights @ (residuals - intercept * np.average(residuals, weights=weights)) ** 2
    rest = least_squares(
        wider_design, residuals, weights, problem.control.tolerance
    ).residual_squares
    return float(total - rest)


def score_candidates(
    ctx: Context, fit: "GlmFit", candidates: Candidates, scoring: Scoring
) -> dict[str, Array]:
    design, adding = candidates.coding.matrix(candidates.frame), candidates.adding
    problem = fit.spec.settings().problem(ctx, candidates.frame) if adding else fit.problem
    problem = refitting(problem)
    base = problem.fit(design[:, candidates.base]) if adding else fit.estimate
    ranks, deviances, scores = [base.rank], [base.deviance], [NA_REAL]
    for chosen in candidates.column_sets():
        other = problem.fit(design[:, chosen])
        ranks.append(other.rank)
        deviances.append(other.deviance)
        if scoring.test == "Rao":
            scores.append(
                rao_score(problem, base, design[:, chosen])
                if adding
                else rao_score(problem, other, design)
            )
    return _columns(
        ctx, fit, np.array(ranks), np.array(deviances), np.array(scores), adding, scoring
    )


def _columns(
    ctx: Context,
    fit: "GlmFit",
    ranks: Array,
    deviances: Array,
    scores: Array,
    adding: bool,
    scoring: Scoring,
) -> dict[str, Array]:
    count, dispersion = fit.frame.size, scoring.scale or fit.dispersion
    if fit.family.name == "gaussian" and not scoring.scale:
        misfit = count * np.log(deviances / count)
    else:
        misfit = deviances / dispersion
    df, direction = with_na_first(np.abs(ranks[1:] - ranks[0])), -1 if adding else 1
    columns = {"Df": df, "Deviance": deviances}
    if not np.isnan(own := fit.extract_aic(k=scoring.k)):
        criterion = misfit + scoring.k * ranks
        columns["AIC"] = criterion + (own - criterion[0])

    def changes(values: Array) -> Array:
        return with_na_first(np.maximum(direction * (values[1:] - values[0]), 0))

    if scoring.test == "F":
        if fit.family.name in ("binomial", "poisson"):
            name = f"quasi{fit.family.name}"
            ctx.warn(f"F test assumes {name if adding else repr(name)} family")
        residual_df = fit.df_residual - df * adding
        ratio = changes(deviances) / df / ((deviances if adding else deviances[0]) / residual_df)
        ratio = np.where(df > 0, ratio, NA_REAL)
        columns |= {"F value": ratio, "Pr(>F)": f_p_values(ratio, df, residual_df)}
    elif scoring.test != "none":
        if scoring.test == "Rao":
            name = "Rao score" if dispersion == 1 else "scaled Rao sc."
            statistic = with_na_first(np.maximum(scores[1:], 0) / dispersion)
        else:
            name, statistic = "LRT" if dispersion == 1 else "scaled dev.", changes(misfit)
        columns |= {name: statistic, "Pr(>Chi)": chi_squared_p_values(statistic, df)}
    return columns
