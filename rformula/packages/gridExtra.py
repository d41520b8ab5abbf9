"""Several ggplots on one page."""

import math
from typing import Any, NamedTuple

import numpy as np

from rformula.packages.graphics.notes import not_followed
from rformula.packages.grid import shares_of
from rformula.plots.devices import current_device
from rformula.plots.fonts import line_count
from rformula.plots.ggplot import pages
from rformula.plots.ggplot.facets import wrapped_shape
from rformula.plots.ggplot.scene import Scene, scene_of
from rformula.plots.ggplot.spec import Plot
from rformula.plots.ggplot.titles import first_label
from rformula.plots.ggplot.viewports import WHOLE_PAGE, Grid
from rformula.plots.page import POINTS_PER_INCH, Box, Label, Text
from rformula.runtime.binding import CallSite, Dots, Interpreter, Unread, r_function
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    Integer,
    List,
    Record,
    RError,
    RValue,
    UnsupportedError,
    as_integer,
    unwrap,
)
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field

_TITLE_SIZE = 12
_PAGE_NUMBER = Character.of([])
_MOST_CELLS = 2_500
_SIDES = {"bottom": 0, "left": 90, "top": 0, "right": -90}


class Arrangement(NamedTuple):
    cells: list[tuple["Scene | Text | Arrangement", Box]]
    titles: dict[str, Label | Text]

    def placed(self, region: Box, inches: tuple[float, float]) -> list[pages.Placed]:
        titles = {
            side: x if isinstance(x, Text) else Text(0, 0, x, _TITLE_SIZE, angle=_SIDES[side])
            for side, x in self.titles.items()
        }
        points = [
            titles[side].size * (1 + line_count(titles[side].label)) if side in titles else 0
            for side in _SIDES
        ]
        inner = region.inset((np.divide(points, inches[::-1] * 2) / POINTS_PER_INCH).tolist())
        strips = {
            "bottom": inner._replace(bottom=region.bottom, top=inner.bottom),
            "left": inner._replace(left=region.left, right=inner.left),
            "top": inner._replace(bottom=inner.top, top=region.top),
            "right": inner._replace(left=inner.right, right=region.right),
        }
        found: list[pages.Placed] = [(title, strips[side]) for side, title in titles.items()]
        for item, box in self.cells:
            part = inner.part(box)
            found += item.placed(part, inches) if isinstance(item, Arrangement) else [(item, part)]
        return found


_GROB_NAMES = {Scene: "gtable[layout]", Arrangement: "gtable[arrange]", Text: "text[GRID.text]"}


def _item(ctx: Context, value: RValue) -> Scene | Text | Arrangement:
    if value.inherits("text"):
        return unwrap(value, Text)
    if value.inherits("gtable"):
        return unwrap(value, Arrangement)
    if not value.inherits("ggplot"):
        if value.is_object:
            raise UnsupportedError(
                f"rformula arranges ggplots and text, not a '{value.classes[0]}'"
            )
        raise RError("only 'grobs' allowed in \"gList\"")
    return scene_of(ctx, unwrap(value, Plot))


def _layout(numbers: Array, items: list[Any], sides: list[str]) -> List:
    """The first and last row and column of each item, and then of each title, counted from 1."""
    margins = [
        (int("top" in sides), int("bottom" in sides)),
        (int("left" in sides), int("right" in sides)),
    ]
    distinct = np.unique(numbers[~np.isnan(numbers)])[: len(items)]
    cells = [np.argwhere(np.pad(numbers == n, margins)) + 1 for n in distinct]
    spans = [[*x.min(axis=0), *x.max(axis=0)] for x in cells]
    rows, columns = np.pad(numbers, margins).shape
    left, right = 1 + margins[1][0], columns - margins[1][1]
    strips = {
        "top": [1, left, 1, right], "bottom": [rows, left, rows, right],
        "left": [1, 1, rows, 1], "right": [1, columns, rows, columns],
    }  # fmt: skip
    table = np.array(spans + [strips[side] for side in sides], int).reshape(-1, 4)
    kinds = [_GROB_NAMES[type(x)] for x in items] + [_GROB_NAMES[Text]] * len(sides)
    frame = make_frame(
        {**dict(zip("tlbr", map(Integer.of, table.T), strict=True)), "grob": Character.of(kinds)}
    )
    return frame.with_attr("shape", Integer.of([rows, columns]))


@r_function("print.gtable", visibility="invisible")
def print_arrangement(ctx: Context, x: List, _: Unread) -> RValue:
    layout = field(x, "layout")
    if not isinstance(layout, List) or not layout.attr("shape"):
        raise RError("`x` must come from arrangeGrob().")
    rows, columns = as_integer(layout.attr("shape") or NULL).to_list()
    edges = zip(*(as_integer(field(layout, name)).to_list() for name in "tblr"), strict=True)
    cells = ["({}-{},{}-{})".format(*edge) for edge in edges]
    ctx.write(f'TableGrob ({rows} x {columns}) "arrange": {len(cells)} grobs\n')
    table = {
        "z": Integer.of(range(1, len(cells) + 1)), "cells": Character.of(cells),
        "name": Character.of(["arrange"] * len(cells)), "grob": field(layout, "grob"),
    }  # fmt: skip
    ctx.call("print", make_frame(table).with_attr("row.names", layout.attr("row.names")))
    return x


