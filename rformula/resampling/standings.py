"""The scores of an experiment as plain data, and what can be said of them across tasks."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from rformula.statistics.ranks import midranks
from rformula.values import NA_REAL, Array, RError
from rformula.values.numerics.summation import mean, median, quantiles, standard_deviation, total

STATISTICS = ("avg", "std", "med", "iqr", "min", "max", "invalid")


def summarise(scores: Array) -> Array:
    """A row for each of `STATISTICS`, from a row for each iteration. Missing scores are counted."""
    return np.array([_summary(column) for column in scores.T]).reshape(-1, len(STATISTICS)).T


def _summary(scores: Array) -> list[float]:
    valid = scores[~np.isnan(scores)]
    if not len(valid):
        return [np.nan, NA_REAL, NA_REAL, NA_REAL, np.inf, -np.inf, len(scores)]
    lower, upper = quantiles(valid, [0.25, 0.75])
    centre = [mean(valid), standard_deviation(valid), median(valid), upper - lower]
    return [*centre, valid.min(), valid.max(), len(scores) - len(valid)]


@dataclass(frozen=True, eq=False)
class Scores:
    tasks: list[str]
    workflows: list[str]
    metrics: list[str]
    values: list[list[Array]]
    """By task and workflow: a row for each iteration, and a column for each metric."""

    @cached_property
    def _summaries(self) -> Array:
        return np.array([[summarise(scores) for scores in task] for task in self.values])

    def statistic(self, name: str) -> Array:
        """One of `STATISTICS`, by task, workflow and metric."""
        found: Array = self._summaries[:, :, STATISTICS.index(name)]
        return found

    def estimates(self, name: str) -> Array:
        """The same for ranking: NA where a workflow has no valid score."""
        is_void = self.statistic("min") > self.statistic("max")
        return np.where(is_void & (name != "invalid"), NA_REAL, self.statistic(name))

    def long_table(self) -> dict[str, Array]:
        """Columns Task, Workflow, nrIt, Metric and Score, with a row for each score."""
        sizes = [scores.size for task in self.values for scores in task]
        blocks = [scores for task in self.values for scores in task]
        tasks, workflows, metrics = (
            np.array(names, object) for names in (self.tasks, self.workflows, self.metrics)
        )
        iterations = [np.tile(np.arange(1, len(scores) + 1), len(metrics)) for scores in blocks]
        return {
            "Task": np.repeat(np.repeat(tasks, len(workflows)), sizes),
            "Workflow": np.repeat(np.tile(workflows, len(tasks)), sizes),
            "nrIt": np.concatenate(iterations),
            "Metric": np.concatenate([np.repeat(metrics, len(scores)) for scores in blocks]),
            "Score": np.concatenate([scores.ravel("F") for scores in blocks]),
        }


def best_first(estimates: Array, maximise: bool) -> Array:
    """Ties go to the earlier one, and missing estimates come last."""
    return np.argsort(-estimates if maximise else estimates, kind="stable")


def task_ranks(estimates: Array, maximise: bool) -> Array:
    """Within each row, from 1 for the best; missing estimates share the last places."""
    losses = -estimates if maximise else estimates
    return np.array([midranks(np.where(np.isnan(row), np.inf, row)) for row in losses])


class Friedman(NamedTuple):
    """Tests on the workflows' mean ranks over tasks (Demšar 2006, JMLR 7, section 3.2.2)."""

    mean_ranks: Array
    tasks: int
    level: float

    @property
    def chi_squared(self) -> float:
        k = len(self.mean_ranks)
        spread = total(np.square(self.mean_ranks)) - k * (k + 1) ** 2 / 4
        return np.float64(12 * self.tasks / (k * (k + 1)) * spread)

    @property
    def f_statistic(self) -> float:
        """Infinite where all tasks agree, whichever way the difference rounds."""
        most = self.tasks * (len(self.mean_ranks) - 1)
        if math.isclose(most, self.chi_squared, rel_tol=1e-13):
            return math.inf
        return (self.tasks - 1) * self.chi_squared / (most - self.chi_squared)

    @property
    def critical_value(self) -> float:
        from scipy.special import fdtri

        df = len(self.mean_ranks) - 1
        return float(fdtri(df, df * (self.tasks - 1), 1 - self.level))

    def critical_difference(self, *, against_baseline: bool) -> float:
        """Bonferroni and Dunn's against a baseline, or else Nemenyi's among all pairs."""
        from rformula.statistics.distributions.studentized_range import STUDENTIZED_RANGE

        k = len(self.mean_ranks)
        level, means = (self.level / (k - 1), 2) if against_baseline else (self.level, k)
        span = float(STUDENTIZED_RANGE.q(1 - level, means, math.inf, 1))
        return span / math.sqrt(2) * math.sqrt(k * (k + 1) / (6 * self.tasks))


def paired_p_value(test: str, differences: Array) -> float:
    """NA where R's test cannot be made."""
    from rformula.statistics.hypothesis.moments import t_test
    from rformula.statistics.hypothesis.wilcoxon import WilcoxonTest

    differences = differences[~np.isnan(differences)]
    try:
        if test == "t.test":
            fields: Any = t_test(differences, None, "two.sided", 0, 0.95, paired=True)
        else:
            fields = WilcoxonTest(differences, None, "two.sided", paired=True).fields()
    except RError:
        return NA_REAL
    return float(fields["p.value"])
