"""The ggplot of each kind of inspection."""

from typing import Any

import numpy as np

from rformula.packages.ggplot2.assembly import own_layer, plot_of, theme_of
from rformula.packages.graphics.notes import not_followed
from rformula.packages.inspectdf.summaries import COLUMNS
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    RError,
    RValue,
    as_character,
    as_double,
    as_list,
)
from rformula.values.factors import make_factor
from rformula.values.frames import is_frame, row_count

Columns = dict[str, Any]
_BAR_TITLES = {
    "imb": ("{} most common levels by column", "% of values"),
    "na": ("Prevalence of NAs in {}", "% of column that is NA"),
}
_LEAST_LABELLED = 0.08


def _in_order(names: Any) -> RValue:
    return make_factor(np.arange(len(names)), names)


def _histograms(ctx: Context, table: Columns, name: str, layout: list[int] | None) -> RValue:
    bars = [
        (column, *map(float, label[1:-1].split(", ")), share, share / bins.get("prop").data.max())
        for column, bins in zip(table["col_name"].data, table["hist"].data, strict=True)
        for label, share in zip(bins.get("value").data, bins.get("prop").data, strict=True)
        if isinstance(label, str)
    ]
    left, right, shares, heights = np.array([bar[1:] for bar in bars]).reshape(-1, 4).T
    columns = {"col_name": [bar[0] for bar in bars], "mid": (left + right) / 2, "prop": shares}
    columns |= {"width": 0.9 * (right - left), "prop_z": heights}
    nrow, ncol = [*layout, 3][:2] if layout else (None, 3)
    parts = [
        ctx.call("geom_col"),
        ctx.call("scale_fill_gradient", low="mediumseagreen", high="tomato", guide="none"),
        ctx.call("facet_wrap", "col_name", scales="free", nrow=nrow, ncol=ncol),
        ctx.call("labs", x="", y="Probability", title=f"Histograms of numeric columns in {name}"),
    ]
    return plot_of(ctx, columns, parts, x="mid", y="prop", width="width", fill="prop_z")


def _bars(ctx: Context, table: Columns, method: str, name: str, with_labels: bool) -> RValue:
    heights = as_double(table["pcnt"]).data
    labels = [f"{height:.2f}" for height in heights]
    if method == "imb":
        labels = [f"{level}: {x}" for level, x in zip(table["value"].data, labels, strict=True)]
    columns = {
        "x": _in_order(table["col_name"].data),
        "y": heights,
    }
    title, unit = _BAR_TITLES[method]
    parts = [
        ctx.call("geom_col", **{"show.legend": False}),
        ctx.call("labs", x="", y=unit, title=title.format(name)),
        theme_of(ctx, axis_text_x=ctx.call("element_text", angle=45, hjust=1)),
    ]
    if with_labels:
        texts = {"label": [f" {x} " for x in labels], "hjust": 1.0 * (heights > heights.max() / 3)}
        parts.append(own_layer(ctx, "geom_text", columns | texts, angle=90))
    return plot_of(ctx, columns, parts, x="x", y="y", fill="x")


def _types(ctx: Context, table: Columns, name: str, with_labels: bool) -> RValue:
    """A pile of the columns of each class."""
    counts = table["cnt"].data
    columns = {
        "x": make_factor(np.repeat(np.arange(len(counts)), counts), table["type"].data),
        "y": np.concatenate([np.arange(count) + 0.5 for count in counts]),
        "label": np.concatenate([names.data for names in table["col_name"].data]),
    }
    parts = [
        ctx.call("geom_tile", colour="white", width=0.9, **{"show.legend": False}),
        *[ctx.call("geom_text", size=min(3.5, 90 / counts.max()))] * with_labels,
        ctx.call("labs", x="", y="Number of columns", title=f"{name} column types"),
    ]
    return plot_of(ctx, columns, parts, x="x", y="y", label="label", fill="x")


def _levels(ctx: Context, table: Columns, name: str, with_labels: bool) -> RValue:
    """A bar for each column, divided among its levels."""
    tables = [dict(levels.items()) for levels in table["levels"].data]
    shares = np.concatenate([x["prop"].data for x in tables])
    ends = np.concatenate([x["prop"].data.cumsum() for x in tables])
    rows = np.repeat(np.arange(len(tables))[::-1], [len(x["prop"]) for x in tables])
    labels = np.array([str(level or "NA") for x in tables for level in x["value"].data], object)
    columns = {"y": make_factor(rows, table["col_name"].data[::-1]), "x": ends - shares / 2}
    parts = [
        ctx.call("geom_tile", colour="black", height=0.9, **{"show.legend": False}),
        ctx.call("labs", x="", y="", title=f"Frequency of categorical levels in {name}"),
    ]
    if with_labels:
        texts = {"label": np.where(shares >= _LEAST_LABELLED, labels, "")}
        parts.append(own_layer(ctx, "geom_text", columns | texts, check_overlap=True))
    columns |= {"width": shares, "shade": 1 - ends + shares}
    return plot_of(ctx, columns, parts, x="x", y="y", width="width", fill="y", alpha="shade")


def _intervals(ctx: Context, table: Columns, name: str) -> RValue:
    pairs = [f"{a} & {b}" for a, b in zip(table["col_1"].data, table["col_2"].data, strict=True)]
    places = make_factor(np.arange(len(pairs))[::-1], pairs[::-1])
    excludes_zero = table["lower"].data * table["upper"].data > 0
    parts = [
        ctx.call("geom_vline", xintercept=0, linetype="dashed", colour="grey50"),
        ctx.call("geom_crossbar", fill=np.where(excludes_zero, "#F4B6DC", "grey80").tolist()),
        ctx.call("labs", x="Correlation", y="", title=f"Correlation of columns in {name}"),
    ]
    columns = {key: table[key] for key in ("corr", "lower", "upper")} | {"pair": places}
    return plot_of(ctx, columns, parts, x="corr", y="pair", xmin="lower", xmax="upper")


def _noted(x: RValue, attribute: str, name: str) -> str:
    return "".join(
        map(str, as_character(as_list(x.attr(attribute) or NULL).get(name) or NULL).data)
    )


@r_function("show_plot", snake_case=True)
def show_plot(
    ctx: Interpreter,
    x: RValue,
    dots: Dots,
    *,
    text_labels: bool = True,
    plot_layout: list[int] | None = None,
) -> RValue:
    """The ggplot of what one of the inspect functions found."""
    dots.refuse("show_plot", list(dots.named))
    not_followed(ctx, **dots.named)
    method, name = _noted(x, "type", "method"), f"df::{_noted(x, 'df_names', 'df1')}"
    table = dict(as_list(x).items())
    is_whole = is_frame(x) and row_count(x) and list(table) == COLUMNS.get(method)
    if not is_whole or not isinstance(next(iter(table.values())), Character):
        raise RError("show_plot() needs the whole result of an inspect function, with rows")
    if method == "num":
        return _histograms(ctx, table, name, plot_layout)
    not_followed(ctx, plot_layout=plot_layout)
    if method == "cor":
        return _intervals(ctx, table, name)
    if method in ("cat", "types"):
        return (_levels if method == "cat" else _types)(ctx, table, name, text_labels)
    return _bars(ctx, table, method, name, text_labels)
