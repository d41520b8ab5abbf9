"""Plots of results. Each gathers its plain data; none draws yet."""

from rformula.packages.performanceEstimation.paired import rank_diagram
from rformula.packages.performanceEstimation.results import Results
from rformula.runtime.binding import CallSite, Interpreter, r_function
from rformula.values import List, RValue


def _not_drawn(interpreter: Interpreter, what: str) -> None:
    interpreter.console.write_error(f"Note: no plot is drawn, as rformula has no {what}\n")


@r_function("plot.ComparisonResults", "plot.EstimationResults", visibility="invisible")
def plot_results(interpreter: Interpreter, x: RValue) -> None:
    Results.of(x).scores().long_table()
    _not_drawn(interpreter, "plot of an experiment's scores")


@r_function("CDdiagram.BD", "CDdiagram.Nemenyi", visibility="invisible")
def critical_differences(
    interpreter: Interpreter, site: CallSite, r: List, metric: RValue | None = None
) -> None:
    """The workflows' mean ranks, and which of them the rank tests tell apart."""
    rank_diagram(r, metric, against_baseline=site.name.endswith("BD"))
    _not_drawn(interpreter, "critical difference diagram")
