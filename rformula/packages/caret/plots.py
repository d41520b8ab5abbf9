"""caret's plots. R draws them with lattice; these are base graphics."""

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from rformula.packages.caret.comparison import scores_of
from rformula.packages.graphics.arguments import call_with
from rformula.printing.reports.caret.comparison import most_important
from rformula.resampling.training.methods import find_method
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, r_function
from rformula.statistics.distributions.continuous import STUDENT_T
from rformula.values import (
    Context,
    Double,
    List,
    Promise,
    Record,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_double,
)
from rformula.values.factors import make_factor
from rformula.values.frames import make_frame, row_count, row_labels
from rformula.values.list_fields import Fields

COLOURS = np.array(
    ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#F0E442", "#CC79A7"], object
)
_SCHEMES = {
    "cv": "Cross-Validation", "repeatedcv": "Repeated Cross-Validation", "boot": "Bootstrap",
    "boot632": "Bootstrap 632 Rule", "loocv": "Leave-One-Out Cross-Validation",
    "lgocv": "Repeated Train/Test Splits", "oob": "Out of Bag Resampling",
    "timeslice": "Rolling Forecasting Origin Resampling",
}  # fmt: skip
_LATTICE_LAYOUT = ("scales", "layout", "between", "auto.key", "par.settings")


@contextmanager
def panels(interpreter: Interpreter, count: int, labels: list[str] | None = None) -> Iterator[None]:
    """Side by side, with a left margin that holds the labels."""
    left = 1.5 + 0.55 * min(max(map(len, labels)), 25) if labels else 4.1
    shape = [1, count] if count < 4 else interpreter.call("n2mfrow", count)
    settings: dict[str, Any] = {"mar": [4.1, left, 2.6, 1.1]} | (
        {"mfrow": shape} if count > 1 else {}
    )
    old = interpreter.call("par", **settings)
    try:
        yield
    finally:
        interpreter.call("par", old)


def drawing(interpreter: Interpreter, dots: Dots) -> Dots:
    """Each panel has its own scales here, so lattice's arrangement is noted and not followed."""
    for name in (name for name in dots.named if name in _LATTICE_LAYOUT):
        interpreter.console.write_error(
            f"Note: rformula arranges these panels itself, and does not follow '{name}'\n"
        )
    kept = {name: value for name, value in dots.named.items() if name not in _LATTICE_LAYOUT}
    return Dots([*kept.values()], tuple(kept))


def _drawn() -> RValue:
    return Record(None, {}, ["trellis"])


@r_function("print.trellis", visibility="invisible")
def print_drawn(x: RValue) -> RValue:
    """Scripts print lattice plots to show them. Ours are on the page already."""
    return x


def _profile(model: Fields, metric: str | None) -> tuple[dict[str, RValue], str, str]:
    """The candidates and their scores by name, and the labels of the two axes."""
    method, results = find_method(model.one("method")), Fields(model["results"])
    if method.parameter == "parameter":
        raise RError("There are no tuning parameters for this model.")
    if row_count(results.value) < 2:
        raise RError("There are no tuning parameters with more than 1 value.")
    if (metric := metric or model.one("metric")) not in model.many("perfNames"):
        raise RError(f"'{metric}' is not one of the model's metrics")
    scheme = _SCHEMES[Fields(model["control"]).one("method").lower()]
    columns = {name: as_double(results[name]) for name in (method.parameter, metric)}
    return dict(columns), method.parameter_label, f"{metric} ({scheme})"


@r_function("plot.train", visibility="invisible")
def plot_train(
    interpreter: Interpreter, x: List, *, dots: Dots, metric: str | None = None
) -> RValue:
    """The resampled score of each candidate."""
    columns, across, up = _profile(Fields(x), metric)
    style = {"type": "o", "col": COLOURS[0], "xlab": across, "ylab": up}
    call_with(
        interpreter, "plot.default", *columns.values(), dots=drawing(interpreter, dots), **style
    )
    interpreter.call("grid")
    return _drawn()


def layered(ctx: Context, columns: dict[str, RValue], *layers: RValue) -> RValue:
    """A ggplot of the second column against the first."""
    across, up = (Promise(Symbol(name), ctx.global_env, None) for name in list(columns)[:2])
    plot = ctx.call("ggplot", make_frame(columns), ctx.call("aes", x=across, y=up))
    return functools.reduce(functools.partial(ctx.call, "+"), layers, plot)


