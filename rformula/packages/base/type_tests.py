"""What kind of value something is, and where it is missing."""

import numpy as np

from rformula.runtime.binding import CallSite, r_function
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Complex,
    Context,
    Double,
    Environment,
    Expression,
    Function,
    Integer,
    List,
    Logical,
    Pairlist,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_logical,
    warn,
)
from rformula.values.attributes import SHAPE_ATTRIBUTES, keep_attributes
from rformula.values.slots import S4Object
from rformula.values.vectors import is_na_real

_MODES = {
    "integer": "numeric",
    "double": "numeric",
    "closure": "function",
    "builtin": "function",
    "special": "function",
    "symbol": "name",
}
_KINDS: dict[str, type | tuple[type, ...]] = {
    "function": Function,
    "environment": Environment,
    "call": Call,
    "symbol": Symbol,
    "name": Symbol,
    "expression": Expression,
    "language": (Call, Symbol, Expression),
}


def _stored(x: RValue) -> RValue:
    """An S4 object that extends a vector has the type of that vector."""
    return (x.attr(".Data") or x) if type(x) is S4Object else x


@r_function("typeof")
def typeof(x: RValue) -> str:
    return _stored(x).type_name


@r_function("mode")
def mode(x: RValue) -> str:
    if isinstance(x, Call):
        return "(" if x.name == "(" else "call"
    return _MODES.get(name := typeof(x), name)


@r_function("storage.mode")
def storage_mode(x: RValue) -> str:
    return "function" if isinstance(x, Function) else typeof(x)


@r_function("is.logical", "is.integer", "is.double", "is.complex", "is.character", "is.raw")
def is_of_type(site: CallSite, x: RValue) -> bool:
    """Whether the value is stored as that type."""
    return site.name[3:] == typeof(x) and not (x.is_object and x.inherits("factor"))


@r_function("is.numeric", internal=True)
def is_numeric(x: RValue) -> bool:
    return isinstance(_stored(x), Integer | Double) and not (
        x.is_object and any(map(x.inherits, ("factor", "Date", "POSIXt", "difftime")))
    )


@r_function("is.null")
def is_null(x: RValue) -> bool:
    return x is NULL


@r_function(
    "is.function", "is.environment", "is.call", "is.symbol", "is.name",
    "is.expression", "is.language",
)  # fmt: skip
def is_of_kind(site: CallSite, x: RValue) -> bool:
    """Whether the value is of that kind."""
    return isinstance(x, _KINDS[site.name[3:]])


@r_function("is.primitive")
def is_primitive(x: RValue) -> bool:
    """Whether the function is one that R writes in C."""
    return x.type_name in ("builtin", "special")


@r_function("is.object")
def is_object(x: RValue) -> bool:
    """Whether the value has a class attribute."""
    return x.is_object


@r_function("is.list")
def is_list(x: RValue) -> bool:
    return isinstance(x, List) and not isinstance(x, Expression)


@r_function("is.pairlist")
def is_pairlist(x: RValue) -> bool:
    return isinstance(x, Pairlist) or x is NULL


@r_function("is.atomic")
def is_atomic(x: RValue) -> bool:
    return isinstance(_stored(x), Atomic)


@r_function("is.recursive")
def is_recursive(x: RValue) -> bool:
    return not isinstance(_stored(x), Atomic | Symbol) and x is not NULL


@r_function("is.vector")
def is_vector(x: RValue, mode: str = "any") -> bool:
    """Whether the value is a vector of that mode with no attribute but names."""
    if set(x.attributes or ()) - {"names"}:
        return False
    if mode == "any":
        return isinstance(x, Vector) and not isinstance(x, Pairlist)
    return mode in (x.type_name, _MODES.get(x.type_name)) and mode != "function"


@r_function("is.matrix")
def is_matrix(x: RValue) -> bool:
    return len(x.attr("dim") or ()) == 2


@r_function("is.array")
def is_array(x: RValue) -> bool:
    return x.attr("dim") is not None


@r_function("is.factor", "is.ordered", "is.table", "is.qr")
def is_of_class(site: CallSite, x: RValue) -> bool:
    """Whether the value has that class."""
    return x.inherits(site.name[3:])


@r_function("isTRUE", "isFALSE")
def is_true(site: CallSite, x: RValue) -> bool:
    """Whether the value is that one logical, and so not NA."""
    return isinstance(x, Logical) and len(x) == 1 and bool(x.data[0] == (site.name == "isTRUE"))


@r_function("%||%")
def or_else(x: RValue, y: Promise) -> RValue:
    """The left side, unless it is NULL."""
    return y.force() if x is NULL else x


@r_function("is.na", internal=True)
def is_na(x: RValue) -> Logical:
    if isinstance(x, Vector) and type(x) is not Expression:
        return Logical.from_mask(x.is_na(), None, keep_attributes(x, *SHAPE_ATTRIBUTES))
    if x is not NULL:
        warn(f"is.na() applied to non-(list or vector) of type '{x.type_name}'")
    return Logical.from_mask(np.zeros(len(x), bool))


@r_function("anyNA", internal=True)
def any_na(ctx: Context, x: RValue, recursive: bool = False) -> bool:
    if isinstance(x, List) and (recursive or x.inherits("data.frame")):
        found = [any_na(ctx, item, recursive) for item in x.data]  # a generator uses the C stack
        return any(found)
    if x.is_object:
        return bool(as_logical(ctx.call("is.na", x)).is_true().any())
    if isinstance(x, Function | Environment | Symbol | Call) and not recursive:
        raise RError(f"anyNA() applied to non-(list or vector) of type '{x.type_name}'")
    return isinstance(x, Vector) and bool(x.is_na().any())


@r_function("is.na<-", generic=True)
def set_na(ctx: Context, x: RValue, value: RValue) -> RValue:
    """Make the elements at the subscript ``value`` missing."""
    return ctx.call("[<-", x, value, value=Logical.missing())


@r_function("is.nan", "is.finite", "is.infinite", internal=True)
def is_special_number(site: CallSite, x: RValue) -> Logical:
    if x is NULL:
        return as_logical(x)
    if not isinstance(x, Atomic):
        raise RError(f"default method not implemented for type '{x.type_name}'")
    if site.name == "is.finite" and not isinstance(x, Character):
        found = np.isfinite(x.data) & ~x.is_na()
    elif not isinstance(x, Double | Complex):
        found = np.zeros(len(x), bool)
    elif site.name == "is.infinite":
        found = np.isinf(x.data)
    else:
        found = x.is_na() & ~is_na_real(x.data.real)
    return Logical.from_mask(found, None, keep_attributes(x, *SHAPE_ATTRIBUTES))
