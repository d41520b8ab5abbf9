"""The tests of a linear model's errors. Each takes a fit, or a formula and data."""

from typing import Literal

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import ModelFrame, model_frame
from rformula.formula.language import as_formula
from rformula.models.glm.fit import GlmFit
from rformula.models.linear import residual_tests
from rformula.models.linear.anova_table import t_p_values
from rformula.models.linear.fit import LinearFit
from rformula.models.linear.residual_tests import Sample
from rformula.runtime.binding import Unsupported, r_function, unsupported_argument
from rformula.statistics.distributions.continuous import CHI_SQUARED, F_RATIO
from rformula.statistics.hypothesis.result import Fields, labelled, p_value, sided
from rformula.syntax.deparser import deparse
from rformula.values import (
    Array,
    Call,
    Character,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    to_value,
    unwrap,
)
from rformula.values.factors import is_factor

Direction = Literal["greater", "two.sided", "less"]


def _design(ctx: Context, frame: ModelFrame) -> Array:
    return learn_coding(ctx, frame).matrix(frame)


def _weighted_sample(
    ctx: Context, model: Promise, data: RValue | None
) -> tuple[Sample, Array | None]:
    if isinstance(given := model.force(), Call):
        frame = model_frame(ctx, as_formula(given, ctx.global_env), data)
        design = _design(ctx, frame)
    else:
        fit = unwrap(given, LinearFit)
        frame, design = fit.frame, fit.design()
        if isinstance(fit, GlmFit):  # with a factor or counts as shares of success
            return Sample(design, fit.problem.response.y), frame.weights
    if frame.response is None or len(frame.response) != frame.size:
        raise RError("the model must have one response")
    if is_factor(frame.response):
        raise RError("the response must be numeric, not a factor")
    return Sample(design, as_double(frame.response).data), frame.weights


def _sample(
    ctx: Context, model: Promise, data: RValue | None, order_by: RValue | None = None
) -> Sample:
    sample, weights = _weighted_sample(ctx, model, data)
    if weights is not None and not (weights == 1).all():
        raise UnsupportedError("weighted regressions are not supported")
    if order_by is None:
        return sample
    if isinstance(order_by, Call):
        order_by = Double(_design(ctx, model_frame(ctx, order_by, data))[:, -1])
    if len(order_by) != len(sample.y):
        raise RError("'order.by' must have a value for each observation of the model")
    return sample.take(as_double(ctx.call("order", order_by)).data.astype(int) - 1)


def _test(model: Promise, fields: Fields) -> List:
    values = {name: to_value(value) for name, value in fields.items()}
    return List.named({**values, "data.name": to_value(deparse(model.expr))}, ["htest"])


def _f_fields(name: str, ratio: float, first: int, second: int, method: str) -> Fields:
    return {
        "statistic": labelled(name, ratio),
        "parameter": Double.of([first, second], ["df1", "df2"]),
        "method": method,
    }


def _nested_test(name: str, narrow: Sample, wide: Sample, method: str) -> Fields:
    test = narrow.f_ratio(wide), narrow.df - wide.df, wide.df
    return _f_fields(name, *test, method) | {"p.value": F_RATIO.p(*test, lower=False)}


def _chi_squared_fields(name: str, statistic: float, df: int, method: str) -> Fields:
    return {
        "statistic": labelled(name, statistic),
        "parameter": labelled("df", float(df)),
        "method": method,
        "p.value": CHI_SQUARED.p(statistic, df, lower=False),
    }


@r_function("bptest")
def bptest(
    ctx: Context,
    formula: Promise,
    varformula: Call | None = None,
    studentize: bool = True,
    data: RValue | None = None,
) -> List:
    """Breusch and Pagan's test of a variance that changes with the terms."""
    sample, weights = _weighted_sample(ctx, formula, data)
    if formula.force().inherits("glm"):
        weights = unwrap(formula.force(), GlmFit).problem.response.weights
    terms = _design(ctx, model_frame(ctx, varformula, data)) if varformula else sample.x
    if len(terms) != len(sample.y):
        raise UnsupportedError("bptest needs the variance terms on exactly the model's rows")
    if terms.shape[1] < 2:
        raise RError(
            "the auxiliary variance regression requires at least an intercept and a regressor"
        )
    method = "studentized " * studentize + "Breusch-Pagan test"
    statistic, df = residual_tests.breusch_pagan(sample, terms, studentize, weights)
    fields = _chi_squared_fields("BP", statistic, df, method)
    return _test(formula, fields | {"p.value": labelled("BP", fields["p.value"])})


