"""Analysis of deviance: the terms of one fit in sequence, or several fits in turn."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.glm.single_terms import rao_score, refitting
from rformula.models.linear.anova_table import AnovaTable, as_counts, comparison_test, with_na_first
from rformula.models.lm.anova import model_list
from rformula.syntax.deparser import deparse_line
from rformula.values import Array, Context

_TITLE = "Analysis of Deviance Table\n"


@dataclass(frozen=True)
class DevianceTest:
    name: str | None = None
    """None is chi-squared for a known dispersion and else F; "none" is no test."""
    dispersion: float | None = None

    def columns(
        self,
        ctx: Context,
        largest: GlmFit,
        residual_df: Array,
        deviances: Array,
        scores: list[float],
    ) -> dict[str, Array]:
        is_known = self.dispersion is not None or largest.family.has_fixed_dispersion
        name = self.name or ("LRT" if is_known else "F")
        if name == "none":
            return {}
        if name == "F" and is_known:
            family = largest.family
            subject = (
                f"a '{family.name}' family" if family.has_fixed_dispersion else "a fixed dispersion"
            )
            ctx.warn(f"using F test with {subject} is inappropriate")
        columns = {}
        if name == "Rao":
            columns["Rao"], deviances = with_na_first(scores), -np.cumsum([0, *scores])
        scale = largest.dispersion if self.dispersion is None else self.dispersion
        scale_df = np.inf if is_known else largest.df_residual
        return columns | comparison_test(
            name, residual_df, deviances, scale, scale_df, largest.frame.size
        )


def sequential_table(ctx: Context, fit: GlmFit, test: DevianceTest) -> AnovaTable:
    design, assign, problem = fit.design(), fit.coding.assign, refitting(fit.problem)
    count = len(fit.terms.labels)
    deviances, residual_df, scores = [fit.null_deviance], [fit.df_null], []
    smaller = problem.fit(design[:, assign == 0]) if test.name == "Rao" else None
    for term in range(1, count + 1):
        columns = design[:, : np.searchsorted(assign, term, "right")]
        estimate = fit.estimate if term == count else problem.fit(columns)
        deviances.append(estimate.deviance)
        residual_df.append(fit.observations - estimate.rank)
        if smaller is not None:
            scores.append(rao_score(problem, smaller, columns, fit.terms.intercept))
            smaller = estimate
    table = {
        "Df": as_counts(with_na_first(-np.diff(residual_df))),
        "Deviance": with_na_first(np.maximum(-np.diff(deviances), 0)),
        "Resid. Df": np.array(residual_df),
        "Resid. Dev": np.array(deviances),
    }
    table |= test.columns(ctx, fit, table["Resid. Df"], np.minimum.accumulate(deviances), scores)
    heading = (
        f"{_TITLE}\nModel: {fit.family.name}, link: {fit.family.link.name}\n\n"
        f"Response: {deparse_line(fit.terms.variables[0])}\n\n"
        "Terms added sequentially (first to last)\n\n"
    )
    return AnovaTable(["NULL", *fit.terms.labels], table, [heading])


def comparison_table(ctx: Context, fits: Sequence[GlmFit], test: DevianceTest) -> AnovaTable:
    residual_df = np.array([fit.df_residual for fit in fits], float)
    deviances = np.array([fit.deviance for fit in fits])
    scores = []
    for first, second in itertools.pairwise(fits) if test.name == "Rao" else ():
        small, large = (first, second) if first.rank < second.rank else (second, first)
        score = rao_score(small.problem, small.estimate, large.design(), small.terms.intercept)
        scores.append(-score if first.rank > second.rank else score)
    table = {
        "Resid. Df": residual_df,
        "Resid. Dev": deviances,
        "Df": with_na_first(-np.diff(residual_df)),
        "Deviance": with_na_first(-np.diff(deviances)),
    }
    table |= test.columns(ctx, fits[int(residual_df.argmin())], residual_df, deviances, scores)
    return AnovaTable(
        [str(number + 1) for number in range(len(fits))], table, [_TITLE, model_list(fits)]
    )
