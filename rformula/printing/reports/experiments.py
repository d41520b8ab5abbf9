"""performanceEstimation's reports. Each takes the S4 objects that R code sees."""

from typing import Any

from rformula.printing.concatenation import cat_text
from rformula.printing.style import PrintStyle
from rformula.resampling.standings import STATISTICS, summarise
from rformula.syntax.deparser import deparse
from rformula.values import NULL, Context, List, RValue, Vector, from_array, to_value
from rformula.values.attributes import dimnames_of
from rformula.values.frames import is_frame, row_count
from rformula.values.slots import S4Object

METHOD_TITLES = {
    "CV": "Cross Validation",
    "Holdout": "Hold Out",
    "Bootstrap": "Bootstrap",
    "LOOCV": "Leave One Out",
    "MonteCarlo": "Monte Carlo",
}
WORKFLOW_HINT = (
    "\nTo apply the workflow on some predictive task use the function 'runWorkflow()'. \n"
    "Example: 'runWorkflow(myWFobject,Y ~ .,trainData,testData)'\n"
)
_WRAPPED_AT = 50
_CUT_AT = 20


def _cat(ctx: Context, *items: Any, fill: int | None = None) -> str:
    return cat_text([to_value(item) for item in items], [" "], PrintStyle.of(ctx), fill)


def method_name(plan: S4Object) -> str:
    """The class of an estimation task's method."""
    return str(plan.slot("method").classes[0])


def method_text(ctx: Context, method: S4Object) -> str:
    slot, kind = method.slot, method.classes[0]
    if kind == "MonteCarlo":
        lines = [
            (slot("nReps"), " repetitions Monte Carlo Simulation using:"),
            ("\t seed = ", slot("seed")),
            *(
                (f"\t {part} size = ", size, "x NROW(DataSet)" if size.data[0] < 1 else " cases")
                for part, size in (("train", slot("szTrain")), ("test", slot("szTest")))
            ),
        ]
        return "".join(_cat(ctx, *line, "\n") for line in lines)
    strata = "Stratified " if kind in ("CV", "Holdout") and slot("strat").data[0] else ""
    heading: tuple[Any, ...] = ("LOOCV experiment\n",)
    if kind == "CV":
        heading = strata, slot("nReps"), "x", slot("nFolds"), "- Fold Cross Validation\n"
    elif kind == "Holdout":
        size = float(slot("hldSz").data[0])
        sizes = (100 * (1 - size), "% /", 100 * size, "%") if size < 1 else (size, " cases")
        heading = strata, slot("nReps"), "x", *sizes, "Holdout\n"
    elif kind == "Bootstrap":
        heading = slot("nReps"), " repetitions of ", slot("type"), " Bootstrap experiment\n"
    if slot("dataSplits") is NULL:
        return _cat(ctx, *heading) + _cat(ctx, "\t Run with seed = ", slot("seed"), "\n")
    source = "Run user" if kind == "LOOCV" else "User"
    return f"{_cat(ctx, *heading)}\t {source}-supplied data splits\n"


def plan_text(ctx: Context, plan: S4Object) -> str:
    """Of an EstimationTask."""
    metrics = plan.slot("metrics")
    what = "all metrics of the selected evaluation function"
    if metrics is not NULL:
        what = f" {','.join(metrics.to_list())} "
    return f"Task for estimating {what} using\n{method_text(ctx, plan.slot('method'))}"


def _show_task_details(ctx: Context, task: S4Object) -> None:
    kind = "classification" if task.slot("type").data[0] == "class" else "regression"
    ctx.write(f"\tTask Type         :: {kind} \n")
    ctx.write(_cat(ctx, "\tTarget Feature    ::", task.slot("target"), "\n"))
    ctx.write("\tFormula           :: ")
    ctx.call("print", task.slot("formula"))
    ctx.write("\tTask Data Source  :: ")


def show_task(ctx: Context, task: S4Object) -> None:
    ctx.write(
        _cat(ctx, "Prediction Task Object:\n\tTask Name         ::", task.slot("taskName"), "\n")
    )
    _show_task_details(ctx, task)
    source = task.slot("dataSource")
    if is_frame(source):
        ctx.write(f"internal  {row_count(source)}x{len(source)} data frame.\n")
    else:
        ctx.call("print", source)


def _parameter_texts(ctx: Context, workflow: S4Object) -> list[tuple[str, str]]:
    parameters: List = workflow.slot("pars")
    return [
        (name, _value_text(ctx, value)) for name, value in parameters.items() if value is not NULL
    ]


def _value_text(ctx: Context, value: RValue) -> str:
    items = value if isinstance(value, Vector) else List.of([value])
    texts: Any = ctx.call("paste", items)
    if isinstance(value, List):
        pairs = zip(value.items(), texts.to_list(), strict=True)
        return " ".join(f"{name}={text}" for (name, _), text in pairs)
    return " ".join(texts.to_list())


