"""How much each predictor matters: to a tree's splits, or taken alone."""

import itertools
from typing import TYPE_CHECKING

import numpy as np

from rformula.formula.language import make_formula
from rformula.statistics.covariance import covariance
from rformula.statistics.roc import rank_area
from rformula.values import (
    NA_REAL,
    Array,
    Context,
    Double,
    Symbol,
)
from rformula.values.frames import make_frame
from rformula.values.list_fields import Fields
from rformula.values.numerics.summation import grouped_means, grouped_totals, total, variance
from rformula.values.text.collation import collate

if TYPE_CHECKING:
    from rformula.models.rpart.fit import RpartFit

_SMOOTHED_FROM = 0.2  # the share of values that are distinct


def split_gains(fit: "RpartFit", surrogates: bool, competes: bool) -> dict[str, float]:
    """Summed over primary splits and the others asked for. Predictors without any come last."""
    nodes = fit.tree.nodes[fit.tree.is_inner]
    counts = np.column_stack([np.ones(len(nodes), int), nodes["competitors"], nodes["surrogates"]])
    splits = fit.tree.splits[
        np.repeat(np.tile([True, competes, surrogates], len(nodes)), counts.ravel())
    ]
    names = [variable.name for variable in fit.variables]
    totals = dict(
        zip(
            names,
            grouped_totals(splits["improve"], splits["predictor"], len(names)).tolist(),
            strict=True,
        )
    )
    return {
        name: totals[name] for name in [*collate({names[n] for n in splits["predictor"]}), *names]
    }


def class_separation(values: Array, codes: Array, classes: int) -> Array:
    """For each class, the largest area under a ROC curve between it and another."""
    groups = [values[(codes == n) & ~np.isnan(values)] for n in range(classes)]
    areas = np.zeros(classes)
    for pair in map(list, itertools.combinations(range(classes), 2)):
        area = rank_area(groups[pair[0]], groups[pair[1]])
        areas[pair] = np.fmax(areas[pair], max(area, 1 - area))
    return areas


def association(ctx: Context, x: Array, y: Array, nonparametric: bool, as_groups: bool) -> float:
    """A t value; or the R squared of a smoother, of groups, or with few values of a line."""
    x, y = x[known := ~np.isnan(x + y)], y[known]
    share = squared_correlation(x, y)
    if not nonparametric:
        return float(np.sqrt(share * (len(x) - 2) / np.float64(1 - share)))
    distinct, codes = np.unique(x, return_inverse=True)
    if np.isnan(share) or len(distinct) < _SMOOTHED_FROM * len(x):
        if not as_groups:
            return share
        return float(variance(grouped_means(y, codes, len(distinct))[codes]) / variance(y))
    formula = make_formula(Symbol("y"), Symbol("x"), ctx.global_env)
    misses = Fields(ctx.call("loess", formula, make_frame({"x": Double(x), "y": Double(y)})))[
        "residuals"
    ]
    return max(float(1 - total(misses.data**2) / (variance(y) * (len(y) - 1))), 0)


def squared_correlation(actual: Array, guessed: Array) -> float:
    known = ~np.isnan(actual + guessed)
    actual, guessed = actual[known], guessed[known]
    if not known.any() or np.ptp(actual) == 0 or np.ptp(guessed) == 0:
        return NA_REAL
    return float(covariance(guessed[:, None], actual[:, None], correlation=True)[0, 0] ** 2)
