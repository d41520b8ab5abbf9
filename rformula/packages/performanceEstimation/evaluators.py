"""The standard metrics, as R functions."""

from rformula.packages.DMwR.evaluation import class_codes, regression_scores, require_known, utility
from rformula.resampling.metrics import (
    CLASS_METRICS,
    REGRESSION_METRICS,
    TWO_CLASS_METRICS,
    Confusion,
)
from rformula.runtime.binding import r_function
from rformula.values import Atomic, Character, Double, RError, RValue, Vector
from rformula.values.factors import as_factor, levels_of


def _require_vector(function: str, predicted: RValue) -> Vector:
    if not isinstance(predicted, Atomic) or len(predicted.dim or ()) > 1:
        hint = "A classification tree needs predictor.pars = list(type = 'class')."
        raise RError(f"{function}:: expecting a vector as predictions.", hint=hint)
    return predicted


@r_function("regressionMetrics")
def regression_metrics(
    trues: Vector, preds: RValue, metrics: list[str] | None = None, train_y: Vector | None = None
) -> Double:
    """Errors of numeric predictions. nmse, nmae and theil need the training response."""
    name = "regressionMetrics"
    known = list(REGRESSION_METRICS)
    return regression_scores(name, known, trues, _require_vector(name, preds), metrics, train_y)


@r_function(
    "classificationMetrics",
    rename={"benefits": "benMtrx", "classes": "allCls", "positive": "posClass"},
)
def classification_metrics(
    trues: Vector,
    preds: RValue,
    metrics: list[str] | None = None,
    benefits: Double | None = None,
    classes: Character | None = None,
    positive: str | None = None,
    beta: float = 1,
) -> Double:
    """Accuracy, precision, recall and their kin. By default the first class is the positive one."""
    name = "classificationMetrics"
    predicted = _require_vector(name, preds)
    if classes is None:
        labels = list(
            dict.fromkeys([*levels_of(as_factor(trues)), *levels_of(as_factor(predicted))])
        )
    else:
        labels = classes.to_list()
    overall = ["acc", "err", "totU", "microF", "macroF", "macroRec", "macroPrec"]
    if metrics is None:
        metrics = [*TWO_CLASS_METRICS] * (len(labels) == 2)
        metrics += [metric for metric in overall if benefits or metric != "totU"]
    require_known(name, metrics, [*TWO_CLASS_METRICS, *overall])
    if len(labels) != 2 and not TWO_CLASS_METRICS.keys().isdisjoint(metrics):
        raise RError(f"{name}:: some of the metrics are only available for two class problems.")
    if positive is not None and positive not in labels:
        raise RError(f"{name}:: 'posClass' must be one of {', '.join(labels)}")
    codes = class_codes(name, trues, predicted, labels)
    confusion = Confusion.of(*codes, len(labels), labels.index(positive) if positive else 0, beta)
    formulas = TWO_CLASS_METRICS | CLASS_METRICS
    mismatch = "dimensions of confusion and cost/benefit matrices do not match"
    formulas["totU"] = lambda found: utility(name, found.counts, benefits, mismatch)
    return Double.of([formulas[metric](confusion) for metric in metrics], metrics)
