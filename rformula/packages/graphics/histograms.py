"""``hist``."""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import (
    Value,
    as_dots,
    forced,
    in_order,
    is_true,
    matched,
    options,
    written,
)
from rformula.plots.axes import axis
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.histogram import Histogram, bin_count, count_bins, draw_histogram
from rformula.plots.scatter import FRAME_PARS
from rformula.plots.style import annotation_pars, numbers, without
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, r_function
from rformula.runtime.conversion import choose
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    Function,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    to_value,
)
from rformula.values.indexing.extraction import field

_MOST_BINS = 1_000_000


def _breaks(ctx: Context, data: Array, breaks: RValue) -> Vector:
    if isinstance(breaks, Character):
        rule = choose(ctx.call("tolower", breaks), ("sturges", "freedman-diaconis", "fd", "scott"))
        breaks = to_value(float(bin_count(data, rule)))
    elif isinstance(breaks, Function):
        breaks = ctx.call(breaks, data)
    if not isinstance(breaks, Double | Integer):
        raise RError("Invalid breakpoints produced by 'breaks(x)'")
    if len(breaks) > 1:
        if (~breaks.is_na()).sum() < 2:
            raise RError("invalid number of 'breaks'")
        return breaks.like(np.sort(breaks.data[~breaks.is_na()]))
    if not len(breaks) or not 1 <= (count := numbers(breaks)[0]) < np.inf or not len(data):
        raise RError("invalid number of 'breaks'")
    if count > _MOST_BINS:
        ctx.warn(f"'breaks = {count:g}' is too large and set to 1e6")
    if np.isinf(np.ptp(data)):
        raise RError("the range of 'x' is too large")
    ends = [data.min(), data.max()]
    found: Any = ctx.call("pretty", ends, int(min(count, _MOST_BINS)), **{"min.n": 1})
    return found  # type: ignore[no-any-return]


def _counted(
    ctx: Context, x: Promise, breaks: RValue, right: bool, include_lowest: bool, fuzz: float
) -> List:
    data = numbers(x.force())
    data = data[np.isfinite(data)]
    edges = numbers(cuts := _breaks(ctx, data, breaks))
    bins = count_bins(data, edges, right, include_lowest, fuzz)
    fields = {
        "breaks": cuts, "counts": bins.counts, "density": bins.density,
        "mids": 0.5 * (edges[1:] + edges[:-1]), "xname": written(x),
        "equidist": bool(np.ptp(np.diff(edges)) < 1e-7 * np.ptp(edges)),
    }  # fmt: skip
    return List.named({name: to_value(value) for name, value in fields.items()}, ["histogram"])


@r_function(
    "hist", generic=True, visibility="keep",
    in_dots=in_order("density angle col border main xlim ylim xlab ylab axes plot labels nclass"),
)  # fmt: skip
def hist(
    ctx: Interpreter,
    x: Promise,
    breaks: Value = None,
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    fuzz: float = 1e-7,
    *,
    dots: LazyDots,
    warn_unused: bool = True,
) -> RValue:
    """Count the values in bins, and draw them."""
    if not is_true(ctx.call("is.numeric", x.force())):
        raise RError("'x' must be numeric")
    look = forced(matched(ctx, dots))
    is_drawn, nclass = is_true(look.pop("plot", to_value(True))), look.pop("nclass", None)
    breaks = breaks or nclass or to_value("Sturges")
    if not include_lowest and len(breaks) == 1:
        ctx.warn("'include.lowest' ignored as 'breaks' is not a vector")
        include_lowest = True
    result = _counted(ctx, x, breaks, right, include_lowest, fuzz)
    if freq is not None and freq == probability:
        raise RError("'probability' is an alias for '!freq', however they differ.")
    if is_drawn:
        freq = freq if probability is None else not probability
        plot_histogram(ctx, ctx.site, result, freq, dots=as_dots(look))
    elif warn_unused:
        given = ["freq"] * (freq is not None) + ["probability"] * (probability is not None)
        if unused := [f"‘{name}’" for name in (*given, *look)]:
            subject = "arguments {} are" if len(unused) > 1 else "argument {} is"
            ctx.warn(subject.format(", ".join(unused)) + " not made use of")
    ctx.visible = not is_drawn
    return result


@r_function("hist.Date", "hist.POSIXt", visibility="invisible", in_dots=in_order("... xlab"))
def hist_of_dates(
    ctx: Interpreter,
    x: Promise,
    breaks: Value = None,
    *,
    dots: LazyDots,
    plot: bool = True,
    freq: bool = False,
    start_on_monday: bool = True,
    format: str | None = None,
    right: bool = True,
) -> RValue:
    """``breaks`` is a number of bins, dates, or a period such as "months"."""
    if not x.force().inherits("Date"):
        raise UnsupportedError("rformula's hist() takes dates, but not times: use as.Date()")
    if breaks is None:
        raise RError("Must specify 'breaks' in hist(<Date>)")
    if isinstance(breaks, Character):
        breaks = _period_breaks(ctx, x.force(), breaks, right, start_on_monday)
    result = _counted(ctx, x, Double(numbers(breaks)), right, True, 1e-7)
    result = List.named(dict(result.items()) | {"equidist": to_value(True)}, result.classes)
    if plot:
        pars = options(ctx, dots, draw_histogram, framed=True)
        plot_histogram(
            ctx, ctx.site, result, freq, dots=as_dots(forced(dots) | {"xaxt": to_value("n")})
        )
        at = ctx.call("as.Date", field(result, "breaks"))
        labels = ctx.call("format", at, *filter(None, [format]))
        look = without(annotation_pars(pars), *FRAME_PARS, "labels", "density", "angle", "border")
        axis(current_canvas(ctx), 1, at, labels, **look)
    else:
        dots.pass_over(ctx)
    return result


def _period_breaks(
    ctx: Context, dates: RValue, period: Character, right: bool, on_monday: bool
) -> RValue:
    """The first day of each period, or for bins closed on the right the last of the one before."""
    unit = choose(period, ("days", "weeks", "months", "years", "quarters"), "breaks")
    periods = ctx.call("cut", dates, unit, **{"start.on.monday": on_monday})
    starts = ctx.call("as.Date", ctx.call("levels", periods))
    edges = numbers(
        ctx.call("seq", ctx.call("min", starts), by=unit, **{"length.out": len(starts) + 1})
    )
    return Double(edges - (right and unit not in ("days", "weeks")))


@r_function(
    "plot.histogram", "lines.histogram", visibility="invisible",
    in_dots=in_order(
        "density angle col border lty main sub xlab ylab xlim ylim log axes labels add ann"
    ),
)  # fmt: skip
def plot_histogram(
    ctx: Interpreter, site: CallSite, x: List, freq: bool | None = None, *, dots: Dots
) -> None:
    bins = Histogram(*(numbers(field(x, part)) for part in Histogram._fields))
    name = field(x, "xname")
    if name is NULL or not len(bins.breaks) - 1 == len(bins.counts) == len(bins.density):
        raise RError("'x' is wrongly structured")
    is_even, name = is_true(field(x, "equidist")), as_character(name)
    if freq and not is_even:
        ctx.warn("the AREAS in the plot are wrong -- rather use 'freq = FALSE'")
    main = ctx.call("paste", "Histogram of", name)
    pars = {"main": main, "xlab": name, "add": site.name.startswith("lines")}
    pars |= options(ctx, dots, draw_histogram, framed=True)
    draw_histogram(current_canvas(ctx), bins, is_even if freq is None else freq, **pars)
