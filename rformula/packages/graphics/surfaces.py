"""Heights on a grid: ``image``, ``contour``, ``filled.contour`` and ``persp``."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rformula.packages.graphics.arguments import Value, in_order, options, written
from rformula.plots.canvas import current_canvas
from rformula.plots.charts.perspective import perspective_plot
from rformula.plots.charts.surfaces import contour_plot, filled_contour_plot, image_plot
from rformula.plots.style import is_given, numbers
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.values import NULL, Array, List, Number, Promise, RError
from rformula.values.indexing.extraction import field

_SIDES = ("x", "y", "z")
_NOT_FOLLOWED = ("method", "key.title", "key.axes", "key.border")
_DRAWINGS: dict[str, Callable[..., Any]] = {
    "image": image_plot, "contour": contour_plot, "filled.contour": filled_contour_plot,
    "persp": perspective_plot,
}  # fmt: skip


def _grid(kind: str, x: Value, y: Value, z: Value) -> tuple[Array, Array, Array]:
    """From x, y and z, from a list of them, or from the heights alone."""
    if isinstance(x, List):
        x, y, z = field(x, "x"), field(x, "y"), z or field(x, "z")
    elif z is None:
        x, z = None, x
    if not isinstance(z, Number) or len(z.dim or ()) != 2 or not len(z):
        if kind != "image":
            raise RError("no proper 'z' matrix specified")
        raise RError("'z' must be a matrix" if x else "argument must be matrix-like")
    heights = numbers(z).reshape(z.dim or (), order="F")
    across, up = (
        numbers(side) if is_given(side) else np.linspace(0, 1, count)
        for side, count in zip((x, y), heights.shape, strict=True)
    )
    if not all((np.diff(side) > 0).all() and np.isfinite(side).all() for side in (across, up)):
        raise RError("increasing 'x' and 'y' values expected")
    if kind != "image" and (heights.shape != (len(across), len(up)) or min(heights.shape) < 2):
        raise RError("dimensions of 'x', 'y' and 'z' do not match")
    return across, up, heights


def _labels(kind: str, x: Promise | None, y: Promise | None, z: Promise | None) -> dict[str, Any]:
    if kind == "persp" and z is None:
        return {"xlab": x and written(x), "ylab": "Y", "zlab": "Z"}
    sides = {"image": (x, y), "persp": (x, y, z)}.get(kind, ()) if z else ()
    return {f"{name}lab": side and written(side) for name, side in zip(_SIDES, sides, strict=False)}


@r_function(
    "image", generic=True, visibility="invisible", forces=_SIDES, lacks=["oldstyle"],
    in_dots=in_order("zlim xlim ylim col add xaxs yaxs xlab ylab breaks ... useRaster"),
)  # fmt: skip
@r_function(
    "contour", generic=True, visibility="invisible", forces=_SIDES, lacks=["vfont"],
    in_dots=in_order(
        "nlevels levels labels xlim ylim zlim labcex drawlabels method ... axes frame.plot col "
        "lty lwd add"
    ),
)  # fmt: skip
@r_function(
    "persp", generic=True, visibility="invisible", forces=_SIDES,
    in_dots=in_order(
        "xlim ylim zlim xlab ylab zlab main sub theta phi r d scale expand col border ltheta lphi "
        "shade box axes nticks ticktype"
    ),
)  # fmt: skip
@r_function(
    "filled.contour", visibility="invisible", forces=_SIDES,
    in_dots=in_order(
        "xlim ylim zlim levels nlevels color.palette col ... asp xaxs yaxs las axes frame.plot "
        "plot.title plot.axes key.title key.axes key.border"
    ),
)  # fmt: skip
def surface(
    ctx: Interpreter,
    site: CallSite,
    x: Promise | None = None,
    y: Promise | None = None,
    z: Promise | None = None,
    *,
    dots: LazyDots,
) -> Any:
    """Draw a matrix as colours, as contours, or as a surface in perspective."""
    kind = site.name.removesuffix(".default")
    z = None if z is None or z.force() is NULL else z
    grid = _grid(kind, *(side.force() if side else None for side in (x, y, z)))
    draw, noted = _DRAWINGS[kind], [*_NOT_FOLLOWED, *["log"] * (kind == "persp")]
    pars = _labels(kind, x, y, z) | options(ctx, dots, draw, framed=True, noted=noted)
    return draw(current_canvas(ctx), *grid, **pars)
