"""``featurePlot``, in base graphics."""

from typing import Literal

import numpy as np

from rformula.models.predictors import Predictors
from rformula.packages.caret.plots import COLOURS, drawing, panels
from rformula.packages.graphics.arguments import call_with
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import (
    Double,
    RError,
    RValue,
    Vector,
    as_double,
    as_list,
)
from rformula.values.factors import codes_of, is_factor, levels_of
from rformula.values.list_fields import Fields


@r_function("featurePlot", visibility="invisible")
def feature_plot(
    interpreter: Interpreter,
    x: RValue,
    y: Vector,
    plot: Literal["strip", "box", "density", "pairs", "scatter"] = "strip",
    labels: list[str] | None = None,
    *,
    dots: Dots,
    type: list[str] | None = None,
    adjust: float = 1,
    col_line: RValue | None = None,
) -> None:
    """Each predictor against the outcome."""
    data, dots, call = Predictors.of(interpreter, x), drawing(interpreter, dots), interpreter.call
    if labels and len(labels) != 2:
        raise RError("'labels' must be two strings")
    (across, up), levels = labels or ["Feature", ""], levels_of(y)
    colours = np.resize(COLOURS, max(len(levels), 1))
    if plot == "pairs":
        frame = x if is_factor(y) else call("cbind", call("as.data.frame", x), y=y)
        call_with(
            interpreter,
            "pairs",
            frame,
            dots=dots,
            col=colours[codes_of(y)] if is_factor(y) else colours,
        )
        return
    with panels(interpreter, len(data.columns)):
        for name, column in zip(
            data.names or map(str, range(1, len(data.columns) + 1)),
            map(Double, data.numbers().T),
            strict=True,
        ):
            titles = {"main": name, "xlab": across, "ylab": up}
            if not is_factor(y):
                call_with(interpreter, "plot.default", column, y, dots=dots, col=colours, **titles)
                if "smooth" in (type or ()):
                    call("lines", call("lowess", column, y), col=col_line or colours)
                if "r" in (type or ()):
                    call(
                        "abline",
                        *np.polyfit(column.data, as_double(y).data, 1)[::-1],
                        col=col_line or colours,
                    )
                if "g" in (type or ()):
                    call("grid")
            elif plot == "density":
                curves = [
                    Fields(call("density", part, adjust=adjust, **{"na.rm": True}))
                    for part in as_list(call("split", column, y)).data
                ]
                grids = (
                    call("do.call", "cbind", [curve[axis] for curve in curves]) for axis in "xy"
                )
                call_with(
                    interpreter,
                    "matplot",
                    *grids,
                    dots=dots,
                    type="l",
                    lty=1,
                    col=colours,
                    **titles,
                )
                call("legend", "topright", legend=levels, col=colours, lty=1, bty="n", cex=0.8)
            elif plot == "box":
                call_with(
                    interpreter,
                    "boxplot",
                    call("split", column, y),
                    dots=dots,
                    border=colours,
                    col="white",
                    **titles,
                )
            else:
                call_with(
                    interpreter,
                    "stripchart",
                    call("split", column, y),
                    dots=dots,
                    vertical=True,
                    pch=1,
                    col=colours,
                    **titles,
                )
