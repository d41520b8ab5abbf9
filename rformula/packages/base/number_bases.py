"""Integers that print in base 16 or 8: the classes "hexmode" and "octmode"."""

import re

from rformula.printing.text import check_field_size
from rformula.runtime.binding import CallSite, Dots, Unread, r_function
from rformula.values import (
    Character,
    Context,
    Double,
    Integer,
    RError,
    RValue,
    as_double,
    as_integer,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, keep_attributes
from rformula.values.operators.reductions import present
from rformula.values.sequences import is_whole

_NUMERALS = {"hexmode": (16, "(0[xX])?[0-9a-fA-F]{1,8}"), "octmode": (8, "[0-7]{1,11}")}


def _in_base(x: RValue, name: str) -> RValue:
    if x.inherits(name):
        return x
    base, pattern = _NUMERALS[name]
    if isinstance(x, Character) and all(re.fullmatch(pattern, text or "") for text in x.data):
        x = Double.of([int(text, base) for text in x.data])
    is_number = isinstance(x, Integer | Double) and not x.inherits("factor")
    if not is_number or not all(map(is_whole, present(as_double(x)).data)):
        raise RError(f"'x' cannot be coerced to class \"{name}\"")
    return (x if isinstance(x, Integer) else as_integer(x).bare()).with_attr(
        "class", Character.of([name])
    )


def _digits(x: RValue) -> list[str | None]:
    code = "x" if x.inherits("hexmode") else "o"
    return [None if n is None else format(n % 2**32, code) for n in as_integer(x).to_list()]


@r_function("as.hexmode", "as.octmode")
def as_base(site: CallSite, x: RValue) -> RValue:
    """Whole numbers, or their digits in that base, as integers that print in it."""
    return _in_base(x, site.name.removeprefix("as."))


@r_function("as.character.hexmode", "as.character.octmode")
def base_as_text(x: RValue, keepStr: bool = False, *, _: Unread) -> RValue:
    kept = keep_attributes(x, *SHAPE_ATTRIBUTES) if keepStr else None
    return Character.of(_digits(x)).with_attributes(kept)


@r_function("format.hexmode", "format.octmode")
def format_in_base(
    x: RValue, width: int | None = None, upper_case: bool = False, *, _: Unread
) -> RValue:
    """The digits, with leading zeros up to a common width."""
    digits = _digits(x)
    check_field_size("width", width or 0)
    if width is None:
        width = max((len(text or "") for text in digits), default=0)
    texts = [text and (text.upper() if upper_case else text).zfill(width) for text in digits]
    return Character.of(texts).with_attributes(keep_attributes(x, *SHAPE_ATTRIBUTES))


@r_function("print.hexmode", "print.octmode", visibility="invisible")
def print_in_base(ctx: Context, x: RValue, dots: Dots) -> RValue:
    if len(x):
        ctx.call("print", ctx.call("format", x), *dots.unnamed, **dots.named)
    else:
        ctx.write(f"<0-length {x.classes[0]}>\n")
    return x


@r_function("[.hexmode", "[.octmode")
def subset_in_base(ctx: Context, x: RValue, i: RValue) -> RValue:
    return ctx.call("[", x.with_attr("class", None), i).with_attr("class", x.attr("class"))


@r_function("&.hexmode", "|.hexmode", "!.hexmode", "&.octmode", "|.octmode", "!.octmode")
def operate_on_bits(ctx: Context, site: CallSite, dots: Dots) -> RValue:
    name = "hexmode" if any(x.inherits("hexmode") for x in dots) else "octmode"
    function = {"&": "bitwAnd", "|": "bitwOr", "!": "bitwNot"}[site.name[0]]
    return _in_base(ctx.call(function, *(_in_base(x, name) for x in dots)), name)
