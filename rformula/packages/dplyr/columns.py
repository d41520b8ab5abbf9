"""Choosing, renaming and moving columns."""

from rformula.packages.dplyr.arguments import data_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.lambdas import as_function
from rformula.tidy.messages import described
from rformula.tidy.quosures import capture_all
from rformula.tidy.selection import select_columns, selected_names
from rformula.tidy.verbs import pulled_name, relocated, with_selection
from rformula.values import (
    NULL,
    Character,
    Context,
    Function,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
)
from rformula.values.frames import column_names
from rformula.values.frames.tibbles import without_file_spec


@r_function("select", internal=True, snake_case=True)
def select(ctx: Context, site: CallSite, _data: RValue, dots: LazyDots) -> List:
    """Keep, drop and rename columns by name, position or type."""
    frame = without_file_spec(data_of(site, _data))
    return with_selection(ctx, frame, select_columns(ctx, frame, capture_all(ctx, dots.items())))


def renamed(ctx: Context, frame: List, new_names: dict[str, str]) -> List:
    return with_selection(
        ctx, frame, [(old, new_names.get(old, old)) for old in column_names(frame)]
    )


@r_function("rename", internal=True, snake_case=True)
def rename(ctx: Context, site: CallSite, _data: RValue, dots: LazyDots) -> List:
    """Rename columns, as ``new = old``."""
    frame = data_of(site, _data)
    arguments = capture_all(ctx, dots.items())
    chosen = select_columns(ctx, frame, arguments, "rename")
    if any(
        not name and isinstance(x.expr, Symbol) and x.label in column_names(frame)
        for name, x in arguments
    ):
        raise RError("All renaming inputs must be named.")
    return renamed(ctx, frame, dict(chosen))


def names_through(
    ctx: Context, function: Function, names: list[str], dots: LazyDots
) -> dict[str, str]:
    results = ctx.call(function, Character.of(names), *dots.unnamed, **dots.named)
    if not isinstance(results, Character):
        raise RError(f"`.fn` must return a character vector, not {described(results)}.")
    if len(results) != len(names):
        raise RError(f"`.fn` must return a vector of length {len(names)}, not {len(results)}.")
    return dict(zip(names, results.to_list(), strict=True))


@r_function("rename_with", internal=True, snake_case=True)
def rename_with(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    _fn: RValue,
    _cols: Promise | None = None,
    *,
    dots: LazyDots,
) -> List:
    frame = data_of(site, _data)
    names = selected_names(ctx, frame, _cols) if _cols else column_names(frame)
    return renamed(ctx, frame, names_through(ctx, as_function(ctx, _fn, site.env), names, dots))


@r_function("relocate", internal=True, snake_case=True)
def relocate(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _before: Promise | None = None,
    _after: Promise | None = None,
) -> List:
    frame = without_file_spec(data_of(site, _data))
    moved = dict(select_columns(ctx, frame, capture_all(ctx, dots.items())))
    order = relocated(ctx, frame, list(moved), _before, _after)
    return with_selection(ctx, frame, [(name, moved.get(name, name)) for name in order])


@r_function("pull", internal=True, snake_case=True)
def pull(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    var: Promise | None = None,
    name: Promise | None = None,
) -> RValue:
    """One column as a vector; the last, unless another is named."""
    frame = data_of(site, _data)
    if len(set(column_names(frame))) < len(frame):
        raise RError("`data` must be uniquely named but has duplicate columns")
    column = frame.get(pulled_name(ctx, frame, var)) or NULL
    if name is None or name.expr is NULL:
        return column
    return ctx.call("names<-", column, value=frame.get(pulled_name(ctx, frame, name)))


@r_function("collect")
def collect(x: RValue) -> RValue:
    """A data frame is already in memory, so this gives it back."""
    return x
