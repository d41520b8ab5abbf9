"""Calling a function on each element, and collecting the results."""

from collections.abc import Callable, Iterable

import numpy as np

from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    LazyDots,
    r_function,
    unsupported_argument,
)
from rformula.tidy.binding import joined_columns, stacked_rows
from rformula.tidy.building import Columns
from rformula.tidy.casting import cast_like, common_size, concatenate
from rformula.tidy.quosures import as_function
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Environment,
    Integer,
    List,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_list,
)
from rformula.values.combination import combine
from rformula.values.dispatching import items_of
from rformula.values.indexing.extraction import element, element_at
from rformula.values.indexing.subscripts import single_position

_TYPES: dict[str, type[Vector]] = {"lgl": Logical, "int": Integer, "dbl": Double, "chr": Character}

Mapper = Callable[..., RValue]


def _plucked(value: RValue, path: Iterable[RValue], default: RValue) -> RValue:
    for index in path:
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
def pluck(_x: RValue, dots: Dots, _default: RValue = NULL) -> RValue:
    """An element deep inside a list, or the default if it is not there."""
    return _plucked(_x, dots, _default)


def mapper_of(ctx: Context, site: CallSite, function: RValue, dots: LazyDots) -> Mapper:
    """A function or formula; a name or a position takes that element."""
    if isinstance(function, Vector):
        default = dots.named.get(".default") or dots.named.get(".null")
        path = as_list(function).data
        return lambda item, *_, **__: _plucked(item, path, default.force() if default else NULL)
    callee, unnamed, named = as_function(ctx, function, site.env), dots.unnamed, dots.named
    return lambda *args, **own: ctx.call(callee, *args, *unnamed, **own, **named)


def elements_of(ctx: Context, value: RValue) -> List:
    """As for ``lapply``, but a time difference gives plain numbers."""
    return (
        as_list(value.with_attr("class", None))
        if value.inherits("difftime")
        else items_of(ctx, value)
    )


def _collected(
    ctx: Context, site: CallSite, results: list[RValue], names: list[str] | None, label: str | None
) -> RValue:
    """The results in the form that the function's suffix asks for."""
    suffix = site.name.partition("_")[2]
    items: Columns = [*List.of(results, names).items()]
    if suffix in ("df", "dfr"):
        return stacked_rows(ctx, [pair for pair in items if pair[1] is not NULL], label)
    if suffix == "dfc":
        return joined_columns(ctx, items)
    if not suffix:
        return List.of(results, names)
    if wrong := [len(result) for result in results if len(result) != 1]:
        raise RError(f"Result must be length 1, not {wrong[0]}.")
    if suffix == "vec":
        return concatenate(ctx, results).with_attr("names", Character.of(names) if names else None)
    kind = _TYPES[suffix]
    if kind is Character and any(isinstance(x, Number) and not x.is_na()[0] for x in results):
        raise RError("Can't coerce from a number to a string.")
    joined = combine([kind.of([]), *results], use_names=False)
    return cast_like(ctx, joined, kind.of([]), "the result").with_attr(
        "names", Character.of(names) if names else None
    )


def _mapped(
    interpreter: Interpreter,
    site: CallSite,
    original: RValue,
    lists: List,
    mapper: Mapper,
    label: str | None,
) -> RValue:
    columns = [elements_of(interpreter, value) for value in lists.data]
    count = common_size({f"input {place}": x for place, x in enumerate(columns, 1)})
    titles = lists.names or [""] * len(columns)
    if len({*filter(None, titles)}) < sum(map(bool, titles)):
        raise UnsupportedError("rformula's pmap() takes no inputs of the same name")
    results = []
    for row in range(count):
        pairs = [(title, x.element(row % len(x))) for title, x in zip(titles, columns, strict=True)]
        results.append(
            mapper(
                *(x for title, x in pairs if not title), **{title: x for title, x in pairs if title}
            )
        )
    names = columns[0].names if columns and len(columns[0]) == count else None
    result = (
        original if "walk" in site.name else _collected(interpreter, site, results, names, label)
    )
    interpreter.visible = "walk" not in site.name
    return result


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
    return _mapped(
        interpreter, site, _x, List.of(inputs), mapper_of(interpreter, site, _f, dots), _id
    )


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
    mapper = mapper_of(interpreter, site, as_function(interpreter, _f, site.env), dots)
    return _mapped(interpreter, site, _x, List.of([_x, _y]), mapper, _id)


@r_function(
    "pmap", "pmap_lgl", "pmap_int", "pmap_dbl", "pmap_chr", "pmap_df", "pmap_dfr", "pmap_dfc",
    "pmap_vec", "pwalk", snake_case=True, visibility="keep", lacks=[".ptype"],
)  # fmt: skip
def pmap(
    interpreter: Interpreter,
    site: CallSite,
    _l: List,
    _f: RValue,
    dots: LazyDots,
    _id: str | None = None,
    _progress: RValue = NULL,
) -> RValue:
    """Call a function on the elements of several vectors in step, by their names."""
    del _progress  # a bar on the terminal
    mapper = mapper_of(interpreter, site, as_function(interpreter, _f, site.env), dots)
    return _mapped(interpreter, site, _l, as_list(_l), mapper, _id)


@r_function("map_depth", snake_case=True, lacks=[".ragged", ".is_node"])
def map_depth(
    ctx: Context, site: CallSite, _x: RValue, _depth: int, _f: RValue, dots: LazyDots
) -> RValue:
    """Map over the elements that lie so many levels down."""
    if _depth < 0:
        raise unsupported_argument("map_depth", ".depth", _depth)
    if not _depth:
        return mapper_of(ctx, site, _f, dots)(_x)
    if _depth > 1 and not isinstance(_x, List):
        raise RError("List not deep enough")
    items = elements_of(ctx, _x)
    return List.of([map_depth(ctx, site, x, _depth - 1, _f, dots) for x in items.data], items.names)
