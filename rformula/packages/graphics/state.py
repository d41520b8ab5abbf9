"""``par``, ``layout``, and questions about the current plot."""

from typing import Literal

import numpy as np

from rformula.packages.graphics.arguments import Value, in_order, options
from rformula.packages.graphics.coordinates import coordinates
from rformula.plots.canvas import DEFAULTS, Canvas, current_canvas
from rformula.plots.labels import labels_of
from rformula.plots.margins import box
from rformula.plots.page import Box
from rformula.plots.parameters import NAMES, READ_ONLY, get_parameter, set_parameter
from rformula.plots.primitives import text
from rformula.plots.regions import grid_scale
from rformula.plots.style import Style, numbers
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, Unsupported, r_function
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    Integer,
    List,
    RError,
    RValue,
    Vector,
)
from rformula.values.errors import UnsupportedError

Space = Literal["user", "inches", "device", "ndc", "nic", "nfc", "npc"]
_MOST_LAYOUT_SIDE = 200
_PICKING = "n plot atpen offset tolerance"

_OF_TEXT = {"srt": "the labels of text() and pie()", "adj": "titles and the labels of text()"}


@r_function("par", visibility="keep")
def par(interpreter: Interpreter, dots: Dots, *, no_readonly: bool = False) -> RValue:
    """Read or set graphical parameters. Setting gives the old values."""
    canvas, items = current_canvas(interpreter), dots.items()
    if not items:
        every = [name for name in NAMES if not (no_readonly and name in READ_ONLY)]
        items = [(None, Character.of([name.replace("_", ".")])) for name in every]
    elif not any(dots.names) and all(isinstance(value, Character) for value in dots):
        items = [(None, Character.of([x])) for value in dots for x in value.to_list()]  # type: ignore[attr-defined]
    elif len(items) == 1 and not items[0][0] and isinstance(first := items[0][1], List):
        items = list(first.items())
    elif len(items) == 1 and items[0] == (None, NULL):
        items = []
    labels, old = [], []
    for place, (given, value) in enumerate(items, 1):
        label = given or (value.data[0] if isinstance(value, Character) and len(value) else "")
        name, is_known = (label or "").replace(".", "_"), False
        if not label:
            interpreter.warn(f"argument {place} does not name a graphical parameter")
        elif not (is_known := name in NAMES and "_" not in label):
            interpreter.warn(f'"{label}" is not a graphical parameter')
        labels.append(label)
        old.append(get_parameter(canvas, name) if is_known else NULL)
        if given and name in READ_ONLY:
            interpreter.warn(f'graphical parameter "{label}" cannot be set')
        elif given and is_known:
            set_parameter(canvas, name, value)
            if name in _OF_TEXT and canvas.par[name] != DEFAULTS[name]:
                interpreter.note(f"in rformula par({name}) moves only {_OF_TEXT[name]}")
    is_setting = any(given for given, _ in items)
    interpreter.visible = not is_setting
    return old[0] if len(old) == 1 and not is_setting else List.of(old, labels or None)


@r_function("layout", visibility="invisible")
def layout(
    ctx: Context,
    mat: Vector,
    widths: RValue | None = None,
    heights: RValue | None = None,
    respect: bool = False,
) -> int:
    """Divide the page into the figures that a matrix numbers."""
    grid = numbers(mat).reshape(mat.dim or (len(mat), 1), order="F")
    if (
        grid.ndim != 2
        or not grid.size
        or max(grid.shape) > _MOST_LAYOUT_SIDE
        or not grid.min() >= 0
    ):
        raise RError("invalid layout matrix")
    if isinstance(widths, Character) or isinstance(heights, Character):
        raise UnsupportedError("rformula's layout() takes no sizes in centimetres")
    up, across = (
        np.r_[numbers(sizes), np.ones(count)][:count]
        for sizes, count in zip((heights, widths), grid.shape, strict=True)
    )
    if not all(sizes.min() >= 0 and 0 < sizes.sum() < np.inf for sizes in (up, across)):
        raise RError("invalid 'widths' or 'heights'")
    canvas = current_canvas(ctx)
    canvas.regions.arrange(grid.astype(int), across, up)
    canvas.regions.aspect = across.sum() / up.sum() if respect else None
    canvas.par |= {"cex": grid_scale(*grid.shape), "mex": 1.0}
    canvas.rescale()
    return len(canvas.regions.cells)


