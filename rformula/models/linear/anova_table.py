"""A table of R's class "anova", and the tests that fill its last columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rformula.values import NA_INTEGER, NA_REAL, Array, Character, List, from_array
from rformula.values.frames import make_frame


@dataclass(frozen=True, eq=False)
class AnovaTable:
    rows: Sequence[str] | None
    """None numbers them."""
    columns: Mapping[str, Array]
    heading: Sequence[str] = ()

    def take(self, places: Sequence[int] | Array) -> "AnovaTable":
        rows = self.rows and [self.rows[place] for place in places]
        columns = {name: column[places] for name, column in self.columns.items()}
        return AnovaTable(rows, columns, self.heading)

    def renamed(self, headings: Mapping[str, str]) -> "AnovaTable":
        columns = {headings.get(name, name): column for name, column in self.columns.items()}
        return AnovaTable(self.rows, columns, self.heading)

    def as_r(self) -> List:
        columns = {name: from_array(column) for name, column in self.columns.items()}
        rows = None if self.rows is None else Character.of(self.rows)
        table = make_frame(columns, rows, ("anova", "data.frame"))
        return table.with_attr("heading", Character.of(self.heading) if self.heading else None)


def with_na_first(values: Any) -> Array:
    """A column whose first row, that of the model compared with, is blank."""
    return np.concatenate([[NA_REAL], values])


def as_counts(column: Array) -> Array:
    """For the columns of degrees of freedom that R holds as integers."""
    return np.where(np.isnan(column), NA_INTEGER, column).astype(np.int32)


def with_na_last(values: Any) -> Array:
    return np.concatenate([values, [NA_REAL]])


def _keeping_na(p: Array, statistic: Any, df: Any) -> Array:
    """A test without degrees of freedom is NA, and a missing statistic keeps its kind of NaN."""
    return np.where(np.isnan(statistic), statistic, np.where(np.asarray(df) > 0, p, NA_REAL))


def f_p_values(statistic: Any, df: Any, residual_df: Any) -> Array:
    from scipy.special import chdtrc, fdtrc

    size = np.maximum(statistic, 0)
    p = np.where(np.isinf(residual_df), chdtrc(df, size * df), fdtrc(df, residual_df, size))
    return _keeping_na(p, statistic, df)


def chi_squared_p_values(statistic: Any, df: Any) -> Array:
    from scipy.special import chdtrc

    return _keeping_na(chdtrc(df, np.maximum(statistic, 0)), statistic, df)


def t_p_values(statistic: Any, df: float) -> Array:
    """Two-sided; infinite ``df`` gives the normal test."""
    from scipy.special import ndtr, stdtr

    size = -np.abs(statistic)
    p = 2 * (ndtr(size) if df == np.inf else stdtr(df, size))
    return np.asarray(np.where(np.isnan(statistic), statistic, p))


def t_quantile(probability: Any, df: float) -> Array:
    from scipy.special import ndtri, stdtrit

    quantile: Array = ndtri(probability) if df == np.inf else stdtrit(df, probability)
    return quantile


def comparison_test(
    test: str, residual_df: Array, deviance: Array, scale: float, scale_df: float, count: int
) -> dict[str, Array]:
    """The columns that "F", "Chisq" or "Cp" adds to a table of successive models.

    Each model is tested against the one before it, whichever is the larger.
    """
    if test == "Cp":
        return {"Cp": deviance + 2 * scale * (count - residual_df)}
    df, change = with_na_first(-np.diff(residual_df)), with_na_first(-np.diff(deviance))
    statistic = change / scale * np.sign(df)
    statistic = np.where(np.isnan(df) | (df == 0) | (statistic < 0), NA_REAL, statistic)
    if test == "F":
        statistic = statistic / np.abs(df)
        return {"F": statistic, "Pr(>F)": f_p_values(statistic, np.abs(df), scale_df)}
    return {"Pr(>Chi)": chi_squared_p_values(statistic, np.abs(df))}
