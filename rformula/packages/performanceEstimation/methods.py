"""Estimation methods and estimation tasks."""

from typing import Any, Literal

import numpy as np

from rformula.packages.performanceEstimation.tasks import checked
from rformula.printing.reports.experiments import METHOD_TITLES, method_text, plan_text
from rformula.resampling import estimation
from rformula.runtime.binding import r_function
from rformula.values import NULL, Array, Character, Context, List, Number, RError, RValue, as_double
from rformula.values.slots import S4Object

_NAMES = {
    "repetitions": "nReps", "folds": "nFolds", "splits": "dataSplits", "size": "hldSz",
    "train_size": "szTrain", "test_size": "szTest",
}  # fmt: skip


def _method(kind: str, **slots: Any) -> S4Object:
    plain = {name: float(x) if type(x) is int else x for name, x in slots.items()}
    method = S4Object.of(kind, plain)
    splitter(method)
    return method


@r_function("CV", rename=_NAMES)
def cross_validation(
    repetitions: int = 1,
    folds: int = 10,
    seed: float = 1234,
    strat: bool = False,
    splits: List | None = None,
) -> S4Object:
    """Repeated k-fold cross-validation."""
    if splits is not None:
        if repetitions < 1 or len(splits) % repetitions:
            raise RError("'dataSplits' must have the same number of folds for each repetition")
        folds = len(splits) // repetitions
    return _method("CV", nReps=repetitions, nFolds=folds, strat=strat, seed=seed, dataSplits=splits)


@r_function("Holdout", rename=_NAMES)
def holdout(
    repetitions: int = 1,
    size: float = 0.3,
    seed: float = 1234,
    strat: bool = False,
    splits: List | None = None,
) -> S4Object:
    """Repeated testing on a random share of the rows, or on that many if it is 1 or more."""
    if splits is not None:
        repetitions, size = len(splits), len(_given_rows(splits)[0].test)
    return _method(
        "Holdout", nReps=repetitions, hldSz=size, strat=strat, seed=seed, dataSplits=splits
    )


@r_function("Bootstrap", rename=_NAMES)
def bootstrap(
    type: Literal["e0", ".632"] = "e0",
    repetitions: int = 200,
    seed: float = 1234,
    splits: List | None = None,
) -> S4Object:
    """Training on rows drawn with replacement, and testing on the others."""
    repetitions = repetitions if splits is None else len(splits)
    return _method("Bootstrap", type=type, nReps=repetitions, seed=seed, dataSplits=splits)


@r_function("LOOCV", rename=_NAMES)
def leave_one_out(seed: float = 1234, splits: List | None = None) -> S4Object:
    """Leave-one-out cross-validation."""
    return _method("LOOCV", seed=seed, dataSplits=splits)


@r_function("MonteCarlo", rename=_NAMES)
def monte_carlo(
    repetitions: int = 10,
    train_size: float = 0.25,
    test_size: float = 0.25,
    seed: float = 1234,
    splits: List | None = None,
) -> S4Object:
    """For time series: test windows at random places, each after its training window."""
    repetitions = repetitions if splits is None else len(splits)
    return _method(
        "MonteCarlo", nReps=repetitions, szTrain=train_size, szTest=test_size, seed=seed,
        dataSplits=splits,
    )  # fmt: skip


def splitter(method: S4Object) -> estimation.Method:
    def number(name: str) -> float:
        value = method.slot(name)
        if (
            not isinstance(value, Number)
            or len(value) != 1
            or not abs(as_double(value).data[0]) < 2**53
        ):
            raise RError(f"'{name}' must be a finite number")
        return float(value.data[0])

    splits, kind = method.slot("dataSplits"), method.classes[0]
    common: dict[str, Any] = {
        "seed": number("seed"),
        "given": None if splits is NULL else _given_rows(splits),
    }
    if kind == "LOOCV":
        return estimation.LeaveOneOut(**common)
    common["repetitions"] = int(number("nReps"))
    if kind == "Bootstrap":
        return estimation.Bootstrap(**common)
    if kind == "MonteCarlo":
        return estimation.MonteCarlo(
            train_size=number("szTrain"), test_size=number("szTest"), **common
        )
    common["stratified"] = bool(number("strat"))
    if kind == "Holdout":
        return estimation.Holdout(size=number("hldSz"), **common)
    return estimation.CrossValidation(folds=int(number("nFolds")), **common)


def _given_rows(splits: RValue) -> list[estimation.GivenRows]:
    if not isinstance(splits, List) or not len(splits):
        raise RError("'dataSplits' must be a list with an item for each iteration")
    given = []
    for item in splits.data:
        test, train = (
            (item.get("test"), item.get("train")) if isinstance(item, List) else (item, None)
        )
        given.append(
            estimation.GivenRows(_positions(test), None if train is None else _positions(train))
        )
    return given


def _positions(rows: RValue | None) -> Array:
    if not isinstance(rows, Number) or rows.type_name == "logical" or rows.is_na().any():
        raise RError("'dataSplits' must give rows by their numbers")
    return np.asarray(rows.data.astype(int) - 1)


@r_function("EstimationTask", rename={"needs_training": "trainReq"})
def estimation_task(
    metrics: Character | None = None,
    method: RValue | None = None,
    evaluator: str | None = None,
    evaluator_pars: List | None = None,
    needs_training: bool = False,
) -> S4Object:
    """Which metrics to estimate, and by which method."""
    if metrics is not None and (not len(metrics) or metrics.is_na().any()):
        raise RError("'metrics' must be NULL or names of metrics")
    slots = {
        "metrics": metrics and metrics.bare(),
        "method": checked(method or cross_validation(), "method", *METHOD_TITLES),
        "evaluator": evaluator or "",
        "evaluator.pars": evaluator_pars,
        "trainReq": needs_training,
    }
    return S4Object.of("EstimationTask", slots)


@r_function(
    "print.CV",
    "print.Holdout",
    "print.Bootstrap",
    "print.LOOCV",
    "print.MonteCarlo",
    "print.EstimationTask",
    visibility="invisible",
)
def print_method(ctx: Context, x: S4Object) -> RValue:
    ctx.write((plan_text if x.inherits("EstimationTask") else method_text)(ctx, x))
    return x
