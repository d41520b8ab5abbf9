"""The parts of the package that serve ordinary values."""

from rformula.runtime.binding import CallSite, r_function
from rformula.runtime.frames import Frame
from rformula.runtime.matching import matched_call
from rformula.values import (
    Atomic,
    Context,
    Function,
    Promise,
    RValue,
    UnsupportedError,
    as_character,
)
from rformula.values.attributes import class_of

_SUPERCLASSES = {
    **dict.fromkeys(
        ["numeric", "character", "logical", "complex", "raw", "list", "expression"], ("vector",)
    ),
    **dict.fromkeys(["name", "call"], ("language",)),
    "integer": ("double", "numeric", "vector"),
    "array": ("structure", "vector"),
}


@r_function("is")
def is_(object: RValue, class2: str | None = None) -> bool:
    if class2 is None:
        raise UnsupportedError("rformula's is() needs 'class2'", hint="class() lists the classes.")
    classes = class_of(object)
    is_basic = not object.is_object and len(classes) == 1
    return class2 in (
        (*classes, *_SUPERCLASSES.get(classes[0], ()), "ANY") if is_basic else classes
    )


@r_function("hasArg")
def has_argument(site: CallSite, name: Promise) -> bool:
    """Whether the call of the running function gave this argument."""
    if not isinstance(site.env, Frame):
        return False
    own = site.env.site
    formals = list(getattr(own.function, "formals", ["..."]))
    given = matched_call(own.call, formals, own.args, own.names).names
    return any(label in given for label in as_character(name.expr).data if label)


@r_function("formalArgs", rename={"function": "def"})
def formal_arguments(ctx: Context, function: Function) -> RValue:
    return ctx.call("names", ctx.call("formals", function))


@r_function("existsFunction")
def exists_function(ctx: Context, site: CallSite, f: RValue) -> RValue:
    return ctx.call("exists", f, envir=site.env, mode="function")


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
