"""Interactive charts: plain descriptions in plotly's schema, and their HTML.

Only `checked` and what follows it need the plotly library, which is optional.
"""

import html as markup
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rformula.values import RError, UnsupportedError, warn
from rformula.values.errors import missing_extra

Spec = dict[str, Any]
GRID_TYPES = ("contour", "heatmap", "surface", "histogram2d", "histogram2dcontour")
_LOOK = {"layout": {
    "margin": {"b": 40, "l": 60, "t": 50, "r": 10}, "hovermode": "closest",
    "xaxis": {"automargin": True}, "yaxis": {"automargin": True},
}}  # fmt: skip
"""R leaves the rest to plotly's script, where the Python library would add a theme."""
_TEXT_KEYS = ("labels", "text", "title", "name", "hovertext", "ticktext", "x", "y", "categoryarray")
_PAGE = """<!DOCTYPE html>
<html style="height: 100%">
<head><meta charset="utf-8"><title>{title}</title></head>
<body style="height: 100%; margin: 0"><style>body > div {{ height: 100% }}</style>{body}</body>
</html>
"""
_FORMATTING = re.compile(r"&lt;(/?(?:br|b|i|em|sub|sup) ?/?)&gt;", re.IGNORECASE)


@dataclass(frozen=True)
class Chart:
    traces: tuple[Spec, ...] = ()
    layout: Spec = field(default_factory=dict)


def merged(old: Mapping[str, Any], new: Mapping[str, Any]) -> Spec:
    both = {
        k: merged(old[k], x)
        for k, x in new.items()
        if isinstance(old.get(k), dict) and isinstance(x, dict)
    }
    return {**old, **new, **both}


def as_items(given: Any) -> Any:
    """A list of annotations or shapes. One whose attributes are vectors stands for several."""
    if not isinstance(given, dict):
        return given
    vectors = {k: list(x) for k, x in given.items() if isinstance(x, list | np.ndarray) and len(x)}
    count = max(map(len, vectors.values()), default=1)
    return [given | {k: x[n % len(x)] for k, x in vectors.items()} for n in range(count)]


def _spans(sizes: Sequence[float], margin: float) -> list[list[float]]:
    ends = np.r_[0, np.cumsum(sizes)].tolist()
    last = len(sizes) - 1
    return [
        [low + margin * (place > 0), min(high - margin * (place < last), 1)]
        for place, (low, high) in enumerate(itertools.pairwise(ends))
    ]


def side_by_side(
    charts: Sequence[Chart],
    widths: Sequence[float],
    heights: Sequence[float],
    margin: float,
    shared: Mapping[str, bool],
    titled: Mapping[str, bool],
) -> Chart:
    """Each chart gets a cell and axes of its own. Shared axes move together."""
    across, down = _spans(widths, margin), _spans(heights, margin)
    traces, layout, notes = [], dict[str, Any](), []
    for place, chart in enumerate(charts):
        if any("xaxis" in trace for trace in chart.traces):
            raise UnsupportedError("rformula's subplot() does not take another subplot")
        row, column = divmod(place, len(widths))
        domains = {"x": across[column], "y": [1 - down[row][1], 1 - down[row][0]]}
        ids = {axis: f"{axis}{place + 1 if place else ''}" for axis in "xy"}
        layout = merged(
            layout,
            {k: x for k, x in chart.layout.items() if k not in ("xaxis", "yaxis", "annotations")},
        )
        for axis, other, leader in (("x", "y", column), ("y", "x", row * len(widths))):
            own = {
                k: x
                for k, x in chart.layout.get(f"{axis}axis", {}).items()
                if k != "title" or titled[axis]
            }
            if shared[axis] and leader != place:
                own["matches"] = f"{axis}{leader + 1 if leader else ''}"
            layout[ids[axis].replace(axis, f"{axis}axis")] = own | {
                "domain": domains[axis],
                "anchor": ids[other],
            }
        for note in chart.layout.get("annotations", []):
            refs = {
                axis: ids[axis] + " domain" * (note.get(f"{axis}ref") == "paper") for axis in "xy"
            }
            notes.append(note | {"xref": refs["x"], "yref": refs["y"]})
        traces += [trace | {"xaxis": ids["x"], "yaxis": ids["y"]} for trace in chart.traces]
    return Chart(tuple(traces), layout | ({"annotations": notes} if notes else {}))


def _with_stacked_guides(chart: Chart) -> Chart:
    """plotly would draw the colour bars and the legend on top of each other."""
    traces = [
        x | ({"marker": dict(x["marker"])} if isinstance(x.get("marker"), dict) else {})
        for x in chart.traces
    ]
    bars = [x for x in traces if x["type"] in GRID_TYPES and x.get("showscale", True)]
    bars += [
        x["marker"]
        for x in traces
        if isinstance(x.get("marker"), dict) and x["marker"].get("showscale")
    ]
    has_legend = len(traces) > 1 and any(x["type"] not in GRID_TYPES for x in traces)
    share = 1 / max(len(bars) + has_legend, 1)
    for place, holder in enumerate(bars):
        slot = {"len": share, "y": 1 - place * share, "yanchor": "top"}
        holder["colorbar"] = slot | holder.get("colorbar", {})
    legend = {"legend": {"y": share, "yanchor": "top"}} if bars and has_legend else {}
    return Chart(tuple(traces), merged(legend, chart.layout))


def _as_text(value: Any, is_label: bool = False) -> Any:
    """plotly reads labels as markup. Only its tags for line breaks and fonts are let through."""
    if isinstance(value, dict):
        return {key: _as_text(item, key in _TEXT_KEYS) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_text(item, is_label) for item in value]
    if isinstance(value, str) and is_label:
        return _FORMATTING.sub(r"<\1>", markup.escape(value, quote=False)).replace("$", "&#36;")
    return value


def checked(chart: Chart) -> Any:
    """plotly's figure. As in R, what it does not know is left out with a warning."""
    try:
        from plotly.graph_objects import Figure
    except ImportError:
        raise missing_extra("plotly", "plotly") from None
    chart = _with_stacked_guides(chart)
    layout = {"template": _LOOK} | _as_text(chart.layout)
    try:
        return Figure(_as_text(chart.traces), layout)  # which takes "type" out of each trace
    except ValueError as error:
        lines = [line.strip() for line in str(error).splitlines() if line.strip()]
        fault = " ".join(lines[: 2 if "Received" in "".join(lines[1:2]) else 1])
    figure = Figure(_as_text(chart.traces), layout, skip_invalid=True)
    if [trace.type for trace in figure.data] != [trace["type"] for trace in chart.traces]:
        raise RError(fault)
    warn(f"The chart is drawn without what plotly does not know. {fault}")
    return figure


def html(figure: Any, script: str | None = None, title: str = "plotly") -> bytes:
    """A page that needs no network: it holds plotly's script, unless given that file's address."""
    body = figure.to_html(include_plotlyjs=script or True, full_html=False, div_id="plot")
    return _PAGE.format(title=markup.escape(title), body=body).encode()


def plotly_script() -> bytes:
    from plotly.offline import get_plotlyjs

    return str(get_plotlyjs()).encode()
