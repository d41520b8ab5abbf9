"""The Box-Cox scale on which a model is fitted."""

from typing import Any, Literal, NamedTuple

import numpy as np

from rformula.models.forecasting import box_cox, guerrero_power, inverse_box_cox
from rformula.runtime.binding import CallSite, r_function, unsupported_argument
from rformula.values import (
    NULL,
    Array,
    Character,
    Double,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    to_value,
    warn,
)
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import variance as variance_of
from rformula.values.series import Clock

OF_MODEL = Character.of([])
"""The default of an argument ``lambda`` that is the model's own."""


class Scale(NamedTuple):
    power: float | None = None
    gives_means: bool = False
    """R's ``biasadj``. Without it, a forecast that is transformed back is a median."""

    @classmethod
    def chosen(cls, power: RValue | None, biasadj: bool, series: RValue) -> "Scale":
        """From the argument ``lambda``: a number, or "auto"."""
        if isinstance(power, Character) and power.to_list() == ["auto"]:
            values = as_double(series).data
            return cls(guerrero_power(values, Clock.of(series).period, -0.9, 2), biasadj)
        if power is not None and (len(power) != 1 or not np.isfinite(as_double(power).data[0])):
            raise RError("'lambda' must be one number, or \"auto\"")
        return cls(None if power is None else float(as_double(power).data[0]), biasadj)

    @classmethod
    def of(cls, model: List, power: RValue = OF_MODEL, biasadj: bool | None = None) -> "Scale":
        """A model's, unless the caller says otherwise. A power of NULL means no transformation."""
        if power is OF_MODEL:
            power = field(model, "lambda")
        stored = power.attr("biasadj")
        if power is NULL:
            return cls()
        if biasadj is None and stored is None:
            warn("biasadj information not found, defaulting to FALSE.")
        biasadj = bool(as_double(stored or NULL).data.any()) if biasadj is None else biasadj
        return cls.chosen(power, biasadj, field(model, "x"))

    def forward(self, x: Array) -> Array:
        return box_cox(x, self.power)

    def back(self, x: Array, variance: Any = None) -> Array:
        medians = inverse_box_cox(x, self.power)
        if self.power is None or variance is None or not self.gives_means:
            return medians
        return np.asarray(
            medians * (1 + variance * (1 - self.power) / 2 / medians ** (2 * self.power))
        )

    def fitted(self, predicted: Array, errors: Array) -> Array:
        return self.back(predicted, variance_of(errors) if self.gives_means else None)

    def as_r(self) -> RValue:
        return to_value(self.power).with_attr("biasadj", to_value(self.gives_means))


@r_function("BoxCox")
def transformed(x: Double, lambda_: RValue) -> RValue:
    scale = Scale.chosen(lambda_, False, x)
    return Double(scale.forward(x.data), x.attributes).with_attr("lambda", to_value(scale.power))


@r_function("InvBoxCox")
def transformed_back(
    x: Double, lambda_: RValue, biasadj: bool = False, fvar: Vector | None = None
) -> RValue:
    """With ``biasadj``, the mean where the transformed value has the variance ``fvar``."""
    if isinstance(fvar, List):
        raise UnsupportedError("rformula's InvBoxCox() takes variances for 'fvar'")
    if biasadj and (fvar is None or not len(fvar)):
        raise RError("fvar must be provided when biasadj=TRUE")
    variances = None if fvar is None else np.resize(as_double(fvar).data, len(x))
    values = Scale.chosen(lambda_, biasadj, x).back(x.data, variances)
    return Double(values, x.attributes).with_attr("lambda", None)


@r_function("BoxCox.lambda")
def best_power(
    site: CallSite,
    x: Double,
    method: Literal["guerrero", "loglik"] = "guerrero",
    lower: float = -1,
    upper: float = 2,
) -> float:
    if method != "guerrero":
        raise unsupported_argument(site.name, "method", method)
    if len(x) and x.is_na().all():
        raise UnsupportedError("rformula's BoxCox.lambda() needs values that are not missing")
    return guerrero_power(x.data, Clock.of(x).period, lower, upper)
