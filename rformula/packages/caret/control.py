"""``trainControl``, and the rules that choose a candidate."""

import re
from typing import Any

import numpy as np

from rformula.resampling.training.tuning import SELECTIONS
from rformula.runtime.binding import Unsupported, r_function, unsupported_argument
from rformula.runtime.registry import find_builtin
from rformula.values import (
    NULL,
    Atomic,
    Character,
    Context,
    Function,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    as_double,
)
from rformula.values.boxing import classed
from rformula.values.list_fields import Fields

_NA, _FALSE, _BEST = Logical.missing(), Logical.of([False]), Character.of(["best"])
_PREPROCESSING = {
    "thresh": 0.95,
    "ICAcomp": 3.0,
    "k": 5.0,
    "freqCut": 19.0,
    "uniqueCut": 10.0,
    "cutoff": 0.9,
}


@r_function("trainControl")
def train_control(
    ctx: Context,
    method: str = "boot",
    number: float | None = None,
    repeats: Atomic | None = None,
    p: float = 0.75,
    search: str = "grid",
    initialWindow: float | None = None,
    horizon: float = 1.0,
    fixedWindow: bool = True,
    skip: float = 0.0,
    verboseIter: bool = False,
    returnData: bool = True,
    returnResamp: str = "final",
    savePredictions: Atomic = _FALSE,
    classProbs: bool = False,
    summaryFunction: Function | None = None,
    selectionFunction: RValue = _BEST,
    preProcOptions: List | None = None,
    sampling: RValue = NULL,
    index: RValue = NULL,
    indexOut: RValue = NULL,
    indexFinal: RValue = NULL,
    timingSamps: Unsupported = None,
    predictionBounds: Atomic | None = None,
    seeds: RValue = _NA,
    adaptive: Unsupported = None,
    trim: bool = False,
    allowParallel: bool = True,
) -> List:
    """How ``train`` resamples, scores and chooses."""
    if returnResamp not in ("all", "final", "none"):
        raise RError("incorrect value of returnResamp")
    if search not in ("grid", "random"):
        raise RError("`search` should be either 'grid' or 'random'")
    if savePredictions.to_list() not in ([True], [False], ["all"], ["final"], ["none"]):
        raise RError('`savePredictions` should be either logical or "all", "final" or "none"')
    if predictionBounds is not None and len(predictionBounds) != 2:
        raise RError("'predictionBounds' should be a logical or numeric vector of length 2")
    if trim:
        raise unsupported_argument("trainControl", "trim")
    is_repeated = re.search("[d_]cv$", method)
    if repeats is not None and not repeats.is_na().all() and not is_repeated:
        ctx.warn("`repeats` has no meaning for this resampling method.", NULL)
    fields: dict[str, Any] = {
        "method": method,
        "number": (10.0 if "cv" in method else 25.0) if number is None else number,
        "repeats": repeats or (1.0 if is_repeated else _NA),
        "search": search,
        "p": p,
        "initialWindow": initialWindow,
        "horizon": horizon,
        "fixedWindow": fixedWindow,
        "skip": skip,
        "verboseIter": verboseIter,
        "returnData": returnData,
        "returnResamp": returnResamp,
        "savePredictions": savePredictions,
        "classProbs": classProbs,
        "summaryFunction": summaryFunction or find_builtin("caret::defaultSummary"),
        "selectionFunction": selectionFunction,
        "preProcOptions": preProcOptions or _PREPROCESSING,
        "sampling": sampling,
        "index": index,
        "indexOut": indexOut,
        "indexFinal": indexFinal,
        "timingSamps": 0.0,
        "predictionBounds": predictionBounds or [False, False],
        "seeds": seeds,
        "adaptive": {"min": 5.0, "alpha": 0.05, "method": "gls", "complete": True},
        "trim": trim,
        "allowParallel": allowParallel,
    }
    return classed(fields, [])


def _chosen(rule: str, x: List, metric: str, maximize: bool, number: float = 0) -> Integer:
    values, spreads = (as_double(Fields(x)[name]).data for name in (metric, f"{metric}SD"))
    if np.isnan(values).all() or (rule == "oneSE" and not len(spreads)):
        raise RError(
            "undefined columns selected", hint=f"There are no values of '{metric}' to go by."
        )
    place = SELECTIONS[rule](-values if maximize else values, spreads, number)
    return Integer.missing() if place is None else Integer.of([place + 1])


@r_function("best")
def best(x: List, metric: str, maximize: bool) -> Integer:
    """The row with the best score."""
    return _chosen("best", x, metric, maximize)


@r_function("oneSE")
def one_standard_error(x: List, metric: str, num: float, maximize: bool) -> Integer:
    """The first row within one standard error of the best."""
    return _chosen("oneSE", x, metric, maximize, num)


@r_function("tolerance")
def tolerance(x: List, metric: str, tol: float = 1.5, *, maximize: bool) -> Integer:
    """The first row within a percentage of the best."""
    return _chosen("tolerance", x, metric, maximize, tol)
