"""How psych reads the columns of a frame, a matrix or a vector."""

from rformula.values import Array, Character, List, RError, RValue, Vector, as_double
from rformula.values.attributes import dimnames_of
from rformula.values.factors import as_factor
from rformula.values.frames import is_frame, row_count


def columns_of(x: RValue) -> list[tuple[str, Vector]]:
    """Those of a frame or matrix; a vector is one column."""
    if is_frame(x):
        if any(isinstance(column, List) or len(column) != row_count(x) for column in x.data):
            raise RError("the columns must be plain vectors")
        return x.items()  # type: ignore[return-value]
    if not isinstance(x, Vector) or isinstance(x, List):
        raise RError("x must be a vector, a matrix or a data frame")
    if len(x.dim or ()) != 2:
        return [("X1", x)]
    cells, labels = x.shaped().T, dimnames_of(x)[1]
    names = labels.to_list() if labels else [f"X{k + 1}" for k in range(len(cells))]
    return [(name, x.like(column)) for name, column in zip(names, cells, strict=True)]


def as_numbers(column: Vector) -> Array:
    """Factors and text become their level numbers."""
    return as_double((as_factor(column) if isinstance(column, Character) else column).bare()).data
