import base64
import json
import sys

import numpy as np
import pytest

from rformula.plots.destinations import Destination
from rformula.plots.devices import Devices
from rformula.values import RError, UnsupportedError

pytest.importorskip("plotly")


@pytest.fixture
def chart(run_r, tmp_path):
    """The traces and layout in the page that printing a chart writes."""

    def run(code):
        run_r(f"library(plotly); {code}")
        page = max(tmp_path.glob("Rplotly*.html")).read_text(encoding="utf-8")
        assert "<script src" not in page.partition("/**")[0] and len(page) > 1_000_000
        rest = page.rpartition("Plotly.newPlot(")[2].partition(",")[2].lstrip()
        traces, end = json.JSONDecoder().raw_decode(rest)
        return traces, json.JSONDecoder().raw_decode(rest[end:].lstrip(", \n"))[0]

    return run


def numbers(array):
    return np.frombuffer(base64.b64decode(array["bdata"]), array["dtype"]).tolist()


def test_a_trace_for_each_level(chart):
    traces, layout = chart(
        "plot_ly(iris, x = ~Sepal.Length, y = ~Petal.Length, color = ~Species, type = 'scatter',"
        "colors = c('red', 'blue', 'green')) |> layout(yaxis = list(title = 'Petal', range = 0:1))"
    )
    assert [trace["name"] for trace in traces] == ["setosa", "versicolor", "virginica"]
    assert numbers(traces[1]["x"])[:2] == [7, 6.4]
    assert traces[1]["marker"]["color"] == "rgba(0,0,255,1)"
    assert [layout[f"{x}axis"]["title"]["text"] for x in "xy"] == ["Sepal.Length", "Petal"]


def test_subplots_of_a_contour_and_a_heat_map(chart):
    traces, layout = chart(
        "z <- matrix(1:6, 2); subplot(plot_ly(z = ~z, type = 'contour'), plot_ly(z = z, type = 'heatmap'), margin = 0.1)"
    )
    assert [(x["type"], x["xaxis"]) for x in traces] == [("contour", "x"), ("heatmap", "x2")]
    assert (numbers(traces[0]["z"]), traces[0]["z"]["shape"]) == ([1, 3, 5, 2, 4, 6], "2, 3")
    assert layout["xaxis"]["domain"] + layout["xaxis2"]["domain"] == pytest.approx([0, 0.4, 0.6, 1])
    assert [trace["colorbar"]["y"] for trace in traces] == [1, 0.5]


def test_added_lines_inherit_and_run_along_x(chart):
    traces, _ = chart("plot_ly(x = c(3, 1, 2), y = 4:6) |> add_markers() |> add_lines()")
    assert [numbers(trace["y"]) for trace in traces] == [[4, 5, 6], [5, 6, 4]]


def test_labels_stay_text(chart):
    _, layout = chart("plot_ly(x = 1:2, y = 1:2) |> layout(title = '$a$ <a href=x></script><br>')")
    assert layout["title"]["text"] == "&#36;a&#36; &lt;a href=x&gt;&lt;/script&gt;<br>"


def test_without_plots_nothing_is_written_but_mistakes_are_found(interpreter, run_r, tmp_path):
    interpreter.state(Devices).send_to(Destination())
    run_r("plot_ly(x = 1:2, y = 1:2)")
    run_r("plot_ly(x = 1:2, y = 1:2, colour = 1)")
    assert "'colour'" in interpreter.console.warnings[-1]
    with pytest.raises(RError):
        run_r("plot_ly(x = 1:2, y = 1:2, type = 'dots')")
    assert not list(tmp_path.iterdir())


def test_attributes_are_taken_as_r_scripts_write_them(chart):
    notes = "annotations = list(x = 1:2, y = 1, text = c('a', 'b'))"
    start = "plot_ly(x = 1:9, type = 'histogram', nbinsx = 3, mode = 'markers')"
    (trace,), layout = chart(f"layout({start}, {notes})")
    assert (trace["type"], trace["nbinsx"]) == ("histogram", 3)
    assert [(note["x"], note["text"]) for note in layout["annotations"]] == [(1, "a"), (2, "b")]


def test_the_missing_library_is_named(run_r, monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly.graph_objects", None)
    with pytest.raises(UnsupportedError, match=r'pip install "\.\[plotly\]"'):
        run_r("plot_ly(x = 1)")


def test_a_heat_map_keeps_the_order_of_its_matrix_and_names_its_colour_bar(chart):
    traces, layout = chart("plot_ly(x = c('b', 'a'), y = 1:2, z = ~diag(2), type = 'heatmap')")
    assert traces[0]["x"] == ["b", "a"]
    assert "categoryarray" not in layout["xaxis"]
    assert traces[0]["colorbar"]["title"]["text"] == "diag(2)"
    _, layout = chart("plot_ly(x = c('b', 'a'), y = 1:2, z = 1:2, type = 'heatmap')")
    assert layout["xaxis"]["categoryarray"] == ["a", "b"]


def test_symbols_and_unnamed_coordinates(chart):
    traces, _ = chart("plot_ly(iris, symbol = ~Species) |> add_markers(~Sepal.Width, ~Petal.Width)")
    assert [x["marker"]["symbol"] for x in traces] == ["circle", "triangle-up", "square"]
    assert numbers(traces[2]["y"])[:2] == [2.5, 1.9]


def test_a_widget_that_is_not_self_contained_has_its_script_beside_it(run_r, tmp_path):
    run_r("htmlwidgets::saveWidget(plot_ly(x = 1:2, y = 1:2), 'a b.html', selfcontained = FALSE)")
    assert 'src="a%20b_files/plotly.min.js"' in (tmp_path / "a b.html").read_text(encoding="utf-8")
    assert (tmp_path / "a b_files" / "plotly.min.js").stat().st_size > 1_000_000
