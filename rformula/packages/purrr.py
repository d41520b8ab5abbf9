"""The mapping functions of purrr."""

import functools
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, r_function
from rformula.tidy.binding import joined_columns, stacked_rows
from rformula.tidy.casting import cast_like, common_size, concatenate
from rformula.tidy.quosures import as_function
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
    Vector,
    as_list,
)
from rformula.values.combination import combine
from rformula.values.frames import recycle_column, row_count, with_columns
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


def _mapper(ctx: Context, site: CallSite, function: RValue, dots: LazyDots) -> Mapper:
    """A function or formula; a name or a position takes that element."""
    if isinstance(function, Vector):
        default = dots.named.get(".default") or dots.named.get(".null")
        path = as_list(function).data
        return lambda item, *_, **__: _plucked(item, path, default.force() if default else NULL)
    callee, unnamed, named = as_function(ctx, function, site.env), dots.unnamed, dots.named
    return lambda *args, **own: ctx.call(callee, *args, *unnamed, **own, **named)


def _elements(ctx: Context, value: RValue) -> List:
    return as_list(ctx.call("as.list", value) if value.is_object else value)


def _collected(
    ctx: Context, site: CallSite, results: list[RValue], names: list[str] | None, label: str | None
) -> RValue:
    """The results in the form that the function's suffix asks for."""
    suffix = site.name.partition("_")[2]
    items: list[tuple[str | None, RValue]] = [*List.of(results, names).items()]
    if suffix in ("df", "dfr"):
        return stacked_rows(ctx, [pair for pair in items if pair[1] is not NULL], label)
    if suffix == "dfc":
        return joined_columns(ctx, items)
    if not suffix:
        return List.of(results, names)
    if wrong := [len(result) for result in results if len(result) != 1]:
        raise RError(f"Result must be length 1, not {wrong[0]}.")
    if suffix == "vec":
        return concatenate(ctx, results).with_attr("names", (names and Character.of(names)) or None)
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
    columns = [_elements(interpreter, value) for value in lists.data]
    count = common_size({f"input {place}": x for place, x in enumerate(columns, 1)})
    titles = lists.names or [""] * len(columns)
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
    "map",
    "map_lgl",
    "map_int",
    "map_dbl",
    "map_chr",
    "map_vec",
    "map_df",
    "map_dfr",
    "map_dfc",
    "walk",
    "imap",
    "imap_lgl",
    "imap_int",
    "imap_dbl",
    "imap_chr",
    "imap_dfr",
    "iwalk",
    snake_case=True,
    visibility="keep",
    lacks=[".progress", ".ptype"],
)
def map_(
    interpreter: Interpreter,
    site: CallSite,
    _x: RValue,
    _f: RValue,
    dots: LazyDots,
    _id: str | None = None,
) -> RValue:
    """Call a function on each element; imap() passes its name or position too."""
    inputs = [_x]
    if site.name.startswith("i"):
        inputs.append(as_list(_x).names_vector or Integer.of(np.arange(len(_x)) + 1))
    return _mapped(
        interpreter, site, _x, List.of(inputs), _mapper(interpreter, site, _f, dots), _id
    )


@r_function(
    "map2",
    "map2_lgl",
    "map2_int",
    "map2_dbl",
    "map2_chr",
    "map2_df",
    "map2_dfr",
    "map2_dfc",
    "walk2",
    snake_case=True,
    visibility="keep",
    lacks=[".progress"],
)
def map2(
    interpreter: Interpreter,
    site: CallSite,
    _x: RValue,
    _y: RValue,
    _f: RValue,
    dots: LazyDots,
    _id: str | None = None,
) -> RValue:
    """Call a function on the elements of two vectors in step."""
    mapper = _mapper(interpreter, site, as_function(interpreter, _f, site.env), dots)
    return _mapped(interpreter, site, _x, List.of([_x, _y]), mapper, _id)


