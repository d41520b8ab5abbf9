"""The generic ``labels``."""

import numpy as np

from rformula.runtime.binding import LazyDots, r_function
from rformula.values import Character, Context, Integer, List, RValue, as_character, as_integer


@r_function("labels", generic=True)
def labels(ctx: Context, object: RValue, dots: LazyDots) -> RValue:
    """The names, or those along each dimension, with positions where there are none."""
    extents = as_integer(ctx.call("dim", object)).to_list()
    if not extents:
        names = as_character(ctx.call("names", object)).to_list() or [""] * len(object)
        return Character.of(
            str(place) if name == "" else name for place, name in enumerate(names, 1)
        )
    given = ctx.call("dimnames", object)
    named = given if isinstance(given, List) else List.missing(len(extents))
    filled = (
        names if len(names) else as_character(Integer.of(np.arange(1, extent + 1)))
        for names, extent in zip(named.data, extents, strict=True)
    )
    return List.of(filled, named.names)
