"""What DMwR's and DMwR2's ``rpartXse`` and ``rt.prune`` share."""

import numpy as np

from rformula.models.rpart.fit import RpartFit
from rformula.models.rpart.tree import Tree
from rformula.packages.rpart.fitting import tree_formula, tree_spec
from rformula.packages.rpart.methods import with_changed_fit
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, unsupported_argument
from rformula.runtime.matching import match_arguments
from rformula.runtime.model_calls import fit_model
from rformula.values import Call, Context, Promise, RValue, Symbol, unwrap

_PASSED_ON = (
    "weights", "subset", "na.action", "method", "model", "x", "y", "parms", "control", "cost",
)  # fmt: skip


def fit_by_error(
    interpreter: Interpreter,
    site: CallSite,
    grower: RValue,
    form: RValue | None,
    data: RValue | None,
    se: float | None,
    controls: dict[str, Promise | None],
    verbose: bool,
    dots: LazyDots,
) -> RValue:
    """The fit keeps the inner call of ``grower``, in which an expression passed on is ``..1``."""
    if dots.unnamed:
        raise unsupported_argument("rpartXse", None)
    match = match_arguments([*_PASSED_ON, "..."], dots.names)
    matched = {
        name: place
        for name, place in zip(_PASSED_ON, match.sources, strict=False)
        if place is not None
    }
    extra = {str(dots.names[place]): place for place in match.extra}
    shown = {"formula": Symbol("form"), "data": Symbol("data")} | _as_passed(matched, dots)
    shown |= {name: Symbol(name) for name in controls} | _as_passed(extra, dots)
    arguments = {name: dots.values[place] for name, place in (matched | extra).items()}
    arguments |= {name: argument for name, argument in controls.items() if argument}
    formula, data = tree_formula(interpreter, site, form, data)
    spec = tree_spec(interpreter, "rpartXse", formula, arguments)
    spec = spec if se is None else spec.with_options(se=se)
    tree = fit_model(interpreter, site, spec, data, Call(grower, shown.values(), shown))
    if verbose and tree.inherits("rpart"):
        pruned = unwrap(tree, RpartFit).tree
        _warn_if_too_small(interpreter, pruned.pruned_from or pruned)
    return tree


def _as_passed(places: dict[str, int], dots: LazyDots) -> dict[str, RValue]:
    exprs = {name: dots.values[place].expr for name, place in places.items()}
    return {
        name: Symbol(f"..{places[name] + 1}") if isinstance(expr, Call | Symbol) else expr
        for name, expr in exprs.items()
    }


def _warn_if_too_small(ctx: Context, tree: Tree) -> None:
    errors = tree.table[:, 3:4]
    if errors.size > 1 and np.argmin(errors) == len(errors) - 1:
        ctx.warn("the largest tree has the lowest cross-validated error; try a smaller 'cp'")


def prune_by_error(ctx: Context, tree: RValue, se: float, verbose: bool) -> RValue:
    fit = unwrap(tree, RpartFit)
    if verbose:
        _warn_if_too_small(ctx, fit.tree)
    return with_changed_fit(tree, fit.pruned_by_error(se))
