"""``lsfit``, and its reports ``ls.print`` and ``ls.diag``."""

from typing import Any

import numpy as np

from rformula.models.linear.least_squares import TOLERANCE
from rformula.models.lm.matrix_summary import MatrixSummary
from rformula.packages.stats.linear.fields import labelled
from rformula.packages.stats.linear.matrix_fits import fit_fields
from rformula.printing.text import lines_text
from rformula.runtime.binding import Unsupported, r_function
from rformula.values import (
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
    given_y = as_double(ctx.call("as.matrix", y))
    titles = [f"Y{n + 1}" for n in range(given_y.shaped().shape[1])]
    y = from_array(given_y.shaped(), None, titles if len(titles) > 1 else None)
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
    x_labels, y_labels = (dimnames_of(take_column_rows(m, used))[0] for m in (matrix, given_y))
    design, response = (
        as_double(labelled(columns[used], x_labels, Character.of(names))),
        as_double(take_column_rows(y, used)),
    )
    parts = fit_fields(design, response, wt and Double(wt.data[used]), None, tolerance, True)
    if as_double(parts["coefficients"]).is_na().any():
        raise UnsupportedError("rformula's lsfit() does not support collinear columns")
    places = np.where(is_complete, np.cumsum(is_complete) - 1, -1)
    residuals = take_column_rows(parts["residuals"], places).with_attr("names", None)
    qt = labelled(as_double(parts["effects"]).shaped(), y_labels, Character.of(titles))
    decomposition = {"qt": qt, **dict(as_list(parts["qr"]).items())}
    order = ("qt", "qr", "qraux", "rank", "pivot", "tol")
    fields = {
        "coefficients": parts["coefficients"],
        "residuals": residuals,
        **({"wt": wt} if wt else {}),
    }
    qr = List.named({name: decomposition[name] for name in order}, ["qr"])
    return List.named(fields | {"intercept": to_value(intercept), "qr": qr})


def _summary(ctx: Context, result: List) -> tuple[MatrixSummary, list[str] | None]:
    """With the names of the coefficients."""
    estimates, weights = as_double(field(result, "coefficients")), result.get("wt")
    roots = 1.0 if weights is None else np.sqrt(as_double(weights).data)
    if estimates.dim or not np.all(roots):
        raise UnsupportedError("rformula reports on lsfit() for one response and no zero weight")
    unscaled = as_double(ctx.call("chol2inv", ctx.call("qr.R", field(result, "qr")))).shaped()
    if len(unscaled) != len(estimates):
        raise RError("'ls.out' is not a result of lsfit()")
    residuals = as_double(field(result, "residuals")).data * roots
    return MatrixSummary(estimates.data, residuals, unscaled), estimates.names


@r_function("ls.diag")
def ls_diag(ctx: Context, ls_out: List) -> dict[str, Any]:
    """Leverages, scaled residuals and covariances for a result of lsfit."""
    fit, names = _summary(ctx, ls_out)
    return {
        "std.dev": np.sqrt(fit.variance),
        **fit.diagnostics(as_double(ctx.call("qr.Q", field(ls_out, "qr"))).shaped()),
        "correlation": from_array(fit.correlation, names, names),
        "std.err": from_array(fit.errors[:, None], names, None),
        "cov.scaled": from_array(fit.covariance, names, names),
        "cov.unscaled": from_array(fit.unscaled, names, names),
    }


@r_function("ls.print", visibility="invisible")
def ls_print(ctx: Context, ls_out: List, digits: int = 4, print_it: bool = True) -> dict[str, Any]:
    """The tests of a result of lsfit."""
    fit, names = _summary(ctx, ls_out)
    first = int(as_logical(field(ls_out, "intercept")).is_true().any())
    effects = as_double(field(field(ls_out, "qr"), "qt")).data[first : len(fit.estimates)]
    texts = [
        as_character(ctx.call("format", ctx.call("round", x, digits))).data[0]
        for x in fit.overall_test(effects)
    ]
    columns = ["Estimate", "Std.Err", "t-value", "Pr(>|t|)"]
    table = from_array(fit.coefficient_tests(), names, columns)
    if print_it:
        lines = "Residual Standard Error={0}", "R-Square={1}", "F-statistic (df={3}, {4})={2}"
        ctx.write(lines_text([*lines, "p-value={5}", ""]).format(*texts))
        ctx.call("print", ctx.call("round", table, digits))
        ctx.write("\n\n")
    headings = ["Mean Sum Sq", "R Squared", "F-value", "Df 1", "Df 2", "Pr(>F)"]
    summary = from_array(np.array([texts], object), None, headings)
    return {"summary": summary, "coef.table": List.of([table])}
