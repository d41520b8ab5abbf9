"""The diagnostic panels of a linear or generalized linear model, and quantile plots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rformula.plots.axes import axis
from rformula.plots.canvas import Canvas
from rformula.plots.legend import legend
from rformula.plots.margins import mtext, shrunk, title
from rformula.plots.placement import Clearing, label_size, lead_to
from rformula.plots.primitives import abline, lines, points, text, trace
from rformula.plots.scales import finite_range, widened
from rformula.plots.scatter import plot_frame
from rformula.plots.style import Pars, Style, is_given, numbers, recycled, title_pars, with_defaults
from rformula.values import Array, Context
from rformula.values.numerics.intervals import pretty_breaks
from rformula.values.numerics.summation import quantiles

CAPTIONS = (
    "Residuals vs Fitted", "Q-Q Residuals", "Scale-Location", "Cook's distance",
    "Residuals vs Leverage", "Cook's dist vs Leverage h/(1 − h)",
)  # fmt: skip
_LABEL_ROOM = 0.08
_LABEL_GAP = 0.03
_TOWARDS = {1: (0, -1), 2: (-1, 0), 3: (0, 1), 4: (1, 0)}


def probability_points(count: float, offset: float | None = None) -> Array:
    """``ppoints``."""
    offset = (3 / 8 if count <= 10 else 1 / 2) if offset is None else offset
    return (np.arange(int(count)) + 1 - offset) / (count + 1 - 2 * offset)


def matched_quantiles(data: Array, quantile: Callable[[Array], Any]) -> Array:
    """For each value, the theoretical quantile of its rank; a gap stays a gap."""
    known, found = np.flatnonzero(~np.isnan(data)), data.copy()
    order = known[np.argsort(data[known], kind="stable")]
    found[order] = numbers(quantile(probability_points(len(known))))
    return found


def quartile_line(data: Array, quantile: Callable[[Array], Any]) -> tuple[float, float]:
    """The intercept and slope of the line through the quartiles."""
    shares = np.array([0.25, 0.75])
    x, y = numbers(quantile(shares)), quantiles(data[~np.isnan(data)], shares)
    slope = float((y[1] - y[0]) / (x[1] - x[0]))
    return float(y[0] - slope * x[0]), slope


def label_points(
    canvas: Canvas, x: Array, y: Array, rows: Array, labels: Any, sides: Any = (4, 2), **pars: Any
) -> None:
    """Name these rows on the side towards the middle, moving aside any that would collide."""
    style, rows = Style(canvas, pars), rows[np.isfinite(x[rows] + y[rows])]
    size, middle = style.sizes()[0], np.mean(finite_range(x))
    across, up = canvas.to_inches(canvas.scaled(x[rows], 0), canvas.scaled(y[rows], 1))
    places = np.take(recycled(numbers(sides), 2), x[rows] > middle, mode="clip")
    clearing, (left, right, bottom, top) = Clearing(canvas.regions.plot), canvas.regions.plot
    for spot_x, spot_y, side, name in zip(
        across, up, places, np.asarray(labels, object)[rows], strict=True
    ):
        if left <= spot_x <= right and bottom <= spot_y <= top:
            extent = np.array(label_size(canvas, str(name), size))
            wanted = (spot_x, spot_y) + (extent / 2 + _LABEL_GAP) * _TOWARDS.get(side, (0, 0))
            if place := clearing.claim(*wanted, *extent):
                lead_to(canvas, (spot_x, spot_y), place, extent, 2 * _LABEL_GAP)
                canvas.write(place, str(name), size, colour=style.colours()[0])


@dataclass(frozen=True)
class Diagnostics:
    """For each row of non-zero weight."""

    fitted: Array
    residuals: Array
    standardized: Array
    leverages: Array
    cooks: Array
    labels: Sequence[str]
    rank: int
    deviance_residuals: Array | None
    """Standardized; only a glm has them."""
    groups: tuple[Array, Sequence[str]] | None = None
    """Where all leverages are equal: each row's combination of levels from 1, and their names."""


