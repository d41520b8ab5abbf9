"""Replacing values and names, and rounding."""

import numpy as np

from rformula.runtime.binding import no_method, r_function
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Context,
    Double,
    Function,
    Integer,
    Logical,
    RError,
    RValue,
    Vector,
    as_list,
)
from rformula.values.dispatching import texts_of
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import take_column_rows
from rformula.values.frames.construction import repeated_labels
from rformula.values.groups.grouping import match


@r_function("mapvalues", snake_case=True)
def mapvalues(
    ctx: Context, x: RValue, from_: Vector, to: Vector, warn_missing: bool = True
) -> RValue:
    """x, or a factor's levels, with each value of ``from`` replaced by that of ``to``."""
    if len(from_) != len(to):
        raise RError("`from` and `to` vectors are not the same length.")
    if not isinstance(x, Atomic):
        if x is NULL:
            return x
        raise RError("`x` must be an atomic vector or NULL.")
    if is_factor(x):
        levels = mapvalues(ctx, Character.of(levels_of(x)), from_, to, warn_missing)
        return ctx.call("levels<-", x, value=levels)
    places = match(x, from_)
    if warn_missing and len(absent := np.setdiff1d(np.arange(len(from_)), places)):
        listed = ", ".join(text or "NA" for text in texts_of(ctx, from_).data[absent])
        ctx.message(f"The following `from` values were not present in `x`: {listed}")
    new = take_column_rows(to, places[places >= 0])
    return ctx.call("[<-", x, Logical.from_mask(places >= 0), value=new)


@r_function("revalue", snake_case=True)
def revalue(
    ctx: Context, x: RValue, replace: Vector | None = None, warn_missing: bool = True
) -> RValue:
    """Replace values, given as ``c(old = "new")``."""
    if x is not NULL and not is_factor(x) and not isinstance(x, Character):
        raise RError("x is not a factor or a character vector.")
    replace = replace or Character.of([])
    return mapvalues(ctx, x, replace.names_vector or Character.of([]), replace, warn_missing)


@r_function("rename", snake_case=True)
def rename(
    ctx: Context,
    x: RValue,
    replace: Vector,
    warn_missing: bool = True,
    warn_duplicated: bool = True,
) -> RValue:
    """Change names, given as ``c(old = "new")``."""
    names = revalue(ctx, ctx.call("names", x), replace, warn_missing)
    if names is NULL:
        return x
    labels = texts_of(ctx, names)
    if warn_duplicated and (repeated := repeated_labels(labels)):
        listed = ", ".join(f"`{name}`" for name in repeated)
        subject = "The plyr::rename operation has created duplicates for the following name(s)"
        ctx.warn(f"{subject}: ({listed})", NULL)
    return ctx.call("names<-", x, value=labels)


@r_function("round_any", snake_case=True)
def round_any(ctx: Context, x: RValue, accuracy: RValue, f: Function | None = None) -> RValue:
    """Round to a multiple of any number."""
    if not isinstance(x, Integer | Double) or (x.is_object and not x.inherits("POSIXct")):
        raise no_method("round_any", x)
    steps = ctx.call(f or "round", ctx.call("/", x.with_attr("class", None), accuracy))
    return ctx.call("*", steps, accuracy).with_attr("class", x.attr("class"))


@r_function("compact")
def compact(ctx: Context, l: RValue) -> RValue:  # noqa: E741
    """Drop the elements that are NULL."""
    return ctx.call("[", l, Logical.of([item is not NULL for item in as_list(l).data]))
