import json
from pathlib import Path

import pytest

from rformula.interfaces.command_line import main

CASES = Path(__file__).parent.parent / "conformance" / "cases"


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """The line, kind and name of each finding, and whether it stops the run."""
    monkeypatch.chdir(tmp_path)

    def run(text, name="a.R"):
        Path(name).write_text(text, encoding="utf-8")
        status = main(["check", "--json", name])
        report = json.loads(capsys.readouterr().out)
        assert status == (not report["ok"]) == any(x["stops"] for x in report["findings"])
        return [(x["line"], x["kind"], x["name"], x["stops"]) for x in report["findings"]]

    return run


@pytest.mark.parametrize(
    ("code", "kind", "name"),
    [
        ("tree <- tree(y ~ x)", "function", "tree"),
        ("f <- function(x) { lacking(x) }", "function", "lacking"),
        ("f <- function(lacking) 1; lacking(2)", "function", "lacking"),
        ("x %>% lacking", "function", "lacking"),
        ("sapply(x, lacking)", "function", "lacking"),
        ("lacking(x)[1] <- 2", "function", "lacking<-"),
        ("stats::lacking(1)", "function", "lacking"),
        ("system('ls')", "function", "system"),
        ("setClass('A')", "function", "setClass"),
        ("kernlab::ksvm(y ~ x)", "package", "kernlab"),
        ("sd(x, narm = TRUE)", "argument", "narm"),
        ("foreach(i = 1:2, .final = sum)", "argument", ".final"),
        ("randomForest(y ~ x, weights = w)", "argument", "weights"),
        ("m <- factor(x); droplevels(m, strange = 1)", "argument", "strange"),
        ("data(no_such_set)", "dataset", "no_such_set"),
        ("setwd('C:/Users/me')", "machine", "C:/Users/me"),
        ("read.csv(file.choose())", "machine", "file.choose"),
        ("f <- 'gone.csv'; read.csv(f)", "machine", "gone.csv"),
        ("write.csv(x, 'D:/out/a.csv')", "machine", "D:/out/a.csv"),
        ("x <- )", "syntax", ""),
    ],
)
def test_finds_what_would_stop_the_run(check, code, kind, name):
    assert check(f"1\n{code}\n") == [(2, kind, name, True)]


@pytest.mark.parametrize(
    "code",
    [
        "g <- function(f) f(1); h <- g(sum); h(2); own(1); own <- function(x) x",
        "sd(x, na = TRUE); c(any = 1); seq(0, 1, length = 3)",
        "predict(m, newdata = d, interval = 'confidence')",
        "sd <- function(x, odd) 1; sd(1, odd = 2)",
        "median.own <- function(x, odd) 1; median(x, odd = 2)",
        "quote(lacking(x)); y ~ lacking(x); if (FALSE) lacking()",
        "safely <- function(e) try(e); safely(lacking()); try(read.csv('gone.csv'))",
        "write.csv(x, 'made.csv'); read.csv('made.csv')",
        "if (file.exists('maybe.rds')) readRDS('maybe.rds')",
        "read.csv(text = 'a,b'); read.csv('https://example.org/a.csv')",
        "library(tidyverse); d %>% mutate('{a}' := 1) %>% filter(x > 1, .by = g)",
        "`(`(); `function`(); `%>%`(); `<-`(); lapply(); library()",
    ],
)
def test_is_silent_on_code_that_can_run(check, code):
    assert check(code) == []


def test_is_silent_on_the_conformance_cases(capsys):
    main(["check", "--json", str(CASES)])
    findings = json.loads(capsys.readouterr().out)["findings"]
    assert [x for x in findings if not x["name"].startswith("data/")] == []


def test_an_unused_package_is_only_a_note(check):
    assert check("p <- c('stats', 'gbm')\nlapply(p, library, character.only = TRUE)") == [
        (2, "package", "gbm", False)
    ]


def test_follows_sourced_files_and_runs_nothing(check):
    Path("own.R").write_text("own <- function() 1\nsource('a.R')\nlacking()")
    assert check("source('own.R'); own(); writeLines('x', 'made')") == [
        (3, "function", "lacking", True)
    ]
    assert not Path("made").exists()


def test_gives_the_lines_of_a_document(check):
    text = "`r one()`\n```{r, eval=FALSE}\ntwo()\n```\n```{r}\n)\n```\n```{r}\n#| echo: false\nthree()\n```\n"
    assert [found[:3] for found in check(text, "a.Rmd")] == [
        (1, "function", "one"), (6, "syntax", ""), (10, "function", "three"),
    ]  # fmt: skip


def test_reports_a_folder_with_alternatives_and_a_verdict(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.R").write_text("library(kernlab)\nksvm(y ~ x)\n")
    Path("python.ipynb").write_text('{"metadata": {"kernelspec": {"language": "python"}}}')
    assert main(["check", "."]) == 1
    assert capsys.readouterr().out.splitlines() == [
        "a.R:1: note: the package 'kernlab' is not supported; the nearest is e1071",
        "a.R:2: error: there is no function ksvm(), which may be from kernlab; the nearest is svm()",
        "Checked 1 file: 1 problem would stop the run (1 note).",
    ]
    assert main(["check", "gone.R"]) == 1