@r_function(
    "pmap",
    "pmap_lgl",
    "pmap_int",
    "pmap_dbl",
    "pmap_chr",
    "pmap_df",
    "pmap_dfr",
    "pwalk",
    snake_case=True,
    visibility="keep",
    lacks=[".progress"],
)
def pmap(
    interpreter: Interpreter,
    site: CallSite,
    _l: List,
    _f: RValue,
    dots: LazyDots,
    _id: str | None = None,
) -> RValue:
    """Call a function on the elements of several vectors in step, by their names."""
    mapper = _mapper(interpreter, site, as_function(interpreter, _f, site.env), dots)
    return _mapped(interpreter, site, _l, as_list(_l), mapper, _id)


def _flags(
    ctx: Context, site: CallSite, x: RValue, predicate: RValue, dots: LazyDots
) -> Iterator[bool]:
    for answer in map(_mapper(ctx, site, predicate, dots), _elements(ctx, x).data):
        if not isinstance(answer, Logical) or len(answer) != 1 or answer.is_na()[0]:
            raise RError("`.p()` must return a single `TRUE` or `FALSE`.")
        yield bool(answer.data[0])


@r_function("keep", "discard", "every", "some", snake_case=True)
def by_predicate(
    ctx: Context, site: CallSite, _x: RValue, _p: RValue, dots: LazyDots
) -> RValue | bool:
    flags = _flags(ctx, site, _x, _p, dots)
    if site.name in ("every", "some"):
        return all(flags) if site.name == "every" else any(flags)
    return ctx.call("[", _x, Logical.of([flag == (site.name == "keep") for flag in flags]))


@r_function("map_if", snake_case=True, lacks=[".else"])
def map_if(
    ctx: Context, site: CallSite, _x: RValue, _p: RValue, _f: RValue, dots: LazyDots
) -> List:
    mapper, items = _mapper(ctx, site, _f, dots), _elements(ctx, _x)
    flags = _flags(ctx, site, _x, _p, LazyDots([], ()))
    return List.of(
        [mapper(x) if flag else x for x, flag in zip(items.data, flags, strict=True)], items.names
    )


@r_function("compact", snake_case=True)
def compact(ctx: Context, _x: RValue) -> RValue:
    """Drop the empty elements."""
    return ctx.call("[", _x, Logical.of([len(item) > 0 for item in as_list(_x).data]))


@r_function("reduce", snake_case=True, lacks=[".dir"])
def reduce_(
    ctx: Context,
    site: CallSite,
    _x: RValue,
    _f: RValue,
    dots: LazyDots,
    _init: Promise | None = None,
) -> RValue:
    items: list[RValue] = [*([_init.force()] if _init else []), *_elements(ctx, _x).data]
    if not items:
        raise RError("Must supply `.init` when `.x` is empty.")
    return functools.reduce(_mapper(ctx, site, as_function(ctx, _f, site.env), dots), items)


@r_function("set_names")
def set_names(ctx: Context, site: CallSite, x: RValue, nm: Promise | None = None) -> RValue:
    """Name a vector: by default after its own values."""
    names = nm.force() if nm else x
    if isinstance(names, Function | Call):
        names = ctx.call(as_function(ctx, names, site.env), x.attr("names") or x)
    if names is not NULL and len(names) not in (1, len(x)):
        raise RError(
            f"The size of `nm` ({len(names)}) must be compatible with the size of `x` ({len(x)})."
        )
    return ctx.call("names<-", x, value=names if names is NULL else recycle_column(names, len(x)))


@r_function("list_rbind", snake_case=True)
def list_rbind(ctx: Context, x: List, *, names_to: str | None = None) -> RValue:
    stacked = stacked_rows(
        ctx, [(name, item) for name, item in x.items() if item is not NULL], names_to
    )
    if names_to is None or x.names:
        return stacked
    places = np.repeat(np.arange(len(x)) + 1, [row_count(item) for item in x.data])
    return with_columns(stacked, dict(stacked.items()) | {names_to: Integer.of(places)})


@r_function("list_c")
def list_c(ctx: Context, x: List) -> RValue:
    return concatenate(ctx, x.data)
