"""Random draws from R's distributions. Parameters are recycled along the draws."""

import functools
import math
from collections.abc import Callable

import numpy as np

from rformula.models.variates import continuous, counts
from rformula.models.variates.drawing import (
    Sampler,
    draw,
    draw_multinomial,
    draw_shifted,
    draw_wishart,
)
from rformula.models.variates.urns import hypergeometric
from rformula.runtime.binding import r_function, unsupported_argument
from rformula.values import (
    MISSING,
    Array,
    Atomic,
    Context,
    Double,
    Integer,
    Number,
    RError,
    RValue,
    Vector,
    as_double,
    as_integer,
    from_array,
)
from rformula.values.matrices.linear_algebra import cholesky
from rformula.values.numerics.elementary import elementary
from rformula.values.operators.arithmetic import arithmetic
from rformula.values.operators.recycling import recycle
from rformula.values.random.weighted_sampling import normalised
from rformula.values.sequences import check_length
from rformula.values.vectors import MAX_INTEGER

_ZERO, _ONE = Double.of([0]), Double.of([1])


def _count(n: RValue) -> int:
    """A longer ``n`` stands for its length."""
    if not isinstance(n, Vector):
        raise RError("invalid arguments")
    count = as_double(n).data[0] if len(n) == 1 else len(n)
    if not 0 <= count <= 2**52:
        raise RError("invalid arguments")
    return check_length(count)


def _numbers(parameter: RValue) -> Double:
    if not isinstance(parameter, Number) or parameter.inherits("factor"):
        raise RError("invalid arguments")
    return as_double(parameter)


def _drawn(
    ctx: Context, n: RValue, method: Callable[[Array, Array], Array], first: RValue, second: RValue
) -> Double:
    count, parameters = _count(n), [_numbers(first).data, _numbers(second).data]
    if all(map(len, parameters)):
        spread = [
            np.broadcast_to(x, count) if len(x) == 1 < count else recycle(x, count)
            for x in parameters
        ]
        result = Double(method(*spread))
    else:
        result = Double.missing(count)
    if result.is_na().any():
        ctx.warn("NAs produced")
    return result


def _reals(
    ctx: Context, n: RValue, sampler: Sampler, first: RValue, second: RValue = _ZERO
) -> Double:
    return _drawn(ctx, n, functools.partial(draw, ctx.random, sampler), first, second)


def _counts(
    ctx: Context, n: RValue, sampler: Sampler, first: RValue, second: RValue = _ZERO
) -> Atomic:
    result = _reals(ctx, n, sampler, first, second)
    return result if (result.data > MAX_INTEGER).any() else as_integer(result)


def _single(parameter: RValue) -> float:
    """The parameter if it is one plain double, which needs no recycling; else NaN."""
    return (
        float(parameter.data[0]) if type(parameter) is Double and len(parameter) == 1 else math.nan
    )


@r_function("runif")
def runif(ctx: Context, n: RValue, min: RValue = _ZERO, max: RValue = _ONE) -> Double:
    if -math.inf < (low := _single(min)) < (high := _single(max)) < math.inf:
        return Double(low + (high - low) * ctx.random.uniforms(_count(n)))
    return _drawn(ctx, n, lambda a, b: draw_shifted(a, b - a, ctx.random.uniforms), min, max)


@r_function("rnorm")
def rnorm(ctx: Context, n: RValue, mean: RValue = _ZERO, sd: RValue = _ONE) -> Double:
    if math.isfinite(centre := _single(mean)) and 0 < (spread := _single(sd)) < math.inf:
        return Double(centre + spread * ctx.random.normals(_count(n)))
    return _drawn(ctx, n, functools.partial(draw_shifted, standard=ctx.random.normals), mean, sd)


@r_function("rlnorm")
def rlnorm(ctx: Context, n: RValue, meanlog: RValue = _ZERO, sdlog: RValue = _ONE) -> Double:
    return Double(elementary("exp", rnorm(ctx, n, meanlog, sdlog).data))


