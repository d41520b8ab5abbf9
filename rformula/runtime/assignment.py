"""Compiling assignment.

``f(g(x), i) <- v`` means ``x <- `g<-`(x, value = `f<-`(g(x), i, value = v))``. The calls round the
variable are its *steps*, from the variable outwards. Where all of them are plain indexing and
nothing else holds the vectors on the way, the element is written in place instead.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rformula.runtime import in_place
from rformula.runtime.calls import apply_function
from rformula.runtime.control_flow import Form
from rformula.runtime.fast_paths import is_plain_vector
from rformula.runtime.frames import Code
from rformula.runtime.operators import member_name, symbol_names
from rformula.runtime.variables import compile_variable
from rformula.values import MISSING, Call, Environment, List, Promise, RError, RValue, Symbol
from rformula.values.boxing import box
from rformula.values.environments import is_missing, quoted
from rformula.values.language import DOTS, ArgumentNames

if TYPE_CHECKING:
    from rformula.runtime.compiler import Compiler

_TEMPORARY = Symbol("*tmp*")
_StepArguments = tuple[list[Any], ArgumentNames]


def _replacement_name(function: RValue) -> RValue:
    if isinstance(function, Call) and function.name in ("::", ":::"):
        return Call(function.function, (function.args[0], _replacement_name(function.args[1])))
    if not isinstance(function, Symbol):
        raise RError("invalid function in complex assignment")
    return Symbol(function.name + "<-")


class _Step:
    """One call on the left of the arrow."""

    def __init__(self, compiler: "Compiler", call: Call, whole: Call) -> None:
        self.interpreter = compiler.interpreter
        self.operator = call.name or ""
        exprs, names = call.args[1:], call.names[1:]
        if self.operator in ("$", "@") and exprs and (name := member_name(exprs[0])):
            exprs = (box(name),)
        self.arguments = compiler.arguments(exprs, names)
        self.getter_call = Call(
            call.function, (_TEMPORARY, *exprs), call.names, None, call.position
        )
        self.setter_call = Call(
            _replacement_name(call.function),
            (_TEMPORARY, *exprs, Symbol("value")),
            (*call.names, "value"),
            position=call.position,
        )
        self.getter = compiler.callee(call.function, whole)
        self.setter = compiler.callee(self.setter_call.function, whole)
        self.is_indexing = (
            self.operator in ("[", "[[", "$")
            and len(exprs) in (1, 2)
            and not (any(names) or MISSING in exprs or DOTS in exprs)
        )

    def get(self, target: Any, arguments: _StepArguments, env: Environment) -> Any:
        args = [Promise.evaluated(_TEMPORARY, target), *arguments[0]]
        names = (None, *arguments[1])
        return apply_function(
            self.interpreter, self.getter(env), self.getter_call, args, names, env
        )

    def set(self, target: Any, arguments: _StepArguments, value: Any, env: Environment) -> Any:
        args = [
            Promise.evaluated(_TEMPORARY, target),
            *arguments[0],
            Promise.evaluated(quoted(box(value)), value),
        ]
        names = (None, *arguments[1], "value")
        return apply_function(
            self.interpreter, self.setter(env), self.setter_call, args, names, env
        )


def _replaced(
    target: Any,
    steps: Sequence[_Step],
    arguments: Sequence[_StepArguments],
    value: Any,
    env: Environment,
) -> Any:
    if len(steps) > 1:
        inner = steps[0].get(target, arguments[0], env)
        value = _replaced(inner, steps[1:], arguments[1:], value, env)
    return steps[0].set(target, arguments[0], value, env)


def _subscripts(args: list[Any]) -> list[Any]:
    for place, arg in enumerate(args):
        if isinstance(arg, Promise):
            if type(arg.expr) is Symbol and is_missing(arg):
                return [MISSING]
            args = [*args]
            args[place] = arg.run() if arg.value is None else arg.value
    return args


def _stored_in_place(
    holder: Any, key: Any, steps: Sequence[_Step], arguments: Sequence[_StepArguments], value: Any
) -> bool:
    """No local may hold a vector while its references are counted, hence ``holder[key]``."""
    first = holder.get(key)
    if not isinstance(first, RValue) or (first.is_object and first.classes[-1] != "data.frame"):
        return False
    del first
    subscripts = [_subscripts(args) for args, _ in arguments]
    in_frame = False
    for step, indices in zip(steps, subscripts, strict=True):
        vector = in_place.exclusive(holder, key)
        if vector is None:
            return False
        if step is steps[-1]:
            row, column = (*indices, None)[:2]
            return in_place.store(vector, step.operator, row, column, value, not in_frame)
        in_frame = vector.is_object
        if type(vector) is not List or step.operator == "[" or len(indices) != 1:
            return False
        if in_frame and vector.classes != ["data.frame"]:
            return False
        holder, key = vector.data, in_place.element_place(vector, indices[0])
        if key is None:
            return False
    return False


def _scope(compiler: "Compiler", env: Environment, name: str) -> Environment:
    """Where ``<<-`` assigns."""
    return (env.parent and env.parent.holder(name)) or compiler.interpreter.global_env


def _assign(compiler: "Compiler", call: Call, tail: bool, _: bool) -> Code | None:
    if len(call.args) != 2:
        return None
    target, calls = call.args[0], list[Call]()
    while isinstance(target, Call) and target.args:
        calls.insert(0, target)
        target = target.args[0]
    name = member_name(target)
    if not name:
        return _invalid_target(compiler, call, bool(calls))
    if calls:
        return _replace(compiler, call, name, [_Step(compiler, step, call) for step in calls])
    compiler.note_binding(name)
    interpreter, compute = compiler.interpreter, compiler.compile(call.args[1])

    def assign_here(env: Environment) -> Any:
        value = env.bindings[name] = compute(env)
        if tail:
            interpreter.visible = False
        return value

    def assign_outside(env: Environment) -> Any:
        value = compute(env)
        _scope(compiler, env, name).set(name, value)
        interpreter.visible = False
        return value

    return assign_outside if call.name == "<<-" else assign_here


def _replace(compiler: "Compiler", call: Call, name: str, steps: list[_Step]) -> Code:
    interpreter, compute = compiler.interpreter, compiler.compile(call.args[1])
    read = compile_variable(interpreter, name, call.position)
    is_outer = call.name == "<<-"
    is_indexing = all(step.is_indexing for step in steps)

    def run(env: Environment) -> Any:
        value = compute(env)
        scope = _scope(compiler, env, name) if is_outer else env
        arguments = [step.arguments(env) for step in steps]
        if not (is_indexing and _stored_in_place(scope.bindings, name, steps, arguments, value)):
            scope.set(name, _replaced(read(scope), steps, arguments, value, env))
        interpreter.visible = False
        return value

    if len(steps) > 1 or not is_indexing:
        return run
    (step,) = steps
    subscripts = step.getter_call.args[1:]
    row, *rest = map(compiler.compile, subscripts)
    column, names = rest[0] if rest else None, symbol_names(subscripts)
    operator = step.operator

    def run_one_step(env: Environment) -> Any:
        """``x[i] <- v`` on a plain vector, which needs no promises."""
        scope = _scope(compiler, env, name) if is_outer else env
        bindings = scope.bindings
        if not is_plain_vector(bindings.get(name)):
            return run(env)
        for subscript in names:
            if env.bindings.get(subscript) is MISSING:
                return run(env)
        value = compute(env)
        i = row(env)
        j = None if column is None else column(env)
        vector = in_place.exclusive(bindings, name) if name in bindings else None
        if vector is None or not in_place.store(vector, operator, i, j, value, True):
            args = list(map(Promise.evaluated, subscripts, (i, j)))
            scope.set(name, step.set(read(scope), (args, (None,) * len(args)), value, env))
        interpreter.visible = False
        return value

    return run_one_step


def _invalid_target(compiler: "Compiler", call: Call, is_nested: bool) -> Code:
    def run(env: Environment) -> Any:
        problem = (
            "target of assignment expands to non-language object"
            if is_nested
            else "invalid (do_set) left-hand side to assignment"
        )
        raise compiler.interpreter.conditions.fail(RError(problem), call)

    return run


FORMS: dict[str, Form] = dict.fromkeys(("<-", "=", "<<-"), _assign)
