"""Exhaustive, forward and backward search, on the triangular factor of the whole design."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

import numpy as np

from rformula.models.linear.least_squares import TOLERANCE, LeastSquares, least_squares
from rformula.values import Array, RError

Method = Literal["exhaustive", "backward", "forward"]
Columns = tuple[int, ...]
_TIE = 1e-10
_MOST_BASES = 5000


@dataclass(frozen=True, eq=False)
class Regression:
    """Columns are in the order of the search: the forced ones, the free, and the excluded."""

    full: LeastSquares
    rows: int
    intercept: bool
    forced: int
    """The number of columns in every model, the intercept among them."""
    free: int

    @classmethod
    def of(
        cls, x: Array, y: Array, weights: Array | None, intercept: bool, forced: int, free: int
    ) -> "Regression":
        design = np.column_stack([np.ones(len(x)), x]) if intercept else x
        if len(y) != len(x) or (weights is not None and len(weights) != len(x)):
            raise RError("y and x different lengths")
        if not len(y) or not (full := least_squares(design, y, weights)).is_finite:
            raise RError("the data are empty, or have missing or infinite values")
        return cls(full, len(y), intercept, forced + intercept, free)

    def fit(self, columns: Columns) -> LeastSquares:
        return self.full.on_columns(columns, TOLERANCE)

    def squares(self, columns: Columns) -> float:
        if not columns:
            return float(np.square(self.full.compressed[:, -1]).sum())
        return float(self.fit(columns).residual_squares.sum())

    @cached_property
    def null_squares(self) -> float:
        return self.squares((0,) * self.intercept)

    @cached_property
    def independent(self) -> Columns:
        """The forced and free columns that do not depend on earlier ones."""
        return tuple(int(c) for c in np.sort(self.full.kept) if c < self.forced + self.free)

    @cached_property
    def bases(self) -> list[Columns] | None:
        """Each largest set of independent columns to choose from; None if they are too many."""
        every = self.fit(tuple(range(self.forced + self.free)))
        if every.rank == every.width:
            return [self.independent]
        lengths = np.linalg.norm(every.triangle[:, : every.width], axis=0)
        shares = np.abs(every.dependencies()) * lengths[: every.rank, None]
        links = shares > TOLERANCE * lengths[every.rank :]
        dependent = every.pivot[every.rank :][links.any(axis=0)].tolist()  # no columns of zeros
        involved = [c for c in every.kept[links.any(axis=1)].tolist() if c >= self.forced]
        if math.comb(len(involved) + len(dependent), len(dependent)) > _MOST_BASES:
            return None
        usable = {*self.independent, *dependent}
        choices = combinations(involved + dependent, len(dependent))
        candidates = (tuple(sorted(usable.difference(left_out))) for left_out in choices)
        return [columns for columns in candidates if self.fit(columns).rank == len(columns)]

    def criteria(self, models: list[Columns]) -> dict[str, Array]:
        squares = np.array([self.squares(columns) for columns in models])
        sizes, rows = np.array([len(columns) for columns in models]), self.rows
        width = self.forced + self.free  # leaps counts dependent columns too
        variance = self.full.residual_squares.sum() / np.float64(rows - width)
        unexplained = squares / self.null_squares
        return {
            "rsq": 1 - unexplained,
            "rss": squares,
            "adjr2": 1 - unexplained * (rows - self.intercept) / (rows - sizes),
            "cp": squares / variance - (rows - 2 * sizes),
            "bic": rows * np.log(unexplained) + sizes * np.log(rows),
        }


def search(problem: Regression, method: Method, largest: int, count: int) -> list[Columns]:
    """Up to ``count`` models of each size to ``largest`` columns, by size, the best first."""
    largest = min(largest, len(problem.independent))
    if largest <= problem.forced:
        return []
    walk = {"exhaustive": _exhaustive, "forward": _forward, "backward": _backward}[method]
    found = {tuple(sorted(columns)) for columns in walk(problem, largest, count)}
    sizes = range(problem.forced + 1, largest + 1)
    if count > 1:  # leaps then also enters the models that take the columns in their given order
        found |= {problem.independent[:size] for size in sizes}
    # Of models that span the same space, the one with the earliest columns comes first.
    ranked = sorted(sorted(found), key=lambda model: float(f"{problem.squares(model):.11e}"))
    return [model for size in sizes for model in [m for m in ranked if len(m) == size][:count]]


def _exhaustive(problem: Regression, largest: int, count: int) -> Iterator[Columns]:
    from rformula.models.subsets.kernel import best_subsets

    forced = problem.forced
    for columns in problem.bases or [problem.independent]:
        fit = problem.fit(columns)
        inverse, residual = fit.unscaled_covariance[forced:, forced:], fit.residual_squares.sum()
        slopes = fit.coefficients[forced:]
        for places in best_subsets(inverse, slopes, residual, largest - forced, count):
            yield (*range(forced), *np.take(columns, places + forced).tolist())


def _forward(problem: Regression, largest: int, count: int) -> Iterator[Columns]:
    """Each chosen column is projected out of the others and of the response."""
    rest, chosen = problem.full.compressed.copy(), list[int]()
    negligible = TOLERANCE**2 * np.square(rest).sum(axis=0)
    while len(chosen) < largest:
        column, lengths = len(chosen), np.square(rest).sum(axis=0)
        if column >= problem.forced:
            usable = np.flatnonzero((lengths > negligible)[: problem.forced + problem.free])
            gains = np.square(rest[:, -1] @ rest[:, usable]) / lengths[usable]
            column = int(usable[np.argmax(gains >= gains.max() * (1 - _TIE))])
            others = usable[np.argsort(-gains, kind="stable")[:count]].tolist()
            yield from ((*chosen, added) for added in (others if count > 1 else [column]))
        chosen.append(column)
        rest -= np.outer(rest[:, column], rest[:, column] @ rest / lengths[column])


def _backward(problem: Regression, largest: int, count: int) -> Iterator[Columns]:
    columns = list(problem.independent)
    while len(columns) > problem.forced:
        # Runners-up are the models that lead up to this one in the order of the columns.
        shortest = problem.forced + 1 if count > 1 else len(columns)
        yield from (tuple(columns[:size]) for size in range(shortest, len(columns) + 1))
        fit = problem.fit(tuple(columns))
        costs = np.square(fit.coefficients) / np.diag(fit.unscaled_covariance)
        del columns[problem.forced + int(costs[problem.forced :].argmin())]
