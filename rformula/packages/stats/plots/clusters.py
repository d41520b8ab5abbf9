"""Plots of hierarchical clusterings."""

from typing import Any, Literal

import numpy as np

from rformula.packages.graphics.arguments import (
    Value,
    in_order,
    keywords,
    labels_along,
    numeric_matrix,
    options,
    par_not_followed,
)
from rformula.packages.graphics.notes import not_followed
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.heat_maps import HeatSide, heat_map
from rformula.plots.charts.surfaces import image_plot
from rformula.plots.labels import labels_of
from rformula.plots.primitives import rect
from rformula.plots.style import numbers
from rformula.plots.trees.dendrograms import Dendrogram, draw_dendrogram
from rformula.runtime.binding import (
    Interpreter,
    LazyDots,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    Array,
    Call,
    Character,
    Context,
    Double,
    Function,
    List,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    as_character,
)
from rformula.values.indexing.extraction import field

_LEAF_LABELS = ("lab_cex", "lab_col", "lab_font")


def _tree(clustering: RValue) -> Dendrogram:
    merge, heights, order = (numbers(field(clustering, x)) for x in ("merge", "height", "order"))
    count = len(order)
    is_whole = count > 1 and len(merge) == 2 * len(heights) == 2 * count - 2
    if not is_whole or not np.isfinite(heights).all() or sorted(order) != list(range(1, count + 1)):
        raise RError("invalid dendrogram input")
    if sorted(merge) != [*range(-count, 0), *range(1, count - 1)]:
        raise RError("'merge' matrix has invalid contents")
    return Dendrogram.of(merge.astype(int).reshape(2, -1).T, heights, order.astype(int))


def _leaf_names(clustering: RValue, given: Value = None) -> Any:
    names, count = given or field(clustering, "labels"), len(field(clustering, "order"))
    if isinstance(names, Logical):
        return None
    if len(names) not in (0, count):
        raise RError("invalid dendrogram input")
    return names if len(names) else np.arange(count) + 1


@r_function(
    "plot.hclust", visibility="invisible",
    in_dots=in_order("axes frame.plot ann main sub xlab ylab"),
)  # fmt: skip
def plot_hclust(
    ctx: Interpreter,
    x: List,
    labels: Value = None,
    hang: float = 0.1,
    check: bool = True,
    *,
    dots: LazyDots,
) -> None:
    """Draw the dendrogram of a clustering."""
    del check  # it is always checked
    usual, call = {"main": "Cluster Dendrogram", "ylab": "Height"}, field(x, "call")
    if isinstance(call, Call) and call.args:
        method = "".join(map(str, as_character(field(x, "method")).data))
        usual |= {"xlab": deparse_line(call.args[0]), "sub": f'{call.name} (*, "{method}")'}
    pars = usual | options(ctx, dots, framed=True, noted=["log"])
    draw_dendrogram(
        current_canvas(ctx), _tree(x), _leaf_names(x, labels), hang, False, True, {}, {}, **pars
    )


@r_function(
    "plot.dendrogram", visibility="invisible",
    in_dots=in_order("xlab ylab xaxt yaxt ... frame.plot xlim ylim"),
)  # fmt: skip
def plot_dendrogram(
    ctx: Interpreter,
    x: RValue,
    type: Literal["rectangle", "triangle"] = "rectangle",
    center: bool = False,
    edge_root: Unsupported = None,
    nodePar: List | None = None,
    edgePar: List | None = None,
    leaflab: Literal["perpendicular", "none"] = "perpendicular",
    dLeaf: float | None = None,
    *,
    dots: LazyDots,
    horiz: bool = False,
) -> None:
    try:
        with ctx.trapping_errors():
            clustering = ctx.call("as.hclust", x)
    except RError as problem:
        raise UnsupportedError(
            "rformula draws only the dendrogram of a whole clustering"
        ) from problem
    pars = options(ctx, dots, framed=True, noted=["log", "lab", "xaxp", "yaxp"])
    par_not_followed(ctx, "lab")
    names, is_square = None if leaflab == "none" else _leaf_names(clustering), type == "rectangle"
    not_followed(ctx, center=center or None, dLeaf=dLeaf)
    nodes, edges = (
        keywords(ctx, dict(given.items() if given else ()), also=_LEAF_LABELS, warns=False)
        for given in (nodePar, edgePar)
    )
    draw_dendrogram(
        current_canvas(ctx), _tree(clustering), names, -1, horiz, is_square, nodes, edges, **pars
    )


@r_function("rect.hclust", visibility="invisible")
def cluster_boxes(
    ctx: Interpreter,
    tree: List,
    k: int | None = None,
    which: list[int] | None = None,
    x: Double | None = None,
    h: float | None = None,
    border: Value = None,
    cluster: Double | None = None,
) -> List:
    """Frame the clusters on a dendrogram, and give their members from left to right."""
    heights, order = _tree(tree)[1:]
    if (k is None) == (h is None):
        raise RError("specify exactly one of 'k' and 'h'")
    k = max(int((heights >= h).sum()) + 1, 2) if h is not None else k or 0
    if not 2 <= k <= len(heights):
        raise RError(f"k must be between 2 and {len(heights)}")
    clusters, canvas = cluster or ctx.call("cutree", tree, k), current_canvas(ctx)
    if len(clusters) != len(order):
        raise RError("invalid 'cluster' argument")
    across = numbers(clusters)[order]
    edges = np.flatnonzero(np.diff(across, prepend=np.nan, append=np.nan))
    if x is not None and which is not None:
        raise RError("specify exactly one of 'which' and 'x'")
    chosen = (
        np.array(which or range(1, len(edges))) if x is None else np.searchsorted(edges, x.data)
    )
    if not ((chosen >= 1) & (chosen < len(edges))).all():
        raise RError(f"all elements of 'which' must be between 1 and {k}")
    starts, top = edges[chosen - 1], heights[::-1][k - 2 : k].mean()
    rect(
        canvas,
        starts + 0.66,
        canvas.limits.bottom,
        edges[chosen] + 0.33,
        top,
        border=border or 2,
        xpd=True,
    )
    return List.of([ctx.call("which", ctx.call("==", clusters, code)) for code in across[starts]])


