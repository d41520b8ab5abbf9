"""caret's plots. R draws them with lattice; these are base graphics."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import numpy as np

from rformula.models.predictors import Predictors
from rformula.packages.caret.comparison import scores_of
from rformula.packages.graphics.plot import call_with
from rformula.printing.caret.comparison import most_important
from rformula.printing.caret.fields import Fields
from rformula.resampling.training.methods import find_method
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, r_function
from rformula.statistics.distributions.continuous import STUDENT_T
from rformula.values import (
    Double,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    as_list,
)
from rformula.values.factors import codes_of, is_factor, levels_of
from rformula.values.frames import row_count, row_labels

_COLOURS = np.array(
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
def _panels(
    interpreter: Interpreter, count: int, labels: list[str] | None = None
) -> Iterator[None]:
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


def _drawing(interpreter: Interpreter, dots: Dots) -> Dots:
    """Each panel has its own scales here, so lattice's arrangement is noted and not followed."""
    for name in (name for name in dots.named if name in _LATTICE_LAYOUT):
        interpreter.console.write_error(
            f"Note: rformula arranges these panels itself, and does not follow '{name}'\n"
        )
    kept = {name: value for name, value in dots.named.items() if name not in _LATTICE_LAYOUT}
    return Dots([*kept.values()], tuple(kept))


@r_function("plot.train", visibility="invisible")
def plot_train(interpreter: Interpreter, x: List, *, dots: Dots, metric: str | None = None) -> None:
    """The resampled score of each candidate."""
    model = Fields(x)
    method, results, metric = (
        find_method(model.one("method")),
        Fields(model["results"]),
        metric or model.one("metric"),
    )
    if method.parameter == "parameter":
        raise RError("There are no tuning parameters for this model.")
    if row_count(results.value) < 2:
        raise RError("There are no tuning parameters with more than 1 value.")
    label = f"{metric} ({_SCHEMES[Fields(model['control']).one('method').lower()]})"
    call_with(
        interpreter,
        "plot.default",
        as_double(results[method.parameter]),
        results[metric],
        dots=_drawing(interpreter, dots),
        type="o",
        col=_COLOURS[0],
        xlab=method.parameter_label,
        ylab=label,
    )
    interpreter.call("grid")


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
        col=_COLOURS[0],
        yaxt="n",
        ylab="",
        **limits,
        **labels,
    )
    interpreter.call("segments", spans[0], heights, spans[2], heights, col=_COLOURS[0])
    interpreter.call("axis", 2, at=heights, labels=names, las=1)


@r_function("plot.varImp.train", "dotPlot", visibility="invisible")
def plot_importance(
    interpreter: Interpreter, x: List, top: int | None = None, *, dots: Dots
) -> None:
    table = Fields(x)["importance"]
    table = most_important(interpreter, table, top or row_count(table))
    names = row_labels(table).to_list()[::-1]
    with _panels(interpreter, len(table), names):
        for title, column in table.items():
            spans = np.array([0 * column.data, column.data, column.data])[:, ::-1]
            _rows(
                interpreter,
                names,
                spans,
                _drawing(interpreter, dots),
                xlab="Importance",
                main=title * (len(table) > 1),
            )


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
) -> None:
    """A panel for each metric: boxes, or means with their confidence intervals."""
    found, dots = Fields(x), _drawing(interpreter, dots)
    metrics, models = metric or found.many("metrics"), models or found.many("models")
    order = np.argsort(np.nanmean(scores_of(found, metrics[0], models), axis=1))
    names = [models[place] for place in order]
    with _panels(interpreter, len(metrics), names):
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
                    border=_COLOURS[0],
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


@r_function("featurePlot", visibility="invisible")
def feature_plot(
    interpreter: Interpreter,
    x: RValue,
    y: Vector,
    plot: Literal["strip", "box", "density", "pairs", "scatter"] = "strip",
    labels: list[str] | None = None,
    *,
    dots: Dots,
    type: list[str] | None = None,
    adjust: float = 1,
    col_line: RValue | None = None,
) -> None:
    """Each predictor against the outcome."""
    data, dots, call = Predictors.of(interpreter, x), _drawing(interpreter, dots), interpreter.call
    (across, up), levels = labels or ["Feature", ""], levels_of(y)
    colours = np.resize(_COLOURS, max(len(levels), 1))
    if plot == "pairs":
        frame = x if is_factor(y) else call("cbind", call("as.data.frame", x), y=y)
        call_with(
            interpreter,
            "pairs",
            frame,
            dots=dots,
            col=colours[codes_of(y)] if is_factor(y) else colours,
        )
        return
    with _panels(interpreter, len(data.columns)):
        for name, column in zip(
            data.names or map(str, range(1, len(data.columns) + 1)),
            map(Double, data.numbers().T),
            strict=True,
        ):
            titles = {"main": name, "xlab": across, "ylab": up}
            if not is_factor(y):
                call_with(interpreter, "plot.default", column, y, dots=dots, col=colours, **titles)
                if "smooth" in (type or ()):
                    call("lines", call("lowess", column, y), col=col_line or colours)
                if "r" in (type or ()):
                    call(
                        "abline",
                        *np.polyfit(column.data, as_double(y).data, 1)[::-1],
                        col=col_line or colours,
                    )
                if "g" in (type or ()):
                    call("grid")
            elif plot == "density":
                curves = [
                    Fields(call("density", part, adjust=adjust, **{"na.rm": True}))
                    for part in as_list(call("split", column, y)).data
                ]
                grids = (
                    call("do.call", "cbind", [curve[axis] for curve in curves]) for axis in "xy"
                )
                call_with(
                    interpreter,
                    "matplot",
                    *grids,
                    dots=dots,
                    type="l",
                    lty=1,
                    col=colours,
                    **titles,
                )
                call("legend", "topright", legend=levels, col=colours, lty=1, bty="n", cex=0.8)
            elif plot == "box":
                call_with(
                    interpreter,
                    "boxplot",
                    call("split", column, y),
                    dots=dots,
                    border=colours,
                    col="white",
                    **titles,
                )
            else:
                call_with(
                    interpreter,
                    "stripchart",
                    call("split", column, y),
                    dots=dots,
                    vertical=True,
                    pch=1,
                    col=colours,
                    **titles,
                )
