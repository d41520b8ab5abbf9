"""``xgb.cv``: a booster for each fold, all advancing together.

This steps them by ``Booster.update``, which the library keeps for itself. Its own ``cv`` reseeds
NumPy's global stream and gives no fold's scores or predictions, and ``train`` takes one fold at a
time, so it could not stop on the folds' mean.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rformula.models.xgboost.booster import Parameters, Progress, Round, Schedule, scores_on
from rformula.models.xgboost.library import BoostingData, library
from rformula.values import NA_REAL, Array
from rformula.values.numerics.summation import one_pass_mean, standard_deviation


class Validation(NamedTuple):
    means: list[dict[str, float]]
    """By round, over the folds."""
    spreads: list[dict[str, float]]
    best_round: int | None
    held_out: Array
    """Each row's prediction by the booster that did not see it."""


def cross_validate(
    parameters: Parameters, data: BoostingData, folds: list[Array], schedule: Schedule,
    report: Callable[[Round, dict[str, float]], object],
) -> Validation:  # fmt: skip
    spreads: list[dict[str, float]] = []
    progress, runs = Progress(schedule, lambda step: report(step, spreads[-1])), []
    with library() as xgboost:
        for place, rows in enumerate(folds):
            others = np.concatenate(folds[:place] + folds[place + 1 :])
            train, test = (data.rows(some).native(xgboost) for some in (others, rows))
            runs.append((xgboost.Booster(list(parameters), [train, test]), train, test))
        for number in range(schedule.rounds):
            scores = []
            for native, train, test in runs:
                native.update(train, number)
                scores.append(scores_on(native, [(train, "train"), (test, "test")], number))
            table = np.array([[*fold.values()] for fold in scores])
            spreads.append(dict(zip(scores[0], standard_deviation(table), strict=True)))
            if progress.stops_after(dict(zip(scores[0], one_pass_mean(table), strict=True))):
                break
        rounds = 0, 0 if progress.best is None else progress.best + 1
        parts = [native.predict(test, iteration_range=rounds) for native, _, test in runs]
    held_out = np.full((len(data.x), parts[0].size // len(folds[0])), NA_REAL)
    for rows, part in zip(folds, parts, strict=True):
        held_out[rows] = part.reshape(len(rows), -1)
    return Validation(progress.log, spreads, progress.best, held_out)
