"""What panel functions share: their arguments, and the look of each group."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import present
from rformula.packages.graphics.notes import not_followed
from rformula.packages.lattice.settings import look_of
from rformula.plots.scatter import nth
from rformula.plots.style import numbers
from rformula.runtime.binding import (
    Dots,
    Interpreter,
)
from rformula.values import (
    Context,
    List,
    RError,
    RValue,
    as_character,
    to_value,
)
from rformula.values.factors import as_factor, codes_of, levels_of

Named = Mapping[str, Any]


_NOT_FOLLOWED = (
    "identifier", "font", "fontfamily", "fontface", "levels.fos", "reference", "notch.frac",
)  # fmt: skip
_HANDED_TO_ALL = ("x", "y", "groups", "subscripts", "type", "horizontal", *_NOT_FOLLOWED)
LINES = (*_HANDED_TO_ALL, "col", "col.line", "lty", "lwd", "alpha")
MARKS = (*LINES, "col.symbol", "pch", "cex", "fill")


def styled(ctx: Context, part: str, kind: str, given: Named) -> dict[str, Any]:
    """A part of the theme, under what is given for all things or for a "line" or "symbol"."""
    look = look_of(ctx, part)
    look |= present(**{name: given.get(name) for name in look}) | present(
        col=given.get(f"col.{kind}")
    )
    if (alpha := numbers(look.pop("alpha")).min(initial=1)) < 1:
        look["col"] = ctx.call("adjustcolor", look["col"], alpha)
    return look | present(bg=look.pop("fill", None))


def group_looks(ctx: Context, kind: str, given: Named, has_groups: bool) -> dict[str, Any]:
    return styled(ctx, f"superpose.{kind}" if has_groups else f"plot.{kind}", kind, given)


def taken(ctx: Interpreter, dots: Dots) -> dict[str, RValue]:
    """The named arguments. Those that the running panel function does not list are noted."""
    function: Any = ctx.site.function
    dots.refuse(ctx.site.name, list(dots.named))
    for name in sorted(dots.named.keys() - function.binding.in_dots):
        ctx.note(f"{ctx.site.name}() makes no use of the argument '{name}'")
    not_followed(ctx, *(name for name in dots.named if name in _NOT_FOLLOWED))
    return {name: x for name, x in dots.named.items() if name not in _NOT_FOLLOWED}


def draw_grid(ctx: Context, given: RValue) -> None:
    """A panel function's ``grid``: a flag, "h" or "v", or the arguments of ``panel.grid``."""
    if isinstance(given, List):
        ctx.call("do.call", "panel.grid", given)
    elif (way := "".join(map(str, as_character(given).data))) in ("TRUE", "h", "v"):
        ctx.call("panel.grid", -(way != "v"), -(way != "h"))


def group_rows(given: Named, count: int) -> list[Any]:
    """The rows of each group, or all of them as one."""
    if not len(groups := to_value(given.get("groups"))):
        return [slice(None)]
    factor, rows = as_factor(groups), numbers(given.get("subscripts", np.arange(count) + 1))
    if len(rows) != count or not ((rows >= 1) & (rows <= len(factor))).all():
        raise RError("'subscripts' must give the place in 'groups' of each value")
    codes = codes_of(factor)[rows.astype(int) - 1]
    return [codes == code for code in range(len(levels_of(factor)))]


def by_group(ctx: Context, given: Named, count: int, *parts: str) -> Iterator[list[Any]]:
    """The rows of each group, and its look for each part."""
    groups = group_rows(given, count)
    has_groups = not isinstance(groups[0], slice) if groups else True
    looks = [group_looks(ctx, part, given, has_groups) for part in parts]
    for place, rows in enumerate(groups):
        own = [{k: nth(x, place) for k, x in look.items()} for look in looks]
        yield [rows, *(own if has_groups else looks)]
