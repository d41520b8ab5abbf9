"""``str`` and its methods."""

import math
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from rformula.packages.base.printing import note_strays
from rformula.printing.structure import frame_heading, show_structure
from rformula.printing.structure_vectors import StructureOptions, strings_preview
from rformula.printing.style import PrintStyle
from rformula.printing.text import display_width, lines_text, trimmed
from rformula.printing.tibble.types import base_type
from rformula.runtime.binding import (
    Dots,
    Interpreter,
    Unread,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.values import (
    NULL,
    Atomic,
    Context,
    Function,
    Integer,
    List,
    RError,
    RValue,
    as_character,
    as_double,
    as_integer,
)
from rformula.values.attributes import keep_attributes
from rformula.values.frames import row_count
from rformula.values.text.number_text import format_numbers, number_text
from rformula.values.vectors import MAX_INTEGER

StrictWidth = Literal["no", "cut", "wrap"]
_CLASS_WIDTH = 8


@r_function("str", generic=True, visibility="invisible")
def str_(
    ctx: Interpreter,
    object: RValue,
    max_level: float = math.nan,
    vec_len: float | None = None,
    digits_d: int = 3,
    nchar_max: int = 128,
    give_attr: bool = True,
    drop_deparse_attr: Unsupported = None,
    give_head: bool = True,
    give_length: bool | None = None,
    width: int | None = None,
    nest_lev: int = 0,
    indent_str: str | None = None,
    comp_str: str = "$ ",
    no_list: bool = False,
    envir: Unsupported = None,
    strict_width: StrictWidth = "no",
    formatNum: Function | None = None,
    list_len: float = 99,
    deparse_lines: Unsupported = None,
    *,
    _: Unread,
) -> None:
    """Show an outline of a value."""
    for name, limit in (("vec.len", vec_len), ("list.len", list_len)):
        if limit is not None and not limit >= 0:
            raise RError(f"invalid '{name}' argument")
    options = StructureOptions(
        style=PrintStyle.of(ctx, digits=digits_d, width=width),
        max_level=None if math.isnan(max_level) else max_level,
        vec_len=vec_len and min(vec_len, MAX_INTEGER),
        nchar_max=nchar_max,
        give_attr=give_attr,
        give_head=give_head,
        give_length=give_head if give_length is None else give_length,
        list_len=int(min(list_len, MAX_INTEGER)),
        nest_lev=nest_lev,
        indent=" " + ".. " * nest_lev if indent_str is None else indent_str,
        number_formatter=formatNum,
    )
    if strict_width == "no":
        show_structure(ctx, object, options, bullet=comp_str, headless=no_list)
        return
    with ctx.capturing() as pieces:
        show_structure(ctx, object, options, bullet=comp_str, headless=no_list)
    lines, room = "".join(pieces).splitlines(), options.style.width
    if strict_width == "wrap":
        lines = as_character(ctx.call("strwrap", lines, width=room, exdent=nest_lev + 3)).to_list()
    ctx.write(
        lines_text(line if display_width(line) <= room else _cut(line, room) for line in lines)
    )


def _cut(line: str, width: int) -> str:
    start = trimmed(line, width - 2)
    return (start[:-1] + '"' if start.count('"') % 2 else start) + ".."


@r_function("str.data.frame", visibility="invisible")
def str_data_frame(ctx: Context, object: List, dots: Dots) -> None:
    ctx.write(frame_heading(object) + "\n")
    # Below the top level, the columns show their length.
    _show_columns(ctx, object, dots, {"give.length": False})


@r_function("str.tbl_df", visibility="invisible")
def str_tibble(ctx: Context, object: List, dots: Dots) -> None:
    first = object.classes[0]
    if first == "tbl_df":
        label = "tibble"
    else:
        label = as_character(ctx.call("abbreviate", first, _CLASS_WIDTH)).data[0]
    space = " " if "nest.lev" in dots.named else ""
    classes = "/".join(object.classes)
    ctx.write(f"{space}{label} [{row_count(object):,} × {len(object):,}] (S3: {classes})\n")
    # A tibble's columns count as one level further down.
    level = int(as_integer(dots.named.get("nest.lev", NULL)).data.sum())
    _show_columns(ctx, object, dots, {"indent.str": " " + ".. " * level}, {"nest.lev": level + 1})


@r_function("str.vctrs_list_of", visibility="invisible")
def str_list_of(ctx: Context, object: List, dots: Dots, indent_str: str = "") -> None:
    space = " " if "nest.lev" in dots.named else ""
    ctx.write(f"{space}{base_type(object)} [1:{len(object)}] \n")
    items = object.with_attributes(keep_attributes(object, "names"))
    prototype = List.named({"ptype": object.attr("ptype") or NULL})
    ctx.write(" list()\n" * (not len(items)))
    for part, bullet in ((items, "$ "), (prototype, "@ ")):
        _show_columns(ctx, part, dots, {"indent.str": indent_str, "comp.str": bullet})


def _show_columns(
    ctx: Context,
    frame: List,
    dots: Dots,
    defaults: dict[str, Any],
    changes: dict[str, Any] | None = None,
) -> None:
    note_strays(ctx, dots, "str.default")
    if (as_integer(dots.named.get("nest.lev", NULL)).data < 0).any():
        raise unsupported_argument("str", "nest.lev", "negative")
    if len(frame):
        settings = defaults | {"no.list": True} | dots.named | (changes or {})
        ctx.call("str.default", frame, *dots.unnamed, **settings)


@r_function("str.Date", "str.POSIXt", visibility="invisible")
def str_date(
    ctx: Context,
    object: RValue,
    dots: Dots,
    vec_len: float | None = None,
    give_head: bool = True,
    give_length: bool | None = None,
    width: int | None = None,
) -> None:
    note_strays(ctx, dots, "str.default")
    length = int(as_integer(ctx.call("length", object)).data[0])
    if not length:
        given = {"give.head": give_head} | (
            {} if give_length is None else {"give.length": give_length}
        )
        ctx.call("str.default", object, **given, **dots.named)
        return
    first = ctx.call("[", object, Integer.of(np.arange(1, min(length, 1000) + 1)))
    texts = as_character(ctx.call("format", first)).data
    count = min(vec_len, 2) if vec_len is not None and "nest.lev" in dots.named else vec_len
    used = (
        len(f" Named chr [1:{length}]")
        if object.attr("names") and isinstance(object, Atomic)
        else 0
    )
    options = StructureOptions(PrintStyle.of(ctx, width=width), vec_len=count)
    if not object.classes:
        raise RError("'object' must be a date or a date-time")
    extent = f"[1:{length}]" if (give_head if give_length is None else give_length) else ""
    ctx.write(
        f" {object.classes[0]}{extent}, format: {strings_preview(texts, length, options, used)}\n"
    )
    if isinstance(object, Atomic) and (names := object.names_vector):
        indent = "".join(as_character(dots.named.get("indent.str", NULL)).data) or " "
        most = 2 if "nest.lev" in dots.named else vec_len or 4
        shown = strings_preview(names.data, length, replace(options, vec_len=most), 0)
        ctx.write(f'{indent}- attr(*, "names")={shown}\n')


@r_function("str.externalptr", visibility="invisible")
def str_pointer(ctx: Context, object: RValue, _: Unread) -> None:
    del object  # a pointer shows nothing of itself
    ctx.write("<externalptr> \n")


@r_function("str.logLik", visibility="invisible")
def str_log_lik(ctx: Context, object: RValue, _: Unread) -> None:
    digits = max(2, ctx.option("digits") - 3)
    values = ", ".join(format_numbers(as_double(object).data[:5], int(digits)))
    degrees = "".join(number_text(x, 7) for x in as_double(object.attr("df") or NULL).data[:1])
    ctx.write(f"Class 'logLik' : {values} (df={degrees})\n")
