"""A tree of clusters as R's nested lists.

A branch is a list of its children, and a leaf is its row's number. Attributes hold the height, the
number of members, and the midpoint: how far the branch stands from its first leaf. Trees can be as
deep as they have leaves, so nothing here recurses.
"""

import itertools
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np

from rformula.statistics.clustering.hierarchy import Tree
from rformula.values import NULL, Integer, List, RError, RValue, Vector, as_double, to_value

Result = TypeVar("Result")
CLASS = to_value("dendrogram")


def is_leaf(node: RValue) -> bool:
    return not isinstance(node, List) or node.attr("leaf") is not None


def children(node: RValue) -> list[RValue]:
    return list(node.data) if isinstance(node, List) and not is_leaf(node) else []


def number(node: RValue, name: str) -> float:
    """A numeric attribute; 0 if there is none."""
    return float(as_double(node.attr(name) or NULL).data[:1].sum())


def _marked(node: RValue, **attributes: Any) -> RValue:
    added = {name: to_value(value) for name, value in attributes.items()}
    return node.with_attributes((node.attributes or {}) | added)


def _spread(parts: list[RValue]) -> dict[str, Any]:
    sizes = [int(number(part, "members")) for part in parts]
    ends = number(parts[0], "midpoint") + sum(sizes[:-1]) + number(parts[-1], "midpoint")
    return {"members": sum(sizes), "midpoint": ends / 2}


def nested(tree: Tree, labels: Vector, hang: float) -> RValue:
    """Leaves hang below their branch by a share of the whole height, or if negative, at 0."""
    branches: list[RValue] = []
    for pair, height in zip(tree.merges.tolist(), tree.heights.tolist(), strict=True):
        level = 0.0 if hang < 0 else max(height - hang * float(tree.heights[-1]), 0.0)
        parts = []
        for entry in pair:
            if entry > 0:
                parts.append(branches[entry - 1])
                continue
            label, leaf = labels.like(labels.data[[-entry - 1]]), Integer.of([-entry])
            if max(pair) < 0:  # R orders the attributes otherwise in a pair of leaves
                leaf = leaf.with_attr("label", label)
            parts.append(_marked(leaf, members=1, height=level, label=label, leaf=True))
        branches.append(_marked(List.of(parts), **_spread(parts), height=height))
    return branches[-1].with_attr("class", CLASS)


def folded(
    root: RValue,
    at_end: Callable[[RValue], Result],
    join: Callable[[RValue, list[Result]], Result],
    stops: Callable[[RValue], bool] = is_leaf,
) -> Result:
    """Work upwards from the nodes where the descent stops, taking those from left to right."""
    pending, results = [(root, False)], list[Result]()
    while pending:
        node, is_ready = pending.pop()
        if is_ready:
            results[-len(node) :] = [join(node, results[-len(node) :])]
        elif not children(node) or stops(node):
            results.append(at_end(node))
        else:
            pending += [(node, True), *((child, False) for child in reversed(children(node)))]
    return results[0]


def leaves(root: RValue) -> list[RValue]:
    found: list[RValue] = []
    folded(root, found.append, lambda node, _: None)
    return found


def mirrored(root: RValue) -> RValue:
    def join(node: RValue, parts: list[RValue]) -> RValue:
        return _marked(
            List.of(parts[::-1]).with_attributes(node.attributes), **_spread(parts[::-1])
        )

    return folded(root, lambda leaf: leaf, join)


def cut_at(root: RValue, height: float) -> tuple[RValue, list[RValue]]:
    """The tree above a height, with a leaf for each branch below it, and those branches."""
    lower: list[RValue] = []

    def recounted(node: RValue, old: RValue, members: int) -> RValue:
        attributes = (old.attributes or {}) | {"class": CLASS}
        attributes |= {"members": to_value(members), "x.member": old.attr("members") or NULL}
        return node.with_attributes(attributes)

    def stump(node: RValue) -> RValue:
        lower.append(node.with_attr("class", CLASS))
        return _marked(recounted(List.of([]), node, 1), leaf=True, label=f"Branch {len(lower)}")

    def join(node: RValue, parts: list[RValue]) -> RValue:
        return recounted(List.of(parts), node, _spread(parts)["members"])

    upper = folded(root, stump, join, lambda x: x is not root and number(x, "height") <= height)
    return upper, lower


def flattened(root: RValue) -> Tree:
    """The merges of a tree whose leaves are the rows from 1 on."""
    pairs: list[list[int]] = []
    heights: list[float] = []

    def join(node: RValue, parts: list[int]) -> int:
        pairs.append(parts)
        heights.append(number(node, "height"))
        return len(pairs)

    rows = [as_double(leaf).to_list() for leaf in leaves(root)]
    is_numbered = sorted(rows) == [[row + 1] for row in range(len(rows))]
    if is_numbered:
        folded(root, lambda leaf: -int(as_double(leaf).data[0]), join)
    if {len(pair) for pair in pairs} != {2}:
        raise RError("dendrogram entries must be 1,2,..,n (in any order), joined in pairs")
    order, merges = np.argsort(heights, kind="stable"), np.array(pairs)
    steps = np.append(0, np.argsort(order) + 1)
    return Tree(
        np.where(merges > 0, steps[merges.clip(0)], merges)[order], np.array(heights)[order]
    )


def outline(root: RValue, most_levels: float) -> Iterator[tuple[str, RValue, bool]]:
    """From the top down: each node's stem, the node, and whether its children are left out."""
    pending = [(root, "", "", 0)]
    while pending:
        node, stem, indent, level = pending.pop()
        parts, is_closed = children(node), level >= most_levels
        yield stem, node, is_closed and bool(parts)
        marks = itertools.chain([("  `", "   ")], itertools.repeat(("  |", "  |")))
        for part, (own, below) in zip(() if is_closed else parts[::-1], marks, strict=False):
            pending.append((part, indent + own, indent + below, level + 1))
