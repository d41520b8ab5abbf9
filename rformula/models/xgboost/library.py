"""The optional xgboost library, and data in the form that it takes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from rformula.models.predictors import Predictors
from rformula.values import Array, Number, RError
from rformula.values.errors import missing_extra
from rformula.values.factors import is_factor


@contextmanager
def library() -> Iterator[Any]:
    """The xgboost module. Inside, its errors become R errors."""
    try:
        import xgboost
    except ImportError:
        raise missing_extra("xgboost", "xgboost") from None
    try:
        yield xgboost
    except (ValueError, TypeError) as error:
        message = str(error).partition("Stack trace:")[0].strip()
        raise RError(re.sub(r"^\[[\d:]+\] \S+:\d+: ", "", message)) from None


@dataclass(frozen=True, eq=False)
class BoostingData:
    """R's ``xgb.DMatrix``. A factor's column holds zero-based codes."""

    x: Array
    names: Sequence[str] | None
    is_categorical: Sequence[bool]
    info: dict[str, Array] = field(default_factory=dict)
    """Any of "label", "weight" and "base_margin"."""
    missing: float = np.nan

    @classmethod
    def of(cls, predictors: Predictors) -> "BoostingData":
        if not all(isinstance(column, Number) for column in predictors.columns):
            raise RError("Invalid type in dataframe.", hint="Columns must be numbers or factors.")
        x, is_categorical = predictors.numbers(), [is_factor(c) for c in predictors.columns]
        x[:, np.flatnonzero(is_categorical)] -= 1
        return cls(x, predictors.names, is_categorical)

    def with_info(self, **given: Array | None) -> "BoostingData":
        info = {name: values for name, values in given.items() if values is not None}
        for name, values in info.items():
            if len(values) != len(self.x):
                raise RError(
                    f"The length of {name}s must equal to the number of rows in the input data"
                )
        if not np.isfinite(info.get("label", 0)).all():
            raise RError("Label contains NaN, infinity or a value too large.")
        return replace(self, info=self.info | info)

    def rows(self, places: Array) -> "BoostingData":
        info = {name: values[places] for name, values in self.info.items()}
        return replace(self, x=self.x[places], info=info)

    def native(self, xgboost: Any) -> Any:
        """Without the names, as the library refuses some that R allows."""
        types = ["c" if flag else "q" for flag in self.is_categorical]
        return xgboost.DMatrix(self.x, missing=self.missing, feature_types=types, **self.info)
