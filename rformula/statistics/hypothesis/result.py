"""What the tests share: their fields, alternatives and confidence intervals."""

from collections.abc import Iterable
from typing import Any, Literal

from rformula.statistics.distributions.continuous import CHI_SQUARED
from rformula.statistics.distributions.distribution import Distribution
from rformula.values import Double, Integer, RError, Vector

Alternative = Literal["two.sided", "less", "greater"]

Fields = dict[str, Any]
"""In R's order, which differs by test. "data.name" is None, for the caller to fill in."""


def labelled(name: str, value: float) -> Vector:
    return (Integer if type(value) is int else Double).of([value], [name])


def interval(ends: Iterable[float], level: float) -> Double:
    return Double.of(ends).with_attr("conf.level", Double.of([level]))


def check_level(level: float) -> None:
    if not 0 <= level <= 1:
        raise RError("'conf.level' must be a single number between 0 and 1")


def outer_tails(alternative: Alternative, level: float) -> tuple[float, float]:
    """The probabilities that an interval leaves out below and above itself."""
    check_level(level)
    alpha = 1 - level
    return {"less": (0.0, alpha), "greater": (alpha, 0.0)}.get(alternative, (alpha / 2, alpha / 2))


def sided(alternative: Alternative, at_most: float, at_least: float) -> float:
    """The p-value from both tails of the statistic."""
    doubled = min(2 * min(at_most, at_least), 1.0)
    return {"less": at_most, "greater": at_least}.get(alternative, doubled)


def p_value(alternative: Alternative, law: Distribution, x: float, *parameters: float) -> float:
    """For a continuous statistic."""
    return sided(alternative, law.p(x, *parameters), law.p(x, *parameters, lower=False))


def chi_squared_fields(name: str, statistic: float, df: float) -> Fields:
    return {
        "statistic": labelled(name, statistic),
        "parameter": labelled("df", df),
        "p.value": CHI_SQUARED.p(statistic, df, lower=False),
    }
