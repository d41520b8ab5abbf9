"""Marks between the digits of formatted numbers, as ``prettyNum`` puts them."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass

from rformula.printing.text import display_width, pad_all
from rformula.values import Atomic, Logical, as_character, warn

_PARTS = re.compile(r"(\D*)(\d*)(?:\.(\d*))?(.*)", re.DOTALL)
_ZERO = re.compile(r"\s*[-+]?(?:0+\.?0*|\.0+)(?:e[-+]?\d+)?\s*")


@dataclass(frozen=True)
class Marks:
    big: str = ""
    big_interval: int = 3
    small: str = ""
    small_interval: int = 5
    decimal: str = "."
    zero: str | None = None
    drop_trailing_zeros: bool = False
    replace_zero: bool = False
    """Whether ``zero`` may be wider than the zero that it stands for."""

    @property
    def is_plain(self) -> bool:
        return (
            not (self.big or self.small or self.drop_trailing_zeros)
            and self.decimal == "."
            and self.zero is None
        )

    def apply(self, texts: Sequence[str], preserve_width: str = "none") -> list[str]:
        """Mark numbers written with a decimal point.

        With ``preserve_width`` "individual" the marks use up leading blanks; with "common" the
        results have one width if any has grown.
        """
        if self.is_plain:
            return list(texts)
        if self.big == self.decimal:
            warn(f"'big.mark' and 'decimal.mark' are both '{self.big}', which could be confusing")
        if (
            self.zero
            and not self.replace_zero
            and any(len(text) < len(self.zero) and _ZERO.fullmatch(text) for text in texts)
        ):
            warn("'zero.print' is truncated to fit into formatted zeros; consider 'replace=TRUE'")
        marked = [self._marked(text) for text in texts]
        if preserve_width == "common" and any(map(operator.gt, map(len, marked), map(len, texts))):
            return pad_all(marked, "right")
        if preserve_width == "individual":
            return [_narrowed(new, len(old)) for old, new in zip(texts, marked, strict=True)]
        return marked

    def _marked(self, text: str) -> str:
        if self.zero is not None and _ZERO.fullmatch(text):
            return self.zero if self.replace_zero else _zero_text(text, self.zero)
        found = _PARTS.fullmatch(text)
        assert found
        before, whole, fraction, rest = found.groups()
        if self.big and self.big_interval > 0:
            whole = _grouped(whole[::-1], self.big_interval, self.big[::-1])[::-1]
        if fraction is not None and self.drop_trailing_zeros:
            if not rest.startswith("e"):
                fraction = fraction.rstrip("0") or None
            elif re.fullmatch(r"e[-+]0+", rest):
                rest = ""
        if fraction and self.small and self.small_interval > 0:
            fraction = _grouped(fraction, self.small_interval, self.small)
        return before + whole + ("" if fraction is None else self.decimal + fraction) + rest


def zero_mark(zero_print: Atomic | None) -> str | None:
    """What the argument ``zero.print`` shows for a zero."""
    if isinstance(zero_print, Logical):
        return "0" if zero_print.is_true().any() else " "
    return None if zero_print is None else next(iter(as_character(zero_print).data), None)


def _grouped(digits: str, size: int, mark: str) -> str:
    return mark.join(digits[start : start + size] for start in range(0, len(digits), size))


def _narrowed(text: str, width: int) -> str:
    blanks = len(text) - len(text.lstrip(" "))
    return text[min(blanks, max(display_width(text) - width, 0)) :]


def _zero_text(text: str, zero: str) -> str:
    """The mark takes the place of the first zero, and the width stays."""
    start = max(min(text.index("0"), len(text) - len(zero)), 0)
    return (" " * start + zero).ljust(len(text))[: len(text)]
