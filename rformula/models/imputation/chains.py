"""The chains: each incomplete column in turn is drawn again, given the others as now filled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rformula.models.imputation import categories, numbers
from rformula.models.imputation.regression import Regression
from rformula.values import Array, Context

NUMBER_METHODS = {
    "mean": numbers.observed_mean,
    "norm": numbers.bayesian_normal,
    "norm.boot": numbers.bootstrapped_normal,
    "norm.nob": numbers.prediction_with_noise,
    "norm.predict": numbers.prediction,
}
FACTOR_METHODS = {
    "logreg": categories.logistic,
    "polyreg": categories.multinomial,
    "polr": categories.proportional_odds,
}
_PLAIN_METHODS = NUMBER_METHODS | FACTOR_METHODS | {"sample": numbers.observed_sample}
METHODS = ("pmm", "cart", *_PLAIN_METHODS)


class Variable(NamedTuple):
    name: str
    values: Array
    """Numbers, or a factor's codes from 0; NaN where missing."""
    coding: Array | None
    """A factor's contrast matrix."""
    labels: list[str]
    """The names of its columns in the design."""

    def coded(self, values: Array) -> Array:
        if self.coding is None:
            return values[:, None]
        codes = np.nan_to_num(values).astype(np.intp)
        return np.where(np.isnan(values)[:, None], np.nan, self.coding[codes])


class Event(NamedTuple):
    """Something that was left out, as ``loggedEvents`` lists it."""

    iteration: int
    chain: int
    target: str
    method: str
    note: str


def constant_variables(variables: Sequence[Variable]) -> list[int]:
    known = (x.values[~np.isnan(x.values)] for x in variables)
    least = 1000 * np.finfo(float).eps
    return [place for place, x in enumerate(known) if len(x) < 2 or x.var(ddof=1) < least]


def collinear_variables(variables: Sequence[Variable], among: Sequence[int]) -> list[int]:
    """Those that all but repeat a variable with at least as many observations."""
    order = sorted(among, key=lambda place: np.isnan(variables[place].values).sum())
    if len(order) < 2:
        return []
    table = np.array([variables[place].values for place in order])
    known = (~np.isnan(table)).astype(float)
    table = np.nan_to_num(table - np.nanmean(table, axis=1, keepdims=True))
    counts, sums = known @ known.T, table @ known.T
    spreads = table**2 @ known.T - sums**2 / counts
    correlations = (table @ table.T - sums * sums.T / counts) / np.sqrt(spreads * spreads.T)
    is_repeat = np.triu(np.isfinite(correlations) & (np.abs(correlations) >= 0.999), 1).any(axis=0)
    return [place for place, repeats in zip(order, is_repeat, strict=True) if repeats]


@dataclass
class Chains:
    variables: Sequence[Variable]
    methods: Sequence[str]
    predictors: Array
    """Whether the column's variable helps to impute the row's."""
    visits: Sequence[int]
    count: int
    ctx: Context
    donors: int = 5
    events: list[Event] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.gaps = [np.flatnonzero(np.isnan(x.values)) for x in self.variables]
        self.known = [np.flatnonzero(~np.isnan(x.values)) for x in self.variables]
        self.imputed = [np.full((self.count, len(gaps)), np.nan) for gaps in self.gaps]
        self.owners = np.repeat(range(len(self.gaps)), [len(x.labels) for x in self.variables])
        self.labels = np.array([label for x in self.variables for label in x.labels], object)
        self.design = np.hstack([x.coded(x.values) for x in self.variables])
        self.targets = [p for p in self.visits if self.methods[p] and len(self.gaps[p])]
        self.unfilled = [
            p for p, gaps in enumerate(self.gaps) if len(gaps) and p not in self.targets
        ]

    def start(self) -> None:
        """Fill each gap with an observed value."""
        for place in self.targets:
            observed = self.variables[place].values[self.known[place]]
            for row in self.imputed[place]:
                row[:] = numbers.resample(observed, len(row), self.ctx.random)

    def iterate(self, iteration: int, trace: Callable[[str], object]) -> None:
        for chain in range(self.count):
            for place in self.targets:
                self._fill(place, chain)
            trace(f"\n  {iteration}   {chain + 1}")
            for place in self.targets:
                trace(f"  {self.variables[place].name}")
                self._draw(place, iteration, chain)
                self._fill(place, chain)

    def _fill(self, place: int, chain: int) -> None:
        first, variable = np.searchsorted(self.owners, place), self.variables[place]
        columns = slice(first, first + len(variable.labels))
        self.design[self.gaps[place], columns] = variable.coded(self.imputed[place][chain])

    def _draw(self, place: int, iteration: int, chain: int) -> None:
        variable, method = self.variables[place], self.methods[place]
        columns = np.flatnonzero(self.predictors[place, self.owners])
        x, known, gaps = self.design.take(columns, axis=1), self.known[place], self.gaps[place]
        can_fill: Array | slice = slice(None)
        if self.predictors[place, self.unfilled].any():  # gaps that stay, spread
            is_whole = ~np.isnan(x).any(axis=1)
            known, can_fill = known[is_whole[known]], is_whole[gaps]
            self.unfilled = sorted({*self.unfilled, place})
        self.imputed[place][chain] = np.nan
        if not len(known) or not len(gaps := gaps[can_fill]):
            return
        problem = Regression.of(variable.values[known], x.take(known, 0), x.take(gaps, 0))
        usable, notes = problem.usable_predictors(), []
        if len(known) - len(columns) < 2 and iteration == 1:
            sizes = f"# observed cases: {len(known)}  # predictors: {len(columns) + 1}"
            notes.append(f"df set to 1. {sizes}")
        if not usable.all():
            dropped = ", ".join(self.labels[columns[~usable]])
            none = "All predictors are constant or have too high correlation."
            notes.append(dropped if usable.any() else none)
        self.events += [Event(iteration, chain + 1, variable.name, method, n) for n in notes]
        problem = problem.on(usable)
        is_factor = variable.coding is not None
        if method == "cart":
            from rformula.models.imputation.trees import leaf_donors  # it needs numba

            rows = x[known][:, usable], x[gaps][:, usable]
            drawn = leaf_donors(self.ctx, problem.y, *rows, is_factor)
        elif method == "pmm":
            drawn = numbers.mean_matching(problem, self.ctx.random, self.donors, is_factor)
        else:
            drawn = _PLAIN_METHODS[method](problem, self.ctx.random)
        self.imputed[place][chain, can_fill] = drawn
