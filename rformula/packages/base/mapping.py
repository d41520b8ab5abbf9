"""Calling a function on each element: lapply and its family."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from rformula.packages.base.type_changes import blank_vector
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, Unsupported, r_function
from rformula.runtime.calls import apply_function
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Closure,
    Double,
    Environment,
    Function,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_list,
    coerce,
)
from rformula.values.boxing import box, unbox
from rformula.values.dispatching import items_of
from rformula.values.environments import DotArguments, as_promise
from rformula.values.indexing.extraction import take_data
from rformula.values.language import DOTS
from rformula.values.simplification import listed, scalar_vector, simplified, stacked

ELEMENT = Call.to("[[", Symbol("X"), Symbol("i"))


def caller(
    interpreter: Interpreter,
    function: RValue,
    exprs: Sequence[RValue],
    dots: LazyDots | None = None,
    *,
    names: Sequence[str | None] | None = None,
    label: str = "FUN",
    env: Environment | None = None,
) -> Callable[..., Any]:
    """A Python function that makes the R call ``FUN(exprs, ...)``; scalars may be unboxed."""
    names = (None,) * len(exprs) if names is None else tuple(names)
    further = [] if dots is None else dots.values
    written = exprs if dots is None else [*exprs, DOTS]
    call = Call(Symbol(label), written, (*names, None)[: len(written)])
    all_names = names if dots is None else (*names, *dots.names)
    # As in R, the function is called from a frame of our own, in which `...` can be looked up.
    frame, evaluated = env or _calling_frame(interpreter, function, dots), Promise.evaluated

    variables = [(k, expr.name) for k, expr in enumerate(exprs) if isinstance(expr, Symbol)]

    def run(*values: Any) -> Any:
        for place, name in variables:
            frame.bindings[name] = values[place]
        args = [*map(evaluated, exprs, values), *further]
        return apply_function(interpreter, function, call, args, all_names, frame)

    return run


def _calling_frame(
    interpreter: Interpreter, function: RValue, dots: LazyDots | None
) -> Environment:
    env = Environment(interpreter.site.env)
    env.bindings["FUN"] = function
    if dots is not None:
        env.bindings["..."] = DotArguments(dots.values, dots.names)
    return env


def elements(interpreter: Interpreter, x: RValue) -> tuple[list[Any], Character | None]:
    """The elements of ``x``, unboxed where they can be, and their names."""
    if isinstance(x, Double | Integer | Logical | Character) and not x.is_object:
        missing = x.like(x.missing().data)
        return [missing if item is None else item for item in x.to_list()], x.names_vector
    items = items_of(interpreter, x)
    return list(map(unbox, items.data.tolist())), items.names_vector


def _mapped(
    interpreter: Interpreter, x: RValue, function: Function, dots: LazyDots, use_names: bool = False
) -> tuple[list[Any], Character | None]:
    items, names = elements(interpreter, x)
    if use_names and names is None and isinstance(x, Character):
        names = x.with_attributes(None)
    env = _calling_frame(interpreter, function, dots)
    run = caller(interpreter, function, [ELEMENT], dots, env=env)
    bindings, results = env.bindings, []
    bindings["X"] = x
    for bindings["i"], item in enumerate(items, 1):  # for a function that evaluates X[[i]] itself
        results.append(run(item))
    return results, names


def _simplify(
    interpreter: Interpreter, results: list[Any], names: Character | None, how: RValue | None
) -> RValue:
    if isinstance(how, Logical) and how.to_list() == [False]:
        return listed(results, names)
    is_array = isinstance(how, Character) and how.to_list() == ["array"]
    return simplified(interpreter, results, names, higher=is_array)


@r_function("lapply")
def lapply(interpreter: Interpreter, X: RValue, FUN: Function, dots: LazyDots) -> List:
    """A list of the function's results for each element."""
    return listed(*_mapped(interpreter, X, FUN, dots))


@r_function("sapply")
def sapply(
    interpreter: Interpreter,
    X: RValue,
    FUN: Function,
    dots: LazyDots,
    simplify: RValue | None = None,
    USE_NAMES: bool = True,
) -> RValue:
    """As lapply, but results of one length become a vector or matrix."""
    return _simplify(interpreter, *_mapped(interpreter, X, FUN, dots, USE_NAMES), simplify)


@r_function("vapply")
def vapply(
    interpreter: Interpreter,
    X: RValue,
    FUN: Function,
    FUN_VALUE: RValue,
    dots: LazyDots,
    USE_NAMES: bool = True,
) -> RValue:
    """As sapply, but each result must have the type and length of FUN.VALUE."""
    if not isinstance(FUN_VALUE, Vector):
        raise RError("'FUN.VALUE' must be a vector")
    results, names = _mapped(interpreter, X, FUN, dots, USE_NAMES)
    is_text_array = isinstance(X, Character) and X.dim and not X.names_vector
    names = names if USE_NAMES and not is_text_array else None
    kind = type(FUN_VALUE.bare())
    cells = scalar_vector(results)
    if type(cells) is not kind or len(FUN_VALUE) != 1:
        parts = [_checked_result(box(x), place, FUN_VALUE) for place, x in enumerate(results, 1)]
        cells = kind(np.concatenate([FUN_VALUE.data[:0], *parts]))
    if len(FUN_VALUE) == 1:
        return cells.with_attr("names", names)
    model: RValue = FUN_VALUE
    if not USE_NAMES:
        model = model.with_attr("names", None).with_attr("dimnames", None)
    elif results and not (model.attr("names") or model.attr("dimnames")):
        label = "dimnames" if FUN_VALUE.dim else "names"
        first = box(results[0])
        labels = first.attr(label) if FUN_VALUE.dim else getattr(first, "names_vector", None)
        model = model.with_attr(label, labels)
    return stacked(cells, model, names, len(results), higher=FUN_VALUE.dim is not None)


