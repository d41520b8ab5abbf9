"""Calling a function on each element, and collecting the results."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from rformula.packages.base.mapping import caller, elements
from rformula.packages.dplyr.arguments import check_unnamed
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    LazyDots,
    r_function,
    unsupported_argument,
)
from rformula.syntax.deparser import deparse_line
from rformula.tidy.binding import joined_columns, stacked_rows
from rformula.tidy.building import Columns
from rformula.tidy.casting import cast_like, concatenate
from rformula.tidy.lambdas import as_function
from rformula.tidy.messages import described, explained, must_be
from rformula.tidy.quosures import evaluate_all
from rformula.tidy.vectors import common_size
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    Double,
    Environment,
    Function,
    Integer,
    List,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_list,
)
from rformula.values.boxing import box
from rformula.values.combination import combine
from rformula.values.dispatching import items_of
from rformula.values.environments import DotArguments
from rformula.values.indexing.extraction import element, element_at
from rformula.values.indexing.subscripts import single_position
from rformula.values.simplification import scalar_vector
from rformula.values.vectors import is_na_real

_TYPES: dict[str, type[Vector]] = {"lgl": Logical, "int": Integer, "dbl": Double, "chr": Character}
_UNBOXED = {"lgl": bool, "int": int, "dbl": float, "chr": str}
_ELEMENT = Call.to("[[", Symbol(".x"), Symbol("i"))

Mapper = Callable[..., RValue]


def _plucked(ctx: Context, value: RValue, path: Iterable[RValue], default: RValue) -> RValue:
    for index in path:
        if isinstance(index, Function):
            value = ctx.call(index, value)
            continue
        if (
            isinstance(index, Integer | Double)
            and len(index) == 1
            and -len(value) <= index.data[0] < 0
        ):
            index = Double.of([len(value) + 1 + index.data[0]])
        if isinstance(value, Environment):
            value = element(value, [index])
            continue
        names = value.names_vector if isinstance(value, Vector) else None
        position = single_position(index, len(value), names)
        if position is None or position >= len(value) or not isinstance(value, Vector):
            return default
        value = element_at(value, position)
    return default if value is NULL else value


@r_function("pluck", snake_case=True)
def pluck(ctx: Context, _x: RValue, dots: LazyDots, _default: RValue = NULL) -> RValue:
    """An element deep inside a list, or the default if it is not there."""
    check_unnamed(dots)
    return _plucked(ctx, _x, [x for _, x in evaluate_all(ctx, dots.items())], _default)


def mapper_of(ctx: Context, site: CallSite, function: RValue, dots: LazyDots) -> Mapper:
    """A function or formula; a name or a position takes that element."""
    if isinstance(function, Vector):
        default = dots.named.get(".default") or dots.named.get(".null")
        path = as_list(function).data
        return lambda item: _plucked(ctx, item, path, default.force() if default else NULL)
    callee, unnamed, named = as_function(ctx, function, site.env), dots.unnamed, dots.named
    return lambda first, *rest: ctx.call(
        callee, first if rest else Promise.evaluated(_ELEMENT, first), *rest, *unnamed, **named
    )


def list_argument(value: RValue, name: str) -> List:
    if not isinstance(value, List):
        raise must_be(name, "a list", value)
    return value


def elements_of(ctx: Context, value: RValue) -> List:
    """As for ``lapply``, but a time difference gives plain numbers."""
    return (
        as_list(value.with_attr("class", None))
        if value.inherits("difftime")
        else items_of(ctx, value)
    )


def _check_scalar(result: RValue, suffix: str) -> None:
    if len(result) != 1:
        raise RError(f"Result must be length 1, not {len(result)}.")
    if not isinstance(result, Number):
        return
    if suffix == "chr" and not result.is_na()[0]:
        raise RError(f"Can't coerce from {described(result, literal=False)} to a string.")
    if (
        suffix == "int"
        and isinstance(result, Double)
        and not is_na_real(result.data)[0]
        and result.data[0] % 1
    ):
        raise RError(f"Can't coerce from {described(result, literal=False)} to an integer.")


def _collected(
    ctx: Context, suffix: str, values: list[Any], names: list[str] | None, label: str | None
) -> RValue:
    """The results, which may be unboxed, in the form that the function's suffix asks for."""
    titles = None if names is None else Character.of(names)
    if suffix in _TYPES:
        kind = _TYPES[suffix]
        joined = scalar_vector(values) or combine([kind.of([]), *map(box, values)], use_names=False)
        return cast_like(ctx, joined, kind.of([]), "").with_attr("names", titles)
    results = [*map(box, values)]
    items: Columns = [*List.of(results, names).items()]
    if suffix in ("df", "dfr"):
        return stacked_rows(ctx, [pair for pair in items if pair[1] is not NULL], label)
    if suffix == "dfc":
        return joined_columns(ctx, items)
    return (concatenate(ctx, results) if suffix else List.of(results)).with_attr("names", titles)


