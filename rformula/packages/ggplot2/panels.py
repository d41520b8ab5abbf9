"""Facets and coordinate systems."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from rformula.packages.ggplot2.objects import part
from rformula.packages.scales.labels import wrapped_labels
from rformula.packages.stats.made_functions import made_function
from rformula.plots.ggplot.spec import Coord, Facet, Mappings
from rformula.runtime.binding import CallSite, Dots, Unsupported, r_function, unsupported_argument
from rformula.runtime.conversion import first_of
from rformula.syntax.parser import statements
from rformula.tidy.quosures import as_function, is_quosure, quosure_of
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
    space: Unsupported = None,
    shrink: Unsupported = None,
    labeller: Function | None = None,
    as_table: bool = True,
    switch: Unsupported = None,
    drop: bool = True,
    dir: Literal["h", "v"] = "h",
    strip_position: str = "top",
) -> Record:
    """A panel for each combination of some variables, wrapped into rows."""
    if not as_table:
        raise unsupported_argument("facet_wrap", "as.table", False)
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
    shrink: Unsupported = None,
    labeller: Function | None = None,
    as_table: bool = True,
    switch: Unsupported = None,
    drop: bool = True,
    margins: bool = False,
    axes: Unsupported = None,
    axis_labels: Unsupported = None,
    facets: RValue | None = None,
) -> Record:
    """A table of panels, by the variables on each side of a formula."""
    if margins or not as_table:
        raise unsupported_argument("facet_grid", "margins" if margins else "as.table", margins)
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


def _strip_lines(ctx: Context, lines: Iterable[RValue], multi_line: bool) -> List:
    return List.of(lines if multi_line else [ctx.call("paste", *lines, sep=", ")])


@r_function("label_value", snake_case=True)
def label_value(ctx: Context, labels: List, multi_line: bool = True) -> List:
    """The text of facet strips: the values."""
    return _strip_lines(ctx, map(as_character, labels.data), multi_line)


@r_function("label_both", snake_case=True)
def label_both(ctx: Context, labels: List, multi_line: bool = True, sep: str = ": ") -> List:
    """The text of facet strips: the values with their variables' names."""
    names = [Character.of([name]) for name, _ in labels.items()]
    sides = (_strip_lines(ctx, side, multi_line).data for side in (names, labels.data))
    return List.of(ctx.call("paste", *pair, sep=sep) for pair in zip(*sides, strict=True))


@r_function("label_parsed", snake_case=True)
def label_parsed(ctx: Context, labels: List, multi_line: Unsupported = None) -> List:
    """The text of facet strips: the values as expressions."""
    return List.of(ctx.call("str2expression", as_character(x)) for x in labels.data)


def _labeller(python: Callable[[List], List]) -> Function:
    made = made_function("labeller", python)
    return Builtin(made.name, "ggplot2", made.python, made.binding)


@r_function("label_wrap_gen", snake_case=True)
def wrapping_labeller(ctx: Context, width: int = 25, multi_line: bool = True) -> Function:
    """Strip labels broken into lines."""

    def label(labels: List) -> List:
        lines = label_value(ctx, labels, multi_line).data
        return List.of(wrapped_labels(ctx, as_character(x), width) for x in lines)

    return _labeller(label)


def _relabelled(ctx: Context, rule: RValue, name: str, values: RValue) -> RValue:
    if not isinstance(rule, Function):
        return ctx.call("[", rule, as_character(values))
    if isinstance(rule, Builtin) and rule.package == "ggplot2":  # takes all of a strip's variables
        return as_list(ctx.call(rule, List.named({name: values}))).element(0)
    return ctx.call(rule, as_character(values))


@r_function(
    "labeller", rename={"_multi_line": ".multi_line"}, lacks=(".rows", ".cols", "keep.as.numeric")
)
def labeller(
    ctx: Context, dots: Dots, *, _multi_line: bool = True, _default: RValue | None = None
) -> Function:
    """Strip labels from a named vector or a function for each variable."""
    dots.refuse("labeller", list(dots.named))

    def label(labels: List) -> List:
        lines = (
            _relabelled(ctx, rule, name, x) if (rule := dots.named.get(name, _default)) else x
            for name, x in labels.items()
        )
        return _strip_lines(ctx, list(lines), _multi_line)

    return _labeller(label)


@r_function("as_labeller", snake_case=True)
def as_labeller(
    ctx: Context, x: RValue, default: Function | None = None, multi_line: bool = True
) -> Function:
    """Strip labels from one named vector or function for all variables."""
    rule = as_function(ctx, x, ctx.global_env) if x.inherits("formula") else x

    def label(labels: List) -> List:
        lines = List.named({k: _relabelled(ctx, rule, k, values) for k, values in labels.items()})
        return as_list(ctx.call(default, lines)) if default else label_value(ctx, lines, multi_line)

    return _labeller(label)


def _limits(xlim: RValue | None, ylim: RValue | None) -> dict[str, RValue]:
    return {name: limits for name, limits in (("x", xlim), ("y", ylim)) if limits is not None}


@r_function("coord_cartesian")
def cartesian(
    xlim: RValue | None = None,
    ylim: RValue | None = None,
    expand: bool = True,
    default: bool = False,
    clip: Literal["on", "off"] = "on",
    reverse: Unsupported = None,
    ratio: float | None = None,
) -> Record:
    """Zoom in without leaving data out."""
    del default  # only silences a message when the coordinates are replaced
    coord = Coord(_limits(xlim, ylim), expand, clip == "on", ratio=ratio)
    return part(coord, "CoordCartesian", "Coord")


@r_function("coord_flip")
def flip(
    xlim: RValue | None = None,
    ylim: RValue | None = None,
    expand: bool = True,
    clip: Literal["on", "off"] = "on",
) -> Record:
    """Exchange the axes."""
    return part(Coord(_limits(xlim, ylim), expand, clip == "on", flip=True), "CoordFlip", "Coord")


@r_function("coord_fixed", "coord_equal")
def fixed(
    ratio: float = 1,
    xlim: RValue | None = None,
    ylim: RValue | None = None,
    expand: bool = True,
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
