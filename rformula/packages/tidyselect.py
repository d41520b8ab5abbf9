"""Helpers that choose columns by their names. dplyr and tidyr offer them too."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.tidy.lambdas import as_function
from rformula.tidy.messages import absent, described
from rformula.tidy.selection import Selecting, names_on_offer
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    Function,
    Integer,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_integer,
    as_logical,
)
from rformula.values.combination import combine
from rformula.values.factors import is_factor
from rformula.values.groups.grouping import match


def _positions(flags: Iterable[Iterable[bool]]) -> Integer:
    """The names that meet the first pattern, then the further ones that meet the next."""
    return Integer.of(
        dict.fromkeys(place for row in flags for place, flag in enumerate(row, 1) if flag)
    )


def _patterns(match: RValue) -> list[str]:
    if not isinstance(match, Character) or not all(match.data):
        problem = "`match` must be a character vector of non empty strings."
        raise RError(problem, call=Call.to("check_match"))
    return match.to_list()


@r_function("starts_with", "ends_with", "contains")
def by_text(
    ctx: Context,
    site: CallSite,
    match: RValue,
    ignore_case: bool = True,
    vars: list[str] | None = None,
) -> Integer:
    fold = str.lower if ignore_case else str
    test: Any = {"starts_with": str.startswith, "ends_with": str.endswith}.get(
        site.name, str.__contains__
    )
    names = [fold(name) for name in vars or names_on_offer(ctx, site.name)]
    return _positions([test(name, fold(text)) for name in names] for text in _patterns(match))


@r_function("matches")
def matches(
    ctx: Context,
    match: RValue,
    ignore_case: bool = True,
    perl: bool = False,
    vars: list[str] | None = None,
) -> Integer:
    if match.inherits("stringr_pattern"):
        raise UnsupportedError("rformula's matches() takes no stringr pattern")
    names = Character.of(vars or names_on_offer(ctx, "matches"))
    options = {"ignore.case": ignore_case, "perl": perl}
    return _positions(
        as_logical(ctx.call("grepl", pattern, names, **options)).is_true()
        for pattern in _patterns(match)
    )


@r_function("num_range")
def num_range(
    ctx: Context, prefix: Character, range: list[int], suffix: str = "", width: int | None = None
) -> Integer:
    numbers = Character.of(f"{number:0{max(width or 0, 0)}}" for number in range)
    return any_of(ctx, as_character(ctx.call("paste0", prefix, numbers, suffix)))


@r_function("everything")
def everything(ctx: Context) -> Integer:
    return Integer.of(np.arange(len(names_on_offer(ctx, "everything"))) + 1)


@r_function("last_col")
def last_col(ctx: Context, offset: int = 0) -> int:
    count = len(names_on_offer(ctx, "last_col"))
    if offset >= count:
        raise RError(f"`offset` ({offset}) must be smaller than the number of columns ({count}).")
    return count - offset


@r_function("all_of")
def all_of(ctx: Context, x: RValue) -> RValue:
    """The columns with these names, all of which must exist."""
    if isinstance(x, Character) and ctx.state(Selecting).stack:
        names = {None, *names_on_offer(ctx, "all_of")}
        if unknown := [name for name in x.data if name not in names]:
            raise absent(unknown, "subset", "element")
    return x


@r_function("any_of")
def any_of(ctx: Context, x: Vector) -> Integer:
    """The columns with these names, leaving out those that do not exist."""
    names = Character.of(names_on_offer(ctx, "any_of"))
    places = (
        as_integer(x).data - 1 if isinstance(x, Number) and not is_factor(x) else match(x, names)
    )
    if isinstance(x, Number) and (as_integer(x).data < 0).any():
        raise RError("Selections can't have negative or missing values.")
    found = np.flatnonzero((places >= 0) & (places < len(names)))
    return Integer.of(places[found] + 1, x.names and [x.names[place] for place in found])


@r_function("one_of", lacks=[".vars"])
def one_of(ctx: Context, dots: Dots) -> Integer:
    for place, value in enumerate(dots, 1):
        if isinstance(value, Number) and not is_factor(value):
            kind = described(value, literal=False)
            raise RError(f"Input {place} must be a vector of column names, not {kind}.")
    wanted = as_character(combine([*map(as_character, dots)], use_names=False))
    if unknown := [
        f"`{name}`" for name in wanted.data if name not in names_on_offer(ctx, "one_of")
    ]:
        ctx.warn(f"Unknown columns: {', '.join(unknown)}", NULL)
    return any_of(ctx, wanted)


@r_function("where")
def where(ctx: Context, site: CallSite, fn: RValue) -> Function:
    """The columns for which a function gives TRUE."""
    return as_function(ctx, fn, site.env)
