"""caret's summaries of held-out predictions, and the statistics of a confusion matrix."""

from collections.abc import Callable

import numpy as np

from rformula.models.importance import squared_correlation
from rformula.resampling.metrics import Confusion
from rformula.statistics.roc import rank_area
from rformula.values import NA_REAL, Array, RError, UnsupportedError, Vector, as_double
from rformula.values.factors import levels_of
from rformula.values.numerics.summation import mean, one_pass_mean, total

Scores = dict[str, float]
Summary = Callable[[Vector, Vector, Array | None], Scores]
"""From observations, predictions with the same levels, and perhaps class probabilities."""

_LEAST_PROBABILITY = 1e-15


def ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else NA_REAL


def confusion_counts(observed: Vector, predicted: Vector) -> Array:
    actual, guessed = (np.where(x.is_na(), 0, x.data) - 1 for x in (observed, predicted))
    return Confusion.of(actual, guessed, len(levels_of(observed))).counts


def agreement(counts: Array) -> Scores:
    size = counts.sum()
    if not size:
        return {"Accuracy": NA_REAL, "Kappa": NA_REAL}
    accuracy = counts.trace() / size
    chance = total((counts.sum(axis=1) / size) * (counts.sum(axis=0) / size))
    return {"Accuracy": accuracy, "Kappa": ratio(accuracy - chance, 1 - chance)}


def default_scores(observed: Vector, predicted: Vector, _: Array | None = None) -> Scores:
    """Rows without a prediction are left out."""
    if observed.inherits("factor"):
        return agreement(confusion_counts(observed, predicted))
    known = ~predicted.is_na()
    actual, guessed = as_double(observed).data[known], as_double(predicted).data[known]
    if not len(actual):
        return dict.fromkeys(("RMSE", "Rsquared", "MAE"), NA_REAL)
    return {
        "RMSE": np.sqrt(mean((guessed - actual) ** 2)),
        "Rsquared": squared_correlation(actual, guessed),
        "MAE": mean(np.abs(guessed - actual)),
    }


def two_class_scores(observed: Vector, predicted: Vector, probabilities: Array | None) -> Scores:
    if (count := len(levels_of(observed))) > 2:
        raise RError(
            f"Your outcome has {count} levels. The twoClassSummary() function isn't appropriate."
        )
    first = np.full(len(observed), np.nan) if probabilities is None else probabilities[:, 0]
    counts = confusion_counts(observed, predicted)
    cases, controls = (first[(observed.data == code) & ~np.isnan(first)] for code in (1, 2))
    return {
        "ROC": rank_area(controls, cases) if len(cases) and len(controls) else NA_REAL,
        "Sens": ratio(counts[0, 0], counts[:, 0].sum()),
        "Spec": ratio(counts[1, 1], counts[:, 1].sum()),
    }


