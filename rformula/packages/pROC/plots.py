"""Drawing ROC curves."""

from typing import Any

from rformula.packages.graphics.arguments import (
    Value,
    in_order,
    is_true,
    options,
    present,
)
from rformula.packages.pROC.curves import unit_of
from rformula.plots.canvas import Canvas, current_canvas
from rformula.plots.charts.roc_curves import part_of, roc_frame
from rformula.plots.parameters import set_parameter
from rformula.plots.primitives import points, text, trace
from rformula.plots.style import numbers, with_defaults
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, r_function
from rformula.values import Context, List, Logical, RError, RValue, as_character, to_value
from rformula.values.list_fields import Fields

_CURVE_ARGUMENTS = (
    "levels", "percent", "direction", "quiet", "ci", "data", "smooth", "subset", "na.action",
    "na.rm", "algorithm", "auc", "conf.level", "ci.method", "partial.auc", "partial.auc.focus",
    "partial.auc.correct",
)  # fmt: skip
_FRAME = ("xlim", "ylim", "xlab", "ylab", "asp", "mgp", "col", "lty", "lwd", "type")
_PARTS = in_order(
    "... legacy.axes mar identity identity.col identity.lty identity.lwd print.thres "
    "print.thres.pch print.thres.adj print.thres.col print.thres.pattern print.thres.cex "
    "print.thres.pattern.cex print.thres.best.method print.thres.best.weights print.auc "
    "print.auc.pattern print.auc.x print.auc.y print.auc.adj print.auc.col print.auc.cex grid "
    "grid.v grid.h grid.lty grid.lwd grid.col auc.polygon auc.polygon.col auc.polygon.lty "
    "auc.polygon.density auc.polygon.angle "
    "auc.polygon.border max.auc.polygon max.auc.polygon.col max.auc.polygon.lty "
    "max.auc.polygon.density max.auc.polygon.angle max.auc.polygon.border"
)


@r_function("plot.roc", "lines.roc", generic=True, visibility="invisible")
def plot_data(
    ctx: Interpreter, site: CallSite, x: RValue, predictor: Value = None, *, dots: LazyDots
) -> RValue:
    """Draw a ROC curve, or build one from a response and a predictor and draw that."""
    drawing = {k: v for k, v in dots.named.items() if k not in _CURVE_ARGUMENTS}
    if not x.inherits("roc"):
        building = {k: v for k, v in dots.named.items() if k not in drawing}
        x = ctx.call("pROC::roc", x, *filter(None, [predictor]), *dots.unnamed, **building)
    if site.name.startswith("plot"):
        return ctx.call("plot.roc.roc", x, **drawing)
    ctx.call("lines", *_rates(Fields(x)), **{"lwd": 2.0, **drawing})
    return x


def _rates(curve: Fields) -> tuple[Any, Any]:
    sides = numbers(curve["specificities"]), numbers(curve["sensitivities"])
    if not 0 < len(sides[0]) == len(sides[1]):
        raise RError("'x' must be a ROC curve")
    return sides


@r_function("plot.roc.roc", visibility="invisible", in_dots=(*_PARTS, *_FRAME, "ci.type", "ci.col"))
def plot_curve(
    ctx: Interpreter,
    x: List,
    add: bool = False,
    reuse_auc: bool = True,
    axes: bool = True,
    *,
    dots: Dots,
    ci: bool = False,
) -> List:
    del ci  # the interval of an area is not drawn, and there is no other kind here
    curve, canvas, names = Fields(x), current_canvas(ctx), [x.replace(".", "_") for x in _PARTS]
    pars = options(ctx, dots, also=[*names, "type"], framed=True, noted=["ci.type", "ci.col"])
    pars |= {"add": add, "axes": axes}
    parts, rates = {name: pars.pop(name) for name in names if name in pars}, _rates(curve)
    with canvas.restoring():
        if "mar" in parts:
            set_parameter(canvas, "mar", parts["mar"])
        frame = roc_frame(canvas, unit_of(curve), rates, with_defaults(pars, type="l"), parts)
        with frame as marks:
            trace(canvas, *rates, **marks)
        chosen = parts.get("print_thres")
        if chosen and as_character(chosen).to_list() not in ([], ["FALSE"], ["no"]):
            _mark_thresholds(ctx, canvas, curve, chosen, part_of(parts, "print_thres"))
        if is_true(parts.get("print_auc")):
            area = curve["auc"] if reuse_auc and len(curve["auc"]) else ctx.call("auc.roc", x)
            _write_area(ctx, canvas, curve, area, part_of(parts, "print_auc", col=marks.get("col")))
    return x


def _formats(curve: Fields) -> tuple[str, str]:
    """Of a threshold and of a rate."""
    return ("%.1f", "%.1f%%") if unit_of(curve) > 1 else ("%.3f", "%.3f")


def _mark_thresholds(
    ctx: Context, canvas: Canvas, curve: Fields, chosen: RValue, look: dict[str, Any]
) -> None:
    how = present(**{f"best.{name}": look.get(f"best_{name}") for name in ("method", "weights")})
    found = Fields(
        ctx.call(
            "pROC::coords", curve.value, "best" if isinstance(chosen, Logical) else chosen, **how
        )
    )
    cuts, across, up = (found[name] for name in ("threshold", "specificity", "sensitivity"))
    cut, rate = _formats(curve)
    labels = _filled(ctx, look.get("pattern") or f"{cut} ({rate}, {rate})", cuts, across, up)
    points(canvas, across, up, **with_defaults(look, pch=20))
    size, adjust = look.get("pattern_cex") or look.get("cex"), look.get("adj") or (-0.05, 1.25)
    text(canvas, across, up, labels, adj=adjust, col=look.get("col"), cex=size, xpd=True)


def _write_area(
    ctx: Context, canvas: Canvas, curve: Fields, area: RValue, look: dict[str, Any]
) -> None:
    rate, ends, middle = _formats(curve)[1], curve.many("ci")[::2], unit_of(curve) / 2
    pattern = look.pop("pattern", f"AUC: {rate}" + f" ({rate}\u2013{rate})" * bool(ends))
    place = look.pop("x", middle), look.pop("y", middle)
    text(
        canvas,
        *place,
        _filled(ctx, pattern, numbers(area), *ends),
        **with_defaults(look, adj=(0, 1)),
    )


def _filled(ctx: Context, pattern: Any, *values: Any) -> RValue:
    """A pattern may leave out the last numbers."""
    count = str(to_value(pattern).to_list()[:1]).replace("%%", "").count("%")  # type: ignore[attr-defined]
    return ctx.call("sprintf", pattern, *values[:count])
