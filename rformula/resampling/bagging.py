"""caret's ``bag``: one of the user's models, on a bootstrap sample of the rows."""

from collections.abc import Callable
from string import ascii_lowercase

import numpy as np

from rformula.values import (
    NULL,
    Array,
    Context,
    Integer,
    RValue,
    as_integer,
    as_logical,
)
from rformula.values.factors import as_factor, codes_of, is_factor, levels_of
from rformula.values.list_fields import Fields


def is_set(control: RValue, name: str) -> bool:
    return as_logical(Fields(control)[name]).to_list() == [True]


def _balanced(ctx: Context, y: RValue) -> Integer:
    """R's `sample` takes a class's lone row n to mean 1:n, and so does this."""
    classes = as_factor(y)
    groups = [np.flatnonzero(codes_of(classes) == k) + 1 for k in range(len(levels_of(classes)))]
    least = min(map(len, groups))
    drawn = [as_integer(ctx.call("sample", Integer.of(rows), least)).data for rows in groups]
    return Integer.of(np.concatenate(drawn))


def _out_of_bag(ctx: Context, predicted: RValue, observed: RValue) -> RValue:
    if predicted.attr("dim") is None and not predicted.inherits("data.frame"):
        table = ctx.call("data.frame", pred=predicted, obs=observed)
    else:
        table = ctx.call("[[<-", ctx.call("as.data.frame", predicted), "obs", value=observed)
        if is_factor(observed) and Fields(table)["pred"] is NULL:
            levels = ctx.call("levels", observed)
            best = ctx.call("max.col", ctx.call("as.matrix", ctx.call("[", table, levels)), "first")
            winners = ctx.call("factor", ctx.call("[", levels, best), levels=levels)
            table = ctx.call("[[<-", table, "pred", value=winners)
    key = "".join(ascii_lowercase[place] for place in ctx.random.indices(26, 10))
    return ctx.call("[[<-", table, "key", value=key)


def bag_member(
    ctx: Context,
    x: RValue,
    y: RValue,
    rows: Array,
    size: RValue,
    control: RValue,
    fit: Callable[..., RValue],
) -> dict[str, RValue]:
    taken, left = Integer.of(rows + 1), Integer.of(-rows - 1)
    part, outcome = ctx.call("[", x, taken, True, drop=False), ctx.call("[", y, taken)
    columns: RValue = NULL
    if size is not NULL:
        width = ctx.call("ncol", x)
        columns = ctx.call("sample", width, ctx.call("ceiling", ctx.call("min", size, width)))
        part = ctx.call("[", part, True, columns, drop=False)
    if is_set(control, "downSample"):
        kept = _balanced(ctx, outcome)
        part, outcome = ctx.call("[", part, kept, True, drop=False), ctx.call("[", outcome, kept)
    model = fit(part, outcome)
    oob: RValue = NULL
    if is_set(control, "oob"):
        # With vars = NULL, R too hands over no columns at all.
        unseen = ctx.call("[", x, left, columns, drop=False)
        predicted = ctx.call(Fields(control)["predict"], model, unseen)
        oob = _out_of_bag(ctx, predicted, ctx.call("[", y, left))
    return {"fit": model, "vars": columns, "oob": oob}
