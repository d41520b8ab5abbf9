"""What R's d, p and q functions share: recycling, NA, invalid parameters, tails and edges.

A `Distribution` supplies formulas for the inside of its support only. They receive arrays of one
length, or of length one.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rformula.values import Array, warn
from rformula.values.operators.recycling import recycle

Formula = Callable[..., Any]
_EPSILON = np.finfo(float).eps
_WHOLE = 1e-7  # how near a whole number counts as one
_UNDERFLOW = 1e-290
_FAR_TAIL = 1e-100  # beyond this, SciPy's inverses give up or give NaN
_MANY = 200


def is_whole(x: Array) -> Array:
    return np.asarray(np.abs(x - np.rint(x)) <= _WHOLE * np.maximum(1, np.abs(x)))


def _has_nan(x: Array) -> bool:
    return bool(np.count_nonzero(x != x))


def log_complement(log_p: Array) -> Array:
    """log(1 - p) from log(p), accurate at both ends (Maechler 2012)."""
    return np.where(log_p > -np.log(2), np.log(-np.expm1(log_p)), np.log1p(-np.exp(log_p)))


@dataclass(frozen=True, kw_only=True)
class Distribution:
    valid: Formula
    """``(*parameters)``."""
    support: Formula
    """``(*parameters)``: the lowest and highest value. If they meet, all mass is there."""
    tail: Formula
    """``(x, upper, *parameters)``: P(X <= x), or P(X > x)."""
    log_density: Formula = lambda x, *_: x * np.nan
    """``(x, *parameters)``."""
    plain_density: Formula | None = None
    """Where it is more exact than the exponential of the logarithm."""
    log_tail: Formula | None = None
    """For a tail that underflows."""
    inverse: Formula | None = None
    """``(p, upper, *parameters)``. Without it the tail is searched."""
    discrete: bool = False
    ends: Formula | None = None
    """``(*parameters)``: the quantiles of 0 and 1, where they are not those of ``support``."""

    starts_empty: bool = False
    """The probability up to the lowest value is 0, even where all mass lies on it."""

    def density(self, x: Any, *parameters: Any, log: bool = False) -> Array:
        plain = self.log_density if log else self.plain_density
        if plain and (single := self._single(plain, x, parameters)) is not None:
            return single
        return self._apply(lambda x, *rest: self._density(x, rest, log), x, parameters)

    def probability(self, x: Any, *parameters: Any, lower: bool = True, log: bool = False) -> Array:
        if not log and (single := self._single(self.tail, x, parameters, not lower)) is not None:
            return single
        return self._apply(lambda x, *rest: self._tail(x, rest, not lower, log), x, parameters)

    def quantile(self, p: Any, *parameters: Any, lower: bool = True, log: bool = False) -> Array:
        inverse = None if log else self.inverse
        if inverse and (single := self._single(inverse, p, parameters, not lower)) is not None:
            return single
        return self._apply(lambda p, *rest: self._quantile(p, rest, not lower, log), p, parameters)

    def p(self, x: float, *parameters: float, lower: bool = True) -> float:
        return float(self.probability(x, *parameters, lower=lower)[0])

    def q(self, p: float, *parameters: float, lower: bool = True) -> float:
        return float(self.quantile(p, *parameters, lower=lower)[0])

    @np.errstate(all="ignore")
    def _single(
        self, formula: Formula, first: Any, parameters: Sequence[Any], *upper: bool
    ) -> Array | None:
        """The formula for one ordinary value, sparing loops the array checks; None for all else."""
        arrays = [np.array(item, float, ndmin=1, copy=None) for item in (first, *parameters)]
        for array in arrays:
            if array.shape != (1,) or not math.isfinite(array.item()):
                return None
        x, *rest = arrays
        if self.discrete or not self.valid(*rest):
            return None
        low, high = self.support(*rest)
        if not (
            _FAR_TAIL <= x.item() < 1 and low < high
            if formula is self.inverse
            else low < x.item() < high
        ):
            return None
        result = np.asarray(formula(x, *upper, *rest), float)
        return None if math.isnan(result.item()) else result

    def _apply(self, formula: Formula, first: Any, parameters: Sequence[Any]) -> Array:
        arrays = [np.asarray(item, float).reshape(-1) for item in (first, *parameters)]
        if not all(map(len, arrays)):
            return np.empty(0)
        length = max(map(len, arrays))
        x = recycle(arrays[0], length)
        rest = [item if len(item) == 1 else recycle(item, length) for item in arrays[1:]]
        with np.errstate(all="ignore"):
            usable = self.valid(*rest)
            if np.count_nonzero(usable) == len(usable) and not any(map(_has_nan, (x, *rest))):
                result: Array = formula(x, *rest)
                failed = _has_nan(result)
            else:
                result = np.full(length, np.nan)
                missing = np.zeros(length, bool)
                for item in (*reversed(rest), x):
                    result = np.where(np.isnan(item), item, result)
                    missing |= np.isnan(item)
                usable = usable & ~missing
                if usable.any():
                    result[usable] = formula(x[usable], *_at(rest, usable))
                failed = _has_nan(result[~missing])
        if failed:
            warn("NaNs produced")
        return result

    def _density(self, x: Array, parameters: Sequence[Array], log: bool) -> Array:
        low, high = self.support(*parameters)
        outside = None
        if np.count_nonzero((x > low) & (x < high)) < len(x):
            outside = (x < low) | (x > high) | np.isinf(x)
        if self.discrete and np.count_nonzero(x != np.rint(x)):
            fractional = ~is_whole(x) & np.isfinite(x)
            for value in x[fractional][:50].tolist():
                warn(f"non-integer x = {value:f}")
            x = np.rint(x)
            outside = fractional | (x < low) | (x > high) | np.isinf(x)
        if log or self.plain_density is None:
            result = self.log_density(x, *parameters)
            result = result if log else np.exp(result)
        else:
            result = self.plain_density(x, *parameters)
        if outside is None:
            return np.asarray(result)
        if np.any(single := low == high):
            result = np.where(single, float(not log) if self.discrete else np.inf, result)
        return np.where(outside, -np.inf if log else 0.0, result)

    def _tail(self, x: Array, parameters: Sequence[Array], upper: bool, log: bool) -> Array:
        low, high = self.support(*parameters)
        if self.discrete:
            x = np.floor(x + _WHOLE)
            if len(x) > _MANY and all(len(item) == 1 for item in parameters):
                least, most = x.min(), x.max()
                if max(abs(least), abs(most)) < len(x) / 8:  # few values, each many times
                    table = self._tail(np.arange(least, most + 1), parameters, upper, log)
                    return np.asarray(table.take((x - least).astype(np.intp)))
        result = self.tail(x, upper, *parameters)
        none, every = (1.0, 0.0) if upper else (0.0, 1.0)
        if log:
            far = -np.inf
            if self.log_tail is not None and (result < _UNDERFLOW).any():
                far = self.log_tail(x, upper, *parameters)
            near = (
                np.where(
                    result > 0.5, np.log1p(-self.tail(x, not upper, *parameters)), np.log(result)
                )
                + 0.0
            )
            result = np.where((result < _UNDERFLOW) & (far > -np.inf), far, near)
            none, every = np.log(none), np.log(every)
        if np.count_nonzero((x > low) & (x < high)) == len(x):
            return np.asarray(result)
        below = x < low if self.discrete else x <= low
        return np.where(
            (x >= high) & ~(below & self.starts_empty), every, np.where(below, none, result)
        )

    def _quantile(self, given: Array, parameters: Sequence[Array], upper: bool, log: bool) -> Array:
        low, high = self.support(*parameters)
        p = np.exp(given) if log else given
        at_zero, at_one = (given == -np.inf, given == 0) if log else (p == 0, p == 1)
        impossible = (given > 0) if log else (p < 0) | (p > 1)
        searched = ~(at_zero | at_one | impossible | (low == high))
        if self.inverse is None:
            result = np.empty(len(p))
        else:
            result = np.array(self.inverse(p, upper, *parameters), float)
            if log:
                other = self.inverse(-np.expm1(given), not upper, *parameters)
                result = np.where(p > 0.5, other, result)
            searched &= p < _FAR_TAIL
        if searched.any():
            result[searched] = self._search(given[searched], _at(parameters, searched), upper, log)
        result = np.where(low == high, low, result)
        low, high = self.ends(*parameters) if self.ends else (low, high)
        result = np.where(at_zero, high if upper else low, result)
        result = np.where(at_one, low if upper else high, result)
        return np.where(impossible, np.nan, result)

    def _search(self, p: Array, parameters: Sequence[Array], upper: bool, log: bool) -> Array:
        """The smallest x whose tail reaches p, by bisection."""
        # A probability that came from the same tail must lead back to its own x despite rounding.
        slack = 8 * _EPSILON * np.abs(p) * self.discrete

        def reaches(x: Array) -> Array:
            tail = self._tail(x, parameters, upper, log)
            return np.asarray(tail <= p + slack if upper else tail >= p - slack)

        low, high = (np.broadcast_to(end, p.shape) for end in self.support(*parameters))
        if self.discrete:
            return _first_whole(reaches, low, high)
        # The bit patterns of doubles, read as integers, are in the numbers' order.
        left, right = _ordinal(np.array(low, float)), _ordinal(np.array(high, float))
        for _ in range(64):
            middle = (left >> 1) + (right >> 1) + (left & right & 1)
            found = reaches(_from_ordinal(middle))
            left, right = np.where(found, left, middle), np.where(found, middle, right)
        return _from_ordinal(right)


def _first_whole(reaches: Callable[[Array], Array], low: Array, high: Array) -> Array:
    left, right = low - 1.0, np.minimum(low + 16.0, high)
    while (short := ~reaches(right) & (right < high)).any():
        left, right = (
            np.where(short, right, left),
            np.where(short, np.minimum(4 * right, high), right),
        )
    while (open_ := ((middle := np.floor((left + right) / 2)) > left) & (middle < right)).any():
        found = reaches(middle)
        left, right = np.where(open_ & ~found, middle, left), np.where(open_ & found, middle, right)
    return np.asarray(right)


def _ordinal(x: Array) -> Array:
    size = np.abs(x).view(np.int64)
    return np.where(x < 0, -size, size)


def _from_ordinal(ordinal: Array) -> Array:
    return np.asarray(np.copysign(np.abs(ordinal).view(np.float64), ordinal))


def _at(parameters: Sequence[Array], mask: Array) -> list[Array]:
    return [item if len(item) == 1 else item[mask] for item in parameters]
