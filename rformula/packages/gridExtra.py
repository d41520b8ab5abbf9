"""Several ggplots on one page."""

import math
from typing import NamedTuple

import numpy as np

from rformula.packages.grid import shares_of
from rformula.plots.devices import current_device
from rformula.plots.ggplot import pages
from rformula.plots.ggplot.facets import wrapped_shape
from rformula.plots.ggplot.guides import first_label
from rformula.plots.ggplot.scene import Scene, scene_of
from rformula.plots.ggplot.spec import Plot
from rformula.plots.ggplot.viewports import WHOLE_PAGE, Grid
from rformula.plots.page import POINTS_PER_INCH, Box, Label, Text
from rformula.runtime.binding import CallSite, Dots, Interpreter, r_function
from rformula.values import Context, Double, List, Record, RError, RValue, unwrap

_TITLE_SIZE, _TITLE_ROOM = 12, 24
_SIDES = {"bottom": 0, "left": 90, "top": 0, "right": -90}


class Arrangement(NamedTuple):
    cells: list[tuple["Scene | Arrangement", Box]]
    titles: dict[str, Label]

    def placed(self, region: Box, inches: tuple[float, float]) -> list[pages.Placed]:
        rooms = [_TITLE_ROOM / POINTS_PER_INCH / side for side in inches[::-1] * 2]
        inner = region.inset(
            [room * (side in self.titles) for side, room in zip(_SIDES, rooms, strict=True)]
        )
        strips = {
            "bottom": inner._replace(bottom=region.bottom, top=inner.bottom),
            "left": inner._replace(left=region.left, right=inner.left),
            "top": inner._replace(bottom=inner.top, top=region.top),
            "right": inner._replace(left=inner.right, right=region.right),
        }
        found: list[pages.Placed] = [
            (Text(0, 0, title, _TITLE_SIZE, angle=_SIDES[side]), strips[side])
            for side, title in self.titles.items()
        ]
        for item, box in self.cells:
            part = inner.part(box)
            found += item.placed(part, inches) if isinstance(item, Arrangement) else [(item, part)]
        return found


def _item(ctx: Context, value: RValue) -> Scene | Arrangement:
    if value.inherits("gtable"):
        return unwrap(value, Arrangement)
    if not value.inherits("ggplot"):
        raise RError("only 'grobs' allowed in \"gList\"", hint="rformula arranges only ggplots.")
    return scene_of(ctx, unwrap(value, Plot))


@r_function(
    "grid.arrange", "arrangeGrob", visibility="keep", rename={"layout_matrix": "layout_matrix"},
    lacks=("vp", "name", "respect", "clip", "padding", "newpage"),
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
) -> Record:
    """Lay plots out in rows and columns; grid.arrange also draws them."""
    items = [_item(ctx, x) for x in (dots if grobs is None else grobs.data)]
    if layout_matrix is None:
        nrow, ncol = nrow or len(heights or ()) or None, ncol or len(widths or ()) or None
        shape = wrapped_shape(max(len(items), 1), nrow, ncol)[:: 1 if nrow or ncol else -1]
        numbers = np.arange(math.prod(shape)).reshape(shape)[:: 1 if as_table else -1]
    else:
        numbers = np.atleast_2d(layout_matrix.shaped().T).T
    grid = Grid(shares_of(widths, numbers.shape[1]), shares_of(heights, numbers.shape[0]))
    distinct = np.unique(numbers[~np.isnan(numbers)])
    if len(distinct) < len(items):
        raise RError("`layout_matrix` has fewer cells than there are plots")
    boxes = [grid.cell(*(x.tolist() for x in np.nonzero(numbers == n))) for n in distinct]
    given = {"top": top, "bottom": bottom, "left": left, "right": right}
    if any(x is not None and x.is_object for x in given.values()):
        raise RError("rformula takes only text for the titles of an arrangement")
    titles = {side: first_label(ctx, x) for side, x in given.items() if x is not None}
    result = Record(
        Arrangement(list(zip(items, boxes, strict=False)), titles), {}, ["gtable", "grob"]
    )
    if site.name == "grid.arrange":
        draw(ctx, result.payload)
    ctx.visible = site.name != "grid.arrange"
    return result


@r_function("plot.gtable", visibility="invisible")
def draw(ctx: Context, x: Arrangement) -> None:
    device = current_device(ctx)
    pages.show(device, x.placed(WHOLE_PAGE, (device.width, device.height)))
