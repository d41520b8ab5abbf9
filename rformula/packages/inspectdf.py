"""Column summaries of a data frame, and their plots."""

from itertools import pairwise
from typing import Any

import numpy as np

from rformula.packages.ggplot2.objects import column_mapping
from rformula.runtime.binding import r_function
from rformula.values import (
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    as_list,
)
from rformula.values.factors import is_factor, make_factor
from rformula.values.frames import is_frame, make_frame, row_count
from rformula.values.frames.tibbles import make_tibble
from rformula.values.groups.grouping import group_rows
from rformula.values.numerics.summation import mean, quantiles, standard_deviation
from rformula.values.text.number_text import number_text

_STATISTICS = ("min", "q1", "median", "mean", "q3", "max", "sd", "pcnt_na")


def _columns(frame: RValue) -> list[tuple[str, Any]]:
    if not is_frame(frame):
        raise RError("Input must be a data frame")
    if frame.inherits("grouped_df"):
        raise UnsupportedError("rformula's inspectdf functions do not take grouped data frames")
    return frame.items()


def _inspection(method: str, columns: dict[str, RValue]) -> RValue:
    return make_tibble(columns).with_attr("type", List.named({"method": Character.of([method])}))


def _histogram(ctx: Context, values: Any, breaks: int) -> RValue:
    """The labels read [a, b), as R's do, though the bins are hist's and so closed on the right."""
    if not len(values):
        return make_tibble({"value": Logical.of([None]), "prop": Double.of([1])})
    bins = dict(as_list(ctx.call("hist", values, breaks=breaks, plot=False)).items())
    edges, counts = (as_double(bins[name]).data for name in ("breaks", "counts"))
    labels = (f"[{number_text(low)}, {number_text(high)})" for low, high in pairwise(edges))
    return make_tibble({"value": Character.of(labels), "prop": Double(counts / len(values))})


@r_function("inspect_num", snake_case=True)
def inspect_numbers(ctx: Context, df1: RValue, *, breaks: int = 20) -> RValue:
    """Quartiles, mean, spread, share of missing values and a histogram of each numeric column."""
    numeric = [
        (k, x) for k, x in _columns(df1) if isinstance(x, Double | Integer) and not x.is_object
    ]
    rows, histograms = [], []
    for _, column in numeric:
        values = as_double(column).data[~column.is_na()]
        known = values if len(values) else np.array([np.nan])
        low, first, middle, third, high = quantiles(known, np.linspace(0, 1, 5))
        spread = standard_deviation(known) if len(known) > 1 else np.nan
        rows.append(
            [low, first, middle, mean(known), third, high, spread, 100 * column.is_na().mean()]
        )
        histograms.append(_histogram(ctx, values[np.isfinite(values)], breaks))
    names = [name for name, _ in numeric]
    table = np.array(rows).reshape(len(rows), len(_STATISTICS)).T.copy()
    statistics = dict(zip(_STATISTICS, map(Double, table), strict=True))
    return _inspection(
        "num", {"col_name": Character.of(names), **statistics, "hist": List.of(histograms, names)}
    )


@r_function("inspect_imb", snake_case=True)
def inspect_imbalance(df1: RValue, *, include_na: bool = False) -> RValue:
    """The most common level of each categorical column, with its share of the rows."""
    rows = []
    for name, column in _columns(df1):
        if is_factor(column) or column.type_name in ("character", "logical"):
            groups = group_rows([column], sort=True)
            counts = groups.sizes() * (include_na | ~column.is_na()[groups.first])
            if counts.any():
                level = as_character(column).data[groups.first[counts.argmax()]]
                rows.append((name, level, 100 * counts.max() / row_count(df1), counts.max()))
    rows.sort(key=lambda row: -row[3])
    kinds = {"col_name": Character, "value": Character, "pcnt": Double, "cnt": Integer}
    return _inspection(
        "imb", {k: kind.of(row[i] for row in rows) for i, (k, kind) in enumerate(kinds.items())}
    )


def _histogram_plot(ctx: Context, table: dict[str, Any], layout: list[int] | None) -> list[RValue]:
    bars = [
        (place, *map(float, label[1:-1].split(", ")), share)
        for place, bins in enumerate(table["hist"].data)
        for label, share in zip(bins.get("value").data, bins.get("prop").data, strict=True)
        if isinstance(label, str)
    ]
    rows = np.array(bars).reshape(-1, 4)
    frame = make_frame(
        {
            "col_name": make_factor(rows[:, 0].astype(int), table["col_name"].to_list()),
            "mid": Double(rows[:, 1:3].mean(axis=1)),
            "width": Double(0.9 * (rows[:, 2] - rows[:, 1])),
            "prop": Double(rows[:, 3].copy()),
        }
    )
    nrow, ncol = layout or (None, 3)
    return [
        ctx.call("ggplot", frame, column_mapping(ctx, x="mid", y="prop", width="width")),
        ctx.call("geom_col", fill="blue"),
        ctx.call("scale_x_continuous", **{"n.breaks": 4}),
        ctx.call("facet_wrap", "col_name", scales="free", nrow=nrow, ncol=ncol),
        ctx.call("labs", x="", y="Probability", title="Histograms of numeric columns"),
    ]


def _imbalance_plot(ctx: Context, table: dict[str, Any], with_labels: bool) -> list[RValue]:
    shares = table["pcnt"].data
    labels = [
        f"{level}: {share:.2f}" for level, share in zip(table["value"].data, shares, strict=True)
    ]
    frame = make_frame(
        {
            "col_name": make_factor(np.arange(len(shares)), table["col_name"].to_list()),
            "pcnt": table["pcnt"],
            "label": Character.of(f" {label} " for label in labels),
            "hjust": Double.of(shares > shares.max() / 3),
        }
    )
    upright = ctx.call("element_text", angle=90, hjust=1, vjust=0.5)
    return [
        ctx.call("ggplot", frame, column_mapping(ctx, x="col_name", y="pcnt")),
        ctx.call("geom_col", column_mapping(ctx, fill="col_name"), **{"show.legend": False}),
        *[ctx.call("geom_text", column_mapping(ctx, label="label", hjust="hjust"), angle=90)]
        * with_labels,
        ctx.call("labs", x="", y="% of values", title="Most common levels by column"),
        ctx.call("theme", **{"axis.text.x": upright}),
    ]


@r_function("show_plot", snake_case=True)
def show_plot(
    ctx: Context, x: RValue, *, text_labels: bool = True, plot_layout: list[int] | None = None
) -> RValue:
    """The ggplot of what inspect_num or inspect_imb found."""
    table = dict(as_list(x).items())
    if not {"hist", "cnt"} & set(table) or not row_count(x):
        raise RError("show_plot() needs a result of inspect_num() or inspect_imb() that has rows")
    if "hist" in table:
        plot, *parts = _histogram_plot(ctx, table, plot_layout)
    else:
        plot, *parts = _imbalance_plot(ctx, table, text_labels)
    return ctx.call("+", plot, List.of(parts))
