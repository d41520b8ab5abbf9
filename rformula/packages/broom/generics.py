"""The three verbs, and what their methods share."""

from collections.abc import Mapping
from typing import Any

from rformula.runtime.binding import CallSite, LazyDots, r_function
from rformula.values import NULL, Context, List, RValue, UnsupportedError, Vector, to_value
from rformula.values.attributes import SHAPE_ATTRIBUTES, class_of, drop_attributes
from rformula.values.frames import recycle_column, row_count
from rformula.values.frames.tibbles import make_tibble


@r_function("tidy", "glance", "augment", generic=True)
def without_method(site: CallSite, x: RValue, dots: LazyDots) -> RValue:
    """A model as a tibble: of its terms (tidy), of itself (glance) or of its rows (augment)."""
    del dots  # no method reads them
    verb = site.name.removesuffix(".default")
    raise UnsupportedError(f"rformula has no {verb}() method for the class '{class_of(x)[0]}'")


def tibble_from(columns: Mapping[str, Any]) -> List:
    """Columns lose their names, single values are repeated, and NULL is left out."""
    present = {name: x for name, value in columns.items() if (x := to_value(value)) is not NULL}
    plain = {
        name: x.with_attributes(drop_attributes(x, *SHAPE_ATTRIBUTES, "conf.level"))
        if isinstance(x, Vector) and len(x) == row_count(x)
        else x
        for name, x in present.items()
    }
    rows = max(map(row_count, plain.values()), default=0)
    return make_tibble({name: recycle_column(x, rows) for name, x in plain.items()})


def stacked(ctx: Context, label: str, tables: Mapping[str, RValue]) -> RValue:
    """One tibble, whose first column has the names of the tables."""
    return ctx.call("bind_rows", List.named(tables), **{".id": label})
