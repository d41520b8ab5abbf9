"""Negative binomial regression: IRLS and Newton's steps for theta, taken in turn."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import scipy

from rformula.models.glm.family import Family, Response, y_log_ratio
from rformula.models.glm.fit import GlmFit
from rformula.models.glm.irls import Problem
from rformula.models.glm.links import Link
from rformula.values import Array, Call, RValue, to_value, warn
from rformula.values.text.number_text import number_text

_THETA_ACCURACY = 2.0**-13


@dataclass(frozen=True)
class NegativeBinomial(Family):
    theta: float = 1

    @classmethod
    def with_theta(cls, theta: float, link: Link) -> Self:
        return cls(f"Negative Binomial({number_text(round(theta, 4), 7)})", link, "mu", theta)

    def as_call(self) -> RValue:
        return Call.to("negative.binomial", to_value(self.theta))

    def variance(self, mean: Array) -> Array:
        return np.asarray(mean + mean**2 / self.theta)

    def unit_deviances(self, y: Array, mean: Array) -> Array:
        halves = y_log_ratio(y, mean) - y_log_ratio(y + self.theta, mean + self.theta)
        return np.asarray(2 * halves)

    @property
    def has_fixed_dispersion(self) -> bool:
        return True

    @property
    def scale_parameters(self) -> int:
        return 1

    @property
    def shape_parameters(self) -> int:
        return 1

    def prepare(self, y: Array, weights: Array, has_start: bool = False) -> Response:
        return Family.of("poisson").prepare(y, weights)._replace(start=y + (y == 0) / 6)

    def misfit(self, response: Response, mean: Array, deviance: float) -> float:
        return 2 * (self.scale_parameters - _log_likelihood(response, mean, self.theta))


@dataclass(frozen=True)
class GivenTheta(NegativeBinomial):
    """For ``glm``, where theta is no parameter of the model and a dispersion is estimated."""

    @property
    def has_fixed_dispersion(self) -> bool:
        return False

    @property
    def scale_parameters(self) -> int:
        return 0

    @property
    def shape_parameters(self) -> int:
        return 0


def _log_likelihood(response: Response, mean: Array, theta: float) -> float:
    y, log_gamma = response.y, scipy.special.gammaln
    terms = log_gamma(theta + y) - log_gamma(theta) - log_gamma(y + 1) + theta * np.log(theta)
    terms += scipy.special.xlogy(y, mean) - (theta + y) * np.log(theta + mean)
    return float(response.weights @ terms)


@dataclass(frozen=True)
class Theta:
    value: float
    error: float
    trouble: str | None = None


def best_theta(response: Response, mean: Array, limit: int) -> Theta:
    """From the moment estimate, for the given means."""
    y, weights, special = response.y, response.weights, scipy.special
    theta, information = weights.sum() / (weights @ np.square(y / mean - 1)), np.nan
    for iteration in range(1, limit):
        theta = abs(theta)
        total, ratio = theta + mean, (theta + y) / (theta + mean)
        score = special.psi(theta + y) - special.psi(theta) + np.log(theta / total) + 1 - ratio
        curvature = special.polygamma(1, theta) - special.polygamma(1, theta + y)
        information = weights @ (curvature - 1 / theta + (2 - ratio) / total)
        theta += (change := weights @ score / information)
        if abs(change) <= _THETA_ACCURACY and iteration < limit - 1:
            return Theta(theta, np.sqrt(1 / information))
    warn("iteration limit reached")
    return Theta(abs(theta), np.sqrt(1 / information), "iteration limit reached")


def _at_theta(problem: Problem, theta: float) -> Problem:
    family = NegativeBinomial.with_theta(theta, problem.family.link)
    response = family.prepare(problem.response.y, problem.response.weights)
    return replace(problem, family=family, response=response)


def fit_negative_binomial(poisson: GlmFit, first_theta: float | None) -> tuple[GlmFit, Theta]:
    """As in MASS, each new theta comes from the means of the fit before the latest."""
    problem, estimate, design = poisson.problem, poisson.estimate, poisson.design()
    response, control = problem.response, problem.control
    if first_theta is not None:
        estimate = _at_theta(problem, first_theta).fit(design)
    theta = best_theta(response, estimate.mean, control.maxit)
    unit = np.sqrt(2 * max(1, poisson.df_residual))
    likelihood = _log_likelihood(response, estimate.mean, theta.value)
    for _ in range(control.maxit):
        problem = _at_theta(problem, theta.value)
        before = theta.value, likelihood
        theta = best_theta(response, estimate.mean, control.maxit)
        estimate = problem.fit(design, None, estimate.predictor)
        likelihood = _log_likelihood(response, estimate.mean, theta.value)
        if abs(before[1] - likelihood) / unit + abs(before[0] - theta.value) <= control.epsilon:
            break
    else:
        warn("alternation limit reached")
        theta = replace(theta, trouble="alternation limit reached")
    null_deviance = problem.null_deviance(poisson.terms.intercept)
    if problem.offset is not None and poisson.terms.intercept:
        null_deviance = problem.fit(np.ones((len(design), 1))).deviance
    fit = replace(
        poisson,
        spec=poisson.spec.with_options(family=problem.family),
        problem=problem,
        estimate=estimate,
        solution=estimate.solution,
        coefficients=estimate.coefficients,
        null_deviance=null_deviance,
    )
    return fit, theta
