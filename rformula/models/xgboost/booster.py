"""Boosting round by round, with R's log of evaluations and its early stopping."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from rformula.models.xgboost.library import BoostingData, library
from rformula.values import Array, RError, UnsupportedError

Parameters = Sequence[tuple[str, Any]]
"""A name such as eval_metric may come more than once."""

_LARGEST = np.finfo(np.float32).max
_MAXIMIZED = ("auc", "aucpr", "pre", "map", "ndcg")


class Round(NamedTuple):
    number: int
    scores: dict[str, float]
    """By labels such as "train-rmse"."""
    stops_early: bool


class Schedule(NamedTuple):
    rounds: int
    patience: int | None = None
    """Stop after this many rounds in which the last score did not improve."""
    maximize: bool | None = None

    def is_spent(self, number: int, best: int) -> bool:
        return self.patience is not None and number - best >= self.patience


@dataclass(frozen=True, eq=False)
class Booster:
    native: Any
    names: Sequence[str] | None
    width: int
    rounds: int
    log: Sequence[dict[str, float]]
    best_round: int | None
    """Zero-based; set only with early stopping."""

    def predict(
        self, data: BoostingData, rounds: tuple[int, int] | None = None, **kind: bool
    ) -> Array:
        """Single-precision values as doubles. ``kind`` is the library's own switches."""
        if data.x.shape[1] != self.width:
            raise RError(
                "Number of columns in data must equal to the trained model.",
                hint=f"The data has {data.x.shape[1]}, and the model {self.width}.",
            )
        rounds = rounds or (0, 0 if self.best_round is None else self.best_round + 1)
        if not len(data.x):
            one_row = BoostingData(np.zeros((1, self.width)), None, data.is_categorical)
            return self.predict(one_row, rounds, **kind)[:0]
        if np.isnan(data.missing) and np.isinf(data.x).any():  # which a DMatrix cannot hold
            data = replace(data, x=data.x.clip(-_LARGEST, _LARGEST))
        with library() as xgboost:
            values = self.native.predict(data.native(xgboost), iteration_range=rounds, **kind)
        return np.asarray(values, np.float64)

    def importance(self) -> tuple[Array, Array]:
        """The columns split on, best first, and their shares of gain, cover and splits."""
        if (
            json.loads(self.native.save_config())["learner"]["gradient_booster"]["name"]
            == "gblinear"
        ):
            raise UnsupportedError("rformula's xgb.importance() takes no linear booster")
        with library():
            kinds = ("total_gain", "total_cover", "weight")
            scores = [self.native.get_score(importance_type=kind) for kind in kinds]
        table = np.array([[by_name[name] for by_name in scores] for name in scores[0]])
        table = table.reshape(-1, len(kinds))
        order = np.argsort(-table[:, 0], kind="stable")
        columns = np.array([int(name[1:]) for name in scores[0]], np.int64)
        return columns[order], table[order] / table.sum(axis=0)


@dataclass
class Progress:
    """The scores of each round so far, and with patience the best round."""

    schedule: Schedule
    report: Callable[[Round], object]
    log: list[dict[str, float]] = field(default_factory=list)
    best: int | None = None

    def stops_after(self, scores: dict[str, float]) -> bool:
        if not scores:
            raise RError("no evaluation results")
        number, maximize = len(self.log), self.schedule.maximize
        self.log.append(scores)
        if self.schedule.patience is not None and (
            self.best is None or _loss(scores, maximize) < _loss(self.log[self.best], maximize)
        ):
            self.best = number
        stops = self.best is not None and self.schedule.is_spent(number, self.best)
        self.report(Round(number + 1, scores, stops))
        return stops


def scores_on(native: Any, sets: list[tuple[Any, str]], number: int) -> dict[str, float]:
    pieces = (text.rpartition(":") for text in native.eval_set(sets, number).split("\t")[1:])
    return {label: float(score) for label, _, score in pieces}


def boost(
    parameters: Parameters,
    data: BoostingData,
    schedule: Schedule,
    watched: Mapping[str, BoostingData],
    report: Callable[[Round], object] = lambda _: None,
) -> Booster:
    if schedule.patience is not None and not watched:
        raise RError("For early stopping, 'evals' must have at least one element")
    if "label" not in data.info or not data.x.size:
        raise RError("boosting needs at least one row and one column, with a label for each row")
    progress = Progress(schedule, report)
    with library() as xgboost:
        training = data.native(xgboost)
        # Not the library's own ``evals``, whose names may hold no hyphen.
        sets = [(training if d is data else d.native(xgboost), n) for n, d in watched.items()]

        class Scoring(xgboost.callback.TrainingCallback):  # type: ignore[misc, name-defined]
            def after_iteration(self, model: Any, epoch: int, evals_log: Any) -> bool:
                return bool(sets) and progress.stops_after(scores_on(model, sets, epoch))

        native = xgboost.train(list(parameters), training, schedule.rounds, callbacks=[Scoring()])
    rounds = native.num_boosted_rounds()
    return Booster(native, data.names, data.x.shape[1], rounds, progress.log, progress.best)


def _loss(scores: dict[str, float], maximize: bool | None) -> float:
    label, score = list(scores.items())[-1]
    if maximize is None:
        maximize = label.rpartition("-")[2].partition("@")[0] in _MAXIMIZED
    return -score if maximize else score
