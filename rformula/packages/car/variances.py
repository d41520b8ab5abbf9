"""Levene's test of equal variances."""

import numpy as np

from rformula.packages.stats.hypothesis.samples import formula_frame, label, numbers, split_by
from rformula.runtime.binding import Dots, r_function
from rformula.statistics.hypothesis.moments import one_way_test
from rformula.values import (
    NA_REAL,
    Call,
    Character,
    Context,
    Double,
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


def _levene(ctx: Context, y: RValue, group: RValue, center: Promise | None, dots: Dots) -> List:
    function = center.force() if center else "median"
    if isinstance(function, Character):
        function = function.data[0]
    spreads = [
        np.abs(x - as_double(ctx.call(function, x, *dots.unnamed, **dots.named)).data)
        for x in split_by(numbers(y, "y"), group).samples
    ]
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
    ctx: Context, y: RValue, group: RValue, center: Promise | None = None, *, dots: Dots
) -> List:
    """An analysis of variance of the distances from each group's centre."""
    if not is_factor(group):
        ctx.warn("group coerced to factor.")
    return _levene(ctx, y, group, center, dots)


def _across_cells(
    ctx: Context, formula: RValue, frame: RValue, center: Promise | None, dots: Dots
) -> List:
    response, *factors = as_list(frame).data
    if not factors or any(isinstance(x, Integer | Double) and not is_factor(x) for x in factors):
        raise RError("Levene's test is not appropriate with quantitative explanatory variables.")
    if "+" in as_character(ctx.call("all.names", ctx.call("[[", formula, 3))).to_list():
        raise RError("Model must be completely crossed formula only.")
    return _levene(ctx, response, ctx.call("interaction", *factors), center, dots)


@r_function("leveneTest.formula")
def levene_formula(
    ctx: Context, y: Call, data: RValue | None = None, *, center: Promise | None = None, dots: Dots
) -> List:
    return _across_cells(ctx, y, formula_frame(ctx, y, data, None, None).table, center, dots)


@r_function("leveneTest.lm")
def levene_lm(ctx: Context, y: RValue, *, center: Promise | None = None, dots: Dots) -> List:
    return _across_cells(ctx, ctx.call("formula", y), ctx.call("model.frame", y), center, dots)
