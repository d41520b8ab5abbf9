"""Joins as dplyr makes them: rows keep the order of the left table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.tidy.casting import can_join, concatenate
from rformula.tidy.messages import listed, tidy_error, type_text
from rformula.tidy.vectors import is_unspecified
from rformula.tidy.verbs import rebuilt
from rformula.values import (
    Array,
    Character,
    Context,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
)
from rformula.values.frames import column_names, incomplete_rows, row_count, take_column_rows
from rformula.values.groups.grouping import duplicated_rows, group_rows, join_codes


class Keys(NamedTuple):
    left: list[str]
    right: list[str]


class Matches(NamedTuple):
    """Codes for each table's rows, equal where the keys are."""

    left: Array
    right: Array
    bound: int
    columns: list[RValue]
    """Each key as one column: the left table's rows, then the right's."""


def key_matches(ctx: Context, x: List, y: List, keys: Keys, *, match_na: bool = True) -> Matches:
    for frame, names, label in ((x, keys.left, "x"), (y, keys.right, "y")):
        if len(set(column_names(frame))) < len(frame):
            raise RError(f"Input columns in `{label}` must be unique.")
        if lacking := [name for name in names if name not in column_names(frame)]:
            raise tidy_error(
                f"Join columns in `{label}` must be present in the data.",
                f"✖ Problem with {listed(dict.fromkeys(lacking), '`')}.",
            )
    columns: list[Any] = []
    for ours, theirs in zip(*keys, strict=True):
        pair: dict[str, Any] = {f"x${ours}": x.get(ours), f"y${theirs}": y.get(theirs)}
        if not can_join(pair.values()):
            raise tidy_error(
                f"Can't join `x${ours}` with `y${theirs}` due to incompatible types.",
                *(f"ℹ `{name}` is a {type_text(key)}." for name, key in pair.items()),
            )
        columns.append(concatenate(ctx, pair.values(), list(pair).__getitem__))
    height = row_count(x)
    if not columns:
        return Matches(np.zeros(height, np.intp), np.zeros(row_count(y), np.intp), 1, [])
    groups = group_rows(columns)
    left, right = groups.codes[:height], groups.codes[height:]
    if not match_na:
        left = np.where(incomplete_rows(columns, len(groups.codes))[:height], groups.size, left)
    return Matches(left, right, groups.size + 1, columns)


def paired_rows(matches: Matches, kind: str, multiple: str) -> tuple[Array, Array]:
    keep_left, keep_right = kind in ("left", "full"), kind in ("right", "full")
    right = matches.right
    if multiple != "all":
        spare = duplicated_rows([Integer.of(right)], from_last=multiple == "last")
        right = np.where(spare, matches.bound, right)
    return join_codes(
        matches.left, right, matches.bound + 1, keep_left=keep_left, keep_right=keep_right
    )


def first_repeated(rows: Array) -> int | None:
    """The first of a join's rows to come a second time."""
    rows = rows[rows >= 0]
    if not len(rows) or np.bincount(rows).max() < 2:
        return None
    return int(rows[duplicated_rows([Integer.of(rows)]).argmax()])


def _suffixed(
    names: list[str], others: set[str], suffix: str, spared: Sequence[str] = ()
) -> list[str]:
    taken, result = set(others), []
    for name in names:
        label = name
        if name not in spared and name in others and suffix:
            while label in taken or (label != name and label in names):
                label += suffix
        taken.add(label)
        result.append(label)
    return result


def joined(
    x: List,
    y: List,
    keys: Keys,
    matches: Matches,
    rows: tuple[Array, Array],
    suffix: Sequence[str],
    keep: bool,
) -> List:
    left_rows, right_rows = rows
    left = {name: take_column_rows(column, left_rows) for name, column in x.items()}
    right = {
        name: take_column_rows(item, right_rows)
        for name, item in y.items()
        if keep or name not in keys.right
    }
    if not keep and not len(left_rows):
        for name, key in zip(keys.left, matches.columns, strict=True):
            if is_unspecified(x.get(name) or key) and (isinstance(key, Character) or key.is_object):
                raise UnsupportedError(
                    f"rformula finds no match for `{name}`, which is all NA",
                    hint="R stops here too.",
                )
    if not keep:
        either = np.where(left_rows < 0, right_rows + row_count(x), left_rows)
        left |= {
            name: take_column_rows(key, either)
            for name, key in zip(keys.left, matches.columns, strict=True)
        }
    names = [
        *_suffixed(list(left), set(right), suffix[0], () if keep else keys.left),
        *_suffixed(list(right), set(left), suffix[1]),
    ]
    if len(set(names)) < len(names):
        raise UnsupportedError("rformula's joins need a `suffix` that tells the columns apart")
    return rebuilt(x, zip(names, [*left.values(), *right.values()], strict=True), len(left_rows))
