"""The controls of ``rfe`` and ``sbf``."""

from typing import Any

from rformula.packages.caret.feature_functions import caret_elimination, caret_filtering
from rformula.runtime.binding import Unsupported, r_function, unsupported_argument
from rformula.values import (
    NULL,
    List,
    Logical,
    RValue,
)
from rformula.values.boxing import classed

_NA = Logical.missing()
_METHODS = ("boot", "cv", "repeatedcv", "lgocv")


@r_function("rfeControl")
def elimination_control(
    functions: List | None = None, rerank: bool = False, method: str = "boot",
    saveDetails: bool = False, number: float | None = None, repeats: float | None = None,
    verbose: bool = False, returnResamp: str = "final", p: float = 0.75, index: RValue = NULL,
    indexOut: RValue = NULL, timingSamps: Unsupported = None, seeds: RValue = _NA,
    allowParallel: bool = True,
) -> List:  # fmt: skip
    """The functions and the resamples of ``rfe``."""
    shared = _settings(
        "rfeControl", method, saveDetails, number, repeats, verbose, returnResamp, p, index,
        indexOut, seeds, allowParallel,
    )  # fmt: skip
    return classed({"functions": functions or caret_elimination(), "rerank": rerank} | shared, [])


@r_function("sbfControl")
def filtering_control(
    functions: List | None = None, method: str = "boot", saveDetails: bool = False,
    number: float | None = None, repeats: float | None = None, verbose: bool = False,
    returnResamp: str = "final", p: float = 0.75, index: RValue = NULL, indexOut: RValue = NULL,
    timingSamps: Unsupported = None, seeds: RValue = _NA, allowParallel: bool = True,
    multivariate: bool = False,
) -> List:  # fmt: skip
    """The functions and the resamples of ``sbf``."""
    shared = _settings(
        "sbfControl", method, saveDetails, number, repeats, verbose, returnResamp, p, index,
        indexOut, seeds, allowParallel,
    )  # fmt: skip
    fields = {"functions": functions or caret_filtering(), **shared, "multivariate": multivariate}
    return classed(fields, [])


def _settings(
    function: str, method: str, details: bool, number: float | None, repeats: float | None,
    verbose: bool, returned: str, p: float, index: RValue, held_out: RValue, seeds: RValue,
    parallel: bool,
) -> dict[str, Any]:  # fmt: skip
    if method.lower() not in _METHODS:
        raise unsupported_argument(function, "method", method)
    has_folds = method in ("cv", "repeatedcv")
    number = number or (10.0 if has_folds else 25.0)
    return {
        "method": method, "saveDetails": details, "number": number,
        "repeats": repeats or (1.0 if has_folds else number), "returnResamp": returned,
        "verbose": verbose, "p": p, "index": index, "indexOut": held_out, "timingSamps": 0.0,
        "seeds": seeds, "allowParallel": parallel,
    }  # fmt: skip