def log_loss(observed: Vector, predicted: Vector, probabilities: Array | None) -> Scores:
    if (shares := probabilities) is None:
        raise RError("'data' should have columns consistent with 'lev'")
    rows = np.flatnonzero(~(observed.is_na() | predicted.is_na() | np.isnan(shares).any(axis=1)))
    own = np.clip(shares[rows, observed.data[rows] - 1], _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    return {"logLoss": -mean(np.log(own)) if len(own) else NA_REAL}


_CLASS_MEANS = (
    "F1", "Sensitivity", "Specificity", "Pos Pred Value", "Neg Pred Value", "Precision", "Recall",
    "Detection Rate", "Balanced Accuracy",
)  # fmt: skip


def multi_class_scores(observed: Vector, predicted: Vector, probabilities: Array | None) -> Scores:
    """The first class's statistics, or with more than two classes their means."""
    if probabilities is not None:
        raise UnsupportedError("rformula's multiClassSummary() takes no class probabilities")
    if len(levels_of(observed)) < 2:
        raise RError("there must be at least 2 factors levels in the data")
    counts = confusion_counts(observed, predicted)
    choices = np.eye(len(counts), dtype=bool)[: 1 if len(counts) == 2 else None]
    found, prefix = [class_statistics(counts, one) for one in choices], "Mean_" * (len(counts) > 2)
    return agreement(counts) | {
        prefix + name.replace(" ", "_"): one_pass_mean(np.array([one[name] for one in found]))
        for name in _CLASS_MEANS
    }


SUMMARIES: dict[str, Summary] = {
    "defaultSummary": default_scores,
    "twoClassSummary": two_class_scores,
    "multiClassSummary": multi_class_scores,
    "mnLogLoss": log_loss,
}


def overall_statistics(counts: Array) -> Scores:
    """With the exact interval of the accuracy, and a test against the largest class's share."""
    from rformula.statistics.distributions.continuous import BETA, CHI_SQUARED
    from rformula.statistics.distributions.discrete import BINOMIAL
    from rformula.statistics.hypothesis.counts import mcnemar_test
    from rformula.values import to_value

    size, right = counts.sum(), counts.trace()
    null = counts.sum(axis=0).max() / size
    asymmetry = as_double(to_value(mcnemar_test(counts, True)["statistic"])).data[0]
    exact = [NA_REAL] * 4  # for shares, or weighted counts, or none
    if size and np.allclose([size, right], np.round([size, right]), rtol=0):
        size, right = round(size), round(right)
        ends = BETA.q(0.025, right, size - right + 1), BETA.q(0.975, right + 1, size - right)
        exact = [*ends, null, BINOMIAL.p(right - 1, size, null, lower=False)]
    names = [f"Accuracy{part}" for part in ("Lower", "Upper", "Null", "PValue")]
    symmetry = CHI_SQUARED.p(asymmetry, len(counts) * (len(counts) - 1) / 2, lower=False)
    shares = {name: np.nan if np.isnan(x) else x for name, x in agreement(counts).items()}
    return shares | dict(zip(names, exact, strict=True)) | {"McnemarPValue": symmetry}


def class_statistics(
    counts: Array, is_positive: Array, prevalence: float | None = None, beta: float = 1
) -> Scores:
    """Of the positive classes against the rest. Predictions are in rows."""
    size, hits = counts.sum(), counts[is_positive][:, is_positive].sum()
    actual, flagged = counts[:, is_positive].sum(), counts[is_positive].sum()
    sensitivity, precision = np.float64(ratio(hits, actual)), np.float64(ratio(hits, flagged))
    specificity = np.float64(ratio(size - actual - flagged + hits, size - actual))
    share = actual / size if prevalence is None else prevalence
    found, cleared = sensitivity * share, specificity * (1 - share)
    return {
        "Sensitivity": sensitivity,
        "Specificity": specificity,
        "Pos Pred Value": found / (found + (1 - specificity) * (1 - share)),
        "Neg Pred Value": cleared / ((1 - sensitivity) * share + cleared),
        "Precision": precision,
        "Recall": sensitivity,
        "F1": (1 + beta**2) * precision * sensitivity / (beta**2 * precision + sensitivity),
        "Prevalence": share,
        "Detection Rate": hits / size,
        "Detection Prevalence": flagged / size,
        "Balanced Accuracy": (sensitivity + specificity) / 2,
    }


def _pairs(counts: Array) -> float:
    return float((counts * (counts - 1) / 2).sum())


def partition_agreement(counts: Array) -> Scores:
    """The share on the diagonal, Cohen's kappa, and Rand's index, plain and corrected."""
    size, shared = counts.sum(), min(counts.shape)
    rows, columns = counts.sum(axis=1), counts.sum(axis=0)
    observed, chance = np.trace(counts) / size, rows[:shared] @ columns[:shared] / size**2
    both, either, every = _pairs(counts), _pairs(rows) + _pairs(columns), size * (size - 1) / 2
    expected = _pairs(rows) * _pairs(columns) / every
    return {
        "diag": observed,
        "kappa": (observed - chance) / (1 - chance),
        "rand": 1 + (2 * both - either) / every,
        "crand": (both - expected) / (either / 2 - expected),
    }
