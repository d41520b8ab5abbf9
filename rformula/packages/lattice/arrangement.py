"""The arguments that arrange a plot. Each is taken out; the rest go to the panel function."""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import (
    axis_for,
    is_true,
    present,
)
from rformula.packages.lattice.looks import group_looks
from rformula.packages.lattice.settings import look_of
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.trellis import Scale, usual_layout
from rformula.plots.style import numbers
from rformula.runtime.binding import Interpreter, unsupported_argument
from rformula.runtime.conversion import choose, converter
from rformula.values import (
    NULL,
    Character,
    List,
    Number,
    RError,
    RValue,
    as_character,
    to_value,
)
from rformula.values.factors import is_factor, levels_of
from rformula.values.list_fields import Fields

Args = dict[str, RValue]
MOST_PANELS = 1000
_KEY_PARTS = {
    "points": ("symbol", {"col": "col", "pch": "pch"}),
    "lines": ("line", {"col": "col", "lty": "lty", "lwd": "lwd"}),
    "rectangles": ("polygon", {"col": "fill"}),
}
"""For each, its kind in the theme, and what `legend` calls its settings."""


def label_in(given: RValue) -> RValue:
    """A list holds the label first."""
    return given.element(0) if type(given) is List and len(given) else given


def take_setting(ctx: Interpreter, args: Args, name: str, kind: Any, usual: Any = None) -> Any:
    """Take an argument, converted as that annotation asks."""
    return usual if (value := args.pop(name, NULL)) is NULL else converter(kind, name)(value, ctx)


def _scale_settings(given: RValue) -> Args:
    """A string stands for the relation."""
    named = dict(given.items()) if isinstance(given, List) else {"relation": given}
    return {name: value for name, value in named.items() if value is not NULL}


def take_scales(ctx: Interpreter, x: RValue, y: RValue, args: Args) -> tuple[Scale, Scale]:
    both = _scale_settings(args.pop("scales", NULL))
    across, up = (_scale_settings(both.pop(letter, NULL)) for letter in "xy")
    scales = (
        _scale(ctx, x, both | across, args.pop("xlim", None)),
        _scale(ctx, y, both | up, args.pop("ylim", None)),
    )
    if "panel" in args and any(scale.is_log for scale in scales):
        raise unsupported_argument("xyplot", "scales", "log, with a panel function")
    return scales


def _scale(ctx: Interpreter, data: RValue, own: Args, limits: RValue | None) -> Scale:
    base, limits = own.pop("log", NULL), limits or own.pop("limits", None)
    if isinstance(limits, Character):  # the names of the levels
        own, limits = {"labels": limits} | own, None
    elif type(limits) is List and not limits.is_object:
        ctx.note("rformula does not follow limits for each panel")
        limits = None
    scale = Scale(
        labels=own.pop("labels", None) or (to_value(levels_of(data)) if is_factor(data) else None),
        at=own.pop("at", None),
        limits=limits,
        is_free=choose(own.pop("relation", NULL), ("same", "free", "sliced"), "relation") != "same",
        is_log=isinstance(base, Character) or bool(numbers(base).any()),
        is_drawn=take_setting(ctx, own, "draw", bool, True),
        rot=next(iter(numbers(own.pop("rot", None))), None),
        cex=next(iter(numbers(own.pop("cex", None))), 0.8),
        calendar=data if axis_for(data) else None,
    )
    if own:
        ctx.note(f"rformula does not follow these settings of lattice's scales: {', '.join(own)}")
    return scale


def _drawn_parts(kind: str, args: Args) -> set[str]:
    """What the panels show the groups by."""
    if kind in ("densityplot", "barchart"):
        return {"lines" if kind == "densityplot" else "rectangles"}
    types = set(as_character(args.get("type", NULL)).to_list() or ["p"])
    shown_by = {"points": {*"pob"}, "lines": {*"lobrsa", "smooth"}}
    return {part for part, own in shown_by.items() if types & own}


def take_key(ctx: Interpreter, kind: str, groups: RValue, args: Args) -> dict[str, Any] | None:
    """For `legend`, from ``key``, or from ``auto.key`` and the theme."""
    given, auto = args.pop("key", NULL), args.pop("auto.key", NULL)
    is_auto = given is NULL
    has_entries = groups is not NULL or len(Fields(auto)["text"] if isinstance(auto, List) else ())
    if is_auto and not (has_entries and (isinstance(auto, List) or is_true(auto))):
        return None
    source = auto if is_auto else given
    own: Args = dict(source.items()) if isinstance(source, List) else {}
    usual_space = to_value("right" if is_auto and "columns" not in own else "top")
    key = present(
        entries=label_in(own.pop("text")) if "text" in own else levels_of(groups),
        space=choose(own.pop("space", usual_space), ("top", "right", "bottom", "left")),
        ncol=take_setting(ctx, own, "columns", int),
        title=own.pop("title", None),
        cex=take_setting(ctx, own, "cex", float),
    )
    for part, (theme, names) in _KEY_PARTS.items():
        setting = own.pop(part, to_value(is_auto and part in _drawn_parts(kind, args)))
        if isinstance(setting, List):
            look = look_of(ctx, f"plot.{theme}") | dict(setting.items())
            key |= {ours: look[theirs] for theirs, ours in names.items()}
        elif is_true(setting):
            look = group_looks(ctx, theme, args, True)
            key |= {ours: look[theirs] for theirs, ours in names.items()}
    if own:
        ctx.note(f"rformula does not follow these settings of lattice's key: {', '.join(own)}")
    return key


def take_layout(ctx: Interpreter, counts: list[int], args: Args) -> tuple[int, int]:
    """Columns and rows, for conditions with that many levels."""
    page = current_canvas(ctx).regions.page
    if not len(sides := numbers(args.pop("layout", None))):
        return usual_layout(counts, page)
    needed = np.ceil(np.prod(counts) / np.fmax(sides[:2], 1).prod())  # for a side that is NA
    given = (
        np.clip(np.where(np.isnan(sides), needed, sides), -1, MOST_PANELS + 1).astype(int).tolist()
    )
    if len(given) < 2 or given[0] < 0 or not 0 < given[1] <= MOST_PANELS or given[0] > MOST_PANELS:
        raise RError("inadmissible value of layout")
    return (given[0], given[1]) if given[0] else usual_layout(given[1:2], page)


def take_arrangement(ctx: Interpreter, args: Args) -> dict[str, Any]:
    between, aspect = Fields(args.pop("between", NULL)), args.pop("aspect", NULL)
    if isinstance(aspect, Character) and aspect.to_list() != ["fill"]:
        ctx.note("rformula fills the page, where lattice works out an aspect from the data")
    ratio = numbers(aspect).max(initial=0) if isinstance(aspect, Number) else 0
    return {
        "as_table": take_setting(ctx, args, "as.table", bool, False),
        "between": [np.nan_to_num(numbers(between[letter])).max(initial=0) for letter in "xy"],
        "aspect": ratio if 0 < ratio < np.inf else None,
        "strip_colours": look_of(ctx, "strip.background")["col"],
    }
