"""``recode``, ``logit`` and ``some``, whose names hide those of dplyr, boot and purrr."""

import re

import numpy as np

from rformula.runtime.binding import CallSite, Unread, Unsupported, r_function
from rformula.syntax.parser import parse_expression
from rformula.values import (
    Array,
    Call,
    Character,
    Context,
    Double,
    Environment,
    RError,
    RValue,
    Vector,
    as_double,
    as_logical,
    to_value,
)
from rformula.values.errors import RSyntaxError
from rformula.values.factors import is_factor
from rformula.values.frames import row_count

_QUOTED = "|".join(f"{quote}[^{quote}]*{quote}" for quote in "'\"")


def _pieces(text: str, separator: str) -> list[str]:
    """Split, but not inside quotes."""
    found = re.findall(rf"(?:{_QUOTED}|[^{separator}])+", text)
    return [piece.strip() for piece in found if piece.strip()]


def _chosen(ctx: Context, var: RValue, source: str, env: Environment) -> Array:
    """Where the values are those on the left of a rule: else, a range, or a set."""
    if source == "else":
        return np.ones(len(var), bool)
    expr = parse_expression(source)
    if isinstance(expr, Call) and expr.name == ":":
        ends = Environment(env, {"lo": to_value(-np.inf), "hi": to_value(np.inf)})
        low, high = (ctx.evaluate(end, ends) for end in expr.args)
        mask = ctx.call("&", ctx.call(">=", var, low), ctx.call("<=", var, high))
    else:
        mask = ctx.call("%in%", var, ctx.evaluate(expr, env))
    return as_logical(mask).is_true()


@r_function("recode", "Recode")
def recode(
    ctx: Context,
    site: CallSite,
    var: Vector,
    recodes: str,
    as_factor: bool | None = None,
    as_numeric: bool = True,
    levels: RValue | None = None,
) -> RValue:
    """Change each value by the first rule that fits, as in "1:2 = 'low'; else = 'high'"."""
    result = old = ctx.call("as.character", var) if is_factor(var) else var
    for rule in reversed(_pieces(recodes, ";")):
        if len(sides := _pieces(rule, "=")) != 2:
            raise RError(f"in recode term: {rule}", hint="A rule reads old values = new value.")
        try:
            mask, new = _chosen(ctx, old, sides[0], site.env), parse_expression(sides[1])
        except RSyntaxError as error:
            raise RError(f"in recode term: {rule}", hint=error.message) from None
        result = ctx.call("[<-", result, mask, value=ctx.evaluate(new, site.env))
    if is_factor(var) if as_factor is None else as_factor:
        return ctx.call("factor", result, **{"levels": levels} if levels else {})
    if as_numeric and isinstance(result, Character):
        numbers = ctx.call("type.convert", result, **{"as.is": True})
        if as_logical(ctx.call("is.numeric", numbers)).is_true().all():
            return as_double(numbers).bare()
    return result


@r_function("logit")
def logit(
    ctx: Context, p: Double, percents: bool | None = None, adjust: float | None = None
) -> Double:
    """The log odds of shares or percentages, drawn in from 0 and 1 if any is there."""
    shares = p.data
    if percents is None and (percents := bool((shares > 1).any())):
        ctx.message("Note: largest value of p > 1 so values of p interpreted as percents")
    shares = shares / 100 if percents else shares
    if ((shares < 0) | (shares > 1)).any():
        raise RError(f"p must be in the range 0 to {100 if percents else 1}")
    if adjust is None:
        adjust = 0.025 if np.isin(shares, [0, 1]).any() else 0
        if adjust:
            ctx.warn("proportions remapped to (0.025, 0.975)")
    inside = 0.5 + (1 - 2 * adjust) * (shares - 0.5)
    return Double(np.log(inside / (1 - inside)), p.attributes)


@r_function("some")
def some(ctx: Context, x: Vector, n: int = 10, cols: Unsupported = None, *, _: Unread) -> RValue:
    """A few random rows or elements, in their order."""
    rows = ctx.call("sort", ctx.call("sample.int", row_count(x), min(n, row_count(x))))
    is_table = x.dim is not None or x.inherits("data.frame")
    return ctx.call("[", x, rows, True, drop=False) if is_table else ctx.call("[", x, rows)
