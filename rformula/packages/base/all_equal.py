"""Equality up to rounding error."""

from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function, unsupported_argument
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Environment,
    Function,
    Integer,
    List,
    RValue,
    to_value,
)
from rformula.values.attributes import drop_attributes
from rformula.values.near_equality import TOLERANCE, Comparison
from rformula.values.times.classes import tzone_of


def _nested(target: RValue, current: RValue, how: Comparison) -> list[str]:
    method = how.ctx.find_method("all.equal", target) if target.is_object else None
    if method is None:
        return how.differences(target, current)
    settings = {} if how.tolerance == TOLERANCE else {"tolerance": how.tolerance}
    answer = how.ctx.call(method, target, current, **settings)
    return answer.to_list() if isinstance(answer, Character) else []


@r_function("all.equal", generic=True)
@r_function("all.equal.numeric")
def all_equal(
    ctx: Context,
    site: CallSite,
    target: RValue,
    current: RValue,
    tolerance: float = TOLERANCE,
    scale: Double | None = None,
    countEQ: bool = False,
    formatFUN: Function | None = None,
    *,
    dots: Dots,
    check_attributes: bool = True,
    check_names: bool = True,
    check_class: bool = True,
    use_names: bool = True,
    giveErr: bool = False,
    check_environment: bool = True,
) -> RValue:
    """TRUE if the values are nearly equal, and otherwise a description of how they differ."""
    for name in {"all.names", "evaluate", "check.tzone"} & set(dots.named):
        if isinstance(target, List | Environment | Function):  # R hands it on to other methods
            raise unsupported_argument("all.equal", name)
    dots.pass_over(ctx)
    checks = check_attributes, check_names, check_class, use_names
    how = Comparison(ctx, _nested, tolerance, scale, countEQ, *checks, formatFUN, check_environment)
    is_named = site.call.name in ("all.equal.numeric", "all.equal.character")
    answer = to_value(
        (how.vector_differences if is_named else how.differences)(target, current) or True
    )
    if giveErr and how.errors and isinstance(target, Integer | Double):
        error, kind = how.errors[-1]
        return answer.with_attributes({"err": to_value(error), "what": to_value(kind)})
    return answer


@r_function(
    "all.equal.character", "all.equal.list", "all.equal.factor",
    in_dots=("check.attributes", "check.class", "use.names"),
)  # fmt: skip
def all_equal_of_kind(
    ctx: Interpreter, site: CallSite, target: RValue, current: RValue, dots: Dots
) -> RValue:
    """The default method already serves these kinds."""
    default = ctx.find_function("base::all.equal.default", site.env)
    return ctx.apply(
        default, site.call, [target, current, *dots], (None, None, *dots.names), site.env
    )


@r_function("all.equal.POSIXt")
def all_equal_times(
    ctx: Context,
    target: RValue,
    current: RValue,
    dots: Dots,
    tolerance: float = 1e-3,
    scale: RValue = NULL,
    check_tzone: bool = True,
    check_attributes: bool = True,
) -> RValue | list[str]:
    """Times are equal within so many seconds."""
    del scale  # R always takes 1
    for name, times in (("target", target), ("current", current)):
        if not times.inherits("POSIXt"):
            return [f"'{name}' is not a POSIXt"]
    sides = [ctx.call("as.POSIXct", x) for x in (target, current)]
    ours, theirs = (tzone_of(x) or "" for x in sides)
    seconds = [x.with_attributes(drop_attributes(x, "class", "tzone")) for x in sides]
    dots.pass_over(ctx, used=("check.names", "countEQ", "formatFUN", "giveErr"))
    settings = dots.named | {"check.attributes": check_attributes}
    answer = ctx.call("all.equal", *seconds, tolerance, 1.0, **settings)
    if check_tzone and ours != theirs and check_attributes:
        found = answer.to_list() if isinstance(answer, Character) else []
        return [f"'tzone' attributes are inconsistent ('{ours}' and '{theirs}')", *found]
    return answer


@r_function("attr.all.equal")
def all_equal_attributes(
    ctx: Context,
    target: RValue,
    current: RValue,
    dots: Dots,
    check_attributes: bool = True,
    check_names: bool = True,
) -> list[str] | None:
    """How the modes, lengths and attributes differ, or NULL."""
    dots.refuse("attr.all.equal")
    how = Comparison(ctx, _nested, check_names=check_names)
    found = how.attribute_differences(target, current)
    return [line for line in found if check_attributes or not line.startswith("Attr")] or None
