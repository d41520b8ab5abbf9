"""``smooth.spline``."""

from typing import Any, Literal

import numpy as np

from rformula.packages.stats.smoothing.points import coordinates
from rformula.printing.style import PrintStyle
from rformula.printing.text import lines_text
from rformula.runtime.binding import CallSite, Unread, Unsupported, r_function, site_call
from rformula.runtime.conversion import first_of
from rformula.statistics.density import kernel_means
from rformula.statistics.smoothing_spline import (
    Pooled,
    SplineFit,
    SplineProblem,
    knot_count,
    spline_values,
)
from rformula.syntax.deparser import deparse
from rformula.values import (
    MISSING,
    NA_REAL,
    Array,
    Context,
    Double,
    Function,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    as_double,
    as_integer,
)
from rformula.values.attributes import keep_attributes
from rformula.values.boxing import classed
from rformula.values.frames import is_frame, with_columns
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import quantiles
from rformula.values.series import refuse_factor
from rformula.values.text.number_text import number_text

_FALSE = Logical.of([False])


def _flag(given: RValue, name: str) -> bool:
    if not isinstance(given, Logical) or given.to_list() not in ([True], [False]):
        raise UnsupportedError(f"rformula's smooth.spline() takes TRUE or FALSE for '{name}'")
    return bool(given.data[0])


@r_function("smooth.spline", forces=["y"])
def smooth_spline(
    ctx: Context,
    site: CallSite,
    x: RValue,
    y: RValue | None = None,
    w: Double | None = None,
    df: float | None = None,
    spar: float | None = None,
    lambda_: float | None = None,
    cv: RValue = _FALSE,
    all_knots: RValue = _FALSE,
    nknots: RValue | None = None,
    keep_data: bool = True,
    df_offset: float = 0.0,
    penalty: float = 1.0,
    control_spar: Unsupported = None,
    tol: float | None = None,
) -> List:
    """A cubic smoothing spline, with a given smoothness or one chosen by cross-validation."""
    leaves_one_out, takes_all = _flag(cv, "cv"), _flag(all_knots, "all.knots")
    if spar is not None and lambda_ is not None:
        raise RError("must not specify both 'spar' and 'lambda'")
    xs, ys = coordinates(ctx, x, y)
    if not np.isfinite(xs + ys).all():
        raise RError("missing or infinite values in inputs are not allowed")
    if w is not None and (len(w) != len(xs) or not (w.data >= 0).all() or not w.data.any()):
        raise RError(
            "all weights should be non-negative, with one for each point and some positive"
        )
    weights = np.ones(len(xs)) if w is None else w.data * np.count_nonzero(w.data) / w.data.sum()
    if not (tol := 1e-6 * np.ptp(quantiles(xs, [0.25, 0.75])) if tol is None else tol) > 0:
        raise RError("'tol' must be strictly positive and finite")
    if (count := len((pooled := Pooled.of(xs, ys, weights, tol)).x)) < 4:
        raise RError("need at least four unique 'x' values")
    if leaves_one_out and count < len(xs):
        ctx.warn("cross-validation with non-unique 'x' values seems doubtful")
    if df is not None and not 1 < df <= count:
        ctx.warn(f"not using invalid df; must have 1 < df <= n := #{{unique x}} = {count}")
        df = None
    nknots = ctx.call(nknots, count) if isinstance(nknots, Function) else nknots
    knots = knot_count(count) if nknots is None else first_of(as_integer(nknots), "nknots") or 0
    low, width = pooled.x[0], np.ptp(pooled.x)
    problem = SplineProblem.of(
        (pooled.x - low) / width,
        pooled.y,
        pooled.weights,
        count if takes_all else knots,
    )

    def squares(fit: SplineFit, inflation: Any = 1) -> float:
        return float(pooled.weights @ ((pooled.y - fit.fitted) * inflation) ** 2)

    def shrinkage(fit: SplineFit, size: float) -> float:
        return float(1 - (df_offset + penalty * fit.leverages.sum()) / size) ** 2

    def criterion(fit: SplineFit) -> float:
        if df is not None:
            return float(3 + (df - fit.leverages.sum()) ** 2)
        if leaves_one_out:
            return (pooled.squares + squares(fit, 1 / (1 - fit.leverages))) / count
        return float((pooled.squares + squares(fit)) / weights.sum()) / shrinkage(
            fit, weights.sum()
        )

    if lambda_ is not None:
        fit = problem.at_penalty(lambda_)
    else:
        fit = problem.best(criterion) if spar is None else problem.at_spar(spar)
    misses = ys - fit.fitted[pooled.places]
    own_leverages = (
        weights * (fit.leverages / np.where(pooled.weights > 0, pooled.weights, 1))[pooled.places]
    )
    score = np.average(
        misses**2 / ((1 - own_leverages) ** 2 if leaves_one_out else shrinkage(fit, len(xs))),
        weights=weights,
    )
    curve = {
        "knot": problem.knots,
        "nk": len(fit.coefficients),
        "min": low,
        "range": width,
        "coef": fit.coefficients,
    }
    parts = {
        "x": pooled.x,
        "y": fit.fitted,
        "w": pooled.weights,
        "yin": pooled.y,
        "tol": tol,
        "data": {"x": xs, "y": ys, "w": 1.0 if w is None else weights} if keep_data else None,
        "no.weights": w is None,
        "n": len(xs),
        "lev": fit.leverages,
        "cv": cv,
        "cv.crit": score,
        "pen.crit": squares(fit),
        "crit": criterion(fit),
        "df": fit.leverages.sum(),
        "spar": fit.spar if lambda_ is None else NA_REAL,
        "ratio": problem.ratio if lambda_ is None else NA_REAL,
        "lambda": fit.penalty,
        "iparms": Integer.of([fit.tries], ["niter"]),
        "auxM": None,
        "fit": curve,
        "call": site_call(site),
    }
    return classed(parts, ["smooth.spline"])


