"""The Metrics package: error measures that take the actual values first."""

import numpy as np

from rformula.runtime.binding import CallSite, r_function
from rformula.values import NA_REAL, Array, Context, Double, RError, RValue, as_double, as_logical
from rformula.values.factors import is_factor
from rformula.values.numerics.summation import mean, median, total
from rformula.values.operators.arithmetic import arithmetic
from rformula.values.operators.recycling import aligned
from rformula.values.vectors import is_na_real


def _pair(ctx: Context, actual: RValue, predicted: RValue) -> tuple[Array, Array]:
    """The actual values and the errors. R's `-` matches series by time and refuses factors."""
    if not (actual.is_object or predicted.is_object):
        errors = as_double(arithmetic("-", actual, predicted)).data
        return aligned(as_double(actual).data, errors)
    errors = as_double(ctx.call("-", actual, predicted)).data
    if is_factor(actual) or is_factor(predicted):
        return errors, errors  # all NA
    zeros = ctx.call("*", predicted, 0.0)
    return aligned(as_double(ctx.call("+", actual, zeros)).data, errors)


def _log_errors(actual: Array, errors: Array) -> Array:
    return np.asarray((np.log(1 + actual) - np.log(1 + (actual - errors))) ** 2)


_MEASURES = {
    "se": lambda a, e: e**2,
    "sse": lambda a, e: total(e**2),
    "mse": lambda a, e: mean(e**2),
    "rmse": lambda a, e: np.sqrt(mean(e**2)),
    "ae": lambda a, e: np.abs(e),
    "mae": lambda a, e: mean(np.abs(e)),
    "mdae": lambda a, e: NA_REAL if np.isnan(e).any() else median(np.abs(e)),
    "ape": lambda a, e: np.abs(e) / np.abs(a),
    "mape": lambda a, e: mean(np.abs(e) / np.abs(a)),
    "smape": lambda a, e: 2 * mean(np.abs(e) / (np.abs(a) + np.abs(a - e))),
    "bias": lambda a, e: mean(e),
    "percent_bias": lambda a, e: mean(e / np.abs(a)),
    "sle": _log_errors,
    "msle": lambda a, e: mean(_log_errors(a, e)),
    "rmsle": lambda a, e: np.sqrt(mean(_log_errors(a, e))),
}


@r_function(
    "sse", "mse", "rmse", "mae", "mdae", "mape", "smape", "bias", "percent_bias", "msle", "rmsle",
)  # fmt: skip
def overall_error(ctx: Context, site: CallSite, actual: RValue, predicted: RValue) -> float:
    """One number for how far the predictions are from the actual values."""
    return float(_MEASURES[site.name](*_pair(ctx, actual, predicted)))  # type: ignore[no-untyped-call]


@r_function("se", "ae", "ape", "sle")
def each_error(ctx: Context, site: CallSite, actual: RValue, predicted: RValue) -> Double:
    """The squared, absolute, relative or squared logarithmic error of each prediction."""
    errors = _MEASURES[site.name](*_pair(ctx, actual, predicted))  # type: ignore[no-untyped-call]
    return Double(errors, ctx.call("-", actual, predicted).attributes)


@r_function("rse", "rrse", "rae")
def relative_error(ctx: Context, site: CallSite, actual: RValue, predicted: RValue) -> float:
    """Against the errors of predicting the mean."""
    values, power = as_double(actual).data, 1 if site.name == "rae" else 2
    errors = _pair(ctx, actual, predicted)[1]
    share = total(np.abs(errors) ** power) / total(np.abs(values - mean(values)) ** power)
    return float(np.sqrt(share) if site.name == "rrse" else share)


@r_function("mase", snake_case=True)
def mase(ctx: Context, actual: RValue, predicted: RValue, step_size: int = 1) -> float:
    """The mean absolute error, over that of repeating the value ``step_size`` earlier."""
    if step_size < 1:
        raise RError("'step_size' must be at least 1")
    values, errors = as_double(actual).data, _pair(ctx, actual, predicted)[1]
    naive = mean(np.abs(values[step_size:] - values[:-step_size]))
    return float(total(np.abs(errors)) / (len(values) * naive))


@r_function("ce")
def classification_error(ctx: Context, actual: RValue, predicted: RValue) -> float:
    return float(mean(as_double(ctx.call("!=", actual, predicted)).data))


@r_function("accuracy")
def accuracy(ctx: Context, actual: RValue, predicted: RValue) -> float:
    return 1 - classification_error(ctx, actual, predicted)


@r_function("auc")
def auc(ctx: Context, actual: RValue, predicted: RValue) -> float:
    """The area under the ROC curve, where an actual value of 1 is the positive class."""
    positive = as_logical(ctx.call("==", actual, 1.0))
    if positive.is_na().any():
        return NA_REAL
    ranks, hits = as_double(ctx.call("rank", predicted)).data, positive.is_true()
    if len(ranks) != len(hits):
        raise RError("'actual' and 'predicted' must have the same length")
    count = float(hits.sum())
    return float((ranks[hits].sum() - count * (count + 1) / 2) / (count * (len(hits) - count)))


@r_function("ll")
def log_losses(actual: Double, predicted: Double) -> Double:
    a, p = aligned(actual.data, predicted.data)
    losses = np.where(a == p, 0, -(a * np.log(p) + (1 - a) * np.log(1 - p)))
    is_undefined = np.isnan(losses) & ~(is_na_real(a) | is_na_real(p))
    return Double(
        np.where(is_undefined, np.inf, losses), arithmetic("-", actual, predicted).attributes
    )


@r_function("logLoss")
def log_loss(actual: Double, predicted: Double) -> float:
    return float(mean(log_losses(actual, predicted).data))


@r_function("precision", "recall")
def precision_or_recall(ctx: Context, site: CallSite, actual: RValue, predicted: RValue) -> RValue:
    """For classes coded 0 and 1."""
    counted, chosen = (actual, predicted) if site.name == "precision" else (predicted, actual)
    return ctx.call("mean", ctx.call("[", counted, ctx.call("==", chosen, 1.0)))


@r_function("fbeta_score")
def fbeta_score(ctx: Context, actual: RValue, predicted: RValue, beta: float = 1) -> float:
    precision, recall = (
        as_double(ctx.call(f"Metrics::{name}", actual, predicted)).data[0]
        for name in ("precision", "recall")
    )
    return float((1 + beta**2) * precision * recall / (beta**2 * precision + recall))
