"""What an experiment is made of: tasks, and the workflows that run on each of their splits."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rformula.formula.language import response_of
from rformula.formula.variables import Scope
from rformula.models.fit import Fit
from rformula.models.spec import ModelSpec
from rformula.resampling.splits import Split, Start
from rformula.syntax.deparser import deparse_line
from rformula.values import Array, Call, Context, Environment, List, RError, RValue, Symbol, Vector
from rformula.values.frames import is_frame, row_count, take_rows
from rformula.values.language import symbols_in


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


def checked_frame(value: RValue, name: str) -> List:
    if not is_frame(value):
        raise RError(f"'{name}' must be a data frame")
    return value


def response_values(ctx: Context, formula: Call, data: List) -> Vector:
    response = response_of(formula)
    if response is None:
        raise RError("the formula has no response")
    env: Any = formula.attr(".Environment")
    values: Any = Scope(ctx, data, env).variable(response, "the response")
    if len(values) != row_count(data):
        raise RError(f"the response '{deparse_line(response)}' needs one value for each row")
    return values if values.dim is None else values.bare()  # type: ignore[no-any-return]


def target_places(formula: Call, data: List) -> list[int]:
    """Of the columns that the response is made from."""
    names = set(symbols_in(response_of(formula) or formula.function))
    return [place for place, name in enumerate(data.names or ()) if name in names]


Arguments = Sequence[tuple[str, RValue]]


def call_by_name(
    ctx: Context, env: Environment, name: str, values: Iterable[RValue], named: Arguments = ()
) -> RValue:
    """``do.call``: the function is the user's if there is one, and code among the values runs."""
    return ctx.evaluate(call_of(name, values, named), env)


def call_of(name: str, values: Iterable[RValue], named: Arguments = ()) -> Call:
    package, _, bare = name.rpartition("::")
    function = Call.to("::", Symbol(package), Symbol(bare)) if package else Symbol(name)
    pairs = [*(("", value) for value in values), *named]
    return Call(function, [value for _, value in pairs], [label for label, _ in pairs])
