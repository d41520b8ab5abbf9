"""Detecting, extracting and splitting by pattern."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np

from rformula.packages.stringr.patterns import (
    alongside,
    compiled,
    counts_of,
    flags_of,
    is_literal,
    searched,
    strings_of,
)
from rformula.printing.text import check_field_size
from rformula.runtime.binding import CallSite, r_function
from rformula.values import (
    MISSING,
    Character,
    Context,
    Integer,
    List,
    RError,
    RValue,
    Vector,
    as_character,
    from_array,
)
from rformula.values.indexing.extraction import take

_FIRST = Integer.of([1])
_TESTS: dict[str, Callable[[Any, str], bool]] = {
    "str_starts": lambda pattern, text: pattern.match(text) is not None,
    "str_ends": lambda pattern, text: any(
        pattern.fullmatch(text, at) for at in range(len(text) + 1)
    ),
}


def refuse_boundaries(pattern: Character) -> None:
    if pattern.inherits("stringr_boundary"):
        raise RError("`pattern` can't be a boundary.")
    if "" in pattern.data:
        raise RError('`pattern` can\'t be the empty string (`""`).')


@r_function("str_detect", "str_starts", "str_ends", "str_subset", "str_which")
def str_detect(
    ctx: Context, site: CallSite, string: RValue, pattern: Character, negate: bool = False
) -> RValue:
    """Which strings match: as TRUE and FALSE, as the strings themselves, or as their places."""
    given, string = string, strings_of(ctx, string)
    refuse_boundaries(pattern)
    test = _TESTS.get(site.name, lambda pattern, text: pattern.search(text) is not None)
    found = flags_of(searched(test, string, pattern), string, negate)
    places = np.flatnonzero(found.data == 1)
    if site.name == "str_which":
        return take(alongside(Integer, list(range(1, len(found) + 1)), string), places)
    return ctx.call("[", given, places + 1) if site.name == "str_subset" else found


@r_function("str_count")
def str_count(ctx: Context, string: RValue, pattern: Character | None = None) -> Vector:
    """The number of matches, or of characters."""
    string = strings_of(ctx, string)
    counts = searched(lambda p, text: len(p.findall(text)), string, pattern or Character.of([""]))
    return alongside(Integer, counts, string)


def _padded(rows: list[Any], filler: str | None, width: int = 0) -> Any:
    rows = [[None] if row is None else row for row in rows]
    width = max([width, *map(len, rows)])
    cells = np.array([[*row, *[filler] * (width - len(row))] for row in rows], object)
    return cells.reshape(len(rows), width)


def _pieces(rows: list[Any], string: Character, simplify: bool, width: int = 0) -> Vector:
    if simplify:
        check_field_size("n", width)
        names = string.names if len(rows) == len(string) else None
        return from_array(_padded(rows, "", width), names, None)
    return alongside(List, [Character.of([None] if row is None else row) for row in rows], string)


def group_text(found: Any, number: int) -> str | None:
    if found is not None and not 0 <= number <= found.re.groups:
        raise RError("subscript out of bounds", hint=f"The pattern has no group {number}.")
    return None if found is None else found[number]


@r_function("str_extract")
def str_extract(
    ctx: Context, string: RValue, pattern: Character, group: int | None = None
) -> Vector:
    string = strings_of(ctx, string)
    found = searched(lambda p, text: group_text(p.search(text), group or 0), string, pattern)
    return alongside(Character, found, string)


@r_function("str_extract_all")
def str_extract_all(
    ctx: Context, string: RValue, pattern: Character, simplify: bool = False
) -> Vector:
    string = strings_of(ctx, string)
    rows = searched(lambda p, text: [found[0] for found in p.finditer(text)], string, pattern)
    return _pieces(rows, string, simplify)


def _match_table(matches: list[Any], pattern: Character, names: list[Any] | None) -> Vector:
    patterns = [compiled(pattern, source) for source in pattern.data]
    width = 1 + max((each.groups for each in patterns), default=0)
    rows = [found and [found[0], *found.groups()] for found in matches]
    named = {number: name for each in patterns for name, number in each.groupindex.items()}
    labels = [named.get(number, "") for number in range(width)] if named else None
    return from_array(_padded(rows, None, width), names, labels)


def _place_table(matches: list[Any], _: Character, names: list[Any] | None) -> Vector:
    ends = [end for m in matches for end in ((m.start() + 1, m.end()) if m else (None, None))]
    return from_array(Integer.of(ends).data.reshape(-1, 2), names, ["start", "end"])


@r_function("str_match", "str_locate", "str_match_all", "str_locate_all")
def str_match(ctx: Context, site: CallSite, string: RValue, pattern: Character) -> Vector:
    """A row for each string's first match, or for each string a matrix of all its matches."""
    string = strings_of(ctx, string)
    if "match" in site.name and (is_literal(pattern) or pattern.inherits("stringr_boundary")):
        raise RError("`pattern` must be a regular expression.")
    table = _match_table if "match" in site.name else _place_table
    if not site.name.endswith("_all"):
        matches = searched(lambda p, text: p.search(text), string, pattern)
        return table(matches, pattern, string.names if len(matches) == len(string) else None)
    every = searched(lambda p, text: list(p.finditer(text)), string, pattern)
    return alongside(
        List, [table([None] if x is None else x, pattern, None) for x in every], string
    )


