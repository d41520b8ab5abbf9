"""The printed generalised linear model and its summary."""

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.glm.summary import GlmSummary
from rformula.printing.elements import format_elements
from rformula.printing.reports.coefficient_table import TableStyle
from rformula.printing.reports.lm import (
    call_lines,
    coefficient_section,
    estimate_lines,
    five_number_lines,
    omitted_lines,
)
from rformula.printing.style import PrintStyle
from rformula.printing.text import pad_all
from rformula.printing.vectors import vector_lines
from rformula.syntax.deparser import deparse
from rformula.values import Double
from rformula.values.numerics.rounding import round_significant

_MOST_LISTED = 5


def _texts(numbers: list[float], style: PrintStyle, digits: int) -> list[str]:
    return pad_all(format_elements(Double.of(numbers), style.but(digits=digits)), "right")


def fit_lines(fit: GlmFit, style: TableStyle) -> list[str]:
    base = style.base
    body = ["No coefficients", ""]
    if fit.coefficients.size:
        body = ["Coefficients:", *estimate_lines(fit.coefficients, fit.coefficient_names, base)]
    rounded = round_significant(
        np.array([fit.null_deviance, fit.deviance, fit.aic]), np.array([base.digits])
    )
    null, residual, aic = (_texts([number], base, style.session_digits)[0] for number in rounded)
    return [
        "",
        "Call:  " + "\n".join(deparse(fit.call)),
        "",
        *body,
        "",
        f"Degrees of Freedom: {fit.df_null} Total (i.e. Null);  {fit.df_residual} Residual",
        *omitted_lines(fit.frame.omitted),
        f"Null Deviance:\t    {null} ",
        f"Residual Deviance: {residual} \tAIC: {aic}",
    ]


def summary_lines(summary: GlmSummary, style: TableStyle, show_residuals: bool) -> list[str]:
    """All but the correlations and the closing blank line."""
    fit, base = summary.fit, style.base
    lines = call_lines(summary.call)
    if show_residuals and fit.df_residual > _MOST_LISTED:
        lines += [
            "Deviance Residuals: ",
            *five_number_lines(fit.deviance_residuals, base.but(gap=2)),
            "",
        ]
    elif show_residuals:
        residuals = Double(fit.deviance_residuals, {"names": fit.frame.row_labels})
        lines += ["Deviance Residuals: ", *vector_lines(residuals, base.but(gap=2)), ""]
    aliased = {int(place): fit.coefficient_names[place] for place in np.flatnonzero(fit.aliased)}
    dispersion = _texts([summary.dispersion], base, style.session_digits)[0]
    null, residual = _texts([fit.null_deviance, fit.deviance], base, max(5, base.digits + 1))
    null_df, residual_df = pad_all([str(fit.df_null), str(fit.df_residual)], "right")
    return [
        *lines,
        *coefficient_section(
            summary.coefficients, summary.row_names, summary.column_names, aliased, style
        ),
        "",
        f"(Dispersion parameter for {fit.family.name} family taken to be {dispersion})",
        "",
        f"    Null deviance: {null}  on {null_df}  degrees of freedom",
        f"Residual deviance: {residual}  on {residual_df}  degrees of freedom",
        *omitted_lines(fit.frame.omitted),
        f"AIC: {_texts([fit.aic], base, max(4, base.digits + 1))[0]}",
        "",
        f"Number of Fisher Scoring iterations: {fit.estimate.iterations}",
    ]
