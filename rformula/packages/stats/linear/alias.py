"""``alias``: each aliased column as a combination of the others, in fractions."""

from fractions import Fraction

from rformula.models.linear.fit import LinearFit
from rformula.runtime.binding import CallSite, Dots, LazyDots, r_function
from rformula.values import (
    Call,
    Character,
    Context,
    Double,
    List,
    RValue,
    Symbol,
    from_array,
    unwrap,
)
from rformula.values.attributes import keep_attributes

_MOST_CYCLES = 10
_LARGEST_QUOTIENT = 2000


def nearby_fraction(number: float) -> Fraction:
    """The continued fraction, cut off where what is left is tiny."""
    quotients, rest = [int(number // 1)], number % 1
    while len(quotients) <= _MOST_CYCLES and rest > 1 / _LARGEST_QUOTIENT:
        quotient, rest = divmod(1 / rest, 1)
        quotients.append(int(quotient))
    value = Fraction(quotients.pop())
    for whole in reversed(quotients):
        value = whole + 1 / value
    return value


@r_function("alias.lm")
def alias_lm(object: LinearFit, complete: bool = True) -> List:
    fields: dict[str, RValue] = {"Model": object.terms.formula.with_attributes(None)}
    solution = object.solution
    if complete and solution.rank < solution.width:
        aliased = [object.coefficient_names[column] for column in solution.pivot[solution.rank :]]
        table = from_array(solution.dependencies().T, aliased, object.kept_names)
        fractions = [nearby_fraction(number) for number in table.data.tolist()]
        exact = Double.of(map(float, fractions)).with_attributes(table.attributes)
        exact = exact.with_attr("fracs", Character.of(map(str, fractions)))
        fields["Complete"] = exact.with_attr(
            "class", Character.of(["fractions", "matrix", "array"])
        )
    return List.named(fields, ["listof"])


@r_function("alias.formula")
def alias_formula(ctx: Context, site: CallSite, object: RValue, dots: LazyDots) -> List:
    call = Call(Symbol("lm"), [object, *(x.expr for x in dots)], [None, *dots.names])
    return alias_lm(unwrap(ctx.evaluate(call, site.env), LinearFit))


@r_function("print.fractions", visibility="invisible")
def print_fractions(ctx: Context, x: Double, dots: Dots) -> RValue:
    texts = [str(nearby_fraction(number)) for number in x.data.tolist()]
    width = max(map(len, texts), default=0)
    cells = Character.of([text.rjust(width) for text in texts])
    ctx.call(
        "print", cells.with_attributes(keep_attributes(x, "names", "dim", "dimnames")), quote=False
    )
    return x
