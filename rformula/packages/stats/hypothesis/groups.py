"""Tests across several groups."""

import numpy as np

from rformula.formula.language import make_formula
from rformula.packages.stats.data_matrix import data_matrix, is_plain_number
from rformula.packages.stats.hypothesis.samples import (
    by_label,
    formula_frame,
    htest,
    is_matrix,
    label,
    numbers,
    present,
    split_by,
    value_of,
)
from rformula.runtime.binding import CallSite, Unread, r_function
from rformula.statistics.hypothesis import moments, rank_groups
from rformula.values import (
    Array,
    Atomic,
    Call,
    Character,
    Context,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
)
from rformula.values.factors import as_factor, codes_of, drop_unused_levels

_TESTS = {
    "kruskal.test": rank_groups.kruskal_wallis_test,
    "fligner.test": rank_groups.fligner_killeen_test,
    "bartlett.test": moments.bartlett_test,
}


def _ordered(x: RValue) -> Array:
    """Ranks need only an order, which dates, text and the levels of a factor have."""
    if not isinstance(x, Atomic):
        return numbers(x)
    return as_double(as_factor(x) if isinstance(x, Character) else x).data


def _scores(site: CallSite, x: RValue) -> Array:
    return _ordered(x) if site.name.startswith("kruskal") else numbers(x)


def _compare(site: CallSite, samples: list[Array], data_name: str) -> List:
    if len(samples) < 2:
        raise RError("all observations are in the same group")
    test = _TESTS[site.name.removesuffix(".formula").removesuffix(".default")]
    return htest(test(samples), data_name)


@r_function("kruskal.test", "bartlett.test", "fligner.test", generic=True)
def across_groups(
    ctx: Context, site: CallSite, x: Promise, g: Promise | None = None, *, _: Unread
) -> List:
    """Kruskal-Wallis compares the groups' locations by ranks; the others, their variances."""
    given = value_of(x)
    if not isinstance(given, List):
        if g is None:
            raise RError('argument "g" is missing, with no default')
        return _compare(site, split_by(_scores(site, given), value_of(g)).samples, label(x, g))
    if any(sample.inherits("lm") for sample in given.data):
        raise UnsupportedError("rformula's bartlett.test() takes samples, not fitted models")
    if site.name.startswith("kruskal"):
        if g is not None:
            ctx.warn("'x' is a list, so ignoring argument 'g'")
        if not all(map(is_plain_number, given.data)):
            ctx.warn("some elements of 'x' are not numeric and will be coerced to numeric")
            owners = Integer.of(np.repeat(np.arange(len(given)), list(map(len, given.data))))
            scores = _ordered(ctx.call("unlist", given))
            return _compare(site, split_by(scores, owners).samples, label(x))
    samples = [present(numbers(sample)) for sample in given.data]
    if not all(map(len, samples)):
        raise RError("all groups must contain data")
    return _compare(site, samples, label(x))


@r_function("kruskal.test.formula", "bartlett.test.formula", "fligner.test.formula")
def across_groups_formula(
    ctx: Context,
    site: CallSite,
    formula: Call,
    data: RValue | None = None,
    subset: Promise | None = None,
    na_action: RValue | None = None,
    *,
    _: Unread,
) -> List:
    frame = formula_frame(ctx, formula, data, subset, na_action)
    if frame.response is None or len(frame.table) != 2:
        raise RError("'formula' should be of the form response ~ group")
    return _compare(
        site, split_by(_scores(site, frame.response), frame.table.data[1]).samples, by_label(frame)
    )


@r_function("oneway.test")
def oneway_test(
    ctx: Context,
    formula: Call,
    data: RValue | None = None,
    subset: Promise | None = None,
    na_action: RValue | None = None,
    var_equal: bool = False,
) -> List:
    """Whether the groups have equal means, by default without assuming equal variances."""
    frame = formula_frame(ctx, formula, data, subset, na_action)
    if frame.response is None or len(frame.table) < 2:
        raise RError("'formula' missing or incorrect")
    factors = frame.table.data[1:]
    by = factors[0] if len(factors) == 1 else ctx.call("interaction", *factors)
    fields = moments.one_way_test(split_by(numbers(frame.response), by).samples, var_equal)
    return htest(fields, " and ".join(as_character(ctx.call("as.character", formula)).data[1:]))


@r_function("friedman.test", generic=True)
def friedman_test(
    ctx: Context,
    y: Promise,
    groups: Promise | None = None,
    blocks: Promise | None = None,
    *,
    _: Unread,
) -> List:
    """Compare treatments by their ranks within blocks: a matrix's columns within its rows."""
    if groups is None or blocks is None or is_matrix(value_of(y)):
        if value_of(y).attr("dim") is None:
            raise RError("'groups' and 'blocks' are needed unless 'y' is a matrix")
        return _friedman(data_matrix(ctx, value_of(y)).values, label(y))
    table = _block_table(value_of(y), value_of(groups), value_of(blocks))
    return _friedman(table, f"{label(y)}, {label(groups, blocks)}")


@r_function("friedman.test.formula")
def friedman_formula(
    ctx: Context,
    formula: Call,
    data: RValue | None = None,
    subset: Promise | None = None,
    na_action: RValue | None = None,
    *,
    _: Unread,
) -> List:
    right = formula.args[-1]
    if len(formula.args) != 2 or not isinstance(right, Call) or right.name != "|":
        raise RError("incorrect specification for 'formula'")
    summed = make_formula(formula.args[0], Call.to("+", *right.args), formula.attr(".Environment"))
    frame = formula_frame(ctx, summed, data, subset, na_action)
    if len(frame.table) != 3:
        raise RError("incorrect specification for 'formula'")
    return _friedman(_block_table(*frame.table.data), " and ".join(frame.columns))


def _friedman(table: Array, data_name: str) -> List:
    return htest(rank_groups.friedman_test(table[~np.isnan(table).any(axis=1)]), data_name)


def _block_table(y: RValue, groups: RValue, blocks: RValue) -> Array:
    if not len(y) == len(groups) == len(blocks):
        raise RError("'y', 'groups' and 'blocks' must have the same length")
    rows, columns = (codes_of(drop_unused_levels(as_factor(by))) for by in (blocks, groups))
    if (rows < 0).any() or (columns < 0).any():
        raise RError("NA's are not allowed in 'groups' or 'blocks'")
    width = columns.max(initial=0) + 1
    cells = rows * width + columns
    if len(cells) % width or not len(cells) or (np.bincount(cells) != 1).any():
        raise RError("not an unreplicated complete block design")
    return _ordered(y)[np.argsort(cells)].reshape(-1, width)
