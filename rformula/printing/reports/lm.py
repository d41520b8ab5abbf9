"""The printed linear model and its summary, and the parts that glm's reports share."""

from collections.abc import Sequence

import numpy as np

from rformula.models.lm.summary import LmSummary
from rformula.printing.elements import format_elements, label_texts
from rformula.printing.p_values import format_p_values
from rformula.printing.reports.coefficient_table import TableStyle, coefficient_lines
from rformula.printing.style import PrintStyle
from rformula.printing.table import named_lines, table_lines
from rformula.printing.vectors import vector_lines
from rformula.syntax.deparser import deparse
from rformula.values import NA_REAL, Array, Double, RValue
from rformula.values.numerics.rounding import round_decimals, round_significant, zap_small
from rformula.values.numerics.summation import quantiles
from rformula.values.text.number_text import non_finite_text

_MOST_LISTED = 5  # residual degrees of freedom, up to which every residual is shown


def call_lines(call: RValue) -> list[str]:
    return ["", "Call:", *deparse(call), ""]


def estimate_lines(
    values: Array, names: Sequence[str], style: PrintStyle, responses: Sequence[str] | None = None
) -> list[str]:
    """Coefficients under their names, or in a column for each response."""
    cells = format_elements(Double(values.ravel(order="F")), style)
    if values.ndim == 1:
        return named_lines(cells, label_texts(names), width=style.width, gap=2)
    columns = [cells[start : start + len(names)] for start in range(0, len(cells), len(names))]
    labels = responses or [f"[,{number + 1}]" for number in range(len(columns))]
    return table_lines(columns, names, labels, width=style.width, right=False, gap=2)


def five_number_lines(residuals: Array, style: PrintStyle) -> list[str]:
    points = zap_small(quantiles(residuals, [0, 0.25, 0.5, 0.75, 1]), style.digits + 1)
    return vector_lines(Double.of(points, ["Min", "1Q", "Median", "3Q", "Max"]), style)


def omitted_text(omitted: RValue | None) -> str:
    """What ``naprint`` says."""
    count = 0 if omitted is None else len(omitted)
    return f"{count} observation{'s' * (count > 1)} deleted due to missingness" if count else ""


def omitted_lines(omitted: RValue | None) -> list[str]:
    return [f"  ({text})"] if (text := omitted_text(omitted)) else []


def coefficient_section(
    table: Array,
    row_names: Sequence[str],
    column_names: Sequence[str],
    aliased: dict[int, str],
    style: TableStyle,
) -> list[str]:
    """The table under its heading, with a row of NA at the place of each aliased coefficient."""
    if not aliased:
        if not len(table):
            return ["No Coefficients"]
        return ["Coefficients:", *coefficient_lines(table, row_names, column_names, style)]
    places = range(len(table) + len(aliased))
    full, kept = np.full((len(places), table.shape[1]), NA_REAL), iter(row_names)
    full[[place not in aliased for place in places]] = table
    names = [aliased[place] if place in aliased else next(kept) for place in places]
    heading = f"Coefficients: ({len(aliased)} not defined because of singularities)"
    return [heading, *coefficient_lines(full, names, column_names, style)]


def correlation_lines(
    correlation: Array, names: Sequence[str], style: PrintStyle, decimals: int = 2
) -> list[str]:
    """The lower triangle."""
    count = len(names)
    rounded = round_decimals(correlation.ravel(), np.array([decimals]))
    cells = format_elements(Double(rounded), style, nsmall=2)
    columns = [
        [cells[row * count + column] if row > column else "" for row in range(1, count)]
        for column in range(count - 1)
    ]
    return table_lines(columns, names[1:], names[:-1], width=style.width, right=False)


def summary_lines(summary: LmSummary, style: TableStyle) -> list[str]:
    """All but the correlations and the closing blank line."""
    fit, base = summary.fit, style.base
    aliased = {int(place): fit.coefficient_names[place] for place in np.flatnonzero(fit.aliased)}
    sigma = round_significant(np.array([summary.sigma]), np.array([base.digits]))
    sigma_text = format_elements(Double(sigma), base.but(digits=style.session_digits))[0]
    lines = [
        *call_lines(summary.call),
        *_residual_lines(summary, base),
        "",
        *coefficient_section(
            summary.coefficients, summary.row_names, summary.column_names, aliased, style
        ),
        "",
        f"Residual standard error: {sigma_text} on {fit.df_residual} degrees of freedom",
        *omitted_lines(fit.frame.omitted),
    ]
    if summary.f_statistic is not None:
        ratio, model_df, residual_df = summary.f_statistic
        p = format_p_values(np.array([summary.f_p_value]), base.digits, scipen=base.scipen)[0]
        r_squared, adjusted, ratio_text = (
            _like_c(number, base)
            for number in (summary.r_squared, summary.adjusted_r_squared, ratio)
        )
        model_text, residual_text = (
            format_elements(Double.of([df]), base.but(digits=style.session_digits))[0]
            for df in (model_df, residual_df)
        )
        lines += [
            f"Multiple R-squared:  {r_squared},\tAdjusted R-squared:  {adjusted} ",
            f"F-statistic: {ratio_text} on {model_text} and {residual_text} DF,  p-value: "
            + p.replace(".", base.decimal_mark),
        ]
    return lines


def _like_c(number: float, style: PrintStyle) -> str:
    """As ``formatC(number, digits)``, which pads to one more than its digits."""
    text = f"{number:.{style.digits}g}" if np.isfinite(number) else non_finite_text(number)
    return text.replace(".", style.decimal_mark).rjust(style.digits + 1)


def _residual_lines(summary: LmSummary, style: PrintStyle) -> list[str]:
    fit = summary.fit
    weights, residuals = fit.frame.weights, fit.deviance_residuals
    heading = "Weighted Residuals:" if weights is not None and np.ptp(weights) else "Residuals:"
    if fit.df_residual > _MOST_LISTED:
        return [heading, *five_number_lines(residuals, style)]
    if fit.df_residual:
        return [heading, *vector_lines(Double(residuals, {"names": fit.frame.row_labels}), style)]
    return [heading, f"ALL {fit.rank} residuals are 0: no residual degrees of freedom!"]
