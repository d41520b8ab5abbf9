"""ROC curves as a ggplot."""

import numpy as np

from rformula.packages.ggplot2.assembly import plot_of
from rformula.runtime.binding import Dots, r_function
from rformula.values import Context, List, RError, RValue, as_double, as_logical
from rformula.values.factors import make_factor
from rformula.values.indexing.extraction import field


@r_function("ggroc")
def ggroc(
    ctx: Context, data: List, *, dots: Dots, aes: list[str] | None = None, legacy_axes: bool = False
) -> RValue:
    """One curve, or a list of them told apart by `aes`; further arguments style the lines."""
    is_single = data.inherits("roc")
    if dots.unnamed:  # the methods for one curve and for several differ in their order
        order = ["aes", "legacy.axes"][is_single:]
        dots.refuse("ggroc", [*dots.named, *[None] * (len(dots.unnamed) <= len(order))])  # type: ignore[list-item]
        given = {"aes": aes, "legacy.axes": legacy_axes}
        return ctx.call(
            "ggroc", data, **given | dict(zip(order, dots.unnamed, strict=False)) | dots.named
        )
    curves = [data] if is_single else list(data.data)
    if not curves or not all(isinstance(x, List) and x.inherits("roc") for x in curves):
        raise RError("All elements in 'data' must be 'roc' objects.")
    if not set(aes or ()) <= {"colour", "color", "alpha", "linetype", "linewidth", "size", "group"}:
        raise RError("'aes' must name colour, alpha, linetype, linewidth, size or group")
    specificities, sensitivities = (
        [as_double(field(curve, name)).data[::-1] for curve in curves]
        for name in ("specificities", "sensitivities")
    )
    is_percent = as_logical(field(curves[0], "percent")).to_list() == [True]
    across, values = "specificity", np.concatenate(specificities)
    if legacy_axes:
        across, values = "1-specificity", (100 if is_percent else 1) - values
    columns = {across: values, "sensitivity": np.concatenate(sensitivities)}
    parts = [
        ctx.call("geom_path", **dots.named),
        *[ctx.call("scale_x_reverse")] * (not legacy_axes),
    ]
    if is_single:
        return plot_of(ctx, columns, parts, x=across, y="sensitivity")
    codes = np.repeat(np.arange(len(curves)), list(map(len, specificities)))
    names = make_factor(codes, data.names or map(str, range(1, len(curves) + 1)))
    looks = dict.fromkeys(map(str, aes or ["colour"]), "name")
    return plot_of(ctx, columns | {"name": names}, parts, x=across, y="sensitivity", **looks)
