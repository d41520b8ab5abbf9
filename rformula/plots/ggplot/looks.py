"""A layer's default and fixed aesthetics, and the checks on its rows."""

from typing import Any

import numpy as np

from rformula.plots.ggplot import mappings
from rformula.plots.ggplot.geoms import GEOMS
from rformula.plots.ggplot.spec import Layer, Mappings, scale_name
from rformula.plots.ggplot.table import (
    Table,
    column_of,
    opposite,
    r_column,
    repeated,
    size,
)
from rformula.plots.ggplot.themes import Theme
from rformula.values import (
    NULL,
    Call,
    Context,
    List,
    RError,
    Symbol,
    as_double,
    as_list,
)

_NUMERIC_LOOKS = ("size", "linewidth", "alpha", "stroke", "angle", "lineheight")


class ChangedDefaults(dict[str, dict[str, Any]]):
    """What ``update_geom_defaults`` has set in the session, by geom."""


def _usual_looks(ctx: Context, geom: str, theme: Theme) -> dict[str, Any]:
    """A complete theme's font and line width carry over to the marks."""
    points, lines, family = theme.settings.get("geom", (1, 1, ""))
    factors = {"size": points, "linewidth": lines, "stroke": lines}
    looks = {k: x * factors[k] if k in factors else x for k, x in GEOMS[geom].looks.items()}
    looks |= {"family": family} if "family" in looks else {}
    return looks | ctx.state(ChangedDefaults).get(geom, {})


def with_looks(ctx: Context, layer: Layer, table: Table, theme: Theme) -> Table:
    """With the geom's defaults and the aesthetics that the layer sets."""
    count, looks = size(table), _usual_looks(ctx, layer.geom, theme)
    if "size" in table and "size" not in looks and "linewidth" not in table:
        table = table | {"linewidth": table["size"]}
    table = table | {k: repeated(value, count) for k, value in looks.items() if k not in table}
    for name, value in layer.fixed.items():
        if name != "group" and scale_name(name) not in ("x", "y"):
            value = List.of([value]) if isinstance(value, Call | Symbol) else value
            mappings.check_length(name, len(value), count)
            column = as_list(value).data if isinstance(value, List) else column_of(value)
            table[name] = np.broadcast_to(column, count)
    for name in _NUMERIC_LOOKS:
        if name in table and table[name].dtype == object:
            table[name] = as_double(r_column(table[name])).data
    return table


def with_scaled_looks(ctx: Context, scaled: Mappings, table: Table) -> Table:
    """With the aesthetics that are worked out from the others' finished values."""
    if not scaled:
        return table
    columns = {name: r_column(column) for name, column in table.items()}
    values, _ = mappings.evaluate_all(ctx, scaled, columns, size(table))
    return table | {name: column_of(value) for name, value in values.items()}


def required(title: str, needs: str, table: Table, flip: bool) -> list[str]:
    names = [opposite(name) if flip else name for name in needs.split()]
    if absent := [name for name in names if name not in table]:
        raise RError(f"{title} requires the following missing aesthetics: {' and '.join(absent)}.")
    return names


def warn_of_removal(ctx: Context, layer: Layer, count: int, what: str) -> None:
    if count and not layer.na_rm:
        ctx.warn(f"Removed {count} row{'s' * bool(count != 1)} containing {what}.", NULL)
