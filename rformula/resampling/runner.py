"""The one experiment runner: every workflow of every task, on each of the task's splits.

    task = Task("cars", formula, frame, splits, [ModelWorkflow("lm", ModelSpec("lm"))])
    outcomes = run_experiment(workers_of(interpreter), ctx, [task])    # by task, workflow, split

Each fit starts the random stream at a stated place, so the fits can run in any order and on any
number of workers. The caller sees none of that: outcomes, warnings and the first error come in
the order of a plain loop, and a workflow that runs the user's R code does run in that loop.
"""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

from rformula.models.spec import ModelSpec
from rformula.resampling.fitting import Job, Report, assess, fit_together
from rformula.resampling.sharing import shared_groups
from rformula.resampling.splits import Split, Start, restart
from rformula.resampling.workers import ProgressBar, Workers
from rformula.resampling.workflows import (
    Fold,
    FunctionWorkflow,
    ModelWorkflow,
    Outcome,
    Task,
    Workflow,
)
from rformula.values import Context, RError
from rformula.values.frames import row_count

_REHEARSAL_ROWS = 40
_SMALL_CELLS = 10_000


def run_experiment(
    workers: Workers, ctx: Context, tasks: Sequence[Task]
) -> list[list[list[Outcome]]]:
    with experiment(workers, ctx, tasks) as outcomes:
        return [[[next(outcomes) for _ in t.splits] for _ in t.workflows] for t in tasks]


@contextmanager
def experiment(
    workers: Workers, ctx: Context, tasks: Sequence[Task]
) -> Iterator[Iterator[Outcome]]:
    """The outcomes one at a time, splits varying fastest. The session's stream stays as it was."""
    stream, unsaved = ctx.random.state, ctx.random.unsaved
    schedule = _Schedule(workers, ctx, tasks, stream)
    if workers.uses_threads and len(schedule.slots) < 2:
        workers = replace(workers, threads=1)
    if workers.uses_threads:
        schedule.rehearse()
    fits = sum(len(task.workflows) * len(task.splits) for task in tasks)
    are_small = all(len(task.data) * row_count(task.data) <= _SMALL_CELLS for task in tasks)
    reports = workers.results(schedule.jobs(), are_small=are_small)
    try:
        with workers.progress(fits) as bar, closing(reports):
            yield schedule.outcomes(reports, bar)
    finally:
        ctx.random.state, ctx.random.unsaved = stream, unsaved


@contextmanager
def failure_place(task: Task, workflow: Workflow, split: Split) -> Iterator[None]:
    """An error inside keeps R's message, and says in its hint where it arose."""
    try:
        yield
    except RError as error:
        place = f"In task '{task.name}', workflow '{workflow.name}', {split.label}."
        error.hint = f"{place} {error.hint}" if error.hint else place
        raise


class _Slot(NamedTuple):
    """A job, and the places of what it works on."""

    task: int
    workflows: list[int]
    splits: range
    plan: bytes


