"""Statistics that fit a model or call the user's functions."""

from typing import Any

import numpy as np

from rformula.plots.ggplot.setting import Setting
from rformula.plots.ggplot.stats_binning import bin_edges, bin_numbers
from rformula.plots.ggplot.table import (
    Table,
    column_of,
    make_table,
    r_column,
    rows_by,
    stacked,
    weights_of,
)
from rformula.plots.style import numbers
from rformula.statistics.shrinkage_spline import shrinkage_spline
from rformula.syntax.deparser import deparse_line
from rformula.tidy.lambdas import as_function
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
    to_value,
)
from rformula.values.frames import make_frame
from rformula.values.numerics.summation import quantiles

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


def _applied(ctx: Context, function: RValue, x: Array, more: RValue) -> Array:
    if len(y := numbers(_call(ctx, function, x, more))) not in (1, len(x)):
        raise RError(f"The function gave {len(y)} values for {len(x)} points.")
    return np.resize(y, len(x))


def _method_name(method: RValue) -> str | None:
    if isinstance(method, Character):
        return str(next(iter(method.data), ""))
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
    elif name == "gam" and deparse_line(given["formula"]) == "y ~ s(x)":
        ctx.warn(f"rformula draws y ~ s(x) as the similar curve {_SPLINE_FORMULA}", NULL)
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
    low, high = setting.x.limits() if fullrange else (x.min(), x.max())
    at = np.array(xseq) if xseq else np.linspace(low, high, n)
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
        fit, errors = numbers(parts["fit"]), numbers(parts.get("se.fit"))
        freedom = next(iter(numbers(parts.get("df"))), np.inf)
        if model.inherits("glm"):
            back = as_list(ctx.call("family", model)).get("linkinv")
    curves = {"y": fit}
    if se and len(errors):
        reach = errors * numbers(ctx.call("qt", tail, freedom)) if freedom else errors * np.nan
        curves |= {"ymin": fit - reach, "ymax": fit + reach}
    if back is not None:
        curves = {name: numbers(ctx.call(back, curve)) for name, curve in curves.items()}
    return make_table(x=at, **curves, **({"se": errors} if "ymin" in curves else {}))


def _fitted(
    ctx: Context, table: Table, method: RValue, formula: RValue, extra: dict[str, Any]
) -> RValue:
    if formula is NULL:
        formula = ctx.evaluate(Call.to("~", Symbol("y"), Symbol("x")), ctx.global_env)
    elif isinstance(formula, Character):
        formula = ctx.call("as.formula", formula, env=Environment(ctx.global_env))
    data = make_frame({name: r_column(column) for name, column in table.items()})
    name = _method_name(method) or "method"
    scope = Environment(
        ctx.global_env, {name: as_function(ctx, method, ctx.global_env), "data": data}
    )
    given = {"data": Symbol("data")} | ({"weights": Symbol("weight")} if "weight" in table else {})
    return ctx.evaluate(
        Call.to(name, formula, **given, **{k: to_value(x) for k, x in extra.items()}), scope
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
    ends = xlim or setting.x.limits()
    x = np.linspace(ends[0], ends[-1], n)
    y = _applied(setting.ctx, fun, as_double(setting.x.r_values(x)).data, args)
    return make_table(x=x, y=setting.y.transformed(y))


def choose_summary(ctx: Context, layer: Table, given: dict[str, Any]) -> dict[str, Any]:
    if all(x is NULL for name, x in given.items() if name[:3] == "fun" and name != "fun_args"):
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
) -> Table:
    ctx, parts, functions = setting.ctx, [], {"y": fun, "ymin": fun_min, "ymax": fun_max}
    for rows in rows_by(table["x"]):
        y = table["y"][rows]
        if fun_data is NULL:
            found = {
                name: np.nan if given is NULL else numbers(_call(ctx, given, y, fun_args))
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


def binned_summary(
    table: Table,
    setting: Setting,
    *,
    fun_data: RValue = NULL,
    fun: RValue = NULL,
    fun_min: RValue = NULL,
    fun_max: RValue = NULL,
    fun_args: RValue = NULL,
    bins: int = 30,
    binwidth: float | None = None,
    width: float | None = None,
) -> Table:
    edges = bin_edges(setting.x.limits(), bins, binwidth)
    middles = (edges[1:] + edges[:-1])[bin_numbers(table["x"], edges, "right")] / 2
    found = summary(
        table | {"x": middles}, setting, fun_data=fun_data, fun=fun, fun_min=fun_min,
        fun_max=fun_max, fun_args=fun_args,
    )  # fmt: skip
    return make_table(**found, width=width or edges[1] - edges[0])


def qq(
    table: Table, setting: Setting, *, distribution: RValue = _NORMAL, dparams: RValue = NULL
) -> Table:
    sample = np.sort(table["sample"])
    shares = setting.ctx.call("ppoints", len(sample))
    theoretical = _applied(setting.ctx, distribution, numbers(shares), dparams)
    return make_table(sample=sample, theoretical=theoretical)


def qq_line(
    table: Table,
    setting: Setting,
    *,
    distribution: RValue = _NORMAL,
    dparams: RValue = NULL,
    line_p: list[float] | None = None,
) -> Table:
    shares = np.array(line_p or [0.25, 0.75], float)
    if len(shares) != 2 or not ((shares >= 0) & (shares <= 1)).all():
        raise RError("`line.p` must be two probabilities.")
    x, y = _applied(setting.ctx, distribution, shares, dparams), quantiles(table["sample"], shares)
    slope = (y[1] - y[0]) / (x[1] - x[0])
    ends = qq(table, setting, distribution=distribution, dparams=dparams)["theoretical"][[0, -1]]
    intercept = y[0] - slope * x[0]
    return make_table(x=ends, y=intercept + slope * ends, slope=slope, intercept=intercept)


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
