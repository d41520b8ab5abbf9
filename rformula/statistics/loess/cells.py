"""The k-d tree on whose vertices loess fits, and the cubic blending between those vertices.

Interpolation is linear in each vertex's value and slopes, so it is given as a sparse matrix. That
serves fitted values, the trace of the smoother and standard errors alike.
"""

import itertools
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from rformula.values import Array, warn

Vertex = tuple[float, ...]


@dataclass
class _Cell:
    low: Array
    high: Array
    axis: int = 0
    cut: float = 0.0
    children: list["_Cell"] = field(default_factory=list)

    def corners(self) -> list[Vertex]:
        """The last coordinate varies fastest."""
        return list(itertools.product(*zip(self.low.tolist(), self.high.tolist(), strict=True)))


class _Term(NamedTuple):
    rows: Array
    vertex: int
    part: int
    """0 for the value, or one more than the axis of a slope."""
    weights: Array


def _hermite(at: Array, low: Any, high: Any) -> tuple[list[Array], list[Array]]:
    """The weights of the values at the two ends, and of the slopes there."""
    u, width = (at - low) / (high - low), high - low
    return [(1 - u) ** 2 * (1 + 2 * u), u * u * (3 - 2 * u)], [
        u * (1 - u) ** 2 * width,
        u * u * (u - 1) * width,
    ]


def _middle(values: Array) -> int:
    """The place nearest the median of sorted values that does not part equal ones."""
    middle, offset = (len(values) - 1) // 2, 0
    while 0 <= middle + offset < len(values) - 1:
        if values[middle + offset] != values[middle + offset + 1]:
            return middle + offset
        offset = -offset if offset > 0 else 1 - offset
    return middle


@dataclass(init=False, eq=False)
class CellTree:
    root: _Cell
    vertices: dict[tuple[float, ...], int]

    def __init__(self, x: Array, most_points: int, free_axes: Array) -> None:
        """Cells are split along ``free_axes`` until none holds more than ``most_points``."""
        low, high = x.min(axis=0), x.max(axis=0)
        margin = 0.005 * np.maximum(
            high - low, np.maximum(np.abs(low), np.abs(high)) * 1e-10 + 1e-30
        )
        self.root = _Cell(low - margin, high + margin)
        self.vertices = {corner: place for place, corner in enumerate(self.root.corners())}
        pending, limit, is_limited = [(self.root, x)], max(200, len(x)), False
        for cell, points in pending:
            is_full = max(len(pending) + 2, len(self.vertices) + 2 ** (x.shape[1] - 1)) > limit
            is_limited |= is_full and len(points) > most_points
            halves = (
                []
                if is_full or len(points) <= max(most_points, 1)
                else self._split(cell, points, free_axes)
            )
            pending += zip(cell.children, halves, strict=True)
        if is_limited:
            warn(f"k-d tree limited by memory; nvmax= {limit}")

    def _split(self, cell: _Cell, points: Array, free_axes: Array) -> list[Array]:
        axis = int(free_axes[np.ptp(points[:, free_axes], axis=0).argmax()])
        points = points[np.argsort(points[:, axis], kind="stable")]
        cut = points[last := _middle(points[:, axis]), axis]
        if cut in (cell.low[axis], cell.high[axis]):
            return []
        along = np.arange(len(cell.low)) == axis
        cell.axis, cell.cut = axis, cut
        cell.children = [
            _Cell(cell.low, np.where(along, cut, cell.high)),
            _Cell(np.where(along, cut, cell.low), cell.high),
        ]
        for corner in cell.children[0].corners():
            self.vertices.setdefault(corner, len(self.vertices))
        return [points[: last + 1], points[last + 1 :]]

    def _locate(self, x: Array) -> list[tuple[_Cell, Array]]:
        """The leaves that hold any of the points, with those points' rows."""
        pending, found = [(self.root, np.arange(len(x)))], []
        for cell, rows in pending:
            if len(rows) and cell.children:
                is_low = x[rows, cell.axis] <= cell.cut
                pending += [(cell.children[0], rows[is_low]), (cell.children[1], rows[~is_low])]
            elif len(rows):
                found.append((cell, rows))
        return found

    def interpolation(self, x: Array) -> Any:
        """A row for each point; for each vertex a column for its value, then for each slope."""
        from scipy.sparse import coo_array

        terms, width = [], x.shape[1] + 1
        for cell, rows in self._locate(x):
            inside = self._tensor_terms(cell, rows, x[rows])
            if x.shape[1] == 2:  # the sum of two blends between opposite edges, less the overlap
                inside = [term._replace(weights=-term.weights) for term in inside]
                for axis, side in itertools.product((0, 1), repeat=2):
                    inside += self._edge_terms(cell, rows, x[rows], axis, side)
            terms += inside
        rows = np.concatenate([np.empty(0, int), *(term.rows for term in terms)])
        columns = [np.full(len(term.rows), term.vertex * width + term.part) for term in terms]
        weights = np.concatenate([np.empty(0), *(term.weights for term in terms)])
        places = rows, np.concatenate([np.empty(0, int), *columns])
        return coo_array((weights, places), shape=(len(x), len(self.vertices) * width))

    def _tensor_terms(self, cell: _Cell, rows: Array, x: Array) -> list[_Term]:
        bases, terms = list(map(_hermite, x.T, cell.low, cell.high)), []
        for corner, sides in zip(
            cell.corners(), itertools.product((0, 1), repeat=len(bases)), strict=True
        ):
            for part in range(len(bases) + 1):
                factors = [bases[axis][part == axis + 1][side] for axis, side in enumerate(sides)]
                terms.append(_Term(rows, self.vertices[corner], part, np.prod(factors, axis=0)))
        return terms

    def _edge_terms(
        self, cell: _Cell, rows: Array, x: Array, across: int, side: int
    ) -> list[_Term]:
        """An edge uses the vertices of a finer neighbour too, which keeps the surface smooth."""
        along, level = 1 - across, (cell.low, cell.high)[side][across]
        beyond = x.copy()
        beyond[:, across] = np.nextafter(level, np.inf) if side else level
        value_share, slope_share = (
            basis[side] for basis in _hermite(x[:, across], cell.low[across], cell.high[across])
        )
        terms = []
        for neighbour, near in self._locate(beyond):
            ends = (
                max(cell.low[along], neighbour.low[along]),
                min(cell.high[along], neighbour.high[along]),
            )
            for end, value, slope in zip(ends, *_hermite(x[near, along], *ends), strict=True):
                vertex = self.vertices[(level, end) if along else (end, level)]
                terms += [
                    _Term(rows[near], vertex, 0, value * value_share[near]),
                    _Term(rows[near], vertex, along + 1, slope * value_share[near]),
                    _Term(rows[near], vertex, across + 1, value * slope_share[near]),
                ]
        return terms
