"""Compiling R's keywords and brackets. A form returns None for a call of the wrong shape."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from rformula.runtime.calls import FunctionCode
from rformula.runtime.frames import Break, Code, Next, Return
from rformula.runtime.numeric_loops.pacing import Pacer
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Closure,
    Double,
    Environment,
    List,
    Logical,
    Number,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
    as_list,
    as_logical,
)
from rformula.values.boxing import box, unbox

if TYPE_CHECKING:
    from rformula.runtime.compiler import Compiler
    from rformula.runtime.interpreter import Interpreter

Form = Callable[["Compiler", Call, bool, bool], Code | None]
_CHUNK = 4096  # elements that a loop converts to Python at a time


def truth(interpreter: "Interpreter", raw: Any, call: Call) -> bool:
    """The condition of ``if`` or ``while``."""
    value = box(raw)
    if len(value) == 1 and isinstance(value, Atomic):
        flag: bool | None = as_logical(value).to_list()[0]
        if flag is not None:
            return flag
    if len(value) != 1:
        problem = "the condition has length > 1" if len(value) else "argument is of length zero"
    elif value.type_name == "logical":
        problem = "missing value where TRUE/FALSE needed"
    else:
        problem = "argument is not interpretable as logical"
    raise interpreter.conditions.fail(RError(problem), call)


def _is_return(expr: RValue) -> bool:
    while isinstance(expr, Call) and expr.name == "{" and expr.args:
        expr = expr.args[-1]
    return isinstance(expr, Call) and expr.name == "return"


def _block(compiler: "Compiler", call: Call, tail: bool, leaves_function: bool) -> Code:
    if not call.args:
        return compiler.compile(NULL, tail)
    *body, last = call.args
    for place, statement in enumerate(body if leaves_function else ()):
        # `if (a) return(b); rest` becomes `if (a) b else rest`, which needs no jump.
        is_guard = isinstance(statement, Call) and statement.name == "if" and len(statement) == 3
        if isinstance(statement, Call) and is_guard and _is_return(statement.args[1]):
            rest = Call(call.function, call.args[place + 1 :])
            last = Call(statement.function, (*statement.args, rest), position=statement.position)
            body = body[:place]
            break
    leading = [compiler.compile(statement) for statement in body]
    final = compiler.compile(last, tail, leaves_function)

    def run(env: Environment) -> Any:
        for statement in leading:
            statement(env)
        return final(env)

    return run if leading else final


def _parentheses(compiler: "Compiler", call: Call, tail: bool, _: bool) -> Code | None:
    if len(call.args) != 1:
        return None
    inner = compiler.compile(call.args[0])
    return compiler.made_visible(inner) if tail else inner


def _if(compiler: "Compiler", call: Call, tail: bool, leaves_function: bool) -> Code | None:
    if len(call.args) not in (2, 3):
        return None
    interpreter = compiler.interpreter
    condition = compiler.compile(call.args[0])
    consequent, *rest = (compiler.compile(arg, tail, leaves_function) for arg in call.args[1:])
    alternative = rest[0] if rest else None

    def run(env: Environment) -> Any:
        flag = condition(env)
        if flag is True or (flag is not False and truth(interpreter, flag, call)):
            return consequent(env)
        if alternative is not None:
            return alternative(env)
        interpreter.visible = False
        return NULL

    return run


def _loop_sequence(sequence: RValue) -> Vector:
    if isinstance(sequence, Call) or sequence is NULL:
        sequence = as_list(sequence)
    if not isinstance(sequence, Vector):
        raise RError("invalid for() loop sequence")
    return as_character(sequence) if sequence.inherits("factor") else sequence


def _items(vector: Vector) -> Iterator[Any]:
    starts = range(0, len(vector), _CHUNK)
    return chain.from_iterable(_scalars(vector.like(vector.data[s : s + _CHUNK])) for s in starts)


def _scalars(vector: Vector) -> Any:
    if isinstance(vector, List):
        return map(unbox, vector.data)
    if isinstance(vector, Double) or (
        isinstance(vector, Number | Character) and not vector.is_na().any()
    ):
        return vector.to_list() if isinstance(vector, Logical) else vector.data.tolist()
    return map(unbox, map(vector.like, vector.data.reshape(-1, 1)))


def _for(compiler: "Compiler", call: Call, tail: bool, _: bool) -> Code | None:
    if len(call.args) != 3 or not isinstance(call.args[0], Symbol):
        return None
    interpreter, name = compiler.interpreter, call.args[0].name
    sequence, body = compiler.compile(call.args[1]), compiler.compile(call.args[2])
    pacer = Pacer(compiler, call)

    def run(env: Environment) -> Any:
        bindings = env.bindings
        vector = _loop_sequence(box(sequence(env)))
        bindings[name] = NULL
        for bindings[name] in pacer.rounds(env, _items(vector), vector):
            try:
                body(env)
            except Break:
                break
            except Next:
                continue
        interpreter.visible = False
        return NULL

    return run


def _while(compiler: "Compiler", call: Call, tail: bool, _: bool) -> Code | None:
    if len(call.args) != (2 if call.name == "while" else 1):
        return None
    interpreter, body = compiler.interpreter, compiler.compile(call.args[-1])
    condition = compiler.compile(call.args[0] if call.name == "while" else box(True))
    pacer = Pacer(compiler, call)

    def run(env: Environment) -> Any:
        for _ in pacer.rounds(env):
            flag = condition(env)
            if flag is False or (flag is not True and not truth(interpreter, flag, call)):
                break
            try:
                body(env)
            except Break:
                break
            except Next:
                continue
        interpreter.visible = False
        return NULL

    return run


def _loop_jump(compiler: "Compiler", call: Call, tail: bool, _: bool) -> Code:
    jump = Break if call.name == "break" else Next

    def run(env: Environment) -> Any:
        raise jump

    return run


def _return(compiler: "Compiler", call: Call, tail: bool, leaves_function: bool) -> Code | None:
    if len(call.args) > 1:
        return None
    result = compiler.compile(call.args[0] if call.args else NULL, True, leaves_function)

    def run(env: Environment) -> Any:
        raise Return(env, result(env))

    return result if leaves_function else run


def _function(compiler: "Compiler", call: Call, tail: bool, _: bool) -> Code | None:
    if len(call.args) < 2:
        return None
    formals = dict(call.args[0].items()) if isinstance(call.args[0], List) else {}
    for name in formals:
        compiler.note_binding(name)
    body = call.args[1]
    code = FunctionCode(compiler, formals, body)

    def run(env: Environment) -> Any:
        return Closure(formals, body, env, None, code)

    return compiler.made_visible(run) if tail else run


def _short_circuit(compiler: "Compiler", call: Call, tail: bool, _: bool) -> Code | None:
    if len(call.args) != 2:
        return None
    interpreter, deciding = compiler.interpreter, call.name == "||"
    left, right = compiler.compile(call.args[0]), compiler.compile(call.args[1])

    def flag_of(raw: Any, side: str) -> bool | None:
        value = box(raw)
        is_number = isinstance(value, Number) and not value.inherits("factor")
        if is_number and len(value) == 1:
            flag: bool | None = as_logical(value).to_list()[0]
            return flag
        if not is_number:
            problem = f"invalid '{side}' type in 'x {call.name} y'"
        elif len(value):
            problem = f"'length = {len(value)}' in coercion to 'logical(1)'"
        else:
            return None
        raise interpreter.conditions.fail(RError(problem), call)

    def run(env: Environment) -> Any:
        first = left(env)
        if type(first) is not bool:
            first = flag_of(first, "x")
        if first is deciding:
            return deciding
        second = right(env)
        if type(second) is not bool:
            second = flag_of(second, "y")
        if second is deciding or (first is not None and second is not None):
            return second
        return Logical.missing()

    return compiler.made_visible(run) if tail else run


FORMS: dict[str, Form] = {
    "{": _block,
    "(": _parentheses,
    "if": _if,
    "for": _for,
    "while": _while,
    "repeat": _while,
    "break": _loop_jump,
    "next": _loop_jump,
    "return": _return,
    "function": _function,
    "&&": _short_circuit,
    "||": _short_circuit,
}
