"""``read_csv`` and its kin."""

import math
from collections.abc import Sequence

from rformula.files.collectors import Collector, Locale, collect, guess_collector
from rformula.files.columns import ListedColumn, TextColumn, cut_columns
from rformula.files.connections import Connection, FileConnection, skip_lines, split_lines
from rformula.files.fields import RowRules, checked_dialect, first_lines
from rformula.files.misreads import check_separator, check_title
from rformula.files.sniffing import sniff_separator
from rformula.packages.base.connections import connection_for, lines_connection
from rformula.packages.readr.specifications import make_spec, spec_parts
from rformula.runtime.binding import (
    CallSite,
    Interpreter,
    LazyDots,
    r_function,
    unsupported_argument,
)
from rformula.runtime.registry import find_builtin
from rformula.syntax.literals import escape
from rformula.values import (
    MISSING,
    NULL,
    Atomic,
    Character,
    Context,
    Integer,
    List,
    Logical,
    Promise,
    RError,
    RValue,
    Vector,
)
from rformula.values.frames import row_count
from rformula.values.frames.tibbles import (
    TIBBLE_CLASSES,
    make_tibble,
    numbered_by_position,
    without_file_spec,
)

_TRUE, _NA = Logical.of([True]), Character.of(["", "NA"])
_DELIMITERS = {"read_csv": ",", "read_csv2": ";", "read_tsv": "\t", "read_table": ""}
_LABELS = {
    "character": "chr", "double": "dbl", "integer": "int", "number": "num", "logical": "lgl",
    "factor": "fct", "datetime": "dttm", "date": "date", "time": "time",
}  # fmt: skip
_EXPECTED = {
    "parse_number": "a number", "parse_double": "a double", "parse_integer": "an integer",
    "parse_logical": "1/0/T/F/TRUE/FALSE",
}  # fmt: skip
_LOCALE = Locale()
_IMPLIED = "implied"  # marks a delimiter that the user did not name
_PROBLEMS = List.named({}, ["readr_problems"])


def _source(ctx: Interpreter, file: RValue, encoding: str = "") -> Connection:
    if isinstance(file, Character) and (
        file.inherits("AsIs") or "\n" in "".join(map(str, file.data))
    ):
        return lines_connection(file.data)
    source = connection_for(ctx, file, encoding)
    if type(source) is FileConnection and not source.path.exists():
        place = f"current working directory: '{ctx.path('.')}'"
        raise RError(f"'{source.description}' does not exist in {place}.")
    return source


@r_function("read_csv", "read_csv2", "read_tsv", "read_table", snake_case=True)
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
    implied = Character.of([_DELIMITERS[site.name]]).with_attr(_IMPLIED, _TRUE)
    return ctx.call("readr::read_delim", file, implied, **{"trim_ws": True, **given})


@r_function("read_delim", snake_case=True)
def read_delim(
    ctx: Interpreter,
    file: RValue,
    delim: Character | None = None,
    quote: str = '"',
    *,
    escape_double: bool = True,
    col_names: Atomic = _TRUE,
    col_types: RValue | None = None,
    col_select: Promise | None = None,
    locale: Locale = _LOCALE,
    na: Character = _NA,
    comment: str = "",
    trim_ws: bool = False,
    skip: int | None = None,
    n_max: float = -1,
    guess_max: float = -1,  # every row is looked at, so no value is lost to a wrong guess
    progress: bool = False,  # it only shows at a prompt
    show_col_types: bool | None = None,
    skip_empty_rows: bool = True,
) -> RValue:
    text, start = _source(ctx, file, locale.encoding).unread()
    start = skip_lines(text, start, skip or 0)
    separator = sniff_separator(text[start:], ",;\t|") if delim is None else delim.data[0]
    dialect = checked_dialect(separator, quote, comment, trim_ws)
    has_header = col_names.to_list() == [True]
    if has_header and separator and delim is not None and delim.attr(_IMPLIED):
        check_separator(text, start, dialect)
    if has_header and skip is None:
        check_title(text, start, dialect)
    if not escape_double and quote and quote * 2 in text.replace(f"{separator}{quote * 2}", ""):
        raise unsupported_argument("read_delim", "escape_double", "FALSE")
    first = first_lines(text, start, dialect, 1)
    if not first:
        return make_tibble([])
    names = _names(ctx, first[0].fields, col_names)
    rules = RowRules(int(n_max) if 0 <= n_max < math.inf else -1, True, "refuse", skip_empty_rows)
    texts, _ = cut_columns(text, first[0].end if has_header else start, dialect, len(names), rules)
    texts = [ListedColumn([])] * len(names) if n_max == 0 else texts
    result, collectors = _typed(ctx, names, texts, col_types, na.to_list(), locale)
    if col_types is None if show_col_types is None else show_col_types:
        _report(ctx, result, collectors, separator)
    return result if col_select is None else ctx.call("dplyr::select", result, col_select)


