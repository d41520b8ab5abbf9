"""Calling a function on each element, and collecting the results."""

from collections.abc import Callable, Iterable

import numpy as np

from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    LazyDots,
    r_function,
    unsupported_argument,
)
from rformula.tidy.binding import joined_columns, stacked_rows
from rformula.tidy.building import Columns
from rformula.tidy.casting import cast_like, common_size, concatenate
from rformula.tidy.messages import described, explained, must_be
from rformula.tidy.quosures import as_function, evaluate_all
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
from rformula.values.vectors import is_na_real

_TYPES: dict[str, type[Vector]] = {"lgl": Logical, "int": Integer, "dbl": Double, "chr": Character}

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
    return _plucked(ctx, _x, [x for _, x in evaluate_all(ctx, dots.items())], _default)


def mapper_of(ctx: Context, site: CallSite, function: RValue, dots: LazyDots) -> Mapper:
    """A function or formula; a name or a position takes that element."""
    if isinstance(function, Vector):
        default = dots.named.get(".default") or dots.named.get(".null")
        path = as_list(function).data
        return lambda item, *_, **__: _plucked(
            ctx, item, path, default.force() if default else NULL
        )
    callee, unnamed, named = as_function(ctx, function, site.env), dots.unnamed, dots.named
    return lambda *args, **own: ctx.call(callee, *args, *unnamed, **own, **named)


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
    titles = None if names is None else Character.of(names)
    if suffix == "vec":
        return concatenate(ctx, results).with_attr("names", titles)
    kind = _TYPES[suffix]
    joined = combine([kind.of([]), *results], use_names=False)
    return cast_like(ctx, joined, kind.of([]), "").with_attr("names", titles)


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
    suffix, names = site.name.partition("_")[2], columns[0].names if columns else None
    if label is not None and suffix not in ("df", "dfr"):
        raise unsupported_argument(site.name, ".id")
    names = names * count if names and len(names) == 1 else names
    results: list[RValue] = []

    def where() -> list[str]:
        name = names[len(results)] if names else ""
        return [f"ℹ In index: {len(results) + 1}.", *[f"ℹ With name: {name}."] * bool(name)]

    with explained(interpreter, where):
        for row in range(count):
            pairs = [
                (x, items.element(row % len(items)))
                for x, items in zip(titles, columns, strict=True)
            ]
            try:
                value = mapper(
                    *(x for key, x in pairs if not key), **{key: x for key, x in pairs if key}
                )
            except RError as error:
                if isinstance(error.call, Call) and error.call.name == "FUN":
                    error.call = Call.to(".f")
                raise
            if suffix in _TYPES or suffix == "vec":
                _check_scalar(value, suffix)
            results.append(value)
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
    mapper = mapper_of(interpreter, site, _f, dots)
    return _mapped(interpreter, site, _x, List.of([_x, _y]), mapper, _id)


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
    mapper = mapper_of(interpreter, site, _f, dots)
    return _mapped(
        interpreter, site, _l, List.of([]) if _l is NULL else list_argument(_l, ".l"), mapper, _id
    )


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
