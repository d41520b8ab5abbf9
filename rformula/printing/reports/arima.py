"""ARIMA fits, as stats and as the forecast package print them."""

from collections.abc import Sequence

import numpy as np

from rformula.printing.reports.forecasts import call_text, rounded, rounded_text
from rformula.values import NULL, Context, List, as_character, as_double, as_logical, from_array
from rformula.values.numerics.rounding import round_decimals
from rformula.values.text.number_text import number_text


def _number(fit: List, name: str) -> float:
    return float(as_double(fit.get(name) or NULL).data[0])


def _names(fit: List) -> list[str]:
    return as_double(fit.get("coef") or NULL).names or []


def has_regressors(fit: List) -> bool:
    count = int(np.nansum(as_double(fit.get("arma") or NULL).data[:4]))
    return bool(set(_names(fit)[count:]) - {"intercept", "drift"})


def _name_parts(orders: Sequence[int], mean: bool, drift: bool) -> tuple[str, str, str]:
    p, q, seasonal_p, seasonal_q, period, d, seasonal_d = orders
    is_seasonal = period > 1 and (seasonal_p or seasonal_d or seasonal_q)
    seasons = f"({seasonal_p},{seasonal_d},{seasonal_q})[{period}]" if is_seasonal else ""
    level = (
        "drift" if drift else "non-zero mean" if mean else "" if d or seasonal_d else "zero mean"
    )
    return f"ARIMA({p},{d},{q})", seasons, level and f" with {level}"


def model_name(fit: List) -> str:
    orders = as_double(fit.get("arma") or NULL).data.astype(int).tolist()
    head, seasons, level = _name_parts(orders, "intercept" in _names(fit), "drift" in _names(fit))
    if has_regressors(fit) and fit.get("xreg") is not None:
        return f"Regression with {head}{seasons} errors"
    return head + seasons + level


def padded_name(orders: Sequence[int], mean: bool, drift: bool, is_regression: bool) -> str:
    """A model's name in the trace of a search."""
    head, seasons, level = _name_parts(orders, mean, drift)
    head += seasons.ljust(9 + len(str(orders[4]))) if orders[4] > 1 else ""
    return f"Regression with {head} errors" if is_regression else head + level.ljust(19)


def _print_coefficients(
    ctx: Context, fit: List, names: list[str], digits: int, with_errors: bool
) -> None:
    values, free = (
        as_double(fit.get("coef") or NULL).data,
        as_logical(fit.get("mask") or NULL).is_true(),
    )
    rows = [values]
    if with_errors := with_errors and len(fit.get("var.coef") or NULL) > 0:
        rows.append(np.zeros(len(values)))
        rows[1][free] = np.sqrt(np.diag(as_double(fit.get("var.coef") or NULL).shaped()))[
            : free.sum()
        ]
    cells = round_decimals(np.ravel(rows), np.array([digits])).reshape(len(rows), -1)
    table = from_array(cells, ["", "s.e."], names) if with_errors else from_array(cells[0], names)
    ctx.write("Coefficients:\n")
    ctx.call("print", table, **{"print.gap": 2})


def print_arima(ctx: Context, fit: List, digits: int, se: bool) -> None:
    ctx.write(f"\nCall:\n{call_text(fit.get('call'), 75)}\n\n")
    if _names(fit):
        _print_coefficients(ctx, fit, _names(fit), digits, se)
    likelihood, aic = (rounded_text(_number(fit, name), 2, 7) for name in ("loglik", "aic"))
    ctx.write(f"\nsigma^2 estimated as {number_text(_number(fit, 'sigma2'), digits)}:  ")
    if np.isnan(_number(fit, "aic")):
        ctx.write(f"part log likelihood = {likelihood}\n")
    else:
        ctx.write(f"log likelihood = {likelihood},  aic = {aic}\n")


def print_forecast_arima(ctx: Context, fit: List, digits: int, se: bool) -> None:
    ctx.write(f"Series: {as_character(fit.get('series') or NULL).data[0]} \n{model_name(fit)} \n")
    for power in as_double(fit.get("lambda") or NULL).to_list():
        ctx.write(f"Box Cox transformation: lambda= {number_text(power, 7)} \n")
    if names := _names(fit):
        ctx.write("\n")
        if names[-1] == "intercept" and se and len(fit.get("var.coef") or NULL):
            names[-1] = "mean"
        _print_coefficients(ctx, fit, names, digits, se)
    likelihood = number_text(rounded(_number(fit, "loglik"), 2), 7)
    ctx.write(f"\nsigma^2 = {number_text(_number(fit, 'sigma2'), digits)}")
    ctx.write(f":  log likelihood = {likelihood}\n")
    if not np.isnan(_number(fit, "aic")):
        shown = (
            f"{x}={rounded_text(_number(fit, x.lower()), 2, 7)}" for x in ("AIC", "AICc", "BIC")
        )
        ctx.write("   ".join(shown) + "\n")
