"""The training rows that e1071's ``tune`` draws."""

import numpy as np

from rformula.values import Array, RError
from rformula.values.random_stream import RandomStream


def cross_splits(shuffled: Array, folds: int) -> list[Array]:
    """All but one run of the shuffled rows, the runs being those of ``cut(1:n, folds)``."""
    if not 2 <= folds <= len(shuffled):
        raise RError(
            "‘cross’ must be greater than 1!"
            if folds < 2
            else "‘cross’ must not exceed sampling size!"
        )
    inner_breaks = 1 + np.arange(1, folds) * ((len(shuffled) - 1) / folds)
    fold_of = np.searchsorted(inner_breaks, np.arange(1, len(shuffled) + 1))
    return [shuffled[fold_of != fold] for fold in range(folds)]


def bootstrap_splits(random: RandomStream, rows: int, count: int, share: float) -> list[Array]:
    return [random.indices(rows, int(rows * share)) for _ in range(count)]
