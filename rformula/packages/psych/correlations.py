"""Tests and displays of a matrix of correlations."""

from typing import Literal

import numpy as np

from rformula.packages.psych.columns import as_numbers, columns_of
from rformula.packages.stats.data_matrix import is_plain_number
from rformula.printing.reports.forecasts import call_text
from rformula.printing.wording import distinct_abbreviations
from rformula.runtime.binding import CallSite, r_function, site_call
from rformula.statistics.correlation_tests import correlation_tests, fisher_interval
from rformula.statistics.distributions.continuous import CHI_SQUARED
from rformula.statistics.ranks import midranks
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    as_list,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.boxing import classed
from rformula.values.frames import is_frame, make_frame, row_count, row_labels
from rformula.values.indexing.extraction import field


def _known(ctx: Context, x: RValue) -> Array:
    return (~np.isnan(as_double(ctx.call("as.matrix", x)).shaped())).astype(float)


def _pair_labels(r: RValue, rows: Array, columns: Array, length: int, is_square: bool) -> Character:
    sides = []
    for labels, places in zip(dimnames_of(r) or [None, None], (rows, columns), strict=True):
        names = labels.to_list() if labels else ["NA"] * (places.max(initial=0) + 1)
        short = distinct_abbreviations(names, length)
        sides.append([short[names[place]] for place in places])
    return Character.of(map("-".join, zip(*sides[:: -1 if is_square else 1], strict=True)))


@r_function("corr.test", forces=["y"])
def corr_test(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue | None = None,
    use: str = "pairwise",
    method: Literal["pearson", "spearman", "kendall"] = "pearson",
    adjust: str = "holm",
    alpha: float = 0.05,
    ci: bool = True,
    minlength: int = 5,
) -> List:
    """Correlations with their p-values. Those above the diagonal are adjusted for their number."""
    if not 1e-10 < alpha < 1:
        raise RError("'alpha' must be between 0 and 1")
    table = as_double(ctx.call("cor", x, y, use=use, method=method))
    if not len(table):
        raise RError("there are no variables to correlate")
    counts = _known(ctx, x).T @ _known(ctx, y or x)
    if use == "complete":  # psych takes the least count of any pair, not the complete rows
        counts = np.full(counts.shape, counts.min())
    r = table.data.reshape(counts.shape, order="F")
    errors, statistics, chances = correlation_tests(r, counts)
    columns, rows = (
        np.triu_indices(len(r), 1) if y is None else np.indices(r.T.shape).reshape(2, -1)
    )
    pair, raw, sizes = r[rows, columns], chances[rows, columns], counts[rows, columns]
    adjusted, shown = as_double(ctx.call("p.adjust", raw, adjust)).data, chances.copy()
    if y is None:
        shown[columns, rows] = adjusted
    lower, upper = fisher_interval(pair, sizes, np.full(len(raw), alpha))
    tests = len(raw) + 1 - midranks(raw) if adjust == "holm" else np.full(len(raw), len(raw))
    wide = fisher_interval(pair, sizes, alpha / tests)
    labels = _pair_labels(table, rows, columns, minlength, y is None)
    limits = dict(
        zip(("lower", "r", "upper", "p"), map(Double, (lower, pair, upper, raw)), strict=True)
    )
    texts = as_character(ctx.call("paste", ctx.call("round", table, 2))).data.reshape(
        r.shape, order="F"
    )
    marks = (
        texts
        + np.array([" ", "*", "**", "***"], object)[
            (shown[..., None] < (0.05, 0.01, 0.001)).sum(axis=2)
        ]
    )

    def like_table(values: Array) -> Double:
        return Double(values.ravel("F"), table.attributes)

    fields = {
        "r": table,
        "n": counts.max() if counts.min() == counts.max() else like_table(counts),
        "t": like_table(statistics),
        "p": like_table(shown),
        "p.adj": shown.T[np.tril_indices(len(r), -1)]
        if y is None
        else Double(adjusted, table.attributes),
        "se": like_table(errors),
        "sef": 1 / np.sqrt(counts.max() - 3)
        if counts.min() == counts.max()
        else 1 / np.sqrt(sizes - 3),
        "adjust": adjust,
        "sym": y is None,
        "ci": make_frame(limits, labels) if ci else None,
        "ci2": make_frame(limits | {"p.adj": Double(adjusted)}) if ci else None,
        "ci.adj": make_frame({"lower.adj": Double(wide[0]), "upper.adj": Double(wide[1])})
        if ci
        else None,
        "stars": Character(marks.ravel("F"), table.attributes),
        "Call": site_call(site),
    }
    return classed(fields, ["psych", "corr.test"])


