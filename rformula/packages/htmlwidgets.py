"""Saving an interactive chart."""

from pathlib import PurePath
from urllib.parse import quote

from rformula.files.storage import write_bytes
from rformula.packages.graphics.notes import not_followed
from rformula.packages.plotly.charts import Figure, finished
from rformula.plots.interactive import checked, html, plotly_script
from rformula.runtime.binding import Interpreter, r_function


@r_function("saveWidget", visibility="invisible")
def save_widget(
    ctx: Interpreter,
    widget: Figure,
    file: str,
    selfcontained: bool = True,
    libdir: str | None = None,
    background: str = "white",
    title: str = "plotly",
) -> None:
    """Write a plotly chart as one HTML file, or with its script in a folder beside it."""
    not_followed(ctx, background=background != "white" or None)
    chart, script = checked(finished(ctx, widget)), None
    if not selfcontained:
        script = f"{libdir or PurePath(file).stem + '_files'}/plotly.min.js"
        beside = PurePath(file).parent / script
        ctx.call("dir.create", str(beside.parent), showWarnings=False)
        write_bytes(ctx.path(str(beside)), str(beside), plotly_script())
    write_bytes(ctx.path(file), file, html(chart, script and quote(script), title))
