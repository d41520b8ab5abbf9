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
    UnsupportedError,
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
    used = {name: totals[name] for name in collate({names[n] for n in splits["predictor"]})}
    terms = fit.frame.terms  # a name that needs backticks is listed again with them, as in R
    labels = dict(zip(terms.variable_names, terms.variable_labels, strict=True))
    return used | {labels[name]: 0.0 for name in names if labels[name] not in used}


def class_separation(values: Array, codes: Array, classes: int) -> Array:
    """For each class, the larger of two areas under ROC curves between pairs of classes.

    With three classes these are its own two pairs. R goes on in that pattern: the members of
    the n-th pair, taken as places in the list of pairs, give the n-th class its areas.
    """
    if np.isnan(values).any():  # R ranks them wherever its sort leaves them
        raise UnsupportedError("rformula's importance by ROC curves takes no missing predictors")
    groups = [values[codes == n] for n in range(classes)]
    pairs = list(itertools.combinations(range(classes), 2))
    areas = np.array([rank_area(groups[one], groups[other]) for one, other in pairs])
    areas = np.maximum(areas, 1 - areas)
    return np.resize(areas, classes) if classes < 3 else areas[np.array(pairs[:classes])].max(1)


def association(ctx: Context, x: Array, y: Array, nonparametric: bool, as_groups: bool) -> float:
    """A t value; or the R squared of a smoother, of groups, or with few values of a line."""
    whole = _squares(y[~np.isnan(y)])  # R counts the rows that lack x here too
    x, y = x[known := ~np.isnan(x + y)], y[known]
    share = squared_correlation(x, y)
    if not nonparametric:
        return float(np.sqrt(share * (len(x) - 2) / np.float64(1 - share)))
    distinct, codes = np.unique(x, return_inverse=True)
    if np.isnan(share) or len(distinct) < _SMOOTHED_FROM * len(known):
        if as_groups:
            share = variance(grouped_means(y, codes, len(distinct))[codes]) / variance(y)
        return float(share if known.all() else 1 - (1 - share) * _squares(y) / whole)
    formula = make_formula(Symbol("y"), Symbol("x"), ctx.global_env)
    smoother = ctx.call("loess", formula, make_frame({"x": Double(x), "y": Double(y)}))
    return max(float(1 - total(Fields(smoother)["residuals"].data ** 2) / whole), 0)


def _squares(y: Array) -> np.float64:
    return np.float64(variance(y) * (len(y) - 1))


def squared_correlation(actual: Array, guessed: Array) -> float:
    known = ~np.isnan(actual + guessed)
    actual, guessed = actual[known], guessed[known]
    if not known.any() or np.ptp(actual) == 0 or np.ptp(guessed) == 0:
        return NA_REAL
    return float(covariance(guessed[:, None], actual[:, None], correlation=True)[0, 0] ** 2)
