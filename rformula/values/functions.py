"""R's two kinds of function."""

from collections.abc import Callable
from typing import Any, Self

from rformula.values.base import Attributes, RValue
from rformula.values.environments import Environment
from rformula.values.language import symbols_in


class Function(RValue):
    __slots__ = ()


class Closure(Function):
    """A function written in R. ``formals`` maps each name to its default, or to MISSING."""

    __slots__ = ("body", "compiled", "env", "formals")
    type_name = "closure"

    def __init__(
        self,
        formals: dict[str, RValue],
        body: RValue,
        env: Environment,
        attributes: "Attributes | None" = None,
        compiled: Any = None,
    ) -> None:
        self.formals = formals
        self.body = body
        self.env = env
        self.attributes = attributes or None
        self.compiled = compiled  # the evaluator's cache

    def __reduce__(self) -> tuple[Any, ...]:
        code = [self.body, *self.formals.values()]
        used = {name for expr in code for name in symbols_in(expr, functions=True)}
        # The environment is state, not an argument, since it may bind this very function.
        state = {"env": self.env.excerpt(used - set(self.formals))}
        return Closure, (self.formals, self.body, None, self.attributes), (None, state)

    def with_attributes(self, attributes: "Attributes | None") -> Self:
        return type(self)(self.formals, self.body, self.env, attributes, self.compiled)


class Builtin(Function):
    """A function written in Python; `runtime.registry` makes them."""

    __slots__ = ("binding", "dispatch", "group", "name", "package", "python")

    def __init__(
        self,
        name: str,
        package: str,
        python: Callable[..., Any],
        binding: Any,
        dispatch: str | None = None,
        group: str | None = None,
    ) -> None:
        self.name = name
        self.package = package
        self.python = python
        self.binding = binding  # how the runtime passes R's arguments to `python`
        self.dispatch = dispatch
        self.group = group
        self.attributes = None

    @property
    def type_name(self) -> str:  # type: ignore[override]
        """That of its counterpart in R: "closure", or for a primitive "builtin" or "special"."""
        return self.binding.type_name(self)  # type: ignore[no-any-return]

    def __repr__(self) -> str:
        return f"Builtin({self.package}::{self.name})"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.binding.pickled(self)  # type: ignore[no-any-return]

    def with_attributes(self, attributes: "Attributes | None") -> Self:
        changed = type(self)(
            self.name, self.package, self.python, self.binding, self.dispatch, self.group
        )
        changed.attributes = attributes or None
        return changed
