"""The settings that printing follows: the session's options, overridden by print's arguments."""

import functools
from typing import Any, NamedTuple

from rformula.values import Atomic, Context, RError, RValue
from rformula.values.vectors import MAX_INTEGER

MAX_DIGITS = 22
_OPTIONS = ("digits", "scipen", "width", "max.print", "OutDec")


class PrintStyle(NamedTuple):
    digits: int = 7
    scipen: int = 0
    width: int = 80
    max_entries: int = 99999
    decimal_mark: str = "."
    quote: bool = True
    right: bool = False
    """Whether strings are aligned right."""
    na_print: str | None = None
    gap: int = 1

    @classmethod
    def of(cls, ctx: Context, **changes: Any) -> "PrintStyle":
        """The session's style. A change that is None is not made."""
        style = _style_for(*map(ctx.options.get, _OPTIONS))
        if given := {name: value for name, value in changes.items() if value is not None}:
            style = style.but(**given)
        if not 0 <= style.digits <= MAX_DIGITS:
            raise RError(f"invalid printing digits {style.digits}")
        return style

    def but(self, **changes: Any) -> "PrintStyle":
        return self._replace(**changes)


@functools.lru_cache(maxsize=8)
def _style_for(*options: RValue | None) -> PrintStyle:
    """Values are immutable and compare by identity, so the same ones give the same style."""
    settings: list[Any] = [
        option.to_list()[0] if isinstance(option, Atomic) and len(option) else default
        for option, default in zip(options, PrintStyle(), strict=False)
    ]
    digits, scipen, width, most, mark = settings
    return PrintStyle(int(digits), int(scipen), int(width), int(min(most, MAX_INTEGER - 1)), mark)
