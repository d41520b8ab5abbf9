"""Reading dates and times by the formats of ``strptime``, with English names."""

import functools
import re
import time
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from rformula.values.base import Array
from rformula.values.errors import UnsupportedError
from rformula.values.times.calendar import DAY_NAMES, MONTH_NAMES, Fields, moments_of
from rformula.values.vectors import NA_REAL

DATE_FORMATS = ("%Y-%m-%d", "%Y/%m/%d")
TIME_FORMATS = (
    *(f"{date} {clock}" for clock in ("%H:%M:%OS", "%H:%M") for date in DATE_FORMATS),
    *DATE_FORMATS,
)

_SHORTHANDS = {
    "F": "%Y-%m-%d", "T": "%H:%M:%S", "X": "%H:%M:%S", "R": "%H:%M", "D": "%y/%m/%d",
    "x": "%y/%m/%d", "r": "%I:%M:%S %p", "c": "%a %b %e %H:%M:%S %Y", "n": " ", "t": " ",
    "e": "%d", "k": "%H", "l": "%I", "h": "%B", "b": "%B", "a": "%A",
}  # fmt: skip
_RANGES = {
    "Y": (0, 9999), "y": (0, 99), "C": (0, 99), "m": (1, 12), "d": (1, 31), "j": (1, 366),
    "H": (0, 24), "I": (1, 12), "M": (0, 59), "S": (0, 61), "u": (1, 7), "w": (0, 6),
    "U": (0, 53), "W": (0, 53),
}  # fmt: skip
_NAMES = {"B": MONTH_NAMES, "A": DAY_NAMES, "p": ("AM", "PM")}
_PATTERNS = {
    **{code: rf" *+([0-9]{{1,{len(str(top))}}}+)" for code, (_, top) in _RANGES.items()},
    **{
        code: f"((?>{'|'.join([*names, *(x[:3] for x in names)])}))"
        for code, names in _NAMES.items()
    },
    "OS": r" *+([0-9]++(?:\.[0-9]*+)?+)",
    "s": "([0-9]++)",
    "z": r" *+([-+][0-9]{4})",
}
Rules = Literal["base", "lubridate", "readr"]
_STRICT = {"Y": r" *+([0-9]{4})", "z": r"(Z|[-+][0-9]{2}(?::?[0-9]{2})?+)"}
_OWN_PATTERNS: dict[Rules, dict[str, str]] = {
    "base": {},
    "lubridate": _STRICT,
    "readr": _STRICT | {
        "y": r" *+([0-9]{2})", "M": r" *+([0-9]{2})", "S": r" *+([0-9]{2})(?:\.[0-9]+)?+",
        "H": r" *+((?!24)[0-9]{1,2}+)", "B": f"({'|'.join(MONTH_NAMES)})",
        "b": f"({'|'.join(name[:3] for name in MONTH_NAMES)})", ".": r"\D", "*": r"\D*+",
        "+": r"\D++",
    },
}  # fmt: skip
_DIRECTIVE = re.compile(r"%(OS)[0-9]?|%[EO]?(.)|(.)", re.S)


class Parsed(NamedTuple):
    moments: Array
    is_universal: bool
    """Whether the text gave its offset from UTC, so that these are instants."""


@functools.lru_cache(maxsize=64)
def _compiled(template: str, rules: Rules) -> tuple[str, tuple[str, ...]]:
    pattern, codes, own = "", list[str](), _OWN_PATTERNS[rules]
    for fraction, letter, literal in _DIRECTIVE.findall(template):
        code = fraction or letter
        if code in own:
            pattern += own[code]
            codes += [code.replace("b", "B")] * code.isalpha()
        elif rules == "readr" and code in tuple("AhjUWuw"):
            raise UnsupportedError(f"rformula's readr takes no %{code} in a format")
        elif code in _SHORTHANDS:
            is_american = rules == "readr" and code == "D"
            inner, inner_codes = _compiled(
                "%m/%d/%y" if is_american else _SHORTHANDS[code], "base" if code == "a" else rules
            )
            pattern, codes = pattern + inner, [*codes, *inner_codes]
        elif code in _PATTERNS:
            pattern, codes = pattern + _PATTERNS[code], [*codes, code]
        elif code in tuple("ZVGg"):
            raise UnsupportedError(f"use of %{code} for input is not supported")
        elif code:
            pattern += "%" if code == "%" else "(?!)"
        else:
            pattern += r"\s*+" if literal.isspace() else f"(?-i:{re.escape(literal)})"
    return pattern, tuple(codes)