@dataclass
class DiagnosticPlots:
    ctx: Context
    canvas: Canvas
    data: Diagnostics
    pars: dict[str, Any]
    id_n: int
    cex_id: float
    label_pos: Any
    cloud: Callable[..., object]
    """Draws points, given x, y and their look."""
    has_line: bool
    cook_levels: Array
    cook_look: dict[str, Any]

    def draw(self, which: int) -> None:
        panels = self._residuals, self._quantiles, self._scale, self._cooks, self._leverage
        (*panels, self._cooks_by_leverage)[which - 1]()

    @property
    def _is_glm(self) -> bool:
        return self.data.deviance_residuals is not None

    @property
    def _fitted_name(self) -> str:
        return "Predicted values" if self._is_glm else "Fitted values"

    @property
    def _standardized_name(self) -> str:
        return "Std. Pearson resid." if self._is_glm else "Standardized residuals"

    def _frame(self, xlim: Any, ylim: Any, xlab: str, ylab: str, **axes: Any) -> Any:
        pars = with_defaults(self.pars, xlab=xlab, ylab=ylab)
        return plot_frame(
            self.canvas, xlim, widened(ylim, _LABEL_ROOM * bool(self.id_n)), pars, **axes
        )

    def _label(self, x: Array, y: Array, sizes: Array, sides: Any = None) -> None:
        rows = np.argsort(-np.abs(sizes), kind="stable")[: self.id_n]
        label_points(
            self.canvas, x, y, rows, self.data.labels, sides or self.label_pos, cex=self.cex_id
        )

    def _residuals(self) -> None:
        x, y = self.data.fitted, self.data.residuals
        name = "Pearson Residuals" if self._is_glm else "Residuals"
        with self._frame(finite_range(x), finite_range(y), self._fitted_name, name) as marks:
            self.cloud(x, y, **marks)
            abline(self.canvas, h=0, lty=3, col="gray")
            self._label(x, y, y)

    def _quantiles(self) -> None:
        """Half-normal for a glm."""
        deviances = self.data.deviance_residuals
        y = self.data.standardized if deviances is None else np.abs(deviances)
        name = "|Std. Deviance resid.|" if self._is_glm else self._standardized_name

        def quantile(shares: Array) -> Any:
            return self.ctx.call("qnorm", (shares + 1) / 2 if self._is_glm else shares)

        x = matched_quantiles(y, quantile)
        with self._frame(finite_range(x), finite_range(y), "Theoretical Quantiles", name) as marks:
            points(self.canvas, x, y, **marks)
            if self.has_line:
                abline(self.canvas, *quartile_line(y, quantile), lty=3, col="gray50")
            self._label(x, y, y)

    def _scale(self) -> None:
        x, y = self.data.fitted, np.sqrt(np.abs(self.data.standardized))
        name = f"√|{self._standardized_name}|"
        with self._frame(finite_range(x), _from_zero(y), self._fitted_name, name) as marks:
            self.cloud(x, y, **marks)
            self._label(x, y, y)

    def _cooks(self) -> None:
        y = self.data.cooks
        x = np.arange(1.0, len(y) + 1)
        with self._frame((0, len(y)), _from_zero(y), "Obs. number", "Cook's distance") as marks:
            trace(self.canvas, x, y, "h", **marks)
            self._label(x, y, y, [3])

    def _leverage(self) -> None:
        canvas, y, name = self.canvas, self.data.standardized, self._standardized_name
        x = np.where(self.data.leverages < 1, self.data.leverages, np.nan)
        xlim, xlab, ticks = finite_range(x, (0, 0)), "Leverage", None
        if self.data.groups:
            x, levels = self.data.groups
            xlim, xlab = (0.5, len(levels) + 0.5), "Factor Level Combinations"
            ticks = {"at": np.arange(len(levels)) + 1, "labels": levels}
        with self._frame(xlim, finite_range(y), xlab, name, x_axis=ticks) as marks:
            self.cloud(x, y, **marks)
            abline(canvas, h=0, v=0, lty=3, col="gray")
            if len(self.cook_levels) and not self.data.groups:
                self._cook_contours()
            self._label(x, y, self.data.cooks)

    def _cook_contours(self) -> None:
        canvas, levels = self.canvas, self.cook_levels
        leverages = np.linspace(canvas.limits.right / 100, min(canvas.limits.right, 0.99), 101)
        heights = np.sqrt(np.outer(levels, self.data.rank * (1 - leverages) / leverages))
        for height in (*heights, *-heights):
            lines(canvas, leverages, height, **self.cook_look)
        colour, size = self.cook_look["col"], self.cex_id
        key = with_defaults(self.cook_look, text_col=colour, bty="n", x_intersp=0.25, inset=0.01)
        legend(canvas, "bottomleft", "Cook's distance", cex=size, **key)
        ends, names = np.r_[heights[:, -1], -heights[:, -1]], np.tile(levels, 2)
        axis(
            canvas,
            4,
            ends,
            names,
            tick=False,
            mgp=(0.25, 0.25, 0),
            las=2,
            cex_axis=size,
            col_axis=colour,
        )

    def _cooks_by_leverage(self) -> None:
        leverages, y, canvas = self.data.leverages, self.data.cooks, self.canvas
        x = np.where(leverages < 1, leverages / (1 - leverages), np.nan)
        at = pretty_breaks(*finite_range(leverages[leverages < 1]))
        ticks = {"at": at[at < 1] / (1 - at[at < 1]), "labels": at[at < 1]}
        names = "Leverage h", "Cook's distance"
        with self._frame(finite_range(x, (0, 0)), _from_zero(y), *names, x_axis=ticks) as marks:
            self.cloud(x, y, **marks)
            right, top = canvas.limits.right, canvas.limits.top
            for size in pretty_breaks(*finite_range(np.abs(self.data.standardized))):
                slope = size**2 / self.data.rank
                end = right if slope * right < top else top / slope
                lines(canvas, (0, end), (0, slope * end), **self.cook_look)
                side = 4 if end == right else 1
                text(canvas, end, slope * end, size, pos=side, offset=0.2, cex=0.75, xpd=True)
            self._label(x, y, y)


def is_constant(leverages: Array) -> bool:
    return bool(np.ptp(leverages) <= 1e-10 * leverages.mean())


def _from_zero(values: Array) -> tuple[float, float]:
    top = finite_range(values)[1]
    return top * _LABEL_ROOM / (1 + _LABEL_ROOM), top


def add_caption(canvas: Canvas, caption: Any, scale: float, footer: Any, pars: Pars) -> None:
    if is_given(caption):
        size = scale * canvas.par["ps"]
        needed = canvas.text_width(caption, size) if isinstance(caption, str) else 0
        size = shrunk(size, needed, canvas.regions.plot.width * 1.2)
        mtext(canvas, caption, 3, 0.25, cex=size / canvas.par["ps"])
    if canvas.regions.grid.size == 1:
        title(canvas, **title_pars(pars, "sub") | {"sub": footer})
