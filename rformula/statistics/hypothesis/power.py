"""The power of t tests, of one-way F tests, and of tests of two proportions."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from rformula.statistics.distributions.continuous import (
    F_RATIO,
    NONCENTRAL_F,
    NONCENTRAL_T,
    NORMAL,
    STUDENT_T,
)
from rformula.statistics.optimisation.brent import DEFAULT_TOLERANCE, find_root, widen
from rformula.values import RError


def t_power(known: Mapping[str, Any], samples: int, sides: int, strict: bool) -> float:
    """Unless ``strict``, a rejection on the wrong side does not count."""
    if (df := (known["n"] - 1) * samples) <= 0:
        return 0.0
    limit = STUDENT_T.q(known["sig.level"] / sides, df, lower=False)
    shift = math.sqrt(known["n"] / samples) * known["delta"] / known["sd"]
    if shift > 1e3:  # beyond the range of the non-central distribution's series
        return 1.0
    wrong_side = NONCENTRAL_T.p(-limit, df, shift) if strict and sides == 2 else 0
    return NONCENTRAL_T.p(limit, df, shift, lower=False) + wrong_side


def solve_t_power(
    given: dict[str, Any], samples: int, sides: int, strict: bool, tolerance: float
) -> dict[str, Any]:
    """Fill in the one of n, delta, sd, sig.level and power that is None."""
    name = _unknown(given, "'n', 'delta', 'sd', 'power', and 'sig.level'")
    if any(given[name] is not None and not given[name] > 0 for name in ("n", "sd")):
        raise RError("'n' and 'sd' must be positive")
    scale = {"sd": given["delta"], "delta": given["sd"]}.get(name) or 1
    ends = {"n": (2, 1e7), "sig.level": (1e-10, 1 - 1e-10)}.get(name, (1e-7 * scale, 1e7 * scale))
    return _solved(
        given, name, lambda known: t_power(known, samples, sides, strict), ends, tolerance
    )


def _unknown(given: Mapping[str, Any], listed: str) -> str:
    unknown = [name for name, value in given.items() if value is None]
    if len(unknown) != 1:
        raise RError(f"exactly one of {listed} must be NULL")
    for name in ("sig.level", "power", "p1", "p2"):
        if given.get(name) is not None and not 0 <= given[name] <= 1:
            raise RError(f"'{name}' must be numeric in [0, 1]")
    return unknown[0]


def _solved(
    given: dict[str, Any],
    name: str,
    power: Callable[[Mapping[str, Any]], float],
    ends: tuple[float, float],
    tolerance: float,
) -> dict[str, Any]:
    if name == "power":
        return given | {name: power(given)}

    def gap(value: float) -> float:
        return float(power(given | {name: value}) - given["power"])

    limits, gaps = list(ends), [gap(end) for end in ends]
    # R looks beyond the usual range of sizes, except for an analysis of variance.
    if name == "n" and "groups" not in given and 0 < given["power"] < 1 and gaps[0] < gaps[1]:
        widen(gap, limits, gaps, "upX", 100)
    if not gaps[0] * gaps[1] <= 0:
        raise RError(f"no '{name}' from {ends[0]:g} to {ends[1]:g} gives that power")
    return given | {name: find_root(gap, limits[0], limits[1], tolerance).root}


def proportion_power(known: Mapping[str, Any], sides: int, strict: bool) -> float:
    """By the normal approximation, with the pooled variance under the null hypothesis."""
    p1, p2 = known["p1"], known["p2"]
    limit = NORMAL.q(known["sig.level"] / sides, 0, 1, lower=False) * math.sqrt(
        (p1 + p2) * (1 - (p1 + p2) / 2)
    )
    shift = math.sqrt(max(known["n"], 0)) * abs(p1 - p2)
    spread = math.sqrt(p1 * (1 - p1) + p2 * (1 - p2))
    if not spread:
        return float(shift > limit)
    wrong_side = (
        NORMAL.p((shift + limit) / spread, 0, 1, lower=False) if strict and sides == 2 else 0
    )
    return NORMAL.p((shift - limit) / spread, 0, 1) + wrong_side


def solve_proportion_power(
    given: dict[str, Any], sides: int, strict: bool, tolerance: float
) -> dict[str, Any]:
    """Fill in the one of n, p1, p2, sig.level and power that is None."""
    name = _unknown(given, "'n', 'p1', 'p2', 'power', and 'sig.level'")
    if given["n"] is not None and not given["n"] > 0:
        raise RError("'n' must be positive")
    ends = {"n": (1, 1e7), "p1": (0, given["p2"]), "p2": (given["p1"], 1)}.get(
        name, (1e-10, 1 - 1e-10)
    )
    return _solved(
        given, name, lambda known: proportion_power(known, sides, strict), ends, tolerance
    )


def anova_power(known: Mapping[str, Any]) -> float:
    groups, n = known["groups"], known["n"]
    dfs, shift = (
        (groups - 1, (n - 1) * groups),
        (groups - 1) * n * known["between.var"] / known["within.var"],
    )
    limit = F_RATIO.q(known["sig.level"], *dfs, lower=False)
    if shift > 1e6:  # beyond the range of the non-central distribution's series
        return float(limit < math.inf)
    return NONCENTRAL_F.p(limit, *dfs, shift, lower=False) if shift else float(known["sig.level"])


def solve_anova_power(given: dict[str, Any]) -> dict[str, Any]:
    """Fill in the one of groups, n, between.var, within.var, sig.level and power that is None."""
    name = _unknown(given, "'groups', 'n', 'between.var', 'within.var', 'power', and 'sig.level'")
    for key, what in (("groups", "groups"), ("n", "observations in each group")):
        if key != name and not given[key] >= 2:
            raise RError(f"number of {what} must be at least 2")
    if name != "within.var" and not given["within.var"] > 0:
        raise RError("'within.var' must be positive")
    scale = given["between.var"] or given["within.var"] or 1
    ends = {"groups": (2, 100), "n": (2, 1e5), "sig.level": (1e-10, 1 - 1e-10)}
    return _solved(
        given, name, anova_power, ends.get(name, (1e-7 * scale, 1e7 * scale)), DEFAULT_TOLERANCE
    )
