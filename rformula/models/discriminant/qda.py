"""Quadratic discriminant analysis: each group is whitened by its own covariance."""

from dataclasses import dataclass

import numpy as np

from rformula.models.discriminant.groups import (
    DiscriminantFit,
    DiscriminantLearner,
    DiscriminantOptions,
    Groups,
    Sample,
)
from rformula.models.spec import ModelSpec
from rformula.values import Array, Call, Context, RError

_RANK_TOLERANCE = 1e-7  # that of R's qr()


@dataclass(frozen=True, kw_only=True, eq=False)
class QdaFit(DiscriminantFit):
    """``scaling`` has a triangular matrix for each group."""

    log_determinants: Array
    degrees_of_freedom: Array

    def _distances(self, x: Array) -> Array:
        whitened = map(np.matmul, (x - centre for centre in self.groups.means), self.scaling)
        return np.column_stack([np.vecdot(points, points) for points in whitened])

    def log_densities(self, x: Array, dimensions: int | None = None) -> Array:
        densities: Array = -(self._distances(x) + self.log_determinants) / 2
        return densities

    def held_out_log_densities(self) -> Array:
        """Only a row's own group changes, by a rank-one update of its covariance."""
        x, own = self.sample.x, self.groups.membership
        distances, rows = self._distances(x), np.arange(len(x))
        growth = (self.groups.counts / (self.groups.counts - 1))[own]
        df = self.degrees_of_freedom[own]
        left = np.maximum(1 - growth / df * distances[rows, own], 1e-10)
        distances[rows, own] *= growth**2 * (df - 1) / df / left
        distances[rows, own] += x.shape[1] * np.log(df / (df - 1)) + np.log(left)
        densities: Array = -(distances + self.log_determinants) / 2
        return densities


class QdaLearner(DiscriminantLearner):
    options = DiscriminantOptions

    def fit_sample(self, ctx: Context, spec: ModelSpec, call: Call, sample: Sample) -> QdaFit:
        options: DiscriminantOptions = spec.settings()
        groups = Groups.of(sample, options.prior)
        if len(groups.counts) < len(groups.levels) or groups.counts.min() <= sample.x.shape[1]:
            raise RError("some group is too small for 'qda'")
        df, triangles = groups.counts - (options.method == "moment"), []
        for group, name in enumerate(groups.names):
            centred = sample.x[groups.membership == group] - groups.means[group]
            triangle = np.asarray(np.linalg.qr(centred / np.sqrt(df[group]), "r"))
            lengths = np.linalg.norm(triangle, axis=0)
            if (np.abs(triangle.diagonal()) <= _RANK_TOLERANCE * lengths).any():
                raise RError(f"rank deficiency in group {name}")
            triangles.append(triangle)
        log_determinants = 2 * np.log(np.abs(np.diagonal(triangles, axis1=1, axis2=2))).sum(axis=1)
        return QdaFit(
            spec=spec, call=call, sample=sample, groups=groups, degrees_of_freedom=df,
            scaling=np.triu(np.linalg.inv(triangles)), log_determinants=log_determinants,
        )  # fmt: skip


LEARNER = QdaLearner()
