"""What ``rfe`` and ``sbf`` share: their controls, and the resamples around the selection."""

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.packages.caret.feature_functions import caret_elimination, caret_filtering
from rformula.runtime.binding import CallSite, Unsupported, r_function, unsupported_argument
from rformula.values import (
    NULL,
    Call,
    Context,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    from_array,
)
from rformula.values.boxing import classed

_NA = Logical.missing()
_METHODS = ("boot", "cv", "repeatedcv", "lgocv")


@r_function("rfeControl", "sbfControl")
def selection_control(
    site: CallSite,
    functions: List | None = None,
    *,
    rerank: bool = False,
    method: str = "boot",
    saveDetails: bool = False,
    number: float | None = None,
    repeats: float | None = None,
    verbose: bool = False,
    returnResamp: str = "final",
    p: float = 0.75,
    index: RValue = NULL,
    indexOut: RValue = NULL,
    timingSamps: Unsupported = None,
    seeds: RValue = _NA,
    allowParallel: bool = True,
    multivariate: bool = False,
) -> List:
    """The functions and the resamples of a selection of predictors."""
    is_filter, has_folds = site.name == "sbfControl", method in ("cv", "repeatedcv")
    if method.lower() not in _METHODS:
        raise unsupported_argument(site.name, "method", method)
    if rerank if is_filter else multivariate:
        raise unsupported_argument(site.name, "rerank" if is_filter else "multivariate")
    number = number or (10.0 if has_folds else 25.0)
    fields = {
        "functions": functions or (caret_filtering if is_filter else caret_elimination)(),
        "rerank": rerank, "method": method, "saveDetails": saveDetails, "number": number,
        "repeats": repeats or (1.0 if has_folds else number), "returnResamp": returnResamp,
        "verbose": verbose, "p": p, "index": index, "indexOut": indexOut, "timingSamps": 0.0,
        "seeds": seeds, "allowParallel": allowParallel, "multivariate": multivariate,
    }  # fmt: skip
    del fields["rerank" if is_filter else "multivariate"]
    return classed(fields, [])


def formula_columns(ctx: Context, formula: Call, data: RValue | None) -> tuple[RValue, Vector]:
    """The design without its intercept, as a frame, and the response."""
    frame = model_frame(ctx, formula, data)
    if frame.response is None:
        raise RError("the formula needs a response")
    coding = learn_coding(ctx, frame)
    first = int(coding.intercept)
    design = coding.matrix(frame)[:, first:]
    matrix = from_array(design, frame.row_labels.data, coding.column_names[first:])
    return ctx.call("as.data.frame", matrix), frame.response
