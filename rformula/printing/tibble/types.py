"""The short names of types that head a tibble's columns, such as ``dbl`` and ``fct``."""

from textwrap import indent

from rformula.printing.text import max_width, pad
from rformula.tidy.vectors import is_vector
from rformula.values import NULL, Character, Function, List, RValue, as_character
from rformula.values.factors import factor_type
from rformula.values.frames import is_frame, row_count

_BY_CLASS = {
    "ordered": "ord", "factor": "fct", "Date": "date", "POSIXct": "dttm", "POSIXlt": "dttm",
    "difftime": "drtn", "hms": "time", "data.frame": "df", "tbl_df": "tibble",
    "grouped_df": "gropd_df", "rowwise_df": "rowws_df", "spec_tbl_df": "spc_tbl_",
    "vctrs_unspecified": "???",
}  # fmt: skip
_BY_TYPE = {
    "logical": "lgl", "integer": "int", "double": "dbl", "character": "chr", "complex": "cpl",
    "environment": "env", "symbol": "sym",
}  # fmt: skip
_LONGEST_CLASS = 8


def _abbreviated(name: str) -> str:
    """As ``abbreviate``: from the right, lower-case vowels go first, then letters, then any."""
    letters = list(name)
    for is_spare in ("aeiou".__contains__, str.islower, str.isprintable):
        for place in range(len(letters) - 1, 0, -1):
            if len(letters) > _LONGEST_CLASS and is_spare(letters[place]):
                del letters[place]
    return "".join(letters)


def base_type(value: RValue) -> str:
    if isinstance(value, Function):
        return "fn"
    classes = value.classes
    if classes[:1] == ["AsIs"]:
        inner = value.with_attr("class", Character.of(classes[1:]) if classes[1:] else None)
        return f"I<{base_type(inner)}>"
    if "vctrs_list_of" in classes:
        return f"list<{type_label(value.attr('ptype') or NULL)}>"
    if classes and classes[0] != "ts":
        return _BY_CLASS.get(classes[0]) or _abbreviated(classes[0])
    if isinstance(value, List) and value.type_name == "list" and value.names is not None:
        return "named list"
    return _BY_TYPE.get(value.type_name, value.type_name)


def full_type(value: RValue) -> str:
    """The type spelt out, with a line for each column of a frame that has several."""
    name = value.classes[0] if value.classes else value.type_name
    if is_frame(value):
        width = max_width([title or "" for title, _ in value.items()])
        columns = [(title or "", full_type(column)) for title, column in value.items()]
        if len(columns) < 2:
            return f"{name}<{''.join(map(':'.join, columns))}>"
        return _enclosed(name, "\n".join(f"{pad(title, width)}: {kind}" for title, kind in columns))
    if name == "vctrs_list_of":
        return _enclosed("list_of", full_type((value.attributes or {}).get("ptype", NULL)))
    if name in ("factor", "ordered"):
        return factor_type(value)
    if name == "POSIXct":
        zone = as_character(value.attr("tzone") or Character.of([""])).data[0]
        return f"datetime<{zone or 'local'}>"
    if name == "difftime":
        return f"duration<{as_character(value.attr('units') or NULL).data[0]}>"
    return "date" if name == "Date" else name


def _enclosed(name: str, inner: str) -> str:
    return f"{name}<\n{indent(inner, '  ')}\n>" if "\n" in inner else f"{name}<{inner}>"


def _shape(value: RValue) -> tuple[int, ...] | None:
    return (row_count(value), len(value)) if is_frame(value) else getattr(value, "dim", None)


def type_label(column: RValue) -> str:
    """The type of a column, with its shape beyond the rows."""
    shape = _shape(column)
    if shape is None:
        return base_type(column)
    inner = "1d" if len(shape) == 1 else "".join(f",{extent}" for extent in shape[1:])
    return f"{base_type(column)}[{inner}]"


def sized_label(item: RValue) -> str:
    """How an element of a list column shows."""
    if not is_vector(item):
        return base_type(item)
    shape = _shape(item) or (len(item),)
    extents = " × ".join(f"{extent:,}" for extent in shape)
    return f"{base_type(item)} [{extents}]"
