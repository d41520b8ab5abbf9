"""From the arguments of R's drawing functions to those of `rformula.plots`.

R's drawing functions have dozens of arguments that a binding would only hand on. It therefore
takes them in its ``...`` and lists them in R's order: ``in_dots=in_order("density angle col")``.
`options` matches them as R does, by name, by first letters and by position.
"""

import functools
import inspect
import typing
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, TypeVar

from rformula.packages.graphics.notes import not_followed
from rformula.plots.canvas import Canvas, current_canvas
from rformula.plots.parameters import DEVICE_ONLY, NAMES, checked_parameter, get_parameter
from rformula.plots.scatter import FRAME_PARS, AxisChoice
from rformula.plots.style import numbers
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, unsupported_argument
from rformula.runtime.conversion import converter
from rformula.runtime.matching import match_arguments, unused_message
from rformula.runtime.r_exports import formals_in_r
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    UnsupportedError,
    Vector,
    as_character,
)
from rformula.values.frames import is_frame

Value = RValue | None
NAMES_OF_X = Symbol("names")
"""The default of labels for which NULL means something else."""
MARK_ORDER = ("type", "pch", "lty", "col", "bg", "cex", "lwd")
"""The order in which R evaluates the look of points and lines."""
_CHECKED = ("mgp", "lab", "las", "xaxp", "yaxp", "xaxt", "yaxt")
_TITLES = ("main", "sub", "xlab", "ylab", "xlim", "ylim", "type")
"""Low-level functions take these without a word, and have no use for them."""
_DRAWING_CODE = ("panel.first", "panel.last", "plot.title", "plot.axes")
_NONE: dict[str, RValue] = {
    **dict.fromkeys(("col", "color"), Logical.missing()),
    **dict.fromkeys(("main", "xlab", "ylab"), Character.of([""])),
}
_NULL_AS_DEFAULT = ("box", "rug", "contour", "text.rpart", "plot.hclust", "plot.dendrogram")
AnyDots = TypeVar("AnyDots", Dots, LazyDots)


def in_order(names: str) -> tuple[str, ...]:
    """For ``in_dots``. The names after a ``...`` cannot be given by position."""
    return tuple((names if "..." in names else f"{names} ...").split())


def as_dots(named: Mapping[str, RValue]) -> Dots:
    return Dots(list(named.values()), tuple(named))


def forced(dots: LazyDots) -> dict[str, Any]:
    """The named arguments, evaluated but for the code that draws on the plot once it is there."""
    return {k: x if k in _DRAWING_CODE else x.force() for k, x in dots.named.items()}


def par_not_followed(ctx: Interpreter, names: str) -> None:
    """For a chart with a layout of its own: name those of these parameters that ``par`` has set."""
    canvas = current_canvas(ctx)
    fresh = Canvas(ctx, canvas.device)
    for name in names.split():
        now, usual = (get_parameter(x, name.replace(".", "_")) for x in (canvas, fresh))
        if deparse_line(now) != deparse_line(usual):
            not_followed(ctx, f"par({name})")


def refuse_unused(site: CallSite) -> None:
    """R's error, for a function that in R has no ``...``."""
    function: Any = site.function
    formals = list(formals_in_r(function.package, function.name))
    if extra := match_arguments(formals, site.names).extra:
        raise RError(unused_message(site.args, site.names, extra))


def matched(interpreter: Interpreter, dots: AnyDots, formals: Sequence[str] = ()) -> AnyDots:
    """Under the full names of these formals, or else of the running function's ``in_dots``."""
    function: Any = interpreter.site.function
    formals, names = formals or function.binding.in_dots, list(dots.names)
    for formal, place in zip(formals, match_arguments(formals, dots.names).sources, strict=True):
        if place is not None:
            names[place] = formal
    return type(dots)(dots.values, tuple(names))


def call_with(
    ctx: Interpreter, function: str, *args: Any, dots: AnyDots, **defaults: Any
) -> RValue:
    """Pass ``...`` on, with defaults for what it lacks."""
    dots = matched(ctx, dots)
    return ctx.call(function, *args, *dots.unnamed, **(present(**defaults) | dots.named))


@functools.cache
def _keyword_types(function: Callable[..., Any]) -> dict[str, Any]:
    hints, parameters = typing.get_type_hints(function), inspect.signature(function).parameters
    return {
        name: hints[name]
        for name, parameter in parameters.items()
        if parameter.kind is parameter.KEYWORD_ONLY and name not in ("x_axis", "y_axis", "calendar")
    }


