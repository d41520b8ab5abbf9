"""``by``: a function of each group of rows."""

import math

from rformula.packages.base.frame_methods import rows_of
from rformula.packages.base.printing import note_strays
from rformula.runtime.binding import CallSite, Dots, r_function, site_call
from rformula.syntax.deparser import deparse
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Call,
    Character,
    Context,
    Function,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Symbol,
    Vector,
)
from rformula.values.attributes import dimnames_of
from rformula.values.combination import combine
from rformula.values.factors import levels_of
from rformula.values.frames import is_frame, is_table_shaped, row_count
from rformula.values.frames.construction import grid_codes
from rformula.values.groups.grouping import rows_by_code
from rformula.values.indexing.extraction import element_at
from rformula.values.levels import cell_codes, to_factor

# What FUN sees as its argument's code, which a test prints after "data:".
_PART_OF_VECTOR = Call.to("[", Symbol("dd"), Symbol("x"), MISSING)
_PART_OF_FRAME = Call(
    Symbol("["),
    [Symbol("data"), Symbol("x"), MISSING, Logical.of([False])],
    [None, None, None, "drop"],
)


@r_function("by", generic=True)
@r_function("by.data.frame")
def by(
    ctx: Context,
    site: CallSite,
    data: RValue,
    INDICES: Promise,
    FUN: Function,
    dots: Dots,
    simplify: bool = True,
) -> RValue:
    """Apply a function to the rows of each combination of the factors' levels."""
    given = INDICES.force()
    if given.inherits("formula"):
        given = ctx.call("model.frame", given, data=data, **{"na.action": "na.pass"})
    title = "INDICES" if is_table_shaped(data) and not is_frame(data) else deparse(INDICES.expr)[0]
    indices = given if isinstance(given, List) else List.of([given], [title])
    if (isinstance(data, List) or is_table_shaped(data)) and not is_frame(data):
        data = ctx.call("as.data.frame", data)
    if any(len(index) != row_count(data) for index in indices.data):
        raise RError("arguments must have same length")
    factors = [to_factor(ctx, index) for index in indices.data]
    extents = [len(levels_of(factor)) for factor in factors]
    if not factors:
        raise RError("'INDEX' is of length zero")
    results, written = [], _PART_OF_FRAME if is_frame(data) else _PART_OF_VECTOR
    for rows in rows_by_code(cell_codes(factors), math.prod(extents)):
        index = Integer.of(rows + 1)
        part = rows_of(ctx, data, index) if is_frame(data) else ctx.call("[", data, index)
        results.append(
            ctx.call(FUN, Promise.evaluated(written, part), *dots.unnamed, **dots.named)
            if len(rows)
            else None
        )
    if simplify and all(x is None or (isinstance(x, Atomic) and len(x) == 1) for x in results):
        cells = [x or Logical.missing() for x in results]
        table = combine([Logical.of([]), *cells], use_names=False)
    else:
        table = List.of(results)
    labels = List.of([x.attr("levels") if levels_of(x) else NULL for x in factors], indices.names)
    call = site_call(site)
    method = Symbol("by.data.frame" if is_frame(data) else "by.default")
    return table.with_attributes(
        {
            "dim": Integer.of(extents),
            "dimnames": labels,
            "call": Call(method, call.args, call.names),
            "class": Character.of(["by"]),
        }
    )


@r_function("print.by", visibility="invisible")
def print_by(ctx: Context, x: Vector, dots: Dots, vsep: str | None = None) -> RValue:
    note_strays(ctx, dots, "print.default")
    rule = "-" * int(0.75 * ctx.option("width")) if vsep is None else vsep
    stored = x.attr("dimnames")
    titles = (stored.names if isinstance(stored, List) else None) or [""] * len(x.dim or ())
    axes = list(zip(titles, dimnames_of(x), grid_codes(x.dim or ()), strict=True))
    for cell in range(len(x)):
        lines = [
            f"{title}: {labels.data[codes[cell]]}\n" for title, labels, codes in axes if labels
        ]
        ctx.write((rule + " \n") * (cell > 0) + "".join(lines))
        ctx.call("print", element_at(x, cell), *dots.unnamed, **dots.named)
    return x
