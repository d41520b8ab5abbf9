"""Fitting every candidate on every resample, scoring them, and fitting the best to all rows."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rformula.models.fit import Fit
from rformula.models.preprocessing.recipe import Recipe
from rformula.models.spec import ModelSpec
from rformula.resampling.partitions import Rows
from rformula.resampling.prediction_scores import Scores, agreement
from rformula.resampling.runner import run_experiment
from rformula.resampling.splits import Split
from rformula.resampling.training.candidates import (
    Assessment,
    Preparation,
    candidate_spec,
    final_fit,
)
from rformula.resampling.training.grids import OUTCOME, outcome_formula
from rformula.resampling.training.methods import METHODS, Method
from rformula.resampling.workers import Workers
from rformula.resampling.workflows import ModelWorkflow, Predictions, Task
from rformula.values import NA_REAL, Array, Context, List, RError, Vector
from rformula.values.factors import levels_of
from rformula.values.matrices.blas_threads import one_blas_thread
from rformula.values.numerics.summation import one_pass_mean, standard_deviation

_BOOTSTRAP_SHARE = 1 - math.exp(-1)


class Trial(NamedTuple):
    """One candidate on one resample."""

    candidate: int
    resample: str
    rows: Array
    predictions: Predictions


@dataclass(frozen=True)
class Tuning:
    name: str
    spec: ModelSpec
    """With the user's options, but no value of the parameter."""
    data: List
    grid: list[Any]
    preparation: Preparation
    wants_probabilities: bool

    @property
    def method(self) -> Method:
        return METHODS[self.name]

    @cached_property
    def outcome(self) -> Vector:
        found: Vector = self.data.data[(self.data.names or []).index(OUTCOME)]
        return found

    @cached_property
    def fitted_together(self) -> list[list[int]]:
        """The candidates that each fit of a resample serves; the first of each is fitted."""
        if self.method.simplified is None:
            return [[place] for place in range(len(self.grid))]
        return [self.by_simplicity[::-1]]

    @cached_property
    def by_simplicity(self) -> list[int]:
        places = range(len(self.grid))
        return sorted(places, key=self.grid.__getitem__, reverse=self.method.largest_is_simplest)

    def _preparation(self, value: Any) -> Preparation:
        return replace(self.preparation, intercept=self.method.parameter != "intercept" or value)

    def trials(
        self, workers: Workers, ctx: Context, training: Rows, held_out: Rows, seeds: list[Array]
    ) -> Iterator[Trial]:
        """Resample by resample. A fit that fails is warned of, and predicts NA."""
        pairs = zip(training.items(), held_out.values(), strict=True)
        splits = [Split(rows, test, None, name) for (name, rows), test in pairs]
        levels, workflows = tuple(levels_of(self.outcome)), []
        for number, places in enumerate(self.fitted_together):
            value, *simpler = (self.grid[place] for place in places)
            workflow = ModelWorkflow(
                f"{self.method.parameter}={value}",
                candidate_spec(self.method, self.spec, value),
                Assessment(self.name, levels, self.wants_probabilities, tuple(simpler)),
                self._preparation(value),
                [int(some[number]) for some in seeds[: len(splits)]],
                may_fail=True,
            )
            workflows.append(workflow)
        task = Task(self.name, outcome_formula(ctx.global_env), self.data, splits, workflows)
        with one_blas_thread():  # the folds already use every core
            by_workflow = run_experiment(workers, ctx, [task])[0]
        for split, outcomes in zip(splits, zip(*by_workflow, strict=True), strict=True):
            for places, workflow, outcome in zip(
                self.fitted_together, workflows, outcomes, strict=True
            ):
                found = outcome.value
                if isinstance(found, RError):
                    ctx.warn(
                        f"model fit failed for {split.label}: {workflow.name} Error : "
                        f"{found.message}\n"
                    )
                    found = [self._unknown(len(split.test))] * len(places)
                for place, predictions in zip(places, found, strict=True):
                    yield Trial(place, split.label, split.test, predictions)

    def _unknown(self, count: int) -> Predictions:
        values = type(self.outcome).missing(count).with_attributes(self.outcome.attributes)
        shape = count, len(levels_of(self.outcome))
        shares = np.full(shape, NA_REAL) if self.wants_probabilities else None
        return Predictions(values.with_names(None), shares)

    def fit(self, ctx: Context, value: Any) -> tuple[Fit, Recipe | None]:
        fold, recipe = self._preparation(value).learn(ctx, self.data)
        spec = self.spec.with_formula(fold.formula)
        return final_fit(ctx, self.method, spec, value, fold.train), recipe

    def out_of_bag_scores(self, ctx: Context, seeds: Array) -> Iterator[Scores]:
        if not self.method.has_out_of_bag:
            raise RError("Out of bag estimates are not implemented for this model")
        for value, seed in zip(self.grid, seeds, strict=False):
            ctx.random.seed(int(seed))
            found = self.fit(ctx, value)[0].out_of_bag  # type: ignore[attr-defined]
            if found.confusion is not None:
                yield agreement(found.confusion[:, :-1])
            else:
                yield {"RMSE": math.sqrt(found.errors[-1, 0]), "Rsquared": found.explained[-1]}


def pooled(trials: list[Trial]) -> Trial:
    """One candidate's trials as one."""
    values, shares = zip(*(trial.predictions for trial in trials), strict=True)
    joined = Predictions(
        values[0].like(np.concatenate([some.data for some in values]), values[0].attributes),
        None if shares[0] is None else np.concatenate(shares),
    )
    return trials[0]._replace(rows=np.concatenate([t.rows for t in trials]), predictions=joined)


def averaged(scores: list[Scores], apparent: Scores | None = None) -> Scores:
    """Means and standard deviations; with the ``apparent`` scores, Efron's .632 estimates."""
    columns = {name: np.array([one[name] for one in scores], float) for name in scores[0]}
    known = {name: values[~np.isnan(values)] for name, values in columns.items()}
    means = {name: one_pass_mean(x) if len(x) else np.nan for name, x in known.items()}
    summary = means | {f"{name}SD": standard_deviation(x) for name, x in known.items()}
    for name, value in (apparent or {}).items():
        summary[name] = _BOOTSTRAP_SHARE * means[name] + (1 - _BOOTSTRAP_SHARE) * value
        summary[f"{name}Apparent"] = value
    return summary


def _within(losses: Array, limit: float) -> int | None:
    return None if np.isnan(losses - limit).any() else int(np.argmax(losses <= limit))


SELECTIONS: dict[str, Callable[[Array, Array, float], int | None]] = {
    "best": lambda losses, _, __: int(np.nanargmin(losses)),
    "oneSE": lambda losses, spreads, count: _within(
        losses, np.nanmin(losses) + spreads[np.nanargmin(losses)] / math.sqrt(count)
    ),
    "tolerance": lambda losses, _, percent: _within(
        losses, np.nanmin(losses) + abs(np.nanmin(losses)) * percent / 100
    ),
}
"""The place to choose among losses, simplest model first, from their spreads and one number."""
