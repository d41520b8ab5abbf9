"""Summaries, deviance tables, intervals and predictions for a glm."""

from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np

from rformula.formula.terms_object import terms_object
from rformula.models.glm.anova import DevianceTest, comparison_table, sequential_table
from rformula.models.glm.fit import GlmFit
from rformula.models.glm.profile import profile_intervals
from rformula.models.glm.summary import GlmSummary, summarise
from rformula.models.linear.prediction import unscaled_variances
from rformula.models.lm.anova import with_same_response
from rformula.packages.stats.glm.families import family_record
from rformula.packages.stats.linear.fields import by_row, contrasts_field, padded
from rformula.packages.stats.linear.intervals import (
    ALL,
    covariance_matrix,
    percent_labels,
    profiled,
    require_level,
)
from rformula.packages.stats.linear.predict import linear_prediction, term_prediction
from rformula.packages.stats.linear.summary import SUMMARY_SETTERS, close_summary, styled
from rformula.printing.reports.coefficient_table import TableStyle
from rformula.printing.reports.glm import summary_lines
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    Dots,
    Interpreter,
    Unread,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import choose
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Context,
    Double,
    List,
    Logical,
    Record,
    RValue,
    Vector,
    from_array,
    unwrap,
)
from rformula.values.records import Field


@r_function("summary.glm")
def summary_glm(
    ctx: Context,
    object: GlmFit,
    dispersion: float | None = None,
    correlation: bool = False,
    symbolic_cor: bool = False,
    *,
    _: Unread,
) -> Record:
    fit, names, unscaled = object, object.kept_names, object.solution.unscaled_covariance
    summary = summarise(ctx, fit, dispersion)
    if correlation:
        matrix = fit.solution.correlation
        summary = replace(summary, correlation=matrix, symbolic_correlation=symbolic_cor)
    fields: dict[str, Field | None] = {
        "call": fit.call,
        "terms": lambda: terms_object(fit.terms),
        "family": lambda: family_record(fit.family),
        "deviance": lambda: fit.deviance,
        "aic": lambda: fit.aic,
        "contrasts": contrasts_field(fit),
        "df.residual": lambda: fit.df_residual,
        "null.deviance": lambda: fit.null_deviance,
        "df.null": lambda: fit.df_null,
        "iter": lambda: fit.estimate.iterations,
        "na.action": fit.frame.omitted,
        "deviance.resid": lambda: padded(fit.frame.omitted, by_row(fit, fit.deviance_residuals)),
        "coefficients": lambda: from_array(summary.coefficients, names, summary.column_names),
        "aliased": lambda: from_array(fit.aliased, fit.coefficient_names),
        "dispersion": lambda: summary.dispersion,
        "df": lambda: [fit.rank, fit.df_residual, fit.solution.width],
        "cov.unscaled": lambda: from_array(unscaled, names, names),
        "cov.scaled": lambda: from_array(unscaled * summary.dispersion, names, names),
        "correlation": from_array(matrix, names, names) if correlation else None,
        "symbolic.cor": (lambda: symbolic_cor) if correlation else None,
    }
    present = {name: field for name, field in fields.items() if field is not None}
    return Record(summary, present, ["summary.glm"], setters=SUMMARY_SETTERS)


@r_function("print.summary.glm", visibility="invisible")
def print_summary_glm(
    ctx: Interpreter,
    x: RValue,
    digits: int | None = None,
    symbolic_cor: bool | None = None,
    signif_stars: bool | None = None,
    show_residuals: bool = False,
    *,
    dots: Dots,
) -> RValue:
    summary = unwrap(x, GlmSummary)
    style = styled(ctx, TableStyle.of(ctx, digits, signif_stars), dots)
    ctx.write(lines_text(summary_lines(summary, style, show_residuals)))
    symbolic = summary.symbolic_correlation if symbolic_cor is None else symbolic_cor
    close_summary(ctx, summary.correlation, summary.fit.kept_names, symbolic, style)
    return x


@r_function("vcov.glm")
def vcov_glm(
    ctx: Context,
    object: GlmFit,
    complete: bool = True,
    *,
    _: Unread,
    dispersion: float | None = None,
) -> Vector:
    return covariance_matrix(object, complete, summarise(ctx, object, dispersion).dispersion)


@r_function("vcov.summary.glm")
def vcov_summary_glm(object: GlmSummary, complete: bool = True, *, _: Unread) -> Vector:
    return covariance_matrix(object.fit, complete, object.dispersion)


@r_function("anova.glm", "anova.glmlist")
def anova_glm(
    ctx: Context,
    object: GlmFit,
    dots: Dots,
    dispersion: float | None = None,
    test: RValue | None = None,
) -> List:
    """For one model, its terms in order; for several, each against the one before."""
    if dots.named:
        listed = deparse_line(List.named(dots.named))
        ctx.warn(f"the following arguments to 'anova.glm' are invalid and dropped: {listed}")
    if isinstance(test, Logical) and test.to_list() == [False]:
        name: str | None = "none"
    else:
        name = None if test is None else choose(test, ("Rao", "LRT", "Chisq", "F", "Cp"), "test")
    others = [unwrap(other, GlmFit) for other in dots.unnamed if other.inherits("glm")]
    if len(others) < len(dots.unnamed):
        ctx.pass_over([None])
    fits = [object, *others]
    fits = [fits[place] for place in with_same_response(ctx, fits)]
    if len(fits) > 1:
        return comparison_table(ctx, fits, DevianceTest(name, dispersion)).as_r()
    return sequential_table(ctx, object, DevianceTest(name, dispersion)).as_r()


@r_function("confint.glm")
def confint_glm(
    ctx: Context,
    object: GlmFit,
    parm: RValue = ALL,
    level: float = 0.95,
    trace: bool = False,
    test: Literal["LRT"] = "LRT",
    *,
    _: Unread,
) -> Vector:
    """Intervals from the profile likelihood. ``confint.default`` gives Wald's."""
    require_level(level)
    del test  # it has one choice
    if trace:
        raise unsupported_argument("confint", "trace", trace)
    limits = partial(profile_intervals, object, level=level)
    return profiled(ctx, object.coefficient_names, parm, percent_labels(level), limits)


@r_function("predict.glm")
def predict_glm(
    ctx: Context,
    object: GlmFit,
    newdata: RValue | None = None,
    type: Literal["link", "response", "terms"] = "link",
    se_fit: bool = False,
    dispersion: float | None = None,
    terms: RValue | None = None,
    na_action: RValue | None = None,
    *,
    _: Unread,
) -> RValue:
    """Predictions on the scale of the linear predictor, of the response, or by term."""
    link = object.family.link
    if newdata is None and not se_fit and type != "terms":
        values = object.estimate.predictor if type == "link" else object.estimate.mean
        return padded(object.frame.omitted, by_row(object, values))
    at = linear_prediction(ctx, object, newdata, na_action)
    labels, constant = None, None
    if type == "terms":
        values, variances, labels, constant = term_prediction(object, at, terms)
    else:
        values = (
            at.values
            if type == "link"
            else np.where(np.isnan(at.values), at.values, link.mean(at.values))
        )
    fit = at.named(values, labels).with_attr("constant", constant)
    if not se_fit:
        return fit.with_attr("non-estim", at.doubtful)
    scale = np.sqrt(dispersion or object.dispersion)
    errors = (
        np.sqrt(variances if type == "terms" else unscaled_variances(object, at.design)) * scale
    )
    errors = errors * np.abs(link.slope(at.values)) if type == "response" else errors
    return List.named(
        {"fit": fit, "se.fit": at.named(errors, labels), "residual.scale": Double.of([scale])}
    )
