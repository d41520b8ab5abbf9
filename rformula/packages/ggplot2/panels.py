"""Facets and coordinate systems."""

from collections.abc import Iterator
from typing import Literal

from rformula.packages.ggplot2.objects import part
from rformula.packages.stats.made_functions import made_function
from rformula.plots.ggplot.spec import Coord, Facet, Mappings
from rformula.runtime.binding import CallSite, Dots, r_function, unsupported_argument
from rformula.runtime.conversion import first_of
from rformula.syntax.parser import statements
from rformula.tidy.quosures import is_quosure, quosure_of
from rformula.values import (
    NULL,
    Builtin,
    Call,
    Character,
    Context,
    Environment,
    Function,
    List,
    Record,
    RError,
    RValue,
    Symbol,
    as_character,
    as_list,
)

Freedom = Literal["fixed", "free", "free_x", "free_y"]
_FREE_AXES = {"fixed": "", "free": "xy", "free_x": "x", "free_y": "y"}


def _terms(expr: RValue) -> Iterator[RValue]:
    if isinstance(expr, Call) and expr.name in ("+", "*", "("):
        for arg in expr.args:
            yield from _terms(arg)
    elif expr is not Symbol("."):
        yield expr


def _sides(given: RValue, env: Environment) -> list[Mappings]:
    """The variables on each side of a formula; anything else has one side."""
    if isinstance(given, Character):
        parsed = [
            expr for text in given.to_list() for expr, _ in statements(text or "NA", "<facets>")
        ]
        given = parsed[0] if len(parsed) == 1 else List.of(parsed)
    if isinstance(given, Call) and given.name == "~" and not is_quosure(given):
        own = given.attr(".Environment")
        env = own if isinstance(own, Environment) else env
        sides = [[("", term) for term in _terms(side)] for side in given.args]
    elif isinstance(given, Call | Symbol):
        sides = [[("", given)] if is_quosure(given) else [("", x) for x in _terms(given)]]
    else:
        sides = [as_list(given).items()]
    quosures = [[(name, quosure_of(expr, env)) for name, expr in side] for side in sides]
    return [{name or quosure.label: quosure for name, quosure in side} for side in quosures]


@r_function("facet_wrap")
def facet_wrap(
    site: CallSite,
    facets: RValue,
    nrow: int | None = None,
    ncol: int | None = None,
    scales: Freedom = "fixed",
    *,
    labeller: Function | None = None,
    drop: bool = True,
    dir: Literal["h", "v"] = "h",
    strip_position: str = "top",
) -> Record:
    """A panel for each combination of some variables, wrapped into rows."""
    if strip_position != "top":
        raise unsupported_argument("facet_wrap", "strip.position", strip_position)
    columns = {name: x for side in _sides(facets, site.env) for name, x in side.items()}
    facet = Facet(
        "wrap", {}, columns, _FREE_AXES[scales], "", nrow, ncol, dir == "v", drop, labeller
    )
    return part(facet, "FacetWrap", "Facet")


@r_function("facet_grid")
def facet_grid(
    site: CallSite,
    rows: RValue = NULL,
    cols: RValue = NULL,
    scales: Freedom = "fixed",
    space: Freedom = "fixed",
    *,
    labeller: Function | None = None,
    drop: bool = True,
    facets: RValue | None = None,
) -> Record:
    """A table of panels, by the variables on each side of a formula."""
    given = facets or rows
    sides = _sides(given, site.env)
    if len(sides) == 1:
        is_formula = isinstance(given, Call) or (
            isinstance(given, Character) and "~" in (first_of(given, "rows") or "")
        )
        sides = [{}, *sides] if is_formula else [*sides, *_sides(cols, site.env)]
    down, across = sides[:2]
    if shared := set(down) & set(across):
        raise RError(
            f"Faceting variables can only appear in `rows` or `cols`, not both: {min(shared)}"
        )
    facet = Facet(
        "grid", down, across, _FREE_AXES[scales], _FREE_AXES[space], drop=drop, labeller=labeller
    )
    return part(facet, "FacetGrid", "Facet")


@r_function("facet_null")
def facet_null() -> Record:
    return part(Facet(), "FacetNull", "Facet")


@r_function("label_value", "label_both", "label_parsed")
def strip_labels(ctx: Context, site: CallSite, labels: List, *, sep: str = ": ") -> List:
    """The text of facet strips: the values, with their variables' names, or as expressions."""
    if site.name == "label_both":
        return List.of(ctx.call("paste", name, x, sep=sep) for name, x in labels.items())
    texts = map(as_character, labels.data)
    return List.of(
        ctx.call("str2expression", x) if site.name == "label_parsed" else x for x in texts
    )


def _relabelled(ctx: Context, rule: RValue, name: str, values: RValue) -> RValue:
    if not isinstance(rule, Function):
        return ctx.call("[", rule, as_character(values))
    if isinstance(rule, Builtin) and rule.package == "ggplot2":
        return as_list(ctx.call(rule, List.named({name: values}))).element(0)
    return ctx.call(rule, as_character(values))


@r_function("labeller", "as_labeller")
def labeller(ctx: Context, site: CallSite, dots: Dots) -> Function:
    """Strip labels from a named vector or a function, for each variable or for all."""
    if site.name == "as_labeller" and dots.values:
        dots = Dots(dots.values, (".default", *[None] * (len(dots) - 1)))
    rules = dots.named
    dots.refuse(site.name, [name for name in rules if name[0] != "." or name == ".default"])

    def label(labels: List) -> List:
        chosen = [(rules.get(name, rules.get(".default")), name, x) for name, x in labels.items()]
        return List.of(_relabelled(ctx, *row) if row[0] else row[2] for row in chosen)  # type: ignore[arg-type]

    return made_function("labeller", label)


def _limits(xlim: RValue | None, ylim: RValue | None) -> dict[str, RValue]:
    return {name: limits for name, limits in (("x", xlim), ("y", ylim)) if limits is not None}


@r_function("coord_cartesian", "coord_flip")
def cartesian(
    site: CallSite,
    xlim: RValue | None = None,
    ylim: RValue | None = None,
    expand: bool = True,
    *,
    clip: Literal["on", "off"] = "on",
    ratio: float | None = None,
) -> Record:
    """Zoom in without leaving data out; coord_flip also exchanges the axes."""
    coord = Coord(_limits(xlim, ylim), expand, clip == "on", site.name == "coord_flip", ratio)
    return part(coord, "CoordCartesian", "Coord")


@r_function("coord_fixed", "coord_equal")
def fixed(
    ratio: float = 1,
    xlim: RValue | None = None,
    ylim: RValue | None = None,
    expand: bool = True,
    clip: Literal["on", "off"] = "on",
) -> Record:
    """A unit of y is drawn `ratio` times as long as a unit of x."""
    return part(
        Coord(_limits(xlim, ylim), expand, clip == "on", ratio=ratio), "CoordFixed", "Coord"
    )


@r_function("coord_polar")
def polar(
    theta: Literal["x", "y"] = "x",
    start: float = 0,
    direction: float = 1,
    clip: Literal["on", "off"] = "on",
) -> Record:
    """Bend one axis into a circle, as for a pie chart."""
    coord = Coord(clip=clip == "on", theta=theta, start=start, direction=-1 if direction < 0 else 1)
    return part(coord, "CoordPolar", "Coord")
