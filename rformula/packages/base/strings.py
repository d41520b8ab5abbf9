"""Measuring, cutting and changing strings."""

import itertools
import operator
import re
from collections.abc import Callable
from typing import Literal

import numpy as np

from rformula.packages.base.encodings import is_valid
from rformula.packages.base.pattern_search import first_string
from rformula.printing.text import control_count, display_width, trimmed
from rformula.runtime.binding import CallSite, r_function
from rformula.runtime.conversion import first_of
from rformula.syntax.valid_names import make_names
from rformula.values import (
    NA_INTEGER,
    Call,
    Character,
    Context,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    as_character,
    as_integer,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, keep_attributes
from rformula.values.factors import is_factor
from rformula.values.frames import make_unique
from rformula.values.operators.recycling import recycle
from rformula.values.text.string_vectors import as_text, map_strings, recycled, require_text
from rformula.values.vectors import MAX_INTEGER

_TO_THE_END = Integer.of([1_000_000])
_MEASURES: dict[str, Callable[[str], int]] = {
    "chars": len,
    "bytes": lambda text: len(text.encode(errors="surrogateescape")),
    "width": lambda text: display_width(text) - control_count(text),
}


def _texts(ctx: Context, x: RValue) -> Character:
    """As text without regard to class, as R's primitives see it."""
    texts = (
        as_character(ctx.call("as.character", x.with_attr("class", None)))
        if isinstance(x, List | Call)
        else as_character(x)
    )
    return texts.with_attributes(keep_attributes(x, *SHAPE_ATTRIBUTES))


@r_function("nchar", internal=True)
def nchar(
    ctx: Context,
    x: RValue,
    type: Literal["chars", "bytes", "width"] = "chars",
    allowNA: bool = False,
    keepNA: Logical | None = None,
) -> Integer:
    if is_factor(x):
        raise RError("'nchar()' requires a character vector")
    keeps = None if keepNA is None else first_of(keepNA, "keepNA")
    na = NA_INTEGER if (type != "width" if keeps is None else keeps) else len("NA")
    texts, measure = _texts(ctx, x), _MEASURES[type]
    counts = [na if text is None else measure(text) for text in texts.data.tolist()]
    if allowNA and type != "bytes":
        counts = [n if is_valid(x) else NA_INTEGER for x, n in zip(texts.data, counts, strict=True)]
    # R gives a one-way table its names a second time, and prints them.
    return Integer(np.array(counts, np.int32), texts.attributes).with_attr(
        "names", texts.names_vector
    )


@r_function("nzchar")
def nzchar(ctx: Context, x: RValue, keepNA: bool = False) -> Logical:
    if is_factor(x):
        raise RError("'nzchar()' requires a character vector")
    texts = _texts(ctx, x)
    return Logical.from_mask(texts.data != "", texts.is_na() if keepNA else None)


@r_function("substr")
def substr(ctx: Context, x: RValue, start: Vector, stop: Vector) -> Character:
    texts, first, last = as_text(ctx, x), as_integer(start).data, as_integer(stop).data
    if len(texts) and not (len(first) and len(last)):
        raise RError("invalid substring arguments")
    is_constant = len(first) == len(last) == 1
    if not is_constant:
        first, last = recycle(first, len(texts)), recycle(last, len(texts))
    parts = map(slice, (np.maximum(first, 1) - 1).tolist(), np.maximum(last, 0).tolist())
    items, is_na = texts.data.tolist(), (first == NA_INTEGER) | (last == NA_INTEGER)
    if not all(items):
        items, is_na = [text or "" for text in items], is_na | texts.is_na()
    cut = map(operator.getitem, items, itertools.repeat(next(parts)) if is_constant else parts)
    data = np.fromiter(cut, object, len(items))
    data[np.broadcast_to(is_na, len(data))] = None
    return Character(data, texts.attributes)


@r_function("substring")
def substring(ctx: Context, text: RValue, first: Vector, last: Vector = _TO_THE_END) -> Character:
    """``substr``, with the text repeated for as many positions as there are."""
    texts, length = as_text(ctx, text), max(len(first), len(last))
    if 0 < len(texts) < length:
        texts = Character(recycle(texts.data, length))
    return substr(ctx, texts, first, last)


@r_function("substr<-")
def replace_substr(x: RValue, start: Vector, stop: Vector, value: RValue) -> Character:
    if not isinstance(x, Character):
        raise RError("replacing substrings in a non-character object")
    if len(x) and not (isinstance(value, Character) and len(value)):
        raise RError("invalid value")
    if len(x) and not (len(start) and len(stop)):
        raise RError("invalid substring arguments")

    def replaced(text: str, first: int, last: int, new: str) -> str:
        before = max(first, 1) - 1
        new = new[: max(min(last, len(text)) - before, 0)]
        return text[:before] + new + text[before + len(new) :]

    rows = recycled(x, as_integer(start), as_integer(stop), as_character(value), length=len(x))
    return Character.of([None if None in r else replaced(*r) for r in rows]).with_attributes(
        x.attributes
    )


@r_function("substring<-")
def replace_substring(
    text: RValue, first: Vector, last: Vector = _TO_THE_END, *, value: RValue
) -> Character:
    return replace_substr(text, first, last, value)


def _by_character(change: Callable[[str], str]) -> Callable[[str], str]:
    """R maps one character to one, so that ß stays as it is."""
    return lambda text: (
        change(text)
        if text.isascii()
        else "".join(x if len(change(x)) > 1 else change(x) for x in text)
    )


@r_function("toupper", "tolower")
def toupper(ctx: Context, site: CallSite, x: RValue) -> Character:
    return casefold(ctx, x, site.name == "toupper")


@r_function("casefold")
def casefold(ctx: Context, x: RValue, upper: bool = False) -> Character:
    x = as_text(ctx, x)
    return map_strings(x, _by_character(str.upper if upper else str.lower), x.attributes)


@r_function("chartr")
def chartr(ctx: Context, old: RValue, new: RValue, x: RValue) -> Character:
    def expand(found: re.Match[str]) -> str:
        if found[1] > found[2]:
            raise RError(f"decreasing range specification ('{found[0]}')")
        return "".join(map(chr, range(ord(found[1]), ord(found[2]) + 1)))

    def letters(argument: RValue, name: str) -> str:
        complaint = f"invalid '{name}' argument"
        if (text := first_string(require_text(argument, complaint), name)) is None:
            raise RError(complaint)
        return re.sub(r"(?s)(.)-(.)", expand, text)

    olds, news = letters(old, "old"), letters(new, "new")
    if len(olds) > len(news):
        raise RError("'old' is longer than 'new'")
    table, x = str.maketrans(olds, news[: len(olds)]), as_text(ctx, x)
    return map_strings(x, lambda text: text.translate(table), x.attributes)


@r_function("startsWith")
def starts_with(x: RValue, prefix: RValue) -> Logical:
    return _has_affix(str.startswith, x, prefix)


@r_function("endsWith")
def ends_with(x: RValue, suffix: RValue) -> Logical:
    return _has_affix(str.endswith, x, suffix)


def _has_affix(test: Callable[[str, str], bool], x: RValue, affix: RValue) -> Logical:
    if not (isinstance(x, Character) and isinstance(affix, Character)):
        raise RError("non-character object(s)")
    if len(affix) == 1 and None not in (texts := x.data.tolist()) and affix.data[0] is not None:
        return Logical.from_mask(
            np.fromiter(map(test, texts, itertools.repeat(affix.data[0])), bool)
        )
    return Logical.of([None if None in pair else test(*pair) for pair in recycled(x, affix)])


@r_function("strrep")
def strrep(ctx: Context, x: RValue, times: Vector) -> Character:
    x = as_text(ctx, x)
    rows = list(recycled(x, as_integer(times.bare())))
    if any(count is not None and count < 0 for _, count in rows):
        raise RError("invalid 'times' value")
    if any(len(text or "") * (count or 0) > MAX_INTEGER for text, count in rows):
        raise RError("R character strings are limited to 2^31-1 bytes")
    repeated = [None if None in row else row[0] * row[1] for row in rows]
    return Character.of(repeated, x.names if len(repeated) == len(x) else None)


@r_function("strtrim")
def strtrim(ctx: Context, x: RValue, width: Vector) -> Character:
    x, width = as_text(ctx, x), as_integer(width.bare())
    if len(x) and (
        not len(width) or (len(width) < len(x) and len(x) % len(width)) or (width.data < 0).any()
    ):
        raise RError("invalid 'width' argument")
    cut = [text and trimmed(text, most) for text, most in recycled(x, width, length=len(x))]
    return Character.of(cut).with_attributes(x.attributes)


@r_function("strtoi")
def strtoi(x: Character, base: int = 0) -> Integer:
    """Whole numbers in any base; by default "0x" starts a hexadecimal one and "0" an octal one."""
    if base == 1 or not 0 <= base <= 36:
        raise RError("invalid 'base' argument")

    def read(text: str | None) -> int | None:
        found = re.fullmatch(r"\s*[-+]?(0[xX]|0?)[0-9a-zA-Z]{0,64}", text or "")
        if found and base in (2, 8) and re.search("[bBoO]", found[0]):  # Python's prefixes
            return None
        try:
            number = found and int(found[0], base or (10, 8, 16)[len(found[1])])
        except ValueError:
            return None
        return number if number is not None and abs(number) <= MAX_INTEGER else None

    return Integer.of(map(read, x.data))


@r_function("make.names", rename={"allow_": "allow_"})
def make_names_(names: Character, unique: bool = False, allow_: bool = True) -> Character:
    return Character.of(make_names(names.data, unique=unique, underscores=allow_))


@r_function("make.unique")
def make_unique_(names: RValue, sep: str = ".") -> Character:
    if not isinstance(names, Character):
        raise RError("'names' must be a character vector")
    unique = make_unique(["NA" if name is None else name for name in names.data], sep)
    return Character.of(
        [old if new == "NA" else new for old, new in zip(names.data, unique, strict=True)]
    )


@r_function("shQuote")
def sh_quote(string: Character, type: Literal["sh", "cmd"] = "sh") -> Character:
    texts = ["NA" if text is None else text for text in string.data]
    if type == "sh" and not any("'" in text for text in texts):
        return Character.of([f"'{text}'" for text in texts])
    special = r'["$`\\]' if type == "sh" else '"'
    return Character.of(['"' + re.sub(special, r"\\\g<0>", text) + '"' for text in texts])
