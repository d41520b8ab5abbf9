"""How indexing and operators treat factors."""

from rformula.runtime.binding import CallSite, Dots, r_function
from rformula.values import (
    NULL,
    Character,
    Context,
    Integer,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    warn,
)
from rformula.values.attributes import keep_attributes
from rformula.values.dispatching import one_based, texts_of
from rformula.values.factors import is_factor, levels_of
from rformula.values.groups.grouping import match
from rformula.values.indexing.extraction import subset
from rformula.values.indexing.replacement import assign_element, assign_subset
from rformula.values.levels import compare_factors, factor_of
from rformula.values.operators.comparison import COMPARISONS, compare


@r_function("[.factor")
def subset_factor(ctx: Context, x: RValue, dots: Dots, drop: bool = False) -> RValue:
    """Elements of a factor; with drop = TRUE, unused levels go."""
    result = subset(x, dots.values)
    return factor_of(ctx, result, None, NULL if None in levels_of(x) else None) if drop else result


def _codes_in(ctx: Context, factor: RValue, value: RValue) -> Integer:
    return one_based(match(texts_of(ctx, value), Character.of(levels_of(factor))))


@r_function("[<-.factor", "[[<-.factor")
def replace_in_factor(ctx: Context, site: CallSite, x: RValue, dots: Dots) -> RValue:
    """Store labels in a factor; one that is not a level becomes NA."""
    if not len(dots):
        raise RError('argument "value" is missing, with no default')
    *indices, value = dots.values
    if value.inherits("POSIXct") and len(value):  # R stores NA, even for a level
        raise UnsupportedError("rformula stores no date-time in a factor", hint="Use format().")
    codes = _codes_in(ctx, x, value)
    if isinstance(value, Vector) and (codes.is_na() & ~value.is_na()).any():
        warn("invalid factor level, NA generated")
    assign = assign_element if site.name.startswith("[[") else assign_subset
    return assign(x.with_attr("class", None), indices, codes).with_attr("class", x.attr("class"))


@r_function("is.na<-.factor")
def set_factor_na(x: RValue, value: RValue) -> RValue:
    return assign_subset(x, [value], Integer.missing())


def _not_meaningful(operator: str, what: str, *operands: RValue) -> Logical:
    warn(f"{operator} not meaningful for {what}")
    return Logical.missing(max(map(len, operands)))


@r_function("Ops.factor")
def factor_operator(ctx: Context, site: CallSite, e1: RValue, e2: RValue = NULL) -> RValue:
    if site.name not in ("==", "!="):
        return _not_meaningful(f"‘{site.name}’", "factors", e1, e2)
    return compare_factors(ctx, site.name, e1, e2)


@r_function("Ops.ordered")
def ordered_operator(ctx: Context, site: CallSite, e1: RValue, e2: RValue = NULL) -> RValue:
    if site.name not in COMPARISONS:
        return _not_meaningful(f"'{site.name}' is", "ordered factors", e1, e2)
    if site.name in ("==", "!="):
        return compare_factors(ctx, site.name, e1, e2)
    if is_factor(e1) and is_factor(e2) and levels_of(e1) != levels_of(e2):
        raise RError("level sets of factors are different")
    factor = e1 if is_factor(e1) else e2
    for x in (e1, e2):
        if x.attr("dim") and 1 < len(x) < len(factor):
            raise RError(
                f"dims [product {len(x)}] do not match the length of object [{len(factor)}]"
            )
    codes = [x.bare() if is_factor(x) else _codes_in(ctx, factor, x) for x in (e1, e2)]
    return compare(site.name, *codes)


@r_function("Math.factor")
def factor_maths(site: CallSite, x: RValue, dots: Dots) -> RValue:
    raise RError(f"‘{site.name}’ not meaningful for factors")


@r_function("Summary.factor")
def factor_summary(site: CallSite, dots: Dots, na_rm: bool = False) -> RValue:
    raise RError(f"‘{site.name}’ not meaningful for factors")


@r_function("Summary.ordered")
def ordered_extreme(ctx: Context, site: CallSite, dots: Dots, na_rm: bool = False) -> RValue:
    if site.name not in ("min", "max", "range"):
        raise RError(f"'{site.name}' not defined for ordered factors")
    if not len(dots):
        raise RError("subscript out of bounds")
    first = dots.values[0]
    if not all(x.inherits("ordered") for x in dots):
        raise RError(
            f"'{site.name}' is only meaningful for ordered factors if all arguments are ordered "
            "factors"
        )
    if any(levels_of(x) != levels_of(first) for x in dots):
        raise RError(
            f"'{site.name}' is only meaningful for ordered factors if all arguments have the same "
            "level sets"
        )
    found = ctx.call(site.name, *(x.with_attributes(None) for x in dots), **{"na.rm": na_rm})
    codes = found if isinstance(found, Integer) else Integer.missing(len(found))
    return codes.with_attributes(keep_attributes(first, "levels", "class"))
