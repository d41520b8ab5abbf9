"""Comparisons of every pair of groups, and p-values adjusted for their number."""

import itertools
import typing
from collections.abc import Callable, Sequence

import numpy as np

from rformula.packages.stats.hypothesis.samples import (
    htest,
    is_matrix,
    label,
    numbers,
    present,
    split_by,
    value_of,
)
from rformula.runtime.binding import (
    Dots,
    r_constant,
    r_function,
)
from rformula.statistics.hypothesis import moments
from rformula.statistics.hypothesis.adjustment import Adjustment, adjust_p_values
from rformula.statistics.hypothesis.result import Alternative
from rformula.values import (
    NA_REAL,
    NULL,
    Array,
    Context,
    Double,
    List,
    Promise,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
    from_array,
)

_TEST_OPTIONS = frozenset(
    name[:length]
    for name in (
        "alternative",
        "mu",
        "var.equal",
        "exact",
        "correct",
        "conf.int",
        "conf.level",
        "tol.root",
        "digits.rank",
    )
    for length in range(1, len(name) + 1)
)
"""Those of the two-sample tests, with their abbreviations."""


@r_constant("p.adjust.methods")
def p_adjust_methods() -> list[str]:
    return list(typing.get_args(Adjustment))


@r_function("p.adjust")
def p_adjust(p: Vector, method: Adjustment = "holm", n: int | None = None) -> Double:
    """Adjust p-values for multiple comparisons."""
    return Double(adjust_p_values(as_double(p).data, method, n)).with_attr("names", p.names_vector)


@r_function("pairwise.t.test", forces=["g"])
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
        dots.pass_over(ctx, used=_TEST_OPTIONS)
        options = {"paired": paired, "alternative": alternative, **dots.named}
        method = "paired t tests" if paired else "t tests with non-pooled SD"
        table = _pair_table(groups.samples, lambda a, b: ctx.call("t.test", a, b, **options))
    else:
        dots.pass_over(ctx)
        method = "t tests with pooled SD"
        table = moments.pooled_pair_p_values(list(map(present, groups.samples)), alternative)
    return _result(table, groups.levels, method, p_adjust_method, label(x, g))


@r_function("pairwise.wilcox.test", forces=["g"])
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
    dots.pass_over(ctx, used=_TEST_OPTIONS)
    groups, methods = split_by(numbers(value_of(x)), value_of(g), keep_missing=True), []

    def compare(a: Array, b: Array) -> RValue:
        test = ctx.call("wilcox.test", a, b, paired=paired, **dots.named)
        methods.append(as_character(ctx.call("[[", test, "method")).data[0])
        return test

    table = _pair_table(groups.samples, compare)
    return _result(
        table, groups.levels, methods[0] if methods else "", p_adjust_method, label(x, g)
    )


def _pair_table(groups: Sequence[Array], compare: Callable[[Array, Array], RValue]) -> Array:
    table = np.full((len(groups),) * 2, NA_REAL)
    for column, row in itertools.combinations(range(len(table)), 2):
        test = typing.cast(List, compare(groups[row], groups[column]))
        table[row, column] = as_double(test.get("p.value") or NULL).data[0]
    return table


def _result(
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


@r_function("pairwise.prop.test")
def pairwise_prop_test(
    ctx: Context,
    x: Promise,
    n: Promise | None = None,
    p_adjust_method: Adjustment = "holm",
    *,
    dots: Dots,
) -> List:
    """Tests of equal proportions between all pairs of groups, with adjusted p-values."""
    given = value_of(x)
    if is_matrix(given):
        cells = as_double(given).shaped()
        if cells.shape[1] != 2:
            raise RError("'x' must have 2 columns")
        events, trials, names = cells[:, 0], cells.sum(axis=1), ctx.call("rownames", given)
        data_name = label(x)
    else:
        events, trials, names = numbers(given), numbers(value_of(n), "n"), ctx.call("names", given)
        data_name = f"{label(x)} out of {label(n)}"
    if len(events) != len(trials):
        raise RError("'x' and 'n' must have the same length")
    known = np.flatnonzero(~np.isnan(events + trials))
    counts = list(np.column_stack([events, trials])[known])
    table = _pair_table(
        counts,
        lambda *pair: ctx.call("prop.test", *np.transpose(pair), *dots.unnamed, **dots.named),
    )
    levels = [
        as_character(names).data[place] if len(names) else str(number)
        for number, place in enumerate(known, 1)
    ]
    method = "Pairwise comparison of proportions"
    return _result(table, levels, method, p_adjust_method, data_name)
