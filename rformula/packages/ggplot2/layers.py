"""Geoms, statistics and positions: the functions that make a layer."""

from typing import Any

from rformula.packages.ggplot2.keywords import (
    converted,
    converters,
    is_waiver,
    matched,
    python_name,
)
from rformula.packages.ggplot2.objects import layer_data_of, layer_object, mappings_of, part
from rformula.plots.ggplot.geoms import GEOMS
from rformula.plots.ggplot.positions import POSITIONS
from rformula.plots.ggplot.spec import Layer, Position, scale_name, standard_name
from rformula.plots.ggplot.stats import STATS
from rformula.plots.ggplot.table import opposite
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function, unsupported_argument
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Context,
    Double,
    List,
    Record,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
    as_double,
    as_logical,
    unwrap,
)
from rformula.values.frames import make_frame

_VARIANTS = {
    "geom_histogram": ("bar", "bin", "stack"),
    "geom_freqpoly": ("path", "bin", "identity"),
    "geom_jitter": ("point", "identity", "jitter"),
    "geom_count": ("point", "sum", "identity"),
    "geom_bin_2d": ("tile", "bin_2d", "identity"),
    "geom_density_2d": ("contour", "density_2d", "identity"),
    "geom_errorbarh": ("errorbar", "identity", "identity"),
    "geom_qq": ("point", "qq", "identity"),
    "geom_qq_line": ("abline", "qq_line", "identity"),
}
"""The geom, statistic and position of functions that are not named after a geom of their own."""
_GUIDE_LINES = {
    "abline": ("intercept", "slope"),
    "hline": ("yintercept",),
    "vline": ("xintercept",),
}
_GENERAL = ("na_rm", "show_legend", "show_guide", "inherit_aes", "orientation")


def _spelled(name: str) -> str:
    return name.replace("2d", "_2d").replace("__", "_")


def _kinds(name: str) -> tuple[str, str, str]:
    name = _spelled(name)
    family, _, own = name.partition("_")
    if name in _VARIANTS:
        return _VARIANTS[name]
    if family == "stat" and own in STATS:
        return STATS[own].geom, own, STATS[own].position
    if own not in GEOMS:
        raise UnsupportedError(f"rformula does not have {name}()")
    return own, GEOMS[own].stat, GEOMS[own].position


def _word(value: RValue) -> str:
    word = (
        value.payload if isinstance(value, Record) else " ".join(map(str, as_character(value).data))
    )
    return str(word).lower()


def _position(value: RValue) -> Position:
    if not isinstance(value, Character):
        return unwrap(value, Position)
    if (name := _word(value)) not in POSITIONS:
        raise UnsupportedError(f"rformula does not have position_{name}()")
    return Position(name)


def _aesthetics(geom: str, stat: str) -> set[str]:
    row = GEOMS[geom]
    names = {*f"{row.needs} {row.optional} {STATS[stat].needs} group".split(), *row.looks}
    names |= {"weight", "x", "y"} if stat != "identity" else set()
    names |= {"size"} if "linewidth" in names else set()
    return names | set(map(opposite, names)) if row.orientation else names


