"""What linear and quadratic discriminant analysis share (Ripley 1996, chapters 2 and 3)."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from rformula.formula.frame import NaAction
from rformula.models.features import Features, frame_rows, training_frame
from rformula.models.fit import Fit
from rformula.models.learner import Learner
from rformula.models.naive_bayes import posteriors
from rformula.models.predictors import Predictors, option_numbers
from rformula.models.spec import ModelSpec
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Call,
    Context,
    RError,
    RValue,
    UnsupportedError,
    Vector,
)
from rformula.values.factors import as_factor, codes_of, levels_of, make_factor
from rformula.values.frames import has_automatic_row_names, is_frame
from rformula.values.matrices.row_maxima import largest_columns
from rformula.values.numerics.summation import mean


@dataclass(frozen=True)
class DiscriminantOptions:
    prior: Any = None
    method: str = "moment"
    na_action: NaAction = None

    def __post_init__(self) -> None:
        if self.method not in ("moment", "mle"):
            raise UnsupportedError(
                f"rformula's discriminant analysis has no method '{self.method}'"
            )


class Sample(NamedTuple):
    x: Array
    response: Vector
    names: list[str] | None
    rows: Predictors
    features: Features | None = None
    omitted: RValue | None = None


class Groups(NamedTuple):
    """The classes that have rows."""

    levels: list[str]
    """All of the response's, even those without rows."""
    present: Array
    """The codes of the groups among those levels."""
    membership: Array
    counts: Array
    prior: Array
    means: Array

    @classmethod
    def of(cls, sample: Sample, prior: Any) -> "Groups":
        if not np.isfinite(sample.x).all():
            raise RError("infinite, NA or NaN values in 'x'")
        if len(sample.response) != len(sample.x):
            raise RError("nrow(x) and length(grouping) are different")
        factor = as_factor(sample.response)
        if factor.is_na().any() or not len(factor):
            raise RError("the grouping must have rows, and no missing values")
        levels = levels_of(factor)
        present, membership, counts = np.unique(codes_of(factor), False, True, True)
        shares = (
            counts / len(factor) if prior is None else checked_prior(prior, len(levels))[present]
        )
        means = np.array([mean(sample.x[membership == group]) for group in range(len(present))])
        return cls(levels, present, membership, counts, shares, means)

    @property
    def names(self) -> list[str]:
        return [self.levels[code] for code in self.present]


def checked_prior(option: Any, count: int) -> Array:
    prior = option_numbers(option)[0]
    if not (prior >= 0).all() or round(prior.sum(), 5) != 1:
        raise RError("invalid 'prior'")
    if len(prior) != count:
        raise RError("'prior' is of incorrect length")
    return prior


@dataclass(frozen=True, kw_only=True, eq=False)
class DiscriminantFit(Fit):
    sample: Sample
    groups: Groups
    scaling: Array

    @property
    def class_levels(self) -> list[str]:
        return self.groups.levels

    @abstractmethod
    def log_densities(self, x: Array, dimensions: int | None = None) -> Array:
        """For each row and group, up to a constant for each row."""

    @abstractmethod
    def held_out_log_densities(self) -> Array:
        """The same for each training row, as if the fit had been made without that row."""

    def posterior(self, log_densities: Array, prior: Array | None = None) -> Array:
        with np.errstate(divide="ignore"):
            shares = posteriors(
                log_densities + np.log(self.groups.prior if prior is None else prior)
            )
        return np.where(np.isnan(shares), NA_REAL, shares)

    def decide(self, ctx: Context, posterior: Array) -> Vector:
        codes = np.append(self.groups.present, -1)[largest_columns(posterior, "random", ctx.random)]
        return make_factor(codes, self.groups.levels)

    def new_matrix(self, ctx: Context, data: RValue) -> tuple[Array, Predictors]:
        if self.sample.features:
            return self.sample.features.new_matrix(ctx, data)
        new, names = Predictors.of(ctx, data, vector_is_row=True), self.sample.names
        if len(new.columns) != self.sample.x.shape[1]:
            raise RError("wrong number of variables")
        if names and new.names and list(new.names) != names:
            ctx.warn("variable names in 'newdata' do not match those in 'object'")
        return new.matrix(), matrix_rows(new)

    def predict(self, ctx: Context, data: RValue) -> Vector:
        return self.decide(ctx, self.posterior(self.log_densities(self.new_matrix(ctx, data)[0])))

    def probabilities(self, ctx: Context, data: RValue) -> Array:
        shares = self.posterior(self.log_densities(self.new_matrix(ctx, data)[0]))
        by_level = np.zeros((len(shares), len(self.groups.levels))) * shares[:, :1]
        by_level[:, self.groups.present] = shares
        return by_level


def matrix_rows(predictors: Predictors) -> Predictors:
    """The rows as ``as.matrix`` names them: a frame's automatic row names are dropped."""
    if is_frame(predictors.source) and has_automatic_row_names(predictors.source):
        return Predictors([], [], predictors.size, NULL)
    return predictors.without_columns()


class DiscriminantLearner(Learner):
    tasks: ClassVar[frozenset[str]] = frozenset({"classification"})

    def fit(
        self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call
    ) -> DiscriminantFit:
        frame, response = training_frame(ctx, spec, data, spec.settings().na_action)
        features = Features.learn(ctx, frame)
        x, rows = features.matrix(frame), frame_rows(frame)
        sample = Sample(x, response, features.names, rows, features, frame.omitted)
        return self.fit_sample(ctx, spec, call, sample)

    @abstractmethod
    def fit_sample(
        self, ctx: Context, spec: ModelSpec, call: Call, sample: Sample
    ) -> DiscriminantFit: ...
