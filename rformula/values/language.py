"""R code as data: symbols and calls."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, NamedTuple, Self

from rformula.values.base import Attributes, RValue
from rformula.values.errors import Position, RError
from rformula.values.vectors import List

ArgumentNames = tuple[str | None, ...]
"""One entry for each argument of a call; None where it has no name."""


class Symbol(RValue):
    """A name. Symbols are interned, so they compare with ``is``."""

    __slots__ = ("name",)
    type_name = "symbol"
    _interned: ClassVar[dict[str, "Symbol"]] = {}

    name: str

    def __new__(cls, name: str) -> "Symbol":
        symbol = cls._interned.get(name)
        if symbol is None:
            if name is None:  # from NA_character_, which R turns into the name NA
                return cls("NA")
            symbol = super().__new__(cls)
            symbol.name = name
            symbol.attributes = None
            symbol = cls._interned.setdefault(name, symbol)
        return symbol

    def __repr__(self) -> str:
        return f"Symbol({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Symbol, (self.name,)

    def with_attributes(self, attributes: "Attributes | None") -> Self:
        if attributes:
            raise RError("cannot set attribute on a 'symbol' object")
        return self


MISSING = Symbol("")
"""The empty argument, as in ``x[, 1]``, and the default of a formal that has none."""

DOTS = Symbol("...")


class Argument(NamedTuple):
    name: str | None
    value: RValue


class Call(RValue):
    """A function call. Operators and keywords are calls too, and so is a formula."""

    __slots__ = ("args", "compiled", "function", "names", "position")
    type_name = "language"

    def __init__(
        self,
        function: RValue,
        args: Iterable[RValue] = (),
        names: Iterable[str | None] | None = None,
        attributes: "Attributes | None" = None,
        position: Position | None = None,
    ) -> None:
        self.function = function
        self.args = tuple(args)
        self.names: ArgumentNames = (
            (None,) * len(self.args) if names is None else tuple([n or None for n in names])
        )
        self.attributes = attributes or None
        self.position = position
        self.compiled: Any = None  # the evaluator's cache

    @classmethod
    def to(cls, name: str, /, *args: RValue, **named: RValue) -> "Call":
        """``Call.to("log", x, base=two)``."""
        return cls(Symbol(name), (*args, *named.values()), [*[None] * len(args), *named])

    @classmethod
    def from_list(cls, parts: List, attributes: "Attributes | None" = None) -> "Call":
        if not len(parts):
            raise RError("invalid argument list")
        names = parts.names
        return cls(parts.data[0], parts.data[1:], names[1:] if names else None, attributes)

    def __len__(self) -> int:
        return len(self.args) + 1

    def __repr__(self) -> str:
        return f"Call({self.function!r}, {self.args!r}, {self.names!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self.function, self.args, self.names
        env: Any = self.attr(".Environment")
        if env is None:
            return Call, (*parts, self.attributes)
        needed = env.excerpt(symbols_in(self, functions=True))
        attributes = {**(self.attributes or {}), ".Environment": needed}
        return Call, parts, (None, {"attributes": attributes})  # state, since it may bind the call

    @property
    def name(self) -> str | None:
        """The function's name, where it is written as a plain symbol."""
        return self.function.name if isinstance(self.function, Symbol) else None

    def arguments(self) -> Iterator[Argument]:
        return map(Argument, self.names, self.args)

    def argument(self, name: str) -> RValue | None:
        return self.args[self.names.index(name)] if name in self.names else None

    def with_argument(self, name: str, value: RValue | None) -> "Call":
        """Replace or append a named argument; None removes it."""
        args, names = list(self.args), list(self.names)
        place = names.index(name) if name in names else len(names)
        args[place : place + 1] = [] if value is None else [value]
        names[place : place + 1] = [] if value is None else [name]
        return Call(self.function, args, names, self.attributes)

    def with_attributes(self, attributes: "Attributes | None") -> Self:
        return type(self)(self.function, self.args, self.names, attributes, self.position)

    def as_list(self) -> List:
        names = ["", *(name or "" for name in self.names)] if any(self.names) else None
        return List.of((self.function, *self.args), names)


def symbols_in(expr: RValue, *, functions: bool = False) -> Iterator[str]:
    """The names in an expression from left to right, with repeats."""
    pending = [expr]
    while pending:
        node = pending.pop()
        if isinstance(node, Symbol):
            if node is not MISSING:
                yield node.name
        elif isinstance(node, Call):
            pending.extend(reversed(node.args))
            if functions:
                pending.append(node.function)
