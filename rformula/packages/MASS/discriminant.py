"""Linear and quadratic discriminant analysis."""

from typing import Any, Literal, cast

import numpy as np

from rformula.formula.terms_object import terms_object
from rformula.models.discriminant.groups import (
    DiscriminantFit,
    Sample,
    checked_prior,
    matrix_rows,
)
from rformula.models.discriminant.lda import LdaFit
from rformula.models.discriminant.qda import QdaFit
from rformula.models.learner import find_learner
from rformula.models.predictors import Predictors, number_labels
from rformula.models.spec import ModelSpec
from rformula.printing.reports.classifiers import show_discriminant
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    LazyDots,
    Unread,
    Unsupported,
    r_function,
)
from rformula.runtime.formula_methods import FormulaCall, renamed_call
from rformula.runtime.model_calls import record_view
from rformula.values import (
    Array,
    Call,
    Context,
    List,
    Promise,
    Record,
    RError,
    RValue,
    Vector,
    from_array,
    to_value,
)
from rformula.values.frames import is_frame
from rformula.values.records import Field

Method = Literal["moment", "mle", "mve", "t"]


@r_function("lda", generic=True, rename={"cv": "CV"})
def lda(
    interpreter: Interpreter,
    site: CallSite,
    x: RValue | None = None,
    grouping: Vector | None = None,
    prior: Vector | None = None,
    tol: float | None = None,
    method: Method | None = None,
    cv: bool = False,
    nu: Unsupported = None,
    *,
    _: Unread,
    subset: RValue | None = None,
    na_action: Unsupported = None,
) -> RValue:
    """Linear discriminant analysis; with CV = TRUE, each row's class by a fit to the others."""
    spec = ModelSpec.of("lda", prior=prior, tol=tol, method=method)
    return _analysis(interpreter, site, spec, x, grouping, subset, cv)


@r_function("qda", generic=True, rename={"cv": "CV"})
def qda(
    interpreter: Interpreter,
    site: CallSite,
    x: RValue | None = None,
    grouping: Vector | None = None,
    prior: Vector | None = None,
    method: Method | None = None,
    cv: bool = False,
    nu: Unsupported = None,
    *,
    _: Unread,
    subset: RValue | None = None,
    na_action: Unsupported = None,
) -> RValue:
    """Discriminant analysis with a covariance for each group."""
    spec = ModelSpec.of("qda", prior=prior, method=method)
    return _analysis(interpreter, site, spec, x, grouping, subset, cv)


def _analysis(
    interpreter: Interpreter,
    site: CallSite,
    spec: ModelSpec,
    x: RValue | None,
    grouping: Vector | None,
    subset: RValue | None,
    cv: bool,
) -> RValue:
    if subset is not None and x is not None and grouping is not None:
        x = interpreter.call("[", x, subset, True, drop=False)
        grouping = cast(Vector, interpreter.call("[", grouping, subset))
    given = FormulaCall.given_as(x, site)
    if given:
        result = given.fit(interpreter, spec)
    else:
        result = discriminant_view(_fit_matrix(interpreter, site, spec, to_value(x), grouping))
    if cv and isinstance(result, Record) and isinstance(result.payload, DiscriminantFit):
        return _leave_one_out(interpreter, result)
    return result


def _fit_matrix(
    ctx: Context, site: CallSite, spec: ModelSpec, x: RValue, grouping: Vector | None
) -> DiscriminantFit:
    if not is_frame(x) and x.attr("dim") is None:
        raise RError("'x' is not a matrix")
    if grouping is None:
        raise RError('argument "grouping" is missing, with no default')
    given, call = Predictors.of(ctx, x), renamed_call(site, spec.learner)
    if is_frame(x) and "grouping" not in site.names:  # R's method for frames does not know the name
        call = Call(call.function, call.args, [None if n == "grouping" else n for n in call.names])
    names = None if given.names is None else list(given.names)
    learner: Any = find_learner(spec.learner)
    fit: DiscriminantFit = learner.fit_sample(
        ctx, spec, call, Sample(given.matrix(), grouping, names, matrix_rows(given))
    )
    return fit


