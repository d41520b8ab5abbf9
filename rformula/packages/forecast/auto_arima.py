"""auto.arima."""

import dataclasses
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from rformula.models.arima import selection
from rformula.models.arima.fitting import Arima, Method, Orders, fit_arima
from rformula.models.arima.selection import Candidate
from rformula.packages.forecast.arima import arima_object, numeric_regressors, with_constants
from rformula.packages.forecast.objects import series_of
from rformula.packages.forecast.scales import Scale
from rformula.packages.forecast.tools import SeasonalTest
from rformula.packages.stats.series.arima import Regressors
from rformula.printing.reports.arima import padded_name
from rformula.runtime.binding import CallSite, Unsupported, r_function, unsupported_argument
from rformula.statistics.series.filters import is_constant
from rformula.statistics.series.stationarity import UnitRootTest
from rformula.syntax.deparser import deparse_line
from rformula.values import NA_REAL, NULL, Array, Context, List, Promise, RError, RValue
from rformula.values.series import Clock
from rformula.values.text.number_text import number_text


def _attempt(values: Array, regressors: Regressors, orders: Orders, method: Method) -> Arima | None:
    try:
        return fit_arima(values, regressors.columns, orders, method)
    except RError:
        return None


@dataclass
class _Trials:
    """The candidates' fits, which are conditional ones for as long as the search is rough."""

    values: Array
    given: Regressors
    base: Orders
    criterion: str
    method: Method
    trace: Callable[[str], object]
    offset: float | None = None
    """Set while the search is rough: what puts its scores on the scale of the likelihood."""
    fits: dict[Candidate, Arima] = dataclasses.field(default_factory=dict)

    def regressors(self, candidate: Candidate) -> Regressors:
        is_differenced = bool(self.base.lost)
        return with_constants(
            self.given,
            candidate.constant and not is_differenced,
            candidate.constant and is_differenced,
        )

    def orders(self, candidate: Candidate) -> Orders:
        return Orders(*candidate[:4], *self.base[4:])

    def label(self, candidate: Candidate) -> str:
        names = self.regressors(candidate).names
        return padded_name(
            self.orders(candidate), "intercept" in names, "drift" in names, bool(self.given.names)
        )

    def be_rough(self) -> None:
        self.trace("\n Fitting models using approximations to speed things up...\n")
        regressors = with_constants(self.given, not self.base.lost, False)
        plain, count = (
            _attempt(self.values, regressors, self.base, "CSS-ML"),
            np.isfinite(self.values).sum(),
        )
        self.offset = -2 * plain.log_likelihood - count * np.log(plain.variance) if plain else 0.0

    def score(self, candidate: Candidate) -> float:
        is_rough, value = self.offset is not None, math.inf
        fit = _attempt(
            self.values,
            self.regressors(candidate),
            self.orders(candidate),
            "CSS" if is_rough else self.method,
        )
        if fit is not None and selection.is_sound(fit):
            self.fits[candidate] = fit
            value = selection.criteria(fit, is_rough, self.offset or 0)[self.criterion]
        self.trace(f"\n {self.label(candidate)} : {number_text(value, 7)}")
        return math.inf if math.isnan(value) else value

    def winner(self, scores: dict[Candidate, float]) -> Candidate:
        ranked = sorted(scores, key=scores.__getitem__)
        if self.offset is not None:
            self.trace("\n\n Now re-fitting the best model(s) without approximations...\n")
            self.offset, self.fits = None, {}
            ranked = [next((c for c in ranked if math.isfinite(self.score(c))), ranked[0])]
        if ranked[0] not in self.fits:
            raise RError("No suitable ARIMA model found")
        self.trace(f"\n\n Best model: {self.label(ranked[0])} \n\n")
        return ranked[0]


