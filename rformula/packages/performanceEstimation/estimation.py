"""Running an experiment: from the package's objects to the runner, and back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from rformula.models.predictors import number_labels
from rformula.packages.performanceEstimation.methods import splitter
from rformula.packages.performanceEstimation.results import comparison_results
from rformula.packages.performanceEstimation.scoring import TIME_METRICS, Scorer
from rformula.packages.performanceEstimation.standard import as_model_workflow
from rformula.packages.performanceEstimation.tasks import checked, task_data
from rformula.packages.performanceEstimation.workflows import run_on
from rformula.printing.reports import experiments as report
from rformula.resampling.estimation import blended, resubstitution
from rformula.resampling.runner import experiment, failure_place
from rformula.resampling.workflows import (
    Fold,
    FunctionWorkflow,
    ModelWorkflow,
    Outcome,
    Task,
    Workflow,
    response_values,
)
from rformula.runtime.binding import CallSite, Interpreter, r_function
from rformula.runtime.side_sessions import workers_of
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Environment,
    List,
    RError,
    RValue,
    from_array,
)  # fmt: skip
from rformula.values.frames import row_labels
from rformula.values.slots import S4Object

_METHOD_OF = {
    "cvEstimates": "CV", "hldEstimates": "Holdout", "bootEstimates": "Bootstrap",
    "loocvEstimates": "LOOCV", "mcEstimates": "MonteCarlo",
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Experiment:
    interpreter: Interpreter
    env: Environment
    plan: S4Object
    is_silent: bool = False
    shows_iterations: bool = True

    def run(
        self, tasks: Sequence[S4Object], workflows: Sequence[S4Object], *, headings: bool = True
    ) -> list[list[S4Object]]:
        """An EstimationResults for each task and workflow."""
        ctx, results = self.interpreter, []
        prepared = [self._task(task, workflows) for task in tasks]
        self._say(report.experiment_heading(self.plan) * headings)
        with experiment(workers_of(ctx), ctx, [job for job, _ in prepared]) as outcomes:
            for task, (job, scorer) in zip(tasks, prepared, strict=True):
                self._say(report.task_heading(job.name) * headings)
                row = []
                for workflow, runnable in zip(workflows, job.workflows, strict=True):
                    self._say(report.workflow_heading(runnable.name) * headings)
                    self._say(report.plan_text(ctx, self.plan))
                    slots = self._estimates(job, runnable, scorer, outcomes)
                    row.append(
                        S4Object.of(
                            "EstimationResults", {"task": task, "workflow": workflow} | slots
                        )
                    )
                results.append(row)
        return results

    def _say(self, text: str) -> None:
        if not self.is_silent:
            self.interpreter.write(text)

    @property
    def _is_blended(self) -> bool:
        method = self.plan.slot("method")
        return bool(method.inherits("Bootstrap")) and method.slot("type").data[0] == ".632"

    def _task(self, task: S4Object, workflows: Sequence[S4Object]) -> tuple[Task, Scorer]:
        ctx, formula = self.interpreter, task.slot("formula")
        data = task_data(ctx, task)
        response = response_values(ctx, formula, data).with_attr("names", row_labels(data))
        splits = splitter(self.plan.slot("method")).splits(response, ctx.random.sample_kind)
        splits = [resubstitution(len(response))] * self._is_blended + splits
        kind = "classification" if task.slot("type").data[0] == "class" else "regression"
        scorer = Scorer(ctx, self.env, self.plan, f"{kind}Metrics", response)
        is_timed = not TIME_METRICS.keys().isdisjoint(scorer.metrics or ())
        runnables = [self.runnable(workflow, task) for workflow in workflows]
        timed = [
            replace(w, is_timed=is_timed) if isinstance(w, ModelWorkflow) else w for w in runnables
        ]
        return Task(task.slot("taskName").data[0], formula, data, splits, timed), scorer

    def runnable(self, workflow: S4Object, task: S4Object) -> Workflow:
        def run(ctx: Context, fold: Fold) -> RValue:
            return run_on(ctx, self.env, workflow, *fold)

        found = as_model_workflow(self.interpreter, self.env, workflow, task.slot("formula"))
        return found or FunctionWorkflow(workflow.slot("name").data[0], run)

    def _iterate(
        self, task: Task, workflow: Workflow, outcomes: Iterator[Outcome]
    ) -> list[Outcome]:
        method, held, found = report.method_name(self.plan), list[str](), []
        # A half-written line would be overdrawn by the progress bar, and a spec prints nothing.
        say = held.append if isinstance(workflow, ModelWorkflow) else self._say
        try:
            for number, split in enumerate(task.splits, 1 - self._is_blended):
                if number and self.shows_iterations:
                    first = int(split.test[0]) + 1 if len(split.test) else 0
                    say(report.iteration_text(method, number, first, len(split.test)))
                found.append(next(outcomes))
            say("\n" * self.shows_iterations)
        finally:
            self._say("".join(held))
        return found

    def _estimates(
        self, task: Task, workflow: Workflow, scorer: Scorer, outcomes: Iterator[Outcome]
    ) -> dict[str, RValue]:
        infos, rows, names = [], list[Array](), None
        for split, outcome in zip(
            task.splits, self._iterate(task, workflow, outcomes), strict=True
        ):
            with failure_place(task, workflow, split):
                infos.append(scorer.info(outcome, split))
                scores, names = scorer.scores(infos[-1], split)
                if rows and len(scores) != len(rows[0]):
                    raise RError("the iterations do not all give the same number of scores")
            rows.append(scores)
        table = np.array(rows)
        if self._is_blended:
            table, infos = blended(table[1:], table[0]), infos[1:]
        plan = self.plan
        if names and not plan.slot("evaluator").data[0]:
            plan = plan.with_slot("metrics", Character.of(names))
        matrix = from_array(table, number_labels(len(table)), names)
        return {"estTask": plan, "iterationsScores": matrix, "iterationsInfo": List.of(infos)}


def _objects(given: RValue, name: str, kind: str) -> list[S4Object]:
    items = given.data.tolist() if isinstance(given, List) else [given]
    return [checked(item, name, kind) for item in items or [NULL]]


def _experiment(ctx: Interpreter, site: CallSite, plan: RValue, verbose: bool | None) -> Experiment:
    checked_plan = checked(plan, "estTask", "EstimationTask")
    is_shown = report.method_name(checked_plan) != "LOOCV" if verbose is None else verbose
    return Experiment(ctx, site.env, checked_plan, shows_iterations=is_shown)


@r_function("performanceEstimation", rename={"plan": "estTask"})
def performance_estimation(
    interpreter: Interpreter, site: CallSite, tasks: RValue, workflows: RValue, plan: RValue,
    verbose: bool | None = None, cluster: RValue = NULL,
) -> List:  # fmt: skip
    """Estimate each workflow's scores on each task."""
    del cluster  # the run is parallel with or without it
    chosen = _objects(tasks, "tasks", "PredTask"), _objects(workflows, "workflows", "Workflow")
    return comparison_results(_experiment(interpreter, site, plan, verbose).run(*chosen))


@r_function(
    "cvEstimates",
    "hldEstimates",
    "bootEstimates",
    "loocvEstimates",
    "mcEstimates",
    rename={"plan": "estTask"},
)
def estimates(
    interpreter: Interpreter, site: CallSite, wf: RValue, task: RValue, plan: RValue,
    verbose: bool | None = None, cluster: RValue = NULL,
) -> S4Object:  # fmt: skip
    """Estimate one workflow's scores on one task."""
    del cluster  # the run is parallel with or without it
    trial = _experiment(interpreter, site, plan, verbose)
    checked(trial.plan.slot("method"), "method", _METHOD_OF[site.name])
    pair = [checked(task, "task", "PredTask")], [checked(wf, "wf", "Workflow")]
    return trial.run(*pair, headings=False)[0][0]
