"""e1071's grid search: every row of a grid of options, scored on the same resamples."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rformula.formula.frame import model_frame
from rformula.resampling.passing import joined_arguments
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Context,
    Function,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
    as_double,
    to_value,
)
from rformula.values.factors import is_factor
from rformula.values.frames import row_count, take_column_rows
from rformula.values.indexing.extraction import element_at
from rformula.values.numerics.summation import total
from rformula.values.random.stream import RandomStream

Options = Mapping[str, RValue]
HeldOut = tuple[RValue, RValue]
"""New data and its response."""


class Control(NamedTuple):
    """R's ``tune.control``."""

    settings: List

    def get(self, name: str) -> RValue:
        return self.settings.get(name) or NULL

    def number(self, name: str) -> float:
        if len(self.get(name)) != 1 or np.isnan(as_double(self.get(name)).data[0]):
            raise RError(f"'tunecontrol' has no '{name}'", hint="Make it with tune.control().")
        return float(as_double(self.get(name)).data[0])

    @property
    def sampling(self) -> str:
        return "".join(filter(None, as_character(self.get("sampling")).to_list()))

    def splits(self, random: RandomStream, size: int, *, keep_all: bool) -> tuple[list[Array], str]:
        """The training rows of each fit, and the scheme's name. R shuffles even to bootstrap."""
        shuffled = random.sample(size)
        if self.sampling == "cross":
            folds = int(self.number("cross"))
            name = "leave-one-out" if folds == size else f"{folds}-fold cross validation"
            return _cross_splits(shuffled, folds), name
        if self.sampling == "fix":
            kept = size if keep_all else int(size * self.number("fix"))
            return [shuffled[:kept]], "fixed training/validation set"
        drawn, count = int(size * self.number("boot.size")), int(self.number("nboot"))
        return [random.indices(size, drawn) for _ in range(count)], "bootstrapping"


def _cross_splits(shuffled: Array, folds: int) -> list[Array]:
    """All but one run of the shuffled rows, the runs being those of ``cut(1:n, folds)``."""
    if folds < 2:
        raise RError("‘cross’ must be greater than 1!")
    if folds > len(shuffled):
        raise RError("‘cross’ must not exceed sampling size!")
    inner_breaks = 1 + np.arange(1, folds) * ((len(shuffled) - 1) / folds)
    fold_of = np.searchsorted(inner_breaks, np.arange(1, len(shuffled) + 1))
    return [shuffled[fold_of != fold] for fold in range(folds)]


@dataclass(frozen=True)
class Task:
    """An R function and its data: a formula with a frame, or predictors with a response."""

    ctx: Context
    method: Function
    x: RValue
    y_or_data: RValue | None
    predict: RValue | str
    fixed: Options

    @cached_property
    def table(self) -> RValue:
        table = self.y_or_data if isinstance(self.x, Call) else self.x
        if table is None and isinstance(self.x, Call):
            return model_frame(self.ctx, self.x, None, None, "na.pass").table
        if not isinstance(table, Vector) or not isinstance(self.y_or_data, Vector | None):
            raise RError("the data to tune on must be frames, matrices or vectors")
        return table

    def fit(self, rows: Array | None, options: Options) -> RValue:
        other, options = self.y_or_data or NULL, joined_arguments(options, self.fixed)
        if isinstance(self.x, Call):
            subset = {} if rows is None else {"subset": rows + 1}
            data = Promise.evaluated(Symbol("data"), other)
            return self.ctx.call(
                self.method, self.x, **joined_arguments({"data": data, **subset}, options)
            )
        x, y = (
            Promise.evaluated(Symbol(name), part if rows is None else take_column_rows(part, rows))
            for name, part in (("x", self.x), ("y", other))
        )
        return self.ctx.call(self.method, x, **joined_arguments({"y": y}, options))

    def held_out(self, rows: Array) -> HeldOut:
        others = np.setdiff1d(np.arange(row_count(self.table)), rows)
        new = take_column_rows(self.table, others)
        if isinstance(self.x, Call):
            return self.with_response(new)
        if self.y_or_data is None:
            raise RError("Dependent variable has wrong type!", hint="'train.y' is missing.")
        return new, take_column_rows(self.y_or_data, others)

    def with_response(self, data: RValue) -> HeldOut:
        if not isinstance(self.x, Call):
            raise RError("'validation.x' needs 'validation.y'")
        return data, to_value(model_frame(self.ctx, self.x, data).response)


def grid_options(grid: List, row: int) -> Options:
    chosen = {
        name: element_at(column, row)
        for name, column in zip(grid.names or (), grid.data, strict=True)
    }
    return {name: as_character(x) if is_factor(x) else x for name, x in chosen.items()}


def score_options(
    task: Task, control: Control, splits: list[Array], held: list[HeldOut], options: Options
) -> tuple[float, float]:
    """The error over the resamples, and its dispersion."""
    ctx = task.ctx

    def summarised(name: str, errors: list[float]) -> float:
        return float(as_double(ctx.call(control.get(name), np.array(errors))).data[0])

    def error(rows: Array, new: RValue, actual: RValue) -> float:
        predicted = ctx.call(task.predict, task.fit(rows, options), new)
        if (measure := control.get("error.fun")) is NULL:
            return _default_error(actual, predicted)
        return float(as_double(ctx.call(measure, actual, predicted)).data[0])

    repeats = range(int(control.number("nrepeat")))
    errors = [
        summarised("repeat.aggregate", [error(rows, *part) for _ in repeats])
        for rows, part in zip(splits, held, strict=True)
    ]
    return summarised("sampling.aggregate", errors), summarised("sampling.dispersion", errors)


def _default_error(actual: RValue, predicted: RValue) -> float:
    """The share of wrong classes, or the mean squared error."""
    if len(actual) != len(predicted):
        raise RError("all arguments must have the same length", hint="Drop rows with NA first.")
    is_class = [is_factor(v) or isinstance(v, Logical | Character) for v in (actual, predicted)]
    if all(is_class):
        return 1 - float(np.mean(as_character(actual).data == as_character(predicted).data))
    if any(is_class) or not isinstance(predicted, Number):
        raise RError("Dependent variable has wrong type!")
    return float(total(np.square(as_double(predicted).data - as_double(actual).data)) / len(actual))