@r_function("auto.arima", forces=["y"])
def auto_arima(
    ctx: Context,
    site: CallSite,
    y: Promise | None = None,
    d: float = NA_REAL,
    D: float = NA_REAL,
    max_p: int = 5,
    max_q: int = 5,
    max_P: int = 2,
    max_Q: int = 2,
    max_order: int = 5,
    max_d: int = 2,
    max_D: int = 1,
    start_p: int = 2,
    start_q: int = 2,
    start_P: int = 1,
    start_Q: int = 1,
    stationary: bool = False,
    seasonal: bool = True,
    ic: Literal["aicc", "aic", "bic"] = "aicc",
    stepwise: bool = True,
    nmodels: int = 94,
    trace: bool = False,
    approximation: bool | None = None,
    method: Method = "CSS-ML",
    truncate: Unsupported = None,
    xreg: RValue | None = None,
    test: UnitRootTest = "kpss",
    test_args: Unsupported = None,
    seasonal_test: SeasonalTest = "seas",
    seasonal_test_args: Unsupported = None,
    allowdrift: bool = True,
    allowmean: bool = True,
    lambda_: RValue | None = None,
    biasadj: bool = False,
    parallel: bool = False,
    num_cores: int | None = 2,
    x: RValue | None = None,
) -> List:
    """Choose the differences by tests, and the other orders by an information criterion."""
    del num_cores  # the models are fitted in turn
    if seasonal_test != "seas":
        raise unsupported_argument("auto.arima", "seasonal.test", seasonal_test)
    if method == "CSS":
        raise unsupported_argument("auto.arima", "method", method)
    if stepwise and parallel:
        ctx.warn(
            "Parallel computer is only implemented when stepwise=FALSE, "
            "the model will be fit in serial."
        )
    if y is None and x is None:
        raise RError('argument "y" is missing, with no default')
    series, values = series_of(ctx, y.force() if y and x is None else x or NULL)
    name, scale = deparse_line(y.expr) if y else "", Scale.chosen(lambda_, biasadj, series)
    values, given = scale.forward(values), numeric_regressors(ctx, xreg, len(values))
    frequency, count = Clock.of(series).period, int(np.isfinite(values).sum())
    wanted, period = (0, 0) if stationary else (d, D), frequency if seasonal else 1
    base = selection.chosen_differences(values, given.columns, period, wanted, (max_d, max_D), test)
    if base.D > 1:
        ctx.warn(
            "Having more than one seasonal differences is not recommended. "
            "Please consider using only one seasonal difference."
        )
    elif base.d + base.D > 2:
        ctx.warn(
            "Having 3 or more differencing operations is not recommended. "
            "Please consider reducing the total number of differences."
        )
    constant = (allowmean, allowdrift, False)[min(base.d + base.D, 2)]
    trials = _Trials(
        values,
        given,
        base,
        ic if count > 3 else "aic",
        method,
        ctx.write if trace else lambda text: None,
    )
    changes = base.differenced(values)
    if not given.names and is_constant(changes := changes[~np.isnan(changes)]):
        regressors = trials.regressors(Candidate(0, 0, 0, 0, constant))
        fixed = np.full(len(regressors.names), changes.mean() / (base.lost or 1))
        fit = fit_arima(values, regressors.columns, base, fixed=fixed)
        return arima_object(site, name, series, scale, fit, regressors, fixed, "ML")
    most, starts = (max_p, max_q, max_P, max_Q), (start_p, start_q, start_P, start_Q)
    start, limits = selection.search_range(starts, most, constant, count, period)
    if len(values) > 150 or frequency > 12 if approximation is None else approximation:
        trials.be_rough()
    if stepwise:
        scores = selection.stepwise_scores(trials.score, start, limits, nmodels)
    else:
        scores = selection.exhaustive_scores(trials.score, limits, max_order)
        trials.trace("\n\n")
    best = trials.winner(scores)
    fit, regressors = trials.fits[best], trials.regressors(best)
    return arima_object(
        site, name, series, scale, fit, regressors, fit.coefficients * np.nan, method
    )
