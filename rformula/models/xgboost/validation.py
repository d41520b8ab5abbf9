"""``xgb.cv``: a booster for each fold, all advancing together."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rformula.models.xgboost.booster import Parameters, Round, Run, Schedule, follow
from rformula.models.xgboost.library import BoostingData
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
    runs, spreads = [], []
    for place, rows in enumerate(folds):
        train = data.rows(np.concatenate(folds[:place] + folds[place + 1 :]))
        runs.append(Run(parameters, train, {"train": train, "test": data.rows(rows)}))

    def advance(number: int) -> dict[str, float]:
        scores = [run.advance(number) for run in runs]
        table = np.array([[*fold.values()] for fold in scores])
        spreads.append(dict(zip(scores[0], standard_deviation(table), strict=True)))
        return dict(zip(scores[0], one_pass_mean(table), strict=True))

    means, best = follow(schedule, advance, lambda step: report(step, spreads[-1]))
    rounds = 0, 0 if best is None else best + 1
    parts = [run.native.predict(run.sets[1][0], iteration_range=rounds) for run in runs]
    held_out = np.full((len(data.x), parts[0].size // len(folds[0])), NA_REAL)
    for rows, part in zip(folds, parts, strict=True):
        held_out[rows] = part.reshape(len(rows), -1)
    return Validation(means, spreads, best, held_out)
