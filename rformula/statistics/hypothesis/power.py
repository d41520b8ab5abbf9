"""The power of t tests."""

import math
from collections.abc import Mapping
from typing import Any

from rformula.statistics.distributions.continuous import NONCENTRAL_T, STUDENT_T
from rformula.statistics.optimisation.brent import find_root
from rformula.values import RError


def t_power(known: Mapping[str, Any], samples: int, sides: int, strict: bool) -> float:
    """Unless ``strict``, a rejection on the wrong side does not count."""
    df = max(1e-7, known["n"] - 1) * samples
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
    unknown = [name for name, value in given.items() if value is None]
    if len(unknown) != 1:
        raise RError("exactly one of 'n', 'delta', 'sd', 'power', and 'sig.level' must be NULL")
    for name in ("sig.level", "power"):
        if given[name] is not None and not 0 <= given[name] <= 1:
            raise RError(f"'{name}' must be numeric in [0, 1]")
    if any(given[name] is not None and not given[name] > 0 for name in ("n", "sd")):
        raise RError("'n' and 'sd' must be positive")
    if (name := unknown[0]) == "power":
        return given | {name: t_power(given, samples, sides, strict)}
    scale = {"sd": given["delta"], "delta": given["sd"]}.get(name) or 1
    ends = {"n": (2, 1e7), "sig.level": (1e-10, 1 - 1e-10)}.get(name, (1e-7 * scale, 1e7 * scale))

    def gap(value: float) -> float:
        return float(t_power(given | {name: value}, samples, sides, strict) - given["power"])

    if not gap(ends[0]) * gap(ends[1]) <= 0:
        raise RError(f"no '{name}' from {ends[0]:g} to {ends[1]:g} gives that power")
    return given | {name: find_root(gap, *ends, tolerance).root}
