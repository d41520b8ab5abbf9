"""Changing the scale of numbers, and classifying by neighbours on a common scale."""

from typing import Any

import numpy as np

from rformula.models.gap_filling import table_columns
from rformula.models.rebalancing import target_place
from rformula.runtime.binding import Dots, r_function
from rformula.values import (
    Array,
    Call,
    Context,
    Double,
    List,
    RError,
    RValue,
    as_double,
)
from rformula.values.attributes import keep_attributes
from rformula.values.frames import is_frame
from rformula.values.numerics.elementary import elementary
from rformula.values.numerics.summation import mean, standard_deviation


def _as_matrix(ctx: Context, values: RValue) -> Double:
    matrix = as_double(ctx.call("as.matrix", values))
    return matrix.with_attributes(keep_attributes(matrix, "dim", "dimnames"))


def _known(values: Array) -> Array:
    known: Array = values[~np.isnan(values)]
    return known


@r_function("unscale")
def unscale(ctx: Context, vals: RValue, norm_data: RValue, col_ids: RValue | None = None) -> Double:
    """Undo ``scale`` by the centres and scales that it left on ``norm.data``."""
    matrix = _as_matrix(ctx, vals)
    width, constants = matrix.shaped().shape[1], []
    for name in ("scaled:center", "scaled:scale"):
        if (stored := norm_data.attr(name)) is None:
            raise RError(
                f"'norm.data' has no attribute '{name}'", hint="It should come from scale()."
            )
        constants.append(as_double(ctx.call("[", stored, col_ids or np.arange(1, width + 1))).data)
    centres, scales = constants
    if len(centres) != width:
        raise RError("Incorrect dimension of data to unscale.")
    # DMwR gets there by scaling once more, which decides the last bit.
    unscaled = (matrix.shaped() + centres / scales) / (1 / scales)
    return Double(unscaled.ravel("F"), matrix.attributes)


def _squashed(values: Array, width: float, centre: Double | None, spread: Double | None) -> Array:
    known = _known(values)
    centres = mean(known) if centre is None else centre.data
    spreads = standard_deviation(known) if spread is None else spread.data
    if np.size(centres) not in (1, len(values)) or np.size(spreads) not in (1, len(values)):
        raise RError("'avg' and 'std' must be single numbers")
    reduced = (values - centres) / (width * (spreads / (2 * np.pi)))
    return np.asarray(1 / (1 + elementary("exp", -reduced)))


@r_function("SoftMax")
def soft_max(
    ctx: Context,
    x: RValue,
    lambda_: float = 2,
    avg: Double | None = None,
    std: Double | None = None,
) -> Double:
    """Squeeze numbers into (0, 1) by a logistic curve; each column of a table by its own."""
    if not is_frame(x) and x.attr("dim") is None:
        values = as_double(x)
        return Double(_squashed(values.data, lambda_, avg, std), keep_attributes(values, "names"))
    matrix = _as_matrix(ctx, x)
    columns = [_squashed(column, lambda_, None, None) for column in matrix.shaped().T]
    return Double(np.ravel(columns), matrix.attributes)


def _ends(
    ctx: Context, x: RValue, low: RValue | None, high: RValue | None
) -> tuple[RValue, RValue]:
    """The lower end, and the distance to the upper."""
    low = low or ctx.call("min", x, **{"na.rm": True})
    return low, ctx.call("-", high or ctx.call("max", x, **{"na.rm": True}), low)


@r_function("LinearScaling")
def linear_scaling(
    ctx: Context, x: RValue, mx: RValue | None = None, mn: RValue | None = None
) -> RValue:
    """Map the range from mn to mx onto that from 0 to 1."""
    low, span = _ends(ctx, x, mn, mx)
    return ctx.call("/", ctx.call("-", x, low), span)


@r_function("ReScaling")
def rescaling(
    ctx: Context, x: RValue, t_mn: float, t_mx: float, d_mn: RValue | None = None,
    d_mx: RValue | None = None,
) -> RValue:  # fmt: skip
    """Map the range from d.mn to d.mx onto that from t.mn to t.mx."""
    return ctx.call("+", ctx.call("*", linear_scaling(ctx, x, d_mx, d_mn), t_mx - t_mn), t_mn)


@r_function("kNN")
def scaled_neighbours(
    ctx: Context, form: Call, train: List, test: List, norm: bool = True,
    norm_stats: List | None = None, *, dots: Dots,
) -> RValue:  # fmt: skip
    """``knn`` on all columns but the response, standardised by the training rows."""
    target = target_place(form, train)
    dots.refuse("kNN", [name for name in dots.names if name])
    if len(test) != len(train):
        raise RError(
            "dims of 'test' and 'train' differ", hint="'test' needs a response column too."
        )
    tables: list[Any] = []
    for frame in (train, test):
        table_columns(ctx, frame)
        tables.append(ctx.call("[", frame, -(target + 1)))
    if norm:
        if norm_stats is not None and len(norm_stats) != 2:
            raise RError("the statistics to scale by must be a list of centres and scales")
        tables[0] = ctx.call("scale", tables[0], *(norm_stats.data if norm_stats else ()))
        constants = map(tables[0].attr, ("scaled:center", "scaled:scale"))
        tables[1] = ctx.call("scale", tables[1], *(constant or False for constant in constants))
    return ctx.call("class::knn", *tables, train.data[target], **dots.named)
