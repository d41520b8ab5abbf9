"""Where a tibble differs from a data frame: printing, indexing and assignment."""

from typing import Any

from rformula.packages.base.frame_indexing import (
    frame_assign_subset,
    frame_subset,
    subscripts,
    subscripts_and_value,
)
from rformula.printing.text import lines_text
from rformula.printing.tibble.glimpse import glimpse_lines
from rformula.printing.tibble.table import tibble_lines
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.runtime.operators import member_name
from rformula.tidy.casting import cast_like, check_vector, recycled
from rformula.tidy.selection import missing_column
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Character,
    Context,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    as_character,
)
from rformula.values.attributes import compact_row_names, set_attribute
from rformula.values.frames import (
    column_names,
    is_frame,
    is_table_shaped,
    row_count,
    with_columns,
)
from rformula.values.frames.tibbles import group_names, regrouped, ungrouped
from rformula.values.indexing.subscripts import select


@r_function("print.tbl_df", "format.tbl_df", snake_case=True, visibility="keep")
def print_tibble(
    interpreter: Interpreter,
    site: CallSite,
    x: List,
    width: float | None = None,
    dots: Dots = Dots([], ()),  # noqa: B008
    n: float | None = None,
    max_extra_cols: float | None = None,
    max_footer_lines: float | None = None,
) -> RValue:
    # As in R, the arguments that print() takes for plain frames have no effect on a tibble.
    dots.refuse("print.tbl_df", ["digits", "row.names", "quote", "right"])
    lines = tibble_lines(interpreter, x, n, width, max_extra_cols, max_footer_lines)
    interpreter.visible = site.name.startswith("format")
    if interpreter.visible:
        return Character.of(lines)
    interpreter.write(lines_text(lines))
    return x


@r_function("glimpse", generic=True, visibility="invisible")
def glimpse(ctx: Context, x: RValue, width: int | None = None) -> RValue:
    """Show each column's type and first values on a line."""
    width = width or ctx.option("width")
    if is_frame(x):
        ctx.write(lines_text(glimpse_lines(ctx, x, width)))
    else:
        ctx.call("str", x, width=width, **{"max.level": 3})
    return x


def _check_columns(frame: List, index: RValue) -> None:
    if is_table_shaped(index):
        return
    selection = select(index, len(frame), frame.names_vector)
    if selection.new_names:
        raise missing_column(selection.new_names[0])
    if selection.extent > len(frame):
        raise RError("Can't subset columns past the end.")


@r_function("[.tbl_df")
def tibble_subset(ctx: Context, x: List, dots: Dots, drop: bool = False) -> RValue:
    """A tibble again unless ``drop`` is given, with no row names."""
    *rows, columns = subscripts(dots)
    _check_columns(x, columns)
    if rows and isinstance(rows[0], Logical) and len(rows[0]) not in (1, row_count(x)):
        raise RError(f"Logical subscript must be size 1 or {row_count(x)}, not {len(rows[0])}.")
    result = frame_subset(ctx, x, dots, False if rows else None)
    if not is_frame(result):
        return result
    if drop and len(result) == 1:
        return result.element(0)
    plain = result.with_attr("row.names", compact_row_names(row_count(result)))
    return regrouped(plain.with_attr("groups", x.attr("groups")))


@r_function("$.tbl_df")
def tibble_field(ctx: Context, x: List, name: Promise) -> RValue:
    label = member_name(name.expr) or as_character(name.force()).data[0]
    column = x.get(label)
    if column is None:
        ctx.warn(f"Unknown or uninitialised column: `{label}`.", NULL)
    return column or NULL


@r_function("$<-.tbl_df")
def tibble_assign_field(x: List, name: Promise, value: RValue) -> RValue:
    label = member_name(name.expr) or as_character(name.force()).data[0]
    if value is NULL:
        return regrouped(with_columns(x, [pair for pair in x.items() if pair[0] != label]))
    column = recycled(check_vector(value, "Assigned data"), row_count(x), "Assigned data")
    return with_columns(x, dict(x.items()) | {label: column})


@r_function("[<-.tbl_df")
def tibble_assign_subset(ctx: Context, x: List, dots: Dots) -> RValue:
    """Assigning to some rows never changes a column's type."""
    (rows, *columns), _ = subscripts_and_value(dots)
    result: Any = frame_assign_subset(ctx, x, dots)
    if rows is not MISSING and (columns or is_table_shaped(rows)):
        kept = dict(result.items())
        for name, old in x.items():
            if (
                isinstance(old, Atomic)
                and type(kept[name]) is not type(old)
                and not (isinstance(old, Logical) and old.is_na().all())
            ):
                kept[name] = cast_like(ctx, kept[name], old, f"the data assigned to `{name}`")
        result = with_columns(result, kept.items()) if len(kept) == len(result) else result
    return regrouped(result.with_attr("row.names", compact_row_names(row_count(result))))


@r_function("names<-.grouped_df", "names<-.rowwise_df")
def rename_grouped(x: List, value: RValue) -> RValue:
    renamed: Any = set_attribute(x, "names", value)
    new_names = dict(zip(column_names(x), column_names(renamed), strict=True))
    return regrouped(renamed, [new_names[name] for name in group_names(x)])


@r_function("as.data.frame.tbl_df")
def tibble_as_frame(
    ctx: Context,
    x: List,
    row_names: RValue = NULL,
    optional: bool = False,
    *,
    dots: Dots,  # in R no further argument has an effect on a tibble
) -> RValue:
    columns = [
        (name, column if is_frame(column) else column.with_attr("names", None))
        for name, column in x.items()
    ]
    frame = with_columns(ungrouped(x), columns).with_attr("class", Character.of(["data.frame"]))
    return frame if row_names is NULL else ctx.call("row.names<-", frame, value=row_names)
