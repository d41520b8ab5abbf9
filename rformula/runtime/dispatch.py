"""S3: finding the method for a value's classes."""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rformula.runtime.frames import CallSite, Dispatch
from rformula.runtime.r_exports import is_method_in_r
from rformula.runtime.registry import find_builtin
from rformula.runtime.search_path import function_in
from rformula.values import (
    MISSING,
    NULL,
    Builtin,
    Environment,
    Function,
    Promise,
    RError,
    RValue,
    UnsupportedError,
)
from rformula.values.attributes import dispatch_classes
from rformula.values.boxing import SCALAR_TYPES, box
from rformula.values.environments import is_missing
from rformula.values.language import ArgumentNames
from rformula.values.slots import S4Object

if TYPE_CHECKING:
    from rformula.runtime.interpreter import Interpreter

Found = tuple[Function, Dispatch]
_EVERY_ARGUMENT = ("cbind", "rbind")
_BARE_CLASSES = {
    kind: [*dispatch_classes(vector.missing()), "default"]
    for scalar, vector in SCALAR_TYPES.items()
    for kind in (scalar, vector)
}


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
    candidates, names, ours = _candidates(generic, tuple(classes), group)
    scope: Environment | None = env
    while scope is not None and scope.bindings.keys().isdisjoint(names):
        scope = None if scope is interpreter.global_env else scope.parent
    if scope is None and not interpreter.registered_methods:
        return ours
    for name, dispatch in candidates:
        if method := named_method(interpreter, name, env):
            return method, dispatch
    return None


@functools.lru_cache(maxsize=4096)
def _candidates(
    generic: str, classes: tuple[str, ...], group: str | None
) -> tuple[list[tuple[str, Dispatch]], frozenset[str], Found | None]:
    """The method names to try in order, the same as a set, and the first that is ours."""
    candidates = [
        (name, Dispatch(generic, list(classes[place + 1 :]), group, name))
        for place, class_name in enumerate(classes)
        for name in (f"{prefix}.{class_name}" for prefix in (generic, group) if prefix)
    ]
    builtins = ((find_builtin(name), dispatch) for name, dispatch in candidates)
    ours = next(((method, dispatch) for method, dispatch in builtins if method), None)
    return candidates, frozenset(name for name, _ in candidates), ours


def no_method(generic: str, value: RValue) -> RError:
    """For a generic that has no default method to raise."""
    classes = dispatch_classes(value)
    if known := [name for name in classes if is_method_in_r(f"{generic}.{name}")]:
        return UnsupportedError(f"rformula's {generic}() does not support the class '{known[0]}'")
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
    if type(argument) is Promise and argument.value is not None:
        value = argument.value
    elif is_missing(argument):
        return None
    else:
        value = _raw_value(argument)
    if builtin.dispatch == "internal":
        if not (isinstance(value, RValue) and value.is_object):
            return None
        classes = value.classes
    else:
        is_bare = not isinstance(value, RValue) or value.attributes is None
        classes = (is_bare and _BARE_CLASSES.get(type(value))) or [
            *dispatch_classes(box(value)),
            "default",
        ]
    found = find_method(interpreter, builtin.name, classes, site.env, builtin.group)
    is_own_default = found and getattr(found[0], "python", None) is builtin.python
    return None if is_own_default else found


def _operands_method(interpreter: "Interpreter", builtin: Builtin, site: CallSite) -> Found | None:
    operands = [x for x in map(_raw_value, site.args) if isinstance(x, RValue) and x.is_object]
    methods = []
    for value in operands:
        found = find_method(interpreter, builtin.name, value.classes, site.env, builtin.group)
        if found and builtin.group and isinstance(value, S4Object):  # S4 dispatch comes first
            return found
        methods += [found] if found else []
    if builtin.group and len(methods) == 2 and methods[0][0] is not methods[1][0]:
        labels = [getattr(method, "name", "") for method, _ in methods]
        is_shift = "Ops.difftime" in labels and {"Ops.Date", "Ops.POSIXt"} & set(labels)
        if is_shift and builtin.name in ("+", "-"):
            return methods[labels[0] == "Ops.difftime"]
        listed = ", ".join(f'"{_name_in_r(label, builtin.name)}"' for label in labels)
        interpreter.warn(f'Incompatible methods ({listed}) for "{builtin.name}"', NULL)
        return None
    return methods[0] if methods else None


def _name_in_r(method: str, operator: str) -> str:
    """R has a method for each of these operators, where we have one for the group."""
    own = {"Ops.Date": "+-", "Ops.POSIXt": "+-", "Ops.difftime": "*/"}.get(method, "")
    return method.replace("Ops", operator) if operator in own else method
