"""Fisher's exact test, which conditions on a table's margins."""

import math
import sys
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import scipy

from rformula.statistics.hypothesis.counts import RELATIVE_SLACK, simulated_p_value, simulation_note
from rformula.statistics.hypothesis.result import (
    Alternative,
    Fields,
    interval,
    labelled,
    outer_tails,
)
from rformula.statistics.optimisation.brent import find_root
from rformula.values import Array, RError

METHOD = "Fisher's Exact Test for Count Data"
_EPSILON = sys.float_info.epsilon
_MAX_EDGES = 1_000_000
_MAX_PATHS = 30_000_000

Margins = tuple[int, ...]


def _log_factorial(counts: Array) -> Array:
    return np.asarray(scipy.special.gammaln(counts + 1.0))


class _FirstCell:
    """The non-central hypergeometric distribution of a 2 x 2 table's first cell."""

    def __init__(self, table: Array) -> None:
        (a, b), (c, d) = table
        self.shifts = np.arange(-min(a, d), min(b, c) + 1)
        cells = np.array([a + self.shifts, b - self.shifts, c - self.shifts, d + self.shifts])
        self.log_masses = -_log_factorial(cells).sum(axis=0)

    def masses(self, odds: float) -> Array:
        if odds in (0, math.inf):
            return np.asarray(self.shifts == self.shifts[0 if odds == 0 else -1], float)
        logs = self.log_masses + math.log(odds) * self.shifts
        masses = np.exp(logs - logs.max())
        return np.asarray(masses / masses.sum())

    def odds_where(self, weights: Array, target: float) -> float:
        """The odds ratio at which the mean of ``weights``, rising with the cell, hits a target."""

        def gap(odds: float) -> float:
            return float(weights @ self.masses(odds) - target)

        if gap(1) >= 0:
            return find_root(gap, 0, 1).root
        return 1 / find_root(lambda inverse: gap(1 / inverse), _EPSILON, 1).root


def two_by_two_test(
    table: Array, odds: float, alternative: Alternative, level: float | None
) -> Fields:
    cell = _FirstCell(table)
    shifts, masses = cell.shifts, cell.masses(odds)
    unlikely = masses <= masses[shifts == 0] * RELATIVE_SLACK
    extreme = {"less": shifts <= 0, "greater": shifts >= 0}.get(alternative, unlikely)
    is_lowest, is_highest = shifts[0] == 0, shifts[-1] == 0
    fields: Fields = {"p.value": min(masses[extreme].sum(), 1.0)}
    if level is not None:
        below, above = outer_tails(alternative, level)
        low = 0 if is_lowest or not below else cell.odds_where(1.0 * (shifts >= 0), below)
        high = (
            math.inf if is_highest or not above else cell.odds_where(-1.0 * (shifts <= 0), -above)
        )
        fields["conf.int"] = interval([low, high], level)
    estimate = 0.0 if is_lowest else math.inf if is_highest else cell.odds_where(shifts, 0)
    return fields | {
        "estimate": labelled("odds ratio", estimate),
        "null.value": labelled("odds ratio", odds),
        "alternative": alternative,
        "method": METHOD,
        "data.name": None,
    }


def general_table_test(table: Array, alternative: Alternative, simulated: Array | None) -> Fields:
    if simulated is None:
        p, method = _network_p_value(table), METHOD
    else:
        scores = _log_factorial(simulated).sum(axis=(1, 2))
        p = simulated_p_value(scores >= _log_factorial(table).sum() / (1 + 64 * _EPSILON))
        method = METHOD + simulation_note(len(simulated))
    return {"p.value": min(p, 1.0), "alternative": alternative, "method": method, "data.name": None}


def _fillings(total: int, room: Margins) -> Iterator[Margins]:
    if len(room) == 1:
        yield (total,)
        return
    for first in range(max(0, total - sum(room[1:])), min(total, room[0]) + 1):
        for rest in _fillings(total - first, room[1:]):
            yield (first, *rest)


def _too_large() -> RError:
    return RError("the table is too large for the exact test", hint="Use simulate.p.value = TRUE.")


def _network_p_value(table: Array) -> float:
    """The network of Mehta and Patel (1983).

    A table is a path that fills one column at a time, and a node is the row totals still unspent.
    Its score is the sum of log(cell!), and the p-value is the mass of scores at least the observed.
    A partial path is settled as soon as all of its completions fall on one side.
    """
    table = table.T if table.shape[0] > table.shape[1] else table
    start = tuple(sorted(table.sum(axis=1).astype(int).tolist()))
    columns = sorted(table.sum(axis=0).astype(int).tolist(), reverse=True)
    logs = _log_factorial(np.arange(int(table.sum()) + 1)).tolist()
    stages, nodes, size = [], {start}, 0
    for total in columns:
        edges = defaultdict(list)
        for node in nodes:
            for cells in _fillings(total, node):
                after = tuple(sorted(map(int.__sub__, node, cells)))
                edges[node].append((after, sum(map(logs.__getitem__, cells))))
                if (size := size + 1) > _MAX_EDGES:
                    raise _too_large()
        stages.append(edges)
        nodes = {after for leaving in edges.values() for after, _ in leaving}
    reach = dict.fromkeys(nodes, (0.0, 0.0))  # the lowest and highest score still to come
    for edges in reversed(stages):
        for node, leaving in edges.items():
            reach[node] = (
                min(reach[after][0] + score for after, score in leaving),
                max(reach[after][1] + score for after, score in leaving),
            )
    threshold = _log_factorial(table).sum() - 1e-7
    p, paths = 0.0, {start: [np.array([[0.0], [1.0]])]}  # scores so far, over their masses
    for total, edges in zip(columns, stages, strict=True):
        later = defaultdict(list)
        for node, arrivals in paths.items():
            joined = np.concatenate(arrivals, axis=1)
            scores, places = np.unique(joined[0].round(9), return_inverse=True)
            masses = np.bincount(places, joined[1])
            base = (
                sum(logs[n] for n in node) + logs[total] + logs[sum(node) - total] - logs[sum(node)]
            )
            for after, score in edges[node]:
                chance = math.exp(base - score - sum(logs[n] for n in after))
                last, first = scores.searchsorted([threshold - score - end for end in reach[after]])
                p += chance * masses[last:].sum()
                if first < last:
                    later[after].append(
                        np.array([scores[first:last] + score, masses[first:last] * chance])
                    )
                    if (size := size + last - first) > _MAX_PATHS:
                        raise _too_large()
        paths = later
    return p
