"""How much each predictor matters: to a tree's splits, or taken alone."""

import itertools

import numpy as np

from rformula.models.rpart.fit import RpartFit
from rformula.statistics.roc import rank_area
from rformula.values import Array
from rformula.values.numerics.summation import grouped_totals
from rformula.values.text.collation import collate


def split_gains(fit: RpartFit, surrogates: bool, competes: bool) -> dict[str, float]:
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
    groups, areas = (
        [values[(codes == n) & ~np.isnan(values)] for n in range(classes)],
        np.zeros(classes),
    )
    for pair in map(list, itertools.combinations(range(classes), 2)):
        area = rank_area(groups[pair[0]], groups[pair[1]])
        areas[pair] = np.fmax(areas[pair], max(area, 1 - area))
    return areas
