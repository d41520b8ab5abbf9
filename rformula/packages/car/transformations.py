"""Box and Cox's powers: ``powerTransform``, ``bcPower`` and ``inverseResponsePlot``."""

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.models.linear.anova_table import chi_squared_p_values
from rformula.models.linear.least_squares import least_squares
from rformula.models.linear.power_transformation import Responses, powered
from rformula.models.lm.fit import LmFit
from rformula.packages.stats.data_matrix import data_matrix
from rformula.packages.stats.made_functions import made_function
from rformula.runtime.binding import Dots, Unsupported, r_function, unsupported_argument
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Call,
    Context,
    Double,
    List,
    Number,
    Promise,
    RValue,
    UnsupportedError,
    Vector,
    as_double,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field

_ROUND_POWERS = (0.33, -0.33, 0.5, -0.5, 2, -2, -1, 0, 1)  # the last that fits wins
_WALD = 1.96


@r_function("bcPower")
def box_cox_power(U: Vector, lambda_: Double) -> Double:
    if U.dim is not None or isinstance(U, List) or len(lambda_) != 1:
        raise UnsupportedError("rformula's bcPower() takes a vector and one power")
    return Double(powered(as_double(U).data, lambda_.data[0]), U.attributes)


def _responses(ctx: Context, given: Promise, data: RValue | None) -> tuple[Responses, list[str]]:
    value = given.force()
    if isinstance(value, Call) or value.inherits("lm"):
        frame = (
            model_frame(ctx, value, data) if isinstance(value, Call) else unwrap(value, LmFit).frame
        )
        if frame.response is None or frame.weights is not None:
            raise UnsupportedError("rformula's powerTransform() takes an unweighted response")
        table, design = data_matrix(ctx, frame.response), learn_coding(ctx, frame).matrix(frame)
    else:
        table = data_matrix(ctx, ctx.call("na.omit", value))
        design = np.ones((len(table.values), 1))
        if isinstance(value, Number) and not value.dim:
            return Responses(design, table.values), [deparse_line(given.expr)]
    names = [f"Y{number + 1}" for number in range(table.values.shape[1])]
    return Responses(design, table.values), table.columns or names


@r_function("powerTransform")
def power_transform(
    ctx: Context, object: Promise, data: RValue | None = None, *, family: str = "bcPower"
) -> List:
    """The powers that make the responses, or their residuals, most nearly normal."""
    if family != "bcPower":
        raise unsupported_argument("powerTransform", "family", family)
    problem, names = _responses(ctx, object, data)

    def objective(problem: Responses) -> RValue:
        def misfit(powers: Double) -> float:
            return problem.misfit(powers.data)

        return made_function("fn", misfit)

    singles = (Responses(problem.x, column[:, None]) for column in problem.y.T)
    start = [
        as_double(field(ctx.call("optimize", objective(one), [-3, 3]), "minimum")).data[0]
        for one in singles
    ]
    found = ctx.call("optim", start, objective(problem), method="L-BFGS-B", hessian=True)
    powers, inverse = (
        as_double(field(found, "par")).data,
        ctx.call("solve", field(found, "hessian")),
    )
    errors, rounded = np.sqrt(np.diag(as_double(inverse).shaped())), powers
    for power in _ROUND_POWERS:
        rounded = np.where(np.abs(powers - power) <= _WALD * errors, power, rounded)
    ratios = [
        2 * (problem.misfit(np.full(len(powers), p)) - problem.misfit(powers)) for p in (0, 1)
    ]
    fields = {
        "lambda": from_array(powers, names),
        "roundlam": from_array(rounded, names),
        "start": to_value(start),
        "invHess": inverse,
        "family": to_value("bcPower"),
        "LRT": to_value(ratios),
    }
    return List.named(fields, ["powerTransform"])


@r_function("coef.powerTransform")
def coef_powers(object: List, round: bool = False) -> RValue:
    return field(object, "roundlam" if round else "lambda")


