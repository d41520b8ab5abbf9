"""Searching, replacing and splitting by regular expression.

``useBytes`` is accepted where it makes no difference, which is for ASCII text.
"""

from collections.abc import Callable
from itertools import pairwise
from operator import methodcaller
from typing import Literal

import numpy as np

from rformula.runtime.binding import CallSite, r_function, unsupported_argument
from rformula.values import (
    NA_LOGICAL,
    Character,
    Context,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    warn,
)
from rformula.values.attributes import keep_attributes
from rformula.values.text.patterns import Pattern, compile_pattern
from rformula.values.text.string_vectors import as_text, map_distinct, map_strings, recycled

_SPECIAL = frozenset("\\.^$*+?()[]{}|")


def first_string(argument: Character, name: str) -> str | None:
    if not len(argument):
        raise RError(f"invalid '{name}' argument")
    if len(argument) > 1:
        warn(f"argument '{name}' has length > 1 and only the first element will be used")
    found: str | None = argument.data[0]
    return found


def pattern_of(argument: Character, ignore_case: bool, perl: bool, fixed: bool) -> Pattern | None:
    """None for an NA pattern."""
    for name, is_set in ("ignore.case", ignore_case), ("perl", perl):
        if fixed and is_set:
            warn(f"argument '{name} = TRUE' will be ignored")
    source = first_string(argument, "pattern")
    if source is None:
        return None
    return compile_pattern(source, ignore_case=ignore_case, perl=perl, fixed=fixed)


def check_bytes(function: str, use_bytes: bool, x: Character) -> None:
    if use_bytes and not is_ascii(x):
        raise unsupported_argument(function, "useBytes", "TRUE")


def is_ascii(x: Character) -> bool:
    return "".join(filter(None, x.data.tolist())).isascii()


@r_function("grepl")
def grepl(
    pattern: Character,
    x: Character,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
    useBytes: bool = False,
) -> Logical:
    check_bytes("grepl", useBytes and not fixed, x)
    compiled = pattern_of(pattern, ignore_case, perl, fixed)
    if compiled is None:
        return Logical.missing(len(x))
    return Logical.from_mask(np.fromiter(map(bool, map_distinct(x.data, compiled.search)), bool))


@r_function("grep")
def grep(
    ctx: Context,
    pattern: Character,
    x: RValue,
    ignore_case: bool = False,
    perl: bool = False,
    value: bool = False,
    fixed: bool = False,
    useBytes: bool = False,
    invert: bool = False,
) -> Vector:
    texts = as_text(ctx, x)
    hits = grepl(pattern, texts, ignore_case, perl, fixed, useBytes).data
    names = x.names_vector if isinstance(x, Vector) and value else None
    if (hits == NA_LOGICAL).any():
        return (Character if value else Integer).missing(len(texts)).with_attr("names", names)
    places = np.flatnonzero(hits != invert)
    if not value:
        return Integer.of(places + 1)
    return Character(texts.data[places]).with_names(None if names is None else names.data[places])


@r_function("grepv")
def grepv(
    ctx: Context,
    pattern: Character,
    x: RValue,
    ignore_case: bool = False,
    perl: bool = False,
    value: bool = True,
    fixed: bool = False,
    useBytes: bool = False,
    invert: bool = False,
) -> Vector:
    return grep(ctx, pattern, x, ignore_case, perl, value, fixed, useBytes, invert)


@r_function("sub", "gsub")
def sub(
    ctx: Context,
    site: CallSite,
    pattern: Character,
    replacement: Character,
    x: RValue,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
    useBytes: bool = False,
) -> Character:
    x = as_text(ctx, x)
    check_bytes(site.name, useBytes and not fixed, x)
    compiled = pattern_of(pattern, ignore_case, perl, fixed)
    new = first_string(replacement, "replacement")
    if compiled is None:
        return Character.missing(len(x))
    compiled.refuse_overlaps(x.data)
    old, every = pattern.data[0], site.name == "gsub"
    if fixed and not old:
        raise RError("zero-length pattern")
    if new is None:
        return map_strings(x, lambda text: None if compiled.search(text) else text, x.attributes)
    if fixed or (old and not ignore_case and _SPECIAL.isdisjoint(old) and "\\" not in new):
        return map_strings(x, methodcaller("replace", old, new, -1 if every else 1), x.attributes)
    return map_strings(x, compiled.substitution(new, every, perl=perl), x.attributes)


@r_function("strsplit")
def strsplit(
    x: RValue, split: Character, fixed: bool = False, perl: bool = False, useBytes: bool = False
) -> List:
    if not isinstance(x, Character):
        raise RError("non-character argument")
    check_bytes("strsplit", useBytes, x)
    if fixed and perl:
        warn("argument 'perl = TRUE' will be ignored")
    marks = split if len(split) else Character.of([""])
    if not (fixed or perl) and any(map(_matches_nothing, set(marks.data))) and not is_ascii(x):
        raise empty_match_refusal("strsplit")
    splitters = {mark: _splitter(mark, fixed, perl) for mark in set(marks.data)}
    pieces: list[str | None] = []
    ends = [0]
    for text, mark in recycled(x, marks, length=len(x)):
        pieces += [None] if text is None else splitters[mark](text)
        ends.append(len(pieces))
    data = np.fromiter(pieces, object, len(pieces))  # slices of one array are quickly made
    results = (Character(data[start:end]) for start, end in pairwise(ends))
    return List(np.fromiter(results, object, len(x)), keep_attributes(x, "names"))


def _matches_nothing(mark: str | None) -> bool:
    return bool(mark and compile_pattern(mark).search(""))


def empty_match_refusal(function: str) -> UnsupportedError:
    """R goes on by bytes after such a match, and gives empty pieces or repeated places."""
    return UnsupportedError(
        f"rformula's {function}() takes no pattern that can match nothing, if text is not ASCII",
        hint="Use + in place of *, or fixed = TRUE for a character such as |.",
    )


def _splitter(mark: str | None, fixed: bool, perl: bool) -> Callable[[str], list[str]]:
    if mark is None:
        return lambda text: [text]
    if not mark:
        return list
    if not fixed and not _SPECIAL.isdisjoint(mark):
        return compile_pattern(mark, perl=perl).split
    return lambda text: parts if (parts := text.split(mark))[-1] else parts[:-1]


@r_function("trimws")
def trimws(
    ctx: Context,
    x: RValue,
    which: Literal["both", "left", "right"] = "both",
    whitespace: str | None = None,
) -> Character:
    x = as_text(ctx, x)
    if whitespace is None:
        strip = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}[which]
        return map_strings(x, lambda text: strip(text, " \t\r\n"), x.attributes)
    ends = {"left": [f"^{whitespace}+"], "right": [f"{whitespace}+$"]}
    for end in ends.get(which, ends["left"] + ends["right"]):
        x = map_strings(x, compile_pattern(end, perl=True).substitution("", False), x.attributes)
    return x
