"""What the lower layers may ask of the evaluator."""

import warnings
from collections.abc import Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Protocol, TypeVar

from rformula.values.base import RValue
from rformula.values.environments import Environment, Promise
from rformula.values.errors import RWarning
from rformula.values.functions import Function
from rformula.values.language import ArgumentNames, Call
from rformula.values.random.stream import RandomStream

State = TypeVar("State")


class Context(Protocol):
    """One R session, as seen from below. `runtime.interpreter.Interpreter` implements it."""

    random: RandomStream
    options: dict[str, RValue]

    @property
    def global_env(self) -> Environment: ...

    def evaluate(self, expr: RValue, env: Environment) -> RValue: ...

    def call(self, function: str | RValue, /, *args: Any, **named: Any) -> RValue:
        """Call an R function on values, with S3 dispatch: ``ctx.call("format", x, digits=3)``.

        A name means our packages' function of that name, whatever the user has defined.
        Arguments go through `to_value`; for dotted names use ``**{"na.rm": True}``.
        """

    def apply(
        self,
        function: RValue,
        call: Call,
        args: Sequence[RValue | Promise],
        names: ArgumentNames,
        env: Environment,
    ) -> RValue:
        """Call a function from ``env`` on values or promises; ``call`` is what R code sees."""

    def find_method(self, generic: str, value: RValue) -> Function | None:
        """The S3 method for the value's class attribute, not counting the default."""

    def warn(self, message: str, call: RValue | None = None) -> None:
        """Signal an R warning from the running function; ``call=NULL`` names no call."""

    def closure_call(self) -> RValue:
        """The innermost call of a function that is no primitive in R, or NULL."""

    def message(self, text: str) -> None:
        """Signal an R message; the newline is added."""

    def pass_over(self, names: Sequence[str | None]) -> None:
        """Say that the running function makes no use of these arguments, as R's makes none.

        Scripts that misspell one run in R, so this is neither an error nor an R condition.
        """

    def note(self, text: str) -> None:
        """Tell the user of something that is no R condition, so no handler sees it."""

    def write(self, text: str) -> None:
        """Write to R's standard output."""

    def option(self, name: str) -> Any:
        """An option's first element as a Python value, or None if it is unset."""

    def trapping_errors(self) -> AbstractContextManager[None]:
        """Inside, an R error reaches ``except RError`` instead of the user's handlers."""

    def path(self, name: str) -> Path:
        """Where a file name points. Every file access goes through here, as it may be refused."""

    def state(self, kind: type[State]) -> State:
        """The session's one instance of a class, made on first use: open devices, say."""


running: ContextVar[Context | None] = ContextVar("running", default=None)


def warn(message: str, *, by_closure: bool = False) -> None:
    """Warn from code that has no Context: in R if R code is running, else in Python.

    ``by_closure``: name no primitive, such as ``as.numeric``, but the function that called it.
    """
    context = running.get()
    if context is None:
        warnings.warn(message, RWarning, stacklevel=3)
    else:
        context.warn(message, context.closure_call() if by_closure else None)
