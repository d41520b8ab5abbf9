"""Making, printing and rewriting formulas."""

from rformula.formula.language import as_formula, joined, make_formula, plain_formula
from rformula.formula.terms import update_formula
from rformula.printing.printer import environment_label
from rformula.printing.text import lines_text
from rformula.runtime.binding import CallSite, LazyDots, Unread, r_function
from rformula.syntax.deparser import deparse
from rformula.syntax.parser import parse_expression
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    Environment,
    List,
    RError,
    RValue,
    Symbol,
)
from rformula.values.errors import RSyntaxError
from rformula.values.frames import is_frame
from rformula.values.indexing.extraction import subset


@r_function("formula", generic=True)
def formula(
    ctx: Context, site: CallSite, x: RValue = NULL, env: Environment | None = None, *, _: Unread
) -> RValue:
    """The formula of a model, or the one that text or a call spells."""
    return _formula_of(ctx, x, env or site.env)


@r_function("DF2formula")
def frame_formula(site: CallSite, x: List, env: Environment | None = None) -> Call:
    """The first column against the others."""
    if not x.names:
        raise RError("cannot create a formula from a zero-column data frame")
    first, *others = (Symbol(str(name)) for name in x.names)
    right = joined("+", others)
    return make_formula(first if right else None, right or first, env or site.env)


def _formula_of(ctx: Context, x: RValue, env: Environment) -> RValue:
    if x is NULL:
        return List.of([]).with_attributes(make_formula(None, NULL, env).attributes)
    if is_frame(x) and x.attr("terms") is None:
        return ctx.call("DF2formula", x, env)
    if isinstance(x, List):
        call = x.get("call")
        written = call.argument("formula") if isinstance(call, Call) else None
        terms = x.get("terms") or x.attr("terms")
        is_fit_frame = is_frame(x)
        is_linear = x.inherits("lm") and terms is not None
        found = terms if is_linear else x.get("formula") or terms
        x = found or (written and ctx.evaluate(written, env)) or x.attr("formula") or x
        if found is not None and found is terms and not is_linear and not is_fit_frame:
            return terms.with_attr("class", Character.of(["formula"]))  # R keeps the rest
    if isinstance(x, Character) and len(x) > 1:
        ctx.warn(
            "Using formula(x) is deprecated when x is a character vector of length > 1.\n"
            '  Consider formula(paste(x, collapse = " ")) instead.'
        )
    return plain_formula(as_formula(x, env))


@r_function("as.formula")
def as_formula_(
    ctx: Context, site: CallSite, object: RValue, env: Environment | None = None
) -> RValue:
    if object.inherits("formula"):
        return object
    if isinstance(object, List):
        return ctx.call("formula", object, env=env or site.env)
    return _formula_of(ctx, object, env or site.env)


@r_function("print.formula", visibility="invisible")
def print_formula(
    ctx: Context, x: RValue, showEnv: bool | None = None, *, dots: LazyDots
) -> RValue:
    env = x.attr(".Environment")
    bare = x.with_attr("class", None).with_attr(".Environment", None)
    ctx.call("print.default", bare, **dots.named)
    if isinstance(env, Environment) and (env is not ctx.global_env if showEnv is None else showEnv):
        ctx.write(lines_text([environment_label(env)]))
    return x


@r_function("format.formula")
def format_formula(x: RValue, _: Unread) -> Character:
    return Character.of(deparse(x.with_attributes(None)))


@r_function("[.formula")
def formula_parts(x: Call, i: RValue) -> RValue:
    parts = subset(x.with_attributes(None), [i])
    is_formula = isinstance(parts, Call) and parts.name == "~"
    return parts.with_attributes(plain_formula(x).attributes) if is_formula else parts


@r_function("update.formula")
def update_formula_(ctx: Context, site: CallSite, old: RValue, new: RValue, _: Unread) -> Call:
    """Put the old formula's sides where the new one has dots, then expand and simplify."""
    sides = (ctx.call("formula", x) if isinstance(x, List) else x for x in (old, new))
    return update_formula(*(as_formula(side, site.env) for side in sides))


@r_function("reformulate")
def reformulate(
    site: CallSite,
    termlabels: RValue,
    response: RValue | None = None,
    intercept: bool = True,
    env: Environment | None = None,
) -> Call:
    """A formula from the labels of its terms."""
    if not isinstance(termlabels, Character) or None in termlabels.to_list():
        raise RError("'termlabels' must be a character vector")
    text = "+".join(termlabels.to_list()) or ("1" if intercept else "")
    right = parse_expression(text if intercept else f"{text} - 1")
    if isinstance(response, Character):
        if len(response) != 1 or response.data[0] is None:
            raise RError("'response' must be a character string, or a symbol or call")
        try:
            response = parse_expression(name := response.data[0])
        except RSyntaxError:
            response = Symbol(name)
    return make_formula(response, right, env or site.env)


@r_function("offset")
def offset(object: RValue) -> RValue:
    """Marks a term whose coefficient is fixed at one."""
    return object
