"""Drawing ROC curves, with specificity falling from left to right."""

from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import call_with
from rformula.packages.pROC.curves import unit_of
from rformula.runtime.binding import Dots, Interpreter, r_function, unsupported_argument
from rformula.values import Character, Context, Double, List, Logical, RValue, as_double
from rformula.values.list_fields import Fields

_CURVE_ARGUMENTS = ("levels", "percent", "direction", "quiet", "ci", "data")


@r_function("plot.roc", generic=True, visibility="invisible")
def plot_data(interpreter: Interpreter, x: RValue, *, dots: Dots) -> RValue:
    """Draw a ROC curve, or build one from a response and a predictor and draw that."""
    drawing = {k: v for k, v in dots.named.items() if k not in (*_CURVE_ARGUMENTS, "predictor")}
    if not x.inherits("roc"):
        x = interpreter.call(
            "pROC::roc",
            x,
            *dots.unnamed,
            **{k: v for k, v in dots.named.items() if k not in drawing},
        )
    return interpreter.call("plot.roc.roc", x, **drawing)


@r_function("lines.roc", visibility="invisible")
def curve_lines(interpreter: Interpreter, x: List, dots: Dots) -> List:
    call_with(
        interpreter,
        "lines",
        Fields(x)["specificities"],
        Fields(x)["sensitivities"],
        dots=dots,
        lwd=2.0,
    )
    return x


@r_function("plot.roc.roc", visibility="invisible")
def plot_curve(
    interpreter: Interpreter,
    x: List,
    add: bool = False,
    *,
    dots: Dots,
    legacy_axes: bool = False,
    axes: bool = True,
    identity: bool | None = None,
    identity_col: str = "darkgrey",
    identity_lty: RValue | None = None,
    identity_lwd: float = 1,
    grid: RValue | None = None,
    grid_col: RValue | None = None,
    auc_polygon: bool = False,
    auc_polygon_col: str = "gainsboro",
    max_auc_polygon: bool = False,
    print_auc: bool = False,
    print_auc_x: float | None = None,
    print_auc_y: float | None = None,
    print_auc_col: RValue | None = None,
    print_auc_cex: float = 1,
    print_thres: RValue | None = None,
    print_thres_col: str = "black",
    print_thres_cex: float = 1,
) -> List:
    curve, call = Fields(x), interpreter.call
    unit, sp, se = unit_of(curve), curve["specificities"].data, curve["sensitivities"].data
    mark, decimals, ticks = (
        ("%", 1, np.linspace(0, unit, 6)) if unit > 1 else ("", 3, np.linspace(0, 1, 6))
    )
    framing = {
        k: v
        for k, v in dots.named.items()
        if k in ("xlim", "ylim", "xlab", "ylab", "main", "sub", "asp")
    }
    line = {k: v for k, v in dots.named.items() if k not in framing}
    if not add:
        suffix = " (%)" * (unit > 1)
        labels: dict[str, Any] = {
            "xlab": f"{unit:g} - " * legacy_axes + f"Specificity{suffix}",
            "ylab": f"Sensitivity{suffix}",
        }
        call(
            "plot.default",
            sp,
            se,
            type="n",
            axes=False,
            **({"xlim": [unit, 0], "ylim": [0, unit], "asp": 1.0} | labels | framing),
        )
        if axes:
            call("box")
            call(
                "axis",
                1,
                at=ticks,
                labels=call("format", ticks[::-1].copy() if legacy_axes else ticks),
            )
            call("axis", 2, at=ticks)
    if max_auc_polygon:
        call("rect", 0.0, 0.0, unit, unit, col="#EEEEEE")
    if grid is not None and (step := as_double(grid).data[0]):
        places = np.arange(0, unit * 1.001, unit / 10 if isinstance(grid, Logical) else step)
        call("abline", h=places, v=places, lty=3, col=grid_col or "#DDDDDD")
    if auc_polygon:
        call("polygon", np.append(sp, 0), np.append(se, 0), col=auc_polygon_col)
    if not add if identity is None else identity:
        call("abline", unit, -1.0, col=identity_col, lty=identity_lty or 1, lwd=identity_lwd)
    curve_lines(interpreter, x, Dots([*line.values()], tuple(line)))
    if print_thres is not None and not (
        isinstance(print_thres, Logical) and not print_thres.data[0]
    ):
        points = Fields(
            call(
                "pROC::coords",
                x,
                Character.of(["best"]) if isinstance(print_thres, Logical) else print_thres,
            )
        )
        cuts, across, up = (
            points[name].data for name in ("threshold", "specificity", "sensitivity")
        )
        texts = [
            f"{t:.{decimals}f} ({a:.{decimals}f}{mark}, {b:.{decimals}f}{mark})"
            for t, a, b in zip(cuts, across, up, strict=True)
        ]
        call("points", across, up, pch=20, col=print_thres_col)
        call("text", across, up, texts, adj=[-0.05, 1.25], col=print_thres_col, cex=print_thres_cex)
    if print_auc:
        area = as_double(curve["auc"] if len(curve["auc"]) else call("auc.roc", x)).data[0]
        text = f"AUC: {area:.{decimals}f}{mark}"
        if len(ends := curve.many("ci")):
            text += f" ({ends[0]:.{decimals}f}{mark}\u2013{ends[2]:.{decimals}f}{mark})"
        place = (unit / 2 if given is None else given for given in (print_auc_x, print_auc_y))
        call(
            "text",
            *place,
            text,
            adj=[0.0, 1.0],
            cex=print_auc_cex,
            col=print_auc_col or line.get("col") or "black",
        )
    return x


@r_function("ggroc")
def ggplot_curve(ctx: Context, data: List, *, dots: Dots, legacy_axes: bool = False) -> RValue:
    """One ROC curve as a ggplot; further arguments style its line."""
    from rformula.packages.caret.plots import layered

    if not data.inherits("roc"):
        raise unsupported_argument("ggroc", "data", "a list of curves")
    curve = Fields(data)
    sp, se = (curve[name].data[::-1].copy() for name in ("specificities", "sensitivities"))
    name, across = ("1-specificity", unit_of(curve) - sp) if legacy_axes else ("specificity", sp)
    layers = [ctx.call("geom_path", *dots.unnamed, **dots.named)]
    layers += [] if legacy_axes else [ctx.call("scale_x_reverse")]
    return layered(ctx, {name: Double(across), "sensitivity": Double(se)}, *layers)
