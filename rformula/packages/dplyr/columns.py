"""Choosing, renaming and moving columns."""

from rformula.packages.dplyr.arguments import data_of
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.tidy.mask import Mask
from rformula.tidy.quosures import as_function, capture, capture_all
from rformula.tidy.selection import missing_column, select_columns, selected_names
from rformula.tidy.verbs import relocated, with_selection
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Function,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    as_character,
)
from rformula.values.frames import column_names
from rformula.values.frames.tibbles import group_by, without_file_spec


@r_function("select", internal=True, snake_case=True)
def select(ctx: Context, site: CallSite, _data: RValue, dots: LazyDots) -> List:
    """Keep, drop and rename columns by name, position or type."""
    frame = without_file_spec(data_of(site, _data))
    return with_selection(ctx, frame, select_columns(ctx, frame, capture_all(ctx, dots.items())))


def renamed(ctx: Context, frame: List, new_names: dict[str, str]) -> List:
    return with_selection(
        ctx, frame, [(old, new_names.get(old, old)) for old in column_names(frame)]
    )


@r_function("rename", snake_case=True)
def rename(ctx: Context, site: CallSite, _data: RValue, dots: LazyDots) -> List:
    """Rename columns, as ``new = old``."""
    frame = data_of(site, _data)
    return renamed(ctx, frame, dict(select_columns(ctx, frame, capture_all(ctx, dots.items()))))


def names_through(
    ctx: Context, function: Function, names: list[str], dots: LazyDots
) -> dict[str, str]:
    results = as_character(ctx.call(function, Character.of(names), *dots.unnamed, **dots.named))
    if len(results) != len(names):
        raise RError(f"`.fn` must return a vector of length {len(names)}, not {len(results)}.")
    return dict(zip(names, results.to_list(), strict=True))


@r_function("rename_with", snake_case=True)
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


@r_function("relocate", snake_case=True)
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


def pulled_name(ctx: Context, frame: List, argument: Promise | None) -> str:
    """The name of one column; negative positions count from the right."""
    names = column_names(frame)
    value: RValue = Integer.of([-1])
    if argument:
        places = List.of([Integer.of([place + 1]) for place in range(len(names))], names)
        value = Mask(ctx, places, group_by(places, ())).evaluate(capture(ctx, argument))
    if not isinstance(value, Character | Integer | Double) or len(value) != 1:
        raise RError("`var` must select exactly one column.")
    if isinstance(value, Character):
        if value.data[0] not in names:
            raise missing_column(value.data[0])
        return str(value.data[0])
    if not 1 <= abs(value.data[0]) <= len(names):
        raise RError("Can't extract columns past the end.")
    place = int(value.data[0])
    return names[place - (place > 0)]


@r_function("pull", snake_case=True)
def pull(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    var: Promise | None = None,
    name: Promise | None = None,
) -> RValue:
    """One column as a vector; the last, unless another is named."""
    frame = data_of(site, _data)
    column = frame.get(pulled_name(ctx, frame, var)) or NULL
    if name is None or name.expr is NULL:
        return column
    return ctx.call("names<-", column, value=frame.get(pulled_name(ctx, frame, name)))


@r_function("collect")
def collect(x: RValue) -> RValue:
    """A data frame is already in memory, so this gives it back."""
    return x