def _split(string: Character, pattern: Character, most: float) -> list[Any]:
    if not most >= 1:
        raise RError("`n` must be a whole number larger than or equal to 1.")
    limit = None if most == np.inf else int(most) - 1

    def split(separator: Any, text: str) -> list[str]:
        if pattern.inherits("stringr_boundary"):
            words = list(separator.finditer(text))
            rest = [] if limit is None else [text[found.start() :] for found in words[limit:][:1]]
            return [found[0] for found in words[:limit]] + rest
        spans = (found.span() for found in separator.finditer(text))
        if separator.pattern == r"\X":
            if not text:
                return []
            spans = ((end, end) for _, end in spans if end < len(text))
        cuts = [0, *(cut for span in islice(spans, limit) for cut in span), len(text)]
        return [text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]

    return searched(split, string, pattern)


@r_function("str_split")
def str_split(
    ctx: Context, string: RValue, pattern: Character, n: float = np.inf, simplify: bool = False
) -> Vector:
    string = strings_of(ctx, string)
    return _pieces(_split(string, pattern, n), string, simplify, int(n) if n < np.inf else 0)


@r_function("str_split_fixed")
def str_split_fixed(ctx: Context, string: RValue, pattern: Character, n: float) -> Vector:
    return str_split(ctx, string, pattern, n, simplify=True)


@r_function("str_split_1")
def str_split_one(string: RValue, pattern: Character) -> Character:
    for name, value in (("string", string), ("pattern", pattern)):
        if not isinstance(value, Character) or len(value) != 1 or value.data[0] is None:
            raise RError(f"`{name}` must be a single string.")
    return Character.of(_split(as_character(string), pattern, np.inf)[0])


@r_function("str_split_i")
def str_split_at(ctx: Context, string: RValue, pattern: Character, i: int) -> Vector:
    """One piece of each string; a negative `i` counts from the end."""
    string = strings_of(ctx, string)
    if not i:
        raise RError("`i` must not be 0.")
    rows = _split(string, pattern, np.inf)
    pieces = [row[i - (i > 0)] if row and abs(i) <= len(row) else None for row in rows]
    return alongside(Character, pieces, string)


@r_function("word")
def word(
    ctx: Context,
    string: RValue,
    start: RValue = _FIRST,
    end: RValue = MISSING,
    sep: Character | None = None,
) -> Vector:
    """The words from one place to another; negative places count from the end."""
    if isinstance(string, Vector) and len(string) != (string.dim or [len(string)])[0]:
        raise RError("Can't recycle `string`, which is a matrix, to match `start`.")
    string = strings_of(ctx, string)

    def words(separator: Any, text: str, *places: int) -> str | None:
        cuts = [0, *(cut for found in separator.finditer(text) for cut in found.span()), len(text)]
        count = len(cuts) // 2
        first, last = (n + count + 1 if n < 0 else n for n in places)
        if first > count or not 1 <= last <= count:
            return None
        return text[cuts[2 * max(first, 1) - 2] : cuts[2 * last - 1]]

    places = (counts_of(ctx, x) for x in (start, start if end is MISSING else end))
    found = searched(words, string, sep or Character.of([" "]), *places)
    return alongside(Character, found, string, repeats=True)
