"""``featurePlot``."""

from typing import Any, Literal

from rformula.packages.caret.plots import named_only
from rformula.packages.graphics.arguments import numeric_matrix
from rformula.packages.lattice.objects import stacked, trellis
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import List, RError, RValue, Vector
from rformula.values.factors import is_factor

_FOR_CLASSES = {"strip": "stripplot", "box": "bwplot", "density": "densityplot"}


@r_function("featurePlot")
def feature_plot(
    ctx: Interpreter,
    x: RValue,
    y: Vector,
    plot: Literal["strip", "box", "density", "pairs", "ellipse", "scatter"] | None = None,
    labels: list[str] | None = None,
    *,
    dots: Dots,
) -> List | None:
    """Each predictor against the outcome. As in R, a plot that does not suit it gives NULL."""
    frame: Any = ctx.call("as.data.frame", x)
    given, has_classes = named_only(ctx, dots), is_factor(y)
    if labels and len(labels) != 2:
        raise RError("'labels' must be two strings")
    if len(table := numeric_matrix(ctx, frame)) != len(y):
        raise RError(f"arguments imply differing number of rows: {len(table)}, {len(y)}")
    if plot == "pairs" and not has_classes:
        return trellis("splom", ctx.call("cbind", frame, y=y), given=given)
    if plot in ("pairs", "ellipse") and has_classes:
        return trellis("splom", frame, groups=y, given=given, ellipse=plot == "ellipse" or None)
    values, features = stacked(
        dict(zip(frame.names or map(str, range(1, len(frame) + 1)), table.T, strict=True))
    )
    outcome, by = ctx.call("rep", y, len(frame)), {"feature": features}
    titles: dict[str, Any] = dict(zip(("xlab", "ylab"), labels or ["Feature", ""], strict=True))
    if not has_classes:
        return (
            trellis("xyplot", values, outcome, by, given=given, scales={"x": "free"}, **titles)
            if plot in (None, "scatter")
            else None
        )
    if plot == "density":
        return trellis("densityplot", values, None, by, outcome, given, **titles)
    kind = _FOR_CLASSES.get(plot or "strip")
    return trellis(kind, outcome, values, by, given=given, **titles) if kind else None
