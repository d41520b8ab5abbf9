"""Matrices and arrays as ``print`` lays them out."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from rformula.printing.elements import format_elements, label_texts
from rformula.printing.style import PrintStyle
from rformula.printing.table import table_lines
from rformula.printing.text import max_width, pad
from rformula.printing.vectors import omitted_line, vector_lines
from rformula.values import Array, Character, List, Vector
from rformula.values.attributes import dimnames_of
from rformula.values.text.number_text import counted


def array_lines(array: Vector, style: PrintStyle) -> list[str]:
    """An atomic array of any rank."""
    dim = array.dim or ()
    if len(dim) == 1:
        titles = _titles(array)
        has_title = titles is not None and array.names_vector is not None
        return (titles or []) * has_title + vector_lines(array, style)
    if len(dim) == 2:
        return matrix_lines(array, style)
    return _empty_array_lines(array, style) if 0 in dim[2:] else _slice_lines(array, style)


def matrix_lines(matrix: Vector, style: PrintStyle) -> list[str]:
    """An atomic matrix; each column gets a format of its own."""
    cells = matrix.shaped()
    rows, columns = cells.shape
    if not rows and not columns:
        return ["<0 x 0 matrix>"]
    shown_columns = min(columns, style.max_entries)
    shown_rows = min(rows, max(style.max_entries // columns, 1)) if columns else rows
    labelled_rows = shown_rows if shown_columns else rows
    lines = _face_lines(matrix, cells[:, :shown_columns], labelled_rows, style)
    omitted = _omissions(row=rows - shown_rows, column=columns - shown_columns)
    return lines + ([omitted_line(" and ".join(omitted))] if omitted else [])


def _omissions(**counts: int) -> list[str]:
    return [counted(count, noun) for noun, count in counts.items() if count]


def _titles(array: Vector) -> list[str] | None:
    dimnames = array.attr("dimnames")
    names = dimnames.names if isinstance(dimnames, List) else None
    return None if names is None else ["NA" if name is None else name for name in names]


def _face_lines(array: Vector, cells: Array, shown_rows: int, style: PrintStyle) -> list[str]:
    """The first rows of a two-dimensional face of the array."""
    rows, columns = cells.shape
    row_names, column_names = dimnames_of(array)[:2]
    if row_names is None:
        margin_width = len(str(rows + 1)) + 3
        row_labels = [f"[{row + 1},]".rjust(margin_width) for row in range(shown_rows)]
    else:
        labels = label_texts(row_names.data)
        row_labels, margin_width = labels[:shown_rows], max_width(labels)
    texts = [format_elements(array.like(column.copy()), style)[:shown_rows] for column in cells.T]
    if column_names is not None:
        column_labels = label_texts(column_names.data[:columns])
    elif isinstance(array, Character):  # these labels stay left even over right-aligned strings
        column_labels = [pad(f"[,{n}]", max_width(text[:1])) for n, text in enumerate(texts, 1)]
    else:
        column_labels = [f"[,{column + 1}]" for column in range(columns)]
    titles = _titles(array)
    return table_lines(
        texts,
        row_labels,
        column_labels,
        width=style.width,
        right=style.right or not isinstance(array, Character),
        gap=style.gap,
        margin_width=margin_width,
        titles=None if titles is None else (titles[0], titles[1]),
    )


def _slice_lines(array: Vector, style: PrintStyle) -> list[str]:
    rows, columns, *outer = array.dim or ()
    total, room = math.prod(outer), style.max_entries
    faces = array.data.reshape((rows, columns, total), order="F")
    lines: list[str] = []
    omitted: list[str] = []
    for place, heading in enumerate(_slice_headings(array)):
        if room <= 0:
            omitted = _omissions(slice=total - place)
            break
        shown_rows, shown_columns = min(rows, max(room // max(columns, 1), 1)), min(columns, room)
        face = faces[:, :shown_columns, place]
        lines += [heading, "", *_face_lines(array, face, shown_rows, style), ""]
        omitted = _omissions(row=rows - shown_rows, column=columns - shown_columns)
        room -= rows * columns
    return lines + ([omitted_line(" ".join(omitted)) + " "] if omitted else [])


def _slice_headings(array: Vector) -> Iterator[str]:
    titles, axes = _titles(array), []
    for axis, (extent, labels) in enumerate(zip(array.dim or (), dimnames_of(array), strict=True)):
        if labels is None:
            axes.append([str(place + 1) for place in range(extent)])
        else:
            prefix = "" if titles is None else f"{titles[axis]} = "
            axes.append([prefix + ("NA" if label is None else label) for label in labels.data])
    return (", , " + ", ".join(parts[::-1]) for parts in itertools.product(*axes[:1:-1]))


def _empty_array_lines(array: Vector, style: PrintStyle) -> list[str]:
    dim = array.dim or ()
    plain = Character(np.empty(0, object), array.attributes)
    labels = _face_lines(
        plain, np.full(dim[:2], "", object), dim[0], style.but(quote=False, right=True)
    )
    face = [labels[0], *(line.rstrip() for line in labels[1:])]
    return [f"<{' x '.join(map(str, dim))} array of {array.type_name}>", *face, ""]
