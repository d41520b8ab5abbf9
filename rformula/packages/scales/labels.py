"""Numbers, dates and long texts as labels."""

import math
from typing import Any, Literal

import numpy as np

from rformula.packages.ggplot2.keywords import converted, matched
from rformula.packages.stats.made_functions import made_function
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function, unsupported_argument
from rformula.values import (
    Array,
    Character,
    Context,
    Double,
    Function,
    RError,
    RValue,
    as_character,
)

Style = dict[str, Any]
_STYLES: dict[str, Style] = {
    "number": {},
    "unit": {},
    "comma": {"big_mark": ","},
    "percent": {"scale": 100, "suffix": "%"},
    "dollar": {"prefix": "$", "big_mark": ",", "largest_with_cents": 1e5},
}
_LEADING = ("accuracy", "scale", "prefix", "suffix", "big_mark", "decimal_mark")
_SIGNS = ("style_positive", "style_negative", "scale_cut")
_ARGUMENTS = (
    *_LEADING,
    *_SIGNS,
    "trim",
    "largest_with_cents",
    "unit",
    "sep",
    "big.mark",
    "decimal.mark",
)
_LACKING = ("digits", "negative_parens", "largest_with_fractional")
_POSITIVE = {"none": "", "plus": "+", "space": "\u2007"}
_NEGATIVE = {"hyphen": "-{}", "minus": "\u2212{}", "parens": "({})"}


def _options(
    *,
    accuracy: float | None = None,
    scale: float = 1,
    prefix: str = "",
    suffix: str = "",
    big_mark: str = " ",
    decimal_mark: str = ".",
    style_positive: Literal["none", "plus", "space"] = "none",
    style_negative: Literal["hyphen", "minus", "parens"] = "hyphen",
    scale_cut: Double | None = None,
    trim: bool = True,
    largest_with_cents: float = 0,
    unit: str = "m",
    sep: str = " ",
) -> None:
    """What the number formats take."""


def _accuracy(x: Array) -> float:
    """Just enough to tell neighbouring values apart."""
    gaps = np.diff(np.unique(x[np.isfinite(x)]))
    if not len(gaps) or gaps.min() < 1.5e-8:
        return 1
    unit = 10.0 ** (math.floor(math.log10(gaps.min())) - 1)
    is_round = (np.rint(x[np.isfinite(x)] / unit) % 10 == 0).all()
    return min(unit * 10 if is_round else unit, 1)


def _decimal_texts(x: Array, scale: float, style: Style) -> list[str]:
    """The digits of each value's size, at a precision shared by all."""
    accuracy, values = style["accuracy"], x * scale
    if style["largest_with_cents"] and not accuracy:
        known = values[np.isfinite(values)]
        accuracy = 0.01 if (known % 1).any() and known.max() < style["largest_with_cents"] else 1
    if not 0 < (step := accuracy or _accuracy(values)) < math.inf:
        raise RError("`accuracy` must be a positive number.")
    decimals = min(max(-math.floor(math.log10(step)), 0), 20)
    marks = str.maketrans({",": style["big_mark"], ".": style["decimal_mark"]})
    rounded = np.rint(x / (step / scale)) * step + 0  # before scaling, which decides the ties
    while decimals < 7 and not np.allclose(rounded.round(decimals), rounded, 5e-8, 0, True):
        decimals += 1  # multiples of 0.25 need two
    return [f"{value:,.{decimals}f}".translate(marks) for value in rounded.tolist()]


def _formatted(x: Double, style: Style) -> Character:
    values, cuts = x.data * style["scale"], style["scale_cut"] or Double.of([0], [""])
    if not style["scale"]:
        raise RError("`scale` must not be zero.")
    if not cuts.names or not (np.diff(cuts.data) > 0).all():
        raise RError("`scale_cut` must be a named numeric vector.")
    if cuts.data[0] > 0:
        cuts = Double.of([0, *cuts.data], ["", *cuts.names])
    classes = (np.searchsorted(cuts.data, np.abs(np.nan_to_num(values)), "right") - 1).clip(0)
    texts = np.empty(len(values), object)
    for place, unit in enumerate(cuts.names or ()):
        digits = _decimal_texts(
            x.data[classes == place], style["scale"] / (cuts.data[place] or 1), style
        )
        texts[classes == place] = [f"{text}\0{unit}" for text in digits]
    width = 0 if style["trim"] else max((text.index("\0") for text in texts), default=0)

    def label(value: float, text: str) -> str | None:
        if not math.isfinite(value):
            return None if math.isnan(value) else "Inf" if value > 0 else "-Inf"
        digits, _, unit = text.removeprefix("-").partition("\0")
        whole = f"{style['prefix']}{digits:>{width}}{unit}{style['suffix']}"
        if text[0] == "-":
            return _NEGATIVE[style["style_negative"]].format(whole)
        return _POSITIVE[style["style_positive"]] * (value > 0) + whole

    return Character.of(map(label, values.tolist(), texts), x.names)