def workflow_text(ctx: Context, workflow: S4Object) -> str:
    text = _cat(ctx, "Workflow Object:\n\tWorkflow ID       :: ", workflow.slot("name"), "\n")
    text += _cat(ctx, "\tWorkflow Function :: ", workflow.slot("func")) + "\n"
    if not len(workflow.slot("pars")):
        return text
    text += "\t     Parameter values:\n"
    for name, value in _parameter_texts(ctx, workflow):
        is_long = len(value) > _WRAPPED_AT
        shown = _cat(ctx, value.split(" "), fill=_WRAPPED_AT) if is_long else f"{value} \n"
        text += f"\t\t {name}  -> {shown}"
    return text + "\n"


def summary_matrix(estimates: S4Object, rows: int = len(STATISTICS)) -> Vector:
    scores = estimates.slot("iterationsScores")
    metrics = dimnames_of(scores)[1]
    summary = summarise(scores.shaped())[:rows]
    return from_array(summary, STATISTICS[:rows], metrics.to_list() if metrics else None)


def show_estimates(ctx: Context, estimates: S4Object) -> None:
    """Of an EstimationResults, with the package's spelling."""
    ctx.write(plan_text(ctx, estimates.slot("estTask")))
    ctx.write(_cat(ctx, "\nTask    ID :: ", estimates.slot("task").slot("taskName"), "\n"))
    ctx.write(_cat(ctx, "Worflow ID :: ", estimates.slot("workflow").slot("name"), "\n"))
    ctx.write("\nOverview of the Scores Estimates:\n")
    ctx.call("print", summary_matrix(estimates, 2))
    ctx.write("\n")


def show_estimates_summary(ctx: Context, estimates: S4Object) -> None:
    plan, task, workflow = map(estimates.slot, ("estTask", "task", "workflow"))
    title = (METHOD_TITLES | {"LOOCV": "Loocv"})[method_name(plan)]
    ctx.write(f"\n*** Summary of a  {title}  Estimation Experiment ***\n\n{plan_text(ctx, plan)}")
    ctx.write(_cat(ctx, "\n* Predictive Task ID :: ", task.slot("taskName")) + "\n")
    _show_task_details(ctx, task)
    ctx.write(_cat(ctx, deparse(task.slot("dataSource")), "\n"))
    ctx.write(_cat(ctx, "\n* Workflow        ID :: ", workflow.slot("name"), "\n"))
    ctx.write(_cat(ctx, "\tWorkflow Function :: ", workflow.slot("func")) + "\n")
    if len(workflow.slot("pars")):
        ctx.write("\t     Parameter values:\n")
    for name, value in _parameter_texts(ctx, workflow):
        shown = f"{value[:_CUT_AT]}  ..." if len(value) > _CUT_AT else value
        ctx.write(f"\t\t {name}  ->  {shown} \n")
    ctx.write("\n\n* Summary of Score Estimation Results:\n\n")
    ctx.call("print", summary_matrix(estimates))


def comparison_text(ctx: Context, plan: S4Object, tasks: int, workflows: int) -> str:
    return (
        f"\n==  {METHOD_TITLES[method_name(plan)]} Performance Estimation Experiment ==\n\n"
        f"{plan_text(ctx, plan)}\n {workflows}  workflows applied to  {tasks}  predictive tasks\n"
    )


def show_comparison_summary(ctx: Context, plan: S4Object, matrices: List) -> None:
    """``matrices`` is a list by task of lists by workflow."""
    title = METHOD_TITLES[method_name(plan)]
    ctx.write(f"\n== Summary of a  {title} Performance Estimation Experiment ==\n\n")
    ctx.write(f"{plan_text(ctx, plan)}\n* Predictive Tasks ::  {', '.join(matrices.names or ())}\n")
    ctx.write(f"* Workflows  ::  {', '.join(matrices.data[0].names)} \n")
    for task, by_workflow in zip(matrices.names or (), matrices.data, strict=True):
        ctx.write(f"\n-> Task:  {task}")
        for workflow, matrix in by_workflow.items():
            ctx.write(f"\n  *Workflow: {workflow} \n")
            ctx.call("print", matrix)


def experiment_heading(plan: S4Object) -> str:
    title = (METHOD_TITLES | {"LOOCV": "LOOCV"})[method_name(plan)].upper()
    return f"\n\n##### PERFORMANCE ESTIMATION USING  {title}  #####"


def task_heading(name: str) -> str:
    return f"\n\n** PREDICTIVE TASK :: {name}"


def workflow_heading(name: str) -> str:
    return f"\n\n++ MODEL/WORKFLOW :: {name} \n"


def iteration_text(method: str, number: int, first_tested: int, tested: int) -> str:
    """What comes before an iteration; the numbers count from 1."""
    if method == "MonteCarlo":
        return f"Repetition  {number} \n\t start test =  {first_tested} ; test size =  {tested} \n"
    return "Iteration :" * (number == 1) + ("*" if method in ("CV", "LOOCV") else f"  {number}")
