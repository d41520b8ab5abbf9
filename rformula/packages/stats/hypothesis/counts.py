"""Tests on tables of counts."""

import numpy as np

from rformula.packages.stats.hypothesis.samples import (
    group_factor,
    htest,
    is_matrix,
    label,
    numbers,
    value_of,
)
from rformula.runtime.binding import (
    Unsupported,
    r_function,
)
from rformula.statistics.hypothesis import counts, fisher
from rformula.statistics.hypothesis.random_tables import random_tables
from rformula.statistics.hypothesis.result import Alternative
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    Vector,
    as_double,
    from_array,
    to_value,
)
from rformula.values.attributes import keep_attributes
from rformula.values.factors import codes_of, levels_of
from rformula.values.frames import is_frame

_BAD_COUNTS = "all entries of 'x' must be nonnegative and finite"


def _given_table(ctx: Context, x: Promise) -> RValue:
    return ctx.call("as.matrix", value_of(x)) if is_frame(value_of(x)) else value_of(x)


def _counts(table: RValue) -> Array:
    cells = numbers(table, complaint=_BAD_COUNTS)
    if not (np.isfinite(cells) & (cells >= 0)).all():
        raise RError(_BAD_COUNTS)
    return as_double(table).shaped()


def _cross_table(
    table: RValue, x: Promise, y: Promise | None, *, all_levels: bool
) -> tuple[RValue, str]:
    """The matrix given as x, or the table of the complete pairs of x and y, and its label."""
    if is_matrix(table):
        return table, label(x)
    if y is None or value_of(y) is NULL:
        raise RError("if 'x' is not a matrix, 'y' must be given")
    if len(table) != len(value_of(y)):
        raise RError("'x' and 'y' must have the same length")
    factors = [group_factor(value) for value in (table, value_of(y))]
    (rows, columns), levels = (
        map(codes_of, factors),
        [np.array(levels_of(f), object) for f in factors],
    )
    cells = np.bincount(
        (rows * len(levels[1]) + columns)[(rows >= 0) & (columns >= 0)],
        minlength=len(levels[0]) * len(levels[1]),
    )
    cells = cells.reshape(len(levels[0]), len(levels[1]))
    used = [cells.any(axis=1) | all_levels, cells.any(axis=0) | all_levels]
    if min(used[0].sum(), used[1].sum()) < 2:
        raise RError("'x' and 'y' must have at least 2 levels")
    titles = [text if len(text) <= 30 else "" for text in (label(x), label(y))]
    labels = List.of(
        [Character(names[kept]) for names, kept in zip(levels, used, strict=True)], titles
    )
    table = from_array(cells[np.ix_(*used)]).with_attr("dimnames", labels)
    return table.with_attr("class", to_value("table")), label(x, y)


def _shuffled(ctx: Context, table: Array, count: int) -> Array:
    if count < 1:
        raise RError("'B' must be a positive number")
    rows, columns = (table.sum(axis=axis).astype(int).tolist() for axis in (1, 0))
    return random_tables(ctx.random, count, rows, columns)


