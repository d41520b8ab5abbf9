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
    to_value,
)
from rformula.values.factors import is_factor, levels_of
from rformula.values.list_fields import Fields

Args = dict[str, RValue]


MOST_PANELS = 1000


def label_in(given: RValue) -> RValue:
    """A list holds the label first."""
    return given.element(0) if type(given) is List and len(given) else given


def take_setting(ctx: Interpreter, args: Args, name: str, kind: Any, usual: Any = None) -> Any:
    """Take an argument, converted as that annotation asks."""
    return usual if (value := args.pop(name, NULL)) is NULL else converter(kind, name)(value, ctx)


def take_scale(ctx: Interpreter, letter: str, data: RValue, scales: RValue, args: Args) -> Scale:
    own = {
        k: v
        for k, v in (scales.items() if isinstance(scales, List) else [("relation", scales)])
        if v is not NULL
    }
    inner = own.get(letter, NULL)
    own = {k: v for k, v in own.items() if k not in ("x", "y")}
    own |= (
        dict(inner.items())
        if isinstance(inner, List)
        else {"relation": inner}
        if len(inner)
        else {}
    )
    scale = Scale(
        own.pop("labels", None) or (to_value(levels_of(data)) if is_factor(data) else None),
        own.pop("at", None),
        args.pop(f"{letter}lim", None) or own.pop("limits", None),
        choose(own.pop("relation", NULL), ("same", "free", "sliced"), "relation") != "same",
        is_log := "log" in own
        and (isinstance(base := own.pop("log"), Character) or bool(numbers(base).any())),
        take_setting(ctx, own, "draw", bool, True),
        next(iter(numbers(own.pop("rot", None))), None),
        take_setting(ctx, own, "cex", float, 0.8),
        data if axis_for(data) else None,
    )
    if is_log and "panel" in args:
        raise unsupported_argument("xyplot", "scales", "log, with a panel function")
    if own:
        ctx.note(f"rformula does not follow these settings of lattice's scales: {', '.join(own)}")
    return scale


def take_key(ctx: Interpreter, kind: str, groups: RValue, args: Args) -> dict[str, Any] | None:
    """For `legend`, from ``key``, or from ``auto.key`` and the theme."""
    given, auto = args.pop("key", NULL), args.pop("auto.key", NULL)
    if given is NULL and (groups is NULL or not (isinstance(auto, List) or is_true(auto))):
        return None
    own = Fields(auto if given is NULL else given)
    entries = label_in(own["text"]) if len(own["text"]) else to_value(levels_of(groups))
    space = choose(
        own["space"]
        if len(own["space"])
        else to_value("top" if len(own["columns"]) or len(given) else "right"),
        ("top", "right", "bottom", "left"),
    )
    key = present(
        entries=entries,
        space=space,
        ncol=int(own.one("columns") or 1),
        title=own.one("title"),
        cex=own.one("cex"),
    )
    types = Fields(List.named(args)).many("type")
    usual = {
        "points": kind not in ("densityplot", "barchart")
        and (not types or bool({*types} & {*"pob"})),
        "lines": kind == "densityplot" or bool({*types} & {*"lobrs", "smooth", "a"}),
        "rectangles": kind == "barchart",
    }
    for part, theme in zip(usual, ("symbol", "line", "polygon"), strict=True):
        if isinstance(setting := own[part], List):
            look = look_of(ctx, f"plot.{theme}") | dict(setting.items())
        elif is_true(setting) or (setting is NULL and given is NULL and usual[part]):
            look = group_looks(ctx, theme, args if given is NULL else {}, True)
        else:
            continue
        names = {"symbol": ("col", "pch"), "line": ("col", "lty", "lwd"), "polygon": ("col",)}[
            theme
        ]
        key |= {"fill" if theme == "polygon" else name: look[name] for name in names}
    return key


def panel_layout(given: list[int], counts: list[int], page: Any) -> tuple[int, int]:
    if not given:
        return usual_layout(counts, page)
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
