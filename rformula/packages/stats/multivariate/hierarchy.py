"""Hierarchical clustering."""

import typing

import numpy as np

from rformula.packages.stats.multivariate.distances import dist_object, size_of
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    CallSite,
    r_function,
    site_call,
)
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
    Context,
    Double,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_integer,
    from_array,
)
from rformula.values.boxing import classed
from rformula.values.indexing.extraction import field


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
    if (size := size_of(d)) < 2:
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
    if x.inherits("dendrogram"):
        raise UnsupportedError("rformula's cophenetic() takes what hclust() gives")
    more = {"call": site_call(site), "class": "dist", "Diag": False, "Upper": False}
    return dist_object(
        cophenetic_distances(tree := tree_of(x)), len(tree.heights) + 1, field(x, "labels"), **more
    )
