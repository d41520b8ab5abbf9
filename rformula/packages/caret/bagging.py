"""Bagging of any model, by the user's own functions to fit, predict and aggregate."""

from typing import Any

import numpy as np

from rformula.printing.reports.caret.bag import show_bag, show_bag_summary
from rformula.printing.reports.caret.digits import report_digits
from rformula.resampling.bagging import bag_member, is_set
from rformula.resampling.partitions import bootstraps
from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.values import (
    MISSING,
    NULL,
    Context,
    Integer,
    List,
    RError,
    RValue,
    as_character,
    as_double,
    as_integer,
    as_list,
    as_logical,
    from_array,
    to_value,
)
from rformula.values.boxing import classed
from rformula.values.list_fields import Fields

_QUANTILES = (0, 0.025, 0.25, 0.5, 0.75, 0.975, 1)


@r_function("bagControl", rename={"down_sample": "downSample", "parallel": "allowParallel"})
def bag_control(
    fit: RValue = NULL,
    predict: RValue = NULL,
    aggregate: RValue = NULL,
    down_sample: bool = False,
    oob: bool = True,
    parallel: bool = True,
) -> dict[str, Any]:
    """The functions and settings of `bag`."""
    functions = {"fit": fit, "predict": predict, "aggregate": aggregate}
    return functions | {"downSample": down_sample, "oob": oob, "allowParallel": parallel}


@r_function("bag", generic=True, rename={"times": "B", "control": "bagControl"})
def bag(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue,
    times: RValue | None = None,
    vars: RValue = MISSING,
    control: RValue = NULL,
    *,
    dots: Dots,
) -> RValue:
    """Fit a model to each of `B` bootstrap samples, on `vars` predictors drawn at random."""
    if control is NULL:
        raise RError("Please specify 'bagControl' with the appropriate functions")
    shape = ctx.call("dim", x)
    if len(shape) != 2 or not len(y) or as_integer(shape).data[0] != len(y):
        raise RError("'x' must be a matrix or data frame with a row for each value of 'y'")
    times = to_value(10.0) if times is None else times
    size = ctx.call("ncol", x) if vars is MISSING else vars
    if size is not NULL and not (len(size) == 1 and as_double(size).data[0] >= 1):
        raise RError("vars must be an integer > 0")
    if len(times) != 1 or (count := int(as_integer(times).data[0])) < 1:
        raise RError("B must be an integer > 0")
    if is_set(control, "downSample") and as_logical(ctx.call("is.numeric", y)).data[0]:
        ctx.warn("down-sampling with regression... downSample changed to FALSE")
        control = ctx.call("[[<-", control, "downSample", value=False)
    if any(Fields(control)[name] is NULL for name in ("fit", "predict", "aggregate")):
        raise RError(
            "The control arguments 'fit', 'predict' and 'aggregate' should have non-NULL values"
        )

    def fit(*data: RValue) -> RValue:
        return ctx.call(Fields(control)["fit"], *data, *dots.unnamed, **dots.named)

    samples = bootstraps(ctx.random, len(y), count).values()
    fits = [to_value(bag_member(ctx, x, y, rows, size, control, fit)) for rows in samples]
    call = renamed_call(site, "bag.default")
    fields = {
        "fits": List.of(fits),
        "control": control,
        "call": call,
        "B": as_double(times),
        "vars": size,
    }
    smallest = ctx.call("min", ctx.call("table", y))
    return classed(fields | {"smallClass": smallest, "dims": shape}, ["bag"])


@r_function("predict.bag")
def predict_bag(ctx: Context, object: List, newdata: RValue = NULL, *, dots: Dots) -> RValue:
    """Each model's predictions, pooled by the control's `aggregate`, which gets the `...`."""
    if newdata is NULL:
        raise RError("please provide a data set for prediction")
    control, predictions = Fields(object)["control"], []
    for member in as_list(Fields(object)["fits"]).data:
        columns = Fields(member)["vars"]
        part = newdata if columns is NULL else ctx.call("[", newdata, True, columns, drop=False)
        predictions.append(ctx.call(Fields(control)["predict"], Fields(member)["fit"], part))
    return ctx.call(Fields(control)["aggregate"], List.of(predictions), *dots.unnamed, **dots.named)


@r_function("print.bag", visibility="invisible")
def print_bag(ctx: Context, x: List) -> List:
    show_bag(ctx, Fields(x))
    return x


@r_function("summary.bag")
def summary_bag(ctx: Context, object: List) -> RValue:
    """Quantiles of the models' scores on the rows that they did not see."""
    tables = [Fields(member)["oob"] for member in as_list(Fields(object)["fits"]).data]
    scores = [
        ctx.call("postResample", Fields(table)["pred"], Fields(table)["obs"])
        for table in tables
        if table is not NULL
    ]
    spread: RValue = NULL
    if scores:
        quantiles = [
            as_double(ctx.call("quantile", column, np.array(_QUANTILES), **{"na.rm": True})).data
            for column in np.array([as_double(score).data for score in scores]).T
        ]
        labels = [f"{share:6.1%}" for share in _QUANTILES]
        measures = as_character(ctx.call("names", scores[0])).to_list()
        spread = from_array(np.column_stack(quantiles), labels, measures)
    count = Integer.of([len(scores)]) if scores else NULL
    return classed({"oobStat": spread, "call": Fields(object)["call"], "B": count}, ["summary.bag"])


@r_function("print.summary.bag", visibility="invisible")
def print_summary_bag(ctx: Context, x: List, digits: int | None = None) -> List:
    show_bag_summary(ctx, Fields(x), report_digits(ctx, digits))
    return x
