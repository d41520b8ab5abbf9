"""The results of experiments: printing them, and getting at their parts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rformula.packages.performanceEstimation.tasks import checked
from rformula.printing.reports import experiments as report
from rformula.resampling.passing import as_written
from rformula.resampling.standings import Scores
from rformula.runtime.binding import Dots, r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    Function,
    List,
    Number,
    RError,
    RValue,
    from_array,
)  # fmt: skip
from rformula.values.attributes import dimnames_of
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import subset
from rformula.values.simplification import simplified
from rformula.values.slots import S4Object


def comparison_results(cells: Sequence[Sequence[S4Object]]) -> List:
    """From EstimationResults by task and workflow."""
    rows = [List.of(row, [c.slot("workflow").slot("name").data[0] for c in row]) for row in cells]
    results = List.of(rows, [row[0].slot("task").slot("taskName").data[0] for row in cells])
    return results.with_attr("class", Character.of(["ComparisonResults"]))


@dataclass(frozen=True, eq=False)
class Results:
    """A ComparisonResults, taken apart."""

    tasks: list[str]
    workflows: list[str]
    cells: list[list[S4Object]]

    @classmethod
    def of(cls, value: RValue) -> "Results":
        if isinstance(value, S4Object) and value.inherits("EstimationResults"):
            value = comparison_results([[value]])
        if not isinstance(value, List) or not value.inherits("ComparisonResults") or not len(value):
            raise RError('an object of class "ComparisonResults" is needed')
        rows: list[Any] = value.data.tolist()
        if not all(isinstance(row, List) and len(row) == len(rows[0]) > 0 for row in rows):
            raise RError("every task of the results must have the same workflows")
        if value.names is None or rows[0].names is None:
            raise RError("the tasks and workflows of the results must have names")
        cells = [
            [checked(cell, "results", "EstimationResults") for cell in row.data] for row in rows
        ]
        return cls(value.names, rows[0].names, cells)

    @property
    def plan(self) -> S4Object:
        plan: S4Object = self.cells[0][0].slot("estTask")
        return plan

    @property
    def metrics(self) -> list[str]:
        return metric_labels(self.cells[0][0])

    def scores(self) -> Scores:
        if any(metric_labels(cell) != self.metrics for row in self.cells for cell in row):
            raise RError("the tasks of the results do not all have the same metrics")
        values = [[cell.slot("iterationsScores").shaped() for cell in row] for row in self.cells]
        return Scores(self.tasks, self.workflows, self.metrics, values)

    def cell(self, workflow: RValue | None, task: RValue | None) -> S4Object:
        row = self.cells[place_of(task, self.tasks, "task")]
        return row[place_of(workflow, self.workflows, "workflow")]

    def by_task(self, items: Sequence[RValue]) -> List:
        return List.of(items, self.tasks)


def metric_labels(cell: S4Object) -> list[str]:
    scores = cell.slot("iterationsScores")
    labels = dimnames_of(scores)[1]
    return labels.to_list() if labels else [str(n + 1) for n in range(scores.dim[1])]


def place_of(choice: RValue | None, names: list[str], what: str) -> int:
    """By name or position; the first by default."""
    if choice is None:
        return 0
    if isinstance(choice, Character) and len(choice) == 1 and choice.data[0] in names:
        return names.index(choice.data[0])
    if isinstance(choice, Number) and len(choice) == 1 and 1 <= choice.data[0] <= len(names):
        return int(choice.data[0]) - 1
    raise RError(f"the results have no such {what}", hint=f"They have: {', '.join(names)}.")


@r_function("print.ComparisonResults", "print.EstimationResults", visibility="invisible")
def print_results(ctx: Context, x: RValue) -> RValue:
    results = Results.of(x)
    if isinstance(x, S4Object):
        report.show_estimates(ctx, x)
    else:
        ctx.write(
            report.comparison_text(ctx, results.plan, len(results.tasks), len(results.workflows))
        )
    return x


@r_function("summary.ComparisonResults", "summary.EstimationResults", visibility="invisible")
def summarise_results(ctx: Context, object: RValue) -> RValue:
    results = Results.of(object)
    if isinstance(object, S4Object):
        report.show_estimates_summary(ctx, object)
        return NULL
    rows = [List.of(map(report.summary_matrix, row), results.workflows) for row in results.cells]
    report.show_comparison_summary(ctx, results.plan, matrices := results.by_task(rows))
    return matrices


@r_function("[.ComparisonResults")
def plain_subset(x: List, dots: Dots) -> RValue:
    return subset(x.with_attr("class", None), dots.values)


@r_function("taskNames")
def task_names(o: RValue) -> list[str]:
    return Results.of(o).tasks


@r_function("workflowNames")
def workflow_names(o: RValue) -> list[str]:
    return Results.of(o).workflows


@r_function("metricNames")
def metric_names(o: RValue) -> Any:
    return Results.of(o).plan.slot("metrics")


@r_function("getScores")
def get_scores(results: RValue, workflow: RValue, task: RValue) -> Any:
    """The scores of a workflow on a task, with a row for each iteration."""
    return Results.of(results).cell(workflow, task).slot("iterationsScores")


@r_function("estimationSummary")
def estimation_summary(results: RValue, workflow: RValue, task: RValue) -> RValue:
    """The mean, spread and range of a workflow's scores on a task."""
    return report.summary_matrix(Results.of(results).cell(workflow, task))


