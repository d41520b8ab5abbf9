"""The errors that R code can raise, and where in the user's text they arose."""

from typing import Any, NamedTuple

from rformula.values.base import RValue


class Source(NamedTuple):
    name: str
    text: str


class Position(NamedTuple):
    source: Source
    line: int
    column: int

    @property
    def line_text(self) -> str:
        return self.source.text.split("\n")[self.line - 1]


def shortened(text: str, limit: int = 200) -> str:
    return text if len(text) <= limit else f"{text[:limit]} ..."


class RError(Exception):
    """An R error. Raise it with R's message; the evaluator adds the call and the R line.

    ``hint`` is advice of our own. Users see it, ``conditionMessage`` does not.
    ``call=NULL`` gives an error without a call, as ``stop(call. = FALSE)`` does.
    """

    catchable = True
    """Whether ``try`` and ``tryCatch`` see it."""

    def __init__(
        self,
        message: str,
        *,
        hint: str | None = None,
        call: RValue | None = None,
        position: Position | None = None,
        classes: tuple[str, ...] = ("simpleError",),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.call = call
        self.position = position
        self.classes = classes  # those of its condition, before "error"
        self.condition: RValue | None = None
        self.signalled = False

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message,), {"hint": self.hint, "position": self.position}

    def __str__(self) -> str:
        return "\n".join([self.message, *self.details()])

    def details(self, *, with_position: bool = True) -> list[str]:
        """The lines that follow the message."""
        lines = [f"  {self.hint}"] if self.hint else []
        if self.position and with_position:
            source, line, _ = self.position
            lines.append(f"  at {source.name}:{line}: {shortened(self.position.line_text.strip())}")
        return lines


class RSyntaxError(RError):
    """Text that is not R."""

    incomplete = False
    """Whether more text could still make it valid, so that a prompt should continue."""

    def __str__(self) -> str:
        if self.position is None:
            return self.message
        source, line, column = self.position
        margin = f"{line}: "
        text = self.position.line_text.replace("\t", " ")
        caret = " " * (len(margin) + column - 1) + "^"
        return f"{source.name}:{line}:{column}: {self.message}\n{margin}{text}\n{caret}"


class UnsupportedError(RError):
    """Something that R does and rformula does not.

    R code cannot catch it: a handler would turn our gap into a silently different result.
    """

    catchable = False


class ArgumentError(RError):
    """An argument is not of the form that our function takes. R's function may be more lenient.

    R code can catch it, as it could R's own error, and the user is then told on standard error.
    """


def missing_extra(library: str, extra: str) -> UnsupportedError:
    hint = f'Install it from rformula\'s folder with: pip install ".[{extra}]"'
    return UnsupportedError(f"the {library} library is not installed", hint=hint)


class InternalError(RError):
    """A bug in rformula. The Python exception is its ``__cause__``."""

    catchable = False


class RWarning(UserWarning):
    """An R warning, as Python sees it."""
