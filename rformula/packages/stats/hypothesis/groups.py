"""Tests across several groups, and comparisons of every pair of them."""

import typing
from collections.abc import Callable

import numpy as np

from rformula.formula.language import make_formula
from rformula.packages.stats.data_matrix import data_matrix
from rformula.packages.stats.hypothesis.samples import (
    Groups,
    by_label,
    formula_frame,
    htest,
    label,
    numbers,
    present,
    split_by,
    value_of,
)
from rformula.runtime.binding import (
    CallSite,
    Dots,
    r_constant,
    r_function,
)
from rformula.statistics.hypothesis import moments, rank_groups
from rformula.statistics.hypothesis.adjustment import Adjustment, adjust_p_values
from rformula.statistics.hypothesis.result import Alternative
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Call,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    as_character,
    as_double,
    from_array,
)
from rformula.values.factors import as_factor, codes_of, drop_unused_levels

_TESTS = {
    "kruskal.test": rank_groups.kruskal_wallis_test,
    "fligner.test": rank_groups.fligner_killeen_test,
    "bartlett.test": moments.bartlett_test,
}


def _compare(site: CallSite, samples: list[Array], data_name: str) -> List:
    if len(samples) < 2:
        raise RError("all observations are in the same group")
    test = _TESTS[site.name.removesuffix(".formula").removesuffix(".default")]
    return htest(test(samples), data_name)


@r_function("kruskal.test", "bartlett.test", "fligner.test", generic=True)
def across_groups(site: CallSite, x: Promise, g: Promise | None = None) -> List:
    """Kruskal-Wallis compares the groups' locations by ranks; the others, their variances."""
    given = value_of(x)
    if not isinstance(given, List):
        if g is None:
            raise RError('argument "g" is missing, with no default')
        return _compare(site, split_by(numbers(given), value_of(g)).samples, label(x, g))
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
) -> List:
    frame = formula_frame(ctx, formula, data, subset, na_action)
    if frame.response is None or len(frame.table) != 2:
        raise RError("'formula' should be of the form response ~ group")
    return _compare(
        site, split_by(numbers(frame.response), frame.table.data[1]).samples, by_label(frame)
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
    ctx: Context, y: Promise, groups: Promise | None = None, blocks: Promise | None = None
) -> List:
    """Compare treatments by their ranks within blocks: a matrix's columns within its rows."""
    if groups is None or blocks is None:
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
    return numbers(y)[np.argsort(cells)].reshape(-1, width)


@r_constant("p.adjust.methods")
def p_adjust_methods() -> list[str]:
    return list(typing.get_args(Adjustment))


@r_function("p.adjust")
def p_adjust(p: Double, method: Adjustment = "holm", n: int | None = None) -> Double:
    """Adjust p-values for multiple comparisons."""
    return Double(adjust_p_values(p.data, method, n)).with_attr("names", p.names_vector)


@r_function("pairwise.t.test")
def pairwise_t_test(
    ctx: Context,
    x: Promise,
    g: Promise,
    p_adjust_method: Adjustment = "holm",
    pool_sd: bool | None = None,
    paired: bool = False,
    alternative: Alternative = "two.sided",
    *,
    dots: Dots,
) -> List:
    """t tests between all pairs of groups, with adjusted p-values."""
    if paired and pool_sd:
        raise RError("pooling of SD is incompatible with paired tests")
    groups = split_by(numbers(value_of(x)), value_of(g), keep_missing=True)
    if paired or pool_sd is False:
        options = {"paired": paired, "alternative": alternative, **dots.named}
        method = "paired t tests" if paired else "t tests with non-pooled SD"
        table = _pair_table(groups, lambda a, b: ctx.call("t.test", a, b, **options))
    else:
        dots.refuse("pairwise.t.test")
        method = "t tests with pooled SD"
        table = moments.pooled_pair_p_values(list(map(present, groups.samples)), alternative)
    return pairwise_result(table, groups.levels, method, p_adjust_method, label(x, g))


@r_function("pairwise.wilcox.test")
def pairwise_wilcox_test(
    ctx: Context,
    x: Promise,
    g: Promise,
    p_adjust_method: Adjustment = "holm",
    paired: bool = False,
    *,
    dots: Dots,
) -> List:
    """Wilcoxon tests between all pairs of groups, with adjusted p-values."""
    groups, methods = split_by(numbers(value_of(x)), value_of(g), keep_missing=True), []

    def compare(a: Array, b: Array) -> RValue:
        test = ctx.call("wilcox.test", a, b, paired=paired, **dots.named)
        methods.append(as_character(ctx.call("[[", test, "method")).data[0])
        return test

    table = _pair_table(groups, compare)
    return pairwise_result(
        table, groups.levels, methods[0] if methods else "", p_adjust_method, label(x, g)
    )


def _pair_table(groups: Groups, compare: Callable[[Array, Array], RValue]) -> Array:
    table = np.full((len(groups.levels),) * 2, NA_REAL)
    for column, row in zip(*np.triu_indices(len(table), 1), strict=True):
        test = typing.cast(List, compare(groups.samples[row], groups.samples[column]))
        table[row, column] = as_double(test.get("p.value") or NULL).data[0]
    return table


def pairwise_result(
    table: Array, levels: list[str], method: str, adjustment: Adjustment, data_name: str
) -> List:
    if len(table) < 2:
        raise RError("all observations are in the same group")
    lower = np.where(np.tri(len(table), k=-1, dtype=bool), table, NA_REAL)[1:, :-1]
    adjusted = adjust_p_values(lower.ravel(), adjustment).reshape(lower.shape)
    fields = {
        "method": method,
        "data.name": None,
        "p.value": from_array(adjusted, levels[1:], levels[:-1]),
        "p.adjust.method": adjustment,
    }
    return htest(fields, data_name, ("pairwise.htest",))
