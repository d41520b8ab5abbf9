"""Each tree is turned once into nested Python closures, which then do the evaluating.

Keywords, assignment, indexing and the operators are compiled in line (`control_flow`,
`assignment`, `operators`). A script that defines its own function under such a name gets a new
Compiler that leaves that name alone, and everything is compiled again as it is next called.
"""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rformula.runtime import assignment, control_flow, operators
from rformula.runtime.calls import apply_builtin, apply_closure, apply_function
from rformula.runtime.fast_paths import FAST_PATHS
from rformula.runtime.frames import CallSite, Code
from rformula.runtime.variables import compile_dot_dot, compile_variable, dots_in
from rformula.values import MISSING, Builtin, Call, Closure, Environment, Promise, RValue
from rformula.values.boxing import unbox
from rformula.values.errors import Position
from rformula.values.language import DOTS, ArgumentNames, Symbol

if TYPE_CHECKING:
    from rformula.runtime.interpreter import Interpreter

_DOT_DOT = re.compile(r"\.\.([1-9][0-9]*)")
_VALUE_FORMS = operators.FORMS
_STATEMENT_FORMS = control_flow.FORMS | assignment.FORMS

Arguments = Callable[[Environment], tuple[list[Any], ArgumentNames]]

_QUOTING = ("quote", "expression")
"""To these ``...`` is a symbol like any other."""


class Compiler:
    def __init__(self, interpreter: "Interpreter", redefined: frozenset[str] = frozenset()) -> None:
        self.interpreter = interpreter
        self.redefined = redefined
        self._position: Position | None = None  # of the enclosing call, as symbols have none

    def note_binding(self, name: str) -> None:
        """R code is about to bind this name."""
        if (name in _VALUE_FORMS or name in _STATEMENT_FORMS) and name not in self.redefined:
            self.redefined |= {name}
            self.interpreter.compiler = Compiler(self.interpreter, self.redefined)

    def cached(self, expr: RValue) -> Code:
        """Code for a whole expression, which is kept on the tree."""
        if not isinstance(expr, Call):
            return self.compile(expr, tail=True)
        compiled = expr.compiled
        if compiled is None or compiled[0] is not self:
            compiled = expr.compiled = self, self.compile(expr, tail=True)
        code: Code = compiled[1]
        return code

    def compile(self, expr: RValue, tail: bool = False, leaves_function: bool = False) -> Code:
        """``tail``: the value may reach the top level, so visibility must be set.

        ``leaves_function``: the value is the function's result, so ``return`` need not jump.
        """
        if isinstance(expr, Call):
            outer, self._position = self._position, expr.position or self._position
            try:
                return self._compile_any_call(expr, tail, leaves_function)
            finally:
                self._position = outer
        if isinstance(expr, Symbol):
            found = _DOT_DOT.fullmatch(expr.name)
            code = (
                compile_dot_dot(int(found[1]))
                if found
                else compile_variable(self.interpreter, expr.name, self._position)
            )
        else:
            constant = unbox(expr)
            code = lambda env: constant  # noqa: E731
        return self.made_visible(code) if tail else code

    def _compile_any_call(self, call: Call, tail: bool, leaves_function: bool) -> Code:
        name = call.name or ""
        if name not in self.redefined and (DOTS not in call.args or name in ("function", "$", "~")):
            form = _STATEMENT_FORMS.get(name)
            if form and (code := form(self, call, tail, leaves_function)):
                return code
            if name in _VALUE_FORMS and (code := _VALUE_FORMS[name](self, call)):
                return self.made_visible(code) if tail else code
        return self.compile_call(call)

    def compile_keyword(self, call: Call) -> Code | None:
        """Code for R's own keyword, even if it is redefined; None if the call is malformed."""
        return _STATEMENT_FORMS[call.name or ""](self, call, True, False)

    def made_visible(self, code: Code) -> Code:
        interpreter = self.interpreter

        def visible(env: Environment) -> Any:
            value = code(env)
            interpreter.visible = True
            return value

        return visible

    def lazily(self, expr: RValue) -> Code:
        """Code for an argument. Many are never evaluated, so calls are compiled on first use."""
        if not isinstance(expr, Call) or expr.name in _VALUE_FORMS:
            return self.cached(expr)
        return lambda env: self.cached(expr)(env)

    def arguments(
        self, exprs: tuple[RValue, ...], names: ArgumentNames, *, expands: bool = True
    ) -> Arguments:
        """Code that makes a call's promises, with ``...`` expanded."""
        parts: list[tuple[Any, Code | None]] = [
            (expr, self.lazily(expr))
            if isinstance(expr, Symbol | Call) and expr is not MISSING
            else (unbox(expr), None)
            for expr in exprs
        ]

        def promises(env: Environment) -> tuple[list[Any], ArgumentNames]:
            args = []
            for expr, code in parts:  # a comprehension would cost a call in Python 3.11
                args.append(expr if code is None else Promise(expr, env, code))
            return args, names

        def promises_with_dots(env: Environment) -> tuple[list[Any], ArgumentNames]:
            args: list[Any] = []
            all_names: list[str | None] = []
            for (expr, code), name in zip(parts, names, strict=True):
                if expr is DOTS:
                    dots = dots_in(env)
                    args += dots.args
                    all_names += dots.names
                else:
                    args.append(expr if code is None else Promise(expr, env, code))
                    all_names.append(name)
            return args, tuple(all_names)

        return promises_with_dots if expands and DOTS in exprs else promises

    def callee(self, function: RValue, call: Call) -> Code:
        """Code that finds the function of a call."""
        if not isinstance(function, Symbol):
            return self.compile(function)
        name, interpreter = function.name, self.interpreter
        find_function = interpreter.search_path.find_function

        global_env, builtins = interpreter.global_env, interpreter.search_path.builtins

        def find(env: Environment) -> Any:
            scope: Any = env
            while scope is not global_env and scope is not None and name not in scope.bindings:
                scope = scope.parent
            if scope is not None:  # the two usual outcomes, without a further call
                found = scope.bindings.get(name, builtins.get(name))
                if type(found) is Closure or type(found) is Builtin:
                    return found
            found = find_function(name, env)
            if found is None:
                raise interpreter.conditions.fail(interpreter.search_path.not_found(name), call)
            return found

        return find

    def compile_call(self, call: Call) -> Code:
        interpreter = self.interpreter
        callee = self.callee(call.function, call)
        arguments = self.arguments(call.args, call.names, expands=call.name not in _QUOTING)
        is_plain = not any(call.names) and DOTS not in call.args and MISSING not in call.args
        fast_path = FAST_PATHS.get((call.name or "", len(call.args))) if is_plain else None

        def run(env: Environment) -> Any:
            function = callee(env)
            args, names = arguments(env)
            if type(function) is Closure:
                return apply_closure(interpreter, CallSite(function, call, args, names, env, None))
            if type(function) is Builtin:
                return apply_builtin(interpreter, CallSite(function, call, args, names, env, None))
            return apply_function(interpreter, function, call, args, names, env)

        if fast_path is None:
            return run
        operands = [self.cached(a) if isinstance(a, Call) else self.compile(a) for a in call.args]

        def run_fast(env: Environment) -> Any:
            function = callee(env)
            if type(function) is not Builtin or function.name != call.name:
                return run(env)
            values = [operand(env) for operand in operands]
            result = fast_path(*values)
            if result is None:
                args = list(map(Promise.evaluated, call.args, values))
                return apply_function(interpreter, function, call, args, call.names, env)
            interpreter.visible = True
            return result

        return run_fast
