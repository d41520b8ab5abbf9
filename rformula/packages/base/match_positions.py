"""Where a regular expression matches, and the text at those places."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rformula.packages.base.pattern_search import (
    check_bytes,
    empty_match_refusal,
    is_ascii,
    pattern_of,
)
from rformula.runtime.binding import CallSite, r_function
from rformula.runtime.conversion import first_of
from rformula.values import (
    NA_INTEGER,
    NULL,
    Attributes,
    Call,
    Character,
    Context,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_integer,
    as_list,
    from_array,
    to_value,
)
from rformula.values.attributes import keep_attributes
from rformula.values.factors import is_factor
from rformula.values.text.patterns import Pattern
from rformula.values.text.string_vectors import as_text

Place = tuple[int, int]
"""A one-based start and a length."""

_NOWHERE, _UNKNOWN = (-1, -1), (NA_INTEGER, NA_INTEGER)
_FALSE = Logical.of([False])


@r_function("regexpr", "gregexpr", "regexec")
def regexpr(
    site: CallSite,
    pattern: Character,
    text: Character,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
    useBytes: bool = False,
) -> Vector:
    """The start and length of the first match, of every match, or of the first and its groups."""
    check_bytes(site.name, useBytes, text)
    compiled = pattern_of(pattern, ignore_case, perl, fixed)
    if compiled is None:
        raise RError("invalid 'pattern' argument")
    compiled.refuse_overlaps(text.data)
    marks: Attributes = {}
    if is_ascii(text) and is_ascii(pattern):
        unit = "bytes" if useBytes else "chars"
        pairs = [("index.type", to_value(unit)), ("useBytes", to_value(True))]
        marks = dict(pairs[::-1] if perl and site.name == "regexec" else pairs)
    captured = compiled if perl and compiled.compiled.groups else None
    if site.name == "regexpr":
        found = [_UNKNOWN if item is None else compiled.search(item) for item in text.data]
        return _positions(found, marks, captured)
    results = []
    for item in text.data:
        if item is None:
            results.append(_positions([_UNKNOWN], {}))
        elif site.name == "regexec":
            match = compiled.search(item)
            groups = range(compiled.compiled.groups + 1 if match else 1)
            results.append(_positions([_place(match, group) for group in groups], marks))
        else:
            every = list(compiled.matches(item, from_end=False)) if item or perl else []
            if perl and not item.isascii() and any(not found[0] for found in every):
                raise empty_match_refusal("gregexpr")
            results.append(_positions(every or [None], marks, captured))
    return List.of(results)


def _place(match: Any, group: int = 0) -> Place:
    if match is None or isinstance(match, tuple):
        return match or _NOWHERE
    start, end = match.span(group)
    return start + 1, end - start


def _positions(
    matches: Sequence[Any], marks: Attributes, captured: Pattern | None = None
) -> Integer:
    starts, lengths = np.array(list(map(_place, matches)), np.int32).reshape(-1, 2).T.copy()
    attributes: Attributes = {"match.length": Integer(lengths), **marks}
    if captured:
        names = [""] * captured.compiled.groups
        for name, group in captured.compiled.groupindex.items():
            names[group - 1] = name
        places = [[_place(match, group + 1) for group in range(len(names))] for match in matches]
        table = np.array(places, np.int32).reshape(-1, len(names), 2)
        attributes["capture.start"] = from_array(table[..., 0], None, names)
        attributes["capture.length"] = from_array(table[..., 1], None, names)
        attributes["capture.names"] = Character.of(names)
    return Integer(starts, attributes)


def _places(positions: RValue) -> Iterator[Place]:
    lengths = positions.attr("match.length")
    if isinstance(positions, Logical) and positions.is_na().all():
        return iter([_UNKNOWN])
    if lengths is None or len(lengths) != len(positions):
        raise UnsupportedError("rformula takes match data only with its 'match.length'")
    return zip(as_integer(positions).data.tolist(), as_integer(lengths).data.tolist(), strict=True)


def _each_string(x: Character, m: Vector) -> list[list[Place]]:
    if len(x) != len(m):
        raise RError("‘x’ and ‘m’ must have the same length")
    found = (
        [list(_places(item)) for item in m.data]
        if isinstance(m, List)
        else [[p] for p in _places(m)]
    )
    return [places if places and places[0][0] > 0 else [] for places in found]


def _between(text: str | None, places: list[Place]) -> list[Any]:
    if text is None:
        return [None]
    starts = [0] + [start - 1 + length for start, length in places]
    ends = [start - 1 for start, _ in places] + [len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def _within(text: str | None, places: list[Place]) -> list[Any]:
    return [text and text[start - 1 : start - 1 + length] for start, length in places]


def _interleaved(text: str | None, places: list[Place]) -> list[Any]:
    return _alternating(_between(text, places), _within(text, places))


def _alternating(around: list[Any], within: list[Any]) -> list[Any]:
    return [piece for pair in zip(around, within, strict=False) for piece in pair] + around[-1:]


@r_function("regmatches")
def regmatches(ctx: Context, x: RValue, m: Vector, invert: Logical = _FALSE) -> Vector:
    """The matched text; with ``invert`` the text around it, and with ``invert = NA`` both."""
    if not isinstance(x, Vector | Call) and x is not NULL:
        raise RError(f"object of type '{x.type_name}' is not subsettable")
    if isinstance(x, List) and any(len(item) > 1 for item in x.data):
        raise UnsupportedError("rformula's regmatches() takes no list of longer vectors as 'x'")
    if is_factor(x) and first_of(invert, "invert") is not False:
        raise UnsupportedError("rformula's regmatches() takes no factor with 'invert'")
    own_names = x.names if isinstance(x, Vector) else None
    x, inverts = as_text(ctx, x), first_of(invert, "invert")
    choose = {False: _within, True: _between, None: _interleaved}[inverts]
    pieces = [choose(*pair) for pair in zip(x.data, _each_string(x, m), strict=True)]
    if inverts is not False or isinstance(m, List):
        return List.of(map(Character.of, pieces), own_names)
    names = x.names and [name for name, found in zip(x.names, pieces, strict=True) if found]
    return Character.of([found[0] for found in pieces if found], names)


@r_function("regmatches<-")
def replace_matches(x: Character, m: Vector, invert: bool = False, *, value: Vector) -> Character:
    places = _each_string(x, m)
    takes_all = invert or isinstance(m, List)
    targets = [index for index, found in enumerate(places) if found or takes_all]
    if targets and not len(value):
        raise RError("must have replacement values for matches")
    values, result = as_list(value).data, x.data.copy()
    for index, given in zip(targets, itertools.cycle(values)):
        text, found = result[index], places[index]
        if text is None or not (found or invert):
            continue
        new = as_character(given).to_list()
        if not new or None in new:
            raise RError("missing replacement values are not allowed")
        new = list(itertools.islice(itertools.cycle(new), len(found) + invert))
        pieces = (new, _within(text, found)) if invert else (_between(text, found), new)
        result[index] = "".join(_alternating(*pieces))
    return Character(result, keep_attributes(x, "names"))
