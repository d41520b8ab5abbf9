"""``cv.glm``."""

import numpy as np

from rformula.packages.boot.resampling import current_seed
from rformula.resampling.holdout import drawn_folds, even_fold_count
from rformula.runtime.binding import CallSite, r_function, site_call
from rformula.values import Array, Call, Context, Function, List, RError, RValue, as_double
from rformula.values.frames import is_frame, row_count, take_rows
from rformula.values.indexing.extraction import field, take


@r_function("cv.glm")
def cv_glm(
    ctx: Context,
    site: CallSite,
    data: List,
    glmfit: List,
    cost: Function | None = None,
    K: float | None = None,
) -> dict[str, object]:
    """The K-fold estimate of prediction error, raw and corrected for the smaller training sets."""
    call, size, seed = field(glmfit, "call"), row_count(data), current_seed(ctx)
    if not is_frame(data) or not isinstance(call, Call):
        raise RError("cv.glm needs a data frame and a fitted model")
    if not 1 < (asked := size if K is None else K) <= size:
        raise RError("'K' outside allowable range")
    count = even_fold_count(size, round(asked))
    if count != asked:
        ctx.warn(f"'K' has been set to {count:f}")
    folds, response = drawn_folds(ctx.random, size, count), as_double(field(glmfit, "y"))

    def loss(observed: RValue, predicted: RValue) -> Array:
        if cost is not None:
            return as_double(ctx.call(cost, observed, predicted)).data
        if len(observed) == len(predicted):
            errors = as_double(observed).data - as_double(predicted).data
        else:
            errors = as_double(ctx.call("-", observed, predicted)).data
        return np.atleast_1d(np.square(errors).sum() / np.float64(len(errors)))

    raw, correction = np.zeros(1), loss(response, ctx.call("fitted", glmfit))
    for fold in range(folds.max() + 1):  # as in boot, an empty one makes the result NaN
        held = np.flatnonzero(folds == fold)
        training = take_rows(data, np.flatnonzero(folds != fold))
        refit = ctx.evaluate(call.with_argument("data", training), site.env)
        predicted = as_double(ctx.call("predict", refit, data, type="response"))
        share = len(held) / size
        observed = take(response, held) if len(response) else response  # lm keeps no y
        raw = raw + share * loss(observed, take(predicted, held))
        correction = correction - share * loss(response, predicted)
    return {
        "call": site_call(site),
        "K": count if K is None else float(count),
        "delta": np.concatenate([raw, raw + correction]),
        "seed": seed,
    }
