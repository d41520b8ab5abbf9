"""Scoring a Tuning's trials with the control's functions, and choosing the best candidate."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from rformula.resampling.partitions import Rows
from rformula.resampling.prediction_scores import SUMMARIES, Scores
from rformula.resampling.training import tables
from rformula.resampling.training.candidates import WEIGHT_COLUMN
from rformula.resampling.training.control import Control
from rformula.resampling.training.tuning import SELECTIONS, Trial, Tuning, averaged, pooled
from rformula.resampling.workers import Workers
from rformula.values import (
    NULL,
    Array,
    Builtin,
    Character,
    Context,
    List,
    RError,
    RValue,
    as_character,
    as_double,
    as_integer,
    to_value,
)
from rformula.values.factors import levels_of
from rformula.values.frames import make_frame, row_count, row_labels, take_rows, with_columns
from rformula.values.random.stream import RandomStream
from rformula.values.text.number_text import format_numbers

_REHEARSAL_ROWS = 10
_MOST_CLASSES_COUNTED = 50


class Assessed(NamedTuple):
    results: List
    best_tune: List
    metric: str
    names: list[str]
    predictions: Callable[[], RValue] | None = None
    resample: Callable[[], RValue] | None = None
    confusion: Callable[[], RValue] | None = None

    @classmethod
    def untried(cls, tuning: Tuning, metric: str) -> "Assessed":
        names = ["Accuracy", "Kappa"] if levels_of(tuning.outcome) else ["RMSE", "Rsquared", "MAE"]
        best = make_frame(tables.parameter_column(tuning, [0]))
        results = make_frame(tables.score_columns([dict.fromkeys(names, 0)]) | dict(best.items()))
        return cls(take_rows(results, np.arange(0)), best, metric, names)


def is_maximised(metric: str, given: bool | None) -> bool:
    """R's default, which goes by the metric that is used in the end, not the one asked for."""
    return metric not in ("RMSE", "MAE", "logLoss") if given is None else given


def spend_rehearsal_draws(random: RandomStream, tuning: Tuning) -> None:
    """R tries the summary function on made-up rows, which shows unless a seed is set after."""
    size, classes = len(tuning.outcome), len(levels_of(tuning.outcome))
    few = min(_REHEARSAL_ROWS, size)
    for _ in range(2):
        random.sample(few if classes else size, few)
    random.uniforms(few * classes * tuning.wants_probabilities)
    if tuning.data.get(WEIGHT_COLUMN):
        random.sample(size, few)
    random.sample(size, few)


def _scorer(ctx: Context, tuning: Tuning, function: RValue) -> Callable[[Trial], Scores]:
    if isinstance(function, Builtin) and function.name in SUMMARIES:
        summary = SUMMARIES[function.name]
        return lambda trial: summary(tables.observed(tuning, trial), *trial.predictions)
    levels = tuning.outcome.attr("levels") or Character.missing()

    def score(trial: Trial) -> Scores:
        data = make_frame(tables.prediction_columns(tuning, trial))
        found = as_double(ctx.call(function, data, levels, tuning.name))
        if found.names is None:
            raise RError("The summary function must give named numbers")
        return dict(zip(found.names, found.data.tolist(), strict=True))

    return score


def _choose(
    ctx: Context, control: Control, results: List, metric: str, maximize: bool, count: int
) -> int:
    rule: Any = control.fields.get("selectionFunction") or NULL
    name = str(rule.data[0]) if isinstance(rule, Character) else None
    if name is not None:
        rule = f"caret::{name}" if name in SELECTIONS else ctx.call("match.fun", name)
    more = [count] if name == "oneSE" else []
    chosen = as_integer(ctx.call(rule, results, metric, *more, maximize=maximize)).data
    if len(chosen) != 1 or not 1 <= chosen[0] <= row_count(results):
        raise RError("final tuning parameters could not be determined")
    return int(chosen[0])


