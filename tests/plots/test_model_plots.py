import itertools

import numpy as np
import pytest

from rformula.plots.page import Cells, Points, Polygons, Segments, Text


def values(run_r, code):
    return [float(word) for word in run_r(f"cat(format({code}, digits = 15))").split()]


def test_the_panels_of_a_linear_model(draw, run_r):
    panels = draw("fit <- lm(mpg ~ wt + hp, mtcars); plot(fit)")
    assert [panel.texts()[-1] for panel in panels] == [
        "Residuals vs Fitted", "Q-Q Residuals", "Scale-Location", "Residuals vs Leverage",
    ]  # fmt: skip
    first, last = panels[0].all(Points)[0], panels[3].all(Points)[0]
    assert first.x == pytest.approx(values(run_r, "fitted(fit)"))
    assert first.y == pytest.approx(values(run_r, "resid(fit)"))
    assert last.x == pytest.approx(values(run_r, "hatvalues(fit)"))
    assert set(panels[0].texts()[:3]) == {"Toyota Corolla", "Fiat 128", "Chrysler Imperial"}
    assert panels[0].texts("sub") == ["lm(mpg ~ wt + hp)"]


def test_a_glm_shows_pearson_residuals_against_the_link(draw, run_r):
    (panel,) = draw("fit <- glm(am ~ wt, binomial, mtcars); plot(fit, 1)")
    (marks,) = panel.all(Points)
    assert marks.x == pytest.approx(values(run_r, "predict(fit)"))
    assert marks.y == pytest.approx(values(run_r, "resid(fit, 'pearson')"))


def test_plotcp_marks_one_standard_error_above_the_least(draw, run_r):
    (panel,) = draw("set.seed(1); tree <- rpart(dist ~ speed, cars); plotcp(tree)")
    errors, spreads = (np.array(values(run_r, f"tree$cptable[, {k}]")) for k in (4, 5))
    assert panel.all(Points)[0].y == pytest.approx(errors)
    level = (errors + spreads)[errors.argmin()]
    assert any(np.allclose(line.ends[..., 1], level) for line in panel.all(Segments))


def test_a_tree_is_labelled_as_in_r(draw):
    plain, boxed = draw("""tree <- rpart(Kyphosis ~ ., rpart::kyphosis)
        plot(tree); text(tree, use.n = TRUE); rpart.plot(tree)""")
    assert plain.texts()[:5] == ["Start>=8.5", "Start>=14.5", "Age< 55", "Age>=111", "absent\n29/0"]
    assert {"Start >= 9", "Start >= 15", "Age < 55", "yes", "no"} < set(boxed.texts())


@pytest.mark.parametrize("call", ["prp(tree, extra = 101)", "rpart.plot(tree, type = 4)"])
def test_the_boxes_of_a_large_tree_stay_apart_and_inside(draw, call):
    (panel,) = draw(f"tree <- rpart(medv ~ ., MASS::Boston, cp = 0.001); {call}")
    corners = [shape.outlines[0] for shape in panel.all(Polygons)]
    boxes = [(outline.min(axis=0) + 1e-9, outline.max(axis=0) - 1e-9) for outline in corners]
    assert len(boxes) > 40 and all(low.min() >= 0 and high.max() <= 1 for low, high in boxes)
    assert not any(
        (a < d).all() and (c < b).all() for (a, b), (c, d) in itertools.combinations(boxes, 2)
    )


def test_importance_is_sorted_upwards(draw, run_r):
    (panel,) = draw("set.seed(1); f <- randomForest(mpg ~ ., mtcars, ntree = 9); varImpPlot(f)")
    assert panel.all(Points)[0].x == pytest.approx(values(run_r, "sort(importance(f))"))
    assert panel.texts("xlab") == ["IncNodePurity"]


def test_an_svm_shows_its_regions_and_support_vectors(draw, run_r):
    (panel,) = draw("m <- svm(Species ~ Petal.Width + Petal.Length, iris); plot(m, iris)")
    assert len(np.unique(panel.all(Cells)[0].colours)) == 3
    assert [len(panel.all(Points)[1].x)] == values(run_r, "m$tot.nSV")


def test_corrplot_writes_each_value_in_its_cell(draw):
    (panel,) = draw("corrplot(rbind(c(1, -0.5), c(-0.5, 1)), 'number', 'upper', cl.pos = 'n')")
    cells = [(round(t.x), round(t.y), t.label) for t in panel.all(Text)[:3]]
    assert cells == [(1, 2, "1.00"), (2, 2, "-0.50"), (2, 1, "1.00")]


def test_a_dendrogram_has_its_leaves_in_order(draw):
    (panel,) = draw("plot(hclust(dist(c(a = 1, b = 9, c = 2))))")
    leaves = sorted((text.x, text.label) for text in panel.all(Text) if not text.role)
    assert [label for _, label in leaves] == ["b", "a", "c"]
