"""What an ARMA model implies: its autocorrelations, its weights, and simulated series."""

import math

import numpy as np

from rformula.models.arima.fitting import smallest_root
from rformula.runtime.binding import Dots, r_function
from rformula.statistics.series.autocorrelation import yule_walker
from rformula.statistics.series.autoregressions import arma_correlations, impulse_response
from rformula.statistics.series.filters import moving_sum, recursive_sum
from rformula.values import (
    NA_REAL,
    Array,
    Context,
    Double,
    Function,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_double,
)
from rformula.values.indexing.extraction import field
from rformula.values.series import Clock


@r_function("arima.sim", forces=["model", "n", "start.innov"])
def simulate_arima(
    ctx: Context,
    model: List,
    n: int,
    rand_gen: Function | None = None,
    innov: Double | None = None,
    n_start: float = NA_REAL,
    start_innov: Double | None = None,
    *,
    dots: Dots,
) -> RValue:
    """A series from the model's ``ar``, ``ma`` and ``order``; ``...`` goes to ``rand.gen``."""
    if n <= 0:
        raise RError("'n' must be strictly positive")
    ar, ma, order = (as_double(field(model, name)).data for name in ("ar", "ma", "order"))
    if not np.isfinite([*ar, *ma, *order]).all():
        raise RError("'model' must hold finite numbers")
    if (root := smallest_root(-ar)) <= 1:
        raise RError("'ar' part of model is not stationary")
    if len(order) and (len(order) != 3 or (order[0], order[2]) != (len(ar), len(ma))):
        raise RError("inconsistent specification of 'ar' or 'ma' order")
    if math.isnan(n_start):
        n_start = len(ar) + len(ma) + math.ceil(6 / math.log(root))
    if not len(ar) + len(ma) <= n_start < 2**31:
        raise RError("burn-in 'n.start' must be as long as 'ar + ma'")
    burn_in = int(n_start)

    def shocks(given: Double | None, count: int) -> Array:
        drawn = given or ctx.call(rand_gen or "rnorm", count, *dots.unnamed, **dots.named)
        if len(drawn) < count:
            raise RError(f"too few innovations: {count} are needed")
        return as_double(drawn).data[:count]

    values = np.append(shocks(start_innov, burn_in), shocks(innov, n))
    values = moving_sum(values, np.append(1, ma), centred=False)
    values[: len(ma)] = 0
    values = (recursive_sum(values, ar) if len(ar) else values)[burn_in:]
    for _ in range(int(order[1]) if len(order) else 0):
        values = np.append(0, np.cumsum(values))
    first = 1 if burn_in else 1 + n - len(values)  # without a burn-in, R dates the zeros earlier
    return Clock.starting(first, len(values), 1).series(values)


def _weights(given: Double | None) -> Array:
    if given is not None and given.is_na().any():
        raise UnsupportedError("rformula takes no missing values in 'ar' or 'ma'")
    return np.empty(0) if given is None else given.data


@r_function("ARMAacf")
def arma_acf(
    ar: Double | None = None,
    ma: Double | None = None,
    lag_max: int | None = None,
    pacf: bool = False,
) -> Double:
    """The autocorrelations of a model, or its partial ones."""
    phi, theta = _weights(ar), _weights(ma)
    if not len(phi) + len(theta):
        raise RError("empty model supplied")
    lags = max(len(phi), len(theta) + 1) if lag_max is None else lag_max
    if lags < 1:
        raise RError("'lag.max' must be at least 1")
    found = arma_correlations(phi, theta, lags)
    if pacf:
        return Double.of(fit[-1] for fit in yule_walker(found[1:])[1:])
    return Double.of(found, map(str, range(lags + 1)))


@r_function("ARMAtoMA")
def arma_to_ma(ar: Double | None = None, ma: Double | None = None, lag_max: int = 0) -> Array:
    """The weights of a model as an endless moving average."""
    if lag_max < 1:
        raise RError("invalid value of lag.max")
    return impulse_response(_weights(ar), _weights(ma), lag_max)[1:]
