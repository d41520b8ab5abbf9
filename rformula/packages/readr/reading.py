"""``read_csv`` and its kin."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rformula.files.collectors import Locale
from rformula.files.column_types import text_column
from rformula.files.columns import ListedColumn, TextColumn, cut_columns
from rformula.files.connections import Connection, skip_lines, split_lines
from rformula.files.fields import RowRules, checked_dialect, first_lines
from rformula.files.misreads import check_separator, check_title
from rformula.files.sniffing import sniff_separator
from rformula.packages.readr.sources import is_unmarked_text, sources_of, whole_source
from rformula.packages.readr.tables import report_types, typed_table
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    LazyDots,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.registry import find_builtin
from rformula.tidy.building import repaired_names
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
    UnsupportedError,
    as_list,
)
from rformula.values.frames.tibbles import make_tibble, without_file_spec
from rformula.values.text.string_vectors import require_text, single_text

_TRUE, _NA = Logical.of([True]), Character.of(["", "NA"])
_UNIQUE = Character.of(["unique"])
# A delimiter that the user did not name is one of these very objects, and is checked.
_MARKS = {"read_csv": ",", "read_csv2": ";", "read_tsv": "\t", "read_table": ""}
_DELIMITERS = {name: Character.of([mark]) for name, mark in _MARKS.items()}
_LOCALE = Locale()
_HANDED_ON = (
    "col_select", "id", "locale", "na", "quoted_na", "quote", "comment", "trim_ws", "skip", "n_max",
    "guess_max", "name_repair", "num_threads", "progress", "show_col_types", "skip_empty_rows",
    "lazy",
)  # fmt: skip


class _Advised(set[str]):
    """The readers that have asked for ``I()`` in this session."""


class _Part(NamedTuple):
    """What one file holds."""

    name: str
    heading: list[str]
    columns: Sequence[TextColumn]


@r_function("read_csv", "read_csv2", "read_tsv", "read_table", snake_case=True, in_dots=_HANDED_ON)
def read_csv(
    ctx: Interpreter,
    site: CallSite,
    file: RValue,
    col_names: Atomic = _TRUE,
    col_types: RValue | None = None,
    *,
    dots: LazyDots,
) -> RValue:
    """A tibble from a comma, semicolon, tab or space separated file; see ``read_delim``."""
    given = {"col_names": col_names, "col_types": col_types, **dots.named}
    if site.name == "read_csv2" and "locale" not in given:
        given["locale"] = ctx.call("readr::locale", decimal_mark=",")
    if dots.unnamed or "delim" in given:
        raise unsupported_argument(site.name, "delim" if "delim" in given else None)
    defaults = {"trim_ws": True, "na": "NA" if site.name == "read_table" else _NA}
    table = ctx.call("readr::read_delim", file, _DELIMITERS[site.name], **(defaults | given))
    return table.with_attr("problems", None) if site.name == "read_table" else table


@r_function("read_delim", snake_case=True)
def read_delim(
    ctx: Interpreter,
    file: RValue,
    delim: Character | None = None,
    quote: str = '"',
    escape_backslash: bool = False,
    escape_double: bool = True,
    col_names: Atomic = _TRUE,
    col_types: RValue | None = None,
    col_select: Promise | None = None,
    id: str | None = None,
    locale: Locale = _LOCALE,
    na: RValue = _NA,
    quoted_na: Unsupported = None,
    comment: str = "",
    trim_ws: bool = False,
    skip: int | None = None,
    n_max: float = math.inf,
    guess_max: float = math.inf,
    name_repair: RValue = _UNIQUE,
    num_threads: int = 1,
    progress: bool = False,
    show_col_types: bool | None = None,
    skip_empty_rows: bool = True,
    lazy: bool = False,
) -> RValue:
    del guess_max  # every row is looked at, so no value is lost to a wrong guess
    del num_threads, progress, lazy  # they bear on speed, and on what shows at a prompt
    if escape_backslash or len(comment) > 1:
        name, value = ("escape_backslash", True) if escape_backslash else ("comment", comment)
        raise unsupported_argument("read_delim", name, value)
    markers = require_text(na, "argument is not a character vector").to_list()
    has_header, short_lines = _is_true(col_names), list[bool]()
    limit = int(n_max) if 0 <= n_max < math.inf else -1
    rules = RowRules(limit, True, "refuse", skip_empty_rows, lambda: short_lines.append(True))
    reader = next((name for name, mark in _DELIMITERS.items() if mark is delim), "read_delim")
    parts = []
    for source in _sources(ctx, reader, file, locale.encoding):
        text, start = _after_skipping(source, skip or 0)
        separator = _guessed_delimiter(text, start) if delim is None else _one(delim)
        dialect = checked_dialect(separator, quote, comment, trim_ws)
        if has_header and separator and reader in _DELIMITERS:
            check_separator(text, start, dialect)
        if has_header and skip is None:
            check_title(text, start, dialect)
        if not escape_double and quote and quote * 2 in text.replace(f"{separator}{quote * 2}", ""):
            raise unsupported_argument("read_delim", "escape_double", False)
        for first in first_lines(text, start, dialect, 1):
            start = first.end if has_header else start
            columns, _ = cut_columns(text, start, dialect, len(first.fields), rules)
            parts.append(_Part(source.description, first.fields, columns))
    if short_lines and delim is None:
        raise UnsupportedError("rformula guesses no 'delim' for lines of unequal length")
    if not parts and reader == "read_table":
        raise UnsupportedError("rformula's read_table() takes no input without lines")
    if not parts:
        is_read = len(file) or file.inherits("AsIs")
        return typed_table(ctx, [], [], None, markers, locale)[0] if is_read else make_tibble([])
    names = repaired_names(ctx, _names(parts[0].heading, col_names), name_repair)
    texts = [ListedColumn([])] * len(names) if n_max == 0 else _stacked(parts, has_header)
    result, collectors = typed_table(
        ctx, names, texts, col_types, markers, locale, has_problems=bool(short_lines)
    )
    if col_types is None if show_col_types is None else show_col_types:
        report_types(ctx, result, collectors, separator)
    items = result.items()
    if col_select is not None and col_select.expr is not NULL:
        items = as_list(ctx.call("dplyr::select", result, col_select)).items()
    if id is not None:
        origins = [part.name for part in parts for _ in _strings(part.columns[0]) if n_max]
        items.insert(0, (id, Character.of(origins)))
    table = make_tibble(items)
    return table.with_attributes((result.attributes or {}) | {"names": table.attr("names") or NULL})


def _sources(ctx: Interpreter, reader: str, file: RValue, encoding: str) -> list[Connection]:
    if reader == "read_table":
        return [whole_source(ctx, file, encoding)]
    if is_unmarked_text(file) and reader not in ctx.state(_Advised):
        ctx.state(_Advised).add(reader)
        ctx.warn(
            f"The `file` argument of `{reader}()` should use `I()` for literal data as of\n"
            'readr 2.2.0.\n  \n  # Bad (for example):\n  read_csv("x,y\\n1,2")\n  \n'
            '  # Good:\n  read_csv(I("x,y\\n1,2"))'
        )
    return sources_of(ctx, file, encoding)


def _after_skipping(source: Connection, skip: int) -> tuple[str, int]:
    if skip < 0:
        raise UnsupportedError("rformula's readr takes no negative 'skip'")
    text, start = source.unread()
    return text, skip_lines(text, start, skip)


def _is_true(col_names: Atomic) -> bool:
    return isinstance(col_names, Logical) and col_names.to_list() == [True]


def _guessed_delimiter(text: str, start: int) -> str:
    heading = text[start : skip_lines(text, start, 1)]
    for candidates in (",;\t|", " ", ":"):
        if not set(candidates).isdisjoint(heading):
            return sniff_separator(text[start:], candidates)
    if heading:
        raise UnsupportedError("rformula could not guess the delimiter", hint="Give delim =.")
    return ","


def _one(delim: Character) -> str:
    if len((mark := single_text(delim, "delim")).encode()) > 1:
        raise unsupported_argument("read_delim", "delim", mark)
    return mark


def _strings(column: TextColumn) -> list[str]:
    return column.convert(Character.of).to_list()


def _stacked(parts: list[_Part], has_header: bool) -> Sequence[TextColumn]:
    """The columns of several files, one under another."""
    first, *others = parts
    for part in others:
        if len(part.heading) != len(first.heading) or (
            has_header and part.heading != first.heading
        ):
            raise RError(f"Files must have consistent column names: see '{part.name}'")
    if not others:
        return first.columns
    sides = zip(*(part.columns for part in parts), strict=True)
    return [ListedColumn([x for column in side for x in _strings(column)]) for side in sides]


def _names(fields: list[str], col_names: Atomic) -> list[str]:
    if _is_true(col_names):
        return fields
    given = col_names.to_list() if isinstance(col_names, Character) else []
    return given[: len(fields)] + [f"X{place + 1}" for place in range(len(given), len(fields))]


@r_function(
    "[.spec_tbl_df", "as.data.frame.spec_tbl_df", "as_tibble.spec_tbl_df", "na.omit.spec_tbl_df"
)
def without_spec(ctx: Context, site: CallSite, x: List, dots: LazyDots) -> RValue:
    plain = without_file_spec(x)
    args = [MISSING if promise.expr is MISSING else promise for promise in dots]
    return ctx.apply(
        find_builtin(site.name) or NULL, site.call, [plain, *args], (None, *dots.names), site.env
    )


@r_function("read_lines", snake_case=True)
def read_lines(
    ctx: Interpreter,
    file: RValue,
    skip: int = 0,
    skip_empty_rows: bool = False,
    n_max: float = math.inf,
    locale: Locale = _LOCALE,
    na: Character | None = None,
) -> Character:
    kept, count = [], int(n_max) if 0 <= n_max < math.inf else None
    for source in sources_of(ctx, file, locale.encoding):
        lines = split_lines(*_after_skipping(source, skip))[0]
        kept += ([line for line in lines if line.strip()] if skip_empty_rows else lines)[:count]
    return text_column(kept, () if na is None else na.to_list())


@r_function("read_file")
def read_file(ctx: Interpreter, file: RValue, locale: Locale = _LOCALE) -> str:
    text, start = whole_source(ctx, file, locale.encoding).unread()
    return text[start:]


@r_function("read_rds")
def read_rds(ctx: Context, file: RValue) -> RValue:
    return ctx.call("readRDS", file)
