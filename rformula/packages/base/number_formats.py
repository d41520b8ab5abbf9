"""Formatting in the manner of C: ``sprintf``, ``formatC`` and their kin."""

import sys
from typing import Literal

import numpy as np

from rformula.packages.base.formatting import scientific_penalty
from rformula.packages.base.pasting import spelled_texts
from rformula.packages.base.printing import note_strays
from rformula.printing.c_formats import Conversion
from rformula.printing.elements import justified
from rformula.printing.marks import Marks, zero_mark
from rformula.printing.p_values import format_p_values
from rformula.printing.style import PrintStyle
from rformula.printing.templates import fill_template, used_arguments
from rformula.printing.text import Justify, check_field_size
from rformula.runtime.binding import Dots, Unsupported, r_function
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Context,
    Double,
    Integer,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
)
from rformula.values.attributes import drop_attributes
from rformula.values.dispatching import items_of
from rformula.values.text.number_text import non_finite_text
from rformula.values.text.shared_strings import with_repeats_shared
from rformula.values.text.string_vectors import as_text

PreserveWidth = Literal["common", "individual", "none"]


@r_function("sprintf")
def sprintf(ctx: Context, fmt: RValue, dots: Dots) -> Character:
    if not isinstance(fmt, Character):
        raise RError("'fmt' is not a character vector")
    lengths = [len(fmt), *map(len, dots)]
    if not min(lengths):
        return Character.of([])
    count = max(lengths)
    if any(count % length for length in lengths):
        raise RError("arguments cannot be recycled to the same length")
    rows: dict[str | None, list[int]] = {}
    for place, template in enumerate(fmt.data.tolist()):
        rows.setdefault(template, []).append(place)
    texts = np.empty(count, object)
    used: set[int] = set()
    for template, places in rows.items():
        starts = np.arange(0, count, len(fmt))
        chosen = starts if len(fmt) == 1 else np.add.outer(starts, places).ravel()
        template = "NA" if template is None else template
        texts[chosen] = fill_template(
            template, dots.values, chosen, lambda value: ctx.call("as.character", value)
        )
        used |= used_arguments(template)
    if unused := len(dots) - len(used):
        subject = "one argument" if unused == 1 else f"{unused} arguments"
        shown = f" '{spelled_texts(ctx, fmt)[0]}'" if len(fmt) == 1 else ""
        ctx.warn(f"{subject} not used by format{shown}")
    return Character(with_repeats_shared(texts.tolist()))


@r_function("gettextf")
def gettextf(
    ctx: Context, fmt: Character, dots: Dots, domain: RValue | None = None, trim: bool = True
) -> Character:
    del domain, trim  # they choose a translation, and there are none
    return sprintf(ctx, fmt, dots)


@r_function("formatC")
def format_c(
    ctx: Context,
    x: RValue,
    digits: int | None = None,
    width: int | None = None,
    format: str | None = None,
    flag: str = "",
    mode: Literal["double", "real", "integer", "character"] | None = None,
    big_mark: str = "",
    big_interval: int = 3,
    small_mark: str = "",
    small_interval: int = 5,
    decimal_mark: str | None = None,
    preserve_width: PreserveWidth = "individual",
    zero_print: Atomic | None = None,
    replace_zero: bool = True,
    drop0trailing: bool = False,
) -> Character:
    """Format each element on its own, by a C conversion."""
    check_field_size("width", width)
    check_field_size("digits", digits)
    if set(flag) - set("0+- #'I"):
        raise RError("'flag' should contain only characters [0+ #'I-]")
    if not len(x):
        return Character.of([])
    if format == "s" and not isinstance(x, Character):
        ctx.warn('coercing argument to "character" for format="s"')
        x = as_text(ctx, x.bare() if isinstance(x, Atomic) else x)
    if format == "d" and not isinstance(x, Integer | Double | Character):
        x = as_integer(x)
    if not isinstance(x, Atomic):
        raise RError(f"default method not implemented for type '{x.type_name}'")
    if not isinstance(x, Integer | Double | Character):
        raise RError("unsupported type ", hint=f"formatC() takes no {x.type_name} values.")
    attributes, x = drop_attributes(x, "class"), x.bare()
    conversion = Conversion(flag.replace("'", "").replace("I", ""), 0, None, format or "")
    if isinstance(x, Character):
        justify: Justify = "left" if "-" in flag or (width or 0) < 0 else "right"
        padded = justified(spelled_texts(ctx, x), justify, abs(width or 0))
        return Character.of(padded).with_attributes(attributes)
    if (digits or 0) > (most := 324 if format == "f" else 50):
        ctx.warn(f"'digits' reduced to {most}")
        digits = most
    if width == 0:
        width = 4 if digits is None else max(digits, 0)
    elif width is None and digits is not None:
        width = max(digits + 1, 0)
    is_whole = mode == "integer" if mode else not isinstance(x, Double)
    conversion = conversion.with_width(width or 0)._replace(letter=format or "gd"[is_whole])
    marks = Marks(
        big_mark, big_interval, small_mark, small_interval, decimal_mark or ctx.option("OutDec"),
        zero_mark(zero_print), drop0trailing, replace_zero,
    )  # fmt: skip
    texts = marks.apply(_converted(x, conversion, 4 if digits is None else digits), preserve_width)
    return Character.of(texts).with_attributes(attributes)


