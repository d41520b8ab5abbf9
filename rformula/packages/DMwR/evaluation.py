"""Scoring predictions."""

from collections.abc import Sequence

import numpy as np

from rformula.models.predictors import lone_column
from rformula.resampling.metrics import (
    CLASS_METRICS,
    NEEDS_PAST,
    REGRESSION_METRICS,
    Confusion,
    Errors,
)
from rformula.runtime.binding import r_function
from rformula.values import (
    Array,
    Character,
    Double,
    Number,
    RError,
    Vector,
    as_double,
    warn,
)
from rformula.values.factors import as_factor, codes_of, drop_unused_levels, is_factor, levels_of
from rformula.values.numerics.summation import total


def require_known(function: str, metrics: Sequence[str], known: Sequence[str]) -> None:
    if unknown := [str(metric) for metric in metrics if metric not in known]:
        hint = f"It knows: {', '.join(known)}."
        raise RError(f"{function}:: don't know how to calculate -> {','.join(unknown)}", hint=hint)


def _numbers(values: Vector) -> Array:
    values = lone_column(values)
    if not isinstance(values, Number) or is_factor(values):
        raise RError(
            "non-numeric argument to binary operator", hint="Regression metrics need numbers."
        )
    return as_double(values).data


def regression_scores(
    function: str, known: list[str], trues: Vector, preds: Vector, metrics: list[str] | None,
    past: Vector | None,
) -> Double:  # fmt: skip
    if metrics is None:
        metrics = [metric for metric in known if past or metric not in NEEDS_PAST]
    require_known(function, metrics, known)
    if past is None and not set(NEEDS_PAST).isdisjoint(metrics):
        raise RError(f"{function}:: train.y parameter not specified.")
    actual, predicted = _numbers(trues), _numbers(preds)
    if (
        len(actual)
        and len(predicted)
        and max(len(actual), len(predicted)) % min(len(actual), len(predicted))
    ):
        warn("longer object length is not a multiple of shorter object length")
    errors = Errors(actual, predicted, None if past is None else _numbers(past))
    return Double.of([REGRESSION_METRICS[metric](errors) for metric in metrics], metrics)


@r_function("regr.eval")
def regression_errors(
    trues: Vector, preds: Vector, stats: list[str] | None = None, train_y: Vector | None = None
) -> Double:
    """Errors of numeric predictions; nmse and nmae are relative to the training mean's."""
    known = [metric for metric in REGRESSION_METRICS if metric != "theil"]
    return regression_scores("regr.eval", known, trues, preds, stats, train_y)


def class_codes(
    function: str, trues: Vector, preds: Vector, labels: list[str]
) -> tuple[Array, Array]:
    """Places among the labels, or -1."""
    if len(trues) != len(preds):
        raise RError(
            "all arguments must have the same length", hint=f"They are those of {function}."
        )
    places = {label: place for place, label in enumerate(labels)}
    actual, predicted = (
        np.array([*(places.get(level, -1) for level in levels_of(factor)), -1])[codes_of(factor)]
        for factor in (as_factor(trues), as_factor(preds))
    )
    return actual, predicted


def utility(function: str, counts: Array, benefits: Double | None, mismatch: str) -> float:
    if benefits is None:
        raise RError(f"{function}:: benMtrx parameter not specified.")
    if benefits.dim != counts.shape:
        raise RError(f"{function}:: {mismatch}")
    return float(total(counts.ravel("F") * benefits.data))


@r_function("class.eval", rename={"benefits": "benMtrx", "classes": "allCls"})
def classification_errors(
    trues: Vector, preds: Vector, stats: list[str] | None = None, benefits: Double | None = None,
    classes: Character | None = None,
) -> Double:  # fmt: skip
    """Accuracy, error rate, and total utility under a matrix with the true classes in rows."""
    name = "class.eval"
    stats = ["err", *["totU"] * bool(benefits)] if stats is None else stats
    require_known(name, stats, ["acc", "err", "totU"])
    labels = classes.to_list() if classes else levels_of(drop_unused_levels(as_factor(trues)))
    confusion = Confusion.of(*class_codes(name, trues, preds, labels), len(labels))
    mismatch = "dimensions of confusion and benefits metrices do not match"
    formulas = CLASS_METRICS | {"totU": lambda c: utility(name, c.counts.T, benefits, mismatch)}
    return Double.of([formulas[stat](confusion) for stat in stats], stats)
