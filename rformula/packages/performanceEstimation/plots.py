"""Plots of an experiment's scores, and critical difference diagrams."""

from rformula.packages.ggplot2.objects import column_mapping
from rformula.packages.performanceEstimation.paired import rank_diagram
from rformula.packages.performanceEstimation.results import Results
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.rank_diagram import draw_rank_diagram
from rformula.printing.reports.experiments import METHOD_TITLES, method_name
from rformula.runtime.binding import CallSite, r_function
from rformula.values import Context, List, RValue, to_value
from rformula.values.frames import make_frame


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


@r_function("CDdiagram.BD", "CDdiagram.Nemenyi", visibility="invisible")
def critical_differences(
    ctx: Context, site: CallSite, r: List, metric: RValue | None = None
) -> None:
    """Draw the workflows' mean ranks, and which of them the rank tests tell apart."""
    found = rank_diagram(r, metric, against_baseline=site.name.endswith("BD"))
    ranks, difference = found.mean_ranks, found.critical_difference
    draw_rank_diagram(current_canvas(ctx), found.workflows, ranks, difference, found.baseline)
