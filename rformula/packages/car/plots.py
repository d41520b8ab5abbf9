"""``qqPlot`` and ``avPlots``."""

from typing import Any, Literal

import numpy as np

from rformula.packages.graphics.arguments import dimension_names, options, written
from rformula.plots.axes import grid as draw_grid
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.diagnostics import label_points, probability_points, quartile_line
from rformula.plots.margins import title
from rformula.plots.parameters import NAMES
from rformula.plots.primitives import abline, points, polygon
from rformula.plots.regions import Margins
from rformula.plots.scales import finite_range
from rformula.plots.scatter import FRAME_PARS, plot_frame
from rformula.plots.style import is_given, numbers, with_defaults
from rformula.runtime.binding import Dots, Interpreter, r_function, unsupported_argument
from rformula.values import (
    Array,
    Context,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    from_array,
)
from rformula.values.coercion import as_character
from rformula.values.indexing.extraction import field

Value = RValue | None
_GRIDS = ((1, 1), (1, 2), (2, 2), (2, 2), (3, 2), (3, 2), (3, 3), (3, 3), (3, 3))
_HUBER_CONSTANT, _MAD_SCALE, _ROBUST_STEPS = 1.345, 0.6745, 20


def _settings(given: Value, function: str, main: str, **usual: Any) -> dict[str, Any] | None:
    """An argument that is TRUE, FALSE, one number or a list."""
    is_number = given is not None and not isinstance(given, List)
    if is_number and (len(given or ()) != 1 or not np.isfinite(numbers(given)).all()):
        raise RError(f"a setting of {function}() must be TRUE, FALSE, one number or a list")
    if isinstance(given, Logical) or given is None:
        return usual if given is None or given.data[0] == 1 else None
    own = dict(given.items()) if isinstance(given, List) else {main: given}
    for name in own.keys() - usual.keys():
        raise unsupported_argument(function, name)
    return usual | own


def _robust_line(x: Array, y: Array) -> tuple[float, float]:
    """Huber's regression, by reweighting."""
    weights = np.ones(len(x))
    for _ in range(_ROBUST_STEPS):
        slope, intercept = np.polyfit(x, y, 1, w=np.sqrt(weights))
        sizes = np.abs(y - intercept - slope * x)
        if not (limit := _HUBER_CONSTANT * np.median(sizes) / _MAD_SCALE):
            break
        weights = limit / np.maximum(sizes, limit)
    return intercept, slope


def _simulated_band(ctx: Context, fit: RValue, reps: int, level: float) -> Array:
    """Pointwise limits for the ordered studentized residuals, from normal errors."""
    design: Any = ctx.call("model.matrix", fit)
    basis = np.linalg.svd(design.shaped(), full_matrices=False)[0]
    basis = basis[:, : int(numbers(field(fit, "rank"))[0])]
    errors = numbers(ctx.call("rnorm", len(basis) * reps)).reshape(reps, -1)
    residuals = errors - errors @ basis @ basis.T
    scaled = residuals / np.sqrt(1 - (basis**2).sum(axis=1))
    others = ((residuals**2).sum(axis=1)[:, None] - scaled**2) / (len(basis) - basis.shape[1] - 1)
    ordered = np.sort(scaled / np.sqrt(others), axis=1)
    return np.quantile(ordered, [(1 - level) / 2, (1 + level) / 2], axis=0)


