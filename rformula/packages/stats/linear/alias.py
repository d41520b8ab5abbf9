"""``alias``: each aliased column as a combination of the others, in fractions."""

from rformula.models.linear.fit import LinearFit
from rformula.runtime.binding import Dots, r_function
from rformula.values import (
    Context,
    List,
    RValue,
    from_array,
)


@r_function("alias.lm")
def alias_lm(ctx: Context, object: LinearFit, complete: bool = True) -> List:
    fields: dict[str, RValue] = {"Model": object.terms.formula.with_attributes(None)}
    solution = object.solution
    if complete and solution.rank < solution.width:
        aliased = [object.coefficient_names[column] for column in solution.pivot[solution.rank :]]
        kept = object.kept_names if solution.rank > 1 else None
        table = from_array(solution.dependencies().T, aliased, kept)
        fields["Complete"] = ctx.call("MASS::fractions", table)
    return List.named(fields, ["listof"])


@r_function("alias.formula")
def alias_formula(
    ctx: Context, object: RValue, data: RValue | None = None, *, dots: Dots
) -> RValue:
    return ctx.call("alias.lm", ctx.call("aov", object, data), **dots.named)
