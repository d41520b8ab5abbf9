"""From R's vectors to a distribution's arrays, and back."""

from rformula.statistics.distributions.distribution import Distribution
from rformula.values import Array, Double

ZERO, ONE = Double.of([0]), Double.of([1])


def _like_longest(result: Array, given: tuple[Double, ...]) -> Double:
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