def _row_tree(
    ctx: Context, table: RValue, given: Value, distance: Function | None, cluster: Function | None
) -> Dendrogram | None:
    """``given`` is a dendrogram, weights to order one by, or NA for none."""
    if given is not None and given.inherits("dendrogram"):
        return _tree(ctx.call("as.hclust", given))
    if isinstance(given, Logical) and given.is_na().all():
        return None
    tree = _tree(ctx.call(cluster or "hclust", ctx.call(distance or "dist", table)))
    if isinstance(given, Logical):
        if not given.data[0]:
            return tree
        given = None
    weights = numbers(given or ctx.call("rowMeans", table, **{"na.rm": True}))
    return tree.reordered(np.resize(weights, len(tree.order)))


@r_function(
    "heatmap", visibility="invisible", lacks=["verbose"],
    in_dots=in_order("main xlab ylab"),
)  # fmt: skip
def heatmap(
    ctx: Interpreter,
    x: RValue,
    Rowv: Value = None,
    Colv: Value = None,
    distfun: Function | None = None,
    hclustfun: Function | None = None,
    reorderfun: Unsupported = None,
    add_expr: Unsupported = None,
    symm: bool = False,
    revC: bool | None = None,
    scale: Literal["row", "column", "none"] | None = None,
    na_rm: bool = True,
    margins: Double | None = None,
    ColSideColors: Value = None,
    RowSideColors: Value = None,
    cexRow: float | None = None,
    cexCol: float | None = None,
    labRow: Value = None,
    labCol: Value = None,
    *,
    dots: LazyDots,
    keep_dendro: bool = False,
) -> Any:
    """A matrix as colours, with its rows and columns in the order of their clusterings."""
    if keep_dendro:
        raise unsupported_argument("heatmap", "keep.dendro", True)
    if not isinstance(x, Number) or len(x.dim or ()) != 2:
        raise RError("'x' must be a numeric matrix")
    if min((values := numeric_matrix(ctx, x)).shape) < 2:
        raise RError("'x' must have at least 2 rows and 2 columns")
    if margins is not None and (len(margins) != 2 or not np.isfinite(margins.data).all()):
        raise RError("'margins' must be a numeric vector of length 2")
    is_mirrored = symm if Colv is None else isinstance(Colv, Character) and "Rowv" in Colv.data
    if is_mirrored and values.shape[0] != values.shape[1]:
        raise RError('Colv = "Rowv" but nrow(x) != ncol(x)')
    trees = [_row_tree(ctx, x, Rowv, distfun, hclustfun)]
    trees += trees if is_mirrored else [_row_tree(ctx, ctx.call("t", x), Colv, distfun, hclustfun)]
    orders = [tree.order if tree else np.arange(values.shape[k]) for k, tree in enumerate(trees)]
    if tuple(map(len, orders)) != values.shape:
        raise RError("dendrogram ordering gave index of wrong length")
    pars = options(
        ctx, dots, image_plot, ["main", "xlab", "ylab", "frame_plot", "asp"], noted=["log"]
    )
    par_not_followed(ctx, "mgp xaxs yaxs xaxt yaxt")
    bottom, right = numbers(margins or (5, 5))

    def side(k: int, labels: Value, size: float | None, colours: Value, *margin: Any) -> HeatSide:
        names = labels_of(ctx, ctx.call("[", labels or labels_along(x, k), orders[k] + 1))
        names = [] if isinstance(labels, Logical) else names
        strip = colours and ctx.call("[", colours, orders[k] + 1)
        return HeatSide(
            names, size or 0.2 + 1 / np.log10(len(names) or 2), trees[k], strip, *margin
        )

    rows = side(0, labRow, cexRow, RowSideColors, pars.pop("ylab", None), right)
    columns = side(1, labCol, cexCol, ColSideColors, pars.pop("xlab", None), bottom)
    values = _standardized(values[np.ix_(*orders)], scale or ("none" if symm else "row"), na_rm)
    is_flipped = is_mirrored if revC is None else revC
    heat_map(current_canvas(ctx), values, rows, columns, is_flipped, **pars)
    return {"rowInd": orders[0] + 1, "colInd": orders[1] + 1, "Rowv": None, "Colv": None}


def _standardized(values: Array, by: str, na_rm: bool) -> Array:
    if by == "none":
        return values
    known, axis = np.ma.masked_invalid(values) if na_rm else values, int(by == "row")
    centred = known - known.mean(axis, keepdims=True)
    return np.ma.filled(centred / known.std(axis, ddof=1, keepdims=True), np.nan)
