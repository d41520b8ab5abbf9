"""Functions that make a changed function from another."""

from typing import Literal

from rformula.runtime.binding import CallSite, LazyDots, r_function, unsupported_argument
from rformula.tidy.lambdas import as_function, closure_of
from rformula.tidy.quosures import capture_all, evaluate_all, runnable
from rformula.values import MISSING, NULL, Call, Closure, Context, Logical, RValue, Symbol

_SAFELY = """function(...) {
    failure <- NULL
    value <- tryCatch(.f(...), error = function(caught) failure <<- caught)
    if (!is.null(failure) && !quiet) message("Error: ", conditionMessage(failure))
    list(result = if (is.null(failure)) value else otherwise, error = failure)
}"""


@r_function("safely", "possibly", snake_case=True)
def safely(
    ctx: Context, site: CallSite, _f: RValue, otherwise: RValue = NULL, quiet: bool = True
) -> RValue:
    """The function, giving ``otherwise`` in place of an error; safely() gives the error too."""
    settings = {"otherwise": otherwise, "quiet": Logical.of([quiet])}
    safe = closure_of(ctx, _SAFELY, {".f": as_function(ctx, _f, site.env), **settings})
    return (
        safe
        if site.name == "safely"
        else closure_of(ctx, "function(...) .f(...)$result", {".f": safe})
    )


@r_function("negate", snake_case=True)
def negate(ctx: Context, site: CallSite, _p: RValue) -> RValue:
    return ctx.call("Negate", as_function(ctx, _p, site.env))


@r_function("partial", snake_case=True)
def partial(ctx: Context, site: CallSite, _f: RValue, dots: LazyDots) -> Closure:
    """The function with some arguments filled in; they are evaluated at each call."""
    if "..." in dots.names:
        raise unsupported_argument("partial", "...")
    given = capture_all(ctx, dots.items())
    args, names = [runnable(x.as_r()) for _, x in given], [name for name, _ in given]
    body = Call(as_function(ctx, _f, site.env), [*args, Symbol("...")], [*names, None])
    return Closure({"...": MISSING}, body, site.env)


@r_function("compose", snake_case=True)
def compose(
    ctx: Context, site: CallSite, dots: LazyDots, _dir: Literal["backward", "forward"] = "backward"
) -> Closure:
    """The functions one inside another; by default the last runs first."""
    functions = [as_function(ctx, value, site.env) for _, value in evaluate_all(ctx, dots.items())]
    body: RValue = Symbol("...")
    for function in functions if _dir == "forward" else functions[::-1]:
        body = Call(function, [body])
    return Closure({"...": MISSING}, body if functions else Symbol("..1"), site.env)
