"""A theme in plotnine's terms. Inheritance is settled first, so only the leaves are handed over."""

from typing import Any

import plotnine
from plotnine.themes.elements import margin

from rformula.plots.ggplot.marks_text import FACES
from rformula.plots.ggplot.pens import POINTS_PER_LINEWIDTH
from rformula.plots.ggplot.scene import Scene
from rformula.plots.ggplot.themes import Theme, kind_of
from rformula.plots.page import POINTS_PER_INCH, Label
from rformula.plots.rendering.text import font_properties

_RAISED = str.maketrans("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ")
_LOWERED = str.maketrans("0123456789+-−=()aeoxijt", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₒₓᵢⱼₜ")
_DASHES = {"solid": "solid", "dotted": "dotted", "dotdash": "dashdot", "twodash": "dashdot"}
_FIXED_SIDES = {
    "plot.title": {"va": "top"}, "plot.subtitle": {"va": "top"}, "plot.caption": {"va": "bottom"},
    "axis.title.x": {"va": "bottom"}, "axis.title.y": {"ha": "left"},
}  # fmt: skip
"""plotnine places these texts by one of their edges."""
_LEAVES = [
    "plot.title", "plot.subtitle", "plot.caption", "plot.tag", "plot.background", "legend.title",
    "legend.text", "legend.background", "legend.frame", "legend.ticks",
    "panel.background", "legend.key", "panel.border", "panel.grid.major.x", "panel.grid.major.y",
    "panel.grid.minor.x", "panel.grid.minor.y", "strip.background.x", "strip.background.y",
]  # fmt: skip
_POINT_LENGTHS = {
    "axis.ticks.length": "axis_ticks_length_major", "legend.key.size": "legend_key_size",
    "legend.key.width": "legend_key_width", "legend.key.height": "legend_key_height",
    "legend.spacing": "legend_spacing", "legend.spacing.x": "legend_spacing",
    "legend.spacing.y": "legend_spacing", "legend.margin": "legend_margin",
    "legend.box.margin": "legend_box_margin", "legend.key.spacing": "legend_key_spacing",
    "legend.key.spacing.x": "legend_key_spacing_x",
    "legend.key.spacing.y": "legend_key_spacing_y",
}  # fmt: skip
_PAGE_LENGTHS = ("panel.spacing", "panel.spacing.x", "panel.spacing.y", "legend.box.spacing")
_WORDS = [
    "legend.position", "legend.position.inside", "legend.justification", "legend.direction",
    "legend.box", "legend.box.just", "legend.title.position", "legend.text.position",
    "plot.title.position", "plot.caption.position", "plot.tag.position",
]  # fmt: skip


def plain_text(label: Label) -> str:
    """Scripts become Unicode's raised and lowered characters, or else follow ^ or _."""
    if isinstance(label, str):
        return label
    pieces = []
    for run in label:
        table, sign = (_RAISED, "^") if run.rise > 0 else (_LOWERED, "_")
        is_covered = all(ord(character) in table for character in run.text)
        script = run.text.translate(table) if is_covered else sign + run.text
        pieces.append(script if run.rise else run.text)
    return "".join(pieces)


def _word(fraction: float, *words: str) -> str:
    return words[int(fraction > 0.25) + int(fraction > 0.75)]


def _alignment(name: str, look: dict[str, Any]) -> dict[str, Any]:
    """R justifies along the turned text, and plotnine along the page."""
    across, up, angle = look["hjust"], look["vjust"], (look["angle"] + 180) % 360 - 180
    if name.startswith("axis.text.x") and angle:
        slant = across if angle > 0 else 1 - across
        across, up = 0.5 if abs(angle) > 75 else slant if abs(slant - 0.5) > 0.25 else 0.5, 1
    elif abs(angle) == 90:
        across, up = (1 - up, across) if angle > 0 else (up, 1 - across)
    sides = {
        "ha": _word(across, "left", "center", "right"),
        "va": _word(up, "bottom", "center", "top"),
    }
    fixed = _FIXED_SIDES.get(name.removesuffix(".bottom").removesuffix(".left"), {})
    # plotnine takes a number only for these.
    return (
        sides | ({"ha": across} if name.startswith(("plot.title", "axis.title.x")) else {}) | fixed
    )


def text_style(look: dict[str, Any]) -> dict[str, Any]:
    """A text element as the properties that matplotlib and plotnine share."""
    font = font_properties(look["family"], FACES[look["face"]], look["size"])
    return {
        **({"family": font.get_family()[0]} if look["family"] else {}),
        "style": font.get_style(), "weight": font.get_weight(), "size": font.get_size(),
        "color": f"#{look['colour']:08X}", "rotation": look["angle"],
        "linespacing": look["lineheight"] * 1.3,
        "ma": _word(look["hjust"], "left", "center", "right"),
    }  # fmt: skip


def box_style(look: dict[str, Any]) -> dict[str, Any]:
    """A rectangle element as the properties of matplotlib's patches."""
    return {
        "facecolor": f"#{look['fill']:08X}",
        "edgecolor": f"#{look['colour']:08X}",
        "linewidth": look["linewidth"] * POINTS_PER_LINEWIDTH,
    }


def _element(theme: Theme, name: str) -> Any:
    look = theme.element(name)
    if look is None or look.get("linetype") == "blank":
        return plotnine.element_blank()
    if kind_of(name) == "text":
        place = _alignment(name, look)
        return plotnine.element_text(**text_style(look), margin=margin(*look["margin"]), **place)
    stroke = {
        "color": f"#{look['colour']:08X}",
        "size": look["linewidth"] * POINTS_PER_LINEWIDTH * bool(look["colour"] & 255),
        "linetype": _DASHES.get(look["linetype"], "dashed"),
    }
    if name == "legend.ticks":  # plotnine cannot dash these
        del stroke["linetype"]
    if kind_of(name) == "line":
        return plotnine.element_line(
            **stroke, lineend=look["lineend"].replace("square", "projecting")
        )
    return plotnine.element_rect(**stroke, fill=f"#{look['fill']:08X}")


def _settings_of(theme: Theme) -> dict[str, Any]:
    given = theme.settings
    settings = {new: max(given[old]) for old, new in _POINT_LENGTHS.items() if old in given}
    return settings | {name.replace(".", "_"): given[name] for name in _WORDS if name in given}


def guide_settings(whole: Theme, own: Theme) -> dict[str, Any]:
    """What a guide's own theme changes."""
    changed = [x for x in _LEAVES if x.startswith("legend.") and x in own.settings]
    return _settings_of(own) | {x.replace(".", "_"): _element(whole + own, x) for x in changed}


def plotnine_theme(scene: Scene, width: float, height: float) -> Any:
    theme, given = scene.theme, scene.theme.settings
    leaves = {name: name for name in _LEAVES}
    for axis, near, far in (("x", "bottom", "top"), ("y", "left", "right")):
        leaves |= {
            f"axis.{part}.{axis}": f"axis.{part}.{axis}.{near}"
            for part in ("text", "title", "line")
        }
        leaves[f"axis.ticks.major.{axis}"] = f"axis.ticks.{axis}.{near}"
        leaves[f"strip.text.{axis}"] = f"strip.text.{axis}.{far}"
    settings = {new.replace(".", "_"): _element(theme, old) for new, old in leaves.items()}
    page = width * POINTS_PER_INCH
    settings |= {x.replace(".", "_"): given[x][0] / page for x in _PAGE_LENGTHS if x in given}
    for side, length in zip(
        ("top", "right", "bottom", "left"), given["plot.margin"] * 4, strict=False
    ):
        settings[f"plot_margin_{side}"] = length / page
    spacing = given.get("legend.key.spacing", (0,))[0]
    settings |= {"figure_size": (width, height), "legend_key_spacing_y": spacing}
    settings |= _settings_of(theme)
    if isinstance(given.get("plot.tag.position"), tuple):
        settings["plot_tag_location"] = "plot"
    settings["legend_justification_inside"] = given.get("legend.justification", (0.5, 0.5))
    base = plotnine.theme_gray(base_family=font_properties("", 1, 10).get_family()[0])
    return base + plotnine.theme(**settings)
