"""The self-starting curves, and ``getInitial``."""

from typing import NamedTuple

from rformula.formula.variables import Scope, usable_data
from rformula.models.nls.self_starting import CURVES, SelfStarting
from rformula.runtime.binding import CallSite, Unread, r_function, site_call
from rformula.runtime.matching import matched_call
from rformula.runtime.registry import find_builtin
from rformula.values import (
    Call,
    Context,
    Double,
    Environment,
    RError,
    RValue,
    Symbol,
    as_double,
    from_array,
)
from rformula.values.operators.recycling import recycle


def _curve(site: CallSite, x: Double, *parameters: Double) -> Double:
    """With its gradient, if each parameter is given as a plain name."""
    curve, given = CURVES[site.name], (x, *parameters)
    length = max(map(len, given)) if all(map(len, given)) else 0
    points, *values = (recycle(each.data, length) for each in given)
    result = Double(curve.values(points, *values), x.attributes if len(x) == length else None)
    names = [arg.name for arg in site_call(site).args[1:] if isinstance(arg, Symbol)]
    if len(names) < len(parameters):
        return result
    return result.with_attr("gradient", from_array(curve.gradient(points, values), None, names))


@r_function("SSlogis")
def logistic(site: CallSite, input: Double, Asym: Double, xmid: Double, scal: Double) -> Double:
    """The logistic curve from zero to Asym."""
    return _curve(site, input, Asym, xmid, scal)


@r_function("SSfpl")
def four_parameter_logistic(
    site: CallSite, input: Double, A: Double, B: Double, xmid: Double, scal: Double
) -> Double:
    """The logistic curve from A to B."""
    return _curve(site, input, A, B, xmid, scal)


@r_function("SSmicmen")
def michaelis_menten(site: CallSite, input: Double, Vm: Double, K: Double) -> Double:
    """The hyperbola that reaches half of Vm at K."""
    return _curve(site, input, Vm, K)


@r_function("SSasymp")
def asymptotic(site: CallSite, input: Double, Asym: Double, R0: Double, lrc: Double) -> Double:
    """An exponential approach from R0 to Asym, at the rate exp(lrc)."""
    return _curve(site, input, Asym, R0, lrc)


@r_function("SSgompertz")
def gompertz(site: CallSite, x: Double, Asym: Double, b2: Double, b3: Double) -> Double:
    """Asym * exp(-b2 * b3^x)."""
    return _curve(site, x, Asym, b2, b3)


class SelfStartingFormula(NamedTuple):
    curve: SelfStarting
    response: RValue
    input: RValue
    names: list[str]

    @classmethod
    def of(cls, formula: Call) -> "SelfStartingFormula | None":
        right = formula.args[-1]
        if len(formula.args) != 2 or not isinstance(right, Call) or right.name not in CURVES:
            return None
        formals = find_builtin(right.name).binding.formals  # type: ignore[union-attr]
        args = matched_call(right, formals, right.args, right.names).args
        names = [arg.name for arg in args[1:] if isinstance(arg, Symbol)]
        if len(set(names)) != len(formals) - 1:
            raise RError(f"each parameter of {right.name}() needs a name of its own")
        return cls(CURVES[right.name], formula.args[0], args[0], names)

    def start(self, ctx: Context, env: Environment) -> Double:
        x, y = (as_double(ctx.evaluate(expr, env)).data for expr in (self.input, self.response))
        return Double.of(self.curve.starting_values(x, y, len(self.names)), self.names)


@r_function("getInitial")
def get_initial(ctx: Context, site: CallSite, object: Call, data: RValue, _: Unread) -> Double:
    """The starting values that a self-starting curve finds."""
    model = SelfStartingFormula.of(object) if object.args else None
    if model is None:
        raise RError("no 'getInitial' method found for \"function\" objects")
    return model.start(ctx, Scope(ctx, usable_data(ctx, data), site.env).env)
