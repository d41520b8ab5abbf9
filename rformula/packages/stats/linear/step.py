"""``step``, ``add1`` and ``drop1``, for lm and glm fits alike."""

from dataclasses import replace
from typing import Literal

from rformula.formula.language import as_formula
from rformula.formula.terms import Terms
from rformula.models.linear.anova_table import AnovaTable
from rformula.models.linear.fit import LinearFit, Scoring
from rformula.models.spec import ModelSpec
from rformula.models.step.learner import StepOptions, plan_search, scope_terms, with_expanded_call
from rformula.models.step.scope import addable, droppable
from rformula.models.step.search import Search, formula_lines
from rformula.models.step.single_terms import additions, deletions
from rformula.packages.stats.linear.fields import disregard
from rformula.runtime.binding import CallSite, Dots, Interpreter, Unsupported, r_function
from rformula.runtime.model_calls import as_record, describe, fit_model, is_described
from rformula.values import (
    Call,
    Character,
    Context,
    Environment,
    Promise,
    RError,
    RValue,
    unwrap,
)
from rformula.values.language import DOTS
from rformula.values.text.number_text import number_text

Direction = Literal["both", "backward", "forward"]
Test = Literal["none", "Chisq", "F", "LRT", "Rao"]


def data_of(
    interpreter: Interpreter, fit: LinearFit, env: Environment | None = None
) -> RValue | None:
    """What the fit's ``data`` argument evaluates to now, where its formula was written."""
    written = fit.call.argument("data")
    if written is None:
        return interpreter.default_data
    return interpreter.evaluate(written, env or fit.terms.environment or interpreter.global_env)


def search_from(
    interpreter: Interpreter, site: CallSite, start: LinearFit, options: StepOptions
) -> Search:
    """As in R, each step evaluates the model's call again, where step was called."""

    def refit(fit: LinearFit, formula: Call) -> LinearFit:
        call = fit.call.with_argument("formula", formula)
        return unwrap(interpreter.evaluate(call, site.env), LinearFit)

    return plan_search(interpreter, start, options, refit, lambda: data_of(interpreter, start))


@r_function("step")
def step(
    interpreter: Interpreter,
    site: CallSite,
    object: Promise | None = None,
    scope: RValue | None = None,
    scale: float | None = None,
    direction: Direction | None = None,
    trace: float | None = None,
    keep: Unsupported = None,
    steps: float | None = None,
    k: float | None = None,
    *,
    dots: Dots,
    test: Test | None = None,
) -> RValue:
    """Add and drop terms one at a time for as long as that lowers the AIC."""
    disregard(interpreter, dots)
    limit = None if steps is None else int(min(steps, 2**31))
    given = {"scope": scope, "scale": scale, "direction": direction, "trace": trace, "k": k}
    spec = ModelSpec.of("step", None, **given, steps=limit, test=test)
    if is_described(interpreter, site):
        is_later = object is None or object.expr is DOTS
        base = (
            ModelSpec("lm")
            if is_later or not object
            else describe(interpreter, object.expr, site.env)
        )
        return fit_model(interpreter, site, replace(spec, base=base), None)
    if object is None:
        raise RError('argument "object" is missing, with no default')
    model, options = object.force(), spec.settings()
    start = with_expanded_call(unwrap(model, LinearFit))
    found = search_from(interpreter, site, start, options).run(start, options.steps)
    return as_record(found).with_attr("class", model.attr("class"))


def _headed(table: AnovaTable, title: str, fit: LinearFit, scale: float) -> AnovaTable:
    heading = [title, "\nModel:", *formula_lines(fit)]
    heading += [f"\nscale:  {number_text(scale, 7)} \n"] if scale > 0 else []
    return replace(table, heading=heading)


def _listed_terms(ctx: Context, fit: LinearFit, scope: RValue) -> Terms | None:
    """A scope given as a formula, or as the labels of its terms."""
    if isinstance(scope, Character):
        if not len(scope):
            return None
        scope = as_formula(
            Character.of(["~", " + ".join(x or "NA" for x in scope.data)]), ctx.global_env
        )
    return scope_terms(ctx, fit, scope)


def deletion_table(
    ctx: Context, fit: LinearFit, scope: RValue | None, scoring: Scoring
) -> AnovaTable:
    places = droppable(fit.terms)
    if scope is not None:
        listed, own = _listed_terms(ctx, fit, scope), fit.terms.term_variables
        keys = listed.term_variables if listed else ()
        if not set(keys) <= set(own):
            raise RError("scope is not a subset of term labels")
        places = [own.index(key) for key in keys]
    table = deletions(ctx, fit, places, scoring)
    return _headed(table, "Single term deletions", fit, scoring.scale)


def addition_table(
    interpreter: Interpreter, fit: LinearFit, scope: RValue | None, scoring: Scoring
) -> AnovaTable:
    upper = None if scope is None else _listed_terms(interpreter, fit, scope)
    if upper is None:
        raise RError("no terms in scope", hint="Name them, as in add1(fit, ~ . + x).")
    is_list = isinstance(scope, Character)
    places = list(range(len(upper.terms))) if is_list else addable(fit.terms, upper)
    if not places:
        raise RError("no terms in scope for adding to object")
    table = additions(interpreter, fit, upper, places, data_of(interpreter, fit), scoring)
    return _headed(table, "Single term additions", fit, scoring.scale)


@r_function("drop1.lm", "add1.lm", lacks=("all.cols", "x"))
def single_terms(
    interpreter: Interpreter,
    site: CallSite,
    object: LinearFit,
    scope: RValue | None = None,
    scale: float = 0,
    test: Test = "none",
    k: float = 2,
    *,
    dots: Dots,
) -> RValue:
    """The fit and AIC of each model that has one term fewer, or one more."""
    tabulate = addition_table if site.name.startswith("add1") else deletion_table
    return tabulate(interpreter, object, scope, Scoring(scale, k, test)).as_r()
