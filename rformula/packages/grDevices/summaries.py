"""The numbers behind plots: coordinates, bins, boxes and contours."""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import Value, numeric_matrix
from rformula.packages.graphics.coordinates import coordinates
from rformula.packages.graphics.groups import summarised
from rformula.plots.charts.histogram import bin_count
from rformula.plots.charts.perspective import projected
from rformula.plots.regions import grid_for
from rformula.plots.style import numbers, recycled
from rformula.runtime.binding import CallSite, Unsupported, r_function
from rformula.values import NA_REAL, Context, Double, RError, RValue, Vector
from rformula.values.factors import is_factor


@r_function("xy.coords", forces=("y", "x"))
def xy_coords(
    ctx: Context,
    x: RValue,
    y: Value = None,
    xlab: str | None = None,
    ylab: str | None = None,
    log: Unsupported = None,
    recycle: bool = False,
) -> Any:
    """The x and y that plot would draw."""
    return coordinates(ctx, x, y, xlab, ylab, recycle=recycle)._asdict()


@r_function("nclass.Sturges", "nclass.scott", "nclass.FD")
def class_count(site: CallSite, x: Double) -> float:
    """The number of bins that a rule gives a histogram."""
    if site.name != "nclass.Sturges" and (len(x) < 2 or x.is_na().any()):
        raise RError("missing value where TRUE/FALSE needed")
    return float(bin_count(x.data, site.name.removeprefix("nclass.").lower()))


@r_function("boxplot.stats")
def boxplot_stats(
    ctx: Context, x: RValue, coef: float = 1.5, do_conf: bool = True, do_out: bool = True
) -> Any:
    """Whiskers, hinges, notches and outliers."""
    outliers: RValue
    box, outliers = summarised(ctx, x, coef)
    if is_factor(x):
        ctx.warn("‘+’ not meaningful for factors")
        box = box._replace(stats=np.full(5, NA_REAL), notch=np.full(2, NA_REAL))
        outliers = ctx.call("[", x, 0)
    out = outliers if do_out and coef else Double.of([])
    stats = Double.of(box.stats)
    if isinstance(x, Vector) and x.names_vector:  # the names of the values at those depths
        stats = stats.with_attributes(ctx.call("fivenum", x).attributes)
    return {"stats": stats, "n": box.size, "conf": box.notch if do_conf else None, "out": out}


@r_function("n2mfrow")
def grid_shape(nr_plots: int) -> tuple[int, int]:
    """Rows and columns for that many figures."""
    return grid_for(nr_plots)


@r_function("extendrange")
def extend_range(ctx: Context, x: Value = None, r: Value = None, f: Double | None = None) -> RValue:
    """The range, widened by a fraction at each end."""
    ends = r or ctx.call("range", x, **{"na.rm": True})
    if len(ends) != 2:
        raise RError("'r' must be a \"range\", hence of length 2")
    return ctx.call("+", ends, recycled(numbers(f or 0.05), 2) * [-1, 1] * np.diff(numbers(ends)))


@r_function("trans3d")
def project(ctx: Context, x: Double, y: Double, z: Double, pmat: Double) -> Any:
    """Where points in space lie in a plot by persp, from the matrix that it gives."""
    if (view := numeric_matrix(ctx, pmat)).shape != (4, 4):
        raise RError("non-conformable arguments")
    count = max(len(x), len(y), len(z))
    if count and not (len(x) and len(y) and len(z)):
        raise RError("non-conformable arguments")
    places = np.column_stack([recycled(side.data, count) for side in (x, y, z)])
    names = next((side.names for side in (x, y, z) if side.names and len(side) == count), None)
    return {k: Double.of(at, names) for k, at in zip("xy", projected(places, view).T, strict=False)}
