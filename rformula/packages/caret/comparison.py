"""Trained models side by side, over the resamples that they share."""

import itertools
from typing import Any

import numpy as np

from rformula.packages.caret.trained import of_best
from rformula.printing.reports.caret.comparison import (
    difference_table,
    differences_text,
    listed,
    resamples_heading,
    resamples_text,
    show_difference_summary,
    show_tables,
)
from rformula.printing.reports.caret.digits import report_digits
from rformula.resampling.partitions import numbered
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import CallSite, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    Function,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    from_array,
)
from rformula.values.boxing import classed
from rformula.values.frames import make_frame, take_rows
from rformula.values.groups.ordering import order_rows
from rformula.values.list_fields import Fields
from rformula.values.numerics.summation import mean, quantiles
from rformula.values.text.collation import collate

_STATISTICS = ("Min.", "1st Qu.", "Median", "Mean", "3rd Qu.", "Max.", "NA's")


@r_function("resamples", generic=True, rename={"names": "modelNames"})
def resamples(site: CallSite, x: List, names: list[str] | None = None) -> List:
    """Gather the resampled scores of trained models."""
    if len(x) < 2 or not all(one.inherits("train") for one in x.data):
        raise RError("at least two train objects are needed")
    usual = numbered("Model", x.data.tolist())
    names = names or [own or other for (own, _), other in zip(x.items(), usual, strict=True)]
    if len(set(names)) != len(x) or len(names) != len(x):
        raise RError("each model needs a name of its own")
    models = dict(zip(names, map(Fields, x.data), strict=True))
    if not all(len(model["resample"]) for model in models.values()):
        raise RError("LOOCV, out-of-bag and unresampled models have no resampled scores to compare")
    tables = {name: of_best(model, "resample") for name, model in models.items()}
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


@r_function("print.resamples", visibility="invisible")
def print_resamples(ctx: Context, x: List) -> List:
    ctx.write(resamples_text(ctx, Fields(x)))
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
    ctx.write(resamples_heading(ctx, Fields(x)) + "\n")
    show_tables(ctx, Fields(x)["statistics"], digits=digits)
    return x


@r_function("as.matrix.resamples")
def resample_matrix(x: List, metric: str | None = None) -> Vector:
    found = Fields(x)
    labels = Fields(found["values"]).many("Resample")
    return from_array(scores_of(found, metric).T, labels, found.many("models"))


@r_function("as.data.frame.resamples")
def resample_frame(
    x: List, row_names: RValue = NULL, optional: bool = False, metric: str | None = None, *,
    _: Unread,
) -> List:  # fmt: skip
    del row_names, optional  # R reads neither
    columns = zip(Fields(x).many("models"), map(Double, scores_of(Fields(x), metric)), strict=True)
    return make_frame([*columns, ("Resample", Fields(Fields(x)["values"])["Resample"])])


@r_function("compare_models")
def compare_models(ctx: Context, a: List, b: List, metric: str | None = None) -> RValue:
    """A paired t test of two models' resampled scores."""
    both = ctx.call("caret::resamples", List.of([a, b]))
    found = ctx.call("diff.resamples", both, metric=metric or Fields(a)["metric"])
    test: RValue = Fields(found)["statistics"].data[0].data[0]
    return test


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
    test: Function | None = None,
    level: float = 0.95,
    adjustment: str = "bonferroni",
) -> List:
    """Paired t tests between every two models."""
    models, gaps, tests = models or Fields(x).many("models"), {}, {}
    if len(models) < 2:
        raise RError("at least two models are needed")
    pairs = list(itertools.combinations(range(len(models)), 2))
    names = [f"{models[a]}.diff.{models[b]}" for a, b in pairs]
    level = 1 - (1 - level) / len(pairs) if adjustment == "bonferroni" else level
    for name in metric or Fields(x).many("metrics"):
        scores = scores_of(Fields(x), name, models)
        rows = np.array([scores[a] - scores[b] for a, b in pairs])
        gaps[name] = from_array(rows.T, None, names)
        given = (Promise.evaluated(Symbol("x"), Double(row)) for row in rows)
        found = [ctx.call(test or "t.test", row, **{"conf.level": level}) for row in given]
        tests[name] = List.of(found, names)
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
    ctx.write(differences_text(ctx, Fields(x)))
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
            x.many("models"), gaps, adjusted.data, report_digits(ctx, digits)
        )
    fields = {
        "call": renamed_call(site, "summary.diff.resamples"),
        "adjustment": x["adjustment"],
        "table": tables,
    }
    return classed(fields, ["summary.diff.resamples"])


@r_function("print.summary.diff.resamples", visibility="invisible")
def print_difference_summary(ctx: Context, x: List) -> List:
    show_difference_summary(ctx, Fields(x))
    return x
