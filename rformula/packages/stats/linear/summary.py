"""``summary`` of a linear model, and ``printCoefmat``."""

from dataclasses import replace
from typing import Any

import numpy as np

from rformula.formula.terms_object import terms_object
from rformula.models.linear.fit import LinearFit
from rformula.models.lm.fit import LmFit, as_least_squares
from rformula.models.lm.summary import LmSummary, by_response, summarise
from rformula.packages.stats.linear.fields import by_coefficient, by_row
from rformula.printing.elements import label_texts
from rformula.printing.reports.coefficient_table import ColumnRoles, TableStyle, coefficient_lines
from rformula.printing.reports.lm import correlation_lines, summary_lines
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    Dots,
    Interpreter,
    LazyDots,
    Unread,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import converter
from rformula.values import (
    NULL,
    Array,
    Context,
    Double,
    List,
    Promise,
    Record,
    RError,
    RValue,
    as_double,
    as_integer,
    from_array,
    unwrap,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import is_frame, row_labels
from rformula.values.records import Field, Setter


def table_parts(table: RValue) -> tuple[Array, list[str], list[str]]:
    """The numbers, row labels and column labels of a matrix or a data frame."""
    if is_frame(table):
        rows = label_texts(row_labels(table).data)
        values = np.array([as_double(column).data for column in table.data]).T
        return values.reshape(len(rows), len(table)), rows, label_texts(table.names or ())
    if len(table.attr("dim") or ()) != 2:
        raise RError("'x' must be coefficient matrix/data frame")
    values, (row_names, column_names) = as_double(table).shaped(), dimnames_of(table)
    numbered = [f"[{row + 1},]".rjust(len(str(len(values))) + 3) for row in range(len(values))]
    return (
        values,
        label_texts(row_names.data) if row_names else numbered,
        label_texts(
            column_names.data if column_names else (f"[,{n + 1}]" for n in range(values.shape[1]))
        ),
    )


def _with_table(summary: Any, table: RValue) -> Any:
    values, rows, columns = table_parts(table)
    return replace(summary, coefficients=values, row_names=rows, column_names=tuple(columns))


SUMMARY_SETTERS: dict[str, Setter] = {
    "coefficients": _with_table,
    "call": lambda summary, call: replace(summary, call=call),
}


@r_function("summary.lm")
def summary_lm(
    ctx: Context,
    object: LinearFit,
    correlation: bool = False,
    symbolic_cor: bool = False,
    *,
    _: Unread,
) -> Record:
    fit = as_least_squares(object)
    fit.require_one_response("summary.lm")
    fit.require_numbers("summary.lm")
    names, unscaled = fit.kept_names, fit.solution.unscaled_covariance
    summary = summarise(ctx, fit)
    if correlation:
        matrix = fit.solution.correlation
        summary = replace(summary, correlation=matrix, symbolic_correlation=symbolic_cor)
    weights, f_statistic = fit.frame.weights, summary.f_statistic
    fields: dict[str, Field | None] = {
        "call": fit.call,
        "terms": lambda: terms_object(fit.terms),
        "weights": None if weights is None else lambda: weights,
        "residuals": lambda: by_row(fit, fit.deviance_residuals),
        "coefficients": lambda: from_array(summary.coefficients, names, summary.column_names),
        "aliased": lambda: by_coefficient(fit, fit.aliased),
        "sigma": lambda: summary.sigma,
        "df": lambda: [fit.rank, fit.df_residual, fit.solution.width],
        "r.squared": lambda: summary.r_squared,
        "adj.r.squared": lambda: summary.adjusted_r_squared,
        "fstatistic": f_statistic and Double.of(f_statistic, ["value", "numdf", "dendf"]),
        "cov.unscaled": lambda: from_array(unscaled, names, names),
        "correlation": from_array(matrix, names, names) if correlation else None,
        "symbolic.cor": (lambda: symbolic_cor) if correlation else None,
        "na.action": fit.frame.omitted,
    }
    present = {name: field for name, field in fields.items() if field is not None}
    return Record(summary, present, ["summary.lm"], setters=SUMMARY_SETTERS)


@r_function("summary.mlm")
def summary_mlm(
    ctx: Context,
    object: LmFit,
    ny: Unsupported = None,
    names: Unsupported = None,
    *,
    dots: LazyDots,
) -> List:
    if not object.has_several_responses:
        raise RError("'object' must be a fit with several responses")
    summaries = {
        f"Response {name}": ctx.call("summary.lm", Record(fit, {}, ["lm"]), **dots.named)
        for name, fit in by_response(object).items()
    }
    return List.named(summaries, ["listof"])


@r_function("coef.listof")
def coef_listof(ctx: Context, object: List, _: Unread) -> List:
    found = ((name, ctx.call("coef", item)) for name, item in object.items())
    return List.named({name: x for name, x in found if x is not NULL}, ["listof"])


_STYLE_ARGUMENTS = {
    "signif.legend": ("legend", bool),
    "dig.tst": ("test_digits", int),
    "eps.Pvalue": ("smallest_p", float),
    "P.values": ("show_p_values", bool),
}
_LAYOUT_ARGUMENTS = (
    "cs.ind", "tst.ind", "zap.ind", "has.Pvalue", "na.print", "quote", "right", "print.gap", "max",
    "width",
)  # fmt: skip


def styled(ctx: Interpreter, style: TableStyle, dots: Dots) -> TableStyle:
    """With the arguments that a report's print method hands on to ``printCoefmat``."""
    dots.pass_over(ctx, used=(*_STYLE_ARGUMENTS, *_LAYOUT_ARGUMENTS))
    for name, value in dots.named.items():
        if name in _LAYOUT_ARGUMENTS:
            raise unsupported_argument(ctx.site.name, name)
        if name in _STYLE_ARGUMENTS:
            setting, kind = _STYLE_ARGUMENTS[name]
            style = replace(style, **{setting: converter(kind, name)(value, ctx)})
    return style


@r_function("print.summary.lm", visibility="invisible")
def print_summary_lm(
    ctx: Interpreter,
    x: RValue,
    digits: int | None = None,
    symbolic_cor: bool | None = None,
    signif_stars: bool | None = None,
    *,
    dots: Dots,
) -> RValue:
    summary = unwrap(x, LmSummary)
    style = styled(ctx, TableStyle.of(ctx, digits, signif_stars), dots)
    ctx.write(lines_text(summary_lines(summary, style)))
    symbolic = summary.symbolic_correlation if symbolic_cor is None else symbolic_cor
    close_summary(ctx, summary.correlation, summary.fit.kept_names, symbolic, style)
    return x


def close_summary(
    ctx: Context, correlation: Array | None, names: list[str], symbolic: bool, style: TableStyle
) -> None:
    """The correlations of the coefficients, if they were asked for, and a blank line."""
    if correlation is not None and len(names) > 1:
        ctx.write("\nCorrelation of Coefficients:\n")
        if symbolic:
            matrix = from_array(correlation, names, names)
            ctx.call("print", ctx.call("symnum", matrix, **{"abbr.colnames": None}))
        else:
            ctx.write(lines_text(correlation_lines(correlation, names, style.base)))
    ctx.write("\n")


def _columns(given: Promise | None) -> list[int] | None:
    return None if given is None else (as_integer(given.force()).data - 1).tolist()


@r_function("printCoefmat", visibility="invisible")
def print_coefmat(
    ctx: Context,
    x: RValue,
    digits: int | None = None,
    signif_stars: bool | None = None,
    signif_legend: bool = True,
    dig_tst: int | None = None,
    cs_ind: Promise | None = None,
    tst_ind: Promise | None = None,
    zap_ind: Promise | None = None,
    P_values: bool | None = None,
    has_Pvalue: bool | None = None,
    eps_Pvalue: float = TableStyle.smallest_p,
    na_print: str = "NA",
    quote: Unsupported = None,
    right: Unsupported = None,
) -> RValue:
    """Print a table of estimates, standard errors, test statistics and p-values."""
    values, rows, columns = table_parts(x)
    has_p_value = ColumnRoles.usual(columns).has_p_value if has_Pvalue is None else has_Pvalue
    if P_values and not has_p_value:
        raise RError("'P.values' is TRUE, but 'has.Pvalue' is not")
    statistics, estimates = _columns(tst_ind), _columns(cs_ind)
    count = len(columns) - has_p_value - (1 if statistics is None else len(statistics))
    roles = ColumnRoles(
        range(count) if estimates is None else estimates,
        [count] if statistics is None else statistics,
        _columns(zap_ind) or (),
        has_p_value,
    )
    places = [
        *roles.estimates,
        *roles.statistics,
        *(x for x in roles.zapped if x != len(columns) - 1),
    ]
    if len(roles.estimates) > count or not all(
        0 <= place < len(columns) - has_p_value for place in places
    ):
        raise RError("wrong k / cs.ind")
    style = replace(
        TableStyle.of(ctx, digits, signif_stars, fewer=2),
        legend=signif_legend,
        test_digits=dig_tst,
        smallest_p=eps_Pvalue,
        na_print=na_print,
    )
    style = style if P_values is None else replace(style, show_p_values=P_values)
    ctx.write(lines_text(coefficient_lines(values, rows, columns, style, roles)))
    return x