@r_function("rexp")
def rexp(ctx: Context, n: RValue, rate: RValue = _ONE) -> Double:
    return _reals(ctx, n, continuous.exponential, _reciprocal(ctx, rate))


def _reciprocal(ctx: Context, rate: RValue) -> RValue:
    return ctx.call("/", _ONE, rate) if rate.is_object else arithmetic("/", _ONE, rate)


@r_function("rgamma")
def rgamma(
    ctx: Context, n: RValue, shape: RValue, rate: RValue = _ONE, scale: RValue = MISSING
) -> Double:
    if rate is not _ONE and scale is not MISSING:
        if not (np.abs(as_double(ctx.call("*", rate, scale)).data - 1) < 1e-15).all():
            raise RError("specify 'rate' or 'scale' but not both")
        ctx.warn("specify 'rate' or 'scale' but not both")
    return _reals(
        ctx, n, continuous.gamma, shape, _reciprocal(ctx, rate) if scale is MISSING else scale
    )


@r_function("rchisq")
def rchisq(ctx: Context, n: RValue, df: RValue, ncp: RValue = MISSING) -> Double:
    if ncp is MISSING:
        return _reals(ctx, n, continuous.chi_squared, df)
    return _reals(ctx, n, counts.noncentral_chi_squared, df, ncp)


def _mean_squares(ctx: Context, n: RValue, df: RValue, ncp: RValue = MISSING) -> Array:
    squares: Array = rchisq(ctx, n, df, ncp).data / recycle(_numbers(df).data, _count(n))
    return squares


@r_function("rt")
def rt(ctx: Context, n: RValue, df: RValue, ncp: RValue = MISSING) -> Double:
    if ncp is MISSING:
        return _reals(ctx, n, continuous.student, df)
    return Double(rnorm(ctx, n, ncp).data / np.sqrt(_mean_squares(ctx, n, df)))


@r_function("rf")
def rf(ctx: Context, n: RValue, df1: RValue, df2: RValue, ncp: RValue = MISSING) -> Double:
    if ncp is MISSING:
        return _reals(ctx, n, continuous.fisher, df1, df2)
    return Double(_mean_squares(ctx, n, df1, ncp) / _mean_squares(ctx, n, df2))


@r_function("rbeta")
def rbeta(ctx: Context, n: RValue, shape1: RValue, shape2: RValue, ncp: RValue = MISSING) -> Double:
    if ncp is MISSING:
        return _reals(ctx, n, continuous.beta, shape1, shape2)
    part = rchisq(ctx, n, Double(2 * _numbers(shape1).data), ncp).data
    return Double(part / (part + rchisq(ctx, n, Double(2 * _numbers(shape2).data)).data))


@r_function("rweibull")
def rweibull(ctx: Context, n: RValue, shape: RValue, scale: RValue = _ONE) -> Double:
    return _reals(ctx, n, continuous.weibull, shape, scale)


@r_function("rlogis")
def rlogis(ctx: Context, n: RValue, location: RValue = _ZERO, scale: RValue = _ONE) -> Double:
    return _reals(ctx, n, continuous.logistic, location, scale)


@r_function("rcauchy")
def rcauchy(ctx: Context, n: RValue, location: RValue = _ZERO, scale: RValue = _ONE) -> Double:
    return _reals(ctx, n, continuous.cauchy, location, scale)


@r_function("rbinom")
def rbinom(ctx: Context, n: RValue, size: RValue, prob: RValue) -> Atomic:
    sizes = _numbers(size).data
    if ((sizes >= MAX_INTEGER) & np.isfinite(sizes)).any():
        raise unsupported_argument("rbinom", "size", float(np.nanmax(sizes)))
    return _counts(ctx, n, counts.binomial, size, prob)


@r_function("rpois")
def rpois(ctx: Context, n: RValue, lambda_: RValue) -> Atomic:
    return _counts(ctx, n, counts.poisson, lambda_)


