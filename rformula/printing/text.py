"""Measuring and padding text in terminal columns."""

import itertools
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

from rformula.values import RError

Justify = Literal["left", "right", "centre", "none"]
_WIDEST_FIELD = 100_000


def check_field_size(name: str, size: float | None) -> None:
    """Refuse a width or a count of digits that would only exhaust memory."""
    if size is not None and not abs(size) <= _WIDEST_FIELD:
        raise RError(f"invalid '{name}' argument", hint=f"It can be at most {_WIDEST_FIELD}.")


def display_width(text: str) -> int:
    """East Asian characters and emoji take two columns, combining marks none."""
    return len(text) if text.isascii() else sum(map(_character_width, text))


def control_count(text: str) -> int:
    """Tabs, newlines and the like, to which ``nchar`` and ``strtrim`` give no width."""
    return 0 if text.isprintable() else sum(unicodedata.category(each) == "Cc" for each in text)


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf") and character != "\xad":
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def max_width(texts: Sequence[str]) -> int:
    return max(map(len if "".join(texts).isascii() else display_width, texts), default=0)


def pad(text: str, width: int, justify: Justify = "left") -> str:
    spare = width - display_width(text)
    if spare <= 0 or justify == "none":
        return text
    before = spare if justify == "right" else spare // 2 if justify == "centre" else 0
    return " " * before + text + " " * (spare - before)


def pad_all(texts: Sequence[str], justify: Justify = "left", width: int = 0) -> list[str]:
    """The texts at a common width, which is at least ``width``."""
    width = max(width, max_width(texts))
    if justify in ("left", "right") and "".join(texts).isascii():
        fill = str.ljust if justify == "left" else str.rjust
        return [fill(text, width) for text in texts]
    return [pad(text, width, justify) for text in texts]


def lines_text(lines: Iterable[str]) -> str:
    """Lines as text to write: ``ctx.write(lines_text(lines))``."""
    return "\n".join([*lines, ""])


def trimmed(text: str, width: int) -> str:
    """The longest start of the text that fits in ``width``."""
    ends = itertools.accumulate(_character_width(each) - control_count(each) for each in text)
    return text[: sum(1 for _ in itertools.takewhile(lambda end: end <= width, ends))]
