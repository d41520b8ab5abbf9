"""Column summaries of a data frame."""

from itertools import pairwise
from typing import Any, Literal

import numpy as np

from rformula.plots.ggplot.table import is_discrete
from rformula.runtime.binding import Unsupported, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_list,
)
from rformula.values.frames import is_frame, make_frame, row_count
from rformula.values.frames.tibbles import make_tibble
from rformula.values.groups.grouping import group_rows
from rformula.values.numerics.summation import mean, quantiles, standard_deviation
from rformula.values.text.collation import collate
from rformula.values.text.number_text import number_text

_STATISTICS = ("min", "q1", "median", "mean", "q3", "max", "sd", "pcnt_na")


COLUMNS = {
    "num": ["col_name", *_STATISTICS, "hist"],
    "imb": ["col_name", "value", "pcnt", "cnt"],
    "na": ["col_name", "cnt", "pcnt"],
    "types": ["type", "cnt", "pcnt", "col_name"],
    "cat": ["col_name", "cnt", "common", "common_pcnt", "levels"],
    "cor": ["col_1", "col_2", "corr", "p_value", "lower", "upper", "pcnt_nna"],
}


def _columns(given: Promise) -> list[tuple[str, Any]]:
    if not is_frame(frame := given.force()):
        raise RError("Input must be a data frame")
    if frame.inherits("grouped_df"):
        raise UnsupportedError("rformula's inspectdf functions do not take grouped data frames")
    return [(name, column) for name, column in frame.items() if isinstance(column, Vector)]


def _numeric(given: Promise, with_integers: bool) -> dict[str, Any]:
    kinds = (Double, Integer) if with_integers else Double
    return {k: x for k, x in _columns(given) if isinstance(x, kinds) and not x.is_object}


def _inspection(method: str, given: Promise, *columns: RValue) -> RValue:
    notes: dict[str, dict[str, str | None]] = {
        "type": {"method": method, "input_type": "single"},
        "df_names": {"df1": deparse_line(given.expr), "df2": None},
    }
    table: RValue = make_tibble(dict(zip(COLUMNS[method], columns, strict=True)))
    for name, note in notes.items():
        table = table.with_attr(name, List.named({k: Character.of([x]) for k, x in note.items()}))
    return table


def _histogram(ctx: Context, values: Any, breaks: int) -> RValue:
    """The labels read [a, b), as R's do, though the bins are hist's and so closed on the right."""
    if not len(values):
        return make_tibble({"value": Logical.of([None]), "prop": Double.of([1])})
    bins = dict(as_list(ctx.call("hist", values, breaks=breaks, plot=False)).items())
    edges, counts = (as_double(bins[name]).data for name in ("breaks", "counts"))
    labels = (f"[{number_text(low)}, {number_text(high)})" for low, high in pairwise(edges))
    return make_tibble({"value": Character.of(labels), "prop": Double(counts / len(values))})


@r_function("inspect_num", snake_case=True)
def inspect_numbers(
    ctx: Context, df1: Promise, df2: Unsupported = None, breaks: int = 20, include_int: bool = True
) -> RValue:
    """Quartiles, mean, spread, share of missing values and a histogram of each numeric column."""
    numeric, rows, histograms = _numeric(df1, include_int), [], []
    for column in numeric.values():
        values = as_double(column).data[~column.is_na()]
        known = values if len(values) else np.array([np.nan])
        low, first, middle, third, high = quantiles(known, np.linspace(0, 1, 5))
        spread = standard_deviation(known) if len(known) > 1 else np.nan
        rows.append(
            [
                low,
                first,
                middle,
                mean(known),
                third,
                high,
                spread,
                100 * column.is_na().mean() if len(column) else np.nan,
            ]
        )
        histograms.append(_histogram(ctx, values[np.isfinite(values)], breaks))
    table = np.array(rows).reshape(len(rows), len(_STATISTICS)).T.copy()
    bins = List.of(histograms, list(numeric) or None)
    return _inspection("num", df1, Character.of(numeric), *map(Double, table), bins)


@r_function("inspect_imb", snake_case=True)
def inspect_imbalance(df1: Promise, df2: Unsupported = None, include_na: bool = False) -> RValue:
    """The most common level of each categorical column, with its share of the rows."""
    rows = []
    for name, column in _columns(df1):
        if is_discrete(column):
            groups = group_rows([column], sort=True)
            counts = groups.sizes() * (include_na | ~column.is_na()[groups.first])
            if counts.any():
                level = as_character(column).data[groups.first[counts.argmax()]]
                rows.append((name, level, 100 * counts.max() / len(column), counts.max()))
            elif len(column):
                rows.append((name, "empty", 0, 0))
    rows.sort(key=lambda row: -row[3])
    kinds = Character, Character, Double, Integer
    return _inspection("imb", df1, *(x.of(row[n] for row in rows) for n, x in enumerate(kinds)))


