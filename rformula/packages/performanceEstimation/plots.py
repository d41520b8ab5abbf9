"""Plots of an experiment's scores, and critical difference diagrams."""

import math
from typing import Any

import numpy as np

from rformula.packages.ggplot2.objects import column_mapping
from rformula.packages.performanceEstimation.paired import RankDiagram, rank_diagram
from rformula.packages.performanceEstimation.results import Results
from rformula.printing.reports.experiments import METHOD_TITLES, method_name
from rformula.runtime.binding import CallSite, r_function
from rformula.values import Array, Context, List, RValue, to_value
from rformula.values.frames import make_frame

_AXIS_ROOM = 0.6
"""Between the axis and the first bar of a diagram; workflows' lines are 1 apart."""


@r_function("plot.ComparisonResults", "plot.EstimationResults")
def plot_results(ctx: Context, x: RValue) -> RValue:
    """A ggplot of the scores: by workflow, or for a single one by iteration."""
    results, call = Results.of(x), ctx.call
    scores = make_frame({k: to_value(v) for k, v in results.scores().long_table().items()})
    title = f"{METHOD_TITLES[method_name(results.plan)]} Performance Estimation Results"
    parts = [call("facet_grid", "Metric ~ Task", scales="free_y")]
    if x.inherits("ComparisonResults"):
        across, labels = "Workflow", ("Alternative Workflows", "Distribution of Statistics Scores")
        upright = call("element_text", angle=90, hjust=1, vjust=0.5)
        parts += [
            call("geom_boxplot"),
            call("geom_jitter", colour="red", alpha=0.25),
            call("theme", **{"axis.text.x": upright}),
        ]
    else:
        across, labels = "nrIt", ("Estimation Iterations", "Metrics Scores")
        formula = call("as.formula", "y ~ 1")
        parts += [
            call("geom_point"),
            call("geom_smooth", method="loess", formula="y ~ x", se=False),
            call("geom_smooth", method="lm", formula=formula, se=False, colour="red"),
        ]
    plot = call("ggplot", scores, column_mapping(ctx, x=across, y="Score"))
    return call("+", plot, List.of([*parts, call("labs", title=title, x=labels[0], y=labels[1])]))


def joined_groups(ranks: Array, difference: float) -> list[tuple[float, float]]:
    """The longest runs of sorted mean ranks that lie less than the difference apart."""
    reach = np.searchsorted(ranks, ranks + difference) - 1
    firsts = np.flatnonzero((reach > np.arange(len(ranks))) & (np.diff(reach, prepend=-1) > 0))
    return [(ranks[first], ranks[reach[first]]) for first in firsts]


def _diagram_layers(ctx: Context, diagram: RankDiagram) -> list[RValue]:
    def note(geom: str, **values: Any) -> RValue:
        return ctx.call("annotate", geom, **values)

    order = np.argsort(diagram.mean_ranks, kind="stable")
    ranks, names = diagram.mean_ranks[order], np.array(diagram.workflows, object)[order]
    count, difference = len(ranks), diagram.critical_difference
    is_better = np.arange(count) < math.ceil(count / 2)
    heights = 1.0 + np.where(is_better, np.arange(count), np.arange(count)[::-1])
    ends, faces = np.where(is_better, 0.0, count + 1.0), np.full(count, "plain", object)
    said = f"Critical Difference = {difference:.1f}"
    if diagram.baseline is None:
        bars = joined_groups(ranks, difference)
        levels = np.linspace(0, _AXIS_ROOM, len(bars) + 1)[1:] * max(len(bars) / 2, 1)
        heights += levels.max(initial=0)
        top, ruler = heights.max() + 1, np.array([count + 1, max(count + 1 - difference, 0)])
        extra = [
            note("line", x=ruler, y=top, linewidth=1),
            note("text", x=count + 1, y=top + 0.2, label=said, hjust=0, vjust=0),
        ]
    else:
        centre = ranks[names == diagram.baseline][0]
        bars = [(max(centre - difference, 0), min(centre + difference, count + 1))]
        levels = np.zeros(1)
        faces[np.abs(ranks - centre) >= difference] = "italic"
        faces[names == diagram.baseline] = "bold"
        extra = [ctx.call("labs", caption=f"{said}; Baseline = {diagram.baseline}")]
    if bars:
        low, high = np.array(bars).T
        extra.append(note("segment", x=low - 0.03, xend=high + 0.03, y=levels, linewidth=1.5))
    colours = ctx.call(ctx.call("scales::hue_pal"), count)
    return [
        note("segment", x=ranks, y=0.0, yend=heights, colour=colours),
        note("segment", x=ranks, xend=ends, y=heights, colour=colours),
        note(
            "text", x=ends, y=heights + 0.1, label=names, hjust=is_better * 1.0, vjust=0,
            fontface=faces, size=3.2,
        ),
        *extra,
    ]  # fmt: skip


@r_function("CDdiagram.BD", "CDdiagram.Nemenyi", visibility="invisible")
def critical_differences(
    ctx: Context, site: CallSite, r: List, metric: RValue | None = None
) -> None:
    """Draw the workflows' mean ranks, and which of them the rank tests tell apart."""
    diagram, call = rank_diagram(r, metric, against_baseline=site.name.endswith("BD")), ctx.call
    count, blank = len(diagram.workflows), call("element_blank")
    parts = [
        call("scale_x_reverse", "Average Rank", breaks=np.arange(1, count + 2, 1 + count // 25)),
        call("scale_y_continuous", None, breaks=None, expand=[0.01, 0, 0.08, 0]),
        call("theme_classic"),
        call("theme", **{"axis.line.y": blank}),
    ]
    call("print", call("+", call("ggplot"), List.of([*_diagram_layers(ctx, diagram), *parts])))