def assess(
    ctx: Context,
    workers: Workers,
    tuning: Tuning,
    control: Control,
    rows: tuple[Rows, Rows],
    seeds: list[Array],
    goal: tuple[str, bool | None],
    has_named_rows: bool,
) -> Assessed:
    (metric, maximize), scheme, grid = goal, str(control["method"]).lower(), range(len(tuning.grid))
    trials: list[Trial] = []
    scores: list[Scores] = []
    ascending = sorted(grid, key=tuning.grid.__getitem__)
    if scheme == "oob":
        summaries = list(tuning.out_of_bag_scores(ctx, seeds[0]))
        order, names = list(grid), list(summaries[0])
        columns = tables.score_columns(summaries) | tables.parameter_column(tuning, order)
    else:
        trials, scores, summaries = _resampled(ctx, workers, tuning, control, rows, seeds)
        order, names = ascending, list((scores or summaries)[0])
        columns = tables.parameter_column(tuning, order) | tables.score_columns(
            [summaries[n] for n in order]
        )
    results = make_frame(columns)
    if control["verboseIter"]:
        ctx.write("Aggregating results\n" + "Selecting tuning parameters\n" * (len(grid) > 1))
    if metric not in names:
        ctx.warn(
            f'The metric "{metric}" was not in the result set. {names[0]} will be used instead.'
        )
        metric = names[0]
    if all(np.isnan(summary[metric]) for summary in summaries):
        ctx.write(f"Something is wrong; all the {metric} metric values are missing:\n")
        ctx.call(
            "print",
            ctx.call("summary", make_frame({name: columns[name] for name in names})),
        )
        raise RError("Stopping", call=NULL)
    maximize = is_maximised(metric, maximize)
    simplest_first = [order.index(place) for place in tuning.by_simplicity]
    sorted_results = take_rows(results, np.array(simplest_first))
    place = simplest_first[
        _choose(ctx, control, sorted_results, metric, maximize, len(rows[0])) - 1
    ]
    best = take_rows(make_frame(tables.parameter_column(tuning, order)), np.array([place]))
    results = take_rows(results, np.array([order.index(n) for n in ascending]))
    assessed = Assessed(results, best, metric, names)
    if not trials:
        return assessed
    labels = row_labels(tuning.data) if has_named_rows else None
    return _with_details(ctx, assessed, tuning, control, trials, scores, labels)


def _resampled(
    ctx: Context,
    workers: Workers,
    tuning: Tuning,
    control: Control,
    rows: tuple[Rows, Rows],
    seeds: list[Array],
) -> tuple[list[Trial], list[Scores], list[Scores]]:
    """The trials, the scores of each unless they are pooled, and each candidate's summary."""
    (training, held_out), scheme = rows, str(control["method"]).lower()
    score = _scorer(ctx, tuning, control.fields.get("summaryFunction") or NULL)
    grid = range(len(tuning.grid))
    if control["allowParallel"] is False:
        workers = replace(workers, threads=1, cluster=None)
    if scheme == "boot632":
        whole = {"AllData": np.arange(len(tuning.outcome))}
        training, held_out = whole | training, whole | held_out
    trials = list(tuning.trials(workers, ctx, training, held_out, seeds))
    if control["verboseIter"]:
        fitted = [places[0] for places in tuning.fitted_together]
        ctx.write(_progress_text(tuning.method.parameter, tuning.grid, fitted, list(training)))
    if scheme == "loocv":
        return trials, [], [score(pooled([t for t in trials if t.candidate == n])) for n in grid]
    apparent = {}
    if scheme == "boot632":
        apparent, trials = {t.candidate: score(t) for t in trials[: len(grid)]}, trials[len(grid) :]
    scores = [score(trial) for trial in trials]
    if any(np.isnan(value) for one in scores for value in one.values()):
        ctx.warn("There were missing values in resampled performance measures.")
    by_candidate: list[list[Scores]] = [[] for _ in grid]
    for trial, one in zip(trials, scores, strict=True):
        by_candidate[trial.candidate].append(one)
    return trials, scores, [averaged(by_candidate[n], apparent.get(n)) for n in grid]


def _with_details(
    ctx: Context,
    assessed: Assessed,
    tuning: Tuning,
    control: Control,
    trials: list[Trial],
    scores: list[Scores],
    labels: Character | None,
) -> Assessed:
    """These frames are made when they are first read."""
    saved, returned, best = control["savePredictions"], control["returnResamp"], assessed.best_tune

    def predictions() -> RValue:
        frame = tables.prediction_frame(tuning, trials, labels, not scores)
        return ctx.call("merge", best, frame) if saved == "final" else frame

    def resample() -> RValue:
        frame = tables.resample_frame(tuning, trials, scores)
        if returned == "all":
            return frame
        chosen: Any = ctx.call("merge", best, frame)
        return with_columns(
            chosen, [pair for pair in chosen.items() if pair[0] != tuning.method.parameter]
        )

    is_counted = scores and 0 < len(levels_of(tuning.outcome)) <= _MOST_CLASSES_COUNTED
    return assessed._replace(
        predictions=predictions if saved in (True, "all", "final") or not scores else None,
        resample=resample if scores and returned != "none" else None,
        confusion=(lambda: tables.confusion_frame(tuning, trials)) if is_counted else None,
    )


def _progress_text(parameter: str, grid: list[Any], fitted: list[int], resamples: list[str]) -> str:
    values = [grid[place] for place in fitted]
    is_numeric = not isinstance(values[0], str | bool)
    texts = format_numbers(values, 4) if is_numeric else as_character(to_value(values)).to_list()
    return "".join(
        f"{mark} {name}: {parameter}={text} \n"
        for name in resamples
        for text in texts
        for mark in "+-"
    )
