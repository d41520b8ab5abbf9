"""``lm``, the list that R code sees, and its plain accessors."""

from dataclasses import replace
from typing import Literal

import numpy as np

from rformula.formula.language import as_formula
from rformula.models.linear.fit import LinearFit
from rformula.models.linear.least_squares import weighted_rows
from rformula.models.lm.fit import LmFit, response_less_offset
from rformula.models.spec import ModelSpec
from rformula.packages.base.conditions import disregard
from rformula.packages.stats.linear.fields import (
    SETTERS,
    by_row,
    effects_field,
    labelled,
    padded,
    partial_residuals,
    qr_field,
    response_labels,
    shared_fields,
    solved_row_labels,
)
from rformula.printing.reports.coefficient_table import TableStyle
from rformula.printing.reports.lm import call_lines, estimate_lines
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    LazyDots,
    Unread,
    Unsupported,
    r_function,
    site_call,
    unsupported_argument,
)
from rformula.runtime.model_calls import fit_model, record_view, with_row_arguments
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    Double,
    List,
    Promise,
    Record,
    RValue,
    unwrap,
)
from rformula.values.frames import is_frame
from rformula.values.indexing.extraction import field

_FIELD_ORDER = (
    "coefficients", "residuals", "effects", "rank", "fitted.values", "assign", "qr", "df.residual",
    "na.action", "offset", "contrasts", "xlevels", "call", "terms", "model", "x", "y",
    "formula", "anova",
)  # fmt: skip
_WEIGHTED_ORDER = ("coefficients", "residuals", "fitted.values", "effects", "weights")


def model_formula(
    ctx: Context, site: CallSite, formula: RValue | None, data: RValue | None
) -> tuple[Call | None, RValue | None]:
    """The formula and the data of a call such as lm's, which also takes a lone frame or a fit."""
    if formula is None and data is not None and is_frame(data):
        formula = data
    if formula is None:
        return None, data
    if isinstance(formula, List):
        call = formula.get("call")
        if data is None and is_frame(formula):
            data = formula
        elif data is None and isinstance(call, Call):
            data = ctx.evaluate(call.argument("data") or NULL, site.env)
        formula = formula.attr("terms") or ctx.call("formula", formula)
    return as_formula(formula, site.env), data


@r_function("lm")
def lm(
    interpreter: Interpreter,
    site: CallSite,
    formula: RValue | None = None,
    data: RValue | None = None,
    subset: Promise | None = None,
    weights: Promise | None = None,
    na_action: Promise | None = None,
    method: str = "qr",
    model: bool | None = None,
    x: bool | None = None,
    y: bool | None = None,
    qr: bool | None = None,
    singular_ok: bool | None = None,
    contrasts: RValue | None = None,
    offset: Promise | None = None,
    *,
    dots: LazyDots,
    tol: float | None = None,
) -> RValue:
    """Fit a linear model by least squares."""
    if method == "model.frame":
        raise unsupported_argument("lm", "method", method)
    if method != "qr":
        interpreter.warn(f"method = '{method}' is not supported. Using 'qr'")
    warn_of_extras(interpreter, dots, weights)
    if given := lone_fit(site, formula):
        return record_view(given)
    written, data = model_formula(interpreter, site, formula, data)
    spec = ModelSpec.of(
        "lm",
        written,
        na_action=na_action and na_action.force(),
        contrasts=contrasts,
        singular_ok=singular_ok,
        tol=tol,
        model=model,
        x=x,
        y=y,
        qr=qr,
    )
    spec = with_row_arguments(spec, subset=subset, weights=weights, offset=offset)
    return fit_model(interpreter, site, spec, data)


def warn_of_extras(ctx: Context, dots: LazyDots, weights: Promise | None) -> None:
    start = "lm.fit(x, y," if weights is None else "lm.wfit(x, y, w,"
    end = "...)" if weights is None else "\n    ...)"
    disregard(ctx, f"{start} offset = offset, singular.ok = singular.ok, {end}", dots)


def lone_fit(site: CallSite, formula: RValue | None) -> LmFit | None:
    """The fit in ``aov(fit)`` or ``lm(fit)``, under that call."""
    if len(site.args) == 1 and isinstance(formula, Record) and isinstance(formula.payload, LmFit):
        return replace(formula.payload, call=site_call(site), path=None)
    return None


