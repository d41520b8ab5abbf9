"""The unit of parallel work: workflows that share their fitting, on one split."""

import pickle
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from rformula.models.learner import Variant, find_learner
from rformula.resampling.splits import Split, Start, restart
from rformula.resampling.workflows import Fold, ModelWorkflow, Outcome
from rformula.values import Call, Context, List, RError

Remark = Callable[[Any], None]
"""Repeats a warning or a piece of output in the user's session, which it is called with."""


class SideSession(Protocol):
    """A session for one thread, which keeps what it would have told the user."""

    ctx: Context

    def active(self) -> AbstractContextManager[None]:
        """Inside, R code may run, and whatever goes wrong comes out as an RError."""

    def take_remarks(self) -> list[Remark]: ...


class Report(NamedTuple):
    result: Outcome | RError
    remarks: list[Remark]


def fit_together(
    ctx: Context, workflows: Sequence[ModelWorkflow], fold: Fold
) -> tuple[Fold, list[Variant], float]:
    """The prepared fold, a fit for each workflow, and the seconds that fitting took.

    Workflows that hold the very same spec get the same fit.
    """
    if prepare := workflows[0].prepare:
        fold = prepare(ctx, fold)
    specs = [workflow.spec for workflow in workflows]
    distinct = list({id(spec): spec for spec in specs}.values())
    bound = [s if (s.base or s).formula else s.with_formula(fold.formula) for s in distinct]
    began = time.perf_counter()
    variants = find_learner(specs[0].learner).fit_variants(ctx, bound, fold.train)
    if len(distinct) < len(specs):
        by_spec = dict(zip(map(id, distinct), variants, strict=True))
        variants = [by_spec[id(spec)] for spec in specs]
    return fold, variants, time.perf_counter() - began


def assess(
    ctx: Context, workflow: ModelWorkflow, variant: Variant, fold: Fold, fit_seconds: float
) -> Outcome:
    ctx.random.state = variant.stream
    began = time.perf_counter()
    value = workflow.assess(ctx, variant.fit, fold)
    return Outcome(value, fit_seconds, time.perf_counter() - began)


class _Unpacked(dict[bytes, tuple[Call, list[ModelWorkflow]]]):
    """A session's own copies of plans: R code caches its compiled form, so threads share none."""


@dataclass(frozen=True, eq=False)
class Job:
    session: Callable[[], SideSession]
    """Gives the calling thread's."""
    plan: bytes
    """The pickled formula and workflows."""
    data: List
    splits: Sequence[tuple[Split, Start]]
    """Several only where each goes on from the last one's stream; they have one workflow."""

    def __call__(self) -> list[list[Report]]:
        """By split, up to one that fails, and then by workflow."""
        session, reports = self.session(), []
        plans = session.ctx.state(_Unpacked)
        if self.plan not in plans:
            plans[self.plan] = pickle.loads(self.plan)
        formula, workflows = plans[self.plan]
        for split, start in self.splits:
            fold = Fold.of(formula, self.data, split)
            reports.append(list(_run(session, workflows, fold, start)))
            if isinstance(reports[-1][0].result, RError):
                break
        return reports


def _run(
    session: SideSession, workflows: Sequence[ModelWorkflow], fold: Fold, start: Start
) -> Iterator[Report]:
    ctx = session.ctx
    restart(ctx.random, start)
    try:
        with session.active():
            prepared, variants, seconds = fit_together(ctx, workflows, fold)
    except RError as error:
        remarks = session.take_remarks()
        if len(workflows) == 1:
            yield Report(workflows[0].tolerated(_detached(error)), remarks)
        else:  # it may be the fault of one alone
            for workflow in workflows:
                yield from _run(session, [workflow], fold, start)
        return
    remarks = session.take_remarks()
    for workflow, variant in zip(workflows, variants, strict=True):
        result: Outcome | RError
        try:
            with session.active():
                result = assess(ctx, workflow, variant, prepared, seconds)
        except RError as error:
            result = workflow.tolerated(_detached(error))
        yield Report(result, remarks + session.take_remarks())


def _detached(error: RError) -> RError:
    """The error as the user's session has yet to see it."""
    fresh = type(error)(error.message, hint=error.hint)
    fresh.__cause__ = error.__cause__
    return fresh
