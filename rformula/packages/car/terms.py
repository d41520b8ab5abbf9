"""``vif``, ``Anova`` and ``hccm``."""

from typing import Any, Literal, cast

import numpy as np

from rformula.formula.terms import Terms
from rformula.models.glm.fit import GlmFit
from rformula.models.linear.anova_table import (
    AnovaTable,
    chi_squared_p_values,
    f_p_values,
    with_na_last,
)
from rformula.models.linear.fit import LinearFit
from rformula.models.linear.robust_covariance import Scores
from rformula.models.linear.term_tests import (
    deviance_change,
    term_tests,
    variance_inflation,
    wald_sums,
    wald_test,
)
from rformula.models.lm.fit import LmFit
from rformula.packages.MASS.ordinal import OrdinalFit
from rformula.runtime.binding import Unread, Unsupported, r_function, unsupported_argument
from rformula.runtime.conversion import choose
from rformula.syntax.deparser import deparse, deparse_line
from rformula.values import (
    NA_REAL,
    Array,
    Context,
    Function,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    from_array,
    to_value,
    unwrap,
)

Correction = Literal["hc3", "hc0", "hc1", "hc2", "hc4"]
_ALIASED = "there are aliased coefficients in the model"


def require_full_rank(fit: LinearFit) -> None:
    if fit.aliased.any():
        names = [fit.coefficient_names[place] for place in np.flatnonzero(fit.aliased)]
        raise RError(_ALIASED, hint=f"They are: {', '.join(names)}. See alias().")


@r_function("vif", generic=True)
def vif(
    ctx: Context, mod: LinearFit, type: Literal["terms", "predictor"] = "terms", *, _: Unread
) -> Vector:
    """By how much collinearity inflates the variance of each term's coefficients."""
    if type == "predictor":
        raise unsupported_argument("vif", "type", type)
    labels = mod.terms.labels
    if isinstance(mod, LmFit):
        mod.require_one_response("vif")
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


@r_function("hccm")
def hccm(model: LmFit, type: Correction = "hc3") -> Vector:
    """The covariance of the coefficients when the errors' variances differ."""
    scores = Scores(model)
    if rows := scores.decisive_rows:
        raise RError(
            "hatvalues (leverages) equal to or very close to 1 for the following cases:\n"
            + ", ".join(rows)
        )
    meat = scores.heteroscedastic_meat(cast(Any, type.upper()))
    return from_array(scores.covariance(meat), model.kept_names, model.kept_names)


def given_covariance(
    ctx: Context, model: RValue, vcov: RValue | None, white_adjust: RValue | None
) -> Array | None:
    """From car's two ways of naming another covariance than the model's own."""
    if isinstance(white_adjust, Logical):
        white_adjust = to_value("hc3") if white_adjust.is_true().any() else None
    if white_adjust is not None:
        vcov = ctx.call("hccm", model, white_adjust)
    given = ctx.call(vcov, model) if isinstance(vcov, Function) else vcov
    return None if given is None else as_double(given).shaped()


def _kind(type: RValue | str) -> str:
    chosen = choose(as_character(to_value(type)), ("II", "III", "2", "3"), "type")
    return {"2": "II", "3": "III"}.get(chosen, chosen)


def _deviance_heading(kind: str, terms: Terms) -> list[str]:
    title = f"Analysis of Deviance Table (Type {kind} tests)\n"
    return [title, *(f"Response: {line}" for line in deparse(terms.variables[0]))]


def _wald_table(fit: LinearFit, kind: str, covariance: Array, as_f: bool) -> AnovaTable:
    require_full_rank(fit)
    tests = term_tests(fit.terms, fit.coding, kind == "III", kind == "III")
    df = np.array([len(test.own) for test in tests], float)
    statistics = np.array([wald_test(fit, test, covariance) for test in tests])
    rows = [test.label for test in tests]
    heading = _deviance_heading(kind, fit.terms)
    if not as_f:
        columns = {
            "Df": df,
            "Chisq": statistics,
            "Pr(>Chisq)": chi_squared_p_values(statistics, df),
        }
        return AnovaTable(rows, columns, heading)
    columns = {"Df": np.append(df, fit.df_residual), "F": with_na_last(statistics / df)}
    columns["Pr(>F)"] = with_na_last(f_p_values(statistics / df, df, fit.df_residual))
    return AnovaTable([*rows, "Residuals"], columns, heading)


