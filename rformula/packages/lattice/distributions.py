"""Panel functions for boxes, bars, histograms and densities, and the ranges that they need."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import Value, is_true, present
from rformula.packages.graphics.coordinates import coordinates
from rformula.packages.lattice.looks import (
    LINES,
    MARKS,
    Named,
    by_group,
    draw_grid,
    group_looks,
    group_rows,
    styled,
    taken,
)
from rformula.packages.lattice.settings import look_of
from rformula.plots import primitives
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.boxes import box_summary, draw_boxes
from rformula.plots.charts.histogram import count_bins
from rformula.plots.scales import Range, finite_range
from rformula.plots.style import numbers
from rformula.runtime.binding import (
    Dots,
    Interpreter,
    Unsupported,
    r_function,
)
from rformula.values import (
    NULL,
    Array,
    Context,
    Double,
    RError,
    RValue,
    as_character,
    to_value,
)
from rformula.values.indexing.extraction import field

_AREAS = (*LINES, "border")
DENSITY_ARGUMENTS = ("bw", "adjust", "kernel", "n", "from", "to", "cut", "na.rm")


@r_function("panel.bwplot", visibility="invisible", in_dots=MARKS, lacks=["stats"])
def box_panel(
    ctx: Interpreter,
    x: RValue,
    y: RValue,
    box_ratio: float = 1,
    box_width: float | None = None,
    *,
    dots: Dots,
    horizontal: bool = True,
    notch: bool = False,
    varwidth: bool = False,
    coef: float = 1.5,
    do_out: bool = True,
) -> None:
    given, look = taken(ctx, dots), look_of(ctx, "box.rectangle")
    values, levels = coordinates(ctx, x, y)[:2][:: 1 if horizontal else -1]
    places = np.unique(levels[np.isfinite(values + levels)])
    samples = [values[levels == place] for place in places]
    boxes = [box_summary(sample, numbers(ctx.call("fivenum", sample)), coef) for sample in samples]
    outliers = [sample[box.is_outlier] for sample, box in zip(samples, boxes, strict=True)]
    if not boxes:
        return
    canvas, dot = current_canvas(ctx), styled(ctx, "dot.symbol", "symbol", {"col": "black"} | given)
    draw_boxes(
        canvas, boxes, outliers, None, at=places, horizontal=horizontal, add=True, notch=notch,
        varwidth=varwidth, outline=do_out, boxwex=box_width or box_ratio / (1 + abs(box_ratio)),
        medlwd=1, border=look["col"], col=given.get("fill") or look["fill"],
    )  # fmt: skip
    medians = [box.stats[2] for box in boxes]
    primitives.points(canvas, *((medians, places) if horizontal else (places, medians)), **dot)


def _bars(given: Named) -> Iterator[tuple[Array, Array, Array, float]]:
    """For each group its bars' levels, starts and ends, and its offset as a share of the room."""
    values, levels = (
        numbers(given[name]) for name in ("xy" if is_true(given.get("horizontal", True)) else "yx")
    )
    groups, is_stacked = group_rows(given, len(values)), is_true(given.get("stack"))
    tops: dict[float, float] = {}
    for place, rows in enumerate(groups):
        starts = np.array([tops.get(level, 0.0) * is_stacked for level in levels[rows]])
        tops |= dict(zip(levels[rows], starts + values[rows], strict=True))
        yield (
            levels[rows],
            starts,
            starts + values[rows],
            0 if is_stacked else (place + 0.5) / len(groups) - 0.5,
        )


@r_function(
    "panel.barchart",
    visibility="invisible",
    in_dots=(*_AREAS, "stack", "origin"),
)
def bar_panel(
    ctx: Interpreter,
    x: RValue,
    y: RValue,
    box_ratio: float = 1,
    box_width: float | None = None,
    *,
    dots: Dots,
) -> None:
    given: dict[str, Any] = taken(ctx, dots) | dict(
        zip("xy", coordinates(ctx, x, y)[:2], strict=True)
    )
    canvas, is_flat = current_canvas(ctx), is_true(given.get("horizontal", True))
    bars = list(_bars(given))
    room = box_width or box_ratio / (1 + abs(box_ratio))
    is_stacked = is_true(given.get("stack"))
    origin = next(iter(numbers(given.get("origin"))), canvas.ends(int(not is_flat))[0])
    half = room / 2 / (1 if is_stacked else len(bars) or 1)
    turned = slice(None, None, 1 if is_flat else -1)
    for (levels, starts, ends, shift), (_, look) in zip(
        bars, by_group(ctx, given, len(x), "polygon"), strict=True
    ):
        middles, starts = levels + shift * room, starts + origin * (not is_stacked)
        primitives.rect(
            canvas, *(starts, middles - half)[turned], *(ends, middles + half)[turned], **look
        )


