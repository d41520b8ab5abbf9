"""An argument that changes R's picture changes ours, or is named in a note."""

import pickle

import pytest

from rformula.plots.page import Text

DATA = """x <- mtcars$wt; y <- mtcars$mpg; g <- factor(mtcars$cyl); h <- factor(mtcars$am)
    tree <- rpart(dist ~ speed, cars); cluster <- hclust(dist(x[1:5]))"""
FOLLOWED = {
    "boxplot(y ~ g{})": ["medpch = 3", "outlty = 1", "gap.axis = 90"],
    "barplot(1:3{})": ["lwd = 3", "line = 1"],
    "hist(y{})": ["lwd = 3"],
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
        "layout = c(1, NA)", "grid = 'h'", "xlab = list(cex = 2)",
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
