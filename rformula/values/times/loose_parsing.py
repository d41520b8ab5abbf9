"""Dates whose order of parts is known but whose separators are not, as lubridate reads them."""

import re
from collections.abc import Sequence

from rformula.values.base import Array
from rformula.values.times.calendar import MONTH_NAMES
from rformula.values.times.parsing import parse_times

_MONTHS = "|".join(f"{name[:3]}[a-z]*" for name in MONTH_NAMES)
_SPACED = {
    **dict.fromkeys("dHM", r"\d{1,2}"), "y": r"\d{4}|\d{2}", "m": r"\d{1,2}|" + _MONTHS,
    "S": r"\d{1,2}(?:\.\d+)?", "Y": r"\d{4}",
}  # fmt: skip
_PACKED = {part: spelling.replace("{1,2}", "{2}") for part, spelling in _SPACED.items()}
_ORDINAL = "(?:st|nd|rd|th)?"
_GAP = rf"{_ORDINAL}(?:[\W_]+(?:of )?|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d))"
_AFTER_CLOCK = r" ?(?P<half>[ap]m)? ?(?:(?P<utc>z)|(?P<zh>[-+]\d{2}):?(?P<zm>\d{2})?)?"


def _patterns(order: str) -> list[re.Pattern[str]]:
    """The parts of the date, and those of the time, are all set apart or all packed together."""
    date = order.rstrip("HMS")
    clock = order[len(date) :]
    dates = [_joined(date, _SPACED, _GAP), _joined(date, _PACKED, "")]
    clocks = [_joined(clock, _SPACED, r"\D"), _joined(clock, _PACKED, "")]
    tails = [rf"(?:[\W_T]+|(?<=\d{{6}})){x}{_AFTER_CLOCK}" for x in clocks] if clock else [""]
    return [re.compile(rf"(?i)\D*?{x}{_ORDINAL}{tail}\D*") for x in dates for tail in tails]


def _joined(parts: str, spellings: dict[str, str], gap: str) -> str:
    return gap.join(f"(?P<{part.replace('Y', 'y')}>{spellings[part]})" for part in parts)


def parse_in_order(texts: Sequence[str | None], orders: Sequence[str]) -> tuple[Array, list[bool]]:
    """The moments by the first order that fits, such as "dmy" or "ymdHM"; and which are in UTC."""
    patterns = [pattern for order in orders for pattern in _patterns(order)]
    found = {
        text: next(filter(None, (pattern.fullmatch(text or "") for pattern in patterns)), None)
        for text in set(texts)
    }
    parts = {text: match.groupdict("") for text, match in found.items() if match}
    standard = {text: _standard_text(fields) for text, fields in parts.items()}
    zoned = {text for text, fields in parts.items() if fields.get("utc") or fields.get("zh")}
    moments = parse_times([standard.get(text) for text in texts], "%F %H:%M:%OS %z").moments
    return moments, [text in zoned for text in texts]


def _standard_text(fields: dict[str, str]) -> str:
    year, month, hour = int(fields["y"]), fields.get("m", "1"), int(fields.get("H") or 0)
    if len(fields["y"]) == 2:
        year += 2000 if year < 69 else 1900
    if not month.isdigit():
        month = str([name[:3].lower() for name in MONTH_NAMES].index(month[:3].lower()) + 1)
    if half := fields.get("half"):
        hour = hour % 12 + 12 * (half.lower() == "pm")
    clock = f"{hour}:{fields.get('M') or 0}:{fields.get('S') or 0}"
    offset = (fields.get("zh") or "+00") + (fields.get("zm") or "00")
    return f"{year}-{month}-{fields.get('d', 1)} {clock} {offset}"
