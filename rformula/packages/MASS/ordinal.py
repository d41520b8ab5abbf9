"""``polr``."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Literal

import numpy as np

from rformula.formula.design import Coding, learn_coding
from rformula.formula.frame import ModelFrame, model_frame
from rformula.formula.language import as_formula
from rformula.formula.variables import framed
from rformula.models.linear.fit import contrast_choices
from rformula.models.linear.ordinal import OrdinalModel, profile_limits
from rformula.packages.stats.linear.fields import padded
from rformula.packages.stats.linear.intervals import ALL, percent_labels, profiled, require_level
from rformula.printing.reports.coefficient_table import TableStyle
from rformula.printing.reports.likelihood_ratios import likelihood_ratio_table
from rformula.printing.reports.lm import omitted_text
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Unread,
    Unsupported,
    r_function,
    site_call,
    unsupported_argument,
)
from rformula.runtime.conversion import first_of
from rformula.syntax.deparser import deparse
from rformula.values import (
    Array,
    Call,
    Context,
    Integer,
    Promise,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_integer,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.factors import codes_of, is_factor, levels_of, make_factor
from rformula.values.indexing.extraction import field
from rformula.values.records import Field
from rformula.values.text.number_text import format_numbers


@dataclass(frozen=True, eq=False)
class OrdinalFit:
    model: OrdinalModel
    frame: ModelFrame
    coding: Coding
    levels: list[str]
    call: Call

    @property
    def names(self) -> list[str]:
        """Of the slopes and then the cuts."""
        return [*self.coding.column_names[1:], *map("|".join, pairwise(self.levels))]

    @property
    def deviance(self) -> float:
        return 2 * self.model.minimum.value

    def deviance_on(self, columns: Array) -> float:
        """Of the model on some columns of the design, where the intercept is the first."""
        return 2 * replace(self.model, x=self.model.x[:, columns[1:] - 1]).minimum.value

    def probabilities(self, frame: ModelFrame) -> RValue:
        table = self.model.probabilities(self.coding.matrix(frame)[:, 1:])
        return from_array(table, frame.row_labels.data, self.levels)

    def fields(self) -> dict[str, Field]:
        model, names, width = self.model, self.names, self.model.x.shape[1]
        count = float(model.weights.sum())
        return {
            "coefficients": from_array(model.slopes, names[:width]),
            "zeta": from_array(model.cuts, names[width:]),
            "deviance": to_value(self.deviance),
            "fitted.values": lambda: self.probabilities(self.frame),
            "lev": to_value(self.levels),
            "terms": lambda: self.frame.as_r().attr("terms"),
            "df.residual": to_value(count - len(names)),
            "edf": to_value(len(names)),
            "n": to_value(count),
            "nobs": to_value(count),
            "call": self.call,
            "method": to_value(model.method),
            "convergence": to_value(model.minimum.convergence),
            "lp": lambda: from_array(model.x @ model.slopes, self.frame.row_labels.data),
            "model": self.frame.as_r,
            **({} if self.frame.omitted is None else {"na.action": self.frame.omitted}),
        }


@r_function("polr")
def polr(
    ctx: Context,
    site: CallSite,
    formula: RValue,
    data: RValue | None = None,
    weights: Promise | None = None,
    start: Unsupported = None,
    *,
    dots: Dots,
    subset: Promise | None = None,
    na_action: RValue | None = None,
    contrasts: RValue | None = None,
    Hess: bool = False,
    model: Unsupported = None,
    method: Literal["logistic", "probit", "loglog", "cloglog", "cauchit"] = "logistic",
) -> Record:
    """Regression for ordered classes."""
    dots.refuse("polr")
    if method == "cauchit":
        raise unsupported_argument("polr", "method", method)
    rows = {name: arg.expr for name, arg in {"weights": weights, "subset": subset}.items() if arg}
    frame = model_frame(ctx, as_formula(formula, site.env), data, rows, na_action)
    if frame.response is None or not is_factor(frame.response):
        raise RError("response must be a factor")
    if len(levels := levels_of(frame.response)) < 3:
        raise RError("response must have 3 or more levels")
    if frame.offset is not None or not frame.terms.intercept:
        raise UnsupportedError("rformula's polr() needs an intercept, and takes no offset")
    coding, prior = learn_coding(ctx, frame, contrast_choices(ctx, contrasts)), frame.weights
    prior = np.ones(frame.size) if prior is None else prior
    problem = OrdinalModel(
        coding.matrix(frame)[:, 1:], codes_of(frame.response), len(levels), prior, method
    )
    fit = OrdinalFit(problem, frame, coding, levels, site_call(site))
    extra = {"Hessian": lambda: from_array(problem.curvature, fit.names, fit.names)} if Hess else {}
    return Record(fit, {**fit.fields(), **extra}, ["polr"])


def _report(
    ctx: Context, fit: OrdinalFit, slopes: RValue, cuts: RValue, digits: int | None
) -> None:
    ctx.write(lines_text(["Call:", *deparse(fit.call)]))
    for title, table in (("Coefficients", slopes), ("Intercepts", cuts)):
        ctx.write(f"\n{title}:\n" if len(table) else "\nNo coefficients\n")
        if len(table):
            ctx.call("print", table, digits=digits)
    deviance, aic = (
        format_numbers([fit.deviance + extra], ctx.option("digits"), nsmall=2)[0]
        for extra in (0, 2 * len(fit.names))
    )
    omitted = omitted_text(fit.frame.omitted)
    notes = [f"({omitted})"] if omitted else []
    ctx.write(lines_text(["", f"Residual Deviance: {deviance} ", f"AIC: {aic} ", *notes]))


@r_function("print.polr", visibility="invisible")
def print_polr(ctx: Context, x: RValue, digits: int | None = None) -> RValue:
    fit = unwrap(x, OrdinalFit)
    _report(ctx, fit, field(x, "coefficients"), field(x, "zeta"), digits)
    ctx.write(
        "Warning: did not converge as iteration limit reached\n" * fit.model.minimum.convergence
    )
    return x


def _table(fit: OrdinalFit, rows: slice) -> RValue:
    estimates = np.append(fit.model.slopes, fit.model.cuts)
    errors = np.sqrt(np.diag(fit.model.covariance))
    table = np.column_stack([estimates, errors, estimates / errors])
    return from_array(table[rows], fit.names[rows], ["Value", "Std. Error", "t value"])


@r_function("summary.polr")
def summary_polr(
    ctx: Context,
    object: OrdinalFit,
    digits: int | None = None,
    correlation: Unsupported = None,
    *,
    _: Unread,
) -> Record:
    fields = {**object.fields(), "coefficients": _table(object, slice(None))}
    fields["digits"] = to_value(TableStyle.of(ctx, digits).base.digits)
    return Record(object, fields, ["summary.polr"])


@r_function("print.summary.polr", visibility="invisible")
def print_summary_polr(ctx: Context, x: RValue, digits: int | None = None) -> RValue:
    fit = unwrap(x, OrdinalFit)
    digits = first_of(as_integer(field(x, "digits")), "x") if digits is None else digits
    width = fit.model.x.shape[1]
    texts = ctx.call(
        "noquote", ctx.call("format", ctx.call("round", _table(fit, slice(None)), digits))
    )
    cuts = ctx.call("[", texts, np.arange(width, len(fit.names)) + 1, True, drop=False)
    _report(ctx, fit, _table(fit, slice(width)), cuts, digits)
    return x


@r_function("vcov.polr")
def vcov_polr(object: OrdinalFit, _: Unread) -> RValue:
    return from_array(object.model.covariance, object.names, object.names)


@r_function("predict.polr")
def predict_polr(
    ctx: Context,
    object: OrdinalFit,
    newdata: RValue | None = None,
    type: Literal["class", "probs"] = "class",
    *,
    _: Unread,
) -> RValue:
    newdata = framed(ctx, newdata)
    frame = object.frame if newdata is None else object.frame.schema.new_frame(ctx, newdata)
    chances = object.probabilities(frame)
    omitted = frame.omitted if newdata is None else None
    if type == "probs":
        return ctx.call("drop", padded(omitted, chances))
    likeliest = as_integer(ctx.call("max.col", chances))
    return padded(omitted, make_factor(codes_of(likeliest), object.levels))


@r_function("nobs.polr")
def nobs_polr(object: OrdinalFit, _: Unread) -> float:
    return float(object.model.weights.sum())


@r_function("logLik.polr")
def log_likelihood_polr(object: OrdinalFit, _: Unread) -> RValue:
    extras = {"df": len(object.names), "nobs": object.model.weights.sum(), "class": "logLik"}
    return to_value(-object.deviance / 2).with_attributes(
        {k: to_value(v) for k, v in extras.items()}
    )


@r_function("confint.polr")
def confint_polr(
    ctx: Context, object: OrdinalFit, parm: RValue = ALL, level: float = 0.95
) -> RValue:
    """Intervals for the slopes, from the profile likelihood."""
    require_level(level)
    limits = partial(profile_limits, object.model, level=level)
    return profiled(ctx, object.coding.column_names[1:], parm, percent_labels(level), limits)


@r_function("extractAIC.polr")
def extract_aic_polr(fit: OrdinalFit, scale: float = 0, k: float = 2, *, _: Unread) -> list[float]:
    del scale  # these models have none
    return [float(len(fit.names)), fit.deviance + k * len(fit.names)]


@r_function("anova.polr")
def anova_polr(object: OrdinalFit, dots: Dots, test: Literal["Chisq"] = "Chisq") -> RValue:
    del test  # it has one choice
    fits = [object, *(unwrap(other, OrdinalFit) for other in dots)]
    if len(fits) < 2:
        raise RError('anova is not implemented for a single "polr" object')
    if len({fit.frame.size for fit in fits}) > 1:
        raise RError("models were not all fitted to the same size of dataset")
    df, deviances = np.array([(x.model.weights.sum() - len(x.names), x.deviance) for x in fits]).T
    df = df.astype(int) if isinstance(object.frame.columns.get("(weights)"), Integer) else df
    terms, columns = [fit.frame.terms for fit in fits], {"Resid. df": df, "Resid. Dev": deviances}
    return likelihood_ratio_table("ordinal regression models", terms, columns, deviances, "   Df")
