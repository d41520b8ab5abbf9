"""Making factors from any vector, and changing and crossing their levels."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from rformula.values.base import NULL, Array, RValue
from rformula.values.coercion import as_character, coerce
from rformula.values.context import Context, warn
from rformula.values.dispatching import elements_at, sortable, texts_of
from rformula.values.errors import RError, UnsupportedError
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of, make_factor
from rformula.values.groups.grouping import group_rows
from rformula.values.operators.comparison import compare
from rformula.values.operators.recycling import recycle
from rformula.values.sequences import check_length
from rformula.values.vectors import (
    NA_INTEGER,
    NA_REAL,
    Atomic,
    Character,
    Complex,
    Double,
    Integer,
    List,
    Logical,
    Raw,
    Vector,
)

Labels = list[str | None]


KEPT_BY_UNIQUE = ("factor", "Date", "POSIXct", "difftime")


def _loses_labels(ctx: Context, x: RValue) -> bool:
    """R takes the levels from ``unique(x)``, which may drop the class that spells the values."""
    if not isinstance(x, Atomic) or any(map(x.inherits, KEPT_BY_UNIQUE)):
        return False
    return bool(ctx.find_method("as.character", x)) and not ctx.find_method("unique", x)


def labelled_codes(ctx: Context, x: RValue, *, sort: bool = True) -> tuple[Array, Labels]:
    """Codes for the elements, and the text of each code. NA has a code too."""
    if x is NULL:
        x = Character.of([])
    if isinstance(x, List) and not x.is_object:
        x = x if sort else texts_of(ctx, x)
    groups = group_rows([sortable(ctx, x)], sort=sort)
    if sort and isinstance(x, List | Raw) and not x.is_object and len(x) > 1:
        raise RError(f"unimplemented type '{x.type_name}' in 'orderVector1'\n")
    if sort and x.is_object and _loses_labels(ctx, x):
        raise UnsupportedError(
            f"rformula does not make a factor of class '{x.classes[0]}', whose values R would lose",
            hint="Use as.character() first.",
        )
    return groups.codes, texts_of(ctx, elements_at(ctx, x, groups.first)).to_list()


def recoded(codes: Array, old: Sequence[str | None], new: Sequence[str | None]) -> Array:
    """Codes into ``old`` as codes into ``new``; -1 stays, and stands for labels that are gone."""
    places = {label: code for code, label in reversed(list(enumerate(new)))}
    changed: Array = np.array([*(places.get(label, -1) for label in old), -1], np.int32)[codes]
    return changed


def _spelled_like(other: RValue, x: RValue, labels: Labels) -> Labels:
    """Logicals and integers meet other numbers by value, so that TRUE falls in the level 1."""
    if x.is_object or other.is_object or not isinstance(x, Logical | Integer):
        return labels
    if isinstance(other, Logical):
        return [{"0": "FALSE", "1": "TRUE"}.get(label or "", label) for label in labels]
    if not isinstance(other, Integer | Double | Complex) or other.rank <= x.rank:
        return labels
    return as_character(coerce(coerce(Character.of(labels), type(x)), type(other))).to_list()


def factor_of(
    ctx: Context, x: RValue, levels: RValue | None = None, exclude: RValue | None = None
) -> Integer:
    """``factor(x, levels, exclude = exclude)``; None stands for an argument's default."""
    codes, labels = labelled_codes(ctx, x, sort=levels is None)
    wanted = list(dict.fromkeys(labels)) if levels is None else texts_of(ctx, levels).to_list()
    if levels is not None:
        labels = _spelled_like(levels, x, labels)
    if exclude is None:
        excluded: set[str | None] = {None}
    else:
        like = x if levels is None else levels
        unwanted = set(texts_of(ctx, exclude).data)
        spelled = zip(wanted, _spelled_like(exclude, like, wanted), strict=True)
        excluded = {label for label, text in spelled if text in unwanted}
    wanted = [label for label in wanted if label not in excluded]
    names = x.names_vector if isinstance(x, Vector) and not x.inherits("POSIXlt") else None
    factor = make_factor(recoded(codes, labels, wanted), wanted, ordered=x.inherits("ordered"))
    return (
        factor.with_attributes({"names": names, **(factor.attributes or {})}) if names else factor
    )


def to_factor(ctx: Context, x: RValue) -> Integer:
    """``as.factor``, for classed vectors too."""
    return as_factor(x) if is_factor(x) else factor_of(ctx, x)


def check_distinct(levels: Sequence[str | None]) -> None:
    seen = set()
    for place, level in enumerate(levels, 1):
        if level in seen:
            raise RError(f"factor level [{place}] is duplicated")
        seen.add(level)


def with_codes(factor: RValue, codes: Array, levels: Sequence[str | None]) -> Integer:
    """The factor with other codes and levels, and its other attributes."""
    data = np.where(codes < 0, NA_INTEGER, codes + 1).astype(np.int32)
    return Integer(data, factor.attributes).with_attr("levels", Character.of(levels))


def relabelled(factor: Integer, labels: Labels, levels: Labels | None = None) -> Integer:
    """The factor with a new label for each level. Levels with the same label merge."""
    levels = list(dict.fromkeys(labels)) if levels is None else levels
    return with_codes(factor, recoded(codes_of(factor), labels, levels), levels)


