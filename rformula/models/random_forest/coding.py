"""Columns as the numbers that a forest splits on, and new data held to the same coding."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rformula.formula.frame import ModelFrame
from rformula.formula.variables import Scope
from rformula.models.predictors import Predictors
from rformula.models.random_forest.bagging import MAX_LEVELS
from rformula.values import Array, Call, Character, Context, RError, Vector, warn
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of


@dataclass(frozen=True, eq=False)
class ForestCoding:
    names: Sequence[str] | None
    factor_levels: Sequence[list[str] | None]
    """For each unordered factor. Every other predictor is split as a number."""
    ranked_levels: Sequence[list[str] | None]
    """For each ordered factor and text column, whose codes are its numbers."""

    @classmethod
    def learn(cls, predictors: Predictors) -> "ForestCoding":
        factor_levels = [levels_of(c) if _is_unordered(c) else None for c in predictors.columns]
        if any(len(levels or ()) > MAX_LEVELS for levels in factor_levels):
            raise RError(
                f"Can not handle categorical predictors with more than {MAX_LEVELS} categories."
            )
        return cls(predictors.names, factor_levels, list(map(_ranked_levels, predictors.columns)))

    @property
    def level_counts(self) -> Array:
        return np.array([len(levels or "1") for levels in self.factor_levels], np.int64)

    @property
    def labels(self) -> Sequence[str]:
        return self.names or [str(place + 1) for place in range(len(self.factor_levels))]

    def matrix(self, predictors: Predictors) -> Array:
        """`Training.x`, with NaN for missing values."""
        x = predictors.numbers().T
        x[self.level_counts > 1] -= 1
        return x

    def new_matrix(self, predictors: Predictors) -> Array:
        """The same for new data, whose columns are found by name and checked."""
        if self.names is not None and predictors.names is not None:
            if absent := [name for name in self.names if name not in predictors.names]:
                raise RError(
                    "variables in the training data missing in newdata",
                    hint=f"The first is '{absent[0]}'.",
                )
            if list(self.names) != list(predictors.names):
                predictors = predictors.select(self.names)
        elif len(predictors.columns) != len(self.factor_levels):
            raise RError("number of variables in newdata does not match that in the training data")
        x = self.matrix(predictors)
        for place, column in enumerate(predictors.columns):
            self._check_levels(place, column)
            if levels := self.factor_levels[place]:
                codes = [*map(levels.index, levels_of(column)), np.nan]
                x[place] = np.array(codes)[codes_of(as_factor(column))]
        return x

    def _check_levels(self, place: int, column: Vector) -> None:
        name, known = self.labels[place], self.factor_levels[place]
        given = levels_of(column) if _is_unordered(column) else None
        if given and known and (unseen := [level for level in given if level not in known]):
            raise RError(
                "New factor levels not present in the training data",
                hint=f"'{name}' has the new level '{unseen[0]}'.",
            )
        if (given is None) != (known is None) or len(given or ()) != len(known or ()):
            wanted = f"a factor with the levels {', '.join(known)}" if known else "no such factor"
            raise RError(
                "Type of predictors in new data do not match that of the training data.",
                hint=f"In training, '{name}' was {wanted}.",
            )
        ranked, trained = _ranked_levels(column), self.ranked_levels[place]
        if ranked and trained and ranked != trained[: len(ranked)]:
            warn(
                f"'{name}' has other values than in training, and so is numbered differently, as "
                "in R; make it a factor with the same levels in both"
            )


def _is_unordered(column: Vector) -> bool:
    return is_factor(column) and not column.inherits("ordered")


def _ranked_levels(column: Vector) -> list[str] | None:
    is_ranked = isinstance(column, Character) or column.inherits("ordered")
    return levels_of(as_factor(column)) if is_ranked else None


def refuse_transformed(ctx: Context, frame: ModelFrame) -> None:
    """R evaluates the terms a second time, in the model frame, where ``log(wt)`` finds no wt."""
    scope = Scope(ctx, frame.table, frame.terms.environment)
    for number in {number for term in frame.terms.terms for number in term}:
        if isinstance(variable := frame.terms.variables[number], Call):
            try:
                with ctx.trapping_errors():
                    scope.evaluate(variable)
            except RError as error:
                hint = "randomForest takes no transformed predictor: make it a column of the data."
                raise RError(error.message, hint=hint) from None
