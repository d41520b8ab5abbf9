"""Which values are missing together."""

import numpy as np

from rformula.packages.mice.planning import checked_frame
from rformula.runtime.binding import CallSite, r_function
from rformula.values import Array, Context, List, RValue, Vector, as_logical, from_array
from rformula.values.frames import column_names, take_column_rows
from rformula.values.indexing.extraction import field

_ALL_OBSERVED = r""" /\     /\
{  `---'  }
{  O   O  }
==>  V <==  No need for mice. This data set is completely observed.
 \  \|/  /
  `-----'

"""


def _gaps(frame: List) -> Array:
    return np.array([column.is_na() for column in frame.data]).T


@r_function("md.pattern", rename={"rotate_names": "rotate.names"})
def md_pattern(ctx: Context, x: RValue, plot: bool = True, rotate_names: bool = False) -> Vector:
    """A row for each pattern of observed (1) and missing (0), named by how often it occurs."""
    frame = checked_frame(ctx, x)
    gaps = _gaps(frame)
    order = np.argsort(gaps.sum(axis=0), kind="stable")
    packed = np.ascontiguousarray(np.packbits(gaps[:, order], axis=1))
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    patterns, totals = gaps[firsts][:, order], gaps.sum(axis=0)[order]
    names = [column_names(frame)[place] for place in order]
    if not gaps.any():
        ctx.write(_ALL_OBSERVED)
    if plot:
        from rformula.plots.canvas import current_canvas
        from rformula.plots.charts.missing_patterns import pattern_plot

        pattern_plot(current_canvas(ctx), patterns, counts, names, rotate_names)
    body = np.column_stack([~patterns, patterns.sum(axis=1)])
    table = np.vstack([body, np.append(totals, totals.sum())]).astype(float)
    return from_array(table, [*map(str, counts), ""], [*names, ""])


@r_function("md.pairs")
def md_pairs(ctx: Context, data: RValue) -> dict[str, Vector]:
    """For each pair of columns, the rows where each is observed (r) or missing (m)."""
    frame = checked_frame(ctx, data)
    gaps, names = _gaps(frame).astype(float), column_names(frame)
    sides = {"r": 1 - gaps, "m": gaps}
    return {a + b: from_array(sides[a].T @ sides[b], names, names) for a in sides for b in sides}


@r_function("cci", "ici", "ncc", "nic", "cc", "ic")
def whole_rows(ctx: Context, site: CallSite, x: RValue) -> RValue:
    """The complete (cc) or incomplete (ic) rows, which they are (-i), or their number (n-)."""
    x = field(x, "data") if x.inherits("mids") else x
    marks = ctx.call("complete.cases", x)
    marks = ctx.call("!", marks) if site.name in ("ici", "nic", "ic") else marks
    if site.name in ("cc", "ic"):
        return take_column_rows(x, np.flatnonzero(as_logical(marks).is_true()))
    return ctx.call("sum", marks) if site.name[0] == "n" else marks
