"""Times of day, as readr reads them."""

import numpy as np

from rformula.printing.text import lines_text, pad_all
from rformula.runtime.binding import CallSite, Unread, r_function
from rformula.values import Character, Context, Logical, RValue, Vector, as_double


@r_function("as.character.hms")
def hms_as_character(x: Vector) -> Character | Logical:
    seconds = as_double(x).data
    known = np.abs(seconds[np.isfinite(seconds)])
    decimals = next((n for n in range(6) if (np.abs(known - known.round(n)) < 5e-7).all()), 6)

    def text(total: float) -> str:
        minutes, rest = divmod(round(abs(total), decimals), 60)
        last = f"{rest:0{2 + decimals + bool(decimals)}.{decimals}f}"
        return "-" * (total < 0) + f"{minutes // 60:02.0f}:{minutes % 60:02.0f}:{last}"

    texts = [text(total) if np.isfinite(total) else None for total in seconds.tolist()]
    return Character.of(texts, x.names) if texts else Logical.of([])


@r_function("format.hms")
def format_hms(x: Vector, _: Unread) -> Character:
    texts = pad_all([text or "NA" for text in hms_as_character(x).data], "right")
    return Character.of(texts, x.names) if texts else Character.of(["hms()"])


@r_function("print.hms", visibility="invisible")
def print_hms(ctx: Context, x: Vector) -> Vector:
    ctx.write(lines_text(format_hms(x, Unread()).data))
    return x


@r_function("unique.hms")
def unique_hms(ctx: Context, x: Vector) -> RValue:
    return ctx.call("unique", x.bare()).with_attributes(x.with_attr("names", None).attributes)


@r_function("as.POSIXct.hms", "as.POSIXlt.hms")
def hms_as_time(ctx: Context, site: CallSite, x: Vector, _: Unread) -> RValue:
    return ctx.call(site.name.removesuffix(".hms"), x.bare(), tz="UTC")
