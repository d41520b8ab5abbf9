"""Box plots, and strips of a sample for each group."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from rformula.plots.canvas import Canvas
from rformula.plots.primitives import points, polygon, segments, trace
from rformula.plots.scales import finite_range
from rformula.plots.scatter import AxisChoice, nth, plot_frame
from rformula.plots.style import Style, is_given, numbers, recycled, with_defaults, without
from rformula.values import Array, RError, RValue

_PARTS = ("box", "med", "whisk", "staple", "out")
BOX_PARS = (
    *(part + look for part in _PARTS for look in ("lty", "lwd", "col")),
    *(part + look for part in ("med", "out") for look in ("pch", "cex", "bg")),
    "boxwex", "staplewex", "outwex", "boxfill",
)  # fmt: skip
_NOTCH_FACTOR = 1.58


class BoxSummary(NamedTuple):
    stats: Array
    """The lower whisker, lower hinge, median, upper hinge and upper whisker."""
    size: float
    notch: Array
    is_outlier: Array


def box_summary(data: Array, five: Array, reach: float) -> BoxSummary:
    """From a sample and its `fivenum`. Whiskers go at most ``reach`` box lengths out."""
    if reach < 0:
        raise RError("'coef' must not be negative")
    known, length = ~np.isnan(data), five[3] - five[1]
    if np.isnan(length):
        outside = np.isinf(data)
    else:
        outside = (data < five[1] - reach * length) | (data > five[3] + reach * length)
    outside &= reach > 0
    stats, size = five.copy(), int(known.sum())
    if outside.any():
        stats[[0, 4]] = finite_range(data[~outside])
    notch = five[2] + np.array([-_NOTCH_FACTOR, _NOTCH_FACTOR]) * length / np.sqrt(size)
    return BoxSummary(stats, size, notch, outside)


def _group_frame(
    canvas: Canvas,
    along: Any,
    values: Any,
    names: AxisChoice,
    is_upright: bool,
    pars: Any,
    **scale: Any,
) -> Any:
    if is_upright:
        return plot_frame(canvas, along, values, pars, x_axis=names, y_axis=scale)
    return plot_frame(canvas, values, along, pars, x_axis=scale, y_axis=names)


def _places(at: Any, count: int) -> Array:
    places = numbers(at) if is_given(at) else np.arange(1.0, count + 1)
    if len(places) != count or not np.isfinite(places).all():
        raise RError(f"'at' must have same length as 'z$n', i.e. {count}")
    return places


def draw_boxes(
    canvas: Canvas,
    boxes: Sequence[BoxSummary],
    outliers: Sequence[Array],
    names: Any,
    *,
    notch: bool = False,
    notch_frac: float = 0.5,
    width: Any = None,
    varwidth: bool = False,
    outline: bool = True,
    border: Any = None,
    horizontal: bool = False,
    at: Any = None,
    show_names: bool | None = None,
    gap_axis: float = np.nan,
    calendar: RValue | None = None,
    **pars: Any,
) -> Array:
    """``bxp``. Gives the places of the boxes. As in R, ``ylim`` is for the values either way."""
    count, style = len(boxes), Style(canvas, pars)
    places = _places(at, count)
    widths = np.sqrt([box.size for box in boxes]) if varwidth else np.ones(count)
    widths = numbers(width) if is_given(width) else widths
    if len(widths) != count or not (widths >= 0).all():
        raise RError("invalid boxplot widths")
    gap = np.quantile(np.diff(np.sort(places)), 0.1) if count > 1 else 0.5
    halves = widths / widths.max() * recycled(style.numbers("boxwex", 0.8 * gap), count) / 2
    shown = [
        *(box.stats for box in boxes),
        *(outliers if outline else ()),
        *(b.notch for b in boxes if notch),
    ]
    if notch and any(b.notch[0] < b.stats[1] or b.notch[1] > b.stats[3] for b in boxes):
        canvas.ctx.warn("some notches went outside hinges ('box'): maybe set notch=FALSE")
    along = style.value("xlim", (places.min() - 0.5, places.max() + 0.5))
    limits = along, style.value("ylim", finite_range(*shown))
    has_names = count > 1 if show_names is None else show_names
    ticks: AxisChoice = {"at": places, "labels": names or True} if has_names else False
    turned = slice(None, None, -1 if horizontal else 1)
    frame = without(pars, "xlim", "ylim", *BOX_PARS) | {
        "xgap_axis": gap_axis,
        "ygap_axis": gap_axis,
    }
    with _group_frame(canvas, *limits, ticks, not horizontal, frame, calendar=calendar) as marks:
        for place, (box, x, half) in enumerate(zip(boxes, places, halves, strict=True)):

            def look(part: str, place: int = place, **defaults: Any) -> dict[str, Any]:
                given = {
                    name: pars.get(part + name)
                    for name in ("lty", "lwd", "col", "pch", "cex", "bg")
                }
                usual = with_defaults(
                    without(marks, "col"), col=border or canvas.par["fg"], **defaults
                )
                return {name: nth(x, place) for name, x in with_defaults(given, **usual).items()}

            def level(y: Any, reach: float, x: float = x, **style: Any) -> None:
                start, end = [x - reach, y][turned], [x + reach, y][turned]
                segments(canvas, *start, *end, **style)

            low, bottom, middle, top, high = box.stats
            waist = half * notch_frac if notch else half
            side = [bottom, box.notch[0], middle, box.notch[1], top] if notch else [bottom, top]
            out = np.array([half, half, waist, half, half] if notch else [half, half])
            corners = np.r_[x + out, x - out], np.r_[side, side[::-1]]
            edge, fill = look("box"), nth(pars.get("boxfill") or pars.get("col"), place)
            polygon(canvas, *corners[turned], **(edge | {"border": edge["col"], "col": fill}))
            thick = {"lwd": nth(style.numbers("medlwd", 3 * style.numbers("lwd")), place)}
            level(middle, waist, lend="butt", **(without(look("med"), "lend") | thick))
            if "medpch" in pars:
                points(canvas, *(x, middle)[turned], **look("med"))
            whiskers = *(x, [low, high])[turned], *(x, [bottom, top])[turned]
            segments(canvas, *whiskers, **look("whisk", lty="dashed"))
            level([low, high], half * style.number("staplewex", 0.5), **look("staple"))
            if outline and len(outliers[place]):
                points(canvas, *(x, outliers[place])[turned], **look("out"))
                if "outlty" in pars:
                    level(outliers[place], half * style.number("outwex", 0.5), **look("out"))
    return places


def strip_chart(
    canvas: Canvas,
    groups: Sequence[Array],
    names: Any,
    *,
    method: Literal["overplot", "jitter", "stack"] = "overplot",
    jitter: float = 0.1,
    offset: float = 1 / 3,
    vertical: bool = False,
    at: Any = None,
    dlab: Any = None,
    glab: Any = None,
    **pars: Any,
) -> None:
    count = len(groups)
    places = _places(at, count)
    below, above = {"overplot": (0, 0), "jitter": (2 * jitter,) * 2, "stack": (0, 0.5)}[method]
    along = (places.min() - below, places.max() + above) if count > 1 else (places[0],) * 2
    ticks: AxisChoice = {"at": places, "labels": names} if count > 1 else False
    xlab, ylab = (glab, dlab) if vertical else (dlab, glab)
    pars = with_defaults(pars, pch=0, xlab=xlab, ylab=ylab)
    with _group_frame(canvas, along, finite_range(*groups), ticks, vertical, pars) as marks:
        for place, (data, level) in enumerate(zip(groups, places, strict=True)):
            if method == "jitter":
                level += numbers(canvas.ctx.call("runif", len(data), -jitter, jitter))
            elif method == "stack":
                data = np.sort(data)
                line = canvas.character[not vertical] * canvas.units_per_inch[not vertical]
                step = offset * line * Style(canvas, marks).number("cex")
                level += (np.arange(len(data)) - np.searchsorted(data, data)) * step
            own = marks | {name: nth(marks.get(name), place) for name in ("col", "pch", "cex")}
            if len(data):
                level = recycled(numbers(level), len(data))
                trace(canvas, *((level, data) if vertical else (data, level)), **own)
