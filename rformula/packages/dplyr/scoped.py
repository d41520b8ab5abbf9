"""The older verbs that work on many columns: mutate_if, summarise_at, select_all."""

import itertools

import numpy as np

from rformula.packages.dplyr.arguments import data_of
from rformula.packages.dplyr.columns import names_through, renamed
from rformula.packages.dplyr.computing import transmuted
from rformula.packages.dplyr.rows import arranged
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.runtime.conversion import first_of
from rformula.syntax.deparser import deparse_line
from rformula.tidy.computing import matching_rows, mutate_columns
from rformula.tidy.quosures import Named, Quosure, as_function, capture, capture_all
from rformula.tidy.selection import matching_columns, select_columns, selected_names
from rformula.tidy.verbs import mask_for, summarised, with_computed, with_selection
from rformula.values import (
    NULL,
    Call,
    Character,
    Closure,
    Context,
    Function,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
    as_list,
)
from rformula.values.frames import column_names, row_count, with_columns
from rformula.values.frames.tibbles import (
    group_by,
    group_names,
    regrouped,
    slice_rows,
    with_grouping,
)


@r_function("funs")
def funs(ctx: Context, dots: LazyDots) -> List:
    """Functions given by name, or as calls in which ``.`` is the column."""
    functions, labels = [], []
    for name, (expr, env) in capture_all(ctx, dots.items()):
        if not isinstance(expr, Call):
            expr = Call(Symbol(first_of(as_character(expr), "...")), [Symbol(".")])
        functions.append(as_function(ctx, Call.to("~", expr), env))
        labels.append(name or "")
    return List.of(functions, labels)


@r_function("all_vars", "any_vars")
def vars_predicate(ctx: Context, site: CallSite, expr: Promise) -> RValue:
    code, env = capture(ctx, expr)
    return as_function(ctx, Call.to("~", code), env).with_attr("class", Character.of([site.name]))


def _default_label(value: RValue, function: Function) -> str:
    """A lambda goes by the function that it calls; any other function is "fn"."""
    if isinstance(value, Character):
        return str(value.data[0])
    is_lambda = (
        isinstance(function, Closure) and ".x" in function.formals and "." in function.formals
    )
    return (
        deparse_line(function.body.function)
        if is_lambda and isinstance(function, Closure) and isinstance(function.body, Call)
        else "fn"
    )


def _applications(
    ctx: Context,
    site: CallSite,
    columns: list[tuple[str, str]],
    functions: RValue,
    dots: LazyDots,
) -> Named:
    """A named call for each function on each column."""
    items = as_list(functions).items() if isinstance(functions, Vector) else [("", functions)]
    callables = [as_function(ctx, item, site.env) for _, item in items]
    labels = [
        name or _default_label(item, f) for (name, item), f in zip(items, callables, strict=True)
    ]
    if labels.count("fn") > 1:
        numbers = itertools.count(1)
        labels = [f"fn{next(numbers)}" if label == "fn" else label for label in labels]
    extra = capture_all(ctx, dots.items())
    arguments: Named = []
    for label, function in zip(labels, callables, strict=True):
        for old, new in columns:
            if len(items) == 1 and not items[0][0]:
                name = new
            else:
                name = label if len(columns) == 1 and old == new else f"{new}_{label}"
            call = Call(
                function,
                [Symbol(old), *(x.as_r() for _, x in extra)],
                [None, *(x for x, _ in extra)],
            )
            arguments.append((name, Quosure(call, site.env)))
    return arguments


def _scoped(
    ctx: Context,
    site: CallSite,
    frame: List,
    columns: list[tuple[str, str]],
    functions: RValue,
    dots: LazyDots,
) -> List:
    verb = site.name.rsplit("_", 1)[0]
    names = [old for old, _ in columns]
    if verb in ("select", "rename"):
        if isinstance(functions, List):
            functions = functions.element(0) if len(functions) else NULL
        if functions is not NULL:
            columns = list(
                names_through(ctx, as_function(ctx, functions, site.env), names, dots).items()
            )
        return (
            with_selection(ctx, frame, columns)
            if verb == "select"
            else renamed(ctx, frame, dict(columns))
        )
    if verb in ("mutate", "transmute", "summarise", "summarize"):
        columns = [pair for pair in columns if pair[0] not in group_names(frame)]
    if functions is NULL:
        arguments: Named = [(new, Quosure(Symbol(old), site.env)) for old, new in columns]
    else:
        arguments = _applications(ctx, site, columns, functions, dots)
    return _run(ctx, verb, frame, arguments, functions)


