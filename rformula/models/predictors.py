"""Predictors given as a frame or a matrix, for learners that take ``x`` and ``y``."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from rformula.formula.frame import ModelFrame
from rformula.values import (
    NA_REAL,
    Array,
    Atomic,
    Character,
    Context,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import as_factor, is_factor, make_factor
from rformula.values.frames import is_frame, make_frame, row_count, row_labels
from rformula.values.random.stream import RandomStream

Value = TypeVar("Value", bound=RValue)


@dataclass(frozen=True, eq=False)
class Predictors:
    columns: Sequence[Vector]
    names: Sequence[str] | None
    size: int
    source: RValue
    """The frame or matrix, which names the rows."""

    @classmethod
    def of(cls, ctx: Context, x: RValue, *, vector_is_row: bool = False) -> "Predictors":
        if isinstance(x, List):
            frame: Any = x if is_frame(x) else ctx.call("as.data.frame", x)
            return cls(frame.data.tolist(), frame.names, row_count(frame), frame)
        if not isinstance(x, Atomic) or len(x.dim or ()) > 2:
            raise RError(f"the predictors must be a data frame or a matrix, not '{x.type_name}'")
        if len(x.dim or ()) == 2:
            labels = dimnames_of(x)[1]
            columns = [x.like(column) for column in x.shaped().T]
            return cls(columns, labels.to_list() if labels else None, row_count(x), x)
        if vector_is_row:
            return cls([x.like(cell) for cell in x.data[:, None]], x.names, 1, Character.of([]))
        return cls([x], None, len(x), x)

    @cached_property
    def labels(self) -> Array | None:
        """``rownames``."""
        if is_frame(self.source):
            return row_labels(self.source).data
        found = dimnames_of(self.source)[0] if self.source.attr("dim") else None
        return None if found is None else found.data

    @cached_property
    def numbered(self) -> Array:
        """The row names, or else the rows' numbers."""
        return self.labels if self.labels is not None else number_labels(self.size)

    def select(self, names: Sequence[str]) -> "Predictors":
        by_name = dict(reversed(list(zip(self.names or (), self.columns, strict=True))))
        return Predictors([by_name[name] for name in names], names, self.size, self.source)

    def without_columns(self) -> "Predictors":
        """Just enough for a fit to name its rows by."""
        if is_frame(self.source):
            return Predictors([], [], self.size, make_frame({}, self.source.attr("row.names")))
        return Predictors(
            [], [], self.size, from_array(np.empty((self.size, 0)), self.labels, None)
        )

    def _name(self, place: int) -> str:
        return self.names[place] if self.names else str(place + 1)

    def matrix(self) -> Array:
        """``as.matrix`` and then ``as.double``: factors and text must spell numbers."""
        if not any(c.is_object or isinstance(c, Character) for c in self.columns):
            return self.numbers()
        columns = [
            as_double(as_character(c)) if is_factor(c) or isinstance(c, Character) else c
            for c in self.columns
        ]
        for place, (given, column) in enumerate(zip(self.columns, columns, strict=True)):
            if column is not given and (column.is_na() != given.is_na()).any():
                hint = f"The predictor '{self._name(place)}' is not numeric."
                raise RError("NA/NaN/Inf in foreign function call (arg 6)", hint=hint)
        return replace(self, columns=columns).numbers()

    def numbers(self) -> Array:
        """``data.matrix``, in Fortran order: factors and text give their one-based codes."""
        matrix = np.empty((self.size, len(self.columns)), order="F")
        for place, column in enumerate(self.columns):
            if not isinstance(column, Atomic) or len(column) != self.size:
                raise RError(f"the predictor '{self._name(place)}' must be a single column")
            is_text = isinstance(column, Character)
            matrix[:, place] = as_double(as_factor(column) if is_text else column).data
        return matrix


def has_labels(columns: Iterable[RValue]) -> bool:
    return any(is_factor(column) or isinstance(column, Character) for column in columns)


def frame_predictors(frame: ModelFrame) -> Predictors:
    """The variables of the terms, in the terms' order: ``a:b + c`` gives c, a and b."""
    numbers = dict.fromkeys(number for term in frame.terms.terms for number in term)
    names = [frame.terms.variable_names[number] for number in numbers]
    return Predictors([frame.columns[name] for name in names], names, frame.size, frame.table)


def matrix_as_frame(ctx: Context, data: RValue | None) -> RValue | None:
    """For learners whose ``data`` may be a matrix, as that of ``model.frame`` may not."""
    return ctx.call("as.data.frame", data) if data and data.attr("dim") else data


def lone_column(x: Value) -> Value | Vector:
    """A frame of one column stands for that column."""
    return cast(Vector, x.data[0]) if is_frame(x) and len(x) == 1 else x


def as_categories(column: Vector) -> Integer:
    """A factor; a logical one has both levels whatever its values."""
    if isinstance(column, Logical):
        return make_factor(np.where(column.is_na(), -1, column.data), ["FALSE", "TRUE"])
    return as_factor(column)


def number_labels(count: int) -> Array:
    return np.fromiter(map(str, range(1, count + 1)), object, count)


def option_numbers(option: Any) -> tuple[Array, list[str] | None]:
    """The numbers and names of an option that came from R, or as a sequence or dict."""
    value = to_value(option)
    return as_double(value).data, value.names if isinstance(value, Vector) else None


def require_finite(values: Array, argument: int) -> None:
    """R's check on what it passes to compiled code, which names the argument by its place."""
    if not np.isfinite(values).all():
        raise RError(
            f"NA/NaN/Inf in foreign function call (arg {argument})",
            hint="The data must be numeric, with no missing or infinite values.",
        )


def spread(values: Array, is_present: Array) -> Array:
    """Rows of results put back among all rows, with NA between them, or -1 for class codes."""
    if len(values) == len(is_present):
        return values
    filler = NA_REAL if values.dtype.kind == "f" else -1
    result = np.full((len(is_present), *values.shape[1:]), filler, values.dtype)
    result[is_present] = values
    return result


def drawn_winners(random: RandomStream, votes: Array) -> Array:
    """Each row's class with most votes, by ``sample`` among those tied."""
    is_top = votes == votes.max(axis=1, keepdims=True)
    winners = np.asarray(votes.argmax(axis=1))
    for row in np.flatnonzero(is_top.sum(axis=1) > 1):
        tied = np.flatnonzero(is_top[row])
        winners[row] = tied[random.indices(len(tied), 1)[0]]
    return winners
