"""From a model frame to the arrays that a tree is grown on."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rformula.formula.frame import ModelFrame
from rformula.kernels import kernel_array
from rformula.models.rpart.classes import Classes, learn_classes
from rformula.models.rpart.layout import Response
from rformula.models.rpart.options import RpartOptions, full_method
from rformula.values import Array, Character, RError, UnsupportedError, as_double
from rformula.values.attributes import dimnames_of
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of


class Variable(NamedTuple):
    """One predictor: a variable of the formula, or a column of a matrix there."""

    name: str
    levels: tuple[str, ...] | None = None
    ordered: bool = False


@dataclass(frozen=True, eq=False)
class TrainingData:
    variables: list[Variable]
    x: Array
    """A row for each predictor, with NaN for a gap. A factor has its codes, from 1."""
    response: Response
    classes: Classes | None

    @property
    def level_counts(self) -> Array:
        counts = [0 if v.ordered else len(v.levels or ()) for v in self.variables]
        return np.array(counts, np.int64)

    def sample(self, rows: Array) -> "TrainingData":
        """Those rows, without weights, priors or losses."""
        y = self.response.values[rows]
        x = np.ascontiguousarray(self.x[:, rows])
        ones = np.ones(len(rows))
        if self.classes is None:
            return TrainingData(self.variables, x, Response(y, ones, False), None)
        classes = learn_classes(self.classes.levels, labels := y.astype(np.int64), ones, None)
        return TrainingData(self.variables, x, classes.response(labels, ones, False), classes)


def code_data(frame: ModelFrame, options: RpartOptions) -> TrainingData:
    terms = frame.terms
    if any(len(term) > 1 for term in terms.terms):
        raise RError("Trees cannot handle interaction terms")
    if not terms.has_response or not terms.terms:
        raise RError("a tree needs a response and at least one predictor")
    if not frame.size:
        raise RError("no rows are left to grow a tree on")
    weights = np.ones(frame.size) if frame.weights is None else frame.weights
    if np.isnan(weights).any():
        raise RError("missing value where TRUE/FALSE needed", hint="Some weights are missing.")
    if (weights < 0).any():
        raise RError("negative weights not allowed")
    response, classes = _code_response(frame, kernel_array(weights, np.float64), options)
    return TrainingData(_variables(frame), code_predictors(frame), response, classes)


def _code_response(
    frame: ModelFrame, weights: Array, options: RpartOptions
) -> tuple[Response, Classes | None]:
    y, is_weighted = frame.table.data[0], frame.weights is not None
    if len(y) != frame.size:
        raise UnsupportedError(
            "rformula's rpart() does not support a matrix response (methods 'poisson' and 'exp')"
        )
    is_categorical = is_factor(y) or isinstance(y, Character)
    method = full_method(options.method or ("class" if is_categorical else "anova"))
    if method == "anova":
        values = as_double(y).data if frame.offset is None else as_double(y).data - frame.offset
        return Response(kernel_array(values, np.float64), weights, is_weighted), None
    if frame.offset is not None:
        raise RError("No offset allowed in classification models")
    factor = as_factor(y)
    labels = codes_of(factor)
    if labels.min() < 0:
        raise RError("the response has missing values")
    classes = learn_classes(levels_of(factor), labels, weights, options.parms)
    return classes.response(labels, weights, is_weighted), classes


def _predictor_names(frame: ModelFrame) -> list[str]:
    """In the order of the terms, which decides between equal splits."""
    terms = frame.terms
    numbers = [number for term in terms.terms for number in term if number >= terms.has_response]
    return [terms.variable_names[number] for number in numbers]


def _variables(frame: ModelFrame) -> list[Variable]:
    variables = []
    for name in _predictor_names(frame):
        column = frame.columns[name]
        if (count := len(column) // frame.size) == 1:
            variables.append(Variable(name, frame.levels.get(name), column.inherits("ordered")))
        else:
            labels = dimnames_of(column)[1]
            suffixes = labels.to_list() if labels else range(1, count + 1)
            variables += [Variable(f"{name}{suffix}") for suffix in suffixes]
    return variables


def code_predictors(frame: ModelFrame) -> Array:
    """A row of numbers for each predictor."""
    blocks = []
    for name in _predictor_names(frame):
        column = frame.columns[name]
        coded = frame.factor(name) if isinstance(column, Character) else column
        width = coded.dim[1] if coded.dim and len(coded.dim) > 1 else 1
        blocks.append(as_double(coded.bare()).data.reshape(width, frame.size))
    return np.concatenate(blocks)


def unusable_rows(frame: ModelFrame) -> Array:
    """Those that R's ``na.rpart`` drops: without a response, or without anything else."""
    unusable, empty = np.zeros(frame.size, bool), np.ones(frame.size, bool)
    for place, column in enumerate(frame.table.data if frame.size else ()):
        if place or not frame.terms.has_response:
            empty &= column.is_na().reshape(-1, frame.size).all(axis=0)
            if not empty.any():
                break
        else:
            unusable = column.is_na().reshape(-1, frame.size).any(axis=0)
    return unusable | empty
