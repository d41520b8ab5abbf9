"""Writing dates and times by the formats of ``strftime``, as in an English locale."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from rformula.values.base import Array
from rformula.values.times.calendar import DAY, DAY_NAMES, MONTH_NAMES, Fields
from rformula.values.times.zones import Clock
from rformula.values.vectors import is_na_real

_DIRECTIVE = re.compile(r"%OS([0-9]?)|%([-_0^]?)([0-9]{0,2})[EO]?(.)|[^%]+|%", re.S)
_SHORTHANDS = {
    "F": "%Y-%m-%d", "T": "%H:%M:%S", "R": "%H:%M", "D": "%m/%d/%y", "x": "%m/%d/%Y",
    "X": "%I:%M:%S %p", "r": "%I:%M:%S %p", "c": "%a %d %b %Y %r %Z", "h": "%b", "n": "\n",
    "t": "\t",
}  # fmt: skip
# The padding character, the width and the number.
_NUMBERS: dict[str, tuple[str, int, Callable[[Fields], Array]]] = {
    "Y": ("0", 1, lambda f: f.year),
    "y": ("0", 2, lambda f: f.year % 100),
    "C": ("0", 2, lambda f: f.year // 100),
    "m": ("0", 2, lambda f: f.month),
    "d": ("0", 2, lambda f: f.day),
    "e": ("_", 2, lambda f: f.day),
    "j": ("0", 3, lambda f: f.day_of_year),
    "H": ("0", 2, lambda f: f.hour),
    "k": ("_", 2, lambda f: f.hour),
    "I": ("0", 2, lambda f: (f.hour + 11) % 12 + 1),
    "l": ("_", 2, lambda f: (f.hour + 11) % 12 + 1),
    "M": ("0", 2, lambda f: f.minute),
    "S": ("0", 2, lambda f: f.clock % 60),
    "w": ("0", 1, lambda f: f.weekday),
    "u": ("0", 1, lambda f: (f.weekday + 6) % 7 + 1),
    "U": ("0", 2, lambda f: (f.day_of_year + 6 - f.weekday) // 7),
    "W": ("0", 2, lambda f: (f.day_of_year + 6 - (f.weekday + 6) % 7) // 7),
    "V": ("0", 2, lambda f: (f.thursday.day_of_year + 6) // 7),
    "G": ("0", 1, lambda f: f.thursday.year),
    "g": ("0", 2, lambda f: f.thursday.year % 100),
}
_WORDS: dict[str, Callable[[Fields], Array]] = {
    "B": lambda f: np.array(MONTH_NAMES)[f.month - 1],
    "b": lambda f: np.array(MONTH_NAMES, "U3")[f.month - 1],
    "A": lambda f: np.array(DAY_NAMES)[f.weekday],
    "a": lambda f: np.array(DAY_NAMES, "U3")[f.weekday],
    "p": lambda f: np.where(f.hour < 12, "AM", "PM"),
    "P": lambda f: np.where(f.hour < 12, "am", "pm"),
}
_MOST_DECIMALS, _FINEST = 6, 14


def usual_format(moments: Array, digits: int = 0) -> str:
    """The date, with the time unless all are midnight, and with the decimals that are needed."""
    clocks = moments[np.isfinite(moments)] % DAY
    if not clocks.any():
        return "%Y-%m-%d"
    most = min(digits, _MOST_DECIMALS)
    exact = (n for n in range(most) if (np.abs(clocks - clocks.round(n)) < 1e-6).all())
    return f"%Y-%m-%d %H:%M:%OS{next(exact, most)}"


def format_times(clock: Clock, template: str, digits: int = 0) -> Array:
    """An array of strings, with None for NA. ``digits`` is for a plain %OS."""
    is_nan = np.isnan(clock.moments) & ~is_na_real(clock.moments)
    keys = clock.moments + 1j * clock.offsets if clock.offsets.any() else clock.moments
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    clock = Clock(*(part[first] for part in clock))
    fields = Fields(clock.moments)
    columns = _columns(clock, fields, template, digits) or [[""] * len(first)]
    texts = np.fromiter(map("".join, zip(*columns, strict=True)), object, len(first))
    texts[~fields.known] = None
    texts[clock.moments == np.inf], texts[clock.moments == -np.inf] = "Inf", "-Inf"
    texts = texts[inverse]
    texts[is_nan] = "NaN"
    return texts


def _columns(clock: Clock, fields: Fields, template: str, digits: int) -> list[list[str]]:
    columns: list[list[str]] = []
    for found in _DIRECTIVE.finditer(template):
        decimals, flag, width, code = found.groups()
        if decimals is not None:
            columns.append(_seconds(fields, min(max(int(decimals or digits), 0), _MOST_DECIMALS)))
        elif code in _SHORTHANDS:
            columns += _columns(clock, fields, _SHORTHANDS[code], digits)
        elif code in _NUMBERS:
            usual_flag, usual_width, number = _NUMBERS[code]
            padding = {"-": "", "_": "{}", "0": "0{}"}[flag.strip("^") or usual_flag]
            columns.append(
                _spelled(number(fields), f"{{:{padding.format(width or usual_width)}d}}".format)
            )
        elif code in _WORDS:
            words = _WORDS[code](fields)
            columns.append((np.char.upper(words) if flag == "^" else words).tolist())
        elif code == "Z":
            columns.append(clock.labels.tolist())
        elif code == "z":
            columns.append(_spelled(clock.offsets, _offset_text))
        elif code == "s":
            columns.append(_spelled(fields.days * DAY + fields.clock - clock.offsets, str))
        else:
            columns.append(["%" if code == "%" else found[0]] * len(fields.days))
    return columns


def _spelled(numbers: Array, spell: Callable[[Any], str]) -> list[str]:
    values = numbers.tolist()
    texts = {number: spell(number) for number in set(values)}
    return list(map(texts.__getitem__, values))


def _seconds(fields: Fields, decimals: int) -> list[str]:
    """R cuts the fraction off, and does not round it."""
    seconds = np.floor(np.where(fields.known, fields.second, 0) * 10**decimals) / 10**decimals
    return _spelled(seconds, f"{{:0{2 + decimals + bool(decimals)}.{decimals}f}}".format)


def _offset_text(seconds: int) -> str:
    return f"{'-' if seconds < 0 else '+'}{abs(seconds) // 3600:02d}{abs(seconds) // 60 % 60:02d}"


def shortest_texts(clock: Clock, decimals: int = _MOST_DECIMALS, mark: str = ".") -> Array:
    """``as.character``: each on its own, without a time at midnight or a fraction of zero."""
    seconds = clock.moments % 60  # a half goes to the even second
    fractions = (
        (clock.moments % 1).round(min(decimals, _FINEST))
        if decimals
        else seconds.round() - seconds // 1
    )
    whole = np.where(fractions > -1, np.floor(clock.moments) + fractions // 1, clock.moments)
    is_sixty = (fractions == 1) & (whole % 60 == 0)  # R does not carry into the minutes
    whole -= is_sixty
    texts = format_times(clock._replace(moments=whole), "%Y-%m-%d %H:%M:%S")
    texts[is_sixty] = [text[:-2] + "60" for text in texts[is_sixty]]
    is_day = (whole % DAY == 0) & (fractions % 1 == 0)
    texts[is_day] = [text and text[:-9] for text in texts[is_day]]
    for place in np.flatnonzero(fractions % 1 > 0):
        texts[place] += mark + f"{fractions[place]:.{min(decimals, _FINEST)}f}"[2:].rstrip("0")
    return texts
