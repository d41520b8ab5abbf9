"""Drawing new responses from a linear or generalised linear model."""

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.linear.fit import LinearFit
from rformula.models.lm.fit import LmFit
from rformula.runtime.binding import r_function
from rformula.values import (
    Context,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import make_frame


def _drawn_response(ctx: Context, fit: LinearFit) -> RValue:
    """One draw, in the form in which the response was given."""
    size = fit.frame.size
    if isinstance(fit, LmFit):
        spread = np.sqrt(fit.dispersion / (1 if fit.frame.weights is None else fit.frame.weights))
        return from_array(fit.fitted + spread * ctx.random.normals(size))
    if not isinstance(fit, GlmFit):
        raise UnsupportedError("rformula's simulate() supports lm and glm fits only")
    family, weights, means = fit.family.name, fit.problem.response.weights, fit.estimate.mean
    if family == "gaussian":
        return ctx.call("rnorm", size, means, np.sqrt(fit.deviance / fit.df_residual / weights))
    if family == "poisson":
        if (weights != 1).any():
            ctx.warn("ignoring prior weights")
        return ctx.call("rpois", size, means)
    if family != "binomial":
        raise UnsupportedError(f"rformula's simulate() does not support the {family} family")
    if (weights % 1).any():
        raise RError("cannot simulate from non-integer prior.weights")
    successes = as_double(ctx.call("rbinom", size, weights, means)).data
    given = fit.frame.response
    if given is not None and is_factor(given):
        return ctx.call("factor", successes + 1, labels=levels_of(given))
    if given is not None and len(given.attr("dim") or ()) == 2:
        titles = dimnames_of(given)[1]
        counts = np.column_stack([successes, weights - successes])
        return from_array(counts, fit.frame.row_labels.data, titles.data if titles else None)
    return from_array(successes / weights)


@r_function("simulate.lm")
def simulate_lm(ctx: Context, object: LinearFit, nsim: int = 1, seed: int | None = None) -> List:
    """New responses, drawn around the fitted values as the model says that they vary."""
    if isinstance(object, LmFit):
        object.require_one_response("simulate")
    stream = ctx.random
    state = None if seed is None else stream.state
    if seed is not None:
        stream.seed(seed)
    columns = {f"sim_{number + 1}": _drawn_response(ctx, object) for number in range(nsim)}
    if state is not None:
        stream.state = state
    return make_frame(columns, object.frame.row_labels)
