"""The methods of a model that ets, ses, holt or hw fitted."""

import numpy as np

from rformula.models.smoothing.fitting import UNUSED
from rformula.models.smoothing.model import Outlook
from rformula.packages.forecast.objects import (
    USUAL_LEVELS,
    forecast_fields,
    horizon_of,
    make_forecast,
    numbers_in,
    percent_levels,
    refuse_simulation,
)
from rformula.packages.forecast.scales import OF_MODEL, Scale
from rformula.packages.forecast.smoothing import form_of, whole_period
from rformula.printing.reports.forecasts import named_numbers, print_smoothing_model
from rformula.runtime.binding import Unread, Unsupported, r_function
from rformula.values import NULL, Context, List, RValue, as_double
from rformula.values.boxing import classed
from rformula.values.indexing.extraction import field


@r_function("forecast.ets", "predict.ets")
def forecast_ets(
    object: List,
    h: int | None = None,
    level: list[float] = USUAL_LEVELS,
    fan: bool = False,
    simulate: bool = False,
    bootstrap: bool = False,
    innov: Unsupported = None,
    npaths: Unsupported = None,
    PI: bool = True,
    lambda_: RValue = OF_MODEL,
    biasadj: bool | None = None,
    *,
    _: Unread,
) -> List:
    refuse_simulation(simulate, bootstrap)
    series, form = field(object, "x"), form_of(object)
    trend, season = form.trend, form.season
    given, state = named_numbers(object.get("par")), as_double(field(object, "states")).shaped()[-1]
    values = UNUSED | {name: given[name] for name in form.parameters}
    outlook = Outlook(
        form,
        values["alpha"],
        values["beta"],
        values["gamma"],
        values["phi"],
        state[0],
        state[1] if trend != "N" else 0.0,
        state[1 + (trend != "N") :] if season != "N" else np.zeros(1),
        numbers_in(object, "sigma2")[0],
    )
    moments = outlook.means_and_variances(horizon_of(h, whole_period(series)))
    fields = forecast_fields(
        series, moments, sorted(percent_levels(level, fan)), Scale.of(object, lambda_, biasadj)
    )
    order = "model mean level x upper lower" if PI else "model mean x"
    return make_forecast(
        dict(object.items()) | fields | {"model": object}, order + " fitted method series residuals"
    )


@r_function("print.ets", visibility="invisible")
def print_ets(ctx: Context, x: List) -> List:
    print_smoothing_model(ctx, x, form_of(x).parameters)
    return x


@r_function("coef.ets")
def ets_coefficients(object: List) -> RValue | None:
    return object.get("par")


@r_function("logLik.ets")
def ets_likelihood(object: List) -> RValue:
    attributes = {"df": len(numbers_in(object, "par")) + 1.0, "class": "logLik"}
    return (object.get("loglik") or NULL).with_attributes(dict(classed(attributes, []).items()))


@r_function("as.character.ets")
def ets_name(x: List) -> RValue:
    return field(x, "method")


@r_function("nobs.ets")
def ets_count(object: List) -> int:
    return len(field(object, "x"))


@r_function("fitted.ets")
def ets_fitted(object: List) -> RValue:
    return field(object, "fitted")
