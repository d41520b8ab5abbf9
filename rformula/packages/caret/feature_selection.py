"""Recursive feature elimination, and selection by a filter."""

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.models.features import dummy_columns
from rformula.printing.reports.caret.selection import show_elimination, show_filtering
from rformula.resampling.feature_selection import (
    Resampling,
    eliminate,
    passing,
    score_columns,
    score_summary,
)
from rformula.resampling.passing import joined_arguments
from rformula.resampling.training.assessment import is_maximised
from rformula.runtime.binding import CallSite, Dots, r_function, site_call
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    Double,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
)
from rformula.values.boxing import classed
from rformula.values.factors import is_factor
from rformula.values.frames import make_frame, take_rows
from rformula.values.list_fields import Fields


@r_function("rfe", generic=True)
def rfe(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: Vector,
    sizes: Integer | Double | None = None,
    metric: str | None = None,
    maximize: bool | None = None,
    rfeControl: List | None = None,
    *,
    dots: Dots,
) -> List:
    """Drop the least important predictors, and choose by resampling how many to keep."""
    run = Resampling.start(ctx, x, y, rfeControl or ctx.call("rfeControl"))
    metric = metric or ("Accuracy" if is_factor(y) else "RMSE")
    if is_factor(sizes := sizes or Double.of([4, 8, 16])):
        raise RError("'sizes' must be numbers, not a factor")
    tried = sorted({size for size in sizes.data.tolist() if 1 <= size < len(run.x)} | {len(run.x)})
    counts = [int(size) for size in reversed(tried)]
    steps = [[*eliminate(run, resample, counts, dots.named)] for resample in run]
    scores = [[step[2] for step in reversed(each)] for each in steps]
    names = scores[0][0].names or []
    if metric not in names:
        instead = f"'{names[0]}' will be used instead"
        ctx.warn(f"Metric '{metric}' is not created by the summary function; {instead}")
        metric = names[0]
    maximize = is_maximised(metric, maximize)
    summaries = [score_summary([*of_size]) for of_size in zip(*scores, strict=True)]
    results = make_frame({"Variables": sizes.of(tried), **score_columns(summaries)})
    variables, predictions = (
        ctx.call("rbind", *(step[part] for each in steps for step in each)) for part in (0, 1)
    )
    best = run.call("selectSize", results, metric=metric, maximize=maximize)
    if not isinstance(best, Integer | Double) or len(best) != 1:
        raise RError("'selectSize' must give one number")
    chosen = as_character(run.call("selectVar", variables, best))
    kept = run.columns(run.x, chosen.to_list())
    fit = run.call("fit", kept, y, **joined_arguments({"first": False, "last": True}, dots.named))
    each_size = np.tile(tried, len(steps))
    resamples = make_frame({
        "Variables": sizes.of(each_size),
        **score_columns([score for each in scores for score in each]),
        "Resample": Character.of(np.repeat([*run.training], len(tried)).tolist()),
    })  # fmt: skip
    final = take_rows(resamples, np.flatnonzero(each_size == best.data[0]))
    fields = {
        "pred": predictions if run.control["saveDetails"] else NULL, "variables": variables,
        "results": results, "bestSubset": best, "fit": fit, "optVariables": chosen, "optsize": best,
        "call": site_call(site), "control": run.saved_control(),
        "resample": {"all": resamples, "final": final}.get(run.control["returnResamp"]),
        "metric": metric, "maximize": maximize, "perfNames": names,
    }  # fmt: skip
    return classed(fields, ["rfe"])