@record_view.register
def _(fit: LmFit) -> Record:
    options, weights = fit.spec.settings(), fit.frame.weights

    def effects() -> RValue:
        target = weighted_rows(response_less_offset(fit.frame), weights)
        return effects_field(fit, fit.reflections(options.tol).rotate(target))

    fields = shared_fields(fit) | {
        "residuals": lambda: by_row(fit, fit.residuals),
        "fitted.values": lambda: by_row(fit, fit.fitted),
        "effects": effects,
        "weights": lambda: weights,
        "qr": lambda: qr_field(fit, fit.reflections(options.tol), options.tol),
        "y": lambda: by_row(fit, fit.response),
    }
    hidden = {name for name in ("model", "x", "y", "qr") if not getattr(options, name)}
    hidden |= set() if fit.solution.width else {"effects", "assign", "qr"}
    order = _FIELD_ORDER if weights is None else (*_WEIGHTED_ORDER, *_FIELD_ORDER)
    shown = {name: fields[name] for name in order if name in fields and name not in hidden}
    classes = ["mlm", "lm"] if fit.has_several_responses else ["lm"]
    return Record(fit, shown, classes, setters=SETTERS)


@r_function("print.lm", visibility="invisible")
def print_lm(ctx: Context, x: RValue, digits: int | None = None, *, _: Unread) -> RValue:
    fit, style = unwrap(x, LinearFit), TableStyle.of(ctx, digits).base
    responses = response_labels(fit)
    body = ["No coefficients"]
    if fit.coefficients.size:
        names = fit.coefficient_names
        table = estimate_lines(
            fit.coefficients, names, style, responses.to_list() if responses else None
        )
        body = ["Coefficients:", *table]
    ctx.write(lines_text([*call_lines(fit.call), *body, ""]))
    return x


@r_function("residuals.lm")
def residuals_lm(
    object: RValue,
    type: Literal["working", "response", "deviance", "pearson", "partial"] = "working",
    *,
    _: Unread,
) -> RValue:
    if type in ("working", "response"):
        return padded(field(object, "na.action"), field(object, "residuals"))
    fit = unwrap(object, LmFit)
    if type != "partial":
        return padded(fit.frame.omitted, by_row(fit, fit.deviance_residuals))
    fit.require_one_response("residuals")
    return partial_residuals(fit, fit.residuals)


@r_function("weighted.residuals")
def weighted_residuals(obj: LinearFit, drop0: bool = True) -> RValue:
    """The residuals times the roots of the weights, without the rows of weight zero."""
    weights, values = obj.solve_weights, obj.deviance_residuals
    if drop0 and weights is not None and not weights.all():
        return labelled(values[weights != 0], solved_row_labels(obj), response_labels(obj))
    return padded(obj.frame.omitted, by_row(obj, values))


@r_function("deviance.lm")
def deviance_lm(object: LmFit, _: Unread) -> RValue:
    if not object.has_several_responses:
        return Double.of([object.deviance])
    return labelled(np.square(object.deviance_residuals).sum(axis=0), response_labels(object))


@r_function("nobs.lm")
def nobs_lm(object: LinearFit, _: Unread) -> int:
    return object.observations


@r_function("qr.lm")
def qr_lm(x: RValue, _: Unread) -> RValue:
    return field(x, "qr")


@r_function("effects.lm")
def effects_lm(object: RValue, set_sign: Unsupported = None, *, _: Unread) -> RValue:
    if object.inherits("glm"):
        return field(object, "effects")
    effects = field(object, "effects").with_attr("assign", field(object, "assign"))
    return effects.with_attr("class", Character.of(["coef"]))


@r_function("labels.lm")
def labels_lm(object: LinearFit, _: Unread) -> Character:
    """The terms that have a coefficient which is not aliased."""
    places = np.unique(object.coding.assign[object.solution.kept])
    return Character.of([object.terms.labels[place - 1] for place in places if place])


@r_function("variable.names.lm")
def variable_names_lm(object: LinearFit, full: bool = False, *, _: Unread) -> Character:
    columns = object.solution.pivot if full else object.solution.kept
    return Character.of([object.coefficient_names[column] for column in columns])


@r_function("case.names.lm")
def case_names_lm(object: LinearFit, full: bool = False, *, _: Unread) -> Character:
    return object.frame.row_labels if full else solved_row_labels(object)
