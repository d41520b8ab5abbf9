"""The older verbs that work on many columns: mutate_if, summarise_at, select_all."""

import itertools
from typing import Any

import numpy as np

from rformula.packages.dplyr.arguments import data_of
from rformula.packages.dplyr.columns import names_through, renamed
from rformula.packages.dplyr.reporting import reported
from rformula.runtime.binding import CallSite, LazyDots, Unread, r_function
from rformula.runtime.conversion import first_of
from rformula.syntax.deparser import deparse_line
from rformula.tidy.computing import matching_rows
from rformula.tidy.lambdas import applied_to, as_function, definition_of, is_formula_lambda
from rformula.tidy.messages import must_be, tidy_error
from rformula.tidy.quosures import Named, Quosure, capture, capture_all
from rformula.tidy.selection import matching_columns, select_columns, selected_names
from rformula.tidy.verbs import mask_for, summarised, with_selection
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Context,
    Environment,
    Function,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
    as_list,
)
from rformula.values.frames import column_names, with_columns
from rformula.values.frames.tibbles import group_names, slice_rows

_ORDERING = ("arrange", "group_by", "distinct")
"""These verbs need no function."""
_VERB_OPTIONS = (".add", ".drop", ".by_group", ".locale", ".keep_all")
"""These go to the verb, and the rest of the dots to the functions."""
_FUNS_DEPRECATED = """`funs()` was deprecated in dplyr 0.8.0.
ℹ Please use a list of either functions or lambdas:

# Simple named list: list(mean = mean, median = median)

# Auto named with `tibble::lst()`: tibble::lst(mean, median)

# Using lambdas list(~ mean(., trim = .2), ~ median(., na.rm = TRUE))"""


@r_function("funs", lacks=[".args"])
def funs(ctx: Context, dots: LazyDots) -> List:
    """Functions given by name, or as calls in which ``.`` is the column."""
    ctx.warn(_FUNS_DEPRECATED, NULL)
    functions, labels = [], []
    for name, (expr, env) in capture_all(ctx, dots.items()):
        if not isinstance(expr, Call):
            expr = Call(Symbol(first_of(as_character(expr), "...")), [Symbol(".")])
        function = as_function(ctx, Call.to("~", expr), env)
        functions.append(function.with_attr("class", Character.of(["function"])))
        labels.append(name or "")
    return List.of(functions, labels).with_attr("class", Character.of(["fun_list"]))


@r_function("[.fun_list", "print.fun_list")
def refuse_funs(x: RValue, _: Unread) -> RValue:
    raise UnsupportedError("rformula passes the result of funs() only whole, to a verb")


@r_function("all_vars", "any_vars")
def vars_predicate(ctx: Context, site: CallSite, expr: Promise) -> RValue:
    code, env = capture(ctx, expr)
    return as_function(ctx, Call.to("~", code), env).with_attr("class", Character.of([site.name]))


def _default_label(value: RValue, function: Function) -> str:
    """A lambda goes by the function that it calls; any other function is "fn"."""
    if isinstance(value, Character):
        return str(value.data[0])
    if is_formula_lambda(function):
        return deparse_line(function.body.function) if isinstance(function.body, Call) else "fn"
    return "fn"


def _application(function: Function, column: Symbol, extra: Named, env: Environment) -> Quosure:
    """The code of a formula sees the other columns. That of funs() is rewritten for this one."""
    callee: RValue = function
    if is_formula_lambda(function):
        if function.is_object and not extra and (body := applied_to(function, column)):
            return Quosure(body, function.env)
        callee, env = definition_of(function), function.env
    args, names = [x.as_r() for _, x in extra], [name for name, _ in extra]
    return Quosure(Call(callee, [column, *args], [None, *names]), env)


