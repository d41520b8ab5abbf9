"""One R session: all of its state, and the services that package functions call."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from rformula.files.drafts import Drafts
from rformula.files.locations import system_name
from rformula.runtime import registry
from rformula.runtime.activation import Activation
from rformula.runtime.calls import MAX_CALL_DEPTH, TOO_DEEP, apply_function
from rformula.runtime.compiler import Compiler
from rformula.runtime.conditions import Conditions, Handler, make_condition
from rformula.runtime.console import Console
from rformula.runtime.default_options import default_options
from rformula.runtime.dispatch import find_method
from rformula.runtime.frames import CallSite, Frame
from rformula.runtime.search_path import SearchPath
from rformula.syntax.parser import statements
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Closure,
    Environment,
    Function,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    to_value,
)
from rformula.values.boxing import box
from rformula.values.environments import expression_of, quoted
from rformula.values.errors import Position
from rformula.values.language import ArgumentNames
from rformula.values.random.session_stream import SessionStream
from rformula.values.random.stream import RandomStream

State = TypeVar("State")
_KEPT_WARNINGS = 50


class Interpreter:
    """Implements `values.context.Context`, which documents the methods that they share."""

    is_interpreter = True  # lets a binding ask for it without `parameters` importing this module

    def __init__(self, console: Console | None = None, *, files: bool = True) -> None:
        self.console = console or Console()
        self.files = files
        """Whether R code may reach files, URLs and environment variables."""
        self.search_path = SearchPath()
        self.global_env = self.search_path.global_env
        self.options = default_options()
        self.random: RandomStream = SessionStream(self.global_env)
        self.conditions = Conditions(self)
        self.compiler = Compiler(self)
        self.frames: list[Frame] = []
        self.max_depth = MAX_CALL_DEPTH
        self.stand_ins: list[tuple[int, RValue]] = []
        """Calls such as ``try(...)`` that have no frame here, each with its depth."""
        self.visible = True
        self.registered_methods: dict[str, Function] = {}
        self.sinks: list[Callable[[str], object]] = []
        """The last one takes standard output, for ``sink`` and ``capture.output``."""
        self.working_directory: Path | None = None
        """None until ``setwd``: the process's own."""
        self.command_args: list[str] = []
        self.default_data: RValue | None = None
        """The frame for models whose call names none."""
        self.statement_position: Position | None = None
        top_level = Closure({}, NULL, self.global_env)
        self.site = CallSite(top_level, Call(NULL), (), (), self.global_env, None)
        """The innermost call of a builtin."""
        self._applications = 0
        self._said: set[str] = set()
        self._states: dict[type, Any] = {}

    # Running text

    def run(self, text: str, name: str = "<text>", *, echo_values: bool = True) -> RValue:
        """Run R text at top level, printing visible values, and return the last value."""
        value: RValue = NULL
        with self.state(Drafts).during_run(self.note):
            for expr, position in statements(text, name):
                self.statement_position = position
                with self.active():
                    value = self.evaluate(expr, self.global_env)
                    if echo_values and self.visible:
                        self.print_value(value)
        return value

    def active(self) -> Activation:
        """The way in from Python: ``with interpreter.active(): ...``."""
        return Activation(self)

    def print_value(self, value: RValue, env: Environment | None = None) -> None:
        """Print as the top level does."""
        env = env or self.global_env
        printer = self.find_function("base::print", env)
        self.apply(printer, Call.to("print", Symbol("x")), [value], (None,), env)

    def flush_warnings(self) -> None:
        notices, self.conditions.pending_warnings = self.conditions.pending_warnings, []
        if notices:
            self.conditions.last_warnings = notices[:_KEPT_WARNINGS]
            self.console.show_warnings(notices)

    @contextmanager
    def defaulting_to(self, data: RValue | None) -> Iterator[None]:
        """Inside, a model whose call names no data uses this frame."""
        outer, self.default_data = self.default_data, data or self.default_data
        try:
            yield
        finally:
            self.default_data = outer

    # Evaluating

    def evaluate(self, expr: RValue, env: Environment) -> RValue:
        return box(self.compiler.cached(expr)(env))

    def promise(self, expr: RValue, env: Environment) -> Promise:
        return Promise(expr, env, self.compiler.cached(expr))

    def find_function(self, name: str | None, env: Environment) -> Function:
        name = "NA" if name is None else name  # a name that R code gave as NA_character_
        found = self.search_path.find_function(name, env)
        if found is None:
            raise self.search_path.not_found(name)
        return found

    def call(self, function: str | RValue, /, *args: Any, **named: Any) -> RValue:
        label = function if isinstance(function, str) else getattr(function, "name", "FUN")
        if isinstance(function, str):
            builtin = registry.find_builtin(function)
            if builtin is None:
                raise UnsupportedError(f'could not find function "{function}"')
            function, label = builtin, builtin.name
        values = [x if isinstance(x, Promise) else to_value(x) for x in (*args, *named.values())]
        names = (*[None] * len(args), *named)
        exprs = [x.expr if isinstance(x, Promise) else quoted(expression_of(x)) for x in values]
        return self.apply(function, Call(Symbol(label), exprs, names), values, names, self.site.env)

    def apply(
        self,
        function: RValue,
        call: Call,
        args: Sequence[RValue | Promise],
        names: ArgumentNames,
        env: Environment,
    ) -> RValue:
        # Builtins that call each other make no R frames, and do use the C stack.
        if self._applications > 2 * MAX_CALL_DEPTH:
            raise RError(TOO_DEEP)
        self._applications += 1
        try:
            return box(apply_function(self, function, call, args, names, env))
        finally:
            self._applications -= 1

    def find_method(self, generic: str, value: RValue) -> Function | None:
        found = find_method(self, generic, value.classes, self.site.env)
        return found[0] if found else None

    def current_call(self) -> RValue:
        """The innermost call that R would have on its stack, or NULL."""
        if self.stand_ins and self.stand_ins[-1][0] == len(self.frames):
            return self.stand_ins[-1][1]
        return self.frames[-1].site.call if self.frames else NULL

    def closure_call(self) -> RValue:
        is_closure = (
            self.site.call.function is not NULL and self.site.function.type_name == "closure"
        )
        return self.site.shown_call if is_closure else self.current_call()

    def parent_frame(self, env: Environment, generations: int = 1) -> Environment:
        """The environment that the call of ``env`` was made from."""
        for _ in range(generations):
            if not isinstance(env, Frame):
                return self.global_env
            env = env.site.env
        return env

    def frame_number(self, env: Environment) -> int:
        """The place of a call on the stack, from 1; code run by ``eval`` counts as innermost."""
        if env is self.global_env:
            return 0
        places = (place for place, frame in enumerate(self.frames, 1) if frame is env)
        return next(places, len(self.frames))

    # Conditions and output

    def warn(self, message: str, call: RValue | None = None) -> None:
        if call is None:
            call = self.current_call() if self.site.call.function is NULL else self.site.shown_call
        self.conditions.warn(make_condition(message, call, "simpleWarning", "warning"))

    def message(self, text: str) -> None:
        self.conditions.inform(make_condition(text + "\n", NULL, "simpleMessage", "message"))

    def pass_over(self, names: Sequence[str | None]) -> None:
        site = self.site
        # Our own functions pass values, and hand every method what only some have a use for.
        if site.call.position is None and not any(type(arg) is Promise for arg in site.args[1:]):
            return
        for name in names:
            what = f"the argument '{name}'" if name else "a further unnamed argument"
            self.note(f"{site.name.removesuffix('.default')}() makes no use of {what}, as in R")

    def note(self, text: str) -> None:
        """Tell the user of something that is no R condition, so no handler sees it."""
        self.say_once(f"Note: {text}\n")

    def say_once(self, text: str) -> None:
        """A note would otherwise come for each round of a loop, or each fold of an experiment."""
        if text not in self._said:
            self._said.add(text)
            self.console.write_error(text)

    def trapping_errors(self) -> AbstractContextManager[None]:
        return self.conditions.handling([Handler("error", None)])

    def write(self, text: str) -> None:
        (self.sinks[-1] if self.sinks else self.console.write)(text)

    @contextmanager
    def capturing(self) -> Iterator[list[str]]:
        """Collect the pieces of standard output instead of showing them."""
        pieces: list[str] = []
        depth = len(self.sinks)
        self.sinks.append(pieces.append)
        try:
            yield pieces
        finally:
            del self.sinks[depth:]

    # State

    def option(self, name: str) -> Any:
        value = self.options.get(name)
        return value.to_list()[0] if isinstance(value, Atomic) and len(value) else None

    def require_files(self, what: str) -> None:
        if not self.files:
            raise UnsupportedError(f"this session has no access to {what}")

    def path(self, name: str) -> Path:
        self.require_files("files")
        path = (self.working_directory or Path.cwd()) / os.path.expanduser(system_name(name))
        if name != ".":
            self.state(Drafts).publish(path)
        return path

    def state(self, kind: type[State]) -> State:
        if kind not in self._states:
            self._states[kind] = kind()
        found: State = self._states[kind]
        return found
