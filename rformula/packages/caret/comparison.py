"""What the resamples of trained models say: alone, and side by side."""

import itertools
from typing import Any, Literal

import numpy as np

from rformula.printing.reports.caret.comparison import (
    call_text,
    difference_table,
    listed,
    show_tables,
)
from rformula.printing.reports.caret.confusion import show_resampled_confusion
from rformula.resampling.partitions import numbered
from rformula.resampling.training.control import Control
from rformula.runtime.binding import CallSite, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.values import Array, Character, Context, Double, List, RError, RValue, from_array
from rformula.values.boxing import classed
from rformula.values.frames import make_frame, row_count, take_rows
from rformula.values.groups.ordering import order_rows
from rformula.values.list_fields import Fields
from rformula.values.numerics.summation import mean, quantiles
from rformula.values.text.collation import collate

_STATISTICS = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.", "NA's")


def _of_best(x: Fields, name: str) -> Fields:
    """The rows of one of the model's frames that belong to the chosen candidate."""
    (parameter, best), table = x["bestTune"].items()[0], x[name]
    column = Fields(table)[parameter]
    return Fields(
        take_rows(table, np.flatnonzero(column.data == best.data[0]), renumber=True)
        if len(column)
        else table
    )


@r_function("getTrainPerf")
def trained_performance(x: List) -> List:
    if not x.inherits("train"):
        raise RError("'x' must be a model from train()")
    model = Fields(x)
    best = _of_best(model, "results")
    return make_frame(
        {f"Train{name}": best[name] for name in model.many("perfNames")}
        | {"method": model["method"]}
    )


@r_function("confusionMatrix.train")
def resampled_confusion(
    data: List,
    norm: Literal["overall", "average", "none"] = "overall",
    dnn: list[str] | None = None,
) -> List:
    x = Fields(data)
    if x.one("modelType") != "Classification":
        raise RError("confusion matrices are only valid for classification models")
    if not len(x["resampledCM"]):
        raise RError(
            "cannot compute confusion matrices for leave-one-out, out-of-bag resampling, or no "
            "resampling"
        )
    cells, levels, control = (
        _of_best(x, "resampledCM"),
        Character.of(x.many("levels")),
        Control(x["control"]),
    )
    counts, size = (
        np.array([cells[f"cell{n + 1}"].data.sum() for n in range(len(levels) ** 2)]),
        row_count(cells.value),
    )
    counts = counts / {"overall": counts.sum() / 100, "average": size, "none": 1}[norm]
    table = from_array(counts.reshape(len(levels), -1).T).with_attr(
        "dimnames", List.of([levels] * 2, dnn or ["Prediction", "Reference"])
    )
    table = table.with_attr("class", Character.of(["table"]))
    return classed(
        {"table": table, "norm": norm, "B": size, "text": control.kind.title(control, size)},
        ["confusionMatrix.train"],
    )


@r_function("print.confusionMatrix.train", visibility="invisible")
def print_resampled_confusion(ctx: Context, x: List, digits: int = 1) -> List:
    show_resampled_confusion(ctx, Fields(x), digits)
    return x


@r_function("resamples", generic=True, rename={"names": "modelNames"})
def resamples(site: CallSite, x: List, names: list[str] | None = None) -> List:
    """Gather the resampled scores of trained models."""
    if len(x) < 2 or not all(one.inherits("train") for one in x.data):
        raise RError("at least two train objects are needed")
    names = names or x.names or list(numbered("Model", x.data.tolist()))
    models = dict(zip(names, map(Fields, x.data), strict=True))
    if not all(len(model["resample"]) for model in models.values()):
        raise RError("LOOCV, out-of-bag and unresampled models have no resampled scores to compare")
    tables = {name: _of_best(model, "resample") for name, model in models.items()}
    tables = {
        name: Fields(take_rows(t.value, order_rows([t["Resample"]]))) for name, t in tables.items()
    }
    labels = tables[names[0]]["Resample"]
    if any(table.many("Resample") != labels.to_list() for table in tables.values()):
        raise RError("There are different numbers of resamples in each model")
    metrics = collate(
        set.intersection(*(set(model.many("perfNames")) for model in models.values()))
    )
    values = {
        f"{name}~{metric}": table[metric] for name, table in tables.items() for metric in metrics
    }
    timings = {
        title: Double.of(Fields(model["times"])[part].data[2] for model in models.values())
        for title, part in (
            ("Everything", "everything"),
            ("FinalModel", "final"),
            ("Prediction", "prediction"),
        )
    }
    fields = {
        "call": renamed_call(site, "resamples.default"),
        "values": make_frame({"Resample": labels} | values),
        "models": names,
        "metrics": metrics,
        "timings": make_frame(timings, Character.of(names)),
        "methods": Character.of([model.one("method") for model in models.values()], names),
    }
    return classed(fields, ["resamples"])


def scores_of(x: Fields, metric: str | None, models: list[str] | None = None) -> Array:
    """A row for each model."""
    columns = [
        Fields(x["values"])[f"{name}~{metric or x.one('metrics')}"]
        for name in models or x.many("models")
    ]
    if not all(map(len, columns)):
        raise RError(
            "undefined columns selected", hint=listed("The metrics are", x.many("metrics")).strip()
        )
    return np.array([column.data for column in columns])


def _heading(x: Fields) -> str:
    return (
        call_text(x["call"])
        + listed("Models", x.many("models"))
        + listed("Number of resamples", [row_count(x["values"])])
    )


