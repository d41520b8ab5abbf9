"""Basic operations that go through S3 methods for classed values, and directly for the rest."""

from typing import Any

from rformula.values.base import NULL, Array, RValue
from rformula.values.coercion import as_character, as_double, as_list, as_logical
from rformula.values.context import Context
from rformula.values.environments import Environment, Promise, is_missing
from rformula.values.errors import RError
from rformula.values.factors import is_factor
from rformula.values.functions import Function
from rformula.values.indexing.extraction import take
from rformula.values.vectors import NA_INTEGER, Atomic, Character, Integer, List, Vector


def given(argument: Promise | None) -> RValue | None:
    """The value of an argument for which NULL is not the same as leaving it out."""
    return None if argument is None or is_missing(argument) else argument.force()


def one_based(positions: Array) -> Integer:
    """Zero-based positions as R's, with NA for -1."""
    data = (positions + 1).astype(Integer.dtype)
    data[data == 0] = NA_INTEGER
    return Integer(data)


def elements_at(ctx: Context, x: RValue, positions: Array) -> Any:
    """``x[positions + 1]``."""
    if isinstance(x, Vector) and not x.is_object and len(x.dim or ()) != 1:
        return take(x, positions)
    return ctx.call("[", x, one_based(positions))


def length_of(ctx: Context, x: RValue) -> int:
    if x.is_object and not isinstance(x, Atomic):
        return int(as_double(ctx.call("length", x)).data[0])
    return len(x)


def texts_of(ctx: Context, x: RValue) -> Character:
    """``as.character(x)``."""
    is_plain = x is NULL or is_factor(x) or (isinstance(x, Atomic) and not x.is_object)
    return as_character(x if is_plain else ctx.call("as.character", x)).with_attributes(None)


def items_of(ctx: Context, x: RValue) -> List:
    """The elements that ``lapply`` goes through."""
    needs_method = x.is_object or isinstance(x, Environment | Function)
    return as_list(ctx.call("as.list", x) if needs_method else x)


def missing_of(ctx: Context, x: RValue) -> Array:
    """``is.na(x)`` as a boolean array."""
    if isinstance(x, Atomic) or (isinstance(x, Vector) and not x.is_object):
        return x.is_na()
    return as_logical(ctx.call("is.na", x)).is_true()


def sortable(ctx: Context, x: RValue) -> Vector:
    """A plain vector that sorts as ``x`` does."""
    if x.is_object and not is_factor(x) and (method := ctx.find_method("xtfrm", x)):
        x = ctx.call(method, x)
    if x.inherits("data.frame"):
        raise RError("cannot xtfrm data frames")
    if not isinstance(x, Vector):
        raise RError("argument 1 is not a vector")
    return x.bare()


def dim_of(ctx: Context, x: RValue) -> tuple[int, ...] | None:
    """``dim(x)``, which a data frame has too."""
    dim: Any = ctx.call("dim", x) if x.is_object else x.attr("dim")
    return tuple(map(int, dim.data.tolist())) if dim is not None and len(dim) else None
