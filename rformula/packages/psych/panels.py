"""pairs.panels."""

import math
from typing import Any, Literal

import numpy as np

from rformula.packages.graphics.arguments import Value, options
from rformula.packages.graphics.notes import not_followed
from rformula.packages.psych.columns import as_numbers, columns_of
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.correlation_panels import histogram_panel, number_panel, scatter_panel
from rformula.plots.charts.pairs import pairs_plot
from rformula.plots.primitives import polygon
from rformula.plots.scales import finite_range
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import (
    Dots,
    Interpreter,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.statistics.distributions.continuous import STUDENT_T
from rformula.values import Array, Double, RError, RValue
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field

_MARKS = ("pch", "col", "bg", "cex", "lwd")


def _stars(correlation: float, count: int) -> str:
    statistic = abs(correlation) * np.sqrt((count - 2) / np.float64(1 - correlation**2))
    chance = 2 * STUDENT_T.p(statistic, count - 2, lower=False)
    return "*" * sum(chance < level for level in (0.05, 0.01, 0.001))


def _confidence_band(
    ctx: Interpreter, x: Array, y: Array, is_straight: bool, alpha: float, colour: Any
) -> None:
    data, formula = make_frame({"x": Double(x), "y": Double(y)}), ctx.call("as.formula", "y ~ x")
    fit = (
        ctx.call("lm", formula, data) if is_straight else ctx.call("loess", formula, data, degree=1)
    )
    at = np.linspace(*finite_range(x[np.isfinite(x + y)]), 47)
    found = ctx.call("predict", fit, make_frame({"x": Double(at)}), se=True)
    middle, error, df = (numbers(field(found, name)) for name in ("fit", "se.fit", "df"))
    reach = STUDENT_T.quantile(1 - alpha / 2, df) * error
    outline = np.r_[at, at[::-1]], np.r_[middle - reach, (middle + reach)[::-1]]
    polygon(current_canvas(ctx), *outline, col=colour, border=np.nan)


@r_function("pairs.panels", visibility="invisible")
def pairs_panels(
    ctx: Interpreter,
    x: RValue,
    smooth: bool = True,
    scale: bool = False,
    density: bool = True,
    ellipses: bool = True,
    digits: int = 2,
    method: Literal["pearson", "spearman", "kendall"] = "pearson",
    pch: Value = None,
    lm: bool = False,
    cor: bool = True,
    jiggle: bool = False,
    factor: Value = None,
    hist_col: Value = None,
    show_points: bool = True,
    rug: bool = True,
    breaks: Value = None,
    cex_cor: float = 1,
    wt: Unsupported = None,
    smoother: bool = False,
    stars: bool = False,
    ci: bool = False,
    alpha: float = 0.05,
    hist_border: Value = None,
    line_col: Value = None,
    ci_col: Value = None,
    *,
    dots: Dots,
) -> None:
    """Scatter plots below the diagonal, histograms on it, and correlations above it."""
    if jiggle:  # it would draw random numbers
        raise unsupported_argument("pairs.panels", "jiggle", True)
    not_followed(ctx, smoother=smoother or None, factor=factor)
    if len(named := list(columns_of(x))) < 2:
        raise RError("only one column in the argument to 'pairs'")
    names, given = zip(*named, strict=True)
    columns, canvas = [as_numbers(column) for column in given], current_canvas(ctx)
    pars = options(ctx, dots, pairs_plot, also=["main", "xlim", "ylim"])
    marks = with_defaults({name: pars.pop(name) for name in _MARKS if name in pars}, pch=pch or 20)
    table = ctx.call("cor", np.column_stack(columns), use="pairwise.complete.obs", method=method)
    correlations = numbers(table).reshape(len(names), -1)

    def lower(across: int, up: int) -> None:
        fit = "line" if lm else "smooth" if smooth else None
        shown: dict[str, Any] = marks if show_points else marks | {"pch": math.nan}
        correlation = correlations[across, up] if ellipses else None
        if ci and fit:
            _confidence_band(ctx, columns[across], columns[up], lm, alpha, ci_col or "lightblue")
        scatter_panel(
            canvas, columns[across], columns[up], correlation, fit, line_col or "blue", **shown
        )

    def upper(across: int, up: int) -> None:
        value = correlations[across, up]
        count = int(np.isfinite(columns[across] + columns[up]).sum())
        label = "NA" if math.isnan(value) else f"{value:.{min(max(digits, 0), 22)}f}"
        size = cex_cor * (abs(value) if scale and not math.isnan(value) else 1)
        number_panel(canvas, label + (_stars(value, count) if stars else ""), size)

    def diagonal(place: int) -> None:
        values = columns[place][np.isfinite(columns[place])]
        bins = ctx.call("hist", values, breaks=breaks or "Sturges", plot=False)
        curve = ctx.call("density", values) if density and len(values) > 1 else None
        outline = curve and [numbers(field(curve, name)) for name in "xy"]
        edges, heights = (numbers(field(bins, name)) for name in ("breaks", "density"))
        look = {"col": hist_col or "cyan", "border": hist_border}
        histogram_panel(canvas, edges, heights, outline, values if rug else None, **look)

    above = upper if cor or not lm else lower
    pairs_plot(canvas, columns, list(names), lower, above, diagonal, **pars)
