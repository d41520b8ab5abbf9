"""Finding columns that are nearly constant, highly correlated or linearly dependent."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rformula.models.linear.least_squares import least_squares
from rformula.values import Array, RError, UnsupportedError, Vector
from rformula.values.groups.grouping import group_rows
from rformula.values.numerics.summation import mean, one_pass_mean

EXACT_BELOW = 100
_NEGLIGIBLE = 1e-6


class Variety(NamedTuple):
    frequency_ratio: float
    """Of the commonest value to the next."""
    percent_unique: float
    is_constant: bool

    @classmethod
    def of(cls, column: Vector) -> "Variety":
        known = column.like(column.data[~column.is_na()])
        counts = np.sort(group_rows([known]).sizes()) if len(known) else np.empty(0)
        percent = 100 * len(counts) / len(column) if len(column) else np.nan
        return cls(counts[-1] / counts[-2] if len(counts) > 1 else 0, percent, len(counts) < 2)

    def is_slight(self, frequency_cut: float, unique_cut: float) -> bool:
        is_lopsided = self.frequency_ratio > frequency_cut and self.percent_unique <= unique_cut
        return bool(self.is_constant or is_lopsided)


class Verdict(NamedTuple):
    """On one pair of columns that correlate too strongly."""

    row: int
    column: int
    dropped: int
    means: tuple[float, float] | None = None
    is_last_pair: bool = False


def _mean_known(values: Array) -> float:
    return float(mean(values[~np.isnan(values)]))


def stepwise_verdicts(correlations: Array, cutoff: float) -> Iterator[Verdict]:
    """The mean correlations are worked out again after each column is dropped."""
    sizes = np.abs(correlations)
    np.fill_diagonal(sizes, np.nan)
    order = np.argsort([-_mean_known(column) for column in sizes.T], kind="stable")
    sizes = sizes[np.ix_(order, order)]
    for i, j in np.argwhere(np.triu(sizes > cutoff)).tolist():
        if not np.isnan(sizes[i, j]):
            # As in R, the second mean is of all rows but j, not of row j.
            means = _mean_known(sizes[i]), _mean_known(np.delete(sizes, j, axis=0).ravel("F"))
            dropped = i if means[0] > means[1] else j
            sizes[dropped] = sizes[:, dropped] = np.nan
            is_last = i == len(order) - 2
            yield Verdict(int(order[i]), int(order[j]), int(order[dropped]), means, is_last)


def quick_verdicts(correlations: Array, cutoff: float) -> list[Verdict]:
    means = one_pass_mean(np.abs(correlations))
    pairs = np.argwhere(np.triu(np.abs(correlations) > cutoff, 1).T).tolist()
    return [Verdict(i, j, j if means[j] > means[i] else i) for j, i in pairs]


def correlated_columns(
    correlations: Array, cutoff: float, exact: bool
) -> tuple[list[int], list[Verdict]]:
    """The columns to drop, in R's order, and why."""
    if len(correlations) == 1:
        raise RError("only one variable given")
    if np.isnan(correlations).any():
        if not exact:
            raise RError("The correlation matrix has some missing values.")
        if (np.triu(np.abs(correlations), 1) > cutoff).any():
            raise UnsupportedError("rformula's findCorrelation() takes no missing correlations")
        return [], []
    if not exact:
        verdicts = quick_verdicts(correlations, cutoff)
        ordered = sorted(verdicts, key=lambda verdict: verdict.dropped != verdict.column)
        return list(dict.fromkeys(verdict.dropped for verdict in ordered)), verdicts
    verdicts = list(stepwise_verdicts(correlations, cutoff))
    sizes = np.where(np.eye(len(correlations), dtype=bool), np.nan, np.abs(correlations))
    dropped = sorted(verdict.dropped for verdict in verdicts)
    return sorted(dropped, key=lambda column: -_mean_known(sizes[:, column])), verdicts


def linear_combinations(x: Array) -> list[list[int]]:
    """For each column that earlier ones determine: itself, and then those."""
    solution = least_squares(np.asfortranarray(x), np.zeros(len(x)))
    if solution.rank == solution.width:
        return []
    pairs = zip(solution.pivot[solution.rank :], solution.dependencies().T, strict=True)
    return [[int(own), *solution.kept[np.abs(on) >= _NEGLIGIBLE].tolist()] for own, on in pairs]
