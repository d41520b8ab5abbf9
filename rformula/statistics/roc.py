"""ROC curves, their areas, and DeLong's (1988) variance of an area. Cases score higher."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rformula.statistics.ranks import midranks
from rformula.values import (
    NA_REAL,
    Array,
    RError,
)
from rformula.values.numerics.summation import total
from rformula.values.random.stream import RandomStream


class Curve(NamedTuple):
    thresholds: Array
    sensitivities: Array
    specificities: Array


def rates_at(controls: Array, cases: Array, thresholds: Array) -> Curve:
    """A score counts as positive from the threshold up."""
    missed = np.searchsorted(np.sort(cases), thresholds)
    cleared = np.searchsorted(np.sort(controls), thresholds)
    return Curve(thresholds, (len(cases) - missed) / len(cases), cleared / len(controls))


def roc_curve(controls: Array, cases: Array) -> Curve:
    """With thresholds halfway between the distinct scores, and at both infinities."""
    scores = np.unique(np.append(controls, cases))
    middles = scores[:-1] / 2 + scores[1:] / 2
    middles = np.where(middles == scores[:-1], scores[1:], middles)  # neighbouring doubles
    return rates_at(controls, cases, np.concatenate([[-np.inf], middles, [np.inf]]))


def area(x: Array, y: Array, low: float = 0, high: float = 1) -> float:
    """Under the line through points whose x never falls, between two values of x."""
    left, right = np.clip(x[:-1], low, high), np.clip(x[1:], low, high)
    kept = right > left
    start, slope = y[:-1][kept], np.diff(y)[kept] / np.diff(x)[kept]
    left, right, base = left[kept], right[kept], x[:-1][kept]
    end = np.where(right == x[1:][kept], y[1:][kept], start + slope * (right - base))
    return float(total((start + slope * (left - base) + end) / 2 * (right - left)))


def partial_area(curve: Curve, limits: Array, focus: str, correct: bool) -> float:
    """Between two values of one rate; McClish's (1989) correction makes chance 0.5 again."""
    x, y = curve.specificities, curve.sensitivities
    found = area(x, y, *limits) if focus == "specificity" else area(y[::-1], x[::-1], *limits)
    width, diagonal = limits[1] - limits[0], area(np.arange(2.0), 1 - np.arange(2.0), *limits)
    if not correct:
        return found
    return (1 + (found - diagonal) / (width - diagonal)) / 2 if found >= diagonal else NA_REAL


def rank_area(controls: Array, cases: Array) -> float:
    """The whole area, as the Mann-Whitney statistic."""
    m, n = len(cases), len(controls)
    ranks = midranks(np.append(cases, controls))[:m]
    return float((ranks.sum() - m * (m + 1) / 2) / np.float64(m * n))


def placements(controls: Array, cases: Array) -> tuple[Array, Array]:
    """The share of cases above each control, and of controls below each case."""
    ranks, n = midranks(np.append(controls, cases)), len(controls)
    return 1 - (ranks[:n] - midranks(controls)) / len(cases), (ranks[n:] - midranks(cases)) / n


def delong_variance(of_controls: Array, of_cases: Array) -> float:
    """Of an area from its `placements`, or of a difference of areas from their differences."""
    parts = (of_controls, of_cases)
    return float(sum(x.var(ddof=1) / len(x) if len(x) > 1 else np.nan for x in parts))


def located(x: Array, y: Array, wanted: float) -> tuple[int | None, float]:
    """Where x, which never falls as y never rises, takes a value: the place if one, and y."""
    places = np.flatnonzero(x == wanted)
    if len(places):
        return (int(places[0]) if len(places) == 1 else None), float(y[places[0]])
    after = int(np.searchsorted(x, wanted))
    return None, float(np.interp(wanted, x[after - 1 : after + 1], y[after - 1 : after + 1]))


def coordinates(
    curve: Curve, controls: int, cases: int, unit: float, weights: list[float]
) -> dict[str, Array]:
    """Every measure at each point, by pROC's names. ``unit`` is 100 for percentages."""
    se, sp = curve.sensitivities, curve.specificities
    tp, tn = se * cases, sp * controls
    fn, fp = cases - tp, controls - tn
    accuracy, npv, ppv = (tp + tn) / (cases + controls), tn / (tn + fn), tp / (tp + fp)
    unscaled = {"threshold": curve.thresholds, "tn": tn, "tp": tp, "fn": fn, "fp": fp}
    unscaled |= {"lr_pos": se / (1 - sp), "lr_neg": (1 - se) / sp}
    measures = {
        "threshold": se, "specificity": sp, "sensitivity": se, "accuracy": accuracy, "tn": tn,
        "tp": tp, "fn": fn, "fp": fp, "npv": npv, "ppv": ppv, "fdr": 1 - ppv, "fpr": 1 - sp,
        "tpr": se, "tnr": sp, "fnr": 1 - se, "1-specificity": 1 - sp, "1-sensitivity": 1 - se,
        "1-accuracy": 1 - accuracy, "1-npv": 1 - npv, "1-ppv": 1 - ppv, "precision": ppv,
        "recall": se, "lr_pos": se, "lr_neg": se, **_criteria(curve, weights),
    }  # fmt: skip
    return {name: unscaled.get(name, values * unit) for name, values in measures.items()}


def _criteria(curve: Curve, weights: list[float]) -> dict[str, Array]:
    """Youden's index and the distance from the corner. The weights are cost and prevalence."""
    if len(weights) != 2:
        raise RError("'best.weights' must be a numeric vector of length 2")
    cost, prevalence = weights
    ratio = (1 - prevalence) / np.float64(cost * prevalence)
    _, se, sp = curve
    return {"youden": se + ratio * sp, "closest.topleft": (1 - se) ** 2 + ratio * (1 - sp) ** 2}


def best_places(curve: Curve, method: str, weights: list[float]) -> Array:
    merit = _criteria(curve, weights)[method] * (1 if method == "youden" else -1)
    return np.flatnonzero(merit == merit.max())


def resampled_areas(
    random: RandomStream, samples: Sequence[tuple[Array, Array]], count: int
) -> Array:
    """By stratified resample, the area of each sample. The samples share their rows."""
    areas = np.empty((count, len(samples)))
    for row in areas:
        some, others = (random.indices(len(group), len(group)) for group in samples[0])
        row[:] = [rank_area(controls[some], cases[others]) for controls, cases in samples]
    return areas
