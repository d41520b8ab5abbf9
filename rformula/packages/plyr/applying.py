"""Split, apply, combine: the letters before "ply" are the kinds of input and output."""

import numpy as np

from rformula.packages.base.mapping import caller
from rformula.packages.plyr.variables import as_quoted, variables_of
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    LazyDots,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import first_of
from rformula.syntax.deparser import deparse_line
from rformula.tidy.lambdas import as_function, closure_of
from rformula.tidy.pivoting import key_labels
from rformula.tidy.stacking import results_array, results_frame
from rformula.values import (
    NULL,
    Character,
    Context,
    Function,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
    as_list,
)
from rformula.values.boxing import box
from rformula.values.dispatching import items_of
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame, make_frame, row_count, take_rows
from rformula.values.frames.combinations import every_combination, present_combinations
from rformula.values.frames.construction import factor_in_order
from rformula.values.groups.grouping import rows_by_code

_EACH = """function(x, ...) {
    results <- lapply(.functions, function(f) f(x, ...))
    if (length(results) == 1 && length(results[[1]]) > 1) results[[1]] else simplify2array(results)
}"""

_COLUMNWISE = """function(df, ...) {
    offered <- as.list(df)[!names(df) %in% attr(df, "vars")]
    chosen <- if (is.function(.cols)) Filter(.cols, offered) else lapply(.cols, eval, offered)
    extra <- c(list(...), .dots)
    list2DF(lapply(chosen, function(column) do.call(.fun, c(list(column), extra))))
}"""


def _combined_functions(ctx: Context, site: CallSite, functions: List) -> RValue:
    found = List.of([as_function(ctx, item, site.env) for item in functions.data])
    names = [
        name or (as_character(x).data[0] if isinstance(x, Character) else "")
        for name, x in functions.items()
    ]
    return closure_of(ctx, _EACH, {".functions": found.with_names(names if any(names) else None)})


@r_function("each")
def each(ctx: Context, site: CallSite, dots: LazyDots) -> RValue:
    """One function that gives the results of several."""
    if len(dots) == 1 and isinstance(only := dots.values[0].force(), Vector):
        return _combined_functions(ctx, site, as_list(only))
    names = [name or deparse_line(promise.expr).strip('"') for name, promise in dots.items()]
    return _combined_functions(ctx, site, List.of([promise.force() for promise in dots], names))


@r_function("colwise", snake_case=True)
def colwise(
    ctx: Context, site: CallSite, _fun: Function, _cols: RValue = NULL, *, dots: Dots
) -> RValue:
    """A function that applies another to the columns of a frame, but not those it was split by."""
    if _cols is NULL:
        _cols = closure_of(ctx, "function(x) TRUE", {})
    elif not isinstance(_cols, Function):
        _cols = as_quoted(ctx, site, _cols)
    extra = List.of(dots.values, [name or "" for name in dots.names])
    return closure_of(ctx, _COLUMNWISE, {".fun": _fun, ".cols": _cols, ".dots": extra})


@r_function("numcolwise", "catcolwise", snake_case=True)
def typed_colwise(ctx: Context, site: CallSite, _fun: Function, dots: Dots) -> RValue:
    """colwise() for the numeric columns, or for the categories."""
    test = (
        "is.numeric(x)"
        if site.name == "numcolwise"
        else "is.factor(x) || is.character(x) || is.logical(x)"
    )
    return colwise(ctx, site, _fun, closure_of(ctx, f"function(x) {test}", {}), dots=dots)


def _results(
    ctx: Interpreter, site: CallSite, pieces: List, function: RValue, dots: LazyDots
) -> List:
    if function is NULL:
        return pieces
    if isinstance(function, Vector):
        function = _combined_functions(ctx, site, as_list(function))
    if site.name.startswith("l"):
        return as_list(ctx.call("lapply", pieces, function, *dots.unnamed, **dots.named))
    run = caller(ctx, as_function(ctx, function, site.env), [Symbol("piece")], dots, label=".fun")
    return List.of([box(run(piece)) for piece in pieces.data], pieces.names)


