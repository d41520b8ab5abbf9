"""PP.test."""

import numpy as np

from rformula.packages.stats.hypothesis.samples import htest, label
from rformula.runtime.binding import r_function
from rformula.statistics.hypothesis.result import labelled
from rformula.statistics.series import stationarity
from rformula.values import Array, List, Promise, RError, UnsupportedError
from rformula.values.series import single_series


def whole_series(x: Promise, at_gaps: type[RError] = RError) -> Array:
    """``at_gaps`` is a refusal for the tests that have a result in R."""
    values = single_series(x.force(), "x is not a vector or univariate time series")
    if not np.isfinite(values).all():
        raise at_gaps("NAs in x")
    return values


@r_function("PP.test")
def pp_test(x: Promise, lshort: bool = True) -> List:
    """The test of Phillips and Perron that a series has a unit root."""
    values = whole_series(x, UnsupportedError)
    lags = stationarity.truncation_lag(len(values) - 1, lshort)
    statistic, chance = stationarity.phillips_perron(values, lags, of_coefficient=False)
    fields = {
        "statistic": labelled("Dickey-Fuller", statistic),
        "parameter": labelled("Truncation lag parameter", float(lags)),
        "p.value": chance,
        "method": "Phillips-Perron Unit Root Test",
    }
    return htest(fields, label(x))
