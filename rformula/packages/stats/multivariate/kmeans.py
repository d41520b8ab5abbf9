"""``kmeans``."""

from typing import Literal

import numpy as np

from rformula.packages.stats.data_matrix import data_matrix
from rformula.packages.stats.multivariate.distances import rows_to_compare
from rformula.runtime.binding import LazyDots, r_function, unsupported_argument
from rformula.statistics.clustering.kmeans import Algorithm, distinct_rows, partition, random_starts
from rformula.values import (
    Context,
    List,
    RError,
    RValue,
    as_character,
    as_double,
    as_integer,
    from_array,
)
from rformula.values.boxing import classed
from rformula.values.indexing.extraction import field


@r_function("kmeans")
def kmeans(
    ctx: Context,
    x: RValue,
    centers: RValue,
    iter_max: int = 10,
    nstart: int = 1,
    algorithm: Algorithm = "Hartigan-Wong",
    trace: bool = False,
) -> List:
    """Split rows into clusters around their means; of several random starts the best is kept."""
    if trace:
        raise unsupported_argument("kmeans", "trace", trace)
    complaint = "NA/NaN/Inf in foreign function call (arg 1)"
    data = rows_to_compare(ctx, x, complaint)
    if not np.isfinite(data.values).all() or not data.values.size:
        raise RError(complaint, hint="The data must be finite numbers, with none missing.")
    if iter_max < 1:
        raise RError("'iter.max' must be positive")
    rows, given = (
        np.ascontiguousarray(data.values),
        data_matrix(ctx, centers, "'centers' must be a number or a matrix").values,
    )
    if not given.size:
        raise RError("'centers' must be a number or a matrix")
    if not np.isfinite(given).all():
        raise RError("'centers' must be finite")
    if given.size == 1:
        starts = random_starts(ctx.random, rows, int(given.item()), max(nstart, 1))
    elif given.shape[1] != rows.shape[1]:
        raise RError("must have same number of columns in 'x' and 'centers'")
    elif len(distinct_rows(given)) < len(given):
        raise RError("initial centers are not distinct")
    else:
        starts = iter([given])
    tries = (partition(rows, start, iter_max, algorithm) for start in starts)
    best = min(tries, key=lambda found: float(found.squares.sum(dtype=np.longdouble)))
    total = np.square(rows - rows.mean(axis=0)).sum()
    reports_fault = best.outcome or (algorithm == "Hartigan-Wong" and len(best.centres) > 1)
    parts = {
        "cluster": from_array(best.cluster + 1, data.rows),
        "centers": from_array(
            best.centres, [str(k + 1) for k in range(len(best.centres))], data.columns
        ),
        "totss": total,
        "withinss": best.squares,
        "tot.withinss": best.squares.sum(),
        "betweenss": total - best.squares.sum(),
        "size": best.sizes,
        "iter": best.rounds,
        "ifault": best.outcome if reports_fault else None,
    }
    return classed(parts, ["kmeans"])


@r_function("print.kmeans", visibility="invisible")
def print_kmeans(ctx: Context, x: List, dots: LazyDots) -> List:
    sizes = as_character(field(x, "size")).to_list()
    ctx.write(f"K-means clustering with {len(sizes)} clusters of sizes {', '.join(sizes)}\n")
    for heading, name in (
        ("Cluster means", "centers"),
        ("Clustering vector", "cluster"),
        ("Within cluster sum of squares by cluster", "withinss"),
    ):
        ctx.write(f"\n{heading}:\n")
        ctx.call("print", field(x, name), *dots.unnamed, **dots.named)
    between, total = (as_double(field(x, name)).data[0] for name in ("betweenss", "totss"))
    ctx.write(
        f" (between_SS / total_SS = {100 * between / total:5.1f} %)\n\nAvailable components:\n\n"
    )
    ctx.call("print", x.names)
    if as_integer(field(x, "ifault")).to_list() == [2]:
        ctx.write("Warning: did *not* converge in specified number of iterations\n")
    return x


@r_function("fitted.kmeans")
def fitted_kmeans(
    ctx: Context, object: List, method: Literal["centers", "classes"] = "centers"
) -> RValue:
    if method == "classes":
        return field(object, "cluster")
    centres, rows = (
        data_matrix(ctx, field(object, "centers")),
        as_integer(field(object, "cluster")).data - 1,
    )
    return from_array(
        centres.values[rows], centres.rows and [centres.rows[row] for row in rows], centres.columns
    )
