"""``durbinWatsonTest``."""

from typing import Literal

import numpy as np

from rformula.models.linear.fit import LinearFit
from rformula.models.linear.residual_tests import lagged_statistics
from rformula.models.lm.fit import LmFit
from rformula.runtime.binding import r_function
from rformula.values import (
    Context,
    List,
    Number,
    RError,
    RValue,
    as_character,
    as_double,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.indexing.extraction import field
from rformula.values.sequences import check_length


@r_function("durbinWatsonTest", "dwt")
def durbin_watson_test(
    ctx: Context,
    model: RValue,
    max_lag: int = 1,
    *,
    reps: int = 1000,
    alternative: Literal["two.sided", "positive", "negative"] = "two.sided",
) -> RValue:
    """Durbin and Watson's statistics, with p-values from resampled residuals."""
    if isinstance(model, Number):
        return from_array(lagged_statistics(as_double(model).data, max_lag))
    fit, errors = unwrap(model, LinearFit), as_double(ctx.call("residuals", model)).data
    if isinstance(fit, LmFit):
        fit.require_one_response("durbinWatsonTest")
    alternative, size = alternative if max_lag == 1 else "two.sided", len(errors)  # as in car
    observed = lagged_statistics(errors, max_lag)
    if reps < 1:
        raise RError("'reps' must be at least 1")
    check_length(size * reps)
    drawn = errors[ctx.random.indices(size, size * reps).reshape(reps, size)]
    drawn += as_double(ctx.call("fitted", model)).data
    basis = np.linalg.qr(fit.design()[:, fit.solution.kept])[0]
    simulated = lagged_statistics(drawn - drawn @ basis @ basis.T, max_lag)
    above = (simulated > observed[:, None]).mean(axis=1)
    p = {"two.sided": 2 * np.minimum(above, 1 - above), "positive": 1 - above, "negative": above}
    lagged = np.array([errors[lag:] @ errors[:-lag] for lag in range(1, max_lag + 1)])
    fields = {
        "r": lagged / (errors @ errors),
        "dw": observed,
        "p": p[alternative],
        "alternative": alternative,
    }
    return List.named({name: to_value(v) for name, v in fields.items()}, ["durbinWatsonTest"])


@r_function("print.durbinWatsonTest", visibility="invisible")
def print_durbin_watson(ctx: Context, x: List) -> RValue:
    columns = [as_double(field(x, name)).data for name in ("r", "dw", "p")]
    count, headings = len(columns[0]), ["lag", "Autocorrelation", "D-W Statistic", "p-value"]
    table = np.column_stack([np.arange(1, count + 1), *columns])
    ctx.call("print", from_array(table, [""] * count, headings))
    relation = {"two.sided": "!=", "positive": ">", "negative": "<"}
    sign = relation[as_character(field(x, "alternative")).data[0]]
    ctx.write(f" Alternative hypothesis: rho{'[lag]' * (count > 1)} {sign} 0\n")
    return x
