"""``read.fwf``."""

import itertools

from rformula.runtime.binding import Dots, r_function
from rformula.values import (
    MISSING,
    Character,
    Context,
    List,
    Number,
    RValue,
    UnsupportedError,
    as_character,
    as_integer,
)


@r_function("read.fwf")
def read_fwf(
    ctx: Context,
    file: RValue,
    widths: RValue,
    header: bool = False,
    sep: str = "\t",
    skip: int = 0,
    row_names: RValue = MISSING,
    col_names: RValue = MISSING,
    n: int = -1,
    buffersize: int = 2000,
    fileEncoding: str = "",
    *,
    dots: Dots,
) -> RValue:
    """A data frame from fields of fixed widths; a negative width skips that many characters."""
    del buffersize  # the file is read whole
    if isinstance(widths, List):
        raise UnsupportedError(
            "rformula's read.fwf() takes no list of 'widths': a record is one line"
        )
    sizes = as_integer(widths.bare()).to_list() if isinstance(widths, Number) else []
    if None in sizes or max(sizes, default=-1) < 0 or widths.is_object:
        raise UnsupportedError("rformula's read.fwf() takes 'widths' that are numbers, not NA")
    if skip < 0:
        raise UnsupportedError("rformula's read.fwf() takes no negative 'skip'")
    edges = itertools.pairwise(itertools.accumulate(map(abs, sizes), initial=0))
    spans = [span for span, size in zip(edges, sizes, strict=True) if size >= 0]
    lines = as_character(ctx.call("readLines", file, warn=False, encoding=fileEncoding)).to_list()[
        skip:
    ]
    records = lines[header:] if n < 0 else lines[header : header + n]
    rows = [sep.join(line[a:b] or "NA" for a, b in spans) for line in records]
    text = Character.of(lines[:header] + rows)
    labels = {"row.names": row_names, "col.names": col_names}
    options = {
        "quote": "",
        **{name: x for name, x in labels.items() if x is not MISSING},
        **dots.named,
    }
    if dots.unnamed:
        raise UnsupportedError("rformula's read.fwf() takes read.table()'s arguments by name")
    return ctx.call("read.table", text=text, header=header, sep=sep, **options)