def _style(ctx: Interpreter, title: str, dots: Dots) -> Style:
    """Each function's own defaults, and its own order of arguments."""
    kind = title.removeprefix("label_").removesuffix("_format").replace("currency", "dollar")
    order = [*_LEADING, *(_SIGNS if kind == "number" else ()), "trim"]
    if kind == "unit":
        order[3:3] = ["unit", "sep"]
    arguments = matched(title, dots, order, _options)
    for name in (k for k, x in arguments.items() if len(x) > 1 and k in _LEADING):
        raise unsupported_argument(title, name, "a vector")
    given = converted(ctx, arguments, _options)
    style = _options.__kwdefaults__ | _STYLES[kind] | given  # type: ignore[operator]
    if kind == "unit" and "suffix" not in given:
        style["suffix"] = style["sep"] + style["unit"]
    return dict(style)


@r_function("number", "comma", "percent", "dollar", in_dots=_ARGUMENTS, lacks=_LACKING)
def number(ctx: Interpreter, site: CallSite, x: Double, dots: Dots) -> Character:
    """Numbers as text, rounded to a multiple of `accuracy`."""
    return _formatted(x, _style(ctx, site.name, dots))


@r_function(
    "label_number", "label_comma", "label_percent", "label_dollar", "label_currency",
    "number_format", "comma_format", "percent_format", "dollar_format", "unit_format",
    in_dots=_ARGUMENTS, lacks=_LACKING,
)  # fmt: skip
def number_labeller(ctx: Interpreter, site: CallSite, dots: Dots) -> Function:
    """A function that formats numbers, for a scale's `labels`."""
    style = _style(ctx, site.name, dots)

    def labels(x: Double) -> RValue:
        return _formatted(x, style)

    return made_function(site.name, labels)


@r_function("cut_short_scale")
def short_scale(space: bool = False) -> Double:
    """Thousands, millions and so on, for `scale_cut`."""
    return Double.of([0, 1e3, 1e6, 1e9, 1e12], [" " * space + unit for unit in ("", *"KMBT")])


@r_function("scientific")
def scientific(ctx: Context, x: Double, digits: int = 3) -> RValue:
    texts = ctx.call(
        "format", ctx.call("signif", x.with_attr("dim", None), digits), trim=True, scientific=True
    )
    return ctx.call("replace", texts, x.is_na(), Character.of([None]))


@r_function("label_scientific", "scientific_format")
def scientific_labeller(ctx: Context, digits: int = 3) -> Function:
    def labels(x: Double) -> RValue:
        return scientific(ctx, x, digits)

    return made_function("label_scientific", labels)


def wrapped_labels(ctx: Context, texts: Character, width: int) -> Character:
    lines = (
        as_character(ctx.call("strwrap", "NA" if text is None else text, width)).data
        for text in texts.data
    )
    return Character.of(map("\n".join, lines))


@r_function("label_wrap", "wrap_format")
def wrapping_labeller(ctx: Context, width: int) -> Function:
    """A function that breaks labels into lines."""

    def labels(x: Character) -> RValue:
        return wrapped_labels(ctx, x, width)

    return made_function("label_wrap", labels)


@r_function("date_format", "label_date")
def date_labeller(ctx: Context, format: str = "%Y-%m-%d", tz: str = "UTC") -> Function:
    def labels(x: RValue) -> RValue:
        return ctx.call("format", x, format, **({"tz": tz} if x.inherits("POSIXt") else {}))

    return made_function("label_date", labels)
