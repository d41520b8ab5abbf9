"""Facets and coordinate systems."""

from collections.abc import Iterator
from typing import Literal

from rformula.packages.ggplot2.objects import part
from rformula.packages.graphics.notes import not_followed
from rformula.plots.ggplot.spec import ArrangedFacet, Coord, Facet, Mappings
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.conversion import first_of
from rformula.syntax.parser import statements
from rformula.tidy.quosures import is_quosure, quosure_of
from rformula.values import (
    NULL,
    Atomic,
    Call,
    Character,
    Environment,
    Function,
    List,
    Logical,
    Record,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    as_list,
)

Freedom = Literal["fixed", "free", "free_x", "free_y"]
_EXPANDED = Logical.of([True])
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
    if isinstance(given, Call) and given.name == "~" and given.args and not is_quosure(given):
        own = given.attr(".Environment")
        env = own if isinstance(own, Environment) else env
        sides = [[("", term) for term in _terms(side)] for side in given.args]
    elif isinstance(given, Call | Symbol):
        sides = [[("", given)] if is_quosure(given) else [("", x) for x in _terms(given)]]
    elif isinstance(given, Atomic):
        sides = [[("", given)]]
    else:
        sides = [as_list(given).items()]
    quosures = [[(name, quosure_of(expr, env)) for name, expr in side] for side in sides]
    return [{name or quosure.label: quosure for name, quosure in side} for side in quosures]


@r_function("facet_wrap")
def facet_wrap(
    ctx: Interpreter,
    site: CallSite,
    facets: RValue,
    nrow: int | None = None,
    ncol: int | None = None,
    scales: Freedom = "fixed",
    space: RValue | None = None,
    shrink: bool = True,
    labeller: Function | None = None,
    as_table: bool = True,
    switch: Unsupported = None,
    drop: bool = True,
    dir: str = "h",
    strip_position: Literal["top", "bottom", "left", "right"] = "top",
    axes: RValue | None = None,
    axis_labels: RValue | None = None,
) -> Record:
    """A panel for each combination of some variables, wrapped into rows."""
    not_followed(ctx, space=space, shrink=not shrink or None, axes=axes, axis_labels=axis_labels)
    if dir not in ("h", "v"):
        raise unsupported_argument("facet_wrap", "dir", dir)
    columns = {name: x for side in _sides(facets, site.env) for name, x in side.items()}
    facet = ArrangedFacet(
        "wrap", {}, columns, _FREE_AXES[scales], "", nrow, ncol, dir == "v", drop, labeller,
        as_table, strip_sides={"top": strip_position},
    )  # fmt: skip
    return part(facet, "FacetWrap", "Facet")


@r_function("facet_grid")
def facet_grid(
    ctx: Interpreter,
    site: CallSite,
    rows: RValue = NULL,
    cols: RValue = NULL,
    scales: Freedom = "fixed",
    space: Freedom = "fixed",
    shrink: bool = True,
    labeller: Function | None = None,
    as_table: bool = True,
    switch: Literal["x", "y", "both"] | None = None,
    drop: bool = True,
    margins: Atomic | None = None,
    axes: RValue | None = None,
    axis_labels: RValue | None = None,
    facets: RValue | None = None,
) -> Record:
    """A table of panels, by the variables on each side of a formula."""
    not_followed(ctx, shrink=not shrink or None, axes=axes, axis_labels=axis_labels)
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
    wanted = margins.to_list() if margins else []
    moves = {"x": ("top", "bottom"), "y": ("right", "left")}
    facet = ArrangedFacet(
        "grid", down, across, _FREE_AXES[scales], _FREE_AXES[space], drop=drop, labeller=labeller,
        is_table=as_table,
        margins=tuple(name for name in (*down, *across) if name in wanted or wanted == [True]),
        strip_sides=dict(move for axis, move in moves.items() if switch in (axis, "both")),
    )  # fmt: skip
    return part(facet, "FacetGrid", "Facet")


@r_function("facet_null")
def facet_null() -> Record:
    return part(Facet(), "FacetNull", "Facet")


def _limits(xlim: RValue | None, ylim: RValue | None) -> dict[str, RValue]:
    return {name: limits for name, limits in (("x", xlim), ("y", ylim)) if limits is not None}


def _is_expanded(expand: Logical) -> bool:
    if expand.names or len(expand) != 1:
        raise UnsupportedError("rformula takes one `expand` for all sides of the coordinates")
    return expand.to_list() != [False]


@r_function("coord_cartesian")
def cartesian(
    xlim: RValue | None = None,
    ylim: RValue | None = None,
    expand: Logical = _EXPANDED,
    default: bool = False,
    clip: Literal["on", "off"] = "on",
    reverse: Unsupported = None,
    ratio: float | None = None,
) -> Record:
    """Zoom in without leaving data out."""
    del default  # only silences a message when the coordinates are replaced
    coord = Coord(_limits(xlim, ylim), _is_expanded(expand), clip == "on", ratio=ratio)
    return part(coord, "CoordCartesian", "Coord")


@r_function("coord_flip")
def flip(
    xlim: RValue | None = None,
    ylim: RValue | None = None,
    expand: Logical = _EXPANDED,
    clip: Literal["on", "off"] = "on",
) -> Record:
    """Exchange the axes."""
    return part(
        Coord(_limits(xlim, ylim), _is_expanded(expand), clip == "on", flip=True),
        "CoordFlip",
        "Coord",
    )


@r_function("coord_fixed", "coord_equal")
def fixed(
    ratio: float = 1,
    xlim: RValue | None = None,
    ylim: RValue | None = None,
    expand: Logical = _EXPANDED,
    clip: Literal["on", "off"] = "on",
) -> Record:
    """A unit of y is drawn `ratio` times as long as a unit of x."""
    return cartesian(xlim, ylim, expand, clip=clip, ratio=ratio)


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
