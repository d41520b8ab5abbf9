"""Bagging of any model, by the user's own functions to fit, predict and aggregate."""

from string import ascii_lowercase
from typing import Any

import numpy as np

from rformula.printing.reports.caret.bag import show_bag, show_bag_summary
from rformula.printing.reports.caret.fields import Fields
from rformula.resampling.partitions import bootstraps
from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.values import (
    MISSING,
    NULL,
    Array,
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
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of

_QUANTILES = (0, 0.025, 0.25, 0.5, 0.75, 0.975, 1)


def _is_set(control: RValue, name: str) -> bool:
    return as_logical(Fields(control)[name]).to_list() == [True]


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


def _balanced(ctx: Context, y: RValue) -> Integer:
    """R's `sample` takes a class's lone row n to mean 1:n, and so does this."""
    classes = as_factor(y)
    groups = [np.flatnonzero(codes_of(classes) == k) + 1 for k in range(len(levels_of(classes)))]
    least = min(map(len, groups))
    drawn = [as_integer(ctx.call("sample", Integer.of(rows), least)).data for rows in groups]
    return Integer.of(np.concatenate(drawn))


def _out_of_bag(ctx: Context, predicted: RValue, observed: RValue) -> RValue:
    if predicted.attr("dim") is None and not predicted.inherits("data.frame"):
        table = ctx.call("data.frame", pred=predicted, obs=observed)
    else:
        table = ctx.call("[[<-", ctx.call("as.data.frame", predicted), "obs", value=observed)
        if is_factor(observed) and Fields(table)["pred"] is NULL:
            levels = ctx.call("levels", observed)
            best = ctx.call("max.col", ctx.call("as.matrix", ctx.call("[", table, levels)), "first")
            winners = ctx.call("factor", ctx.call("[", levels, best), levels=levels)
            table = ctx.call("[[<-", table, "pred", value=winners)
    key = "".join(ascii_lowercase[place] for place in ctx.random.indices(26, 10))
    return ctx.call("[[<-", table, "key", value=key)


def _member(
    ctx: Context, x: RValue, y: RValue, rows: Array, size: RValue, control: RValue, dots: Dots
) -> dict[str, RValue]:
    taken, left = Integer.of(rows + 1), Integer.of(-rows - 1)
    part, outcome = ctx.call("[", x, taken, True, drop=False), ctx.call("[", y, taken)
    columns: RValue = NULL
    if size is not NULL:
        width = ctx.call("ncol", x)
        columns = ctx.call("sample", width, ctx.call("ceiling", ctx.call("min", size, width)))
        part = ctx.call("[", part, True, columns, drop=False)
    if _is_set(control, "downSample"):
        kept = _balanced(ctx, outcome)
        part, outcome = ctx.call("[", part, kept, True, drop=False), ctx.call("[", outcome, kept)
    fit = ctx.call(Fields(control)["fit"], part, outcome, *dots.unnamed, **dots.named)
    oob: RValue = NULL
    if _is_set(control, "oob"):
        # With vars = NULL, R too hands over no columns at all.
        unseen = ctx.call("[", x, left, columns, drop=False)
        predicted = ctx.call(Fields(control)["predict"], fit, unseen)
        oob = _out_of_bag(ctx, predicted, ctx.call("[", y, left))
    return {"fit": fit, "vars": columns, "oob": oob}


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
    if _is_set(control, "downSample") and as_logical(ctx.call("is.numeric", y)).data[0]:
        ctx.warn("down-sampling with regression... downSample changed to FALSE")
        control = ctx.call("[[<-", control, "downSample", value=False)
    if any(Fields(control)[name] is NULL for name in ("fit", "predict", "aggregate")):
        raise RError(
            "The control arguments 'fit', 'predict' and 'aggregate' should have non-NULL values"
        )
    samples = bootstraps(ctx.random, len(y), count).values()
    fits = [to_value(_member(ctx, x, y, rows, size, control, dots)) for rows in samples]
    call = renamed_call(site, "bag.default")
    fields = {"fits": List.of(fits), "control": control, "call": call, "B": times, "vars": size}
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
    show_bag_summary(ctx, Fields(x), digits or max(3, int(ctx.option("digits")) - 3))
    return x
