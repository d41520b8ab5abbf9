"""Trees of clusters in R's form: each row of ``merges`` joins rows (negative) or earlier merges."""

from typing import Literal, NamedTuple

import numpy as np

from rformula.values import Array

Linkage = Literal[
    "complete", "ward.D", "single", "average", "mcquitty", "median", "centroid", "ward.D2"
]


class Tree(NamedTuple):
    merges: Array
    heights: Array


def build_tree(distances: Array, sizes: Array, linkage: Linkage) -> Tree:
    from rformula.statistics.clustering import linkage_kernel

    squared = linkage == "ward.D2"
    pairs, heights = np.empty((len(sizes) - 1, 2), np.int64), np.empty(len(sizes) - 1)
    rule = getattr(linkage_kernel, linkage.partition(".")[0].upper())
    work = np.square(distances) if squared else distances.copy()
    linkage_kernel.agglomerate(work, sizes.copy(), rule, pairs, heights)
    names, merges = list(range(-1, -len(sizes) - 1, -1)), []
    for step, (kept, gone) in enumerate(pairs.tolist(), 1):
        pair = [names[kept], names[gone]]
        merges.append(pair if max(pair) < 0 else sorted(pair))
        names[kept] = step
    return Tree(np.array(merges), np.sqrt(heights) if squared else heights)


def leaf_order(merges: Array, step: int | None = None) -> list[int]:
    """The one-based rows under a merge, by default the last, from left to right."""
    pending, leaves = [step or len(merges)], []
    while pending:
        if (node := pending.pop()) < 0:
            leaves.append(-node)
        else:
            pending += merges[node - 1, ::-1].tolist()
    return leaves


def cut_tree(merges: Array, k: int) -> Array:
    """Each row's cluster, numbered from 1 in order of first appearance."""
    count = len(merges) + 1
    owners = np.arange(2 * count)  # rows first, then merges
    children = np.where(merges < 0, -merges - 1, count + merges - 1)
    for step in range(count - k - 1, -1, -1):
        owners[children[step]] = owners[count + step]
    _, first, codes = np.unique(owners[:count], return_index=True, return_inverse=True)
    return np.asarray(np.argsort(np.argsort(first))[codes] + 1)


def cophenetic_distances(tree: Tree) -> Array:
    """For each pair of rows, the height at which they first share a cluster."""
    from scipy.cluster.hierarchy import cophenet

    count = len(tree.merges) + 1
    children = np.where(tree.merges < 0, -tree.merges - 1, count + tree.merges - 1)
    sizes = [1] * count
    for left, right in children.tolist():
        sizes.append(sizes[left] + sizes[right])
    return np.asarray(cophenet(np.column_stack([children, tree.heights, sizes[count:]])))