@r_function("rgeom")
def rgeom(ctx: Context, n: RValue, prob: RValue) -> Atomic:
    return _counts(ctx, n, counts.geometric, prob)


@r_function("rnbinom")
def rnbinom(
    ctx: Context, n: RValue, size: RValue, prob: RValue = MISSING, mu: RValue = MISSING
) -> Atomic:
    if mu is not MISSING:
        if prob is not MISSING:
            raise RError("'prob' and 'mu' both specified")
        return _reals(ctx, n, counts.negative_binomial_by_mean, size, mu)
    if prob is MISSING:
        raise RError('argument "prob" is missing, with no default')
    return _counts(ctx, n, counts.negative_binomial, size, prob)


@r_function("rmultinom")
def rmultinom(ctx: Context, n: Vector, size: Vector, prob: Vector) -> Vector:
    n, size, prob = as_integer(n), as_integer(size), as_double(prob)
    for value, label in (n, "first argument 'n'"), (size, "second argument 'size'"):
        if not len(value) or value.data[0] < 0:
            raise RError(f"invalid {label}")
    if not prob.data.any():
        raise RError("no positive probabilities")
    check_length(int(n.data[0]) * len(prob))
    table = draw_multinomial(ctx.random, n.data[0], size.data[0], normalised(prob.data))
    return from_array(table, prob.names, None)


def _counts_in_turn(
    ctx: Context, n: RValue, one: Callable[..., int | None], *sizes: RValue
) -> Integer:
    """For samplers of whole-number parameters, which give None for impossible ones."""
    count, parameters = _count(n), [np.rint(_numbers(size).data) for size in sizes]
    result = Integer.missing(count)
    if all(map(len, parameters)):
        rows = zip(*(recycle(x, count).tolist() for x in parameters), strict=True)
        result = Integer.of([
            one(*map(int, row)) if all(0 <= x < MAX_INTEGER for x in row) else None for row in rows
        ])  # fmt: skip
    if result.is_na().any():
        ctx.warn("NAs produced")
    return result


@r_function("rhyper")
def rhyper(ctx: Context, nn: RValue, m: RValue, n: RValue, k: RValue) -> Integer:
    """The number of white balls among k drawn from m white and n black ones."""
    source = ctx.random.uniform_source()

    def one(white: int, black: int, drawn: int) -> int | None:
        return hypergeometric(source, white, black, drawn) if drawn <= white + black else None

    return _counts_in_turn(ctx, nn, one, m, n, k)


def _checked_statistic(total: float) -> int | None:
    return int(total) if total <= MAX_INTEGER else None


@r_function("rsignrank")
def rsignrank(ctx: Context, nn: RValue, n: RValue) -> Integer:
    """Wilcoxon's signed rank statistic for n observations."""

    def one(size: int) -> int | None:
        return _checked_statistic((np.flatnonzero(ctx.random.uniforms(size) >= 0.5) + 1).sum())

    return _counts_in_turn(ctx, nn, one, n)


@r_function("rwilcox")
def rwilcox(ctx: Context, nn: RValue, m: RValue, n: RValue) -> Integer:
    """Wilcoxon's rank sum statistic for samples of m and n."""

    def one(first: int, second: int) -> int | None:
        ranks = ctx.random.sample(first + second, second if first else 0, redraws=False)
        return _checked_statistic(ranks.sum() - math.comb(len(ranks), 2))

    return _counts_in_turn(ctx, nn, one, m, n)


@r_function("rWishart")
def rwishart(ctx: Context, n: Vector, df: float, Sigma: Double) -> Array:
    """Random covariance matrices."""
    if len(Sigma.dim or ()) != 2 or len(set(Sigma.dim or ())) != 1:
        raise RError("'scal' must be a square, real matrix")
    order = len(Sigma.shaped())
    if not 0 < order <= df:
        raise RError("inconsistent degrees of freedom and dimension")
    count = int(as_integer(n).data[:1].max(initial=1))
    check_length(count * len(Sigma))
    return draw_wishart(ctx.random, count, df, cholesky(Sigma.shaped()))
