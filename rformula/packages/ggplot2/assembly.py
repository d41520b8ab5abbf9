"""Putting together the ggplots that other packages return."""

from collections.abc import Iterable, Mapping
from typing import Any

from rformula.packages.ggplot2.objects import column_mapping
from rformula.values import Context, List, RValue, to_value
from rformula.values.frames import make_frame


def frame_from(columns: Mapping[str, Any]) -> List:
    return make_frame({name: to_value(column) for name, column in columns.items()})


def plot_of(ctx: Context, columns: Mapping[str, Any], parts: Iterable[Any], **aes: str) -> RValue:
    """A plot of some columns, with each aesthetic mapped to the column that it names."""
    start = ctx.call("ggplot", frame_from(columns) if columns else None, column_mapping(ctx, **aes))
    return ctx.call("+", start, List.of(parts))


def own_layer(ctx: Context, geom: str, columns: Mapping[str, Any], **fixed: Any) -> RValue:
    """A layer with data of its own. Each column but "panel" is named for its aesthetic."""
    mapping = column_mapping(ctx, **{name: name for name in columns if name != "panel"})
    return ctx.call(geom, mapping, frame_from(columns), **{"inherit.aes": False} | fixed)


def theme_of(ctx: Context, **settings: Any) -> RValue:
    return ctx.call("theme", **{name.replace("_", "."): x for name, x in settings.items()})
