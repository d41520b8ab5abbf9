"""Naive Bayes: normal densities for numeric predictors, and frequencies for the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rformula.formula.frame import NaAction
from rformula.formula.terms import expand_terms
from rformula.models.features import training_frame
from rformula.models.fit import Fit
from rformula.models.learner import Learner
from rformula.models.predictors import Predictors, as_categories
from rformula.models.spec import ModelSpec
from rformula.values import (
    NA_REAL,
    Array,
    Call,
    Character,
    Context,
    Double,
    Integer,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_double,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import codes_of, levels_of, make_factor
from rformula.values.frames.column_kinds import is_numeric
from rformula.values.levels import recoded
from rformula.values.matrices.arrays import titles_of


@dataclass(frozen=True)
class NaiveBayesOptions:
    laplace: float = 0
    na_action: NaAction = "na.pass"

    def __post_init__(self) -> None:
        if not self.laplace >= 0:
            raise RError("'laplace' must not be negative")


class Conditional(NamedTuple):
    """One predictor's distribution in each class."""

    name: str
    table: Array
    """A row for each class: the share of each level, or else the mean and standard deviation."""
    levels: list[str] | None


@dataclass(frozen=True, kw_only=True, eq=False)
class NaiveBayesFit(Fit):
    response_name: str
    classes: list[str]
    counts: Array
    conditionals: Sequence[Conditional]

    @property
    def class_levels(self) -> list[str]:
        return self.classes

    def log_scores(
        self, ctx: Context, data: RValue, threshold: float = 0.001, eps: float = 0
    ) -> Array:
        """Gaps, absent columns and classes given for numbers are left out.

        Up to ``eps``, ``threshold`` stands in.
        """
        new = Predictors.of(ctx, data)
        columns = dict(zip(column_names(new), new.columns, strict=True))
        with np.errstate(all="ignore"):
            scores = np.zeros((len(self.classes), new.size), np.longdouble)
            for conditional in self.conditionals:
                column, is_normal = columns.get(conditional.name), conditional.levels is None
                if (column is not None and is_numeric(column)) != is_normal:
                    ctx.warn(
                        "Type mismatch between training and new data for variable "
                        f"'{conditional.name}'. Did you use factors with numeric labels for "
                        "training, and numeric values for new data?"
                    )
                if column is None or (is_normal and not is_numeric(column)):
                    continue
                likelihoods, is_missing = _likelihoods(conditional, column, threshold, eps)
                likelihoods[likelihoods <= eps] = threshold
                scores += np.where(is_missing, 0, np.log(likelihoods))
            result: Array = np.log(self.counts) + scores.T.astype(np.float64)
        return result

    def decide(self, scores: Array) -> Array:
        is_known = ~np.isnan(scores)
        if not is_known.any(axis=1).all():
            raise RError("no class has a score", hint="A standard deviation needs two rows.")
        return np.asarray(np.where(is_known, scores, -np.inf).argmax(axis=1))

    def predict(self, ctx: Context, data: RValue) -> Vector:
        return make_factor(self.decide(self.log_scores(ctx, data)), self.classes)

    def probabilities(self, ctx: Context, data: RValue) -> Array:
        return posteriors(self.log_scores(ctx, data))


def posteriors(log_scores: Array) -> Array:
    with np.errstate(all="ignore"):
        scores = np.exp(log_scores - log_scores.max(axis=1, keepdims=True))
        shares: Array = scores / scores.sum(axis=1, keepdims=True)
    return shares


def column_names(predictors: Predictors) -> Sequence[str]:
    return predictors.names or [f"V{place + 1}" for place in range(len(predictors.columns))]


def _likelihoods(
    conditional: Conditional, column: Vector, threshold: float, eps: float
) -> tuple[Array, Array]:
    """For each class and row, and which rows to leave out."""
    table, levels = conditional.table, conditional.levels
    if is_numeric(column):  # even for a table of shares, as in R
        if table.shape[1] < 2:
            raise RError("subscript out of bounds")
        spreads = np.where(table[:, 1:2] <= eps, threshold, table[:, 1:2])
        z = (as_double(column).data - table[:, :1]) / spreads
        return np.exp(-0.5 * z * z) / (np.sqrt(2 * np.pi) * spreads), column.is_na()
    factor = as_categories(column)
    codes = recoded(codes_of(factor), levels_of(factor), levels or [])
    return table[:, codes] if table.size else np.ones((len(table), len(codes))), codes < 0


def smoothed_shares(counts: Array, laplace: float, levels: int) -> Array:
    with np.errstate(invalid="ignore"):
        shares: Array = (counts + laplace) / (counts.sum(axis=1, keepdims=True) + laplace * levels)
    return shares


