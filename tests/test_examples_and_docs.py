"""Every example runs, and so do the Python and R snippets of each page of the docs, in order."""

import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def snippets(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language):
    chosen = [page for page in PAGES if snippets(page, language)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


@pytest.mark.parametrize(
    "example", sorted((ROOT / "examples").glob("*.R")), ids=lambda path: path.name
)
def test_r_example(example, run_r):
    assert run_r(example.read_text(encoding="utf-8")).strip()


@pytest.mark.parametrize(
    "example", sorted((ROOT / "examples").glob("*.py")), ids=lambda path: path.name
)
def test_python_example(example, capsys):
    runpy.run_path(str(example))
    assert capsys.readouterr().out.strip()


@pages_with("python")
def test_python_snippets(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = tmp_path / "snippets.py"
    script.write_text("\n".join(snippets(page, "python")), encoding="utf-8")
    assert "rf" in runpy.run_path(str(script))


@pages_with("r")
def test_r_snippets(page, run_r, interpreter):
    run_r("\n".join(snippets(page, "r")))
    assert interpreter.console.warnings == []
