"""Passing R's ``...`` to the keyword parameters of the functions in the geom and scale tables."""

import functools
import typing
from collections.abc import Callable, Mapping
from typing import Any

from rformula.plots.ggplot.geoms import keyword_names
from rformula.runtime.binding import Dots, Interpreter, unsupported_argument
from rformula.runtime.conversion import Converter, converter
from rformula.runtime.matching import match_arguments
from rformula.values import NULL, RError, RValue

Python = Callable[..., Any] | None
_MOST_POINTS = 10_000_000


def python_name(name: str) -> str:
    return name.replace(".", "_").replace("color", "colour")


def is_waiver(value: RValue) -> bool:
    return value.inherits("waiver")


@functools.cache
def converters(function: Python) -> dict[str, Converter]:
    hints = typing.get_type_hints(function) if function else {}
    names = [name for name in keyword_names(function) if not name.startswith("_")]
    return {name: converter(hints[name], name.replace("_", ".")) for name in names}


def converted(ctx: Interpreter, given: Mapping[str, RValue], *functions: Python) -> dict[str, Any]:
    """Those of the arguments that the functions take. A waiver leaves the default."""
    found = {}
    for function in functions:
        for name, convert in converters(function).items():
            if name in given and not is_waiver(given[name]):
                has_default = name in (getattr(function, "__kwdefaults__", None) or {})
                is_loose = typing.get_type_hints(function)[name] is RValue
                if given[name] is not NULL or is_loose or not has_default:
                    found[name] = convert(given[name], ctx)
                if name in ("n", "segments") and not 1 <= found.get(name, 1) <= _MOST_POINTS:
                    raise RError(f"`{name}` must be a whole number from 1 to {_MOST_POINTS}.")
            elif name not in (getattr(function, "__kwdefaults__", None) or {}):
                raise RError(f'argument "{name.replace("_", ".")}" is missing, with no default')
    return found


def matched(title: str, dots: Dots, *functions: Python) -> dict[str, RValue]:
    """By R's rules, as if the functions' keywords were the formals of one function."""
    formals = list(dict.fromkeys(name for x in functions for name in converters(x)))
    match = match_arguments(formals, tuple(name and python_name(name) for name in dots.names))
    if match.extra:
        raise unsupported_argument(title, dots.names[match.extra[0]])
    places = zip(formals, match.sources, strict=True)
    return {name: dots.values[place] for name, place in places if place is not None}
