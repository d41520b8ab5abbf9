"""``plot``, ``text`` and ``plotcp`` for trees."""

from typing import Any, Literal

import numpy as np

from rformula.models.rpart.fit import RpartFit
from rformula.packages.graphics.arguments import options
from rformula.plots.canvas import current_canvas
from rformula.plots.primitives import text
from rformula.plots.style import Style, numbers, with_defaults
from rformula.plots.trees.branches import complexity_plot, draw_branches, node_places
from rformula.printing.reports.rpart.labels import general, node_labels
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import NULL, Logical, RError, RValue, Symbol

_NOT_GIVEN = Symbol("pretty")


def _require_splits(fit: RpartFit) -> None:
    if not fit.tree.is_inner.any():
        raise RError("fit is not a tree, just a root")


@r_function("plot.rpart", visibility="invisible", lacks=["nspace"])
def plot_tree(
    ctx: Interpreter,
    x: RpartFit,
    uniform: bool = False,
    *,
    compress: bool = False,
    minbranch: float = 0.3,
    dots: Dots,
) -> Any:
    """Draw the branches; text adds the labels."""
    _require_splits(x)
    canvas = current_canvas(ctx)
    across, up = node_places(x.tree, uniform, compress, minbranch)
    draw_branches(canvas, x.tree, across, up, **options(ctx, dots, draw_branches, framed=True))
    canvas.last_tree = uniform, compress, minbranch
    return {"x": across, "y": up}


@r_function(
    "text.rpart", visibility="invisible", lacks=["label", "FUN", "fancy", "fwidth", "fheight"]
)
def label_tree(
    ctx: Interpreter,
    x: RpartFit,
    splits: bool = True,
    *,
    all: bool = False,
    pretty: RValue = _NOT_GIVEN,
    digits: int | None = None,
    use_n: bool = False,
    minlength: int = 1,
    dots: Dots,
) -> None:
    """Label the splits and leaves of a tree that plot has drawn."""
    _require_splits(x)
    canvas, tree = current_canvas(ctx), x.tree
    if canvas.last_tree is None:
        raise RError("no information available on parameters from previous call to plot()")
    across, up = node_places(tree, *canvas.last_tree)
    pars = with_defaults(options(ctx, dots, text), xpd=True)
    if pretty is not _NOT_GIVEN and pretty is not NULL:
        minlength = int(numbers(pretty)[0]) * (4 if isinstance(pretty, Logical) else 1)
    digits = digits or int(ctx.option("digits")) - 3
    gap = 0.2 * Style(canvas, pars).sizes()[0] / 72 * canvas.units_per_inch[1]
    if splits:
        inner = np.flatnonzero(tree.is_inner)
        conditions = np.array(node_labels(ctx, x, digits, minlength), object)[inner + 1]
        text(
            canvas,
            across[inner],
            up[inner] + 1.5 * gap,
            conditions,
            **with_defaults(pars, adj=(0.5, 0)),
        )
    labels = []
    for value, size, counts in zip(
        tree.nodes["value"], tree.nodes["size"], tree.branches.class_counts, strict=True
    ):
        if x.class_levels:
            name, detail = x.class_levels[int(value) - 1], "/".join(f"{n:g}" for n in counts)
        else:
            name, detail = general(value, digits), f"n={size}"
        labels.append(f"{name}\n{detail}" if use_n else name)
    shown = np.where(all | ~tree.is_inner, across, np.nan)
    text(canvas, shown, up - gap, labels, **with_defaults(pars, adj=(0.5, 1)))


@r_function("plotcp", visibility="invisible")
def plotcp(
    ctx: Interpreter,
    x: RValue,
    minline: bool = True,
    lty: RValue | None = None,
    col: RValue | None = None,
    upper: Literal["size", "splits", "none"] = "size",
    *,
    dots: Dots,
) -> None:
    """The cross-validated error against the complexity parameter."""
    if not x.inherits("rpart"):
        raise RError('Not a legitimate "rpart" object')
    table: Any = ctx.call("[[", x, "cptable")
    if table.dim[1] < 5:
        raise RError("'cptable' does not contain cross-validation results")
    line, pars = {"lty": lty or 3, "col": col or 1}, options(ctx, dots, framed=True)
    complexity_plot(current_canvas(ctx), table.shaped(), minline, line, upper, **pars)
