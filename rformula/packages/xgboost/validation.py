"""``xgb.cv``."""

from typing import Any

import numpy as np

from rformula.models.xgboost.booster import Round
from rformula.models.xgboost.library import BoostingData
from rformula.models.xgboost.validation import Validation, cross_validate
from rformula.packages.xgboost.parameters import native_parameters, training_arguments
from rformula.packages.xgboost.tables import data_table
from rformula.packages.xgboost.training import read_schedule
from rformula.printing.reports.xgboost import round_text, show_validation
from rformula.resampling.partitions import shuffled_folds
from rformula.runtime.arguments import Dots, Unsupported
from rformula.runtime.frames import CallSite
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.parameters import site_call
from rformula.runtime.registry import r_function
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_integer,
    as_logical,
    to_value,
    unwrap,
)
from rformula.values.boxing import classed
from rformula.values.list_fields import Fields

_CLASSIFYING = ("binary:", "multi:")


def _folds(
    ctx: Context, data: BoostingData, given: List | None, count: int, stratified: RValue,
    objective: str,
) -> list[Array]:  # fmt: skip
    size = len(data.x)
    if given is not None:
        folds = [as_integer(rows).data.astype(int) - 1 for rows in given.data]
        if len(folds) < 2 or not all(len(r) and r.min() >= 0 and r.max() < size for r in folds):
            raise RError(
                "'folds' must be a list with 2 or more elements that are vectors of indices"
            )
        return folds
    if not 1 < count <= size:
        raise RError("'nfold' must be > 1")
    if objective.startswith("rank:"):
        raise RError("Automatic generation of CV-folds is not implemented for ranking")
    is_auto = isinstance(stratified, Character)
    if objective.startswith(_CLASSIFYING) if is_auto else as_logical(stratified).is_true().any():
        raise UnsupportedError(
            "rformula's xgb.cv() does not draw stratified folds",
            hint="Give 'folds', such as caret::createFolds(y, 5), or stratified = FALSE.",
        )
    return shuffled_folds(ctx.random, size, count)


def _log(found: Validation) -> List:
    columns: dict[str, Any] = {"iter": np.arange(1, len(found.means) + 1)}
    for label in found.means[0]:
        for kind, rounds in (("mean", found.means), ("std", found.spreads)):
            columns[f"{label.replace('-', '_')}_{kind}"] = np.array([one[label] for one in rounds])
    return data_table(columns)


@r_function("xgb.cv", snake_case=True, visibility="invisible")
def boosted_validation(
    ctx: Interpreter, site: CallSite, params: List | None = None, data: RValue | None = None,
    nrounds: int = 0, nfold: int = 0, prediction: bool = False, showsd: bool = True,
    metrics: Character | None = None, objective: RValue | None = None,
    custom_metric: RValue | None = None, stratified: RValue | None = None,
    folds: List | None = None, train_folds: Unsupported = None, verbose: bool = True,
    print_every_n: RValue | None = None, early_stopping_rounds: RValue | None = None,
    maximize: bool | None = None, callbacks: Unsupported = None, *, dots: Dots,
) -> List:  # fmt: skip
    """The mean scores of each round, on the training and the held-out rows of each fold."""
    given, own = training_arguments(
        ctx, "xgb.cv", params, objective, dots, data=data, custom_metric=custom_metric,
        print_every_n=print_every_n, early_stopping_rounds=early_stopping_rounds,
    )  # fmt: skip
    data = own["data"] or NULL
    if not data.inherits("xgb.DMatrix") or "label" not in unwrap(data, BoostingData).info:
        raise RError("'data' must be an xgb.DMatrix with labels")
    matrix = unwrap(data, BoostingData)
    schedule, every = read_schedule(ctx, nrounds, own, maximize)
    given += [("eval_metric", metrics)] if metrics and len(metrics) else []
    parameters = native_parameters(given)
    goal = str(dict(parameters).get("objective"))
    held = _folds(ctx, matrix, folds, nfold, stratified or to_value("auto"), goal)

    def report(step: Round, spreads: dict[str, float]) -> None:
        shown = spreads if showsd else None
        ctx.write(round_text(step, nrounds, every, schedule.patience, shown) * verbose)

    found = cross_validate(parameters, matrix, held, schedule, report)
    fields: dict[str, Any] = {
        "call": site_call(site), "params": dict(given) | {"silent": 1.0}, "niter": len(found.means),
        "nfeatures": matrix.x.shape[1], "folds": folds or [rows + 1 for rows in held],
    }  # fmt: skip
    if (best := found.best_round) is not None:
        label, score = list(found.means[best].items())[-1]
        fields["early_stop"] = {
            "best_iteration": best + 1,
            "best_score": Double.of([score], [label]),
            "stopped_by_max_rounds": schedule.is_spent(len(found.means) - 1, best),
        }
    fields["evaluation_log"] = _log(found)
    if prediction:
        fields["cv_predict"] = {"pred": found.held_out}
    return classed(fields, ["xgb.cv.synchronous"])


@r_function("print.xgb.cv.synchronous", visibility="invisible")
def print_validation(ctx: Context, x: List) -> List:
    show_validation(ctx, Fields(x))
    return x
