import base64
import json
import re
import struct
from pathlib import Path

import nbformat
import pytest

from rformula.interfaces.command_line import main


def chunk(code, options=""):
    return f"```{{r {options}}}\n{code}\n```\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run_document(text, *args, name="a.Rmd", status=0):
        Path(name).write_text(text, encoding="utf-8")
        assert main(["run", name, *args]) == status
        return capsys.readouterr()

    return run_document


@pytest.fixture
def page(run):
    def body(text, name="a.Rmd"):
        run(text, "-o", "a.html", name=name)
        return Path("a.html").read_text(encoding="utf-8").split("<body>")[1]

    return body


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ("", "source warning text message"),
        ("a-label, echo=FALSE", "warning text message"),
        ("eval=1 > 2", "source"),
        ("include=F", ""),
        ("results='hide', warning=FALSE", "source message"),
        ("'x', message=FALSE", "source warning text"),
    ],
)
def test_options_choose_what_is_shown(page, options, shown):
    body = page(chunk("as.integer('a'); message('m')", options))
    assert re.findall('<pre class="(.*?)"', body) == shown.split()


def test_chunks_and_inline_code_run_in_order(page):
    body = page(
        "---\ntitle: Run `r params$n`\nparams:\n  n: !r 1 + 1\n---\n"
        + chunk("knitr::opts_chunk$set(echo = FALSE); x <- 2/3", "include=FALSE")
        + "**`r x`** and `r c(123456.789, NA)`\n"
        + chunk("x <- 5; x")
    )
    assert "<h1>Run 2</h1>" in body
    assert "<strong>0.6666667</strong> and 1.2345679 × 10⁵, NA" in body
    assert "## [1] 5" in body
    assert "source" not in body


def test_quarto_options(page):
    text = "---\nexecute:\n  echo: false\n---\n" + chunk("#| output: false\n7") + chunk("8")
    assert re.findall("<code>(.*?)</code>", page(text, "a.qmd")) == ["[1] 8"]


def test_what_the_code_gives_stays_text(page):
    code = 'x <- "<script>"; cat(x); message(x); warning(x); knitr::kable(data.frame(x)); stop(x)'
    body = page(chunk(code, "error=TRUE") + "`r x`\n" + chunk("cat('#', x)", "results='asis'"))
    assert "<script" not in body
    assert '<td style="text-align:left">&lt;script&gt;</td>' in body
    assert "<h1>&lt;script&gt;</h1>" in body


def test_plots_and_images_are_inside_the_page(page):
    options = "fig.width=4, fig.height=3, dpi=50, fig.cap='\"<a>'"
    drawing = chunk(
        "plot(1:3)\nabline(h = 2)\npng('own.png', 90, 200); plot.new(); dev.off()", options
    )
    body = page(drawing.replace("90", "300") + "![](own.png)")
    images = [base64.b64decode(x) for x in re.findall('src="data:image/png;base64,(.*?)"', body)]
    assert [struct.unpack(">II", image[16:24]) for image in images] == [(200, 150), (300, 200)]
    assert body.index("abline") < body.index("<figure>")
    assert "<figcaption>&quot;&lt;a&gt;</figcaption>" in body


def test_a_failure_names_its_line_and_keeps_the_old_page(run):
    Path("a.html").write_text("old")
    done = run("Text\n" + chunk("1\nlog('a')"), "-o", "a.html", status=1)
    assert "a.Rmd:4: log('a')" in done.err
    assert Path("a.html").read_text() == "old"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (chunk("system('ls')", "error=TRUE"), "does not run shell commands"),
        (chunk("", "child='b.Rmd'"), "chunk option 'child'"),
        (chunk("1", "eval=1:2"), "only TRUE or FALSE"),
        (chunk("1", "fig.width=1e6"), "each side of a figure"),
        ("```{python}\n1\n```\n", "does not run python chunks"),
        ("---\na: [\n---\n", "invalid YAML"),
    ],
)
def test_refusals(run, text, message):
    assert message in run(text, status=1).err


def test_a_document_runs_in_its_own_folder(run):
    Path("work").mkdir()
    Path("work/n.txt").write_text("here\n")
    assert run(chunk("readLines('n.txt')"), name="work/a.Rmd").out == '[1] "here"\n'


def test_an_r_notebook_becomes_a_python_notebook(run):
    cells = [
        {"cell_type": "markdown", "source": ["# Title"]},
        {"cell_type": "code", "source": ["x <- 2\n", "x * 3"]},
    ]
    text = json.dumps({"metadata": {"kernelspec": {"language": "R"}}, "cells": cells})
    assert run(text, name="a.ipynb").out == "[1] 6\n"
    assert "itself" in run(text, "-o", "a.ipynb", name="a.ipynb", status=1).err
    assert "not a Jupyter notebook" in run("[", name="a.ipynb", status=1).err
    run(text, "-o", "b.ipynb", name="a.ipynb")
    written = nbformat.read("b.ipynb", 4)
    nbformat.validate(written)
    sources = [cell.source for cell in written.cells]
    assert sources == ["%load_ext rformula", "# Title", "%%R\nx <- 2\nx * 3"]
    assert written.cells[2].outputs[0].text == "[1] 6\n"
