"""Support vector machines."""

from dataclasses import replace
from functools import partial
from typing import Any, cast

import numpy as np

from rformula.formula.terms_object import terms_object
from rformula.models.features import complete_rows
from rformula.models.predictors import Predictors, lone_column
from rformula.models.spec import ModelSpec
from rformula.models.svm.fit import Scaling, SvmFit
from rformula.models.svm.learner import SvmData, fit_svm
from rformula.models.svm.options import KERNELS, TYPES
from rformula.printing.reports.svm import svm_summary_text, svm_text
from rformula.runtime.arguments import LazyDots, Unread
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.formula_methods import FormulaCall, renamed_call
from rformula.runtime.model_calls import data_again, record_view
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Context,
    Promise,
    Record,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.frames import is_frame, make_frame, take_rows
from rformula.values.indexing.subscripts import select
from rformula.values.records import Field

_NUMBERS = ("cost", "degree", "gamma", "coef0", "nu", "epsilon")


@r_function("svm", generic=True)
def svm(
    interpreter: Interpreter,
    site: CallSite,
    x: RValue | None = None,
    y: Vector | None = None,
    scale: Vector | None = None,
    type: str | None = None,
    kernel: str | None = None,
    degree: Vector | None = None,
    gamma: Vector | None = None,
    coef0: Vector | None = None,
    cost: Vector | None = None,
    nu: Vector | None = None,
    class_weights: Vector | None = None,
    cachesize: float | None = None,
    tolerance: float | None = None,
    epsilon: Vector | None = None,
    shrinking: bool | None = None,
    cross: int | None = None,
    probability: bool | None = None,
    fitted: bool | None = None,
    *,
    _: Unread,
    subset: Vector | None = None,
    na_action: RValue | None = None,
) -> RValue:
    """A support vector machine: classification for a factor response, else regression."""
    spec = ModelSpec.of(
        "svm", scale=scale, type=type, kernel=kernel, degree=degree, gamma=gamma, coef0=coef0,
        cost=cost, nu=nu, class_weights=class_weights, cachesize=cachesize, tolerance=tolerance,
        epsilon=epsilon, shrinking=shrinking, cross=cross, probability=probability, fitted=fitted,
        na_action=na_action,
    )  # fmt: skip
    if given := FormulaCall.given_as(x, site):
        return given.fit(interpreter, spec)
    data = _complete_data(
        interpreter, to_value(x), y and lone_column(y), subset, na_action or "na.omit"
    )
    return svm_view(fit_svm(interpreter, spec, renamed_call(site, "svm.default"), data))


def _complete_data(
    ctx: Context, x: RValue, y: Vector | None, subset: Vector | None, na_action: RValue | str
) -> SvmData:
    given = Predictors.of(ctx, x)
    if y is not None and len(y) != given.size:
        raise RError(f"arguments imply differing number of rows: {len(y)}, {given.size}")
    names = list(given.names or map(str, range(1, len(given.columns) + 1)))
    columns: dict[str, RValue] = {"x": from_array(given.matrix())} | ({"y": y} if y else {})
    labels = given.labels if given.labels is not None or y is None else y.names
    table: Any = make_frame(columns, given.size if labels is None else Character.of(labels))
    if subset is not None:
        table = take_rows(table, select(subset, given.size, None).positions)
    table = ctx.call(na_action, table)
    rows = Predictors.of(ctx, table).without_columns()
    return SvmData(table.get("x").shaped(), table.get("y"), names, rows, table.attr("na.action"))