def _converted(x: Vector, conversion: Conversion, digits: int) -> list[str]:
    numbers = as_double(as_integer(x) if conversion.letter == "d" else x).data
    is_finite = np.isfinite(numbers)
    finite = np.where(is_finite, numbers, 0.0)
    precise = conversion._replace(precision=None if digits < 0 else digits)
    if conversion.letter == "d":
        texts = conversion.integers(as_integer(Double(finite)).data)
    elif conversion.letter == "fg":
        texts = [precise.fixed_significant(number) for number in finite.tolist()]
    elif conversion.letter in ("f", "e", "E", "g", "G"):
        texts = precise.doubles(finite)
    else:
        raise RError("""'format' must be one of {"f","e","E","g","G", "fg", "s"}""")
    places = np.flatnonzero(~is_finite).tolist()
    specials = [non_finite_text(numbers[place]) for place in places]
    common = conversion._replace(width=max([conversion.width, *map(len, specials)]))
    for place, text in zip(places, specials, strict=True):
        texts[place] = common.padded(text)
    return texts


@r_function("prettyNum")
def pretty_num(
    ctx: Context,
    x: Vector,
    big_mark: str = "",
    big_interval: int = 3,
    small_mark: str = "",
    small_interval: int = 5,
    decimal_mark: str | None = None,
    input_d_mark: str | None = None,
    preserve_width: PreserveWidth = "common",
    zero_print: Atomic | None = None,
    replace_zero: bool = False,
    drop0trailing: bool = False,
    is_cmplx: Unsupported = None,
    *,
    dots: Dots,
) -> Character:
    """Put marks between the digits of numbers, each formatted on its own."""
    note_strays(ctx, dots, "format.default")
    decimal = decimal_mark or ctx.option("OutDec")
    if isinstance(x, Character):
        point = input_d_mark or decimal
        texts = ["NA" if text is None else text.replace(point, ".") for text in x.data.tolist()]
    elif input_d_mark not in (None, ".", decimal):
        raise UnsupportedError("rformula's prettyNum() takes 'input.d.mark' only for text")
    else:
        settings = dots.named | {"decimal.mark": "."}
        formatted = [ctx.call("format", item, **settings) for item in items_of(ctx, x).data]
        if longer := [len(item) for item in formatted if len(item) != 1]:
            raise RError(f"values must be length 1,\n but FUN(X[[1]]) result is length {longer[0]}")
        texts = [spelled_texts(ctx, item)[0] for item in formatted]
        preserve_width = preserve_width if x.inherits("factor") else "none"
    marks = Marks(
        big_mark, big_interval, small_mark, small_interval, decimal, zero_mark(zero_print),
        drop0trailing, replace_zero,
    )  # fmt: skip
    if not marks.is_plain and ("" in texts or x.inherits("Date")):  # R garbles these
        raise UnsupportedError("rformula's prettyNum() puts no marks into dates or empty text")
    result = Character.of(marks.apply(texts, preserve_width), x.names)
    if big_mark and isinstance(x, Character) and x.is_na().any() and result.to_list() == texts:
        raise RError("missing value where TRUE/FALSE needed", hint="The text holds NA.")
    if isinstance(x, Character):
        return x if marks.is_plain and not input_d_mark else result.with_attributes(x.attributes)
    return result


@r_function("format.pval")
def format_pval(
    ctx: Context,
    pv: RValue,
    digits: int | None = None,
    eps: float = sys.float_info.epsilon,
    na_form: str = "NA",
    *,
    nsmall: int = 0,
    scientific: Atomic | None = None,
) -> Character:
    """Format p-values; those below ``eps`` show as a bound."""
    is_numeric = isinstance(pv, Double | Integer) and not {"factor", "difftime"} & set(pv.classes)
    if not is_numeric and not (pv is NULL or (isinstance(pv, Atomic) and pv.is_na().all())):
        raise UnsupportedError("rformula's format.pval() takes plain numbers as 'pv'")
    style = PrintStyle.of(ctx, scipen=scientific_penalty(scientific))
    digits = max(1, style.digits - 2) if digits is None else digits
    numbers = as_double(pv).data
    texts = format_p_values(numbers, digits, eps, na=na_form, scipen=style.scipen, nsmall=nsmall)
    return Character.of(Marks(decimal=style.decimal_mark).apply(texts))
