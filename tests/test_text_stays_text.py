"""Names and levels that look like markup or code are only ever shown."""

import pytest

from rformula.values import Character

AWKWARD = [
    'say "hi", it\'s',
    "back`tick\\",
    "</script><script>alert(1)</script>",
    r"$5 to $\notacommand{",
    "two\nlines",
    "__import__('os').mkdir('ran')",
    "{0} %s {x}",
]


@pytest.fixture(params=AWKWARD)
def text(request, interpreter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    interpreter.global_env.set("text", Character.of([request.param]))
    interpreter.run("""
        d <- data.frame(y = c(1, 3, 2, 5, 4, 7), x = 1:6, g = factor(c("a", text), c("a", text)))
        named <- setNames(d, c("y", text, "g"))
    """)
    yield request.param
    assert not (tmp_path / "ran").exists()


def test_formulas(interpreter, text):
    interpreter.run("""
        fit <- lm(y ~ .^2, named)
        stopifnot(identical(unname(coef(fit)), unname(coef(lm(y ~ .^2, d)))),
                  names(coef(fit))[3] == paste0("g", text),
                  all.equal(predict(fit, named), fitted(fit)),
                  text %in% all.vars(str2lang(deparse1(formula(fit)))))
        step(fit, trace = 0)
    """)


def test_csv(interpreter, text):
    interpreter.run("""
        write.csv(named, "a.csv", row.names = FALSE)
        readr::write_csv(named, "b.csv")
        for (back in list(read.csv("a.csv", check.names = FALSE), readr::read_csv("b.csv")))
            stopifnot(names(back)[2] == text, back$g[2] == text, nrow(back) == 6)
    """)


def test_plots(interpreter, text, tmp_path):
    interpreter.run("""
        svg("base.svg"); boxplot(y ~ g, d, main = text); legend("top", legend = text); dev.off()
        library(ggplot2)
        ggsave("gg.svg", ggplot(named, aes(.data[[text]], y, colour = g)) + geom_point())
    """)
    for name in ("base.svg", "gg.svg"):
        from xml.etree import ElementTree

        tags = {node.tag.rpartition("}")[2] for node in ElementTree.parse(tmp_path / name).iter()}
        assert "path" in tags
        assert "script" not in tags


def test_html(interpreter, text, tmp_path):
    pytest.importorskip("plotly")
    interpreter.run("""
        chart <- plotly::plot_ly(d, x = ~x, y = ~y, color = ~g, type = "scatter", mode = "markers")
        htmlwidgets::saveWidget(plotly::layout(chart, title = text), "chart.html")
    """)
    assert "<script>alert" not in (tmp_path / "chart.html").read_text(encoding="utf-8")
