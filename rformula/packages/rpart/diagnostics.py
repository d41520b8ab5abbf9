"""``rsq.rpart`` and ``meanvar``."""

from typing import Any

from rformula.models.rpart.fit import RpartFit
from rformula.models.rpart.tree import TABLE_COLUMNS
from rformula.packages.graphics.arguments import Value, call_with
from rformula.runtime.arguments import Dots
from rformula.runtime.interpreter import Interpreter
from rformula.runtime.registry import r_function
from rformula.values import Context, RError, RValue, unwrap


@r_function("rsq.rpart", visibility="invisible")
def explained_plots(ctx: Context, x: RValue) -> None:
    """Print the table of complexities, and plot R squared and the error by the number of splits."""
    fit = unwrap(x, RpartFit)
    if fit.tree.table.shape[1] < len(TABLE_COLUMNS):
        raise RError("'cptable' does not contain cross-validation results")
    ctx.call("printcp", x)
    if fit.classes is not None:
        ctx.warn("may not be applicable for this method")
    _, splits, apparent, errors, spreads = fit.tree.table.T.copy()
    style = {"type": "o", "xlab": "Number of Splits"}
    ctx.call("plot", splits, 1 - apparent, ylab="R-square", ylim=[0.0, 1.0], **style)
    ctx.call("lines", splits, 1 - errors, type="o", lty=2)
    ctx.call("legend", "topleft", legend=["Apparent", "X Relative"], lty=[1, 2])
    low, high = errors - spreads, errors + spreads
    limits = [low.min() - 0.1, high.max() + 0.1]
    ctx.call("plot", splits, errors, ylab="X Relative Error", ylim=limits, **style)
    ctx.call("segments", splits, low, splits, high)


@r_function("meanvar", visibility="invisible")
def leaf_plot(
    ctx: Interpreter, tree: RpartFit, xlab: Value = None, ylab: Value = None, *, dots: Dots
) -> dict[str, Any]:  # fmt: skip
    """The leaves' variances against their means."""
    if tree.classes is not None:
        raise RError("Plot not useful for classification or poisson trees")
    leaves = tree.tree.nodes[~tree.tree.is_inner]
    means, variances = leaves["value"].copy(), leaves["risk"] / leaves["size"]
    labels = list(map(str, leaves["number"]))
    titles = {"xlab": xlab or "ave(y)", "ylab": ylab or "ave(deviance)"}
    call_with(ctx, "plot", means, variances, dots=dots, type="n", **titles)
    ctx.call("text", means, variances, labels)
    return {"x": means, "y": variances, "label": labels}
