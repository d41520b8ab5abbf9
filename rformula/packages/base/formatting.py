"""``format`` and its methods for R's basic classes."""

import math
from typing import Any

from rformula.packages.base.pasting import shortened, spelled_texts
from rformula.packages.base.printing import note_strays, without_class
from rformula.printing.elements import format_elements, justified
from rformula.printing.marks import Marks, zero_mark
from rformula.printing.printer import environment_label
from rformula.printing.style import MAX_DIGITS, PrintStyle
from rformula.printing.text import Justify, check_field_size, max_width, pad, pad_all
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.runtime.conversion import converter
from rformula.syntax.deparser import deparse
from rformula.syntax.literals import escape
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Context,
    Environment,
    Expression,
    List,
    Logical,
    Number,
    Raw,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_integer,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, drop_attributes, keep_attributes
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame
from rformula.values.text.string_vectors import as_text

_ALWAYS = 310  # a penalty that no double's width outweighs


@r_function("format", generic=True)
def format_(
    ctx: Interpreter,
    x: RValue,
    trim: RValue | None = None,
    digits: int | None = None,
    nsmall: int = 0,
    justify: Justify = "left",
    width: int | None = None,
    na_encode: bool = True,
    scientific: Atomic | None = None,
    big_mark: str = "",
    big_interval: int = 3,
    small_mark: str = "",
    small_interval: int = 5,
    decimal_mark: str | None = None,
    zero_print: Atomic | None = None,
    drop0trailing: bool = False,
    *,
    dots: Dots,
) -> RValue:
    """Values as text of a common width."""
    if x is NULL and isinstance(trim, Character):  # a time's format, for a column that is not there
        raise UnsupportedError("rformula's format() takes no NULL with a format")
    trims = trim and converter(bool, "trim")(trim, ctx)
    check_field_size("width", width)
    if digits is not None and not 1 <= digits <= MAX_DIGITS:
        raise RError(f"invalid value {digits} for 'digits' argument")
    if isinstance(x, Environment):
        return Character.of([environment_label(x)])
    if not isinstance(x, Vector) or isinstance(x, Expression):
        return Character.of(deparse(x))
    if isinstance(x, List):
        settings = {
            "trim": trims is not False, "digits": digits, "nsmall": nsmall, "justify": justify,
            "width": width, "na.encode": na_encode, "scientific": scientific, "big.mark": big_mark,
            "big.interval": big_interval, "small.mark": small_mark,
            "small.interval": small_interval, "decimal.mark": decimal_mark,
            "zero.print": zero_print, "drop0trailing": drop0trailing,
        }  # fmt: skip
        texts: list[Any] = [_element_text(ctx, item, settings | dots.named) for item in x.data]
        return Character.of(texts, x.names)
    dots.pass_over(ctx)
    if is_factor(x):
        x = Character(as_character(x).data, keep_attributes(x, *SHAPE_ATTRIBUTES))
    if isinstance(x, Character):
        texts = justified(
            spelled_texts(ctx, x.bare()) if na_encode else x.to_list(), justify, width or 0
        )
    else:
        if not 0 <= nsmall <= 20:
            raise RError("invalid 'nsmall' argument")
        style = PrintStyle.of(ctx, digits=digits, scipen=scientific_penalty(scientific))
        texts = format_elements(
            x, style.but(decimal_mark="."), nsmall=nsmall, part_width=width or 0
        )
        if trims:
            texts = [text.lstrip() for text in texts]
        if width and not isinstance(x, Raw):
            texts = [text.rjust(width) for text in texts]
        decimal = style.decimal_mark if decimal_mark is None else decimal_mark
        spacing = big_mark, big_interval, small_mark, small_interval
        marks = Marks(*spacing, decimal, zero_mark(zero_print), drop0trailing)
        texts = marks.apply(texts, "individual" if trims else "common")
    return Character(Character.of(texts).data, keep_attributes(x, *SHAPE_ATTRIBUTES))


def scientific_penalty(scientific: Atomic | None) -> int | None:
    if scientific is None:
        return None
    if len(scientific) != 1 or not isinstance(scientific, Number):
        raise RError("invalid 'scientific' parameter")
    if scientific.is_na()[0]:
        return None
    if isinstance(scientific, Logical):
        return -100 if scientific.data[0] else _ALWAYS
    penalty: int | None = as_integer(scientific).to_list()[0]
    return penalty


def _element_text(ctx: Context, item: RValue, settings: dict[str, Any]) -> str:
    flat = ctx.call("unlist", item) if isinstance(item, List) else item
    plain = flat.bare() if isinstance(flat, Vector) else flat
    return ", ".join(spelled_texts(ctx, ctx.call("format.default", plain, **settings)))


@r_function("format.factor")
def format_factor(ctx: Context, x: Vector, dots: Dots) -> RValue:
    note_strays(ctx, dots, "format.default")
    labels = Character(as_character(x).data, keep_attributes(x, *SHAPE_ATTRIBUTES))
    return ctx.call("format.default", labels, *dots.unnamed, **dots.named)


@r_function("format.AsIs")
def format_as_is(ctx: Context, x: RValue, width: int | None = None, *, dots: Dots) -> RValue:
    """Unless they are strings or cells of a matrix, elements show apart, cut short at ``width``."""
    plain, width = without_class(x, "AsIs"), 12 if width is None else width
    note_strays(ctx, dots, "format.default")
    if is_frame(x):
        raise UnsupportedError("rformula's format() takes no data frame under I()")
    if isinstance(x, List):
        texts = [spelled_texts(ctx, ctx.call("toString", item, width=width))[0] for item in x.data]
    elif isinstance(x, Character) or len(x.attr("dim") or ()) > 1:
        return ctx.call("format", plain, **dots.named)
    else:
        texts = [shortened(text, width) for text in spelled_texts(ctx, plain)]
    padded = Character.of(pad_all(texts, "right"))
    return padded.with_attributes(keep_attributes(x, "dim", "dimnames"))


@r_function("encodeString")
def encode_string(
    ctx: Context,
    x: RValue,
    width: float | None = 0,
    quote: str = "",
    na_encode: bool = True,
    justify: Justify = "left",
) -> Character:
    """Escape strings as ``print`` does. With ``width = NA`` they get a common width."""
    if is_factor(x):
        raise RError('adding class "factor" to an invalid object')
    strings = as_text(ctx, x).to_list()
    na = ("NA" if quote else "<NA>") if na_encode else None
    texts = [na if text is None else escape(text, quote[:1]) for text in strings]
    if width is None or math.isnan(width):
        room = "" if na is None else "<NA>" if quote else "NA"  # R measures the other spelling
        pairs = zip(texts, strings, strict=True)
        width = max_width([room if given is None else text or "" for text, given in pairs])
    check_field_size("width", width)
    texts = [None if text is None else pad(text, int(width), justify) for text in texts]
    is_aligned = isinstance(x, Vector) and len(x) == len(texts)
    return Character(Character.of(texts).data, drop_attributes(x, "class") if is_aligned else None)
