"""Roman numerals: integers from 1 to 4999 with the class "roman"."""

import re

from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.values import (
    Character,
    Context,
    Integer,
    Number,
    RError,
    RValue,
    as_integer,
)

_LARGEST = 4999
_WORTH = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40,
    "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1,
}  # fmt: skip
_SPELLED_OUT = {
    "CM": "DCCCC",
    "CD": "CCCC",
    "XC": "LXXXX",
    "XL": "XXXX",
    "IX": "VIIII",
    "IV": "IIII",
}
_NUMERAL = re.compile("M*D?C{0,6}L?X{0,6}V?I{0,6}")  # R takes loose forms, such as IIV for 5
_ARITHMETIC = ("+", "-", "*", "/", "^", "%%", "%/%")


def _numeral(number: int) -> str:
    text = ""
    for letters, worth in _WORTH.items():
        times, number = divmod(number, worth)
        text += letters * times
    return text


def _number(text: str | None) -> int | None:
    if not text:
        return None
    if text.isdecimal():
        return int(text.lstrip("0")[:20] or 0)
    letters = re.sub("|".join(_SPELLED_OUT), lambda pair: _SPELLED_OUT[pair[0]], text.upper())
    if not _NUMERAL.fullmatch(letters):
        return None
    return sum(_WORTH[letter] for letter in letters)


def _plain(x: RValue) -> RValue:
    return x.with_attr("class", None) if x.inherits("roman") else x


def _classed(x: RValue) -> RValue:
    return x.with_attr("class", Character.of(["roman"]))


@r_function("as.roman")
def as_roman(ctx: Context, x: RValue) -> RValue:
    """Whole numbers that print as Roman numerals; NA outside 1 to 4999."""
    if isinstance(x, Character):
        numbers = list(map(_number, x.data))
        if invalid := [text for text, n in zip(x.data, numbers, strict=True) if text and n is None]:
            ctx.warn(f"invalid roman numeral{'s' * (len(invalid) > 1)}: {' '.join(invalid)}")
    elif isinstance(x, Number) and not x.inherits("factor"):
        numbers = as_integer(x).to_list()
    else:
        raise RError("cannot coerce 'x' to roman")
    valid = Integer.of([n if n and 0 < n <= _LARGEST else None for n in numbers])
    return _classed(valid.with_attributes(x.attributes if isinstance(x, Integer) else None))


@r_function("as.character.roman")
def numerals(x: RValue) -> Character:
    numbers = as_integer(x).to_list()
    return Character.of([_numeral(n) if n and 0 < n <= _LARGEST else None for n in numbers])


@r_function("format.roman")
def format_roman(ctx: Context, x: RValue, dots: Dots) -> RValue:
    return ctx.call("format", numerals(x), *dots.unnamed, **dots.named)


@r_function("print.roman", visibility="invisible")
def print_roman(ctx: Context, x: RValue, quote: bool = False) -> RValue:
    if len(x):
        ctx.call("print", numerals(x), quote=quote)
    else:
        ctx.write("<0-length roman>\n")
    return x


@r_function("[.roman", "rep.roman")
def keep_roman(ctx: Context, site: CallSite, x: RValue, dots: Dots) -> RValue:
    generic = site.name.removesuffix(".roman")
    return _classed(ctx.call(generic, _plain(x), *dots.unnamed, **dots.named))


@r_function("Ops.roman")
def operate(ctx: Context, site: CallSite, e1: RValue, e2: RValue) -> RValue:
    generic = site.dispatch.generic if site.dispatch else site.name
    if generic not in _ARITHMETIC:
        return ctx.call(generic, _plain(e1), _plain(e2))
    return as_roman(ctx, ctx.call(generic, *(_plain(as_roman(ctx, side)) for side in (e1, e2))))


@r_function("Summary.roman")
def summarise(
    ctx: Context, site: CallSite, x: RValue, dots: Dots, na_rm: bool | None = None
) -> RValue:
    # R's method defaults to TRUE, but max and its kin always pass it their own FALSE.
    result = ctx.call(site.name, *map(_plain, [x, *dots]), **{"na.rm": bool(na_rm)})
    return result if site.name in ("any", "all") else as_roman(ctx, result)
