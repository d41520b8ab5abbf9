"""R's vectors: a one-dimensional NumPy array plus attributes.

Missing values use R's own encodings, so no mask is carried:

    Logical    int8      NA_LOGICAL, beside 0 and 1
    Integer    int32     NA_INTEGER
    Double     float64   NA_REAL, a NaN whose low word is 1954
    Character  object    None
    List       object    elements are RValue, never Python scalars

A matrix is a vector in column-major order with a ``dim`` attribute.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from rformula.values.base import NULL, Array, Attributes, RValue

NA_LOGICAL = -128
NA_INTEGER = -(2**31)
MAX_INTEGER = 2**31 - 1
NA_REAL = float(np.array([0x7FF80000000007A2], dtype=np.uint64).view(np.float64)[0])
_NA_LOW_WORD = 1954


def is_na_real(data: Array) -> Array:
    """Where a float64 array holds NA proper, as opposed to another NaN."""
    found: Array = np.isnan(data) & (data.view(np.uint64).astype(np.uint32) == _NA_LOW_WORD)
    return found


class Vector(RValue):
    """``Double(array)`` wraps an array of exactly that dtype; ``Double.of(...)`` converts."""

    __slots__ = ("data", "spare")

    dtype: ClassVar[np.dtype[Any]]
    na_value: ClassVar[Any]
    rank: ClassVar[int]
    """Place in R's order of coercion: mixing two types gives the one of higher rank."""

    data: Array
    spare: Array
    """Set only by appending: the longer array of which ``data`` is the start."""

    def __init__(self, data: Array, attributes: "Attributes | None" = None) -> None:
        self.data = data
        self.attributes = attributes or None

    @classmethod
    def of(cls, items: Iterable[Any], names: Iterable[str | None] | None = None) -> Self:
        """Build from Python values or an array. None becomes NA."""
        if isinstance(items, np.ndarray) and items.dtype != object:
            data = items.astype(cls.dtype, copy=False)
        else:
            na_value = cls.na_value
            filled = [na_value if item is None else item for item in items]
            data = np.fromiter(filled, cls.dtype, len(filled))
        return cls(data, None if names is None else {"names": Character.of(names)})

    @classmethod
    def missing(cls, length: int = 1) -> Self:
        """A vector of NA."""
        data = np.empty(length, cls.dtype)
        data.fill(cls.na_value)
        return cls(data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        attributes = f", {self.attributes!r}" if self.attributes else ""
        return f"{type(self).__name__}({self.data!r}{attributes})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.data, self.attributes)

    def with_attributes(self, attributes: "Attributes | None") -> Self:
        return type(self)(self.data, attributes)

    def like(self, data: Array, attributes: "Attributes | None" = None) -> "Vector":
        """A vector of this type around other data."""
        return type(self)(data, attributes)

    def bare(self) -> "Vector":
        """The data without attributes."""
        return self.like(self.data) if self.attributes else self

    def is_na(self) -> Array:
        """R's ``is.na`` as a boolean array."""
        found: Array = self.data == self.na_value
        return found

    def to_list(self) -> list[Any]:
        """Python values, with None for a logical, integer or string NA. Doubles keep their NaN."""
        return list(self.data.tolist())

    @property
    def names(self) -> list[Any] | None:
        """What ``names()`` gives: strings, with None for NA."""
        found = self.names_vector
        return None if found is None else list(found.data.tolist())

    @property
    def names_vector(self) -> "Character | None":
        attributes: Any = self.attributes
        if attributes is None:
            return None
        found = attributes.get("names")
        if found is None and "dimnames" in attributes and len(attributes["dimnames"]) == 1:
            found = attributes["dimnames"].data[0]
        return found if isinstance(found, Character) else None

    def with_names(self, names: Iterable[str | None] | None) -> Self:
        return self.with_attr("names", None if names is None else Character.of(names))

    @property
    def dim(self) -> tuple[int, ...] | None:
        found: Any = self.attr("dim")
        return None if found is None else tuple(found.data.tolist())

    def shaped(self) -> Array:
        """The data as a NumPy view with R's dimensions."""
        dim = self.dim
        return self.data if dim is None else self.data.reshape(dim, order="F")


class Atomic(Vector):
    __slots__ = ()


class Raw(Atomic):
    __slots__ = ()
    type_name, dtype, na_value, rank = "raw", np.dtype(np.uint8), 0, 0

    def is_na(self) -> Array:
        return np.zeros(len(self.data), bool)


class Logical(Atomic):
    __slots__ = ()
    type_name, dtype, na_value, rank = "logical", np.dtype(np.int8), NA_LOGICAL, 1

    @classmethod
    def from_mask(
        cls, truth: Array, na: Array | None = None, attributes: "Attributes | None" = None
    ) -> "Logical":
        data = truth.view(np.int8)
        if na is not None and na.any():
            data = np.where(na, np.int8(NA_LOGICAL), data)
        return cls(data, attributes)

    def is_true(self) -> Array:
        found: Array = self.data == 1
        return found

    def to_list(self) -> list[Any]:
        return [None if item == NA_LOGICAL else bool(item) for item in self.data.tolist()]


class Integer(Atomic):
    __slots__ = ()
    type_name, dtype, na_value, rank = "integer", np.dtype(np.int32), NA_INTEGER, 2

    def to_list(self) -> list[Any]:
        return [None if item == NA_INTEGER else item for item in self.data.tolist()]


class Double(Atomic):
    __slots__ = ()
    type_name, dtype, na_value, rank = "double", np.dtype(np.float64), NA_REAL, 3

    def is_na(self) -> Array:
        found: Array = np.isnan(self.data)
        return found


class Complex(Atomic):
    __slots__ = ()
    type_name, dtype, rank = "complex", np.dtype(np.complex128), 4
    na_value = complex(NA_REAL, NA_REAL)

    def is_na(self) -> Array:
        found: Array = np.isnan(self.data)
        return found


class Character(Atomic):
    __slots__ = ("_numbers",)
    type_name, dtype, na_value, rank = "character", np.dtype(object), None, 5

    _numbers: Array

    @classmethod
    def of_row_numbers(cls, numbers: Array) -> Self:
        """Whole numbers as text, spelled out on first use: most row labels are never read."""
        labels = cls.__new__(cls)
        labels._numbers, labels.attributes = numbers, None
        return labels

    def __len__(self) -> int:
        try:
            return len(_stored_data(self))
        except AttributeError:
            return len(self._numbers)

    if not TYPE_CHECKING:  # or any misspelled attribute would pass

        def __getattr__(self, name):
            if name != "data":
                raise AttributeError(f"'Character' object has no attribute '{name}'")
            self.data = np.fromiter(map(str, self._numbers.tolist()), object, len(self._numbers))
            return self.data


_stored_data = vars(Vector)["data"].__get__  # reads the slot without falling back on __getattr__


class List(Vector):
    __slots__ = ()
    type_name, dtype, na_value, rank = "list", np.dtype(object), NULL, 6

    @classmethod
    def named(cls, fields: Mapping[str, RValue], classes: Iterable[str] = ()) -> Self:
        result = cls.of(fields.values(), fields.keys())
        class_names = Character.of(classes)
        return result.with_attr("class", class_names) if len(class_names) else result

    def is_na(self) -> Array:
        flags = [
            isinstance(item, Atomic) and len(item) == 1 and item.is_na()[0] for item in self.data
        ]
        return np.array(flags, bool)

    def element(self, position: int) -> RValue:
        found: RValue = self.data[position]
        return found

    def get(self, name: str) -> RValue | None:
        """The first element with exactly this name."""
        names = self.names or ()
        return self.element(names.index(name)) if name in names else None

    def items(self) -> list[tuple[str, RValue]]:
        """Name and element pairs; the name is "" where there is none."""
        return list(zip(self.names or [""] * len(self), self.data.tolist(), strict=True))


class Pairlist(List):
    """Kept apart from List only so that ``typeof(formals(f))`` is R's."""

    __slots__ = ()
    type_name = "pairlist"


class Expression(List):
    __slots__ = ()
    type_name, rank = "expression", 7


VECTOR_TYPES: dict[str, type[Vector]] = {
    kind.type_name: kind
    for kind in (Raw, Logical, Integer, Double, Complex, Character, List, Pairlist, Expression)
}
Number = Logical | Integer | Double
"""For ``isinstance``: the types that arithmetic takes as real numbers."""
