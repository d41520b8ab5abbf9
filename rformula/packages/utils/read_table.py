"""``read.table`` and its variants."""

from typing import Any

from rformula.files.connections import skip_lines
from rformula.files.fields import Dialect
from rformula.files.tables import cut_columns, find_layout
from rformula.packages.base.connections import connection_for, lines_connection
from rformula.runtime.binding import CallSite, Interpreter, r_function
from rformula.syntax.valid_names import make_names
from rformula.values import Character, List, RValue
from rformula.values.factors import as_factor
from rformula.values.frames import make_frame


@r_function("read.csv", "read.table")
def read_csv(
    ctx: Interpreter,
    site: CallSite,
    file: RValue | None = None,
    header: bool | None = None,
    sep: str | None = None,
    *,
    text: list[str] | None = None,
    na_strings: list[str] | None = None,
    stringsAsFactors: bool = False,
    col_names: list[str] | None = None,
    check_names: bool = True,
    skip: int = 0,
) -> List:
    csv = site.name == "read.csv"
    content, start = (
        connection_for(ctx, file) if text is None else lines_connection(text)
    ).unread()
    dialect = Dialect(sep or ",", '"') if csv else Dialect(sep or "", comment="#")
    layout = find_layout(
        content,
        skip_lines(content, start, skip),
        dialect,
        header=csv or None if header is None else header,
        names=col_names,
    )
    texts, _ = cut_columns(content, layout.data_start, dialect, len(layout.names), fill=csv)
    columns: list[Any] = [c.convert(None, na_strings or ["NA"], ".") for c in texts]
    if stringsAsFactors:
        columns = [as_factor(c) if isinstance(c, Character) else c for c in columns]
    return make_frame(
        zip(
            make_names(layout.names, unique=True) if check_names else layout.names,
            columns,
            strict=True,
        )
    )