@r_function("qqPlot", "qq.plot", visibility="keep", lacks=["groups", "layout", "glab", "data"])
def qq_plot(
    ctx: Interpreter,
    x: Promise,
    distribution: str | None = None,
    *,
    envelope: Value = None,
    line: Literal["quartiles", "robust", "none"] | None = None,
    id: Value = None,
    grid: bool = True,
    simulate: bool = True,
    reps: int = 100,
    col_lines: Value = None,
    dots: Dots,
) -> RValue | None:
    """A quantile plot with a confidence band. Gives the places of the most extreme values."""
    is_fit = x.force().inherits("lm")
    if x.force().inherits("glm"):
        raise RError("QQ plot for studentized residuals not available for glm")
    if x.force().inherits("formula"):
        raise unsupported_argument("qqPlot", "x", written(x))
    sample: Any = ctx.call("rstudent", x.force()) if is_fit else x.force()
    family, data = distribution or ("t" if is_fit else "norm"), numbers(sample)
    drawn = {k: v for k, v in dots.named.items() if k.replace(".", "_") in (*NAMES, *FRAME_PARS)}
    shape: dict[str, Any] = {k: v for k, v in dots.named.items() if k not in drawn}
    if is_fit and family == "t":
        shape["df"] = numbers(field(x.force(), "df.residual")) - 1
    rows = np.argsort(data, kind="stable")[: (~np.isnan(data)).sum()]
    y, shares = data[rows], probability_points(len(rows))
    z = numbers(ctx.call(f"q{family}", shares, **shape))
    line = line or ("robust" if is_fit else "quartiles")
    through = quartile_line(y, lambda p: ctx.call(f"q{family}", p, **shape)) if len(y) else (0, 0)
    intercept, slope = _robust_line(z, y) if line == "robust" else through
    band = None
    if (confidence := _settings(envelope, "qqPlot", "level", level=0.95)) is not None:
        level = numbers(confidence["level"])[0]
        if is_fit and simulate:
            band = _simulated_band(ctx, x.force(), reps, level)
        else:
            spread = (
                slope
                / numbers(ctx.call(f"d{family}", z, **shape))
                * np.sqrt(shares * (1 - shares) / len(y))
            )
            band = (
                intercept
                + slope * z
                + np.outer([-1, 1], spread) * numbers(ctx.call("qnorm", (1 + level) / 2))
            )
    pars = with_defaults(
        options(ctx, Dots(list(drawn.values()), tuple(drawn)), framed=True),
        xlab=f"{family} {'Quantiles' if is_fit else 'quantiles'}",
        ylab=f"Studentized Residuals({written(x)})" if is_fit else written(x),
    )
    canvas, colour = current_canvas(ctx), col_lines or "blue"
    naming = _settings(id, "qqPlot", "n", n=2, cex=1, col=1, labels=None)
    count = int(numbers(naming["n"])[0]) if naming else 0
    extreme = np.argsort(-np.abs(y - y.mean()), kind="stable")[:count]
    names = as_character((naming and naming["labels"]) or ctx.call("names", sample)).data
    with plot_frame(canvas, finite_range(z), finite_range(y), pars) as marks:
        if grid:
            draw_grid(canvas, lty=1)
        if band is not None:
            shade = ctx.call("adjustcolor", colour, 0.15)
            polygon(
                canvas, np.r_[z, z[::-1]], np.r_[band[0], band[1][::-1]], col=shade, border=colour
            )
        if line != "none":
            abline(canvas, intercept, slope, col=colour, lwd=marks.get("lwd") or 2)
        points(canvas, z, y, **marks | {"lwd": 1})
        if naming:
            labels = names[rows] if len(names) else rows + 1
            label_points(canvas, z, y, extreme, labels, cex=naming["cex"], col=naming["col"])
    ctx.visible = bool(count)
    places = np.sort(rows[extreme]) if is_fit else rows[extreme]
    is_named = len(names) and (names[places] != (places + 1).astype(str)).any()
    return Integer.of(places + 1, names[places] if is_named else None) if count else None


@r_function(
    "avPlots", visibility="invisible", lacks=["terms", "intercept", "ellipse", "marginal.scale"]
)
def added_variable_plots(
    ctx: Interpreter,
    model: RValue,
    *,
    id: Value = None,
    grid: bool = True,
    layout: Value = None,
    dots: Dots,
) -> Any:
    """The response against each regressor, both adjusted for the other regressors."""
    if not model.inherits("lm") or is_given(ctx.call("weights", model)):
        raise unsupported_argument("avPlots", "model", "a weighted or generalized fit")
    design: Any = ctx.call("model.matrix", model)
    rows, names = (as_character(dimension_names(design, k)).to_list() for k in (0, 1))
    frame: Any = ctx.call("model.frame", model)
    response, x, y = frame.names[0], design.shaped(), numbers(frame.element(0))
    chosen = [k for k, name in enumerate(names) if name != "(Intercept)"]
    canvas, pars, found = current_canvas(ctx), options(ctx, dots, framed=True), {}
    heading, naming = (
        pars.pop("main", "Added-Variable Plots"),
        _settings(id, "avPlots", "n", n=2, cex=1),
    )
    if layout and (len(layout) != 2 or not np.isfinite(numbers(layout)).all()):
        raise RError("'layout' must be two numbers")
    with canvas.restoring(whole_page=True):
        canvas.divide(*map(int, numbers(layout or _GRIDS[min(len(chosen), 9) - 1])))
        canvas.set_margins(4.5, 4.1, 1.1, 2.1)
        canvas.regions.outer_margins = Margins((0, 0, 2, 0))
        for column in chosen:
            others, both = np.delete(x, column, axis=1), np.c_[x[:, column], y]
            across, up = (both - others @ np.linalg.lstsq(others, both)[0]).T
            own = with_defaults(pars, xlab=f"{names[column]} | others", ylab=f"{response} | others")
            with plot_frame(canvas, finite_range(across), finite_range(up), own) as marks:
                if grid:
                    draw_grid(canvas, lty=1)
                points(canvas, across, up, **marks)
                abline(canvas, 0, slope := across @ up / (across @ across), col="blue", lwd=2)
                if naming:
                    count = int(numbers(naming["n"])[0])
                    far = [np.argsort(-np.abs(v))[:count] for v in (across, up - slope * across)]
                    label_points(canvas, across, up, np.union1d(*far), rows, cex=naming["cex"])
            if canvas.regions.current == 0:
                title(canvas, main=heading, outer=True, font_main=1)
            found[names[column]] = from_array(np.c_[across, up], rows, [names[column], response])
    return found
