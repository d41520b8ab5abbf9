"""stringr's verbs that take no pattern."""

import unicodedata
from collections.abc import Callable
from typing import Literal

import numpy as np
import regex

from rformula.packages.base.strings import strrep
from rformula.packages.stringr.patterns import (
    WORD,
    alongside,
    common_length,
    counts_of,
    elementwise,
    strings_of,
)
from rformula.printing.text import check_field_size, control_count, display_width
from rformula.printing.wording import even_lines
from rformula.runtime.binding import CallSite, Dots, Unsupported, r_function, unsupported_argument
from rformula.runtime.conversion import first_of
from rformula.values import (
    NA_INTEGER,
    NULL,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Raw,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_integer,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, dimnames_of, keep_attributes
from rformula.values.dispatching import length_of
from rformula.values.factors import is_factor
from rformula.values.indexing.extraction import take
from rformula.values.operators.recycling import recycle
from rformula.values.text.collation import collation_key

_FIRST, _LAST = Integer.of([1]), Integer.of([-1])
_TRUE = Logical.of([True])
_WORD = regex.compile(WORD)
_SENTENCE_START = regex.compile(r"((?:^|[!?]\s+)[^\pL\pN]*)(\pL)|(\.\s+)(\p{Lu})")


def _sentence_case(text: str) -> str:
    """After a full stop, only a capital starts a sentence."""
    starts = {found.end() - 1 for found in _SENTENCE_START.finditer(text)}
    return "".join(x.upper() if place in starts else x.lower() for place, x in enumerate(text))


_EDITS: dict[str, Callable[[str], str]] = {
    "str_to_lower": str.lower,
    "str_to_upper": str.upper,
    "str_to_title": lambda text: _WORD.sub(lambda found: found[0].capitalize(), text),
    "str_to_sentence": _sentence_case,
    "str_escape": lambda text: regex.sub(r"[][.^$\\|*+?{}()]", r"\\\g<0>", text),
    "str_squish": lambda text: " ".join(text.split()),
}


@r_function(
    "str_to_lower", "str_to_upper", "str_to_title", "str_to_sentence", "str_escape", "str_squish"
)
def edit(ctx: Context, site: CallSite, string: RValue) -> Vector:
    string = strings_of(ctx, string)
    return alongside(Character, elementwise(_EDITS[site.name], string), string)


@r_function("str_length")
def str_length(ctx: Context, string: RValue) -> Vector:
    string = strings_of(ctx, string)
    return alongside(Integer, elementwise(len, string), string)


@r_function("str_trim")
def str_trim(
    ctx: Context, string: RValue, side: Literal["both", "left", "right"] = "both"
) -> Vector:
    string = strings_of(ctx, string)
    strip = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}[side]
    return alongside(Character, elementwise(strip, string), string)


@r_function("str_sub")
def str_sub(ctx: Context, string: RValue, start: Vector = _FIRST, end: Vector = _LAST) -> Vector:
    """The characters from one place to another; negative places count from the end."""
    string = strings_of(ctx, string)
    pieces = elementwise(
        lambda text, *places: text[_span(*places)], string, *_ends(ctx, start, end)
    )
    return alongside(Character, pieces, string)


def _ends(ctx: Context, start: Vector, end: Vector) -> list[Vector]:
    """A matrix holds both, or only the starts. Its second column may be named "length"."""
    if (start.dim or ())[1:] != (2,):
        return [
            counts_of(ctx, start.bare() if start.dim else start),
            _LAST if start.dim else counts_of(ctx, end),
        ]
    first, second = as_double(start).shaped().T
    is_length = (dimnames_of(start)[1] or _FIRST).to_list()[1:] == ["length"]
    return [as_integer(Double(x)) for x in (first, first + second - 1 if is_length else second)]


def _span(first: int, last: int) -> slice:
    return slice(first - (first > 0), (last + 1 or None) if last < 0 else last)


@r_function("str_sub<-", snake_case=True)
def replace_str_sub(
    ctx: Context,
    string: RValue,
    start: Vector = _FIRST,
    end: Vector = _LAST,
    omit_na: Unsupported = None,
    *,
    value: Character,
) -> Vector:
    string = strings_of(ctx, string)

    def replaced(text: str, first: int, last: int, new: str) -> str:
        before, after, _ = _span(first, last).indices(len(text))
        return text[:before] + new + text[max(before, after) :]

    return alongside(
        Character, elementwise(replaced, string, *_ends(ctx, start, end), value), string
    )


@r_function("str_wrap")
def str_wrap(
    ctx: Context, string: RValue, width: float = 80, indent: int = 0, exdent: int = 0
) -> Vector:
    string = strings_of(ctx, string)
    for name, size in (("indent", indent), ("exdent", exdent)):
        check_field_size(name, size)
    texts = elementwise(lambda x: "\n".join(even_lines(x, width, indent, exdent)), string)
    return alongside(Character, texts, string)