@r_function("ggplot.train")
def ggplot_train(ctx: Context, data: List, *, metric: str | None = None) -> RValue:
    columns, across, up = _profile(Fields(data), metric)
    return layered(
        ctx,
        columns,
        ctx.call("geom_point"),
        ctx.call("geom_line"),
        ctx.call("labs", x=across, y=up),
    )


@r_function("ggplot.varImp.train")
def ggplot_importance(ctx: Context, data: List, *, top: int | None = None) -> RValue:
    table = Fields(data)["importance"]
    if len(table := most_important(ctx, table, top or row_count(table))) > 1:
        raise UnsupportedError("rformula's ggplot() of importances by class: use plot()")
    names = row_labels(table).to_list()
    features = make_factor(np.arange(len(names))[::-1], names[::-1])
    columns = {"Feature": features, "Importance": table.data[0]}
    return layered(ctx, columns, ctx.call("geom_col"), ctx.call("coord_flip"))


def _rows(
    interpreter: Interpreter, names: list[str], spans: Any, dots: Dots, **labels: Any
) -> None:
    """A point on a line for each name, from the bottom up. Spans are start, point and end."""
    heights = np.arange(1.0, len(names) + 1)
    limits = {"xlim": [np.nanmin(spans), np.nanmax(spans)], "ylim": [0.5, len(names) + 0.5]}
    call_with(
        interpreter,
        "plot.default",
        spans[1],
        heights,
        dots=dots,
        pch=16,
        col=COLOURS[0],
        yaxt="n",
        ylab="",
        **limits,
        **labels,
    )
    interpreter.call("segments", spans[0], heights, spans[2], heights, col=COLOURS[0])
    interpreter.call("axis", 2, at=heights, labels=names, las=1)


@r_function("plot.varImp.train", "dotPlot", visibility="invisible")
def plot_importance(
    interpreter: Interpreter, x: List, top: int | None = None, *, dots: Dots
) -> RValue:
    if x.get("importance") is None:
        raise RError("'x' must come from varImp()")
    table = Fields(x)["importance"]
    table = most_important(interpreter, table, top or row_count(table))
    names = row_labels(table).to_list()[::-1]
    with panels(interpreter, len(table), names):
        for title, column in table.items():
            spans = np.array([0 * column.data, column.data, column.data])[:, ::-1]
            _rows(
                interpreter,
                names,
                spans,
                drawing(interpreter, dots),
                xlab="Importance",
                main=title * (len(table) > 1),
            )
    return _drawn()


@r_function("bwplot", "dotplot", generic=True)
def lattice_generic(site: CallSite, x: RValue, dots: LazyDots) -> None:
    raise UnsupportedError(f"rformula's {site.name}() draws only caret's resamples")


@r_function("bwplot.resamples", "dotplot.resamples", visibility="invisible")
def plot_resamples(
    interpreter: Interpreter,
    site: CallSite,
    x: List,
    *,
    dots: Dots,
    models: list[str] | None = None,
    metric: list[str] | None = None,
    conf_level: float = 0.95,
) -> RValue:
    """A panel for each metric: boxes, or means with their confidence intervals."""
    found, dots = Fields(x), drawing(interpreter, dots)
    metrics, models = metric or found.many("metrics"), models or found.many("models")
    order = np.argsort(np.nanmean(scores_of(found, metrics[0], models), axis=1))
    names = [models[place] for place in order]
    with panels(interpreter, len(metrics), names):
        for name in metrics:
            scores = scores_of(found, name, names)
            if site.name.startswith("bwplot"):
                boxes = List.of(map(Double, scores), names)
                call_with(
                    interpreter,
                    "boxplot",
                    boxes,
                    dots=dots,
                    horizontal=True,
                    las=1,
                    main=name,
                    border=COLOURS[0],
                    col="white",
                )
                continue
            means, counts = np.nanmean(scores, axis=1), (~np.isnan(scores)).sum(axis=1)
            reach = (
                STUDENT_T.quantile((1 + conf_level) / 2, counts - 1.0)
                * np.nanstd(scores, axis=1, ddof=1)
                / np.sqrt(counts)
            )
            spans = np.array([means - reach, means, means + reach])
            _rows(
                interpreter, names, spans, dots, main=name, xlab=f"Confidence Level: {conf_level:g}"
            )
    return _drawn()
