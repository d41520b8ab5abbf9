"""The methods for ``rlm`` fits."""

from typing import Literal

import numpy as np

from rformula.models.linear.anova_table import t_quantile
from rformula.packages.MASS.robust import RobustFit
from rformula.packages.stats.linear.fields import labelled
from rformula.printing.reports.coefficient_table import TableStyle
from rformula.printing.reports.lm import omitted_text
from rformula.printing.text import lines_text
from rformula.runtime.binding import r_function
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


def _omitted_lines(omitted: RValue | None) -> list[str]:
    return [f"  ({text})" for text in [omitted_text(omitted)] if text]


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
    lines += _omitted_lines(fit.frame.omitted if fit.frame else None)
    ctx.write(lines_text([*lines, f"Scale estimate: {_significant(ctx, estimate.scale, 3)} "]))
    return x


@r_function("summary.rlm")
def summary_rlm(object: RobustFit) -> List:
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
    ctx.write(lines_text(["", closing, *_omitted_lines(x.get("na.action"))]))
    return x


@r_function("vcov.rlm")
def vcov_rlm(object: RobustFit) -> RValue:
    covariance = object.estimate.start.unscaled_covariance * object.estimate.spread**2
    return from_array(covariance, object.names, object.names)


@r_function("predict.rlm")
def predict_rlm(
    ctx: Context,
    object: RobustFit,
    newdata: RValue | None = None,
    *,
    interval: Literal["none", "confidence", "prediction"] = "none",
    level: float = 0.95,
) -> RValue:
    frame, design = object.frame, object.design
    if newdata is not None:
        if frame is None or object.coding is None:
            raise RError("no terms component nor attribute")
        frame = frame.schema.new_frame(ctx, newdata)
        design = object.coding.matrix(frame)
    values, rows = design @ object.coefficients, frame.row_labels if frame else None
    if interval == "none":
        return labelled(values, rows)
    variances = np.square(object.estimate.start.whitened(design)).sum(axis=1)
    spreads = object.estimate.scale * np.sqrt(variances + (interval == "prediction"))
    margins = np.outer(spreads * t_quantile((1 + level) / 2, np.inf), [0, -1, 1])
    return labelled(values[:, None] + margins, rows, Character.of(["fit", "lwr", "upr"]))


@r_function("nobs.rlm")
def nobs_rlm(object: RobustFit, *, use_fallback: bool = False) -> int:
    return int(np.count_nonzero(object.weights))


@r_function("deviance.rlm")
def deviance_rlm(object: RobustFit) -> float:
    return float(np.square(object.estimate.residuals).sum())


@r_function("logLik.rlm")
def log_likelihood_rlm(object: RobustFit) -> RValue:
    """The normal likelihood at the robust coefficients."""
    count, weights = nobs_rlm(object), object.weights[object.weights > 0]
    value = np.log(weights).sum() - count * (np.log(2 * np.pi * deviance_rlm(object) / count) + 1)
    extras = {"nall": count, "nobs": count, "df": len(object.names) + 1.0, "class": "logLik"}
    return Double(np.array([value / 2]), {name: to_value(v) for name, v in extras.items()})
