"""``qqPlot``."""

from typing import Any, Literal

import numpy as np

from rformula.packages.car.panels import settings
from rformula.packages.graphics.arguments import Value, keywords, written
from rformula.plots.axes import grid as draw_grid
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.diagnostics import label_points, probability_points, quartile_line
from rformula.plots.parameters import NAMES
from rformula.plots.primitives import abline, points, polygon
from rformula.plots.scales import finite_range
from rformula.plots.scatter import FRAME_PARS, plot_frame
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import Dots, Interpreter, r_function, unsupported_argument
from rformula.values import (
    Array,
    Context,
    Integer,
    List,
    Promise,
    RError,
    RValue,
)
from rformula.values.coercion import as_character
from rformula.values.indexing.extraction import field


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
    if isinstance(id, List) and id.get("method") is not None:  # it would change the result
        raise unsupported_argument("qqPlot", "id$method")
    is_fit = x.force().inherits("lm")
    if is_fit and not len(field(x.force(), "df.residual")):
        raise RError("'x' must be a linear model")
    if x.force().inherits("glm"):
        raise RError("QQ plot for studentized residuals not available for glm")
    if x.force().inherits("formula"):
        raise unsupported_argument("qqPlot", "x", written(x))
    sample: Any = ctx.call("rstudent", x.force()) if is_fit else x.force()
    family, data = distribution or ("t" if is_fit else "norm"), numbers(sample)
    graphical = (*NAMES, *FRAME_PARS)
    drawn = {k: v for k, v in dots.named.items() if is_fit or k.replace(".", "_") in graphical}
    shape: dict[str, Any] = {k: v for k, v in dots.named.items() if k not in drawn}
    if is_fit and family == "t":
        shape["df"] = numbers(field(x.force(), "df.residual")) - 1
    rows = np.argsort(data, kind="stable")[: (~np.isnan(data)).sum()]
    y, shares = data[rows], probability_points(len(rows))
    if len(y) < 2 or not np.isfinite(y).all() or reps < 1:
        raise RError("need finite 'ylim' values" if reps > 0 else "'reps' must be positive")
    z = numbers(ctx.call(f"q{family}", shares, **shape))
    line = line or ("robust" if is_fit else "quartiles")
    through = quartile_line(y, lambda p: ctx.call(f"q{family}", p, **shape))
    if line == "robust":
        huber = ctx.call("MASS::rlm", np.column_stack([np.ones(len(z)), z]), y)
        through = tuple(numbers(field(huber, "coefficients")))
    intercept, slope = through
    band = None
    if (confidence := settings(ctx, envelope, "level", level=0.95)) is not None:
        if not 0 < (level := next(iter(numbers(confidence["level"])), 0)) < 1:
            raise RError("the envelope's level must lie between 0 and 1")
        if is_fit and simulate:
            band = _simulated_band(ctx, x.force(), reps, level)
        else:
            heights = numbers(ctx.call(f"d{family}", z, **shape))
            errors = slope / heights * np.sqrt(shares * (1 - shares) / len(y))
            reach = errors * numbers(ctx.call("qnorm", (1 + level) / 2))
            band = intercept + slope * z + np.outer([-1, 1], reach)
    pars = with_defaults(
        keywords(ctx, drawn, framed=True, warns=False),
        xlab=f"{family} {'Quantiles' if is_fit else 'quantiles'}",
        ylab=f"Studentized Residuals({written(x)})" if is_fit else written(x),
    )
    canvas, colour = current_canvas(ctx), col_lines or "blue"
    naming = settings(ctx, id, "n", n=2, cex=1, col=1, labels=None)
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
    omitted = numbers(field(x.force(), "na.action")).astype(int) - 1 if is_fit else []
    numbered = np.arange(len(data) + len(omitted)) + 1
    numbered = numbered if np.isnan(data).any() else np.delete(numbered, omitted)
    is_named = len(names) and (names[places] != numbered[places].astype(str)).any()
    found = Integer.of(numbered[places], names[places] if is_named else None)
    return found if count or is_fit else None