def _applications(
    ctx: Context, site: CallSite, columns: list[tuple[str, str]], functions: RValue, extra: Named
) -> Named:
    """A named call for each function on each column."""
    if functions.inherits("fun_list") and functions.attr("names") is None:
        raise UnsupportedError("rformula needs the names of the result of funs()")
    items = as_list(functions).items() if isinstance(functions, Vector) else [("", functions)]
    if not all(isinstance(item, Function | Call | Character) for _, item in items):
        raise RError("`.funs` must be a one sided formula, a function, or a function name.")
    callables = [as_function(ctx, item, site.env) for _, item in items]
    labels = [
        name or _default_label(item, f) for (name, item), f in zip(items, callables, strict=True)
    ]
    if labels.count("fn") > 1:
        numbers = itertools.count(1)
        labels = [f"fn{next(numbers)}" if label == "fn" else label for label in labels]
    arguments: Named = []
    for label, function in zip(labels, callables, strict=True):
        for old, new in columns:
            if len(items) == 1 and not items[0][0]:
                name = new
            else:
                name = label if len(columns) == 1 and old == new else f"{new}_{label}"
            arguments.append((name, _application(function, Symbol(old), extra, site.env)))
    return arguments


def _renaming(
    ctx: Context,
    site: CallSite,
    frame: List,
    columns: list[tuple[str, str]],
    functions: RValue,
    dots: LazyDots,
) -> List:
    if isinstance(functions, List):
        functions = functions.element(0) if len(functions) else NULL
    if functions is NULL and site.name.startswith("rename"):
        raise RError("`.funs` must specify a renaming function.")
    if functions is not NULL:
        function = as_function(ctx, functions, site.env)
        columns = list(names_through(ctx, function, [old for old, _ in columns], dots).items())
    if site.name.startswith("select"):
        return with_selection(ctx, frame, columns)
    return renamed(ctx, frame, dict(columns))


def _scoped(
    ctx: Context,
    site: CallSite,
    frame: List,
    columns: list[tuple[str, str]],
    functions: RValue,
    dots: LazyDots,
) -> RValue:
    verb = site.name.rsplit("_", 1)[0]
    if verb in ("select", "rename"):
        return _renaming(ctx, site, frame, columns, functions, dots)
    options: dict[str, Any] = {}
    if verb in _ORDERING:
        options = {name: x for name, x in dots.named.items() if name in _VERB_OPTIONS}
    elif not site.name.endswith("_at"):
        columns = [pair for pair in columns if pair[0] not in group_names(frame)]
    if verb in _ORDERING and (functions is NULL or not len(functions)):
        dots.pass_over(ctx, used=options)
        arguments: Named = [(new, Quosure(Symbol(old), site.env)) for old, new in columns]
    else:
        extra = [pair for pair in dots.items() if pair[0] not in options]
        arguments = _applications(ctx, site, columns, functions, capture_all(ctx, extra))
    if verb.startswith("summari"):
        with reported(mask_for(ctx, frame), "summarise") as mask:
            return summarised(mask, arguments)
    named = {name or "": quosure.as_r() for name, quosure in arguments}
    return ctx.call(f"dplyr::{verb}", frame, **named, **options)


def _all_columns(frame: List) -> list[tuple[str, str]]:
    return [(name, name) for name in column_names(frame)]


def _without_keys(frame: List) -> List:
    return with_columns(frame, [x for x in frame.items() if x[0] not in group_names(frame)])


def _matching(
    ctx: Context, site: CallSite, frame: List, predicate: RValue
) -> list[tuple[str, str]]:
    if site.name.startswith(("mutate", "transmute", "summari")):
        frame = _without_keys(frame)
    if isinstance(predicate, Logical):
        if len(predicate) == len(frame) and predicate.is_na().any():
            raise RError("`.p` must be TRUE or FALSE for each variable.")
        if len(predicate) != len(frame):
            raise tidy_error(
                "`.p` is invalid.",
                "✖ `.p` should have the same size as the number of variables in the tibble.",
                f"ℹ `.p` is size {len(predicate)}.",
                f"ℹ The tibble has {len(frame)} columns, including the grouping variables.",
            )
        places = np.flatnonzero(predicate.is_true()).tolist()
    else:
        test = first_of(predicate, ".predicate") if isinstance(predicate, List) else predicate
        places = matching_columns(ctx, frame, as_function(ctx, test, site.env))
    columns = _all_columns(frame)
    return [columns[place] for place in places]


def _chosen(ctx: Context, site: CallSite, frame: List, choice: RValue) -> list[tuple[str, str]]:
    if isinstance(choice, Atomic):  # a factor gives its codes
        choice = choice.bare().with_attr("names", choice.attr("names"))
    if isinstance(choice, Logical):
        raise must_be(".vars", "a character/numeric vector or a `vars()` object", choice)
    if site.name.startswith("summari"):
        frame = _without_keys(frame)
    return select_columns(ctx, frame, [(None, Quosure(choice, site.env))])


