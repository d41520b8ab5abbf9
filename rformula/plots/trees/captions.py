"""Which words go in, over and under the boxes of a tree, and how each kind looks."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.legend import legend
from rformula.plots.style import Style, with_defaults
from rformula.plots.trees.boxes import Caption
from rformula.values import Array

_PARTS = ("col", "font", "family", "round", "lty", "lwd", "box_col", "border_col", "shadow_col")
LOOKS: dict[str, Any] = dict.fromkeys(
    [prefix + part for prefix in ("", "split_", "nn_") for part in _PARTS]
) | {
    "box_col": 0, "leaf_round": None, "split_cex": 1, "split_font": 2, "split_col": 1,
    "split_round": 0, "nn_cex": 0.7, "nn_col": 1, "nn_font": 3, "nn_round": 0.3, "under_cex": 0.8,
    "under_col": 1, "under_font": None,
}  # fmt: skip
"""prp's arguments about looks, with their defaults."""


def looks_of(own: Mapping[str, Any], fills: Any) -> dict[str, dict[str, Any]]:
    """For each kind of caption."""
    node, split, number, under = (
        {part: own.get(prefix + part) for part in (*_PARTS, "cex")}
        for prefix in ("", "split_", "nn_", "under_")
    )
    node = with_defaults(node | {"box_col": fills}, border_col=own["col"] or 1)
    split = with_defaults(split, family=own["family"])
    return {
        "node": node,
        "leaf": with_defaults({"round": own["leaf_round"]}, **node),
        "split": split,
        "variable": split | {"border_col": node["border_col"]},
        "under": with_defaults(under, font=own["font"], family=own["family"], round=0),
        "number": with_defaults(number, border_col=own["nn_col"]),
    }


def captions_of(
    nodes: Array,
    labels: Sequence[str | None],
    variables: Mapping[int, str],
    edges: Sequence[str],
    style: Style,
) -> list[Caption]:
    """``variables`` is for the inner nodes, and ``edges`` has the condition that leads to each."""
    captions, kind = [], int(style.number("type"))
    for index, label in enumerate(labels):
        inside, _, under = (label or "").partition("\n\n")
        if label is not None:
            captions.append(Caption(index, inside, 0, "node" if index in variables else "leaf"))
        if under:
            captions.append(Caption(index, under, -1, "under"))
    counts: dict[str, Any] = {
        "nn": nodes["number"],
        "ni": [f"[{k + 1}]" for k in range(len(nodes))],
    }
    for index, own in enumerate(zip(*(x for k, x in counts.items() if style.flag(k)), strict=True)):
        captions.append(Caption(index, " ".join(map(str, own)), 1, "number"))
    for index, name in variables.items():
        children = index + 1, nodes["right"][index]
        if kind < 3:
            asked = children[style.flag("left") == style.flag("xflip")]
            captions.append(Caption(index, edges[asked].strip(), (0, 1, -1)[kind], "split"))
        else:
            captions += [Caption(k, edges[k].strip(), 1, "split") for k in children]
            captions += [Caption(index, name, 0, "variable")] * (kind == 5)
    return captions


def draw_class_key(
    canvas: Canvas, names: Any, fills: Any, scale: float, has_title: bool, style: Style
) -> None:
    """``legend_x = NA`` asks for none."""
    corner = style.number("legend_x", 0), style.number("legend_y", 1)
    size = 0.8 * scale * style.number("legend_cex") / canvas.par["cex"]
    if np.isfinite(corner).all():
        with canvas.restoring():
            canvas.set_margins(0.5, 0.5, 0.5 + 2.5 * has_title, 0.5)
            legend(canvas, corner, names, fill=fills, border=0, bty="n", cex=size, xpd=True)
