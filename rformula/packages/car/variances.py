"""Levene's test of equal variances."""

import numpy as np

from rformula.packages.stats.hypothesis.samples import formula_frame, label, numbers, split_by
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.runtime.conversion import converter, first_of
from rformula.statistics.hypothesis.moments import one_way_test
from rformula.values import (
    NA_REAL,
    Array,
    Call,
    Character,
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
from rformula.values.frames import make_frame


def _levene(ctx: Interpreter, y: RValue, group: RValue, center: Promise | None, dots: Dots) -> List:
    function = converter(Function, "center")(center.force(), ctx) if center else "median"

    def distances(x: Array) -> Array:
        centre = as_double(ctx.call(function, x, *dots.unnamed, **dots.named))
        return np.asarray(np.abs(x - first_of(centre, "center")))

    spreads = [*map(distances, split_by(numbers(y, "y"), group).samples)]
    test = one_way_test(spreads, True)
    table = make_frame(
        {
            "Df": Integer.of(test["parameter"].data.astype(int)),
            "F value": Double.of([test["statistic"].data[0], NA_REAL]),
            "Pr(>F)": Double.of([test["p.value"], NA_REAL]),
        },
        Character.of(["group", " "]),
        ("anova", "data.frame"),
    )
    extras = "".join(f": {as_character(ctx.call('deparse', x)).data[0]}" for _, x in dots.items())
    heading = (
        f"Levene's Test for Homogeneity of Variance (center = {label(center) or 'median'}{extras})"
    )
    return table.with_attr("heading", Character.of([heading]))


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
