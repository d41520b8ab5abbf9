"""Evening out the classes: undersampling, and SMOTE (Chawla and others 2002, JAIR 16)."""

from typing import NamedTuple, cast

import numpy as np

from rformula.models.gap_filling import (
    smallest_places,
    table_columns,
)
from rformula.values import (
    Array,
    Call,
    Context,
    Double,
    List,
    RError,
    RValue,
    Symbol,
    Vector,
    as_double,
)
from rformula.values.factors import as_factor, codes_of
from rformula.values.frames import (
    column_names,
    is_frame,
    make_frame,
    take_column_rows,
    take_rows,
)
from rformula.values.frames.column_kinds import is_numeric
from rformula.values.random.stream import RandomStream

_DISTANCES_AT_ONCE = 2**16
_MAX_ROWS = 10**8


def _rare_and_other_rows(classes: Vector) -> tuple[Array, Array]:
    codes = codes_of(as_factor(classes))
    present, counts = np.unique(codes[codes >= 0], return_counts=True)
    if len(present) < 2:
        raise RError("rebalancing needs at least two classes")
    is_rare = codes == present[counts.argmin()]
    return np.flatnonzero(is_rare), np.flatnonzero(~is_rare)


def _count(wanted: float) -> int:
    if not 0 <= wanted <= _MAX_ROWS:
        raise RError(f"rebalancing must draw from 0 to {_MAX_ROWS} rows, not {wanted:g}")
    return int(wanted)


def undersampled_rows(random: RandomStream, classes: Vector, ratio: float) -> Array:
    """The rarest class's rows, and then ``ratio`` times as many of the others, with replacement."""
    rare, others = _rare_and_other_rows(classes)
    return np.append(rare, others[random.indices(len(others), _count(ratio * len(rare)))])


class Smoted(NamedTuple):
    sampled: Array
    """Rows of the other classes."""
    rare: Array
    synthetic: List


def smote(
    random: RandomStream, frame: List, target: int, over: float, k: int, under: float
) -> Smoted:
    """``over`` new rows for each rare one, and ``under`` others for each new one."""
    rare, others = _rare_and_other_rows(frame.data[target])
    parents = rare if over >= 1 else rare[random.sample(len(rare), _count(over * len(rare)))]
    if not 1 <= k < len(parents):
        raise RError(
            f"SMOTE needs more rows of the rarest class than k = {k}; it has {len(parents)}"
        )
    _count(over * len(parents))
    predictors = [column for place, column in enumerate(frame.data) if place != target]
    neighbours = _neighbours(predictors, parents, k)
    owners = np.repeat(np.arange(len(parents)), max(int(over), 1))
    categories = sum(not is_numeric(column) for column in predictors)
    picks, uniforms = np.empty(len(owners), np.intp), np.empty((len(owners), 1 + categories))
    for new in range(len(owners)):  # sampling rejects draws, so their number is not known ahead
        picks[new], uniforms[new] = random.indices(k, 1)[0], random.uniforms(1 + categories)
    own, other = parents[owners], parents[neighbours[owners, picks]]
    shares, coins = uniforms[:, 0], iter(uniforms[:, 1:].T)
    columns: list[RValue] = []
    for place, column in enumerate(frame.data):
        if place != target and is_numeric(column):
            values = as_double(column).data
            columns.append(Double(values[own] + shares * (values[other] - values[own])))
        else:
            rows = own if place == target else np.where(next(coins) > 0.5, own, other)
            columns.append(take_column_rows(column, rows))
    kept = others[random.indices(len(others), _count(under * len(owners)))]
    return Smoted(kept, rare, make_frame(zip(column_names(frame), columns, strict=True)))


def _neighbours(columns: list[Vector], rows: Array, k: int) -> Array:
    """Places among ``rows``. A number counts by its range, and another level as 1."""
    axes = []
    for column in columns:
        values = as_double(column if is_numeric(column) else as_factor(column)).data[rows]
        if span := np.fmax.reduce(values) - np.fmin.reduce(values):
            axes.append((values, span if is_numeric(column) else None))
    step, found = _DISTANCES_AT_ONCE // len(rows) + 1, []
    for start in range(0, len(rows), step):
        squares = np.zeros((len(rows[start : start + step]), len(rows)))
        for values, span in axes:
            differences = values - values[start : start + step, None]
            squares += differences != 0 if span is None else np.square(differences / span)
        found.append(smallest_places(squares, k + 1)[:, 1:])
    return np.concatenate(found)


def target_place(formula: Call, data: List) -> int:
    target = formula.args[0] if len(formula.args) == 2 else None
    if (
        not is_frame(data)
        or not isinstance(target, Symbol)
        or target.name not in column_names(data)
    ):
        raise RError("the formula's response must be a column of the data frame")
    return column_names(data).index(target.name)


def smoted(ctx: Context, formula: Call, data: List, over: float, k: int, under: float) -> List:
    target = target_place(formula, data)
    table_columns(ctx, data)
    sampled, rare, synthetic = smote(ctx.random, data, target, over, k, under)
    return cast(List, ctx.call("rbind", take_rows(data, sampled), take_rows(data, rare), synthetic))
