"""``aes`` and its older spellings."""

from collections.abc import Iterable

from rformula.packages.ggplot2.objects import mapping_object
from rformula.plots.ggplot.spec import standard_name
from rformula.runtime.binding import CallSite, Dots, LazyDots, r_function
from rformula.syntax.parser import statements
from rformula.tidy.quosures import Quosure, capture_all, quosure_of
from rformula.values import MISSING, Call, Character, Context, List, RError, RValue, warn


def _mapping(arguments: Iterable[tuple[str | None, Quosure]]) -> List:
    """The first two without names are x and y, and those two come first."""
    given = [(name and standard_name(name), quosure) for name, quosure in arguments]
    names = [name for name, _ in given if name]
    if repeated := [name for name in names if names.count(name) > 1]:
        warn(f"Duplicated aesthetics after name standardisation: {repeated[0]}")
    spare = (axis for axis in "xy" if axis not in names)
    found: dict[str, Quosure] = {}
    for name, quosure in given:
        found.setdefault(name or next(spare, ""), quosure)
    ordered = {axis: found[axis] for axis in "xy" if axis in found} | found
    return mapping_object({name: x for name, x in ordered.items() if x.expr is not MISSING})


@r_function("aes", in_dots=("x", "y"))
def aes(ctx: Context, site: CallSite, dots: LazyDots) -> List:
    """Say which expressions of the data give the position, colour and other looks."""
    captured: list[tuple[str | None, Quosure]] = []
    for name, promise in dots.items():
        is_gap = promise.expr is MISSING
        captured += (
            [(name, Quosure(MISSING, site.env))] if is_gap else capture_all(ctx, [(name, promise)])
        )
    return _mapping(captured)


@r_function("aes_string", "aes_", "aes_q", in_dots=("x", "y"))
def quoted_aes(site: CallSite, dots: Dots) -> List:
    """As aes, with each expression as text (aes_string) or quoted (aes_)."""

    def code(value: RValue) -> Quosure:
        if site.name == "aes_string" and isinstance(value, Character) and len(value) == 1:
            parsed = [expr for expr, _ in statements(value.data[0] or "NA", "<text>")]
            if len(parsed) != 1:
                raise RError(f"`x` must contain exactly 1 expression, not {len(parsed)}.")
            return Quosure(parsed[0], site.env)
        if isinstance(value, Call) and value.name == "~":
            value = value.with_attr("class", Character.of(["quosure"]))
        return quosure_of(value, site.env)

    return _mapping((name, code(value)) for name, value in dots.items())


@r_function("after_stat", "stat", "after_scale")
def after_stat(x: RValue) -> RValue:
    """In a mapping, marks an expression of what the statistic, or else the scales, give."""
    return x
