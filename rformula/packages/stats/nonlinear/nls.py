"""``nls``, and the list that R code sees."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, Literal

import numpy as np

from rformula.formula.frame import ModelFrame, model_frame
from rformula.formula.language import as_formula, joined, make_formula
from rformula.formula.variables import Scope
from rformula.models.nls.fit import LINEAR, NlsFit, NonlinearModel, root_weights
from rformula.models.nls.gauss_newton import NlsControl, State
from rformula.models.nls.partly_linear import fit_partly_linear
from rformula.packages.stats.made_functions import made_function
from rformula.packages.stats.nonlinear.self_starting import SelfStartingFormula
from rformula.printing.reports.nls import trace_line
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    r_function,
    site_call,
    unsupported_argument,
)
from rformula.values import (
    Array,
    Builtin,
    Call,
    Character,
    Context,
    Double,
    Environment,
    Function,
    List,
    Promise,
    Record,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_double,
    as_list,
    from_array,
    to_value,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import row_count
from rformula.values.language import symbols_in
from rformula.values.records import Field


@r_function("nls.control")
def nls_control(
    maxiter: float = 50.0,
    tol: float = 1e-5,
    minFactor: float = 1 / 1024,
    printEval: bool = False,
    warnOnly: bool = False,
    scaleOffset: float = 0.0,
    nDcentral: bool = False,
) -> dict[str, Any]:
    """When ``nls`` stops, and how it takes derivatives."""
    if printEval:
        raise unsupported_argument("nls.control", "printEval", printEval)
    return asdict(NlsControl(maxiter, tol, minFactor, False, warnOnly, scaleOffset, nDcentral))


def _control(ctx: Context, given: Vector | None) -> NlsControl:
    """Unlike an argument, a field of the list is not known by a part of its name."""
    chosen = dict(as_list(given).items()) if given else {}
    for name in chosen.keys() - asdict(NlsControl()).keys():
        raise unsupported_argument("nls", f"control${name}")
    if not chosen:
        return NlsControl(**nls_control())
    checked = as_list(ctx.call("nls.control", **chosen))
    return NlsControl(**{name: value.to_list()[0] for name, value in checked.items()})  # type: ignore[attr-defined]


def _starting_values(ctx: Context, start: Vector | None, unknown: list[str]) -> dict[str, Double]:
    if start is None:
        if not unknown:
            raise RError("no parameters to fit")
        listed = ", ".join(f"\u2018{name}\u2019" for name in unknown)
        ctx.warn(
            f"No starting values specified for some parameters.\nInitializing {listed} to '1.'.\n"
            "Consider specifying 'start' or using a selfStart model"
        )
        return {name: Double.of([1]) for name in unknown}
    values = (
        start.data if isinstance(start, List) else [Double.of([x]) for x in as_double(start).data]
    )
    given = dict(zip(start.names or (), map(as_double, values), strict=False))
    if not given or not all(given) or not all(map(len, given.values())):
        raise RError("'start' must be a named list or a named vector of numbers")
    if missing := [name for name in unknown if name not in given]:
        raise RError(f"parameters without starting value in 'data': {', '.join(missing)}")
    return given


@r_function("nls")
def nls(
    interpreter: Interpreter,
    site: CallSite,
    formula: RValue,
    data: List | Environment | None = None,
    start: Vector | None = None,
    control: Vector | None = None,
    algorithm: Literal["default", "plinear", "port"] = "default",
    trace: bool = False,
    subset: Promise | None = None,
    weights: Promise | None = None,
    na_action: RValue | None = None,
    model: bool = False,
) -> RValue:
    """Fit a formula with named parameters by Gauss-Newton steps from ``start``."""
    if algorithm == "port":
        raise unsupported_argument("nls", "algorithm", algorithm)
    written, settings = as_formula(formula, site.env), _control(interpreter, control)
    if len(written.args) == 1:
        written = make_formula(to_value(0.0), written.args[0], written.attr(".Environment"))
    if trace and start is None and SelfStartingFormula.of(written):
        raise UnsupportedError("rformula's nls() has no 'trace' of a self-starting model")
    rows = {name: arg.expr for name, arg in (("subset", subset), ("weights", weights)) if arg}
    curve, frame = _posed(interpreter, written, data, start, rows, na_action)
    fit = _fitted(interpreter, curve, frame, settings, algorithm == "plinear", trace)
    if fit.outcome.code and not settings.warnOnly:
        raise RError(fit.outcome.message)
    if fit.outcome.code:
        interpreter.warn(fit.outcome.message)
    call = site_call(site).with_argument("formula", written)
    for name, value in {
        "algorithm": algorithm,
        "control": asdict(settings),
        "trace": trace,
    }.items():
        call = call.with_argument(name, to_value(value))
    return _record(fit, call, frame, model)


def _posed(
    ctx: Context,
    formula: Call,
    data: List | Environment | None,
    start: Vector | None,
    rows: Mapping[str, RValue],
    na_action: RValue | None,
) -> tuple[NonlinearModel, ModelFrame]:
    """Tell the formula's parameters from its variables, and find the values of both."""
    env = formula.attr(".Environment")
    env = env if isinstance(env, Environment) else ctx.global_env
    scope = Scope(ctx, data, env).env
    found = {name: scope.lookup(name) for name in symbols_in(formula)}
    unknown = [name for name, x in found.items() if x is None or isinstance(x, Function)]
    own_start = SelfStartingFormula.of(formula) if start is None else None
    first = {} if own_start else _starting_values(ctx, start, unknown)
    parameters = own_start.names if own_start else first
    variables = {name: x for name, x in found.items() if x is not None and name not in parameters}
    frame = _frame(ctx, variables, env, data, rows, na_action)
    variables |= frame.columns
    if own_start:
        first = _starting_values(ctx, own_start.start(ctx, Environment(env, {**variables})), [])
    return NonlinearModel(formula, first, variables, env), frame


