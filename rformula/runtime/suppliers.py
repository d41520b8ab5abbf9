"""The code that takes one parameter's value from a call, forcing and converting it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from rformula.runtime.arguments import Dots, LazyDots, Unread, Unsupported
from rformula.runtime.conversion import Converter, converter, function_named
from rformula.runtime.frames import CallSite
from rformula.runtime.matching import Match
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    MISSING,
    NULL,
    Character,
    Function,
    Promise,
    RError,
    Symbol,
)
from rformula.values.boxing import box
from rformula.values.environments import as_promise, expression_of, is_missing, value_of
from rformula.values.language import ArgumentNames

if TYPE_CHECKING:
    from rformula.runtime.interpreter import Interpreter

Supplier = Callable[["Interpreter", CallSite], Any]
REQUIRED = inspect.Parameter.empty


class Parameter(NamedTuple):
    python_name: str
    name: str | None
    """R's name; None for the session and the call site."""
    annotation: Any
    default: Any
    keyword_only: bool


def supplier_for(
    parameter: Parameter,
    sources: Mapping[str, int | None],
    match: Match,
    names: ArgumentNames,
    *,
    drops_gaps: bool,
) -> Supplier:
    name, annotation, default = parameter.name, parameter.annotation, parameter.default
    if name is None:
        return (lambda _, site: site) if annotation is CallSite else (lambda session, _: session)
    if name == "...":
        supplier = _dots_supplier(annotation, match.extra, names)
        return _dropping_gaps(annotation, match.extra, supplier) if drops_gaps else supplier

    def absent(interpreter: "Interpreter", site: CallSite) -> Any:
        if default is REQUIRED:
            raise RError(f'argument "{name}" is missing, with no default')
        return default

    source = sources[name]
    if source is None or annotation == Unsupported:
        return absent
    if annotation in (Promise, Promise | None):
        return lambda interpreter, site: (
            absent(interpreter, site)
            if site.args[source] is MISSING
            else as_promise(site.args[source])
        )
    convert = converter(annotation, name)
    if annotation in (Function, Function | None):
        return _function_supplier(source, convert, absent, default is not REQUIRED)

    def supply(interpreter: "Interpreter", site: CallSite) -> Any:
        value = site.args[source]
        if isinstance(value, Promise):
            if value.value is not None:
                return convert(value.value, interpreter)
            if default is not REQUIRED and type(value.expr) is Symbol and is_missing(value):
                return default
            return convert(value.run(), interpreter)
        return absent(interpreter, site) if value is MISSING else convert(value, interpreter)

    return supply


def after_forcing(places: Sequence[int], supplier: Supplier) -> Supplier:
    def supply(interpreter: "Interpreter", site: CallSite) -> Any:
        for place in places:
            if not is_missing(site.args[place]):
                value_of(site.args[place])
        return supplier(interpreter, site)

    return supply


def _function_supplier(
    source: int, convert: Converter, absent: Supplier, is_optional: bool
) -> Supplier:
    """As ``match.fun``: after ``sd <- 2``, ``apply(m, 2, sd)`` still means the function."""

    def supply(interpreter: "Interpreter", site: CallSite) -> Any:
        argument = site.args[source]
        if argument is MISSING or (is_optional and is_missing(argument)):
            return absent(interpreter, site)
        value, expr = value_of(argument), expression_of(argument)
        is_name = isinstance(value, Character | Symbol) and len(value) == 1
        if isinstance(expr, Symbol) and not (
            isinstance(value, Function) or is_name or value is NULL
        ):
            value = function_named(expr.name, interpreter)
        if not (isinstance(value, Function) or is_name or (is_optional and value is NULL)):
            raise RError(f"'{deparse_line(expr)}' is not a function, character or symbol")
        return convert(value, interpreter)

    return supply


def _dropping_gaps(kind: type, places: Sequence[int], usual: Supplier) -> Supplier:
    """In R an empty argument, as after a trailing comma, would take one of the ``in_dots``."""

    def supply(interpreter: "Interpreter", site: CallSite) -> Any:
        given = [place for place in places if site.args[place] is not MISSING]
        if len(given) == len(places):
            return usual(interpreter, site)
        last = max((place for place in given if not site.names[place]), default=-1)
        kept = [p for p in places if p in given or (p < last and not site.names[p])]
        return _dots_supplier(kind, kept, site.names)(interpreter, site)

    return supply


def _dots_supplier(kind: type, places: Sequence[int], all_names: ArgumentNames) -> Supplier:
    names = tuple(all_names[place] for place in places)
    if kind is Unread:
        return lambda interpreter, _: interpreter.pass_over(names) if names else None
    if kind is LazyDots:
        return lambda _, site: LazyDots([as_promise(site.args[place]) for place in places], names)

    def supply(_: "Interpreter", site: CallSite) -> Dots:
        args, values = site.args, []
        for place in places:
            value = args[place]
            if isinstance(value, Promise):
                if value.value is not None:
                    value = value.value
                elif site.name[0] == "[" and is_missing(value):  # x[i, j] with i left out
                    value = MISSING
                else:
                    value = value.run()
            elif value is MISSING and site.name[0] != "[":
                raise RError(f"argument {place + 1} is empty")
            values.append(box(value))
        return Dots(values, names)

    return supply
