"""What a standard workflow can do before its learner, and after its predictions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from rformula.models.gap_filling import centrally_filled, centre_and_spread, neighbour_imputed
from rformula.models.rebalancing import smoted, undersampled_rows
from rformula.resampling.workflows import (
    Fold,
    call_by_name,
    checked_frame,
    response_values,
    target_places,
)
from rformula.values import (
    Character,
    Closure,
    Context,
    Double,
    Environment,
    List,
    Number,
    RError,
    RValue,
    Vector,
    as_double,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import levels_of
from rformula.values.frames import column_names, incomplete_rows, row_count, take_rows, with_columns
from rformula.values.frames.column_kinds import is_numeric
from rformula.values.identity import identical

Parameters = Mapping[str, RValue]


def _number(parameters: Parameters, name: str, default: float) -> float:
    value = parameters.get(name)
    if value is None or not len(value):
        return default
    if not isinstance(value, Number) or len(value) != 1 or value.is_na()[0]:
        raise RError(f"invalid '{name}' argument", hint="It should be one number.")
    return float(value.data[0])


def _predictors(fold: Fold) -> list[str]:
    targets = target_places(fold.formula, fold.train)
    names = [name for place, name in enumerate(column_names(fold.train)) if place not in targets]
    if absent := [name for name in names if name not in column_names(fold.test)]:
        raise RError(f"the test rows have no column '{absent[0]}'")
    return names


def _replaced(frame: List, columns: Mapping[str, RValue]) -> List:
    return with_columns(frame, [(name, columns.get(name, old)) for name, old in frame.items()])


def _mapped(fold: Fold, change: Callable[[Any, Any], Vector]) -> Fold:
    """``change`` gets each predictor of both tables, and that predictor in training."""
    names = _predictors(fold)
    train, test = (
        _replaced(frame, {name: change(frame.get(name), fold.train.get(name)) for name in names})
        for frame in (fold.train, fold.test)
    )
    return Fold(fold.formula, train, test)


def _scaled(column: Vector, training: Vector) -> Vector:
    if not is_numeric(training):
        return column
    centre, spread = centre_and_spread(as_double(training).data)
    return Double((as_double(column).data - centre) / spread)


def _neighbour_step(ctx: Context, fold: Fold, parameters: Parameters) -> Fold:
    k, names = int(_number(parameters, "k", 10)), _predictors(fold)
    train, test = (with_columns(f, {n: dict(f.items())[n] for n in names}) for f in fold[1:])
    train = neighbour_imputed(ctx, train, k, True, True, None) or train
    test = neighbour_imputed(ctx, test, k, True, True, train) or test
    return Fold(
        fold.formula,
        _replaced(fold.train, dict(train.items())),
        _replaced(fold.test, dict(test.items())),
    )


def _complete(frame: List) -> List:
    return take_rows(frame, np.flatnonzero(~incomplete_rows(frame.data, row_count(frame))))


def _undersample(ctx: Context, fold: Fold, parameters: Parameters) -> Fold:
    classes = response_values(ctx, fold.formula, fold.train)
    rows = undersampled_rows(ctx.random, classes, _number(parameters, "perc.under", 1))
    return fold._replace(train=take_rows(fold.train, rows))


def _smote_step(ctx: Context, fold: Fold, parameters: Parameters) -> Fold:
    over, under = _number(parameters, "perc.over", 2), _number(parameters, "perc.under", 2)
    k = int(_number(parameters, "k", 5))
    return fold._replace(train=smoted(ctx, fold.formula, fold.train, over, k, under))


PRE_STEPS: dict[str, Callable[[Context, Fold, Parameters], Fold]] = {
    "scale": lambda _, fold, __: _mapped(fold, _scaled),
    "centralImp": lambda _, fold, __: _mapped(fold, centrally_filled),
    "knnImp": _neighbour_step,
    "na.omit": lambda _, fold, __: Fold(fold.formula, _complete(fold.train), _complete(fold.test)),
    "undersample": _undersample,
    "smote": _smote_step,
}


def _clamped(predicted: RValue, low: float, high: float) -> Vector:
    if not isinstance(predicted, Vector) or not is_numeric(predicted):
        raise RError("onlyPos and cast2int need numeric predictions")
    values = as_double(predicted).data
    clamped = np.where(values < low, low, np.where(values > high, high, values))
    return Double(clamped, predicted.attributes)


def _central_step(ctx: Context, fold: Fold, predicted: RValue, _: Parameters) -> Vector:
    if not isinstance(predicted, Vector) or isinstance(predicted, List):
        raise RError("na2central needs a vector of predictions")
    return centrally_filled(predicted, response_values(ctx, fold.formula, fold.train))


def _most_useful(ctx: Context, fold: Fold, predicted: RValue, parameters: Parameters) -> Vector:
    benefits = parameters.get("cb.matrix")
    if not isinstance(predicted, Number) or len(predicted.dim or ()) != 2:
        raise RError("maxutil needs a matrix of class probabilities as predictions")
    shares = as_double(predicted).shaped()
    if not isinstance(benefits, Number) or benefits.dim != (shares.shape[1],) * 2:
        raise RError("maxutil needs 'cb.matrix', with a row and a column for each class")
    expected = shares @ as_double(benefits).shaped()
    rows, columns = dimnames_of(predicted)
    classes = columns.data if columns else levels_of(response_values(ctx, fold.formula, fold.train))
    labels = np.array([*classes, None], object)
    best = np.where(np.isnan(expected).any(axis=1), -1, expected.argmax(axis=1))
    return Character(labels[best]).with_attr("names", rows)


POST_STEPS: dict[str, Callable[[Context, Fold, RValue, Parameters], RValue]] = {
    "onlyPos": lambda _, __, predicted, ___: _clamped(predicted, 0, np.inf),
    "cast2int": lambda _, __, predicted, given: _clamped(
        predicted, _number(given, "infLim", -np.inf), _number(given, "supLim", np.inf)
    ),
    "na2central": _central_step,
    "maxutil": _most_useful,
}


@dataclass(frozen=True, eq=False)
class Steps:
    names: tuple[str, ...]
    parameters: List
    env: Environment | None = None
    """Where the user's own steps are found."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Steps):
            return False
        return self.names == other.names and identical(self.parameters, other.parameters)

    def __hash__(self) -> int:
        return hash(self.names)

    def __call__(self, ctx: Context, fold: Fold) -> Fold:
        """Run them as pre steps."""
        for name in self.names:
            if name in PRE_STEPS:
                fold = PRE_STEPS[name](ctx, fold, dict(self.parameters.items()))
                continue
            result = self._users(ctx, name, *fold)
            tables = dict(result.items()) if isinstance(result, List) else {}
            if not {"train", "test"} <= tables.keys():
                raise RError(f"the pre step '{name}' must return a list of train and test")
            fold = Fold(fold.formula, *(checked_frame(tables[n], n) for n in ("train", "test")))
        return fold

    def after(self, ctx: Context, fold: Fold, predicted: RValue) -> RValue:
        """Run them as post steps."""
        for name in self.names:
            if name in POST_STEPS:
                predicted = POST_STEPS[name](ctx, fold, predicted, dict(self.parameters.items()))
            else:
                predicted = self._users(ctx, name, *fold, predicted)
        return predicted

    def _users(self, ctx: Context, name: str, *values: RValue) -> RValue:
        """Beside other steps, it gets only the parameters that it has a place for."""
        env, given = self.env or ctx.global_env, self.parameters.items()
        function = env.lookup(name)
        if len(self.names) > 1 and isinstance(function, Closure) and "..." not in function.formals:
            given = [pair for pair in given if pair[0] in function.formals]
        return call_by_name(ctx, env, name, values, given)
