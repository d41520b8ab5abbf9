"""Saving an interactive chart."""

from rformula.files.storage import write_bytes
from rformula.packages.plotly.charts import Figure, finished
from rformula.plots.interactive import html
from rformula.runtime.binding import r_function
from rformula.values import Context


@r_function("saveWidget", visibility="invisible")
def save_widget(ctx: Context, widget: Figure, file: str, selfcontained: bool = True) -> None:
    """Write a plotly chart as one HTML file, which always holds all that it needs."""
    write_bytes(ctx.path(file), file, html(finished(ctx, widget)))
