"""Estimates of a distribution's parameters that need no search. Names are R's densities."""

import numpy as np

from rformula.values import Array, RError
from rformula.values.numerics.summation import mean, median, quantiles, variance


def closed_form(density: str, x: Array) -> dict[str, tuple[float, float]] | None:
    """Each estimate with its variance in a sample of one."""
    if density == "dlnorm" and (x <= 0).any():
        raise RError("need positive values to fit a log-Normal")
    x = np.log(x) if density == "dlnorm" else x
    centre, suffix = mean(x), "log" * (density == "dlnorm")
    spread, chance = np.square(x - centre).mean(), 1 / (1 + centre)
    normal = {f"mean{suffix}": (centre, spread), f"sd{suffix}": (np.sqrt(spread), spread / 2)}
    return {
        "dnorm": normal,
        "dlnorm": normal,
        "dpois": {"lambda": (centre, centre)},
        "dexp": {"rate": (1 / centre, 1 / centre**2)},
        "dgeom": {"prob": (chance, chance**2 * (1 - chance))},
    }.get(density)


def rough_estimates(density: str, x: Array) -> dict[str, float]:
    """Estimates from moments or quantiles."""
    centre, spread = mean(x), variance(x)
    if density == "dgamma":
        return {"shape": centre**2 / spread, "rate": centre / spread}
    if density == "dweibull":
        shape = 1.2 / np.sqrt(variance(np.log(x)))
        return {"shape": shape, "scale": np.exp(mean(np.log(x)) + 0.572 / shape)}
    if density == "dnbinom":
        return {"size": centre**2 / (spread - centre) if spread > centre else 100, "mu": centre}
    if density == "dbeta":
        raise RError("'start' must be a named list")
    return {"location": median(x), "scale": float(np.ptp(quantiles(x, [0.25, 0.75]))) / 2}
