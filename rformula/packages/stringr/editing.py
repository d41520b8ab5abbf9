"""stringr's verbs that take no pattern."""

from collections.abc import Callable
from typing import Literal

import regex

from rformula.packages.stringr.patterns import alongside, common_length, elementwise
from rformula.printing.text import check_field_size, display_width
from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.values import NULL, Character, Context, Integer, RError, Vector, as_character

_WORD = regex.compile(r"\w+(?:['\u2019.]\w+)*")
_EDITS: dict[str, Callable[[str], str]] = {
    "str_to_lower": str.lower,
    "str_to_upper": str.upper,
    "str_to_title": lambda text: _WORD.sub(lambda found: found[0].capitalize(), text),
    "str_squish": lambda text: " ".join(text.split()),
}


@r_function("str_to_lower", "str_to_upper", "str_to_title", "str_squish")
def edit(site: CallSite, string: Character) -> Vector:
    return alongside(Character, elementwise(_EDITS[site.name], string), string)


@r_function("str_length")
def str_length(string: Character) -> Vector:
    return alongside(Integer, elementwise(len, string), string)


@r_function("str_trim")
def str_trim(string: Character, side: Literal["both", "left", "right"] = "both") -> Vector:
    strip = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}[side]
    return alongside(Character, elementwise(strip, string), string)


@r_function("str_sub")
def str_sub(string: Character, start: Integer | None = None, end: Integer | None = None) -> Vector:
    """The characters from one place to another; negative places count from the end."""
    if start is not None and start.dim is not None:
        start, end = (Integer(column) for column in start.shaped().T[[0, -1]])

    def piece(text: str, first: int, last: int) -> str:
        return text[first - (first > 0) : (last + 1 or None) if last < 0 else last]

    ends = start or Integer.of([1]), end or Integer.of([-1])
    return alongside(Character, elementwise(piece, string, *ends), string)


@r_function("str_pad")
def str_pad(
    string: Character,
    width: Integer,
    side: Literal["left", "right", "both"] = "left",
    pad: str = " ",
) -> Vector:
    if display_width(pad) != 1:
        raise RError("each string in `pad` should consist of code points of total width 1")
    check_field_size("width", width.data.max(initial=0))

    def padded(text: str, wanted: int) -> str:
        spare = max(wanted - display_width(text), 0)
        before = {"left": spare, "right": 0, "both": spare // 2}[side]
        return pad * before + text + pad * (spare - before)

    return alongside(Character, elementwise(padded, string, width), string)


@r_function("str_trunc")
def str_trunc(
    string: Character,
    width: int,
    side: Literal["right", "left", "center"] = "right",
    ellipsis: str = "...",
) -> Vector:
    if (room := width - len(ellipsis)) < 0:
        raise RError(f"`width` ({width}) is shorter than `ellipsis` ({len(ellipsis)}).")
    tail = {"right": 0, "left": room, "center": room // 2}[side]

    def cut(text: str) -> str:
        return (
            text
            if len(text) <= width
            else text[: room - tail] + ellipsis + text[len(text) - tail :]
        )

    return alongside(Character, elementwise(cut, string), string)


@r_function("str_dup")
def str_dup(ctx: Context, string: Character, times: Integer) -> Vector:
    common_length(string, times)
    return alongside(Character, as_character(ctx.call("strrep", string, times)).to_list(), string)


@r_function("str_c")
def str_c(ctx: Context, dots: Dots, sep: str = "", collapse: str | None = None) -> Vector:
    """Join strings side by side. Unlike with paste, a missing value makes the result missing."""
    parts = [as_character(ctx.call("as.character", part)) for part in dots if part is not NULL]
    joined = Character.of(elementwise(lambda *texts: sep.join(texts), *parts) if parts else [])
    return joined if collapse is None else str_flatten(joined, collapse)


@r_function("str_flatten")
def str_flatten(
    string: Character, collapse: str = "", last: str | None = None, na_rm: bool = False
) -> Character:
    texts = [text for text in string.data if text is not None]
    if len(texts) < len(string) and not na_rm:
        return Character.missing()
    if last is not None and len(texts) > 1:
        texts[-2:] = [last.join(texts[-2:])]
    return Character.of([collapse.join(texts)])


@r_function("str_replace_na")
def str_replace_na(string: Character, replacement: str = "NA") -> Vector:
    return alongside(Character, [replacement if s is None else s for s in string.data], string)
