"""What caret's ``preProcess`` has learned, and applying it to new rows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from rformula.models.preprocessing.powers import box_cox, yeo_johnson
from rformula.values import Array, Double, List, Number, RError, RValue, as_double
from rformula.values.factors import is_factor
from rformula.values.frames import with_columns
from rformula.values.numerics.summation import mean, total

COLUMN_STEPS = ("BoxCox", "YeoJohnson", "center", "scale", "range", "medianImpute")
"""Those that treat each column alone, in the order in which they apply."""


def unit_rows(x: Array) -> Array:
    """The spatial sign: each row divided by its length."""
    lengths = np.sqrt(total(np.nan_to_num(x) ** 2, 1))[:, None]
    return np.asarray(x / np.where(lengths > np.sqrt(np.finfo(float).eps), lengths, 1))


@dataclass
class Recipe:
    steps: dict[str, list[str]]
    """The columns of each method, and of "ignore" and "remove"."""
    learned: dict[str, dict[str, Array]] = field(default_factory=dict)
    """By column step and column: a power and its fudge, a mean, a spread, two ends, a median."""
    bounds: tuple[float, float] = (0, 1)
    k: int = 5
    complete: Array | None = None
    """The rows that knnImpute draws on."""
    rotation: Array | None = None

    def transformed(self, step: str, name: str, values: Array) -> Array:
        first, last = self.learned[step][name][[0, -1]]
        match step:
            case "BoxCox":
                return box_cox(values, first, last)
            case "YeoJohnson":
                return yeo_johnson(values, first)
            case "center":
                return np.asarray(values - first)
            case "scale":
                return np.asarray(values / first)
            case "range":
                low, high = self.bounds
                return np.asarray((values - first) / (last - first) * (high - low) + low)
        return np.where(np.isnan(values), first, values)

    def component_names(self) -> list[str]:
        return [f"PC{n + 1}" for n in range(0 if self.rotation is None else self.rotation.shape[1])]

    def apply(self, frame: List) -> List:
        columns = {k: v for k, v in frame.items() if k not in self.steps.get("remove", ())}
        for step in COLUMN_STEPS:
            for name in self.learned.get(step, ()):
                values = _numbers(columns, name)
                if step != "medianImpute" or np.isnan(values).any():  # else integers stay so
                    columns[name] = Double(self.transformed(step, name, values))
        if self.complete is not None:
            names = self.steps["knnImpute"]
            columns |= _named(names, _imputed(matrix(columns, names), self.complete, self.k))
        signed = self.steps.get("spatialSign", [])
        if self.rotation is not None:
            scores = matrix(columns, self.steps["pca"]) @ self.rotation
            columns = {k: v for k, v in columns.items() if k not in self.steps["pca"]}
            columns |= _named(self.component_names(), scores)
            signed = (
                signed and [name for name in signed if name in columns] + self.component_names()
            )
        if signed:
            columns |= _named(signed, unit_rows(matrix(columns, signed)))
        return with_columns(frame, columns)


def _numbers(columns: Mapping[str, RValue], name: str) -> Array:
    if name not in columns:
        raise RError("undefined columns selected", hint=f"The new data lacks '{name}'.")
    if not isinstance(columns[name], Number) or is_factor(columns[name]):
        raise RError("non-numeric argument to binary operator", hint=f"'{name}' is not numeric.")
    return as_double(columns[name]).data


def matrix(columns: Mapping[str, RValue], names: list[str]) -> Array:
    return np.column_stack([_numbers(columns, name) for name in names])


def _named(names: list[str], x: Array) -> Iterator[tuple[str, RValue]]:
    return zip(names, map(Double, np.ascontiguousarray(x.T)), strict=True)


def _imputed(x: Array, complete: Array, k: int) -> Array:
    """Rows that lack the same columns are searched for together."""
    from scipy.spatial import KDTree

    rows = np.flatnonzero(np.isnan(x).any(axis=1))
    patterns, kinds = np.unique(np.isnan(x[rows]), axis=0, return_inverse=True)
    if len(rows) and k > len(complete):
        raise RError("Cannot find more nearest neighbours than there are points")
    for kind, lacks in enumerate(patterns):
        if lacks.all():
            raise RError("cannot impute when all predictors are missing in the new data point")
        alike = rows[kinds.ravel() == kind]
        nearest = KDTree(complete[:, ~lacks]).query(x[alike][:, ~lacks], range(1, k + 1))[1]
        donors = complete[:, lacks][nearest.T].reshape(k, -1)
        x[np.ix_(alike, lacks)] = mean(donors).reshape(len(alike), -1)
    return x