def _mapped(
    interpreter: Interpreter,
    site: CallSite,
    inputs: List,
    function: RValue,
    dots: LazyDots,
    label: str | None,
) -> RValue:
    """The function sees its arguments as ``.x[[i]]``, which a test prints after "data:"."""
    suffix, titles = site.name.partition("_")[2], inputs.names or [""] * len(inputs)
    if label is not None and suffix not in ("df", "dfr"):
        raise unsupported_argument(site.name, ".id")
    env = Environment(site.env, {".l": inputs, "...": DotArguments(dots.values, dots.names)})
    env.bindings.update(zip((".x", ".y"), inputs.data, strict=False))
    sources: list[RValue] = [Symbol(name) for name in (".x", ".y")[: len(inputs)]]
    if site.name.startswith("p"):
        sources = [Call.to("[[", Symbol(".l"), Integer.of([at + 1])) for at in range(len(inputs))]
    columns = [elements_of(interpreter, x) if x.is_object else x for x in inputs.data]
    found = [elements(interpreter, column) for column in columns]
    sizes = (Logical.missing(len(items)) for items, _ in found)
    count = common_size(dict(zip(map(deparse_line, sources), sizes, strict=True)))
    names = found[0][1].to_list() if found and found[0][1] else None
    names = names * count if names and len(names) == 1 else names
    if isinstance(function, Vector):
        mapper = mapper_of(interpreter, site, function, dots)
        run: Callable[..., Any] = lambda item, *_: mapper(box(item))  # noqa: E731
    else:
        exprs = [Call.to("[[", source, Symbol("i")) for source in sources]
        callee, keys = as_function(interpreter, function, site.env), [x or None for x in titles]
        env.bindings[".f"] = callee
        run = caller(interpreter, callee, exprs, dots, names=keys, label=".f", env=env)
    results: list[Any] = []
    is_scalar, plain = suffix in _TYPES or suffix == "vec", _UNBOXED.get(suffix)

    def where() -> list[str]:
        name = names[len(results)] if names else ""
        return [f"ℹ In index: {len(results) + 1}.", *[f"ℹ With name: {name}."] * bool(name)]

    with explained(interpreter, where):
        rows = zip(
            *(items * count if len(items) == 1 else items for items, _ in found), strict=True
        )
        for env.bindings["i"], row in enumerate(rows, 1):
            value = run(*row)
            if is_scalar and type(value) is not plain:
                _check_scalar(box(value), suffix)
            results.append(value)
    interpreter.visible = "walk" not in site.name
    if not interpreter.visible:
        return inputs if site.name.startswith("p") else inputs.element(0)
    collected = _collected(interpreter, suffix, results, names, label)
    interpreter.visible = True
    return collected


@r_function(
    "map", "map_lgl", "map_int", "map_dbl", "map_chr", "map_vec", "map_df", "map_dfr", "map_dfc",
    "walk", "imap", "imap_lgl", "imap_int", "imap_dbl", "imap_chr", "imap_dfr", "imap_dfc",
    "imap_vec", "iwalk", snake_case=True, visibility="keep", lacks=[".ptype"],
)  # fmt: skip
def map_(
    interpreter: Interpreter,
    site: CallSite,
    _x: RValue,
    _f: RValue,
    dots: LazyDots,
    _id: str | None = None,
    _progress: RValue = NULL,
) -> RValue:
    """Call a function on each element; imap() passes its name or position too."""
    del _progress  # a bar on the terminal
    inputs = [_x]
    if site.name.startswith("i"):
        inputs.append(as_list(_x).names_vector or Integer.of(np.arange(len(_x)) + 1))
    return _mapped(interpreter, site, List.of(inputs), _f, dots, _id)


@r_function(
    "map2", "map2_lgl", "map2_int", "map2_dbl", "map2_chr", "map2_vec", "map2_df", "map2_dfr",
    "map2_dfc", "walk2", snake_case=True, visibility="keep", lacks=[".ptype"],
)  # fmt: skip
def map2(
    interpreter: Interpreter,
    site: CallSite,
    _x: RValue,
    _y: RValue,
    _f: RValue,
    dots: LazyDots,
    _id: str | None = None,
    _progress: RValue = NULL,
) -> RValue:
    """Call a function on the elements of two vectors in step."""
    del _progress  # a bar on the terminal
    return _mapped(interpreter, site, List.of([_x, _y]), _f, dots, _id)


@r_function(
    "pmap", "pmap_lgl", "pmap_int", "pmap_dbl", "pmap_chr", "pmap_df", "pmap_dfr", "pmap_dfc",
    "pmap_vec", "pwalk", snake_case=True, visibility="keep", lacks=[".ptype"],
)  # fmt: skip
def pmap(
    interpreter: Interpreter,
    site: CallSite,
    _l: RValue,
    _f: RValue,
    dots: LazyDots,
    _id: str | None = None,
    _progress: RValue = NULL,
) -> RValue:
    """Call a function on the elements of several vectors in step, by their names."""
    del _progress  # a bar on the terminal
    inputs = List.of([]) if _l is NULL else list_argument(_l, ".l")
    return _mapped(interpreter, site, inputs, _f, dots, _id)


@r_function("map_depth", snake_case=True, lacks=[".ragged", ".is_node"])
def map_depth(
    ctx: Context, site: CallSite, _x: RValue, _depth: int, _f: RValue, dots: LazyDots
) -> RValue:
    """Map over the elements that lie so many levels down."""
    if _depth < 0:
        raise unsupported_argument("map_depth", ".depth", _depth)
    if not _depth:
        return mapper_of(ctx, site, _f, dots)(_x)
    items = elements_of(ctx, _x)
    if _depth > 1 and not all(isinstance(x, List) for x in (_x, *items.data)):
        raise RError("List not deep enough")
    return List.of([map_depth(ctx, site, x, _depth - 1, _f, dots) for x in items.data], items.names)
