"""R's methods package. Users cannot define S4 or reference classes."""

from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.values import RValue, UnsupportedError
from rformula.values.attributes import class_of, dispatch_classes


@r_function("setClass", "setGeneric", "setMethod", "setRefClass", "setValidity", "new")
def define_class(site: CallSite, dots: LazyDots) -> None:
    raise UnsupportedError(f"{site.name}(): rformula does not support S4 or reference classes")


@r_function("is")
def is_(object: RValue, class2: str) -> bool:
    return class2 in (*class_of(object), *dispatch_classes(object))
