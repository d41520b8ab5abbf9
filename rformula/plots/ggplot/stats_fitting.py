"""Statistics that fit a model or call the user's functions."""

import contextlib
from typing import Any, Literal

import numpy as np

from rformula.plots.ggplot.stats_counting import Setting, weights_of
from rformula.plots.ggplot.table import Table, column_of, make_table, r_column, rows_by, stacked
from rformula.statistics.shrinkage_spline import shrinkage_spline
from rformula.syntax.deparser import deparse_line
from rformula.tidy.quosures import as_function
from rformula.values import (
    NULL,
    Array,
    Builtin,
    Call,
    Character,
    Context,
    Environment,
    List,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_double,
    as_list,
)
from rformula.values.frames import make_frame
from rformula.values.intervals import pretty_breaks
from rformula.values.summation import quantiles

_MOST_LOESS_ROWS = 999
_SPLINE_FORMULA = 'y ~ s(x, bs = "cs")'
_NORMAL = Character.of(["qnorm"])


def _call(ctx: Context, function: RValue, first: Any, more: RValue = NULL) -> RValue:
    extra = as_list(more).items()
    return ctx.call(
        as_function(ctx, function, ctx.global_env),
        first,
        *(value for name, value in extra if not name),
        **{name: value for name, value in extra if name},
    )


def _numbers(value: RValue | None) -> Array:
    return as_double(value or NULL).data


def _method_name(method: RValue) -> str | None:
    if isinstance(method, Character):
        return str(method.data[0])
    return method.name if isinstance(method, Builtin) else None


def choose_smoother(ctx: Context, layer: Table, given: dict[str, Any]) -> dict[str, Any]:
    chosen, said = dict(given), []
    name = _method_name(given.get("method", NULL))
    if given.get("method", NULL) is NULL or name == "auto":
        largest = max(map(len, rows_by(layer["PANEL"], layer["group"])))
        name = "loess" if largest <= _MOST_LOESS_ROWS else "gam"
        chosen["method"] = Character.of([name])
        said.append(f"method = '{name}'")
    if given.get("formula", NULL) is NULL:
        said.append(f"formula = '{_SPLINE_FORMULA if name == 'gam' else 'y ~ x'}'")
    elif name == "gam" and deparse_line(given["formula"]) != _SPLINE_FORMULA:
        raise UnsupportedError(f'rformula supports method = "gam" only with {_SPLINE_FORMULA}')
    if name == "gam" and len(given.get("method_args", NULL)):
        raise UnsupportedError('rformula does not support method.args with method = "gam"')
    if said:
        ctx.message(f"`geom_smooth()` using {' and '.join(said)}")
    return chosen


def smooth(
    table: Table,
    setting: Setting,
    *,
    method: RValue = NULL,
    formula: RValue = NULL,
    se: bool = True,
    n: int = 80,
    span: float = 0.75,
    fullrange: bool = False,
    level: float = 0.95,
    method_args: RValue = NULL,
    xseq: list[float] | None = None,
) -> Table:
    ctx, x, name = setting.ctx, table["x"], _method_name(method)
    if x.min() == x.max():
        return {}
    at = np.linspace(*(setting.x.limits() if fullrange else (x.min(), x.max())), n)
    at = np.array(xseq) if xseq else np.unique(x) if setting.x.is_discrete else at
    tail, back = (1 + level) / 2, None
    if name == "gam":
        fit, errors = shrinkage_spline(x, table["y"], weights_of(table), at)
        freedom = np.inf
    else:
        extra = dict(as_list(method_args).items()) | ({"span": span} if name == "loess" else {})
        model = _fitted(ctx, table, method, formula, extra)
        new = make_frame({"x": r_column(at)})
        options = {"se" if model.inherits("loess") else "se.fit": True} if se else {}
        found = ctx.call("predict", model, newdata=new, **options)
        parts = dict(found.items()) if isinstance(found, List) else {"fit": found}
        fit, errors = _numbers(parts["fit"]), _numbers(parts.get("se.fit"))
        freedom = next(iter(_numbers(parts.get("df"))), np.inf)
        if model.inherits("glm"):
            back = as_list(ctx.call("family", model)).get("linkinv")
    curves = {"y": fit}
    if se and len(errors):
        reach = errors * _numbers(ctx.call("qt", tail, freedom)) if freedom else errors * np.nan
        curves |= {"ymin": fit - reach, "ymax": fit + reach}
    if back is not None:
        curves = {name: _numbers(ctx.call(back, curve)) for name, curve in curves.items()}
    return make_table(x=at, **curves, **({"se": errors} if "ymin" in curves else {}))


