"""caret's plots of tuning results, importances and resamples, as lattice objects."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from rformula.packages.caret.comparison import scores_of
from rformula.packages.graphics.arguments import as_dots, labels_along, numeric_matrix
from rformula.packages.lattice.objects import stacked, trellis
from rformula.packages.lattice.settings import COLOURS
from rformula.printing.reports.caret.comparison import most_important
from rformula.resampling.training.methods import find_method
from rformula.runtime.binding import CallSite, Dots, Interpreter, Unsupported, r_function
from rformula.statistics.distributions.continuous import STUDENT_T
from rformula.values import Array, Function, List, RError, RValue, as_double, from_array
from rformula.values.factors import make_factor
from rformula.values.frames import is_frame, row_count, row_labels
from rformula.values.list_fields import Fields

_SCHEMES = {
    "cv": "Cross-Validation", "repeatedcv": "Repeated Cross-Validation", "boot": "Bootstrap",
    "boot632": "Bootstrap 632 Rule", "loocv": "Leave-One-Out Cross-Validation",
    "lgocv": "Repeated Train/Test Splits", "oob": "Out of Bag Resampling",
    "timeslice": "Rolling Forecasting Origin Resampling",
}  # fmt: skip
_LATTICE_LAYOUT = ("scales", "layout", "between", "auto.key", "par.settings")


def drawing(interpreter: Interpreter, dots: Dots) -> Dots:
    """For a plot in base graphics, which does not follow lattice's arrangement."""
    for name in (name for name in dots.named if name in _LATTICE_LAYOUT):
        interpreter.note(f"rformula arranges this plot itself, and does not follow '{name}'")
    return as_dots({name: x for name, x in dots.named.items() if name not in _LATTICE_LAYOUT})


def named_only(ctx: Interpreter, dots: Dots) -> dict[str, RValue]:
    dots.refuse(ctx.site.name, list(dots.named))
    return dots.named


def tuning_profile(model: Fields, metric: str | None) -> tuple[dict[str, RValue], str, str]:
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


@r_function(
    "plot.train", rename={"plot_type": "plotType", "x_trans": "xTrans", "in_strip": "nameInStrip"}
)
def plot_train(
    ctx: Interpreter,
    x: List,
    plot_type: Literal["scatter", "line"] = "scatter",
    metric: str | None = None,
    digits: int | None = None,
    x_trans: Function | None = None,
    in_strip: bool = False,
    *,
    dots: Dots,
) -> List:
    """The resampled score of each candidate."""
    del digits, in_strip  # they word the strips of further tuning parameters
    columns, xlab, ylab = tuning_profile(Fields(x), metric)
    candidates, scores = columns.values()
    across = ctx.call(x_trans, candidates) if x_trans else candidates
    across = ctx.call("factor", across) if plot_type == "line" else across
    given = named_only(ctx, dots)
    return trellis("xyplot", across, scores, given=given, type=["g", "o"], xlab=xlab, ylab=ylab)


def _by_name(
    kind: str,
    panels: Mapping[str, Array],
    names: list[str],
    given: Mapping[str, RValue],
    **usual: Any,
) -> List:
    """Each panel has a row of values for each name; the first name is at the bottom."""
    values, owners = stacked({title: table.ravel() for title, table in panels.items()})
    codes = np.concatenate([np.indices(table.shape)[0].ravel() for table in panels.values()])
    levels, conditions = make_factor(codes, names), {"panel": owners} if any(panels) else {}
    if kind == "densityplot":
        return trellis(kind, values, None, conditions, levels, given, **usual)
    return trellis(
        kind,
        values,
        levels,
        conditions,
        levels if usual.get("type") == "o" else None,
        given,
        **usual,
    )


@r_function("plot.varImp.train", "dotPlot")
def plot_importance(ctx: Interpreter, x: List, top: int | None = None, *, dots: Dots) -> List:
    if not is_frame(table := Fields(x)["importance"]):
        raise RError("'x' must come from varImp()")
    table = most_important(
        ctx, table, top or (20 if ctx.site.name == "dotPlot" else row_count(table))
    )
    panels = {
        title * (len(table) > 1): as_double(column).data[::-1, None]
        for title, column in table.items()
    }
    names = row_labels(table).to_list()[::-1]
    return _by_name(
        "stripplot",
        panels,
        names,
        named_only(ctx, dots),
        type=["h", "p"],
        pch=16,
        xlab="Importance",
    )


