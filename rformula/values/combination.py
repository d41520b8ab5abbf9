"""Joining values into one vector, as ``c`` and ``unlist`` do."""

from collections.abc import Iterator, Sequence

import numpy as np

from rformula.values.base import NULL, RValue
from rformula.values.coercion import coerce, common_type
from rformula.values.vectors import Atomic, Character, List, Vector


def combine(
    values: Sequence[RValue],
    names: Sequence[str | None] | None = None,
    *,
    recursive: bool = False,
    use_names: bool = True,
    names_can_be_na: bool = False,
) -> RValue:
    """``c(...)`` without S3 dispatch; ``names`` are those of the arguments.

    None among them means no name, or NA if they are the names of a list.
    """
    types = set(map(type, values))
    if len(types) == 1 and issubclass(kind := next(iter(types)), Atomic):  # the usual case
        result: Vector = kind(np.concatenate([value.data for value in values]))  # type: ignore[attr-defined]
        recursive = False
    else:
        pieces = list(_leaves(values)) if recursive else [x for x in values if x is not NULL]
        if not pieces:
            return NULL
        common = common_type(pieces)
        result = common(np.concatenate([coerce(piece, common).data for piece in pieces]))
    is_named = any(names or ()) or (names_can_be_na and None in (names or ()))
    if not use_names or not len(result) or not (is_named or _has_names(values, recursive)):
        return result
    labels: list[str | None] = []
    for value, name in zip(values, names or [None] * len(values), strict=True):
        is_na_name = name is None and names_can_be_na and bool(names) and len(value) == 1
        labels += [None] if is_na_name else _labels(value, name or "", recursive)
    return result.with_attr("names", Character.of(labels))


def _leaves(values: Sequence[RValue]) -> Iterator[RValue]:
    pending = list(values)[::-1]  # nested generators would overflow the C stack on a linked list
    while pending:
        value = pending.pop()
        if isinstance(value, List):
            pending += value.data[::-1].tolist()
        elif value is not NULL:
            yield value


def _has_names(values: Sequence[RValue], recursive: bool) -> bool:
    for value in values:
        if (recursive or value.attributes is not None) and isinstance(value, Vector):
            if value.attributes is not None and value.names_vector is not None:
                return True
            if recursive and isinstance(value, List) and _has_names(value.data.tolist(), True):
                return True
    return False


def _labels(value: RValue, prefix: str, recursive: bool) -> list[str | None]:
    """Under the prefix ``a``, a named element is ``a.name`` and the others ``a1``, ``a2``."""
    if not isinstance(value, Vector):
        return [] if value is NULL else [prefix]
    inner: list[str | None] = value.names or [""] * len(value)
    if recursive and isinstance(value, List):
        inner = [
            label
            for name, item in zip(inner, value.data, strict=True)
            for label in _labels(item, "NA" if name is None else name, True)
        ]
    if not prefix:
        return inner
    is_numbered = _numbered_count(value, recursive) > 1
    return [
        f"{prefix}{place if is_numbered else ''}"
        if label == ""
        else f"{prefix}.{'NA' if label is None else label}"
        for place, label in enumerate(inner, 1)
    ]


def _numbered_count(value: RValue, recursive: bool) -> int:
    """How many elements share a prefix's numbering: not those under a name of their own."""
    if not (recursive and isinstance(value, List)):
        return len(value)
    counts = [_numbered_count(item, True) for name, item in value.items() if name == ""]
    return sum(counts)
