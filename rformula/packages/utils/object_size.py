"""``object.size``, and sizes as text."""

import math
from typing import Literal

import numpy as np

from rformula.runtime.binding import Unread, r_function
from rformula.values import Character, Context, Double, RError, RValue
from rformula.values.memory_size import memory_size
from rformula.values.numerics.rounding import round_decimals
from rformula.values.single_values import check_single
from rformula.values.text.number_text import number_text

Standard = Literal["auto", "legacy", "IEC", "SI"]
_UNITS = {
    "legacy": ["b", "Kb", "Mb", "Gb", "Tb", "Pb"],
    "IEC": ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", "ZiB", "YiB"],
    "SI": ["B", "kB", "MB", "GB", "TB", "PB", "EB", "ZB", "YB", "RB", "QB"],
}


@r_function("object.size")
def object_size(x: RValue) -> Double:
    """The bytes that R would use for the value."""
    return Double.of([memory_size(x)]).with_attr("class", Character.of(["object_size"]))


@r_function("format.object_size")
def format_object_size(
    x: Double, units: str = "b", standard: Standard = "auto", digits: int = 1, *, _: Unread
) -> list[str]:
    if standard == "auto":
        standard = "IEC" if units.endswith("iB") else "SI" if units == "kB" else "legacy"
    if units == "auto" and len(x):
        check_single(x, "x")
    return [_size_text(size, units, standard, digits) for size in x.data.tolist()]


def _size_text(size: float, units: str, standard: str, digits: int) -> str:
    names, base = _UNITS[standard], 1000 if standard == "SI" else 1024
    spellings = [name.upper() for name in names]
    if units == "auto":
        power = min(int(math.log(size, base)), len(names) - 1) if 1 <= size < math.inf else 0
    elif units.upper() in spellings:
        power = spellings.index(units.upper())
    else:
        raise RError(f'Unit "{units}" is not part of standard "{standard}"')
    scaled = round_decimals(np.array([size / base**power]), np.array([float(digits)]))[0]
    return f"{number_text(scaled)} {'bytes' if names[power] == 'b' else names[power]}"


@r_function("print.object_size", visibility="invisible")
def print_object_size(
    ctx: Context,
    x: Double,
    quote: bool = False,
    units: str = "b",
    standard: Standard = "auto",
    digits: int = 1,
) -> RValue:
    texts = Character.of(format_object_size(x, units, standard, digits, _=Unread()))
    ctx.call("print" if quote else "writeLines", texts)
    return x
