"""A correlation matrix as a triangle of coloured tiles."""

from typing import Any

import numpy as np

from rformula.packages.ggplot2.assembly import own_layer, plot_of, theme_of
from rformula.packages.ggplot2.objects import frame_of
from rformula.packages.graphics.notes import not_followed
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import (
    Context,
    Double,
    Integer,
    Logical,
    RError,
    RValue,
    as_character,
    as_double,
)
from rformula.values.frames import make_frame
from rformula.values.text.number_text import number_text

_OPAQUE = Logical.of([False])


def _correlations(ctx: Context, data: RValue | None, method: list[str]) -> RValue:
    if (frame := frame_of(ctx, data)) is None:
        raise RError("`data` must be a data frame or a matrix.")
    numeric = {
        k: x for k, x in frame.items() if isinstance(x, Double | Integer) and not x.is_object
    }
    if others := [f"'{name}'" for name, _ in frame.items() if name not in numeric]:
        ctx.warn(f"data in column(s) {', '.join(others)} are not numeric and were ignored")
    use, kind = [*method, "pearson"][:2]
    return ctx.call("cor", make_frame(numeric), use=use, method=kind)


@r_function(
    "ggcorr",
    snake_case=True,
    rename={
        "layout_exp": "layout.exp", "legend_position": "legend.position",
        "legend_size": "legend.size",
    },
)  # fmt: skip
def ggcorr(
    ctx: Interpreter,
    data: RValue | None = None,
    method: list[str] | None = None,
    cor_matrix: Double | None = None,
    nbreaks: RValue | None = None,
    digits: RValue | None = None,
    name: str = "",
    low: str = "#3B9AB2",
    mid: str = "#EEEEEE",
    high: str = "#F21A00",
    midpoint: float = 0,
    palette: RValue | None = None,
    geom: str = "tile",
    min_size: RValue | None = None,
    max_size: RValue | None = None,
    label: bool = False,
    label_alpha: RValue = _OPAQUE,
    label_color: str = "black",
    label_round: int = 1,
    label_size: float = 4,
    limits: RValue | None = None,
    drop: RValue | None = None,
    layout_exp: float = 0,
    legend_position: RValue | None = None,
    legend_size: float = 9,
    *,
    dots: Dots,
) -> RValue:
    """Further arguments style the variables' names."""
    not_followed(
        ctx, nbreaks=nbreaks, digits=digits, palette=palette, geom=geom != "tile" or None,
        min_size=min_size, max_size=max_size, limits=limits, drop=drop,
    )  # fmt: skip
    dots.refuse("ggcorr", list(dots.named))
    found = cor_matrix or _correlations(ctx, data, method or ["pairwise"])
    matrix, names = as_double(found).shaped(), as_character(ctx.call("colnames", found))
    if matrix.shape != (len(names),) * 2 or len(names) < 2:
        raise RError("ggcorr() needs the correlations of at least two named variables.")
    rows, columns = np.tril_indices(len(names), -1)
    values, call = matrix[rows, columns], ctx.call
    tiles, diagonal = {"x": rows + 1.0, "y": columns + 1.0}, np.arange(1.0, len(names) + 1)
    parts = [
        call("geom_tile", colour="white"),
        own_layer(ctx, "geom_text", {"x": diagonal, "y": diagonal, "label": names}, **dots.named),
        call(
            "scale_fill_gradient2", name, low=low, mid=mid, high=high, midpoint=midpoint,
            limits=[-1, 1],
        ),
        call("expand_limits", x=[0.5 - layout_exp], y=[len(names) + 0.5]),
        call("coord_fixed", clip="off"),
        call("theme_void"),
        theme_of(
            ctx, legend_position=legend_position or "right",
            legend_text=call("element_text", size=legend_size),
        ),
    ]  # fmt: skip
    if label or geom == "text":
        texts = list(map(number_text, as_double(call("round", values, label_round)).data))
        alpha: Any = label_alpha
        if isinstance(label_alpha, Logical):
            alpha = np.nan_to_num(np.abs(values)) if label_alpha.to_list() == [True] else None
        look = {"colour": label_color, "size": label_size, "alpha": alpha}
        parts.append(own_layer(ctx, "geom_text", tiles | {"label": texts}, **look))
    return plot_of(ctx, tiles | {"coefficient": values}, parts, x="x", y="y", fill="coefficient")
