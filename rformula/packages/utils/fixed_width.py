"""``read.fwf``."""

import itertools
from typing import Any

from rformula.runtime.binding import Dots, r_function
from rformula.values import (
    MISSING,
    Character,
    Context,
    Integer,
    List,
    Number,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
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
    sizes = as_integer(widths.bare()).to_list() if isinstance(widths, Number) else []
    if None in sizes or max(sizes, default=-1) < 0 or widths.is_object:
        raise UnsupportedError("rformula's read.fwf() takes a vector of numbers as 'widths'")
    if skip < 0:
        raise UnsupportedError("rformula's read.fwf() takes no negative 'skip'")
    if not (isinstance(file, Character) or file.inherits("connection")):
        raise UnsupportedError("rformula's read.fwf() takes a name or connection as 'file'")
    edges = itertools.pairwise(itertools.accumulate(map(abs, sizes), initial=0))
    spans = [span for span, size in zip(edges, sizes, strict=True) if size >= 0]
    every = as_character(ctx.call("readLines", file, warn=False, encoding=fileEncoding))
    lines = every.to_list()[skip:]
    records = lines[header:] if n < 0 else lines[header : header + n]
    rows = [sep.join(line[a:b] or "NA" for a, b in spans) for line in records]
    text = Character.of(lines[:header] + rows)
    labels = {"row.names": row_names, "col.names": col_names}
    options = {"quote": ""} | {name: x for name, x in labels.items() if x is not MISSING}
    if dots.unnamed:
        raise UnsupportedError("rformula's read.fwf() takes read.table()'s arguments by name")
    options |= dots.named
    frame: Any = ctx.call("read.table", text=text, header=header, sep=sep, **options)
    is_guessed = len(frame) == len(spans) and not {"colClasses", "strip.white"} & set(options)
    columns = list(frame.data)
    for place, (a, b) in enumerate(spans if is_guessed else ()):
        is_whole = type(columns[place]) is Integer and not columns[place].is_object
        if is_whole and any(line[a:b].lstrip().endswith(" ") for line in records):
            columns[place] = as_double(columns[place])  # as R reads digits with blanks after them
    return List.of(columns).with_attributes(frame.attributes)
