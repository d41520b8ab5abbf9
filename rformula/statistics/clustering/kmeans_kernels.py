"""The loops of k-means. Each moves ``centres`` and fills ``cluster`` in place.

Hartigan and Wong (1979, AS 136) move a point whenever that lowers the total sum of squares, which
finds other optima than Lloyd's algorithm, the only one in SciPy and scikit-learn.
"""

from typing import NamedTuple

import numpy as np

from rformula.kernels import kernel, warm_up
from rformula.values import Array

CONVERGED, EMPTY_CLUSTER, OUT_OF_ROUNDS, OUT_OF_TRANSFERS = 0, 1, 2, 4


class _State(NamedTuple):
    x: Array
    centres: Array
    cluster: Array
    runner_up: Array
    sizes: Array
    leaving_gain: Array
    """For each point, by how much its cluster's squares fall without it."""
    changed_at: Array
    """For each cluster, the step at which it last changed."""
    transferred: Array
    """Whether it changed in the last quick stage."""


@kernel(inner=True, inline="always")
def _distance(x: Array, row: int, centres: Array, centre: int) -> float:
    total = 0.0
    for column in range(x.shape[1]):
        gap = x[row, column] - centres[centre, column]
        total += gap * gap
    return total


@kernel(inner=True)
def _nearest(x: Array, row: int, centres: Array, but: int) -> int:
    """``but`` is a centre to pass over, or their number for none."""
    best, least = 0, np.inf
    for centre in range(len(centres)):
        distance = _distance(x, row, centres, centre)
        if centre != but and distance < least:
            best, least = centre, distance
    return best


@kernel(inner=True)
def _recentre(x: Array, centres: Array, cluster: Array) -> Array:
    """Returns the clusters' sizes."""
    sizes = np.zeros(len(centres))
    centres[:] = 0
    for row in range(len(x)):
        sizes[cluster[row]] += 1
        for column in range(x.shape[1]):
            centres[cluster[row], column] += x[row, column]
    for centre in range(len(centres)):
        for column in range(x.shape[1]):
            centres[centre, column] /= sizes[centre]
    return sizes


@kernel(inner=True)
def _transfer(x: Array, centres: Array, sizes: Array, row: int, old: int, new: int) -> None:
    for column in range(x.shape[1]):
        centres[old, column] = (centres[old, column] * sizes[old] - x[row, column]) / (
            sizes[old] - 1
        )
        centres[new, column] = (centres[new, column] * sizes[new] + x[row, column]) / (
            sizes[new] + 1
        )
    sizes[old] -= 1
    sizes[new] += 1


@kernel(inner=True)
def _optimal_stage(state: _State, live_until: Array, quiet: int) -> int:
    """Offer each point to every cluster that may have changed. ``quiet`` counts idle steps."""
    x, centres, cluster, runner_up, sizes, gain, changed_at, transferred = state
    count = len(x)
    for centre in range(len(centres)):
        if transferred[centre]:
            live_until[centre] = count + 1
    for row in range(count):
        quiet, step, own = quiet + 1, row + 1, cluster[row]
        if sizes[own] != 1:
            if changed_at[own] != 0:
                gain[row] = _distance(x, row, centres, own) * (sizes[own] / (sizes[own] - 1))
            best = second = runner_up[row]
            cost = _distance(x, row, centres, best) * (sizes[best] / (sizes[best] + 1))
            for other in range(len(centres)):
                if (
                    other != own
                    and other != second
                    and step < max(live_until[own], live_until[other])
                ):
                    share, distance = (
                        sizes[other] / (sizes[other] + 1),
                        _distance(x, row, centres, other),
                    )
                    if distance < cost / share:
                        best, cost = other, distance * share
            if cost >= gain[row]:
                runner_up[row] = best
            else:
                quiet = 0
                live_until[own] = live_until[best] = count + step
                changed_at[own] = changed_at[best] = step
                _transfer(x, centres, sizes, row, own, best)
                cluster[row], runner_up[row] = best, own
        if quiet == count:
            return quiet
    for centre in range(len(centres)):
        transferred[centre] = False
        live_until[centre] -= count
    return quiet


@kernel(inner=True)
def _quick_stage(state: _State, quiet: int) -> int:
    """Swap points with their runners-up until none moves. Gives -1 if that goes on too long."""
    x, centres, cluster, runner_up, sizes, gain, changed_at, transferred = state
    count, idle, step = len(x), 0, 0
    while True:
        for row in range(count):
            idle, step, own, other = idle + 1, step + 1, cluster[row], runner_up[row]
            if step >= 50 * count:
                return -1
            if sizes[own] != 1:
                if step <= changed_at[own]:
                    gain[row] = _distance(x, row, centres, own) * (sizes[own] / (sizes[own] - 1))
                limit = gain[row] / (sizes[other] / (sizes[other] + 1))
                if (
                    step < max(changed_at[own], changed_at[other])
                    and _distance(x, row, centres, other) < limit
                ):
                    idle = quiet = 0
                    transferred[own] = transferred[other] = True
                    changed_at[own] = changed_at[other] = step + count
                    _transfer(x, centres, sizes, row, own, other)
                    cluster[row], runner_up[row] = other, own
            if idle == count:
                return quiet


@kernel
def hartigan_wong(x: Array, centres: Array, cluster: Array, rounds: int) -> tuple[int, int]:
    """Returns the round that it stopped in, and why."""
    count, k = len(x), len(centres)
    runner_up = np.empty(count, np.int64)
    for row in range(count):
        cluster[row] = _nearest(x, row, centres, len(centres))
        runner_up[row] = _nearest(x, row, centres, cluster[row])
    sizes = _recentre(x, centres, cluster)
    if sizes.min() == 0:
        return 0, EMPTY_CLUSTER
    state = _State(
        x, centres, cluster, runner_up, sizes, np.zeros(count), np.full(k, -1), np.ones(k, np.bool_)
    )
    live_until, quiet, outcome, done = np.zeros(k, np.int64), 0, OUT_OF_ROUNDS, 1
    while done <= rounds:
        quiet = _optimal_stage(state, live_until, quiet)
        if quiet != count:
            quiet = _quick_stage(state, quiet)
        if quiet == count or quiet < 0 or k == 2:
            outcome = OUT_OF_TRANSFERS if quiet < 0 else CONVERGED
            break
        state.changed_at[:] = 0
        done += 1
    _recentre(x, centres, cluster)
    return done, outcome


@kernel
def nearest_centres(
    x: Array, centres: Array, cluster: Array, rounds: int, online: bool
) -> tuple[int, int]:
    """Lloyd's algorithm, or if ``online`` MacQueen's, which moves the centres after each point."""
    cluster[:] = -1
    sizes = np.zeros(len(centres))
    if online:
        for row in range(len(x)):
            cluster[row] = _nearest(x, row, centres, len(centres))
        sizes = _recentre(x, centres, cluster)
    for done in range(1, rounds + 1):
        moved = False
        for row in range(len(x)):
            old, new = cluster[row], _nearest(x, row, centres, len(centres))
            if new != old:
                moved, cluster[row] = True, new
                if online:
                    _transfer(x, centres, sizes, row, old, new)
        if not moved:
            return done, CONVERGED
        if not online:
            _recentre(x, centres, cluster)
    return rounds + 1, OUT_OF_ROUNDS


@warm_up
def _example() -> None:
    x = np.arange(4.0).reshape(4, 1)
    hartigan_wong(x, x[:2].copy(), np.zeros(4, np.int64), 1)
    nearest_centres(x, x[:2].copy(), np.zeros(4, np.int64), 1, False)
