"""Tests of whether workflows differ."""

from typing import Any, NamedTuple

import numpy as np

from rformula.packages.performanceEstimation.results import Results, place_of
from rformula.packages.performanceEstimation.selection import directions
from rformula.resampling.standings import Friedman, Scores, paired_p_value, task_ranks
from rformula.runtime.binding import r_function
from rformula.values import NA_REAL, Array, Context, List, RError, RValue, from_array
from rformula.values.attributes import dimnames_of
from rformula.values.numerics.summation import mean
from rformula.values.vectors import is_na_real

_TESTS = {"t.test": "Avg", "WilcoxonSignedRank.test": "Med"}


def _paired_table(scores: Scores, metric: int, baseline: int, test: str) -> RValue:
    kind = _TESTS[test]
    order = [baseline, *(place for place in range(len(scores.workflows)) if place != baseline)]
    centres = scores.statistic(kind.lower())[:, order, metric].T
    table = np.full((len(order), 3, len(scores.tasks)), NA_REAL)
    table[:, 0], table[1:, 1] = centres, centres[0] - centres[1:]
    for task, values in enumerate(scores.values):
        gaps = [values[baseline][:, metric] - values[other][:, metric] for other in order[1:]]
        table[1:, 2, task] = [paired_p_value(test, differences) for differences in gaps]
    columns = [f"{kind}Score", f"Diff{kind}Scores", "p.value"]
    return from_array(table, [scores.workflows[place] for place in order], columns, scores.tasks)


def _rank_tests(friedman: Friedman, names: list[str], baseline: int) -> dict[str, Any]:
    rejects = bool(friedman.f_statistic > friedman.critical_value)
    tests: dict[str, Any] = {
        "F.test": {
            "chi": friedman.chi_squared,
            "FF": friedman.f_statistic,
            "critVal": friedman.critical_value,
            "rejNull": rejects,
        }
    }
    if not rejects:
        return tests
    gaps = np.abs(friedman.mean_ranks[:, None] - friedman.mean_ranks)
    among_all = friedman.critical_difference(against_baseline=False)
    against = friedman.critical_difference(against_baseline=True)
    own, others = np.delete(gaps[baseline], baseline), names[:baseline] + names[baseline + 1 :]
    return tests | {
        "Nemenyi.test": {
            "critDif": among_all,
            "rkDifs": from_array(gaps, names, names),
            "signifDifs": from_array(gaps >= among_all, names, names),
        },
        "BonferroniDunn.test": {
            "critDif": against,
            "baseline": names[baseline],
            "rkDifs": from_array(own, others),
            "signifDifs": from_array(own >= against, others),
        },
    }


@r_function("pairedComparisons")
def paired_comparisons(
    ctx: Context, obj: RValue, baseline: RValue | None = None, maxs: list[bool] | None = None,
    p_value: float = 0.05,
) -> dict[str, Any]:  # fmt: skip
    """By metric: paired tests against a baseline on each task, and rank tests over the tasks."""
    scores = Results.of(obj).scores()
    tasks, names, comparisons = scores.tasks, scores.workflows, {}
    if len(names) < 2:
        raise RError("Paired comparisons only make sense with more than one workflow!")
    if not 0 < p_value < 1:
        raise RError("'p.value' must be between 0 and 1")
    if len(tasks) < 2:
        ctx.warn(
            "With less 2 tasks the Friedman, Nemenyi and Bonferroni-Dunn tests are not calculated."
        )
    for metric, is_max in enumerate(directions(maxs, len(scores.metrics))):
        averages = scores.statistic("avg")[:, :, metric]
        ranks = task_ranks(averages, is_max)
        mean_ranks = mean(ranks)
        base = place_of(baseline, names, "workflow") if baseline else int(mean_ranks.argmin())
        found = {
            "setup": {"nTasks": len(tasks), "nWorkflows": len(names)},
            "avgScores": from_array(averages, tasks, names),
            "medScores": from_array(scores.statistic("med")[:, :, metric], tasks, names),
            "rks": from_array(ranks, tasks, names),
            "avgRksWFs": from_array(mean_ranks, names),
            "baseline": names[base],
            **{test: _paired_table(scores, metric, base, test) for test in _TESTS},
        }
        if len(tasks) > 1:
            found |= _rank_tests(Friedman(mean_ranks, len(tasks), p_value), names, base)
        comparisons[scores.metrics[metric]] = found
    return comparisons


def _of_metric(comparisons: List, metric: RValue | None) -> Any:
    found = (
        comparisons.data[place_of(metric, comparisons.names or [], "metric")]
        if len(comparisons)
        else None
    )
    if not isinstance(found, List) or found.get("avgRksWFs") is None:
        raise RError("the result of pairedComparisons() is needed")
    return found


@r_function("signifDiffs")
def significant_differences(
    ctx: Context, ps: List, p_limit: float = 0.05, metrics: RValue | None = None,
    tasks: RValue | None = None,
) -> List:  # fmt: skip
    """By metric, test and task, the baseline and the workflows that differ from it."""
    chosen: Any = ctx.call("[", ps, metrics) if metrics else ps
    results = []
    for place in range(len(chosen)):
        tables, by_test = _of_metric(List.of([chosen.data[place]], ["metric"]), None), {}
        for test in reversed(_TESTS):
            table: Any = ctx.call("[", tables.get(test), True, True, tasks or True, drop=False)
            if not len(table):
                raise RError("'tasks' must choose at least one task")
            labels: Any = dimnames_of(table)
            parts = []
            for sheet in np.moveaxis(table.shaped(), 2, 0):
                kept = (sheet[:, 2] < p_limit) | is_na_real(sheet[:, 2].copy())
                part = from_array(sheet[kept], labels[0].data[kept], labels[1].data)
                parts.append(ctx.call("drop", part))
            by_test[test] = List.of(parts, labels[2].data)
        results.append(List.named(by_test))
    return List.of(results, chosen.names)


class RankDiagram(NamedTuple):
    """What a critical difference diagram shows."""

    workflows: list[str]
    mean_ranks: Array
    critical_difference: float
    baseline: str | None
    """None for Nemenyi's, which compares all pairs."""


def rank_diagram(
    comparisons: List, metric: RValue | None, *, against_baseline: bool
) -> RankDiagram:
    found = _of_metric(comparisons, metric)
    title = "Bonferroni-Dunn" if against_baseline else "Nemenyi"
    test = found.get(f"{title.replace('-', '')}.test")
    if test is None:
        raise RError(f"Results of both the F and {title} tests are required for these diagrams.")
    ranks, baseline = found.get("avgRksWFs"), test.get("baseline")
    return RankDiagram(
        ranks.names, ranks.data, test.get("critDif").data[0], baseline and baseline.data[0]
    )
