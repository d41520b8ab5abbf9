"""Linear discriminant analysis: whiten the variation within groups, then rotate to their means."""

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


@dataclass(frozen=True)
class LdaOptions(DiscriminantOptions):
    tol: float = 1e-4


@dataclass(frozen=True, kw_only=True, eq=False)
class LdaFit(DiscriminantFit):
    whitening: Array
    degrees_of_freedom: int
    singular_values: Array

    def scores(self, x: Array, prior: Array | None = None) -> Array:
        """The linear discriminants, which are zero at the prior's mean of the groups."""
        centre = (self.groups.prior if prior is None else prior) @ self.groups.means
        scores: Array = (x - centre) @ self.scaling
        return scores

    def log_densities(self, x: Array, dimensions: int | None = None) -> Array:
        centres = self.scores(self.groups.means)[:, :dimensions]
        densities: Array = (
            self.scores(x)[:, :dimensions] @ centres.T - np.vecdot(centres, centres) / 2
        )
        return densities

    def held_out_log_densities(self) -> Array:
        """By Sherman and Morrison's update of the pooled covariance."""
        groups, df = self.groups, self.degrees_of_freedom
        points, centres = self.sample.x @ self.whitening, groups.means @ self.whitening
        own = points - centres[groups.membership]
        growth = (groups.counts / (groups.counts - 1))[groups.membership]
        shrinkage = growth / (df - growth * np.vecdot(own, own))
        densities = np.empty((len(points), len(centres)))
        for group, centre in enumerate(centres):
            gap = (points - centre) * np.where(groups.membership == group, growth, 1)[:, None]
            distance = np.vecdot(gap, gap) + shrinkage * np.vecdot(gap, own) ** 2
            densities[:, group] = -distance * (df - 1) / df / 2
        return densities


class LdaLearner(DiscriminantLearner):
    options = LdaOptions

    def fit_sample(self, ctx: Context, spec: ModelSpec, call: Call, sample: Sample) -> LdaFit:
        options: LdaOptions = spec.settings()
        groups = Groups.of(sample, options.prior)
        if empty := [level for level in groups.levels if level not in groups.names]:
            several = len(empty) > 1
            ctx.warn(f"group{'s' * several} {' '.join(empty)} {'are' if several else 'is'} empty")
        rows, count = len(sample.x), len(groups.counts)
        if count < 2:
            raise RError(
                "infinite or missing values in 'x'", hint="There must be two groups or more."
            )
        is_moment = options.method == "moment"
        df = rows - count * is_moment
        whitening = _whitening(ctx, sample.x - groups.means[groups.membership], df, options.tol)
        weights = np.sqrt(rows * groups.prior / (count - is_moment))[:, None]
        between = weights * (groups.means - groups.prior @ groups.means) @ whitening
        _, singular_values, rotation = np.linalg.svd(between, full_matrices=False)
        rank = np.count_nonzero(singular_values > options.tol * singular_values[0])
        if not rank:
            raise RError("group means are numerically identical")
        return LdaFit(
            spec=spec, call=call, sample=sample, groups=groups, whitening=whitening,
            degrees_of_freedom=df, scaling=whitening @ rotation[:rank].T,
            singular_values=singular_values[:rank],
        )  # fmt: skip


def _whitening(ctx: Context, residuals: Array, df: int, tolerance: float) -> Array:
    spreads = np.sqrt(np.einsum("ij,ij->j", residuals, residuals) / (len(residuals) - 1))
    if len(constant := np.flatnonzero(spreads < tolerance) + 1):
        listed = " ".join(f"{place:{len(str(constant[-1]))}d}" for place in constant)
        subject = (
            f"variables {listed} appear" if len(constant) > 1 else f"variable {listed} appears"
        )
        raise RError(f"{subject} to be constant within groups")
    scaled = np.sqrt(1 / df) * residuals * (1 / spreads)
    if len(scaled) >= 2 * scaled.shape[1]:  # LAPACK's own first step, less its tall factor
        scaled = np.linalg.qr(scaled, "r")
    _, singular_values, rotation = np.linalg.svd(scaled, full_matrices=False)
    rank = np.count_nonzero(singular_values > tolerance)
    if not rank:
        raise RError("rank = 0: variables are numerically constant")
    if rank < len(spreads):
        ctx.warn("variables are collinear")
    whitening: Array = rotation[:rank].T / spreads[:, None] / singular_values[:rank]
    return whitening


LEARNER = LdaLearner()
