"""Fitting exponential smoothing models.

R's figures are where its Nelder-Mead search stops, which is often short of the optimum. So the
start values, the order of the parameters and the limit on evaluations are all part of the result.
"""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from rformula.models.smoothing import kernels
from rformula.models.smoothing.kernels import HIGHEST, LEVEL, LOWEST, PHI, SEASONS, SLOPE
from rformula.models.smoothing.model import PARAMETERS, Form
from rformula.statistics.optimisation.nelder_mead import Rules
from rformula.statistics.optimisation.result import Minimum
from rformula.statistics.series.filters import classical_decomposition
from rformula.values import Array, RError, UnsupportedError

_MAX_EVALUATIONS = 2000
UNUSED = {"beta": 0.0, "gamma": 0.0, "phi": 1.0}


@dataclass(frozen=True)
class Smoothed:
    form: Form
    y: Array
    values: Array
    """Laid out as in `kernels`."""
    forecasts: Array
    states: Array
    """The first state, then one after each observation."""
    search: Minimum | None = None

    @classmethod
    def of(
        cls, form: Form, y: Array, values: Array, flags: Array, search: Minimum | None = None
    ) -> "Smoothed":
        forecasts, states = np.empty(len(y)), np.empty((len(y) + 1, len(values) - LEVEL))
        states[0] = values[LEVEL:]
        kernels.smooth(y, values, flags, forecasts, states[1:])
        return cls(form, y, values, forecasts, states, search)

    @property
    def errors(self) -> Array:
        misses = self.y - self.forecasts
        return np.asarray(misses / self.forecasts if self.form.error == "M" else misses)

    @property
    def used_states(self) -> Array:
        """Without the columns of components that the model lacks."""
        unused = [1] * (self.form.trend == "N") + [2] * (self.form.season == "N")
        return np.delete(self.states, unused, axis=1)

    @property
    def parameters(self) -> dict[str, float]:
        return {name: self.values[PARAMETERS.index(name)] for name in self.form.parameters}

    @property
    def size(self) -> int:
        """How many values were estimated; without a search, all count."""
        if self.search:
            return len(self.search.point)
        return self.form.size(self.states.shape[1] - 2)

    def criteria(self) -> dict[str, float]:
        count, size = len(self.y), self.size + 1
        misfit = count * np.log(np.nansum(self.errors**2))
        if self.form.error == "M":
            misfit += 2 * np.log(np.abs(self.forecasts)).sum()
        aic = misfit + 2 * size
        return {
            "loglik": -misfit / 2,
            "aic": aic,
            "bic": misfit + size * math.log(count),
            "aicc": aic + np.divide(2 * size * (size + 1), count - size - 1),
        }

    def mean_squares(self, steps: int = 3) -> list[float]:
        """Of the errors one, two and more steps ahead."""
        found = []
        for step in range(min(steps, len(self.y))):
            states = self.states[: len(self.y) - step]
            # R counts the first step's damping twice.
            reach = self.values[PHI] + np.sum(self.values[PHI] ** np.arange(1, step + 1))
            trend = states[:, 0] + reach * states[:, 1]
            season = states[:, -1 - step % (states.shape[1] - 2)]
            forecasts = trend * season if self.form.season == "M" else trend + season
            found.append(float(np.nansum((self.y[step:] - forecasts) ** 2) / len(states)))
        return found


def _first_parameters(form: Form, period: int, fixed: Mapping[str, float]) -> list[float]:
    known = {name: UNUSED[name] for name in UNUSED if name not in form.parameters} | dict(fixed)
    low = max(LOWEST, known.get("beta", 0))
    high = min(HIGHEST, 1 - known.get("gamma", 0))
    alpha = known.get("alpha", low + 0.2 * (high - low) / period)
    return [
        alpha,
        known.get("beta", LOWEST + 0.1 * (min(HIGHEST, alpha) - LOWEST)),
        known.get("gamma", LOWEST + 0.05 * (min(HIGHEST, 1 - alpha) - LOWEST)),
        known.get("phi", 0.8 + 0.99 * (0.98 - 0.8)),
    ]


def _seasonal_pattern(y: Array, period: int, multiplicative: bool) -> Array:
    if len(y) >= 3 * period:
        return classical_decomposition(y, period, multiplicative).seasonal
    # Too short for moving averages: the departures from a line, fitted beside one harmonic.
    times = np.arange(1.0, len(y) + 1)
    angles = 2 * np.pi * times / period
    design = np.column_stack([times**0, times, np.sin(angles), np.cos(angles)])
    line = design[:, :2] @ np.linalg.lstsq(design, y, rcond=1e-10)[0][:2]
    return np.asarray(y / line if multiplicative else y - line)


