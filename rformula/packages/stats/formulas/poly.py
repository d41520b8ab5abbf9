"""``poly``: polynomial bases that predict safely."""

import itertools

import numpy as np

from rformula.formula.polynomials import Recurrence, orthogonal_polynomials
from rformula.runtime.binding import Dots, Unread, r_function
from rformula.values import (
    MISSING,
    NULL,
    Array,
    Character,
    Double,
    Integer,
    List,
    Number,
    RError,
    RValue,
    Vector,
    as_double,
    as_integer,
    from_array,
    to_value,
)
from rformula.values.attributes import keep_attributes
from rformula.values.factors import is_factor

_CLASSES = ("poly", "matrix")


def _numbers(x: RValue) -> Array:
    if not isinstance(x, Number) and x is not NULL:
        raise RError("'x' must be numeric")
    return as_double(x).shaped()


def _row_names(x: RValue) -> list[str] | None:
    return x.names if isinstance(x, Vector) and not is_factor(x) else None


def _basis(x: Array, degree: int, coefs: RValue | None, raw: bool) -> tuple[Array, RValue | None]:
    if degree < 1:
        raise RError("'degree' must be at least 1")
    if raw:
        return x[:, None] ** np.arange(1, degree + 1), None
    if coefs is not None:
        parts = [
            coefs.get(name) if isinstance(coefs, List) else None for name in Recurrence._fields
        ]
        if parts[0] is None or parts[1] is None or len(parts[1]) < degree + 2:
            raise RError("invalid 'coefs' argument")
        recurrence = Recurrence(as_double(parts[0]).data, as_double(parts[1]).data)
        return recurrence.basis(x, degree), coefs
    if np.isnan(x).any():
        raise RError("missing values are not allowed in 'poly'")
    # The first few values nearly always settle it, without sorting them all.
    if degree >= len(np.unique(x[: 100 + degree])) and degree >= len(np.unique(x)):
        raise RError("'degree' must be less than number of unique points")
    values, recurrence = orthogonal_polynomials(x, degree)
    return values, to_value(recurrence._asdict())


@r_function("poly")
def poly(
    x: RValue,
    dots: Dots,
    degree: int = 1,
    coefs: RValue | None = None,
    raw: bool = False,
    simple: bool = False,
) -> Vector:
    """Orthogonal polynomials of one or more variables, or with ``raw`` their plain powers."""
    others = dots.values
    if len(others) == 1 and len(others[0]) == 1:  # poly(x, 2)
        degree, others = int(as_integer(others[0]).data[0]), []
    numbers = _numbers(x)
    names = _row_names(x) if raw or coefs is None else None
    if numbers.shape[1:] == (1,):  # as scale() gives
        numbers = numbers[:, 0]
    if others or numbers.ndim == 2:
        columns = [from_array(column, names) for column in np.atleast_2d(numbers.T)]
        products = polym(Dots([*columns, *others], ()), degree, coefs, raw)
        shape = keep_attributes(products, "dim", "dimnames")
        return products.with_attributes(shape) if simple else products
    values, learned = _basis(numbers, degree, coefs, raw)
    matrix = from_array(values, names, [str(power + 1) for power in range(degree)])
    if simple:
        return matrix
    matrix = matrix.with_attr("coefs", learned).with_attr(
        "degree", Integer.of(range(1, degree + 1))
    )
    return matrix.with_attr("class", Character.of(_CLASSES))


@r_function("polym")
def polym(dots: Dots, degree: int = 1, coefs: RValue | None = None, raw: bool = False) -> Vector:
    """The products of several variables' polynomials, up to a total degree."""
    if not len(dots):
        raise RError("must supply one or more vectors")
    if len({len(x) for x in dots}) > 1:
        raise RError("arguments must have the same length")
    if coefs is not None and not (isinstance(coefs, List) and len(coefs) == len(dots)):
        raise RError(f"wrong number of columns in new data: {len(dots)}")
    given = coefs.data.tolist() if isinstance(coefs, List) else [None] * len(dots)
    fitted = [
        _basis(_numbers(x).ravel(), degree, own, raw) for x, own in zip(dots, given, strict=True)
    ]
    powers: list[tuple[int, ...]] = [()]
    for _ in fitted:  # the first variable varies fastest
        pairs = itertools.product(range(degree + 1), powers)
        powers = [(*earlier, power) for power, earlier in pairs if sum(earlier) + power <= degree]
    values = np.ones((len(dots.values[0]), len(powers) - 1), order="F")
    for column, own_powers in zip(values.T, powers[1:], strict=True):
        for (basis, _), power in zip(fitted, own_powers, strict=True):
            column *= basis[:, power - 1] if power else 1
    names = _row_names(dots.values[0]) if coefs is None else None
    matrix = from_array(values, names, [".".join(map(str, own)) for own in powers[1:]])
    matrix = matrix.with_attr("degree", Integer.of(map(sum, powers[1:])))
    matrix = matrix.with_attr("coefs", None if raw else List.of([own for _, own in fitted]))
    return matrix.with_attr("class", Character.of(_CLASSES))


@r_function("predict.poly")
def predict_poly(object: Double, newdata: RValue = MISSING, *, _: Unread) -> RValue:
    if newdata is MISSING:
        return object
    if not object.inherits("poly"):
        raise RError("'object' must be a basis made by poly()")
    degree, coefs = (
        int(as_integer(object.attr("degree") or object).data.max()),
        object.attr("coefs"),
    )
    return poly(newdata, Dots([], ()), degree, coefs, raw=coefs is None, simple=True)
