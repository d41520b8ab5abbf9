"""Column types as R code gives and sees them."""

from collections.abc import Iterable

from rformula.files.collectors import Collector, Locale
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Unread,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.syntax.deparser import deparse_line
from rformula.syntax.literals import backticked
from rformula.values import (
    NULL,
    Character,
    Context,
    List,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_list,
    as_logical,
    to_value,
)
from rformula.values.attributes import class_of
from rformula.values.text.string_vectors import single_text

_LETTERS = {
    "c": "character", "i": "integer", "n": "number", "d": "double", "l": "logical", "f": "factor",
    "D": "date", "T": "datetime", "t": "time", "?": "guess", "_": "skip", "-": "skip",
}  # fmt: skip
GUESS = Collector("guess")
_USUAL = Character.of([""])


def collector_value(collector: Collector) -> List:
    fields: dict[str, RValue] = {}
    if collector.kind in ("date", "datetime", "time"):
        fields = {"format": to_value(collector.format)}
    elif collector.kind == "factor":
        levels = NULL if collector.levels is None else Character.of(collector.levels)
        fields = {
            "levels": levels,
            "ordered": to_value(collector.ordered),
            "include_na": to_value(False),
        }
    return List.named(fields, [f"collector_{collector.kind}", "collector"])


def collector_of(value: RValue) -> Collector:
    if not (isinstance(value, List) and value.inherits("collector")):
        is_guessed = isinstance(value, Character) and value.to_list() == [None]
        return GUESS if is_guessed else _abbreviated(single_text(value, "col_types"))
    levels = value.get("levels") or NULL
    return Collector(
        value.classes[0].removeprefix("collector_"),
        "".join(filter(None, as_character(value.get("format") or NULL).data)),
        None if levels is NULL else as_character(levels).to_list(),
        bool(as_logical(value.get("ordered") or NULL).is_true().any()),
    )


def _abbreviated(letter: str) -> Collector:
    if letter not in _LETTERS and letter not in _LETTERS.values():
        raise RError(f"Unknown shortcut: {letter}")
    return Collector(_LETTERS.get(letter, letter))


def make_spec(columns: Iterable[tuple[str | None, Collector]], default: Collector) -> List:
    pairs = list(columns)
    names = [name or "" for name, _ in pairs]
    values = List.of([collector_value(x) for _, x in pairs], names if any(names) else None)
    return List.named({"cols": values, "default": collector_value(default)}, ["col_spec"])


def spec_parts(spec: RValue | None) -> tuple[list[tuple[str, Collector]], Collector]:
    """The collectors of a ``col_types`` argument by name ("" if by position), and the default."""
    if isinstance(spec, Character) and len(spec) == 1 and not (spec.names or spec.is_na()[0]):
        return [("", _abbreviated(letter)) for letter in spec.data[0]], GUESS
    items = as_list(spec or NULL)
    default = items.get("default" if spec and spec.inherits("col_spec") else ".default")
    if spec and spec.inherits("col_spec"):
        items = as_list(items.get("cols") or NULL)
    columns = [(name, collector_of(item)) for name, item in items.items() if name != ".default"]
    return columns, collector_of(default) if default else GUESS


@r_function(
    "col_character", "col_integer", "col_number", "col_double", "col_logical", "col_guess",
    "col_skip",
)  # fmt: skip
def simple_collector(site: CallSite) -> List:
    return collector_value(Collector(site.name.removeprefix("col_")))


@r_function("col_date", "col_datetime", "col_time")
def time_collector(site: CallSite, format: RValue = _USUAL) -> List:
    return collector_value(Collector(site.name.removeprefix("col_"), single_text(format, "format")))


@r_function("col_factor")
def col_factor(levels: RValue | None = None, ordered: bool = False) -> List:
    if levels is not None and not isinstance(levels, Character):
        kind = class_of(levels)[0]
        raise RError(f"`levels` must be `NULL` or a character vector:\n- `levels` is a '{kind}'")
    texts = None if levels is None else levels.to_list()
    if texts and len(set(texts)) < len(texts):
        raise UnsupportedError("rformula's readr takes no 'levels' that repeat")
    return collector_value(Collector("factor", levels=texts, ordered=ordered))


@r_function("print.collector", visibility="invisible")
def print_collector(ctx: Context, x: List) -> List:
    ctx.write(f"<{class_of(x)[0]}>\n")
    return x


@r_function("cols", "cols_only")
def cols(site: CallSite, dots: Dots, _default: RValue | None = None) -> List:
    default = GUESS if _default is None else collector_of(_default)
    if site.name == "cols_only":
        default = Collector("skip")
    return make_spec([(name, collector_of(value)) for name, value in dots.items()], default)


@r_function("spec")
def spec(x: RValue) -> RValue:
    if not x.inherits("tbl_df"):
        raise RError('inherits(x, "tbl_df") is not TRUE')
    return x.attr("spec") or NULL


def _collector_text(collector: Collector) -> str:
    arguments = (f"{name} = {deparse_line(x)}" for name, x in collector_value(collector).items())
    return f"col_{collector.kind}({', '.join(arguments)})"


def _spec_lines(spec: RValue) -> list[str]:
    columns, default = spec_parts(spec)
    entries = [f"{backticked(name)} = " * bool(name) + _collector_text(x) for name, x in columns]
    if default.kind not in ("guess", "skip"):
        entries.insert(0, f".default = {_collector_text(default)}")
    opening = "cols_only(" if default.kind == "skip" else "cols("
    body = ",\n".join(f"  {entry}" for entry in entries)
    return f"{opening}\n{body}\n)".split("\n") if entries else [opening + ")"]


@r_function("print.col_spec", visibility="invisible")
def print_spec(ctx: Context, x: List) -> List:
    ctx.write(format_spec(x))
    return x


@r_function("format.col_spec")
def format_spec(x: List) -> str:
    return lines_text(_spec_lines(x))


@r_function("as.character.col_spec")
def spec_letters(x: List) -> str:
    letters = {kind: letter for letter, kind in _LETTERS.items()}
    return "".join(letters[collector.kind] for _, collector in spec_parts(x)[0])


@r_function("str.col_spec", visibility="invisible")
def str_spec(ctx: Context, object: List, _: Unread, indent_str: str = "") -> None:
    ctx.write("".join(["\n", *(f"{indent_str} {line}\n" for line in _spec_lines(object))]))


@r_function("locale", snake_case=True)
def locale(
    date_names: str = "en",
    date_format: Unsupported = None,
    time_format: Unsupported = None,
    decimal_mark: str | None = None,
    grouping_mark: str | None = None,
    tz: str = "UTC",
    encoding: str = "UTF-8",
) -> Record:
    if date_names != "en":
        raise unsupported_argument("locale", "date_names", date_names)
    point = decimal_mark or ("," if grouping_mark == "." else ".")
    if point not in (".", ","):
        raise RError('decimal_mark %in% c(".", ",") is not TRUE')
    settings = Locale(
        point,
        ("." if point == "," else ",") if grouping_mark is None else grouping_mark,
        tz,
        encoding,
    )
    if settings.decimal_mark == settings.grouping_mark:
        raise RError("`decimal_mark` and `grouping_mark` must be different")
    return Record(
        settings, {name: to_value(x) for name, x in settings._asdict().items()}, ["locale"]
    )


@r_function("print.locale")
def print_locale(x: RValue) -> None:
    raise UnsupportedError("rformula does not print a locale", hint="Read its fields with $.")
