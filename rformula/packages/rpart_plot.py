"""``prp`` and ``rpart.plot``."""

from typing import Any

import numpy as np

from rformula.models.rpart.fit import RpartFit
from rformula.packages.graphics.arguments import keywords, matched, par_not_followed
from rformula.packages.graphics.notes import not_followed
from rformula.plots.canvas import current_canvas
from rformula.plots.parameters import NAMES
from rformula.plots.style import Style, numbers, recycled
from rformula.plots.trees.boxes import draw_tree
from rformula.plots.trees.captions import LOOKS, captions_of, draw_class_key, looks_of
from rformula.plots.trees.colours import box_colours
from rformula.plots.trees.labels import edge_texts, node_texts, split_texts
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function, unsupported_argument
from rformula.runtime.r_exports import formals_in_r
from rformula.syntax.deparser import deparse_line
from rformula.values import NULL, Character, RError, RValue, as_character, unwrap

_PRP, _RPART_PLOT = (formals_in_r("rpart.plot", name) for name in ("prp", "rpart.plot"))
_SHARED = LOOKS | {
    "under": False, "nn": False, "ni": False, "yesno": 1, "left": True, "digits": 2,
    "roundint": True, "clip_facs": False, "clip_right_labs": True, "clip_left_labs": False,
    "prefix": "", "suffix": "", "split_prefix": "", "split_suffix": "", "right_split_prefix": None,
    "right_split_suffix": None, "facsep": ",", "eq": " = ", "lt": " < ", "ge": " >= ", "xsep": None,
    "under_percent": 2, "yes_text": "yes", "no_text": "no", "node_fun": None, "split_fun": None,
    "legend_x": None, "legend_y": None, "legend_cex": 1, "xflip": False,
}  # fmt: skip
_DEFAULTS: dict[str, dict[str, Any]] = {
    "prp": _SHARED | {"type": 0, "extra": 0, "varlen": -8, "faclen": 3, "box_palette": 0},
    "rpart.plot": _SHARED
    | {"type": 2, "extra": "auto", "varlen": 0, "faclen": 0, "box_palette": "auto"},
}
_TITLES = ("main", "sub", "cex.main", "cex.sub", "col.main", "col.sub")
_DRAWN = ("fallen.leaves", "branch", "branch.col", "branch.lty", "branch.lwd", "cex", "tweak")


def _given(ctx: Interpreter, dots: Dots) -> dict[str, RValue]:
    """The arguments that are followed. The others, about spacing and finer looks, get a note."""
    dots = matched(ctx, matched(ctx, dots), list(_PRP)[1:])
    dots.refuse(ctx.site.name, list(dots.named))
    found = {}
    for name, value in dots.named.items():
        if name.replace(".", "_") in _DEFAULTS["prp"] or name in (*_TITLES, *_DRAWN):
            found[name] = value
        elif name not in (*_PRP, "xlim", "ylim") and name.replace(".", "_") not in NAMES:
            raise RError(f'prp: illegal argument "{name}"')
        elif deparse_line(value) != _PRP.get(name):
            if name in ("snip", "trace", "FUN", "boxes.include.gap"):
                raise unsupported_argument(ctx.site.name, name)
            not_followed(ctx, name)
    return found


@r_function("prp", visibility="invisible", in_dots=list(_PRP)[1:])
@r_function("rpart.plot", visibility="invisible", in_dots=list(_RPART_PLOT)[1:])
def draw(ctx: Interpreter, site: CallSite, x: RValue, dots: Dots) -> Any:
    """Draw a tree as labelled boxes. type places the labels, and extra adds counts or shares."""
    if not x.inherits("rpart"):
        raise RError("Not an rpart object")
    fit, canvas, usual = unwrap(x, RpartFit), current_canvas(ctx), _DEFAULTS[site.name]
    pars = keywords(ctx, given := _given(ctx, dots), draw_tree, [*usual, "main", "sub"])
    own = usual | {name: value for name in usual if len(value := pars.pop(name, NULL))}
    style = Style(canvas, own)
    par_not_followed(ctx, "mar xaxs yaxs")
    if "cex" in pars and pars.get("tweak", 1) != 1:
        ctx.warn("cex and tweak both specified, applying both")
    if (kind := style.number("type")) not in range(6):
        raise RError(f"type must be 0, 1, 2, 3, 4 or 5, you have type={kind:g}")
    sizes = [style.number(name) for name in ("digits", "varlen", "faclen")]
    if not np.isfinite(sizes).all() or abs(sizes[0]) > 22:
        raise RError("invalid 'digits', 'varlen' or 'faclen' argument")
    sizes[0] = sizes[0] or ctx.option("digits")
    digits, varlen, faclen = map(int, sizes)

    def changed(name: str, texts: list[str], *rest: float) -> list[str]:
        found = as_character(ctx.call(own[name], x, texts, *rest)).data if own[name] else texts
        if len(found) != len(texts):
            raise RError(f"{name.replace('_', '.')} must give a label for each node")
        return list(map(str, found))

    labels = node_texts(ctx, fit, _extra(fit, style), digits, varlen, style)
    labels = changed("node_fun", labels, *sizes[:2])
    ends = (
        recycled(as_character(style.value(end)).data, len(labels)) for end in ("prefix", "suffix")
    )
    labels = [f"{start}{label}{end}" for label, start, end in zip(labels, *ends, strict=True)]
    splits = split_texts(ctx, fit, digits, varlen, faclen, style)
    edges = changed("split_fun", edge_texts(fit, splits, style), *sizes)
    shown = [None if index in splits and kind in (0, 3, 5) else x for index, x in enumerate(labels)]
    fills, key, palette = own["box_col"], list[str](), style.value("box_palette")
    if "box.col" not in given and (
        isinstance(palette, Character) or len(palette) > 1 or numbers(palette)[0]
    ):
        fills, key = box_colours(ctx, fit, palette)
    answers = style.word("yes_text"), style.word("no_text")
    asked = list(splits)[: {0: 0, 2: None}.get(int(np.nan_to_num(style.number("yesno"))), 1)]
    across, up, scale = draw_tree(
        canvas,
        fit.tree.nodes,
        captions_of(fit.tree.nodes, shown, {k: x[0] for k, x in splits.items()}, edges, style),
        looks_of(own, fills),
        answers if style.flag("left") else answers[::-1],
        asked if kind < 3 else [],
        **{"fallen_leaves": site.name != "prp", "xflip": style.flag("xflip")} | pars,
    )
    if key:
        draw_class_key(canvas, fit.class_levels, key, scale, "main" in pars, style)
    return {"obj": x, "x": across, "y": up, "labs": Character.of(shown), "cex": scale}


def _extra(fit: RpartFit, style: Style) -> int:
    if style.word("extra").lower() == "auto":
        return {0: 100, 2: 106}.get(len(fit.class_levels or ()), 104)
    if isinstance(extra := style.value("extra"), Character) or len(extra) != 1:
        raise RError("is.numeric(extra) || is.logical(extra) is not TRUE")
    if (code := style.number("extra")) not in (*range(12), *range(100, 112)):
        raise RError(f"extra={code:g} is illegal")
    return int(code)