@r_function("dwtest")
def dwtest(
    ctx: Context,
    formula: Promise,
    order_by: RValue | None = None,
    alternative: Direction = "greater",
    iterations: Unsupported = None,
    exact: bool | None = None,
    tol: Unsupported = None,
    data: RValue | None = None,
) -> List:
    """Durbin and Watson's test of errors that are correlated with their neighbours."""
    sample = _sample(ctx, formula, data, order_by)
    if sample.solution.rank < sample.solution.width:
        raise UnsupportedError("rformula's dwtest() does not support aliased coefficients")
    is_exact = len(sample.y) < 100 if exact is None else exact
    statistic, smaller, larger = residual_tests.durbin_watson(sample, is_exact)
    relation = "not" if alternative == "two.sided" else f"{alternative} than"
    fields = {
        "statistic": labelled("DW", statistic),
        "method": "Durbin-Watson test",
        "alternative": f"true autocorrelation is {relation} 0",
        "p.value": sided(alternative, larger, smaller),
    }
    return _test(formula, fields)


@r_function("gqtest")
def gqtest(
    ctx: Context,
    formula: Promise,
    point: float = 0.5,
    fraction: float = 0,
    alternative: Direction = "greater",
    order_by: RValue | None = None,
    data: RValue | None = None,
) -> List:
    """Goldfeld and Quandt's comparison of the variances in the early and the late rows."""
    sample = _sample(ctx, formula, data, order_by)
    early, late = residual_tests.goldfeld_quandt(sample, point, fraction)
    test = float(late.squares / late.df / (early.squares / early.df)), late.df, early.df
    change = {"greater": "increases", "less": "decreases"}.get(alternative, "changes")
    fields = _f_fields("GQ", *test, "Goldfeld-Quandt test") | {
        "alternative": f"variance {change} from segment 1 to 2",
        "p.value": p_value(alternative, F_RATIO, *test),
    }
    return _test(formula, fields)


@r_function("bgtest")
def bgtest(
    ctx: Context,
    formula: Promise,
    order: int = 1,
    order_by: RValue | None = None,
    type: Literal["Chisq", "F"] = "Chisq",
    data: RValue | None = None,
) -> List:
    """Breusch and Godfrey's test of serial correlation up to an order."""
    narrow, wide = residual_tests.breusch_godfrey(_sample(ctx, formula, data, order_by), order)
    method = f"Breusch-Godfrey test for serial correlation of order up to {order}"
    if type == "F":
        return _test(formula, _nested_test("LM test", narrow, wide, method))
    statistic = float(len(wide.y) * (1 - wide.squares / narrow.squares))
    return _test(formula, _chi_squared_fields("LM test", statistic, order, method))


@r_function("resettest", "reset")
def resettest(
    ctx: Context,
    formula: Promise,
    power: list[float] | None = None,
    type: Literal["fitted", "regressor"] = "fitted",
    data: RValue | None = None,
) -> List:
    """Ramsey's test of whether powers of the fitted values, or of the terms, improve the fit."""
    sample = _sample(ctx, formula, data)
    if type == "fitted":
        bases = (sample.y - sample.residuals)[:, None]
    else:
        bases = sample.x[:, np.ptp(sample.x, axis=0) > 0]
        if any(len(np.unique(column)) < 3 for column in bases.T):
            raise UnsupportedError("rformula's resettest() takes no powers of factors or dummies")
    wide = sample.widened(np.column_stack([bases**exponent for exponent in power or (2, 3)]))
    return _test(formula, _nested_test("RESET", sample, wide, "RESET test"))


@r_function("raintest")
def raintest(
    ctx: Context,
    formula: Promise,
    fraction: float = 0.5,
    order_by: RValue | None = None,
    center: float = 0.5,
    data: RValue | None = None,
) -> List:
    """The rainbow test of whether the central rows are fitted better than all."""
    if isinstance(order_by, Character) and len(order_by) == 1:
        raise unsupported_argument("raintest", "order.by", order_by.data[0])
    sample = _sample(ctx, formula, data, order_by)
    central = residual_tests.rainbow(sample, fraction, center)
    return _test(formula, _nested_test("Rain", sample, central, "Rainbow test"))


@r_function("harvtest")
def harvtest(
    ctx: Context, formula: Promise, order_by: RValue | None = None, data: RValue | None = None
) -> List:
    """Harvey and Collier's test of whether the recursive residuals have a mean of zero."""
    errors = residual_tests.recursive_residuals(_sample(ctx, formula, data, order_by))
    statistic, df = (
        abs(errors.mean()) * np.sqrt(len(errors)) / errors.std(ddof=1),
        len(errors) - 1.0,
    )
    fields = {
        "statistic": labelled("HC", statistic),
        "parameter": labelled("df", df),
        "method": "Harvey-Collier test",
        "p.value": t_p_values(statistic, df),
    }
    return _test(formula, fields)