@r_function("layout.show", visibility="invisible")
def show_layout(ctx: Context, n: int = 1) -> None:
    """Outline and number the next figures."""
    canvas = current_canvas(ctx)
    with canvas.restoring():
        canvas.set_margins(0, 0, 0, 0)
        for number in range(1, min(n, len(canvas.regions.cells)) + 1):
            canvas.new_plot()
            box(canvas)
            text(canvas, 0.5, 0.5, number)


@r_function("plot.new", "frame", visibility="invisible")
def plot_new(ctx: Context) -> None:
    current_canvas(ctx).new_plot()


@r_function("plot.window", visibility="invisible")
def plot_window(
    ctx: Interpreter,
    xlim: RValue,
    ylim: RValue,
    log: str = "",
    asp: RValue | None = None,
    *,
    dots: Dots,
) -> None:
    current_canvas(ctx).window(xlim, ylim, log, asp, **options(ctx, dots))


@r_function("axTicks")
def axis_ticks(ctx: Context, side: int, axp: Double | None = None) -> Array:
    """Where an axis of the current plot has its ticks."""
    if axp is not None and len(axp) != 3:
        raise RError("invalid 'axp'")
    return current_canvas(ctx).ticks((side + 1) % 2, axp)


@r_function("strwidth", "strheight")
def text_size(
    ctx: Interpreter,
    site: CallSite,
    s: RValue,
    units: Literal["user", "figure", "inches"] = "user",
    cex: RValue | None = None,
    font: RValue | None = None,
    vfont: Unsupported = None,
    *,
    dots: Dots,
) -> Array:
    """The sizes of labels, as R's pdf device measures them."""
    canvas, is_height = current_canvas(ctx), site.name == "strheight"
    style = Style(canvas, options(ctx, dots) | {"cex": cex, "font": font})
    size, face = style.sizes()[0], style.fonts()[0]
    inches = numbers([
        canvas.text_height(label, size) * (label is not None) if is_height
        else canvas.text_width(label, size, face)
        for label in labels_of(ctx, s)
    ])  # fmt: skip
    if units == "user":
        canvas.require_plot()
        return inches * canvas.units_per_inch[is_height]
    figure = canvas.regions.figure
    return inches / (1 if units == "inches" else figure.height if is_height else figure.width)


def _space(canvas: Canvas, name: str) -> tuple[Box, Box]:
    """A region in inches, and its limits in those units."""
    regions, unit = canvas.regions, Box(0, 1, 0, 1)
    return {
        "user": (regions.plot, canvas.limits),
        "inches": (unit, unit),
        "device": (unit, Box(0, canvas.device.dpi, 0, canvas.device.dpi)),
        "ndc": (regions.page, unit),
        "nic": (regions.inner, unit),
        "nfc": (regions.figure, unit),
        "npc": (regions.plot, unit),
    }[name]


@r_function("grconvertX")
@r_function("grconvertY", rename={"x": "y"})
def convert_position(
    ctx: Context, site: CallSite, x: Double, from_: Space = "user", to: Space = "user"
) -> Array:
    """Positions from one system of coordinates in another."""
    canvas, axis = current_canvas(ctx), int(site.name[-1] == "Y")
    place = canvas.scaled(x, axis) if from_ == "user" else x.data
    for source, target in (_space(canvas, from_)[::-1], _space(canvas, to)):
        (low, high), (start, end) = (side[2 * axis : 2 * axis + 2] for side in (source, target))
        place = start + (place - low) / (high - low) * (end - start)
    return np.asarray(canvas.unscaled(place, axis) if to == "user" else place)


def _refuse_clicks(ctx: Interpreter) -> None:
    current_canvas(ctx).require_plot()
    if ctx.console.is_interactive:
        raise UnsupportedError(f"rformula's plots take no clicks, so it has no {ctx.site.name}()")


@r_function("locator", visibility="invisible")
def locator(ctx: Interpreter, n: int = 512, type: str = "n", *, dots: LazyDots) -> None:
    """Nothing is picked, as on any device without a mouse."""
    del n, type  # they are about the points picked
    dots.pass_over(ctx)
    _refuse_clicks(ctx)


@r_function("identify", generic=True, in_dots=in_order(_PICKING))
def identify(
    ctx: Interpreter,
    x: RValue,
    y: Value = None,
    labels: Value = None,
    pos: bool = False,
    *,
    dots: Dots,
    order: bool = False,
) -> RValue:
    """Nothing is picked, as on any device without a mouse."""
    del labels  # of the points picked
    options(ctx, dots, also=_PICKING.split())
    coordinates(ctx, x, y)
    _refuse_clicks(ctx)
    parts = ["ind", *["pos"] * pos, *["order"] * order]
    return List.named(dict.fromkeys(parts, Integer.of([]))) if pos or order else Integer.of([])
