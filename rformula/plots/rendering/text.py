"""Labels as matplotlib artists. No text is read as TeX or mathtext."""

import functools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import ScaledTranslation

from rformula.plots.colours import channels
from rformula.plots.page import POINTS_PER_INCH, Label, Run, Text
from rformula.values import Array

# Layout uses Helvetica's widths. These fonts share them; DejaVu Sans is shrunk to match.
_LIKE_HELVETICA = ("Arial", "Liberation Sans", "Arimo", "Nimbus Sans", "TeX Gyre Heros")
_FALLBACK = "DejaVu Sans"
_FALLBACK_SCALE, _FALLBACK_BOLD_SCALE = 0.875, 0.83
_OTHER_FAMILIES = {"serif": "STIXGeneral", "mono": "DejaVu Sans Mono"}
_ALIGNMENTS = {0.0: "left", 0.5: "center", 1.0: "right"}


def rgba(colours: Any) -> Array:
    """Packed colours as matplotlib's fractions."""
    return channels(colours) / 255


@functools.cache
def _sans_family() -> str:
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return next((name for name in _LIKE_HELVETICA if name in installed), _FALLBACK)


@functools.lru_cache(maxsize=256)
def font_properties(family: str, font: int, size: float) -> FontProperties:
    name, is_bold = _OTHER_FAMILIES.get(family) or _sans_family(), font in (2, 4)
    if name == _FALLBACK:
        size *= _FALLBACK_BOLD_SCALE if is_bold else _FALLBACK_SCALE
    return FontProperties(
        family=list(dict.fromkeys([name, _FALLBACK])),
        style="italic" if font in (3, 4) else "normal",
        weight="bold" if is_bold else "normal",
        size=size,
    )


def character_path(character: str) -> Path:
    """A character as a plotting symbol, centred, in units of the font size."""
    if character.isspace():
        return Path(np.zeros((1, 2)))
    path = TextPath((0, 0), character.replace("$", r"\$"), prop=font_properties("", 1, 100))
    centre = path.get_extents().get_points().mean(axis=0)
    return Path((np.asarray(path.vertices) - centre) / 100, path.codes)


def text_artists(axes: Axes, shape: Text, x: float, y: float) -> Iterator[TextArtist]:
    lines: Sequence[Label] = (
        [shape.label] if isinstance(shape.label, tuple) else shape.label.split("\n")
    )
    for below, line in enumerate(reversed(lines)):
        rise = below * shape.leading * shape.size - shape.drop
        for run, along, alignment in _placed_runs(shape, line):
            up, turn = rise + run.rise * shape.size, math.radians(shape.angle)
            right = along * math.cos(turn) - up * math.sin(turn)
            up = along * math.sin(turn) + up * math.cos(turn)
            inches = axes.figure.dpi_scale_trans
            shift = ScaledTranslation(right / POINTS_PER_INCH, up / POINTS_PER_INCH, inches)
            place, is_whole = axes.transData + shift, len(lines) == 1 and isinstance(line, str)
            artist = _artist_for(axes, shape.role if is_whole else "")
            artist.set(
                position=(x, y),
                text=run.text,
                color=tuple(rgba(shape.colour)),
                verticalalignment="baseline",
                horizontalalignment=alignment,
                fontproperties=_run_font(shape, run),
                rotation=shape.angle,
                rotation_mode="anchor",
                usetex=False,
                parse_math=False,
                transform=place,
            )
            yield artist


def _artist_for(axes: Axes, role: str) -> Any:
    """The axes' own title or label if it is still free, so that ``get_title`` finds the text."""
    if role == "main" and not axes.get_title():
        return axes.set_title("", y=1)  # a given y stops matplotlib from placing it
    axis = {"xlab": axes.xaxis, "ylab": axes.yaxis}.get(role)
    if axis is None or axis.get_label_text():
        return axes.add_artist(TextArtist())
    axis.set_label_coords(0, 0)  # likewise
    return axes.add_artist(axis.label)  # its axis is hidden, and would not draw it


def _run_font(shape: Text, run: Run) -> FontProperties:
    return font_properties(shape.family, run.font or shape.font, shape.size * run.scale)


def _placed_runs(shape: Text, line: Label) -> Iterator[tuple[Run, float, str]]:
    """Each run with its distance along the baseline, in points, and its alignment."""
    if isinstance(line, str) and shape.across in _ALIGNMENTS:
        yield Run(line), 0.0, _ALIGNMENTS[shape.across]
        return
    runs = (Run(line),) if isinstance(line, str) else line
    measure = text_to_path.get_text_width_height_descent
    widths = [measure(run.text, _run_font(shape, run), False)[0] for run in runs]
    along = -shape.across * sum(widths)
    for run, width in zip(runs, widths, strict=True):
        yield run, along, "left"
        along += width
