"""``influencePlot``, ``residualPlots`` and ``spreadLevelPlot``, which also give numbers."""

import numpy as np

from rformula.models.glm.fit import GlmFit
from rformula.models.linear.curvature import square_test, tukey_test
from rformula.models.lm.fit import LmFit
from rformula.packages.car.panels import chosen_terms, draw_grid, followed, panels
from rformula.runtime.binding import Dots, Interpreter, r_function, unsupported_argument
from rformula.runtime.conversion import converter
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NA_REAL,
    Array,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.factors import is_factor
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field
from rformula.values.text.number_text import number_text

_LOOKS = ("col.quad", "grid", "id", "key", "linear", "smooth")
_CIRCLE_LOOKS = ("fill", "fill.col", "fill.alpha")


def _fit_of(model: RValue, function: str) -> LmFit | GlmFit:
    if model.inherits("glm"):
        return unwrap(model, GlmFit)
    fit = unwrap(model, LmFit)
    fit.require_one_response(function)
    return fit


def _labelled_count(ctx: Interpreter, id: RValue | None) -> int:
    if id is None or isinstance(id, Logical):
        return 2 * (id is None or bool(id.is_true().any()))
    if not isinstance(id, List) or id.names != ["n"]:
        raise unsupported_argument("influencePlot", "id")
    return max(int(converter(int, "id")(id.element(0), ctx)), 0)


@r_function("influencePlot", visibility="keep", in_dots=_CIRCLE_LOOKS)
def influence_plot(
    ctx: Interpreter, model: RValue, scale: float = 10, *, dots: Dots, id: RValue | None = None
) -> RValue | None:
    """Studentised residuals against leverages, in circles whose areas are Cook's distances."""
    fit, count = _fit_of(model, "influencePlot"), _labelled_count(ctx, id)
    measures = [
        as_double(ctx.call(name, model)) for name in ("rstudent", "hatvalues", "cooks.distance")
    ]
    residuals, hat, cook = table = np.array([measure.data for measure in measures])
    options = {
        "xlab": "Hat-Values",
        "ylab": "Studentized Residuals",
        **followed(ctx, dots, _CIRCLE_LOOKS),
    }
    ctx.call("plot", hat, residuals, cex=scale * np.sqrt(cook / np.nanmax(cook)), **options)
    ctx.call("abline", h=[-2, 0, 2], v=np.array([2, 3]) * fit.rank / fit.observations, lty=2)
    notable = np.unique(np.argsort(-np.abs(table), axis=1, kind="stable")[:, :count])
    names = np.array(measures[0].names, object)[notable]
    if count:
        ctx.call("text", hat[notable], residuals[notable], names, pos=2, xpd=True)
    ctx.visible = bool(count)
    columns = dict(zip(("StudRes", "Hat", "CookD"), map(Double, table[:, notable]), strict=True))
    return make_frame(columns, from_array(names)) if count else None


def _residual_panel(
    ctx: Interpreter, fit: LmFit | GlmFit, x: RValue, label: str, dots: Dots
) -> None:
    residuals = fit.residuals_of("pearson") if isinstance(fit, GlmFit) else fit.deviance_residuals
    options = {"xlab": label, "ylab": "Pearson residuals", **followed(ctx, dots, _LOOKS)}
    if is_factor(x) or not isinstance(x, Double | Integer):
        ctx.call("boxplot", ctx.call("split", residuals, x), **options)
        return
    values = as_double(x).data[: len(residuals)]
    ctx.call("plot", values, residuals, **options)
    draw_grid(ctx, True)
    ctx.call("abline", h=0, lty=2)
    if isinstance(fit, GlmFit):
        ctx.call("lines", ctx.call("lowess", values, residuals, iter=0), col="magenta", lwd=2)
    elif len(np.unique(values)) > 2:
        ctx.call(
            "lines",
            *np.polynomial.Polynomial.fit(values, residuals, 2).linspace(),
            col="blue",
            lwd=2,
        )


def _against_fit(ctx: Interpreter, fit: LmFit | GlmFit, dots: Dots) -> None:
    if isinstance(fit, GlmFit):
        _residual_panel(ctx, fit, Double(fit.estimate.predictor), "Linear Predictor", dots)
    else:
        _residual_panel(ctx, fit, Double(fit.fitted), "Fitted values", dots)


_LACKED = ("variable", "type", "groups", "AsIs", "quadratic")


