"""The root of R's values, and NULL."""

from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
import numpy.typing as npt

Array: TypeAlias = npt.NDArray[Any]
Attributes: TypeAlias = "dict[str, RValue]"

HAS_LONG_DOUBLE = np.finfo(np.longdouble).nmant > np.finfo(np.float64).nmant
"""False on Windows and on Apple's processors, where R's wider arithmetic takes other means."""


class RValue:
    """Anything that R code can hold.

    Values are immutable: neither ``attributes`` nor a vector's array is written to once the
    value exists, so both may be shared freely. The one exception is the evaluator's
    ``x[i] <- v``, which first proves that nothing else can see ``x``.
    """

    __slots__ = ("attributes",)

    type_name: ClassVar[str]
    """What ``typeof`` gives."""

    attributes: "Attributes | None"

    def __len__(self) -> int:
        return 1

    def __bool__(self) -> bool:
        return True

    def attr(self, name: str) -> "RValue | None":
        """The attribute as stored, or None."""
        return self.attributes.get(name) if self.attributes else None

    def with_attributes(self, attributes: "Attributes | None") -> Self:
        """The same content with exactly these attributes, which are not validated."""
        raise NotImplementedError

    def with_attr(self, name: str, value: "RValue | None") -> Self:
        """The same content with one attribute set, or removed by None or NULL; not validated."""
        attributes = dict(self.attributes or {})
        if value is None or value is NULL:
            if attributes.pop(name, None) is None:
                return self
        else:
            attributes[name] = value
        return self.with_attributes(attributes or None)

    @property
    def is_object(self) -> bool:
        """Whether there is a class attribute, so that S3 methods apply."""
        return self.attributes is not None and "class" in self.attributes

    @property
    def classes(self) -> list[str]:
        """The class attribute; empty without one. `attributes.class_of` gives R's `class()`."""
        found: Any = self.attr("class")
        return [] if found is None else list(found.data.tolist())

    def inherits(self, name: str) -> bool:
        return name in self.classes


class Null(RValue):
    __slots__ = ()
    type_name = "NULL"

    def __init__(self) -> None:
        self.attributes = None

    def __len__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return "NULL"

    def __reduce__(self) -> str:
        return "NULL"

    def with_attributes(self, attributes: "Attributes | None") -> Self:
        return self


NULL = Null()
