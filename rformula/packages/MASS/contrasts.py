"""``contr.sdif``."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from rformula.formula.contrasts import Contrast
from rformula.packages.stats.formulas.contrasts import contrast_matrix
from rformula.runtime.binding import Unsupported, r_function
from rformula.values import Vector


def _successive(levels: Sequence[str]) -> Contrast:
    count, names = len(levels), ["NA" if level is None else level for level in levels]
    matrix = np.arange(1, count) / count - np.triu(np.ones((count, count - 1)))
    return Contrast(matrix, [f"{later}-{earlier}" for earlier, later in pairwise(names)])


@r_function("contr.sdif")
def contr_sdif(n: Vector, contrasts: bool = True, sparse: Unsupported = None) -> Vector:
    """Each level against the one before it."""
    return contrast_matrix(n, contrasts, _successive)
