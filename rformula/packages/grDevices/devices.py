"""Opening, choosing and closing devices."""

from typing import Any, Literal

from rformula.plots.colours import one_colour
from rformula.plots.destinations import Destination, PageFiles, PdfDocument, numbered
from rformula.plots.devices import NULL_DEVICE, Device, Devices, current_device
from rformula.plots.page import POINTS_PER_INCH, TRANSPARENT, WHITE
from rformula.runtime.binding import CallSite, r_function
from rformula.runtime.conversion import first_of
from rformula.values import NULL, Character, Context, Integer, RError, RValue, as_character

_DEFAULT_FILE = Character.of(["Rplots.pdf"])
_PER_INCH = {"in": 1.0, "cm": 2.54, "mm": 25.4}
_MOST_PIXELS = 32_767
_MOST_INCHES = 200  # what a PDF page may measure
_TIFF_COMPRESSIONS = {"none": "raw", "rle": "packbits", "lzw": "tiff_lzw", "zip": "tiff_deflate"}


@r_function("png", "jpeg", "bmp", "tiff", visibility="invisible")
def bitmap_device(
    ctx: Context,
    site: CallSite,
    filename: str | None = None,
    width: float = 480,
    height: float = 480,
    units: Literal["px", "in", "cm", "mm"] = "px",
    pointsize: float = 12,
    bg: RValue | None = None,
    res: float = float("nan"),
    *,
    quality: int = 75,
    compression: Literal["none", "rle", "lzw", "zip"] = "none",
    type: Literal["cairo", "cairo-png", "Xlib", "quartz", "windows"] = "cairo",
) -> None:
    """Draw into a file for each page. Every type is drawn by the same renderer."""
    kind, has_resolution = site.name, res == res
    if units != "px" and not has_resolution:
        raise RError("'res' must be specified unless 'units = \"px\"'")
    dpi = res if has_resolution else POINTS_PER_INCH
    pixels = [side if units == "px" else side * dpi / _PER_INCH[units] for side in (width, height)]
    if not dpi > 0 or not all(1 <= side <= _MOST_PIXELS for side in pixels):
        hint = f"Each side must have 1 to {_MOST_PIXELS} pixels."
        raise RError(f"unable to start device '{kind}'", hint=hint)
    options: dict[str, Any] = {
        "jpeg": {"quality": quality},
        "tiff": {"compression": _TIFF_COMPRESSIONS[compression]},
    }
    name = filename or f"Rplot%03d.{kind}"
    files = PageFiles(
        ctx.path("."), name, kind, dpi, see_through=True, pil_kwargs=options.get(kind)
    )
    inches = [int(side) / dpi for side in pixels]
    _open(ctx, files, kind, inches, pointsize, WHITE if bg is None else one_colour(ctx, bg), dpi)


@r_function("pdf", "cairo_pdf", visibility="invisible", rename={"use_dingbats": "useDingbats"})
def pdf_device(
    ctx: Context,
    site: CallSite,
    file: RValue = _DEFAULT_FILE,
    width: float = 7,
    height: float = 7,
    onefile: bool = True,
    *,
    title: str = "R Graphics Output",
    paper: Literal["special"] = "special",
    bg: RValue | None = None,
    pointsize: float = 12,
    use_dingbats: bool = False,
    filename: str | None = None,
) -> None:
    """Draw into a PDF file; with file = NULL, into nothing."""
    destination = Destination()
    if file is not NULL:
        default = "Rplots.pdf" if onefile else "Rplot%03d.pdf"
        given = default if file is _DEFAULT_FILE else first_of(as_character(file), "file")
        if (name := filename or given) is None:
            raise RError("invalid 'file' argument")
        if onefile:
            destination = PdfDocument(ctx.path(numbered(name, 1)), name, title)
        else:
            destination = PageFiles(ctx.path("."), name, "pdf", 72, metadata={"Title": title})
    background = TRANSPARENT if bg is None else one_colour(ctx, bg)
    _open(ctx, destination, site.name, [width, height], pointsize, background)


