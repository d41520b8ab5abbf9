"""A column of decimal text as R's numbers.

Arrow's own doubles are correctly rounded. R's are rounded twice, and differ for about one
number in 2,000, so the digits are read as a whole number and scaled as R scales them.

Arrays cross to NumPy as buffers, because Arrow's conversions import pandas.
"""

from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rformula.values import Array, Double, Integer, Vector
from rformula.values.base import HAS_LONG_DOUBLE
from rformula.values.vectors import MAX_INTEGER

_MINUS, _POINT, _SLASH, _ZERO, _NINE = b"-./09"
_POWERS = np.cumprod([1] + [10] * 27, dtype=np.longdouble)  # all that are exact
_WHOLE_POWERS = np.array(
    [min(10**power, 2**64 - 1) for power in range(len(_POWERS) + 1)], np.uint64
)
_LONGEST = len(_POWERS) if HAS_LONG_DOUBLE else 16  # one division must round as R's does
_SAMPLE = 1000
_BATCH = 8  # of Arrow's blocks: few enough for the temporary arrays to be reused


class Decimals(NamedTuple):
    numbers: Vector
    """Those written like -12 or 0.5. They are integers if all are."""
    odd: Array
    """The rows of any other text, such as NA and 1e-04, where ``numbers`` means nothing."""
    odd_strings: Any


def values_of(array: Any, dtype: type) -> Array:
    if not len(array):
        return np.empty(0, dtype)
    return np.frombuffer(array.buffers()[1], dtype, array.offset + len(array))[array.offset :]


def _buffers(strings: Any) -> tuple[Array, Array]:
    """Of a newly made array; a slice would share the buffers of its whole."""
    offsets = np.frombuffer(strings.buffers()[1], np.int64, len(strings) + 1)
    return offsets, np.frombuffer(strings.buffers()[2] or b"", np.uint8, offsets[-1])


def _bitmap(mask: Array) -> Any:
    return pa.py_buffer(np.packbits(mask, bitorder="little"))


def _odd_rows(offsets: Array, data: Array) -> Array:
    lengths = np.diff(offsets)
    odd: Array = (lengths == 0) | (lengths > _LONGEST)
    if len(data) and (data.min() < _MINUS or data.max() > _NINE or (data == _SLASH).any()):
        strays = np.flatnonzero((data - _MINUS > _NINE - _MINUS) | (data == _SLASH))
        odd[np.searchsorted(offsets, strays, side="right") - 1] = True
    return odd


def read_decimals(chunks: list[Any]) -> Decimals | None:
    """None for a column that starts with words, or has text like 1-2 or 1.2.3."""
    if _odd_rows(*_buffers(pa.concat_arrays([chunks[0][:_SAMPLE]]))).all():
        return None
    parts, start = [], 0
    for first in range(0, len(chunks), _BATCH):
        part = _batch_decimals(pa.concat_arrays(chunks[first : first + _BATCH]))
        if part is None:
            return None
        parts.append(part._replace(odd=part.odd + start))
        start += len(part.numbers)
    numbers = np.concatenate([part.numbers.data for part in parts])
    return Decimals(
        (Double if numbers.dtype.kind == "f" else Integer)(numbers),
        np.concatenate([part.odd for part in parts]),
        pa.concat_arrays([part.odd_strings for part in parts]),
    )


def _batch_decimals(strings: Any) -> Decimals | None:
    offsets, data = _buffers(strings)
    odd = _odd_rows(offsets, data)
    odd_strings = pc.filter(
        strings, pa.Array.from_buffers(pa.bool_(), len(odd), [None, _bitmap(odd)])
    )
    odd_data = _buffers(odd_strings)[1]
    marks = np.count_nonzero(data < _SLASH) - np.count_nonzero(odd_data < _SLASH)
    if odd.all():
        return Decimals(Integer.missing(len(odd)), np.flatnonzero(odd), odd_strings)
    negative = (data.take(offsets[:-1], mode="clip") == _MINUS) & ~odd
    lengths, has_point = np.diff(offsets), np.zeros(len(odd), bool)
    if marks > np.count_nonzero(negative):
        points = values_of(pc.find_substring(strings, "."), np.int64)
        has_point = (points >= 0) & ~odd
    expected = negative.view(np.int8) + has_point
    if marks != expected.sum() or ((lengths == expected) & ~odd).any():
        return None
    # With zeros for the sign and the point, -12.5 reads as 1205.
    zeroed = np.full_like(data, _ZERO)
    np.maximum(data, zeroed, out=zeroed)  # against a scalar NumPy takes nine times as long
    buffers = [_bitmap(~odd), strings.buffers()[1], pa.py_buffer(zeroed)]
    try:
        digits = pc.cast(pa.Array.from_buffers(strings.type, len(odd), buffers), pa.uint64())
    except ValueError:
        return None
    mantissas = values_of(digits, np.uint64) * ~odd
    if has_point.any():
        places = (lengths - points - 1) * has_point
        wholes = mantissas // _WHOLE_POWERS[places + 1] * has_point
        sizes = (mantissas - 9 * wholes * _WHOLE_POWERS[places]) / _POWERS[places]
    else:
        sizes = mantissas
    signs = 1 - 2 * negative.view(np.int8)
    if sizes is mantissas and mantissas.max() <= MAX_INTEGER:
        return Decimals(Integer(sizes.astype(np.int32) * signs), np.flatnonzero(odd), odd_strings)
    return Decimals(Double(sizes.astype(np.float64) * signs), np.flatnonzero(odd), odd_strings)
