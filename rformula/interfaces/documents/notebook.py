"""A report as a Python notebook of ``%%R`` cells with their outputs."""

import base64
from typing import Any

import nbformat
from nbformat import v4

from rformula.interfaces.documents.running import Piece, RanChunk, Report, joined
from rformula.syntax.deparser import deparse_line

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def python_notebook(report: Report) -> str:
    cells = [v4.new_code_cell("%load_ext rformula")]
    if report.parameters is not None:
        cells.append(v4.new_code_cell(f"%%R\nparams <- {deparse_line(report.parameters)}"))
    if report.heading:
        lines = [f"# {text}" if key == "title" else text for key, text in report.heading.items()]
        cells.insert(0, v4.new_markdown_cell("\n\n".join(lines)))
    for part in report.parts:
        if not isinstance(part, str):
            cells += _chunk_cells(part)
        elif part.strip():
            cells.append(v4.new_markdown_cell(part.strip("\n")))
    for count, cell in enumerate((cell for cell in cells if cell.cell_type == "code"), 1):
        cell.execution_count = count
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # random ones would change the file on every run
    return f"{nbformat.writes(v4.new_notebook(cells=cells, metadata={'kernelspec': _KERNEL}))}\n"


def _chunk_cells(ran: RanChunk) -> list[Any]:
    """Hidden code keeps its cell, folded, since later cells need it."""
    options, code = ran.options, ran.chunk.code.text
    if not options.eval:
        listing = v4.new_markdown_cell(f"````{ran.chunk.language}\n{code}\n````")
        return [listing] if options.echo and options.include else []
    if not code.strip():
        return []
    shown = [piece for piece in ran.pieces if piece.kind != "source"]
    size = f" -w {options.width:g} -h {options.height:g} -u in -r {options.dpi:g}"
    has_plots = any(piece.kind == "plot" for piece in shown)
    cell = v4.new_code_cell(
        f"%%R{size * has_plots}\n{code}", outputs=[*map(_output, joined(shown))]
    )
    if not (options.echo and options.include):
        cell.metadata["jupyter"] = {"source_hidden": True}
    if options.error:
        cell.metadata["tags"] = ["raises-exception"]
    return [cell]


def _output(piece: Piece) -> Any:
    if piece.kind == "plot":
        return v4.new_output("display_data", {"image/png": base64.b64encode(piece.image).decode()})
    stream = "stdout" if piece.kind in ("text", "markdown") else "stderr"
    return v4.new_output("stream", name=stream, text=piece.text)
