"""``plot``, ``text`` and ``plotcp`` for trees."""

from typing import Any, Literal

import numpy as np

from rformula.models.rpart.fit import RpartFit
from rformula.packages.graphics.arguments import (
    Value,
    in_order,
    numeric_matrix,
    options,
    par_not_followed,
)
from rformula.packages.graphics.notes import not_followed
from rformula.plots.canvas import current_canvas
from rformula.plots.primitives import text
from rformula.plots.trees.branches import complexity_plot, draw_branches, label_nodes, node_places
from rformula.printing.reports.rpart.labels import general, node_labels
from rformula.runtime.binding import (
    Dots,
    Interpreter,
    LazyDots,
    Unsupported,
    r_function,
)
from rformula.runtime.conversion import first_of
from rformula.values import NULL, Logical, RError, RValue, Symbol, as_integer, to_value
from rformula.values.indexing.extraction import field

_NOT_GIVEN, _BLACK = Symbol("pretty"), to_value(1)


def _require_splits(fit: RpartFit) -> None:
    if not fit.tree.is_inner.any():
        raise RError("fit is not a tree, just a root")


@r_function(
    "plot.rpart",
    visibility="invisible",
    in_dots=in_order("margin ... branch.col branch.lty branch.lwd"),
)
def plot_tree(
    ctx: Interpreter,
    x: RpartFit,
    uniform: bool = False,
    branch: float = 1,
    compress: bool = False,
    nspace: Value = None,
    *,
    dots: LazyDots,
    minbranch: float = 0.3,
) -> Any:
    """Draw the branches; text adds the labels."""
    _require_splits(x)
    not_followed(ctx, nspace=nspace)
    par_not_followed(ctx, "col")  # of a mark on the root
    canvas = current_canvas(ctx)
    across, up = node_places(x.tree, uniform, compress, minbranch)
    draw_branches(
        canvas, x.tree, across, up, branch=branch, **options(ctx, dots, draw_branches, framed=True)
    )
    canvas.last_tree = uniform, compress, minbranch
    return {"x": across, "y": up}


@r_function("text.rpart", visibility="invisible")
def label_tree(
    ctx: Interpreter,
    x: RpartFit,
    splits: bool = True,
    label: Value = None,
    FUN: Unsupported = None,
    all: bool = False,
    pretty: RValue = _NOT_GIVEN,
    digits: int | None = None,
    use_n: bool = False,
    fancy: bool = False,
    fwidth: Value = None,
    fheight: Value = None,
    bg: Value = None,
    minlength: int = 1,
    *,
    dots: Dots,
) -> None:
    """Label the splits and leaves of a tree that plot has drawn."""
    _require_splits(x)
    canvas, tree = current_canvas(ctx), x.tree
    not_followed(ctx, fancy=fancy or None, fwidth=fwidth, fheight=fheight, bg=bg)
    if label is not None:
        ctx.warn("argument 'label' is no longer used")
    if canvas.last_tree is None:
        raise RError("no information available on parameters from previous call to plot()")
    across, up = node_places(tree, *canvas.last_tree)
    if pretty is not _NOT_GIVEN and pretty is not NULL:
        minlength = int(first_of(as_integer(pretty), "pretty") or 0) * (
            4 if isinstance(pretty, Logical) else 1
        )
    if not 0 < (digits := digits or max(int(ctx.option("digits")) - 3, 1)) <= 22:
        raise RError("invalid 'digits' argument")
    conditions = np.array(node_labels(ctx, x, digits, minlength), object)[
        np.flatnonzero(tree.is_inner) + 1
    ]
    labels = []
    for value, size, counts in zip(
        tree.nodes["value"], tree.nodes["size"], tree.branches.class_counts, strict=True
    ):
        if x.class_levels:
            name, detail = x.class_levels[int(value) - 1], "/".join(f"{n:g}" for n in counts)
        else:
            name, detail = general(value, digits), f"n={size}"
        labels.append(f"{name}\n{detail}" if use_n else name)
    above, below = np.full((2, len(labels)), "", object)
    above[tree.is_inner] = conditions if splits else ""
    below[:] = np.where(all | ~tree.is_inner, labels, "")
    label_nodes(canvas, across, up, above, below, **options(ctx, dots, text))


@r_function("plotcp", visibility="invisible")
def plotcp(
    ctx: Interpreter,
    x: RValue,
    minline: bool = True,
    lty: RValue | None = None,
    col: RValue = _BLACK,
    upper: Literal["size", "splits", "none"] = "size",
    *,
    dots: LazyDots,
) -> None:
    """The cross-validated error against the complexity parameter."""
    if not x.inherits("rpart"):
        raise RError('Not a legitimate "rpart" object')
    if (table := numeric_matrix(ctx, field(x, "cptable"))).shape[1] != 5:
        raise RError("'cptable' does not contain cross-validation results")
    line, pars = {"lty": lty or 3, "col": col}, options(ctx, dots, framed=True)
    complexity_plot(current_canvas(ctx), table, minline and col is not NULL, line, upper, **pars)
