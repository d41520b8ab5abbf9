"""A loess fit, and its summary."""

from rformula.statistics.loess.surface import LoessSurface
from rformula.syntax.deparser import deparse
from rformula.values import Call
from rformula.values.text.number_text import number_text


def loess_lines(surface: LoessSurface, call: Call, family: str, digits: int) -> list[str]:
    scale = number_text(float(f"{surface.scale:.{max(digits, 1)}g}"), 7)
    return [
        "Call:",
        *deparse(call),
        "",
        f"Number of Observations: {len(surface.y)} ",
        f"Equivalent Number of Parameters: {number_text(round(surface.equivalent_parameters, 2))} ",
        f"Residual {'Standard Error' if family == 'gaussian' else 'Scale Estimate'}: {scale} ",
    ]


def settings_lines(surface: LoessSurface, family: str) -> list[str]:
    settings = surface.plain.settings
    parametric, drop_square = (
        " ".join(map(str, row.tolist())).upper()
        for row in (settings.parametric, settings.drop_square)
    )
    passes = f"\t    iterations = {settings.iterations}" if family != "gaussian" else ""
    way = "direct" if settings.direct else f"interpolate\t  cell = {number_text(settings.cell, 7)}"
    return [
        f"Trace of smoother matrix: {number_text(round(surface.trace, 2))}  (exact)",
        "",
        "Control settings:",
        f"  span     :  {number_text(settings.span, 7)} ",
        f"  degree   :  {settings.degree} ",
        f"  family   :  {family}{passes}",
        f"  surface  :  {way}",
        f"  normalize:  {str(settings.normalize).upper()}",
        f" parametric:  {parametric}",
        f"drop.square:  {drop_square} ",
    ]