@r_function("lda.formula", "qda.formula")
def discriminant_formula(
    interpreter: Interpreter,
    site: CallSite,
    formula: Call,
    data: RValue | None = None,
    *,
    dots: Dots,
    subset: Promise | None = None,
    na_action: RValue | None = None,
) -> RValue:
    given = FormulaCall(site, formula, data, subset, na_action)
    return given.pass_on(interpreter, f"MASS::{site.name[:3]}.default", dots)


def _discriminant_names(count: int) -> list[str]:
    return [f"LD{place + 1}" for place in range(count)]


@record_view.register
def discriminant_view(fit: DiscriminantFit) -> Record:
    groups, sample, width = fit.groups, fit.sample, fit.sample.x.shape[1]
    fields: dict[str, Field] = {
        "prior": lambda: from_array(groups.prior, groups.names),
        "counts": lambda: from_array(groups.counts, groups.names),
        "means": lambda: from_array(
            groups.means, groups.names, sample.names or number_labels(width)
        ),
    }
    if isinstance(fit, LdaFit):
        fields |= {
            "scaling": from_array(
                fit.scaling, sample.names, _discriminant_names(fit.scaling.shape[1])
            ),
            "lev": lambda: groups.levels,
            "svd": from_array(fit.singular_values),
        }
    elif isinstance(fit, QdaFit):
        by_group = np.moveaxis(fit.scaling, 0, -1)
        fields |= {
            "scaling": from_array(by_group, sample.names, number_labels(width), groups.levels),
            "ldet": from_array(fit.log_determinants),
            "lev": lambda: groups.levels,
        }
    fields |= {"N": lambda: len(sample.x), "call": fit.call}
    if features := sample.features:
        fields["terms"] = lambda: terms_object(features.schema.terms)
        if features.coding.contrasts:
            fields["contrasts"] = lambda: features.coding.contrasts
        fields["xlevels"] = lambda: features.schema.levels
    if sample.omitted is not None:
        fields["na.action"] = sample.omitted
    return Record(fit, fields, [fit.spec.learner])


def _classified(
    ctx: Context, fit: DiscriminantFit, posterior: Array, rows: Predictors
) -> dict[str, RValue]:
    shares = from_array(posterior, rows.labels, fit.groups.names)
    return {"class": fit.decide(ctx, posterior), "posterior": shares}


def _leave_one_out(ctx: Context, model: Record) -> List:
    fit: DiscriminantFit = model.payload
    fields = _classified(ctx, fit, fit.posterior(fit.held_out_log_densities()), fit.sample.rows)
    kept = ("terms", "call", "contrasts", "xlevels", "na.action")
    return List.named(
        fields | {name: to_value(model.get(name)) for name in kept if name in model.fields}
    )


@r_function("predict.qda")
def predict_qda(
    ctx: Context,
    object: DiscriminantFit,
    newdata: RValue | None = None,
    prior: Vector | None = None,
    method: Literal["plug-in"] = "plug-in",
    *,
    _: Unread,
) -> List:
    """Classes and posterior probabilities."""
    return predict_lda(ctx, object, newdata, prior, None, method, _=_)


@r_function("predict.lda")
def predict_lda(
    ctx: Context,
    object: DiscriminantFit,
    newdata: RValue | None = None,
    prior: Vector | None = None,
    dimen: int | None = None,
    method: Literal["plug-in"] = "plug-in",
    *,
    _: Unread,
) -> List:
    """Classes, posterior probabilities and the linear discriminants."""
    del method  # it has one choice
    x, rows = (
        (object.sample.x, object.sample.rows)
        if newdata is None
        else object.new_matrix(ctx, newdata)
    )
    shares = None if prior is None else checked_prior(prior, len(object.groups.prior))
    if dimen is not None and dimen < 1:
        raise RError("'dimen' must be at least 1")
    fields = _classified(
        ctx, object, object.posterior(object.log_densities(x, dimen), shares), rows
    )
    if isinstance(object, LdaFit):
        scores = object.scores(x, shares)[:, :dimen]
        fields["x"] = from_array(scores, rows.labels, _discriminant_names(scores.shape[1]))
    return List.named(fields)


@r_function("print.lda", "print.qda", visibility="invisible")
def print_discriminant(ctx: Context, x: List, dots: LazyDots) -> RValue:
    show_discriminant(ctx, x, **dots.named)
    return x


@r_function("coef.lda")
def coef_lda(object: List, _: Unread) -> RValue:
    return to_value(object.get("scaling"))
