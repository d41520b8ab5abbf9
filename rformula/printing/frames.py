"""A data frame's formatted columns as one matrix of text."""

from collections.abc import Iterable, Iterator

import numpy as np

from rformula.values import NULL, Array, Character, Integer, List, RError, RValue, as_character
from rformula.values.attributes import dimnames_of
from rformula.values.frames import is_frame


def frame_text_matrix(columns: Iterable[tuple[str, RValue]], row_labels: Character) -> Character:
    """A matrix or frame among the columns spreads over several: ``name.1``, ``name.2``."""
    flat = list(_flattened(columns, len(row_labels)))
    cells = np.concatenate([np.empty(0, object), *(cells for _, cells in flat)])
    dimnames = List.of(
        [row_labels if len(row_labels) else NULL, Character.of([name for name, _ in flat])]
    )
    return Character(cells, {"dim": Integer.of([len(row_labels), len(flat)]), "dimnames": dimnames})


def _flattened(columns: Iterable[tuple[str, RValue]], rows: int) -> Iterator[tuple[str, Array]]:
    for name, column in columns:
        if is_frame(column):
            parts = list(_flattened(column.items(), rows))
        else:
            parts = _matrix_columns(as_character(column), rows)
        if len(parts) == 1:
            yield parts[0][0] or name, parts[0][1]
        else:
            yield from (
                (f"{name}.{label or place}", cells) for place, (label, cells) in enumerate(parts, 1)
            )


def _matrix_columns(column: Character, rows: int) -> list[tuple[str, Array]]:
    if len(column.dim or ()) < 2:
        if len(column) != rows:
            raise RError("corrupt data frame: its columns differ in length")
        return [("", column.data)]
    cells = column.data.reshape(int(np.prod((column.dim or ())[1:])), rows)
    names = dimnames_of(column)[1] if len(column.dim or ()) == 2 else None
    if names is None:
        return [("", part) for part in cells]
    labels = [label or f"V{place}" for place, label in enumerate(names.data, 1)]
    return list(zip(labels, cells, strict=True))
