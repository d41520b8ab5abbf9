"""The methods for ``rlm`` fits."""

from dataclasses import replace
from typing import Literal

import numpy as np

from rformula.models.linear.anova_table import t_quantile
from rformula.models.lm.anova import TITLE, sequential_sums, variance_table
from rformula.packages.MASS.robust import RobustFit
from rformula.packages.stats.linear.fields import labelled
from rformula.packages.stats.linear.summary import table_parts
from rformula.printing.reports.coefficient_table import TableStyle
from rformula.printing.reports.lm import correlation_lines, omitted_lines
from rformula.printing.style import PrintStyle
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    CallSite,
    LazyDots,
    Unread,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.syntax.deparser import deparse
from rformula.values import (
    NA_REAL,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    as_character,
    as_double,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import quantiles


def _significant(ctx: Context, number: RValue | float, digits: int) -> str:
    return str(as_character(ctx.call("format", ctx.call("signif", number, digits))).data[0])


@r_function("print.rlm", visibility="invisible")
def print_rlm(ctx: Context, x: RValue, digits: int | None = None) -> RValue:
    fit = unwrap(x, RobustFit)
    estimate, steps = fit.estimate, len(fit.estimate.changes)
    outcome = (
        "Converged in {} iterations"
        if estimate.converged
        else "Ran {} iterations without convergence"
    )
    ctx.write(lines_text(["Call:", *deparse(fit.call), outcome.format(steps), "", "Coefficients:"]))
    ctx.call("print", field(x, "coefficients"), digits=digits)
    lines = ["", f"Degrees of freedom: {len(fit.response)} total; {estimate.df} residual"]
    lines += omitted_lines(fit.frame.omitted if fit.frame else None)
    ctx.write(lines_text([*lines, f"Scale estimate: {_significant(ctx, estimate.scale, 3)} "]))
    return x


@r_function("summary.rlm")
def summary_rlm(
    object: RobustFit, method: Unsupported = None, correlation: bool = False, *, _: Unread
) -> List:
    estimate, names = object.estimate, object.names
    unscaled = estimate.start.unscaled_covariance
    errors = estimate.spread * np.sqrt(np.diag(unscaled))
    table = np.column_stack([object.coefficients, errors, object.coefficients / errors])
    fields = {
        "call": object.call,
        "residuals": object.by_row(estimate.residuals),
        "coefficients": from_array(table, names, ["Value", "Std. Error", "t value"]),
        "sigma": estimate.scale,
        "stddev": estimate.spread,
        "df": [len(names), estimate.df, len(names)],
        "r.squared": NA_REAL,
        "cov.unscaled": from_array(unscaled, names, names),
        "correlation": from_array(estimate.start.correlation, names, names)
        if correlation
        else None,
        "na.action": object.frame.omitted if object.frame else None,
    }
    present = {name: to_value(value) for name, value in fields.items() if value is not None}
    return List.named(present, ["summary.rlm"])


@r_function("print.summary.rlm", visibility="invisible")
def print_summary_rlm(ctx: Context, x: List, digits: int | None = None) -> RValue:
    style, residuals = TableStyle.of(ctx, digits).base, as_double(field(x, "residuals"))
    df = int(as_double(field(x, "df")).data[1])
    ctx.write("\nCall: " + lines_text([*deparse(field(x, "call")), "Residuals:"]))
    if df > 5:
        points = quantiles(residuals.data, [0, 0.25, 0.5, 0.75, 1])
        residuals = Double.of(points, ["Min", "1Q", "Median", "3Q", "Max"])
    ctx.call("print", residuals, digits=style.digits)
    ctx.write("\nCoefficients:\n")
    rounded = ctx.call("round", field(x, "coefficients"), style.digits)
    ctx.call("print", ctx.call("format", rounded), quote=False)
    scale = _significant(ctx, field(x, "sigma"), style.digits)
    closing = f"Residual standard error: {scale} on {df} degrees of freedom"
    ctx.write(lines_text(["", closing, *omitted_lines(x.get("na.action"))]))
    if (correlation := x.get("correlation")) is not None and len(correlation) > 1:
        values, names, _ = table_parts(correlation)
        triangle = correlation_lines(values, names, PrintStyle.of(ctx), style.digits)
        ctx.write(lines_text(["", "Correlation of Coefficients:", *triangle]))
    return x


@r_function("vcov.rlm")
def vcov_rlm(object: RobustFit, _: Unread) -> RValue:
    covariance = object.estimate.start.unscaled_covariance * object.estimate.spread**2
    return from_array(covariance, object.names, object.names)


@r_function("predict.rlm")
def predict_rlm(
    ctx: Context,
    object: RobustFit,
    newdata: RValue | None = None,
    scale: float | None = None,
    *,
    se_fit: bool = False,
    interval: Literal["none", "confidence", "prediction"] = "none",
    level: float = 0.95,
    type: Literal["response", "terms"] = "response",
) -> RValue:
    if type == "terms":
        raise unsupported_argument("predict.rlm", "type", type)
    ctx.pass_over(["scale"] * (scale is not None))
    frame, design = object.frame, object.design
    if newdata is not None:
        if frame is None or object.coding is None:
            raise RError("no terms component nor attribute")
        frame = frame.schema.new_frame(ctx, newdata)
        design = object.coding.matrix(frame)
    values, rows = design @ object.coefficients, frame.row_labels if frame else None
    fit: RValue = labelled(values, rows)
    scale = object.estimate.scale
    errors = scale * np.linalg.norm(object.estimate.start.whitened(design), axis=1)
    if interval != "none":
        spreads = np.hypot(errors, scale * (interval == "prediction"))
        margins = np.outer(spreads * t_quantile((1 + level) / 2, np.inf), [0, -1, 1])
        fit = labelled(values[:, None] + margins, rows, Character.of(["fit", "lwr", "upr"]))
    spread: RValue = labelled(errors, rows if len(values) > 1 else None)
    fit, spread = (object.padded(x) if newdata is None else x for x in (fit, spread))
    if not se_fit:
        return fit
    return to_value({"fit": fit, "se.fit": spread, "df": np.inf, "residual.scale": scale})


@r_function("nobs.rlm")
def nobs_rlm(object: RobustFit, _: Unread) -> int:
    return int(np.count_nonzero(object.weights))


@r_function("deviance.rlm")
def deviance_rlm(object: RobustFit, _: Unread) -> float:
    return float(np.square(object.estimate.residuals).sum())


@r_function("logLik.rlm")
def log_likelihood_rlm(object: RobustFit, _: Unread) -> RValue:
    """The normal likelihood at the robust coefficients."""
    weights, squares = (
        object.weights[object.weights > 0],
        np.square(object.estimate.residuals).sum(),
    )
    count = len(weights)
    value = np.log(weights).sum() - count * (np.log(2 * np.pi * squares / count) + 1)
    extras = {"nall": count, "nobs": count, "df": len(object.names) + 1.0, "class": "logLik"}
    return Double(np.array([value / 2]), {name: to_value(v) for name, v in extras.items()})


@r_function("confint.rlm")
def confint_rlm(ctx: Context, object: RValue, dots: LazyDots) -> RValue:
    return ctx.call("confint.default", object, *dots.unnamed, **dots.named)


@r_function("model.matrix.rlm", "model.frame.rlm")
def kept_table(site: CallSite, object: RValue) -> RValue:
    return field(object, "x" if site.name.startswith("model.matrix") else "model")


@r_function("anova.rlm")
def anova_rlm(object: RobustFit) -> RValue:
    """The sums of the last weighted solve. Without degrees of freedom there are no tests."""
    if object.frame is None or object.coding is None:
        raise RError("no terms component nor attribute")
    terms, estimate = object.frame.terms, object.estimate
    sums = sequential_sums(terms.labels, object.coding.assign, estimate.last)
    table = variance_table(*sums, NA_REAL, float(estimate.residuals @ estimate.residuals))
    return replace(table, heading=[TITLE, f"Response: {terms.variable_labels[0]}"]).as_r()


@r_function("hatvalues.rlm")
def hatvalues_rlm(model: RobustFit, _: Unread) -> RValue:
    hat = as_double(model.padded(model.by_row(model.leverages)))
    return Double(np.nan_to_num(hat.data), hat.attributes)


@r_function("rstandard.rlm", "cooks.distance.rlm")
def scaled_rlm(site: CallSite, model: RobustFit, *, sd: float = NA_REAL) -> RValue:
    """NA unless ``sd`` is given, as in R, since the fit has no residual degrees of freedom."""
    hat = model.leverages
    scaled = model.estimate.residuals / (sd * np.sqrt(1 - hat))
    distances = scaled**2 * hat / ((1 - hat) * len(model.names))
    return model.padded(model.by_row(scaled if site.name.startswith("rstandard") else distances))
