"""Filling gaps, roughly or by a forest."""

from typing import Any

from rformula.formula.frame import model_frame
from rformula.models.gap_filling import centrally_filled, rebuilt
from rformula.models.predictors import Predictors, matrix_as_frame
from rformula.models.random_forest.fit import ForestFit
from rformula.models.random_forest.proximity import refilled
from rformula.resampling.passing import joined_arguments
from rformula.runtime.arguments import Dots
from rformula.runtime.binding import r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Atomic,
    Call,
    Context,
    Double,
    Integer,
    Promise,
    RError,
    RValue,
    Symbol,
    unwrap,
)
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame, make_frame, with_columns


@r_function("na.roughfix", generic=True)
def rough_fix(ctx: Context, object: RValue) -> Any:
    """Fill each column's gaps with its median, or with its most frequent level."""
    if is_frame(object):
        if not all(isinstance(column, Integer | Double) for column in object.data):
            raise RError("na.roughfix only works for numeric or factor")
    elif not isinstance(object, Atomic) or not object.is_na().any():
        return object
    elif not isinstance(object, Integer | Double) or is_factor(object):
        raise RError("roughfix can only deal with numeric data.")
    if isinstance(object, Atomic) and object.dim is None:
        return centrally_filled(object, object)
    return rebuilt(object, [centrally_filled(c, c) for c in Predictors.of(ctx, object).columns])


@r_function("rfImpute", generic=True)
def forest_imputation(
    ctx: Context, x: Promise, y: Promise, iter: int = 5, ntree: int = 300, *, dots: Dots
) -> RValue:
    """Fill gaps roughly, and then again and again by the proximities of a forest."""
    data, response = ctx.call("as.data.frame", x.force()), y.force()
    if not isinstance(response, Atomic) or response.is_na().any():
        raise RError(f"Can't have NAs in {deparse_line(y.expr)}")
    gaps = [column.is_na() for column in Predictors.of(ctx, data).columns]
    if not any(some.any() for some in gaps):
        raise RError(f"No NAs found in {deparse_line(x.expr)}")
    table: Any = rough_fix(ctx, data)
    options = joined_arguments({"ntree": ntree, "do.trace": ntree, "proximity": True}, dots.named)
    for _ in range(iter):
        forest = ctx.call("randomForest::randomForest", table, response, *dots.unnamed, **options)
        near = unwrap(forest, ForestFit).proximity()
        columns = [
            refilled(column, some, near) if some.any() else column
            for column, some in zip(table.data, gaps, strict=True)
        ]
        table = with_columns(table, zip(table.names, columns, strict=True))
    label = deparse_line(y.expr) if is_frame(x.force()) else "y"
    table = ctx.call("names<-", ctx.call("cbind", response, table), [label, *table.names])
    return table if is_frame(x.force()) else ctx.call("data.matrix", table)


@r_function("rfImpute.formula")
def impute_by_formula(
    ctx: Context, x: Call, data: Promise, *, dots: Dots, subset: Promise | None = None
) -> RValue:
    rows = {"subset": subset.expr} if subset else None
    frame = model_frame(ctx, x, matrix_as_frame(ctx, data.force()), rows, "na.pass")
    if frame.response is None:
        raise RError("the formula needs a response")
    predictors = make_frame(frame.predictors, frame.table.attr("row.names"))
    response = Promise.evaluated(Symbol(frame.terms.variable_names[0]), frame.response)
    given = Promise.evaluated(Symbol("m"), predictors), response
    return ctx.call("rfImpute.default", *given, *dots.unnamed, **dots.named)
