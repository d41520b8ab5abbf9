"""A classifier's counts at every cutoff, and ROCR's measures of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rformula.statistics.roc import area
from rformula.values import Array, UnsupportedError
from rformula.values.groups.ordering import stable_order


@dataclass(frozen=True)
class Counts:
    """A score at or above the cutoff predicts the positive class. The first cutoff is infinite."""

    cutoffs: Array
    rows: Array
    """A row that has each finite cutoff as its score."""
    tp: Array
    fp: Array
    tn: Array
    fn: Array
    size: int

    @classmethod
    def of(cls, scores: Array, is_positive: Array) -> "Counts":
        order = stable_order(-scores)
        ends = np.flatnonzero(np.append(scores[order][1:] != scores[order][:-1], True))
        tp = np.append(0.0, np.cumsum(is_positive[order])[ends])
        fp = np.append(0.0, ends + 1) - tp
        return cls(
            np.append(np.inf, scores[order[ends]]),
            order[ends],
            tp,
            fp,
            fp[-1] - fp,
            tp[-1] - tp,
            len(scores),
        )


def _phi(c: Counts) -> Array:
    return np.asarray(
        (c.tn * c.tp - c.fn * c.fp)
        / np.sqrt((c.tp + c.fn) * (c.tn + c.fp) * (c.tp + c.fp) * (c.tn + c.fn))
    )


def _mutual_information(c: Counts) -> Array:
    joint = np.array([[c.tn, c.fn], [c.fp, c.tp]]) / c.size
    apart = joint.sum(axis=0)[None] * joint.sum(axis=1)[:, None]
    return np.asarray(
        np.where(joint / apart == 0, 0, joint * np.log2(joint / apart)).sum(axis=(0, 1))
    )


_Measure = Callable[[Counts], Array]
_RATES: dict[str, _Measure] = {
    "fpr": lambda c: c.fp / c.fp[-1],
    "tpr": lambda c: c.tp / c.tp[-1],
    "fnr": lambda c: c.fn / c.tp[-1],
    "tnr": lambda c: c.tn / c.fp[-1],
    "ppv": lambda c: c.tp / (c.tp + c.fp),
    "rpp": lambda c: (c.tp + c.fp) / c.size,
}
MEASURES: dict[str, tuple[str, _Measure]] = {
    "cutoff": ("Cutoff", lambda c: c.cutoffs),
    "acc": ("Accuracy", lambda c: (c.tp + c.tn) / c.size),
    "err": ("Error Rate", lambda c: (c.fp + c.fn) / c.size),
    "fpr": ("False positive rate", _RATES["fpr"]),
    "fall": ("Fallout", _RATES["fpr"]),
    "tpr": ("True positive rate", _RATES["tpr"]),
    "rec": ("Recall", _RATES["tpr"]),
    "sens": ("Sensitivity", _RATES["tpr"]),
    "fnr": ("False negative rate", _RATES["fnr"]),
    "miss": ("Miss", _RATES["fnr"]),
    "tnr": ("True negative rate", _RATES["tnr"]),
    "spec": ("Specificity", _RATES["tnr"]),
    "ppv": ("Positive predictive value", _RATES["ppv"]),
    "prec": ("Precision", _RATES["ppv"]),
    "npv": ("Negative predictive value", lambda c: c.tn / (c.tn + c.fn)),
    "pcfall": ("Prediction-conditioned fallout", lambda c: c.fp / (c.tp + c.fp)),
    "pcmiss": ("Prediction-conditioned miss", lambda c: c.fn / (c.tn + c.fn)),
    "rpp": ("Rate of positive predictions", _RATES["rpp"]),
    "rnp": ("Rate of negative predictions", lambda c: (c.tn + c.fn) / c.size),
    "phi": ("Phi correlation coefficient", _phi),
    "mat": ("Matthews correlation coefficient", _phi),
    "mi": ("Mutual information", _mutual_information),
    "chisq": ("Chi-square test statistic", lambda c: c.size * _phi(c) ** 2),
    "odds": ("Odds ratio", lambda c: c.tp * c.tn / (c.fn * c.fp)),
    "lift": ("Lift value", lambda c: _RATES["tpr"](c) / _RATES["rpp"](c)),
}


def f_measure(c: Counts, alpha: float) -> Array:
    return np.asarray(1 / (alpha / _RATES["ppv"](c) + (1 - alpha) / _RATES["tpr"](c)))


def roc_area(c: Counts, stop: float) -> float:
    return area(_RATES["fpr"](c), _RATES["tpr"](c), 0, stop)


def precision_recall_area(c: Counts) -> float:
    """Through the first point at each recall, from a precision of 1."""
    if np.diff(c.tp).max() > 2:  # ROCR interpolates there, by a rule that we do not reproduce
        raise UnsupportedError("rformula has no 'aucpr' when three or more positives share a score")
    rises = np.append(False, np.diff(c.tp) > 0)
    return area(np.append(0, _RATES["tpr"](c)[rises]), np.append(1, _RATES["ppv"](c)[rises]))


class Trace(NamedTuple):
    """One measure against another, by falling cutoff."""

    x: Array
    y: Array
    cutoffs: Array | None = None


def averaged_trace(traces: Sequence[Trace], way: str) -> Trace:
    """The mean of several runs at equal cutoffs, equal x ("vertical") or equal y (Fawcett 2006)."""
    key = {"vertical": 0, "horizontal": 1, "threshold": 2}[way]
    runs = [np.array([part for part in trace if part is not None]) for trace in traces]
    runs = [run[:, np.isfinite(run[key])] for run in runs]
    runs = [run[:, np.argsort(run[key], kind="stable")] for run in runs]
    grid = np.unique(np.concatenate([run[key] for run in runs]))[::-1]
    means = np.mean([[np.interp(grid, run[key], part) for part in run] for run in runs], axis=0)
    return Trace(means[0], means[1], grid.copy() if way == "threshold" else None)
