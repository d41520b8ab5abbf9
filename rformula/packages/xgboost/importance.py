"""How much each predictor matters to a booster."""

import math

import numpy as np

from rformula.packages.graphics.arguments import call_with
from rformula.packages.xgboost.tables import data_table
from rformula.packages.xgboost.training import booster_of
from rformula.runtime.binding import Dots, r_function
from rformula.runtime.interpreter import Interpreter
from rformula.values import (
    Character,
    List,
    RError,
    RValue,
    as_character,
    as_double,
    from_array,
)
from rformula.values.frames import take_rows
from rformula.values.list_fields import Fields


@r_function("xgb.importance", snake_case=True)
def importance(model: RValue, feature_names: list[str] | None = None) -> List:
    """Each predictor's share of the gain, of the rows covered, and of the splits."""
    booster = booster_of(model)
    columns, shares = booster.importance()
    names = feature_names or booster.names or [f"f{place}" for place in range(booster.width)]
    if len(names) != booster.width:
        raise RError("'feature_names' must have one name for each column")
    measures = dict(zip(("Gain", "Cover", "Frequency"), shares.T, strict=True))
    return data_table({"Feature": Character.of([names[column] for column in columns]), **measures})


@r_function("xgb.plot.importance", snake_case=True, visibility="invisible")
def plot_importance(
    ctx: Interpreter, importance_matrix: List, top_n: int | None = None, measure: str | None = None,
    rel_to_first: bool = False, left_margin: float | None = 10, cex: float | None = None,
    plot: bool = True, *, dots: Dots,
) -> List:  # fmt: skip
    """A bar for each of the most important predictors."""
    table, measure = Fields(importance_matrix), measure or "Gain"
    if not len(table[measure]) or len(table["Feature"]) != len(table[measure]):
        raise RError("Invalid `measure`")
    values = as_double(table[measure]).data
    order = np.argsort(-np.abs(values), kind="stable")[:top_n]
    values = values[order] / (np.abs(values).max() if rel_to_first else 1)
    if plot:
        margins = as_double(ctx.call("par", "mar")).data.copy()
        margins[1] = margins[1] if left_margin is None else left_margin
        old = ctx.call("par", mar=margins)
        bars = from_array(values[::-1].copy(), as_character(table["Feature"]).data[order][::-1])
        style = {"horiz": True, "las": 1, "cex.names": cex or 2.5 / math.log2(2 + len(order))}
        try:
            call_with(ctx, "barplot", bars, dots=dots, **style)
        finally:
            ctx.call("par", old)
    return data_table(dict(take_rows(importance_matrix, order).items()) | {"Importance": values})
