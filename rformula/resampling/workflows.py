"""What an experiment is made of: tasks, and the workflows that run on each of their splits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rformula.models.fit import Fit
from rformula.models.spec import ModelSpec
from rformula.resampling.splits import Split, Start
from rformula.values import Array, Call, Context, List, RError, Vector
from rformula.values.frames import take_rows


class Fold(NamedTuple):
    """The data of one split."""

    formula: Call
    train: List
    test: List

    @classmethod
    def of(cls, formula: Call, data: List, split: Split) -> "Fold":
        return cls(formula, take_rows(data, split.train), take_rows(data, split.test))


class Predictions(NamedTuple):
    values: Vector
    probabilities: Array | None = None
    """A column for each of the response's levels."""


def predictions(ctx: Context, fit: Fit, fold: Fold) -> Predictions:
    return Predictions(fit.predict(ctx, fold.test))


def predictions_and_probabilities(ctx: Context, fit: Fit, fold: Fold) -> Predictions:
    return Predictions(fit.predict(ctx, fold.test), fit.probabilities(ctx, fold.test))


@dataclass(frozen=True, eq=False)
class ModelWorkflow:
    """Prepare a fold, fit a spec to its training rows, and assess the fit.

    It may run in another thread or on another computer, with a session of its own: so it must
    pickle, and its two functions must change nothing but the random stream.
    """

    name: str
    spec: ModelSpec
    """Without a formula it takes the task's."""
    assess: Callable[[Context, Fit, Fold], Any] = predictions
    """What it returns is kept, and the fit is not."""
    prepare: Callable[[Context, Fold], Fold] | None = None
    """Workflows share work only if theirs are equal."""
    starts: Sequence[Start] | None = None
    """One for each split, in place of the splits' own."""
    is_timed: bool = False
    """Whether its time matters, so that it must share no work."""
    needs_session: bool = False
    """Whether its functions run the user's R code, and so must run in turn, in this session."""
    may_fail: bool = False
    """Whether an R error is the value of that one outcome, instead of ending the experiment."""

    def tolerated(self, error: RError) -> "Outcome | RError":
        return Outcome(error) if self.may_fail and error.catchable else error


@dataclass(frozen=True, eq=False)
class FunctionWorkflow:
    """Anything else. It runs in the user's session, one split at a time."""

    name: str
    run: Callable[[Context, Fold], Any]


Workflow = ModelWorkflow | FunctionWorkflow


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    formula: Call
    data: List
    splits: Sequence[Split]
    workflows: Sequence[Workflow]

    def starts(self, workflow: Workflow) -> Sequence[Start]:
        own = workflow.starts if isinstance(workflow, ModelWorkflow) else None
        return [split.start for split in self.splits] if own is None else own


class Outcome(NamedTuple):
    """Of one workflow on one split."""

    value: Any
    fit_seconds: float = 0.0
    assess_seconds: float = 0.0
