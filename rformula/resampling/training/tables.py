"""The frames of a trained model: its scores, saved predictions and confusion counts."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rformula.resampling.prediction_scores import Scores, confusion_counts
from rformula.resampling.training.candidates import WEIGHT_COLUMN
from rformula.resampling.training.tuning import Trial, Tuning, pooled
from rformula.values import Character, Double, Integer, List, RValue, Vector, as_double, to_value
from rformula.values.factors import levels_of
from rformula.values.frames import make_frame, make_unique


def observed(tuning: Tuning, trial: Trial) -> Vector:
    return tuning.outcome.like(tuning.outcome.data[trial.rows], tuning.outcome.attributes)


def score_columns(scores: Sequence[Scores]) -> dict[str, RValue]:
    return {name: Double.of(one[name] for one in scores) for name in scores[0]}


def parameter_column(tuning: Tuning, places: Any) -> dict[str, RValue]:
    values: Any = to_value(tuning.grid)
    return {tuning.method.parameter: values.like(values.data[np.asarray(places)])}


def _labels(tuning: Tuning, trials: Sequence[Trial], repeats: Any = 1) -> dict[str, RValue]:
    names = np.array([trial.resample for trial in trials], object)
    places = np.repeat([trial.candidate for trial in trials], repeats)
    return parameter_column(tuning, places) | {"Resample": Character(np.repeat(names, repeats))}


def prediction_columns(tuning: Tuning, trial: Trial) -> dict[str, RValue]:
    values, shares = trial.predictions
    rows: dict[str, RValue] = {"rowIndex": Integer.of(trial.rows + 1)}
    columns = {"pred": values, "obs": observed(tuning, trial)} | (
        rows if tuning.method.simplified else {}
    )
    if weights := tuning.data.get(WEIGHT_COLUMN):
        columns["weights"] = Double(as_double(weights).data[trial.rows])
    if shares is not None:
        columns |= zip(levels_of(tuning.outcome), map(Double, shares.T.copy()), strict=True)
    return columns | rows


def prediction_frame(
    tuning: Tuning, trials: list[Trial], row_labels: Character | None, is_pooled: bool
) -> List:
    whole = pooled(trials)
    columns = prediction_columns(tuning, whole) | _labels(
        tuning, trials, [len(t.rows) for t in trials]
    )
    if not is_pooled:
        return make_frame(columns)
    del columns["Resample"]
    if row_labels is None or tuning.method.simplified:
        return make_frame(columns)
    return make_frame(columns, Character.of(make_unique(row_labels.data[whole.rows], "")))


def resample_frame(tuning: Tuning, trials: list[Trial], scores: list[Scores]) -> List:
    return _labelled(tuning, trials, score_columns(scores))


def confusion_frame(tuning: Tuning, trials: list[Trial]) -> List:
    counts = [
        confusion_counts(observed(tuning, t), t.predictions.values).ravel("F") for t in trials
    ]
    cells: dict[str, RValue] = {
        f"cell{n}": Double(column) for n, column in enumerate(np.array(counts).T.copy(), 1)
    }
    return _labelled(tuning, trials, cells)


def _labelled(tuning: Tuning, trials: list[Trial], columns: dict[str, RValue]) -> List:
    """The parameter comes first where one fit serves several candidates."""
    labels, parameter = _labels(tuning, trials), tuning.method.parameter
    is_first = len(tuning.fitted_together[0]) > 1
    return make_frame(({parameter: labels[parameter]} if is_first else {}) | columns | labels)
