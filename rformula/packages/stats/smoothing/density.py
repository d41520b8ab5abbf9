"""Kernel density estimates, and their bandwidths."""

from typing import Literal

import numpy as np

from rformula.packages.base.conditions import disregard
from rformula.packages.stats.data_matrix import is_plain_number
from rformula.runtime.binding import CallSite, LazyDots, Unsupported, r_function
from rformula.runtime.conversion import choose
from rformula.runtime.formula_methods import renamed_call
from rformula.runtime.frames import renamed
from rformula.statistics.density import (
    BANDWIDTH_RULES,
    KERNELS,
    kernel_density,
    sheather_jones_bandwidth,
)
from rformula.syntax.deparser import deparse, deparse_line
from rformula.values import (
    NULL,
    Array,
    Atomic,
    Character,
    Context,
    Double,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    to_value,
)
from rformula.values.boxing import classed
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field


@r_function("bw.nrd0", "bw.nrd", "bw.ucv", "bw.bcv")
def bandwidth_by_rule(site: CallSite, x: Double) -> float:
    """A bandwidth for ``density``: by a rule of thumb, or by cross-validation."""
    return BANDWIDTH_RULES[site.name.removeprefix("bw.")](_finite(x))


@r_function("bw.SJ")
def bw_sj(
    x: Double,
    nb: Unsupported = None,
    lower: Unsupported = None,
    upper: Unsupported = None,
    method: Literal["ste", "dpi"] = "ste",
) -> float:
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


@r_function("density", generic=True, forces=["x", "weights"])
def density(
    ctx: Context,
    site: CallSite,
    x: Promise,
    bw: RValue | None = None,
    adjust: float = 1.0,
    kernel: RValue | None = None,
    weights: Double | None = None,
    window: RValue | None = None,
    width: Atomic | None = None,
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
    *,
    dots: LazyDots,
) -> RValue:
    """A kernel density estimate on a grid."""
    disregard(ctx, deparse_line(renamed(site.call, "density.default")), dots)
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
        spread = 4 if np.isinf(shape.reach) else 2 * shape.reach
        bw = width if isinstance(width, Character) else Double(as_double(width).data / spread)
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
    if low > high:
        raise UnsupportedError("rformula's density() needs 'from' to be below 'to'")
    parts = {
        "x": np.linspace(low, high, n),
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
        "call": renamed_call(site, "density.default"),
        "data.name": " ".join(deparse(x.expr, 500)),
        "has.na": False,
    }
    return classed(parts, ["density"])


@r_function("print.density", visibility="invisible")
def print_density(ctx: Context, x: List, digits: int | None = None) -> List:
    name, count = (as_character(field(x, part)).data[0] for part in ("data.name", "n"))
    bandwidth = f"{as_double(field(x, 'bw')).data[0]:.{max(digits or 4, 1)}g}"
    call = "".join(deparse(field(x, "call")))
    ctx.write(
        f"\nCall:\n\t{call}\n\nData: {name} ({count} obs.);\tBandwidth 'bw' = {bandwidth}\n\n"
    )
    table = make_frame({axis: field(x, axis) for axis in "xy"})
    ctx.call("print", ctx.call("summary", table))
    return x