def _moments(values: Array, classes: Array, count: int) -> Array:
    """Each class's mean and standard deviation. A second pass makes a constant's exactly 0."""
    sizes = np.bincount(classes, minlength=count)
    with np.errstate(all="ignore"):
        means = np.bincount(classes, values, count) / sizes
        rough = values - means.take(classes)
        excess = np.bincount(classes, rough, count) / sizes
        rough -= excess.take(classes)
        spreads = np.sqrt(np.bincount(classes, rough * rough, count) / (sizes - 1))
    means = np.where(np.isfinite(means), means + excess, means)
    return np.column_stack([np.where(sizes, means, np.nan), np.where(sizes > 1, spreads, NA_REAL)])


def _conditional(
    name: str, column: Vector, classes: Array, count: int, laplace: float
) -> Conditional:
    if len(column) != len(classes):
        raise RError("all arguments must have the same length")
    is_gap = (classes < 0) | column.is_na()
    seen = ~is_gap if is_gap.any() else slice(None)
    if is_numeric(column):
        table = _moments(as_double(column).data[seen], classes[seen], count)
        if np.isnan(table).any():
            table[~np.isin(np.arange(count), classes)] = NA_REAL
        return Conditional(name, table, None)
    factor = as_categories(column)
    levels = levels_of(factor)
    cells = classes[seen] * len(levels) + codes_of(factor)[seen]
    counts = np.bincount(cells, minlength=count * len(levels)).reshape(count, len(levels))
    smoothed_levels = 0 if isinstance(column, Character) else len(levels)  # text has no nlevels
    return Conditional(name, smoothed_shares(counts, laplace, smoothed_levels), levels)


def fit_naive_bayes(
    spec: ModelSpec, call: Call, predictors: Predictors, response: Vector, response_name: str
) -> NaiveBayesFit:
    factor, laplace = as_categories(response), spec.settings().laplace
    codes, classes = codes_of(factor).astype(np.intp), levels_of(factor)
    if "NaN" in classes and isinstance(response, Double):
        raise UnsupportedError("rformula's naiveBayes() takes no NaN as a class")
    if not (codes >= 0).any():
        raise RError("naiveBayes needs at least one row with a class")
    columns = zip(column_names(predictors), predictors.columns, strict=True)
    return NaiveBayesFit(
        spec=spec,
        call=call,
        response_name=response_name,
        classes=classes,
        counts=np.bincount(codes[codes >= 0], minlength=len(classes)),
        conditionals=[_conditional(*column, codes, len(classes), laplace) for column in columns],
    )


def fit_to_table(spec: ModelSpec, call: Call, table: Vector) -> NaiveBayesFit:
    """From a contingency table, whose dimensions are the variables and keep their order."""
    assert spec.formula is not None
    titles, labels = titles_of(table) or [], [x.to_list() if x else [] for x in dimnames_of(table)]
    terms = expand_terms(spec.formula, [title or "" for title in titles])
    if absent := [name for name in terms.variable_names if name not in titles]:
        raise RError(f"the table has no dimension '{absent[0]}'")
    response, laplace = titles.index(terms.variable_names[0]), spec.settings().laplace
    cells = as_double(table).shaped()
    axes = list(range(cells.ndim))

    def conditional(axis: int) -> Conditional:
        counts = np.einsum(cells, axes, [response, axis])
        shares = smoothed_shares(counts, laplace, len(labels[axis]))
        return Conditional(str(titles[axis]), shares, labels[axis])

    return NaiveBayesFit(
        spec=spec,
        call=call,
        response_name=terms.variable_names[0],
        classes=labels[response],
        counts=np.einsum(cells, axes, [response]),
        conditionals=[conditional(axis) for axis in axes if titles[axis] in terms.predictor_names],
    )


class NaiveBayesLearner(Learner):
    options = NaiveBayesOptions
    tasks = frozenset({"classification"})

    def fit(self, ctx: Context, spec: ModelSpec, data: RValue | None, call: Call) -> NaiveBayesFit:
        if isinstance(data, Integer | Double) and data.attr("dim") and titles_of(data):
            method = Call(Symbol("naiveBayes.formula"), call.args, call.names)
            return fit_to_table(spec, method, data)
        frame, response = training_frame(ctx, spec, data, spec.settings().na_action)
        if any(len(term) > 1 for term in frame.terms.terms):
            raise RError("naiveBayes cannot handle interaction terms")
        columns = frame.predictors
        predictors = Predictors(list(columns.values()), list(columns), frame.size, frame.table)
        return fit_naive_bayes(spec, _INNER_CALL, predictors, response, "Y")


_INNER_CALL = Call.to("naiveBayes.default", x=Symbol("X"), y=Symbol("Y"), laplace=Symbol("laplace"))
"""R keeps this call, whatever the user wrote."""

LEARNER = NaiveBayesLearner()
