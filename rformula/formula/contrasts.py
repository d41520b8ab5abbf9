"""Contrast matrices: a row for each level of a factor, and a column for each coefficient."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from rformula.formula.polynomials import orthogonal_polynomials
from rformula.values import (
    Array,
    Character,
    Context,
    Function,
    Number,
    RError,
    RValue,
    Vector,
    as_double,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.matrices.householder import householder

_MOST_POLYNOMIAL_LEVELS = 95


class Contrast(NamedTuple):
    matrix: Array
    names: Sequence[str] | None
    """What follows the variable in each column's name; None numbers them."""


def treatment(levels: Sequence[str], base: int = 1) -> Contrast:
    if not 1 <= base <= len(levels):
        raise RError("baseline group number out of range")
    matrix = np.eye(len(levels), len(levels) - 1, -1)
    if base > 1:
        matrix[:base] = np.roll(matrix[:base], -1, axis=0)
    return Contrast(matrix, [*levels[: base - 1], *levels[base:]])


def sum_to_zero(levels: Sequence[str]) -> Contrast:
    matrix = np.eye(len(levels), len(levels) - 1)
    matrix[-1] = -1
    return Contrast(matrix, None)


def helmert(levels: Sequence[str]) -> Contrast:
    count = len(levels)
    return Contrast((np.diag(np.arange(count)) - np.triu(np.ones((count, count)), 1))[:, 1:], None)


def polynomial(levels: Sequence[str], scores: Array | None = None) -> Contrast:
    count = len(levels)
    if count > _MOST_POLYNOMIAL_LEVELS:
        raise RError(
            "orthogonal polynomials cannot be represented accurately enough for "
            f"{count - 1} degrees of freedom"
        )
    points = np.arange(1.0, count + 1) if scores is None else scores
    names = [".L", ".Q", ".C", *(f"^{power}" for power in range(4, count))]
    return Contrast(orthogonal_polynomials(points, count - 1, any_rank=True)[0], names[: count - 1])


FAMILIES: dict[str, Callable[[Sequence[str]], Contrast]] = {
    "contr.treatment": treatment,
    "contr.SAS": lambda levels: treatment(levels, len(levels)),
    "contr.sum": sum_to_zero,
    "contr.helmert": helmert,
    "contr.poly": polynomial,
}


def default_family(ctx: Context, ordered: bool) -> Character:
    """The name that ``options("contrasts")`` gives."""
    names = ctx.options.get("contrasts")
    if not isinstance(names, Character):
        return Character.of(["contr.poly" if ordered else "contr.treatment"])
    if len(names) != 2:
        raise RError("invalid value for 'contrasts'")
    return Character.of([names.data[int(ordered)]])


def find_contrast(ctx: Context, choice: RValue, levels: Sequence[str]) -> Contrast:
    """The contrast that a factor's attribute stands for: a function's name, or a matrix."""
    if isinstance(choice, Character):
        name = choice.data[0]
        if name in FAMILIES and name not in ctx.global_env.bindings:
            return FAMILIES[name](levels)
        choice = ctx.call(ctx.global_env.lookup(name) or name, Character.of(levels), contrasts=True)
    matrix, names = _as_matrix(choice, levels)
    return Contrast(matrix, names and ["NA" if name is None else name for name in names])


def _as_matrix(value: RValue, levels: Sequence[str]) -> tuple[Array, list[str] | None]:
    if not isinstance(value, Number):
        raise RError("numeric contrasts or contrast name expected")
    matrix = as_double(value).shaped()
    if len(matrix) != len(levels):
        raise RError("wrong number of contrast matrix rows")
    names = dimnames_of(value)[1] if matrix.ndim == 2 else None
    return matrix.reshape(len(levels), -1), None if names is None else names.to_list()


def require_two_levels(levels: Sequence[str], name: str, why_empty: str | None = None) -> None:
    if len(levels) < 2:
        found = f"only the level '{levels[0]}'" if levels else "no levels"
        raise RError(
            "contrasts can be applied only to factors with 2 or more levels",
            hint=why_empty or f"In the rows used, '{name}' has {found}.",
        )


def contrast_attribute(
    ctx: Context, value: RValue, levels: Sequence[str], how_many: int | None = None
) -> Vector:
    """What ``contrasts<-`` stores. Too few columns are completed with orthogonal ones."""
    if isinstance(value, Character):
        return value
    if isinstance(value, Function):
        value = ctx.call(value, len(levels))
    matrix, names = _as_matrix(value, levels)
    wanted, given = len(levels) - 1 if how_many is None else how_many, matrix.shape[1]
    if given < wanted:
        spanned = np.column_stack([np.ones(len(levels)), matrix])
        factors = householder(spanned, 1e-7)
        if factors.rank <= given:
            raise RError("singular contrast matrix")
        matrix = np.column_stack(
            [matrix, factors.rotate(np.eye(len(levels)), back=True)[:, given + 1 :]]
        )
        names = names and names + [""] * (wanted - given)
    return from_array(matrix[:, :wanted], levels, names and names[:wanted])
