"""Tibbles, and the groups that dplyr attaches to them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from rformula.values.attributes import compact_row_names, drop_attributes
from rformula.values.base import NULL, Array, RValue
from rformula.values.factors import codes_of, is_factor, levels_of
from rformula.values.frames import (
    column_names,
    is_broken_down_time,
    is_frame,
    make_frame,
    row_count,
    take_column_rows,
    take_rows,
)
from rformula.values.groups.grouping import group_rows, rows_by_code
from rformula.values.records import Record
from rformula.values.vectors import NA_INTEGER, Character, Integer, List, Logical, Vector

TIBBLE_CLASSES = ("tbl_df", "tbl", "data.frame")
_GROUPED_CLASSES = ("grouped_df", "rowwise_df")
_POSITION_SUFFIX = re.compile(r"(\.\.\.\d+)+$|^\.\.\.$|^\.\.\d+$")


def make_tibble(
    columns: Mapping[str, RValue] | Iterable[tuple[str, RValue]], rows: int | None = None
) -> List:
    frame = make_frame(columns, rows, TIBBLE_CLASSES)
    return frame.with_attr("class", None).with_attr("class", frame.attr("class"))


def without_file_spec(frame: List) -> List:
    """What readr knew of a file no longer holds once the table's columns change."""
    if not frame.inherits("spec_tbl_df"):
        return frame
    classes = Character.of([name for name in frame.classes if name != "spec_tbl_df"])
    plain = frame.with_attributes(drop_attributes(frame, "spec", "problems"))
    return plain.with_attr("class", classes)


def numbered_by_position(
    names: Sequence[str | None], respell: Callable[[str], str] = str
) -> list[str]:
    """The tidyverse's unique names: an empty or repeated one ends in ``...`` and its position."""
    stems = [respell(_POSITION_SUFFIX.sub("", name or "")) for name in names]
    counts = Counter(stems)
    return [
        stem if stem and counts[stem] == 1 else f"{stem}...{place}"
        for place, stem in enumerate(stems, 1)
    ]


@dataclass(frozen=True, eq=False)
class Grouping:
    """Which group each row is in. Without names, all rows make one group."""

    names: tuple[str, ...]
    columns: tuple[RValue, ...]
    """The columns that it was computed from, which tell whether it still holds."""
    keys: tuple[RValue, ...]
    """For each name, the value of each group."""
    codes: Array
    size: int
    drop: bool = True
    by_row: bool = False

    @cached_property
    def rows(self) -> list[Array]:
        return rows_by_code(self.codes, self.size)

    @property
    def is_grouped(self) -> bool:
        return bool(self.names) or self.by_row

    @cached_property
    def sizes(self) -> Array:
        return np.bincount(self.codes, minlength=self.size)

    def key_columns(self) -> dict[str, RValue]:
        return dict(zip(self.names, self.keys, strict=True))

    def row_list(self) -> List:
        return list_of(List.of([Integer.of(rows + 1) for rows in self.rows]), Integer.of([]))


def list_of(items: List, prototype: RValue) -> List:
    """The list, marked as holding only values of the prototype's type."""
    classes = Character.of(["vctrs_list_of", "vctrs_vctr", "list"])
    return items.with_attr("ptype", prototype).with_attr("class", classes)


def group_by(
    frame: List, names: Sequence[str], *, drop: bool = True, sort: bool = True, by_row: bool = False
) -> Grouping:
    """Groups are sorted by their keys, text by code point, or else come as they first appear."""
    count = row_count(frame)
    columns: tuple[Any, ...] = tuple(frame.get(name) for name in names)
    if by_row:
        return Grouping(tuple(names), columns, columns, np.arange(count), count, by_row=True)
    if not columns:
        return Grouping((), (), (), np.zeros(count, np.intp), 1)
    if not drop and any(map(is_factor, columns)):
        return _with_empty_groups(tuple(names), columns)
    groups = group_rows([*map(sort_proxy, columns)], sort=sort, collate=False)
    keys = tuple(take_column_rows(column, groups.first) for column in columns)
    return Grouping(tuple(names), columns, keys, groups.codes, groups.size, drop)


