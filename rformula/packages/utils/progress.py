"""Text progress bars."""

import math
from dataclasses import dataclass

from rformula.printing.text import check_field_size, display_width
from rformula.runtime.binding import Dots, r_function
from rformula.values import Context, Record, RError, RValue, UnsupportedError


@dataclass
class ProgressBar:
    low: float
    high: float
    char: str
    width: int
    style: int
    value: float
    file: RValue | str
    length: int = 0
    percent: int = -1
    is_closed: bool = False

    def move(self, value: float) -> str:
        """The text that brings the bar up to date."""
        if not (math.isfinite(value) and self.low <= value <= self.high):
            return ""
        self.value, share = value, (value - self.low) / (self.high - self.low)
        before, self.length = self.length, round(self.width * share)
        blank, filled = " " * display_width(self.char), self.char * self.length
        if self.style == 3:
            earlier, self.percent = self.percent, round(100 * share)
            if (before, earlier) == (self.length, self.percent):
                return ""
            rest = blank * (self.width - self.length)
            return f"\r  |{blank * self.width}      \r  |{filled}{rest}| {self.percent:3d}%"
        if self.length < before:
            return f"\r{blank * before}\r{filled}"
        return f"\r{filled}" if self.style == 2 else self.char * (self.length - before)


def _show(ctx: Context, bar: ProgressBar, text: str) -> None:
    if text:
        ctx.call("cat", text, file=bar.file)


@r_function("txtProgressBar")
def progress_bar(
    ctx: Context,
    min: float = 0,
    max: float = 1,
    initial: float = 0,
    char: str = "=",
    width: float = math.nan,
    title: RValue | None = None,
    label: RValue | None = None,
    style: int = 1,
    file: RValue | None = None,
) -> RValue:
    """A bar of characters."""
    del title, label  # only for bars in windows, in R too
    if not max > min:
        raise RError("must have 'max' > 'min'")
    if not display_width(char):
        raise RError("'char' must have a non-zero width")
    if math.isnan(width):
        width = (ctx.option("width") - 10 * (style == 3)) // display_width(char)
    check_field_size("width", width)
    bar = ProgressBar(min, max, char, int(width), style, initial, file or "")
    _show(ctx, bar, bar.move(initial))
    return Record(bar, {}, ["txtProgressBar"])


@r_function("setTxtProgressBar", visibility="invisible")
def set_progress(
    ctx: Context,
    pb: ProgressBar,
    value: float,
    title: RValue | None = None,
    label: RValue | None = None,
) -> float:
    del title, label  # only for bars in windows, in R too
    before = pb.value
    _show(ctx, pb, pb.move(value))
    return before


@r_function("getTxtProgressBar")
def get_progress(pb: ProgressBar) -> float:
    return pb.value


@r_function("$.txtProgressBar", "print.txtProgressBar")
def closures(x: RValue, dots: Dots) -> None:
    raise UnsupportedError("rformula's progress bars have no fields; use setTxtProgressBar()")


@r_function("close.txtProgressBar", visibility="invisible")
def close_progress(ctx: Context, con: ProgressBar) -> None:
    _show(ctx, con, "" if con.is_closed else "\n")
    con.is_closed = True
