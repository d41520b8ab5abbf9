"""``grangertest``."""

import numpy as np

from rformula.formula.variables import Scope, usable_data
from rformula.models.linear.anova_table import AnovaTable, f_p_values, with_na_first
from rformula.models.linear.residual_tests import granger
from rformula.runtime.binding import CallSite, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import Call, Context, Promise, RValue, UnsupportedError, as_double


@r_function("grangertest")
def grangertest(
    ctx: Context,
    site: CallSite,
    x: Promise,
    y: Promise | None = None,
    order: int = 1,
    *,
    data: RValue | None = None,
) -> RValue:
    """Whether the past of x helps to predict y, given y's own. Also takes y ~ x."""
    if isinstance(formula := x.force(), Call) and len(formula.args) == 2:
        scope = Scope(ctx, usable_data(ctx, y.force() if y else data), site.env)
        written, series = formula.args, [scope.evaluate(side) for side in formula.args]
    elif y is None:
        raise UnsupportedError("rformula's grangertest() takes two series, or a formula y ~ x")
    else:
        written, series = (y.expr, x.expr), [y.force(), x.force()]
    effect, cause = (as_double(each).data for each in series)
    times = {tuple(as_double(tsp).data) for each in series if (tsp := each.attr("tsp"))}
    if len(effect) != len(cause) or len(times) > 1:
        raise UnsupportedError("rformula's grangertest() takes two series over the same times")
    narrow, wide = granger(effect, cause, order)
    ratio = with_na_first([narrow.f_ratio(wide)])
    columns = {"Res.Df": np.array([wide.df, narrow.df], float), "Df": with_na_first([-order])}
    columns |= {"F": ratio, "Pr(>F)": f_p_values(ratio, order, wide.df)}
    first, second = map(deparse_line, written)
    own = f"{first} ~ Lags({first}, 1:{order})"
    models = f"Model 1: {own} + Lags({second}, 1:{order})\nModel 2: {own}"
    return AnovaTable(None, columns, ["Granger causality test\n", models]).as_r()
