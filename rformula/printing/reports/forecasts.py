"""Forecasts and smoothing models as the forecast package and stats lay them out."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from rformula.printing.time_series import period_labels
from rformula.syntax.deparser import deparse
from rformula.values import NULL, Context, Double, List, RValue, as_character, as_double, from_array
from rformula.values.numerics.rounding import round_decimals
from rformula.values.series import TOLERANCE, Clock
from rformula.values.text.number_text import format_numbers, number_text

_SEASONS_ON_FIRST_LINE, _SEASONS_A_LINE = 6, 8


def rounded(number: float, decimals: int) -> float:
    return float(round_decimals(np.array([number], float), np.array([decimals]))[0])


def rounded_text(number: float, decimals: int, digits: int = 15) -> str:
    return number_text(rounded(number, decimals), digits)


def named_numbers(value: RValue | None) -> dict[str, float]:
    numbers = as_double(value or NULL)
    return dict(zip(numbers.names or (), numbers.to_list(), strict=False))


def call_text(call: RValue | None, cutoff: int = 60, separator: str = "\n") -> str:
    return separator.join(deparse(call or NULL, cutoff))


def forecast_row_labels(clock: Clock) -> list[str]:
    if clock.frequency in (4, 12):
        first = round(clock.start * clock.frequency)
        return period_labels(first + np.arange(clock.length), clock.period)
    times = clock.times()
    if np.abs(times - np.round(times)).max() < TOLERANCE:
        return format_numbers(np.round(times).tolist())
    decimals = max(round(math.log10(clock.frequency) + 1), 2)
    return format_numbers(times.tolist(), nsmall=decimals)


def print_smoothing_model(ctx: Context, model: List, parameters: Iterable[str]) -> None:
    digits = ctx.option("digits")
    values, state = named_numbers(model.get("par")), named_numbers(model.get("initstate"))
    ctx.write(f"{as_character(model.get('method') or NULL).data[0]} \n\n")
    ctx.write(f"Call:\n{call_text(model.get('call'))}\n\n")
    for power in as_double(model.get("lambda") or NULL).to_list():
        ctx.write(f"  Box-Cox transformation: lambda= {rounded_text(power, 4, digits)} \n\n")
    ctx.write("  Smoothing parameters:\n")
    ctx.write(_assignments(values, parameters, 5))
    ctx.write("\n  Initial states:\n" + _assignments(state, "lb", 1))
    seasons = [rounded_text(value, 4, digits) for name, value in state.items() if name[0] == "s"]
    if seasons:
        ctx.write("    s = " + " ".join(seasons[:_SEASONS_ON_FIRST_LINE]) + "\n")
    for first in range(_SEASONS_ON_FIRST_LINE, len(seasons), _SEASONS_A_LINE):
        ctx.write(" " * 11 + " ".join(seasons[first : first + _SEASONS_A_LINE]) + "\n")
    sigma = math.sqrt(as_double(model.get("sigma2") or NULL).data[0])
    ctx.write(f"\n  sigma:  {rounded_text(sigma, 4, digits)}")
    if model.get("aic") is not None:
        labels = ["AIC", "AICc", "BIC"]
        criteria = [as_double(model.get(label.lower()) or NULL).data[0] for label in labels]
        ctx.write("\n\n")
        ctx.call("print", Double.of(criteria, labels))


def _assignments(values: Mapping[str, float], names: Iterable[str], width: int) -> str:
    shown = (name for name in names if name in values)
    return "".join(f"    {name:<{width}} = {rounded_text(values[name], 4)} \n" for name in shown)


def print_filter(ctx: Context, fit: List) -> None:
    """What HoltWinters gives."""
    alpha, beta, gamma = (fit.get(name) or NULL for name in ("alpha", "beta", "gamma"))
    trend = "without" if beta.type_name == "logical" else "with"
    seasonal = as_character(fit.get("seasonal") or NULL).data[0]
    seasons = "without" if gamma.type_name == "logical" else f"with {seasonal}"
    if trend == "with" and seasons != "without":
        seasons = seasonal
    ctx.write(f"Holt-Winters exponential smoothing {trend} trend and {seasons} seasonal component.")
    ctx.write(f"\n\nCall:\n{call_text(fit.get('call'), separator='')}\n\nSmoothing parameters:\n")
    for label, value in ((" alpha: ", alpha), (" beta : ", beta), (" gamma: ", gamma)):
        ctx.call("cat", label, value, "\n", sep="")
    ctx.write("\nCoefficients:\n")
    coefficients = as_double(fit.get("coefficients") or NULL)
    ctx.call("print", from_array(coefficients.data[:, None], coefficients.names, None))
