"""S3: finding the method for a value's classes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rformula.runtime.frames import CallSite, Dispatch
from rformula.runtime.registry import find_builtin
from rformula.runtime.search_path import function_in
from rformula.values import MISSING, Builtin, Environment, Function, Promise, RError, RValue
from rformula.values.attributes import dispatch_classes
from rformula.values.boxing import box
from rformula.values.environments import is_missing
from rformula.values.language import ArgumentNames

if TYPE_CHECKING:
    from rformula.runtime.interpreter import Interpreter

Found = tuple[Function, Dispatch]
_EVERY_ARGUMENT = ("cbind", "rbind")


def named_method(interpreter: "Interpreter", name: str, env: Environment) -> Function | None:
    """The user's method of that name, or else ours, whether or not its package is attached."""
    scope: Environment | None = env
    while scope is not None:
        if name in scope.bindings and (found := function_in(scope, name)):
            return found
        scope = None if scope is interpreter.global_env else scope.parent
    return interpreter.registered_methods.get(name) or find_builtin(name)


def find_method(
    interpreter: "Interpreter",
    generic: str,
    classes: Sequence[str],
    env: Environment,
    group: str | None = None,
) -> Found | None:
    for place, class_name in enumerate(classes):
        method = named_method(interpreter, f"{generic}.{class_name}", env)
        if method is None and group:
            method = named_method(interpreter, f"{group}.{class_name}", env)
        if method is not None:
            return method, Dispatch(generic, list(classes[place + 1 :]), group)
    return None


def no_method(generic: str, value: RValue) -> RError:
    """For a generic that has no default method to raise."""
    classes = dispatch_classes(value)
    listed = classes[0] if len(classes) == 1 else "c('" + "', '".join(classes) + "')"
    return RError(
        f"no applicable method for '{generic}' applied to an object of class \"{listed}\""
    )


def dispatch_argument(first_formal: str, args: Sequence[Any], names: ArgumentNames) -> Any:
    """The argument that a generic dispatches on; MISSING if there is none."""
    if (names and names[0] is not None) or first_formal in names:
        for place, name in enumerate(names):
            if name and first_formal.startswith(name):
                return args[place]
        if None in names:
            return args[names.index(None)]
    return args[0] if args else MISSING


def _raw_value(argument: Any) -> Any:
    if isinstance(argument, Promise):
        return argument.run() if argument.value is None else argument.value
    return argument


def builtin_method(interpreter: "Interpreter", site: CallSite) -> Found | None:
    """The method that a call of one of our generics goes to; None for the generic's own default."""
    builtin: Builtin = site.function  # type: ignore[assignment]
    if builtin.group == "Ops" or builtin.name in _EVERY_ARGUMENT:
        return _operands_method(interpreter, builtin, site)
    argument = dispatch_argument(builtin.binding.formals[0], site.args, site.names)
    if is_missing(argument):
        return None
    value = _raw_value(argument)
    if builtin.dispatch == "internal":
        if not (isinstance(value, RValue) and value.is_object):
            return None
        classes = value.classes
    else:
        classes = [*dispatch_classes(box(value)), "default"]
    found = find_method(interpreter, builtin.name, classes, site.env, builtin.group)
    is_own_default = found and getattr(found[0], "python", None) is builtin.python
    return None if is_own_default else found


def _operands_method(interpreter: "Interpreter", builtin: Builtin, site: CallSite) -> Found | None:
    methods = []
    for argument in site.args:
        value = _raw_value(argument)
        if isinstance(value, RValue) and value.is_object:
            found = find_method(interpreter, builtin.name, value.classes, site.env, builtin.group)
            methods += [found] if found else []
    if builtin.group and len(methods) == 2 and methods[0][0] is not methods[1][0]:
        labels = [getattr(method, "name", "") for method, _ in methods]
        if "Ops.difftime" in labels:  # it yields to the date or time that it is added to
            return methods[labels[0] == "Ops.difftime"]
        listed = ", ".join(f'"{label}"' for label in labels)
        interpreter.warn(f'Incompatible methods ({listed}) for "{builtin.name}"', site.call)
        return None
    return methods[0] if methods else None