def _names(ctx: Context, fields: list[str], col_names: Atomic) -> list[str]:
    given = (
        fields
        if col_names.to_list() == [True]
        else col_names.to_list()
        if isinstance(col_names, Character)
        else []
    )
    given = given[: len(fields)] + [f"X{place + 1}" for place in range(len(given), len(fields))]
    names = numbered_by_position(given)
    if changes := [f"• `{a}` -> `{b}`" for a, b in zip(given, names, strict=True) if a != b]:
        ctx.message("\n".join(["New names:", *changes]))
    return names


def _typed(
    ctx: Context,
    names: list[str],
    texts: Sequence[TextColumn],
    col_types: RValue | None,
    na: list[str | None],
    locale: Locale,
) -> tuple[List, dict[str, Collector]]:
    listed, default = spec_parts(col_types)
    wanted = {
        name or own: collector
        for (name, collector), own in zip(listed, names + [""] * len(listed), strict=False)
    }
    if unknown := [name for name in wanted if name and name not in names]:
        ctx.warn(f"The following named parsers don't match the column names: {', '.join(unknown)}")
    columns, collectors, has_problems = {}, {}, False
    for name, column in zip(names, texts, strict=True):
        collector = wanted.get(name, default)
        if collector.kind == "guess":
            is_empty = isinstance(column, ListedColumn) and not column.texts
            collector = Collector("character") if is_empty else guess_collector(column, na, locale)
        collectors[name] = collector
        if collector.kind != "skip":
            columns[name], failed = collect(column, collector, na, locale)
            has_problems |= failed
    if has_problems:
        ctx.warn("One or more parsing issues: text that does not fit its column's type became NA")
    result = make_tibble(columns).with_attr("spec", make_spec(collectors.items(), default))
    classes = Character.of(["spec_tbl_df", *TIBBLE_CLASSES])
    return result.with_attr("problems", _PROBLEMS).with_attr("class", classes), collectors


def _report(ctx: Context, table: List, collectors: dict[str, Collector], separator: str) -> None:
    lines = [
        f"Rows: {row_count(table)} Columns: {len(table)}",
        f"Delimiter: {escape(separator, chr(34))}",
    ]
    for kind, label in _LABELS.items():
        if names := [name for name, collector in collectors.items() if collector.kind == kind]:
            lines.append(f"{label} ({len(names)}): {', '.join(names)}")
    ctx.message("\n".join(lines))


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
def read_lines(ctx: Interpreter, file: RValue, skip: int = 0, *, n_max: float = -1) -> Character:
    text, start = _source(ctx, file).unread()
    count = int(n_max) if n_max < math.inf else -1
    return Character.of(split_lines(text, skip_lines(text, start, skip), count)[0])


@r_function("read_file")
def read_file(ctx: Interpreter, file: RValue) -> str:
    text, start = _source(ctx, file).unread()
    return text[start:]


@r_function("read_rds")
def read_rds(ctx: Context, file: RValue) -> RValue:
    return ctx.call("readRDS", file)


@r_function("parse_number", "parse_double", "parse_integer", "parse_logical")
def parse_vector(
    ctx: Context, site: CallSite, x: RValue, na: Character = _NA, locale: Locale = _LOCALE
) -> Vector:
    if not isinstance(x, Character):
        raise RError("is.character(x) is not TRUE")
    texts = ListedColumn([text and text.strip() for text in x.data])
    values, failed = collect(
        texts, Collector(site.name.removeprefix("parse_")), na.to_list(), locale
    )
    if not failed:
        return values
    rows = [
        row
        for row in values.is_na().nonzero()[0].tolist()
        if texts.texts[row] not in (None, *na.data)
    ]
    ctx.warn(f"{len(rows)} parsing failure{'s' * (len(rows) != 1)}.")
    problems = {
        "row": Integer.of([row + 1 for row in rows]),
        "col": Integer.missing(len(rows)),
        "expected": Character.of([_EXPECTED[site.name]] * len(rows)),
        "actual": Character.of([texts.texts[row] for row in rows]),
    }
    return values.with_attr("problems", make_tibble(problems))
