"""``step``, for lm and glm fits alike."""

from dataclasses import replace
from typing import Literal

from rformula.models.linear.fit import LinearFit
from rformula.models.spec import ModelSpec
from rformula.models.step.learner import StepOptions, plan_search, with_expanded_call
from rformula.models.step.search import Search
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    Unread,
    Unsupported,
    r_function,
)
from rformula.runtime.model_calls import as_record, describe, fit_model, is_described
from rformula.values import (
    MISSING,
    NULL,
    Call,
    Environment,
    List,
    Promise,
    RError,
    RValue,
    unwrap,
)
from rformula.values.language import DOTS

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


def given_scope(scope: RValue) -> RValue | None:
    """NULL offers no terms to add, unlike a missing scope, which offers the model's own."""
    return None if scope is MISSING else List.of([]) if scope is NULL else scope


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
    scope: RValue = MISSING,
    scale: float | None = None,
    direction: Direction | None = None,
    trace: float | None = None,
    keep: Unsupported = None,
    steps: float | None = None,
    k: float | None = None,
    *,
    _: Unread,
    test: Test | None = None,
) -> RValue:
    """Add and drop terms one at a time for as long as that lowers the AIC."""
    limit = None if steps is None else int(min(max(steps, 0), 2**31))
    given = {
        "scope": given_scope(scope),
        "scale": scale,
        "direction": direction,
        "trace": trace,
        "k": k,
    }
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