@r_function("residualPlot", visibility="invisible", lacks=(*_LACKED, "plot"), in_dots=_LOOKS)
def residual_plot(ctx: Interpreter, model: RValue, dots: Dots) -> RValue | None:
    """Pearson residuals against the fitted values."""
    fit = _fit_of(model, "residualPlot")
    if dots.unnamed:
        raise unsupported_argument("residualPlot", "variable")
    _against_fit(ctx, fit, dots)
    return Double.of(tukey_test(fit), ["Test", "Pvalue"]) if isinstance(fit, LmFit) else None


@r_function("residualPlots", visibility="invisible", lacks=_LACKED, in_dots=_LOOKS)
def residual_plots(
    ctx: Interpreter,
    model: RValue,
    terms: RValue | None = None,
    layout: RValue | None = None,
    ask: bool = False,
    main: str = "",
    fitted: bool = True,
    *,
    dots: Dots,
    plot: bool = True,
    tests: bool = True,
) -> RValue:
    """Pearson residuals against each regressor and the fitted values, with tests of curvature."""
    del ask  # there is nobody to ask
    fit = _fit_of(model, "residualPlots")
    shown = chosen_terms(ctx, fit.terms, terms)
    alone = [shown.variable_names[term[0]] for term in shown.terms if len(term) == 1]
    if not set(alone) <= set(fit.frame.columns):
        raise unsupported_argument("residualPlots", "terms", deparse_line(shown.formula))
    columns = {name: fit.frame.columns[name] for name in alone}
    if plot:
        with panels(ctx, len(columns) + fitted, layout):
            for name, column in columns.items():
                _residual_panel(ctx, fit, column, name, dots)
            if fitted:
                _against_fit(ctx, fit, dots)
            ctx.call("mtext", main, outer=True, cex=1.2)
    numeric = {name for name, kind in (fit.terms.data_classes or {}).items() if kind == "numeric"}
    rows = {
        name: square_test(fit, as_double(column).data) if name in numeric else (NA_REAL, NA_REAL)
        for name, column in columns.items()
    }
    if fitted and isinstance(fit, LmFit):
        rows["Tukey test"] = tukey_test(fit)
    cells: Array = np.reshape([*rows.values()], (-1, 2))
    table = from_array(cells, rows, ["Test stat", "Pr(>|Test stat|)"])
    if tests and isinstance(fit, LmFit) and fit.frame.weights is not None:
        raise UnsupportedError("rformula's residualPlots() has no tests for a weighted lm")
    if tests:
        ctx.call("printCoefmat", table, **{"has.Pvalue": True, "na.print": ""})
    return table


@r_function("spreadLevelPlot", lacks=("robust.line", "smooth", "id", "col.lines", "grid", "by"))
def spread_level_plot(ctx: Context, x: Promise, dots: Dots) -> List:
    """The size of the studentised residuals against the fitted values, on logarithmic axes."""
    if not x.force().inherits("lm"):
        raise unsupported_argument("spreadLevelPlot", "x", deparse_line(x.expr))
    level, spread = (as_double(ctx.call(name, x.force())).data for name in ("fitted", "rstudent"))
    if len(level) != len(spread):
        raise RError("'x' and 'y' lengths differ")
    if count := int(np.count_nonzero(level <= 0)):
        ctx.warn(f"\n{count} negative fitted value{'s' * (count > 1)} removed")
    used = (level > 0) & ~np.isnan(spread)
    level, spread = level[used], np.abs(spread[used])
    line = ctx.call("rlm", np.column_stack([np.ones(len(level)), np.log(level)]), np.log(spread))
    options = {"xlab": "Fitted Values", "ylab": "Absolute Studentized Residuals"}
    options["main"] = f"Spread-Level Plot for\n {deparse_line(x.expr)}"
    ctx.call("plot", level, spread, log="xy", **{**options, **dots.named})
    intercept, slope = as_double(field(line, "coefficients")).data
    ctx.call("abline", intercept / np.log(10), slope, col="blue", lwd=2, lty=2)
    return List.named({"PowerTransformation": to_value(1 - slope)}, ["spreadLevelPlot"])


@r_function("print.spreadLevelPlot", visibility="invisible")
def print_suggested_power(ctx: Context, x: List) -> RValue:
    powers = (
        number_text(p, ctx.option("digits"))
        for p in as_double(field(x, "PowerTransformation")).data
    )
    ctx.write(f"\nSuggested power transformation:  {' '.join(powers)} \n")
    return x