def _fitted(
    ctx: Context, table: Table, method: RValue, formula: RValue, extra: dict[str, Any]
) -> RValue:
    if formula is NULL:
        formula = ctx.evaluate(Call.to("~", Symbol("y"), Symbol("x")), ctx.global_env)
    elif isinstance(formula, Character):
        formula = ctx.call("as.formula", formula, env=Environment(ctx.global_env))
    data = make_frame({name: r_column(column) for name, column in table.items()})
    weights = {"weights": weights_of(table)} if "weight" in table else {}
    return ctx.call(
        as_function(ctx, method, ctx.global_env), formula, data=data, **weights, **extra
    )


def function(
    table: Table,
    setting: Setting,
    *,
    fun: RValue,
    xlim: list[float] | None = None,
    n: int = 101,
    args: RValue = NULL,
) -> Table:
    x = np.linspace(*(xlim or setting.x.limits())[:2], n)
    y = _numbers(_call(setting.ctx, fun, as_double(setting.x.r_values(x)).bare(), args))
    if len(y) not in (1, n):
        raise RError(f"The function gave {len(y)} values for {n} points.")
    return make_table(x=x, y=setting.y.transformed(y))


def choose_summary(ctx: Context, layer: Table, given: dict[str, Any]) -> dict[str, Any]:
    if all(value is NULL for name, value in given.items() if name != "fun_args"):
        ctx.message("No summary function supplied, defaulting to `mean_se()`")
        return given | {"fun_data": Character.of(["ggplot2::mean_se"])}
    return given


def summary(
    table: Table,
    setting: Setting,
    *,
    fun_data: RValue = NULL,
    fun: RValue = NULL,
    fun_min: RValue = NULL,
    fun_max: RValue = NULL,
    fun_args: RValue = NULL,
    fun_y: RValue = NULL,
    fun_ymin: RValue = NULL,
    fun_ymax: RValue = NULL,
) -> Table:
    ctx, parts = setting.ctx, []
    spellings = {"y": (fun, fun_y), "ymin": (fun_min, fun_ymin), "ymax": (fun_max, fun_ymax)}
    functions = {name: old if new is NULL else new for name, (new, old) in spellings.items()}
    for rows in rows_by(table["x"]):
        y = table["y"][rows]
        if fun_data is NULL:
            found = {
                name: np.nan if given is NULL else _numbers(_call(ctx, given, y, fun_args))
                for name, given in functions.items()
            }
        else:
            is_ours = _method_name(fun_data) == "ggplot2::mean_se"
            extra = dict(as_list(fun_args).items())
            result = (
                ctx.call("mean_se", y, **extra) if is_ours else _call(ctx, fun_data, y, fun_args)
            )
            found = {name: column_of(value) for name, value in as_list(result).items()}
        parts.append(make_table(x=table["x"][rows[0]], **found))
    return stacked(parts)


def qq(
    table: Table, setting: Setting, *, distribution: RValue = _NORMAL, dparams: RValue = NULL
) -> Table:
    sample = np.sort(table["sample"])
    shares = setting.ctx.call("ppoints", len(sample))
    return make_table(
        sample=sample, theoretical=_numbers(_call(setting.ctx, distribution, shares, dparams))
    )


def qq_line(
    table: Table,
    setting: Setting,
    *,
    distribution: RValue = _NORMAL,
    dparams: RValue = NULL,
    line_p: list[float] | None = None,
) -> Table:
    shares = np.array(line_p or [0.25, 0.75])
    x, y = (
        _numbers(_call(setting.ctx, distribution, shares, dparams)),
        quantiles(table["sample"], shares),
    )
    slope = (y[1] - y[0]) / (x[1] - x[0])
    ends = qq(table, setting, distribution=distribution, dparams=dparams)["theoretical"][[0, -1]]
    intercept = y[0] - slope * x[0]
    return make_table(x=ends, y=intercept + slope * ends, slope=slope, intercept=intercept)


