"""Functions of other packages that ggplot2 offers under its own name."""

from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.values import Call, RValue, Symbol

_HOMES = {"unit": "grid", "arrow": "grid", "alpha": "scales", "vars": "rlang", "sym": "rlang"}


@r_function("unit", "arrow", "alpha", "vars", "sym")
def borrowed(ctx: Interpreter, site: CallSite, dots: LazyDots) -> RValue:
    function = ctx.evaluate(
        Call.to("::", Symbol(_HOMES[site.name]), Symbol(site.name)), ctx.global_env
    )
    return ctx.apply(function, site.call, dots.values, dots.names, site.env)
