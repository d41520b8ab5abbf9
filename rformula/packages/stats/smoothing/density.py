"""Kernel density estimates and the empirical distribution function."""

from typing import Literal

import numpy as np

from rformula.packages.stats.data_matrix import is_plain_number
from rformula.packages.stats.smoothing.interpolation import approxfun, line_function
from rformula.runtime.binding import (
    CallSite,
    Dots,
    r_function,
    site_call,
)
from rformula.runtime.conversion import choose
from rformula.statistics.density import (
    BANDWIDTH_RULES,
    KERNELS,
    kernel_density,
    sheather_jones_bandwidth,
)
from rformula.statistics.interpolation import Polyline
from rformula.syntax.deparser import deparse
from rformula.values import (
    NULL,
    Array,
    Builtin,
    Call,
    Character,
    Context,
    Double,
    Function,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    Symbol,
    as_character,
    as_double,
    to_value,
)
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field


@r_function("bw.nrd0", "bw.nrd", "bw.ucv", "bw.bcv")
def bandwidth_by_rule(site: CallSite, x: Double) -> float:
    """A bandwidth for ``density``: by a rule of thumb, or by cross-validation."""
    return BANDWIDTH_RULES[site.name.removeprefix("bw.")](_finite(x))


@r_function("bw.SJ")
def bw_sj(x: Double, *, method: Literal["ste", "dpi"] = "ste") -> float:
    """The bandwidth of Sheather and Jones."""
    return sheather_jones_bandwidth(_finite(x), direct=method == "dpi")


def _finite(x: Double) -> Array:
    if not np.isfinite(x.data).all():
        raise RError("'x' must hold only finite numbers")
    return x.data


def _bandwidth(bw: RValue | None, x: Array) -> float:
    if isinstance(bw, Number) and len(bw) == 1:
        return float(as_double(bw).data[0])
    rule = "nrd0" if bw is None else "".join(map(str, as_character(bw).data)).lower()
    if rule not in BANDWIDTH_RULES:
        raise RError("unknown bandwidth rule")
    if len(x) < 2:
        raise RError("need at least 2 points to select a bandwidth automatically")
    return BANDWIDTH_RULES[rule](x)


def _masses(ctx: Context, weights: Double | None, missing: Array, subdensity: bool) -> Array:
    if weights is None:
        return np.full((~missing).sum(), 1 / max((~missing).sum(), 1))
    if len(weights) != len(missing):
        raise RError("'x' and 'weights' have unequal length")
    if not np.isfinite(masses := weights.data[~missing]).all():
        raise RError("'weights' must all be finite")
    if (masses < 0).any():
        raise RError("'weights' must not be negative")
    if abs(weights.data.sum() - 1) < 1.5e-8:
        return np.asarray(masses / masses.sum())
    if not subdensity:
        ctx.warn("sum(weights) != 1  -- will not get true density")
    return np.asarray(masses)


@r_function("density", generic=True)
def density(
    ctx: Context,
    site: CallSite,
    x: Promise,
    bw: RValue | None = None,
    adjust: float = 1.0,
    kernel: RValue | None = None,
    weights: Double | None = None,
    window: RValue | None = None,
    width: float | None = None,
    give_Rkern: bool = False,
    subdensity: bool = False,
    warnWbw: bool = True,
    n: int = 512,
    from_: float | None = None,
    to: float | None = None,
    cut: float = 3.0,
    ext: float = 4.0,
    old_coords: bool = False,
    na_rm: bool = False,
) -> RValue:
    """A kernel density estimate on a grid."""
    shape = KERNELS[choose(kernel or window or NULL, list(KERNELS), "kernel")]
    if give_Rkern:
        return to_value(shape.roughness)
    if not is_plain_number(x.force()) or isinstance(x.force(), Logical):
        raise RError("argument 'x' must be numeric")
    missing = np.isnan(values := as_double(x.force()).data)
    if missing.any() and not na_rm:
        raise RError("'x' contains missing values")
    masses, values = _masses(ctx, weights, missing, subdensity), values[~missing]
    sample = values[finite := np.isfinite(values)]
    if bw is None and width is not None:
        bw = to_value(width / (4 if np.isinf(shape.reach) else 2 * shape.reach))
    if warnWbw and not isinstance(bw, Number) and len(masses) and np.ptp(masses):
        ctx.warn("Selecting bandwidth *not* using 'weights'")
    if not np.isfinite(bandwidth := adjust * _bandwidth(bw, sample)):
        raise RError("non-finite 'bw'")
    if bandwidth <= 0:
        raise RError("'bw' is not positive.")
    low = sample.min(initial=np.inf) - cut * bandwidth if from_ is None else from_
    high = sample.max(initial=-np.inf) + cut * bandwidth if to is None else to
    if not np.isfinite(low + high) or n < 1:
        raise RError(
            "'n' must be positive"
            if n < 1
            else f"non-finite '{'to' if np.isfinite(low) else 'from'}'"
        )
    grid, call = np.linspace(low, high, n), site_call(site)
    parts = {
        "x": grid,
        "y": kernel_density(
            sample,
            masses[finite],
            np.linspace(low, high, max(n, 2)),
            shape,
            bandwidth,
            ext,
            old_coords,
        )[:n],
        "bw": bandwidth,
        "n": len(values),
        "old.coords": old_coords,
        "call": Call(Symbol("density.default"), call.args, call.names),
        "data.name": " ".join(deparse(x.expr, 500)),
        "has.na": False,
    }
    return List.named({name: to_value(part) for name, part in parts.items()}, ["density"])


