"""``linearHypothesis``, ``ncvTest`` and ``outlierTest``."""

from typing import Literal

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.models.linear.anova_table import (
    AnovaTable,
    chi_squared_p_values,
    f_p_values,
    t_p_values,
    with_na_first,
)
from rformula.models.linear.equations import equation_text, read_equation
from rformula.models.linear.fit import LinearFit
from rformula.models.linear.least_squares import least_squares
from rformula.models.linear.term_tests import wald_statistic
from rformula.models.lm.fit import LmFit
from rformula.models.step.search import formula_lines
from rformula.packages.car.terms import given_covariance, require_full_rank
from rformula.packages.stats.linear.step import data_of
from rformula.printing.text import lines_text
from rformula.runtime.binding import Interpreter, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NA_REAL,
    NULL,
    Atomic,
    Call,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_character,
    as_double,
    as_logical,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field
from rformula.values.text.number_text import number_text


@r_function("linearHypothesis", "lht", rename={"vcov_": "vcov."})
def linear_hypothesis(
    ctx: Context,
    model: RValue,
    hypothesis_matrix: RValue,
    rhs: Double | None = None,
    test: Literal["F", "Chisq"] | None = None,
    vcov_: RValue | None = None,
    white_adjust: RValue | None = None,
) -> RValue:
    """Wald's test of linear equations in the coefficients, given as text or as a matrix."""
    fit = unwrap(model, LinearFit)
    require_full_rank(fit)
    names, is_linear = fit.coefficient_names, isinstance(fit, LmFit)
    if isinstance(fit, LmFit):
        fit.require_one_response("linearHypothesis")
    if (
        not isinstance(hypothesis_matrix, Atomic)
        or hypothesis_matrix.inherits("factor")
        or not len(hypothesis_matrix)
        or hypothesis_matrix.is_na().any()
    ):
        raise RError("the hypothesis must be equations or a matrix, with nothing missing")
    if isinstance(hypothesis_matrix, Character):
        equations = np.array([read_equation(text, names) for text in hypothesis_matrix.data])
        rows, constants = equations[:, :-1], equations[:, -1]
    else:
        rows = np.atleast_2d(as_double(hypothesis_matrix).shaped())
        constants = np.zeros(len(rows))
    constants = np.resize(rhs.data, len(rows)) if rhs else constants
    if rows.shape[1] != fit.coefficients.size:
        raise RError("non-conformable arguments", hint=f"The model has {len(names)} coefficients.")
    given = given_covariance(ctx, model, vcov_, white_adjust)
    covariance = fit.covariance() if given is None else given
    statistic, df = wald_statistic(fit.coefficients, covariance, rows, constants), len(rows)
    columns = {"Res.Df": np.array([fit.df_residual + df, fit.df_residual], float)}
    if is_linear and given is None:
        change = statistic * fit.dispersion
        columns |= {"RSS": fit.deviance + np.array([change, 0]), "Df": with_na_first([df])}
        columns["Sum of Sq"] = with_na_first([change])
    columns["Df"] = with_na_first([df])
    if (test or ("F" if is_linear else "Chisq")) == "F":
        ratios = with_na_first([statistic / df])
        columns |= {"F": ratios, "Pr(>F)": f_p_values(ratios, df, fit.df_residual)}
    else:
        statistics = with_na_first([statistic])
        columns |= {"Chisq": statistics, "Pr(>Chisq)": chi_squared_p_values(statistics, df)}
    texts = [equation_text(*pair, names) for pair in zip(rows, constants, strict=True)]
    involved = "".join(names[place] for place in np.flatnonzero(rows.any(axis=0)))
    if not isinstance(hypothesis_matrix, Character) and set("+-*/") & set(involved):
        texts = [""]  # car spells out no matrix whose names could be read as arithmetic
    models = "Model 1: restricted model\nModel 2: " + "\n".join(formula_lines(fit.terms))
    note = "\nNote: Coefficient covariance matrix supplied.\n" * (given is not None)
    table = AnovaTable(["1", "2"], columns, ["\nLinear hypothesis test:", *texts, "", models, note])
    labels = hypothesis_matrix.to_list() if isinstance(hypothesis_matrix, Character) else None
    value = from_array((rows @ fit.coefficients - constants)[:, None], labels, None)
    spread = from_array(rows @ covariance @ rows.T, labels, labels)
    return table.as_r().with_attr("value", value).with_attr("vcov", spread)


