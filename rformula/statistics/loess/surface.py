"""A loess surface: local fits at the vertices of a tree, or directly at each point."""

import itertools
import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from rformula.statistics.loess.cells import CellTree
from rformula.statistics.loess.degrees import residual_traces
from rformula.statistics.lowess import bisquare
from rformula.values import NA_REAL, Array, RError, warn

_BLOCK_CELLS = 2**22


@dataclass(frozen=True)
class LoessSettings:
    span: float
    degree: int
    parametric: Array
    """For each predictor, whether it plays no part in distances."""
    drop_square: Array
    normalize: bool = True
    direct: bool = False
    cell: float = 0.2
    iterations: int = 1

    @cached_property
    def products(self) -> list[tuple[int, ...]]:
        """The terms of the local polynomial, each as the predictors that it multiplies."""
        axes = range(len(self.parametric))
        terms = (
            t
            for n in range(self.degree + 1)
            for t in itertools.combinations_with_replacement(axes, n)
        )
        return [t for t in terms if len(t) < 2 or t[0] != t[1] or not self.drop_square[t[0]]]


@dataclass(frozen=True, eq=False)
class Smoother:
    """The linear map from responses to the surface."""

    settings: LoessSettings
    x: Array
    weights: Array
    tree: CellTree | None

    def _local_fit(self, at: Array) -> tuple[Array, bool]:
        """The rows that give the value and each slope at a point, and whether they are unique."""
        settings, gaps = self.settings, self.x - at
        distances = np.square(gaps[:, ~settings.parametric]).sum(axis=1)
        last = min(len(gaps), math.floor(len(gaps) * settings.span + 1e-5)) - 1
        radius = np.partition(distances, last)[last] * max(1, settings.span)
        near = np.flatnonzero(distances < radius)
        ratios, gaps = np.sqrt(distances[near] / radius), gaps[near]
        closeness = 1 - ratios * ratios * ratios
        roots = np.sqrt(self.weights[near] * closeness * closeness * closeness)
        design = np.array(
            [math.prod((gaps[:, axis] for axis in term), start=roots) for term in settings.products]
        )
        lengths = np.linalg.norm(design, axis=1, keepdims=True)
        lengths[lengths == 0] = 1
        left, singular, right = np.linalg.svd((design / lengths).T, full_matrices=False)
        kept = singular > singular.max(initial=0) * 100 * sys.float_info.epsilon
        rows, count = np.zeros((len(at) + 1, len(self.x))), min(len(design), len(at) + 1)
        rows[:count, near] = (
            (right[kept].T / singular[kept] / lengths)[:count] @ left[:, kept].T * roots
        )
        return rows, kept.sum() == len(design)

    def _local_fits(self, points: Array, parts: int | None) -> Array:
        rows, unique = zip(*map(self._local_fit, points), strict=True)
        if not all(unique):
            warn("pseudoinverse used: some neighbourhoods have too few distinct points")
        return np.concatenate([fit[:parts] for fit in rows])

    @cached_property
    def _at_vertices(self) -> Array:
        assert self.tree is not None
        return self._local_fits(np.array(list(self.tree.vertices)), None)

    def blocks(self, at: Array) -> Iterator[Array]:
        """The map's rows for some points, a few at a time."""
        height = max(1, _BLOCK_CELLS // len(self.x))
        for start in range(0, len(at), height):
            points = at[start : start + height]
            yield (
                self.tree.interpolation(points) @ self._at_vertices
                if self.tree
                else self._local_fits(points, 1)
            )

    def smooth(self, y: Array, at: Array) -> Array:
        if self.tree is None:
            return np.concatenate([np.empty(0), *(block @ y for block in self.blocks(at))])
        return np.reshape(self.tree.interpolation(at) @ (self._at_vertices @ y), len(at))

    def trace(self) -> float:
        if self.tree is None:
            return float(sum(self._local_fit(point)[0][0, row] for row, point in enumerate(self.x)))
        blend = self.tree.interpolation(self.x)
        return float(blend.data @ self._at_vertices[blend.col, blend.row])


@dataclass(frozen=True, eq=False)
class LoessSurface:
    plain: Smoother
    robust: Smoother
    """With the robustness weights of the last pass."""
    robustness: Array
    divisor: Array
    y: Array
    fitted: Array
    trace: float
    one_delta: float
    two_delta: float
    scale: float

    @property
    def equivalent_parameters(self) -> float:
        return self.one_delta + 2 * self.trace - len(self.y)

    def predict(self, x: Array, errors: bool = False) -> Array:
        """Values or their standard errors; NA beyond the data, unless the surface is direct."""
        x, tree, result = x / self.divisor, self.plain.tree, np.full(len(x), NA_REAL)
        known = np.isfinite(x).all(axis=1)
        if tree is not None:
            known &= ((x >= self.plain.x.min(axis=0)) & (x <= self.plain.x.max(axis=0))).all(axis=1)
        if not errors:
            result[known] = self.robust.smooth(self.y, x[known])
        elif known.any():
            variances = [
                (block**2 / self.plain.weights).sum(axis=1) for block in self.plain.blocks(x[known])
            ]
            result[known] = self.scale * np.sqrt(np.concatenate(variances))
        return result


def fit_loess(x: Array, y: Array, weights: Array, settings: LoessSettings) -> LoessSurface:
    count, predictors = x.shape
    if not 1 <= count * settings.span + 1e-5 < math.inf:
        raise RError("span is too small" if math.isfinite(settings.span) else "invalid 'span'")
    divisor = np.ones(predictors)
    if settings.normalize and predictors > 1:
        trim = math.ceil(0.1 * count)
        divisor = np.sort(x, axis=0)[trim : count - trim].std(axis=0, ddof=1)
    if not np.isfinite(x := x / divisor).all() or not np.isfinite(y + weights).all():
        raise RError(
            "NA/NaN/Inf in foreign function call (arg 2)",
            hint="The data must be finite, and each predictor must vary.",
        )
    most = math.floor(count * settings.span * settings.cell)
    tree = None if settings.direct else CellTree(x, most, np.flatnonzero(~settings.parametric))
    plain = robust = Smoother(settings, x, weights, tree)
    fitted, robustness = plain.smooth(y, x), np.ones(count)
    for _ in range(settings.iterations - 1):
        misses = np.abs(y - fitted)
        robustness = bisquare(misses, limit) if (limit := 6 * np.median(misses)) else np.ones(count)
        robust = replace(plain, weights=weights * robustness)
        fitted = robust.smooth(y, x)
    residuals, trace = y - fitted, plain.trace()
    if settings.iterations > 1:
        pseudo = fitted + _pseudo_residuals(residuals, weights, robustness)
        residuals = pseudo - plain.smooth(pseudo, x)
    one, two = residual_traces(
        trace, count, predictors, max(len(settings.products), predictors + 1)
    )
    scale = np.sqrt(weights @ residuals**2 / one)
    return LoessSurface(plain, robust, robustness, divisor, y, fitted, trace, one, two, scale)


def _pseudo_residuals(residuals: Array, weights: Array, robustness: Array) -> Array:
    """Those with which a least-squares fit has the variance of the robust one."""
    squares = residuals**2 * weights
    slopes = (1 - 5 * squares / (6 * np.median(np.sqrt(squares))) ** 2) * np.sqrt(robustness)
    return np.asarray(robustness * residuals / slopes.mean())
