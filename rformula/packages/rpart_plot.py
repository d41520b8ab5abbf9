"""``prp`` and ``rpart.plot``."""

from typing import Any

import numpy as np

from rformula.models.rpart.fit import RpartFit
from rformula.packages.graphics.arguments import options
from rformula.plots.canvas import current_canvas
from rformula.plots.legend import legend
from rformula.plots.style import Style, numbers
from rformula.plots.trees.boxes import Caption, draw_tree
from rformula.plots.trees.colours import box_colours
from rformula.plots.trees.labels import node_texts, split_texts
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function, unsupported_argument
from rformula.values import NULL, Character, RError, RValue, unwrap

_SHARED = {
    "under": False, "nn": False, "yesno": 1, "digits": 2, "roundint": True, "clip_facs": False,
    "clip_right_labs": True, "box_col": 0, "border_col": 1, "col": 1, "font": 1, "round": 1,
    "split_cex": 1, "split_font": 2, "split_col": 1, "split_box_col": 0, "split_border_col": 0,
    "split_round": 0, "nn_cex": 0.7, "nn_col": 1, "nn_box_col": 0, "under_cex": 0.8, "under_col": 1,
    "prefix": "", "suffix": "", "split_prefix": "", "split_suffix": "", "facsep": ",", "eq": " = ",
    "lt": " < ", "ge": " >= ", "yes_text": "yes", "no_text": "no", "uniform": True,
    "compress": True, "ycompress": True, "lwd": 1,
}  # fmt: skip
_DEFAULTS: dict[str, dict[str, Any]] = {
    "prp": _SHARED | {"varlen": -8, "faclen": 3, "box_palette": 0},
    "rpart.plot": _SHARED | {"varlen": 0, "faclen": 0, "box_palette": "auto"},
}


@r_function("prp", "rpart.plot", visibility="invisible")
def draw(
    ctx: Interpreter,
    site: CallSite,
    x: RValue,
    type: int | None = None,
    extra: RValue | None = None,
    *,
    dots: Dots,
) -> Any:
    """Draw a tree as labelled boxes. type places the labels, and extra adds counts or shares."""
    if not x.inherits("rpart"):
        raise RError("Not an rpart object")
    fit, canvas, is_plain = unwrap(x, RpartFit), current_canvas(ctx), site.name == "prp"
    usual = _DEFAULTS[site.name]
    pars = options(ctx, dots, draw_tree, [*usual, "main", "sub"], strict=True)
    own = usual | {name: value for name in usual if len(value := pars.pop(name, NULL))}
    style, type = Style(canvas, own), (0 if is_plain else 2) if type is None else type
    if not 0 <= type <= 5:
        raise RError(f"type must be 0, 1, 2, 3, 4 or 5, you have type={type}")
    for name in ("uniform", "compress", "ycompress"):
        if not style.flag(name):
            raise unsupported_argument(site.name, name, False)
    digits, varlen, faclen = (int(style.number(name)) for name in ("digits", "varlen", "faclen"))
    labels = node_texts(ctx, fit, _extra(fit, extra or (0 if is_plain else None)), digits, varlen)
    labels = [style.word("prefix") + label + style.word("suffix") for label in labels]
    words = {name: style.word(name) for name in ("lt", "ge", "eq", "facsep")}
    splits = split_texts(ctx, fit, digits, varlen, faclen, style.flag("roundint"), words)
    shown = [None if index in splits and type in (0, 3, 5) else x for index, x in enumerate(labels)]
    fills, key = own["box_col"], list[str]()
    if (
        isinstance(palette := style.value("box_palette"), Character)
        or len(palette) > 1
        or numbers(palette)[0]
    ):
        fills, key = (fills, key) if "box.col" in dots.names else box_colours(ctx, fit, palette)
    asked = list(splits)[: (0, 1, None)[int(np.clip(style.number("yesno"), 0, 2))]]
    across, up, scale = draw_tree(
        canvas,
        fit.tree.nodes,
        _captions(fit, type, shown, splits, style),
        _looks(own, fills),
        (style.word("yes_text"), style.word("no_text")),
        asked if type < 3 else [],
        **{"fallen_leaves": not is_plain} | pars,
    )
    if key:
        with canvas.restoring():
            canvas.set_margins(0.5, 0.5, 0.5 + 2.5 * ("main" in pars), 0.5)
            legend(
                canvas,
                "topleft",
                fit.class_levels,
                fill=key,
                border=0,
                bty="n",
                cex=0.8 * scale / canvas.par["cex"],
            )
    return {"obj": x, "x": across, "y": up, "labs": Character.of(shown), "cex": scale}


def _extra(fit: RpartFit, extra: Any) -> int:
    if extra is not None and not isinstance(extra, Character):
        if len(extra := numbers(extra)) != 1 or not np.isfinite(extra[0]):
            raise RError("'extra' must be one number, or \"auto\"")
        return int(extra[0])
    return {0: 100, 2: 106}.get(len(fit.class_levels or ()), 104)


def _captions(
    fit: RpartFit,
    kind: int,
    labels: list[str | None],
    splits: dict[int, tuple[str, str, str]],
    style: Style,
) -> list[Caption]:
    captions, nodes = [], fit.tree.nodes
    for index, label in enumerate(labels):
        value, _, rest = (label or "").partition("\n")
        if label is not None and style.flag("under") and rest:
            captions += [Caption(index, value, 0, "node"), Caption(index, rest, -1, "under")]
        elif label is not None:
            captions.append(Caption(index, label, 0, "node"))
    if style.flag("nn"):
        captions += [
            Caption(k, str(number), 1, "number") for k, number in enumerate(nodes["number"])
        ]
    for index, (name, left, right) in splits.items():
        is_clipped = kind == 5 or (style.flag("clip_facs") and left.startswith(style.word("eq")))
        sides = [
            side.removeprefix(style.word("eq")).strip() if clips else name + side
            for side, clips in (
                (left, is_clipped),
                (right, is_clipped or style.flag("clip_right_labs")),
            )
        ]
        sides = [style.word("split_prefix") + side + style.word("split_suffix") for side in sides]
        if kind < 3:
            captions.append(Caption(index, sides[0], (0, 1, -1)[kind], "split"))
        else:
            children = index + 1, nodes["right"][index]
            captions += [
                Caption(k, side, 1, "split") for k, side in zip(children, sides, strict=True)
            ]
            captions += [Caption(index, name, 0, "variable")] * (kind == 5)
    return captions


def _looks(own: dict[str, Any], fills: Any) -> dict[str, dict[str, Any]]:
    split = {name: own[f"split_{name}"] for name in ("col", "font", "cex", "round")}
    node = {name: own[name] for name in ("col", "font", "round", "lwd")}
    number = {"col": own["nn_col"], "cex": own["nn_cex"], "fill": own["nn_box_col"]}
    return {
        "node": node | {"fill": fills, "border": own["border_col"]},
        "split": split | {"fill": own["split_box_col"], "border": own["split_border_col"]},
        "variable": split | {"fill": own["split_box_col"], "border": own["border_col"]},
        "under": {"col": own["under_col"], "cex": own["under_cex"], "round": 0},
        "number": number | {"font": 3, "border": own["nn_col"], "round": 0.3},
    }
