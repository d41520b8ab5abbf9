"""caret's ways of choosing rows, draw for draw. Rows are zero-based."""

import math
from collections.abc import Sequence

import numpy as np

from rformula.values import (
    Array,
    Integer,
    Number,
    RError,
    UnsupportedError,
    Vector,
    as_double,
    warn,
)
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of
from rformula.values.groups.grouping import rows_by_code
from rformula.values.numerics.intervals import interval_codes, interval_labels
from rformula.values.numerics.summation import quantiles
from rformula.values.random.stream import RandomStream
from rformula.values.text.collation import session_key

Rows = dict[str, Array]
"""Sets of rows by name, such as "Fold01"."""

_MOST_BREAKS = 5


def numbered(prefix: str, sets: Sequence[Array]) -> Rows:
    width = len(str(len(sets)))
    return {f"{prefix}{n:0{width}d}": rows for n, rows in enumerate(sets, 1)}


def _with_values(y: Vector) -> Vector:
    if y.is_na().all():
        raise RError("y must have values that are not missing")
    return y


def strata(y: Vector, breaks: int) -> Rows:
    """The rows of each class, or of each bin between equally spaced quantiles."""
    if isinstance(y, Number) and y.type_name != "logical" and not is_factor(y):
        values = as_double(y).data
        if np.isnan(values).any():
            raise RError("missing values and NaN's not allowed if 'na.rm' is FALSE")
        cuts = np.unique(quantiles(values, np.linspace(0, 1, breaks)))
        if len(cuts) < 2:
            raise RError("invalid number of intervals", hint="The outcome is constant.")
        codes = interval_codes(values, cuts, True, True)
        labels = interval_labels(cuts, True, True, 3)
    else:
        factor = as_factor(y)
        codes, labels = codes_of(factor), levels_of(factor)
    return dict(zip(labels, rows_by_code(codes, len(labels)), strict=True))


def partitions(random: RandomStream, y: Vector, times: int, share: float, breaks: int) -> Rows:
    if len(y) < 2:
        raise RError("y must have at least 2 data points")
    if not 0 <= share <= 1:
        raise RError("cannot take a sample larger than the population when 'replace = FALSE'")
    groups = strata(_with_values(y), max(breaks, 2))
    if is_factor(y) or y.type_name not in ("double", "integer"):
        for size, what, fate in (
            (0, "no records", "ignored"),
            (1, "a single record", "selected for the sample"),
        ):
            if names := ", ".join(name for name, rows in groups.items() if len(rows) == size):
                warn(f"Some classes have {what} ( {names} ) and these will be {fate}")
        groups["<NA>"] = np.flatnonzero(y.is_na())

    def draw(rows: Array) -> Array:
        count = math.ceil(len(rows) * share)
        return rows if len(rows) < 2 else rows[random.sample(len(rows), count)]

    drawn = [
        np.sort(np.concatenate([draw(rows) for rows in groups.values()])) for _ in range(times)
    ]
    return numbered("Resample", drawn)


def fold_numbers(random: RandomStream, y: Vector, k: int) -> Array:
    """The zero-based fold of each row, balanced within strata."""
    if k < 1:
        raise RError("'k' must be at least 1")
    if k >= len(_with_values(y)):
        return np.arange(len(y))
    groups, folds = strata(y, min(max(len(y) // k, 2), _MOST_BREAKS)), np.full(len(y), -1)
    for label in sorted(groups, key=session_key()):  # as text, even for bins of numbers
        size = len(rows := groups[label])
        if size < k:
            folds[rows] = random.sample(k, size)
        else:
            listed = np.append(np.tile(np.arange(k), size // k), random.sample(k, size % k))
            folds[rows] = listed[random.sample(size)]
    return folds


def fold_rows(numbers: Array, *, training: bool) -> Rows:
    return numbered(
        "Fold", [np.flatnonzero((numbers == fold) != training) for fold in np.unique(numbers)]
    )


def repeated_folds(random: RandomStream, y: Vector, k: int, times: int) -> Rows:
    runs = [fold_numbers(random, y, k) for _ in range(times)]
    return {
        f"{fold}.{repeat}": rows
        for repeat, numbers in numbered("Rep", runs).items()
        for fold, rows in fold_rows(numbers, training=True).items()
    }


def bootstraps(random: RandomStream, size: int, times: int) -> Rows:
    return numbered("Resample", [np.sort(random.indices(size, size)) for _ in range(times)])


def time_slices(size: int, first: float, horizon: int, fixed: bool, skip: int) -> tuple[Rows, Rows]:
    """Training and test rows, named for the last training row."""
    if not (first >= 1 and horizon >= 1 and skip >= 0 and first + horizon <= size):
        raise RError("'initialWindow' and 'horizon' must be positive and fit within the data")
    if (window := int(first)) != first:
        raise UnsupportedError("rformula's time slices need a whole number as 'initialWindow'")
    stops = range(window, size - horizon + 1, skip + 1)
    width = len(str(stops[-1]))
    return (
        {f"Training{n:0{width}d}": np.arange(n - window if fixed else 0, n) for n in stops},
        {f"Testing{n:0{width}d}": np.arange(n, n + horizon) for n in stops},
    )


def balanced_rows(random: RandomStream, y: Integer, direction: str) -> Array:
    """Class by class: as few rows as the rarest has ("down"), or as many as the commonest."""
    groups = rows_by_code(codes_of(y), len(levels_of(y)))
    sizes = [len(rows) for rows in groups]
    groups.append(np.flatnonzero(y.is_na()))  # drawn like a class, but no measure for the others
    if direction == "down":
        if 0 < len(groups[-1]) < min(sizes):
            raise RError("cannot take a sample larger than the population when 'replace = FALSE'")
        return np.concatenate(
            [rows[random.sample(len(rows), min(sizes))] for rows in groups if len(rows)]
        )
    return np.concatenate([
        np.append(rows, rows[random.indices(len(rows), max(max(sizes) - len(rows), 0))])
        for rows in groups if len(rows)
    ])  # fmt: skip


def shuffled_folds(random: RandomStream, size: int, k: int) -> list[Array]:
    """xgboost's held-out rows: a permutation in equal pieces, the last of which takes the rest."""
    return np.split(random.sample(size), np.arange(1, k) * (size // k))
