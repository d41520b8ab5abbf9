"""Reading and setting attributes: names, dimensions, classes and the rest."""

import numpy as np

from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Environment,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
    coerce,
)
from rformula.values.attributes import (
    class_of,
    dispatch_classes,
    get_attribute,
    keep_attributes,
    set_attribute,
)
from rformula.values.frames import is_frame
from rformula.values.indexing.extraction import take_data
from rformula.values.text.collation import collate
from rformula.values.vectors import VECTOR_TYPES

_OLD_SPELLINGS = {
    ".Names": "names",
    ".Dim": "dim",
    ".Dimnames": "dimnames",
    ".Label": "levels",
    ".Tsp": "tsp",
}


@r_function("names", internal=True)
def names(x: RValue) -> RValue:
    if isinstance(x, Environment):
        return Character.of(collate(x.bindings))
    return get_attribute(x, "names")


@r_function("dim", "dimnames", internal=True)
def shape_attribute(site: CallSite, x: RValue) -> RValue:
    return get_attribute(x, site.name)


@r_function("levels", generic=True)
def levels(x: RValue) -> RValue:
    return get_attribute(x, "levels")


@r_function("names<-", "dimnames<-", "levels<-", internal=True)
def replace_attribute(site: CallSite, x: RValue, value: RValue) -> RValue:
    return set_attribute(x, site.name.removesuffix("<-"), value)


@r_function("dim<-", internal=True)
def replace_dim(x: RValue, value: RValue) -> RValue:
    return set_attribute(x.with_attr("names", None), "dim", value)


@r_function("comment", "oldClass")
def plain_attribute(site: CallSite, x: RValue) -> RValue:
    return get_attribute(x, "class" if site.name == "oldClass" else site.name)


@r_function("comment<-", "oldClass<-")
def replace_plain_attribute(site: CallSite, x: RValue, value: RValue) -> RValue:
    return set_attribute(x, "comment" if site.name == "comment<-" else "class", value)


@r_function("length", internal=True)
def length(x: RValue) -> int:
    return len(x)


@r_function("length<-", internal=True)
def replace_length(ctx: Context, x: RValue, value: int) -> RValue:
    """Cut a vector short, or pad it with NA."""
    if value < 0 or not (isinstance(x, Vector) or x is NULL):
        raise RError("invalid value" if value < 0 else f"cannot set length of a '{x.type_name}'")
    if not isinstance(x, Vector):
        if value:
            ctx.warn("length of NULL cannot be changed")
        return NULL
    kept = keep_attributes(x, "levels", "class") if x.inherits("factor") else None
    resized = x.like(take_data(x, np.arange(value)), kept)
    return resized.with_names((x.names + [""] * value)[:value]) if x.names else resized


@r_function("attr")
def attr(x: RValue, which: str, exact: bool = False) -> RValue:
    found = get_attribute(x, which)
    starts = [name for name in x.attributes or () if name.startswith(which)]
    return (
        get_attribute(x, starts[0]) if found is NULL and not exact and len(starts) == 1 else found
    )


@r_function("attr<-")
def replace_attr(x: RValue, which: str, value: RValue) -> RValue:
    return set_attribute(x, which, value)


@r_function("attributes")
def attributes(x: RValue) -> RValue:
    stored = [name for name in x.attributes or () if name != ".Data" or x.type_name != "S4"]
    return List.named({name: get_attribute(x, name) for name in stored}) if stored else NULL


def _with_all(x: RValue, items: list[tuple[str, RValue]]) -> RValue:
    if any(not name for name, _ in items):
        raise RError("attributes must be named")
    if x is NULL and items:
        x = List.of([])
    for name, value in sorted(items, key=lambda item: item[0] != "dim"):  # dimnames need dim
        x = set_attribute(x, name, value)
    return x


@r_function("attributes<-")
def replace_attributes(x: RValue, value: List) -> RValue:
    return _with_all(x.with_attributes(None), value.items())


@r_function("mostattributes<-")
def replace_most_attributes(x: RValue, value: List) -> RValue:
    """All the attributes, but names and dimensions only where they fit."""
    given = dict(value.items())
    names, dim, dimnames = (given.pop(name, NULL) for name in ("names", "dim", "dimnames"))
    x = _with_all(x.with_attributes(None), list(given.items())) if len(value) else x
    if dim is not NULL and as_double(dim).data.prod() == len(x):
        return _with_all(x, [("dim", dim), ("dimnames", dimnames)])
    return set_attribute(x, "names", names) if len(names) == len(x) else x


@r_function("structure")
def structure(ctx: Context, _Data: RValue, dots: Dots) -> RValue:
    """A value with further attributes."""
    if _Data is NULL and len(dots):
        ctx.warn(
            "Calling 'structure(NULL, *)' is deprecated, as NULL cannot have attributes.\n"
            "  Consider 'structure(list(), *)' instead."
        )
    items = [(_OLD_SPELLINGS.get(name or "", name or ""), value) for name, value in dots.items()]
    makes_factor = "factor" in as_character(dots.named.get("class", NULL)).data
    if makes_factor and isinstance(_Data, Double):
        _Data = coerce(_Data, Integer)
    return _with_all(_Data, items)


@r_function("class")
def class_(x: RValue) -> RValue:
    return x.attr("class") or Character.of(class_of(x))


@r_function(".class2")
def implicit_class(x: RValue) -> list[str]:
    """The classes that S3 dispatch tries."""
    return dispatch_classes(x)


@r_function("class<-")
def replace_class(x: RValue, value: RValue) -> RValue:
    wanted = value.to_list() if isinstance(value, Character) else []
    if wanted == class_of(x.with_attr("class", None) if isinstance(x, Vector) else x):
        return x.with_attr("class", None) if isinstance(x, Vector) else x
    if wanted == ["numeric"]:
        return (x if isinstance(x, Integer) else coerce(x, Double)).with_attr("class", None)
    if len(wanted) == 1 and wanted[0] in VECTOR_TYPES:
        return coerce(x, VECTOR_TYPES[wanted[0]]).with_attr("class", None)
    if wanted == ["matrix"]:
        if (rank := len(x.attr("dim") or ())) != 2:
            raise RError(
                "invalid to set the class to matrix unless the dimension attribute is of length 2 "
                f"(was {rank})"
            )
        return x.with_attr("class", None)
    return set_attribute(x, "class", value)


@r_function("unclass")
def unclass(x: RValue) -> RValue:
    if isinstance(x, Environment) and x.is_object:
        raise RError("cannot unclass an environment")
    return x.with_attr("class", None)


@r_function("inherits")
def inherits(x: RValue, what: RValue, which: bool = False) -> RValue:
    if not isinstance(what, Character):
        raise RError("'what' must be a character vector or an object with a nameOfClass() method")
    classes = class_of(x)
    if which:
        return Integer.of([classes.index(name) + 1 if name in classes else 0 for name in what.data])
    return Logical.of([any(name in classes for name in what.data)])


@r_function("isa")
def isa(x: RValue, what: list[str]) -> bool:
    """Whether each of the value's classes is among those given."""
    return set(class_of(x)) <= set(what)


@r_function("data.class")
def data_class(ctx: Context, x: RValue) -> RValue:
    if x.is_object or x.attr("dim") is not None:
        return Character.of(class_of(x)[:1])
    return ctx.call("mode", x)


@r_function("unname")
def unname(ctx: Context, obj: RValue, force: bool = False) -> RValue:
    if obj.attr("dimnames") is not None or (force and is_frame(obj)):
        obj = ctx.call("dimnames<-", obj, NULL)
    return set_attribute(obj, "names", NULL)
