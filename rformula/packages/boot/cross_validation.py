"""``cv.glm``."""

import numpy as np

from rformula.packages.stats.linear.simulation import current_seed
from rformula.resampling.holdout import drawn_folds, even_fold_count
from rformula.runtime.binding import CallSite, r_function, site_call
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    Environment,
    Function,
    List,
    RError,
    RValue,
    as_double,
)
from rformula.values.frames import is_frame, row_count, take_rows
from rformula.values.indexing.extraction import field, take
from rformula.values.language import symbols_in

_ROW_WISE = {
    "list", "(", "+", "-", "*", "/", "^", "<", ">", "==", "c", "I", "log", "sqrt", "exp", "poly",
    "bs", "ns", "scale", "factor", "as.factor", "offset",
}  # fmt: skip


def _is_row_wise(ctx: Context, model: List, data: List) -> bool:
    """Whether a row's prediction is the same in any company, unlike with cut(x, 4) or d$x."""
    terms = ctx.call("delete.response", ctx.call("terms", model))
    variables, env = terms.attr("variables") or NULL, terms.attr(".Environment")
    names = set(symbols_in(variables))
    return set(symbols_in(variables, functions=True)) - names <= _ROW_WISE and all(
        isinstance(env, Environment) and len(env.lookup(name) or NULL) == 1
        for name in names.difference(data.names or ())
    )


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
    is_row_wise = _is_row_wise(ctx, glmfit, data)
    for fold in range(folds.max() + 1):  # as in boot, an empty one makes the result NaN
        held = np.flatnonzero(folds == fold)
        training = take_rows(data, np.flatnonzero(folds != fold))
        refit = ctx.evaluate(call.with_argument("data", training), site.env)
        predicted = as_double(ctx.call("predict", refit, data, type="response"))
        share = len(held) / size
        observed = take(response, held) if len(response) else response  # lm keeps no y
        own = (
            take(predicted, held)
            if is_row_wise
            else ctx.call("predict", refit, take_rows(data, held), type="response")
        )
        raw = raw + share * loss(observed, own)
        correction = correction - share * loss(response, predicted)
    return {
        "call": site_call(site),
        "K": count if K is None else float(count),
        "delta": np.concatenate([raw, raw + correction]),
        "seed": seed,
    }
