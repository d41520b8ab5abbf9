"""The candidates that ``train`` tries when it is given none."""

import math
from typing import NamedTuple

import numpy as np

from rformula.formula.language import make_formula
from rformula.models.spec import ModelSpec
from rformula.values import Array, Call, Context, Double, List, RValue, Symbol
from rformula.values.factors import is_factor, levels_of
from rformula.values.frames import row_count

OUTCOME = ".outcome"
_MANY_PREDICTORS = 500


def outcome_formula(env: RValue, *, intercept: bool = True) -> Call:
    right = Symbol(".") if intercept else Call.to("+", Double.of([0]), Symbol("."))
    return make_formula(Symbol(OUTCOME), right, env)


class Search(NamedTuple):
    ctx: Context
    data: List
    """The predictors, and then the outcome."""
    length: int
    is_random: bool

    def drawn(self, options: Array) -> Array:
        return np.asarray(options[self.ctx.random.indices(len(options), self.length)])

    def complexity_table(self, **options: float) -> Array:
        spec = ModelSpec.of("rpart", outcome_formula(self.ctx.global_env), **options)
        table: Array = spec.fit(self.ctx, self.data).tree.table  # type: ignore[attr-defined]
        return table


def complexities(search: Search) -> Array:
    found = search.complexity_table(cp=0)[:, 0]
    if search.is_random:
        return search.drawn(found)
    if len(found) < search.length:
        return np.linspace(found.min(), found.max(), search.length)
    return found[: search.length]


def depths(search: Search) -> Array:
    found = search.complexity_table()[1:, 1]
    if search.is_random:
        return search.drawn(found)
    if len(found) < search.length:
        search.ctx.write(
            f"note: only {len(found)} possible values of the max tree depth from the initial fit.\n"
            f" Truncating the grid to {len(found)} .\n\n"
        )
    return found[: search.length]


def predictors_per_split(search: Search) -> Array:
    count = len(search.data) - 1
    if search.is_random:
        return search.drawn(np.arange(1, count + 1))
    if search.length == 1:
        has_classes = is_factor(search.data.data[-1])
        return np.array([math.isqrt(count) if has_classes else max(count // 3, 1)], float)
    if count < _MANY_PREDICTORS:
        found = np.floor(np.linspace(2, count, min(search.length, count)))
    else:
        found = np.floor(2 ** np.linspace(1, math.log(count) / math.log(2), search.length))
    if (distinct := len(set(found))) < len(found):
        search.ctx.write(
            f"note: only {distinct} unique complexity parameters in default grid. "
            f"Truncating the grid to {distinct} .\n\n"
        )
    return found


def neighbour_counts(search: Search) -> Array:
    if search.is_random:
        step = len(levels_of(search.data.data[-1])) or 1
        return search.drawn(np.arange(1, row_count(search.data) // 3 + 1, step, dtype=float))
    return 5 + 2 * np.arange(search.length)


def costs(search: Search) -> Array:
    if search.is_random:
        return np.asarray(2 ** (-5 + 15 * search.ctx.random.uniforms(search.length)))
    return 2.0 ** (np.arange(search.length) - 2)
