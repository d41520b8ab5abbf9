"""Filling missing values with a column's centre, or from the nearest complete rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rformula.models.predictors import Predictors
from rformula.values import (
    NA_REAL,
    Array,
    Atomic,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Number,
    RError,
    RValue,
    Vector,
    as_double,
    coerce,
)
from rformula.values.combination import combine
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of
from rformula.values.frames import is_frame
from rformula.values.frames.column_kinds import is_numeric
from rformula.values.numerics.summation import mean, median, one_pass_mean, total

_DISTANCES_AT_ONCE = 2**16


def centre_and_spread(values: Array) -> tuple[float, float]:
    """As ``scale`` finds them, without the missing values."""
    known = values[~np.isnan(values)]
    centre = one_pass_mean(known)
    return centre, np.sqrt(total(np.square(known - centre)) / max(len(known) - 1, 1))


def central_value(column: Vector, weights: Array | None = None) -> Vector:
    """The median or weighted mean; or the commonest or weightiest value, the first on a tie."""
    if not isinstance(column, Atomic):
        raise RError(f"cannot find the central value of type '{column.type_name}'")
    is_known = ~column.is_na()
    if not is_numeric(column):
        codes = codes_of(as_factor(column))[is_known]
        if not len(codes):
            return column.like(column.missing().data)
        winner = np.bincount(codes, None if weights is None else weights[is_known]).argmax()
        return column.like(column.data[is_known][codes == winner][:1])
    values = as_double(column).data
    if weights is not None:
        return Double(_weighted_means(values[None], weights[None]))
    middle = Double.of([median(values[is_known])])
    return coerce(middle, type(column)) if is_known.sum() % 2 or not is_known.any() else middle


def _weighted_means(values: Array, weights: Array) -> Array:
    sums = total(weights, 1)
    return np.where(sums > 0, total(values * (weights / sums[:, None]), 1), NA_REAL)


def filled(column: Vector, rows: Array, fillings: Vector) -> Vector:
    """``fillings`` are of the column's type, a factor's codes among them, or else doubles."""
    column = as_double(column) if isinstance(fillings, Double) else column
    data = column.data.copy()
    data[rows] = fillings.data
    return column.like(data, column.attributes)


def centrally_filled(column: Vector, source: Vector) -> Vector:
    """With the central value of ``source`` in the gaps."""
    if not (gaps := column.is_na()).any():
        return column
    centre = central_value(source)
    if is_factor(source) and (label := centre.to_list()[0]):
        centre = Character.of([levels_of(source)[label - 1]])
    if is_factor(column):
        levels = levels_of(column)
        label = coerce(centre, Character).data[0]
        centre = Integer.of([levels.index(label) + 1 if label in levels else None])
    elif centre.rank > column.rank:
        column = coerce(column, type(centre))
    return filled(column, gaps, coerce(centre, type(column)))


def neighbour_filled(
    columns: Sequence[Vector], count: int, k: int, *, scale: bool, by_median: bool, pooled: bool
) -> list[Vector]:
    """Fill the first ``count`` rows. With ``pooled``, only the rows after them can be donors."""
    if k < 1:
        raise RError("'k' must be at least 1")
    gaps = np.array([column.is_na() for column in columns])
    incomplete = np.asarray(gaps.any(axis=0))
    donors, takers = np.flatnonzero(~incomplete), np.flatnonzero(incomplete[:count])
    donors = donors[donors >= count] if pooled else donors
    if len(donors) < k:
        hint = f"There are {len(donors)}, and k is {k}."
        raise RError("Not sufficient complete cases for computing neighbors.", hint=hint)
    places, squares = _nearest_donors(columns, takers, donors, k, scale)
    neighbours, weights = donors[places], np.exp(-np.sqrt(squares))
    results = []
    for column, is_gap in zip(columns, gaps[:, takers], strict=True):
        if is_gap.any():
            values = _from_neighbours(
                column, neighbours[is_gap], None if by_median else weights[is_gap]
            )
            column = filled(column, takers[is_gap], values)
        results.append(column)
    return results


def _nearest_donors(
    columns: Sequence[Vector], takers: Array, donors: Array, k: int, scale: bool
) -> tuple[Array, Array]:
    """For each taker, k places among the donors and their squared distances."""
    axes = []
    for column in columns:
        is_category = not isinstance(column, Number) or is_factor(column)
        values = as_double(as_factor(column) if is_category else column).data
        if scale and not is_category:
            centre, spread = centre_and_spread(values)
            values = (values - centre) / (spread or 1)
        axes.append((values[takers], values[donors], is_category))
    step, found = _DISTANCES_AT_ONCE // len(donors) + 1, []
    for start in range(0, len(takers), step):
        squares = np.zeros((len(takers[start : start + step]), len(donors)))
        differences = np.empty_like(squares)
        for own, others, is_category in axes:
            np.subtract(others, own[start : start + step, None], out=differences)
            if is_category:  # DMwR caps the difference of two levels on one side only
                np.minimum(differences, 1, out=differences)
            differences[np.isnan(own[start : start + step])] = 0
            squares += np.square(differences, out=differences)
        places = smallest_places(squares, k)
        found.append((places, np.take_along_axis(squares, places, 1)))
    return np.concatenate([p for p, _ in found]), np.concatenate([s for _, s in found])


def smallest_places(distances: Array, count: int) -> Array:
    """For each row, ``order(distances)[1:count]``, without sorting the rest."""
    distances = np.where(np.isnan(distances), np.inf, distances)
    limits = np.partition(distances, count - 1, axis=1)[:, count - 1, None]
    rows, places = np.nonzero(distances <= limits)
    ordered = places[np.lexsort((distances[rows, places], rows))]
    firsts = np.searchsorted(rows, np.arange(len(distances)))
    chosen: Array = ordered[firsts[:, None] + np.arange(count)]
    return chosen


def _from_neighbours(column: Vector, neighbours: Array, weights: Array | None) -> Vector:
    """`central_value` of each row of neighbours."""
    k = neighbours.shape[1]
    if isinstance(column, Logical) or not is_numeric(column):
        codes = codes_of(as_factor(column))[neighbours]
        agrees = codes[:, :, None] == codes[:, None, :]
        support = agrees.sum(2) if weights is None else total(agrees * weights[:, None, :], 2)
        winners = np.lexsort((codes, -support))[:, :1]
        return column.like(column.data[np.take_along_axis(neighbours, winners, 1)[:, 0]])
    if weights is not None:
        return Double(_weighted_means(as_double(column).data[neighbours], weights))
    middle = np.sort(column.data[neighbours], axis=1)[:, (k - 1) // 2 : k // 2 + 1]
    return column.like(middle[:, 0].copy()) if k % 2 else Double(mean(middle.astype(float), 1))


def table_columns(ctx: Context, data: RValue) -> Predictors:
    if not is_frame(data) and len(data.attr("dim") or ()) != 2:
        raise RError("'data' must be a data frame or a matrix")
    table = Predictors.of(ctx, data)
    if not all(
        isinstance(column, Atomic) and len(column) == table.size for column in table.columns
    ):
        raise RError("each column of 'data' must be a plain vector or a factor")
    return table


def rebuilt(data: RValue, columns: list[Vector]) -> Any:
    joined = List.of(columns) if is_frame(data) else combine(columns)
    return joined.with_attributes(data.attributes)


def neighbour_imputed(
    ctx: Context, data: RValue, k: int, scale: bool, by_median: bool, donors: RValue | None
) -> Any:
    """None if nothing is missing."""
    table = table_columns(ctx, data)
    if not any(column.is_na().any() for column in table.columns):
        return None
    columns = (
        table.columns
        if donors is None
        else table_columns(ctx, ctx.call("rbind", data, donors)).columns
    )
    filled = neighbour_filled(
        columns, table.size, k, scale=scale, by_median=by_median, pooled=donors is not None
    )
    pairs = zip(table.columns, filled, strict=True)
    return rebuilt(
        data,
        [
            new.like(new.data[: table.size], new.attributes) if old.is_na().any() else old
            for old, new in pairs
        ],
    )