@r_function("inspect_na")
def inspect_missing(df1: Promise, df2: Unsupported = None) -> RValue:
    """The number and share of missing values in each column."""
    counts = [(name, int(column.is_na().sum())) for name, column in _columns(df1)]
    counts.sort(key=lambda row: -row[1])
    names, numbers = Character.of(x[0] for x in counts), Integer.of(x[1] for x in counts)
    shares = Double.of(100 * (numbers.data / (row_count(df1.force()) or np.nan)))
    return _inspection("na", df1, names, numbers, shares)


@r_function("inspect_types", snake_case=True)
def inspect_types(
    ctx: Context, df1: Promise, df2: Unsupported = None, compare_index: Unsupported = None
) -> RValue:
    """How many columns there are of each class, and which."""
    places: dict[str, dict[str, str]] = {}
    for place, (name, column) in enumerate(_columns(df1), 1):
        kind = " ".join(as_character(ctx.call("class", column)).to_list())
        places.setdefault(kind, {})[str(place)] = name
    kinds = sorted(collate(places), key=lambda kind: -len(places[kind]))
    counts = Integer.of(len(places[kind]) for kind in kinds)
    members = List.of((Character.of(places[x].values(), list(places[x])) for x in kinds), kinds)
    shares = Double.of(100 * counts.data / (counts.data.sum() or 1))
    return _inspection("types", df1, Character.of(kinds), counts, shares, members)


def _frequencies(column: Any) -> tuple[Array, Array]:
    """Levels and their counts, the most common first."""
    groups = group_rows([column], sort=True)
    order = np.argsort(-groups.sizes(), kind="stable")
    return as_character(column).data[groups.first[order]], groups.sizes()[order]


@r_function("inspect_cat", snake_case=True)
def inspect_categories(
    ctx: Context, df1: Promise, df2: Unsupported = None, include_int: bool = False
) -> RValue:
    """The levels of each categorical column, with their frequencies."""
    found = {
        name: _frequencies(ctx.call("as.character", column) if column.inherits("Date") else column)
        for name, column in _columns(df1)
        if len(column)
        if is_discrete(column)
        or column.inherits("Date")
        or (include_int and type(column) is Integer)
    }
    names, total = sorted(found), row_count(df1.force())
    rows = [found[name] for name in names]
    tables = (
        make_tibble({"value": Character(x), "prop": Double(n / total), "cnt": Integer.of(n)})
        for x, n in rows
    )
    return _inspection(
        "cat", df1, Character.of(names), Integer.of(len(x) for x, _ in rows),
        Character.of(x[0] for x, _ in rows), Double.of(100 * (n[0] / total) for _, n in rows),
        List.of(tables, names or None),
    )  # fmt: skip


@r_function("inspect_cor", snake_case=True)
def inspect_correlations(
    ctx: Context,
    df1: Promise,
    df2: Unsupported = None,
    method: Literal["pearson", "kendall", "spearman"] = "pearson",
    with_col: Unsupported = None,
    alpha: float = 0.05,
) -> RValue:
    """The correlation of each pair of numeric columns, the strongest first."""

    def numbers(function: str, *args: Any, **named: Any) -> Array:
        return as_double(ctx.call(function, *args, **named)).shaped()

    if len(columns := _numeric(df1, True)) < 2:
        raise RError("inspect_cor() needs at least two numeric columns")
    known = np.array([~column.is_na() for column in columns.values()], float)
    matrix = numbers("cor", make_frame(columns), use="pairwise.complete.obs", method=method)
    seconds, firsts = np.triu_indices(len(columns), 1)
    order = np.argsort(-np.abs(matrix[firsts, seconds]), kind="stable")
    pairs, names = (firsts[order], seconds[order]), np.array(list(columns), object)
    values, counts = matrix[pairs], (known @ known.T)[pairs]
    with np.errstate(all="ignore"):
        errors = 1 / np.sqrt(counts - 3)
        reach = numbers("qnorm", 1 - alpha / 2) * errors
        ends = [np.tanh(np.arctanh(values) + side * reach) for side in (-1, 1)]
        chances = 2 * numbers("pnorm", -np.abs(values / errors))
    figures = values, chances, *ends, 100 * counts / known.shape[1]
    return _inspection("cor", df1, *(Character(names[x]) for x in pairs), *map(Double, figures))
