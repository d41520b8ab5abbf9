"""Geoms, statistics and positions: the functions that make a layer."""

from rformula.packages.ggplot2.keywords import (
    converted,
    is_waiver,
    keywords,
    matched,
    python_name,
    r_name,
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
    Record,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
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
    "geom_hex": ("hex", "bin_hex", "identity"),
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
    return name.replace("2d", "_2d").replace("binhex", "bin_hex").replace("__", "_")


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
    parameters = set(keywords(*functions))
    refused = {python_name(x) for x in f"{row.lacks} {statistic.lacks} key_glyph layout".split()}
    for key in refused & {*given, *mappings}:
        raise unsupported_argument(name, r_name(key))
    rest = {
        standard_name(k): x for k, x in given.items() if k not in parameters and k not in _GENERAL
    }
    fixed = {key: value for key, value in rest.items() if key in aesthetics and len(value)}
    if "size" in fixed and "size" not in row.looks:
        fixed.setdefault("linewidth", fixed.pop("size"))
    if is_strict:
        _warn_of(ctx, "parameters", [f"`{r_name(key)}`" for key in rest if key not in aesthetics])
        _warn_of(ctx, "aesthetics", [key for key in mappings if key not in aesthetics])
    if (
        stat == "bindot"
        and position.name != "identity"
        and _word(given.get("binaxis", NULL)) != "y"
    ):
        raise unsupported_argument(name, "position")
    shown = as_logical(given.get("show_legend", given.get("show_guide", NULL)))
    wishes = zip(shown.names or [None], shown.to_list(), strict=False)
    orientation = as_character(given.get("orientation", NULL)).to_list() or [None]
    if orientation[0] and not (row.orientation or statistic.orientation):
        _warn_of(ctx, "parameters", ["`orientation`"])
    return Layer(
        name, geom, stat, position, layer_data_of(ctx, data), mappings, fixed,
        converted(ctx, given, row.draw, row.setup), converted(ctx, given, statistic.compute),
        _flag(given, "inherit_aes", geom not in _GUIDE_LINES or stat != "identity"),
        {key and standard_name(key): wish for key, wish in wishes if wish is not None},
        _flag(given, "na_rm", False), orientation[0] or ("y" if name == "geom_errorbarh" else None),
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


def _by_name(title: str, dots: Dots, **own: RValue | None) -> dict[str, RValue]:
    """Of two spellings of one aesthetic the first counts."""
    dots.refuse(title, list(dots.named))
    given = {python_name(name): x for name, x in reversed(dots.named.items()) if not is_waiver(x)}
    return dict(reversed(given.items())) | {name: x for name, x in own.items() if x is not None}


@r_function(
    "geom_area", "geom_bar", "geom_bin2d", "geom_bin_2d", "geom_blank", "geom_boxplot", "geom_col",
    "geom_contour", "geom_count", "geom_crossbar", "geom_curve", "geom_density", "geom_density2d",
    "geom_density_2d", "geom_errorbar", "geom_errorbarh", "geom_freqpoly", "geom_function",
    "geom_hex", "geom_histogram", "geom_jitter", "geom_label", "geom_line", "geom_linerange",
    "geom_path", "geom_point", "geom_pointrange", "geom_polygon", "geom_raster", "geom_rect",
    "geom_ribbon", "geom_rug", "geom_segment", "geom_smooth", "geom_step", "geom_text", "geom_tile",
    "geom_violin",
)  # fmt: skip
def geom_layer(
    ctx: Interpreter,
    site: CallSite,
    mapping: RValue = NULL,
    data: RValue = NULL,
    stat: RValue | None = None,
    position: RValue | None = None,
    *,
    dots: Dots,
) -> Record:
    """A layer of a plot, named for how it is drawn."""
    given = _by_name(site.name, dots, stat=stat, position=position)
    return layer_object(make_layer(ctx, site.name, mapping, data, given))


@r_function(
    "geom_qq", "geom_qq_line", "stat_bin", "stat_bin2d", "stat_bin_2d", "stat_bin_hex",
    "stat_binhex", "stat_boxplot", "stat_contour", "stat_count", "stat_density", "stat_density2d",
    "stat_density_2d", "stat_ecdf", "stat_ellipse", "stat_function", "stat_identity", "stat_qq",
    "stat_qq_line", "stat_smooth", "stat_sum", "stat_summary", "stat_summary_bin", "stat_unique",
    "stat_ydensity",
)  # fmt: skip
def stat_layer(
    ctx: Interpreter,
    site: CallSite,
    mapping: RValue = NULL,
    data: RValue = NULL,
    geom: RValue | None = None,
    position: RValue | None = None,
    *,
    dots: Dots,
) -> Record:
    """A layer of a plot, named for what it computes."""
    given = _by_name(site.name, dots, geom=geom, position=position)
    return layer_object(make_layer(ctx, site.name, mapping, data, given))


@r_function("geom_dotplot")
def dot_layer(
    ctx: Interpreter,
    mapping: RValue = NULL,
    data: RValue = NULL,
    position: RValue | None = None,
    *,
    dots: Dots,
) -> Record:
    """A dot for each row, stacked where they would overlap."""
    given = _by_name("geom_dotplot", dots, position=position)
    return layer_object(make_layer(ctx, "geom_dotplot", mapping, data, given))


@r_function("geom_abline", "geom_hline", "geom_vline")
def guide_line(
    ctx: Interpreter,
    site: CallSite,
    mapping: RValue = NULL,
    data: RValue = NULL,
    stat: RValue | None = None,
    position: RValue | None = None,
    *,
    dots: Dots,
) -> Record:
    """Lines across the panel, at places that are mapped or given directly."""
    given = _by_name(site.name, dots, stat=stat, position=position)
    own = site.name.removeprefix("geom_")
    values = {name: given.pop(name) for name in _GUIDE_LINES[own] if name in given}
    if own == "abline" and (values or mapping is NULL):
        values = {"intercept": Double.of([0]), "slope": Double.of([1])} | values
    if values:
        for name in (k for k, x in (("mapping", mapping), ("data", data)) if x is not NULL):
            ctx.warn(f"Ignoring `{name}` because `{next(iter(values))}` was provided.")
        mapping, data = _own_data(ctx, values)
    return layer_object(make_layer(ctx, site.name, mapping, data, given))


@r_function("annotate")
def annotate(
    ctx: Interpreter,
    geom: str,
    x: Vector | None = None,
    y: Vector | None = None,
    xmin: Vector | None = None,
    xmax: Vector | None = None,
    ymin: Vector | None = None,
    ymax: Vector | None = None,
    xend: Vector | None = None,
    yend: Vector | None = None,
    *,
    dots: Dots,
) -> Record:
    """A layer whose positions are given as vectors, not as mappings."""
    given = _by_name(
        "annotate", dots, x=x, y=y, xmin=xmin, xmax=xmax, ymin=ymin, ymax=ymax, xend=xend, yend=yend
    )
    placed = [name for name in given if scale_name(name) in ("x", "y") and given[name] is not NULL]
    columns = {name: given.pop(name) for name in placed}
    vectors = [value for value in (*columns.values(), *given.values()) if isinstance(value, Atomic)]
    count = max(map(len, vectors), default=1)
    columns = {k: ctx.call("rep", v, count) if len(v) == 1 else v for k, v in columns.items()}
    given |= dict.fromkeys(("inherit_aes", "show_legend"), Double.of([0]))
    given.setdefault("stat", Character.of(["identity"]))
    return layer_object(make_layer(ctx, f"geom_{geom}", *_own_data(ctx, columns), given))


@r_function("expand_limits")
def expand_limits(ctx: Interpreter, dots: Dots) -> Record:
    """Make the scales include these values."""
    dots.refuse("expand_limits", list(dots.named))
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
    order = keywords(apply)
    if name == "dodge":
        order.insert(order.index("reverse"), "orientation")
    parameters = converted(ctx, matched(site.name, dots, order, apply), apply)
    return part(Position(name, parameters), f"Position{name.title()}", "Position")
