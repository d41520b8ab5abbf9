"""Columns as variables: ``with``, ``within``, ``subset`` and ``transform``."""

import numpy as np

from rformula.packages.base.frame_construction import build_frame
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import CallSite, LazyDots, no_method, r_function
from rformula.values import (
    MISSING,
    NULL,
    Character,
    Context,
    Double,
    Environment,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_list,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import column_names, is_frame, row_count

_FRAME_OPTIONS = {"row.names", "check.rows", "check.names", "fix.empty.names", "stringsAsFactors"}


def column_scope(data: RValue, parent: Environment) -> Environment:
    """An environment in which the columns are variables; the first of a name wins."""
    if isinstance(data, Environment):
        return data
    if isinstance(data, Integer | Double) and len(data) == 1:
        raise UnsupportedError("rformula takes no number of a call in place of the data")
    if not isinstance(data, List) and data is not NULL:
        kind = (
            "numeric 'envir' arg not of length one"
            if data.type_name in ("double", "integer")
            else None
        )
        raise RError(
            kind or f"invalid 'envir' argument of type '{data.type_name}'",
            hint="The data should be a data frame or a list.",
        )
    return Environment(parent, {name: x for name, x in reversed(as_list(data).items()) if name})


@r_function("with", generic=True, visibility="keep")
def with_(ctx: Context, site: CallSite, data: RValue, expr: Promise, _: Unread) -> RValue:
    """Evaluate an expression with the columns of the data as variables."""
    return ctx.evaluate(expr.expr, column_scope(data, site.env))


@r_function("within", generic=True, lacks=["keepAttrs"])
@r_function("within.data.frame")
def within(ctx: Context, site: CallSite, data: RValue, expr: Promise, _: Unread) -> RValue:
    """The data with the changes that an expression makes to its columns."""
    if not isinstance(data, List):
        raise no_method("within", data)
    scope = column_scope(data, site.env)
    ctx.evaluate(expr.expr, scope)
    old = column_names(data)
    if is_frame(data) and len(set(old)) < len(old):
        raise RError("duplicate subscripts for columns")
    # R lists the new variables last first.
    names = [
        *(name for name in old if name),
        *(n for n in reversed(scope.bindings) if n not in old),
    ]
    kept = {name: value for name in names if (value := scope.get(name)) is not None}
    if is_frame(data):
        kept = {name: value for name, value in kept.items() if value is not NULL}
    result: RValue = data
    if kept:
        result = ctx.call("[<-", result, Character.of(kept), value=List.named(kept))
    removed = Character.of([name for name in old if name and name not in kept])
    return ctx.call("[<-", result, removed, value=NULL) if len(removed) else result


def _kept(condition: RValue) -> Logical:
    if not isinstance(condition, Logical):
        raise RError("'subset' must be logical")
    return Logical.from_mask(condition.is_true())


def selected_columns(
    ctx: Context, select: Promise | None, names: list[str], env: Environment
) -> RValue:
    """In ``select`` a column's name stands for its position."""
    if select is None:
        return Logical.from_mask(np.ones(len(names), bool))
    places = List.of([Integer.of([place + 1]) for place in range(len(names))], names)
    return ctx.evaluate(select.expr, column_scope(places, env))


@r_function("subset", generic=True)
@r_function("subset.data.frame", "subset.matrix")
def subset(
    ctx: Context,
    site: CallSite,
    x: RValue,
    subset: Promise | None = None,
    select: Promise | None = None,
    drop: bool = False,
    *,
    _: Unread,
) -> RValue:
    """The elements or rows where a condition is TRUE, and the columns of ``select``."""
    if is_frame(x):
        scope = column_scope(x, site.env)
        everything = Logical.from_mask(np.ones(row_count(x), bool))
        rows = _kept(ctx.evaluate(subset.expr, scope)) if subset else everything
        return ctx.call(
            "[", x, rows, selected_columns(ctx, select, column_names(x), site.env), drop=drop
        )
    if isinstance(x, Vector) and len(dim := x.dim or ()) == 2:
        labels = dimnames_of(x)[1]
        columns = selected_columns(
            ctx, select, labels.to_list() if labels else [""] * dim[1], site.env
        )
        return ctx.call("[", x, _kept(subset.force()) if subset else True, columns, drop=drop)
    if subset is None:
        raise RError('argument "subset" is missing, with no default')
    return ctx.call("[", x, _kept(subset.force()))


@r_function("transform", generic=True, rename={"data": "_data"})
@r_function("transform.data.frame", rename={"data": "_data"})
def transform(ctx: Context, site: CallSite, data: Promise, dots: LazyDots) -> RValue:
    """Replace and add columns, all computed from the columns as they were."""
    frame = data.force()
    if not is_frame(frame):
        frame = build_frame(ctx, [(None, Symbol("_data"), frame)], check_names=False)
    if empty := [place for place, promise in enumerate(dots, 1) if promise.expr is MISSING]:
        raise RError(f"argument {empty[0]} is empty")
    scope, names = column_scope(frame, site.env), column_names(frame)
    values = [(name, ctx.evaluate(promise.expr, scope)) for name, promise in dots.items()]
    result: RValue = frame
    if replaced := {name: value for name, value in values if name and name in names}:
        result = ctx.call("[<-", frame, Character.of(replaced), value=List.named(replaced))
    # R drops the unnamed arguments only when none has a name.
    added = [(name, x, x) for name, x in values if name not in names and any(dots.names)]
    if not _FRAME_OPTIONS.isdisjoint(dots.names):
        named = {name: value for name, _, value in added if name}
        return ctx.call("data.frame", result, **{"check.names": False, **named})
    return build_frame(ctx, [(None, NULL, result), *added], check_names=False) if added else result