@r_function(
    "mutate_all", "transmute_all", "summarise_all", "summarize_all", "select_all",
    "rename_all", "arrange_all", "group_by_all", "distinct_all",
    snake_case=True, in_dots=_VERB_OPTIONS,
)  # fmt: skip
def on_all(
    ctx: Context, site: CallSite, _tbl: RValue, _funs: RValue = NULL, *, dots: LazyDots
) -> RValue:
    frame = data_of(site, _tbl)
    return _scoped(ctx, site, frame, _all_columns(frame), _funs, dots)


@r_function(
    "mutate_if", "transmute_if", "summarise_if", "summarize_if", "select_if",
    "rename_if", "arrange_if", "group_by_if", "distinct_if",
    snake_case=True, in_dots=_VERB_OPTIONS,
)  # fmt: skip
def on_matching(
    ctx: Context,
    site: CallSite,
    _tbl: RValue,
    _predicate: RValue,
    _funs: RValue = NULL,
    *,
    dots: LazyDots,
) -> RValue:
    frame = data_of(site, _tbl)
    return _scoped(ctx, site, frame, _matching(ctx, site, frame, _predicate), _funs, dots)


@r_function(
    "mutate_at", "transmute_at", "summarise_at", "summarize_at", "select_at",
    "rename_at", "arrange_at", "group_by_at", "distinct_at",
    snake_case=True, in_dots=_VERB_OPTIONS, lacks=[".cols"],
)  # fmt: skip
def on_chosen(
    ctx: Context,
    site: CallSite,
    _tbl: RValue,
    _vars: RValue,
    _funs: RValue = NULL,
    *,
    dots: LazyDots,
) -> RValue:
    frame = data_of(site, _tbl)
    return _scoped(ctx, site, frame, _chosen(ctx, site, frame, _vars), _funs, dots)


@r_function("summarise_each", "summarize_each", "mutate_each")
def on_each(ctx: Context, site: CallSite, tbl: RValue, funs: RValue, dots: LazyDots) -> RValue:
    frame = data_of(site, tbl)
    names = selected_names(ctx, frame, *dots) if len(dots) else column_names(frame)
    return _scoped(ctx, site, frame, [(name, name) for name in names], funs, LazyDots([], ()))


def _filtered(
    ctx: Context,
    site: CallSite,
    frame: List,
    columns: list[tuple[str, str]],
    test: RValue,
    preserve: bool,
) -> List:
    if not columns:
        raise RError("`.predicate` must match at least one column.")
    calls = _applications(ctx, site, columns, test, [])
    with reported(mask_for(ctx, frame), "filter") as mask:
        flags = [matching_rows(mask, [(None, call)]) for _, call in calls]
    kept = (np.any if test.inherits("any_vars") else np.all)(flags, axis=0)
    return slice_rows(frame, np.flatnonzero(kept), keep_groups=preserve)


@r_function("filter_all", snake_case=True)
def filter_all(
    ctx: Context, site: CallSite, _tbl: RValue, _vars_predicate: RValue, _preserve: bool = False
) -> List:
    frame = data_of(site, _tbl)
    return _filtered(ctx, site, frame, _all_columns(frame), _vars_predicate, _preserve)


@r_function("filter_if", snake_case=True)
def filter_if(
    ctx: Context,
    site: CallSite,
    _tbl: RValue,
    _predicate: RValue,
    _vars_predicate: RValue,
    _preserve: bool = False,
) -> List:
    frame = data_of(site, _tbl)
    return _filtered(
        ctx, site, frame, _matching(ctx, site, frame, _predicate), _vars_predicate, _preserve
    )


@r_function("filter_at", snake_case=True)
def filter_at(
    ctx: Context,
    site: CallSite,
    _tbl: RValue,
    _vars: RValue,
    _vars_predicate: RValue,
    _preserve: bool = False,
) -> List:
    frame = data_of(site, _tbl)
    return _filtered(ctx, site, frame, _chosen(ctx, site, frame, _vars), _vars_predicate, _preserve)
