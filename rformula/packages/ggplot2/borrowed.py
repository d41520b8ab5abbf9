"""Functions of other packages that ggplot2 offers under its own name."""

from rformula.packages import grid
from rformula.packages.scales.colours import with_opacity
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, Unsupported, r_function
from rformula.runtime.registry import find_builtin
from rformula.values import Context, Double, Record, RValue


@r_function("unit")
def unit(x: Double, units: list[str], data: Unsupported = None) -> Double:
    return grid.make_unit(x, units)


@r_function("arrow")
def arrow(
    angle: float = 30,
    length: RValue | None = None,
    ends: grid.ArrowEnds = "last",
    type: grid.ArrowType = "open",
) -> Record:
    return grid.arrow(angle, length, ends, type)


@r_function("alpha")
def alpha(ctx: Context, colour: RValue, alpha: Double | None = None) -> RValue:
    return with_opacity(ctx, colour, alpha)


@r_function("sym")
def symbol(ctx: Context, x: RValue) -> RValue:
    return ctx.call("rlang::sym", x)


@r_function("vars")
def variables(ctx: Interpreter, site: CallSite, dots: LazyDots) -> RValue:
    function = find_builtin("rlang::vars")
    assert function is not None
    return ctx.apply(function, site.call, dots.values, dots.names, site.env)