def print_correlations(ctx: Context, x: List, digits: int, short: bool) -> None:
    ctx.write(f"Call:{call_text(x.get('Call'))}\nCorrelation matrix \n")
    ctx.call("print", ctx.call("round", field(x, "r"), digits))
    ctx.write("Sample Size \n")
    ctx.call("print", field(x, "n"))
    if as_double(field(x, "sym")).data[0]:
        ctx.write(
            "Probability values (Entries above the diagonal are adjusted for multiple tests.) \n"
        )
    elif as_character(field(x, "adjust")).data[0] != "none":
        ctx.write("These are the unadjusted probability values.\n")
        ctx.write(
            "  The probability values  adjusted for multiple tests are in the p.adj object. \n"
        )
    ctx.call("print", ctx.call("round", field(x, "p"), digits))
    if short:
        ctx.write(
            "\n To see confidence intervals of the correlations, "
            "print with the short=FALSE option\n"
        )
        return
    ctx.write(
        "\n Confidence intervals based upon normal theory.  "
        "To get bootstrapped values, try cor.ci\n"
    )
    raw, adjusted = (as_list(x.get(name) or NULL).items() for name in ("ci", "ci.adj"))
    columns = [*((f"raw.{name}", column) for name, column in raw), *adjusted]
    ctx.call("print", ctx.call("round", make_frame(columns, row_labels(field(x, "ci"))), digits))


@r_function("lowerCor", visibility="invisible")
def lower_correlations(
    ctx: Context,
    x: RValue,
    digits: int = 2,
    use: str = "pairwise",
    method: str = "pearson",
    minlength: int = 5,
) -> RValue:
    """Print the lower triangle of the correlations, in blocks that start at the diagonal."""
    if is_frame(x):
        x = make_frame(
            (name + "*" * (isinstance(c, Logical) or not is_plain_number(c)), Double(as_numbers(c)))
            for name, c in columns_of(x)
        )
    table = as_double(ctx.call("cor", x, use=use, method=method))
    if len(table) < 2:
        raise UnsupportedError("rformula's lowerCor() needs two columns or more")
    texts = as_character(ctx.call("format", ctx.call("round", table, digits))).shaped()
    cells, numbers = np.where(np.tri(len(texts), dtype=bool), texts, ""), range(1, len(texts) + 1)
    names = as_character(dimnames_of(table)[0] or NULL).to_list()
    short = distinct_abbreviations(names, minlength)
    rows, columns = (
        names or [f"R{k}" for k in numbers],
        [short[name] for name in names] or [f"C{k}" for k in numbers],
    )
    step = max(ctx.option("width") // (max(digits, 0) + 5), 1)
    for first in range(0, len(cells), step):
        block = slice(first, first + step)
        ctx.call(
            "print", from_array(cells[first:, block], rows[first:], columns[block]), quote=False
        )
    return table


def _correlations(ctx: Context, given: RValue) -> Double:
    """What is not a square table is data."""
    matrix = ctx.call("as.matrix", given)
    is_square = len(set(as_double(ctx.call("dim", matrix)).data)) == 1
    return as_double(matrix if is_square else ctx.call("cor", matrix, use="pairwise"))


@r_function("KMO")
def sampling_adequacy(ctx: Context, site: CallSite, r: RValue) -> List:
    """The measure of Kaiser, Meyer and Olkin: correlations against partial correlations."""
    table = _correlations(ctx, r)
    if not np.allclose(table.shaped().diagonal(), 1, equal_nan=True):
        raise UnsupportedError("rformula's KMO() takes data or correlations, not covariances")
    inverse = ctx.call("solve", table)
    image = as_double(ctx.call("cov2cor", inverse))
    plain, partial = (m.shaped() ** 2 * (1 - np.eye(len(m.shaped()))) for m in (table, image))
    each = Double(plain.sum(axis=0) / (plain + partial).sum(axis=0))
    fields = {
        "MSA": plain.sum() / (plain + partial).sum(),
        "MSAi": each.with_attr("names", dimnames_of(table)[1]),
        "Call": site_call(site),
    }
    return classed(fields, ["psych", "KMO"])


def print_adequacy(ctx: Context, x: List, digits: int) -> None:
    ctx.write(f"Kaiser-Meyer-Olkin factor adequacy\nCall: {call_text(x.get('Call'))}\n")
    ctx.call("cat", "Overall MSA = ", ctx.call("round", field(x, "MSA"), digits))
    ctx.write("\nMSA for each item = \n")
    ctx.call("print", ctx.call("round", field(x, "MSAi"), digits))


@r_function("cortest.bartlett")
def sphericity_test(ctx: Context, R: RValue, n: float | None = None) -> dict[str, float]:
    """Bartlett's test that no two variables are correlated."""
    table = _correlations(ctx, R).shaped()
    if row_count(R) != len(table):
        ctx.message("R was not square, finding R from data")
        n = row_count(R)
    elif n is None:
        ctx.warn("n not specified, 100 used")
    table = np.where(np.eye(len(table)), 1, table)
    size, determinant = len(table), as_double(ctx.call("det", table)).data[0]
    statistic = -np.log(determinant) * ((100 if n is None else n) - 1 - (2 * size + 5) / 6)
    freedom = size * (size - 1) / 2
    return {
        "chisq": statistic,
        "p.value": CHI_SQUARED.p(statistic, freedom, lower=False),
        "df": freedom,
    }
