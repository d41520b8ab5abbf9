"""The printed nonlinear model and its summary."""

from rformula.models.nls.fit import NlsFit
from rformula.models.nls.gauss_newton import State
from rformula.printing.reports.coefficient_table import TableStyle, coefficient_lines
from rformula.printing.reports.lm import correlation_lines, omitted_lines
from rformula.printing.style import PrintStyle
from rformula.printing.vectors import vector_lines
from rformula.syntax.deparser import deparse
from rformula.values import Array, Double, RValue
from rformula.values.text.number_text import number_text

COLUMNS = ("Estimate", "Std. Error", "t value", "Pr(>|t|)")


def _convergence_lines(fit: NlsFit, style: PrintStyle) -> list[str]:
    outcome = fit.outcome
    ending = "till stop" if outcome.code else "to convergence"
    tolerance = number_text(outcome.offset, style.digits, style.scipen)
    return [
        "",
        f"Number of iterations {ending}: {outcome.iterations} ",
        f"Achieved convergence tolerance: {tolerance}",
        *([f"Reason stopped: {outcome.message}"] if outcome.code else []),
    ]


def fit_lines(fit: NlsFit, data: RValue, style: PrintStyle) -> list[str]:
    weighted = (
        "weighted " if fit.weights is not None and fit.weights.min() < fit.weights.max() else ""
    )
    squares = number_text(fit.deviance, style.digits, style.scipen)
    return [
        "Nonlinear regression model",
        "  model: " + "".join(deparse(fit.model.formula.with_attributes(None))),
        "   data: " + "".join(deparse(data)),
        *vector_lines(Double.of(fit.estimates, fit.names), style),
        f" {weighted}residual sum-of-squares: {squares}",
        *_convergence_lines(fit, style),
    ]


def summary_lines(
    fit: NlsFit, table: Array, style: TableStyle, with_correlation: bool
) -> list[str]:
    sigma = number_text(float(f"{fit.variance**0.5:.{style.base.digits}g}"), style.session_digits)
    correlations = []
    if with_correlation and len(fit.names) > 1:
        triangle = correlation_lines(fit.outcome.solution.correlation, fit.names, style.base)
        correlations = ["", "Correlation of Parameter Estimates:", *triangle]
    return [
        "",
        "Formula: " + "\n".join(deparse(fit.model.formula.with_attributes(None))),
        "",
        "Parameters:",
        *coefficient_lines(table, fit.names, COLUMNS, style),
        "",
        f"Residual standard error: {sigma} on {fit.df_residual} degrees of freedom",
        *correlations,
        *_convergence_lines(fit, style.base),
        *omitted_lines(fit.omitted),
        "",
    ]


def trace_line(state: State, offset: float, digits: int) -> str:
    listed = " ".join(f"{value:.{digits}g}" for value in state.parameters)
    return f"{state.deviance:<#{digits + 4}.{digits}g} ({offset:.2e}): par = ({listed})\n"
