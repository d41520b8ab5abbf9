"""Seeding the random stream, and sampling from it."""

import math
from typing import Literal

import numpy as np

from rformula.packages.base.type_tests import is_numeric
from rformula.runtime.binding import Interpreter, r_function, unsupported_argument
from rformula.values import (
    MISSING,
    NULL,
    Character,
    Context,
    Double,
    Integer,
    Logical,
    RError,
    RValue,
    Vector,
    as_double,
    as_integer,
    to_value,
)
from rformula.values.indexing.extraction import take
from rformula.values.numerics.rounding import round_decimals
from rformula.values.random.weighted_sampling import weighted_sample
from rformula.values.single_values import check_known
from rformula.values.vectors import MAX_INTEGER

Sampler = Literal["Rounding", "Rejection"]
_SAMPLERS: dict[str, Sampler] = {
    "Rounding": "Rounding",
    "Rejection": "Rejection",
    "default": "Rejection",
}
_GENERATOR, _NORMAL_GENERATOR = "Mersenne-Twister", "Inversion"
_LARGEST_POPULATION = 4.5e15


@r_function("RNGkind", visibility="keep")
def rng_kind(
    ctx: Interpreter,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: RValue | None = None,
) -> list[str]:
    """The generators in use. Only the sampler can be changed."""
    previous = [_GENERATOR, _NORMAL_GENERATOR, ctx.random.sample_kind]
    _choose_generators(ctx, "RNGkind", kind, normal_kind, sample_kind)
    if kind is not None:
        _reseed(ctx)
    ctx.visible = kind is None and normal_kind is None and sample_kind is None
    return previous


@r_function("RNGversion", visibility="invisible")
def rng_version(ctx: Interpreter, vstr: Character) -> list[str]:
    """Draw as that version of R did; 3.6.0 changed ``sample``."""
    parts = str(vstr.data[0]).split(".") if len(vstr) else []
    if len(parts) < 2 or not all(part.isdecimal() for part in parts):
        raise RError("malformed version string")
    version = int(parts[0]), int(parts[1])
    if version < (1, 7):
        raise unsupported_argument("RNGversion", "vstr", vstr.data[0])
    return rng_kind(
        ctx, _GENERATOR, None, to_value("Rounding" if version < (3, 6) else "Rejection")
    )


def _reseed(ctx: Context) -> None:
    """Choosing a generator, even the one in use, seeds it with a draw from the last."""
    ctx.random.seed(int(ctx.random.uniform() * (2**32 - 1)))


def _sampler(given: RValue) -> Sampler:
    if not isinstance(given, Character) or len(given) != 1:
        raise RError("'sample.kind' must be a character string")
    text = given.data[0] or "NA"
    fitting = [kind for start, kind in _SAMPLERS.items() if start.startswith(text)]
    if len(fitting) != 1:
        raise RError(f"'{text}' is not a valid choice")
    return fitting[0]


def _choose_generators(
    ctx: Context, function: str, kind: str | None, normal_kind: str | None, sampler: RValue | None
) -> None:
    choices = ("kind", kind, _GENERATOR), ("normal.kind", normal_kind, _NORMAL_GENERATOR)
    for argument, given, ours in choices:
        if given is not None and given != "default" and not (given and ours.startswith(given)):
            raise unsupported_argument(function, argument, given)
    if sampler is not None:
        if (chosen := _sampler(sampler)) == "Rounding":
            ctx.warn("non-uniform 'Rounding' sampler used")
        ctx.random.sample_kind = chosen


@r_function("set.seed", visibility="invisible")
def set_seed(
    ctx: Context,
    seed: Vector | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: RValue | None = None,
) -> None:
    _choose_generators(ctx, "set.seed", kind, normal_kind, sample_kind)
    if seed is None:
        ctx.random.seed(int(np.random.default_rng().integers(2**32)))
        return
    numbers = as_integer(seed).to_list()
    if not numbers or numbers[0] is None:
        raise RError("supplied seed is not a valid integer")
    ctx.random.seed(numbers[0])


@r_function("sample")
def sample(
    ctx: Context,
    x: RValue,
    size: RValue = MISSING,
    replace: bool = False,
    prob: Vector | None = None,
) -> RValue:
    """Elements of ``x`` at random; a single number n of at least 1 stands for 1:n."""
    if len(x) == 1 and is_numeric(x) and 1 <= (number := as_double(x).data[0]) < math.inf:
        return _sample_positions(ctx, number, size, replace, prob)
    if x.is_object or not isinstance(x, Vector) or x.dim:
        length = as_double(ctx.call("length", x)).data[0]
        picks = _sample_positions(ctx, length, size, replace, prob)
        return NULL if x is NULL else ctx.call("[", x, picks)
    return take(x, _sample_positions(ctx, len(x), size, replace, prob).data - 1)


@r_function("sample.int")
def sample_int(
    ctx: Context,
    n: RValue,
    size: RValue = MISSING,
    replace: bool = False,
    prob: Vector | None = None,
    useHash: bool | None = None,
) -> Vector:
    if len(n) != 1:
        raise RError("length(n) == 1L is not TRUE")
    if useHash is None:
        check_known(n, "n")
    return _sample_positions(ctx, as_double(n).data[0], size, replace, prob, useHash)


def _sample_positions(
    ctx: Context,
    n: float,
    size: RValue,
    replace: bool,
    prob: Vector | None,
    useHash: bool | None = None,
) -> Vector:
    sizes = [n] if size is MISSING else as_double(size).to_list()
    if len(sizes) != 1 or isinstance(size, Logical) or not 0 <= sizes[0] <= MAX_INTEGER:
        raise RError("invalid 'size' argument")
    count = int(sizes[0])
    if not 0 <= n <= _LARGEST_POPULATION or (count and n < 1):
        raise RError("invalid first argument")
    if prob is not None and len(prob) != int(n):
        raise RError("incorrect number of probabilities")
    if useHash and (replace or prob is not None or count > n / 2):
        raise RError("This algorithm is for size <= n/2", hint="It takes no 'replace' or 'prob'.")
    if count > n and not replace:
        raise RError("cannot take a sample larger than the population when 'replace = FALSE'")
    if prob is not None:
        picks = weighted_sample(ctx.random, as_double(prob).data, count, replace=replace)
    elif replace or count < 2:
        picks = ctx.random.indices(int(n), count)
    else:
        picks = ctx.random.sample(int(n), count, redraws=useHash)
    return (Integer if n <= MAX_INTEGER else Double).of(picks + 1)


@r_function("jitter")
def jitter(ctx: Context, x: RValue, factor: float = 1, amount: float | None = None) -> RValue:
    """Add uniform noise, by default a fifth of the smallest gap between the values."""
    if not len(x):
        return x
    if not is_numeric(x):
        raise RError("'x' must be numeric")
    x = as_double(x)
    finite = x.data[np.isfinite(x.data)]
    if not len(finite):
        raise RError("argument is of length zero", hint="'x' has no finite values.")
    spread = np.ptp(finite) or abs(finite[0]) or 1
    if amount is None:
        distinct = np.unique(round_decimals(finite, 3 - np.floor(np.log10([spread]))))
        gap = np.diff(distinct).min() if len(distinct) > 1 else distinct[0] / 10 or spread / 10
        amount = factor / 5 * abs(gap)
    amount = amount or factor * (spread / 50)
    return Double(x.data + as_double(ctx.call("runif", len(x), -amount, amount)).data, x.attributes)
