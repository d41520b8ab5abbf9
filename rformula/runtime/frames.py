"""Calls in progress, and the jumps that leave them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rformula.runtime.r_exports import formals_in_r
from rformula.values import Call, Environment, Function, RValue, Symbol
from rformula.values.language import ArgumentNames

Code = Callable[[Environment], Any]
"""A compiled expression. It returns an RValue or an unboxed scalar."""


class Dispatch(NamedTuple):
    """How an S3 method was reached, which is what ``NextMethod`` goes on from."""

    generic: str
    remaining_classes: list[str]
    group: str | None = None
    method: str | None = None
    """The name that it was found under."""


class CallSite:
    """One call of a function: as written, from where, and with which arguments."""

    __slots__ = ("args", "call", "dispatch", "env", "function", "names")

    def __init__(
        self,
        function: Function,
        call: Call,
        args: Sequence[Any],
        names: ArgumentNames,
        env: Environment,
        dispatch: Dispatch | None,
    ) -> None:
        self.function = function
        self.call = call
        self.args = args  # promises and constants, with `...` expanded
        self.names = names
        self.env = env  # the caller's
        self.dispatch = dispatch

    @property
    def name(self) -> str:
        """The R name that the running builtin is registered under, or a method's generic."""
        return self.dispatch.generic if self.dispatch else getattr(self.function, "name", "")

    @property
    def shown_call(self) -> Call:
        """The call as conditions show it: R puts a method's name in place of the generic's."""
        function: Any = self.function
        if self.dispatch is not None:
            return renamed(self.call, self.dispatch.method)
        if getattr(function, "dispatch", None) == "generic":
            default = f"{function.name}.default"
            return renamed(self.call, default if formals_in_r(function.package, default) else None)
        return self.call


def renamed(call: Call, name: str | None) -> Call:
    return Call(Symbol(name), call.args, call.names, None, call.position) if name else call


class Frame(Environment):
    """The environment of a closure's call."""

    __slots__ = ("on_exit", "site")

    site: CallSite
    on_exit: tuple[RValue, ...]


class Jump(BaseException):
    """Leaves R calls without being an error, so ``except Exception`` must not stop it."""


class Return(Jump):
    def __init__(self, env: Environment, value: Any) -> None:
        self.env = env
        self.value = value


class Break(Jump):
    pass


class Next(Jump):
    pass


class Unwind(Jump):
    """A jump to whoever set up ``target``: a ``tryCatch`` handler or a restart."""

    def __init__(self, target: object, values: Sequence[RValue] = ()) -> None:
        self.target = target
        self.values = values


class Quit(Jump):
    def __init__(self, status: int) -> None:
        self.status = status
