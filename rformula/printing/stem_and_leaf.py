"""Stem-and-leaf displays, with R's choice of stems."""

import math

import numpy as np

from rformula.values import Array, RError

_STEPS = ((-2, 10), (-2, 20), (-1, 5), (-1, 10), (-1, 20))
"""From fine to coarse: a leaf's power of ten, relative to the range's, and the leaves to a row."""
_MOST_ROWS = 100_000


def _step(x: Array, scale: float, atom: float) -> tuple[int, int]:
    spread = x[-1] - x[0]
    size = atom + (spread or abs(x[0])) / scale
    power = math.floor(math.log10(size))
    if not spread:
        return power - 1, 10
    leading = size / 10.0**power
    coarseness = 2 + int(leading >= 2.5) + int(leading >= 5) - (len(x) > 25) - (len(x) > 100)
    shift, per_row = _STEPS[coarseness]
    return power + shift, per_row


def stem_lines(values: Array, scale: float, width: int, atom: float) -> list[str]:
    x = np.sort(values)
    power, per_row = _step(x, scale, atom)
    sizes = np.abs(x) * 10.0**-power
    leaves = np.floor(sizes + 0.5).astype(np.int64)

    def rows_of(counts: Array) -> Array:
        return np.where(x < 0, -1 - counts // per_row, counts // per_row)

    rows, unrounded = rows_of(leaves), rows_of(sizes.astype(np.int64))
    shown = range(min(rows[0], unrounded[0]), rows[-1] + 1)
    if len(shown) > _MOST_ROWS:
        raise RError(f"the display would have more than {_MOST_ROWS} stems")
    stems = [
        f"-{(-1 - row) * per_row // 10}" if row < 0 else f"{row * per_row // 10}" for row in shown
    ]
    margin = max(len(str(row * per_row)) for row in (shown[0], shown[-1])) - 1
    digits = (leaves % 10 + ord("0")).astype(np.uint8).tobytes().decode()
    ends = np.searchsorted(rows, np.arange(shown.start, shown.stop + 1))
    side = "right" if power >= 0 else "left"
    place = "at" if power == -1 else f"{abs(power + 1)} digit(s) to the {side} of"
    lines = ["", f"  The decimal point is {place} the |", ""]
    for stem, start, end in zip(stems, ends, ends[1:], strict=False):
        more = f"+{end - start - width}" if end - start > width else ""
        room = max(width - 12, 0)
        lines.append(f"  {stem:>{margin}} | {digits[start:end][:room]}{more}")
    return [*lines, ""]
