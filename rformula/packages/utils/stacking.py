"""``stack`` and ``unstack``: columns to one long column with a label, and back."""

import numpy as np

from rformula.packages.base.frame_scopes import column_scope, selected_columns
from rformula.packages.base.type_tests import is_vector
from rformula.runtime.binding import CallSite, r_function
from rformula.values import Call, Character, Context, List, Promise, RError, RValue
from rformula.values.combination import combine
from rformula.values.dispatching import items_of
from rformula.values.factors import drop_unused_levels
from rformula.values.frames import column_names, is_frame, make_frame
from rformula.values.frames.construction import factor_in_order


@r_function("stack.data.frame")
def stack_columns(
    ctx: Context, site: CallSite, x: List, select: Promise | None = None, drop: bool = False
) -> List:
    if select is None:
        return stack(ctx, x, drop)
    chosen = selected_columns(ctx, select, column_names(x), site.env)
    return stack(ctx, ctx.call("[", x, chosen), drop)


@r_function("stack", generic=True)
def stack(ctx: Context, x: RValue, drop: bool = False) -> List:
    """All plain elements in one column, ``values``, beside their names in ``ind``."""
    elements = items_of(ctx, x)
    items = elements.items()
    kept = [(name, item) for name, item in items if is_vector(item)]
    if not kept:
        raise RError(
            "no vector columns were selected"
            if is_frame(x)
            else "at least one vector element is required"
        )
    if elements.names is None:
        count = sum(len(item) for _, item in kept)
        raise RError(f"arguments imply differing number of rows: {count}, 0")
    if len(kept) < len(items):
        ctx.warn(f"non-vector {'columns' if is_frame(x) else 'elements'} will be ignored")
    places = np.repeat(np.arange(len(kept)), [len(item) for _, item in kept])
    labels = factor_in_order(Character.of([name for name, _ in kept]), places)
    values = combine([item for _, item in kept], recursive=True, use_names=False)
    return make_frame({"values": values, "ind": drop_unused_levels(labels) if drop else labels})


@r_function("unstack", generic=True)
def unstack(ctx: Context, site: CallSite, x: RValue, form: Call | None = None) -> RValue:
    """The left side of a formula split by its right side: a frame if the groups are equal."""
    if form is None and not is_frame(x):
        raise RError('argument "form" is missing, with no default')
    formula = form or ctx.call("formula", x)
    if not isinstance(formula, Call) or len(formula.args) != 2:
        raise RError("'form' must be a two-sided formula")
    scope = column_scope(items_of(ctx, x), site.env)
    values, labels = (ctx.evaluate(side, scope) for side in formula.args)
    res = ctx.call("c", ctx.call("tapply", values, labels, "as.vector"))
    if not isinstance(res, List):  # one value in each group
        return ctx.call("data.frame", res=res)
    return ctx.call("as.data.frame", res) if len(set(map(len, res.data))) == 1 else res
