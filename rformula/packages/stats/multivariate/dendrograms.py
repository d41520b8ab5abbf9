"""``as.dendrogram`` and its methods."""

import math
from typing import Any

import numpy as np

from rformula.packages.stats.multivariate.hierarchy import tree_of
from rformula.runtime.binding import CallSite, Unread, no_method, r_function
from rformula.runtime.formula_methods import renamed_call
from rformula.statistics.clustering import dendrograms
from rformula.statistics.clustering.dendrograms import number
from rformula.values import (
    NULL,
    Context,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    as_character,
)
from rformula.values.boxing import classed
from rformula.values.indexing.extraction import field
from rformula.values.text.number_text import number_text


@r_function("as.dendrogram", generic=True)
def as_dendrogram(object: RValue, hang: float = -1) -> RValue:
    """A clustering as nested lists."""
    if object.inherits("dendrogram"):
        return object
    if not isinstance(object, List) or not object.inherits("hclust"):
        raise no_method("as.dendrogram", object)
    tree, labels = tree_of(object), field(object, "labels")
    if not isinstance(labels, Vector) or len(labels) != len(tree.heights) + 1:
        labels = Integer.of(np.arange(len(tree.heights) + 1) + 1)
    return dendrograms.nested(tree, labels, hang)


@r_function("as.hclust", generic=True)
def as_hclust(ctx: Context, site: CallSite, x: RValue) -> RValue:
    if x.inherits("hclust"):
        return x
    if not x.inherits("dendrogram"):
        raise RError("argument 'x' cannot be coerced to class “hclust”")
    tree, order = dendrograms.flattened(x), leaf_rows(ctx, x)
    fields = {
        "merge": tree.merges,
        "height": tree.heights,
        "order": order,
        "labels": ctx.call("[", leaf_labels(ctx, x), ctx.call("order", order)),
        "call": renamed_call(site, "as.hclust.dendrogram"),
        "method": Logical.missing(),
        "dist.method": Logical.missing(),
    }
    return classed(fields, ["hclust"])


@r_function("order.dendrogram")
def leaf_rows(ctx: Context, x: RValue) -> RValue:
    """The rows at the leaves, from left to right."""
    if not x.inherits("dendrogram"):
        raise RError("'order.dendrogram' requires a dendrogram")
    return ctx.call("unlist", List.of(dendrograms.leaves(x)))


@r_function("labels.dendrogram")
def leaf_labels(ctx: Context, object: RValue) -> RValue:
    labels = (leaf.attr("label") or NULL for leaf in dendrograms.leaves(object))
    return ctx.call("unlist", List.of(labels))


@r_function("is.leaf")
def is_leaf(object: RValue) -> bool:
    mark = object.attr("leaf")
    return isinstance(mark, Logical) and mark.to_list() == [True]


@r_function("nobs.dendrogram")
def member_count(object: RValue, _: Unread) -> RValue:
    return object.attr("members") or NULL


@r_function("[[.dendrogram")
def branch(ctx: Context, x: RValue, i: RValue) -> RValue:
    return ctx.call("[[", x.with_attr("class", None), i).with_attr("class", x.attr("class"))


@r_function("rev.dendrogram")
def reverse(x: RValue) -> RValue:
    return dendrograms.mirrored(x)


@r_function("cut.dendrogram")
def cut(x: RValue, h: float, _: Unread) -> dict[str, Any]:
    """The tree above height h, and the branches below it."""
    upper, lower = dendrograms.cut_at(x, h)
    return {"upper": upper, "lower": List.of(lower)}


@r_function("print.dendrogram", visibility="invisible")
def print_dendrogram(ctx: Context, x: RValue, digits: int | None = None) -> RValue:
    what = f"with {len(x)} branches and {number(x, 'members'):.0f} members total"
    if is_leaf(x):
        what = f"leaf '{''.join(map(str, as_character(x.attr('label') or NULL).data))}'"
    height = as_character(ctx.call("format", number(x, "height"), digits=digits)).data[0]
    ctx.write(f"'dendrogram' {what}, at height {height} \n")
    return x


@r_function("str.dendrogram", visibility="invisible")
def outline(ctx: Context, object: RValue, max_level: float = math.nan, digits_d: int = 3) -> None:
    def text(node: RValue, name: str) -> str:
        return number_text(number(node, name), min(max(digits_d, 1), 22))

    for stem, node, is_closed in dendrograms.outline(object, max_level):
        if not is_leaf(node):
            sizes = f"{len(node)} branches and {number(node, 'members'):.0f} members"
            line = f"[dendrogram w/ {sizes} at h = {text(node, 'height')}]" + " .." * is_closed
        else:
            label = node.attr("label") or NULL
            quote = '"' * (label.type_name == "character")
            line = f"leaf {quote}{''.join(map(str, as_character(label).data))}{quote} "
            others = [f"{x} = {text(node, x)}" for x in ("midpoint", "x.member") if node.attr(x)]
            if number(node, "height"):
                line += f"(h= {text(node, 'height')} {', '.join(others)} )"
        ctx.write(f"{stem}--{line}\n")
