"""New vectors of a type, and conversions between types."""

import math

import numpy as np

from rformula.runtime.binding import CallSite, Unread, r_function, unsupported_argument
from rformula.syntax.deparser import SIMPLE, deparse
from rformula.syntax.literals import backticked
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Builtin,
    Call,
    Character,
    Closure,
    Context,
    Double,
    Environment,
    Expression,
    Integer,
    List,
    Pairlist,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
    as_double,
    as_list,
    coerce,
)
from rformula.values.attributes import drop_attributes, keep_attributes
from rformula.values.dispatching import texts_of
from rformula.values.factors import is_factor
from rformula.values.indexing.extraction import element_at
from rformula.values.sequences import check_length
from rformula.values.vectors import VECTOR_TYPES

_KINDS = VECTOR_TYPES | {"numeric": Double}
_ZERO, _LOGICAL = Integer.of([0]), Character.of(["logical"])


@r_function("vector")
def vector(mode: Atomic = _LOGICAL, length: RValue = _ZERO) -> Vector:
    """A vector of zeros, empty strings or NULLs."""
    if len(mode) != 1:
        raise RError("invalid 'mode' argument")
    return blank_vector(coerce(mode, Character).data[0] or "NA", length)


def blank_vector(mode: str, length: RValue) -> Vector:
    if mode not in _KINDS:
        raise RError(f"vector: cannot make a vector of mode '{mode}'.")
    if len(length) != 1 or not isinstance(length, Integer | Double | Character):
        raise RError("invalid 'length' argument")
    size = as_double(length).data[0]
    if math.isnan(size):
        raise RError("vector size cannot be NA" + "/NaN" * (not isinstance(length, Integer)))
    if size < 0:
        raise RError("invalid 'length' argument")
    kind, count = _KINDS[mode], check_length(size)
    if issubclass(kind, List):
        return kind.missing(count)
    return kind(np.full(count, "", object) if kind is Character else np.zeros(count, kind.dtype))


@r_function("logical", "integer", "numeric", "double", "character", "raw")
def typed_vector(site: CallSite, length: RValue = _ZERO) -> Vector:
    """A vector of that type, filled with zeros or empty strings."""
    return blank_vector(site.name, length)


def _element_text(item: RValue) -> str | None:
    if isinstance(item, Character) and len(item) == 1:
        return item.data[0]  # type: ignore[no-any-return]
    if isinstance(item, Symbol):
        return backticked(item.name)
    return "\n".join(deparse(item, 500, SIMPLE))


def converted(x: RValue, kind: type[Vector]) -> Vector:
    """The value as an atomic type, without attributes. Lists and calls become text as code."""
    if kind is Character and isinstance(x, List | Call):
        texts = list(map(_element_text, as_list(x).data))
        return Character.of([x.name, *texts[1:]] if isinstance(x, Call) and x.name else texts)
    return coerce(x, kind).bare()


@r_function("as.logical", "as.integer", "as.complex", "as.raw", internal=True)
def as_type(site: CallSite, x: RValue = NULL, *, _: Unread) -> Vector:
    """The value as that type, without attributes."""
    name = site.name[3:]
    return converted(as_character(x) if name == "logical" and is_factor(x) else x, _KINDS[name])


@r_function("as.numeric", "as.double", internal=True)
def as_numeric(ctx: Context, site: CallSite, x: RValue = NULL, *, _: Unread) -> RValue:
    """The value as doubles, without attributes. A factor gives its codes."""
    if x.is_object and site.dispatch is None and (method := ctx.find_method("as.double", x)):
        return ctx.apply(method, site.call, site.args, site.names, site.env)
    return converted(x, Double)


@r_function("as.character", "as.character.default", internal=True)
def as_text(x: RValue = NULL, *, _: Unread) -> Vector:
    return converted(x, Character)


@r_function("as.character.factor")
def factor_as_text(x: RValue, _: Unread) -> Vector:
    return as_character(x).bare()


@r_function("as.null")
def as_null(x: RValue, _: Unread) -> RValue:
    del x  # whatever it is
    return NULL


@r_function("as.list", generic=True)
def as_list_default(x: RValue, _: Unread) -> RValue:
    if isinstance(x, Closure):
        return List.of([*x.formals.values(), x.body], [*x.formals, ""] if x.formals else None)
    if isinstance(x, Builtin):
        raise UnsupportedError("rformula's as.list() does not support built-in functions")
    if isinstance(x, Environment):
        raise RError("environments cannot be coerced to other types")
    return x if type(x) is not Pairlist and x.type_name == "list" else as_list(x)


@r_function("as.list.factor")
def factor_as_list(x: Vector, _: Unread) -> List:
    return List.of([element_at(x, place) for place in range(len(x))], x.names)


@r_function("as.expression", generic=True)
def as_expression(x: RValue) -> Expression:
    if isinstance(x, List):
        return Expression(x.data, keep_attributes(x, "names") if x.is_object else x.attributes)
    return Expression(as_list(x.bare()).data) if isinstance(x, Atomic) else Expression.of([x])


@r_function("as.pairlist")
def as_pairlist(x: RValue) -> RValue:
    items = as_list(x)
    return Pairlist(items.data, items.attributes) if len(items) else NULL


@r_function("as.vector", internal=True)
def as_vector(x: RValue, mode: str = "any") -> RValue:
    """The value as a vector of that mode; an atomic result has no attributes."""
    if is_factor(x) and mode in ("any", "character", "logical", "list"):
        if mode == "list":
            return factor_as_list(x, Unread())
        x = as_character(x)
    if x.inherits("data.frame") and mode in ("any", "list"):
        return x.with_attributes(drop_attributes(x, "class", "row.names"))
    if mode == "any":
        return x.bare() if isinstance(x, Atomic) else x
    if mode == "function":
        raise unsupported_argument("as.vector", "mode", mode)
    if mode in ("symbol", "name"):
        return Symbol(converted(x, Character).data[0]) if len(x) else MISSING
    if mode not in _KINDS:
        raise RError(f"vector: cannot make a vector of mode '{mode}'.")
    if mode == "list":
        return x if x.type_name == "list" else as_list(x)
    if mode == "pairlist":
        return as_pairlist(x)
    return coerce(x, Expression) if mode == "expression" else converted(x, _KINDS[mode])


@r_function("storage.mode<-", "mode<-")
def set_mode(ctx: Context, site: CallSite, x: RValue, value: str) -> RValue:
    """Change the type and keep the attributes."""
    if site.name == "mode<-" and value in ("name", "call", "function"):
        return ctx.call(f"as.{value}", x)
    if value == "single":
        raise unsupported_argument(site.name, "value", value)
    if value not in _KINDS:
        raise RError("invalid value")
    if is_factor(x) and value != "integer":
        raise RError("invalid to change the storage mode of a factor")
    if site.name == "mode<-" and value == "numeric" and x.type_name == "integer":
        return x
    if is_factor(x):
        return x
    is_written = site.name == "mode<-" and value == "character"
    return (texts_of(ctx, x) if is_written else as_vector(x, value)).with_attributes(x.attributes)
