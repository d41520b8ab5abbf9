"""``print`` and its methods for R's basic classes."""

from typing import Any

import numpy as np

from rformula.printing.elements import format_elements, string_texts
from rformula.printing.printer import Printer
from rformula.printing.style import PrintStyle
from rformula.printing.vectors import levels_line
from rformula.runtime.binding import Dots, Unread, r_function
from rformula.runtime.registry import find_builtin
from rformula.values import (
    NA_INTEGER,
    NULL,
    Atomic,
    Character,
    Context,
    List,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_integer,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, keep_attributes
from rformula.values.combination import combine
from rformula.values.factors import codes_of, levels_of


def note_strays(ctx: Context, dots: Dots, target: str) -> None:
    """Tell of the named arguments that neither a method nor the function it hands them to reads."""
    if dots.named and (builtin := find_builtin(target)):
        formals = builtin.binding.formals
        ctx.pass_over([x for x in dots.named if not any(name.startswith(x) for name in formals)])


@r_function("print", generic=True, visibility="invisible")
def print_(
    ctx: Context,
    x: RValue,
    digits: RValue | None = None,
    quote: bool | None = None,
    na_print: RValue | None = None,
    print_gap: int | None = None,
    right: bool | None = None,
    max: int | None = None,
    width: int | None = None,
    useSource: bool = True,
    *,
    dots: Dots,
) -> RValue:
    """Show a value. Further arguments go to the methods of its classed elements."""
    del useSource  # functions keep no source
    if not (isinstance(x, List) and dots and any(item.is_object for item in x.data)):
        dots.pass_over(ctx)
    if na_print is not None and not (isinstance(na_print, Character) and len(na_print) == 1):
        raise RError("invalid 'na.print' specification")
    if print_gap is not None and print_gap < 0:
        raise RError("'gap' must be non-negative integer")
    if (print_gap or 0) > 1024:
        raise RError("'print.gap' must be less than 1024")
    if max is not None and max < 0:
        raise RError("invalid 'max' argument")
    if width is not None and not 10 <= width <= 10000:
        raise RError("invalid printing width")
    shared = {
        "digits": digits and _digit_count(digits),
        "quote": quote,
        "right": right,
        "width": width,
    }
    na = None if na_print is None else na_print.data[0]
    style = PrintStyle.of(ctx, **shared, na_print=na, gap=print_gap, max_entries=max)
    given = shared | {"na.print": na, "print.gap": print_gap, "max": max}
    arguments = {name: value for name, value in given.items() if value is not None}
    Printer(ctx, style, arguments | dots.named).show(x)
    return x


def _digit_count(digits: RValue) -> int:
    """``print("mean:", x)`` puts any value here."""
    count = NA_INTEGER
    if isinstance(digits, Atomic) and len(digits):
        count = int(as_integer(digits.like(digits.data[:1])).data[0])
    if count < 1:
        raise RError(f"invalid printing digits {count}", hint="print() shows one value.")
    return count


@r_function("print.function", visibility="invisible")
def print_function(ctx: Context, x: RValue, useSource: bool = True, *, dots: Dots) -> RValue:
    return ctx.call("print.default", x, useSource=useSource, **dots.named)


@r_function("print.factor", visibility="invisible")
def print_factor(
    ctx: Context,
    x: Vector,
    quote: bool = False,
    max_levels: int | None = None,
    width: int | None = None,
    *,
    dots: Dots,
) -> RValue:
    note_strays(ctx, dots, "print.default")
    ordered, levels = x.inherits("ordered"), levels_of(x)
    if len(x):
        codes = codes_of(as_integer(x))
        if (codes[~x.is_na()] < 0).any() or codes.max() >= len(levels):
            raise RError("malformed factor")
        labels = Character.of([*levels, None]).data[codes]
        others = {k: v for k, v in (x.attributes or {}).items() if k not in ("class", "levels")}
        ctx.call("print.default", Character(labels, others), quote=quote, **dots.named)
    else:
        ctx.write(f"{'ordered' if ordered else 'factor'}()\n")
    if max_levels != 0:
        style = PrintStyle.of(ctx, quote=quote, width=width)
        texts = string_texts(levels, style)
        ctx.write(levels_line(texts, ordered=ordered, width=style.width, most=max_levels) + "\n")
    return x


@r_function("print.table", visibility="invisible")
def print_table(
    ctx: Context,
    x: Vector,
    digits: int | None = None,
    quote: bool = False,
    na_print: str | None = "",
    zero_print: str = "0",
    right: bool | None = None,
    justify: str = "none",
    *,
    dots: Dots,
) -> RValue:
    """Show a table; all of its cells share one format."""
    note_strays(ctx, dots, "print.default")
    dim = x.dim or ()
    if 0 in dim:
        ctx.write(f"< table of extent {' x '.join(map(str, dim))} >\n")
        return x
    plain = x.like(x.data, keep_attributes(x, *SHAPE_ATTRIBUTES))
    if isinstance(x, Number):
        texts = format_elements(plain, PrintStyle.of(ctx, digits=digits))
        cells = np.array(texts, object)
    else:
        formatted: Any = ctx.call("format", plain, digits=digits, justify=justify)
        cells = formatted.data.copy()
    if na_print is None and x.is_na().any():
        raise UnsupportedError("rformula prints a table that holds NA only with text as 'na.print'")
    cells[x.is_na()] = na_print
    if zero_print != "0" and isinstance(x, Number):
        cells[x.data == 0] = zero_print
    right = x.type_name in ("integer", "double", "complex") if right is None else right
    table = Character(cells, plain.attributes)
    ctx.call("print.default", table, quote=quote, right=right, **dots.named)
    return x


@r_function("noquote")
def noquote(obj: RValue, right: bool = False) -> RValue:
    """Mark text so that it prints without quotes."""
    if obj is NULL:
        raise RError("attempt to set an attribute on NULL")
    if obj.inherits("noquote"):
        return obj
    names = [*[""] * len(obj.classes), "right"] if right else None
    return obj.with_attr("class", Character.of([*obj.classes, "noquote"], names))


def without_class(value: RValue, name: str) -> RValue:
    others = [other for other in value.classes if other != name]
    return value.with_attr("class", Character.of(others) if others else None)


@r_function("print.noquote", visibility="invisible")
def print_noquote(
    ctx: Context, x: RValue, quote: bool = False, right: bool = False, *, dots: Dots
) -> RValue:
    marks = x.attr("class")
    right = right or (isinstance(marks, Character) and "right" in (marks.names or ()))
    if len(x.classes) == 1:
        note_strays(ctx, dots, "print.default")
    ctx.call("print", without_class(x, "noquote"), quote=quote, right=right, **dots.named)
    return x


@r_function("[.noquote")
def subset_noquote(ctx: Context, x: RValue, dots: Dots) -> RValue:
    part = ctx.call("[", x.with_attr("class", None), *dots.unnamed, **dots.named)
    return part.with_attr("class", x.attr("class"))


@r_function("as.matrix.noquote")
def noquote_matrix(ctx: Context, x: RValue, _: Unread) -> RValue:
    return noquote(ctx.call("as.matrix", without_class(x, "noquote")))


@r_function("c.noquote")
def c_noquote(ctx: Context, dots: Dots, recursive: bool = False) -> RValue:
    return noquote(combine(dots.values, dots.names, recursive=recursive))


@r_function("print.AsIs", visibility="invisible")
def print_as_is(ctx: Context, x: RValue, dots: Dots) -> RValue:
    if len(x.classes) == 1:
        note_strays(ctx, dots, "print.default")
    return ctx.call("print", without_class(x, "AsIs"), *dots.unnamed, **dots.named)


@r_function("print.listof", visibility="invisible")
def print_listof(ctx: Context, x: List, nl: bool = True, *, dots: Dots) -> RValue:
    if not any(item.is_object for item in x.data):
        note_strays(ctx, dots, "print.default")
    names = x.names or [f"Component {place + 1}" for place in range(len(x))]
    for name, item in zip(names, x.data, strict=True):
        ctx.write(f"{name} :\n" if nl else f"{name} : ")
        ctx.call("print", item, *dots.unnamed, **dots.named)
        ctx.write("\n" * nl)
    return x


@r_function("print.simple.list", visibility="invisible")
def print_simple_list(ctx: Context, x: RValue, dots: Dots) -> RValue:
    column = ctx.call("cbind", _=ctx.call("unlist", x))
    return ctx.call("print", noquote(column), **dots.named)
