"""Generics and methods written in R."""

from typing import Any

from rformula.packages.base.language import formals_of
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, no_method, r_function
from rformula.runtime.calls import apply_function
from rformula.runtime.dispatch import dispatch_argument, find_method
from rformula.runtime.frames import Dispatch, Frame, Return
from rformula.runtime.registry import find_builtin
from rformula.values import MISSING, NULL, Function, Promise, RError, RValue
from rformula.values.attributes import dispatch_classes
from rformula.values.boxing import box
from rformula.values.environments import value_of


def _method_frame(site: CallSite) -> Frame:
    frame = next((env for env in site.env.lineage() if isinstance(env, Frame)), None)
    if frame is None:
        raise RError(f"{site.name} called from outside a function")
    return frame


def _dispatch_object(frame: Frame) -> RValue:
    own = frame.site
    first_formal = next(iter(formals_of(own.function)), "...")
    argument = dispatch_argument(first_formal, own.args, own.names)
    if argument is MISSING:
        argument = frame.bindings.get(first_formal, NULL) if first_formal != "..." else NULL
    return NULL if argument is MISSING else value_of(argument)


@r_function("UseMethod", visibility="keep")
def use_method(
    interpreter: Interpreter, site: CallSite, generic: str, object: RValue = MISSING
) -> RValue:
    frame = _method_frame(site)
    value = _dispatch_object(frame) if object is MISSING else object
    own, classes = frame.site, [*dispatch_classes(value), "default"]
    for env in (own.env, frame.parent or frame):
        if found := find_method(interpreter, generic, classes, env):
            result = apply_function(
                interpreter, found[0], own.call, own.args, own.names, own.env, found[1]
            )
            raise Return(frame, result)
    error = no_method(generic, value)
    error.call = site.call
    raise error


def _dispatch_so_far(frame: Frame, generic: str | None) -> Dispatch:
    """For a method that was called by its full name, work out where dispatch would be."""
    if frame.site.dispatch is not None:
        return frame.site.dispatch
    name, classes = frame.site.call.name or "", dispatch_classes(_dispatch_object(frame))
    for place, class_name in enumerate(classes):
        if name.endswith("." + class_name):
            return Dispatch(name.removesuffix("." + class_name), classes[place + 1 :])
    return Dispatch(generic or name.split(".")[0], classes)


@r_function("NextMethod", visibility="keep")
def next_method(
    interpreter: Interpreter,
    site: CallSite,
    generic: str | None = None,
    object: Promise | None = None,
    *,
    dots: LazyDots,
) -> RValue:
    """Call the next method on the same arguments."""
    del object  # as in R, it does not affect the choice
    frame = _method_frame(site)
    own = frame.site
    name, classes, group, _ = _dispatch_so_far(frame, generic)
    found = find_method(interpreter, name, [*classes, "default"], frame, group)
    method = found[0] if found else find_builtin(name)
    if method is None:
        raise RError("no more methods for NextMethod")
    args: list[Any] = list(own.args)
    names = list(own.names)
    for label, promise in dots.items():
        if label and label in names:
            args[names.index(label)] = promise
        elif not any(promise is arg for arg in args):
            args.append(promise)
            names.append(label)
    dispatch = found[1] if found else Dispatch(name, [], group)
    return box(apply_function(interpreter, method, own.call, args, tuple(names), own.env, dispatch))


@r_function("registerS3method", visibility="invisible")
def register_s3_method(
    interpreter: Interpreter, genname: str, class_: str, method: Function
) -> None:
    interpreter.registered_methods[f"{genname}.{class_}"] = method


@r_function(".S3method", visibility="invisible")
def s3_method(interpreter: Interpreter, generic: str, class_: str, method: Function) -> None:
    register_s3_method(interpreter, generic, class_, method)
