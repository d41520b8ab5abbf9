"""Plots by which to judge imputations. R draws them with lattice; these are base graphics."""

import math
from collections.abc import Iterator

import numpy as np

from rformula.plots.canvas import Canvas, current_canvas
from rformula.plots.scatter import series_plot
from rformula.plots.style import numbers
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.values import (
    Array,
    Context,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    as_list,
)
from rformula.values.factors import is_factor
from rformula.values.frames import row_count
from rformula.values.indexing.extraction import field

_OBSERVED, _IMPUTED = "#006CC2", "#B61A51"
_ROWS_A_PAGE = 3


def _imputed_numbers(x: List) -> Iterator[tuple[str, Array, list[Array]]]:
    """Each numeric column with imputations: its name, its observed values, and each set."""
    for name, sets in as_list(field(x, "imp")).items():
        column, drawn = field(field(x, "data"), name), [numbers(one) for one in as_list(sets).data]
        if row_count(sets) and not is_factor(column) and np.isfinite(drawn).all():
            yield name, numbers(column)[np.isfinite(numbers(column))], drawn


def _divide(canvas: Canvas, panels: int, columns: int | None = None) -> None:
    if not panels:
        raise RError("there are no imputations to plot")
    columns = columns or math.ceil(math.sqrt(panels))
    canvas.divide(min(math.ceil(panels / columns), _ROWS_A_PAGE), columns)
    canvas.set_margins(4, 4, 2, 1)


@r_function("plot.mids", visibility="invisible")
def plot_chains(ctx: Context, x: List) -> None:
    """The mean and spread of each chain's imputations, which should mix and show no trend."""
    means, variances = (as_double(field(x, name)).shaped() for name in ("chainMean", "chainVar"))
    names, canvas = as_list(field(x, "imp")).names or [], current_canvas(ctx)
    shown = [place for place in range(len(names)) if np.isfinite(means[place]).any()]
    steps = np.arange(1.0, means.shape[1] + 1)[:, None]
    with canvas.restoring(whole_page=True):
        _divide(canvas, 2 * len(shown), 2)
        for place in shown:
            for label, values in (("mean", means), ("sd", np.nan_to_num(np.sqrt(variances)))):
                titles = {"main": names[place], "xlab": "Iteration", "ylab": label}
                series_plot(canvas, steps, values[place], type="l", lty=1, **titles)


@r_function("densityplot", "stripplot", generic=True)
def lattice_generic(site: CallSite, x: RValue, dots: LazyDots) -> RValue:
    """Only for what mice gives."""
    raise UnsupportedError(f"rformula's {site.name}() takes only the result of mice()")


@r_function("densityplot.mids", visibility="invisible")
def plot_densities(ctx: Context, x: List) -> None:
    """The density of the observed values in blue, and of each set of imputations in red."""
    panels, canvas = [p for p in _imputed_numbers(x) if len(p[2][0]) > 1], current_canvas(ctx)
    with canvas.restoring(whole_page=True):
        _divide(canvas, len(panels))
        for name, observed, drawn in panels:
            curves = [ctx.call("density", values) for values in (*drawn, observed)]
            across, up = (np.column_stack([numbers(field(c, k)) for c in curves]) for k in "xy")
            colours, widths = [_IMPUTED] * len(drawn) + [_OBSERVED], [1] * len(drawn) + [2.5]
            series_plot(
                canvas,
                across,
                up,
                type="l",
                lty=1,
                col=colours,
                lwd=widths,
                main=name,
                ylab="Density",
            )


@r_function("stripplot.mids", visibility="invisible")
def plot_strips(ctx: Context, x: List, *, pch: RValue | None = None, cex: float = 1) -> None:
    """The observed values in blue for each data set, with its imputations in red."""
    panels, canvas = list(_imputed_numbers(x)), current_canvas(ctx)
    with canvas.restoring(whole_page=True):
        _divide(canvas, len(panels))
        for name, observed, drawn in panels:
            sets = [observed, *(np.append(observed, values) for values in drawn)]
            across = np.concatenate(
                [k + np.linspace(-0.15, 0.15, len(v)) for k, v in enumerate(sets)]
            )
            is_drawn = np.concatenate([np.arange(len(values)) >= len(observed) for values in sets])
            colours = np.array([_OBSERVED, _IMPUTED], object)[is_drawn.astype(int)]
            labels = {"main": name, "xlab": "Imputation number", "ylab": ""}
            ctx.call(
                "plot", across, np.concatenate(sets), col=colours, pch=pch or 1, cex=cex, **labels
            )
