"""From the arguments of ``plot_ly`` to traces in plotly's schema."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rformula.plots.colours import channels, colours_of
from rformula.plots.ggplot import palettes
from rformula.plots.ggplot.mappings import evaluate
from rformula.plots.ggplot.table import is_discrete
from rformula.plots.interactive import GRID_TYPES, Spec, merged
from rformula.runtime.binding import unsupported_argument
from rformula.tidy.quosures import Quosure
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Context,
    Environment,
    Function,
    List,
    Logical,
    RError,
    RValue,
    as_character,
    as_double,
)
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of
from rformula.values.frames import row_count

_ARRAYS = ("x", "y", "z", "values", "labels", "tickvals", "ticktext", "categoryarray")
_REFUSED = [
    "symbol", "symbols", "linetype", "linetypes", "sizes", "stroke", "strokes", "span", "spans",
    "frame", "alpha_stroke", "source",
]  # fmt: skip
_STOPS = 25


def evaluated(ctx: Context, value: RValue, data: List | None) -> RValue:
    """A formula is an expression of the data."""
    if isinstance(value, Call) and value.name == "~":
        env = value.attr(".Environment")
        quosure = Quosure(value.args[-1], env if isinstance(env, Environment) else ctx.global_env)
        return evaluate(ctx, quosure, dict(data.items()) if data else {})
    return value


def plain(ctx: Context, value: RValue, data: List | None, key: str = "") -> Any:
    """As JSON would hold it: a named list is an object, and a single value is no array."""
    value = evaluated(ctx, value, data)
    if isinstance(value, List):
        items = [(name, plain(ctx, item, data, name)) for name, item in value.items()]
        return dict(items) if value.names else [item for _, item in items]
    if value is NULL:
        return None
    if not isinstance(value, Atomic):
        raise RError(f"'{key}' cannot be of type '{value.type_name}'")
    if len(value.dim or ()) == 2:
        return as_double(value).data.reshape(value.dim or (), order="F")
    if is_factor(value) or value.inherits("Date") or value.inherits("POSIXt"):
        value = as_character(ctx.call("as.character", value))
    if isinstance(value, Character | Logical) or (len(value) == 1 and key not in ("x", "y", "z")):
        listed = value.to_list()
        return listed[0] if len(listed) == 1 and key not in _ARRAYS[3:] else listed
    return as_double(value).data if len(value) > 1 else value.to_list()[0]


def _css(colours: Any, alpha: float | None) -> list[str]:
    return [
        f"rgba({red},{green},{blue},{opacity / 255 if alpha is None else alpha:.3g})"
        for red, green, blue, opacity in channels(colours).tolist()
    ]


def _colours(ctx: Context, given: RValue | None, count: int, is_levels: bool) -> Any:
    """``colors`` may be colours, a palette's name, or a function of values from 0 to 1."""
    at = np.linspace(0, 1, count)
    if isinstance(given, Function):
        found = ctx.call(given, at)
        return colours_of(
            ctx,
            found if isinstance(found, Character) else ctx.call("rgb", found, maxColorValue=255),
        )
    if given is None and not is_levels:
        return colours_of(ctx, palettes.viridis(ctx)([""] * count))
    given = given or Character.of(["Set2"])
    if len(given) == 1 and palettes.is_brewer(as_character(given).data[0]):
        given = Character.of(
            palettes.brewer(ctx, palette=given)([""] * (min(count, 8) if is_levels else 8))
        )
    packed = colours_of(ctx, given)
    return (
        packed[:count]
        if is_levels and len(packed) >= count
        else colours_of(ctx, palettes.ramp(packed, at))
    )


def _rows(value: Any, rows: Any, count: int) -> Any:
    if isinstance(value, dict):
        return {key: _rows(item, rows, count) for key, item in value.items()}
    if isinstance(value, np.ndarray | list) and len(value) == count:
        return value[rows] if isinstance(value, np.ndarray) else [value[row] for row in rows]
    return value


def _default_type(values: Mapping[str, RValue]) -> str:
    if "z" in values:
        return (
            "scatter3d"
            if len(getattr(values["z"], "dim", None) or ()) < 2 and "x" in values
            else "heatmap"
        )
    discrete = [is_discrete(values[axis]) for axis in "xy" if axis in values]
    return "histogram" if len(discrete) == 1 else "bar" if sum(discrete) == 1 else "scatter"


