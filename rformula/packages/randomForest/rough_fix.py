"""Filling gaps before a forest is grown."""

import numpy as np

from rformula.runtime.binding import r_function
from rformula.values import Atomic, Double, Integer, List, RError, RValue, as_double
from rformula.values.factors import codes_of, is_factor
from rformula.values.frames import is_frame


@r_function("na.roughfix", generic=True)
def rough_fix(object: RValue) -> RValue:
    """Fill each column's gaps with its median, or with its most frequent level."""
    if is_frame(object):
        if not all(isinstance(column, Integer | Double) for column in object.data):
            raise RError("na.roughfix only works for numeric or factor")
        return List(List.of(map(_filled, object.data)).data, object.attributes)
    if not isinstance(object, Atomic) or not object.is_na().any():
        return object
    if not isinstance(object, Integer | Double) or is_factor(object):
        raise RError("roughfix can only deal with numeric data.")
    return _filled(object)


def _filled(column: Integer | Double) -> RValue:
    gaps = column.is_na()
    if gaps.all() or not gaps.any():
        return column
    if is_factor(column):
        commonest = np.bincount(codes_of(column)[~gaps]).argmax() + 1
        return Integer(np.where(gaps, commonest, column.data).astype(np.int32), column.attributes)
    values = as_double(column).data.reshape(-1, (column.dim or [len(column)])[0])
    filled = np.where(np.isnan(values), np.nanmedian(values, axis=1, keepdims=True), values)
    return Double(filled.ravel(), column.attributes)
