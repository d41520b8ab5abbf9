"""The table of statistics, and running one over a layer's panels and groups."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from rformula.plots.ggplot import stats_binning as binning
from rformula.plots.ggplot import stats_counting as counting
from rformula.plots.ggplot import stats_fitting as fitting
from rformula.plots.ggplot import stats_surfaces as surfaces
from rformula.plots.ggplot.setting import Setting
from rformula.plots.ggplot.table import Table, is_constant, size, split, stacked
from rformula.values import NULL, Context, RError

Parameters = dict[str, Any]


class Stat(NamedTuple):
    compute: Callable[..., Table] | None
    """Its keyword parameters are the statistic's arguments."""
    geom: str
    needs: str = "x y"
    gives: Mapping[str, str] = {}
    """Aesthetics that default to a computed column."""
    orientation: str = ""
    """How to tell that it lies on its side: see `orientation.is_flipped`."""
    prepare: Callable[[Context, Table, Parameters], Parameters] | None = None
    finish: Callable[..., Table] | None = None
    position: str = "identity"
    lacks: str = ""


def _announce_bins(ctx: Context, layer: Table, given: Parameters) -> Parameters:
    if all(given.get(name) in (None, NULL) for name in ("bins", "binwidth", "breaks")):
        ctx.message("`stat_bin()` using `bins = 30`. Pick better value `binwidth`.")
    return given


STATS = {
    "identity": Stat(None, "point", ""),
    "count": Stat(counting.count, "bar", "x", {"y": "count"}, "single", position="stack"),
    "bin": Stat(
        binning.histogram, "bar", "x", {"y": "count"}, "single", _announce_bins,
        position="stack", lacks="drop",
    ),
    "density": Stat(
        counting.density, "area", "x", {"y": "density"}, "single", position="stack", lacks="bounds"
    ),
    "ecdf": Stat(counting.ecdf, "step", "x", {"y": "ecdf"}, "single"),
    "boxplot": Stat(
        counting.boxplot, "boxplot", "y", orientation="across", position="dodge2",
        lacks="quantile.type min.group.n",
    ),
    "ydensity": Stat(
        counting.violin, "violin", orientation="across", finish=counting.violin_widths,
        position="dodge", lacks="bounds drop quantiles",
    ),
    "sum": Stat(counting.coincidences, "point", gives={"size": "n"}),
    "bin_2d": Stat(
        binning.rectangular_bins, "tile", gives={"fill": "count"},
        lacks="breaks origin center boundary closed",
    ),
    "bin_hex": Stat(binning.hexagonal_bins, "hex", gives={"fill": "count"}),
    "bindot": Stat(
        binning.dot_stacks, "dotplot", "x", lacks="method binpositions origin right drop weight"
    ),
    "unique": Stat(counting.distinct, "point", ""),
    "summary_bin": Stat(
        fitting.binned_summary, "pointrange", orientation="given", prepare=fitting.choose_summary,
        lacks="breaks",
    ),
    "smooth": Stat(fitting.smooth, "smooth", orientation="given", prepare=fitting.choose_smoother),
    "summary": Stat(
        fitting.summary, "pointrange", orientation="discrete", prepare=fitting.choose_summary
    ),
    "function": Stat(fitting.function, "function", "", {"y": "y"}),
    "qq": Stat(
        fitting.qq, "point", "sample", {"x": "theoretical", "y": "sample"}, lacks="quantiles"
    ),
    "qq_line": Stat(
        fitting.qq_line, "abline", "sample", {"x": "x", "y": "y"}, lacks="quantiles fullrange"
    ),
    "ellipse": Stat(surfaces.ellipse, "path"),
    "contour": Stat(surfaces.contour_lines, "contour", "x y z"),
    "density_2d": Stat(surfaces.density_contour, "contour", lacks="contour_var"),
    "align": Stat(fitting.aligned, "area", orientation="given"),
}  # fmt: skip
_CONSUMED = ("weight", "sample", "z", "x", "y")


def compute_panel(name: str, table: Table, setting: Setting, parameters: Parameters) -> Table:
    """As in R, a failure is a warning. It empties the panel, or for a smoother only its group."""
    stat, ctx, parts, lost = STATS[name], setting.ctx, [], set[str]()
    assert stat.compute is not None
    for group in split(table, "group"):
        try:
            with ctx.trapping_errors(), np.errstate(all="ignore"):
                found = stat.compute(group, setting, **parameters)
        except RError as error:
            if not error.catchable:
                raise
            cause = f"\nCaused by error:\n! {error.message}"
            if name == "smooth":
                ctx.warn(f"Failed to fit group {group['group'][0]}.{cause}", NULL)
                continue
            ctx.warn(f"Computation failed in `stat_{name}()`.{cause}", NULL)
            return {}
        others = [x for x in group if x not in found and x not in _CONSUMED]
        lost.update(x for x in others if size(found) and not is_constant(group[x]))
        parts.append(found | {x: np.broadcast_to(group[x][:1], size(found)) for x in others})
    if lost:
        listed = " and ".join(sorted(lost))
        ctx.warn(
            f"The following aesthetics were dropped during statistical transformation: {listed}.",
            NULL,
        )
    result = {name: column for name, column in stacked(parts).items() if name not in lost}
    return stat.finish(result, **parameters) if stat.finish and result else result