def _numbers(value: RValue, *names: str) -> list[Array]:
    return [as_double(field(value, name)).data for name in names]


@r_function("print.smooth.spline", visibility="invisible")
def print_smooth_spline(ctx: Context, x: List, digits: int | None = None) -> List:
    style = PrintStyle.of(ctx, digits=digits)
    spar, penalty, tries, df, squares, score = (
        number_text(value[0], style.digits, style.scipen)
        for value in _numbers(x, "spar", "lambda", "iparms", "df", "pen.crit", "cv.crit")
    )
    is_plain, by_cv = (flag[0] for flag in _numbers(x, "no.weights", "cv"))
    lines = [
        "Call:",
        *deparse(field(x, "call")),
        "",
        f"Smoothing Parameter  spar= {spar}  lambda= {penalty}"
        + ("" if tries == "0" else f" ({tries} iterations)"),
        f"Equivalent Degrees of Freedom (Df): {df}",
        f"Penalized Criterion ({'' if is_plain else 'weighted '}RSS): {squares}",
        f"{'PRESS(l.o.o. CV)' if by_cv else 'GCV'}: {score}",
    ]
    ctx.write(lines_text(lines))
    return x


@r_function("predict.smooth.spline")
def predict_smooth_spline(
    object: List, x: RValue = MISSING, deriv: int = 0, *, _: Unread
) -> dict[str, Any]:
    if not 0 <= deriv <= 3:
        raise RError("'deriv' must be between 0 and 3")
    refuse_factor(x)
    x = field(object, "x") if x is MISSING else x
    if is_frame(x):
        return {
            "x": x,
            "y": with_columns(x, {k: Double(_values(object, at, deriv)) for k, at in x.items()}),
        }
    return {
        "x": x,
        "y": Double(_values(object, x, deriv), keep_attributes(x, "names", "dim", "dimnames")),
    }


def _values(fit: List, at: RValue, deriv: int = 0) -> Array:
    knots, coefficients, low, width = _numbers(field(fit, "fit"), "knot", "coef", "min", "range")
    if len(knots) != len(coefficients) + 4:
        raise RError('not a valid "smooth.spline" object')
    places = (as_double(at).data - low) / width
    return np.asarray(spline_values(knots, coefficients, places, deriv) / width**deriv)


def _kept_data(fit: List) -> list[Array]:
    if not len(field(fit, "data")):
        raise RError("need result of smooth.spline(keep.data = TRUE)")
    return _numbers(field(fit, "data"), "x", "y", "w")


@r_function("fitted.smooth.spline")
def fitted_smooth_spline(object: List) -> Array:
    return _values(object, Double(_kept_data(object)[0]))


@r_function("residuals.smooth.spline")
def residuals_smooth_spline(
    object: List, type: Literal["working", "response", "deviance", "pearson"] = "working"
) -> Array:
    _, y, weights = _kept_data(object)
    scale = np.sqrt(weights) if type in ("deviance", "pearson") else 1
    return np.asarray((y - fitted_smooth_spline(object)) * scale)


@r_function("hatvalues.smooth.spline")
def leverages_smooth_spline(model: List) -> Array:
    x, (distinct, leverages) = _kept_data(model)[0], _numbers(model, "x", "lev")
    places = np.rint(np.interp(x, distinct, np.arange(len(distinct)))).astype(int)
    return np.asarray(leverages[places])


@r_function("ksmooth", forces=["y"])
def ksmooth(
    ctx: Context,
    x: RValue,
    y: RValue,
    kernel: Literal["box", "normal"] = "box",
    bandwidth: float = 0.5,
    range_x: Double | None = None,
    n_points: int | None = None,
    x_points: Double | None = None,
) -> dict[str, Array]:
    """Kernel-weighted means. The kernel has half of its mass within half a bandwidth."""
    refuse_factor(x)
    xs, ys = coordinates(ctx, x, y)
    if not len(xs) or not np.isfinite(xs).all() or not bandwidth > 0:
        raise RError("'x' must be finite, and 'bandwidth' positive")
    if not len(ends := xs if range_x is None else range_x.data):
        raise RError("'range.x' must hold two numbers")
    at = (
        np.linspace(ends.min(), ends.max(), max(n_points or max(100, len(xs)), 0))
        if x_points is None
        else np.sort(x_points.data)
    )
    return {"x": at, "y": kernel_means(xs, ys, at, bandwidth, kernel == "normal")}
