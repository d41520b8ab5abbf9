"""``nls``, and its plain accessors."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Literal

import numpy as np

from rformula.formula.frame import ModelFrame, model_frame
from rformula.formula.language import as_formula, joined, make_formula
from rformula.models.nls.fit import NlsFit, NonlinearModel
from rformula.models.nls.gauss_newton import NlsControl, State
from rformula.packages.stats.linear.fields import disregard, padded
from rformula.packages.stats.linear.information import log_likelihood
from rformula.packages.stats.made_functions import made_function
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    Unsupported,
    r_function,
    site_call,
    unsupported_argument,
)
from rformula.values import (
    Builtin,
    Call,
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
    Vector,
    as_double,
    from_array,
    to_value,
)
from rformula.values.frames import row_count
from rformula.values.language import symbols_in
from rformula.values.records import Field


@r_function("nls.control")
def nls_control(
    maxiter: float = 50.0,
    tol: float = 1e-5,
    minFactor: float = 1 / 1024,
    printEval: Unsupported = None,
    warnOnly: bool = False,
    scaleOffset: float = 0.0,
    nDcentral: bool = False,
) -> dict[str, Any]:
    """When ``nls`` stops, and how it takes derivatives."""
    return asdict(NlsControl(maxiter, tol, minFactor, False, warnOnly, scaleOffset, nDcentral))


def _control(given: List | None) -> NlsControl:
    chosen = nls_control()
    for name, value in given.items() if given else ():
        if (
            name not in chosen
            or len(value) != 1
            or (name == "printEval" and as_double(value).data[0])
        ):
            raise unsupported_argument("nls", f"control${name}")
        chosen[name] = type(chosen[name])(as_double(value).data[0])
    return NlsControl(**chosen)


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
    if missing := [name for name in unknown if name not in given]:
        raise RError(f"parameters without starting value in 'data': {', '.join(missing)}")
    return given


@r_function("nls")
def nls(
    interpreter: Interpreter,
    site: CallSite,
    formula: RValue,
    data: List | None = None,
    start: Vector | None = None,
    control: List | None = None,
    algorithm: str = "default",
    trace: bool = False,
    subset: Promise | None = None,
    weights: Promise | None = None,
    na_action: RValue | None = None,
) -> Record:
    """Fit a formula with named parameters by Gauss-Newton steps from ``start``."""
    if algorithm != "default":
        raise unsupported_argument("nls", "algorithm", algorithm)
    written, settings = as_formula(formula, site.env), _control(control)
    env = written.attr(".Environment")
    env = env if isinstance(env, Environment) else site.env
    written = (
        written if len(written.args) == 2 else make_formula(to_value(0.0), written.args[0], env)
    )
    found = {name: (data and data.get(name)) or env.lookup(name) for name in symbols_in(written)}
    unknown = [
        name for name, value in found.items() if value is None or isinstance(value, Function)
    ]
    first = _starting_values(interpreter, start, unknown)
    variables = {
        name: value for name, value in found.items() if value is not None and name not in first
    }
    rows = {name: arg.expr for name, arg in (("subset", subset), ("weights", weights)) if arg}
    frame = _frame(interpreter, variables, env, data, rows, na_action)
    model = NonlinearModel(written, first, variables | frame.columns, env)
    flat = as_double(interpreter.call("unlist", List.named(first)))
    y = as_double(interpreter.evaluate(written.args[0], model.scope(flat.data))).data
    if not len(y) or (frame.weights is not None and not (frame.weights >= 0).all()):
        raise RError("missing or negative weights not allowed" if len(y) else "0 (non-NA) cases")
    y = np.resize(y, frame.size) if len(y) == 1 else y

    def show(state: State, offset: float) -> None:
        digits = int(interpreter.option("digits"))
        listed = " ".join(f"{value:.{digits}g}" for value in state.parameters)
        interpreter.write(
            f"{state.deviance:<#{digits + 4}.{digits}g} ({offset:.2e}): par = ({listed})\n"
        )

    outcome = model.solver(interpreter, y, frame.weights, settings).run(
        flat.data, trace=show if trace else None
    )
    if outcome.code and not settings.warnOnly:
        raise RError(outcome.message)
    if outcome.code:
        interpreter.warn(outcome.message)
    call = (
        site_call(site)
        .with_argument("formula", written)
        .with_argument("algorithm", to_value("default"))
    )
    call = call.with_argument("control", to_value(asdict(settings))).with_argument(
        "trace", to_value(trace)
    )
    return _record(
        NlsFit(model, flat.names or [], y, frame.weights, settings, outcome, frame.omitted), call
    )


def _frame(
    ctx: Context,
    variables: Mapping[str, RValue],
    env: Environment,
    data: List | None,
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


def _record(fit: NlsFit, call: Call) -> Record:
    state = fit.outcome.state
    readings = {
        "resid": state.residuals,
        "fitted": np.array(state.fitted),
        "formula": fit.model.formula,
        "deviance": fit.deviance,
        "lhs": fit.y,
        "gradient": state.gradient,
        "getPars": coef_nls(fit),
        "getAllPars": coef_nls(fit),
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
        "weights": None if fit.weights is None else Double(fit.weights),
        "control": lambda: asdict(fit.control),
    }
    return Record(fit, {name: part for name, part in parts.items() if part is not None}, ["nls"])


@r_function("coef.nls")
def coef_nls(object: NlsFit) -> Vector:
    return from_array(object.estimates, object.names)


@r_function("fitted.nls")
def fitted_nls(object: NlsFit) -> RValue:
    values = padded(object.omitted, Double(np.array(object.outcome.state.fitted)))
    return values.with_attr("label", to_value("Fitted values"))


@r_function("residuals.nls")
def residuals_nls(object: NlsFit, type: Literal["response", "pearson"] = "response") -> RValue:
    state = object.outcome.state
    if type == "response":
        values, label = object.y - state.fitted, "Residuals"
    else:
        values, label = state.residuals / np.sqrt(object.variance), "Standardized residuals"
    return padded(object.omitted, Double(values)).with_attr("label", to_value(label))


@r_function("predict.nls")
def predict_nls(ctx: Context, object: NlsFit, newdata: List | None = None, *, dots: Dots) -> RValue:
    disregard(ctx, dots)
    if newdata is None:
        return fitted_nls(object).with_attributes(None)
    columns = {name: column for name, column in newdata.items() if name not in object.model.start}
    return ctx.evaluate(
        object.model.formula.args[-1], object.model.scope(object.estimates, columns)
    )


@r_function("formula.nls")
def formula_nls(x: NlsFit, dots: Dots) -> RValue:
    return x.model.formula


@r_function("deviance.nls")
def deviance_nls(object: NlsFit, dots: Dots) -> float:
    return object.deviance


@r_function("df.residual.nls")
def df_residual_nls(object: NlsFit, dots: Dots) -> int:
    return object.df_residual


@r_function("nobs.nls")
def nobs_nls(object: NlsFit, dots: Dots) -> int:
    return object.observations


@r_function("logLik.nls")
def log_lik_nls(object: NlsFit) -> Double:
    return log_likelihood(
        object.log_likelihood, len(object.names) + 1, object.observations, object.observations
    )
