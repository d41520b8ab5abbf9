"""``rbind`` and ``cbind`` for data frames, and ``expand.grid``."""

from typing import Any

from rformula.packages.base.frame_construction import arguments_of, build_frame
from rformula.runtime.binding import Dots, LazyDots, r_function
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
)
from rformula.values.factors import as_factor, is_factor
from rformula.values.frames import (
    is_frame,
    is_table_shaped,
    make_frame,
    take_column_rows,
    with_columns,
)
from rformula.values.frames.binding import bind_rows, block_height, stack_column
from rformula.values.frames.column_kinds import is_numeric, is_timed
from rformula.values.frames.construction import factor_in_order, grid_codes


@r_function("cbind.data.frame")
def cbind_frames(
    ctx: Context,
    dots: LazyDots,
    deparse_level: int = 1,
    row_names: Promise | None = None,
    check_rows: bool = False,
    fix_empty_names: bool = True,
    stringsAsFactors: bool = False,
) -> List:
    del deparse_level  # a frame's columns are always named
    if "check.names" in dots.names:
        raise RError('formal argument "check.names" matched by multiple actual arguments')
    return build_frame(
        ctx,
        arguments_of(dots),
        row_names=row_names.force() if row_names else None,
        check_rows=check_rows,
        check_names=False,
        fix_empty_names=fix_empty_names,
        strings_as_factors=stringsAsFactors,
    )


@r_function("rbind.data.frame", lacks=["factor.exclude"])
def rbind_frames(
    ctx: Context,
    dots: Dots,
    deparse_level: int = 1,
    make_row_names: bool = True,
    stringsAsFactors: bool = False,
) -> RValue:
    del deparse_level  # rows are named by their arguments' names alone
    given: list[tuple[str | None, Any]] = []
    for name, value in dots.items():
        if not isinstance(value, Vector) and value is not NULL:
            raise RError(f"cannot bind an object of type '{value.type_name}' to a data frame")
        if len(value):
            if is_table_shaped(value) and not is_frame(value):
                value = ctx.call("as.data.frame", value, stringsAsFactors=stringsAsFactors)
            given.append((name, value))
    blocks = [(name, block) for name, block in given if block_height(block)]
    if not blocks:
        return given[0][1] if given else make_frame({})
    model = next((block for _, block in blocks if is_frame(block)), None)
    if model is not None:
        return bind_rows(ctx, model, blocks, label_rows=make_row_names)
    blocks = [(name, _unclassed(block)) for name, block in blocks]
    rows = [block for _, block in blocks]
    make_row_names &= any(isinstance(row, List) for row in rows)
    bound = bind_rows(ctx, _model_of_rows(ctx, rows), blocks, label_rows=make_row_names)
    if not stringsAsFactors:
        return bound
    return with_columns(
        bound, [(n, as_factor(x) if isinstance(x, Character) else x) for n, x in bound.items()]
    )


def _unclassed(row: Vector) -> Vector:
    """Without a frame to follow, a list's dates become numbers and its factors text."""
    if not isinstance(row, List):
        return row
    cells = [as_character(x) if is_factor(x) else x.bare() if is_timed(x) else x for x in row.data]
    return List.of(cells, row.names)


def _model_of_rows(ctx: Context, rows: list[Vector]) -> List:
    """The columns that lists and vectors stand for when no argument is a frame."""
    width = max(map(len, rows))
    names = next((row.names for row in rows if isinstance(row, List) and row.names), None)
    cells: list[list[RValue]] = [
        [
            row.element(j % len(row))
            if isinstance(row, List)
            else row.like(row.data[[j % len(row)]])
            for row in rows
        ]
        for j in range(width)
    ]
    columns = [stack_column(ctx, parts, parts[0]) for parts in cells]
    arguments = [
        (names[j] if names and j < len(names) else None, x, x) for j, x in enumerate(columns)
    ]
    return build_frame(ctx, arguments)


@r_function("expand.grid", rename={"keep_attributes": "KEEP.OUT.ATTRS"})
def expand_grid(
    ctx: Context, dots: Dots, keep_attributes: bool = True, stringsAsFactors: bool = True
) -> List:
    """A row for every combination of the values; the first varies fastest."""
    given = dots.items()
    if len(given) == 1 and isinstance(only := given[0][1], List):
        given = list(only.items())
    names = [name or f"Var{place}" for place, (name, _) in enumerate(given, 1)]
    values = [value for _, value in given]
    if NULL in values[:-1]:  # R's frame is corrupt
        raise UnsupportedError("rformula's expand.grid() takes no NULL among its vectors")
    extents = [len(value) for value in values]
    columns = [
        _grid_column(value, codes, stringsAsFactors)
        for value, codes in zip(values, grid_codes(extents), strict=True)
    ]
    frame = make_frame([(n, x) for n, x in zip(names, columns, strict=True) if x is not NULL])
    if not keep_attributes or not given:
        return frame
    labels = {
        name: ctx.call("paste0", f"{name}=", ctx.call("format", x) if is_numeric(x) else x)
        for name, x in zip(names, values, strict=True)
    }
    shape = Integer.of(
        extents, [name or "" for name, _ in given] if any(n for n, _ in given) else None
    )
    described = List.named({"dim": shape, "dimnames": List.named(labels)})
    return frame.with_attributes(
        {"names": frame.names_vector or NULL, "out.attrs": described} | (frame.attributes or {})
    )


def _grid_column(value: RValue, codes: Array, strings_as_factors: bool) -> RValue:
    if strings_as_factors and isinstance(value, Character) and len(codes):
        return factor_in_order(value, codes)
    if not isinstance(value, Vector) and value is not NULL:
        raise RError(f"object of type '{value.type_name}' is not subsettable")
    return value if value is NULL else take_column_rows(value.with_attr("dim", None), codes)
