"""From R's vectors to a distribution's arrays, and back."""

from rformula.statistics.distributions.distribution import Distribution
from rformula.values import NULL, Array, Double, RError
from rformula.values.context import running
from rformula.values.environments import is_missing, value_of

ZERO, ONE = Double.of([0]), Double.of([1])


def _like_longest(result: Array, given: tuple[Double, ...]) -> Double:
    # Only the call can tell NULL, as from a misspelt column, from an empty vector.
    site = None if len(result) else getattr(running.get(), "site", None)
    if site and any(not is_missing(x) and value_of(x) is NULL for x in site.args):
        raise RError("Non-numeric argument to mathematical function")
    model = next((vector for vector in given if len(vector) == len(result)), None)
    return Double(result, model.attributes if model is not None and len(result) else None)


def density(law: Distribution, log: bool, *given: Double) -> Double:
    return _like_longest(law.density(*[vector.data for vector in given], log=log), given)


def probability(law: Distribution, lower: bool, log: bool, *given: Double) -> Double:
    arrays = [vector.data for vector in given]
    return _like_longest(law.probability(*arrays, lower=lower, log=log), given)


def quantile(law: Distribution, lower: bool, log: bool, *given: Double) -> Double:
    arrays = [vector.data for vector in given]
    return _like_longest(law.quantile(*arrays, lower=lower, log=log), given)
