"""Boosting round by round, with R's log of evaluations and its early stopping."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rformula.models.xgboost.library import BoostingData, library
from rformula.values import Array, RError

Parameters = Sequence[tuple[str, Any]]
"""A name such as eval_metric may come more than once."""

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
        with library() as xgboost:
            values = self.native.predict(data.native(xgboost), iteration_range=rounds, **kind)
        return np.asarray(values, np.float64)

    def importance(self) -> tuple[Array, Array]:
        """The columns split on, best first, and their shares of gain, cover and splits."""
        with library():
            kinds = ("total_gain", "total_cover", "weight")
            scores = [self.native.get_score(importance_type=kind) for kind in kinds]
        table = np.array([[by_name[name] for by_name in scores] for name in scores[0]])
        table = table.reshape(-1, len(kinds))
        order = np.argsort(-table[:, 0], kind="stable")
        columns = np.array([int(name[1:]) for name in scores[0]], np.int64)
        return columns[order], table[order] / table.sum(axis=0)


class Run:
    """A booster under way, and the data that it is scored on."""

    def __init__(
        self, parameters: Parameters, data: BoostingData, watched: Mapping[str, BoostingData]
    ) -> None:
        if "label" not in data.info or not data.x.size:
            raise RError(
                "boosting needs at least one row and one column, with a label for each row"
            )
        with library() as xgboost:
            self.training = training = data.native(xgboost)
            self.sets = [
                (training if d is data else d.native(xgboost), n) for n, d in watched.items()
            ]
            self.native = xgboost.Booster(list(parameters), [training, *(m for m, _ in self.sets)])

    def advance(self, number: int) -> dict[str, float]:
        """Add the zero-based round, and give the scores after it."""
        with library():
            self.native.update(self.training, number)
            texts = self.native.eval_set(self.sets, number).split("\t")[1:] if self.sets else ()
        pieces = (text.rpartition(":") for text in texts)
        return {label: float(score) for label, _, score in pieces}


def follow(
    schedule: Schedule,
    advance: Callable[[int], dict[str, float]],
    report: Callable[[Round], object],
) -> tuple[list[dict[str, float]], int | None]:
    """Go through the rounds. Gives the scores of each, if any, and with patience the best round."""
    log, best, best_score = [], None, np.inf
    for number in range(schedule.rounds):
        if not (scores := advance(number)):
            continue
        log.append(scores)
        stops = False
        if schedule.patience is not None:
            if (score := _loss(scores, schedule.maximize)) < best_score or best is None:
                best, best_score = number, score
            stops = number - best >= schedule.patience
        report(Round(number + 1, scores, stops))
        if stops:
            break
    return log, best


def boost(
    parameters: Parameters,
    data: BoostingData,
    schedule: Schedule,
    watched: Mapping[str, BoostingData],
    report: Callable[[Round], object] = lambda _: None,
) -> Booster:
    if schedule.patience is not None and not watched:
        raise RError("For early stopping, 'evals' must have at least one element")
    run = Run(parameters, data, watched)
    log, best = follow(schedule, run.advance, report)
    return Booster(
        run.native, data.names, data.x.shape[1], run.native.num_boosted_rounds(), log, best
    )


def _loss(scores: dict[str, float], maximize: bool | None) -> float:
    label, score = list(scores.items())[-1]
    if maximize is None:
        maximize = label.rpartition("-")[2].partition("@")[0] in _MAXIMIZED
    return -score if maximize else score
