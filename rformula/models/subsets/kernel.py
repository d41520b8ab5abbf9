"""Branch and bound over subsets (Furnival and Wilson 1974; Hofmann, Gatu and Kontoghiorghes 2007).

A node is a model whose first columns are fixed, and stands for all its submodels that keep them.
Its children each drop one free column and fix those before it. Dropping a column never lowers the
residual squares, so a child that is worse than the best models of all its sizes is passed over.
Free columns are sorted by the cost of dropping them, which makes the largest branches the worst.
"""

import numpy as np

from rformula.kernels import kernel, warm_up
from rformula.values import Array

_NODES_PER_CALL = 200_000


@kernel(inner=True)
def _enter(
    depth: int, fixed: int, inverses: Array, columns: Array, squares: Array, members: Array
) -> None:
    """Sort the free columns of a node, and record its model if that is among the best."""
    inverse, order = inverses[depth], columns[depth]
    last = len(order)
    size = last - depth
    for place in range(fixed + 1, size):
        column = order[place]
        cost = inverse[last, column] ** 2 / inverse[column, column]
        while place > fixed:
            before = order[place - 1]
            if inverse[last, before] ** 2 / inverse[before, before] >= cost:
                break
            order[place] = before
            place -= 1
        order[place] = column
    rank = squares.shape[1] - 1
    if size >= len(squares) or inverse[last, last] >= squares[size, rank]:
        return
    while rank and squares[size, rank - 1] > inverse[last, last]:
        squares[size, rank] = squares[size, rank - 1]
        for place in range(size):
            members[size, rank, place] = members[size, rank - 1, place]
        rank -= 1
    squares[size, rank] = inverse[last, last]
    for place in range(size):
        members[size, rank, place] = order[place]


@kernel(inner=True)
def _drop(depth: int, place: int, inverses: Array, columns: Array) -> None:
    """Make the child without the column at that place. Only its free columns are updated."""
    parent, child, order = inverses[depth], inverses[depth + 1], columns[depth + 1]
    last, dropped = len(order), columns[depth, place]
    size = last - depth - 1
    for slot in range(size):
        order[slot] = columns[depth, slot + (slot >= place)]
    for slot in range(place, size):
        row = order[slot]
        factor = parent[dropped, row] / parent[dropped, dropped]
        child[last, row] = parent[last, row] - factor * parent[last, dropped]
        for other in range(place, size):
            column = order[other]
            child[row, column] = parent[row, column] - factor * parent[dropped, column]
    child[last, last] = parent[last, last] + parent[last, dropped] ** 2 / parent[dropped, dropped]


@kernel
def _advance(
    depth: int, inverses: Array, columns: Array, places: Array, squares: Array, members: Array
) -> int:
    """Walk on for a while; -1 at the end. ``places`` has each node's fixed count and next child."""
    last = columns.shape[1]
    if places[0, 1] == last:
        _enter(depth, depth, inverses, columns, squares, members)
    for _ in range(_NODES_PER_CALL):
        places[depth, 1] -= 1
        place = places[depth, 1]
        if place < places[depth, 0]:
            depth -= 1
            if depth < 0:
                break
            continue
        inverse, column = inverses[depth], columns[depth, place]
        bound = inverse[last, last] + inverse[last, column] ** 2 / inverse[column, column]
        for size in range(max(place, 1), min(last - depth, len(squares))):
            if bound < squares[size, -1]:
                _drop(depth, place, inverses, columns)
                depth += 1
                places[depth, 0], places[depth, 1] = place, last - depth
                _enter(depth, place, inverses, columns, squares, members)
                break
    return depth


def best_subsets(
    inverse: Array, coefficients: Array, residual: float, largest: int, count: int
) -> list[Array]:
    """The ``count`` best subsets of each size, from the full model's inverse of X'X."""
    width = len(coefficients)
    inverses = np.zeros((width + 1, width + 1, width + 1))
    inverses[0, :width, :width], inverses[0, width] = inverse, [*coefficients, residual]
    columns = np.tile(np.arange(width), (width + 1, 1))
    places = np.zeros((width + 1, 2), np.int64)
    places[0, 1] = width
    squares = np.full((largest + 1, count), np.inf)
    members = np.zeros((largest + 1, count, largest), np.int64)
    depth = 0
    while depth >= 0:
        depth = _advance(depth, inverses, columns, places, squares, members)
    return [members[size, rank, :size] for size, rank in np.argwhere(squares < np.inf) if size]


@warm_up
def _example() -> None:
    best_subsets(np.eye(2), np.ones(2), 1.0, 2, 1)
