"""stringr's verbs that replace what a pattern matches."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np

from rformula.packages.stringr.matching import group_text, refuse_boundaries
from rformula.packages.stringr.patterns import alongside, is_literal, searched, strings_of
from rformula.runtime.binding import CallSite, r_function
from rformula.tidy.lambdas import as_function
from rformula.values import (
    Character,
    Context,
    Function,
    Integer,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
)
from rformula.values.attributes import drop_attributes

_REPLACEMENT_PART = re.compile(r"\\(\d)|\\(.?)|([^\\]+)", re.S)


def _template(replacement: str) -> Callable[[Any], str]:
    parts = _REPLACEMENT_PART.findall(replacement)
    return lambda found: "".join(
        (group_text(found, int(digit)) or "") if digit else escaped + plain
        for digit, escaped, plain in parts
    )


def _verbatim(replacement: str) -> Callable[[Any], str]:
    return lambda _: replacement


def _replaced(
    ctx: Context, string: Character, pattern: Character, replacement: RValue, count: int
) -> Vector:
    refuse_boundaries(pattern)
    if isinstance(replacement, Function) or replacement.inherits("formula"):
        function = as_function(ctx, replacement, ctx.global_env)
        return Character.of(_computed(ctx, string, pattern, function, count))
    if not isinstance(replacement, Character):
        raise RError("`replacement` must be a character vector or a function.")
    prepare = _verbatim if is_literal(pattern) else _template
    ready = [new and (prepare(new) if "\\" in new else new) for new in replacement.data]

    def replace(compiled: Any, text: str, place: int) -> Any:
        if ready[place] is None:
            return None if compiled.search(text) else text
        return compiled.sub(ready[place], text, count)

    texts = searched(replace, string, pattern, Integer.of(np.arange(len(ready))))
    return alongside(Character, texts, string, repeats=len(pattern) == 1)


def _computed(
    ctx: Context, string: Character, pattern: Character, function: Function, count: int
) -> list[str | None]:
    """The function is called once, on all the matches and an NA for each missing string."""
    rows = searched(
        lambda p, text: (text, list(islice(p.finditer(text), count or None))), string, pattern
    )
    olds = Character.of([x and x[0] for row in rows for x in (row[1] if row else [None])])
    news = ctx.call(function, olds) if len(olds) else olds
    if not isinstance(news, Character):
        raise RError("`replacement` function must return a character vector.")
    if len(news) != len(olds):
        raise UnsupportedError("rformula's `replacement` must return one string for each match")
    following = iter(news.data)

    def spliced(text: str | None, matches: list[Any]) -> str | None:
        if text is None:
            next(following)
            return None
        pieces, end = [], 0
        for found in matches:
            pieces += [text[end : found.start()], next(following)]
            end = found.end()
        return None if None in pieces else "".join(pieces) + text[end:]

    return [spliced(*row or (None, [])) for row in rows]


@r_function("str_replace", "str_replace_all")
def str_replace(
    ctx: Context,
    site: CallSite,
    string: RValue,
    pattern: Character,
    replacement: RValue | None = None,
) -> RValue:
    """For all matches, the pattern may also be several replacements named by their patterns."""
    string = strings_of(ctx, string)
    if site.name == "str_replace_all" and pattern.names:
        for old, new in zip(pattern.names, pattern.data, strict=True):
            single = Character.of([old]).with_attributes(drop_attributes(pattern, "names"))
            string = as_character(_replaced(ctx, string, single, Character.of([new]), 0))
        return string if len(pattern) in (1, len(string)) else string.bare()
    if replacement is None:
        raise RError('argument "replacement" is missing, with no default')
    return _replaced(ctx, string, pattern, replacement, int(site.name == "str_replace"))


@r_function("str_remove", "str_remove_all")
def str_remove(ctx: Context, site: CallSite, string: RValue, pattern: Character) -> RValue:
    return ctx.call(site.name.replace("str_remove", "stringr::str_replace"), string, pattern, "")
