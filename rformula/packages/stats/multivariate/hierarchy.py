"""Distances and hierarchical clustering."""

import typing
from typing import Any

import numpy as np

from rformula.packages.stats.data_matrix import data_matrix
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    CallSite,
    Unread,
    r_function,
    site_call,
)
from rformula.statistics.clustering.distances import Metric, distances
from rformula.statistics.clustering.hierarchy import (
    Linkage,
    Tree,
    build_tree,
    cophenetic_distances,
    cut_tree,
    leaf_order,
)
from rformula.syntax.deparser import deparse
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    Double,
    Integer,
    List,
    Number,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
    as_double,
    as_integer,
    from_array,
    to_value,
)
from rformula.values.boxing import classed
from rformula.values.indexing.extraction import field

_MOST_ROWS = 65536


def _dist(values: Array, size: int, labels: Any, **more: Any) -> Double:
    attributes = {"Size": size, "Labels": labels, **more}
    return Double(
        values,
        {
            name: to_value(part)
            for name, part in attributes.items()
            if part is not None and part is not NULL
        },
    )


def _size(d: RValue) -> int:
    size = as_integer(d.attr("Size") or NULL).data
    if len(size) != 1 or len(d) != int(size[0]) * (int(size[0]) - 1) // 2:
        raise RError("invalid dissimilarities", hint="Make them with dist() or as.dist().")
    return int(size[0])


def _labels(d: RValue) -> list[str]:
    return as_character(d.attr("Labels") or Integer.of(range(1, _size(d) + 1))).to_list()


def square_distances(d: Double) -> Array:
    matrix = np.zeros((size := _size(d), size))
    above = ~np.tri(size, dtype=bool)
    matrix[above] = matrix.T[above] = d.data
    return matrix


@r_function("dist")
def dist(
    ctx: Context,
    site: CallSite,
    x: RValue,
    method: str = "euclidean",
    diag: bool = False,
    upper: bool = False,
    p: float = 2.0,
) -> Double:
    """The distances between all pairs of rows."""
    metrics = [
        name
        for name in typing.get_args(Metric)
        if name.startswith(method.replace("euclidian", "euc"))
    ]
    if len(metrics) != 1:
        raise RError("ambiguous distance method" if metrics else "invalid distance method")
    if not 0 < p < np.inf:
        raise RError("distance(): invalid p")
    if isinstance(x, List) and not all(
        isinstance(column, Number) and not column.is_object for column in x.data
    ):
        text = ctx.call("as.matrix", x)  # as in R, what does not read as a number is missing
        x = as_double(text).with_attributes(text.attributes)
    data = data_matrix(ctx, x)
    if len(data.values) > _MOST_ROWS:
        raise RError(f"cannot allocate the distances between {len(data.values)} rows")
    more = {
        "Diag": diag,
        "Upper": upper,
        "method": metrics[0],
        "p": p if metrics[0] == "minkowski" else None,
        "call": site_call(site),
        "class": "dist",
    }
    return _dist(distances(data.values, metrics[0], p), len(data.values), data.rows, **more)


@r_function("as.dist", generic=True)
def as_dist(
    ctx: Context, site: CallSite, m: RValue, diag: bool | None = None, upper: bool | None = None
) -> RValue:
    """The lower triangle of a square matrix, as distances."""
    if not m.inherits("dist"):
        data, call = data_matrix(ctx, m), site_call(site)
        if (size := len(data.values)) != data.values.shape[1]:
            raise RError("non-square matrix")
        more = {
            "call": Call(Symbol("as.dist.default"), call.args, call.names),
            "class": "dist",
            "Diag": False,
            "Upper": False,
        }
        m = _dist(data.values.T[~np.tri(size, dtype=bool)], size, data.rows or data.columns, **more)
    for name, flag in (("Diag", diag), ("Upper", upper)):
        m = m if flag is None else m.with_attr(name, to_value(flag))
    return m


@r_function("as.matrix.dist")
def as_matrix_dist(x: Double, _: Unread) -> Vector:
    return from_array(square_distances(x), _labels(x), _labels(x))


@r_function("labels.dist")
def labels_dist(object: RValue) -> RValue:
    return object.attr("Labels") or NULL


