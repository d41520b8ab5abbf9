"""``vif`` and ``Anova``."""

from typing import Literal

import numpy as np

from rformula.models.linear.anova_table import (
    AnovaTable,
    chi_squared_p_values,
    f_p_values,
    with_na_last,
)
from rformula.models.linear.fit import LinearFit
from rformula.models.linear.term_tests import (
    deviance_change,
    term_tests,
    variance_inflation,
    wald_sums,
)
from rformula.models.lm.fit import LmFit
from rformula.runtime.binding import r_function
from rformula.values import (
    NA_REAL,
    Array,
    Context,
    RError,
    RValue,
    Vector,
    as_double,
    from_array,
    unwrap,
)

_ALIASED = "there are aliased coefficients in the model"


def require_full_rank(fit: LinearFit) -> None:
    if fit.aliased.any():
        names = [fit.coefficient_names[place] for place in np.flatnonzero(fit.aliased)]
        raise RError(_ALIASED, hint=f"They are: {', '.join(names)}. See alias().")


@r_function("vif", generic=True)
def vif(ctx: Context, mod: LinearFit, type: Literal["terms"] = "terms") -> Vector:
    """By how much collinearity inflates the variance of each term's coefficients."""
    labels = mod.terms.labels
    if isinstance(mod, LmFit) and any(len(term) > 1 for term in mod.terms.terms):
        ctx.message(
            "there are higher-order terms (interactions) in this model\n"
            "consider setting type = 'predictor'; see ?vif"
        )
    require_full_rank(mod)
    if not mod.terms.intercept:
        ctx.warn("No intercept: vifs may not be sensible.")
    if len(labels) < 2:
        raise RError("model contains fewer than 2 terms")
    factors, df = variance_inflation(mod)
    if (df == 1).all():
        return from_array(factors, labels)
    table = np.column_stack([factors, df, factors ** (1 / (2 * df))])
    return from_array(table, labels, ["GVIF", "Df", "GVIF^(1/(2*Df))"])


def _f_columns(squares: Array, df: Array, residual: float, residual_df: int) -> dict[str, Array]:
    ratios = np.where(df > 0, squares / df / (residual / residual_df), NA_REAL)
    return {
        "Sum Sq": np.append(squares, residual),
        "Df": np.append(df, residual_df),
        "F value": with_na_last(ratios),
        "Pr(>F)": with_na_last(f_p_values(ratios, df, residual_df)),
    }


@r_function("Anova", generic=True)
def anova(
    ctx: Context,
    mod: RValue,
    *,
    type: str = "II",
    test_statistic: Literal["LR", "Wald", "F"] = "LR",
    singular_ok: bool | None = None,
) -> RValue:
    """Test each term after the others: all that do not contain it (type II), or all (III)."""
    fit = unwrap(mod, LinearFit)
    kind = {"2": "II", "II": "II", "3": "III", "III": "III"}.get(type)
    if kind is None:
        raise RError(
            "'arg' should be one of \u2018II\u2019, \u2018III\u2019, \u20182\u2019, \u20183\u2019"
        )
    if isinstance(fit, LmFit):
        fit.require_one_response("Anova")
        if not fit.df_residual:
            raise RError("residual df = 0")
    if not (kind == "II" if singular_ok is None else singular_ok):
        require_full_rank(fit)
    elif fit.aliased.any() and isinstance(fit, LmFit):
        ctx.message(
            "Note: model has aliased coefficients\n"
            "      sums of squares computed by model comparison"
        )
    if not fit.terms.terms:
        ctx.warn("the model contains only an intercept: Type III test substituted")
        kind = "III"
    is_wald = isinstance(fit, LmFit) or test_statistic == "Wald"
    tests = term_tests(fit, kind == "III", kind == "III" and is_wald)
    sums = [wald_sums(fit, test) if is_wald else deviance_change(ctx, fit, test) for test in tests]
    df, squares = np.array(sums, float).reshape(-1, 2).T
    squares = np.where(df > 0, squares, NA_REAL)
    rows = [test.label for test in tests]
    title = "Anova Table" if isinstance(fit, LmFit) else "Analysis of Deviance Table"
    heading = [f"{title} (Type {kind} tests)\n", f"Response: {fit.terms.variable_names[0]}"]
    if isinstance(fit, LmFit):
        columns = _f_columns(squares, df, fit.deviance, fit.df_residual)
    elif test_statistic == "F":
        pearson = as_double(ctx.call("residuals", mod, type="pearson")).data
        columns = _f_columns(squares, df, np.nansum(pearson**2), fit.df_residual)
        heading.append("Error estimate based on Pearson residuals \n")
    else:
        statistics = squares / fit.dispersion
        columns = {"Df": df, "Chisq": statistics} if is_wald else {"LR Chisq": statistics, "Df": df}
        columns["Pr(>Chisq)"] = chi_squared_p_values(statistics, df)
    return AnovaTable(rows + ["Residuals"] * ("Sum Sq" in columns), columns, heading).as_r()
