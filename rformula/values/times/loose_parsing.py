"""Dates whose order of parts is known but whose separators are not, as lubridate reads them."""

import re
from collections.abc import Sequence

from rformula.values.base import Array
from rformula.values.times.calendar import DAY_NAMES, MONTH_NAMES
from rformula.values.times.parsing import parse_times

_MONTHS = "|".join(f"{name[:3]}[a-z]*" for name in MONTH_NAMES)
_WEEKDAY = f"(?:(?:{'|'.join(name[:3] for name in DAY_NAMES)})[a-z]*)?"
_SPACED = {"y": r"\d{4}|\d{2}", "m": r"\d{1,2}|" + _MONTHS, "d": r"\d{1,2}"}
_PACKED = {"y": r"\d{4}|\d{2}", "m": r"\d{2}|" + _MONTHS, "d": r"\d{2}"}
_ORDINAL = "(?:st|nd|rd|th)?"
_GAP = rf"{_ORDINAL}(?:[\W_]+(?:of )?|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d))"
_CLOCKS = {
    "": "",
    "h": r"(?P<H>\d{1,2})",
    "hm": r"(?P<H>\d{1,2})\D?(?P<M>\d{1,2})",
    "hms": r"(?P<H>\d{1,2})\D?(?P<M>\d{1,2})\D?(?P<S>\d{1,2}(?:\.\d+)?)",
}
_AFTER_CLOCK = r" ?(?P<half>[ap]m)? ?(?:(?P<utc>z)|(?P<zh>[-+]\d{2}):?(?P<zm>\d{2})?|[a-z]{3,4})?"


def parse_in_order(texts: Sequence[str | None], order: str) -> tuple[Array, list[bool]]:
    """For an order such as "dmy" or "ymd_hms": the moments, and which of them are in UTC."""
    date, _, clock = order.partition("_")
    tail = rf"[\W_T]*{_CLOCKS[clock]}{_AFTER_CLOCK}" if clock else ""
    dates = [
        gap.join(f"(?P<{part}>{spellings[part]})" for part in date)
        for spellings, gap in ((_SPACED, _GAP), (_PACKED, ""))
    ]
    patterns = [re.compile(rf"(?i)\W*{_WEEKDAY}\W*{x}{_ORDINAL}{tail}\W*") for x in dates]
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
    year, month, hour = int(fields["y"]), fields["m"], int(fields.get("H") or 0)
    if len(fields["y"]) == 2:
        year += 2000 if year < 69 else 1900
    if not month.isdigit():
        month = str([name[:3].lower() for name in MONTH_NAMES].index(month[:3].lower()) + 1)
    if half := fields.get("half"):
        hour = hour % 12 + 12 * (half.lower() == "pm")
    clock = f"{hour}:{fields.get('M') or 0}:{fields.get('S') or 0}"
    offset = (fields.get("zh") or "+00") + (fields.get("zm") or "00")
    return f"{year}-{month}-{fields['d']} {clock} {offset}"
