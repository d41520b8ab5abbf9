"""A sample for each group: ``boxplot``, ``stripchart`` and ``dotchart``."""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import (
    NAMES_OF_X,
    Value,
    axis_for,
    call_with,
    dimension_names,
    in_order,
    is_true,
    keywords,
    labels_along,
    matched,
    names_of,
    numeric_matrix,
    options,
)
from rformula.packages.graphics.coordinates import formula_frame
from rformula.packages.graphics.notes import not_followed
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.boxes import BOX_PARS, BoxSummary, box_summary, draw_boxes, strip_chart
from rformula.plots.charts.dots import dot_chart
from rformula.plots.style import numbers
from rformula.runtime.binding import Dots, Interpreter, LazyDots, r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Vector,
    to_value,
)
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of
from rformula.values.indexing.extraction import field, take


def summarised(ctx: Context, sample: RValue, reach: float) -> tuple[BoxSummary, Vector]:
    """With the outliers, which keep their names and type."""
    if isinstance(sample, Character | List) or not (isinstance(sample, Vector) or sample is NULL):
        raise RError("non-numeric argument to binary operator")
    data = numbers(sample)
    summary = box_summary(data, numbers(ctx.call("fivenum", data)), reach)
    plain: Vector = Double(data)
    if isinstance(sample, Vector):
        plain = sample.bare().with_attr("names", names_of(sample))
    return summary, take(plain, np.flatnonzero(summary.is_outlier))


def _groups(x: RValue, others: list[RValue], by_column: bool = True) -> List:
    if isinstance(x, Vector) and not isinstance(x, List) and len(x.dim or ()) == 2:
        parts = x.shaped().T if by_column else x.shaped()
        groups = List.of([x.like(part) for part in parts])
        groups = groups.with_attr("names", dimension_names(x, int(by_column)))
    else:
        groups = x if isinstance(x, List) else List.of([x, *others])
    if not len(groups):
        raise RError("invalid first argument")
    return groups


def _group_names(groups: List, names: Value = None) -> RValue:
    return names or to_value(groups.names or [str(k) for k in range(1, len(groups) + 1)])


def _box_options(ctx: Interpreter, dots: Dots, pars: List | None) -> dict[str, Any]:
    given = dict(pars.items() if pars else ()) | matched(ctx, dots).named
    return keywords(ctx, given, draw_boxes, BOX_PARS, framed=True, warns=False)


@r_function(
    "boxplot", generic=True, visibility="keep",
    in_dots=in_order(
        "... width varwidth notch outline border col log ann horizontal add at outwex"
    ),
)  # fmt: skip
def boxplot(
    ctx: Interpreter,
    x: RValue,
    *,
    dots: Dots,
    range: float = 1.5,
    names: RValue = NAMES_OF_X,
    plot: bool = True,
    pars: List | None = None,
    use_cols: bool = True,
) -> Any:
    """Draw a box and whiskers for each group, and give their numbers."""
    groups = _groups(x, dots.unnamed, use_cols)
    boxes, outliers = zip(*(summarised(ctx, sample, range) for sample in groups.data), strict=True)
    groups = groups.with_attr("names", None) if names is NULL else groups
    labels = _group_names(groups, None if names is NULL or names is NAMES_OF_X else names)
    dates = axis_for(groups.element(0)) or {}
    look: dict[str, Any] = {"col": "lightgray", **dates} | _box_options(ctx, dots, pars)
    if plot:
        draw_boxes(current_canvas(ctx), boxes, list(map(numbers, outliers)), labels, **look)
    out = ctx.call("c", Double.of([]), *outliers)
    ctx.visible = not plot and (isinstance(x, List) or len(x.attr("dim") or ()) != 2)
    stats = to_value(np.column_stack([box.stats for box in boxes]))
    if dates:
        stats, out = (
            part.with_attr("class", groups.element(0).attr("class")) for part in (stats, out)
        )
    return {
        "stats": stats,
        "n": numbers([box.size for box in boxes]),
        "conf": np.column_stack([box.notch for box in boxes]),
        "out": out,
        "group": np.repeat(np.arange(1.0, len(boxes) + 1), list(map(len, outliers))),
        "names": NULL if names is NULL else labels,
    }


