"""An argument that changes R's picture changes ours, or is named in a note."""

import pickle

import pytest

from rformula.plots.page import Points, Text
from rformula.values import UnsupportedError

DATA = """x <- mtcars$wt; y <- mtcars$mpg; g <- factor(mtcars$cyl); h <- factor(mtcars$am)
    tree <- rpart(dist ~ speed, cars); cluster <- hclust(dist(x[1:5]))"""
FOLLOWED = {
    "boxplot(y ~ g{})": ["medpch = 3", "outlty = 1", "gap.axis = 90"],
    "barplot(1:3{})": ["lwd = 3", "line = 1"],
    "hist(y{})": ["lwd = 3", "panel.first = grid()"],
    "pie(table(g){})": ["labels = NULL"],
    "plot(lh{})": ["xlab = NULL", "col = NULL"],
    "plot(stl(nottem, 'periodic'){})": ["labels = c('a', 'seasonal', 'trend', 'remainder')"],
    "monthplot(nottem{})": ["type = 'h'", "col.base = 2", "box = FALSE"],
    "forecast::tsdisplay(lh{})": ["ci.type = 'ma'"],
    "print(lattice::barchart(g ~ x{}))": ["box.width = 0.2"],
    "plot(g, h{})": ["border = 2", "lty = 2", "legend.text = 3:4"],
    "mosaicplot(table(g, h){})": ["color = FALSE", "cex = 2"],
    "stripchart(y{})": ["type = 'l'"],
    "pairs(cbind(x, y){})": ["labels = NULL", "xaxs = 'i'", "asp = 1"],
    "plot(lm(y ~ x), 1{})": ["caption = NULL", "col.sub = 2"],
    "termplot(lm(y ~ x), partial.resid = TRUE{})": ["smooth = panel.smooth", "main = TRUE"],
    "plot(as.dendrogram(cluster){})": ["nodePar = list(lab.cex = 0.5)", "edgePar = list(col = 2)"],
    "plot(cbind(mdeaths, fdeaths){})": ["col.lab = 2", "col.main = 2", "ann = FALSE"],
    "prp(tree{})": ["main = 'a'", "ni = TRUE", "left = FALSE", "leaf.round = 0", "branch.col = 1:2"],
    "print(lattice::xyplot(y ~ x | g{}))": [
        "layout = c(1, NA)", "grid = 'h'", "xlab = list(cex = 2)", "grid = list(h = 2)",
        "smooth = 'lm'", "auto.key = list(text = 'a')",
    ],
}  # fmt: skip


@pytest.mark.parametrize("call", FOLLOWED)
def test_each_argument_changes_the_page(run_r, plots, call):
    run_r(DATA)
    for argument in ("", "", *(f", {x}" for x in FOLLOWED[call])):
        run_r(call.format(argument))
    plain, again, *changed = (pickle.dumps(page.panels) for page in plots.pages)
    assert plain == again
    assert [x for x, page in zip(FOLLOWED[call], changed, strict=True) if page == plain] == []


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("prp(rpart(dist ~ speed, cars), uniform = FALSE)", "uniform"),
        ("dotchart(1:2, offset = 1)", "offset"),
        ("par(xaxt = 'n'); heatmap(diag(2))", "par(xaxt)"),
        ("pie(1:2, log = 'y')", "log"),
        ("lattice::xyplot(1 ~ 1, prepanel = function(...) list())", "prepanel"),
        ("MASS::ldahist(1:4, c(1, 1, 2, 2), type = 'both')", "type"),
        ("boxplot(1:2, color = 2)", "color"),
        ("lattice::levelplot(diag(2), lwd = 2)", "lwd"),
        ("lattice::xyplot(1 ~ 1, par.strip.text = list(cex = 2))", "par.strip.text"),
    ],
)
def test_what_only_adjusts_the_look_gets_a_note(run_r, interpreter, plots, code, name):
    run_r(code)
    assert len(plots.pages) == 1
    assert f"'{name}'" in "".join(interpreter.console.errors)


def test_a_flipped_tree_asks_the_other_question(draw):
    (panel,) = draw("prp(rpart(dist ~ speed, cars, maxdepth = 1), xflip = TRUE)")
    places = {text.label: text.x for text in panel.all(Text)}
    assert places["yes"] < places["speed >= 18"] < places["no"]
    assert places["65"] < places["29"]


def test_a_label_without_colour_or_size_is_drawn(draw):
    (panel,) = draw("plot.new(); text(0.5, 0.5, 'a', col = NA, cex = NA)")
    assert [(text.colour, text.size) for text in panel.all(Text)] == [(0x000000FF, 12)]


def test_each_column_of_a_legend_may_be_as_wide_as_its_words(run_r):
    """R's width, but for the last bit, which lies on a tie at seven digits."""
    width = run_r("""with(mtcars[1:20, ], plot(wt, mpg))
        key <- legend("top", c("a", "bbbb", "c"), ncol = 2, text.width = NA)
        cat(format(key$rect$w, digits = 17))""")
    assert float(width) == pytest.approx(0.80274675000000006, rel=1e-14)


@pytest.mark.parametrize("call", ["hist(1:9", "barplot(1:3", "acf(lh", "dotchart(1:3"])
def test_panel_first_runs_on_the_new_plot(draw, call):
    before, after = draw(f"plot.new(); text(0, 0, 'a'); {call}, panel.first = text(1, 1, 'b'))")
    assert (before.texts(), after.texts()[0]) == (["a"], "b")


def test_one_lag_plot_takes_one_figure(run_r, plots):
    run_r("par(mfrow = c(1, 2)); plot(1); lag.plot(lh)")
    assert len(plots.pages) == 1


def test_a_bare_name_picks_the_imputed_variable(draw):
    panels = draw("library(mice); stripplot(mice(nhanes, 1, maxit = 1, printFlag = FALSE), bmi)")
    assert sum(len(marks.x) for panel in panels for marks in panel.all(Points)) == 16 + 25


@pytest.mark.parametrize(
    "code",
    [
        "theme_bw()$text",
        "theme()[['line']]",
        "element_text(size = 3)$size",
        "geom_point()$geom_params",
        "scale_x_log10()$trans",
        "ggplot()$scales",
        "scales::log10_trans()$inverse",
        "look <- theme_bw(); look$axis.text <- element_blank()",
        "dim(lattice::xyplot(1 ~ 1))",
        "lattice::xyplot(1 ~ 1)[1]",
    ],
)
def test_a_field_that_we_lack_is_refused(run_r, code):
    with pytest.raises(UnsupportedError):
        run_r(f"library(ggplot2); {code}")
