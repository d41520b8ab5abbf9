"""Data for ``xgb.train``."""

from dataclasses import replace

import numpy as np

from rformula.models.predictors import Predictors
from rformula.models.xgboost.library import BoostingData, library
from rformula.runtime.arguments import Unsupported, unsupported_argument
from rformula.runtime.binding import r_function
from rformula.values import (
    MISSING,
    Array,
    Context,
    Double,
    Number,
    Record,
    RError,
    RValue,
    as_character,
    as_double,
    to_value,
    unwrap,
)
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame


def boosting_data(ctx: Context, data: RValue) -> tuple[BoostingData, Predictors]:
    if not is_frame(data) and len(data.attr("dim") or ()) != 2:
        raise RError(f"xgb.DMatrix does not support construction from {data.type_name}")
    predictors = Predictors.of(ctx, data)
    return BoostingData.of(predictors), predictors


@r_function("xgb.DMatrix", snake_case=True)
def make_matrix(
    ctx: Context,
    data: RValue,
    label: RValue | None = None,
    weight: Double | None = None,
    base_margin: Double | None = None,
    missing: float | None = None,
    silent: bool = False,
    feature_names: RValue = MISSING,
    feature_types: Unsupported = None,
    nthread: int | None = None,
) -> Record:
    """Predictors with their labels."""
    del silent, nthread  # they bear on reading files, and on speed
    if label is not None and (is_factor(label) or not isinstance(label, Number)):
        raise RError("'label' must be a numeric variable.")
    given = {"label": label, "weight": weight, "base_margin": base_margin}
    info = {name: as_double(value) for name, value in given.items() if value is not None}
    if wide := [name for name, values in info.items() if values.shaped().shape[1:] > (1,)]:
        raise unsupported_argument("xgb.DMatrix", wide[0], "several columns")
    matrix = boosting_data(ctx, data)[0].with_info(**{k: v.data for k, v in info.items()})
    names = matrix.names if feature_names is MISSING else as_character(feature_names).to_list()
    if names and len(names) != matrix.x.shape[1]:
        raise RError("'feature_names' must have one name for each column")
    with library():  # to say at once if it is not installed
        matrix = replace(
            matrix, missing=np.nan if missing is None else missing, names=names or None
        )
    return Record(matrix, {}, ["xgb.DMatrix"])


@r_function("[.xgb.DMatrix")
def take_matrix_rows(object: BoostingData, idxset: list[int], colset: Unsupported = None) -> Record:
    rows = np.array(idxset, int) - 1
    if not ((rows >= 0) & (rows < len(object.x))).all():
        raise RError("subscript out of bounds", hint="An xgb.DMatrix takes positive row numbers.")
    return Record(object.rows(rows), {}, ["xgb.DMatrix"])


@r_function("dim.xgb.DMatrix")
def dim(x: BoostingData) -> Array:
    return np.array(x.x.shape)


@r_function("dimnames.xgb.DMatrix")
def dimnames(x: BoostingData) -> RValue:
    return to_value([None, to_value(x.names)] if x.names else None)


@r_function("getinfo")
def getinfo(object: RValue, name: str) -> Array | None:
    """In single precision, as the library holds them."""
    if name not in ("label", "weight", "base_margin"):
        raise unsupported_argument("getinfo", "name", name)
    info = unwrap(object, BoostingData).info
    return info[name].astype(np.float32) if name in info else None


@r_function("print.xgb.DMatrix", visibility="invisible")
def print_matrix(ctx: Context, x: RValue) -> RValue:
    data = unwrap(x, BoostingData)
    (rows, columns), info = data.x.shape, ", ".join(sorted(data.info)) or "NA"
    named = "yes" if data.names else "no"
    ctx.write(f"xgb.DMatrix  dim: {rows} x {columns}  info: {info}  colnames: {named}\n")
    return x
