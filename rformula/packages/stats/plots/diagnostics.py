"""``plot`` of an lm or glm, and quantile plots."""

import functools
from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import Value, in_order, is_true, options, written
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.diagnostics import (
    CAPTIONS,
    DiagnosticPlots,
    Diagnostics,
    add_caption,
    is_constant,
    matched_quantiles,
    probability_points,
)
from rformula.plots.margins import mtext
from rformula.plots.primitives import abline, points
from rformula.plots.scatter import nth, scatter_plot, smooth_panel
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import Dots, Interpreter, LazyDots, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Array,
    Call,
    Character,
    Context,
    Double,
    Function,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
    to_value,
)
from rformula.values.factors import is_factor, levels_of
from rformula.values.indexing.extraction import field
from rformula.values.sequences import check_length, one_to

_LONGEST_CALL = 75
_USUAL, _COOK_LEVELS = Symbol("usual"), Double.of([0.5, 1])


def _diagnostics(ctx: Context, fit: RValue, labels: RValue) -> Diagnostics:
    is_glm = fit.inherits("glm")
    kind = {"type": "pearson"} if is_glm else {}
    residuals: Any = ctx.call("residuals", fit, **kind)
    rows = residuals.names or [str(row + 1) for row in range(len(residuals))]
    weights = numbers(ctx.call("weights", fit))
    kept = ~residuals.is_na() & (weights != 0 if len(weights) else True)
    names = np.asarray(rows, object)[kept]

    def by_row(function: str, **named: Any) -> Array:
        """Some of these have left out the rows of weight zero already."""
        found = numbers(ctx.call(function, fit, **named))
        rows: Array = kept if len(found) == len(kept) else ~residuals.is_na()[weights != 0]
        return found[rows]

    leverages = by_row("hatvalues")
    scale = {"sd": field(fit, "s")} if fit.inherits("rlm") else {}
    if (is_alone := leverages >= 1).any():
        listed = ", ".join(map(str, np.flatnonzero(is_alone) + 1))
        ctx.warn(f"not plotting observations with leverage one:\n  {listed}", NULL)
    if labels is not _USUAL:
        labels = labels if len(labels) else one_to(len(kept))
        names = np.resize(as_character(labels).data, len(kept))[kept]
    return Diagnostics(
        by_row("predict"),
        residuals.data[kept],
        np.where(is_alone, np.nan, by_row("rstandard", **kind, **scale)),
        leverages,
        by_row("cooks.distance", **scale),
        names.tolist(),
        int(numbers(field(fit, "rank"))[0]),
        by_row("rstandard") if is_glm else None,
        _level_combinations(ctx, fit, len(names)) if is_constant(leverages) else None,
    )


def _level_combinations(ctx: Context, fit: RValue, count: int) -> tuple[Array, list[str]] | None:
    frame: Any = ctx.call("model.frame", fit)
    factors = [x for x in frame.data[1:] if is_factor(x) or isinstance(x, Character | Logical)]
    if not factors or len(factors[0]) != count:
        return None
    combined = ctx.call("interaction", *factors, drop=True, sep=":", **{"lex.order": True})
    return numbers(combined), levels_of(combined)


def _short_call(fit: RValue) -> str:
    call = field(fit, "call")
    if isinstance(call, Call) and (formula := call.argument("formula")) is not None:
        call = Call(call.function, [formula])
    text = deparse_line(call)
    return text if len(text) <= _LONGEST_CALL else f"{text[:_LONGEST_CALL]} ..."


@r_function(
    "plot.lm",
    visibility="invisible",
    lacks=["cook.legendChanges", "extend.ylim.f"],
    in_dots=in_order("main ask"),
)
def plot_lm(
    ctx: Interpreter,
    x: RValue,
    which: Double | None = None,
    caption: RValue = _USUAL,
    panel: Function | None = None,
    sub_caption: Value = None,
    *,
    dots: LazyDots,
    id_n: int | None = 3,
    labels_id: RValue = _USUAL,
    cex_id: float = 0.75,
    qqline: bool = True,
    cook_levels: Double = _COOK_LEVELS,
    cook_col: Value = None,
    cook_lty: Value = None,
    add_smooth: bool = True,
    iter_smooth: int | None = None,
    label_pos: Value = None,
    cex_caption: float = 1,
    cex_oma_main: float = 1.25,
) -> None:
    """Residuals against fitted values, quantiles and leverage; which picks from six panels."""
    if x.inherits("mlm"):
        raise UnsupportedError("'plot.mlm' is not implemented yet")
    panels = numbers(which or (1, 2, 3, 5))
    if not ((panels >= 1) & (panels <= 6)).all():
        raise RError("'which' must be in 1:6")
    canvas, data = current_canvas(ctx), _diagnostics(ctx, x, labels_id)
    if not 0 <= (id_n or 0) <= len(data.fitted):
        raise RError(f"'id.n' must be in {{1,..,{len(data.fitted)}}}")
    rounds = 3 * (not x.inherits("glm")) if iter_smooth is None else iter_smooth
    cloud: Any = functools.partial(smooth_panel, canvas, iter=rounds)
    if panel or not add_smooth:
        cloud = functools.partial(ctx.call, panel) if panel else functools.partial(points, canvas)
    plots = DiagnosticPlots(
        ctx, canvas, data, options(ctx, dots, framed=True), id_n or 0, cex_id, label_pos or (4, 2),
        cloud, qqline, cook_levels.data,
        {"col": cook_col or 8, "lty": cook_lty or 2},
    )  # fmt: skip
    footer = sub_caption or _short_call(x)
    for number in np.unique(panels.astype(int)).tolist():
        if number == 5 and is_constant(data.leverages) and not data.groups:
            ctx.message(
                f"hat values (leverages) are all = {data.leverages.mean():.7g}\n"
                " and there are no factor predictors; no plot no. 5"
            )
            continue
        plots.draw(number)
        heading: Any = CAPTIONS[number - 1]
        if caption is not _USUAL:
            heading = nth(caption, number - 1) if number <= len(caption) else None
        elif number == 5 and data.groups:
            heading = "Residuals vs Factor Levels"
        add_caption(canvas, heading, cex_caption, footer, plots.pars)
    if canvas.regions.grid.size > 1 and canvas.regions.outer_margins.sizes[2] >= 1:
        mtext(canvas, footer, outer=True, cex=cex_oma_main)


