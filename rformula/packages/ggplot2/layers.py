"""Geoms, statistics and positions: the functions that make a layer."""

from rformula.packages.ggplot2.keywords import (
    converted,
    is_waiver,
    keywords,
    matched,
    python_name,
)
from rformula.packages.ggplot2.layer_arguments import GUIDE_LINES, geom_named, make_layer
from rformula.packages.ggplot2.objects import layer_object, part
from rformula.plots.ggplot.geoms import GEOMS
from rformula.plots.ggplot.looks import ChangedDefaults
from rformula.plots.ggplot.positions import POSITIONS
from rformula.plots.ggplot.spec import Position, scale_name, standard_name
from rformula.plots.ggplot.table import column_of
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
    Vector,
)
from rformula.values.frames import make_frame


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
    values = {name: given.pop(name) for name in GUIDE_LINES[own] if name in given}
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


@r_function(
    "annotation_logticks",
    in_dots=(
        "base", "sides", "outside", "scaled", "short", "mid", "long", "colour", "linewidth",
        "linetype", "alpha", "color", "size",
    ),
)  # fmt: skip
def log_ticks(ctx: Interpreter, dots: Dots) -> Record:
    """Ticks that show a logarithmic scale."""
    given = _by_name("annotation_logticks", dots, inherit_aes=Double.of([0]))
    frame = make_frame({"row": Double.of([1])})
    return layer_object(make_layer(ctx, "geom_logticks", NULL, frame, given))


@r_function("update_geom_defaults", visibility="invisible")
def update_defaults(ctx: Context, geom: RValue, new: List) -> None:
    """Change the looks that a geom has where no aesthetic is given."""
    kind = geom_named(geom)
    changed = ctx.state(ChangedDefaults).setdefault(kind, {})
    if not len(new):
        changed.clear()
    for name, value in new.items():
        name = standard_name(name)
        name = "linewidth" if name == "size" and name not in GEOMS[kind].looks else name
        if name not in GEOMS[kind].looks or not isinstance(value, Atomic) or len(value) != 1:
            raise unsupported_argument("update_geom_defaults", name)
        changed[name] = column_of(value)[0]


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