@r_function(
    "grid.arrange", "arrangeGrob", visibility="keep", rename={"layout_matrix": "layout_matrix"},
    lacks=("vp", "name"),
)  # fmt: skip
def arrange(
    ctx: Interpreter,
    site: CallSite,
    dots: Dots,
    *,
    grobs: List | None = None,
    layout_matrix: Double | None = None,
    as_table: bool = True,
    nrow: int | None = None,
    ncol: int | None = None,
    widths: RValue | None = None,
    heights: RValue | None = None,
    top: RValue | None = None,
    bottom: RValue | None = None,
    left: RValue | None = None,
    right: RValue | None = None,
    respect: bool = False,
    clip: RValue | None = None,
    padding: RValue | None = None,
    newpage: bool = True,
) -> Record:
    """Lay plots out in rows and columns; grid.arrange also draws them."""
    not_followed(
        ctx, respect=respect or None, clip=clip, padding=padding, newpage=not newpage or None
    )
    if grobs is not None:
        dots.pass_over(ctx)
    items = [_item(ctx, x) for x in (dots if grobs is None else grobs.data)]
    if layout_matrix is None:
        nrow, ncol = nrow or len(heights or ()) or None, ncol or len(widths or ()) or None
        shape = wrapped_shape(max(len(items), 1), nrow, ncol)[:: 1 if nrow or ncol else -1]
        if math.prod(shape) > _MOST_CELLS:
            raise RError(f"A page cannot have more than {_MOST_CELLS} cells.")
        numbers = np.arange(math.prod(shape), dtype=float).reshape(
            shape, order="C" if as_table else "F"
        )
    else:
        numbers = np.atleast_2d(layout_matrix.shaped().T).T
    grid = Grid(shares_of(widths, numbers.shape[1]), shares_of(heights, numbers.shape[0]))
    distinct = np.unique(numbers[~np.isnan(numbers)])
    if len(distinct) < len(items):
        raise RError("`layout_matrix` has fewer cells than there are plots")
    boxes = [grid.cell(*(x.tolist() for x in np.nonzero(numbers == n))) for n in distinct]
    given = {"top": top, "bottom": bottom, "left": left, "right": right}
    titles = {
        side: unwrap(x, Text) if x.is_object else first_label(ctx, x)
        for side, x in given.items()
        if x is not None
    }
    arrangement = Arrangement(list(zip(items, boxes, strict=False)), titles)
    layout = _layout(numbers, items, list(titles))
    names = [*((dots.names if grobs is None else grobs.names) or ()), *[None] * len(titles)]
    if len(set(names) - {None, ""}) == len(names) > 0:
        layout = layout.with_attr("row.names", Character.of(names))
    result = Record(arrangement, {"layout": layout}, ["gtable", "gTree", "grob", "gDesc"])
    if site.name == "grid.arrange":
        draw(ctx, result.payload)
    ctx.visible = site.name != "grid.arrange"
    return result


@r_function("plot.gtable", visibility="invisible")
def draw(ctx: Context, x: Arrangement) -> None:
    device = current_device(ctx)
    pages.show(device, x.placed(WHOLE_PAGE, (device.width, device.height)))


@r_function("marrangeGrob", lacks=("layout_matrix",))
def arrange_pages(
    ctx: Context, grobs: List, *, dots: Dots, ncol: int, nrow: int, top: RValue = _PAGE_NUMBER
) -> RValue:
    """Arrangements of so many plots each, filled by columns."""
    if not 1 <= min(nrow, ncol) <= nrow * ncol <= _MOST_CELLS:
        raise RError(f"A page must have from 1 to {_MOST_CELLS} cells.")
    dots.refuse("marrangeGrob", ("bottom", "left", "right", "widths", "heights"))
    cells = ctx.call("matrix", np.arange(nrow * ncol), nrow, ncol)
    starts, found = range(0, len(grobs), nrow * ncol), []
    for page, start in enumerate(starts, 1):
        title = f"page {page} of {len(starts)}" if top is _PAGE_NUMBER else top
        own = {"grobs": List.of(grobs.data[start:][: nrow * ncol]), "layout_matrix": cells}
        found.append(ctx.call("arrangeGrob", top=title, **own | dots.named))
    return List.of(found).with_attr("class", Character.of(["arrangelist", "list"]))


@r_function("print.arrangelist", "plot.arrangelist", visibility="invisible")
def draw_pages(ctx: Context, x: List) -> None:
    for page in x.data:
        draw(ctx, unwrap(page, Arrangement))
