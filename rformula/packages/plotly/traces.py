"""From the arguments of ``plot_ly`` to traces in plotly's schema."""

import itertools
from collections.abc import Mapping
from typing import Any

import numpy as np

from rformula.plots.colours import channels, colours_of
from rformula.plots.ggplot import palettes
from rformula.plots.ggplot.mappings import evaluate
from rformula.plots.ggplot.table import is_discrete, rows_by
from rformula.plots.interactive import GRID_TYPES, Spec, merged
from rformula.runtime.binding import unsupported_argument
from rformula.runtime.conversion import first_of
from rformula.syntax.deparser import deparse_line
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

_ARRAYS = ("x", "y", "z", "values", "labels", "tickvals", "ticktext", "categoryarray")
_SPLITTING = ("color", "symbol", "linetype", "split")
_MAPPED = (*_SPLITTING, "colors", "symbols", "linetypes", "size", "sizes")
_STYLES = {
    "symbol": ("marker", "symbol", ["circle", "triangle-up", "square", "cross", "x", "diamond"]),
    "linetype": ("line", "dash", ["solid", "dash", "dot", "dashdot", "longdash", "longdashdot"]),
}
"""The part and attribute that each sets, and its values for successive levels."""
_WITH_LINES = ("scatter", "scatter3d", "box", "violin")
_STOPS = 25


def evaluated(ctx: Context, value: RValue, data: List | None) -> RValue:
    """A formula is an expression of the data."""
    if isinstance(value, Call) and value.name == "~" and value.args:
        env = value.attr(".Environment")
        quosure = Quosure(value.args[-1], env if isinstance(env, Environment) else ctx.global_env)
        return evaluate(ctx, quosure, dict(data.items()) if data else {})
    return value


def title_of(given: RValue) -> str:
    return deparse_line(given.args[-1]) if isinstance(given, Call) and given.args else ""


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
        if isinstance(first := next(iter(listed), None), float) and first.is_integer():
            listed = [int(first)]  # plotly's counts refuse 10.0
        return listed[0] if len(listed) == 1 and key not in _ARRAYS[3:] else listed
    return as_double(value).data if len(value) != 1 else value.to_list()[0]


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
    if not len(packed := colours_of(ctx, given)):
        raise RError("`colors` must have a colour.")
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
    if "frame" in arguments:
        raise unsupported_argument("plot_ly", "frame")
    values = {
        k: x for k, given in arguments.items() if (x := evaluated(ctx, given, data)) is not NULL
    }
    mapped = {name: values.pop(name) for name in _MAPPED if name in values}
    alpha = first_of(as_double(values.pop("alpha")), "alpha") if "alpha" in values else None
    if len(values.get("name", NULL)) > 1:
        mapped["split"] = values.pop("name")
    trace = {name: plain(ctx, value, data, name) for name, value in values.items()}
    trace |= {axis: [trace[axis]] for axis in "xyz" if np.isscalar(trace.get(axis))}
    if "type" not in trace:
        trace["type"] = _default_type(values)
        ctx.message(
            "No trace type specified:\n"
            f"  Based on info supplied, a '{trace['type']}' trace seems appropriate."
        )
    if not isinstance(trace["type"], str):
        raise RError("`type` must be one string.")
    if trace["type"].startswith("scatter"):
        trace.setdefault("mode", "lines" if "linetype" in mapped else "markers")
    is_grouped = data is not None and data.inherits("grouped_df")
    if is_grouped and "lines" in str(trace.get("mode")) and not set(mapped) & set(_SPLITTING):
        ctx.warn("rformula draws one line through all groups of the data: use `split`")
    if trace["type"] in GRID_TYPES:
        for name in set(mapped) - {"colors", "color"}:
            raise unsupported_argument("plot_ly", name)
        scale = _css(_colours(ctx, mapped.get("colors"), _STOPS, False), alpha)
        dimnames = getattr(values.get("z", NULL).attr("dimnames"), "data", ())
        names = {k: x.to_list() for k, x in zip("yx", dimnames, strict=False) if x is not NULL}
        return [{"colorscale": scale} | names | trace]
    if "size" in mapped:
        trace = merged({"marker": _sizes(mapped["size"], mapped.get("sizes"))}, trace)
    if "color" in mapped and not _has_levels(mapped["color"]):
        title = title_of(arguments["color"])
        trace = _shaded(ctx, trace, mapped.pop("color"), mapped.get("colors"), alpha, title)
    elif "color" not in mapped and alpha is not None:
        trace = {"opacity": alpha} | trace
    return _by_level(ctx, trace, mapped, alpha)


def _has_levels(value: RValue) -> bool:
    if not isinstance(value, Atomic):
        raise RError("`color` must be a vector.")
    return is_discrete(value) and not value.inherits("AsIs")


def _sizes(size: RValue, sizes: RValue | None) -> Spec:
    areas, ends = as_double(size).data, [10, 100] if sizes is None else as_double(sizes).data
    if not np.isfinite(areas).any() or len(ends) != 2:
        raise RError("`size` must have numbers, and `sizes` two of them.")
    if not size.inherits("AsIs"):
        areas = np.interp(areas, [np.nanmin(areas), np.nanmax(areas)], ends)
    return {"size": np.nan_to_num(areas) if len(areas) > 1 else areas[0], "sizemode": "area"}


