"""Errors, warnings and messages on their way to handlers, or to the user."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from rformula.runtime.frames import Unwind
from rformula.syntax.deparser import deparse
from rformula.values import NULL, Call, Character, Function, List, RError, RValue, as_character
from rformula.values.errors import ArgumentError, Position, RSyntaxError, shortened

if TYPE_CHECKING:
    from rformula.runtime.interpreter import Interpreter

_LONG_LINE = 75  # R moves the message to its own line past this width


class Handler(NamedTuple):
    class_name: str
    action: Callable[[RValue], object] | None
    """Gets the condition, and returns to decline it. None stops the search."""


class Restart(NamedTuple):
    name: str
    function: Function | None = None


class Notice(NamedTuple):
    """A warning that no handler muffled."""

    message: str
    call: RValue
    position: Position | None

    def __str__(self) -> str:
        if self.call is NULL:
            return self.message
        return headed(f"In {deparse(self.call)[0]} :", self.message, 0)


def headed(heading: str, message: str, slack: int) -> str:
    fits = len(heading) + len(message.split("\n")[0]) + slack <= _LONG_LINE
    return f"{heading} {message}" if fits else f"{heading}{' ' * bool(slack)}\n  {message}"


def error_text(error: RError) -> str:
    """The error as R prints it, without our additions."""
    if isinstance(error, RSyntaxError):
        return f"Error: {error}"
    if error.call is None or error.call is NULL:
        return f"Error: {error.message}"
    return headed(f"Error in {shortened(deparse(error.call)[0])} :", error.message, 3)


def error_report(error: RError, *, with_position: bool = True) -> str:
    """What a user sees of an uncaught error: R's text, then our hint and the R line."""
    details = [] if isinstance(error, RSyntaxError) else error.details(with_position=with_position)
    return "\n".join([error_text(error), *details, ""])


def make_condition(message: str, call: RValue, *classes: str) -> List:
    return List.named({"message": Character.of([message]), "call": call}, [*classes, "condition"])


def condition_message(condition: RValue) -> str:
    message = condition.get("message") if isinstance(condition, List) else None
    return "".join("NA" if text is None else text for text in as_character(message or NULL).data)


def condition_call(condition: RValue) -> RValue:
    return (condition.get("call") if isinstance(condition, List) else None) or NULL


class Conditions:
    def __init__(self, interpreter: "Interpreter") -> None:
        self.interpreter = interpreter
        self.handlers: tuple[Handler, ...] = ()
        """Innermost first."""
        self.restarts: list[Restart] = []
        self.pending_warnings: list[Notice] = []
        self.last_warnings: list[Notice] = []
        """Those of the last statement that gave any."""

    @contextmanager
    def handling(self, handlers: Iterable[Handler]) -> Iterator[None]:
        outer = self.handlers
        self.handlers = (*handlers, *outer)
        try:
            yield
        finally:
            self.handlers = outer

    def signal(self, condition: RValue) -> None:
        """Offer the condition to each handler, which runs with only the outer ones in force."""
        handlers, classes = self.handlers, condition.classes
        try:
            for place, (class_name, action) in enumerate(handlers):
                if class_name in classes:
                    if action is None:
                        return
                    self.handlers = handlers[place + 1 :]
                    action(condition)
        finally:
            self.handlers = handlers

    def is_muffled(self, condition: RValue, restart_name: str) -> bool:
        """Signal the condition, and tell whether a handler took the restart."""
        restart = Restart(restart_name)
        self.restarts.append(restart)
        try:
            self.signal(condition)
        except Unwind as jump:
            if jump.target is not restart:
                raise
            return True
        finally:
            self.restarts.pop()
        return False

    def invoke_restart(self, name: str, *values: RValue) -> None:
        for restart in reversed(self.restarts):
            if restart.name == name:
                raise Unwind(restart, values)
        raise RError(f"no 'restart' '{name}' found")

    def fail(self, error: RError, call: RValue | None = None) -> RError:
        """Complete an error, offer it to the handlers once, and return it for raising."""
        if not error.signalled:
            error.signalled = True
            error.call = error.call or call or self.interpreter.current_call()
            error.position = error.position or self.position(call)
            if isinstance(error, ArgumentError):
                self._note_if_handled(error)
            if error.catchable:
                message = str(error) if isinstance(error, RSyntaxError) else error.message
                self.signal(
                    error.condition or make_condition(message, error.call, *error.classes, "error")
                )
        return error

    def _note_if_handled(self, error: ArgumentError) -> None:
        if any(name in ("error", "condition") and action for name, action in self.handlers):
            function = self.interpreter.site.name.removesuffix(".default")
            self.interpreter.note(
                f"the script caught an error of rformula's {function}() that R may not raise: "
                f"{error.message}. {error.hint}"
            )

    def warn(self, condition: RValue) -> None:
        if self.is_muffled(condition, "muffleWarning"):
            return
        level = self.interpreter.option("warn") or 0
        message, call = condition_message(condition), condition_call(condition)
        if level >= 2:
            raise RError(f"(converted from warning) {message}", call=call)
        if level >= 0:
            self.pending_warnings.append(Notice(message, call, self.position(call)))
        if level == 1:
            self.interpreter.flush_warnings()

    def inform(self, condition: RValue) -> None:
        if not self.is_muffled(condition, "muffleMessage"):
            self.interpreter.console.write_error(condition_message(condition))

    def position(self, call: RValue | None) -> Position | None:
        """The innermost place in the user's text that is running."""
        interpreter = self.interpreter
        calls = [call, interpreter.site.call, *[f.site.call for f in interpreter.frames[::-1][:50]]]
        known = (call.position for call in calls if isinstance(call, Call) and call.position)
        return next(known, interpreter.statement_position)