def _bar_ranges(_: Context, given: Named) -> tuple[Range, Range]:
    base = [0.0] if is_true(given.get("stack")) else numbers(given.get("origin"))
    reach = finite_range(np.array(base), *(ends for _, _, ends, _ in _bars(given)))
    return reach, reach  # the levels have limits of their own


def _heights(given: Named) -> tuple[Array, Array]:
    data, breaks = numbers(given["x"]), numbers(given.get("breaks"))
    if len(breaks) < 2:
        raise RError("invalid number of 'breaks'")
    data = data[(data >= breaks[0]) & (data <= breaks[-1])]
    bins = count_bins(data, breaks, True, True, 1e-7)
    kind = as_character(to_value(given.get("type"))).to_list()
    heights = (
        bins.density
        if kind == ["density"]
        else bins.counts * (1 if kind == ["count"] else 100 / (len(data) or 1))
    )
    return breaks, heights


@r_function("panel.histogram", visibility="invisible", in_dots=(*_AREAS, "nint"))
def histogram_panel(
    ctx: Interpreter, x: RValue, breaks: Double, equal_widths: Unsupported = None, *, dots: Dots
) -> None:
    given = taken(ctx, dots)
    edges, heights = _heights(given | {"x": x, "breaks": breaks})
    primitives.rect(
        current_canvas(ctx),
        edges[:-1],
        0,
        edges[1:],
        heights,
        **group_looks(ctx, "polygon", given, False),
    )


def _histogram_ranges(_: Context, given: Named) -> tuple[Range, Range]:
    breaks, heights = _heights(given)
    return finite_range(breaks), finite_range(heights, (0, 0))


def _density(ctx: Context, values: Array, given: Named) -> tuple[Array, Array]:
    if len(values := values[np.isfinite(values)]) < 2:
        return values[:0], values[:0]
    found = ctx.call(
        "density", values, **{name: given[name] for name in DENSITY_ARGUMENTS if name in given}
    )
    return numbers(field(found, "x")), numbers(field(found, "y"))


@r_function(
    "panel.densityplot",
    visibility="invisible",
    in_dots=(*MARKS, *DENSITY_ARGUMENTS, "grid"),
)
def density_panel(
    ctx: Interpreter,
    x: RValue,
    darg: Unsupported = None,
    plot_points: Value = None,
    ref: bool = False,
    groups: Value = None,
    weights: Unsupported = None,
    jitter_amount: Unsupported = None,
    *,
    dots: Dots,
) -> None:
    """A density for each group, over its values. As in R, those are jittered at random."""
    given, canvas, values = taken(ctx, dots), current_canvas(ctx), numbers(x)
    given |= present(groups=groups)
    how = "".join(map(str, as_character(plot_points or to_value("jitter")).data))
    draw_grid(ctx, given.get("grid", NULL))
    if ref:
        primitives.abline(canvas, h=0, **look_of(ctx, "reference.line"))
    for rows, symbol, stroke in by_group(ctx, given, len(values), "symbol", "line"):
        primitives.lines(canvas, *_density(ctx, own := values[rows], given), **stroke)
        if how != "FALSE" and len(own):
            reach = 0.01 * canvas.limits.height
            heights = ctx.call("runif", len(own), -reach, reach) if how == "jitter" else 0
            primitives.points(
                canvas, own, heights, **symbol | ({"pch": "|"} if how == "rug" else {})
            )


def _density_ranges(ctx: Context, given: Named) -> tuple[Range, Range]:
    curves = [_density(ctx, given["x"][rows], given) for rows in group_rows(given, len(given["x"]))]
    return finite_range(given["x"], *(x for x, _ in curves)), finite_range(
        (0, 0), *(y for _, y in curves)
    )


RANGES: dict[str, Callable[[Any, Any], tuple[Range, Range]]] = {
    "barchart": _bar_ranges, "histogram": _histogram_ranges, "densityplot": _density_ranges,
}  # fmt: skip