def _run(ctx: Context, verb: str, frame: List, arguments: Named, functions: RValue) -> List:
    if verb == "transmute":
        return transmuted(ctx, frame, arguments)
    if verb == "arrange":
        return arranged(ctx, frame, arguments)
    if verb == "group_by":
        computed, names = with_computed(ctx, frame, arguments)
        return with_grouping(computed, group_by(computed, names))
    mask = mask_for(ctx, frame)
    if verb == "filter":
        flags = [matching_rows(mask, [(None, quosure)]) for _, quosure in arguments]
        kept = (np.any if functions.inherits("any_vars") else np.all)(flags, axis=0)
        return slice_rows(frame, np.flatnonzero(np.broadcast_to(kept, row_count(frame))))
    if verb == "mutate":
        mutate_columns(mask, arguments)
        return regrouped(with_columns(frame, mask.columns))
    return summarised(mask, arguments)


@r_function(
    "mutate_all",
    "transmute_all",
    "summarise_all",
    "summarize_all",
    "select_all",
    "rename_all",
    "filter_all",
    "arrange_all",
    "group_by_all",
    snake_case=True,
)
def on_all(
    ctx: Context, site: CallSite, _tbl: RValue, _funs: RValue = NULL, *, dots: LazyDots
) -> List:
    frame = data_of(site, _tbl)
    return _scoped(ctx, site, frame, [(name, name) for name in column_names(frame)], _funs, dots)


@r_function(
    "mutate_if",
    "transmute_if",
    "summarise_if",
    "summarize_if",
    "select_if",
    "rename_if",
    "filter_if",
    "arrange_if",
    "group_by_if",
    snake_case=True,
)
def on_matching(
    ctx: Context,
    site: CallSite,
    _tbl: RValue,
    _predicate: RValue,
    _funs: RValue = NULL,
    *,
    dots: LazyDots,
) -> List:
    frame = data_of(site, _tbl)
    if isinstance(_predicate, Logical):
        if len(_predicate) != len(frame):
            raise RError(f"`.p` must have the same size as the number of variables, {len(frame)}.")
        places = np.flatnonzero(_predicate.is_true()).tolist()
    else:
        test = _predicate.element(0) if isinstance(_predicate, List) else _predicate
        places = matching_columns(ctx, frame, as_function(ctx, test, site.env))
    names = column_names(frame)
    return _scoped(
        ctx,
        site,
        frame,
        [(names[place], names[place]) for place in places],
        _funs,
        dots,
    )


@r_function(
    "mutate_at",
    "transmute_at",
    "summarise_at",
    "summarize_at",
    "select_at",
    "rename_at",
    "filter_at",
    "arrange_at",
    "group_by_at",
    snake_case=True,
)
def on_chosen(
    ctx: Context,
    site: CallSite,
    _tbl: RValue,
    _vars: RValue,
    _funs: RValue = NULL,
    *,
    dots: LazyDots,
) -> List:
    frame = data_of(site, _tbl)
    offered = frame
    if site.name.startswith("summari") and isinstance(
        _vars, Number
    ):  # these count without the groups
        offered = with_columns(frame, [x for x in frame.items() if x[0] not in group_names(frame)])
    return _scoped(
        ctx,
        site,
        frame,
        select_columns(ctx, offered, [(None, Quosure(_vars, site.env))]),
        _funs,
        dots,
    )


@r_function("summarise_each", "summarize_each", "mutate_each")
def on_each(ctx: Context, site: CallSite, tbl: RValue, funs: RValue, dots: LazyDots) -> List:
    frame = data_of(site, tbl)
    names = selected_names(ctx, frame, *dots) if len(dots) else column_names(frame)
    return _scoped(ctx, site, frame, [(name, name) for name in names], funs, LazyDots([], ()))
