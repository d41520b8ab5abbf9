"""Large tables, cut into columns by Arrow wherever its rules and R's agree.

Arrow's own doubles are correctly rounded. R's are rounded twice, and differ for about one
number in 2,000, so the digits are read as a whole number and scaled as R scales them.

Arrays cross to NumPy as buffers, because Arrow's conversions import pandas.
"""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from rformula.files.columns import Conversion
from rformula.files.fields import BLANKS, Dialect
from rformula.values import NA_INTEGER, NA_REAL, Array, Double, Integer, Vector, as_double
from rformula.values.vectors import MAX_INTEGER, Logical

_MINUS, _POINT, _SLASH, _NINE = b"-./9"
_POWERS = np.cumprod([1] + [10] * 27, dtype=np.longdouble)  # all that are exact
_SAMPLE = 64


def cut_regular_columns(
    text: str, start: int, dialect: Dialect, width: int
) -> "list[ArrowColumn] | None":
    """None unless every row has ``width`` fields, with quotes only around whole fields."""
    quotes = [mark for mark in dialect.quotes if text.find(mark, start) >= 0]
    if len(quotes) > 1 or (dialect.comment and text.find(dialect.comment, start) >= 0):
        return None
    separator = dialect.separator or ("\t" if text.find("\t", start) >= 0 else " ")
    offset = len(text[:start].encode(errors="surrogateescape"))
    data = np.frombuffer(text.encode(errors="surrogateescape"), np.uint8)[offset:]
    if quotes and not _quotes_are_regular(data, quotes[0], separator, dialect):
        return None
    if not dialect.separator and not _is_singly_spaced(text, start, separator):
        return None
    names = [str(place) for place in range(width)]
    try:
        table = csv.read_csv(
            pa.BufferReader(pa.py_buffer(data)),
            csv.ReadOptions(column_names=names),
            csv.ParseOptions(separator, "".join(quotes) or False, newlines_in_values=bool(quotes)),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except ValueError:
        return None
    columns = [pa.concat_arrays(column.chunks) for column in table.columns] if len(table) else []
    return [ArrowColumn(pc.ascii_trim(x, BLANKS) if dialect.strip else x) for x in columns]


def _quotes_are_regular(data: Array, quote: str, separator: str, dialect: Dialect) -> bool:
    places = np.flatnonzero(data == ord(quote))
    if len(places) % 2:
        return False
    opening, closing = places[::2], places[1::2]
    edges = [ord(separator), ord("\n")] + [ord(quote)] * bool(dialect.separator)
    outside = data[np.concatenate([opening[opening > 0] - 1, closing[closing < len(data) - 1] + 1])]
    if not np.isin(outside, edges).all():
        return False
    if dialect.strip:  # R keeps the blanks inside quotes
        return not np.isin(data[np.append(opening + 1, closing - 1)], list(BLANKS.encode())).any()
    return bool(dialect.separator) or not (data == ord("\\")).any()


def _is_singly_spaced(text: str, start: int, blank: str) -> bool:
    irregular = [blank * 2, blank + "\n", "\n" + blank, BLANKS.replace(blank, "")]
    at_edge = text.startswith(blank, start) or text.endswith(blank)
    return not at_edge and all(text.find(part, start) < 0 for part in irregular)


class ArrowColumn(NamedTuple):
    strings: Any

    def convert(self, conversion: Conversion, *, plain_numbers: bool = False) -> Vector:
        if plain_numbers:
            sample = conversion(self.strings[:_SAMPLE].to_pylist())
            if _is_numeric(sample) and (numbers := _numbers(self.strings, conversion)) is not None:
                return as_double(numbers) if isinstance(sample, Double) else numbers
        return _convert_distinct(self.strings, conversion)

    def distinct(self) -> list[str]:
        return list(pc.unique(self.strings).to_pylist())

    def all_match(self, pattern: str) -> bool:
        return bool(pc.all(pc.match_substring_regex(self.strings, f"^(?:{pattern})$")).as_py())


def _is_numeric(column: Vector) -> bool:
    is_unknown = isinstance(column, Logical) and column.is_na().all()
    return bool(is_unknown or (isinstance(column, Integer | Double) and not column.attributes))


def _convert_distinct(strings: Any, conversion: Conversion) -> Vector:
    encoded = pc.dictionary_encode(strings)
    distinct = conversion(encoded.dictionary.to_pylist())
    return distinct.like(distinct.data[_values(encoded.indices, np.int32)], distinct.attributes)


def _values(array: Any, dtype: type) -> Array:
    return np.frombuffer(array.buffers()[1], dtype)[array.offset : array.offset + len(array)]


def _text_buffers(strings: Any) -> tuple[Array, Array]:
    offsets = np.frombuffer(strings.buffers()[1], np.int64, len(strings) + 1)
    return offsets, np.frombuffer(strings.buffers()[2], np.uint8, offsets[-1])


def _rows_where(strings: Any, mask: Array) -> Any:
    bits = pa.py_buffer(np.packbits(mask, bitorder="little"))
    return pc.filter(strings, pa.Array.from_buffers(pa.bool_(), len(mask), [None, bits]))


def _numbers(strings: Any, conversion: Conversion) -> Vector | None:
    """Plain decimals are read here, and the rest, such as NA and 1e-04, by the conversion."""
    offsets, data = _text_buffers(strings)
    lengths = np.diff(offsets)
    odd = (lengths == 0) | (lengths > len(_POWERS))
    strays = np.flatnonzero((data - _MINUS > _NINE - _MINUS) | (data == _SLASH))
    odd[np.searchsorted(offsets, strays, side="right") - 1] = True
    if not odd.any():
        return _plain_decimals(strings)
    if odd.all():
        return None
    plain = _plain_decimals(_rows_where(strings, ~odd))
    others = _convert_distinct(_rows_where(strings, odd), conversion)
    if plain is None or not _is_numeric(others):
        return None
    if isinstance(plain, Double) or isinstance(others, Double):
        merged = np.full(len(odd), NA_REAL)
        merged[~odd], merged[odd] = as_double(plain).data, as_double(others).data
        return Double(merged)
    whole = np.full(len(odd), NA_INTEGER, np.int32)
    whole[~odd] = plain.data
    whole[odd] = others.data if isinstance(others, Integer) else NA_INTEGER
    return Integer(whole)


def _plain_decimals(strings: Any) -> Vector | None:
    """Text made of digits, points and minus signs; None if any of it is no number."""
    offsets, data = _text_buffers(strings)
    negative = data[offsets[:-1]] == _MINUS
    points = np.flatnonzero(data == _POINT)
    if len(points) == len(strings) and ((offsets[:-1] <= points) & (points < offsets[1:])).all():
        rows = np.arange(len(strings))
    else:
        rows = np.searchsorted(offsets, points, side="right") - 1
    marks = negative.astype(np.int64)
    marks[rows] += 1
    digits = data[data > _SLASH] if marks.any() or _MINUS in data else data
    if len(digits) + marks.sum() != len(data):
        return None
    starts = offsets - np.append(0, np.cumsum(marks))
    buffers = [None, pa.py_buffer(starts), pa.py_buffer(digits)]
    try:
        bare = pa.Array.from_buffers(pa.large_string(), len(strings), buffers)
        mantissas = _values(pc.cast(bare, pa.uint64()), np.uint64)
    except ValueError:
        return None
    if not len(points) and mantissas.max() <= MAX_INTEGER:
        return Integer(mantissas.astype(np.int32) * (1 - 2 * negative.view(np.int8)))
    decimals = np.zeros(len(strings), np.int64)
    decimals[rows] = offsets[rows + 1] - points - 1
    sizes = (mantissas / _POWERS[decimals]).astype(np.float64)
    return Double(np.copysign(sizes, 0.5 - negative))