def _checked_result(result: RValue, place: int, model: Vector) -> Any:
    if len(result) != len(model):
        raise RError(
            f"values must be length {len(model)},\n but FUN(X[[{place}]]) result is length "
            f"{len(result)}"
        )
    widens = (
        isinstance(result, Atomic) and Logical.rank <= result.rank < model.rank < Character.rank
    )
    if result.type_name != model.type_name and not widens:
        raise RError(
            f"values must be type '{model.type_name}',\n but FUN(X[[{place}]]) result is type "
            f"'{result.type_name}'"
        )
    return coerce(result, type(model.bare())).data


def _argument(interpreter: Interpreter, value: RValue) -> Promise:
    """R writes ``MoreArgs`` into the call, so code among them is evaluated."""
    if not isinstance(value, Call | Symbol):
        return as_promise(value)
    return Promise(value, interpreter.global_env, lambda env: interpreter.evaluate(value, env))


def _mapped_together(
    interpreter: Interpreter,
    function: RValue,
    arguments: Iterable[tuple[str | None, RValue]],
    more: RValue = NULL,
    use_names: bool = True,
) -> tuple[list[Any], Character | None]:
    pairs = list(arguments)
    if not pairs:
        return [], None
    columns = [elements(interpreter, value) for _, value in pairs]
    lengths = [len(items) for items, _ in columns]
    length = max(lengths) if all(lengths) else 0
    if length and any(length % size for size in lengths):
        interpreter.warn("longer argument not a multiple of length of shorter")
    if not isinstance(more, List) and more is not NULL:
        raise RError("argument 'MoreArgs' of 'mapply' is not a list")
    fixed = as_list(more).items()
    dots = LazyDots(
        [_argument(interpreter, x) for _, x in fixed], tuple(n or None for n, _ in fixed)
    )
    one = Integer.of([1])
    exprs = [
        Call.to("[[", Call.to("[[", Symbol("dots"), Integer.of([place + 1])), one)
        for place in range(len(pairs))
    ]
    run = caller(interpreter, function, exprs, dots, names=[name for name, _ in pairs])
    recycled = [itertools.islice(itertools.cycle(items), length) for items, _ in columns]
    results = list(map(run, *recycled))
    first = pairs[0][1]
    names = columns[0][1] or (first.with_attributes(None) if isinstance(first, Character) else None)
    if not use_names or names is None:
        return results, None
    if not length and columns[0][1] and len(names):
        raise RError(f"'names' attribute [{len(names)}] must be the same length as the vector [0]")
    return results, Character(take_data(names, np.arange(length)))


@r_function("mapply")
def mapply(
    interpreter: Interpreter,
    FUN: Function,
    dots: Dots,
    MoreArgs: RValue = NULL,
    SIMPLIFY: RValue | None = None,
    USE_NAMES: bool = True,
) -> RValue:
    """Call the function on the first elements of the arguments, then the second, and so on."""
    mapped = _mapped_together(interpreter, FUN, dots.items(), MoreArgs, USE_NAMES)
    return _simplify(interpreter, *mapped, SIMPLIFY)


@r_function("Map")
def map_(
    interpreter: Interpreter,
    f: Function,
    dots: Dots,
    MoreArgs: RValue = NULL,
    USE_NAMES: bool = True,
) -> List:
    """As mapply, but the result is always a list."""
    if "SIMPLIFY" in dots.names:
        raise RError('formal argument "SIMPLIFY" matched by multiple actual arguments')
    return listed(*_mapped_together(interpreter, f, dots.items(), MoreArgs, USE_NAMES))


@r_function("replicate")
def replicate(
    interpreter: Interpreter,
    site: CallSite,
    n: RValue,
    expr: Promise,
    simplify: RValue | None = None,
) -> RValue:
    """Evaluate an expression n times, each time in a new environment."""
    run = caller(interpreter, Closure({}, expr.expr, site.env), [])
    results = [run() for _ in range(len(blank_vector("raw", n)))]
    return _simplify(interpreter, results, None, simplify or Character.of(["array"]))


@r_function("simplify2array")
def simplify2array(
    interpreter: Interpreter, x: RValue, higher: bool = True, except_: Unsupported = None
) -> RValue:
    if not isinstance(x, List):
        return x
    items, names = elements(interpreter, x)
    return simplified(interpreter, items, names, higher=higher)