def parse_times(texts: Sequence[str | None], template: str, rules: Rules = "base") -> Parsed:
    """NA where the text does not start with a valid date and time of that format.

    For the packages it must also end there, and a month or day that it lacks is the first.
    """
    pattern, codes = _compiled(template, rules)
    match = re.compile(pattern + r"\s*\Z" * (rules != "base"), re.IGNORECASE).match
    distinct = dict.fromkeys(texts)
    groups = {text: found.groups() for text in distinct if text and (found := match(text))}
    moments = dict.fromkeys(distinct, NA_REAL)
    if groups and codes:
        columns = zip(codes, zip(*groups.values(), strict=True), strict=True)
        parts: dict[str, Any] = {code: _numbers(code, column) for code, column in columns}
        if rules != "base" and parts.keys().isdisjoint("jUW"):
            parts = {"m": 1, "d": 1} | parts
        moments.update(zip(groups, _moments(parts, len(groups)).tolist(), strict=True))
    data = np.fromiter(map(moments.__getitem__, texts), np.float64, len(texts))
    return Parsed(data, "z" in codes or "s" in codes)


def _numbers(code: str, texts: Sequence[str]) -> Array:
    values = {text: _number(code, text) for text in set(texts)}
    return np.fromiter(map(values.__getitem__, texts), np.float64, len(texts))


def _number(code: str, text: str) -> float:
    if code in _NAMES:
        return [name[:3].lower() for name in _NAMES[code]].index(text[:3].lower())
    if code == "z":
        seconds = int(text[1:3] or 0) * 3600 + int(text[3:].lstrip(":") or 0) * 60
        return np.nan if seconds > 14 * 3600 else -seconds if text[0] == "-" else seconds
    low, high = _RANGES.get("S" if code == "OS" else code, (0, np.inf))
    return float(text) if low <= float(text) <= high else np.nan


def _moments(parts: dict[str, Any], count: int) -> Array:
    if "s" in parts:
        return np.asarray(parts["s"])
    hour = parts["I"] % 12 + 12 * parts.get("p", 0) if "I" in parts else parts.get("H", 0)
    second = parts.get("OS", parts.get("S", 0))
    clock = hour * 3600 + parts.get("M", 0) * 60 + second
    is_valid = (second < 61) & ((hour < 24) | (clock == 24 * 3600)) & ~np.isnan(sum(parts.values()))
    moments = _dates(parts, count) + clock - parts.get("z", 0)
    return np.where(is_valid & ~np.isnan(moments), moments, NA_REAL)


def _dates(parts: dict[str, Any], count: int) -> Array:
    """What the text leaves out is today's, but a month without a day is no date."""
    today = time.localtime()
    year: Any = parts.get("Y", np.full(count, today.tm_year))
    if "y" in parts:
        year = parts["y"] + 100 * parts.get("C", 19 + (parts["y"] < 69))
    month = parts["B"] + 1 if "B" in parts else parts.get("m")
    if month is not None and "d" in parts:
        return moments_of(year, month, parts["d"], strict=True)
    weekday = parts.get("u", parts.get("w", parts.get("A")))
    if "j" in parts:
        day = parts["j"]
    elif weekday is not None and ("U" in parts or "W" in parts):
        start = int("W" in parts)
        first = (start - Fields(moments_of(year, 1, 1)).weekday) % 7
        day = first + 7 * (parts["W" if start else "U"] - 1) + weekday % 7 - start + 1
    else:
        day = parts.get("d", today.tm_mday if month is None else np.nan)
        return moments_of(year, today.tm_mon, day, strict=True)
    dates = moments_of(year, 1, day)
    return np.where(Fields(dates).year == year, dates, NA_REAL)
