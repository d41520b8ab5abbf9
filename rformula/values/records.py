"""A typed Python object, seen from R as the classed list that R would give."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, TypeVar, cast

import numpy as np

from rformula.values.base import NULL, Array, Attributes, RValue
from rformula.values.boxing import to_value
from rformula.values.errors import RError, UnsupportedError
from rformula.values.vectors import Character, List, Vector

Payload = TypeVar("Payload")
Field = Callable[[], Any] | RValue
Setter = Callable[[Any, RValue], Any]


class Record(List):
    """A list whose fields are computed from ``payload`` on first use.

    Methods work from the payload, not from the fields. So that a change to a field is never
    silently ignored, it either goes through one of ``setters``, which gives the new payload, or
    is remembered in ``overwritten``, and then `unwrap` refuses the record. New fields and
    attributes are free.
    """

    __slots__ = ("fields", "overwritten", "payload", "setters")

    def __init__(
        self,
        payload: Any,
        fields: Mapping[str, Field],
        classes: Iterable[str],
        *,
        setters: Mapping[str, Setter] | None = None,
        attributes: "Attributes | None" = None,
    ) -> None:
        self.payload = payload
        self.fields = dict(fields)
        self.setters = setters or {}
        self.overwritten: dict[str, bool] = {}  # False for a field that R code added
        self.attributes = {"names": Character.of(fields), **(attributes or {})}
        if len(class_names := Character.of(classes)):
            self.attributes["class"] = class_names

    @property
    def data(self) -> Array:  # type: ignore[override]
        return np.fromiter(map(self._field, list(self.fields)), object, len(self.fields))

    def __len__(self) -> int:
        return len(self.fields)

    def __repr__(self) -> str:
        return f"Record({type(self.payload).__name__}, {list(self.fields)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return List, (self.data, self.attributes)

    def element(self, position: int) -> RValue:
        return self._field(list(self.fields)[position])

    def _field(self, name: str) -> RValue:
        field = self.fields[name]
        if not isinstance(field, RValue):
            field = self.fields[name] = to_value(field())
        return field

    def like(self, data: Array, attributes: "Attributes | None" = None) -> Vector:
        return List(data, attributes)

    def with_attributes(self, attributes: "Attributes | None") -> Self:
        changed = object.__new__(type(self))
        changed.payload, changed.fields = self.payload, self.fields
        changed.setters, changed.overwritten = self.setters, self.overwritten
        changed.attributes = attributes or None
        return changed

    def with_field(self, name: str, value: RValue) -> "Record":
        """``record$name <- value``."""
        changed = self.with_attributes(self.attributes)
        changed.fields = {**self.fields, name: value}
        if value is NULL:
            del changed.fields[name]
        if name in self.setters:
            changed.payload = self.setters[name](self.payload, value)
        else:
            is_original = self.overwritten.get(name, name in self.fields)
            changed.overwritten = {**self.overwritten, name: is_original}
        return changed.with_names(changed.fields)


def unwrap(value: RValue, kind: Callable[..., Payload]) -> Payload:
    """The Python object behind a record, or an error that says why there is none."""
    label = value.classes[0] if value.is_object else value.type_name
    if not isinstance(value, Record):
        if value.is_object and isinstance(value, List):
            # A class may know how to rebuild itself from R's list, as read from a file.
            restored = getattr(kind, "restored", lambda _: None)(value)
            if isinstance(restored, cast(type, kind)):
                return cast(Payload, restored)
            raise UnsupportedError(
                f"this '{label}' object is not one that rformula made for this function, or it "
                "was rebuilt as a plain list"
            )
    elif isinstance(value.payload, cast(type, kind)):
        if changed := [name for name, is_original in value.overwritten.items() if is_original]:
            raise UnsupportedError(
                f"the field '{changed[0]}' of this '{label}' object was changed, and rformula "
                "cannot use the object after that"
            )
        return cast(Payload, value.payload)
    else:  # R's function may well take this other kind of model
        raise UnsupportedError(f"rformula cannot use an object of class '{label}' here")
    raise RError(f"an object of class '{label}' cannot be used here")
