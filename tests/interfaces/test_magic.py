from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

EXAMPLE = Path(__file__).parent.parent.parent / "examples" / "notebook.ipynb"
MORE_CELLS = {
    "renamed": "%R -i d=cars,aic -o n n <- nrow(d)\nprint(n)",
    "negative": "%R -1 + 3",
    "silent": "%R -n 5",
    "error": "%%R\nx <- 1\nlog('a')",
    "escaped": "%R table('<b>')",
}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """By cell, what a real kernel shows for the example notebook and some more cells."""
    notebook = nbformat.read(EXAMPLE, as_version=4)
    notebook.cells += [
        nbformat.v4.new_code_cell(code, id=name) for name, code in MORE_CELLS.items()
    ]
    folder = {"metadata": {"path": str(tmp_path_factory.mktemp("notebook"))}}
    NotebookClient(notebook, timeout=120, allow_errors=True, resources=folder).execute()
    return {cell.id: cell.get("outputs", []) for cell in notebook.cells}


def test_only_the_wrong_cell_fails_and_shows_its_r_line(outputs):
    errors = {
        name: out for name, cell in outputs.items() for out in cell if out.output_type == "error"
    }
    assert list(errors) == ["error"]
    assert errors["error"].traceback[-1] == "  at <R>:2: log('a')"


def test_plots_come_in_order_with_the_text(outputs):
    before, plot, after = outputs["cell-3"]
    assert "(Intercept)" in before.text
    assert "image/png" in plot.data
    assert after.text.startswith("Analysis of Variance Table")


def test_values_cross_both_ways(outputs):
    assert "Multiple R-squared:  0.8268" in outputs["cell-4"][0].data["text/html"]
    assert outputs["cell-7"][0].data["text/plain"] == "156.65"
    assert outputs["renamed"][0].text == "32\n"
    assert outputs["negative"][0].data["text/plain"] == "2.0"
    assert outputs["silent"] == []
    assert "&lt;b&gt;" in outputs["escaped"][0].data["text/html"]
