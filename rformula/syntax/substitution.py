"""Rewriting trees, as ``substitute`` and ``bquote`` do."""

from collections.abc import Callable, Mapping
from typing import Any

from rformula.values import MISSING, Call, RValue, Symbol
from rformula.values.environments import DotArguments, expression_of
from rformula.values.language import DOTS, Argument

Rewriter = Callable[[RValue], RValue | list[Argument] | None]
"""Gives a node's replacement, arguments to splice in its place, or None to look inside it."""


def rewrite(expr: RValue, rewriter: Rewriter) -> RValue:
    replaced = rewriter(expr)
    return replaced if isinstance(replaced, RValue) else _rewrite_inside(expr, rewriter)


def _rewrite_inside(expr: RValue, rewriter: Rewriter) -> RValue:
    if not isinstance(expr, Call):
        return expr
    function = rewrite(expr.function, rewriter)
    arguments: list[Argument] = []
    for name, value in expr.arguments():
        replaced = rewriter(value)
        if isinstance(replaced, list):
            arguments += replaced
        else:
            arguments.append(Argument(name, replaced or _rewrite_inside(value, rewriter)))
    names, values = [a.name for a in arguments], [a.value for a in arguments]
    return Call(function, values, names, expr.attributes, expr.position)


def substitute(expr: RValue, bindings: Mapping[str, Any]) -> RValue:
    """Replace bound names by their values, promises by their expressions, and expand ``...``."""

    def replacement(node: RValue) -> RValue | list[Argument] | None:
        bound = bindings.get(node.name, MISSING) if isinstance(node, Symbol) else MISSING
        if node is DOTS and isinstance(bound, DotArguments):
            return list(map(Argument, bound.names, map(expression_of, bound.args)))
        return None if bound is MISSING else expression_of(bound)

    return rewrite(expr, replacement)
