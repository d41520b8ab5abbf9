"""``write_csv`` and its kin."""

import re
from typing import Any, Literal

from rformula.files.connections import FileConnection
from rformula.files.storage import COMPRESSION_SUFFIXES
from rformula.files.table_writer import quoted_texts, rows_text, shortest_number_texts
from rformula.packages.base.connections import connection_for, write_text
from rformula.runtime.binding import CallSite, Interpreter, r_function
from rformula.values import (
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    as_character,
)
from rformula.values.frames import is_frame

Quoting = Literal["needed", "all", "none"]
_DELIMITERS = {"csv": ",", "csv2": ";", "tsv": "\t", "delim": " "}


def _cells(ctx: Context, column: RValue, decimal_mark: str) -> list[Any]:
    if (isinstance(column, List) and not column.is_object) or column.attr("dim"):
        raise RError("`x` must not contain list or matrix columns")
    if column.inherits("POSIXt"):
        column = ctx.call("format", ctx.call("as.POSIXct", column), "%Y-%m-%dT%H:%M:%SZ", tz="UTC")
    elif isinstance(column, Double) and not column.is_object:
        return [
            text and text.replace(".", decimal_mark) for text in shortest_number_texts(column.data)
        ]
    return as_character(ctx.call("as.character", column)).to_list()


def _table_text(
    ctx: Context,
    x: RValue,
    kind: str,
    delim: str | None,
    na: str,
    header: bool,
    quote: Quoting | None,
    eol: str,
) -> str:
    if not is_frame(x):
        raise RError("is.data.frame(x) is not TRUE")
    delim, quote = delim or _DELIMITERS[kind], quote or ("none" if kind == "tsv" else "needed")
    needs_quotes = re.compile(f'[{re.escape(delim)}"\n\r]').search

    def spelled(texts: list[Any], is_text: bool) -> list[str]:
        for place, text in enumerate(texts if is_text and quote != "none" else ()):
            if text is not None and (quote == "all" or needs_quotes(text)):
                texts[place] = quoted_texts([text], '""')[0]
        return [na if text is None else text for text in texts]

    columns = [
        spelled(
            _cells(ctx, column, "," if kind == "csv2" else "."),
            isinstance(column, Character) or column.inherits("factor"),
        )
        for column in x.data
    ]
    heading = delim.join(spelled(x.names or [], True)) + eol if header else ""
    return heading + rows_text(columns, delim, eol)


@r_function(
    "write_csv", "write_csv2", "write_tsv", "write_delim", snake_case=True, visibility="invisible"
)
def write_csv(
    ctx: Interpreter,
    site: CallSite,
    x: RValue,
    file: RValue,
    *,
    delim: str | None = None,
    na: str = "NA",
    append: bool = False,
    col_names: bool | None = None,
    quote: Quoting | None = None,
    eol: str = "\n",
) -> RValue:
    header = not append if col_names is None else col_names
    text = _table_text(ctx, x, site.name.removeprefix("write_"), delim, na, header, quote, eol)
    target = connection_for(ctx, file)
    if isinstance(target, FileConnection) and isinstance(file, Character):
        target.compression = COMPRESSION_SUFFIXES.get(target.path.suffix)
    target.write(text, append=append)
    return x


@r_function("format_csv", "format_csv2", "format_tsv", snake_case=True)
def format_csv(
    ctx: Context,
    site: CallSite,
    x: RValue,
    na: str = "NA",
    *,
    col_names: bool = True,
    quote: Quoting | None = None,
    eol: str = "\n",
) -> str:
    return _table_text(ctx, x, site.name.removeprefix("format_"), None, na, col_names, quote, eol)


@r_function("write_lines", visibility="invisible")
def write_lines(
    ctx: Interpreter,
    x: Character,
    file: RValue,
    sep: str = "\n",
    na: str = "NA",
    append: bool = False,
) -> Character:
    write_text(
        ctx, file, "".join((na if line is None else line) + sep for line in x.data), append=append
    )
    return x


@r_function("write_rds", visibility="invisible")
def write_rds(
    ctx: Context, x: RValue, file: RValue, compress: Literal["none", "gz", "bz2", "xz"] = "none"
) -> RValue:
    ctx.call(
        "saveRDS",
        x,
        file,
        compress={"none": False, "gz": "gzip", "bz2": "bzip2", "xz": "xz"}[compress],
    )
    return x