def make_layer(
    ctx: Interpreter,
    name: str,
    mapping: RValue,
    data: RValue,
    given: dict[str, RValue],
    *,
    is_strict: bool = True,
) -> Layer:
    """``given`` holds every other argument, under its `python_name`."""
    geom, stat, default_position = _kinds(name)
    geom = _kinds(f"geom_{_word(given.pop('geom'))}")[0] if "geom" in given else geom
    stat = _spelled(_word(given.pop("stat"))) if "stat" in given else stat
    if stat not in STATS:
        raise UnsupportedError(f"rformula does not have stat_{stat}()")
    position = _position(given.pop("position", Character.of([default_position])))
    if name == "geom_jitter" and (
        amounts := {str(x): given.pop(x) for x in ("width", "height", "seed") if x in given}
    ):
        position = Position("jitter", converted(ctx, amounts, POSITIONS["jitter"].apply))
    if geom == "errorbar" and "height" in given:
        given["width"] = given.pop("height")
    if name == "geom_freqpoly" and stat == "bin":
        given.setdefault("pad", as_logical(Double.of([1])))
    row, statistic, mappings = GEOMS[geom], STATS[stat], dict(mappings_of(mapping))
    functions, aesthetics = (row.draw, row.setup, statistic.compute), _aesthetics(geom, stat)
    parameters = {key for function in functions for key in converters(function)}
    refused = {python_name(x) for x in f"{row.lacks} {statistic.lacks} key_glyph layout".split()}
    for key in refused & {*given, *mappings}:
        raise unsupported_argument(name, key.replace("_", "."))
    rest = {
        standard_name(k): x for k, x in given.items() if k not in parameters and k not in _GENERAL
    }
    fixed = {key: value for key, value in rest.items() if key in aesthetics and len(value)}
    if "size" in fixed and "size" not in row.looks:
        fixed.setdefault("linewidth", fixed.pop("size"))
    if is_strict:
        _warn_of(
            ctx,
            "parameters",
            [f"`{key.replace('_', '.')}`" for key in rest if key not in aesthetics],
        )
        _warn_of(ctx, "aesthetics", [key for key in mappings if key not in aesthetics])
    shown = as_logical(given.get("show_legend", given.get("show_guide", NULL)))
    wishes = zip(shown.names or [None], shown.to_list(), strict=False)
    orientation = as_character(given.get("orientation", NULL)).to_list() or [None]
    return Layer(
        name, geom, stat, position, layer_data_of(ctx, data), mappings, fixed,
        converted(ctx, given, row.draw, row.setup), converted(ctx, given, statistic.compute),
        _flag(given, "inherit_aes", geom not in _GUIDE_LINES or stat != "identity"),
        {key and standard_name(key): wish for key, wish in wishes if wish is not None},
        _flag(given, "na_rm", False), "y" if name == "geom_errorbarh" else orientation[0],
    )  # fmt: skip


def _flag(given: dict[str, RValue], name: str, default: bool) -> bool:
    return bool(next(iter(as_logical(given.get(name, NULL)).to_list()), default))


def _warn_of(ctx: Context, what: str, names: list[str]) -> None:
    if names:
        ctx.warn(f"Ignoring unknown {what}: {' and '.join(names)}")


def _own_data(ctx: Context, columns: dict[str, RValue]) -> tuple[RValue, RValue]:
    """A mapping and a frame for values that are given directly."""
    count = max(map(len, columns.values()), default=0)
    if any(len(value) not in (1, count) for value in columns.values()):
        lengths = ", ".join(f"{name} ({len(value)})" for name, value in columns.items())
        raise RError(f"Unequal parameter lengths: {lengths}")
    frame = make_frame({k: ctx.call("rep", x, **{"length.out": count}) for k, x in columns.items()})
    return ctx.call("aes_", **{name: Symbol(name) for name in columns}), frame


def _by_name(title: str, dots: Dots, positional: list[str]) -> dict[str, RValue]:
    given = {python_name(name): x for name, x in dots.named.items() if not is_waiver(x)}
    spare = [name for name in positional if name not in given]
    if len(dots.unnamed) > len(spare):
        raise unsupported_argument(title, None)
    return given | dict(zip(spare, dots.unnamed, strict=False))


