"""``cat``."""

from rformula.printing.concatenation import cat_text
from rformula.printing.style import PrintStyle
from rformula.runtime.binding import Dots, r_function
from rformula.values import Context


@r_function("cat", visibility="invisible")
def cat(ctx: Context, dots: Dots, sep: list[str] | None = None) -> None:
    ctx.write(cat_text(dots.values, sep or [" "], PrintStyle.of(ctx)))
