"""The contrast families, and a factor's own contrasts."""

from collections.abc import Callable, Sequence

import numpy as np

from rformula.formula import contrasts as families
from rformula.formula.contrasts import Contrast, contrast_attribute, default_family, find_contrast
from rformula.runtime.binding import CallSite, Dots, Unsupported, r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Function,
    Integer,
    Logical,
    Number,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
    as_character,
    as_double,
    from_array,
)
from rformula.values.factors import is_factor, levels_of, make_factor
from rformula.values.sequences import check_length

_SHORT_NAMES = ("treatment", "sum", "helmert", "poly", "SAS")


def _level_names(
    n: Vector, too_few: str = "not enough degrees of freedom to define contrasts"
) -> list[str]:
    """From a number of levels, or the levels themselves."""
    if len(n) == 1 and isinstance(n, Number) and not is_factor(n):
        count = max(np.nan_to_num(as_double(n).data[0]), 0)
        check_length(count * (count - 1))
        names = [str(number + 1) for number in range(int(count))]
    else:
        names = as_character(n).to_list()
    if len(names) < 2:
        raise RError(too_few)
    return names


def contrast_matrix(
    n: Vector, contrasts: bool, family: Callable[[Sequence[str]], Contrast]
) -> Vector:
    levels = _level_names(n)
    matrix, names = family(levels) if contrasts else Contrast(np.eye(len(levels)), levels)
    return from_array(matrix, levels, names)


@r_function("contr.treatment")
def contr_treatment(
    n: Vector, base: int = 1, contrasts: bool = True, sparse: Unsupported = None
) -> Vector:
    """Each level against the baseline."""
    return contrast_matrix(n, contrasts, lambda levels: families.treatment(levels, base))


@r_function("contr.sum", "contr.helmert", "contr.SAS")
def contr_family(
    site: CallSite, n: Vector, contrasts: bool = True, sparse: Unsupported = None
) -> Vector:
    """Each level against the mean (sum), the levels before it (helmert) or the last (SAS)."""
    return contrast_matrix(n, contrasts, families.FAMILIES[site.name])


@r_function("contr.poly")
def contr_poly(
    n: Vector, scores: Double | None = None, contrasts: bool = True, sparse: Unsupported = None
) -> Vector:
    """Orthogonal linear, quadratic and higher trends over the levels."""
    levels = _level_names(n, "contrasts not defined for 0 degrees of freedom")
    if scores is not None and len(scores) != len(levels):
        raise RError("'scores' argument is of the wrong length")
    if scores is not None and len(set(scores.to_list())) < len(levels):
        raise RError("'scores' must all be different numbers")
    matrix, names = families.polynomial(levels, None if scores is None else scores.data)
    if not contrasts:
        matrix, names = (
            np.column_stack([np.ones(len(levels)), matrix]),
            [f"^{power}" for power in range(len(levels))],
        )
    return from_array(matrix, scores.names if scores else None, names)


def _factor(x: RValue) -> Integer:
    if isinstance(x, Logical):
        return make_factor(np.where(x.is_na(), -1, x.data), ["FALSE", "TRUE"])
    if not is_factor(x):
        raise RError("contrasts apply only to factors")
    return x


@r_function("contrasts")
def contrasts_(
    ctx: Context, x: RValue, contrasts: bool = True, sparse: Unsupported = None
) -> RValue:
    """The matrix that codes a factor in a model."""
    factor = _factor(x)
    levels = levels_of(factor)
    if not contrasts:
        return from_array(np.eye(len(levels)), levels, levels)
    choice = factor.attr("contrasts") or default_family(ctx, factor.inherits("ordered"))
    if not isinstance(choice, Character):
        return choice
    if len(levels) < 2:
        raise RError(f"contrasts not defined for {len(levels) - 1} degrees of freedom")
    matrix, names = find_contrast(ctx, choice, levels)
    return from_array(matrix, None if choice.data[0] == "contr.poly" else levels, names)


@r_function("contrasts<-")
def set_contrasts(ctx: Context, x: RValue, how_many: int | None = None, *, value: RValue) -> RValue:
    factor = _factor(x)
    levels = levels_of(factor)
    families.require_two_levels(levels, "x")
    stored = NULL if value is NULL else contrast_attribute(ctx, value, levels, how_many)
    return factor.with_attr("contrasts", stored)


@r_function("C")
def with_contrasts(
    ctx: Context,
    object: RValue,
    contr: Promise | None = None,
    how_many: int | None = None,
    *,
    dots: Dots,
) -> RValue:
    """A factor with its contrasts set, for use inside a formula."""
    if not is_factor(object):
        raise RError("object not interpretable as a factor")
    choice: RValue = default_family(ctx, object.inherits("ordered"))
    if contr is not None:
        name = contr.expr.name if isinstance(contr.expr, Symbol) else None
        choice = Character.of([f"contr.{name}"]) if name in _SHORT_NAMES else contr.force()
    if isinstance(choice, Function) or (isinstance(choice, Character) and (how_many or len(dots))):
        function = choice.data[0] if isinstance(choice, Character) else choice
        choice = ctx.call(function, levels_of(object), *dots.unnamed, **dots.named)
    return set_contrasts(ctx, object, how_many, value=choice)