@r_function("getWorkflow")
def get_workflow(var: RValue, obj: RValue) -> Any:
    """The workflow of that name among the results."""
    results = Results.of(obj)
    name = results.workflows[place_of(var, results.workflows, "workflow")]
    if results.workflows.count(name) > 1:
        raise RError(f"the results have more than one workflow '{name}'")
    return results.cell(var, None).slot("workflow")


@r_function("getIterationsInfo")
def iterations_info(
    obj: RValue, workflow: RValue | None = None, task: RValue | None = None,
    rep: int | None = None, fold: int | None = None, it: int | None = None,
) -> RValue:  # fmt: skip
    """What the workflow returned in one iteration, or in all, with the training rows."""
    cell = Results.of(obj).cell(workflow, task)
    infos: List = cell.slot("iterationsInfo")
    if rep is not None or fold is not None:
        folds: Any = cell.slot("estTask").slot("method").attr("nFolds")
        if it is not None or rep is None or (fold is None) != (folds is None):
            raise RError("getIterationsInfo:: give either 'it', or 'rep' and, for CV, 'fold'.\n")
        if fold is not None and not 1 <= fold <= folds.data[0]:
            raise RError(f"getIterationsInfo:: only {int(folds.data[0])} folds available.\n")
        it = rep if fold is None else (rep - 1) * int(folds.data[0]) + fold
    if it is not None and not 1 <= it <= len(infos):
        raise RError(f"getIterationsInfo:: only {len(infos)} iterations available.\n")
    return infos if it is None else infos.element(it - 1)


@r_function("getIterationsPreds", rename={"member": "predComp"})
def iterations_predictions(
    ctx: Context, obj: RValue, workflow: RValue | None = None, task: RValue | None = None,
    rep: int | None = None, fold: int | None = None, it: int | None = None, member: str = "preds",
) -> Any:  # fmt: skip
    """The predictions of one iteration, or of all side by side."""
    found: Any = iterations_info(obj, workflow, task, rep, fold, it)
    if (rep, fold, it) != (None, None, None):
        return found.get(member)
    return simplified(ctx, [info.get(member) or NULL for info in found.data])


@r_function("metricsSummary", rename={"exp_res": "compRes"})
def metrics_summary(
    ctx: Context, exp_res: RValue, summary: Function | None = None, *, dots: Dots
) -> List:
    """For each task, a function of the scores, by default the mean, by metric and workflow."""
    results, tables = Results.of(exp_res), []
    named = [name for name in dots.names if name]
    dots.refuse("metricsSummary", named if summary else ("na.rm", "trim"))
    for row in results.cells:
        function = summary or ctx.call("match.fun", "mean")
        parts = [
            ctx.call("apply", c.slot("iterationsScores"), 2, function, **as_written(dots.named))
            for c in row
        ]
        tables.append(simplified(ctx, parts, Character.of(results.workflows)))
    return results.by_task(tables)


@r_function("results2table")
def results_table(res: RValue) -> List:
    """Every score in a row of its own."""
    columns = Results.of(res).scores().long_table()
    return make_frame({name: from_array(column) for name, column in columns.items()})
