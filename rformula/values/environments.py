"""Environments, and the promises and dots that they bind."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self

from rformula.values.base import Attributes, RValue
from rformula.values.boxing import box
from rformula.values.errors import RError
from rformula.values.language import MISSING, ArgumentNames, Call, Symbol


class Environment(RValue):
    """Names bound to values, with an enclosing environment.

    ``bindings`` is the evaluator's own view: beside RValue it holds promises and plain Python
    scalars. Other code goes through the methods, which give RValue alone.
    """

    __slots__ = ("bindings", "parent")
    type_name = "environment"

    def __init__(
        self, parent: "Environment | None", bindings: dict[str, Any] | None = None
    ) -> None:
        self.parent = parent
        self.bindings: dict[str, Any] = {} if bindings is None else bindings
        self.attributes = None

    def __len__(self) -> int:
        return len(self.bindings)

    def with_attributes(self, attributes: "Attributes | None") -> Self:
        self.attributes = attributes or None  # environments are never copied
        return self

    def get(self, name: str) -> RValue | None:
        """The value bound here, without looking in enclosing environments."""
        bound = self.bindings.get(name)
        return None if bound is None else value_of(bound)

    def set(self, name: str, value: RValue) -> None:
        self.bindings[name] = value

    def lineage(self) -> Iterator["Environment"]:
        env: Environment | None = self
        while env is not None:
            yield env
            env = env.parent

    def holder(self, name: str) -> "Environment | None":
        """The nearest environment that binds the name."""
        return next((env for env in self.lineage() if name in env.bindings), None)

    def lookup(self, name: str) -> RValue | None:
        holder = self.holder(name)
        return None if holder is None else holder.get(name)

    def excerpt(self, names: Iterable[str]) -> "Environment":
        """A free-standing environment with just these variables, which is what a pickle holds."""
        kept = Environment(None)
        for name in set(names) - {"..."}:
            with contextlib.suppress(RError):  # an argument that cannot be evaluated was not used
                if (value := self.lookup(name)) is not None:
                    kept.set(name, value)
        return kept

    def __reduce__(self) -> tuple[Any, ...]:
        """The variables of this environment alone; none of the global one or a package."""
        own = {} if isinstance(self, NamedEnvironment) else self.excerpt(self.bindings).bindings
        return Environment, (None,), (None, {"bindings": own, "attributes": self.attributes})


class NamedEnvironment(Environment):
    """The global environment, a package, or something attached to the search path."""

    __slots__ = ("locked", "name")

    def __init__(
        self,
        name: str,
        parent: Environment | None,
        bindings: dict[str, Any] | None = None,
        *,
        locked: bool = False,
    ) -> None:
        super().__init__(parent, bindings)
        self.name = name
        self.locked = locked

    def set(self, name: str, value: RValue) -> None:
        if self.locked:
            raise RError(f"cannot change value of locked binding for '{name}'")
        self.bindings[name] = value


EMPTY_ENV = NamedEnvironment("R_EmptyEnv", None, locked=True)


def _already_running(env: Environment) -> Any:
    raise RError(
        "promise already under evaluation: recursive default argument reference or earlier "
        "problems?"
    )


class Promise:
    """An argument that is evaluated on first use. Once forced, it lets go of ``env``."""

    __slots__ = ("code", "env", "expr", "value")

    def __init__(self, expr: RValue, env: Environment, code: Any, value: Any = None) -> None:
        self.expr = expr
        self.env = env
        self.code: Callable[[Environment], Any] = code
        self.value = value

    @classmethod
    def evaluated(cls, expr: RValue, value: Any) -> "Promise":
        """A value that remembers the expression it came from, for ``substitute``."""
        return cls(expr, EMPTY_ENV, None, value)

    def run(self) -> Any:
        """Evaluate a promise that has no value yet; the result may be an unboxed scalar."""
        code = self.code
        self.code = _already_running
        try:
            value = self.value = code(self.env)
        finally:
            self.code = code
        self.env = EMPTY_ENV
        return value

    def force(self) -> RValue:
        return box(self.run() if self.value is None else self.value)


class DefaultPromise(Promise):
    """The default of a formal that the call left out, which ``missing`` must recognise."""

    __slots__ = ()


class DotArguments(RValue):
    """What ``...`` is bound to: promises and constants, with their names."""

    __slots__ = ("args", "names")
    type_name = "..."

    def __init__(self, args: Sequence[Any], names: ArgumentNames) -> None:
        self.args = args
        self.names = names
        self.attributes = None

    def __len__(self) -> int:
        return len(self.args)


def value_of(argument: Any) -> RValue:
    """The value of an argument or binding, forcing a promise."""
    return argument.force() if isinstance(argument, Promise) else box(argument)


def expression_of(argument: Any) -> RValue:
    """The expression of an argument or binding, as ``substitute`` sees it."""
    return argument.expr if isinstance(argument, Promise) else box(argument)


def is_missing(argument: Any) -> bool:
    """Whether an argument is empty, or only names a formal that is empty in the caller."""
    while isinstance(argument, Promise) and argument.value is None:
        if type(argument) is DefaultPromise or not isinstance(argument.expr, Symbol):
            return False
        argument = argument.env.bindings.get(argument.expr.name)
    return argument is MISSING


def as_promise(argument: Any) -> Promise:
    if isinstance(argument, Promise):
        return argument
    return Promise.evaluated(quoted(box(argument)), argument)


def quoted(value: RValue) -> RValue:
    """An expression that evaluates to the value."""
    is_code = isinstance(value, Symbol | Call) and not value.is_object and value is not MISSING
    return Call.to("quote", value) if is_code else value
