"""The standard workflows: pre steps, a learner, a predictor and post steps."""

import time
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from rformula.models.fit import Fit
from rformula.models.learner import LEARNER_MODULES
from rformula.packages.performanceEstimation.steps import checked_fold
from rformula.packages.performanceEstimation.tasks import named_response
from rformula.resampling.steps import POST_STEPS, PRE_STEPS, Steps
from rformula.resampling.workflows import Arguments, Fold, ModelWorkflow, call_by_name, call_of
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.model_calls import as_record, describe
from rformula.values import (
    NULL,
    Atomic,
    Builtin,
    Call,
    Closure,
    Context,
    Double,
    Environment,
    List,
    Record,
    RError,
    RValue,
    Vector,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import is_factor
from rformula.values.frames import row_count, take_rows
from rformula.values.indexing.extraction import take
from rformula.values.slots import S4Object

_NO_PARAMETERS = List.of([])
_NAMES = {"full_output": ".fullOutput"}


def times_of(fit_seconds: float, test_seconds: float) -> Double:
    return Double.of([fit_seconds, test_seconds], ["trainT", "testT"])


def _for_each_row(ctx: Context, predicted: RValue, actual: Vector) -> RValue:
    """Predictions named by the test rows, with NA for those that the predictor left out."""
    if not isinstance(predicted, Atomic):
        return predicted
    if len(predicted.dim or ()) == 2 and not is_factor(actual):
        names = dimnames_of(predicted)[0]
        predicted = predicted.like(predicted.shaped()[:, 0].copy()).with_attr("names", names)
    if len(predicted.dim or ()) > 1:
        return predicted
    if len(predicted) != len(actual):
        if len(predicted) > len(actual) or (len(predicted) and predicted.names is None):
            raise RError(f"the predictor gave {len(predicted)} values for {len(actual)} test rows")
        ctx.warn("standardWF:: less predictions than test cases, filling with NAs.")
        places = {name: place for place, name in enumerate(predicted.names or ())}
        predicted = take(predicted, np.array([places.get(name, -1) for name in actual.names or ()]))
    return predicted.with_attr("names", actual.names_vector)


@dataclass(frozen=True, eq=False)
class _Assessment:
    """What follows the learner. Called on a fit, it gives the true values and the predictions."""

    predictor: str | None
    parameters: Arguments
    post: Steps

    def __call__(self, ctx: Context, fit: Fit, fold: Fold) -> tuple[Vector, RValue]:
        predicted = ctx.call("predict", as_record(fit), fold.test, **dict(self.parameters))
        actual = named_response(ctx, fold.formula, fold.test)
        return actual, self.post.after(ctx, fold, _for_each_row(ctx, predicted, actual))


@dataclass(frozen=True, eq=False)
class _Recipe:
    pre: Steps
    learner: str
    parameters: Arguments
    assessment: _Assessment
    full_output: bool

    def run(self, ctx: Context, env: Environment, fold: Fold) -> dict[str, RValue]:
        fold, rest = self.pre(ctx, fold), self.assessment
        model: RValue
        began = time.perf_counter()
        if rest.predictor is None:
            model, first = NULL, call_by_name(ctx, env, self.learner, fold, self.parameters)
            fitted = time.perf_counter()
        else:
            arguments = [("data", fold.train), *self.parameters]
            model = call_by_name(ctx, env, self.learner, [fold.formula], arguments)
            fitted = time.perf_counter()
            first = call_by_name(ctx, env, rest.predictor, [model, fold.test], rest.parameters)
        times = times_of(fitted - began, time.perf_counter() - fitted)
        actual = named_response(ctx, fold.formula, fold.test)
        first = _for_each_row(ctx, first, actual)
        result = {"trues": actual, "preds": rest.post.after(ctx, fold, first), "times": times}
        if self.full_output:
            if self.pre.names:
                result["preprocessing"] = List.named({"train": fold.train, "test": fold.test})
            result["modeling"] = model
            if rest.post.names:
                result["modeling"] = List.named({"model": model, "initPreds": first})
                result["postprocessing"] = result["preds"]
        return result


@r_function("standardWF", rename=_NAMES)
def standard_workflow(
    interpreter: Interpreter, site: CallSite, form: Call, train: RValue, test: RValue,
    learner: str, learner_pars: List | None = None,
    predictor: str | None = "predict", predictor_pars: List | None = None,
    pre: list[str] | None = None, pre_pars: List | None = None,
    post: list[str] | None = None, post_pars: List | None = None,
    full_output: bool = False,
) -> Any:  # fmt: skip
    """Prepare the rows, fit a learner, predict the test rows, and adjust the predictions."""
    before = Steps(tuple(pre or ()), pre_pars or _NO_PARAMETERS, site.env)
    after = Steps(tuple(post or ()), post_pars or _NO_PARAMETERS, site.env)
    rest = _Assessment(predictor, (predictor_pars or _NO_PARAMETERS).items(), after)
    recipe = _Recipe(before, learner, (learner_pars or _NO_PARAMETERS).items(), rest, full_output)
    if train is _RECIPE_WANTED:
        return Record(recipe, {}, [])
    return recipe.run(interpreter, site.env, checked_fold(form, train, test))


_RECIPE_WANTED = List.of([])
"""As the training rows, makes standardWF stop once R's rules have matched its arguments."""


def _recipe(ctx: Context, env: Environment, formula: Call, parameters: Arguments) -> _Recipe:
    name = "performanceEstimation::standardWF"
    found: Any = call_by_name(ctx, env, name, [formula, _RECIPE_WANTED, NULL], parameters)
    recipe: _Recipe = found.payload
    return recipe


@r_function("timeseriesWF")
def time_series_workflow(
    interpreter: Interpreter, site: CallSite, form: Call, train: RValue, test: RValue,
    learner: RValue, learner_pars: RValue = NULL, type: Literal["slide", "grow"] = "slide",
    relearn_step: int = 1, *, dots: Dots, verbose: bool = False,
) -> dict[str, RValue]:  # fmt: skip
    """standardWF, refitted every ``relearn.step`` test rows on a sliding or growing window."""
    if relearn_step < 1:
        raise RError("'relearn.step' must be at least 1")
    others = [(name or "", value) for name, value in dots.items()]
    arguments = [("learner", learner), ("learner.pars", learner_pars), *others]
    recipe, fold = _recipe(interpreter, site.env, form, arguments), checked_fold(form, train, test)
    data: Any = interpreter.call("rbind", fold.train, fold.test)
    known, size, runs = row_count(train), row_count(test), []
    for done in range(0, size, relearn_step):
        if verbose:
            interpreter.write("*")
        past = take_rows(data, np.arange(done if type == "slide" else 0, known + done))
        coming = take_rows(fold.test, np.arange(done, min(done + relearn_step, size)))
        runs.append(recipe.run(interpreter, site.env, Fold(form, past, coming)))
    if not runs:
        raise RError("'test' has no rows")
    if verbose:
        interpreter.write("\n")
    result: dict[str, RValue] = {}
    for name in runs[0]:
        parts: list[Any] = [run[name] for run in runs]
        if name == "times":
            result[name] = times_of(*np.sum([part.data for part in parts], axis=0))
        elif name in ("trues", "preds", "postprocessing"):
            result[name] = interpreter.call("rbind" if parts[0].attr("dim") else "c", *parts)
        else:
            result[name] = List.of(parts)
    return result


def as_model_workflow(
    interpreter: Interpreter, env: Environment, workflow: S4Object, formula: Call
) -> ModelWorkflow | None:
    """The workflow as a spec for the runner, if nothing in it is the user's own code."""
    if workflow.slot("func").data[0] != "standardWF" or not _is_ours(
        interpreter, env, "standardWF"
    ):
        return None
    try:
        with interpreter.trapping_errors():
            recipe = _recipe(interpreter, env, formula, workflow.slot("pars").items())
            if not _is_standard(interpreter, env, recipe):
                return None
            spec = describe(interpreter, call_of(recipe.learner, [formula], recipe.parameters), env)
    except RError:
        return None  # run as a function, it gives the error in its turn
    rest = replace(recipe.assessment, post=replace(recipe.assessment.post, env=None))
    pre = replace(recipe.pre, env=None) if recipe.pre.names else None
    return ModelWorkflow(workflow.slot("name").data[0], spec, rest, pre)


def _is_ours(interpreter: Interpreter, env: Environment, name: str) -> bool:
    found = interpreter.search_path.find_function(name, env)
    return isinstance(found, Builtin) and found.name == name


def _is_standard(interpreter: Interpreter, env: Environment, recipe: _Recipe) -> bool:
    rest = recipe.assessment
    values = [value for _, value in (*recipe.parameters, *rest.parameters)]
    return (
        not recipe.full_output
        and recipe.learner in LEARNER_MODULES.keys() - _WITHOUT_FORMULA_METHOD
        and rest.predictor == "predict"
        and all(name for name, _ in rest.parameters)
        and not any(name.startswith("do") for name, _ in recipe.parameters)  # do.trace prints
        and not any(
            isinstance(value, Closure | Call) or value.type_name == "symbol" for value in values
        )
        and PRE_STEPS.keys() >= set(recipe.pre.names)
        and POST_STEPS.keys() >= set(rest.post.names)
        and all(_is_ours(interpreter, env, name) for name in (recipe.learner, "predict"))
        and not _has_own_method(interpreter, env, ("predict.", f"{recipe.learner}."))
    )


_WITHOUT_FORMULA_METHOD = {"knn", "xgboost", "step"}
"""Their specs take a formula and data, and their R functions do not."""


def _has_own_method(interpreter: Interpreter, env: Environment, prefixes: tuple[str, ...]) -> bool:
    scopes = [*(scope.bindings for scope in env.lineage()), interpreter.registered_methods]
    return any(
        name.startswith(prefixes) and isinstance(bound, Closure)
        for scope in scopes
        for name, bound in scope.items()
    )
