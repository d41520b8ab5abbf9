"""The slots of our packages' S4 objects."""

from rformula.runtime.binding import Unsupported, r_function
from rformula.runtime.operators import member_name
from rformula.values import Character, Context, List, Promise, RError, RValue
from rformula.values.attributes import class_of
from rformula.values.indexing.replacement import assign_field
from rformula.values.slots import S4Object, no_slot


def _slot_name(name: Promise) -> str:
    found = member_name(name.expr)
    if found is None:
        raise RError("invalid type or length for slot name")
    return found


@r_function("slot")
def slot(object: RValue, name: str) -> RValue:
    """An attribute, or a field of a list that has the attribute ".S4"."""
    found = object.attr(name)
    if found is None and isinstance(object, List) and object.attr(".S4") is not None:
        found = object.get(name)
    if found is None:
        raise no_slot(name, class_of(object)[0])
    return found


@r_function("@")
def at(object: RValue, name: Promise) -> RValue:
    return slot(object, _slot_name(name))


@r_function("slot<-")
def replace_slot(object: RValue, name: str, check: Unsupported = None, *, value: RValue) -> RValue:
    slot(object, name)
    if isinstance(object, S4Object):
        return object.with_slot(name, value)
    return object.with_attr(name, value) if object.attr(name) else assign_field(object, name, value)


@r_function("@<-")
def replace_at(object: RValue, name: Promise, value: RValue) -> RValue:
    return replace_slot(object, _slot_name(name), value=value)


@r_function("isS4")
def is_s4(object: RValue) -> bool:
    return isinstance(object, S4Object) or object.attr(".S4") is not None


@r_function("slotNames")
def slot_names(x: RValue) -> RValue:
    if isinstance(x, S4Object):
        return Character.of(x.slot_names)
    return Character.of((x.names or ()) if isinstance(x, List) and is_s4(x) else ())


@r_function("show", visibility="invisible")
def show(ctx: Context, object: RValue) -> None:
    ctx.call("print", object)
