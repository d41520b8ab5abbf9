"""What the larger charts draw, and how drawing functions take their arguments."""

import numpy as np
import pytest

from rformula.plots.page import Cells, Lines, Points, Polygons, Segments, Text
from rformula.plots.placement import fitted_row, spread
from rformula.values import RError, UnsupportedError

RED = 0xFF0000FF


def test_arguments_are_taken_in_the_order_of_r(draw):
    (plot,) = draw(
        "plot.new(); rect(0, 0, 1, 1, NULL, 45, 'red'); segments(0, 0, 1, 1, 'red', 2, 4)"
    )
    assert plot.all(Polygons)[0].fills.tolist() == [RED]
    pen = plot.all(Segments)[0].pen
    assert (pen.colours.tolist(), pen.dashes, pen.widths.tolist()) == ([RED], ["44"], [3])


def test_a_position_that_we_do_not_follow_is_refused(run_r):
    with pytest.raises(UnsupportedError, match="unnamed"):
        run_r("plot(1); text(1, 1, 'a', NULL, NULL, 0.5, NULL)")


def test_a_dot_chart_marks_the_values_of_groups(draw):
    (plot,) = draw("dotchart(c(a = 1, b = 5), , factor(c('p', 'q')), c(2, 4))")
    assert [marks.x.tolist() for marks in plot.all(Points)] == [[1, 5], [2, 4]]


def test_spread_keeps_the_order_and_the_bounds():
    assert spread(np.array([5.0, 5, 9.9]), np.full(3, 2.0), 0, 10).tolist() == [4, 6, 9]


def test_a_row_that_is_far_too_long_is_thinned():
    places, scale = fitted_row(np.arange(8.0), np.full(8, 4.0), 0, 8)
    assert (scale, np.isnan(places).tolist()) == (0.5, [False, True] * 4)


def test_a_crowded_biplot_still_names_every_row(draw):
    (plot,) = draw("biplot(prcomp(USArrests))")
    assert {"Alabama", "New Hampshire", "Murder"} <= set(plot.texts())
    assert len(plot.texts()) == 50 + 4


def test_a_heat_map_holds_the_rows_in_their_order(draw):
    (plot,) = draw("""m <- rbind(high = c(9, 8), low = c(1, 2), middle = c(7, 7))
        heatmap(m, Colv = NA, scale = "none", col = c("black", "red"))""")
    assert plot.texts() == ["1", "2", "low", "middle", "high"]
    assert (plot.all(Cells)[0].colours == RED).tolist() == [[False, True, True]] * 2


def test_lattice_gives_each_panel_its_rows_and_each_group_its_colour(draw):
    first, second = draw("""d <- data.frame(x = 1:4, y = 5:8, p = c("a", "a", "b", "b"), g = 1:2)
        lattice::xyplot(y ~ x | p, d, groups = g, col = c("red", "blue"))""")[1:]
    assert [(m.x.tolist(), m.y.tolist()) for m in second.all(Points)] == [([3], [7]), ([4], [8])]
    assert first.all(Points)[0].pen.colours.tolist() == [RED]
    assert (first.texts(), second.texts(), first.limits == second.limits) == (["a"], ["b"], True)


def test_a_lattice_plot_waits_to_be_printed(run_r, plots):
    run_r("p <- lattice::histogram(~ mpg, mtcars, type = 'count', breaks = c(10, 20, 40))")
    assert not plots.pages
    run_r("print(p)")
    (bars,) = plots.pages[0].panels[-1].all(Polygons)
    assert bars.outlines[:, 2, 1].tolist() == [18, 14]


def test_lattice_names_an_argument_that_nothing_reads(run_r, interpreter):
    run_r("lattice::xyplot(mpg ~ wt, mtcars, colour = 2)")
    assert "'colour'" in "".join(interpreter.console.errors)


def test_a_copy_of_a_page_has_its_shapes_at_the_new_size(run_r, plots):
    run_r("plot(1:3, type = 'l', main = 'a'); dev.new(14, 7); dev.set(2); dev.copy(which = 3)")
    original, copy = (page.panels[0] for page in plots.pages)
    assert copy.region.width == pytest.approx(2 * original.region.width)
    assert [line.y.tolist() for line in copy.all(Lines)] == [[1, 2, 3]]
    assert list(copy.all(Text)) == list(original.all(Text))


def test_a_pdf_without_pages_spares_the_file_that_is_there(run_r, tmp_path):
    (tmp_path / "old.pdf").write_text("kept")
    run_r("pdf('old.pdf'); dev.off()")
    assert (tmp_path / "old.pdf").read_text() == "kept"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("rgb(iris[1:2])", "at least 3 columns"),
        ("rgb(1, 1)", '"blue" is missing'),
        ("barplot(1:2, numeric(0))", "finite 'xlim'"),
        ("persp(matrix(1, 2, 2))", "invalid 'z' limits"),
        ("h <- hclust(dist(1:4)); h$merge[1] <- 9; plot(h)", "invalid contents"),
        ("car::qqPlot(1:9, envelope = 3)", "between 0 and 1"),
    ],
)
def test_bad_input_gets_an_r_error(run_r, code, message):
    with pytest.raises(RError, match=message):
        run_r(code)
