"""Filling gaps in data, and evening out its classes."""

from typing import Any

import numpy as np

from rformula.models.gap_filling import (
    central_value,
    centrally_filled,
    neighbour_imputed,
    rebuilt,
    table_columns,
)
from rformula.models.rebalancing import smoted
from rformula.runtime.binding import Unsupported, r_function
from rformula.values import (
    Call,
    Character,
    Context,
    Double,
    Integer,
    List,
    RError,
    RValue,
    Vector,
    as_character,
)  # fmt: skip
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import (
    has_automatic_row_names,
    is_frame,
)  # fmt: skip
from rformula.values.frames.column_kinds import is_numeric


@r_function("centralValue")
def centre(x: Vector, ws: Double | None = None) -> Vector:
    """The median or the commonest value; with weights, the weighted mean or weightiest value."""
    if ws is not None and len(ws) != len(x):
        raise RError("'ws' must have one weight for each value")
    found = central_value(x, None if ws is None else ws.data)
    if is_factor(x):
        return Character.of([code and levels_of(x)[code - 1] for code in found.to_list()])
    return found if is_numeric(x) else as_character(found)


@r_function("centralImputation")
def central_imputation(ctx: Context, data: RValue) -> Any:
    """Fill each column's gaps with its median, or its commonest value."""
    return rebuilt(data, [centrally_filled(c, c) for c in table_columns(ctx, data).columns])


@r_function("manyNAs", rename={"limit": "nORp"})
def many_missing(ctx: Context, data: RValue, limit: float = 0.2) -> Integer:
    """The rows with more missing values than a share of the columns, or than a count."""
    table = table_columns(ctx, data)
    counts = sum((column.is_na() for column in table.columns), np.zeros(table.size))
    rows = np.flatnonzero(
        counts > (np.trunc(limit * len(table.columns)) if limit < 1 else np.round(limit))
    )
    if not len(rows):
        ctx.warn(
            "Empty index generated, no rows with many NAs. Undesirable effects may be caused if "
            "indexing a data frame with this."
        )
    labels = None if is_frame(data) and has_automatic_row_names(data) else table.labels
    return Integer.of(rows + 1, None if labels is None else labels[rows])


@r_function("knnImputation", rename={"donors": "distData"})
def neighbour_imputation(
    ctx: Context, data: RValue, k: int = 10, scale: bool = True, meth: str = "weighAvg",
    donors: RValue | None = None,
) -> Any:  # fmt: skip
    """Fill each gap from the k nearest complete rows: by their median, or weighted by nearness."""
    imputed = neighbour_imputed(ctx, data, k, scale, meth == "median", donors)
    if imputed is None:
        ctx.warn("No case has missing values. Stopping as there is nothing to do.")
    return imputed or data


@r_function("SMOTE")
def smote_by_percentages(
    ctx: Context, form: Call, data: List, perc_over: float = 200, k: int = 5,
    perc_under: float = 200, learner: Unsupported = None,
) -> Any:  # fmt: skip
    """Make up rows of the rarest class between its neighbours, and sample the other classes."""
    return smoted(ctx, form, data, perc_over / 100, k, perc_under / 100)
