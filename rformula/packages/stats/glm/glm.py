"""``glm``, the list that R code sees, and its plain accessors."""

import functools
from typing import Any, Literal

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.glm.irls import Control
from rformula.models.linear.least_squares import weighted_rows
from rformula.models.spec import ModelSpec
from rformula.packages.stats.glm.families import as_family, family_record
from rformula.packages.stats.linear.fields import (
    SETTERS,
    by_row,
    effects_field,
    padded,
    partial_residuals,
    qr_field,
    shared_fields,
)
from rformula.packages.stats.linear.information import log_likelihood
from rformula.packages.stats.linear.lm import model_formula
from rformula.printing.reports.coefficient_table import TableStyle
from rformula.printing.reports.glm import fit_lines
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    Unread,
    Unsupported,
    r_function,
)
from rformula.runtime.model_calls import data_again, fit_model, record_view, with_row_arguments
from rformula.values import (
    NULL,
    Context,
    Double,
    List,
    Promise,
    Record,
    RValue,
    as_double,
    from_array,
    unwrap,
)
from rformula.values.indexing.extraction import field
from rformula.values.records import Field

_FIELD_ORDER = (
    "coefficients", "residuals", "fitted.values", "effects", "R", "rank", "qr", "family",
    "linear.predictors", "deviance", "aic", "null.deviance", "iter", "weights", "prior.weights",
    "df.residual", "df.null", "y", "converged", "boundary", "model", "na.action", "x", "call",
    "formula", "terms", "data", "offset", "control", "method", "contrasts", "xlevels", "anova",
)  # fmt: skip


@r_function("glm.control")
def glm_control(
    epsilon: float = Control.epsilon, maxit: float = Control.maxit, trace: bool = False
) -> dict[str, Any]:
    """When ``glm`` stops iterating, and whether it shows each deviance."""
    Control(epsilon, int(np.nan_to_num(maxit)))
    return {"epsilon": epsilon, "maxit": float(maxit), "trace": trace}


def control_options(ctx: Context, control: List | Dots) -> dict[str, Any]:
    if not len(control):
        return {}
    named = {name: value for name, value in control.items() if name}
    checked = ctx.call(
        "glm.control", *(value for name, value in control.items() if not name), **named
    )
    epsilon, maxit, trace = (
        as_double(field(checked, name)).data[0] for name in ("epsilon", "maxit", "trace")
    )
    options = {"epsilon": float(epsilon), "maxit": int(maxit), "trace": bool(trace)}
    return {name: value for name, value in options.items() if value != glm_control()[name]}


@r_function("glm")
def glm(
    interpreter: Interpreter,
    site: CallSite,
    formula: RValue | None = None,
    family: RValue | None = None,
    data: RValue | None = None,
    weights: Promise | None = None,
    subset: Promise | None = None,
    na_action: Promise | None = None,
    start: Double | None = None,
    etastart: Promise | None = None,
    mustart: Promise | None = None,
    offset: Promise | None = None,
    control: List | None = None,
    model: bool | None = None,
    method: Unsupported = None,
    x: bool | None = None,
    y: bool | None = None,
    singular_ok: bool | None = None,
    contrasts: RValue | None = None,
    *,
    dots: Dots,
) -> RValue:
    """Fit a generalised linear model, such as a logistic or Poisson regression."""
    if control is not None:
        dots.pass_over(interpreter)
    chosen = family and as_family(interpreter, site, family)
    written, data = model_formula(interpreter, site, formula, data)
    spec = ModelSpec.of(
        "glm",
        written,
        family=chosen,
        start=start,
        na_action=na_action and na_action.force(),
        contrasts=contrasts,
        singular_ok=singular_ok,
        model=model,
        x=x,
        y=y,
        **control_options(interpreter, dots if control is None else control),
    )
    spec = with_row_arguments(
        spec, subset=subset, weights=weights, etastart=etastart, mustart=mustart, offset=offset
    )
    fit = fit_model(interpreter, site, spec, data)
    data_again(interpreter, site, data)  # R fits on the first value
    return fit


