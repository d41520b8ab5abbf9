"""A picture of where a data frame has missing values."""

import numpy as np

from rformula.packages.ggplot2.objects import column_mapping
from rformula.runtime.binding import r_function
from rformula.values import Character, Context, Integer, List, RError, RValue, as_logical
from rformula.values.factors import make_factor
from rformula.values.frames import column_names, is_frame, make_frame, make_unique, row_count

_MOST_SLANTED = 30  # more names than this would overlap at a slant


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
    if not is_frame(x):
        raise RError("vis_miss() requires a data.frame")
    if warn_large_data and row_count(x) * len(x) > large_data_size:
        raise RError(
            "Data exceeds recommended size for visualisation, please consider downsampling"
        )
    flags = ctx.call("is.na", x)
    missing, names = as_logical(flags).shaped() == 1, np.array(make_unique(column_names(x)), object)
    if cluster:
        tree = ctx.call("hclust", ctx.call("dist", missing * 1.0))
        missing = missing[ctx.call("$", tree, "order").data - 1]  # type: ignore[attr-defined]
    if sort_miss:
        order = np.argsort(-missing.sum(axis=0), kind="stable")
        missing, names = missing[:, order], names[order]
    rows, columns = np.indices(missing.shape).reshape(2, -1)
    cells = make_frame(
        {
            "rows": Integer.of(rows + 1),
            "variable": make_factor(columns, names),
            "valueType": make_factor(1 - missing.ravel(), ["TRUE", "FALSE"]),
        }
    )
    if not missing.size:
        raise RError("`x` must have rows and columns.")
    total = 100 * float(missing.mean())
    keys = [f"Missing \n({_share(total)})", f"Present \n({_share(100 - total)})"]
    keys = (
        [keys[0], "Present (100%)" if not total else keys[1]]
        if show_perc
        else ["Missing", "Present"]
    )
    shares = [
        f"{name} ({round(100 * share)}%)"
        for name, share in zip(names, missing.mean(axis=0), strict=True)
    ]
    call, levels = ctx.call, ["TRUE", "FALSE"]
    parts = [
        call("geom_raster"),
        call("theme_minimal"),
        call("labs", x="", y="Observations"),
        call("scale_y_reverse"),
        call("scale_x_discrete", position="top", labels=shares if show_perc_col else list(names)),
        call(
            "scale_fill_manual",
            "",
            values=["grey20", "grey80"],
            breaks=levels,
            labels=Character.of(keys),
        ),
        call(
            "theme",
            **{
                "legend.position": "bottom",
                "axis.text.x": call(
                    "element_text", angle=45 if len(names) <= _MOST_SLANTED else 90, hjust=0
                ),
            },
        ),
    ]
    mapping = column_mapping(ctx, x="variable", y="rows", fill="valueType")
    return call("+", call("ggplot", cells, mapping), List.of(parts))