def options(
    interpreter: Interpreter,
    dots: AnyDots,
    function: Callable[..., Any] | None = None,
    also: Sequence[str] = (),
    *,
    framed: bool = False,
    noted: Sequence[str] = (),
) -> dict[str, Any]:
    """The `keywords` in ``...``. Lazy dots give ``panel.first`` and its like as functions.

    noted: names that are left out with a note, and never evaluated.
    """
    dots = matched(interpreter, dots)
    if dots.unnamed:
        raise unsupported_argument(interpreter.site.name, None)
    named: dict[str, Any] = {}
    code: dict[str, Any] = {}
    for name, value in dots.named.items():
        if name in noted or (name in _DRAWING_CODE and not framed):
            not_followed(interpreter, name)
        elif isinstance(value, Promise) and name in _DRAWING_CODE:
            code[name.replace(".", "_")] = value.force
        else:
            named[name] = value.force() if isinstance(value, Promise) else value
    for name in _NONE if framed else ("col",):
        if named.get(name) is NULL and _null_is_none(interpreter.site.function, name, named):
            named[name] = _NONE[name]
    return keywords(interpreter, named, function, also, framed=framed) | code


def _null_is_none(function: Any, name: str, named: Container[str]) -> bool:
    """NULL stands for no colour or no title, except where it is R's default."""
    is_kept = "density" in named or function.name.removesuffix(".default") in _NULL_AS_DEFAULT
    if name == "col" and is_kept:
        return False
    return formals_in_r(function.package, function.name).get(name) != "NULL"


def keywords(
    interpreter: Interpreter,
    named: Mapping[str, RValue],
    function: Callable[..., Any] | None = None,
    also: Sequence[str] = (),
    *,
    framed: bool = False,
    warns: bool = True,
) -> dict[str, Any]:
    """Arguments as graphical parameters and the keyword-only arguments of a drawing function.

    Those are matched by their first letters too, and converted as their annotations say.
    warns: whether any other name gets R's warning, or only a note.
    also: further names that the caller takes.
    framed: whether the function starts a plot, and so takes titles and limits.
    """
    typed = _keyword_types(function) if function else {}
    own = typed | dict.fromkeys(also, Any)
    own |= dict.fromkeys(FRAME_PARS if framed else (), Any)
    found, caller = {}, interpreter.site.name.removesuffix(".default")
    for given, value in named.items():
        name = given.replace(".", "_")
        longer = [known for known in own if known.startswith(name)]
        if name not in own and name not in NAMES and len(longer) == 1:
            name = longer[0]
        if name in typed and value is NULL:
            continue
        if own.get(name) in (bool, int, float) and len(value) > 1:
            raise UnsupportedError(f"rformula's {caller}() takes only one value as '{given}'")
        if own.get(name, Any) is not Any:
            found[name] = converter(own[name], given)(value, interpreter)
        elif name in own or (name in NAMES and name not in DEVICE_ONLY):
            if name in _CHECKED and value is not NULL:
                checked_parameter(current_canvas(interpreter), name, value)
            found[name] = value
        elif not warns:
            interpreter.note(f"{caller}() makes no use of the argument '{given}', as in R")
        elif framed and name == "type":
            not_followed(interpreter, given)
        elif name not in DEVICE_ONLY and name not in _TITLES:
            interpreter.warn(f'"{given}" is not a graphical parameter')
    return found


def present(**arguments: Any) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


def written(argument: Promise) -> str:
    """An argument as the caller wrote it, which is R's default label."""
    return deparse_line(argument.expr)


def names_of(value: RValue) -> RValue:
    return (value.names_vector if isinstance(value, Vector) else None) or NULL


def dimension_names(value: RValue, dimension: int) -> RValue:
    names = value.attr("dimnames")
    return names.element(dimension) if isinstance(names, List) else NULL


def labels_along(table: RValue, dimension: int) -> list[str]:
    """The names of the rows or columns, or else their numbers."""
    names = as_character(dimension_names(table, dimension)).to_list()
    sizes = numbers(table.attr("dim"))
    if dimension >= len(sizes):
        raise RError("incorrect number of dimensions")
    numbered = range(1, int(sizes[dimension]) + 1)
    return ["NA" if name is None else str(name) for name in names or numbered]


def is_true(value: Any) -> bool:
    return bool((numbers(value) == 1).any())


def numeric_matrix(ctx: Context, value: RValue) -> Array:
    """A vector is one column."""
    table = ctx.call("data.matrix", value) if is_frame(value) else value
    dim = table.dim if isinstance(table, Vector) else None
    data = data_of(ctx, table)
    return data.reshape(dim if dim and len(dim) == 2 else (len(data), 1), order="F")


def axis_for(value: RValue) -> AxisChoice:
    """Dates and times get a calendar axis."""
    return {"calendar": value} if value.inherits("Date") or value.inherits("POSIXt") else None


def data_of(ctx: Context, value: RValue) -> Array:
    if value.inherits("POSIXlt"):
        value = ctx.call("as.POSIXct", value)
    return numbers(value)
