"""Growing, printing and predicting."""

from typing import cast

import numpy as np

from rformula.models.predictors import Predictors, number_labels, spread
from rformula.models.random_forest.fit import ForestFit, NewData
from rformula.models.random_forest.forest import proximities
from rformula.models.random_forest.learner import fit_forest
from rformula.models.random_forest.options import class_cutoff
from rformula.models.spec import ModelSpec
from rformula.packages.randomForest.view import forest_view, votes_matrix
from rformula.printing.reports.random_forest import show_forest, trace_text
from rformula.runtime.arguments import LazyDots, Unread
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.formula_methods import FormulaCall, renamed_call
from rformula.runtime.model_calls import data_again
from rformula.values import (
    Call,
    Context,
    Promise,
    Record,
    RError,
    RValue,
    Vector,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.numerics.summation import total


@r_function("randomForest", generic=True, rename={"local_imp": "localImp", "n_perm": "nPerm"})
def random_forest(
    interpreter: Interpreter,
    site: CallSite,
    x: RValue | None = None,
    y: Vector | None = None,
    xtest: RValue | None = None,
    ytest: RValue | None = None,
    ntree: int | None = None,
    mtry: float | None = None,
    weights: Unsupported = None,
    replace: bool | None = None,
    classwt: Vector | None = None,
    cutoff: Vector | None = None,
    strata: Vector | None = None,
    sampsize: Vector | None = None,
    nodesize: float | None = None,
    maxnodes: float | None = None,
    importance: bool | None = None,
    local_imp: bool | None = None,
    n_perm: int | None = None,
    proximity: bool | None = None,
    oob_prox: bool | None = None,
    norm_votes: bool | None = None,
    do_trace: int = 0,
    keep_forest: bool | None = None,
    corr_bias: bool = False,
    keep_inbag: bool | None = None,
    *,
    _: Unread,
) -> RValue:
    """A random forest: classification for a factor response, and otherwise regression."""
    if corr_bias:
        raise unsupported_argument("randomForest", "corr.bias")
    spec = ModelSpec.of(
        "randomForest", xtest=xtest, ytest=ytest, ntree=ntree, mtry=mtry, replace=replace,
        classwt=classwt, cutoff=cutoff, strata=strata, sampsize=sampsize, nodesize=nodesize,
        maxnodes=maxnodes, importance=importance, localImp=local_imp, nPerm=n_perm,
        proximity=proximity, oob_prox=oob_prox, norm_votes=norm_votes, keep_forest=keep_forest,
        keep_inbag=keep_inbag,
    )  # fmt: skip
    if given := FormulaCall.given_as(x, site):
        result = given.fit(interpreter, spec)
    else:
        call = renamed_call(site, "randomForest")
        predictors = Predictors.of(interpreter, to_value(x))
        result = forest_view(fit_forest(interpreter, spec, call, predictors, y))
    if do_trace > 0 and result.inherits("randomForest"):
        interpreter.write(trace_text(unwrap(result, ForestFit), do_trace))
    return result


@r_function("randomForest.formula")
def random_forest_formula(
    interpreter: Interpreter,
    site: CallSite,
    formula: Call,
    data: RValue | None = None,
    *,
    dots: LazyDots,
    subset: Promise | None = None,
    na_action: RValue | None = None,
) -> RValue:
    given = FormulaCall(site, formula, data_again(interpreter, site, data), subset, na_action)
    return given.pass_on(interpreter, "randomForest::randomForest.default", cast(Dots, dots))


@r_function("print.randomForest", visibility="invisible")
def print_forest(ctx: Context, x: RValue, _: Unread) -> None:
    show_forest(ctx, unwrap(x, ForestFit))


@r_function("predict.randomForest")
def predict_forest(
    interpreter: Interpreter,
    object: Record,
    newdata: RValue | None = None,
    type: str = "response",
    norm_votes: bool = True,
    predict_all: bool = False,
    proximity: bool = False,
    nodes: bool = False,
    cutoff: Vector | None = None,
    *,
    _: Unread,
) -> RValue:
    """Predictions for new data, or without any the out-of-bag predictions."""
    fit, kinds = unwrap(object, ForestFit), ("response", "class", "prob", "vote")
    kind = next((kind for kind in kinds if type and kind.startswith(type.lower())), None)
    if kind is None:
        raise RError("type must be one of 'response', 'prob', 'vote'")
    classes, wants_votes = fit.class_levels, kind in ("prob", "vote")
    if wants_votes and not classes:
        raise RError("'prob' or 'vote' not meaningful for regression")
    as_shares = norm_votes or kind == "prob"
    if newdata is None:
        return _out_of_bag(interpreter, object, wants_votes, as_shares, proximity)
    cutoffs = class_cutoff(cutoff, classes) if classes and cutoff else None
    forest, new = fit.forest, _new_data(interpreter, fit, newdata)
    totals, leaves = forest.tally(new.x, keep_leaves=predict_all or proximity or nodes)
    predicted = spread(fit.decide(interpreter, totals, cutoffs), new.is_complete)
    labels = new.rows.numbered
    result: RValue
    if classes and wants_votes:
        votes = totals / forest.size if as_shares else totals
        result = votes_matrix(spread(votes, new.is_complete), labels, classes)
    else:  # R leaves a class that it cannot predict without a name
        names = np.where(new.is_complete | (not classes), labels, np.array(None))
        result = fit.as_response(predicted).with_names(names if any(names) else None)
    if predict_all:
        individual = spread(forest.leaf_values(leaves).T + forest.centre, new.is_complete)
        if classes:
            codes = np.nan_to_num(individual, nan=-1).astype(int)
            individual = np.array([*classes, None], np.object_)[codes]
        result = to_value({"aggregate": result, "individual": from_array(individual, labels, None)})
    labels = labels[new.is_complete]
    if proximity:
        near = from_array(proximities(leaves), labels, labels)
        result = to_value({"predicted": result, "proximity": near})
    if nodes:
        result = result.with_attr(
            "nodes", from_array(leaves.T + 1, labels, number_labels(forest.size))
        )
    return result


def _new_data(ctx: Context, fit: ForestFit, data: RValue) -> NewData:
    new = fit.new_data(ctx, data)
    if fit.terms is None and not new.rows.size:
        raise RError("newdata has 0 rows")
    if fit.terms is None and not new.is_complete.all():
        raise RError("missing values in newdata")
    return new


def _out_of_bag(
    ctx: Context, record: Record, wants_votes: bool, as_shares: bool, proximity: bool
) -> RValue:
    fit = unwrap(record, ForestFit)
    result = to_value(record.get("votes" if wants_votes else "predicted"))
    if isinstance(result, Vector) and wants_votes and as_shares:
        votes = result.shaped()
        shares = votes / total(votes, 1)[:, None]
        result = votes_matrix(shares, fit.rows.labels, fit.class_levels or [])
    if fit.omitted is not None and fit.omitted.inherits("exclude"):
        padded = ctx.call("napredict", fit.omitted, result.with_attr("na.action", None))
        result = padded.with_attr("class", result.attr("class"))
    if not proximity:
        return result
    if not fit.options.proximity:
        ctx.warn(
            "cannot return proximity without new data if random forest object does not "
            "already have proximity"
        )
        return result
    return to_value({"pred": result, "proximity": record.get("proximity")})