def rearranged(factor: Integer, levels: Labels) -> Integer:
    """The same values under levels in another order."""
    return relabelled(factor.with_attr("contrasts", None), levels_of(factor), levels)


def with_na_level(factor: Integer, always: bool) -> Integer:
    """``addNA``: NA as a level of its own, if there is any or ``always``."""
    codes, levels = codes_of(factor), levels_of(factor)
    if not always and not (codes < 0).any():
        return factor
    levels += [None] * (None not in levels)
    return with_codes(factor, np.where(codes < 0, levels.index(None), codes), levels)


def grouping_factor(
    ctx: Context, f: RValue, *, drop: bool = False, separator: str = ".", lexical: bool = False
) -> Integer:
    """The ``f`` of ``split`` as one factor; a list of factors is crossed."""
    if isinstance(f, List) and not f.inherits("POSIXlt"):
        if not len(f):
            raise RError("No factors specified")
        return crossed([to_factor(ctx, x) for x in f.data], separator, drop=drop, lexical=lexical)
    return factor_of(ctx, f) if drop else to_factor(ctx, f)


def assign_levels(factor: Integer, value: RValue) -> Integer:
    """``levels(factor) <- value``; a list maps each new level to old ones."""
    old = levels_of(factor)
    if isinstance(value, List):
        new = {label: name for name, group in value.items() for label in as_character(group).data}
        levels = list(dict.fromkeys(value.names or []))
        return relabelled(factor, [new.get(label, label) for label in old], levels)
    if len(value) < len(old):
        raise RError("number of levels differs")
    labels = as_character(value).to_list()
    return relabelled(factor, labels, [x for x in dict.fromkeys(labels) if x is not None])


def cell_codes(factors: Sequence[Integer]) -> Array:
    """The cell of each element in the crossing, first factor fastest; -1 if any is NA."""
    cells, stride = codes_of(factors[0]).astype(np.intp), 1
    for before, factor in pairwise(factors):
        stride *= len(before.attr("levels") or ())
        codes = codes_of(factor).astype(np.intp)
        cells = np.where((cells < 0) | (codes < 0), -1, cells + stride * codes)
    return cells


def crossed(
    factors: Sequence[Integer], separator: str = ".", *, drop: bool = False, lexical: bool = False
) -> Integer:
    """``interaction``: the first factor varies fastest, or if ``lexical`` the last."""
    length = max(map(len, factors)) if all(map(len, factors)) else 0
    if length and any(length % len(factor) for factor in factors):
        warn("longer object length is not a multiple of shorter object length")
    factors = [Integer(recycle(factor.data, length), factor.attributes) for factor in factors]
    codes = np.array([codes_of(factor) for factor in factors])
    levels = [levels_of(factor) for factor in factors]
    slowest_first = slice(None, None, 1 if lexical else -1)
    known = (codes >= 0).all(axis=0)
    cells = np.full(length, -1)
    combinations: Any
    if drop:
        groups = group_rows([Integer.of(row[known]) for row in codes[slowest_first]], sort=True)
        cells[known], combinations = groups.codes, codes[:, known][:, groups.first]
    else:
        extents = [len(labels) for labels in levels[slowest_first]]
        check_length(math.prod(extents))
        combinations = np.indices(extents).reshape(len(extents), -1)[slowest_first]
        if known.any():
            cells[known] = np.ravel_multi_index(tuple(codes[slowest_first][:, known]), extents)
    parts = [
        ["NA" if labels[code] is None else labels[code] for code in row.tolist()]
        for labels, row in zip(levels, combinations, strict=True)
    ]
    names: Labels = [separator.join(words) for words in zip(*parts, strict=True)]
    return relabelled(make_factor(cells, names), names)


def compare_factors(ctx: Context, operator: str, left: RValue, right: RValue) -> RValue:
    """``==`` and ``!=``, by label; an NA level is a label like any other."""
    is_checked = is_factor(left) and is_factor(right) and len(left) != 1  # one value is a label
    if is_checked and set(levels_of(left)) != set(levels_of(right)):
        raise RError("level sets of factors are different")
    factor, other = (left, right) if is_factor(left) else (right, left)
    if is_factor(factor) and isinstance(other, Atomic) and len(other) == 1 and not other.is_object:
        if other.is_na()[0]:
            return Logical.missing(len(factor))
        by_level = compare(operator, _level_texts(factor), other.with_attr("names", None))
        return Logical(np.append(by_level.data, Logical.missing().data)[codes_of(factor)])
    sides = [
        Character(np.append(_level_texts(x).data, [None])[codes_of(x)]) if is_factor(x) else x
        for x in (left, right)
    ]
    if isinstance(other, Double) and not other.is_object:  # NaN is missing here, and no label
        sides[other is right] = Double(
            np.where(other.is_na(), NA_REAL, other.data), other.attributes
        )
    if isinstance(other, List) and not other.is_object:
        sides[other is right] = List(
            np.where(other.is_na(), List.of([Character.missing()]).data, other.data),
            other.attributes,
        )
    return ctx.call(operator, *sides)


def _level_texts(factor: RValue) -> Character:
    return Character.of(["  NA " if level is None else level for level in levels_of(factor)])
