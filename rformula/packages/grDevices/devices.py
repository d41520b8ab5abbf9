"""Opening devices."""

import math
from typing import Any, Literal, NamedTuple

from rformula.packages.graphics.notes import not_followed
from rformula.plots.colours import one_colour
from rformula.plots.destinations import Destination, PageFiles, PdfDocument, numbered
from rformula.plots.devices import Device, Devices
from rformula.plots.page import POINTS_PER_INCH, WHITE
from rformula.runtime.binding import (
    Interpreter,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import first_of
from rformula.values import (
    NULL,
    Character,
    Context,
    RError,
    RValue,
    as_character,
    to_value,
)

_DEFAULT_FILE = Character.of(["Rplots.pdf"])
PER_INCH = {"in": 1.0, "cm": 2.54, "mm": 25.4}
_MOST_PIXELS = 32_767
_MOST_POINTS = 1000
MOST_INCHES = 200  # what a PDF page may measure
_TIFF_COMPRESSIONS = {"none": "raw", "rle": "packbits", "lzw": "tiff_lzw", "zip": "tiff_deflate"}
Units = Literal["px", "in", "cm", "mm"]
Renderer = Literal["cairo", "cairo-png", "Xlib", "quartz", "windows"]
_FAMILIES = {
    "serif": "serif", "Times": "serif", "mono": "mono", "Courier": "mono", "sans": "",
    "Helvetica": "", "Arial": "", "ArialMT": "",
}  # fmt: skip
_PAPERS = {
    "a4": (21 / 2.54, 29.7 / 2.54), "letter": (8.5, 11), "us": (8.5, 11), "legal": (8.5, 14),
    "executive": (7.25, 10.5),
}  # fmt: skip


class Look(NamedTuple):
    point_size: float
    background: RValue | None
    family: str


@r_function("png", "bmp", visibility="invisible")
def bitmap_device(
    ctx: Interpreter,
    filename: str | None = None,
    width: float = 480,
    height: float = 480,
    units: Units = "px",
    pointsize: float = 12,
    bg: RValue | None = None,
    res: float = math.nan,
    *,
    family: str = "sans",
    type: Renderer = "cairo",
) -> None:
    """Draw into a file for each page."""
    del type  # one renderer draws them all
    _open_bitmap(ctx, filename, (width, height), units, res, Look(pointsize, bg, family))


@r_function("jpeg", visibility="invisible")
def jpeg_device(
    ctx: Interpreter,
    filename: str | None = None,
    width: float = 480,
    height: float = 480,
    units: Units = "px",
    pointsize: float = 12,
    quality: int = 75,
    bg: RValue | None = None,
    res: float = math.nan,
    *,
    family: str = "sans",
    type: Renderer = "cairo",
) -> None:
    """Draw into a JPEG file for each page."""
    del type  # one renderer draws them all
    look = Look(pointsize, bg, family)
    _open_bitmap(
        ctx, filename, (width, height), units, res, look, quality=min(max(quality, 0), 100)
    )


@r_function("tiff", visibility="invisible")
def tiff_device(
    ctx: Interpreter,
    filename: str | None = None,
    width: float = 480,
    height: float = 480,
    units: Units = "px",
    pointsize: float = 12,
    compression: Literal["none", "rle", "lzw", "zip"] = "none",
    bg: RValue | None = None,
    res: float = math.nan,
    *,
    family: str = "sans",
    type: Renderer = "cairo",
) -> None:
    """Draw into a TIFF file for each page."""
    del type  # one renderer draws them all
    look, packing = Look(pointsize, bg, family), _TIFF_COMPRESSIONS[compression]
    _open_bitmap(ctx, filename, (width, height), units, res, look, compression=packing)


def _open_bitmap(
    ctx: Interpreter,
    filename: str | None,
    size: tuple[float, float],
    units: str,
    res: float,
    look: Look,
    **options: Any,
) -> None:
    kind = ctx.site.name
    if units != "px" and math.isnan(res):
        raise RError("'res' must be specified unless 'units = \"px\"'")
    dpi = POINTS_PER_INCH if math.isnan(res) else res
    pixels = [side if units == "px" else side * dpi / PER_INCH[units] for side in size]
    if not 1 <= dpi <= _MOST_PIXELS or not all(1 <= side <= _MOST_PIXELS for side in pixels):
        hint = f"Each side must have 1 to {_MOST_PIXELS} pixels."
        raise RError(f"unable to start device '{kind}'", hint=hint)
    name = filename or f"Rplot%03d.{kind}"
    files = PageFiles(ctx.path("."), name, kind, dpi, see_through=True, pil_kwargs=options)
    _open(ctx, files, [int(side) / dpi for side in pixels], look, dpi)


@r_function("pdf", visibility="invisible", rename={"use_dingbats": "useDingbats"})
def pdf_device(
    ctx: Interpreter,
    file: RValue = _DEFAULT_FILE,
    width: float = 7,
    height: float = 7,
    onefile: bool = True,
    family: str = "Helvetica",
    title: str = "R Graphics Output",
    fonts: Unsupported = None,
    version: Unsupported = None,
    paper: str = "special",
    encoding: Unsupported = None,
    bg: RValue | None = None,
    fg: Unsupported = None,
    pointsize: float = 12,
    pagecentre: Unsupported = None,
    colormodel: Unsupported = None,
    use_dingbats: bool = False,
    useKerning: Unsupported = None,
    fillOddEven: Unsupported = None,
    compress: bool = True,
) -> None:
    """Draw into a PDF file; with file = NULL, into nothing."""
    del use_dingbats, compress  # they pick how the same picture is stored
    destination = Destination()
    if file is not NULL:
        name = None if file is _DEFAULT_FILE else first_of(as_character(file), "file")
        if name is None and file is not _DEFAULT_FILE:
            raise RError("invalid 'file' argument")
        destination = _pdf_files(ctx, name, onefile, title)
    look = Look(pointsize, bg or to_value("transparent"), family)
    _open(ctx, destination, _on_paper(ctx, paper, width, height), look)


def _on_paper(ctx: Interpreter, paper: str, *inches: float) -> list[float]:
    """A side that is 0, or too long for the paper, becomes the paper's less half an inch."""
    if paper == "special":
        return list(inches)
    name = paper.lower().replace("default", "a4")
    sheet = _PAPERS.get(name) or _PAPERS.get(name.removesuffix("r"), ())[::-1]
    if not sheet:
        raise RError(f"invalid paper type '{paper}' ({ctx.site.name})")
    ctx.note(
        f"rformula's {ctx.site.name}() writes a page of the plot's size, with no paper around it"
    )
    return [
        x if 0.1 <= x <= most - 0.5 else most - 0.5 for x, most in zip(inches, sheet, strict=True)
    ]


@r_function("cairo_pdf", visibility="invisible")
def cairo_pdf_device(
    ctx: Interpreter,
    filename: str | None = None,
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    onefile: bool = True,
    family: str = "sans",
    bg: RValue | None = None,
) -> None:
    """Draw into a PDF file."""
    destination = _pdf_files(ctx, filename, onefile, "R Graphics Output")
    _open(ctx, destination, [width, height], Look(pointsize, bg, family))


def _pdf_files(ctx: Context, name: str | None, onefile: bool, title: str) -> Destination:
    if onefile:
        return PdfDocument(ctx.path(numbered(name := name or "Rplots.pdf", 1)), name, title)
    return PageFiles(ctx.path("."), name or "Rplot%03d.pdf", "pdf", 72, metadata={"Title": title})


@r_function("svg", visibility="invisible")
def svg_device(
    ctx: Interpreter,
    filename: str = "Rplot%03d.svg",
    width: float = 7,
    height: float = 7,
    pointsize: float = 12,
    onefile: bool = False,
    family: str = "sans",
    bg: RValue | None = None,
) -> None:
    """Draw into an SVG file for each page."""
    if onefile:
        raise unsupported_argument("svg", "onefile", True)
    files = PageFiles(ctx.path("."), filename, "svg", 72, see_through=True)
    _open(ctx, files, [width, height], Look(pointsize, bg, family))


@r_function("postscript", visibility="invisible")
def postscript_device(
    ctx: Interpreter,
    file: str = "Rplot%03d.ps",
    onefile: bool = True,
    family: str = "Helvetica",
    title: str = "R Graphics Output",
    fonts: Unsupported = None,
    encoding: Unsupported = None,
    bg: RValue | None = None,
    fg: Unsupported = None,
    width: float = 7,
    height: float = 7,
    horizontal: bool = False,
    pointsize: float = 12,
    paper: str = "special",
) -> None:
    """Draw into a PostScript file for each page."""
    del onefile  # a file takes one page, and refuses a second
    turn = "landscape" if horizontal else "portrait"
    files = PageFiles(
        ctx.path("."),
        file,
        "ps",
        72,
        orientation=turn,
        papertype="figure",
        metadata={"Title": title},
    )
    _open(ctx, files, _on_paper(ctx, paper, width, height), Look(pointsize, bg, family))


@r_function("setEPS", visibility="invisible")
def use_eps() -> None:
    """What this sets in R is how postscript() draws here anyway."""


def _open(
    ctx: Interpreter,
    destination: Destination,
    inches: list[float],
    look: Look,
    dpi: float = POINTS_PER_INCH,
) -> None:
    name, (width, height) = ctx.site.name, inches
    if not 1 <= look.point_size <= _MOST_POINTS:
        raise RError("invalid 'pointsize' argument")
    if not all(0 < side <= max(MOST_INCHES, _MOST_PIXELS / dpi) for side in inches):
        raise RError(f"invalid width={width:g} or height={height:g} ({name})")
    background = WHITE if look.background is None else one_colour(ctx, look.background)
    device = Device(
        destination, name, width, height, dpi=dpi, point_size=look.point_size, background=background
    )
    device.family = _FAMILIES.get(look.family, "")
    if look.family not in _FAMILIES:
        not_followed(ctx, "family")
    ctx.state(Devices).add(device)
