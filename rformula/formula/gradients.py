"""Code that computes a value with its gradient and Hessian, as ``deriv`` writes it.

Every call within the expression and its derivatives is numbered, innermost first. Those that are
used more than once are computed beforehand, as ``.expr2``; the rest go back in their places.
"""

from collections import Counter
from collections.abc import Sequence

from rformula.formula.derivatives import derivative
from rformula.syntax.deparser import deparse_line
from rformula.syntax.parser import parse_expression
from rformula.syntax.substitution import substitute
from rformula.values import MISSING, Call, Character, Integer, Number, RValue, Symbol
from rformula.values.language import symbols_in

_GRADIENT = ".grad <- array(0, c(length(.value), count), list(NULL, labels))"
_HESSIAN = ".hessian <- array(0, c(length(.value), count, count), list(NULL, labels, labels))"


class _Parts:
    def __init__(self, tag: str) -> None:
        self.tag = tag
        self.calls: dict[str, tuple[str, Call]] = {}
        """By its text, each distinct call's variable and the call, whose arguments are no calls."""

    def named(self, expr: RValue) -> RValue:
        """The variable that stands for the expression."""
        if not isinstance(expr, Call):
            return expr
        if expr.name == "(":
            return self.named(expr.args[0])
        flat = Call(expr.function, [self.named(arg) for arg in expr.args], expr.names)
        entry = f"{self.tag}{len(self.calls) + 1}", flat
        return Symbol(self.calls.setdefault(deparse_line(flat), entry)[0])

    def before(self, statements: Sequence[RValue]) -> list[RValue]:
        """The statements, after the assignments of the parts that are used more than once."""
        code = [*(call for _, call in self.calls.values()), *statements]
        uses = Counter(name for expr in code for name in symbols_in(expr))
        inlined: dict[str, RValue] = {}
        shared: list[RValue] = []
        for name, call in self.calls.values():
            if uses[name] > 1:
                shared.append(_assignment(Symbol(name), substitute(call, inlined)))
            else:
                inlined[name] = substitute(call, inlined)
        return [*shared, *(substitute(statement, inlined) for statement in statements)]


def _assignment(target: RValue, value: RValue) -> Call:
    return Call.to("<-", target, value)


def _cell(array: str, *names: str) -> Call:
    return Call.to("[", Symbol(array), MISSING, *(Character.of([name]) for name in names))


def gradient_code(expr: RValue, names: Sequence[str], tag: str, *, hessian: bool) -> Call:
    parts = _Parts(tag)
    statements: list[RValue] = [_assignment(Symbol(".value"), parts.named(expr))]
    labels = Call.to("c", *(Character.of([name]) for name in names))
    blanks: dict[str, RValue] = {"count": Integer.of([len(names)]), "labels": labels}
    arrays = (_GRADIENT, _HESSIAN)[: 1 + hessian]
    statements += [substitute(parse_expression(text), blanks) for text in arrays]
    for place, name in enumerate(names):
        slope = derivative(expr, name)
        statements.append(_assignment(_cell(".grad", name), parts.named(slope)))
        for other in names[place:] if hessian else ():
            value = parts.named(derivative(slope, other))
            is_zero = isinstance(value, Number) and value.to_list() == [0]
            if is_zero and not isinstance(slope, Call):  # R spells out the other zeros
                continue
            if other == name:
                statements.append(_assignment(_cell(".hessian", name, name), value))
            else:
                mirrored = _assignment(_cell(".hessian", other, name), value)
                statements.append(_assignment(_cell(".hessian", name, other), mirrored))
    ending = ['attr(.value, "gradient") <- .grad', 'attr(.value, "hessian") <- .hessian']
    statements += map(parse_expression, [*ending[: 1 + hessian], ".value"])
    return Call.to("{", *parts.before(statements))
