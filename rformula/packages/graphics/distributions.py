"""``hist``, ``boxplot``, ``stripchart`` and ``dotchart``."""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import (
    dimension_names,
    formula_frame,
    names_of,
    options,
    written,
)
from rformula.packages.graphics.plot import call_with
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.boxes import (
    BOX_PARS,
    BoxSummary,
    box_summary,
    dot_chart,
    draw_boxes,
    strip_chart,
)
from rformula.plots.charts.histogram import Histogram, bin_count, count_bins, draw_histogram
from rformula.plots.style import is_given, numbers
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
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
    Vector,
    as_character,
    to_value,
)
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of
from rformula.values.indexing.extraction import field, take

Value = RValue | None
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


@r_function("hist", generic=True, visibility="keep")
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
    plot: bool = True,
    nclass: Value = None,
    dots: Dots,
) -> RValue:
    """Count the values in bins, and draw them."""
    if not numbers(ctx.call("is.numeric", x.force()))[0]:
        raise RError("'x' must be numeric")
    data = numbers(x.force())
    data = data[np.isfinite(data)]
    cuts = _breaks(ctx, data, breaks or nclass or to_value("Sturges"))
    edges = numbers(cuts)
    bins = count_bins(data, edges, right, include_lowest, fuzz)
    fields = {
        "breaks": cuts, "counts": bins.counts, "density": bins.density,
        "mids": 0.5 * (edges[1:] + edges[:-1]), "xname": written(x),
        "equidist": bool(np.ptp(np.diff(edges)) < 1e-7 * np.ptp(edges)),
    }  # fmt: skip
    result = List.named({name: to_value(value) for name, value in fields.items()}, ["histogram"])
    if freq is not None and freq == probability:
        raise RError("'probability' is an alias for '!freq', however they differ.")
    if plot:
        plot_histogram(
            ctx, ctx.site, result, freq if probability is None else not probability, dots=dots
        )
    elif len(dots):
        listed = ", ".join(f"‘{name}’" for name in dots.names)
        subject = f"arguments {listed} are" if len(dots) > 1 else f"argument {listed} is"
        ctx.warn(f"{subject} not made use of")
    ctx.visible = not plot
    return result


@r_function("plot.histogram", "lines.histogram", visibility="invisible")
def plot_histogram(
    ctx: Interpreter, site: CallSite, x: List, freq: bool | None = None, *, dots: Dots
) -> None:
    if x.get("equidist") is None or x.get("xname") is None:
        raise RError("'x' is wrongly structured")
    is_even, name = bool(numbers(field(x, "equidist"))[0]), as_character(field(x, "xname")).data[0]
    if freq and not is_even:
        ctx.warn("the AREAS in the plot are wrong -- rather use 'freq = FALSE'")
    bins = Histogram(*(numbers(field(x, part)) for part in Histogram._fields))
    pars = {"main": f"Histogram of {name}", "xlab": name, "add": site.name.startswith("lines")}
    pars |= options(ctx, dots, draw_histogram, framed=True)
    draw_histogram(current_canvas(ctx), bins, is_even if freq is None else freq, **pars)


@r_function("nclass.Sturges", "nclass.scott", "nclass.FD")
def class_count(site: CallSite, x: Double) -> float:
    """The number of bins that a rule gives a histogram."""
    return float(bin_count(x.data, site.name.removeprefix("nclass.").lower()))


def _summary(ctx: Context, sample: RValue, reach: float) -> tuple[BoxSummary, Vector]:
    """With the outliers, which keep their names and type."""
    if isinstance(sample, Character | List) or not (isinstance(sample, Vector) or sample is NULL):
        raise RError("non-numeric argument to binary operator")
    data = numbers(sample)
    summary = box_summary(data, numbers(ctx.call("fivenum", data)), reach)
    plain = (
        sample.bare().with_attr("names", names_of(sample))
        if isinstance(sample, Vector)
        else Double(data)
    )
    return summary, take(plain, np.flatnonzero(summary.is_outlier))


@r_function("boxplot.stats")
def boxplot_stats(
    ctx: Context, x: RValue, coef: float = 1.5, do_conf: bool = True, do_out: bool = True
) -> Any:
    """Whiskers, hinges, notches and outliers."""
    box, outliers = _summary(ctx, x, coef)
    out = outliers if do_out else Double.of([])
    return {"stats": box.stats, "n": box.size, "conf": box.notch if do_conf else None, "out": out}


def _groups(ctx: Context, x: RValue, others: list[RValue]) -> List:
    if isinstance(x, Vector) and not isinstance(x, List) and len(x.dim or ()) == 2:
        columns = List.of([x.like(column) for column in x.shaped().T])
        return columns.with_attr("names", dimension_names(x, 1))
    groups = x if isinstance(x, List) else List.of([x, *others])
    if not len(groups):
        raise RError("invalid first argument")
    return groups