@r_function("print.resamples", visibility="invisible")
def print_resamples(ctx: Context, x: List) -> List:
    metrics = listed("Performance metrics", Fields(x).many("metrics"))
    ctx.write(f"{_heading(Fields(x))}{metrics}Time estimates for: everything, final model fit \n")
    return x


def _described(values: Array) -> Array:
    known = values[~np.isnan(values)]
    marks = quantiles(known, np.linspace(0, 1, 5))
    return np.array([*marks[:3], mean(known), *marks[3:], len(values) - len(known)])


@r_function("summary.resamples")
def summarise_resamples(site: CallSite, object: List, metric: list[str] | None = None) -> List:
    x = Fields(object)
    tables = {
        name: from_array(
            np.array([*map(_described, scores_of(x, name))]), x.many("models"), _STATISTICS
        )
        for name in metric or x.many("metrics")
    }
    fields = {
        "values": x["values"],
        "call": renamed_call(site, "summary.resamples"),
        "statistics": tables,
    }
    return classed(
        fields | {"models": x["models"], "metrics": [*tables], "methods": x["methods"]},
        ["summary.resamples"],
    )


@r_function("print.summary.resamples", visibility="invisible")
def print_resample_summary(ctx: Context, x: List, digits: int | None = None) -> List:
    ctx.write(_heading(Fields(x)) + "\n")
    show_tables(ctx, Fields(x)["statistics"], digits=digits)
    return x


@r_function("as.data.frame.resamples")
def resample_frame(x: List, *, metric: str | None = None) -> List:
    columns = zip(Fields(x).many("models"), map(Double, scores_of(Fields(x), metric)), strict=True)
    return make_frame([*columns, ("Resample", Fields(Fields(x)["values"])["Resample"])])


@r_function("modelCor")
def model_correlation(ctx: Context, x: List, metric: str | None = None) -> RValue:
    return ctx.call(
        "cor", from_array(scores_of(Fields(x), metric).T, None, Fields(x).many("models"))
    )


@r_function("sort.resamples")
def sort_resamples(x: List, decreasing: bool = False, metric: str | None = None) -> Character:
    means = np.nanmean(scores_of(Fields(x), metric), axis=1)
    return Character(
        Fields(x)["models"].data[np.argsort(-means if decreasing else means, kind="stable")]
    )


@r_function("diff.resamples", rename={"level": "confLevel"})
def resample_differences(
    ctx: Context,
    site: CallSite,
    x: List,
    models: list[str] | None = None,
    metric: list[str] | None = None,
    *,
    level: float = 0.95,
    adjustment: str = "bonferroni",
) -> List:
    """Paired t tests between every two models."""
    models, gaps, tests = models or Fields(x).many("models"), {}, {}
    pairs = list(itertools.combinations(range(len(models)), 2))
    names = [f"{models[a]}.diff.{models[b]}" for a, b in pairs]
    level = 1 - (1 - level) / len(pairs) if adjustment == "bonferroni" else level
    for name in metric or Fields(x).many("metrics"):
        scores = scores_of(Fields(x), name, models)
        rows = np.array([scores[a] - scores[b] for a, b in pairs])
        gaps[name] = from_array(rows.T, None, names)
        tests[name] = List.of(
            [ctx.call("t.test", row, **{"conf.level": level}) for row in rows], names
        )
    fields = {
        "call": renamed_call(site, "diff.resamples"),
        "difs": gaps,
        "confLevel": level,
        "adjustment": adjustment,
    }
    return classed(
        fields | {"statistics": tests, "models": models, "metric": [*gaps]}, ["diff.resamples"]
    )


@r_function("print.diff.resamples", visibility="invisible")
def print_differences(ctx: Context, x: List) -> List:
    found = Fields(x)
    ctx.write(
        call_text(found["call"])
        + listed("Models", found.many("models"))
        + listed("Metrics", found.many("metric"))
    )
    ctx.write(listed("Number of differences", [len(found.many("statistics")[0])]))
    ctx.write(listed("p-value adjustment", found.many("adjustment")))
    return x


@r_function("summary.diff.resamples")
def summarise_differences(
    ctx: Context, site: CallSite, object: List, digits: int | None = None
) -> List:
    x, tables = Fields(object), {}
    for name, tests in x["statistics"].items():
        gaps, raw = (
            np.array([Fields(test).one(part) for test in tests.data])
            for part in ("estimate", "p.value")
        )
        adjusted: Any = ctx.call("p.adjust", raw, x["adjustment"])
        tables[name] = difference_table(
            x.many("models"), gaps, adjusted.data, digits or max(3, int(ctx.option("digits")) - 3)
        )
    fields = {
        "call": renamed_call(site, "summary.diff.resamples"),
        "adjustment": x["adjustment"],
        "table": tables,
    }
    return classed(fields, ["summary.diff.resamples"])


@r_function("print.summary.diff.resamples", visibility="invisible")
def print_difference_summary(ctx: Context, x: List) -> List:
    ctx.write(
        call_text(Fields(x)["call"]) + listed("p-value adjustment", Fields(x).many("adjustment"))
    )
    ctx.write(
        "Upper diagonal: estimates of the difference\nLower diagonal: p-value for H0: "
        "difference = 0\n\n"
    )
    show_tables(ctx, Fields(x)["table"], quote=False)
    return x
