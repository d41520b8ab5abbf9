"""``kable``."""

from rformula.printing import markup_tables
from rformula.printing.text import check_field_size, lines_text
from rformula.runtime.binding import Interpreter, r_function, unsupported_argument
from rformula.values import (
    MISSING,
    NULL,
    Character,
    Double,
    Function,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    Vector,
    as_character,
    as_list,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import column_names, is_frame, is_table_shaped, row_labels

_NA = Logical.missing()
_ESCAPES = {"html": markup_tables.html_escaped, "latex": markup_tables.latex_escaped}
_FORMATS = {
    "markdown": "pipe", "pandoc": "simple", **{x: x for x in ("pipe", "simple", "rst", *_ESCAPES)}
}  # fmt: skip


def _texts(value: RValue) -> list[str]:
    return ["NA" if text is None else text for text in as_character(value).data]


def _parts(ctx: Interpreter, x: RValue) -> tuple[list[RValue], list[str], list[str]]:
    """The columns, their names, and the rows' names."""
    if not is_frame(x) and isinstance(x, Vector) and len(x.dim or ()) == 2:
        rows, headings = dimnames_of(x)
        columns: list[RValue] = [x.like(column) for column in x.shaped().T]
        return columns, _texts(headings or NULL) or [""] * len(columns), _texts(rows or NULL)
    if x is NULL or (isinstance(x, List) and not x.is_object):
        raise UnsupportedError("rformula's kable() takes one table, not NULL or a list of them")
    frame = x if is_frame(x) else ctx.call("as.data.frame", x)
    if not is_frame(frame) or any(map(is_table_shaped, frame.data)):
        raise RError("kable() takes a table whose columns are vectors")
    names = column_names(frame) if isinstance(x, List) or x.inherits("table") else ["x"]
    return list(frame.data), names, _texts(row_labels(frame))


def _is_numeric(column: RValue) -> bool:
    return isinstance(column, Double | Integer) and not column.is_object


def _cells(ctx: Interpreter, column: RValue, digits: RValue, format_args: RValue) -> list[str]:
    absent = ctx.option("knitr.kable.NA")
    missing = column.is_na() if isinstance(column, Vector) else ()
    if _is_numeric(column):
        rounded = ctx.call("round", column, digits)
        column = ctx.call("format", rounded, **{"trim": True, **dict(as_list(format_args).items())})
    elif column.inherits("difftime") or column.inherits("POSIXt"):
        column = ctx.call("format", column)
    texts = _texts(ctx.call("as.character", column))
    return [
        absent if is_missing and absent is not None else text.strip().replace("\n", " ")
        for text, is_missing in zip(texts, missing, strict=True)
    ]


def _one_text(value: RValue, name: str) -> str | None:
    if len(value) > 1 or isinstance(value, Function):
        raise unsupported_argument("kable", name, "a function" if len(value) == 1 else "several")
    return next(iter(as_character(value).data), None)


@r_function("kable")
def kable(
    ctx: Interpreter,
    x: RValue,
    format: RValue | None = None,
    digits: RValue = MISSING,
    row_names: Logical | None = None,
    col_names: RValue = _NA,
    align: list[str] | None = None,
    caption: RValue = NULL,
    label: RValue = NULL,
    format_args: RValue = NULL,
    escape: bool = True,
    *,
    padding: int | None = None,
    booktabs: bool = False,
    longtable: bool = False,
    table_attr: str = "",
) -> Character:
    """A table as markup, which a document shows as a table."""
    check_field_size("padding", padding)
    if "x" in (as_list(format_args).names or ()):
        raise RError('formal argument "x" matched by multiple actual arguments')
    chosen = _one_text(format or ctx.options.get("knitr.table.format", NULL), "format") or "pipe"
    if (kind := _FORMATS.get(chosen)) is None:
        raise unsupported_argument("kable", "format", chosen)
    if longtable and kind == "latex":
        raise unsupported_argument("kable", "longtable", True)
    title, tag = _one_text(caption, "caption"), _one_text(label, "label")
    columns, names, rows = _parts(ctx, x)
    if not (isinstance(col_names, Logical) and col_names.to_list() == [None]):
        names = _texts(col_names) or [""] * len(columns)
    places = ctx.options["digits"] if digits is MISSING else digits
    asked = "".join(align or ["r" if _is_numeric(column) else "l" for column in columns])
    if set(asked) - set("lrc") or (align and not asked):
        if kind == "latex":
            raise unsupported_argument("kable", "align", asked)
        raise RError("'align' must be a character vector of possible values 'l', 'r', and 'c'")
    sides = [asked[place % len(asked)] for place in range(len(columns))]
    cells = [
        _cells(ctx, column, ctx.call("[", places, place % max(len(places), 1) + 1), format_args)
        for place, column in enumerate(columns)
    ]
    shows_rows = row_names.to_list()[0] if row_names and len(row_names) else None
    if shows_rows is None:
        shows_rows = rows != [str(number + 1) for number in range(len(rows))]
    if shows_rows and rows:
        cells, sides = [rows, *cells], ["l", *sides]
        names = names if len(names) == len(cells) else ["", *names]
    if len(names) != len(cells):
        raise RError("length of 'dimnames' [2] not equal to array extent")
    if not cells:
        raise RError("the table must have a column")
    texts = [[name, *column] for name, column in zip(names, cells, strict=True)]
    if escape and kind in _ESCAPES:
        texts = [list(map(_ESCAPES[kind], column)) for column in texts]
    if kind == "html":
        title = title and (markup_tables.html_escaped(title) if escape else title)
        lines = ["\n".join(markup_tables.html_table(texts, sides, title, table_attr))]
    elif kind == "latex":
        title = title and (rf"\label{{tab:{tag}}}" if tag else "") + title
        lines = ["\n".join(markup_tables.latex_table(texts, sides, title, booktabs))]
    elif kind == "rst":
        lines = markup_tables.rst_table(texts, sides, padding or 0)
    else:
        layout = markup_tables.pipe_table if kind == "pipe" else markup_tables.simple_table
        lines = layout(texts, sides, 1 if padding is None else padding)
        lines = [f"Table: {title}", "", *lines] if title else lines
    return Character.of(lines).with_attributes(
        {"format": Character.of([kind]), "class": Character.of(["knitr_kable"])}
    )


@r_function("print.knitr_kable", visibility="invisible")
def print_kable(ctx: Interpreter, x: Character) -> RValue:
    is_one_text = not set(_texts(x.attr("format") or NULL)).isdisjoint(_ESCAPES)
    ctx.write(lines_text([*["", ""] * (not is_one_text), *_texts(x)]))
    return x
