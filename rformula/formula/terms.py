"""A formula's variables and terms, in R's order and with R's labels.

``log(y) ~ b * a + offset(w)`` has the variables log(y), b, a and offset(w), numbered by first
appearance, and the terms b, a and b:a.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from rformula.formula.algebra import Expansion, Term
from rformula.formula.language import DOT, fill_dot, joined, make_formula, response_of
from rformula.syntax.deparser import SIMPLE, deparse_line
from rformula.syntax.literals import backticked
from rformula.values import NULL, Call, Double, Environment, RError, RValue, Symbol
from rformula.values.language import symbols_in


@dataclass(frozen=True, eq=False)
class Terms:
    formula: Call
    """With the dot filled in and nothing simplified. It carries the environment."""
    variables: tuple[RValue, ...]
    """The expressions that a model frame evaluates; the response, if there is one, is first."""
    variable_labels: tuple[str, ...]
    """Each variable's text, with backticks, as in term labels and coefficient names."""
    terms: tuple[Term, ...]
    """For each term, the numbers of its variables."""
    has_response: bool
    intercept: bool
    prediction_variables: tuple[RValue, ...] | None = None
    """R's predvars: the variables with what ``poly`` and its kin learned written in."""
    data_classes: Mapping[str, str] | None = None
    """By frame column, the kind of value that it held in training."""

    @cached_property
    def variable_names(self) -> tuple[str, ...]:
        """The names of the model frame's columns: a plain name has no backticks here."""
        pairs = zip(self.variables, self.variable_labels, strict=True)
        return tuple(expr.name if isinstance(expr, Symbol) else label for expr, label in pairs)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        texts = self.variable_labels
        return tuple(":".join([texts[number] for number in term]) for term in self.terms)

    @cached_property
    def offsets(self) -> tuple[int, ...]:
        """The numbers of the variables that are calls of ``offset``."""
        numbered = list(enumerate(self.variables))[self.has_response :]
        return tuple(n for n, expr in numbered if isinstance(expr, Call) and expr.name == "offset")

    @cached_property
    def term_variables(self) -> tuple[frozenset[str], ...]:
        """Each term as a set of variable labels, which compares across formulas."""
        return tuple(frozenset(self.variable_labels[n] for n in term) for term in self.terms)

    @cached_property
    def has_margin(self) -> tuple[tuple[bool, ...], ...]:
        """For each variable of each term, whether a factor there is coded by contrasts.

        It is if the term without that variable is empty or contained in an earlier term.
        """
        holders: dict[int, int] = {}  # by variable, a bit for each earlier term that has it
        flags = []
        for place, term in enumerate(self.terms):
            flags.append(tuple(_share_a_term(holders, term, number) for number in term))
            for number in term:
                holders[number] = holders.get(number, 0) | 1 << place
        return tuple(flags)

    @cached_property
    def predictor_names(self) -> list[str]:
        """The frame columns that some term uses, in the frame's order."""
        used = {number for term in self.terms for number in term}
        return [self.variable_names[number] for number in sorted(used)]

    @property
    def environment(self) -> Environment | None:
        found = self.formula.attr(".Environment")
        return found if isinstance(found, Environment) else None

    def noting(self, **changes: Any) -> "Terms":
        """With another environment or what a frame showed. What was worked out so far is kept."""
        copy = object.__new__(Terms)
        vars(copy).update(vars(self), **changes)
        return copy

    def without_response(self) -> "Terms":
        """R's ``delete.response``. Terms keep their places, and one that was the response is ()."""
        if not self.has_response:
            return self
        return replace(
            self,
            formula=make_formula(None, self.formula.args[-1], self.environment),
            variables=self.variables[1:],
            variable_labels=self.variable_labels[1:],
            terms=tuple(tuple(number - 1 for number in term if number) for term in self.terms),
            has_response=False,
            prediction_variables=self.prediction_variables and self.prediction_variables[1:],
        )

    def term_expression(self, term: Term) -> RValue:
        parts = [self.variables[number] for number in term]
        return joined(":", map(_bracketed, parts)) or _ONE

    def simplified(self) -> Call:
        """The formula as ``update`` leaves it: terms, then offsets, then ``- 1``."""
        offsets = [(number,) for number in self.offsets]
        right = joined("+", map(self.term_expression, [*self.terms, *offsets])) or _ONE
        if not self.intercept:
            right = Call.to("-", right, _ONE)
        return make_formula(response_of(self.formula), right, self.environment)


