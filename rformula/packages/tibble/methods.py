"""Printing, renaming and converting tibbles."""

from typing import Any

from rformula.packages.dplyr.arguments import check_empty
from rformula.printing.text import lines_text
from rformula.printing.tibble.glimpse import glimpse_lines
from rformula.printing.tibble.table import tibble_lines
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.values import NULL, Character, Context, List, RError, RValue, UnsupportedError
from rformula.values.attributes import set_attribute
from rformula.values.frames import column_names, is_frame, with_columns, without_names
from rformula.values.frames.tibbles import group_names, regrouped, ungrouped


@r_function("print.tbl_df", "format.tbl_df", snake_case=True, visibility="keep")
def print_tibble(
    interpreter: Interpreter,
    site: CallSite,
    x: List,
    width: float | None = None,
    *,
    _: Unread,
    n: float | None = None,
    max_extra_cols: float | None = None,
    max_footer_lines: float | None = None,
) -> RValue:
    if any(x is not None and not x >= 0 for x in (width, max_extra_cols, max_footer_lines)):
        raise RError("`width` and the limits of the footer must be positive numbers.")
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


@r_function("names<-.grouped_df", "names<-.rowwise_df")
def rename_grouped(x: List, value: RValue) -> RValue:
    renamed: Any = set_attribute(x, "names", value)
    new_names = dict(zip(column_names(x), column_names(renamed), strict=True))
    keys = [new_names[name] for name in group_names(x)]
    if not all(keys):
        raise UnsupportedError("rformula needs a name for each grouping variable")
    return regrouped(renamed, keys)


@r_function("as.data.frame.tbl_df")
def tibble_as_frame(
    ctx: Context, x: List, row_names: RValue = NULL, optional: bool = False, *, _: Unread
) -> RValue:
    del optional  # the columns have names either way
    ctx.pass_over(["row.names"] * (row_names is not NULL))
    columns = [
        (name, column if is_frame(column) else without_names(column.with_attr("names", None)))
        for name, column in x.items()
    ]
    return with_columns(ungrouped(x), columns).with_attr("class", Character.of(["data.frame"]))


@r_function("view", visibility="invisible")
def view(x: RValue, title: str | None = None, *, dots: LazyDots, n: float | None = None) -> RValue:
    """As in a script that R runs, there is no viewer to open."""
    del title, n  # they only describe the viewer
    check_empty(dots)
    return x
