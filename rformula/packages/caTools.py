"""The caTools package: a split into training and test rows, and areas under ROC curves."""

import itertools
from typing import Literal

import numpy as np

from rformula.resampling.holdout import ranked_share
from rformula.runtime.binding import Unsupported, r_function
from rformula.values import (
    Array,
    Atomic,
    Context,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    from_array,
)
from rformula.values.factors import as_factor, codes_of, drop_unused_levels, levels_of
from rformula.values.groups.grouping import group_rows


@r_function("sample.split")
def sample_split(
    ctx: Context, Y: Vector, SplitRatio: float = 2 / 3, group: Unsupported = None
) -> Array:
    """TRUE for a share of the elements, taken from each label alike if labels repeat."""
    size, share = len(Y), abs(SplitRatio)
    if not share < size:
        raise RError(
            "Error in sample.split: 'SplitRatio' parameter has to be i [0, 1] range or "
            "[1, length(Y)] range"
        )
    strata = [np.arange(size)]
    if isinstance(Y, Atomic):
        groups = group_rows([Y.bare()])
        if 1 < groups.size <= size / 2:
            missing = Y.is_na()
            strata = [rows for rows in groups.rows() if not missing[rows[0]]]
    chosen = ranked_share(ctx.random, size, strata, share / size if share >= 1 else share)
    if share >= 1 and (excess := int(chosen.sum() - share)):  # a count is met exactly
        rows = np.flatnonzero(chosen == (excess > 0))
        chosen[rows[ctx.random.sample(len(rows), abs(excess))]] = excess < 0
    return chosen


@r_function("colAUC")
def column_areas(
    ctx: Context, X: RValue, y: Atomic, plotROC: bool = False,
    alg: Literal["Wilcoxon", "ROC"] = "Wilcoxon",
) -> Vector:  # fmt: skip
    """For each pair of classes and each column, the area under the ROC curve, from 0.5 up."""
    from rformula.models.predictors import Predictors, has_labels
    from rformula.statistics.roc import rank_area, roc_curve

    del alg  # both give the same areas
    data, classes = Predictors.of(ctx, X), drop_unused_levels(as_factor(y))
    levels, codes = levels_of(classes), codes_of(classes)
    if len(levels) < 2:
        raise RError("colAUC: List of labels 'y' have to contain at least 2 class labels.")
    if has_labels(data.columns):
        raise RError("colAUC: 'X' must be numeric")
    if len(y) != data.size:
        raise RError("colAUC: length(y) and nrow(X) must be the same")
    if np.isnan(columns := data.matrix().T).any():
        raise UnsupportedError("rformula's colAUC() takes no missing values")
    pairs = list(itertools.combinations(range(len(levels)), 2))
    samples = [(x[codes == a], x[codes == b]) for a, b in pairs for x in columns]
    areas = np.array([rank_area(*sample) for sample in samples])
    if plotROC:
        titles = {"xlab": "probability of false alarm", "ylab": "probability of detection"}
        ctx.call("plot", [0, 1], [0, 1], type="l", col="grey", main="ROC Curves", **titles)
        for place, sample in enumerate(samples):
            _, hits, passes = roc_curve(*sample[:: 1 if areas[place] >= 0.5 else -1])
            ctx.call("lines", 1 - passes, hits, col=place % len(columns) + 1)
    table = np.maximum(areas, 1 - areas).reshape(len(pairs), -1)
    return from_array(table, [f"{levels[a]} vs. {levels[b]}" for a, b in pairs], data.names)
