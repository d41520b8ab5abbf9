"""Any learner as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from rformula.interfaces import specs
from rformula.interfaces.specs import ModelSpec
from rformula.syntax.deparser import deparse_line
from rformula.syntax.parser import parse_expression
from rformula.values import Array, Call, Symbol


class _Estimator(BaseEstimator):  # type: ignore[misc]
    """``spec`` is a ModelSpec or its R text, and the spec's options are parameters too.

    Without a formula, all columns of X are used. Columns of an array are V1, V2 and so on. With
    a formula, its response names ``y``. ``seed`` is as in ``set.seed``.
    """

    def __init__(self, spec: ModelSpec | str, seed: int | None = None) -> None:
        self.spec = spec
        self.seed = seed

    def _model_spec(self) -> ModelSpec:
        return specs.spec(self.spec) if isinstance(self.spec, str) else self.spec

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        options = self._model_spec().all_options if deep else {}
        return {**options, "spec": self.spec, "seed": self.seed}

    def set_params(self, **params: Any) -> Self:
        self.spec, self.seed = params.pop("spec", self.spec), params.pop("seed", self.seed)
        if params:
            plain = {k: v.item() if isinstance(v, np.generic) else v for k, v in params.items()}
            self.spec = self._model_spec().with_options(**plain)
        return self

    def __repr__(self) -> str:
        seed = "" if self.seed is None else f", seed={self.seed}"
        return f"{type(self).__name__}({str(self.spec)!r}{seed})"

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags

    def _frame(self, X: Any, *, reset: bool) -> Any:
        is_table = hasattr(X, "columns")  # as an array it would lose its columns' types
        kind = object if isinstance(X, list) else None
        X = validate_data(
            self, X, reset=reset, skip_check_array=is_table, dtype=kind, ensure_all_finite=False
        )
        table = X.to_pandas() if hasattr(X, "to_pandas") else pd.DataFrame(X).infer_objects()
        positional = [f"V{number + 1}" for number in range(table.shape[1])]
        names = getattr(self, "feature_names_in_", positional)
        return table.set_axis(names, axis="columns").reset_index(drop=True)

    def _fit(self, X: Any, y: Any) -> Self:
        spec, frame = self._model_spec(), self._frame(X, reset=True)
        check_consistent_length(frame, y)
        formula = parse_expression(spec.formula or ".outcome ~ .")
        assert isinstance(formula, Call)
        response = formula.args[0] if len(formula.args) == 2 else Symbol(".outcome")
        if not isinstance(response, Symbol):
            raise ValueError(
                f"the formula's response must be a plain name for y, not {deparse_line(response)}; "
                "transform y with TransformedTargetRegressor"
            )
        text = deparse_line(Call.to("~", response, formula.args[-1]))
        changed = None if text == spec.formula else text
        self.fit_ = spec.fit(changed, frame.assign(**{response.name: y}), seed=self.seed)
        return self

    def _new_frame(self, X: Any) -> Any:
        check_is_fitted(self)
        return self._frame(X, reset=False)


class Regressor(RegressorMixin, _Estimator):  # type: ignore[misc]
    __doc__ = _Estimator.__doc__

    def fit(self, X: Any, y: Any) -> Self:
        return self._fit(X, column_or_1d(y, dtype=float, warn=True))

    def predict(self, X: Any) -> Array:
        frame = self._new_frame(X)
        return np.asarray(self.fit_.predict(frame), float)


class Classifier(ClassifierMixin, _Estimator):  # type: ignore[misc]
    __doc__ = _Estimator.__doc__

    def fit(self, X: Any, y: Any) -> Self:
        y = column_or_1d(y, warn=True)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        return self._fit(X, pd.Categorical.from_codes(codes, [str(c) for c in self.classes_]))

    def predict_proba(self, X: Any) -> Array:
        frame = self._new_frame(X)
        return np.asarray(self.fit_.predict_proba(frame), float)

    def predict(self, X: Any) -> Array:
        frame = self._new_frame(X)
        predicted = self.fit_.predict(frame)
        if predicted.hasnans:
            rows = np.flatnonzero(predicted.isna())[:5].tolist()
            raise ValueError(
                f"this learner cannot classify rows with missing values, such as {rows}"
            )
        if not isinstance(predicted.dtype, pd.CategoricalDtype):  # glm gives a probability
            return np.asarray(self.classes_[self.predict_proba(X).argmax(axis=1)])
        return np.asarray(self.classes_[predicted.cat.codes])
