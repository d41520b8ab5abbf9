"""The settings that printing follows: the session's options, overridden by print's arguments."""

from dataclasses import dataclass, replace
from typing import Any

from rformula.values import Context, RError

MAX_DIGITS = 22


@dataclass(frozen=True)
class PrintStyle:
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
        settings = {
            "digits": int(ctx.option("digits")),
            "scipen": int(ctx.option("scipen") or 0),
            "width": int(ctx.option("width")),
            "max_entries": int(min(ctx.option("max.print") or 99999, 2**31 - 2)),
            "decimal_mark": ctx.option("OutDec"),
        }
        style = cls(**settings | {k: value for k, value in changes.items() if value is not None})
        if not 0 <= style.digits <= MAX_DIGITS:
            raise RError(f"invalid printing digits {style.digits}")
        return style

    def but(self, **changes: Any) -> "PrintStyle":
        return replace(self, **changes)
