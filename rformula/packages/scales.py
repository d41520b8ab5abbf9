"""The label formats, breaks and colour helpers of the scales package."""

import math
from typing import Any

import numpy as np

from rformula.packages.stats.made_functions import like, made_function
from rformula.plots.colours import channels, colours_of, hex_codes
from rformula.plots.ggplot import palettes
from rformula.plots.ggplot.breaks import extended_breaks
from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.values import Array, Character, Context, Double, Function, RError, RValue

_STYLES: dict[str, dict[str, Any]] = {
    "number": {},
    "comma": {"big_mark": ","},
    "percent": {"scale": 100, "suffix": "%"},
    "dollar": {"prefix": "$", "big_mark": ","},
}


def _accuracy(x: Array) -> float:
    """Just enough to tell neighbouring values apart."""
    gaps = np.diff(np.unique(x[np.isfinite(x)]))
    if not len(gaps) or gaps.min() < 1.5e-8:
        return 1
    unit = 10.0 ** (math.floor(math.log10(gaps.min())) - 1)
    is_round = (np.rint(x[np.isfinite(x)] / unit) % 10 == 0).all()
    return min(unit * 10 if is_round else unit, 1)


@r_function("number", "comma", "percent", "dollar")
def number(
    site: CallSite,
    x: Double,
    accuracy: float | None = None,
    scale: float | None = None,
    prefix: str | None = None,
    suffix: str | None = None,
    big_mark: str | None = None,
    decimal_mark: str = ".",
) -> Character:
    """Numbers as text, rounded to a multiple of `accuracy`."""
    given = {"scale": scale, "prefix": prefix, "suffix": suffix, "big_mark": big_mark}
    style: dict[str, Any] = {"scale": 1, "prefix": "", "suffix": "", "big_mark": " "}
    style |= _STYLES[site.name]
    style |= {name: value for name, value in given.items() if value is not None}
    values = x.data * style["scale"]
    if site.name == "dollar" and not accuracy:
        known = values[np.isfinite(values)]
        accuracy = 0.01 if (known % 1).any() and known.max() < 1e5 else 1
    step = accuracy or _accuracy(values)
    if not 0 < step < math.inf:
        raise RError("`accuracy` must be a positive number.")
    decimals = min(max(-math.floor(math.log10(step)), 0), 20)
    marks = str.maketrans({",": style["big_mark"], ".": decimal_mark})

    def text(value: float) -> str | None:
        if not math.isfinite(value):
            return None if math.isnan(value) else "Inf" if value > 0 else "-Inf"
        digits = f"{abs(value):,.{decimals}f}".translate(marks)
        return f"{'-' * (value < 0)}{style['prefix']}{digits}{style['suffix']}"

    return Character.of(map(text, (np.rint(values / step) * step).tolist()), x.names)


@r_function(
    "label_number", "label_comma", "label_percent", "label_dollar", "number_format",
    "comma_format", "percent_format", "dollar_format",
)  # fmt: skip
def number_labeller(ctx: Context, site: CallSite, dots: Dots) -> Function:
    """A function that formats numbers, for a scale's `labels`."""
    style = site.name.removeprefix("label_").removesuffix("_format")

    def labels(x: Double) -> RValue:
        return ctx.call(f"scales::{style}", x, *dots.unnamed, **dots.named)

    labels(Double.of([]))  # so that a wrong argument is reported here
    return made_function(site.name, labels)


@r_function("date_format", "label_date")
def date_labeller(ctx: Context, format: str = "%Y-%m-%d") -> Function:
    def labels(x: RValue) -> RValue:
        return ctx.call("format", x, format)

    return made_function("label_date", labels)


@r_function("pretty_breaks", "breaks_pretty", "breaks_extended")
def break_finder(ctx: Context, site: CallSite, n: int = 5) -> Function:
    """A function that finds about n round breaks."""

    def breaks(x: RValue) -> Any:
        if site.name != "breaks_extended":
            return ctx.call("pretty", x, n)
        return extended_breaks(*ctx.call("range", x, finite=True).to_list(), max(n, 2))  # type: ignore[attr-defined]

    return made_function(site.name, breaks)


@r_function("alpha")
def with_opacity(ctx: Context, colour: RValue, alpha: Double | None = None) -> list[str]:
    """Colours with another opacity."""
    levels = channels(colours_of(ctx, colour))
    if alpha is not None and len(alpha):
        levels = np.resize(levels, (max(len(levels), len(alpha)), 4))
        given = np.resize(alpha.data, len(levels)).clip(0, 1)
        levels[:, 3] = np.where(np.isnan(given), levels[:, 3], np.rint(given * 255))
    return hex_codes(levels)


@r_function("hue_pal", "pal_hue")
def hue_palette(ctx: Context) -> Function:
    """ggplot2's default colours, as a function of their number."""

    def colours(n: int) -> Any:
        return palettes.hue(ctx)([""] * n)

    return made_function("pal_hue", colours)


def _ends(given: list[float], name: str) -> list[float]:
    if len(given) != 2:
        raise RError(f"`{name}` must be a vector of length 2.")
    return given


@r_function("squish", "oob_squish")
def squish(x: Double, range: list[float] | None = None) -> Double:
    """Move finite values beyond a range to its ends."""
    low, high = _ends(range or [0, 1], "range")
    return like(x, np.where(np.isfinite(x.data), x.data.clip(low, high), x.data))


@r_function("rescale")
def rescale(x: Double, to: list[float] | None = None, from_: list[float] | None = None) -> Double:
    """Map a range of values onto another, by default onto 0 to 1."""
    known = x.data[np.isfinite(x.data)]
    first, last = _ends(to or [0, 1], "to")
    low, high = _ends(from_ or [min(known, default=0), max(known, default=0)], "from")
    shares = (x.data - low) / (high - low) if high != low else x.data * 0 + 0.5
    return like(x, shares * (last - first) + first)
