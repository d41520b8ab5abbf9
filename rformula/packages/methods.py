"""R's methods package. Users cannot define S4 or reference classes."""

from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.values import Atomic, Context, RValue, UnsupportedError
from rformula.values.attributes import class_of, dispatch_classes


@r_function("setClass", "setGeneric", "setMethod", "setRefClass", "setValidity", "new")
def define_class(site: CallSite, dots: LazyDots) -> None:
    raise UnsupportedError(f"{site.name}(): rformula does not support S4 or reference classes")


@r_function("is")
def is_(object: RValue, class2: str) -> bool:
    return class2 in (*class_of(object), *dispatch_classes(object))


@r_function("as")
def as_class(ctx: Context, object: RValue, Class: str) -> RValue:
    """Coerce to one of the basic classes."""
    if Class in class_of(object) or (Class, class_of(object)) == ("numeric", ["integer"]):
        return object
    if Class not in ("logical", "integer", "numeric", "complex", "character", "list", "matrix"):
        raise UnsupportedError(f"rformula's as() cannot coerce to “{Class}”")
    coerced = ctx.call(f"as.{Class}", object)
    if (Class, class_of(object)) == ("integer", ["numeric"]):
        return coerced.with_attr("names", object.attr("names"))
    return coerced.with_attr("names", None) if isinstance(object, Atomic) else coerced