def _painted(trace: Spec, colour: Any) -> Spec:
    if trace["type"] == "pie":
        return merged({"marker": {"colors": colour}}, trace)
    has_line = isinstance(colour, str) and trace["type"] in _WITH_LINES
    return merged({part: {"color": colour} for part in ("marker", "line")[: 1 + has_line]}, trace)


def _shaded(
    ctx: Context, trace: Spec, by: RValue, colours: RValue | None, alpha: float | None, title: str
) -> Spec:
    """With the colours themselves, or with numbers on a scale of colours."""
    if by.inherits("AsIs"):
        codes = _css(colours_of(ctx, by), alpha)
        return _painted(trace, codes[0] if len(codes) == 1 else codes)
    marker = {
        "color": as_double(by).data, "showscale": True, "colorbar": {"title": title},
        "colorscale": _css(_colours(ctx, colours, _STOPS, False), alpha),
    }  # fmt: skip
    return merged({"marker": marker}, trace)


def _level_styles(
    ctx: Context, name: str, levels: list[str], given: RValue | None, alpha: float | None
) -> list[Any]:
    """One for each level, and last the one for NA."""
    if given is not None and getattr(given, "names", None):
        given = ctx.call("unname", ctx.call("[", given, levels))
    if name == "color":
        return [*_css(_colours(ctx, given, len(levels), True), alpha), "grey"]
    if given is not None and not isinstance(given, Character):
        raise unsupported_argument("plot_ly", f"{name}s", "numbers")
    choices = (given.to_list() if given else None) or _STYLES[name][2]
    return list(itertools.islice(itertools.cycle(choices), len(levels) + 1))


def _styled(trace: Spec, name: str, style: Any) -> Spec:
    if name == "color":
        return _painted(trace, style)
    part, attribute, _ = _STYLES[name]
    return merged({part: {attribute: style}}, trace)


def _by_level(
    ctx: Context, trace: Spec, mapped: Mapping[str, RValue], alpha: float | None
) -> list[Spec]:
    """One trace for each combination of the levels that colour, mark or split it."""
    factors = {}
    for name in filter(mapped.__contains__, _SPLITTING):
        if name in _STYLES and mapped[name].inherits("AsIs"):
            if not isinstance(mapped[name], Character):
                raise unsupported_argument("plot_ly", name, "numbers")
            trace = _styled(trace, name, plain(ctx, mapped[name], None))
        else:
            factors[name] = as_factor(mapped[name])
    if not factors:
        return [trace]
    count = max(map(len, factors.values()))
    if any(len(factor) not in (1, count) for factor in factors.values()):
        raise RError("The variables that split a trace must have the same length.")
    levels = {name: [*levels_of(factor), "NA"] for name, factor in factors.items()}
    styles = {
        name: _level_styles(ctx, name, levels[name][:-1], mapped.get(f"{name}s"), alpha)
        for name in factors
        if name != "split"
    }
    codes = {k: np.resize(codes_of(x) % len(levels[k]), count) for k, x in factors.items()}
    found = []
    for rows in rows_by(*reversed(codes.values())):
        names = dict.fromkeys(levels[name][code[rows[0]]] for name, code in codes.items())
        part = {"name": "<br>".join(names)} | (_rows(trace, rows, count) if count > 1 else trace)
        for name, choices in styles.items():
            part = _styled(part, name, choices[codes[name][rows[0]]])
        found.append(part)
    return found


def along_x(trace: Spec) -> Spec:
    x = trace.get("x", ())
    is_ordered = isinstance(x, np.ndarray) or all(
        isinstance(item, str) and item[:4].isdecimal() for item in x
    )
    return (
        dict(_rows(trace, np.argsort(x, kind="stable"), len(x))) if is_ordered and len(x) else trace
    )


def _paired(trace: Spec, *names: str) -> list[Any]:
    if absent := [name for name in names if name not in trace]:
        raise RError(f"Must supply `{absent[0]}`.")
    columns = [np.atleast_1d(np.array(trace.pop(name), object)) for name in names]
    if len({len(column) for column in columns} - {1}) > 1:
        raise RError(f"`{'`, `'.join(names)}` must have the same length.")
    return list(np.broadcast_arrays(*columns))


def as_segments(trace: Spec) -> Spec:
    """One line, with a gap after each pair of ends."""
    x, xend, y, yend = _paired(trace := dict(trace), "x", "xend", "y", "yend")
    gaps = np.full(len(x), None)
    return trace | {
        "x": np.c_[x, xend, gaps].ravel().tolist(),
        "y": np.c_[y, yend, gaps].ravel().tolist(),
    }


def as_ribbon(trace: Spec) -> Spec:
    """The outline, along the top and back along the bottom."""
    x, low, high = _paired(trace := dict(along_x(trace)), "x", "ymin", "ymax")
    return {"fill": "toself"} | trace | {"x": [*x, *x[::-1]], "y": [*high, *low[::-1]]}