def _group_names(groups: List, names: Value = None) -> RValue:
    return names or to_value(groups.names or [str(k) for k in range(1, len(groups) + 1)])


@r_function("boxplot", generic=True, visibility="keep", lacks=["use.cols", "outwex"])
def boxplot(
    ctx: Interpreter,
    x: RValue,
    *,
    dots: Dots,
    range: float = 1.5,
    names: Value = None,
    plot: bool = True,
    pars: List | None = None,
) -> Any:
    """Draw a box and whiskers for each group, and give their numbers."""
    groups = _groups(ctx, x, dots.unnamed)
    boxes, outliers = zip(*(_summary(ctx, sample, range) for sample in groups.data), strict=True)
    labels = _group_names(groups, names)
    if plot:
        named = dict(pars.items() if pars else ()) | dots.named
        given = Dots(list(named.values()), tuple(named))
        look: dict[str, Any] = {"col": "lightgray"} | options(
            ctx, given, draw_boxes, BOX_PARS, framed=True
        )
        draw_boxes(current_canvas(ctx), boxes, list(map(numbers, outliers)), labels, **look)
    out = ctx.call("c", Double.of([]), *outliers)
    ctx.visible = not plot
    return {
        "stats": np.column_stack([box.stats for box in boxes]),
        "n": numbers([box.size for box in boxes]),
        "conf": np.column_stack([box.notch for box in boxes]),
        "out": out,
        "group": np.repeat(np.arange(1.0, len(boxes) + 1), list(map(len, outliers))),
        "names": labels,
    }


@r_function("boxplot.formula", "stripchart.formula", visibility="keep")
def grouped_by_formula(
    ctx: Interpreter,
    site: CallSite,
    formula: RValue,
    data: Value = None,
    *,
    dots: Dots,
    subset: Promise | None = None,
    na_action: Value = None,
    drop: bool = False,
    sep: str = ".",
    lex_order: bool = False,
) -> RValue:
    """The response, divided by the other variables."""
    frame = formula_frame(ctx, site, formula, data, subset, na_action or NULL)
    if frame.response is None:
        raise RError("'formula' missing or incorrect")
    (response, values), *factors = frame.columns.items()
    by, how = List.of([column for _, column in factors]), {"lex.order": lex_order}
    groups = ctx.call("split", values, by, drop=drop, sep=sep, **how) if factors else values
    generic, labels = site.name.split(".")[0], [" : ".join(name for name, _ in factors), response]
    if generic == "boxplot":
        is_flat = bool(numbers(dots.named.get("horizontal")).any())
    else:
        is_flat, labels[0] = not numbers(dots.named.get("vertical")).any(), ""
    xlab, ylab = labels[::-1] if is_flat else labels
    return call_with(ctx, generic, groups, dots=dots, xlab=xlab, ylab=ylab)


@r_function("stripchart", generic=True, visibility="invisible", lacks=["dlab", "glab"])
def stripchart(ctx: Interpreter, x: RValue, *, group_names: Value = None, dots: Dots) -> None:
    """Draw the values of each group along a line."""
    groups = x if isinstance(x, List) else List.of([x])
    names = ("method", *dots.names[1:]) if dots.names[:1] == (None,) else dots.names
    pars = options(ctx, Dots(dots.values, names), strip_chart, framed=True)
    if not len(groups):
        raise RError("invalid first argument")
    samples = list(map(numbers, groups.data))
    strip_chart(current_canvas(ctx), samples, _group_names(groups, group_names), **pars)


@r_function("dotchart", visibility="invisible", lacks=["gdata", "gpch", "offset"])
def dotchart(
    ctx: Interpreter, x: RValue, labels: Value = None, groups: Value = None, *, dots: Dots
) -> None:
    """Cleveland's dot plot."""
    if not isinstance(x, Double | Integer) or is_factor(x):
        raise RError("'x' must be a numeric vector or matrix")
    codes, headings = None, None
    if x.dim and len(x.dim) == 2:
        rows, columns = x.dim
        labels = ctx.call("rep_len", labels or _labels(x, 0), len(x))
        codes, headings = np.repeat(np.arange(columns), rows), _labels(x, 1)
    if groups is not None:
        codes, headings = codes_of(factor := as_factor(groups)), to_value(levels_of(factor))
    if not len(x) or (codes is not None and len(codes) != len(x)):
        raise RError("'x' must have values, and 'groups' one for each")
    pars = options(ctx, dots, dot_chart, framed=True)
    dot_chart(current_canvas(ctx), numbers(x), labels or names_of(x), codes, headings, **pars)


def _labels(matrix: Vector, dimension: int) -> RValue:
    names = dimension_names(matrix, dimension)
    return names if is_given(names) else to_value(np.arange(matrix.shaped().shape[dimension]) + 1)
