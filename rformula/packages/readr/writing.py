"""``write_csv`` and its kin."""

import re
from typing import Any, Literal, NamedTuple

import numpy as np

from rformula.files.connections import FileConnection
from rformula.files.storage import COMPRESSION_SUFFIXES
from rformula.files.table_writer import quoted_texts, rows_text, shortest_number_texts
from rformula.packages.base.connections import connection_for
from rformula.runtime.binding import CallSite, Interpreter, r_function
from rformula.values import (
    Character,
    Context,
    Double,
    List,
    RError,
    RValue,
    UnsupportedError,
    as_character,
)
from rformula.values.frames import is_frame
from rformula.values.text.string_vectors import as_text

Quoting = Literal["needed", "all", "none"]
Escape = Literal["double", "backslash", "none"]
_ESCAPES = {"double": '""', "backslash": '\\"', "none": '"'}
_COMPRESSIONS = {"none": False, "gz": "gzip", "bz2": "bzip2", "xz": "xz"}
_DELIMITERS = {"csv": ",", "csv2": ";", "tsv": "\t", "delim": " "}


class _Layout(NamedTuple):
    delimiter: str
    decimal_mark: str
    na: str
    has_header: bool
    quote: Quoting
    escape: Escape
    line_end: str
    is_for_excel: bool = False


def _cells(ctx: Context, column: RValue, layout: _Layout) -> list[Any]:
    if (isinstance(column, List) and not column.is_object) or column.attr("dim"):
        raise RError("`x` must not contain list or matrix columns")
    if column.inherits("POSIXt") and layout.is_for_excel:
        column = ctx.call("format", column, "%Y/%m/%d %H:%M:%S")
    elif column.inherits("POSIXt"):
        column = ctx.call("format", ctx.call("as.POSIXct", column), "%Y-%m-%dT%H:%M:%SZ", tz="UTC")
    elif isinstance(column, Double) and not column.is_object:
        if layout.decimal_mark == ".":
            return shortest_number_texts(column.data)
        texts = ctx.call("format", column, trim=True, digits=15, **{"decimal.mark": ","})
        return list(np.where(column.is_na(), np.array(None), as_character(texts).data))
    return as_character(ctx.call("as.character", column)).to_list()


def _table_text(ctx: Context, x: RValue, layout: _Layout) -> str:
    if not is_frame(x):
        raise RError("is.data.frame(x) is not TRUE")
    if not len(x):
        return ""
    layout = layout._replace(delimiter=layout.delimiter[:1])
    needs_quotes = re.compile(f'[{re.escape(layout.delimiter)}"\n\r]').search

    def spelled(texts: list[Any], is_text: bool) -> list[str]:
        for place, text in enumerate(texts if is_text else ()):
            if text is not None and layout.quote == "none":
                texts[place] = text.replace('"', _ESCAPES[layout.escape])
            elif text is not None and (layout.quote == "all" or needs_quotes(text)):
                texts[place] = quoted_texts([text], _ESCAPES[layout.escape])[0]
        return [layout.na if text is None else text for text in texts]

    columns = [
        spelled(
            _cells(ctx, column, layout),
            isinstance(column, Character)
            or column.is_object
            or (isinstance(column, Double) and layout.decimal_mark == ","),
        )
        for column in x.data
    ]
    heading = layout.delimiter.join(spelled(x.names or [], True)) + layout.line_end
    return heading * layout.has_header + rows_text(columns, layout.delimiter, layout.line_end)


def _layout(
    function: str,
    na: str,
    append: bool,
    col_names: bool | None,
    quote: Quoting | None,
    escape: Escape,
    eol: str,
) -> _Layout:
    """The end of a function's name tells its delimiter and its usual quoting."""
    kind = function.rpartition("_")[2]
    usual: Quoting = "none" if kind == "tsv" else "needed"
    has_header = not append if col_names is None else col_names
    mark = "," if kind == "csv2" else "."
    return _Layout(_DELIMITERS[kind], mark, na, has_header, quote or usual, escape, eol)


