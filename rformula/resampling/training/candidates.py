"""One candidate's way through a fold: sampling, preprocessing, its spec, and its predictions."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from rformula.models.fit import Fit
from rformula.models.preprocessing.learning import Request, learn_recipe
from rformula.models.preprocessing.recipe import Recipe
from rformula.models.spec import ModelSpec
from rformula.resampling.partitions import balanced_rows
from rformula.resampling.training.grids import OUTCOME, outcome_formula
from rformula.resampling.training.methods import METHODS, Method
from rformula.resampling.workflows import Fold, Predictions
from rformula.values import Array, Context, Environment, List, RError, Vector
from rformula.values.factors import as_factor, codes_of, levels_of, make_factor
from rformula.values.frames import incomplete_rows, row_count, take_rows, with_columns
from rformula.values.levels import recoded

WEIGHTS = "wts"
WEIGHT_COLUMN = ".weights"


def candidate_spec(method: Method, base: ModelSpec, value: Any) -> ModelSpec:
    """The intercept is a matter of the formula, which `Preparation` gives."""
    if method.parameter in ("parameter", "intercept"):
        return base
    return base.with_options(**{method.parameter: value})


def final_fit(ctx: Context, method: Method, base: ModelSpec, value: Any, data: List) -> Fit:
    if method.grown_at is None or method.simplified is None:
        return candidate_spec(method, base, value).fit(ctx, data)
    fit: Fit = method.simplified(
        candidate_spec(method, base, method.grown_at).fit(ctx, data), value
    )
    return fit


def predictors_of(data: List) -> List:
    return with_columns(
        data, [(k, v) for k, v in data.items() if k not in (OUTCOME, WEIGHT_COLUMN)]
    )


@dataclass(frozen=True)
class Preparation:
    request: Request | None = None
    sampling: str | None = None
    intercept: bool = True

    def learn(self, ctx: Context, data: List) -> tuple[Fold, Recipe | None]:
        """The fold's test rows are the predictors alone."""
        if self.sampling:
            y = as_factor(dict(data.items())[OUTCOME])
            data = take_rows(data, balanced_rows(ctx.random, y, self.sampling), renumber=True)
        columns, x, recipe = dict(data.items()), predictors_of(data), None
        if self.request:
            recipe = learn_recipe(ctx, x, self.request)
            x = recipe.apply(x)
        env = ctx.global_env
        if WEIGHT_COLUMN in columns:
            env = Environment(env, {WEIGHTS: columns[WEIGHT_COLUMN]})
        train = with_columns(x, [*x.items(), (OUTCOME, columns[OUTCOME])])
        return Fold(outcome_formula(env, intercept=self.intercept), train, x), recipe

    def __call__(self, ctx: Context, fold: Fold) -> Fold:
        learned, recipe = self.learn(ctx, fold.train)
        test = predictors_of(fold.test)
        return learned._replace(test=recipe.apply(test) if recipe else test)


def check_rows(method: Method, rows: List) -> None:
    if method.on_missing and incomplete_rows(rows.data, row_count(rows)).any():
        raise RError(method.on_missing, hint="The new data has missing values.")


def predicted(ctx: Context, fit: Fit, rows: List, levels: list[str]) -> Vector:
    """With all of the outcome's levels, even if the fit saw fewer."""
    values = fit.predict(ctx, rows)
    if not levels or levels_of(values) == levels:
        return values
    return make_factor(recoded(codes_of(as_factor(values)), levels_of(values), levels), levels)


def probabilities(ctx: Context, method: Method, fit: Fit, rows: List, levels: list[str]) -> Array:
    if method.votes_for_probabilities:
        fit.predict(ctx, rows)
    own, known = fit.probabilities(ctx, rows), fit.class_levels or []
    if known == levels:
        return own
    return np.pad(own, [(0, 0), (0, 1)])[:, recoded(np.arange(len(levels)), levels, known)]


@dataclass(frozen=True)
class Assessment:
    """Predicts with a fit, and with each simpler model that can be had from it."""

    method: str
    levels: tuple[str, ...]
    wants_probabilities: bool
    simpler: tuple[Any, ...] = ()

    def __call__(self, ctx: Context, fit: Fit, fold: Fold) -> list[Predictions]:
        method, levels = METHODS[self.method], list(self.levels)
        check_rows(method, fold.test)
        fits = [fit, *(method.simplified(fit, x) for x in self.simpler if method.simplified)]
        found = [Predictions(predicted(ctx, one, fold.test, levels)) for one in fits]
        if not self.wants_probabilities:
            return found
        plain = replace(method, votes_for_probabilities=False)  # nothing follows in this stream
        return [
            Predictions(values, probabilities(ctx, plain, one, fold.test, levels))
            for one, (values, _) in zip(fits, found, strict=True)
        ]
