"""Plots of clusterings and principal components."""

from typing import Any, Literal

import numpy as np

from rformula.packages.graphics.arguments import call_with, dimension_names, options, written
from rformula.plots.axes import axis
from rformula.plots.canvas import current_canvas
from rformula.plots.primitives import arrows, rect, text
from rformula.plots.scales import finite_range, widened
from rformula.plots.scatter import nth, plot_frame, scatter_plot
from rformula.plots.style import numbers, with_defaults
from rformula.plots.trees.branches import dendrogram
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import Call, Double, List, Logical, Promise, RError, RValue, as_character
from rformula.values.indexing.extraction import field

Value = RValue | None


@r_function("plot.hclust", visibility="invisible", lacks=["check"])
def plot_hclust(
    ctx: Interpreter, x: List, labels: Value = None, hang: float = 0.1, *, dots: Dots
) -> None:
    """Draw the dendrogram of a clustering."""
    heights, order = (numbers(field(x, part)) for part in ("height", "order"))
    merge = numbers(field(x, "merge")).astype(int).reshape(2, -1).T
    names: Any = labels or field(x, "labels")
    names = (
        None if isinstance(names, Logical) else names if len(names) else np.arange(len(order)) + 1
    )
    if names is not None and len(names) != len(order):
        raise RError("invalid dendrogram input")
    usual, call = {"main": "Cluster Dendrogram", "ylab": "Height"}, field(x, "call")
    if isinstance(call, Call) and call.args:
        method = as_character(field(x, "method")).data[0]
        usual |= {"xlab": deparse_line(call.args[0]), "sub": f'{call.name} (*, "{method}")'}
    pars = usual | options(ctx, dots, framed=True)
    dendrogram(current_canvas(ctx), merge, heights, order, names, hang, **pars)


@r_function("rect.hclust", visibility="invisible")
def cluster_boxes(
    ctx: Interpreter,
    tree: List,
    k: int | None = None,
    *,
    h: float | None = None,
    border: Value = None,
) -> List:
    """Frame the clusters on a dendrogram, and give their members from left to right."""
    heights = numbers(field(tree, "height"))[::-1]
    if (k is None) == (h is None):
        raise RError("specify exactly one of 'k' and 'h'")
    k = max(int((heights >= h).sum()) + 1, 2) if h is not None else k or 0
    if not 2 <= k <= len(heights):
        raise RError(f"k must be between 2 and {len(heights)}")
    clusters, canvas = ctx.call("cutree", tree, k), current_canvas(ctx)
    across = numbers(clusters)[numbers(field(tree, "order")).astype(int) - 1]
    starts = np.flatnonzero(np.diff(across, prepend=0))
    right, top = np.r_[starts[1:], len(across)] + 0.33, heights[k - 2 : k].mean()
    rect(canvas, starts + 0.66, canvas.limits.bottom, right, top, border=border or 2, xpd=True)
    return List.of([ctx.call("which", ctx.call("==", clusters, x)) for x in across[starts]])


@r_function("screeplot", "plot.prcomp", "plot.princomp", visibility="invisible")
def scree_plot(
    ctx: Interpreter,
    x: Promise,
    npcs: int = 10,
    type: Literal["barplot", "lines"] = "barplot",
    *,
    dots: Dots,
) -> None:
    """The variances of the first components."""
    variances = ctx.call("head", ctx.call("^", field(x.force(), "sdev"), 2), npcs)
    usual = {"main": written(x), "ylab": "Variances"}
    if type == "barplot":
        call_with(ctx, "barplot", variances, dots=dots, **usual)
    else:
        at, pars = np.arange(len(variances)) + 1, options(ctx, dots, framed=True)
        pars = with_defaults(pars, type="b", frame_plot=False, **usual)
        scatter_plot(current_canvas(ctx), at, variances, x_axis={"at": at}, **pars)


@r_function(
    "biplot", visibility="invisible", lacks=["pc.biplot", "var.axes", "expand", "arrow.len"]
)
def biplot(
    ctx: Interpreter,
    x: List,
    choices: Double | None = None,
    scale: float = 1,
    *,
    xlabs: Value = None,
    ylabs: Value = None,
    dots: Dots,
) -> None:
    """The rows and the variables on two principal components."""
    tables: Any = [x.get("x") or x.get("scores"), x.get("rotation") or x.get("loadings")]
    if None in tables:
        raise RError("the object has no scores and loadings")
    picked = numbers(choices or (1, 2)).astype(int) - 1
    if len(picked) != 2 or not ((picked >= 0) & (picked < tables[0].dim[1])).all():
        raise RError("length of choices must be 2")
    stretch = (numbers(field(x, "sdev"))[picked] * np.sqrt(tables[0].dim[0])) ** scale
    rows, variables = (
        tables[0].shaped()[:, picked] / stretch,
        tables[1].shaped()[:, picked] * stretch,
    )
    limits = widened(finite_range(rows, (0, 0)), 0.05)
    ratio = (
        max(abs(a / b) for a, b in zip(finite_range(variables, (0, 0)), limits, strict=True)) * 1.1
    )
    xlab, ylab = as_character(dimension_names(tables[0], 1)).data[picked]
    pars = with_defaults(options(ctx, dots, framed=True), col=[1, 2], xlab=xlab, ylab=ylab, asp=1)
    with plot_frame(canvas := current_canvas(ctx), limits, limits, pars) as marks:
        for place, (spots, labels) in enumerate([(rows, xlabs), (variables / ratio, ylabs)]):
            names: Any = labels or dimension_names(tables[place], 0)
            own = marks | {name: nth(marks.get(name), place) for name in ("col", "cex")}
            text(
                canvas,
                spots[:, 0],
                spots[:, 1],
                names if len(names) else np.arange(len(spots)) + 1,
                **own | {"xpd": True},
            )
        arrows(canvas, 0, 0, *(0.8 * spots.T), length=0.1, col=own["col"])
        for side in (3, 4):
            ticks = numbers(ctx.call("pretty", np.multiply(canvas.ends(side - 3), ratio)))
            axis(canvas, side, ticks / ratio, ticks, col=own["col"], mgp=(3, 0.6, 0))