def _write(ctx: Interpreter, file: RValue, text: str, append: bool) -> None:
    target = connection_for(ctx, file)
    if isinstance(target, FileConnection) and isinstance(file, Character):
        if target.path.suffix == ".zip":
            raise UnsupportedError("rformula writes no .zip files", hint="End the name in .gz.")
        target.compression = COMPRESSION_SUFFIXES.get(target.path.suffix)
    target.write(text, append=append)


@r_function("write_csv", "write_csv2", "write_tsv", snake_case=True, visibility="invisible")
def write_csv(
    ctx: Interpreter,
    site: CallSite,
    x: RValue,
    file: RValue,
    na: str = "NA",
    append: bool = False,
    col_names: bool | None = None,
    quote: Quoting | None = None,
    escape: Escape = "double",
    eol: str = "\n",
) -> RValue:
    text = _table_text(ctx, x, _layout(site.name, na, append, col_names, quote, escape, eol))
    _write(ctx, file, text, append)
    return x


@r_function("write_excel_csv", "write_excel_csv2", snake_case=True, visibility="invisible")
def write_excel_csv(
    ctx: Interpreter,
    site: CallSite,
    x: RValue,
    file: RValue,
    na: str = "NA",
    append: bool = False,
    col_names: bool | None = None,
    delim: str | None = None,
    quote: Quoting = "all",
) -> RValue:
    """With a byte order mark, by which Excel knows UTF-8."""
    layout = _layout(site.name, na, append, col_names, quote, "double", "\n")
    text = _table_text(
        ctx, x, layout._replace(delimiter=delim or layout.delimiter, is_for_excel=True)
    )
    _write(ctx, file, "\ufeff" * (not append) + text, append)
    return x


@r_function("write_delim", snake_case=True, visibility="invisible")
def write_delim(
    ctx: Interpreter,
    x: RValue,
    file: RValue,
    delim: str = " ",
    na: str = "NA",
    append: bool = False,
    col_names: bool | None = None,
    quote: Quoting | None = None,
    escape: Escape = "double",
    eol: str = "\n",
) -> RValue:
    _write(
        ctx, file, format_delim(ctx, x, delim, na, append, col_names, quote, escape, eol), append
    )
    return x


@r_function("format_csv", "format_csv2", "format_tsv", snake_case=True)
def format_csv(
    ctx: Context,
    site: CallSite,
    x: RValue,
    na: str = "NA",
    append: bool = False,
    col_names: bool | None = None,
    quote: Quoting = "needed",
    escape: Escape = "double",
    eol: str = "\n",
) -> str:
    return _table_text(ctx, x, _layout(site.name, na, append, col_names, quote, escape, eol))


@r_function("format_delim", snake_case=True)
def format_delim(
    ctx: Context,
    x: RValue,
    delim: str,
    na: str = "NA",
    append: bool = False,
    col_names: bool | None = None,
    quote: Quoting | None = None,
    escape: Escape = "double",
    eol: str = "\n",
) -> str:
    layout = _layout("format_delim", na, append, col_names, quote, escape, eol)
    return _table_text(ctx, x, layout._replace(delimiter=delim))


@r_function("write_lines", visibility="invisible")
def write_lines(
    ctx: Interpreter,
    x: RValue,
    file: RValue,
    sep: str = "\n",
    na: str = "NA",
    append: bool = False,
) -> RValue:
    lines = as_text(ctx, x).data
    _write(ctx, file, "".join((na if line is None else line) + sep for line in lines), append)
    return x


@r_function("write_rds", visibility="invisible")
def write_rds(
    ctx: Context, x: RValue, file: RValue, compress: Literal["none", "gz", "bz2", "xz"] = "none"
) -> RValue:
    ctx.call("saveRDS", x, file, compress=_COMPRESSIONS[compress])
    return x
