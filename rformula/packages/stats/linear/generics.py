"""The generics that models answer to. Their defaults work on any list with the usual fields."""

import numpy as np

from rformula.formula.language import as_formula
from rformula.formula.terms import update_formula
from rformula.packages.stats.linear.fields import padded
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, Unread, no_method, r_function
from rformula.values import (
    MISSING,
    NULL,
    Call,
    Context,
    List,
    Number,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
)
from rformula.values.frames import is_frame, row_count
from rformula.values.indexing.extraction import field, take
from rformula.values.operators.arithmetic import arithmetic


@r_function("predict", "anova", "vcov", "logLik", "effects", "alias", generic=True)
def without_default(site: CallSite, object: RValue, dots: LazyDots) -> RValue:
    """A generic: what it does depends on the class of the model."""
    raise no_method(site.name.removesuffix(".default"), object)


@r_function("variable.names", "case.names", generic=True)
def names_in_model(ctx: Context, site: CallSite, object: RValue, _: Unread) -> RValue:
    """The names of a model's coefficients, or of its observations."""
    return ctx.call("colnames" if site.name.startswith("variable") else "rownames", object)


@r_function("coef", generic=True)
def coef(object: RValue, complete: bool = True, *, _: Unread) -> RValue:
    """A model's coefficients; without ``complete``, only those that are not NA."""
    values = field(object, "coefficients")
    if complete or not isinstance(values, Vector):
        return values
    return take(values, np.flatnonzero(~values.is_na()))


@r_function("residuals", generic=True)
def residuals(object: RValue, _: Unread) -> RValue:
    return padded(field(object, "na.action"), field(object, "residuals"))


@r_function("fitted", generic=True)
def fitted(object: RValue, _: Unread) -> RValue:
    has_long_name = isinstance(object, List) and "fitted.values" in (object.names or ())
    values = field(object, "fitted.values" if has_long_name else "fitted")
    return padded(field(object, "na.action"), values)


_SYNONYMS = {"coefficients": "coef", "resid": "residuals", "fitted.values": "fitted"}


@r_function("coefficients", "resid", "fitted.values")
def synonym(interpreter: Interpreter, site: CallSite, object: Promise, dots: LazyDots) -> RValue:
    """Another name for coef, residuals or fitted."""
    del object, dots  # handed on as they were written
    generic = interpreter.find_function(f"stats::{_SYNONYMS[site.name]}", site.env)
    return interpreter.apply(generic, site.call, site.args, site.names, site.env)


@r_function("weights", generic=True)
def weights(object: RValue, _: Unread) -> RValue:
    return padded(field(object, "na.action"), field(object, "weights"))


@r_function("deviance", "df.residual", generic=True)
def named_field(site: CallSite, object: RValue, _: Unread) -> RValue:
    """The model's field of this name."""
    return field(object, site.name.removesuffix(".default"))


@r_function("nobs", generic=True)
def nobs(ctx: Context, object: RValue, use_fallback: bool = False, *, _: Unread) -> RValue | int:
    """The number of observations that a model was fitted to."""
    if isinstance(object, List):
        if (count := object.get("nobs")) is not None:
            return count
        if use_fallback and (given := object.get("weights")) is not None:
            return int(np.count_nonzero(as_double(given).data))
        if use_fallback and (errors := object.get("residuals")) is not None:
            return row_count(errors)
    if not use_fallback:
        raise RError("no 'nobs' method is available")
    ctx.warn("no 'nobs' method is available")
    return 0


@r_function("sigma", generic=True)
def sigma(ctx: Context, object: RValue, use_fallback: bool = True, *, _: Unread) -> RValue:
    """The residual standard deviation."""
    estimates = ctx.call("coef", object)
    count = as_double(ctx.call("nobs", object, **{"use.fallback": use_fallback}))
    used = ~estimates.is_na()[: row_count(estimates)] if isinstance(estimates, Number) else False
    df = count.like(count.data - np.count_nonzero(used))
    return ctx.call("sqrt", arithmetic("/", ctx.call("deviance", object), df))


@r_function("naresid", "napredict", generic=True)
def naresid(omit: RValue, x: RValue, _: Unread) -> RValue:
    """Put NA back at the rows that na.exclude dropped."""
    if omit.inherits("exclude") and is_frame(x):
        raise UnsupportedError("rformula's naresid() and napredict() take no data frame")
    return padded(omit, x)


@r_function("naprint", generic=True)
def naprint(x: RValue, _: Unread) -> str:
    """How many rows an NA action dropped, in words."""
    from rformula.printing.reports.lm import omitted_text

    return omitted_text(x) if x.inherits("omit") or x.inherits("exclude") else ""


@r_function("getCall", generic=True)
def get_call(x: RValue, _: Unread) -> RValue:
    return (x.get("call") if isinstance(x, List) else None) or NULL


@r_function("update", generic=True, rename={"formula_": "formula."})
def update(
    ctx: Context,
    site: CallSite,
    object: RValue,
    formula_: RValue | None = None,
    *,
    dots: LazyDots,
    evaluate: bool = True,
) -> RValue:
    """Change arguments in a model's call, and evaluate the call again."""
    call = ctx.call("getCall", object)
    if not isinstance(call, Call):
        raise RError("need an object with call component")
    if formula_ is not None:
        new = ctx.call("formula", formula_) if isinstance(formula_, List) else formula_
        old = as_formula(ctx.call("formula", object), site.env)
        call = call.with_argument("formula", update_formula(old, as_formula(new, site.env)))
    if not dots.named:  # only then does R lose those without a name
        ctx.pass_over([None for argument in dots if argument.expr is not MISSING])
    for name, argument in dots.items() if dots.named else ():
        if name is None:
            if argument.expr is not MISSING:
                call = Call(call.function, (*call.args, argument.expr), (*call.names, None))
        else:
            removes = argument.expr is NULL and name in call.names
            call = call.with_argument(name, None if removes else argument.expr)
    return ctx.evaluate(call, site.env) if evaluate else call
