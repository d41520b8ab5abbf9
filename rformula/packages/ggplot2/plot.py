"""Starting a plot, adding to it, and drawing it."""

from dataclasses import replace
from typing import Any, Literal

from rformula.packages.ggplot2.objects import frame_of, mappings_of, plot_object, with_data
from rformula.plots.devices import Devices, current_device
from rformula.plots.ggplot import pages
from rformula.plots.ggplot.scene import scene_of
from rformula.plots.ggplot.spec import Coord, Facet, Layer, Plot, Scale
from rformula.plots.ggplot.themes import Theme
from rformula.plots.ggplot.viewports import WHOLE_PAGE, Viewport, Viewports
from rformula.runtime.binding import CallSite, Dots, Unread, Unsupported, no_method, r_function
from rformula.runtime.conversion import first_of
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    List,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    as_list,
    unwrap,
)
from rformula.values.frames import is_frame

_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4}
_NAMED_RESOLUTIONS = {"screen": 72, "print": 300, "retina": 320}
_DEVICES = {
    "png": "png", "jpg": "jpeg", "jpeg": "jpeg", "bmp": "bmp", "tif": "tiff", "tiff": "tiff",
    "pdf": "pdf", "cairo_pdf": "pdf", "svg": "svg", "eps": "postscript", "ps": "postscript",
}  # fmt: skip
_MOST_INCHES = 50
_PRINT_RESOLUTION = Double.of([300])


class LastPlot:
    def __init__(self) -> None:
        self.value: RValue = NULL


def remembered(ctx: Context, plot: Plot) -> RValue:
    ctx.state(LastPlot).value = plot_object(plot)
    return ctx.state(LastPlot).value


@r_function("ggplot", generic=True)
def ggplot(
    ctx: Context,
    data: RValue = NULL,
    mapping: RValue = NULL,
    *,
    _: Unread,
    environment: RValue = NULL,
) -> RValue:
    """Start a plot of a data frame."""
    del environment  # each mapping keeps the one that it was written in
    return remembered(ctx, Plot(frame_of(ctx, data), mappings_of(mapping)))


@r_function("fortify.lm")
def fortify_linear(ctx: Context, model: List, data: List | None = None, *, _: Unread) -> RValue:
    """The model's data, with each row's fitted value, residuals and influence."""
    frame, call = data or ctx.call("model.frame", model), ctx.call
    added = {
        ".hat": call("hatvalues", model), ".sigma": call("$", call("influence", model), "sigma"),
        ".cooksd": call("cooks.distance", model), ".fitted": call("predict", model),
        ".resid": call("residuals", model), ".stdresid": call("rstandard", model),
    }  # fmt: skip
    for name, column in added.items():
        frame = call("[[<-", frame, name, value=column.with_attr("names", None))
    return frame


@r_function("fortify", generic=True)
def fortify(ctx: Context, model: RValue, data: Unsupported = None, *, _: Unread) -> RValue:
    """A data frame for plotting."""
    if model is NULL or is_frame(model):
        return model
    if len(getattr(model, "dim", None) or ()) == 2:
        return ctx.call("as.data.frame", model)
    hint = "Did you accidentally pass `aes()` to the `data` argument?"
    raise RError(
        "`data` must be a <data.frame>, or an object coercible by `fortify()`.",
        hint=hint if model.inherits("uneval") else None,
    )


@r_function("autoplot", "autolayer", generic=True)
def autoplot(site: CallSite, object: RValue, dots: Dots) -> None:
    """The usual plot of an object, for classes that have a method."""
    del dots  # for the methods
    error = no_method(site.name, object)
    raise UnsupportedError(error.message) if object.is_object else error


def _added(ctx: Context, plot: Plot, item: RValue, expr: RValue) -> Plot:
    new = item.payload if isinstance(item, Record) else None
    if isinstance(new, Layer):
        return replace(plot, layers=(*plot.layers, new))
    if isinstance(new, Scale):
        if new.aesthetic in plot.scales:
            ctx.message(
                f"Scale for {new.aesthetic} is already present.\nAdding another scale for "
                f"{new.aesthetic}, which will replace the existing scale."
            )
        return replace(plot, scales={**plot.scales, new.aesthetic: new})
    if isinstance(new, Theme):
        return replace(plot, theme=plot.theme + unwrap(item, Theme))
    if isinstance(new, Facet | Coord):
        return replace(plot, facet=new) if isinstance(new, Facet) else replace(plot, coord=new)
    if isinstance(new, dict) and item.inherits("Guides"):
        return replace(plot, guides={**plot.guides, **new})
    if item.inherits("ggplot2::labels"):
        return replace(plot, labels={**plot.labels, **dict(as_list(item).items())})
    if item.inherits("uneval"):
        return replace(plot, mappings={**plot.mappings, **mappings_of(item)})
    if is_frame(item):
        return with_data(plot, item)
    if item is not NULL and (item.is_object or not isinstance(item, List)):
        written = deparse_line(expr)
        hint = f"Did you forget to add parentheses, as in `{written}()`?"
        raise RError(
            f"Can't add `{written}` to a <ggplot> object.",
            hint=hint if item.type_name == "closure" else None,
        )
    for element in as_list(item).data:
        plot = _added(ctx, plot, element, expr)
    return plot