@r_function(
    "bxp", visibility="invisible",
    in_dots=in_order(
        "notch width varwidth outline notch.frac log border ... frame.plot horizontal ann add at "
        "show.names"
    ),
)  # fmt: skip
def draw_summaries(ctx: Interpreter, z: List, *, dots: Dots, pars: List | None = None) -> Any:
    """Draw the boxes whose numbers boxplot gives."""
    stats = numeric_matrix(ctx, field(z, "stats")).T
    if stats.shape[1] != 5 or not len(stats):
        raise RError("invalid first argument")
    sizes = np.resize(numbers(field(z, "n")), len(stats))
    notches = np.resize(numbers(field(z, "conf")), (len(stats), 2))
    boxes = [
        BoxSummary(*parts, np.zeros(0, bool)) for parts in zip(stats, sizes, notches, strict=True)
    ]
    out = numbers(field(z, "out"))
    owners = np.resize(numbers(field(z, "group")), len(out))
    outliers = [out[owners == k + 1] for k in range(len(stats))]
    look = _box_options(ctx, dots, pars)
    places = draw_boxes(current_canvas(ctx), boxes, outliers, field(z, "names"), **look)
    return look.get("at") or places.astype(int)


def _by_formula(
    ctx: Interpreter,
    formula: RValue,
    data: Value,
    subset: Promise | None,
    na_action: Value,
    **how: Any,
) -> tuple[RValue, str, str]:
    """The response divided by the other variables, their names, and its name."""
    frame = formula_frame(ctx, ctx.site, formula, data, subset, na_action or NULL)
    if frame.response is None:
        raise RError("'formula' missing or incorrect")
    (response, values), *factors = frame.columns.items()
    by = List.of([column for _, column in factors])
    groups = ctx.call("split", values, by, **how) if factors else values
    return groups, " : ".join(name for name, _ in factors), response


@r_function(
    "boxplot.formula", visibility="keep", in_dots=in_order("... xlab ylab add ann horizontal")
)
def boxplot_formula(
    ctx: Interpreter,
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
    how = {"drop": drop, "sep": sep, "lex.order": lex_order}
    groups, *labels = _by_formula(ctx, formula, data, subset, na_action, **how)
    xlab, ylab = labels[::-1] if is_true(dots.named.get("horizontal")) else labels
    return call_with(ctx, "boxplot", groups, dots=dots, xlab=xlab, ylab=ylab)


@r_function("stripchart.formula", visibility="invisible")
def stripchart_formula(
    ctx: Interpreter,
    x: RValue,
    data: Value = None,
    dlab: Value = None,
    *,
    dots: LazyDots,
    subset: Promise | None = None,
    na_action: Value = None,
) -> None:
    groups, _, response = _by_formula(ctx, x, data, subset, na_action)
    call_with(ctx, "stripchart", groups, dots=dots, dlab=dlab or response)


@r_function(
    "stripchart", generic=True, visibility="invisible",
    in_dots=in_order(
        "method jitter offset vertical group.names add at xlim ylim ylab xlab dlab glab log pch "
        "col cex axes frame.plot"
    ),
)  # fmt: skip
def stripchart(ctx: Interpreter, x: RValue, dots: LazyDots) -> None:
    """Draw the values of each group along a line."""
    groups = x if isinstance(x, List) else List.of([x])
    if not len(groups) or is_factor(x):
        raise RError("invalid first argument")
    noted = ["lty"] * ("type" not in dots.named)  # R dashes the frame
    pars = options(ctx, dots, strip_chart, ["group_names", "type"], framed=True, noted=noted)
    names = _group_names(groups, pars.pop("group_names", None))
    strip_chart(current_canvas(ctx), list(map(numbers, groups.data)), names, **pars)


@r_function(
    "dotchart", visibility="invisible",
    in_dots=in_order(
        "ann xaxt frame.plot log cex pt.cex pch gpch bg color gcolor lcolor xlim main xlab ylab"
    ),
)  # fmt: skip
def dotchart(
    ctx: Interpreter,
    x: RValue,
    labels: Value = None,
    groups: Value = None,
    gdata: Double | None = None,
    offset: float | None = None,
    *,
    dots: LazyDots,
) -> None:
    """Cleveland's dot plot."""
    if not isinstance(x, Double | Integer) or is_factor(x):
        raise RError("'x' must be a numeric vector or matrix")
    not_followed(ctx, offset=offset)
    if set(x.attributes or ()) - {"names"} and len(x.dim or ()) != 2:
        ctx.warn("'x' is neither a vector nor a matrix: using as.numeric(x)")
    codes, headings = None, None
    if x.dim and len(x.dim) == 2:
        rows, columns = x.dim
        labels = ctx.call("rep_len", labels or labels_along(x, 0), len(x))
        codes, headings = np.repeat(np.arange(columns), rows), labels_along(x, 1)
    if groups is not None:
        codes, headings = codes_of(factor := as_factor(groups)), levels_of(factor)
    if not len(x) or (codes is not None and (len(codes) != len(x) or codes.min() < 0)):
        raise RError("'x' must have values, and 'groups' one for each")
    pars, shown = options(ctx, dots, dot_chart, framed=True), labels or names_of(x)
    dot_chart(current_canvas(ctx), numbers(x), shown, codes, headings, gdata, **pars)
