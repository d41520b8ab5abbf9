"""Imputation from the leaves of a tree (Doove, van Buuren and Dusseldorp, 2014)."""

import numpy as np

from rformula.models.rpart.fit import RpartFit
from rformula.values import Array, Call, Context, Double, List, RValue, Symbol, as_double, unwrap
from rformula.values.factors import make_factor
from rformula.values.frames import make_frame


def _frame(x: Array, **others: RValue) -> List:
    columns = x.T.copy() if x.shape[1] else np.ones((1, len(x)))
    return make_frame({f"x{k}": Double(column) for k, column in enumerate(columns)} | others)


def leaf_donors(ctx: Context, y: Array, x: Array, wanted: Array, is_factor: bool) -> Array:
    """For each wanted row, an observed value at random from those in its leaf."""
    seen, codes = np.unique(y, return_inverse=True)
    if is_factor and len(seen) == 1:
        return np.full(len(wanted), y[0])
    target = make_factor(codes, map(str, range(len(seen)))) if is_factor else Double(y)
    formula = ctx.evaluate(Call.to("~", Symbol("y"), Symbol(".")), ctx.global_env)
    tree = ctx.call("rpart", formula, data=_frame(x, y=target), minbucket=5, cp=1e-4)
    if is_factor:
        shares = as_double(ctx.call("predict", tree, _frame(wanted))).shaped()
        drawn = (ctx.call("sample.int", len(seen), 1, prob=row) for row in shares)
        return np.asarray(seen[[int(as_double(one).data[0]) - 1 for one in drawn]])
    fit = unwrap(tree, RpartFit)
    leaves = fit.find_nodes(fit.frame.schema.new_frame(ctx, _frame(wanted))).tolist()
    homes = fit.tree.where
    pools = {leaf: y[homes == leaf] for leaf in set(leaves)}
    return np.array([pools[leaf][ctx.random.indices(len(pools[leaf]), 1)[0]] for leaf in leaves])