@r_function("sbf", generic=True)
def sbf(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: Vector,
    sbfControl: List | None = None,
    *,
    dots: Dots,
) -> List:
    """Fit to the predictors that pass a filter, and resample the filter with the fit."""
    run = Resampling.start(ctx, x, y, sbfControl or ctx.call("sbfControl"))
    if (
        run.control["verbose"]
        or run.control["saveDetails"]
        or isinstance(run.control.fields.get("seeds"), Integer | Double)
    ):
        raise UnsupportedError("rformula's sbf() lacks verbose, saveDetails and seeds")
    if x.attr("dim") and not run.control["multivariate"]:  # R's resamples then select nothing
        raise UnsupportedError("rformula's sbf() takes a data frame as 'x', not a matrix")
    selections, scores = [], []
    for resample in run:
        selections.append(kept := passing(run, resample.x, resample.y))
        fit = run.call("fit", run.columns(resample.x, kept), resample.y, **dots.named)
        scores.append(run.assess(fit, run.columns(resample.held_x, kept), resample.held_y)[1])
    chosen = passing(run, run.x, y)
    resamples = make_frame({**score_columns(scores), "Resample": Character.of(run.training)})
    fields = {
        "pred": NULL,
        "variables": List.of(map(Character.of, selections), ["selectedVars"] * len(selections)),
        "results": make_frame(score_columns([score_summary(scores)])),
        "fit": run.call("fit", run.columns(run.x, chosen), y, **dots.named),
        "optVariables": Character.of(chosen), "call": site_call(site),
        "control": run.saved_control(),
        "resample": NULL if run.control["returnResamp"] == "none" else resamples,
        "metrics": scores[0].names,
    }  # fmt: skip
    return classed(fields, ["sbf"])


def _by_formula(ctx: Context, generic: str, form: Call, data: RValue | None, dots: Dots) -> RValue:
    frame = model_frame(ctx, form, data)
    if frame.response is None:
        raise RError("the formula needs a response")
    x = dummy_columns(frame, learn_coding(ctx, frame))
    result = ctx.call(generic, x, frame.response, *dots.unnamed, **dots.named)
    return ctx.call("[[<-", result, "terms", ctx.call("terms", form, data=data))


@r_function("rfe.formula", lacks=["subset", "na.action", "contrasts"])
def rfe_formula(ctx: Context, form: Call, data: RValue | None = None, *, dots: Dots) -> RValue:
    return _by_formula(ctx, "rfe.default", form, data, dots)


@r_function("sbf.formula", lacks=["subset", "na.action", "contrasts"])
def sbf_formula(ctx: Context, form: Call, data: RValue | None = None, *, dots: Dots) -> RValue:
    return _by_formula(ctx, "sbf.default", form, data, dots)


@r_function("predict.rfe", "predict.sbf")
def predict_selection(ctx: Context, object: List, newdata: RValue) -> RValue:
    fields, data = Fields(object), ctx.call("as.data.frame", newdata)
    if fields["terms"] is not NULL:
        terms = ctx.call("delete.response", fields["terms"])
        data = ctx.call("as.data.frame", ctx.call("model.matrix", terms, data))
    predict = Fields(Fields(fields["control"])["functions"])["pred"]
    return ctx.call(predict, fields["fit"], ctx.call("[", data, fields["optVariables"]))


@r_function("print.rfe", "print.sbf", visibility="invisible")
def print_selection(ctx: Context, x: List, top: int = 5, digits: int | None = None) -> RValue:
    (show_elimination if x.inherits("rfe") else show_filtering)(ctx, Fields(x), top, digits)
    return x


@r_function("plot.rfe", visibility="invisible")
def plot_rfe(ctx: Context, x: List, metric: str | None = None, *, dots: Dots) -> None:
    """The resampled score of each number of predictors. `type` may hold lattice's "g", a grid."""
    fields, options = Fields(x), dots.named
    results, metric = Fields(fields["results"]), metric or fields.one("metric")
    kinds = as_character(options.pop("type", Character.of(["p"]))).to_list()
    usual = {"xlab": "Variables", "ylab": metric, "type": next((k for k in kinds if k != "g"), "n")}
    ctx.call("plot", results["Variables"], results[metric], **(usual | options))
    best = results["Variables"].data == fields.one("optsize")
    ctx.call("points", results["Variables"].data[best], results[metric].data[best], pch=16)
    if "g" in kinds:
        ctx.call("grid")