def ellipse(
    table: Table,
    setting: Setting,
    *,
    type: Literal["t", "norm", "euclid"] = "t",
    level: float = 0.95,
    segments: int = 51,
) -> Table:
    points = np.column_stack([table["x"], table["y"]])
    if len(points) < 4:
        setting.ctx.message("Too few points to calculate an ellipse")
        return {}
    centre, spread = _t_moments(points) if type == "t" else (points.mean(0), np.cov(points.T))
    radius = np.sqrt(2 * _numbers(setting.ctx.call("qf", level, 2, len(points) - 1)))
    angles, shape = np.linspace(0, 2 * np.pi, segments + 1), np.eye(2) * level
    if type != "euclid":
        try:
            shape = np.linalg.cholesky(spread) * radius
        except np.linalg.LinAlgError:
            raise RError("the leading minor of order 2 is not positive") from None
    x, y = centre[:, None] + shape @ [np.cos(angles), np.sin(angles)]
    return make_table(x=x, y=y)


def _t_moments(points: Array, freedom: int = 5) -> tuple[Array, Array]:
    """Location and scatter of a multivariate t distribution, by reweighting."""
    weights, centre = np.full(len(points), 1 + 2 / freedom), points.mean(0)
    with contextlib.suppress(np.linalg.LinAlgError):
        for _ in range(25):
            previous, gaps = weights, points - centre
            inverse = np.linalg.inv(gaps.T * weights @ gaps / weights.sum())
            weights = (freedom + 2) / (freedom + np.einsum("ij,jk,ik->i", gaps, inverse, gaps))
            centre = weights @ points / weights.sum()
            if np.abs(weights - previous).max() < 0.01:
                break
    return centre, gaps.T * weights @ gaps / len(points)


def contour(
    table: Table,
    setting: Setting,
    *,
    bins: int | None = None,
    binwidth: float | None = None,
    breaks: list[float] | None = None,
) -> Table:
    from contourpy import contour_generator

    (x, columns), (y, rows) = (np.unique(table[axis], return_inverse=True) for axis in "xy")
    if min(len(x), len(y)) < 2 or len(x) * len(y) > 100 * len(rows):
        raise RError("Contours need x and y on a grid.")
    z = np.full((len(y), len(x)), np.nan)
    z[rows, columns] = table["z"]
    heights = setting.layer.get("z", table["z"])
    low, high = float(heights.min()), float(heights.max())
    if step := binwidth or (bins and (high - low) / bins):
        levels = step * np.arange(np.floor(low / step), np.ceil(high / step) + 1)
    else:
        levels = pretty_breaks(low, high, 10)
    tracer = contour_generator(x, y, z, line_type="Separate")
    lines: list[Any] = [(level, line) for level in breaks or levels for line in tracer.lines(level)]
    return stacked(
        make_table(level=float(level), x=line[:, 0], y=line[:, 1], piece=piece, nlevel=level / high)
        for piece, (level, line) in enumerate(lines, 1)
    )


def density_contour(
    table: Table,
    setting: Setting,
    *,
    n: int = 100,
    h: list[float] | None = None,
    adjust: float = 1,
    bins: int | None = None,
    binwidth: float | None = None,
    breaks: list[float] | None = None,
) -> Table:
    grids, kernels = [], []
    for axis, end, scale in (("x", 0, setting.x), ("y", -1, setting.y)):
        rule = _numbers(setting.ctx.call("bw.nrd", table[axis]))[0] * adjust
        if not (width := h[end] / 4 if h else rule) > 0:
            raise RError("bandwidths must be strictly positive")
        grids.append(np.linspace(*scale.limits(), n))
        kernels.append(np.exp(-(((grids[-1][:, None] - table[axis]) / width) ** 2) / 2) / width)
    z = kernels[1] @ kernels[0].T / (2 * np.pi * len(table["x"]))
    x, y = np.meshgrid(*grids)
    surface = make_table(x=x.ravel(), y=y.ravel(), z=z.ravel())
    return contour(surface, setting, bins=bins, binwidth=binwidth, breaks=breaks)


def aligned(table: Table, setting: Setting) -> Table:
    """Every group at the same x, so that areas stack without gaps."""
    layer, order = setting.layer, np.argsort(table["x"], kind="stable")
    x, y = table["x"][order], table["y"][order]
    at = np.unique(layer["x"][layer["PANEL"] == table["PANEL"][0]])
    if np.array_equal(at, np.unique(x)):
        return table
    nudge = min(np.ptp(at) * 0.001, np.diff(at).min() / 3)
    at = np.unique(np.r_[at - nudge, at, at + nudge])
    at = at[(at >= x[0] - nudge) & (at <= x[-1] + nudge)]
    return make_table(x=at, y=np.interp(at, x, y, 0, 0))
