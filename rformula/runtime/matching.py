"""R's argument matching: by exact name, then by prefix, then by position.

The outcome depends only on the names, so callers compute it once for each shape of call.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rformula.runtime.frames import CallSite
from rformula.runtime.variables import dots_in
from rformula.syntax.deparser import deparse_line
from rformula.values import MISSING, Call, Promise, RError, Symbol
from rformula.values.environments import expression_of
from rformula.values.language import DOTS, ArgumentNames


class Match(NamedTuple):
    sources: tuple[int | None, ...]
    """For each formal, the place of its argument. None if it has none, and for ``...``."""
    extra: tuple[int, ...]
    """The places of the arguments left over, which go to ``...`` if there is one."""


def match_arguments(formals: Sequence[str], names: ArgumentNames) -> Match:
    before_dots = formals.index("...") if "..." in formals else len(formals)
    sources: list[int | None] = [None] * len(formals)

    def bind(formal: int, place: int) -> None:
        if sources[formal] is not None:
            raise RError(
                f'formal argument "{formals[formal]}" matched by multiple actual arguments'
            )
        sources[formal] = place

    for place, name in enumerate(names):
        if name in formals and name != "...":
            bind(formals.index(name), place)
    still_open = [formal for formal in range(before_dots) if sources[formal] is None]
    for place, name in enumerate(names):
        if name and place not in sources:
            starts = [formal for formal in still_open if formals[formal].startswith(name)]
            if len(starts) > 1:
                raise RError(f"argument {place + 1} matches multiple formal arguments")
            if starts:
                bind(starts[0], place)
    unnamed = (place for place, name in enumerate(names) if not name)
    for formal in range(before_dots):
        if sources[formal] is None:
            sources[formal] = next(unnamed, None)
    used = set(sources)
    return Match(tuple(sources), tuple(p for p in range(len(names)) if p not in used))


def unused_message(args: Sequence[Any], names: ArgumentNames, places: Sequence[int]) -> str:
    unused = Call.to("f", *[expression_of(args[place]) for place in places])
    text = deparse_line(Call(unused.function, unused.args, [names[place] for place in places]))[1:]
    return f"unused argument{'s' * (len(places) > 1)} {text if len(text) < 500 else '(...)'}"


def matched_call(
    call: Call, formals: Sequence[str], args: Sequence[Any], names: ArgumentNames
) -> Call:
    """``match.call()``: the arguments under their full names, in the order of the formals."""
    match = match_arguments(formals, names)
    if match.extra and "..." not in formals:
        raise RError(unused_message(args, names, match.extra))
    placed: list[tuple[str | None, int]] = []
    for formal, source in zip(formals, match.sources, strict=True):
        if formal == "...":
            placed += [(names[place], place) for place in match.extra]
        elif source is not None and args[source] is not MISSING:
            placed.append((formal, source))
    exprs = [expression_of(args[place]) for _, place in placed]
    return Call(call.function, exprs, [name for name, _ in placed])


def arguments_as_written(site: CallSite) -> list[Any]:
    """A call's arguments, where code that came through ``...`` shows as ``..1``, ``..2``."""
    args = list(site.args)
    if DOTS in site.call.args and site.env.holder("..."):
        for number, passed in enumerate(dots_in(site.env).args, 1):
            if isinstance(passed, Promise) and isinstance(passed.expr, Symbol | Call):
                args = [Symbol(f"..{number}") if arg is passed else arg for arg in args]
    return args
