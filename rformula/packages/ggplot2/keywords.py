"""Passing R's ``...`` to the keyword parameters of the functions in the geom and scale tables."""

import functools
import math
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rformula.packages.grid import POINTS_PER_PANEL, points_of
from rformula.plots.ggplot.geoms import keyword_names
from rformula.plots.ggplot.spec import Length, Share
from rformula.runtime.binding import Dots, Interpreter, unsupported_argument
from rformula.runtime.conversion import Converter, converter
from rformula.runtime.matching import match_arguments
from rformula.values import NULL, Function, RError, RValue

Python = Callable[..., Any] | None
_WITH_UNDERSCORES = (
    "check_overlap", "contour_var", "date_breaks", "date_labels", "date_minor_breaks",
    "draw_quantiles", "key_glyph", "largest_with_cents", "max_size", "minor_breaks", "scale_cut",
    "style_negative", "style_positive",
)  # fmt: skip
_MOST_POINTS = 100_000


def python_name(name: str) -> str:
    return name.replace(".", "_").replace("color", "colour")


def r_name(name: str) -> str:
    return name if name in _WITH_UNDERSCORES else name.replace("_", ".")


def is_waiver(value: RValue) -> bool:
    return value.inherits("waiver")


def _converter(hint: Any, name: str) -> Converter:
    if hint == Length:
        return lambda value, _: points_of(value)[0]
    if hint == Share:
        return lambda value, _: points_of(value, "npc")[0] / POINTS_PER_PANEL
    return converter(hint, r_name(name))


@functools.cache
def _hints(function: Python) -> dict[str, Any]:
    hints = typing.get_type_hints(function, include_extras=True) if function else {}
    return {name: hints[name] for name in keyword_names(function) if not name.startswith("_")}


def keywords(*functions: Python) -> list[str]:
    return list(dict.fromkeys(name for function in functions for name in _hints(function)))


def _check_numbers(name: str, value: Any) -> None:
    numbers = value if isinstance(value, list) else [value]
    if name == "coef" and value == math.inf:
        return
    if any(x is None or (isinstance(x, float) and not math.isfinite(x)) for x in numbers):
        raise RError(f"`{r_name(name)}` must be finite.")
    if name in ("n", "segments") and not 1 <= value <= _MOST_POINTS:
        raise RError(f"`{name}` must be a whole number from 1 to {_MOST_POINTS}.")


def converted(ctx: Interpreter, given: Mapping[str, RValue], *functions: Python) -> dict[str, Any]:
    """Those of the arguments that the functions take. A waiver or NULL leaves the default."""
    found = {}
    for function in functions:
        defaults = getattr(function, "__kwdefaults__", None) or {}
        for name, hint in _hints(function).items():
            if name not in given or is_waiver(given[name]):
                if name not in defaults:
                    raise RError(f'argument "{r_name(name)}" is missing, with no default')
            elif given[name] is not NULL or hint is RValue or name not in defaults:
                if isinstance(given[name], Function) and hint == list[float] | None:
                    raise unsupported_argument(ctx.site.name, r_name(name), "a function")
                found[name] = _converter(hint, name)(given[name], ctx)
                _check_numbers(name, found[name])
    return found


def matched(
    title: str, dots: Dots, positional: Sequence[str], *functions: Python
) -> dict[str, RValue]:
    """By R's rules. The functions' other keywords need a name, which may be cut short."""
    known = keywords(*functions)
    formals = list(dict.fromkeys([*positional, *known]))
    match = match_arguments(formals, tuple(name and python_name(name) for name in dots.names))
    if match.extra:
        raise unsupported_argument(title, dots.names[match.extra[0]])
    places = {k: x for k, x in zip(formals, match.sources, strict=True) if x is not None}
    for name, place in places.items():
        if name not in known:
            raise unsupported_argument(title, r_name(name))
        if name not in positional and not dots.names[place]:
            raise unsupported_argument(title, None)
    return {name: dots.values[place] for name, place in places.items()}
