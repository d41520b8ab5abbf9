"""The numbers of ``summary.glm``."""

from dataclasses import dataclass

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.linear.anova_table import t_p_values
from rformula.values import Array, Context, RValue


@dataclass(frozen=True, eq=False)
class GlmSummary:
    fit: GlmFit
    call: RValue
    dispersion: float
    coefficients: Array
    row_names: list[str]
    column_names: tuple[str, ...]
    correlation: Array | None = None
    symbolic_correlation: bool = False


def summarise(ctx: Context, fit: GlmFit, dispersion: float | None = None) -> GlmSummary:
    """A dispersion that is given, or fixed by the family, makes the tests normal rather than t."""
    is_estimated = dispersion is None and not fit.family.has_fixed_dispersion
    if is_estimated and fit.df_residual and not fit.solve_weights.all():
        ctx.warn("observations with zero weight not used for calculating dispersion")
    dispersion = fit.dispersion if dispersion is None else dispersion
    estimates = fit.coefficients[fit.solution.kept]
    errors = np.sqrt(fit.solution.unscaled_covariance.diagonal() * dispersion)
    ratios, letter = estimates / errors, "t" if is_estimated else "z"
    p_values = t_p_values(ratios, fit.df_residual if is_estimated else np.inf)
    names = ("Estimate", "Std. Error", f"{letter} value", f"Pr(>|{letter}|)")
    table = np.column_stack([estimates, errors, ratios, p_values])
    return GlmSummary(fit, fit.call, dispersion, table, fit.kept_names, names)