@r_function("print.dist", visibility="invisible")
def print_dist(
    ctx: Context,
    x: Double,
    diag: bool | None = None,
    upper: bool | None = None,
    digits: int | None = None,
) -> Double:
    if not len(x):
        ctx.write("dist(0)\n")
        return x
    diag, upper = (
        bool(as_integer(x.attr(name) or NULL).data.any()) if flag is None else flag
        for name, flag in (("Diag", diag), ("Upper", upper))
    )
    labels = _labels(x)
    cells = (
        as_character(ctx.call("format", from_array(square_distances(x)), digits=digits))
        .shaped()
        .copy()
    )
    if not upper:
        cells[~np.tri(len(cells), dtype=bool)] = ""
    if not diag:
        np.fill_diagonal(cells, "")
    shown = (
        from_array(cells, labels, labels)
        if diag or upper
        else from_array(cells[1:, :-1], labels[1:], labels[:-1])
    )
    ctx.call("print", shown, quote=False, right=True)
    return x


@r_function("hclust")
def hclust(
    ctx: Context, site: CallSite, d: RValue, method: str = "complete", members: Double | None = None
) -> List:
    """Join the two nearest clusters until one is left."""
    if method == "ward":
        ctx.message('The "ward" method has been renamed to "ward.D"; note new "ward.D2"')
        method = "ward.D"
    names = [name for name in typing.get_args(Linkage) if name.startswith(method)]
    if len(names) != 1 and method not in names:
        raise RError(f"{'ambiguous' if names else 'invalid'} clustering method {method}")
    if (size := _size(d)) < 2:
        raise RError("must have n >= 2 objects to cluster")
    if members is not None and (len(members) != size or not (members.data > 0).all()):
        raise RError("invalid length of members")
    if not (np.abs(values := as_double(d).data) < 1e150).all():
        raise RError(
            "NA/NaN/Inf in foreign function call (arg 10)",
            hint="Some distances are missing or infinite.",
        )
    tree = build_tree(values, np.ones(size) if members is None else members.data, names[0])
    parts = {
        "merge": tree.merges,
        "height": tree.heights,
        "order": leaf_order(tree.merges),
        "labels": d.attr("Labels"),
        "method": names[0],
        "call": site_call(site),
        "dist.method": d.attr("method"),
    }
    return classed(parts, ["hclust"])


@r_function("print.hclust", visibility="invisible")
def print_hclust(ctx: Context, x: List) -> List:
    lines = (
        [] if field(x, "call") is NULL else ["", "Call:", "".join(deparse(field(x, "call"))), ""]
    )
    for label, name in (("Cluster method", "method"), ("Distance", "dist.method")):
        lines += [f"{label:17}: {text} " for text in as_character(x.get(name) or NULL).data]
    ctx.write(lines_text([*lines, f"Number of objects: {len(field(x, 'height')) + 1} ", ""]))
    return x


def tree_of(tree: List) -> Tree:
    merges, heights = (
        as_integer(field(tree, "merge")).shaped(),
        as_double(field(tree, "height")).data,
    )
    steps = np.arange(1, len(heights) + 1)
    entries = np.concatenate([np.arange(-len(heights) - 1, 0), steps[:-1]])
    is_shaped = merges.shape == (len(heights), 2) and np.array_equal(np.sort(merges, None), entries)
    if not is_shaped or (merges.max(axis=1) >= steps).any():
        raise RError("invalid 'tree' ('merge' component)")
    return Tree(merges, heights)


@r_function("cutree")
def cutree(tree: List, k: Integer | None = None, h: Double | None = None) -> Vector:
    """Each row's cluster when the tree is cut into k groups, or at height h."""
    merges, heights = tree_of(tree)
    if k is not None:
        counts = k.data
        if not len(k) or counts.min() < 1 or counts.max() > len(heights) + 1:
            raise RError(f"elements of 'k' must be between 1 and {len(heights) + 1}")
    elif h is None or not len(h):
        raise RError("either 'k' or 'h' must be specified")
    elif (np.diff(heights) < 0).any():
        raise RError("the 'height' component of 'tree' is not sorted (increasingly)")
    else:
        counts = len(heights) + 1 - np.searchsorted(heights, h.data, "right")
    labels = as_character(field(tree, "labels")).to_list() or None
    cuts = np.column_stack([cut_tree(merges, int(count)) for count in counts])
    return (
        from_array(cuts[:, 0], labels)
        if len(counts) == 1
        else from_array(cuts, labels, as_character(k or h or NULL).data)
    )


@r_function("cophenetic", generic=True)
def cophenetic(site: CallSite, x: List) -> Double:
    """For each pair of rows, the height at which a tree joins them."""
    more = {"call": site_call(site), "class": "dist", "Diag": False, "Upper": False}
    return _dist(
        cophenetic_distances(tree := tree_of(x)), len(tree.heights) + 1, field(x, "labels"), **more
    )