@r_function("svg", "postscript", visibility="invisible")
def vector_device(
    ctx: Context,
    site: CallSite,
    filename: str | None = None,
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    *,
    bg: RValue | None = None,
) -> None:
    """Draw into an SVG or PostScript file for each page."""
    kind = "svg" if site.name == "svg" else "ps"
    files = PageFiles(ctx.path("."), filename or f"Rplot%03d.{kind}", kind, 72, see_through=True)
    background = WHITE if bg is None else one_colour(ctx, bg)
    _open(ctx, files, site.name, [width, height], pointsize, background)


def _open(
    ctx: Context,
    destination: Destination,
    name: str,
    inches: list[float],
    point_size: float,
    background: int,
    dpi: float = POINTS_PER_INCH,
) -> None:
    if not point_size > 0:
        raise RError("invalid 'pointsize' argument")
    if not all(0 < side <= max(_MOST_INCHES, _MOST_PIXELS / dpi) for side in inches):
        raise RError(f"invalid width={inches[0]:g} or height={inches[1]:g} ({name})")
    width, height = inches
    ctx.state(Devices).add(
        Device(
            destination, name, width, height, dpi=dpi, point_size=point_size, background=background
        )
    )


@r_function(
    "dev.new", "x11", "X11", "windows", "quartz", visibility="invisible",
    rename={"no_rstudio": "noRStudioGD"},
)  # fmt: skip
def new_device(
    ctx: Context, width: float | None = None, height: float | None = None, no_rstudio: bool = False
) -> None:
    """Open another of the devices that plots go to by default."""
    if not all(side is None or 0 < side <= _MOST_INCHES for side in (width, height)):
        raise RError("invalid 'width' or 'height'")
    device = ctx.state(Devices).add_default(ctx)
    device.width, device.height = width or device.width, height or device.height


def _numbered(ctx: Context, numbers: list[int]) -> Integer:
    known = ctx.state(Devices).open
    return Integer.of(numbers, [known[n].name if n in known else "null device" for n in numbers])


@r_function("dev.cur")
def current_number(ctx: Context) -> Integer:
    return _numbered(ctx, [ctx.state(Devices).current])


@r_function("dev.list")
def open_numbers(ctx: Context) -> RValue:
    numbers = sorted(ctx.state(Devices).open)
    return _numbered(ctx, numbers) if numbers else NULL


@r_function("dev.next", "dev.prev")
def neighbour(ctx: Context, site: CallSite, which: int | None = None) -> Integer:
    devices, step = ctx.state(Devices), 1 if site.name == "dev.next" else -1
    return _numbered(ctx, [devices.neighbour(which or devices.current, step)])


@r_function("dev.set")
def choose_device(ctx: Context, which: int | None = None) -> Integer:
    devices = ctx.state(Devices)
    if which == NULL_DEVICE or not devices.open:
        devices.add_default(ctx)
    else:
        is_open = which in devices.open
        devices.current = (
            which if which and is_open else devices.neighbour(which or devices.current)
        )
    return current_number(ctx)


@r_function("dev.off")
def close_device(ctx: Context, which: int | None = None) -> Integer:
    """Close a device, which writes its file, and give the one that takes over."""
    devices = ctx.state(Devices)
    if (number := devices.current if which is None else which) == NULL_DEVICE:
        raise RError("cannot shut down device 1 (the null device)")
    devices.close(number)
    return current_number(ctx)


@r_function("graphics.off", visibility="invisible")
def close_devices(ctx: Context) -> None:
    ctx.state(Devices).close_all()


@r_function("dev.size")
def device_size(ctx: Context, units: Literal["in", "cm", "px"] = "in") -> list[float]:
    device = current_device(ctx)
    scale = device.dpi if units == "px" else _PER_INCH[units]
    return [device.width * scale, device.height * scale]


@r_function("dev.interactive", rename={"or_none": "orNone"})
def is_interactive(or_none: bool = False) -> bool:
    return False


@r_function("dev.hold", "dev.flush", visibility="invisible")
def hold(level: int = 1) -> int:
    """Pages are shown whole, so there is nothing to hold back."""
    return 0
