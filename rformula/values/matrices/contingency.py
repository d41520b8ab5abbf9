"""Tables of counts and their margins."""

import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from rformula.values.base import NULL, Array, Attributes, RValue
from rformula.values.coercion import as_double, as_integer
from rformula.values.context import Context
from rformula.values.dispatching import texts_of
from rformula.values.errors import RError
from rformula.values.factors import codes_of, is_factor, levels_of, make_factor
from rformula.values.levels import cell_codes, factor_of, rearranged, with_na_level
from rformula.values.matrices.arrays import axis_attributes, margin_rows, shape_attributes
from rformula.values.numerics.summation import total
from rformula.values.vectors import MAX_INTEGER, Character, Double, Integer, Number, Vector

Value = TypeVar("Value", bound=RValue)


def as_table(array: Value) -> Value:
    return array.with_attr("class", Character.of(["table"]))


def cross_shape(factors: Sequence[Integer], titles: Sequence[str | None] | None) -> Attributes:
    """``dim`` and ``dimnames`` of the crossing of some factors."""
    levels = [factor.attr("levels") or NULL for factor in factors]
    if math.prod(map(len, levels)) > MAX_INTEGER:
        raise RError("attempt to make a table with >= 2^31 elements")
    return shape_attributes(list(map(len, levels)), levels, titles, always=True)


def count_cells(factors: Sequence[Integer], titles: Sequence[str | None] | None) -> Vector:
    """``table`` of factors of one length; an element with an NA code is not counted."""
    if not factors:
        raise RError("nothing to tabulate")
    shape = cross_shape(factors, titles)
    cells = math.prod(as_integer(shape["dim"]).data.tolist())
    counts = np.bincount(cell_codes(factors) + 1, minlength=cells + 1)[1:]
    return as_table(Integer(counts.astype(np.int32), shape))


def tabulated_factor(ctx: Context, x: RValue, exclude: RValue | None, use_na: str) -> Integer:
    """An argument of ``table`` as a factor; None stands for the default ``exclude``."""
    if is_factor(x):
        factor = x if use_na == "no" else with_na_level(x, use_na == "always")
        if exclude is not None:
            dropped = set(texts_of(ctx, exclude).data)
            factor = rearranged(factor, [lv for lv in levels_of(factor) if lv not in dropped])
    elif exclude is None and use_na == "no":
        factor = factor_of(
            ctx, x, None, Character.of([None, "NaN"]) if isinstance(x, Character | Double) else None
        )
    else:
        factor = factor_of(ctx, x, None, exclude or NULL)
    if use_na == "always" and None not in levels_of(factor):
        return make_factor(codes_of(factor), [*levels_of(factor), None])
    return factor


def margin_totals(array: Vector, axes: Sequence[int]) -> Vector:
    """``marginSums``: integers stay integers."""
    if not isinstance(array, Number):
        raise RError(f"invalid 'type' ({array.type_name}) of argument")
    sums = Double(total(margin_rows(as_double(array), axes), 1), axis_attributes(array, axes))
    return sums if isinstance(array, Double) else as_integer(sums)


def spread_over(dim: Sequence[int], axes: Sequence[int], positions: Array) -> Array:
    """For each cell of an array, in R's order, the item of ``positions`` for its margin cell.

    The items run through the margin first and then on through the other axes, as in ``sweep``.
    """
    order = [*axes, *(axis for axis in range(len(dim)) if axis not in axes)]
    laid_out = np.resize(positions, math.prod(dim)).reshape(
        [dim[axis] for axis in order], order="F"
    )
    return laid_out.transpose(np.argsort(order)).ravel(order="F")


def default_labels(count: int) -> Character:
    """A, B, ..., Z, A1, B1, ...: the labels that ``as.table`` gives a bare dimension."""
    return Character.of([f"{chr(65 + place % 26)}{place // 26 or ''}" for place in range(count)])


def independence_statistic(table: Vector) -> tuple[float, float, bool]:
    """Pearson's statistic for all factors, its degrees of freedom, and whether it is sound."""
    counts = as_double(table)
    dim, cases = table.dim or (), total(counts.data)
    expected = np.ones(())
    for axis in range(len(dim)):
        expected = np.multiply.outer(expected, margin_totals(counts, [axis]).data / cases)
    expected = (expected * cases).ravel(order="F")
    freedom = math.prod(dim) - 1 - sum(extent - 1 for extent in dim)
    return total((counts.data - expected) ** 2 / expected), freedom, bool((expected >= 5).all())
