"""Reports, intervals and comparisons of nonlinear models."""

from dataclasses import asdict

import numpy as np

from rformula.models.linear.anova_table import (
    AnovaTable,
    as_counts,
    f_p_values,
    t_p_values,
    with_na_first,
)
from rformula.models.nls.fit import NlsFit
from rformula.packages.stats.linear.intervals import ALL, percent_labels, profiled, require_level
from rformula.packages.stats.linear.summary import styled
from rformula.packages.stats.nonlinear.nls import convergence_field
from rformula.printing.reports.coefficient_table import TableStyle
from rformula.printing.reports.nls import COLUMNS, fit_lines, summary_lines
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    Dots,
    Interpreter,
    Unread,
    Unsupported,
    r_function,
)
from rformula.runtime.conversion import first_of
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Context,
    Double,
    List,
    Record,
    RError,
    RValue,
    Vector,
    as_double,
    from_array,
    unwrap,
)
from rformula.values.indexing.extraction import field
from rformula.values.records import Field


def _table(fit: NlsFit) -> Array:
    ratios = fit.estimates / fit.errors
    return np.column_stack([fit.estimates, fit.errors, ratios, t_p_values(ratios, fit.df_residual)])


@r_function("print.nls", visibility="invisible")
def print_nls(ctx: Context, x: RValue, digits: int | None = None, *, _: Unread) -> RValue:
    ctx.write(
        lines_text(fit_lines(unwrap(x, NlsFit), field(x, "data"), TableStyle.of(ctx, digits).base))
    )
    return x


@r_function("summary.nls")
def summary_nls(
    object: RValue, correlation: bool = False, symbolic_cor: Unsupported = None, *, _: Unread
) -> Record:
    fit = unwrap(object, NlsFit)
    table = from_array(_table(fit), fit.names, COLUMNS)
    parts: dict[str, Field] = {
        "formula": fit.model.formula,
        "residuals": Double(fit.outcome.state.residuals),
        "sigma": lambda: np.sqrt(fit.variance),
        "df": lambda: [len(fit.names), fit.df_residual],
        "cov.unscaled": from_array(fit.unscaled_covariance, fit.names, fit.names),
        "call": field(object, "call"),
        "convInfo": lambda: convergence_field(fit),
        "control": lambda: asdict(fit.control),
        "na.action": fit.omitted or NULL,
        "coefficients": table,
        "parameters": table,
    }
    if correlation:
        parts["correlation"] = from_array(fit.outcome.solution.correlation, fit.names, fit.names)
    return Record(fit, parts, ["summary.nls"])


@r_function("print.summary.nls", visibility="invisible")
def print_summary_nls(
    ctx: Interpreter,
    x: List,
    digits: int | None = None,
    symbolic_cor: Unsupported = None,
    signif_stars: bool | None = None,
    *,
    dots: Dots,
) -> RValue:
    fit, style = unwrap(x, NlsFit), styled(ctx, TableStyle.of(ctx, digits, signif_stars), dots)
    ctx.write(lines_text(summary_lines(fit, _table(fit), style, x.get("correlation") is not None)))
    return x


@r_function("vcov.nls")
def vcov_nls(object: NlsFit, _: Unread) -> Vector:
    return from_array(object.unscaled_covariance * object.variance, object.names, object.names)


@r_function("confint.nls")
def confint_nls(
    ctx: Context, object: NlsFit, parm: RValue = ALL, level: float = 0.95, *, _: Unread
) -> Vector:
    """Intervals from the profile of the sum of squares."""
    require_level(level)
    labels = [text.replace(" ", "") for text in percent_labels(level)]

    def limits(places: list[int]) -> Array:
        return np.array([object.profile_interval(ctx, place, level) for place in places])

    return profiled(ctx, object.names, parm, labels, limits)


@r_function("anova.nls")
def anova_nls(ctx: Context, object: RValue, dots: Dots) -> List:
    """Each model against the one before it, on the variance of the larger. Some may be linear."""
    fits = [object, *dots]
    if len(fits) < 2:
        raise RError('anova is only defined for sequences of "nls" objects')
    residual_df, squares = (
        np.array([first_of(as_double(ctx.call(name, fit)), "object") for fit in fits])
        for name in ("df.residual", "deviance")
    )
    df, change = -np.diff(residual_df), -np.diff(squares)
    larger = np.arange(len(df)) + (df > 0)
    ratios = np.where(df == 0, NA_REAL, change / df / (squares / residual_df)[larger])
    tests = {
        "Df": df,
        "Sum Sq": change,
        "F value": ratios,
        "Pr(>F)": f_p_values(ratios, np.abs(df), residual_df[larger]),
    }
    columns = {"Res.Df": residual_df, "Res.Sum Sq": squares} | {
        name: with_na_first(column) for name, column in tests.items()
    }
    columns |= {name: as_counts(columns[name]) for name in ("Res.Df", "Df")}
    models = [
        f"Model {number}: {deparse_line(ctx.call('formula', fit).with_attributes(None))}"
        for number, fit in enumerate(fits, 1)
    ]
    return AnovaTable(None, columns, ["Analysis of Variance Table\n", "\n".join(models)]).as_r()
