"""What a forest tells of its rows: margins and outliers."""

import numpy as np

from rformula.models.predictors import number_labels
from rformula.models.random_forest.fit import ForestFit
from rformula.models.random_forest.proximity import outlyingness
from rformula.packages.graphics.arguments import call_with
from rformula.runtime.arguments import Dots, Unread
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.registry import r_function
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Character,
    Context,
    Double,
    Integer,
    List,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import as_factor, codes_of, levels_of
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import total


def _square(x: RValue) -> Array:
    proximity = as_double(x).shaped()
    if proximity.ndim != 2 or proximity.shape[0] != proximity.shape[1]:
        raise RError("x must be a square matrix")
    return proximity


def _classes(given: RValue, count: int) -> Integer:
    if not isinstance(given, Atomic) or len(given) != count or given.is_na().any():
        raise RError("there must be a class for each row")
    return as_factor(given)


@r_function("margin", generic=True)
def margin(x: RValue, observed: RValue = NULL, *, _: Unread) -> Vector:
    """The share of votes for the right class, less the largest share for another."""
    votes = as_double(x).shaped()
    if votes.ndim != 2 or votes.shape[1] < 2:
        raise RError(
            "'x' must be a matrix of votes", hint="ggplot2::margin() sets a plot's margins."
        )
    classes = _classes(observed, len(votes))
    if len(levels_of(classes)) != votes.shape[1]:
        raise RError("number of columns in x must equal the number of levels in observed")
    shares = votes / total(votes, 1)[:, None]
    is_own = np.eye(votes.shape[1], dtype=bool)[codes_of(classes)]
    margins = shares[is_own] - np.where(is_own, -np.inf, shares).max(axis=1)
    return from_array(margins, as_character(classes).data).with_attr("class", to_value("margin"))


@r_function("margin.randomForest")
def forest_margin(ctx: Context, x: List, _: Unread) -> RValue:
    if not unwrap(x, ForestFit).class_levels:
        raise RError("margin not defined for regression Random Forests")
    return ctx.call("randomForest::margin.default", field(x, "votes"), field(x, "y"))


@r_function("plot.margin", visibility="invisible")
def plot_margins(ctx: Interpreter, x: Double, sort: bool = True, *, dots: Dots) -> None:
    order = np.argsort(x.data, kind="stable") if sort else np.arange(len(x))
    classes = codes_of(as_factor(Character.of(x.names or [""] * len(x))))
    call_with(
        ctx, "plot.default", x.data[order], dots=dots, col=classes[order] + 2, pch=20, ylab="x"
    )


@r_function("outlier", generic=True)
def outlier(x: RValue, cls: RValue | None = None, *, _: Unread) -> Vector:
    """How far each row lies from the others of its class, by a matrix of proximities."""
    proximity = _square(x)
    codes = np.zeros(len(proximity)) if cls is None else codes_of(_classes(cls, len(proximity)))
    labels = dimnames_of(x)[0]
    return from_array(
        outlyingness(proximity, codes), labels.data if labels else number_labels(len(codes))
    )


@r_function("outlier.randomForest")
def forest_outlier(ctx: Context, x: List, _: Unread) -> RValue:
    if not unwrap(x, ForestFit).class_levels:
        raise RError("no outlier measure for regression")
    if not len(proximity := field(x, "proximity")):
        raise RError("no proximity measures available")
    return ctx.call("outlier.default", proximity, field(x, "y"))
