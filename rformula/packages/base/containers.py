"""Making and flattening vectors and lists."""

import numpy as np

from rformula.runtime.binding import Dots, r_function
from rformula.values import NULL, Expression, List, Pairlist, RValue
from rformula.values.combination import combine
from rformula.values.factors import codes_of, is_factor, levels_of, make_factor


@r_function("c", internal=True)
def c(dots: Dots, recursive: bool = False, use_names: bool = True) -> RValue:
    return combine(dots.values, dots.names, recursive=recursive, use_names=use_names)


@r_function("c.factor")
def c_factor(dots: Dots, recursive: bool = True) -> RValue:
    joined = combine(dots.values, dots.names, recursive=recursive)
    factors = [value for value in dots if is_factor(value)]
    if len(factors) < sum(value is not NULL for value in dots):
        return joined
    levels = list(dict.fromkeys(level for factor in factors for level in levels_of(factor)))
    places = {level: code for code, level in enumerate(levels)}
    codes = [np.array([*map(places.get, levels_of(f)), -1])[codes_of(f)] for f in factors]
    ordered = all(f.inherits("ordered") and levels_of(f) == levels for f in factors)
    result = make_factor(np.concatenate(codes), levels, ordered=ordered)
    return result.with_attr("names", joined.attr("names"))


@r_function("list")
def list_(dots: Dots) -> List:
    return List.of(dots.values, [name or "" for name in dots.names] if any(dots.names) else None)


@r_function("pairlist")
def pairlist(dots: Dots) -> RValue:
    items = list_(dots)
    return Pairlist(items.data, items.attributes) if len(items) else NULL


def _holds_only_factors(x: RValue) -> bool:
    pending = [x]  # not recursion: a linked list may be deeper than the C stack
    while pending:
        if isinstance(item := pending.pop(), List) and len(item):
            pending += item.data.tolist()
        elif not is_factor(item):
            return False
    return True


@r_function("unlist", internal=True)
def unlist(x: RValue, recursive: bool = True, use_names: bool = True) -> RValue:
    if not isinstance(x, List) or isinstance(x, Expression):
        return x
    items = x.data.tolist()
    if recursive and any(isinstance(item, List) for item in items) and _holds_only_factors(x):
        items = [unlist(item) for item in items]
    if items and all(map(is_factor, items)):
        joined = c_factor(Dots(items, tuple(x.names or [None] * len(items))))
        unordered = joined.with_attr("class", make_factor(np.empty(0), []).attr("class"))
        return unordered if use_names else unordered.with_attr("names", None)
    return combine(items, x.names, recursive=recursive, use_names=use_names, names_can_be_na=True)
