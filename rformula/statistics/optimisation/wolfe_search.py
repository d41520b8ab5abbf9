"""The line search of Moré and Thuente (1994), with the settings of L-BFGS-B.

It narrows an interval of step lengths by cubic and quadratic interpolation, until the value has
fallen enough and the slope has flattened enough.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

_FALL, _FLATTENING, _NARROWEST = 1e-3, 0.9, 0.1
_MAX_TRIALS = 20


class Trial(NamedTuple):
    step: float
    value: float
    slope: float

    def tilted(self, slope: float) -> "Trial":
        return Trial(self.step, self.value - self.step * slope, self.slope - slope)


def wolfe_step(
    evaluate: Callable[[float], Trial], origin: Trial, step: float, longest: float
) -> Trial | None:
    """The step that was evaluated last, or None if none of the trials would do."""
    best = other = origin
    wanted_slope = _FALL * origin.slope
    is_bracketed, is_early = False, True
    low, high, width, earlier_width = 0.0, 5 * step, longest, 2 * longest
    for _ in range(_MAX_TRIALS):
        trial = evaluate(step)
        has_fallen = trial.value <= origin.value + step * wanted_slope
        is_early = is_early and not (has_fallen and trial.slope >= 0)
        if (
            (has_fallen and abs(trial.slope) <= -_FLATTENING * origin.slope)
            or (is_bracketed and _is_exhausted(step, low, high))
            or (step == longest and has_fallen and trial.slope <= wanted_slope)
            or step == 0
        ):
            return trial
        # Early on, the paper's auxiliary function stands in: the fall beyond the one wanted.
        tilt = wanted_slope * (is_early and not has_fallen and trial.value <= best.value)
        x, y, t = (end.tilted(tilt) for end in (best, other, trial))
        step = _next_step(x, y, t, is_bracketed, low, high)
        if t.value > x.value:
            other, is_bracketed = trial, True
        elif t.slope * x.slope < 0:
            best, other, is_bracketed = trial, best, True
        else:
            best = trial
        if is_bracketed:
            low, high = sorted((best.step, other.step))
            if high - low >= 0.66 * earlier_width:
                step = (low + high) / 2
            earlier_width, width = width, high - low
        else:
            low, high = step + 1.1 * (step - best.step), step + 4 * (step - best.step)
        step = min(max(step, 0.0), longest)
        if is_bracketed and _is_exhausted(step, low, high):
            step = best.step
    return None


def _is_exhausted(step: float, low: float, high: float) -> bool:
    return not low < step < high or high - low <= _NARROWEST * high


def _cubic_minimum(a: Trial, b: Trial) -> tuple[float, float]:
    """Its share of the way from a to b, and a root that is 0 if the cubic has no minimum."""
    theta = 3 * (a.value - b.value) / np.float64(b.step - a.step) + a.slope + b.slope
    size = max(abs(theta), abs(a.slope), abs(b.slope))
    root = size * math.sqrt(max((theta / size) ** 2 - a.slope / size * (b.slope / size), 0))
    root = math.copysign(root, b.step - a.step)
    return (root - a.slope + theta) / (root - a.slope + root + b.slope), root


def _next_step(
    best: Trial, other: Trial, trial: Trial, is_bracketed: bool, low: float, high: float
) -> float:
    """The paper's four cases."""
    back = best.step - trial.step
    if trial.value > best.value:
        cubic = -back * _cubic_minimum(best, trial)[0]
        quadratic = -back * best.slope / ((trial.value - best.value) / back + best.slope) / 2
        return best.step + (cubic if abs(cubic) < abs(quadratic) else (cubic + quadratic) / 2)
    is_crossed, outward = trial.slope * best.slope < 0, high if back < 0 else low
    if not is_crossed and abs(trial.slope) >= abs(best.slope):
        if not is_bracketed:
            return outward
        return trial.step + _cubic_minimum(trial, other)[0] * (other.step - trial.step)
    share, root = _cubic_minimum(trial, best)
    secant = back * trial.slope / (trial.slope - best.slope)
    cubic = share * back if is_crossed or (share < 0 and root) else outward - trial.step
    nearer, further = sorted((secant, cubic), key=abs)
    if is_crossed:
        return trial.step + further
    if is_bracketed:
        return trial.step + min(nearer, 0.66 * (other.step - trial.step), key=abs)
    return min(max(trial.step + further, low), high)
