"""Ranking workflows, and cutting down and joining results."""

from typing import Any

import numpy as np

from rformula.packages.performanceEstimation.results import (
    Results,
    comparison_results,
    metric_labels,
)
from rformula.resampling.standings import STATISTICS, best_first
from rformula.runtime.binding import Dots, r_function
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    as_character,
    from_array,
)  # fmt: skip
from rformula.values.attributes import dimnames_of
from rformula.values.frames import make_frame
from rformula.values.identity import identical
from rformula.values.indexing.subscripts import select_along
from rformula.values.slots import S4Object
from rformula.values.text.patterns import compile_pattern

_RESULTS = {"res": "compRes"}


def directions(maxs: list[bool] | None, metrics: int) -> list[bool]:
    """For each metric, whether higher is better."""
    maxs = [False] if maxs is None else maxs
    if len(maxs) not in (1, metrics) or None in maxs:
        raise RError('"maxs" needs to have the same size as the number of evaluation statistics.\n')
    return maxs * (metrics // len(maxs))


def _estimates(results: Results, statistic: str) -> Array:
    """By task, metric and workflow."""
    if statistic not in STATISTICS:
        raise RError(f"'stat' must be one of {', '.join(STATISTICS)}")
    return results.scores().estimates(statistic).transpose(0, 2, 1)


@r_function("topPerformers", rename=_RESULTS)
def top_performers(
    ctx: Context, res: RValue, maxs: list[bool] | None = None, stat: str = "avg", digs: int = 3
) -> List:
    """For each task and metric, the best workflow and its estimate."""
    results, tables = Results.of(res), []
    higher = directions(maxs, len(results.metrics))
    for estimates in _estimates(results, stat):
        best = [best_first(row, is_max)[0] for row, is_max in zip(estimates, higher, strict=True)]
        rounded = ctx.call("round", estimates[np.arange(len(best)), best], digs)
        names = Character.of([results.workflows[place] for place in best])
        columns = {"Workflow": names, "Estimate": as_character(rounded)}
        tables.append(make_frame(columns, Character.of(results.metrics)))
    return results.by_task(tables)


@r_function("topPerformer", rename=_RESULTS)
def top_performer(res: RValue, metric: str, task: str, max: bool = False, stat: str = "avg") -> Any:
    """The workflow that is best on a task by a metric."""
    results = Results.of(res)
    if metric not in results.metrics:
        raise RError(f'{metric} not estimated in this "ComparisonResults" object.\n')
    if task not in results.tasks:
        raise RError(f'{task} not used in this "ComparisonResults" object.\n')
    row = results.tasks.index(task)
    best = best_first(_estimates(results, stat)[row, results.metrics.index(metric)], max)[0]
    return results.cells[row][best].slot("workflow")


@r_function("rankWorkflows", rename=_RESULTS)
def rank_workflows(
    res: RValue, top: int | None = None, maxs: list[bool] | None = None, stat: str = "avg"
) -> List:
    """For each task and metric, the best workflows in order."""
    results = Results.of(res)
    count, higher = len(results.workflows), directions(maxs, len(results.metrics))
    top = min(5, count) if top is None else top
    if not 1 <= top <= 10**6:
        raise RError("'top' must be a number of workflows")

    def ranking(estimates: Array, is_max: bool) -> List:
        places = np.append(best_first(estimates, is_max), np.full(top, count))[:top]
        names = np.array([*results.workflows, None], object)[places]
        values = np.append(estimates, NA_REAL)[places]
        return make_frame({"Workflow": Character(names), "Estimate": Double(values)})

    by_task = _estimates(results, stat)
    return results.by_task(
        [List.of(map(ranking, task, higher), results.metrics) for task in by_task]
    )


def _chosen(choice: RValue | None, names: list[str], partial: bool, what: str) -> list[int]:
    if choice is None:
        return list(range(len(names)))
    if isinstance(choice, Character) and partial:
        patterns = [compile_pattern(pattern or "NA") for pattern in choice.to_list()]
        places = [n for pattern in patterns for n, name in enumerate(names) if pattern.search(name)]
    else:
        places = select_along(choice, len(names), Character.of(names)).tolist()
    if not places or min(places) < 0:
        raise RError(f"the results have no such {what}", hint=f"They have: {', '.join(names)}.")
    return places


def _with_scores(cell: S4Object, scores: Array, metrics: list[str]) -> S4Object:
    plan, rows = cell.slot("estTask"), dimnames_of(cell.slot("iterationsScores"))[0]
    if plan.slot("metrics") is not NULL:
        cell = cell.with_slot("estTask", plan.with_slot("metrics", Character.of(metrics)))
    return cell.with_slot(
        "iterationsScores", from_array(scores, rows.data if rows else None, metrics)
    )


@r_function("subset.ComparisonResults")
def subset_results(
    x: RValue, tasks: RValue | None = None, workflows: RValue | None = None,
    metrics: RValue | None = None, partial: bool = True,
) -> List:  # fmt: skip
    """Some tasks, workflows or metrics. Strings are regular expressions, if ``partial``."""
    results = Results.of(x)
    columns = _chosen(workflows, results.workflows, partial, "workflow")

    def cut(cell: S4Object) -> S4Object:
        labels = metric_labels(cell)
        kept = _chosen(metrics, labels, partial, "metric")
        scores = cell.slot("iterationsScores").shaped()[:, kept]
        return _with_scores(cell, scores, [labels[place] for place in kept])

    rows = [results.cells[row] for row in _chosen(tasks, results.tasks, partial, "task")]
    return comparison_results([[cut(row[column]) for column in columns] for row in rows])


_AGREEMENTS = {
    "workflows": "use the same workflows",
    "metrics": "estimate the same metrics",
    "tasks": "address the same tasks",
}


@r_function("mergeEstimationRes")
def merge_results(dots: Dots, by: str = "tasks") -> List:
    """Join results along their "tasks", "workflows" or "metrics"."""
    parts = [Results.of(part) for part in dots.values or [NULL]]
    by = {"1": "metrics", "2": "workflows", "3": "tasks"}.get(by, by)
    if not all(identical(part.plan.slot("method"), parts[0].plan.slot("method")) for part in parts):
        raise RError(
            "mergeEstimationRes:: trying to join performance estimation objects with different "
            "estimation settings!"
        )
    if by not in _AGREEMENTS:
        raise RError('mergeEstimationRes:: invalid value on "by" argument!')
    for other, need in _AGREEMENTS.items():
        if other != by and any(getattr(part, other) != getattr(parts[0], other) for part in parts):
            raise RError(f"mergeEstimationRes:: to join by {by} all objects need to {need}!")
    if by == "tasks":
        return comparison_results([row for part in parts for row in part.cells])
    by_task = zip(*(part.cells for part in parts), strict=True)
    if by == "workflows":
        return comparison_results([[cell for row in rows for cell in row] for rows in by_task])
    return comparison_results([list(map(_side_by_side, *rows)) for rows in by_task])


def _side_by_side(*cells: S4Object) -> S4Object:
    tables = [cell.slot("iterationsScores").shaped() for cell in cells]
    if len(set(map(len, tables))) > 1:
        raise RError("mergeEstimationRes:: the objects have different numbers of iterations!")
    labels = [label for cell in cells for label in metric_labels(cell)]
    return _with_scores(cells[0], np.hstack(tables), labels)
