"""The outlines of R's plotting symbols 0 to 25, in units of the radius of a circle."""

import math
from typing import Literal, NamedTuple

Stroke = tuple[tuple[float, float], ...]
RADIUS = 0.225
"""Of a circle, as a fraction of the font size."""
DOT = 46
"""``pch = "."``."""


class PlotSymbol(NamedTuple):
    strokes: tuple[Stroke, ...] = ()
    """A stroke that ends where it starts is closed."""
    circle: float = 0.0
    paint: Literal["outline", "solid", "outlined solid", "background"] = "outline"


def _square(half: float) -> Stroke:
    return (-half, -half), (half, -half), (half, half), (-half, half), (-half, -half)


def _diamond(half: float) -> Stroke:
    return (-half, 0), (0, half), (half, 0), (0, -half), (-half, 0)


def _plus(half: float) -> tuple[Stroke, ...]:
    return ((-half, 0), (half, 0)), ((0, -half), (0, half))


def _triangle(tip: float, base: float, half: float) -> Stroke:
    return (0, tip), (half, base), (-half, base), (0, tip)


_ROOT_2 = math.sqrt(2)
_TIP = math.sqrt(4 * math.pi / (3 * math.sqrt(3)))  # of a triangle as large as the circle
_HALF_BASE = _TIP * math.sqrt(3) / 2
_UP, _DOWN = _triangle(_TIP, -_TIP / 2, _HALF_BASE), _triangle(-_TIP, _TIP / 2, _HALF_BASE)
_CROSS = ((-1, -1), (1, 1)), ((-1, 1), (1, -1))
_STAR = tuple(_triangle(way * _TIP, -way * _TIP * 0.75, _HALF_BASE) for way in (1, -1))

SYMBOLS = {
    0: PlotSymbol((_square(1),)),
    1: PlotSymbol(circle=1),
    2: PlotSymbol((_UP,)),
    3: PlotSymbol(_plus(_ROOT_2)),
    4: PlotSymbol(_CROSS),
    5: PlotSymbol((_diamond(_ROOT_2),)),
    6: PlotSymbol((_DOWN,)),
    7: PlotSymbol((_square(1), *_CROSS)),
    8: PlotSymbol((*_CROSS, *_plus(_ROOT_2))),
    9: PlotSymbol((_diamond(_ROOT_2), *_plus(_ROOT_2))),
    10: PlotSymbol(_plus(1), circle=1),
    11: PlotSymbol(_STAR),
    12: PlotSymbol((_square(1), *_plus(1))),
    13: PlotSymbol(_CROSS, circle=1),
    14: PlotSymbol((_square(1), _triangle(1, -1, 1))),
    15: PlotSymbol((_square(1),), paint="solid"),
    16: PlotSymbol(circle=1, paint="solid"),
    17: PlotSymbol((_UP,), paint="solid"),
    18: PlotSymbol((_diamond(1),), paint="solid"),
    19: PlotSymbol(circle=1, paint="outlined solid"),
    20: PlotSymbol(circle=2 / 3, paint="outlined solid"),
    21: PlotSymbol(circle=1, paint="background"),
    22: PlotSymbol((_square(math.sqrt(math.pi / 4)),), paint="background"),
    23: PlotSymbol((_diamond(math.sqrt(math.pi / 2)),), paint="background"),
    24: PlotSymbol((_UP,), paint="background"),
    25: PlotSymbol((_DOWN,), paint="background"),
    DOT: PlotSymbol((_square(0.19),), paint="solid"),
}
