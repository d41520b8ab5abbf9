"""The caTools package's split into training and test rows."""

import numpy as np

from rformula.resampling.holdout import ranked_share
from rformula.runtime.binding import Unsupported, r_function
from rformula.values import Array, Atomic, Context, RError, Vector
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
    return ranked_share(ctx.random, size, strata, share / size if share >= 1 else share)
