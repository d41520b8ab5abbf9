"""Between R calls and ModelSpecs.

A learner's binding turns its arguments into a spec and ends in `fit_model`. The same binding
serves `describe`, which stops short of fitting, so R text means the same spec everywhere.
"""

import functools
from dataclasses import replace

from rformula.models.fit import Fit
from rformula.models.learner import LEARNER_MODULES
from rformula.models.spec import ModelSpec
from rformula.runtime.frames import CallSite
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.parameters import site_call
from rformula.runtime.registry import find_builtin
from rformula.syntax.deparser import deparse_line
from rformula.values import NULL, Call, Environment, Promise, Record, RError, RValue, unwrap
from rformula.values.environments import DotArguments
from rformula.values.language import symbols_in

_INDEXING = frozenset({"[", "[[", "$", "(", "-", "!", ":", "c", "==", "!=", "%in%"})


class _Described(list[Call]):
    """The calls that are being described, not fitted."""

    data: RValue | None = None


def described_data(interpreter: Interpreter) -> RValue | None:
    """The frame that a described call named, if any did."""
    return interpreter.state(_Described).data


def is_described(interpreter: Interpreter, site: CallSite) -> bool:
    return any(call is site.call for call in interpreter.state(_Described))


def describe(interpreter: Interpreter, expr: RValue, env: Environment) -> ModelSpec:
    """The spec that a call such as ``rpartXse(se = 0.3)`` stands for."""
    name = deparse_line(expr.function).rpartition(":")[2] if isinstance(expr, Call) else None
    if not isinstance(expr, Call) or name not in LEARNER_MODULES:
        raise RError(
            f"{deparse_line(expr)} is not a call of a learner",
            hint=f"They are: {', '.join(LEARNER_MODULES)}.",
        )
    described = interpreter.state(_Described)
    described.append(expr)
    try:
        later = Environment(env, {"...": DotArguments((), ())})  # what is given when it is fitted
        return unwrap(interpreter.evaluate(expr, later), ModelSpec)
    finally:
        described.pop()


def with_row_arguments(spec: ModelSpec, **given: Promise | None) -> ModelSpec:
    """Add ``weights``, ``subset`` and ``offset`` as they were written."""
    exprs = {name: arg.expr for name, arg in given.items() if arg and arg.expr is not NULL}
    return replace(spec, row_arguments=exprs)


def data_again(interpreter: Interpreter, site: CallSite, data: RValue | None) -> RValue | None:
    """Evaluate ``data`` a second time, as some of R's model functions do.

    It shows when the expression draws: in ``data = d[sample(n), ]`` they get another sample.
    """
    expr = site_call(site).argument("data")
    if not isinstance(expr, Call) or is_described(interpreter, site):
        return data
    called = set(symbols_in(expr, functions=True)) - set(symbols_in(expr))
    return data if called <= _INDEXING else interpreter.evaluate(expr, site.env)


def fit_model(
    interpreter: Interpreter,
    site: CallSite,
    spec: ModelSpec,
    data: RValue | None,
    call: Call | None = None,
) -> RValue:
    """What a learner's R function returns. ``call`` replaces the matched call."""
    if is_described(interpreter, site):
        interpreter.state(_Described).data = data or described_data(interpreter)
        return Record(spec, {}, ["ModelSpec"])
    return as_record(
        spec.fit(interpreter, data or interpreter.default_data, call or site_call(site))
    )


def as_record(fit: Fit) -> Record:
    """The fit as R code sees it."""
    find_builtin(fit.spec.learner)  # importing the binding registers its view
    return record_view(fit)


@functools.singledispatch
def record_view(fit: Fit) -> Record:
    """Each learner's binding registers the classed list that R would give for its fit."""
    raise TypeError(f"no view is registered for {type(fit).__name__}")
