"""Pictures of a data frame, with a cell for each value."""

from typing import Any

import numpy as np

from rformula.packages.ggplot2.assembly import plot_of, theme_of
from rformula.runtime.binding import Unsupported, r_function
from rformula.values import (
    Array,
    Character,
    Context,
    List,
    RError,
    RValue,
    as_character,
    as_double,
    as_logical,
)
from rformula.values.factors import make_factor
from rformula.values.frames import column_names, is_frame, make_unique, row_count


def _missing(ctx: Context, x: RValue, most: float) -> tuple[Array, Array]:
    """Which values are missing, and the columns' names."""
    if not is_frame(x):
        raise RError("`x` must be a data.frame")
    if row_count(x) * len(x) > most:
        raise RError(
            "Data exceeds recommended size for visualisation, please consider downsampling"
        )
    missing = as_logical(ctx.call("is.na", x)).shaped() == 1
    if not missing.size or missing.shape != (row_count(x), len(x)):
        raise RError("`x` must have rows, and columns that are vectors.")
    return missing, np.array(make_unique(column_names(x)), object)


def _picture(ctx: Context, names: Array, labels: Any, kinds: RValue, *parts: RValue) -> RValue:
    """``kinds`` runs down the first column, then the second."""
    rows = len(kinds) // len(names)
    cells = {
        "rows": np.tile(np.arange(1, rows + 1), len(names)),
        "variable": make_factor(np.repeat(np.arange(len(names)), rows), names),
        "valueType": kinds,
    }
    common = [
        ctx.call("geom_raster"),
        ctx.call("theme_minimal"),
        ctx.call("labs", x="", y="Observations", fill="Type"),
        ctx.call("scale_y_reverse"),
        ctx.call("scale_x_discrete", position="top", labels=list(labels)),
        theme_of(ctx, axis_text_x=ctx.call("element_text", angle=45, hjust=0)),
    ]
    return plot_of(ctx, cells, [*common, *parts], x="variable", y="rows", fill="valueType")


def _share(percent: float) -> str:
    return "< 0.1%" if 0 < percent < 0.1 else f"{round(percent, 1):g}%"


@r_function("vis_miss", snake_case=True)
def vis_miss(
    ctx: Context,
    x: RValue,
    cluster: bool = False,
    sort_miss: bool = False,
    show_perc: bool = True,
    show_perc_col: bool = True,
    large_data_size: float = 900_000,
    warn_large_data: bool = True,
) -> RValue:
    """A ggplot with a cell for each value, dark where it is missing."""
    missing, names = _missing(ctx, x, large_data_size if warn_large_data else np.inf)
    if cluster:
        tree = ctx.call("hclust", ctx.call("dist", missing * 1.0), "mcquitty")
        missing = missing[as_double(ctx.call("$", tree, "order")).data.astype(int) - 1]
    if sort_miss:
        order = np.argsort(-missing.sum(axis=0), kind="stable")
        missing, names = missing[:, order], names[order]
    total, keys = 100 * float(missing.mean()), ["Missing", "Present"]
    if show_perc:
        present = f"Present \n({_share(100 - total)})" if total else "Present (100%)"
        keys = [f"Missing \n({_share(total)})", present]
    shares = [f"{x} ({round(100 * n)}%)" for x, n in zip(names, missing.mean(axis=0), strict=True)]
    levels = ["TRUE", "FALSE"]
    return _picture(
        ctx, names, shares if show_perc_col else names, make_factor(1 - missing.T.ravel(), levels),
        ctx.call("scale_fill_manual", "", values=["grey20", "grey80"], breaks=levels, labels=keys),
        theme_of(ctx, legend_position="bottom"),
    )  # fmt: skip


@r_function("vis_dat", snake_case=True)
def vis_dat(
    ctx: Context,
    x: List,
    sort_type: bool = True,
    palette: Unsupported = None,
    warn_large_data: bool = True,
    large_data_size: float = 900_000,
) -> RValue:
    """A ggplot with a cell for each value, in the colour of its class, or grey if missing."""
    missing, names = _missing(ctx, x, large_data_size if warn_large_data else np.inf)
    classes = ["\n".join(as_character(ctx.call("class", column)).data) for column in x.data]
    order = np.argsort(classes, kind="stable") if sort_type else np.arange(len(classes))
    kinds = np.where(missing, None, np.array(classes, object))[:, order]  # type: ignore[call-overload]
    return _picture(ctx, names[order], names[order], Character(kinds.T.ravel()))
