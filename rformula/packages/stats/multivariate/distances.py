"""Distances between rows."""

import typing
from typing import Any

import numpy as np

from rformula.packages.stats.data_matrix import DataMatrix, data_matrix, is_plain_number
from rformula.runtime.binding import CallSite, Unread, r_function, site_call
from rformula.runtime.formula_methods import renamed_call
from rformula.statistics.clustering.distances import Metric, distances
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    Integer,
    List,
    Number,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
    as_integer,
    from_array,
    to_value,
)
from rformula.values.frames import is_frame

_MOST_ROWS = 65536


def dist_object(values: Array, size: int, labels: Any, **more: Any) -> Double:
    attributes = {"Size": size, "Labels": labels, **more}
    return Double(
        values,
        {
            name: to_value(part)
            for name, part in attributes.items()
            if part is not None and part is not NULL
        },
    )


def size_of(d: RValue) -> int:
    size = as_integer(d.attr("Size") or NULL).data
    if len(size) != 1 or len(d) != int(size[0]) * (int(size[0]) - 1) // 2:
        raise RError("invalid dissimilarities", hint="Make them with dist() or as.dist().")
    return int(size[0])


def _labels(d: RValue) -> list[str]:
    return as_character(d.attr("Labels") or Integer.of(range(1, size_of(d) + 1))).to_list()


def square_distances(d: Double) -> Array:
    matrix = np.zeros((size := size_of(d), size))
    above = ~np.tri(size, dtype=bool)
    matrix[above] = matrix.T[above] = d.data
    return matrix


def rows_to_compare(ctx: Context, x: RValue, complaint: str = "'x' must be numeric") -> DataMatrix:
    """Distances count as their square matrix, and what does not read as a number is missing."""
    is_plain = all(map(is_plain_number, x.data)) if is_frame(x) else isinstance(x, Number)
    if x.inherits("dist") or (isinstance(x, List | Character) and not is_plain):
        cells = ctx.call("as.matrix", x)
        x = as_double(cells).with_attributes(cells.attributes)
    return data_matrix(ctx, x, complaint)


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
    if metrics[0] == "minkowski" and not 0 < p < np.inf:
        raise RError("distance(): invalid p")
    data = rows_to_compare(ctx, x)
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
    return dist_object(distances(data.values, metrics[0], p), len(data.values), data.rows, **more)


@r_function("as.dist", generic=True)
def as_dist(
    ctx: Context, site: CallSite, m: RValue, diag: bool | None = None, upper: bool | None = None
) -> RValue:
    """The lower triangle of a square matrix, as distances."""
    if not m.inherits("dist"):
        data = data_matrix(ctx, m)
        if (size := len(data.values)) != data.values.shape[1]:
            raise RError("non-square matrix")
        more = {
            "call": renamed_call(site, "as.dist.default"),
            "class": "dist",
            "Diag": False,
            "Upper": False,
        }
        m = dist_object(
            data.values.T[~np.tri(size, dtype=bool)], size, data.rows or data.columns, **more
        )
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