@r_function("Anova", generic=True, rename={"vcov_": "vcov."}, lacks=("error", "error.estimate"))
def anova(
    ctx: Context,
    mod: RValue,
    type: RValue | None = None,
    test_statistic: Literal["LR", "Wald", "F"] = "LR",
    vcov_: Promise | None = None,
    singular_ok: bool | None = None,
    error_df: Unsupported = None,
    white_adjust: RValue | None = None,
    *,
    _: Unread,
) -> RValue:
    """Test each term after the others: all that do not contain it (type II), or all (III)."""
    fit = unwrap(mod, LinearFit)
    if isinstance(type, List):  # the second argument for an lm
        raise unsupported_argument("Anova", "error")
    kind = _kind("II" if type is None else type)
    if isinstance(fit, LmFit):
        fit.require_one_response("Anova")
        if not fit.df_residual:
            raise RError("residual df = 0")
    if not (kind == "II" if singular_ok is None else singular_ok):
        require_full_rank(fit)
    elif fit.aliased.any() and kind == "III":
        raise UnsupportedError("rformula's Anova() has no type III tests with aliased coefficients")
    elif fit.aliased.any() and isinstance(fit, LmFit):
        ctx.message(
            "Note: model has aliased coefficients\n"
            "      sums of squares computed by model comparison"
        )
    if not fit.terms.terms:
        ctx.warn("the model contains only an intercept: Type III test substituted")
        kind = "III"
    covariance = given_covariance(ctx, mod, vcov_.force() if vcov_ else None, white_adjust)
    if covariance is not None:
        if not isinstance(fit, LmFit) and test_statistic != "Wald":
            raise unsupported_argument("Anova", "vcov.")
        ctx.message(
            f"Coefficient covariances computed by {deparse_line(vcov_.expr) if vcov_ else 'hccm()'}"
        )
        return _wald_table(fit, kind, covariance, isinstance(fit, LmFit)).as_r()
    return _comparison_table(ctx, fit, kind, test_statistic).as_r()


def _comparison_table(ctx: Context, fit: LinearFit, kind: str, test_statistic: str) -> AnovaTable:
    is_wald = isinstance(fit, LmFit) or test_statistic == "Wald"
    tests = term_tests(fit.terms, fit.coding, kind == "III", kind == "III" and is_wald)
    sums = [wald_sums(fit, test) if is_wald else deviance_change(ctx, fit, test) for test in tests]
    df, squares = np.array(sums, float).reshape(-1, 2).T
    squares = np.where(df > 0, squares, NA_REAL)
    rows = [test.label for test in tests]
    heading = _deviance_heading(kind, fit.terms)
    if isinstance(fit, LmFit):
        columns = _f_columns(squares, df, fit.deviance, fit.df_residual)
        heading[0] = f"Anova Table (Type {kind} tests)\n"
    elif isinstance(fit, GlmFit) and test_statistic == "F":
        pearson = fit.residuals_of("pearson")
        columns = _f_columns(squares, df, np.nansum(pearson**2), fit.df_residual)
        heading.append("Error estimate based on Pearson residuals \n")
    else:
        statistics = squares / fit.dispersion
        columns = {"Df": df, "Chisq": statistics} if is_wald else {"LR Chisq": statistics, "Df": df}
        columns["Pr(>Chisq)"] = chi_squared_p_values(statistics, df)
    return AnovaTable(rows + ["Residuals"] * ("Sum Sq" in columns), columns, heading)


@r_function("Anova.polr")
def anova_polr(mod: OrdinalFit, type: str = "II", *, _: Unread) -> RValue:
    terms, kind = mod.frame.terms, _kind(type)
    if mod.model.method != "logistic" and len(terms.terms) > 1:  # car compares unlike links
        raise UnsupportedError("rformula's Anova() takes a polr fit only with the logistic link")
    tests = term_tests(terms, mod.coding, kind == "III", False)
    df = np.array([len(test.own) for test in tests], float)
    changes = np.array(
        [
            mod.deviance_on(test.others) - mod.deviance_on(np.union1d(test.others, test.own))
            for test in tests
        ]
    )
    columns = {"LR Chisq": changes, "Df": df, "Pr(>Chisq)": chi_squared_p_values(changes, df)}
    return AnovaTable(
        [test.label for test in tests], columns, _deviance_heading(kind, terms)
    ).as_r()