@record_view.register
def _(fit: GlmFit) -> Record:
    options, estimate, response = fit.spec.settings(), fit.estimate, fit.problem.response
    tolerance = fit.problem.control.tolerance
    factors = functools.cache(lambda: fit.reflections(tolerance))

    def triangle() -> RValue:
        width, names = fit.solution.width, [fit.coefficient_names[c] for c in fit.solution.pivot]
        square, packed = np.eye(width), factors().packed[:width]
        square[: len(packed)] = packed
        return from_array(np.triu(square), names, names)

    def decomposition() -> RValue:
        parts = dict(qr_field(fit, factors(), tolerance).items())
        parts["qr"] = parts["qr"].with_attr("assign", None).with_attr("contrasts", None)
        return List.named(
            {name: parts[name] for name in ("qr", "rank", "qraux", "pivot", "tol")}, ["qr"]
        )

    fields: dict[str, Field] = {
        "offset": NULL,
        "contrasts": NULL,
        "xlevels": NULL,
        **shared_fields(fit),
        "residuals": lambda: by_row(fit, fit.residuals_of("working")),
        "fitted.values": lambda: by_row(fit, estimate.mean),
        "effects": lambda: effects_field(
            fit, factors().rotate(weighted_rows(estimate.working_response, fit.solve_weights))
        ),
        "R": triangle,
        "qr": decomposition,
        "family": lambda: family_record(fit.family),
        "linear.predictors": lambda: by_row(fit, estimate.predictor),
        "deviance": lambda: fit.deviance,
        "aic": lambda: fit.aic,
        "null.deviance": lambda: fit.null_deviance,
        "iter": lambda: estimate.iterations,
        "weights": lambda: by_row(fit, estimate.working_weights),
        "prior.weights": lambda: by_row(fit, response.weights),
        "df.null": lambda: fit.df_null,
        "y": lambda: by_row(fit, response.y),
        "converged": lambda: estimate.converged,
        "boundary": lambda: estimate.at_boundary,
        "formula": lambda: fit.terms.formula if fit.path else fit.spec.formula,
        "data": lambda: fit.data or fit.terms.environment,
        "control": lambda: glm_control(options.epsilon, options.maxit, options.trace),
        "method": lambda: "glm.fit",
    }
    hidden = {name for name in ("model", "x", "y") if not getattr(options, name)}
    shown = {name: fields[name] for name in _FIELD_ORDER if name in fields and name not in hidden}
    return Record(fit, shown, ["glm", "lm"], setters=SETTERS)


@r_function("print.glm", visibility="invisible")
def print_glm(ctx: Context, x: RValue, digits: int | None = None, *, _: Unread) -> RValue:
    ctx.write(lines_text(fit_lines(unwrap(x, GlmFit), TableStyle.of(ctx, digits))))
    return x


@r_function("residuals.glm")
def residuals_glm(
    object: GlmFit,
    type: Literal["deviance", "pearson", "working", "response", "partial"] = "deviance",
    *,
    _: Unread,
) -> RValue:
    if type != "partial":
        return padded(object.frame.omitted, by_row(object, object.residuals_of(type)))
    return partial_residuals(object, object.residuals_of("working"))


@r_function("weights.glm")
def weights_glm(
    object: GlmFit, type: Literal["prior", "working"] = "prior", *, _: Unread
) -> RValue:
    weights = object.problem.response.weights if type == "prior" else object.solve_weights
    return padded(object.frame.omitted, by_row(object, weights))


@r_function("deviance.glm")
def deviance_glm(object: RValue, _: Unread) -> RValue:
    return field(object, "deviance")


@r_function("sigma.glm")
def sigma_glm(object: GlmFit, _: Unread) -> float:
    return float(np.sqrt(object.dispersion))


@r_function("logLik.glm")
def log_lik_glm(object: GlmFit, _: Unread) -> Double:
    df = object.rank + object.family.scale_parameters
    return log_likelihood(df - object.aic / 2, df, object.frame.size)