def _first_state(form: Form, y: Array, period: int) -> list[float]:
    seasons, count = np.zeros(0), max(10, 2 * period)
    if np.isnan(y[:count] if form.season == "N" else y).any():
        raise UnsupportedError(
            "rformula cannot smooth a series with gaps in its first ten values, or with seasons",
            hint="Fill them first, as with na.interp(linear = TRUE).",
        )
    if form.season != "N":
        pattern = _seasonal_pattern(y, period, form.season == "M")
        seasons = pattern[1:period][::-1]
        if form.season == "M" and (pattern.min() < 0.01 or seasons.sum() > period):
            raise UnsupportedError(
                "rformula cannot start multiplicative seasons that are this uneven",
                hint="Choose additive seasons, or smooth the logarithm.",
            )
        y = y / pattern if form.season == "M" else y - pattern
    early = y[:count]
    level, slope = float(early.mean()), 0.0
    if form.trend != "N":
        times = np.arange(len(early)) - (len(early) - 1) / 2
        slope = float(times @ early / (times @ times))
        level -= slope * (len(early) + 1) / 2
        if slope and math.isclose(level, -slope):
            raise UnsupportedError("rformula cannot start a trend whose first forecast is 0")
    return [level, slope, *seasons, 0.0]


def fit_form(
    y: Array, period: int, form: Form, fixed: Mapping[str, float], by_likelihood: bool
) -> Smoothed:
    """Estimate the first state, and the parameters that are not fixed."""
    period = period if form.season != "N" else 1
    if idle := [name for name in ("beta", "gamma") if name in fixed.keys() - form.parameters]:
        raise UnsupportedError(
            f"rformula's ets() takes '{idle[0]}' only with a 'model' that is sure to use it"
        )
    fixed = {name: value for name, value in fixed.items() if name in form.parameters}
    values = np.array(_first_parameters(form, period, fixed) + _first_state(form, y, period))
    free = np.array(
        [PARAMETERS.index(name) for name in form.parameters if name not in fixed]
        + [LEVEL, SLOPE][: 1 + (form.trend != "N")]
        + list(range(SEASONS, len(values) - 1))
    )
    y, flags, start = np.array(y, float), form.flags(by_likelihood), values[free]
    problem = (y, values, free, flags, np.empty(len(y)))
    is_inside = all(0 < value <= 1 for value in fixed.values()) and LOWEST <= values[0] <= HIGHEST
    if not (is_inside and math.isfinite(first := kernels.misfit(start, problem))):
        raise RError("Parameters out of range")
    point, value, count, code = kernels.search(start, first, problem, Rules(_MAX_EVALUATIONS))
    search = Minimum(point, value, count, None, code)
    kernels.complete(search.point, values, free, flags)
    return Smoothed.of(form, y, values, flags, search)


def candidate_forms(
    code: str, damped: bool | None, is_positive: bool, additive_only: bool
) -> list[Form]:
    """The stable models that a code such as "ZAN" allows; Z leaves a component open."""
    options = [
        (choices if letter == "Z" else letter)
        for letter, choices in zip(code, ("AM", "NA", "NAM"), strict=True)
    ]
    dampings = (True, False) if damped is None else (damped,)
    return [
        form
        for form in itertools.starmap(Form, itertools.product(*options, dampings))
        if not (form.damped and form.trend == "N")
        and not (form.error == "A" and form.season == "M")
        and not (form.error == "M" and (additive_only or not is_positive))
    ]


def best_fit(
    y: Array,
    period: int,
    forms: list[Form],
    fixed: Mapping[str, float],
    by_likelihood: bool,
    criterion: str,
) -> Smoothed:
    fits = []
    for form in forms:
        if len(forms) > 1 and len(y) <= form.size(period) + 1:  # it would have no AICc
            continue
        try:
            fits.append(fit_form(y, period, form, fixed, by_likelihood))
        except RError as error:
            if len(forms) == 1 or isinstance(error, UnsupportedError):
                raise
    if not fits:
        raise RError("No model able to be fitted")
    return min(fits, key=lambda fit: np.nan_to_num(fit.criteria()[criterion], nan=math.inf))
