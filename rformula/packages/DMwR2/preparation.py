"""What DMwR2 took over from DMwR."""

from rformula.packages.DMwR import scaling
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, r_function
from rformula.values import Call, Context, List, RValue


@r_function("centralValue", "centralImputation", "manyNAs", "knnImputation", "SoftMax")
def as_in_dmwr(interpreter: Interpreter, site: CallSite, dots: LazyDots) -> RValue:
    """The same as DMwR's function of this name."""
    function = interpreter.find_function(f"DMwR::{site.name}", site.env)
    return interpreter.apply(function, site.call, dots.values, dots.names, site.env)


@r_function("kNN")
def scaled_neighbours(
    ctx: Context, form: Call, train: List, test: List, stand: bool = True,
    stand_stats: List | None = None, *, dots: Dots,
) -> RValue:  # fmt: skip
    """``knn`` on all columns but the response, standardised by the training rows."""
    return scaling.scaled_neighbours(ctx, form, train, test, stand, stand_stats, dots=dots)
