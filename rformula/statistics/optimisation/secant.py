"""What nlm does: secant updates and a backtracking line search (Dennis and Schnabel, 1983).

The algorithms are the book's A6.3.1 (line search), A7.2.1 (stopping) and A9.4.2 (update).
"""

import math
import sys
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rformula.statistics.optimisation.result import Function, Gradient
from rformula.values import Array

FLAT, STILL, STUCK, OUT_OF_ITERATIONS, DIVERGING = range(1, 6)


class Stop(NamedTuple):
    point: Array
    value: float
    slopes: Array
    code: int
    iterations: int


@dataclass(frozen=True)
class SecantSearch:
    function: Function
    gradient: Gradient | None
    sizes: Array
    """The typical size of each variable."""
    typical_value: float
    digits: int
    """How many of the function's digits can be trusted."""
    gradient_tolerance: float
    longest_step: float
    step_tolerance: float
    max_iterations: int

    @property
    def noise(self) -> float:
        return max(10.0**-self.digits, sys.float_info.epsilon)

    def _scales(self, point: Array) -> Array:
        return np.asarray(np.maximum(np.abs(point), self.sizes))

    def differences(self, point: Array, value: float, is_central: bool = False) -> Array:
        steps = self.noise ** (1 / 3 if is_central else 1 / 2) * self._scales(point)
        slopes = np.empty(len(point))
        for place, shift in enumerate(np.diag(steps)):
            above = self.function(point + shift)
            rise = (above - self.function(point - shift)) / 2 if is_central else above - value
            slopes[place] = rise / steps[place]
        return slopes

    def hessian(self, point: Array, value: float) -> Array:
        """By forward differences of the function alone."""
        steps = (point + np.maximum(point, self.sizes) * 10 ** (-self.digits / 3)) - point
        shifts, found = np.diag(steps), np.empty((len(point), len(point)))
        near = [self.function(point + shift) for shift in shifts]
        for i, j in zip(*np.triu_indices(len(point)), strict=True):
            far = self.function(point + (shifts[i] + shifts[j]))
            found[i, j] = found[j, i] = (value - near[i] + (far - near[j])) / (steps[i] * steps[j])
        return found

    def _is_flat(self, point: Array, value: float, slopes: Array) -> bool:
        relative = np.abs(slopes) * self._scales(point) / max(abs(value), self.typical_value)
        return bool(relative.max() <= self.gradient_tolerance)

    def _backtrack(
        self, point: Array, value: float, slopes: Array, direction: Array
    ) -> tuple[Array, float, bool] | None:
        """The new point, its value, and whether the step was of the greatest length."""
        length = float(np.linalg.norm(direction / self.sizes))
        direction = direction * min(self.longest_step / length, 1) if length else direction
        slope = slopes @ direction
        least = self.step_tolerance / np.abs(direction / self._scales(point)).max()
        share, earlier = 1.0, None
        while True:
            found = self.function(moved := point + share * direction)
            if found <= value + slope * 1e-4 * share:
                return moved, found, share == 1 and length > 0.99 * self.longest_step
            if not share >= least or not share:
                return None
            if found >= sys.float_info.max:
                share, earlier = share / 10, None
                continue
            latest = share, (found - value - share * slope) / share**2
            share, earlier = max(share / 10, _model_share(slope, latest, earlier)), latest

    def run(self, point: Array) -> Stop:
        value, is_central = self.function(point), False
        slopes = self.gradient(point) if self.gradient else self.differences(point, value)
        if self._is_flat(point, value, slopes):
            return Stop(point, value, slopes, FLAT, 0)
        factor, is_scaled, iterations, long_steps = np.diag(1 / self.sizes), False, 1, 0
        while True:
            direction = -np.linalg.solve(factor, np.linalg.solve(factor.T, slopes))
            if (reached := self._backtrack(point, value, slopes, direction)) is None:
                if self.gradient or is_central:
                    return Stop(point, value, slopes, STUCK, iterations)
                slopes, is_central = self.differences(point, value, True), True
                continue
            step, before = reached[0] - point, slopes
            point, value, is_longest = reached
            slopes = (
                self.gradient(point)
                if self.gradient
                else self.differences(point, value, is_central)
            )
            long_steps = (long_steps + 1) * is_longest
            for code, holds in (
                (FLAT, self._is_flat(point, value, slopes)),
                (STILL, np.abs(step / self._scales(point)).max() <= self.step_tolerance),
                (OUT_OF_ITERATIONS, iterations >= self.max_iterations),
                (DIVERGING, long_steps >= 5),
            ):
                if holds:
                    return Stop(point, value, slopes, code, iterations)
            change, iterations = slopes - before, iterations + 1
            if step @ change >= 2**-26 * np.linalg.norm(step) * np.linalg.norm(change) > 0:
                if not is_scaled:
                    factor = factor * math.sqrt(step @ change / np.sum((factor @ step) ** 2))
                noise = self.noise if self.gradient else math.sqrt(self.noise)
                slack = noise * np.maximum(np.abs(before), np.abs(slopes))
                factor, is_scaled = _updated(factor, step, change, slack), True


def _model_share(
    slope: float, latest: tuple[float, float], earlier: tuple[float, float] | None
) -> float:
    """The minimum of a parabola or a cubic. A trial is a share, and the parabola's bend there."""
    share, bend = latest
    if earlier is None:
        return -slope / (2 * bend)
    cubic = (bend - earlier[1]) / (share - earlier[0])
    square = bend - cubic * share
    return float(min((np.sqrt(square**2 - 3 * cubic * slope) - square) / (3 * cubic), share / 2))


def _updated(factor: Array, step: Array, change: Array, slack: Array) -> Array:
    """BFGS on the Hessian's triangular factor, unless it foresaw the change to within noise."""
    image = factor @ step
    if (np.abs(change - factor.T @ image) < slack).all():
        return factor
    image = image * math.sqrt(step @ change / (image @ image))
    return np.asarray(
        np.linalg.qr(factor + np.outer(image, change - factor.T @ image) / (step @ change), "r")
    )
