"""Summaries, deviance tables, intervals and predictions for a glm."""

from dataclasses import replace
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
from rformula.packages.stats.glm.glm import by_row
from rformula.packages.stats.linear.fields import contrasts_field, disregard, padded
from rformula.packages.stats.linear.intervals import percent_labels, require_level
from rformula.packages.stats.linear.predict import linear_prediction, term_prediction
from rformula.packages.stats.linear.summary import SUMMARY_SETTERS, close_summary
from rformula.printing.reports.coefficient_table import TableStyle
from rformula.printing.reports.glm import summary_lines
from rformula.printing.text import lines_text
from rformula.runtime.binding import Dots, Unsupported, r_function
from rformula.runtime.conversion import choose
from rformula.values import (
    Character,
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
from rformula.values.indexing.subscripts import select_along
from rformula.values.records import Field


@r_function("summary.glm")
def summary_glm(
    ctx: Context,
    object: GlmFit,
    dispersion: float | None = None,
    correlation: bool = False,
    symbolic_cor: bool = False,
    *,
    dots: Dots,
) -> Record:
    fit, names, unscaled = object, object.kept_names, object.solution.unscaled_covariance
    summary = summarise(ctx, fit, dispersion)
    if correlation:
        spread = np.sqrt(unscaled.diagonal())
        matrix = unscaled / np.outer(spread, spread)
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
    ctx: Context,
    x: RValue,
    digits: int | None = None,
    symbolic_cor: bool | None = None,
    signif_stars: bool | None = None,
    show_residuals: bool = False,
    *,
    dots: Dots,
    signif_legend: bool = True,
    eps_Pvalue: float = TableStyle.smallest_p,
) -> RValue:
    disregard(ctx, dots)
    summary, style = unwrap(x, GlmSummary), TableStyle.of(ctx, digits, signif_stars)
    style = replace(style, legend=signif_legend, smallest_p=eps_Pvalue)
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
    dots: Dots,
    dispersion: float | None = None,
) -> Vector:
    return vcov_summary_glm(summarise(ctx, object, dispersion), complete, dots=dots)


@r_function("vcov.summary.glm")
def vcov_summary_glm(object: GlmSummary, complete: bool = True, *, dots: Dots) -> Vector:
    fit, kept = object.fit, object.fit.solution.kept
    covariance, names = fit.covariance(), fit.coefficient_names
    covariance[np.ix_(kept, kept)] = scaled = fit.solution.unscaled_covariance * object.dispersion
    return (
        from_array(covariance, names, names)
        if complete
        else from_array(scaled, fit.kept_names, fit.kept_names)
    )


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
        listed = ", ".join(dots.named)
        ctx.warn(f"the following arguments to 'anova.glm' are invalid and dropped: {listed}")
    if isinstance(test, Logical):
        name = None if test.is_true().all() else "none"
    else:
        name = None if test is None else choose(test, ("Rao", "LRT", "Chisq", "F", "Cp"), "test")
    others = [unwrap(other, GlmFit) for other in dots.unnamed if other.inherits("glm")]
    if len(others) < len(dots.unnamed):
        ctx.warn("models that are not glm fits were dropped")
    fits = [[object, *others][place] for place in with_same_response(ctx, [object, *others])]
    chosen = DevianceTest(name, dispersion)
    return (
        comparison_table(ctx, fits, chosen)
        if len(fits) > 1
        else sequential_table(ctx, object, chosen)
    ).as_r()


@r_function("confint.glm")
def confint_glm(
    ctx: Context,
    object: GlmFit,
    parm: RValue | None = None,
    level: float = 0.95,
    trace: Unsupported = None,
    test: Literal["LRT"] = "LRT",
    *,
    dots: Dots,
) -> Vector:
    """Intervals from the profile likelihood. ``confint.default`` gives Wald's."""
    require_level(level)
    disregard(ctx, dots)
    names = Character.of(object.coefficient_names)
    columns = np.arange(len(names)) if parm is None else select_along(parm, len(names), names)
    ctx.message("Waiting for profiling to be done...")
    bounds, labels = profile_intervals(object, columns.tolist(), level), percent_labels(level)
    return (
        from_array(bounds[0], labels)
        if len(bounds) == 1
        else from_array(bounds, names.data[columns], labels)
    )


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
    dots: Dots,
) -> RValue:
    """Predictions on the scale of the linear predictor, of the response, or by term."""
    disregard(ctx, dots)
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
