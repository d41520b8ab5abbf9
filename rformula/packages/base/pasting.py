"""Joining values into strings."""

from collections.abc import Sequence
from typing import Any

from rformula.printing.text import display_width, trimmed
from rformula.runtime.binding import Dots, Unread, r_function
from rformula.values import NULL, Atomic, Character, Context, RError, RValue
from rformula.values.dispatching import texts_of
from rformula.values.text.shared_strings import with_repeats_shared

SPACE = Character.of([" "])


def spelled_texts(ctx: Context, value: RValue) -> list[str]:
    """``as.character``, with NA spelled out."""
    texts: list[str] = texts_of(ctx, value).data.tolist()
    return ["NA" if text is None else text for text in texts] if None in texts else texts


@r_function("paste")
def paste(
    ctx: Context,
    dots: Dots,
    sep: RValue = SPACE,
    collapse: RValue = NULL,
    recycle0: bool = False,
) -> Character:
    separator = _one_string(sep, "invalid separator")
    return _pasted([spelled_texts(ctx, value) for value in dots], separator, collapse, recycle0)


@r_function("paste0")
def paste0(ctx: Context, dots: Dots, collapse: RValue = NULL, recycle0: bool = False) -> Character:
    return _pasted([spelled_texts(ctx, value) for value in dots], "", collapse, recycle0)


def _one_string(value: RValue, complaint: str) -> str:
    if not isinstance(value, Character) or not len(value) or value.data[0] is None:
        raise RError(complaint)
    return str(value.data[0])


def _pasted(parts: Sequence[list[str]], sep: str, collapse: RValue, recycle0: bool) -> Character:
    length = 0 if recycle0 and not all(parts) else max(map(len, parts), default=0)
    columns = [
        part if len(part) == length else ((part or [""]) * -(-length // (len(part) or 1)))[:length]
        for part in parts
    ]
    texts = columns[0] if len(columns) == 1 else list(map(sep.join, zip(*columns, strict=True)))
    if collapse is not NULL:
        texts = [_one_string(collapse, "invalid 'collapse' argument").join(texts)]
    return Character(with_repeats_shared(texts))


@r_function("toString", generic=True)
def to_string(ctx: Context, x: RValue, width: int | None = None, *, _: Unread) -> str:
    """The elements in one string, cut short at ``width``."""
    return shortened(", ".join(spelled_texts(ctx, x)), width)


def shortened(text: str, width: int | None) -> str:
    if not width or display_width(text) <= width:
        return text
    if width < 0:
        raise RError("'width' must be positive")
    return trimmed(text, max(width, 6) - 4) + "...."


_QUOTES: dict[str, dict[object, Sequence[str]]] = {
    "sQuote": {True: "‘’", False: "''", "TeX": "`'", "UTF-8": "‘’"},
    "dQuote": {True: "“”", False: '""', "TeX": ("``", "''"), "UTF-8": "“”"},
}


@r_function("sQuote")
def s_quote(ctx: Context, x: RValue, q: Atomic | None = None) -> Character:
    """Put text between single quotes."""
    return _quoted(ctx, x, q, "sQuote")


@r_function("dQuote")
def d_quote(ctx: Context, x: RValue, q: Atomic | None = None) -> Character:
    """Put text between double quotes."""
    return _quoted(ctx, x, q, "dQuote")


def _quoted(ctx: Context, x: RValue, q: RValue | None, kind: str) -> Character:
    chosen = q or ctx.options.get("useFancyQuotes")
    setting: list[Any] = chosen.to_list() if isinstance(chosen, Atomic) and len(chosen) else [True]
    if len(setting) == 4:
        marks = [*map(str, setting[2:] if kind == "dQuote" else setting[:2])]
    else:
        marks = list(_QUOTES[kind].get(setting[0], _QUOTES[kind][False]))
    return Character.of([marks[0] + text + marks[1] for text in spelled_texts(ctx, x)])
