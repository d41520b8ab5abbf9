"""Equality up to rounding error."""

from rformula.runtime.binding import Dots, r_function
from rformula.values import Character, Context, Double, RValue
from rformula.values.near_equality import TOLERANCE, Comparison


def _nested(target: RValue, current: RValue, how: Comparison) -> list[str]:
    method = how.ctx.find_method("all.equal", target) if target.is_object else None
    if method is None:
        return how.differences(target, current)
    answer = how.ctx.call(method, target, current, tolerance=how.tolerance)
    return answer.to_list() if isinstance(answer, Character) else []


@r_function("all.equal", generic=True)
@r_function("all.equal.numeric")
def all_equal(
    ctx: Context,
    target: RValue,
    current: RValue,
    tolerance: float = TOLERANCE,
    scale: Double | None = None,
    countEQ: bool = False,
    *,
    dots: Dots,
    check_attributes: bool = True,
    check_names: bool = True,
    check_class: bool = True,
    use_names: bool = True,
) -> list[str] | bool:
    """TRUE if the values are nearly equal, and otherwise a description of how they differ."""
    dots.refuse("all.equal")
    checks = check_attributes, check_names, check_class, use_names
    how = Comparison(ctx, _nested, tolerance, scale, countEQ, *checks)
    return how.differences(target, current) or True
