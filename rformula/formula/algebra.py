"""Expanding the operators of a formula's right-hand side into a list of terms.

A term is a sorted tuple of variable numbers: with a, b, c numbered 0, 1, 2, ``a * b - a + c``
is (1,), (0, 1), (2,). formulaic expands the crossing and nesting operators, on placeholder
names. Sums and differences are done here, since they also settle the intercept, and so is a product
with a single term: a formula such as ``a * b + c`` never pays the 0.7 s of importing it.
"""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable

from rformula.values import NULL, Call, Character, Number, RError, RValue, Symbol, as_double

Term = tuple[int, ...]
TermSet = dict[Term, None]
"""Ordered, without repeats."""

_CROSSING = frozenset({"*", ":", "/", "%in%"})
MAX_TERMS = 100_000
_TOO_MANY = f"the formula expands to more than {MAX_TERMS} terms"
_MAX_PRODUCTS = 2_000_000


class Expansion:
    """One pass over a right-hand side. ``numbers_of`` numbers a variable, or the dot's columns."""

    def __init__(self, numbers_of: Callable[[RValue], Iterable[int]]) -> None:
        self.numbers_of = numbers_of
        self.intercept = True

    def terms(self, expr: RValue, adding: bool = True) -> TermSet:
        if isinstance(expr, Call):
            operator, args = expr.name, expr.args
            if operator in ("+", "-") and args:
                return self._sum(expr, adding)
            if operator == "(" and args:
                return self.terms(args[0], adding)
            if operator == "^" and len(args) == 2:
                return _power(self.terms(args[0], adding), args[1])
            if operator in _CROSSING and len(args) == 2:
                return _cross(self.terms(args[0], adding), operator, self.terms(args[1], adding))
            if operator == "~":
                raise RError("invalid model formula", hint="A formula can have only one '~'.")
        elif not isinstance(expr, Symbol):
            self._constant(expr, adding)
            return {}
        return dict.fromkeys((number,) for number in self.numbers_of(expr))

    def _sum(self, expr: RValue, adding: bool) -> TermSet:
        # A long sum nests to the left, so walk down its spine instead of recursing.
        operands = []
        while isinstance(expr, Call) and expr.name in ("+", "-") and expr.args:
            operands.append((expr.name == "+", expr.args[-1]))
            expr = expr.args[0] if len(expr.args) == 2 else NULL
        total = self.terms(expr, adding)
        for is_added, operand in reversed(operands):
            terms = self.terms(operand, adding == is_added)
            if is_added:
                total.update(terms)
            else:
                for term in terms:
                    total.pop(term, None)
        return total

    def _constant(self, value: RValue, adding: bool) -> None:
        if value is NULL:
            return
        number = _single_number(value)
        if number not in (0, 1):
            if isinstance(value, Character):
                raise RError(
                    "invalid term in model formula",
                    hint="Write a variable's name without quotes, or use reformulate().",
                )
            raise RError(
                "invalid model formula in ExtractVars",
                hint="Only 0 and 1 can be terms. Put arithmetic inside I().",
            )
        self.intercept = (number == 1) == adding


def _single_number(value: RValue) -> float | None:
    return float(as_double(value).data[0]) if isinstance(value, Number) and len(value) else None


def _power(base: TermSet, exponent: RValue) -> TermSet:
    power = _single_number(exponent)
    if power is None or not 2 <= power < 2**31:
        raise RError("invalid power in formula", hint="For the power of a number, write I(x^p).")
    _check_power(base, int(power))
    result = base
    for _ in range(int(power) - 1):
        previous, result = result, _cross(base, ":", result)
        if list(result) == list(previous):
            break
    return result


def _check_power(base: TermSet, power: int) -> None:
    """Refuse before expanding: terms with a variable of their own give distinct products."""
    uses = Counter(number for term in base for number in term)
    distinct = sum(any(uses[number] == 1 for number in term) for term in base)
    counts = (math.comb(distinct, order) for order in range(1, min(power, distinct) + 1))
    if any(total > MAX_TERMS for total in itertools.accumulate(counts)):
        raise RError(_TOO_MANY)


def _cross(left: TermSet, operator: str, right: TermSet) -> TermSet:
    if not left or not right:  # as in R, where `a * 1` is a, and `1 * a` is nothing
        return {} if operator == ":" else left
    if operator == "%in%":  # R nests in all of the right side at once, formulaic term by term
        operator, right = ":", {tuple(sorted({n for term in right for n in term})): None}
    if operator in (":", "*") and len(right) == 1 and 2 * len(left) < MAX_TERMS:
        [added] = right  # nothing to distribute, as in most formulas
        joined = dict.fromkeys(tuple(sorted({*term, *added})) for term in left)
        return joined if operator == ":" else left | right | joined
    if len(left) * len(right) <= _MAX_PRODUCTS:
        terms = _expand(f"({_placeholders(left)}){operator}({_placeholders(right)})")
        if len(terms) <= MAX_TERMS:
            return dict.fromkeys(terms)
    raise RError(_TOO_MANY)


def _placeholders(terms: TermSet) -> str:
    parts = [":".join(f"v{number}" for number in term) for term in terms]
    while len(parts) > 1:  # a balanced sum, as formulaic copies its left operand at each plus
        parts = [f"({'+'.join(parts[start : start + 8])})" for start in range(0, len(parts), 8)]
    return parts[0]


@functools.lru_cache(maxsize=1024)
def _expand(text: str) -> tuple[Term, ...]:
    from formulaic.parser import DefaultFormulaParser

    terms = DefaultFormulaParser(include_intercept=False).get_terms(text).root
    return tuple(tuple(sorted(int(part.expr[1:]) for part in term.factors)) for term in terms)
