"""Autocorrelations by lag."""

import numpy as np

from rformula.values import NULL, Array, Context, List, as_character, as_double, from_array
from rformula.values.numerics.rounding import round_decimals
from rformula.values.text.number_text import format_numbers

_TITLES = {
    "correlation": "Autocorrelations",
    "covariance": "Autocovariances",
    "partial": "Partial autocorrelations",
}


def print_autocorrelations(ctx: Context, found: List, digits: int) -> None:
    kind, name = (as_character(found.get(key) or NULL).data[0] for key in ("type", "series"))
    values, lags = (as_double(found.get(key) or NULL).shaped() for key in ("acf", "lag"))
    ctx.write(f"\n{_TITLES[kind]} of series ‘{name}’, by lag\n\n")
    if kind != "covariance":
        values = round_decimals(values.ravel(), np.array([digits])).reshape(values.shape)
    if values.shape[1] == 1:
        ctx.call("print", from_array(values.ravel(), _texts(lags, 3).ravel()), digits=digits)
        return
    cells = _texts(values, ctx.option("digits")) + " (" + _texts(lags, 3) + ")"
    labels = as_character(found.get("snames") or NULL).to_list() or None
    ctx.call("print", from_array(cells, [""] * len(cells), labels, labels), quote=False)


def _texts(numbers: Array, digits: int) -> Array:
    return np.array(format_numbers(numbers.ravel().tolist(), digits), object).reshape(numbers.shape)