_ONE = Double.of([1.0])


def _bracketed(variable: RValue) -> RValue:
    is_bar = isinstance(variable, Call) and variable.name in ("|", "||")
    return Call.to("(", variable) if is_bar else variable


def _share_a_term(holders: Mapping[int, int], term: Term, left_out: int) -> bool:
    common = -1
    for number in term:
        if number != left_out:
            common &= holders.get(number, 0)
    return common != 0


def variable_label(expr: RValue) -> str:
    if isinstance(expr, Symbol):
        return backticked(expr.name)
    return deparse_line(expr, SIMPLE, backtick=True)


def expand_terms(
    formula: Call,
    columns: Sequence[str] | None = None,
    *,
    keep_order: bool = False,
    dot_is_name: bool = False,
) -> Terms:
    """The terms of a formula. ``columns`` are the data's names, which the dot stands for."""
    if formula.name != "~" or len(formula.args) not in (1, 2):
        raise RError("argument is not a valid model", hint="A formula reads response ~ terms.")
    names = None if columns is None else tuple(columns)
    response = response_of(formula)
    found = _expanded(response, formula.args[-1], names, keep_order, dot_is_name)
    return found.noting(
        formula=make_formula(response, found.formula.args[-1], formula.attr(".Environment"))
    )


@lru_cache(maxsize=32)  # a loop of fits gives the very same two sides each time
def _expanded(
    response: RValue | None,
    right: RValue,
    columns: Sequence[str] | None,
    keep_order: bool,
    dot_is_name: bool,
) -> Terms:
    variables: list[RValue] = []
    numbers: dict[str, int] = {}
    dot_columns: list[Symbol] = []

    def number_of(expr: RValue) -> int:
        number = numbers.setdefault(variable_label(expr), len(variables))
        if number == len(variables):
            variables.append(expr)
        return number

    def numbers_of(expr: RValue) -> Iterable[int]:
        if expr is not DOT or (dot_is_name and not columns):
            return (number_of(expr),)
        dot_columns[:] = _dot_columns(columns, response)
        return map(number_of, dot_columns)

    if response is not None:
        number_of(response)
    expansion = Expansion(numbers_of)
    found = list(expansion.terms(right))
    if filling := joined("+", dot_columns):
        right = fill_dot(right, filling)
    terms = Terms(
        make_formula(response, right, None),
        tuple(variables),
        tuple(numbers),
        tuple(found if keep_order else sorted(found, key=len)),
        response is not None,
        expansion.intercept,
    )
    if offsets := set(terms.offsets):
        terms = replace(terms, terms=tuple(filter(offsets.isdisjoint, terms.terms)))
    _ = terms.labels, terms.variable_names, terms.predictor_names, terms.has_margin  # for copies
    return terms


def _dot_columns(columns: Sequence[str] | None, response: RValue | None) -> list[Symbol]:
    if columns is None:
        raise RError("'.' in formula and no 'data' argument")
    taken = set() if response is None else set(symbols_in(response))
    names = [name for name in columns if name not in taken]
    if len(set(names)) < len(names):
        repeated = next(name for name in names if names.count(name) > 1)
        raise RError(f"duplicated name '{repeated}' in data frame using '.'")
    if not all(names):
        raise RError("attempt to use zero-length variable name")
    return [Symbol(name) for name in names]


def update_formula(old: Call, new: Call) -> Call:
    """R's ``update``: ``new`` simplified, its dots standing for the two sides of ``old``."""
    old_response, response = response_of(old), response_of(new)
    if old_response is not None:
        response = fill_dot(response or DOT, old_response)
    response = None if response is NULL else response
    right = fill_dot(new.args[-1], old.args[-1])
    return expand_terms(make_formula(response, right, old.attr(".Environment"))).simplified()


def updated_terms(old: Call, new: Call) -> Terms:
    """Expanded afresh, since simplifying can reorder the variables and so change labels."""
    return expand_terms(update_formula(old, new))