@r_function("print.powerTransform", visibility="invisible")
def print_powers(ctx: Context, x: List) -> RValue:
    ctx.write(f"Estimated transformation parameter{'s' * (len(field(x, 'lambda')) > 1)} \n")
    ctx.call("print", field(x, "lambda"))
    return x


@r_function("summary.powerTransform")
def summary_powers(ctx: Context, object: List) -> List:
    powers, rounded, inverse, ratios = (
        as_double(field(object, n)) for n in ("lambda", "roundlam", "invHess", "LRT")
    )
    margins, count = _WALD * np.sqrt(np.diag(inverse.shaped())), len(powers)
    table = np.column_stack(
        [powers.data, np.round(rounded.data, 2), powers.data - margins, powers.data + margins]
    )
    headings = ["Est Power", "Rounded Pwr", "Wald Lwr Bnd", "Wald Upr Bnd"]
    tails = 1 - (1 - chi_squared_p_values(ratios.data, count))  # car's are multiples of 1e-16
    p = [ctx.call("format.pval", value) for value in tails]
    labels = [f"LR test, lambda = ({' '.join(power * count)})" for power in "01"]
    tests = {"LRT": ratios, "df": to_value([count] * 2), "pval": ctx.call("c", *p)}
    fields = {
        "result": from_array(table, powers.names, headings),
        "tests": make_frame(tests, to_value(labels)),
    }
    return List.named(fields, ["summary.powerTransform"])


@r_function("print.summary.powerTransform", visibility="invisible")
def print_summary_powers(ctx: Context, x: List, digits: int = 4) -> RValue:
    s = "s" * (len(field(x, "result")) > 4)
    verb, title = ("are", "s to Multinormality") if s else ("is", " to Normality")
    ctx.write(f"bcPower Transformation{title} \n")
    ctx.call("print", ctx.call("round", field(x, "result"), digits))
    meaning = "all log transformations" if s else "log transformation"
    claims = (
        f"transformation parameter{s} {verb} equal to 0\n ({meaning})",
        f"no transformation{s} {verb} needed",
    )
    for row, claim in enumerate(claims, 1):
        ctx.write(f"\nLikelihood ratio test that {claim}\n")
        ctx.call("print", ctx.call("[", field(x, "tests"), row, True))
    return x


@r_function("inverseResponsePlot", "invResPlot", lacks=("id", "key"), in_dots=("xlab",))
def inverse_response_plot(
    ctx: Context,
    model: LmFit,
    lambda_: Double | None = None,
    robust: Unsupported = None,
    *,
    dots: Dots,
) -> List:
    """The fitted values against the response, with curves for the best power and for given ones."""
    model.require_one_response("inverseResponsePlot")
    y, fitted = model.response, model.fitted

    def design(values: Array, power: float) -> Array:
        return np.column_stack([np.ones(len(values)), powered(values, np.array(power))])

    def squares(power: float) -> float:
        return float(least_squares(design(y, power), fitted).residual_squares)

    best = field(ctx.call("optimize", made_function("f", squares), [-10, 10]), "minimum")
    powers = np.append(as_double(best).data, [-1, 0, 1] if lambda_ is None else lambda_.data)
    labels = {"xlab": model.terms.variable_names[0], "ylab": "yhat", **dots.named}
    ctx.call("plot", y, fitted, **labels)
    grid, colours = np.linspace(y.min(), y.max(), 100), np.arange(len(powers)) + 2
    for power, colour in zip(powers, colours, strict=True):
        line = least_squares(design(y, power), fitted).coefficients
        ctx.call("lines", grid, design(grid, power) @ line, col=colour, lwd=2)
    ctx.call("legend", "topleft", legend=np.round(powers, 2), col=colours, lwd=2)
    return make_frame({"lambda": Double(powers), "RSS": Double.of(map(squares, powers))})