@r_function("str_order", "str_sort", snake_case=True)
def str_order(
    ctx: Context,
    site: CallSite,
    x: RValue,
    decreasing: bool = False,
    na_last: Logical = _TRUE,
    locale: str = "en",
    numeric: bool = False,
) -> RValue:
    if locale.partition("_")[0] != "en":
        raise unsupported_argument(site.name, "locale", locale)
    texts = strings_of(ctx, x)

    def key(place: int) -> str:
        text = texts.data[place]
        return collation_key(regex.sub(r"\d+", lambda n: n[0].zfill(64), text) if numeric else text)

    missing = texts.is_na()
    present = sorted((~missing).nonzero()[0].tolist(), key=key, reverse=decreasing)
    is_last = first_of(na_last, "na_last")
    absent = [] if is_last is None else missing.nonzero()[0].tolist()
    order = np.array(present + absent if is_last else absent + present, int)
    return ctx.call("[", x, order + 1) if site.name == "str_sort" else Integer.of(order + 1)


@r_function("str_unique")
def str_unique(ctx: Context, string: RValue) -> RValue:
    places = reversed(list(enumerate(strings_of(ctx, string).data, 1)))
    firsts = {text: place for place, text in places}
    return ctx.call("[", string, np.array(sorted(firsts.values()), int))


@r_function("str_equal", snake_case=True)
def str_equal(
    x: Character, y: Character, locale: Unsupported = None, ignore_case: bool = False
) -> Logical:
    def form(text: str) -> str:
        return unicodedata.normalize("NFC", text.casefold() if ignore_case else text)

    return Logical.of(elementwise(lambda a, b: form(a) == form(b), x, y))


@r_function("str_pad")
def str_pad(
    ctx: Context,
    string: RValue,
    width: RValue,
    side: Literal["left", "right", "both"] = "left",
    pad: str = " ",
) -> Vector:
    string, width = strings_of(ctx, string), counts_of(ctx, width)
    if display_width(pad) != 1:
        raise RError("each string in `pad` should consist of code points of total width 1")
    check_field_size("width", width.data.max(initial=0))

    def padded(text: str, wanted: int) -> str:
        spare = max(wanted - display_width(text) + control_count(text), 0)
        before = {"left": spare, "right": 0, "both": spare // 2}[side]
        return pad * before + text + pad * (spare - before)

    return alongside(Character, elementwise(padded, string, width), string)


@r_function("str_trunc")
def str_trunc(
    ctx: Context,
    string: RValue,
    width: int,
    side: Literal["right", "left", "center"] = "right",
    ellipsis: str = "...",
) -> RValue:
    if string is NULL:
        return NULL
    if isinstance(string, List | Raw) or (string.is_object and not isinstance(string, Character)):
        raise UnsupportedError(
            "rformula's str_trunc() takes text or numbers", hint="Use as.character() first."
        )
    if (room := width - len(ellipsis)) < 0:
        raise RError(f"`width` ({width}) is shorter than `ellipsis` ({len(ellipsis)}).")
    tail = {"right": 0, "left": room, "center": room // 2}[side]

    def cut(text: str) -> str:
        return (
            text
            if len(text) <= width
            else text[: room - tail] + ellipsis + text[len(text) - tail :]
        )

    texts = Character.of(elementwise(cut, strings_of(ctx, string)))
    return texts.with_attributes(keep_attributes(string, *SHAPE_ATTRIBUTES))


@r_function("str_dup")
def str_dup(ctx: Context, string: RValue, times: RValue) -> Vector:
    texts, counts = strings_of(ctx, string), counts_of(ctx, times)
    places = recycle(np.arange(len(texts)), common_length(texts, counts))
    known = Integer(np.where(counts.data < 0, NA_INTEGER, counts.data))
    return strrep(ctx, take(texts, places), known)


@r_function("str_c")
def str_c(ctx: Context, dots: Dots, sep: str = "", collapse: str | None = None) -> Vector:
    """Join strings side by side. Unlike with paste, a missing value makes the result missing."""
    parts = [strings_of(ctx, part) for part in dots if part is not NULL]
    joined = Character.of(elementwise(lambda *texts: sep.join(texts), *parts) if parts else [])
    return joined if collapse is None else str_flatten(ctx, joined, collapse)


@r_function("str_flatten")
def str_flatten(
    ctx: Context, string: RValue, collapse: str = "", last: str | None = None, na_rm: bool = False
) -> Character:
    if last is not None and is_factor(string):  # R then joins codes and labels
        raise UnsupportedError("rformula's str_flatten() takes no factor with 'last'")
    texts = [text for text in strings_of(ctx, string).data if text is not None]
    if len(texts) < length_of(ctx, string) and not na_rm:
        return Character.missing()
    if last is not None and len(texts) > 1:
        texts[-2:] = [last.join(texts[-2:])]
    return Character.of([collapse.join(texts)])


@r_function("str_flatten_comma")
def str_flatten_comma(
    ctx: Context, string: RValue, last: str | None = None, na_rm: bool = False
) -> Character:
    is_pair = len(string) == 2  # "a and b" has no comma
    return str_flatten(
        ctx, string, ", ", last and (last.removeprefix(",") if is_pair else last), na_rm
    )


@r_function("str_replace_na")
def str_replace_na(ctx: Context, string: RValue, replacement: str = "NA") -> Vector:
    string = strings_of(ctx, string)
    return alongside(Character, [replacement if s is None else s for s in string.data], string)
