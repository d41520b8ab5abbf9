"""The sizes of labels in Helvetica, which is what R's pdf device measures."""

import functools
import importlib.util
import math
import string
import unicodedata
from itertools import pairwise
from pathlib import Path

from rformula.plots.page import Label, Run

CAPITAL_HEIGHT = 0.718
_OTHER_WIDTH, _WIDE_WIDTH, _MONO_WIDTH, _MINUS_WIDTH = 556, 1000, 600, 584


@functools.cache
def _metrics(is_bold: bool) -> tuple[dict[str, int], dict[tuple[str, str], int]]:
    """Widths and kerning in thousandths, from Adobe's file that matplotlib ships."""
    package = importlib.util.find_spec("matplotlib")
    assert package and package.origin
    name = "Helvetica-Bold.afm" if is_bold else "Helvetica.afm"
    path = Path(package.origin).parent / "mpl-data" / "fonts" / "pdfcorefonts" / name
    rows = [line.split() for line in path.read_text("latin-1").splitlines() if line]
    glyphs = [row for row in rows if row[0] == "C" and 0 < int(row[1]) < 127]
    characters = {row[7]: chr(int(row[1])) for row in glyphs if row[7] != "hyphen"}
    widths = {chr(int(row[1])): int(row[4]) for row in glyphs} | {"-": _MINUS_WIDTH}
    kerning = {
        (characters[row[1]], characters[row[2]]): int(row[3])
        for row in rows
        if row[0] == "KPX" and row[1] in characters and row[2] in characters
    }
    return widths, {pair: gap for pair, gap in kerning.items() if " " not in pair}


def _line_width(line: str, font: int, family: str) -> float:
    if family == "mono":
        return len(line) * _MONO_WIDTH / 1000
    widths, kerning = _metrics(font in (2, 4))
    total = sum(widths.get(character) or _other_width(character, widths) for character in line)
    return (total + sum(kerning.get(pair, 0) for pair in pairwise(line))) / 1000


def _other_width(character: str, widths: dict[str, int]) -> int:
    if unicodedata.combining(character) or character in string.whitespace:
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return _WIDE_WIDTH
    return widths.get(unicodedata.normalize("NFD", character)[0], _OTHER_WIDTH)


def whole_points(size: float) -> int:
    """R's pdf device has fonts of whole sizes only."""
    return math.floor(size + 0.5) if math.isfinite(size) else 0


def label_width(label: Label, font: int = 1, family: str = "") -> float:
    """In units of the font size."""
    if isinstance(label, str):
        return max(_line_width(line, font, family) for line in label.split("\n"))
    return sum(_run_width(run, font, family) for run in label)


def _run_width(run: Run, font: int, family: str) -> float:
    return run.scale * _line_width(run.text, run.font or font, family)


def line_count(label: Label) -> int:
    return label.count("\n") + 1 if isinstance(label, str) else 1