def _intervals(scores: Array, level: float) -> Array:
    """For each row its mean, between the limits of a confidence interval."""
    means, counts = np.nanmean(scores, axis=1), (~np.isnan(scores)).sum(axis=1)
    errors = np.nanstd(scores, axis=1, ddof=1) / np.sqrt(counts)
    reach = STUDENT_T.quantile((1 + level) / 2, counts - 1.0) * errors
    return np.column_stack([means - reach, means, means + reach])


def _compared(
    ctx: Interpreter,
    panels: dict[str, Array],
    names: list[str],
    level: float,
    dots: Dots,
    **usual: Any,
) -> List:
    """Boxes, densities, or means with their confidence intervals."""
    kind = ctx.site.name.split(".")[0]
    if kind == "dotplot":
        panels = {metric: _intervals(scores, level) for metric, scores in panels.items()}
        usual |= {
            "type": "o",
            "col": COLOURS[0],
            "pch": 16,
            "sub": f"Confidence Level: {level:.3g}",
        }
    return _by_name(kind, panels, names, named_only(ctx, dots), **usual)


@r_function("bwplot.resamples", "dotplot.resamples", "densityplot.resamples")
def plot_resamples(
    ctx: Interpreter,
    site: CallSite,
    x: List,
    data: Unsupported = None,
    models: list[str] | None = None,
    metric: list[str] | None = None,
    conf_level: float = 0.95,
    *,
    dots: Dots,
) -> List:
    """A panel for each metric, with the models in the order of the first."""
    found = Fields(x)
    metrics, names = metric or found.many("metrics"), models or found.many("models")
    if not metrics or not names:
        raise RError("'x' must come from resamples()")
    if not site.name.startswith("density"):
        names = [
            names[k] for k in np.argsort(np.nanmean(scores_of(found, metrics[0], names), axis=1))
        ]
    return _compared(
        ctx, {name: scores_of(found, name, names) for name in metrics}, names, conf_level, dots
    )


@r_function("bwplot.diff.resamples", "dotplot.diff.resamples", "densityplot.diff.resamples")
def plot_differences(
    ctx: Interpreter,
    site: CallSite,
    x: List,
    data: Unsupported = None,
    metric: list[str] | None = None,
    *,
    dots: Dots,
) -> List:
    """The differences between every two models."""
    found, is_dots = Fields(x), site.name.startswith("dotplot")
    tables = {
        name: Fields(found["difs"])[name]
        for name in (metric or found.many("metric"))[: 1 if is_dots else None]
    }
    if not tables or not all(map(len, tables.values())):
        raise RError("undefined columns selected")
    names = [name.replace(".diff.", " - ") for name in labels_along(next(iter(tables.values())), 1)]
    panels = {name: numeric_matrix(ctx, table).T for name, table in tables.items()}
    usual = (
        {"abline": {"v": 0, "lty": 2}, "xlab": f"Difference in {next(iter(tables))}"}
        if is_dots
        else {}
    )
    return _compared(ctx, panels, names, found.one("confLevel"), dots, **usual)


@r_function("splom.resamples", rename={"third": "variables", "sixth": "panelRange"})
@r_function("xyplot.resamples", rename={"third": "what", "sixth": "units"})
def plot_against(
    ctx: Interpreter,
    site: CallSite,
    x: List,
    data: Unsupported = None,
    third: Unsupported = None,
    models: list[str] | None = None,
    metric: str | None = None,
    sixth: Unsupported = None,
    *,
    dots: Dots,
) -> List:
    """The models' scores on each resample against each other's."""
    found, is_pair = Fields(x), site.name.startswith("xyplot")
    names = (models or found.many("models"))[: 2 if is_pair else None]
    metric = metric or found.one("metrics")
    if len(names) < 2:
        raise RError("at least two models are needed")
    scores = scores_of(found, metric, names)
    diagonal = {"a": 0, "b": 1, "lty": 2, "col": "darkgrey"}
    usual: dict[str, Any] = {"main": metric, "abline": diagonal}
    if is_pair:
        return trellis(
            "xyplot",
            scores[1],
            scores[0],
            given=named_only(ctx, dots),
            xlab=names[1],
            ylab=names[0],
            **usual,
        )
    return trellis("splom", from_array(scores.T, None, names), given=named_only(ctx, dots), **usual)