@r_function("ncvTest")
def ncv_test(interpreter: Interpreter, model: LmFit, var_formula: Call | None = None) -> List:
    """The score test of a variance that changes with the fitted values, or with other terms."""
    model.require_one_response("ncvTest")
    design = np.column_stack([np.ones(model.frame.size), model.fitted])
    if var_formula is not None:
        frame = model_frame(interpreter, var_formula, data_of(interpreter, model), None, "na.pass")
        design = learn_coding(interpreter, frame, intercept=True).matrix(frame)
        own = {label: place for place, label in enumerate(frame.row_labels.data)}
        rows = np.array([own.get(label, -1) for label in model.frame.row_labels.data])
        design = design[rows]
        if (rows < 0).any() or np.isnan(design).any():
            raise UnsupportedError("ncvTest needs the variance terms on every row of the model")
    squares = np.square(model.deviance_residuals)
    auxiliary = least_squares(design, squares / squares.mean())
    statistic, df = np.square(auxiliary.effects[1:]).sum() / 2, auxiliary.rank - 1
    fields = {
        "formula": var_formula or Call.to("~", Symbol("fitted.values")),
        "formula.name": "Variance",
        "ChiSquare": statistic,
        "Df": float(df),
        "p": chi_squared_p_values(statistic, df),
        "test": "Non-constant Variance Score Test",
    }
    return List.named({name: to_value(value) for name, value in fields.items()}, ["chisqTest"])


@r_function("print.chisqTest", visibility="invisible")
def print_chisq_test(ctx: Context, x: List) -> RValue:
    test, name, statistic, df, p = (
        as_character(ctx.call(function, field(x, part))).data[0]
        for function, part in zip(
            ["format"] * 4 + ["format.pval"],
            ("test", "formula.name", "ChiSquare", "Df", "p"),
            strict=True,
        )
    )
    formula = field(x, "formula")
    terms = deparse_line(formula.args[-1]) if isinstance(formula, Call) else ""
    lines = [f"{test} ", f"{name} formula: ~ {terms} "]
    ctx.write(lines_text([*lines, f"Chisquare = {statistic}, Df = {df}, p = {p}"]))
    return x


@r_function("outlierTest")
def outlier_test(
    ctx: Context, model: RValue, cutoff: float = 0.05, n_max: float = 10, order: bool = True
) -> List:
    """The studentised residuals that are too large even after Bonferroni's correction."""
    fit, residuals = unwrap(model, LinearFit), as_double(ctx.call("rstudent", model))
    present = ~residuals.is_na()
    if not present.any():
        raise RError("the model has too few residual degrees of freedom to test for outliers")
    values, labels = residuals.data[present], np.array(residuals.names, object)[present]
    p = t_p_values(values, np.inf if model.classes[0] == "glm" else fit.df_residual - 1)
    adjusted = p * len(p)
    places = np.argsort(adjusted, kind="stable") if order else np.arange(len(p))
    places = places[adjusted[places] <= cutoff][: int(min(n_max, len(p)))]
    is_significant = bool(len(places))
    places = places if is_significant else np.array([np.abs(values).argmax()])
    parts = {"rstudent": values, "p": p, "bonf.p": np.where(adjusted > 1, NA_REAL, adjusted)}
    fields = {name: from_array(part[places], labels[places]) for name, part in parts.items()}
    verdict = {"signif": to_value(is_significant), "cutoff": to_value(cutoff)}
    return List.named({**fields, **verdict}, ["outlierTest"])


@r_function("print.outlierTest", visibility="invisible")
def print_outlier_test(ctx: Context, x: List, digits: int = 5) -> RValue:
    if not as_logical(field(x, "signif")).is_true().all():
        cutoff = number_text(as_double(field(x, "cutoff")).data[0], 7)
        ctx.write(f"No Studentized residuals with Bonferroni p < {cutoff}\nLargest |rstudent|:\n")
    residuals = as_double(field(x, "rstudent"))
    columns = {
        "rstudent": residuals.bare(),
        "unadjusted p-value": as_double(ctx.call("signif", field(x, "p"), digits)).bare(),
        "Bonferroni p": as_double(ctx.call("signif", field(x, "bonf.p"), digits)).bare(),
    }
    ctx.call("print", make_frame(columns, residuals.names_vector or NULL))
    return x
