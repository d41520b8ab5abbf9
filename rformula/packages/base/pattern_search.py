"""Searching, replacing and splitting by regular expression.

``useBytes`` is accepted where it makes no difference, which is for ASCII text.
"""

from itertools import repeat
from typing import Any, Literal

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
    Vector,
    as_character,
    warn,
)
from rformula.values.attributes import keep_attributes
from rformula.values.text.patterns import Pattern, compile_pattern, replacer
from rformula.values.text.string_vectors import map_distinct, map_strings, recycled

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
    texts = x if isinstance(x, Character) else as_character(ctx.call("as.character", x))
    hits = grepl(pattern, texts, ignore_case, perl, fixed, useBytes).data
    names = x.names_vector if isinstance(x, Vector) and value else None
    if (hits == NA_LOGICAL).any():
        return (Character if value else Integer).missing(len(texts)).with_attr("names", names)
    places = np.flatnonzero(hits != invert)
    if not value:
        return Integer.of(places + 1)
    return Character(texts.data[places]).with_names(None if names is None else names.data[places])


@r_function("sub", "gsub")
def sub(
    site: CallSite,
    pattern: Character,
    replacement: Character,
    x: Character,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
    useBytes: bool = False,
) -> Character:
    check_bytes(site.name, useBytes and not fixed, x)
    compiled = pattern_of(pattern, ignore_case, perl, fixed)
    new = first_string(replacement, "replacement")
    if compiled is None:
        return Character.missing(len(x))
    if fixed and not (old := pattern.data[0]):
        raise RError("zero-length pattern")
    if new is None:
        return map_strings(x, lambda text: None if compiled.search(text) else text, x.attributes)
    if fixed:
        count = -1 if site.name == "gsub" else 1
        return map_strings(x, lambda text: text.replace(old, new, count), x.attributes)
    substitute = compiled.substitution(replacer(new, perl=perl), site.name == "gsub")
    return map_strings(x, substitute, x.attributes)


@r_function("strsplit")
def strsplit(
    x: RValue, split: Character, fixed: bool = False, perl: bool = False, useBytes: bool = False
) -> List:
    if not isinstance(x, Character):
        raise RError("non-character argument")
    check_bytes("strsplit", useBytes, x)

    def at_text(text: str | None, mark: str) -> Character:
        parts: list[Any] = [text] if text is None else text.split(mark)
        return Character(np.array(parts[:-1] if parts[-1] == "" else parts, object))

    def pieces(text: str | None, mark: str | None) -> Character:
        if text is None or mark is None:
            parts = [text]
        elif not mark:
            parts = list(text)
        elif fixed or _SPECIAL.isdisjoint(mark):
            return at_text(text, mark)
        else:
            parts = list(compile_pattern(mark, perl=perl).split(text))
        return Character(np.array(parts, object))

    marks = split if len(split) else Character.of([""])
    mark = marks.data[0]
    if len(marks) == 1 and mark and (fixed or _SPECIAL.isdisjoint(mark)):
        results = List(np.fromiter(map(at_text, x.data.tolist(), repeat(mark)), object, len(x)))
    else:
        results = List.of([pieces(*pair) for pair in recycled(x, marks, length=len(x))])
    return results.with_attributes(keep_attributes(x, "names"))


@r_function("trimws")
def trimws(
    x: Character, which: Literal["both", "left", "right"] = "both", whitespace: str | None = None
) -> Character:
    if whitespace is None:
        strip = {"both": str.strip, "left": str.lstrip, "right": str.rstrip}[which]
        return map_strings(x, lambda text: strip(text, " \t\r\n"), x.attributes)
    ends = {"left": [f"^{whitespace}+"], "right": [f"{whitespace}+$"]}
    for end in ends.get(which, ends["left"] + ends["right"]):
        x = map_strings(x, compile_pattern(end, perl=True).substitution("", False), x.attributes)
    return x
