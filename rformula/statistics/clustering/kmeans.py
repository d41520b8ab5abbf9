"""k-means from given centres, or from rows drawn as R draws them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from rformula.kernels import kernel_array
from rformula.statistics.clustering import kmeans_kernels as kernels
from rformula.values import Array, RError, warn
from rformula.values.random.stream import RandomStream

Algorithm = Literal["Hartigan-Wong", "Lloyd", "Forgy", "MacQueen"]
_EMPTY = "empty cluster: try a better set of initial centers"


class Partition(NamedTuple):
    cluster: Array
    """Zero-based."""
    centres: Array
    squares: Array
    rounds: int
    outcome: int

    @property
    def sizes(self) -> Array:
        return np.bincount(self.cluster, minlength=len(self.centres))


def distinct_rows(x: Array) -> Array:
    rows = np.ascontiguousarray(x + 0.0).view(f"V{8 * x.shape[1]}").ravel()
    return x[np.sort(np.unique(rows, return_index=True)[1])]


def random_starts(random: RandomStream, x: Array, k: int, count: int) -> Iterator[Array]:
    """A single start draws from all rows, unless that repeats one; several, from distinct rows."""
    if k < 1:
        raise RError("number of cluster centres must lie between 1 and nrow(x)")
    if k > len(x) and count == 1:
        raise RError("cannot take a sample larger than the population when 'replace = FALSE'")
    if count == 1 and len(distinct_rows(centres := x[random.sample(len(x), k)])) == k:
        yield centres
        return
    if len(rows := distinct_rows(x)) < k:
        raise RError("more cluster centers than distinct data points.")
    for _ in range(count):
        yield rows[random.sample(len(rows), k)]


def partition(x: Array, start: Array, rounds: int, algorithm: Algorithm) -> Partition:
    x, centres = kernel_array(x, float), np.array(start, float, order="C")
    cluster = np.empty(len(x), np.int64)
    if algorithm == "Hartigan-Wong" and len(centres) > 1:
        if len(centres) >= len(x):
            raise RError("number of cluster centres must lie between 1 and nrow(x)")
        done, outcome = kernels.hartigan_wong(x, centres, cluster, rounds)
    else:
        online = algorithm == "MacQueen" or len(centres) == 1
        done, outcome = kernels.nearest_centres(x, centres, cluster, rounds, online)
    if outcome == kernels.EMPTY_CLUSTER:
        raise RError(_EMPTY)
    gaps = x - centres[cluster]
    squares = np.bincount(cluster, np.einsum("ij,ij->i", gaps, gaps), len(centres))
    result = Partition(cluster, centres, squares, done, outcome)
    if outcome == kernels.OUT_OF_TRANSFERS:
        warn(f"Quick-TRANSfer stage steps exceeded maximum (= {50 * len(x)})")
    if not result.sizes.all():
        warn(_EMPTY)
    if outcome == kernels.OUT_OF_ROUNDS:
        warn(f"did not converge in {rounds} iteration{'s' * (rounds > 1)}")
    return result