@r_function("print.density", visibility="invisible")
def print_density(ctx: Context, x: List, digits: int | None = None) -> List:
    name, count = (as_character(field(x, part)).data[0] for part in ("data.name", "n"))
    bandwidth = f"{as_double(field(x, 'bw')).data[0]:.{digits or 4}g}"
    call = "".join(deparse(field(x, "call")))
    ctx.write(
        f"\nCall:\n\t{call}\n\nData: {name} ({count} obs.);\tBandwidth 'bw' = {bandwidth}\n\n"
    )
    table = make_frame({axis: field(x, axis) for axis in "xy"})
    ctx.call("print", ctx.call("summary", table))
    return x


@r_function("ecdf")
def ecdf(site: CallSite, x: RValue) -> Builtin:
    """The function that gives the share of a sample at or below a value."""
    values = as_double(x).data
    points, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if not len(points):
        raise RError("'x' must have 1 or more non-missing values")
    function = line_function(Polyline(points, np.cumsum(counts) / counts.sum(), 0, 1, 0))
    function.python.counts = counts  # type: ignore[attr-defined]
    return function.with_attributes(
        {"class": Character.of(["ecdf", "stepfun", "function"]), "call": site.call}
    )


def _steps(function: Function) -> Polyline:
    line = getattr(getattr(function, "python", None), "line", None)
    if not isinstance(line, Polyline):
        raise RError("the function was not made by ecdf() or stepfun()")
    return line


@r_function("knots", generic=True)
def knots(Fn: Function) -> Array:
    """Where a step function jumps."""
    return _steps(Fn).x


@r_function("quantile.ecdf")
def quantile_ecdf(ctx: Context, x: Builtin, dots: Dots) -> RValue:
    sample = np.repeat(_steps(x).x, x.python.counts)  # type: ignore[attr-defined]
    return ctx.call("quantile", sample, *dots.unnamed, **dots.named)


def _ends(ctx: Context, points: Array, digits: int | None) -> str:
    digits = digits or int(ctx.option("digits")) - 2
    first, last = (
        [f"{point:{digits + 1}.{digits}g}" for point in part]
        for part in (points[:3], points[max(3, len(points) - 2) :])
    )
    return ", ".join([*first, *[" ..."] * (len(points) > 5), *last])


@r_function("print.ecdf", visibility="invisible")
def print_ecdf(ctx: Context, x: Function, digits: int | None = None) -> Function:
    points = _steps(x).x
    listed = _ends(ctx, points, digits)
    call = "\n".join(deparse(x.attr("call") or NULL))
    ctx.write(f"Empirical CDF \nCall: {call}\n x[1:{len(points)}] = {listed}\n")
    return x


@r_function("summary.ecdf")
def summary_ecdf(ctx: Context, object: Function) -> RValue:
    points = _steps(object).x
    header = to_value(f"Empirical CDF:\t  {len(points)} unique values with summary\n")
    return (
        ctx.call("summary", points)
        .with_attr("header", header)
        .with_attr("class", to_value("summary.ecdf"))
    )


@r_function("print.summary.ecdf", visibility="invisible")
def print_summary_ecdf(ctx: Context, x: RValue, dots: Dots) -> RValue:
    ctx.write(as_character(x.attr("header") or NULL).data[0])
    ctx.call(
        "print",
        x.with_attr("header", None).with_attr("class", Character.of(["summaryDefault", "table"])),
        **dots.named,
    )
    return x


@r_function("stepfun")
def stepfun(
    ctx: Context,
    site: CallSite,
    x: Double,
    y: Double,
    f: float | None = None,
    ties: RValue | None = None,
    right: bool = False,
) -> Builtin:
    """The function that jumps at `x` from one of the levels `y` to the next."""
    if x.is_na().any() or (np.diff(x.data) < 0).any():
        raise RError("stepfun: 'x' must be ordered increasingly")
    if not len(x):
        raise RError("'x' must have length >= 1")
    if len(y) != len(x) + 1:
        raise RError("'y' must be one longer than 'x'")
    levels = Double(y.data[:-1] if right else y.data[1:])
    function = approxfun(
        ctx, x, levels, "constant", y.data[0], y.data[-1],
        f=float(right) if f is None else f, ties=ties or to_value("ordered"),
    )  # fmt: skip
    return function.with_attributes(
        {"class": Character.of(["stepfun", "function"]), "call": site.call}
    )


@r_function("is.stepfun")
def is_stepfun(x: RValue) -> bool:
    return isinstance(x, Function) and x.inherits("stepfun")


@r_function("print.stepfun", visibility="invisible")
def print_stepfun(ctx: Context, x: Function, digits: int | None = None) -> Function:
    line, call = _steps(x), "\n".join(deparse(x.attr("call") or NULL))
    ctx.write(f"Step function\nCall: {call}\n x[1:{len(line.x)}] = {_ends(ctx, line.x, digits)}\n")
    levels = np.r_[line.left, line.y]
    ctx.write(f"{len(levels)} plateau levels = {_ends(ctx, levels, digits)}\n")
    return x


@r_function("summary.stepfun", visibility="invisible")
def summary_stepfun(ctx: Context, object: Function) -> None:
    line = _steps(object)
    is_long = len(line.x) > 6
    lead = "with summary" if is_long else "at"
    knots, levels = (
        ctx.call("summary", part) if is_long else part
        for part in (line.x, np.r_[line.left, line.y])
    )
    ctx.write(
        f"Step function with continuity 'f'= {line.step_share:.7g} ,  {len(line.x)} knots {lead}\n"
    )
    ctx.call("print", knots)
    ctx.write(("\n" if is_long else "  ") + f"and\t{len(line.x) + 1} plateau levels (y) {lead}\n")
    ctx.call("print", levels)