class _Schedule:
    def __init__(self, workers: Workers, ctx: Context, tasks: Sequence[Task], stream: Start):
        self.workers, self.ctx, self.tasks, self.stream = workers, ctx, tasks, stream
        self.slots = [slot for place in range(len(tasks)) for slot in self._task_slots(place)]
        self.remote = {(slot.task, place) for slot in self.slots for place in slot.workflows}
        self.reports: dict[tuple[int, int, int], Report] = {}
        self.failure = len(tasks), 0
        """The first task and workflow known to fail: later ones need not run."""
        self.sent: list[_Slot] = []
        self.received = 0

    def _task_slots(self, place: int) -> list[_Slot]:
        """Split by split, so that one learner's Python runs beside another's compiled code."""
        task, slots = self.tasks[place], []
        for group in shared_groups(self.ctx, task):
            given = [cast(ModelWorkflow, task.workflows[w]) for w in group]
            specs: dict[ModelSpec, ModelSpec] = {}
            members = [
                replace(w, spec=specs.setdefault(w.spec, w.spec), starts=None) for w in given
            ]
            plan = pickle.dumps((task.formula, members))
            starts = task.starts(task.workflows[group[0]])
            firsts = [n for n, start in enumerate(starts) if n == 0 or start is not None]
            runs = map(range, firsts, [*firsts[1:], len(starts)])
            slots += [_Slot(place, group, run, plan) for run in runs]
        return sorted(slots, key=lambda slot: slot.splits.start)

    def _starts(self, task: Task, workflow: int, splits: range) -> list[Start]:
        own = task.workflows[workflow]
        given = own.starts if isinstance(own, ModelWorkflow) else None
        starts = [task.splits[n].start if given is None else given[n] for n in splits]
        return [self.stream, *starts[1:]] if splits[0] == 0 and starts[0] is None else starts

    def _job(self, slot: _Slot) -> Job:
        task = self.tasks[slot.task]
        starts = self._starts(task, slot.workflows[0], slot.splits)
        splits = [(task.splits[n], start) for n, start in zip(slot.splits, starts, strict=True)]
        return Job(self.workers.session, slot.plan, task.data, splits)

    def rehearse(self) -> None:
        """Fit each learner to a few rows: libraries deadlock if two threads import them at once."""
        firsts = {}
        for slot in reversed(self.slots):
            workflow = cast(ModelWorkflow, self.tasks[slot.task].workflows[slot.workflows[0]])
            firsts[workflow.spec.learner, workflow.prepare] = slot
        for slot in firsts.values():
            job = self._job(slot)
            split, start = job.splits[0]
            rows = np.sort(split.train)[:: len(split.rows) // _REHEARSAL_ROWS + 1]
            few = replace(split, rows=rows, test=rows[:2], holds_out=False)
            replace(job, splits=[(few, start)])()

    def jobs(self) -> Iterator[Job]:
        for slot in self.slots:
            if (slot.task, slot.workflows[0]) <= self.failure:
                self.sent.append(slot)
                yield self._job(slot)

    def outcomes(self, stream: Iterator[list[list[Report]]], bar: ProgressBar) -> Iterator[Outcome]:
        for t, task in enumerate(self.tasks):
            for w, workflow in enumerate(task.workflows):
                for n, split in enumerate(task.splits):
                    outcome = None
                    try:
                        with failure_place(task, workflow, split):
                            if (t, w) in self.remote:
                                outcome = self._awaited((t, w, n), stream, bar)
                            else:
                                outcome = self._run_here(task, w, n)
                                bar.advance(1, beside_output=True)
                    finally:
                        if outcome is None or n == len(task.splits) - 1:
                            bar.hide()
                    yield outcome

    def _awaited(
        self, key: tuple[int, int, int], stream: Iterator[list[list[Report]]], bar: ProgressBar
    ) -> Outcome:
        while key not in self.reports:
            by_split, slot = next(stream), self.sent[self.received]
            self.received += 1
            for n, reports in zip(slot.splits, by_split, strict=False):
                for w, report in zip(slot.workflows, reports, strict=True):
                    self.reports[slot.task, w, n] = report
                    if isinstance(report.result, RError):
                        self.failure = min(self.failure, (slot.task, w))
            bar.advance(len(slot.splits) * len(slot.workflows))
        result, remarks = self.reports.pop(key)
        for remark in remarks:
            remark(self.ctx)
        if isinstance(result, RError):
            raise result
        return result

    def _run_here(self, task: Task, place: int, number: int) -> Outcome:
        ctx, workflow = self.ctx, task.workflows[place]
        restart(ctx.random, self._starts(task, place, range(number, number + 1))[0])
        fold = Fold.of(task.formula, task.data, task.splits[number])
        if isinstance(workflow, FunctionWorkflow):
            return Outcome(workflow.run(ctx, fold))
        try:
            with ctx.trapping_errors() if workflow.may_fail else nullcontext():
                fold, variants, seconds = fit_together(ctx, [workflow], fold)
                return assess(ctx, workflow, variants[0], fold, seconds)
        except RError as error:
            if isinstance(result := workflow.tolerated(error), RError):
                raise
            return result
