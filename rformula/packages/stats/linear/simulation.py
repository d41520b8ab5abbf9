"""Drawing new responses from a linear or generalised linear model."""

from typing import cast

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.glm.gamma_shape import gamma_shape
from rformula.models.glm.negative_binomial import NegativeBinomial
from rformula.models.linear.fit import LinearFit
from rformula.models.lm.fit import LmFit
from rformula.runtime.binding import LazyDots, Unread, no_method, r_function
from rformula.values import (
    NULL,
    Array,
    Context,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_list,
    from_array,
    to_value,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import make_frame
from rformula.values.random.session_stream import SEED_NAME


def current_seed(ctx: Context) -> RValue:
    """``.Random.seed``, which a first draw makes."""
    if ctx.global_env.get(SEED_NAME) is None:
        ctx.random.uniform()
    return ctx.global_env.get(SEED_NAME) or NULL


def _drawn(ctx: Context, fit: LmFit | GlmFit, count: int) -> RValue:
    """All simulations in one draw, as R makes them."""
    if isinstance(fit, LmFit):
        spread = np.sqrt(fit.dispersion / (1 if fit.frame.weights is None else fit.frame.weights))
        return ctx.call("rnorm", count, fit.fitted, spread)
    family, weights, means = fit.family.name, fit.problem.response.weights, fit.estimate.mean
    if family == "gaussian":
        return ctx.call("rnorm", count, means, np.sqrt(fit.deviance / fit.df_residual / weights))
    if family == "poisson":
        if (weights != 1).any():
            ctx.warn("ignoring prior weights")
        return ctx.call("rpois", count, means)
    if isinstance(fit.family, NegativeBinomial):
        return ctx.call("MASS::rnegbin", count, means, fit.family.theta)
    if family == "Gamma":
        if (weights != 1).any():
            ctx.message("using weights as shape parameters")
        shapes = gamma_shape(fit)[0] * weights
        return ctx.call("rgamma", count, shapes, shapes / means)
    if family != "binomial":
        raise UnsupportedError(f"rformula's simulate() does not support the {family} family")
    if (weights % 1).any():
        raise RError("cannot simulate from non-integer prior.weights")
    return ctx.call("rbinom", count, weights, means)


def _as_given(ctx: Context, fit: LmFit | GlmFit, drawn: Array) -> RValue:
    """One simulation, in the form in which the response was given."""
    if isinstance(fit, LmFit) or fit.family.name != "binomial":
        return from_array(drawn)
    given, trials = fit.frame.table.data[0], fit.problem.response.weights
    if is_factor(given):
        return ctx.call("factor", drawn + 1, labels=levels_of(given))
    if len(given.dim or ()) == 2:
        titles = dimnames_of(given)[1]
        counts = np.column_stack([drawn, trials - drawn])
        return from_array(counts, fit.frame.row_labels.data, titles.data if titles else None)
    return from_array(drawn / trials)


@r_function("simulate", generic=True)
def simulate(object: RValue, nsim: int = 1, seed: int | None = None, *, dots: LazyDots) -> RValue:
    """New responses, drawn around the fitted values as the model says that they vary."""
    raise no_method("simulate", object)


@r_function("simulate.lm")
def simulate_lm(
    ctx: Context, object: LinearFit, nsim: int = 1, seed: int | None = None, *, _: Unread
) -> List:
    assert isinstance(object, LmFit | GlmFit)
    if isinstance(object, LmFit):
        object.require_one_response("simulate")
    if nsim < 0:
        raise RError("invalid 'nsim' argument")
    if (object.frame.omitted or NULL).inherits("exclude"):
        raise UnsupportedError("rformula's simulate() does not support na.exclude")
    stream, size = ctx.random, object.frame.size
    kinds = as_list(ctx.call("RNGkind"))
    start = current_seed(ctx) if seed is None else to_value(float(seed)).with_attr("kind", kinds)
    state = None if seed is None else stream.state
    if seed is not None:
        stream.seed(seed)
    drawn = cast(Vector, _drawn(ctx, object, nsim * size)).data.reshape(nsim, size)
    if state is not None:
        stream.state = state
    columns = {f"sim_{number}": _as_given(ctx, object, x) for number, x in enumerate(drawn, 1)}
    return make_frame(columns, object.frame.row_labels).with_attr("seed", start)
