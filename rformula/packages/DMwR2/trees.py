"""Trees pruned by the standard-error rule."""

from rformula.packages.rpart.one_se import fit_by_error, prune_by_error
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.values import Call, Context, Promise, RValue, Symbol


@r_function("rpartXse")
def rpart_xse(
    interpreter: Interpreter,
    site: CallSite,
    form: RValue | None = None,
    data: RValue | None = None,
    se: float | None = None,
    cp: Promise | None = None,
    minsplit: Promise | None = None,
    verbose: bool = False,
    *,
    dots: LazyDots,
) -> RValue:
    """Grow a deep tree with ``rpart``, and prune it as ``rt.prune`` does."""
    grower = Call.to("::", Symbol("rpart"), Symbol("rpart"))
    controls = {"cp": cp, "minsplit": minsplit}
    return fit_by_error(interpreter, site, grower, form, data, se, controls, verbose, dots)


@r_function("rt.prune")
def rt_prune(ctx: Context, tree: RValue, se: float = 1, verbose: bool = True) -> RValue:
    """The smallest tree whose cross-validated error is within ``se`` errors of the lowest."""
    return prune_by_error(ctx, tree, se, verbose)
