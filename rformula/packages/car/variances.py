"""Levene's test of equal variances."""

import numpy as np

from rformula.models.linear.anova_table import AnovaTable, f_p_values, with_na_last
from rformula.packages.stats.hypothesis.samples import formula_frame, label, numbers, split_by
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.runtime.conversion import converter, first_of
from rformula.values import (
    Array,
    Call,
    Double,
    Function,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    as_character,
    as_double,
    as_list,
)
from rformula.values.factors import is_factor


def _levene(ctx: Interpreter, y: RValue, group: RValue, center: Promise | None, dots: Dots) -> List:
    function = converter(Function, "center")(center.force(), ctx) if center else "median"

    def distances(x: Array) -> Array:
        centre = as_double(ctx.call(function, x, *dots.unnamed, **dots.named))
        return np.asarray(np.abs(x - first_of(centre, "center")))

    spreads = [*map(distances, split_by(numbers(y, "y"), group).samples)]
    if len(spreads) < 2:
        raise RError("contrasts can be applied only to factors with 2 or more levels")
    every = np.concatenate(spreads)
    means = np.repeat([x.mean() for x in spreads], [*map(len, spreads)])
    df = np.array([len(spreads) - 1, len(every) - len(spreads)])
    between, within = np.square([means - every.mean(), every - means]).sum(axis=1) / df
    ratio = with_na_last([between / within])
    columns = {"Df": df, "F value": ratio, "Pr(>F)": f_p_values(ratio, *df)}
    extras = "".join(f": {as_character(ctx.call('deparse', x)).data[0]}" for _, x in dots.items())
    heading = (
        f"Levene's Test for Homogeneity of Variance (center = {label(center) or 'median'}{extras})"
    )
    return AnovaTable(["group", " "], columns, [heading]).as_r()


@r_function("leveneTest", generic=True)
def levene_test(
    ctx: Interpreter, y: RValue, group: Promise, center: Promise | None = None, *, dots: Dots
) -> List:
    """An analysis of variance of the distances from each group's centre."""
    if not is_factor(group.force()):
        ctx.warn(f"{label(group)} coerced to factor.")
    return _levene(ctx, y, group.force(), center, dots)


def _across_cells(
    ctx: Interpreter, formula: RValue, frame: RValue, center: Promise | None, dots: Dots
) -> List:
    response, *factors = as_list(frame).data
    if not factors or any(isinstance(x, Integer | Double) and not is_factor(x) for x in factors):
        raise RError("Levene's test is not appropriate with quantitative explanatory variables.")
    if "+" in as_character(ctx.call("all.names", ctx.call("[[", formula, 3))).to_list():
        raise RError("Model must be completely crossed formula only.")
    if len(factors) == 1 and not is_factor(factors[0]):
        ctx.warn("group coerced to factor.")
    return _levene(ctx, response, ctx.call("interaction", *factors), center, dots)


@r_function("leveneTest.formula")
def levene_formula(
    ctx: Interpreter,
    y: Call,
    data: RValue | None = None,
    *,
    center: Promise | None = None,
    dots: Dots,
) -> List:
    return _across_cells(ctx, y, formula_frame(ctx, y, data, None, None).table, center, dots)


@r_function("leveneTest.lm")
def levene_lm(ctx: Interpreter, y: RValue, *, center: Promise | None = None, dots: Dots) -> List:
    return _across_cells(ctx, ctx.call("formula", y), ctx.call("model.frame", y), center, dots)
