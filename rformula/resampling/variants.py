"""A workflow's arguments in every combination of their values."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rformula.resampling.workflows import Arguments
from rformula.values import (
    Integer,
    List,
    Record,
    RError,
    RValue,
    Vector,
)
from rformula.values.indexing.extraction import element
from rformula.values.text.patterns import compile_pattern

_MAX_VARIANTS = 100_000


def parameter_list(pairs: Arguments) -> List:
    names = [name for name, _ in pairs]
    return List.of([value for _, value in pairs], names if any(names) else None)


class _Axis(NamedTuple):
    argument: int
    member: int | None
    """Of a list argument."""
    values: list[RValue]


def _is_opened(value: RValue) -> bool:
    """Whether its members are axes. Those of a frame or a fitted model are not."""
    return isinstance(value, List) and not value.is_object


def _axes(arguments: Arguments, whole: Sequence[str]) -> list[_Axis]:
    patterns, axes = [compile_pattern(pattern) for pattern in whole], []
    for place, (name, value) in enumerate(arguments):
        members: list[tuple[int | None, str, RValue]] = [(None, name, value)]
        if isinstance(value, List) and _is_opened(value):
            members = [
                (m, f"{name}.{label}", item) for m, (label, item) in enumerate(value.items())
            ]
        for member, label, item in members:
            is_whole = any(pattern.search(label) for pattern in patterns)
            is_model = isinstance(item, Record) and item.is_object
            if isinstance(item, Vector) and len(item) > 1 and not (is_whole or is_model):
                values = [element(item, [Integer.of([n + 1])]) for n in range(len(item))]
                axes.append(_Axis(place, member, values))
    return axes


def _variant(arguments: Arguments, axes: Sequence[_Axis], choice: Iterable[RValue]) -> List:
    chosen = list(arguments)
    for (place, member, _), value in zip(axes, choice, strict=True):
        name, given = chosen[place]
        if isinstance(given, List) and member is not None:
            items = given.data.copy()
            items[member] = value
            value = List(items, given.attributes)
        chosen[place] = name, value
    lists_first = sorted(range(len(chosen)), key=lambda place: not _is_opened(arguments[place][1]))
    return parameter_list([chosen[place] for place in lists_first])


def numbered(stems: Sequence[str]) -> list[str]:
    """Names that occur more than once get .v1, .v2 and so on."""
    totals, seen, names = Counter(stems), Counter[str](), []
    for stem in stems:
        seen[stem] += 1
        names.append(f"{stem}.v{seen[stem]}" if totals[stem] > 1 else stem)
    return names


def variants_of(arguments: Arguments, whole: Sequence[str]) -> list[List]:
    """The first axis varies fastest. Arguments that match a pattern of ``whole`` are no axes."""
    axes = _axes(arguments, whole)
    if math.prod(len(axis.values) for axis in axes) > _MAX_VARIANTS:
        raise RError(f"there would be more than {_MAX_VARIANTS} variants")
    choices = itertools.product(*(axis.values for axis in reversed(axes)))
    return [_variant(arguments, axes, reversed(choice)) for choice in choices]