@r_function("+.gg", "%+%")
def add(ctx: Context, site: CallSite, e1: RValue, e2: RValue | None = None) -> RValue:
    if len(site.args) < 2:
        hint = "Did you accidentally put `+` on a new line?"
        raise RError("Cannot use `+` with a single argument.", hint=hint)
    if e1.inherits("theme") and isinstance(e1, Record):
        theme = e1.payload + (Theme() if e2 is None else unwrap(e2, Theme))
        return Record(theme, {}, e1.classes)
    if e1.inherits("ggmatrix"):
        return ctx.call("add_to_ggmatrix", e1, e2)
    if not e1.inherits("ggplot"):
        hint = "Did you forget to add this object to a <ggplot> object?"
        raise RError("Cannot add <ggproto> objects together.", hint=hint)
    return remembered(ctx, _added(ctx, unwrap(e1, Plot), e2 or NULL, site.call.args[-1]))


@r_function("print.ggplot", "plot.ggplot", visibility="invisible")
def print_plot(
    ctx: Context, x: RValue, newpage: bool | None = None, vp: Viewport | None = None, *, _: Unread
) -> RValue:
    """Draw the plot."""
    device, viewports = current_device(ctx), ctx.state(Viewports)
    ctx.state(LastPlot).value = x
    if newpage or (newpage is None and vp is None):
        viewports.stack.clear()
        if vp is None:
            pages.show(device, [(scene_of(ctx, unwrap(x, Plot)), WHOLE_PAGE)])
            return x
        device.new_page()
    pages.add(device, [(scene_of(ctx, unwrap(x, Plot)), viewports.region(vp))])
    return x


@r_function("last_plot", "get_last_plot")
def last_plot(ctx: Context) -> RValue:
    """The plot that was last made, changed or drawn."""
    return ctx.state(LastPlot).value


@r_function("is.ggplot", "is_ggplot")
def is_plot(x: RValue) -> bool:
    return x.inherits("ggplot")


def _device_name(filename: str, device: RValue | None) -> str:
    if device is None:
        name = filename.rpartition(".")[2].lower()
    else:
        name = (
            first_of(device, "device")
            if isinstance(device, Character)
            else getattr(device, "name", "")
        )
    if name not in _DEVICES:
        raise UnsupportedError(
            f"rformula's ggsave() cannot save '{filename}'", hint=f"It knows {', '.join(_DEVICES)}."
        )
    return _DEVICES[name]


@r_function("ggsave", visibility="invisible")
def save_plot(
    ctx: Context,
    filename: str,
    plot: RValue | None = None,
    device: RValue | None = None,
    path: str | None = None,
    scale: float = 1,
    width: float = float("nan"),
    height: float = float("nan"),
    units: Literal["in", "cm", "mm", "px"] = "in",
    dpi: RValue = _PRINT_RESOLUTION,
    limitsize: bool = True,
    bg: RValue | None = None,
    create_dir: bool = False,
    *,
    dots: Dots,
) -> str:
    """Save a plot in the format that the file's name ends with. The device takes `...`."""
    dots.refuse("ggsave", list(dots.named))
    kind, plot = _device_name(filename, device), plot or last_plot(ctx)
    filename = f"{path}/{filename}" if path else filename
    if not (folder := ctx.path(filename).parent).is_dir():
        if not create_dir:
            raise RError(f"Cannot find directory '{folder}'.", hint="Use `create.dir = TRUE`.")
        ctx.call("dir.create", str(folder), recursive=True)
    named = _NAMED_RESOLUTIONS.get(first_of(dpi, "dpi")) if isinstance(dpi, Character) else None
    resolution, devices = named or first_of(as_double(dpi), "dpi"), ctx.state(Devices)
    if not 0 < (resolution or 0) < float("inf"):
        raise RError("`dpi` must be a single number or string.")
    shown, previous = devices.open.get(devices.current), devices.current
    inches = [
        scale * (given / _PER_INCH.get(units, resolution) if given == given else usual)
        for given, usual in zip(
            (width, height), (shown.width, shown.height) if shown else (7, 7), strict=True
        )
    ]
    if width != width or height != height:
        sides = [f"{side * _PER_INCH.get(units, resolution):.3g}" for side in inches]
        ctx.message(f"Saving {' x '.join(sides)} {units} image")
    if limitsize and max(inches) >= _MOST_INCHES:
        raise RError("Dimensions exceed 50 inches.", hint="Use `limitsize = FALSE` if you mean it.")
    if not {"ggplot", "gtable", "ggmatrix", "arrangelist"} & set(plot.classes):
        raise UnsupportedError("rformula's ggsave() saves a ggplot or an arrangement of them")
    options: dict[str, Any] = {"width": inches[0], "height": inches[1]}
    if kind in ("png", "jpeg", "bmp", "tiff"):
        options |= {"units": "in", "res": resolution}
    ctx.call(kind, filename, bg=bg, **options | dots.named)
    number = devices.current
    try:
        ctx.call("plot", plot)
        devices.close(number)
    finally:
        devices.open.pop(number, None)  # after a failure nothing is written over an older file
        devices.current = previous
    return filename
