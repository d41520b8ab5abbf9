"""The S4 objects of our own packages. As in R, their slots are attributes."""

from collections.abc import Mapping
from typing import Any, Self

from rformula.values.base import Attributes, RValue
from rformula.values.boxing import to_value
from rformula.values.errors import RError
from rformula.values.vectors import Character


class S4Object(RValue):
    """No vector, so ``c`` and ``sapply`` gather such objects in a list."""

    __slots__ = ()
    type_name = "S4"

    def __init__(self, attributes: "Attributes | None") -> None:
        self.attributes = attributes

    @classmethod
    def of(cls, class_name: str, slots: Mapping[str, Any]) -> Self:
        """Slots whose names start with a dot are ours, and are not listed."""
        values = {name: to_value(value) for name, value in slots.items()}
        return cls({**values, "class": Character.of([class_name])})

    def __reduce__(self) -> tuple[Any, ...]:
        return S4Object, (None,), (None, {"attributes": self.attributes})

    def with_attributes(self, attributes: "Attributes | None") -> Self:
        return type(self)(attributes)

    def with_slot(self, name: str, value: RValue) -> Self:
        """Unlike an attribute, a slot can hold NULL."""
        return type(self)({**(self.attributes or {}), name: value})

    def slot(self, name: str) -> Any:
        found = self.attr(name)
        if found is None:
            raise no_slot(name, self.classes[0] if self.is_object else "S4")
        return found

    @property
    def slot_names(self) -> list[str]:
        return [name for name in self.attributes or () if name != "class" and name[0] != "."]


def no_slot(name: str, class_name: str) -> RError:
    return RError(f'no slot of name "{name}" for this object of class "{class_name}"')
