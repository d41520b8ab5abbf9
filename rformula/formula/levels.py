"""Holding a frame's factors to the levels in use, and new data to those of training."""

from collections.abc import Mapping, Sequence

import numpy as np

from rformula.formula.variables import data_class
from rformula.values import NULL, Character, Context, Integer, RError, RValue
from rformula.values.factors import (
    as_factor,
    codes_of,
    drop_unused_levels,
    is_factor,
    levels_of,
    make_factor,
)

_CATEGORICAL = ("factor", "ordered", "character")


def without_unused_levels(ctx: Context, columns: Mapping[str, RValue]) -> dict[str, RValue]:
    result = dict(columns)
    for name, column in columns.items():
        if column.attributes and is_factor(column):
            result[name] = dropped = drop_unused_levels(column)
            if dropped is not column and column.attr("contrasts"):
                ctx.warn(f"contrasts dropped from factor {name} due to missing levels", NULL)
    return result


def with_levels(
    ctx: Context, columns: Mapping[str, RValue], levels: Mapping[str, Sequence[str]]
) -> dict[str, RValue]:
    result = dict(columns)
    for name in filter(columns.__contains__, levels):
        column = columns[name]
        if isinstance(column, Character) or is_factor(column):
            result[name] = _recoded(name, as_factor(column), levels[name])
            if column.attr("contrasts"):
                ctx.warn(f"contrasts dropped from factor {name}", NULL)
        else:
            ctx.warn(f"variable '{name}' is not a factor")
    return result


def _recoded(name: str, factor: Integer, levels: Sequence[str]) -> Integer:
    if levels_of(factor) == list(levels) and None not in levels:
        kept = make_factor(np.empty(0, np.intp), levels, ordered=factor.inherits("ordered"))
        return factor.with_attributes(kept.attributes)
    factor = drop_unused_levels(factor)
    places: dict[str | None, int] = {level: code for code, level in enumerate(levels)}
    present = levels_of(factor)
    if unseen := ["NA" if level is None else level for level in present if level not in places]:
        known = ", ".join(map(str, levels[:10])) + (", ..." if len(levels) > 10 else "")
        raise RError(
            f"factor {name} has new level{'s' * (len(present) > 1)} {', '.join(unseen)}",
            hint=f"The model was fitted with the levels {known}.",
        )
    codes = np.array([*map(places.get, present), places.get(None, -1)])[codes_of(factor)]
    return make_factor(codes, levels, ordered=factor.inherits("ordered"))


def check_classes(fitted: Mapping[str, str], columns: Mapping[str, RValue]) -> None:
    """Refuse a variable whose kind differs from that in training."""
    supplied = {name: data_class(column) for name, column in columns.items() if name in fitted}
    wrong = [
        name
        for name, kind in supplied.items()
        if kind != fitted[name] and not (kind in _CATEGORICAL and fitted[name] in _CATEGORICAL)
    ]
    if len(wrong) == 1:
        raise RError(
            f"variable '{wrong[0]}' was fitted with type \"{fitted[wrong[0]]}\" but type "
            f'"{supplied[wrong[0]]}" was supplied'
        )
    if wrong:
        listed = ", ".join(f"\u2018{name}\u2019" for name in wrong)
        raise RError(f"variables {listed} were specified with different types from the fit")