def traces_of(ctx: Context, arguments: Mapping[str, RValue], data: List | None) -> list[Spec]:
    for name in set(arguments) & set(_REFUSED):
        raise unsupported_argument("plot_ly", name)
    values = {
        k: x for k, given in arguments.items() if (x := evaluated(ctx, given, data)) is not NULL
    }
    colour, colours, size, groups = (
        values.pop(k, None) for k in ("color", "colors", "size", "split")
    )
    alpha = plain(ctx, values.pop("alpha", NULL), None)
    if "name" in values and len(values["name"]) > 1:
        groups = values.pop("name")
    trace = {name: plain(ctx, value, data, name) for name, value in values.items()}
    trace |= {axis: [trace[axis]] for axis in "xyz" if np.isscalar(trace.get(axis))}
    if "type" not in trace:
        trace["type"] = _default_type(values)
        ctx.message(
            "No trace type specified:\n"
            f"  Based on info supplied, a '{trace['type']}' trace seems appropriate."
        )
    if trace["type"].startswith("scatter"):
        trace.setdefault("mode", "markers")
    if trace["type"] in GRID_TYPES:
        if "colorscale" not in trace:
            trace["colorscale"] = _css(_colours(ctx, colours, _STOPS, False), alpha)
        dimnames = values.get("z", NULL).attr("dimnames")
        for axis, names in zip("yx", getattr(dimnames, "data", ()), strict=False):
            trace = ({axis: names.to_list()} if names is not NULL else {}) | trace
        return [trace]
    if size is not None:
        areas = as_double(size).data
        if not size.inherits("AsIs"):
            areas = np.interp(areas, [np.nanmin(areas), np.nanmax(areas)], [10, 100])
        trace = merged(
            {"marker": {"size": areas if len(areas) > 1 else areas[0], "sizemode": "area"}}, trace
        )
    return _coloured(ctx, trace, colour, colours, alpha, groups)


def _painted(trace: Spec, colour: Any) -> Spec:
    has_line = isinstance(colour, str) and trace["type"] in (
        "scatter",
        "scatter3d",
        "box",
        "violin",
    )
    return merged({part: {"color": colour} for part in ("marker", "line")[: 1 + has_line]}, trace)


def _coloured(
    ctx: Context,
    trace: Spec,
    colour: RValue | None,
    colours: RValue | None,
    alpha: float | None,
    groups: RValue | None,
) -> list[Spec]:
    """One trace for each level of ``color`` or ``split``."""
    has_levels = colour is not None and is_discrete(colour) and not colour.inherits("AsIs")
    if has_levels and groups is not None:
        raise unsupported_argument("plot_ly", "split")
    if colour is None:
        trace = trace if alpha is None else {"opacity": alpha} | trace
    elif colour.inherits("AsIs"):
        codes = _css(colours_of(ctx, colour), alpha)
        trace = _painted(trace, codes if len(codes) > 1 else codes[0])
    elif not has_levels:
        scale = _css(_colours(ctx, colours, _STOPS, False), alpha)
        trace = merged(
            {"marker": {"color": as_double(colour).data, "colorscale": scale, "showscale": True}},
            trace,
        )
    if (groups := colour if has_levels else groups) is None:
        return [trace]
    factor = as_factor(groups)
    levels, count = levels_of(factor), row_count(factor)
    names = getattr(colours, "names", None)
    paints = _css(
        colours_of(ctx, ctx.call("[", colours, levels))
        if names
        else _colours(ctx, colours, len(levels), True),
        alpha,
    )
    found = []
    for code, level in [*enumerate(levels), (-1, "NA")]:
        if len(rows := np.flatnonzero(codes_of(factor) == code)):
            part = {"name": level} | (_rows(trace, rows, count) if count > 1 else trace)
            found.append(
                _painted(part, paints[code] if code >= 0 else "grey") if has_levels else part
            )
    return found


def along_x(trace: Spec) -> Spec:
    x = trace.get("x", ())
    is_ordered = isinstance(x, np.ndarray) or all(
        isinstance(item, str) and item[:4].isdecimal() for item in x
    )
    return (
        dict(_rows(trace, np.argsort(x, kind="stable"), len(x))) if is_ordered and len(x) else trace
    )
