import numpy as np
import pytest

from rformula.plots.page import Cells, Lines, Points, Polygons, Run, Segments, Text
from rformula.values import UnsupportedError

RED, BLUE = 0xFF0000FF, 0x0000FFFF


def test_a_scatter_plot_has_the_data_limits_and_labels(draw):
    (plot,) = draw("x <- c(1, 2, NA, 11); plot(x, x * 2, col = c('red', 'blue'), pch = 19)")
    (marks,) = plot.all(Points)
    assert (marks.x.tolist(), marks.y.tolist()) == ([1, 2, 11], [2, 4, 22])
    assert marks.pen.colours.tolist() == [RED, BLUE, BLUE]
    assert plot.limits == pytest.approx((0.6, 11.4, 1.2, 22.8))
    assert plot.texts("xlab") + plot.texts("ylab") == ["x", "x * 2"]
    assert plot.texts("tick") == ["2", "4", "6", "8", "10", "5", "10", "15", "20"]


def test_a_formula_finds_styles_in_the_data_and_subsets_them(draw):
    (plot,) = draw("""d <- data.frame(a = 1:3, b = 4:6, hue = c("red", "green", "blue"))
        plot(b ~ a, d, subset = a != 2, col = hue)""")
    (marks,) = plot.all(Points)
    assert (marks.y.tolist(), marks.pen.colours.tolist()) == ([4, 6], [RED, BLUE])


def test_abline_draws_a_fit_across_the_plot(draw):
    (plot,) = draw("x <- 0:10; y <- 1 + 2 * x; plot(x, y); abline(lm(y ~ x), lty = 2, lwd = 2)")
    line = plot.all(Segments)[-1]
    assert line.ends.ravel() == pytest.approx([-0.4, 0.2, 10.4, 21.8])
    assert (line.pen.dashes, line.pen.widths.tolist()) == (["44"], [1.5])


@pytest.mark.parametrize(
    ("kind", "x", "y"), [("s", [1, 2, 2], [3, 3, 5]), ("S", [1, 1, 2], [3, 5, 5])]
)
def test_steps(draw, kind, x, y):
    (line,) = draw(f"plot(c(3, 5), type = '{kind}')")[0].all(Lines)
    assert (line.x.tolist(), line.y.tolist()) == (x, y)


def test_histogram_bars_are_the_counts(draw):
    (plot,) = draw("v <- c(1, 2, 2, 5); hist(v, breaks = c(0, 2, 4, 6))")
    assert plot.all(Polygons)[0].outlines[:, 2].tolist() == [[2, 3], [4, 0], [6, 1]]
    assert plot.texts("main") + plot.texts("ylab") == ["Histogram of v", "Frequency"]


def test_stacked_bars_and_their_legend(draw):
    (plot,) = draw("barplot(rbind(a = 1:2, b = 3:4), names.arg = c('p', 'q'), legend = TRUE)")
    bars = plot.all(Polygons)[0].outlines
    assert bars[:, [0, 2], 1].tolist() == [[0, 1], [1, 4], [0, 2], [2, 6]]
    assert (plot.texts("tick")[:2], plot.texts()) == (["p", "q"], ["b", "a"])


def test_a_horizontal_box_plot(draw):
    (plot,) = draw("boxplot(c(1:5, 40), horizontal = TRUE)")
    assert set(plot.all(Polygons)[0].outlines[0][:, 0]) == {2, 5}
    assert plot.all(Points)[0].x.tolist() == [40]


@pytest.mark.parametrize(
    ("code", "shares"),
    [("pie(c(1, 3))", [0.25, 0.75]), ("mosaicplot(rbind(1:2, 3:4))", [0.1, 0.2, 0.3, 0.4])],
)
def test_areas_are_in_proportion(draw, code, shares):
    outlines = draw(code)[0].all(Polygons)[0].outlines
    areas = np.array(
        [abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) for x, y in map(np.transpose, outlines)]
    )
    assert areas / areas.sum() == pytest.approx(shares, abs=1e-3)


def test_pairs_puts_each_pair_in_its_place_and_restores_the_page(draw, run_r):
    panels = draw("pairs(data.frame(a = 1:2, b = 3:4))")
    assert [panel.texts() for panel in panels] == [["a"], [], [], ["b"]]
    (marks,) = panels[2].all(Points)
    assert (marks.x.tolist(), marks.y.tolist()) == ([3, 4], [1, 2])
    assert run_r("cat(par('mfrow'), par('cex'))") == "1 1 1"


def test_image_colours_cells_by_value(draw):
    (cells,) = draw("image(1:2, 1:2, rbind(c(0, 9), c(NA, 1)), col = c('red', 'blue'))")[0].all(
        Cells
    )
    assert cells.x.tolist() == [0.5, 1.5, 2.5]
    assert cells.colours.tolist() == [[RED, BLUE], [0xFFFFFF00, RED]]


def test_a_grid_of_figures_fills_pages_in_turn(run_r, plots):
    run_r("par(mfcol = c(2, 2)); for (i in 1:5) plot(i)")
    assert [len(page.panels) for page in plots.pages] == [4, 1]
    first, second, *_ = (panel.region for panel in plots.pages[0].panels)
    assert first.left == second.left and first.bottom > second.top


def test_dates_get_a_calendar_axis(draw):
    (plot,) = draw("plot(as.Date('2001-01-01') + c(0, 1500), 1:2, yaxt = 'n')")
    assert plot.texts("tick") == ["2001", "2002", "2003", "2004", "2005"]


def test_expressions_are_set_as_mathematics(draw):
    (plot,) = draw("plot(1, main = expression(alpha^2), xlab = quote(x %+-% sigma))")
    assert [run.text for run in plot.texts("main")[0]] == ["α", "2"]
    assert plot.texts("main")[0][1].rise > Run("").rise
    assert plot.texts("xlab") == ["x ± σ"]


def test_tick_labels_never_touch(draw):
    (plot,) = draw("plot(1:50, axes = FALSE); axis(1, 1:50, paste('label', 1:50))")
    places = [text.x for text in plot.all(Text) if text.role == "tick"]
    assert 3 < len(places) < 10 and np.diff(places).min() >= 5


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("plot(1); text(1, 1, 'a', vfont = c('serif', 'plain'))", "vfont"),
        ("plot(structure(list(a = 1), class = 'thing'))", "thing"),
        ("corrplot(diag(2), plotCI = 'rect')", "plotCI"),
        ("prp(rpart(dist ~ speed, cars), snip = TRUE)", "snip"),
        ("png('a.png', antialias = 'none')", "antialias"),
        ("plot(1); axis(1, padj = 0:1)", "padj"),
        ("spineplot(1:4, factor(1:4), breaks = 1e5)", "breaks"),
        ("hist(Sys.time() + 1:3, 'mins')", "times"),
        ("lag.plot(cbind(mdeaths, fdeaths))", "one series"),
        ("plot(cut(as.dendrogram(hclust(dist(2^(1:5)))), 9)$upper)", "whole clustering"),
        ("colorRamp(1:2, space = 'Lab')", "Lab"),
    ],
)
def test_what_is_not_drawn_is_refused_by_name(run_r, code, name):
    with pytest.raises(UnsupportedError, match=name):
        run_r(code)