def _with_empty_groups(names: tuple[str, ...], columns: tuple[Any, ...]) -> Grouping:
    """Each group splits into all of a factor's levels, but only the present values of others."""
    codes, size = np.zeros(row_count(columns[0]), np.intp), 1
    keys: list[RValue] = []
    for column in columns:
        if is_factor(column):
            extent = len(levels_of(column))
            own = np.where(column.is_na(), extent, codes_of(column))
            values: RValue = Integer.of([*range(1, extent + 1), NA_INTEGER]).with_attributes(
                drop_attributes(column, "names")
            )
            required = np.add.outer(np.arange(size) * (extent + 1), np.arange(extent)).ravel()
        else:
            groups = group_rows([column], sort=True, collate=False)
            own, extent = groups.codes, groups.size
            values = take_column_rows(column, np.append(groups.first, -1))
            required = np.setdiff1d(np.arange(size), codes) * (extent + 1) + extent
        cells = np.union1d(required, codes * (extent + 1) + own)
        codes, size = np.searchsorted(cells, codes * (extent + 1) + own), len(cells)
        keys = [take_column_rows(key, cells // (extent + 1)) for key in keys]
        keys.append(take_column_rows(values, cells % (extent + 1)))
    return Grouping(names, columns, tuple(keys), codes, size, drop=False)


def group_names(frame: List) -> list[str]:
    stored = frame.attr("groups") if any(map(frame.inherits, _GROUPED_CLASSES)) else None
    names = stored.names if isinstance(stored, List) else None
    return [name for name in (names or [])[:-1] if name in column_names(frame)]


def drops_empty_groups(frame: List) -> bool:
    flag = (frame.attr("groups") or frame).attr(".drop")
    return not isinstance(flag, Logical) or bool(flag.is_true().all())


def grouping_of(frame: List) -> Grouping:
    """The frame's groups, found again if its rows or key columns have changed."""
    names, stored = group_names(frame), frame.attr("groups")
    if names and isinstance(stored, Record):
        known: Grouping = stored.payload
        if list(map(id, known.columns)) == [id(frame.get(name)) for name in names]:
            return known
    return group_by(
        frame, names, drop=drops_empty_groups(frame), by_row=frame.inherits("rowwise_df")
    )


def ungrouped(frame: List) -> List:
    classes = [name for name in frame.classes if name not in _GROUPED_CLASSES]
    if len(classes) == len(frame.classes):
        return frame
    return frame.with_attr("groups", None).with_attr("class", Character.of(classes))


def as_tibble(frame: List) -> List:
    """The same columns with no groups and no row names."""
    plain = ungrouped(frame).with_attr("class", Character.of(TIBBLE_CLASSES))
    return plain.with_attr("row.names", compact_row_names(row_count(frame)))


def with_grouping(frame: List, grouping: Grouping) -> List:
    if not grouping.is_grouped:
        return ungrouped(frame)
    attributes: dict[str, RValue] = {"row.names": compact_row_names(grouping.size)}
    if not grouping.by_row:
        attributes[".drop"] = Logical.of([grouping.drop])
    fields: dict[str, Any] = {**grouping.key_columns(), ".rows": grouping.row_list}
    table = Record(grouping, fields, TIBBLE_CLASSES, attributes=attributes)
    classes = Character.of([_GROUPED_CLASSES[grouping.by_row], *TIBBLE_CLASSES])
    return as_tibble(frame).with_attr("groups", table).with_attr("class", classes)


def regrouped(frame: List, names: Sequence[str] | None = None) -> List:
    """The frame with its "groups" attribute brought up to date, or grouped by other names."""
    if not any(map(frame.inherits, _GROUPED_CLASSES)):
        return frame
    if names is None:
        return with_grouping(frame, grouping_of(frame))
    by_row = frame.inherits("rowwise_df")
    return with_grouping(
        frame, group_by(frame, names, drop=drops_empty_groups(frame), by_row=by_row)
    )


def slice_rows(frame: List, positions: Array, *, keep_groups: bool = False) -> List:
    """Rows as dplyr takes them: text row names stay, numbers start again, and so do groups."""
    result = take_rows(frame, positions, renumber=True)
    labels = frame.attr("row.names")
    if isinstance(labels, Character) and not frame.inherits("tbl_df"):
        names = np.append(labels.data, [""])[positions].tolist()
        if len(set(names)) < len(names) or not all(names) or "..." in "".join(names):
            names = numbered_by_position(names)
        result = result.with_attr("row.names", Character.of(names))
    if keep_groups and frame.inherits("grouped_df"):
        old = grouping_of(frame)
        columns = tuple(result.get(name) or NULL for name in old.names)
        return with_grouping(result, replace(old, columns=columns, codes=old.codes[positions]))
    return regrouped(result)


def tibble_like(frame: List) -> List:
    """The frame as a tibble, with its groups if it has any."""
    return frame if frame.inherits("tbl_df") else as_tibble(frame)


def sort_proxy(column: Vector) -> Vector:
    """A list has no order of its own: its elements rank as they first appear, and NULL as NA."""
    if not isinstance(column, List) or is_frame(column) or is_broken_down_time(column):
        return column
    is_null = np.array([item is NULL for item in column.data], bool)
    return Integer.of(np.where(is_null, NA_INTEGER, group_rows([column]).codes))
