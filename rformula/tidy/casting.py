"""The tidyverse's stricter rules for joining vectors and changing their type.

Logicals, integers and doubles join, and so do text and factors, or dates and times. A logical
vector of nothing but NA joins anything. Any other mixture is an error.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from rformula.tidy.messages import type_text
from rformula.tidy.vectors import (
    check_vector,
    is_unspecified,
    missing_like,
    recycled,
    without_na_names,
)
from rformula.values import (
    NULL,
    Array,
    Character,
    Complex,
    Context,
    Integer,
    List,
    Logical,
    Number,
    RError,
    RValue,
    Vector,
    as_character,
    coerce,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, drop_attributes
from rformula.values.combination import combine
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import (
    column_names,
    is_frame,
    is_table_shaped,
    make_frame,
    row_count,
    take_column_rows,
)
from rformula.values.frames.binding import stack_factors
from rformula.values.frames.tibbles import TIBBLE_CLASSES

_TRANSPARENT = ("AsIs", "ts", "table", "glue")

Labeller = Callable[[int], str]
"""What an error calls the value at a zero-based place."""


def dotted(place: int) -> str:
    return f"..{place + 1}"


def _family(value: Vector) -> str:
    if is_frame(value):
        return "frame"
    if isinstance(value, Character) or is_factor(value):
        return "text"
    if value.inherits("Date") or value.inherits("POSIXt"):
        return "time"
    classes = [name for name in value.classes if name not in _TRANSPARENT]
    if isinstance(value, List) or not classes:
        return "number" if isinstance(value, Number | Complex) else value.type_name
    return classes[0]


def can_join(values: Iterable[Vector]) -> bool:
    return len({_family(value) for value in values if not is_unspecified(value)}) <= 1


def one_way_table(counts: RValue) -> RValue:
    """A table stays one when it is cut or joined, and prints as one in a tibble."""
    return counts.with_attributes(
        {"dim": Integer.of([len(counts)]), "class": Character.of(["table"])}
    )


def concatenate(ctx: Context, values: Iterable[RValue], label: Labeller = dotted) -> RValue:
    """The values end to end, as their common type."""
    given = list(values)
    parts: list[Any] = [value for value in given if value is not NULL]
    if not parts:
        return NULL
    kind = type(parts[0])
    if issubclass(kind, Vector) and all(type(x) is kind and x.attributes is None for x in parts):
        return parts[0] if len(parts) == 1 else kind(np.concatenate([x.data for x in parts]))
    if all(isinstance(x, Number) and x.attributes is None for x in parts):
        return combine(parts)
    typed = [part for part in parts if not is_unspecified(check_vector(part, "Each value"))]
    if len(parts) == 1 or not typed:
        return parts[0] if len(parts) == 1 else combine(parts)
    model, family = typed[0], _family(typed[0])
    for part in typed:
        if _family(part) != family or (family == "text" and _are_ordered_apart(model, part)):
            sides = (f"`{label(given.index(x))}` {type_text(x)}" for x in (model, part))
            raise RError(f"Can't combine {' and '.join(sides)}.")
    parts = [missing_like(model, len(x)) if is_unspecified(x) else x for x in parts]
    if family == "frame":
        return stack_frames(ctx, parts)
    if any(map(is_table_shaped, parts)):
        return _stacked_matrices(ctx, parts)
    if family == "text":
        return _joined_text(parts)
    if family == "time" and any(part.inherits("POSIXt") for part in parts):
        return ctx.call("c", *(ctx.call("as.POSIXct", part) for part in parts))
    if family == "difftime":
        return ctx.call("c", *parts)
    joined = combine(parts)
    if family == "time":
        return joined.with_attr("class", Character.of(["Date"]))
    if all(part.inherits("table") for part in parts):
        return one_way_table(joined)
    if any(part.dim for part in parts) and not any(part.is_object for part in parts):
        return ctx.call("as.array", joined)
    if (
        all(part.classes == model.classes for part in parts)
        and model.is_object
        and family != "number"
    ):
        return joined.with_attributes(
            (joined.attributes or {}) | (drop_attributes(model, *SHAPE_ATTRIBUTES) or {})
        )
    return joined


def _stacked_matrices(ctx: Context, parts: Sequence[Vector]) -> RValue:
    """A vector, or a matrix of one column, spreads over all the columns."""
    widths = [math.prod((part.dim or ())[1:]) for part in parts]
    spread = [
        ctx.call("matrix", part, len(part), max(widths))
        if width == 1 and (max(widths) > 1 or not is_table_shaped(part))
        else part
        for part, width in zip(parts, widths, strict=True)
    ]
    return ctx.call("rbind", *spread)


def _are_ordered_apart(first: Vector, other: Vector) -> bool:
    """An ordered factor joins text, but no factor of another order."""
    ordered = {x.inherits("ordered") for x in (first, other)}
    if True not in ordered or not is_factor(first) or not is_factor(other):
        return False
    return False in ordered or levels_of(first) != levels_of(other)


def _joined_text(parts: Sequence[Vector]) -> RValue:
    if not all(map(is_factor, parts)):
        return combine([as_character(part) for part in parts])
    return stack_factors(parts, [True] * len(parts), parts[0].inherits("ordered"))


def stack_frames(ctx: Context, frames: Sequence[List], label: Labeller = dotted) -> List:
    """The frames' rows. A column that one of them lacks is NA there."""
    tables = [dict(frame.items()) for frame in frames]
    heights = [row_count(frame) for frame in frames]
    models = {name: column for table in reversed(tables) for name, column in table.items()}

    def stacked(name: str) -> RValue:
        parts = [
            table.get(name) or missing_like(models[name], height)
            for table, height in zip(tables, heights, strict=True)
        ]
        return concatenate(ctx, parts, lambda place: f"{label(place)}${name}")

    columns = {x: stacked(x) for x in dict.fromkeys(name for table in tables for name in table)}
    is_tibble = any(frame.inherits("tbl_df") for frame in frames)
    return make_frame(columns, sum(heights), TIBBLE_CLASSES if is_tibble else ["data.frame"])


