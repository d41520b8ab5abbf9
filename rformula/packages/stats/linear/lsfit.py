"""``lsfit``, and its reports ``ls.print`` and ``ls.diag``."""

from typing import Any, NamedTuple

import numpy as np

from rformula.models.linear.anova_table import f_p_values, t_p_values
from rformula.models.linear.least_squares import TOLERANCE
from rformula.packages.stats.linear.matrix_fits import fit_fields
from rformula.printing.text import lines_text
from rformula.runtime.binding import Unsupported, r_function
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    as_list,
    as_logical,
    from_array,
    to_value,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import incomplete_rows, row_count, take_column_rows
from rformula.values.indexing.extraction import field


@r_function("lsfit")
def lsfit(
    ctx: Context,
    x: RValue,
    y: RValue,
    wt: Double | None = None,
    intercept: bool = True,
    tolerance: float = TOLERANCE,
    yname: Unsupported = None,
) -> List:
    """The least-squares fit of y on x, by default with an intercept."""
    matrix = as_double(ctx.call("as.matrix", x))
    y = as_double(ctx.call("as.matrix", y)).with_attr("dimnames", None)
    if len(y) > row_count(y):
        titles = Character.of(f"Y{n + 1}" for n in range(y.shaped().shape[1]))
        y = y.with_attr("dimnames", List.of([NULL, titles]))
    columns, given = matrix.shaped(), dimnames_of(matrix)[1]
    rows, count = columns.shape
    if row_count(y) != rows or (wt is not None and len(wt) != rows):
        raise RError(f"'X' matrix has {rows} cases (rows), 'Y' has {row_count(y)} cases (rows)")
    names = given.to_list() if given else [f"X{n + 1}" if count > 1 else "X" for n in range(count)]
    if intercept:
        columns, names = np.column_stack([np.ones(rows), columns]), ["Intercept", *names]
    is_complete = ~incomplete_rows(filter(None, [matrix, y, wt]), rows)
    used = np.flatnonzero(is_complete)
    if gaps := rows - len(used):
        ctx.warn(f"{gaps} missing value{'s' * (gaps > 1)} deleted")
    design, response = (
        as_double(from_array(columns[used], None, names)),
        as_double(take_column_rows(y, used)),
    )
    parts = fit_fields(design, response, wt and Double(wt.data[used]), None, tolerance, True)
    if as_double(parts["coefficients"]).is_na().any():
        raise UnsupportedError("rformula's lsfit() does not support collinear columns")
    places = np.where(is_complete, np.cumsum(is_complete) - 1, -1)
    residuals = take_column_rows(parts["residuals"], places).with_attr("names", None)
    decomposition = {
        "qt": parts["effects"].with_attr("names", None),
        **dict(as_list(parts["qr"]).items()),
    }
    order = ("qt", "qr", "qraux", "rank", "pivot", "tol")
    fields = {
        "coefficients": parts["coefficients"],
        "residuals": residuals,
        **({"wt": wt} if wt else {}),
    }
    qr = List.named({name: decomposition[name] for name in order}, ["qr"])
    return List.named(fields | {"intercept": to_value(intercept), "qr": qr})


class _Fit(NamedTuple):
    estimates: Double
    residuals: Array
    """Times the roots of the weights, with NA for incomplete rows."""
    df: int
    variance: np.float64
    unscaled: Array

    @classmethod
    def of(cls, ctx: Context, result: List) -> "_Fit":
        estimates, weights = as_double(field(result, "coefficients")), result.get("wt")
        roots = 1.0 if weights is None else np.sqrt(as_double(weights).data)
        if estimates.dim or not np.all(roots):
            raise UnsupportedError(
                "rformula reports on lsfit() for one response and no zero weight"
            )
        unscaled = as_double(ctx.call("chol2inv", ctx.call("qr.R", field(result, "qr")))).shaped()
        if len(unscaled) != len(estimates):
            raise RError("'ls.out' is not a result of lsfit()")
        residuals = as_double(field(result, "residuals")).data * roots
        df = int(np.count_nonzero(~np.isnan(residuals))) - len(estimates)
        return cls(estimates, residuals, df, np.nansum(residuals**2) / np.float64(df), unscaled)

    @property
    def errors(self) -> Array:
        return np.asarray(np.sqrt(self.unscaled.diagonal() * self.variance))


@r_function("ls.diag")
def ls_diag(ctx: Context, ls_out: List) -> dict[str, Any]:
    """Leverages, scaled residuals and covariances for a result of lsfit."""
    fit = _Fit.of(ctx, ls_out)
    basis = as_double(ctx.call("qr.Q", field(ls_out, "qr"))).shaped()
    hat, names = np.full(len(fit.residuals), NA_REAL), fit.estimates.names
    hat[~np.isnan(fit.residuals)] = np.square(basis).sum(axis=1)
    standardised = fit.residuals / np.sqrt(fit.variance * (1 - hat))
    studentised = standardised * np.sqrt((fit.df - 1) / (fit.df - standardised**2))
    covariance = fit.unscaled * fit.variance
    return {
        "std.dev": np.sqrt(fit.variance),
        "hat": hat,
        "std.res": standardised,
        "stud.res": studentised,
        "cooks": standardised**2 * hat / ((1 - hat) * len(fit.estimates)),
        "dfits": studentised * np.sqrt(hat / (1 - hat)),
        "correlation": from_array(covariance / np.outer(fit.errors, fit.errors), names, names),
        "std.err": from_array(fit.errors[:, None], names, None),
        "cov.scaled": from_array(covariance, names, names),
        "cov.unscaled": from_array(fit.unscaled, names, names),
    }


@r_function("ls.print", visibility="invisible")
def ls_print(ctx: Context, ls_out: List, digits: int = 4, print_it: bool = True) -> dict[str, Any]:
    """The tests of a result of lsfit."""
    fit, first = _Fit.of(ctx, ls_out), int(as_logical(field(ls_out, "intercept")).is_true().any())
    effects = as_double(field(field(ls_out, "qr"), "qt")).data[first : len(fit.estimates)]
    explained, ratios = effects @ effects, fit.estimates.data / fit.errors
    f = explained / len(effects) / fit.variance
    share = explained / (explained + fit.variance * fit.df)
    numbers = (
        np.sqrt(fit.variance),
        share,
        f,
        len(effects),
        fit.df,
        f_p_values(f, len(effects), fit.df),
    )
    texts = [
        as_character(ctx.call("format", ctx.call("round", x, digits))).data[0] for x in numbers
    ]
    cells = np.column_stack([fit.estimates.data, fit.errors, ratios, t_p_values(ratios, fit.df)])
    table = from_array(cells, fit.estimates.names, ["Estimate", "Std.Err", "t-value", "Pr(>|t|)"])
    if print_it:
        lines = "Residual Standard Error={0}", "R-Square={1}", "F-statistic (df={3}, {4})={2}"
        ctx.write(lines_text([*lines, "p-value={5}", ""]).format(*texts))
        ctx.call("print", ctx.call("round", table, digits))
        ctx.write("\n\n")
    headings = ["Mean Sum Sq", "R Squared", "F-value", "Df 1", "Df 2", "Pr(>F)"]
    summary = from_array(np.array([texts], object), None, headings)
    return {"summary": summary, "coef.table": List.of([table])}
