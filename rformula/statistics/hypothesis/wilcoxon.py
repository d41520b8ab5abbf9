"""The Wilcoxon tests, with the intervals of Hodges and Lehmann that invert them (Bauer 1972)."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rformula.statistics.distributions.continuous import NORMAL
from rformula.statistics.distributions.rank_sums import RANK_SUM, SIGNED_RANK
from rformula.statistics.hypothesis.result import (
    Alternative,
    Fields,
    interval,
    labelled,
    outer_tails,
    p_value,
    sided,
)
from rformula.statistics.optimisation.brent import find_root
from rformula.statistics.ranks import ranks_and_ties
from rformula.values import Array, RError, warn

_EXACT_BELOW = 50
_NOT_ACHIEVABLE = "requested conf.level not achievable"


@dataclass(frozen=True)
class WilcoxonTest:
    """Without y it is the signed rank test; for paired samples x holds the differences."""

    x: Array
    y: Array | None
    alternative: Alternative
    mu: float = 0.0
    exact: bool | None = None
    correct: bool = True
    paired: bool = False
    root_tolerance: float = 1e-4
    rounding: Callable[[Array], Array] = np.asarray
    """Applied to values before they are ranked."""

    def fields(self, level: float | None = None) -> Fields:
        """With a level, also the estimate and its interval."""
        if not len(self.x):
            raise RError("not enough (non-missing) 'x' observations")
        if self.y is not None and not len(self.y):
            raise RError("not enough 'y' observations")
        is_single = self.y is None
        x = self.x[self.x != self.mu] if is_single else self.x
        sizes = (len(x),) if self.y is None else (len(x), len(self.y))
        statistic, centre, spread, has_ties = self._rank_sum(x, self.mu)
        obstacles = ["ties"] * has_ties + ["zeroes"] * (len(x) < len(self.x))
        wants_exact = max(sizes) < _EXACT_BELOW if self.exact is None else self.exact
        exact = wants_exact and not obstacles
        method = "Wilcoxon signed rank" if is_single else "Wilcoxon rank sum"
        if exact:
            law = SIGNED_RANK if is_single else RANK_SUM
            tails = law.p(statistic, *sizes), law.p(statistic - 1, *sizes, lower=False)
            p, method = sided(self.alternative, *tails), f"{method} exact test"
        else:
            p = p_value(
                self.alternative, NORMAL, self._z(statistic - centre, spread, self.correct), 0, 1
            )
            method += " test with continuity correction" if self.correct else " test"
        fields = {
            "statistic": labelled("V" if is_single else "W", statistic),
            "parameter": None,
            "p.value": p,
            "null.value": labelled(
                "location" if is_single and not self.paired else "location shift", self.mu
            ),
            "alternative": self.alternative,
            "method": method,
            "data.name": None,
        }
        if level is not None:
            ends, level, estimate = (
                self._exact_interval(sizes, level) if exact else self._normal_interval(x, level)
            )
            name = "(pseudo)median" if is_single else "difference in location"
            fields |= {"conf.int": interval(ends, level), "estimate": labelled(name, estimate)}
        for obstacle in obstacles if wants_exact else ():
            warn(f"cannot compute exact p-value with {obstacle}")
            if level is not None:
                plural = "" if is_single else "s"
                warn(f"cannot compute exact confidence interval{plural} with {obstacle}")
        return fields

    def _rank_sum(self, x: Array, shift: float) -> tuple[float, float, float, bool]:
        """The statistic, its mean and standard deviation, and whether there are ties."""
        x = x - shift
        if self.y is None:
            x = x[x != 0]
            n = len(x)
            ranks, ties = ranks_and_ties(self.rounding(np.abs(x)))
            statistic, centre = ranks[x > 0].sum(), n * (n + 1) / 4
            variance = n * (n + 1) * (2 * n + 1) / 24 - (ties**3 - ties).sum() / 48
        else:
            m, n = len(x), len(self.y)
            ranks, ties = ranks_and_ties(self.rounding(np.concatenate([x, self.y])))
            statistic, centre = ranks[:m].sum() - m * (m + 1) / 2, m * n / 2
            variance = m * n / 12 * (m + n + 1 - (ties**3 - ties).sum() / ((m + n) * (m + n - 1)))
        return statistic, centre, np.sqrt(variance), len(ties) < len(ranks)

    def _z(self, gap: float, spread: float, correct: bool) -> float:
        direction = {"less": -1.0, "greater": 1.0}.get(self.alternative, float(np.sign(gap)))
        return float(np.float64(gap - correct * direction / 2) / spread)

    def _exact_interval(
        self, sizes: tuple[int, ...], level: float
    ) -> tuple[list[float], float, float]:
        if self.y is None:
            law, pairs = SIGNED_RANK, (self.x[:, None] + self.x)[np.triu_indices(len(self.x))] / 2
        else:
            law, pairs = RANK_SUM, (self.x[:, None] - self.y).ravel()
        pairs = np.sort(pairs)
        below, above = outer_tails(self.alternative, level)
        depth = max(int(law.q(max(below, above), *sizes)), 1)
        ends = [pairs[depth - 1] if below else -math.inf, pairs[-depth] if above else math.inf]
        achieved = law.p(depth - 1, *sizes) * (1 + (self.alternative == "two.sided"))
        if achieved - (1 - level) > (1 - level) / 2:
            warn(_NOT_ACHIEVABLE if self.y is None else _NOT_ACHIEVABLE.capitalize())
            level = 1 - (float(f"{achieved:.2g}") if self.y is None else achieved)
        return ends, level, float(np.median(pairs))

    def _normal_interval(self, x: Array, level: float) -> tuple[list[float], float, float]:
        if not len(x):
            bottom = -math.inf if self.alternative == "less" else math.nan
            return [bottom, math.inf if self.alternative == "greater" else math.nan], 0.0, math.nan
        low, high = (
            (x.min(), x.max())
            if self.y is None
            else (x.min() - self.y.max(), x.max() - self.y.min())
        )

        def z_at(shift: float, correct: bool = self.correct) -> float:
            statistic, centre, spread, _ = self._rank_sum(x, shift)
            return self._z(statistic - centre, spread, correct)

        z_low, z_high = z_at(low), z_at(high)
        if math.isnan(z_low + z_high):
            warn("cannot compute confidence interval when all observations are tied")
            return [math.nan, math.nan], 0.0, (low + high) / 2

        def shift_for(z: float) -> float:
            if z_low <= z or z_high >= z:
                return float(low if z_low <= z else high)
            ends = z_low - z, z_high - z
            return find_root(
                lambda d: z_at(d) - z, low, high, self.root_tolerance, end_values=ends
            ).root

        alpha = 1 - level
        while self.y is None and alpha < 1:  # a small sample cannot reach every level
            below, above = outer_tails(self.alternative, 1 - alpha)
            if not (below and z_low < -NORMAL.q(below, 0, 1)) and not (
                above and z_high > NORMAL.q(alpha / 2, 0, 1)
            ):
                break
            alpha *= 2
        if alpha >= 1 or 1 - level < alpha * 0.75:
            level = 1 - min(alpha, 1)
            warn(_NOT_ACHIEVABLE)
        below, above = outer_tails(self.alternative, max(1 - alpha, 0))

        def end(tail: float, side: int) -> float:
            if not tail:
                return side * math.inf
            return float(np.median(x)) if alpha >= 1 else shift_for(side * NORMAL.q(tail, 0, 1))

        ends = [end(below, -1), end(above, 1)]
        return ends, level, find_root(lambda d: z_at(d, False), low, high, self.root_tolerance).root
