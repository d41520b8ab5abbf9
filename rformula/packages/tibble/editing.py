"""Adding rows and columns, and moving names into and out of columns."""

import numpy as np

from rformula.packages.dplyr.arguments import distinctly_named
from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.runtime.conversion import first_of
from rformula.tidy.building import (
    check_names,
    evaluated_in_turn,
    first_height,
    repaired_names,
    tibble_of,
)
from rformula.tidy.casting import stack_frames
from rformula.tidy.messages import absent, plural, tidy_error
from rformula.values import (
    NULL,
    Character,
    Context,
    Integer,
    List,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_integer,
    as_list,
)
from rformula.values.attributes import compact_row_names, dimnames_of, drop_attributes
from rformula.values.dispatching import texts_of
from rformula.values.frames import (
    column_names,
    has_automatic_row_names,
    is_frame,
    is_table_shaped,
    make_frame,
    recycle_column,
    row_count,
    row_labels,
    take_rows,
    with_columns,
    without_names,
)
from rformula.values.frames.tibbles import make_tibble
from rformula.values.indexing.extraction import element
from rformula.values.text.number_text import counted


def _frame(value: RValue, name: str = ".data") -> List:
    if not is_frame(value):
        raise RError(f"is.data.frame({name}) is not TRUE")
    return value


def _extended(value: RValue, verb: str) -> List:
    if not is_frame(value):
        raise tidy_error(
            f"The `.data` argument of `{verb}()` must be a data frame as of tibble 2.1.1."
        )
    return value


@r_function("enframe")
def enframe(x: Vector, name: str | None = "name", value: str = "value") -> List:
    """A vector's names, or positions, beside its values."""
    if is_frame(x):
        x = as_list(x.with_attributes(drop_attributes(x, "class", "row.names")))
    labels, *others = dimnames_of(x) or [x.names_vector]
    values = x.with_attr("names", None)
    values = values.with_attr("dimnames", List.of([NULL, *others]) if any(others) else None)
    if name is None:
        return make_tibble({value: values})
    return make_tibble({name: labels or Integer.of(np.arange(1, row_count(x) + 1)), value: values})


@r_function("deframe")
def deframe(ctx: Context, x: Vector) -> RValue:
    """The second column, named by the first."""
    if not isinstance(x, List):
        raise UnsupportedError("rformula's deframe() takes a data frame")
    if len(x) > 2:
        ctx.warn("`x` must be a one- or two-column data frame in `deframe()`.", NULL)
    if len(x) < 2:
        return element(x, [Integer.of([1])])
    setter = "rownames<-" if is_table_shaped(x.element(1)) else "names<-"
    return ctx.call(setter, x.element(1), value=texts_of(ctx, x.element(0)))


@r_function("rownames_to_column", "rowid_to_column", snake_case=True)
def rownames_to_column(ctx: Context, site: CallSite, _data: RValue, var: str | None = None) -> List:
    _data = _frame(_data, "df")
    count, is_id = row_count(_data), site.name == "rowid_to_column"
    name = var or ("rowid" if is_id else "rowname")
    column = Integer.of(np.arange(1, count + 1)) if is_id else row_labels(_data)
    return remove_rownames(check_names(ctx, with_columns(_data, [(name, column), *_data.items()])))


@r_function("column_to_rownames", snake_case=True)
def column_to_rownames(ctx: Context, _data: RValue, var: str = "rowname") -> RValue:
    if has_rownames(_data := _frame(_data)):
        raise RError("`.data` must be a data frame without row names.")
    if var not in column_names(_data):
        raise RError(f"Can't find column `{var}` in `.data`.")
    columns = _data.items()
    labels = columns.pop(column_names(_data).index(var))[1]
    return ctx.call("row.names<-", make_frame(columns, row_count(_data)), value=labels)


@r_function("remove_rownames", snake_case=True)
def remove_rownames(_data: RValue) -> List:
    return _frame(_data).with_attr("row.names", compact_row_names(row_count(_data)))


@r_function("has_rownames", snake_case=True)
def has_rownames(_data: RValue) -> bool:
    return is_frame(_data) and not has_automatic_row_names(_data)


def _insertion_point(
    names: list[str], count: int, before: Vector | None, after: Vector | None
) -> int:
    if before and after:
        raise RError("Can't specify both `.before` and `.after`.")
    anchor = before or after
    if anchor is None:
        return count
    if len(anchor) != 1:
        raise RError("`.before` and `.after` must be one position or name.")
    if isinstance(anchor, Character) and anchor.data[0] not in names:
        raise absent([anchor.data[0]], "subset")
    place = (
        names.index(anchor.data[0])
        if isinstance(anchor, Character)
        else (first_of(as_integer(anchor), ".before or .after") or 0) - 1
    )
    return min(max(place + (after is not None), 0), count)


@r_function("add_row", "add_case", snake_case=True)
def add_row(
    ctx: Context,
    site: CallSite,
    _data: RValue,
    dots: LazyDots,
    _before: Vector | None = None,
    _after: Vector | None = None,
) -> List:
    _data = distinctly_named(site, _extended(_data, "add_row"))
    if _data.inherits("grouped_df"):
        raise RError("Can't add rows to grouped data frames.")
    added = tibble_of(ctx, evaluated_in_turn(ctx, dots.items()), rows=None if len(dots) else 1)
    if extra := [name for name in column_names(added) if name not in column_names(_data)]:
        raise tidy_error(
            "New rows can't add columns.",
            f"✖ Can't find {plural('column', extra, '`')} in `.data`.",
        )
    count, stacked = row_count(_data), stack_frames(ctx, [_data, added])
    place = _insertion_point([], count, _before, _after)
    rows = np.insert(np.arange(count), place, np.arange(count, row_count(stacked)))
    return take_rows(stacked, rows, renumber=True).with_attr("class", _data.attr("class"))


@r_function("add_column", snake_case=True)
def add_column(
    ctx: Context,
    _data: RValue,
    dots: LazyDots,
    _before: Vector | None = None,
    _after: Vector | None = None,
    _name_repair: RValue | None = None,
) -> List:
    _data, given = _extended(_data, "add_column"), evaluated_in_turn(ctx, dots.items())
    new, count = tibble_of(ctx, given, "minimal", first_height(given)), row_count(_data)
    if len(new) and row_count(new) not in (1, count):
        subject = "columns have" if len(new) > 1 else "column has"
        raise tidy_error(
            "New columns must be compatible with `.data`.",
            f"✖ New {subject} {counted(row_count(new), 'row')}.",
            f"ℹ `.data` has {counted(count, 'row')}.",
        )
    added = [(name, recycle_column(column, count)) for name, column in new.items()]
    if not _data.inherits("tbl_df"):
        added = [(name, without_names(column)) for name, column in added]
    place = _insertion_point(column_names(_data), len(_data), _before, _after)
    columns = _data.items()[:place] + added + _data.items()[place:]
    names = repaired_names(ctx, [name for name, _ in columns], _name_repair or "check_unique")
    return remove_rownames(with_columns(_data, columns).with_names(names))