@r_function(
    "geom_abline", "geom_area", "geom_bar", "geom_bin2d", "geom_bin_2d", "geom_blank",
    "geom_boxplot", "geom_col", "geom_contour", "geom_count", "geom_crossbar", "geom_density",
    "geom_density2d", "geom_density_2d", "geom_errorbar", "geom_errorbarh", "geom_freqpoly",
    "geom_function", "geom_histogram", "geom_hline", "geom_jitter", "geom_label", "geom_line",
    "geom_linerange", "geom_path", "geom_point", "geom_pointrange", "geom_polygon", "geom_qq",
    "geom_qq_line", "geom_raster", "geom_rect", "geom_ribbon", "geom_rug", "geom_segment",
    "geom_smooth", "geom_step", "geom_text", "geom_tile", "geom_violin", "geom_vline",
    "stat_bin", "stat_bin2d", "stat_bin_2d", "stat_boxplot", "stat_contour", "stat_count",
    "stat_density", "stat_density2d", "stat_density_2d", "stat_ecdf", "stat_ellipse",
    "stat_function", "stat_identity", "stat_qq", "stat_qq_line", "stat_smooth", "stat_sum",
    "stat_summary", "stat_ydensity",
)  # fmt: skip
def layer(
    ctx: Interpreter, site: CallSite, mapping: RValue = NULL, data: RValue = NULL, *, dots: Dots
) -> Record:
    """A layer of a plot: a statistic of the data, drawn with a geom."""
    family, _, own = site.name.partition("_")
    given = _by_name(site.name, dots, ["geom" if family == "stat" else "stat", "position"])
    if own in _GUIDE_LINES:
        values = {name: given.pop(name) for name in _GUIDE_LINES[own] if name in given}
        if own == "abline" and (values or mapping is NULL):
            values = {"intercept": Double.of([0]), "slope": Double.of([1])} | values
        if values:
            if mapping is not NULL:
                ctx.warn(f"Ignoring `mapping` because `{next(iter(values))}` was provided.")
            mapping, data = _own_data(ctx, values)
    return layer_object(make_layer(ctx, site.name, mapping, data, given))


@r_function("annotate")
def annotate(ctx: Interpreter, geom: str, dots: Dots) -> Record:
    """A layer whose positions are given as vectors, not as mappings."""
    given = _by_name("annotate", dots, ["x", "y", "xmin", "xmax", "ymin", "ymax", "xend", "yend"])
    placed = [name for name in given if scale_name(name) in ("x", "y") and given[name] is not NULL]
    columns = {name: given.pop(name) for name in placed}
    vectors = [x for x in (*columns.values(), *given.values()) if isinstance(x, Atomic)]
    count = max(map(len, vectors), default=1)
    columns = {k: ctx.call("rep", x, count) if len(x) == 1 else x for k, x in columns.items()}
    given |= dict.fromkeys(("inherit_aes", "show_legend"), Double.of([0]))
    given.setdefault("stat", Character.of(["identity"]))
    return layer_object(make_layer(ctx, f"geom_{geom}", *_own_data(ctx, columns), given))


@r_function("expand_limits")
def expand_limits(ctx: Interpreter, dots: Dots) -> Record:
    """Make the scales include these values."""
    count = max(map(len, dots), default=0)
    columns = {k: ctx.call("rep", x, **{"length.out": count}) for k, x in dots.named.items()}
    given: dict[str, RValue] = {"inherit_aes": Double.of([0])}
    return layer_object(
        make_layer(ctx, "geom_blank", *_own_data(ctx, columns), given, is_strict=False)
    )


@r_function(
    "position_identity", "position_stack", "position_fill", "position_dodge", "position_dodge2",
    "position_jitter", "position_jitterdodge", "position_nudge",
)  # fmt: skip
def position(ctx: Interpreter, site: CallSite, dots: Dots) -> Record:
    """How a layer's marks make way for each other."""
    name = site.name.removeprefix("position_")
    apply = POSITIONS[name].apply
    parameters = converted(ctx, matched(site.name, dots, apply), apply)
    return part(Position(name, parameters), f"Position{name.title()}", "Position")


@r_function("mean_se", "mean_cl_normal", "mean_sdl", "median_hilow")
def interval(
    ctx: Context, site: CallSite, x: Double, mult: float | None = None, *, conf_int: float = 0.95
) -> List:
    """A centre with a lower and an upper end, for stat_summary."""

    def number(function: str, *args: Any) -> Any:
        return as_double(ctx.call(function, *args)).data

    values, tail = x.data[~x.is_na()], (1 + conf_int) / 2
    if site.name == "median_hilow":
        ends = number("quantile", values, [0.5, 1 - tail, tail])
    else:
        reach = number("sd", values) / (1 if site.name == "mean_sdl" else len(values) ** 0.5)
        if mult is None and site.name == "mean_cl_normal":
            mult = number("qt", tail, len(values) - 1)[0]
        usual = 2 if site.name == "mean_sdl" else 1
        ends = number("mean", values) + reach * (usual if mult is None else mult) * [0, -1, 1]
    return make_frame(zip(("y", "ymin", "ymax"), map(Double.of, ends[:, None]), strict=True))