def cast_like(ctx: Context, value: RValue, model: Vector, name: str, target: str = "") -> RValue:
    """The value as the model's type, if nothing is lost. Errors call the model ``target``."""
    empty: Any = take_column_rows(model, np.empty(0, np.intp))

    def failure(template: str, lead: str = "") -> RError:
        goal = f"{lead}`{target}` " * bool(target) + type_text(model)
        return RError(template % (f"`{name}` " * bool(name) + type_text(value), goal))

    if value is not NULL and not can_join([empty, check_vector(value, f"`{name}`")]):
        raise failure("Can't convert %s to %s.", "match type of ")
    if is_frame(model) and is_frame(value):
        if not set(column_names(value)) <= set(column_names(model)):
            raise failure("Can't convert from %s to %s due to loss of precision.")
        given, count = dict(value.items()), row_count(value)
        columns: Any = {
            key: cast_like(ctx, given.get(key) or missing_like(x, count), x, f"{name}${key}", key)
            for key, x in empty.items()
        }
        return make_frame(
            columns, count, TIBBLE_CLASSES if model.inherits("tbl_df") else ["data.frame"]
        )
    joined: Any = concatenate(ctx, [empty, value])
    if is_factor(model):
        levels = model.attr("levels") if levels_of(model) else ctx.call("unique", joined)
        result: Any = ctx.call("factor", joined, levels=levels, ordered=model.inherits("ordered"))
        lost, quality = result.is_na() != joined.is_na(), "generality"
    elif isinstance(model, Logical | Integer) and type(joined) is not type(model):
        result = coerce(joined, type(model))
        lost, quality = (result.data != joined.data) & ~joined.is_na(), "precision"
    else:
        return joined  # type: ignore[no-any-return]
    if lost.any():
        places = ", ".join(map(str, np.flatnonzero(lost)[:20] + 1))
        raise failure(
            f"Can't convert from %s to %s due to loss of {quality}.\n• Locations: {places}"
        )
    return result  # type: ignore[no-any-return]


def interleave(ctx: Context, options: Mapping[str, RValue], choice: Array) -> RValue:
    """For each position the element of the option at the place ``choice``; -1 gives NA."""
    count = len(choice)
    for name, option in options.items():
        if row_count(check_vector(option, f"`{name}`")) not in (1, count):
            recycled(option, count, name)
    sizes = np.array([*map(row_count, options.values()), 0])
    starts = np.append(np.cumsum(sizes[:-1]) - sizes[:-1], -1)
    positions = starts[choice] + np.arange(count) * (sizes > 1)[choice]
    joined = concatenate(ctx, options.values(), list(options).__getitem__)
    return without_na_names(take_column_rows(joined, positions))
