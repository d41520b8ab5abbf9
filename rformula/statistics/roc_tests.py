"""Tests that two ROC curves have the same area. Each gives the fields of an htest."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rformula.statistics.distributions.continuous import NORMAL, STUDENT_T
from rformula.statistics.hypothesis.result import interval, labelled, p_value
from rformula.statistics.roc import delong_variance, placements, rank_area, resampled_areas
from rformula.values import Array, Double
from rformula.values.numerics.summation import standard_deviation
from rformula.values.random.stream import RandomStream

Sample = tuple[Array, Array]
"""The scores of the controls and of the cases."""


def _gap(samples: Sequence[Sample]) -> float:
    return np.float64(rank_area(*samples[0]) - rank_area(*samples[1]))


def paired_delong(samples: Sequence[Sample], alternative: Any, level: float) -> dict[str, Any]:
    first, second = (placements(*sample) for sample in samples)
    gap, spread = _gap(samples), np.sqrt(delong_variance(*map(np.subtract, first, second)))
    z, reach = float(gap / spread if spread else 0), NORMAL.q((1 + level) / 2, 0, 1) * spread
    return {
        "statistic": labelled("Z", z),
        "p.value": p_value(alternative, NORMAL, z, 0, 1),
        "conf.int": interval([gap - reach, gap + reach], level),
        "method": "DeLong's test for two correlated ROC curves",
    }


def unpaired_delong(samples: Sequence[Sample], alternative: Any) -> dict[str, Any]:
    variances = np.array([delong_variance(*placements(*sample)) for sample in samples])
    sizes = np.array([len(controls) + len(cases) for controls, cases in samples])
    d = float(_gap(samples) / np.sqrt(variances.sum()))
    df = float(variances.sum() ** 2 / (variances**2 / (sizes - 1)).sum())
    return {
        "statistic": labelled("D", d),
        "parameter": labelled("df", df),
        "p.value": p_value(alternative, STUDENT_T, d, df),
        "method": "DeLong's test for two ROC curves",
    }


def bootstrap_test(
    random: RandomStream, samples: Sequence[Sample], alternative: Any, count: int, *, paired: bool
) -> dict[str, Any]:
    if paired:
        areas = resampled_areas(random, samples, count)
    else:
        draws = [resampled_areas(random, [one], 1) for _ in range(count) for one in samples]
        areas = np.reshape(draws, (count, 2))
    gap, spread = _gap(samples), standard_deviation(areas[:, 0] - areas[:, 1])
    d = float(gap / spread if gap or spread else 0)
    return {
        "statistic": labelled("D", d),
        "parameter": Double.of([count, 1], ["boot.n", "boot.stratified"]),
        "p.value": p_value(alternative, NORMAL, d, 0, 1),
        "method": f"Bootstrap test for two {'correlated ' * paired}ROC curves",
    }
