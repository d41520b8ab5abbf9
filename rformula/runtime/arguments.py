"""The annotations, beyond R's values, that a package function can give its parameters."""

from collections.abc import Container, Iterator, Sequence
from typing import Any, Generic, TypeVar

from rformula.values import Context, Promise, RValue, UnsupportedError
from rformula.values.language import ArgumentNames

Item = TypeVar("Item")


class _Extra(Generic[Item]):
    __slots__ = ("names", "values")

    def __init__(self, values: list[Item], names: ArgumentNames) -> None:
        self.values = values
        self.names = names

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[Item]:
        return iter(self.values)

    def items(self) -> list[tuple[str | None, Item]]:
        return list(zip(self.names, self.values, strict=True))

    @property
    def named(self) -> dict[str, Item]:
        return {name: value for name, value in self.items() if name}

    @property
    def unnamed(self) -> list[Item]:
        return [value for name, value in self.items() if not name]

    def refuse(self, function: str, allowed: Sequence[str] = ()) -> None:
        """Raise for any argument that the function would otherwise ignore."""
        for name in self.names:
            if name not in allowed:
                raise unsupported_argument(function, name)

    def pass_over(self, ctx: Context, used: Container[str | None] = ()) -> None:
        """Tell of the arguments that R's own function never reads. See also `Unread`."""
        ctx.pass_over([name for name in self.names if name not in used])


class Dots(_Extra[RValue]):
    """``...``, evaluated. An empty argument, as in ``x[, 1]``, is MISSING."""

    __slots__ = ()


class LazyDots(_Extra[Promise]):
    """``...``, as promises. An empty argument has the ``expr`` MISSING."""

    __slots__ = ()


class Unread:
    """A ``...`` that R's own function never reads. What lands there is named on standard error."""


class _NeverGiven:
    """Holds the place of an argument that R has and we lack. Giving it is an error."""


Unsupported = _NeverGiven | None


def unsupported_argument(function: str, name: str | None, value: Any = None) -> UnsupportedError:
    if name is None:
        return UnsupportedError(f"rformula's {function}() takes no further unnamed argument")
    is_flag = isinstance(value, bool) or (isinstance(value, str) and value in ("TRUE", "FALSE"))
    shown = str(value).upper() if is_flag else repr(value)
    what = f"the argument '{name}'" if value is None else f"{name} = {shown}"
    return UnsupportedError(f"rformula's {function}() does not support {what}")