@r_function("chisq.test", forces=["x", "y"])
def chisq_test(
    ctx: Context,
    x: Promise,
    y: Promise | None = None,
    correct: bool = True,
    p: Double | None = None,
    rescale_p: bool = False,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> List:
    """Pearson's test of independence in a table, or of given proportions."""
    table, data_name = _given_table(ctx, x), label(x)
    if isinstance(table, Vector) and is_matrix(table) and 1 in (table.dim or ()):
        table = table.bare()
    if value_of(y) is not NULL:
        table, data_name = _cross_table(table, x, y, all_levels=False)
    observed, simulated = _counts(table), None
    if not observed.any():
        raise RError("at least one entry of 'x' must be positive")
    if observed.ndim == 2:
        expected = counts.expect_independence(observed)
        if simulate_p_value and not expected.counts.all():
            ctx.warn("cannot compute simulated p-value with zero marginals")
        elif simulate_p_value:
            simulated = _shuffled(ctx, observed, B)
    elif observed.ndim > 2:
        raise RError("invalid 'x'")
    else:
        shares = _shares(len(observed), p, rescale_p)
        expected = counts.expect_shares(observed, shares)
        if simulate_p_value:
            if observed.sum() % 1:
                raise RError("simulating the p-value needs counts that add up to a whole number")
            draws = ctx.call("sample.int", len(shares), B * observed.sum(), True, prob=shares)
            cells = (
                as_double(draws).data.astype(int).reshape(B, -1)
                - 1
                + len(shares) * np.arange(B)[:, None]
            )
            simulated = np.bincount(cells.ravel(), minlength=B * len(shares)).reshape(B, -1)
    shape = keep_attributes(table, "dim", "dimnames") if observed.ndim == 2 else None
    plain = Double(expected.counts.ravel(order="F"), shape)
    gaps = observed - expected.counts
    fields = counts.chi_squared_test(observed, expected, correct, simulated) | {
        "observed": table,
        "expected": plain if shape else plain.with_attr("names", as_double(table).names_vector),
        "residuals": Double((gaps / np.sqrt(expected.counts)).ravel(order="F"), table.attributes),
        "stdres": Double((gaps / np.sqrt(expected.variances)).ravel(order="F"), table.attributes),
    }
    if p is not None and p.attributes and observed.ndim == 1:  # these take on its names or shape
        names = as_double(table).names_vector
        fields["expected"] = ctx.call("names<-", plain.with_attributes(p.attributes), names)
        model = ctx.call("-", table, fields["expected"])
        for name, like in (("residuals", model), ("stdres", ctx.call("-", model, p))):
            fields[name] = fields[name].with_attributes(like.attributes)
    return htest(fields, data_name)


def _shares(count: int, p: Double | None, rescale: bool) -> Array:
    if count == 1:
        raise RError("'x' must at least have 2 elements")
    if p is None:
        return np.full(count, 1 / count)
    if len(p) != count:
        raise RError("'x' and 'p' must have the same number of elements")
    if not (p.data >= 0).all():
        raise RError("probabilities must be non-negative.")
    if abs(p.data.sum() - 1) <= 2**-26:
        return p.data
    if not rescale:
        raise RError("probabilities must sum to 1.")
    return np.asarray(p.data / p.data.sum())


@r_function("fisher.test")
def fisher_test(
    ctx: Context,
    x: Promise,
    y: Promise | None = None,
    workspace: float | None = None,
    hybrid: Unsupported = None,
    hybridPars: Unsupported = None,
    control: Unsupported = None,
    or_: float = 1.0,
    alternative: Alternative = "two.sided",
    conf_int: bool = True,
    conf_level: float = 0.95,
    simulate_p_value: bool = False,
    B: int = 2000,
) -> List:
    """The exact test of independence."""
    del workspace  # memory is found as needed
    given, data_name = _cross_table(_given_table(ctx, x), x, y, all_levels=True)
    table = _counts(given)
    if min(table.shape) < 2:
        raise RError("'x' must have at least 2 rows and columns")
    if (table != np.rint(table)).any():
        gap = ctx.call("all.equal", table, np.rint(table))
        if isinstance(gap, Character):
            ctx.warn(f"'x' has been rounded to integer: {gap.data[0]}")
        table = np.rint(table)
    if not or_ >= 0:
        raise RError("'or' must be a single number between 0 and Inf")
    if table.shape == (2, 2):
        fields = fisher.two_by_two_test(table, or_, alternative, conf_level if conf_int else None)
    else:
        table = table[np.ix_(table.any(axis=1), table.any(axis=0))] if table.any() else table
        fields = fisher.general_table_test(
            table, alternative, _shuffled(ctx, table, B) if simulate_p_value else None
        )
    return htest(fields, data_name)


@r_function("mcnemar.test")
def mcnemar_test(ctx: Context, x: Promise, y: Promise | None = None, correct: bool = True) -> List:
    """Whether a square table of paired outcomes is symmetric."""
    given, data_name = _cross_table(_given_table(ctx, x), x, y, all_levels=True)
    table = _counts(given)
    if len(table) < 2 or table.shape[0] != table.shape[1]:
        if y is None:
            raise RError("'x' must be square with at least two rows and columns")
        raise RError("'x' and 'y' must have the same number of levels (minimum 2)")
    return htest(counts.mcnemar_test(table, correct), data_name)