@r_function("svm.formula", in_dots=("scale",))
def svm_formula(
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
    return given.pass_on(interpreter, "e1071::svm.default", cast(Dots, dots))


@record_view.register
def svm_view(fit: SvmFit) -> Record:
    machine, problem, calibration = fit.machine, fit.machine.problem, fit.calibration
    options, features = problem.options, fit.features
    scaled_names = fit.names and np.array(fit.names, object)[fit.x_scaling.is_scaled]
    fields: dict[str, Field] = {
        "call": fit.call,
        "type": lambda: float(TYPES.index(problem.type)),
        "kernel": lambda: float(KERNELS.index(options.kernel)),
        **{name: partial(fit.as_given, name) for name in _NUMBERS},
        "sparse": lambda: False,
        "scaled": lambda: fit.x_scaling.is_scaled,
        "x.scale": lambda: _scaling_list(fit.x_scaling, scaled_names),
        "y.scale": lambda: _scaling_list(fit.y_scaling, None),
        "nclasses": lambda: len(machine.counts),
        "levels": lambda: fit.levels,
        "tot.nSV": lambda: len(machine.index),
        "nSV": lambda: machine.counts,
        "labels": lambda: machine.labels + 1 if fit.levels else machine.counts,
        "SV": lambda: from_array(machine.vectors, fit.rows.numbered[machine.index], fit.names),
        "index": lambda: machine.index + 1,
        "rho": lambda: machine.rho,
        "compprob": lambda: bool(options.probability),
        "probA": lambda: calibration and calibration.slopes,
        "probB": lambda: calibration and calibration.intercepts,
        "sigma": lambda: calibration and calibration.sigma,
        "coefs": lambda: machine.coefficients,
        "na.action": fit.omitted or NULL,
        "xlevels": lambda: features and dict(features.schema.levels),
    }
    if fit.validation:
        names = (
            ("MSE", "tot.MSE", "scorrcoeff")
            if problem.is_regression
            else ("accuracies", "tot.accuracy")
        )
        fields |= dict(zip(names, map(to_value, fit.scaled_validation()), strict=False))
        if fit.y_scaling:  # R's scale of the response is a matrix
            fields["tot.MSE"] = from_array(np.full((1, 1), fit.scaled_validation().overall))
    if options.fitted:
        fields["fitted"] = lambda: fit.as_response(fit.decide(fit.training_values)).with_names(
            fit.rows.numbered
        )
        fields["decision.values"] = lambda: _decision_matrix(
            fit, fit.training_values, fit.rows.numbered
        )
        if problem.is_regression:
            fields["residuals"] = lambda: from_array(
                fit.y - fit.decide(fit.training_values), fit.rows.numbered
            )
    if features is None:
        return Record(fit, fields, ["svm"])
    fields["terms"] = lambda: terms_object(replace(features.schema.terms, intercept=False))
    return Record(fit, fields, ["svm.formula", "svm"])


def _scaling_list(scaling: Scaling | None, names: Any) -> dict[str, Vector] | None:
    if scaling is None or not scaling.is_scaled.any():
        return None
    names = names if len(scaling.centres) > 1 else None  # a lone column loses its name
    return {
        "scaled:center": from_array(scaling.centres, names),
        "scaled:scale": from_array(scaling.spreads, names),
    }


def _class_names(fit: SvmFit) -> list[str]:
    return [fit.levels[code] for code in fit.machine.labels] if fit.levels else []


def _decision_matrix(fit: SvmFit, values: Array, rows: Array) -> Vector:
    classes = _class_names(fit)
    pairs = [f"{classes[one]}/{classes[other]}" for one, other in fit.machine.pairs]
    return from_array(values, rows, pairs or ["/"])


@r_function("predict.svm")
def predict_svm(
    interpreter: Interpreter,
    object: Record,
    newdata: RValue | None = None,
    decision_values: bool = False,
    probability: bool = False,
    *,
    _: Unread,
    na_action: RValue | None = None,
) -> RValue:
    """Predictions for the rows of new data that have no missing value, in any column."""
    fit = unwrap(object, SvmFit)
    if newdata is None:
        return interpreter.call("fitted", object)
    if probability and not fit.calibration and fit.levels:
        interpreter.warn(
            "SVM has not been trained using `probability = TRUE`, probabilities not available "
            "for predictions."
        )
        raise UnsupportedError(
            "rformula's predict(probability = TRUE) needs an svm fitted with probability = TRUE",
            hint="R gives the first class for every row.",
        )
    given = Predictors.of(interpreter, newdata)
    if not is_frame(table := given.source):
        names = given.names or (fit.features and fit.names) or [""] * len(given.columns)
        rows = Character(given.numbered)
        table = make_frame(zip(names, given.columns, strict=False), rows)
    table = interpreter.call(na_action or "na.omit", table.with_attr("na.action", None))
    omitted, labels = table.attr("na.action"), Predictors.of(interpreter, table).numbered
    is_complete = complete_rows(x := fit.new_matrix(interpreter, table))
    if len(x) != len(labels):  # the formula found its variables elsewhere
        raise RError("test data does not match model !")
    values, labels = fit.decision_values(x[is_complete]), labels[is_complete]
    decided, extras = fit.decide(values), {}
    if decision_values:
        extras["decision.values"] = _decision_matrix(fit, values, labels)
    if probability and fit.calibration and fit.levels:
        shares = fit.shares(values)
        decided = fit.machine.labels[shares.argmax(axis=1)]
        extras["probabilities"] = from_array(shares, labels, _class_names(fit))
    result = interpreter.call("napredict", omitted, fit.as_response(decided).with_names(labels))
    for name, matrix in extras.items():
        result = result.with_attr(name, interpreter.call("napredict", omitted, matrix))
    return result


@r_function("print.svm", "print.summary.svm", visibility="invisible")
def print_svm(ctx: Context, x: RValue, _: Unread) -> None:
    report = svm_summary_text if x.inherits("summary.svm") else svm_text
    ctx.write(report(ctx, unwrap(x, SvmFit)))


@r_function("summary.svm")
def summary_svm(object: RValue, _: Unread) -> RValue:
    return object.with_attr("class", Character.of(["summary.svm"]))


@r_function("coef.svm")
def coef_svm(object: SvmFit) -> Vector:
    """The intercept and weights of a linear machine, in terms of the scaled columns."""
    machine = object.machine
    if machine.problem.options.kernel != "linear" or len(machine.rho) > 1:
        raise RError("Only implemented for regression or binary classification with linear kernel.")
    weights = np.append(-machine.rho, machine.coefficients[:, 0] @ machine.vectors)
    return from_array(weights, ["(Intercept)", *(object.names or ())])
