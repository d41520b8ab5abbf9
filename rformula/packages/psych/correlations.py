"""corr.test."""

from typing import Literal

import numpy as np

from rformula.printing.reports.forecasts import call_text
from rformula.printing.wording import distinct_abbreviations
from rformula.runtime.binding import CallSite, r_function, site_call
from rformula.statistics.correlation_tests import correlation_tests, fisher_interval
from rformula.statistics.ranks import midranks
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    RValue,
    as_character,
    as_double,
    as_list,
)
from rformula.values.attributes import dimnames_of
from rformula.values.boxing import classed
from rformula.values.frames import make_frame, row_labels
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


@r_function("corr.test")
def corr_test(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue | None = None,
    use: Literal["pairwise.complete.obs", "complete.obs"] = "pairwise.complete.obs",
    method: Literal["pearson", "spearman", "kendall"] = "pearson",
    adjust: str = "holm",
    alpha: float = 0.05,
    *,
    minlength: int = 5,
) -> List:
    """Correlations with their p-values. Those above the diagonal are adjusted for their number."""
    table = as_double(ctx.call("cor", x, y, use=use, method=method))
    counts = _known(ctx, x).T @ _known(ctx, y or x)
    if use == "complete.obs":  # psych takes the least count of any pair, not the complete rows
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
    limits = {"lower": lower, "r": pair, "upper": upper, "p": raw}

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
        "adjust": adjust,
        "sym": y is None,
        "ci": make_frame({name: Double(values) for name, values in limits.items()}, labels),
        "ci.adj": make_frame({"lower.adj": Double(wide[0]), "upper.adj": Double(wide[1])}),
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