def _fitted(
    ctx: Context,
    model: NonlinearModel,
    frame: ModelFrame,
    control: NlsControl,
    is_partly_linear: bool,
    trace: bool,
) -> NlsFit:
    start = as_double(ctx.call("unlist", List.named(model.start)))
    y, weights = (
        as_double(ctx.evaluate(model.formula.args[0], model.scope(start.data))).data,
        frame.weights,
    )
    y = np.resize(y, frame.size) if len(y) == 1 else y
    if not len(y):
        raise RError("0 (non-NA) cases")
    if weights is not None and not (len(weights) == len(y) and (weights >= 0).all()):
        raise RError("missing or negative weights not allowed")

    def show(state: State, offset: float) -> None:
        ctx.write(trace_line(state, offset, int(ctx.option("digits"))))

    def columns(theta: Array) -> Array:
        values = model.values(ctx, theta)
        if row_count(values) != len(y):
            raise RError("'qr' and 'y' must have the same number of rows")
        return values.data.reshape(-1, len(y)).T

    report = show if trace else None
    if is_partly_linear:
        outcome = fit_partly_linear(
            columns, y, root_weights(y, weights), start.data, control, report
        )
        labels = [*dimnames_of(model.values(ctx, start.data)), None, None][1]
        linear = Double(outcome.state.parameters[len(start) :]).with_attr("names", labels)
        model = replace(model, start={**model.start, LINEAR: linear})
        start = as_double(ctx.call("unlist", List.named(model.start)))
    else:
        outcome = model.solver(ctx, y, weights, control).run(start.data, trace=report)
    return NlsFit(model, start.names or [], y, weights, control, outcome, frame.omitted)


def _frame(
    ctx: Context,
    variables: Mapping[str, RValue],
    env: Environment,
    data: List | Environment | None,
    rows: Mapping[str, RValue],
    na_action: RValue | None,
) -> ModelFrame:
    """The variables that have a value for each row; shorter ones are constants."""
    size = max(map(row_count, variables.values()), default=0)
    columns = [
        Symbol(name)
        for name, value in variables.items()
        if row_count(value) == size and not isinstance(value, List)
    ]
    return model_frame(
        ctx, make_formula(None, joined("+", columns) or to_value(1.0), env), data, rows, na_action
    )


def convergence_field(fit: NlsFit) -> dict[str, Any]:
    outcome = fit.outcome
    return {
        "isConv": not outcome.code,
        "finIter": outcome.iterations,
        "finTol": outcome.offset,
        "stopCode": outcome.code,
        "stopMessage": outcome.message,
    }


def _record(fit: NlsFit, call: Call, frame: ModelFrame, with_model: bool) -> Record:
    state, right = fit.outcome.state, set(symbols_in(fit.model.formula.args[-1]))
    classes = {name: x for name, x in (frame.terms.data_classes or {}).items() if name in right}
    readings = {
        "resid": state.residuals,
        "fitted": np.array(state.fitted),
        "formula": fit.model.formula,
        "deviance": fit.deviance,
        "lhs": fit.y,
        "gradient": state.gradient,
        "getPars": from_array(fit.estimates, fit.names),
        "getAllPars": from_array(fit.estimates, fit.names),
        "Rmat": fit.outcome.solution.factor,
    }

    def reader(name: str) -> Builtin:
        return made_function(name, lambda: to_value(readings[name]))

    parts: dict[str, Field | None] = {
        "m": lambda: List.named({name: reader(name) for name in readings}, ["nlsModel"]),
        "convInfo": lambda: convergence_field(fit),
        "data": call.argument("data") or Call.to("parent.frame"),
        "call": call,
        "na.action": fit.omitted,
        "dataClasses": Character.of(classes.values(), classes),
        "model": frame.table if with_model else None,
        "weights": None if fit.weights is None else Double(fit.weights),
        "control": lambda: asdict(fit.control),
    }
    return Record(fit, {name: part for name, part in parts.items() if part is not None}, ["nls"])
