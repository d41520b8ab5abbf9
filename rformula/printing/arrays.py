"""Matrices and arrays as ``print`` lays them out."""

import itertools
import math

from rformula.printing.elements import format_elements, label_texts
from rformula.printing.style import PrintStyle
from rformula.printing.table import table_lines
from rformula.printing.text import pad_all
from rformula.printing.vectors import counted, omitted_line, vector_lines
from rformula.values import Array, Character, List, Vector
from rformula.values.attributes import dimnames_of


def array_lines(array: Vector, style: PrintStyle) -> list[str]:
    """An atomic array of any rank."""
    dim = array.dim or ()
    if len(dim) == 1:
        titles = _titles(array)
        has_title = titles is not None and array.names_vector is not None
        return [*(titles or [] if has_title else []), *vector_lines(array, style)]
    if len(dim) == 2:
        return matrix_lines(array, style)
    return _empty_array_lines(array, style) if 0 in dim else _slice_lines(array, style)


def matrix_lines(matrix: Vector, style: PrintStyle) -> list[str]:
    """An atomic matrix; each column gets a format of its own."""
    cells = matrix.shaped()
    rows, columns = cells.shape
    if not rows and not columns:
        return ["<0 x 0 matrix>"]
    shown_columns = min(columns, style.max_entries)
    shown_rows = min(rows, max(style.max_entries // columns, 1)) if columns else rows
    lines = _face_lines(matrix, cells[:, :shown_columns], shown_rows, style)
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
        numbers = [f"[{row + 1},]" for row in range(shown_rows)]
        row_labels = pad_all(numbers, "right", len(str(rows + 1)) + 3)
    else:
        row_labels = pad_all(label_texts(row_names.data))[:shown_rows]
    if column_names is None:
        column_labels = [f"[,{column + 1}]" for column in range(columns)]
    else:
        column_labels = label_texts(column_names.data[:columns])
    texts = [format_elements(array.like(column.copy()), style)[:shown_rows] for column in cells.T]
    titles = _titles(array)
    return table_lines(
        texts,
        row_labels,
        column_labels,
        width=style.width,
        right=style.right or not isinstance(array, Character),
        gap=style.gap,
        titles=None if titles is None else (titles[0], titles[1]),
    )


def _slice_lines(array: Vector, style: PrintStyle) -> list[str]:
    rows, columns, *outer = array.dim or ()
    faces = array.data.reshape((rows, columns, -1), order="F")
    total, room = math.prod(outer), style.max_entries // columns
    lines: list[str] = []
    shown = shown_rows = 0
    for heading in _slice_headings(array):
        if room <= 0:
            break
        shown_rows = min(rows, room)
        lines += [heading, "", *_face_lines(array, faces[:, :, shown], shown_rows, style), ""]
        shown, room = shown + 1, room - rows
    omitted = _omissions(slice=total - shown, row=rows - shown_rows)
    return lines + ([omitted_line(" ".join(omitted)) + " "] if omitted else [])


def _slice_headings(array: Vector) -> "map[str]":
    titles, axes = _titles(array), []
    for axis, (extent, labels) in enumerate(zip(array.dim or (), dimnames_of(array), strict=True)):
        if labels is None:
            axes.append([str(place + 1) for place in range(extent)])
        else:
            prefix = "" if titles is None else f"{titles[axis]} = "
            axes.append([prefix + ("NA" if label is None else label) for label in labels.data])
    return map(lambda parts: ", , " + ", ".join(parts[::-1]), itertools.product(*axes[:1:-1]))  # noqa: C417


def _empty_array_lines(array: Vector, style: PrintStyle) -> list[str]:
    dim = array.dim or ()
    blank = Character.of([""] * (dim[0] * dim[1])).data.reshape(dim[:2])
    face = _face_lines(Character(blank, array.attributes), blank, dim[0], style.but(quote=False))
    return [f"<{' x '.join(map(str, dim))} array of {array.type_name}>", *face, ""]
