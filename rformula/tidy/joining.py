"""Joins as dplyr makes them: rows keep the order of the left table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rformula.tidy.casting import concatenate
from rformula.tidy.verbs import rebuilt
from rformula.values import NULL, Array, Context, Integer, List, RError, RValue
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
            raise RError(
                f"Join columns in `{label}` must be present in the data.\n"
                f"✖ Problem with `{lacking[0]}`."
            )
    columns: list[Any] = [
        concatenate(ctx, [x.get(a) or NULL, y.get(b) or NULL], f"the join of `x${a}` with `y${b}`")
        for a, b in zip(*keys, strict=True)
    ]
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


def repeats(matches: Matches) -> tuple[bool, bool]:
    """Whether some left row matches several right rows, and the reverse."""
    left, right = (np.bincount(codes, minlength=matches.bound) for codes in matches[:2])
    return bool(((left > 0) & (right > 1)).any()), bool(((right > 0) & (left > 1)).any())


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
    return rebuilt(x, zip(names, [*left.values(), *right.values()], strict=True), len(left_rows))