def _collected(interpreter: Interpreter, site: CallSite, results: List, labels: List) -> RValue:
    output = site.name[1]
    gather = {"d": results_frame, "a": results_array}.get(output)
    collected = gather(interpreter, results, labels) if gather else results
    interpreter.visible = output != "_"
    return collected if interpreter.visible else NULL


def _check_options(site: CallSite, progress: str, inform: bool) -> None:
    if inform:
        raise unsupported_argument(site.name, ".inform", inform)
    if progress != "none":
        raise unsupported_argument(site.name, ".progress", progress)


def _split(
    ctx: Context, frame: List, keys: list[tuple[str, RValue]], drop: bool
) -> tuple[List, List]:
    """The named pieces as plain frames, and their labels."""
    count, columns = row_count(frame), [column for _, column in keys]
    names = [name for name, _ in keys]
    if not drop and any(
        x.is_na().any() for x in columns if isinstance(x, Vector) and not is_factor(x)
    ):
        raise UnsupportedError("rformula's plyr takes NA with `.drop = FALSE` only in a factor")
    groups = (
        present_combinations(columns, count, sort=True)
        if drop
        else every_combination(columns, count)
    )
    plain = make_frame(frame.items(), count).with_attr("vars", Character.of(names))
    pieces = [
        take_rows(plain, rows, renumber=True) for rows in rows_by_code(groups.codes, groups.size)
    ]
    labels = [*zip(names, groups.keys, strict=True)] or [(".id", Character.missing())]
    return List.of(pieces, key_labels(ctx, groups, ".") or None), make_frame(labels)


@r_function(
    "ddply",
    "dlply",
    "daply",
    "d_ply",
    snake_case=True,
    visibility="keep",
    lacks=[".paropts", ".drop_i", ".drop_o", ".print"],
)
def over_rows(
    interpreter: Interpreter,
    site: CallSite,
    _data: RValue,
    _variables: RValue,
    _fun: RValue = NULL,
    *,
    dots: LazyDots,
    _progress: str = "none",
    _inform: bool = False,
    _drop: bool = True,
    _parallel: bool = False,
) -> RValue:
    """Call a function on the rows of each combination of the variables."""
    del _parallel  # it gives the same results
    _check_options(site, _progress, _inform)
    if not is_frame(_data):
        raise RError("'.data' must be a data frame")
    if site.name == "ddply" and not (row_count(_data) and len(_data)):
        interpreter.visible = True
        return _data
    pieces, labels = _split(
        interpreter, _data, variables_of(interpreter, site, _data, _variables), _drop
    )
    results = _results(interpreter, site, pieces, _fun, dots)
    if _fun is not NULL and len(results):
        results = results.with_attr("split_type", Character.of(["data.frame"]))
        results = results.with_attr("split_labels", labels)
    return _collected(interpreter, site, results, labels)


def _element_labels(items: List, title: Promise | None) -> List:
    """The list's names, in a column ".id", or as a factor under another title."""
    names, given = items.names_vector, title.force() if title else Character.missing()
    if names is None or given is NULL:
        return make_frame({})
    name = first_of(as_character(given), ".id")
    return make_frame(
        {name: factor_in_order(names, np.arange(len(names)))} if name else {".id": names}
    )


@r_function(
    "ldply",
    "llply",
    "laply",
    "l_ply",
    snake_case=True,
    visibility="keep",
    lacks=[".paropts", ".drop", ".print"],
)
def over_elements(
    interpreter: Interpreter,
    site: CallSite,
    _data: RValue,
    _fun: RValue = NULL,
    *,
    dots: LazyDots,
    _progress: str = "none",
    _inform: bool = False,
    _parallel: bool = False,
    _id: Promise | None = None,
) -> RValue:
    """Call a function on each element; the result of dlply() still knows its labels."""
    del _parallel  # it gives the same results
    _check_options(site, _progress, _inform)
    items, labels = items_of(interpreter, _data), _data.attr("split_labels") or NULL
    if not is_frame(labels) or row_count(labels) != len(items):
        labels = _element_labels(items, _id) if site.name == "ldply" else make_frame({})
    return _collected(interpreter, site, _results(interpreter, site, items, _fun, dots), labels)