@r_function("ppoints")
def ppoints(n: Vector, a: float | None = None) -> Array:
    """Evenly spread probabilities, one for each of n ordered values."""
    count = len(n) if len(n) != 1 else numbers(n)[0]
    if np.isnan(count):
        raise RError("missing value where TRUE/FALSE needed")
    check_length(max(count, 0))
    return probability_points(max(count, 0), a)


@r_function(
    "qqnorm", generic=True, visibility="invisible",
    in_dots=in_order("ylim main xlab ylab plot.it datax"),
)  # fmt: skip
def qqnorm(ctx: Interpreter, y: Vector, dots: LazyDots) -> Any:
    """A sample against the quantiles of the normal distribution."""
    if y.is_na().all():
        raise RError("y is empty or has only NAs")
    if is_factor(y):
        raise RError("‘range’ not meaningful for factors")
    sides = [matched_quantiles(numbers(y), lambda shares: ctx.call("qnorm", shares)), y]
    pars: dict[str, Any] = {
        "main": "Normal Q-Q Plot",
        "xlab": "Theoretical Quantiles",
        "ylab": "Sample Quantiles",
    }
    pars |= options(ctx, dots, also=["type", "plot_it", "datax"], framed=True)
    if is_true(to_value(pars.pop("datax", False))):
        sides.reverse()
        others = {"xlab": "ylab", "ylab": "xlab", "xlim": "ylim", "ylim": "xlim"}
        pars = {others.get(name, name): value for name, value in pars.items()}
    if is_true(to_value(pars.pop("plot_it", True))):
        scatter_plot(current_canvas(ctx), *sides, **pars)
    return dict(zip("xy", sides, strict=True))


@r_function("qqline", visibility="invisible")
def qqline(
    ctx: Interpreter,
    y: RValue,
    datax: bool = False,
    distribution: Function | None = None,
    probs: Double | None = None,
    qtype: int = 7,
    *,
    dots: Dots,
) -> None:
    """The line through the quartiles of a quantile plot."""
    shares = numbers(probs or (0.25, 0.75))
    if len(shares) != 2:
        raise RError("length(probs) == 2 is not TRUE")
    sample = numbers(ctx.call("quantile", y, shares, type=qtype, **{"na.rm": True}))
    across, up = (numbers(ctx.call(distribution or "qnorm", shares)), sample)[:: -1 if datax else 1]
    if len(across) != len(up):
        raise RError("'distribution' must give a quantile for each probability")
    slope = (up[1] - up[0]) / (across[1] - across[0])
    abline(current_canvas(ctx), up[0] - slope * across[0], slope, **options(ctx, dots))


@r_function(
    "qqplot",
    visibility="invisible",
    lacks=["conf.level", "conf.args"],
    in_dots=in_order("xlab ylab"),
)
def qqplot(
    ctx: Interpreter, x: Promise, y: Promise, plot_it: bool = True, *, dots: LazyDots
) -> Any:
    """The quantiles of one sample against those of another."""
    samples = [ctx.call("sort", side.force()) for side in (x, y)]
    count = min(map(len, samples))
    samples = [
        side
        if len(side) == count
        else field(ctx.call("approx", np.arange(1, len(side) + 1), side, n=count), "y")
        for side in samples
    ]
    if plot_it:
        pars = options(ctx, dots, also=["type"], framed=True)
        scatter_plot(
            current_canvas(ctx), *samples, **with_defaults(pars, xlab=written(x), ylab=written(y))
        )
    return dict(zip("xy", samples, strict=True))
