import base64
import io
import subprocess
import sys

import pytest
from PIL import Image

import rformula as rf
from rformula.interfaces.plot_window import PromptPlots
from rformula.plots.devices import Devices

SCRIPT = "set.seed(1); stripchart(1:5, 'jitter'); print(hist(1:9)$counts); par('usr'); runif(1)"
RUN = (
    "import sys; from rformula.interfaces.command_line import main; main(sys.argv[1:]);"
    "print(*sorted({'matplotlib', 'matplotlib.pyplot'} & set(sys.modules)))"
)


def test_where_plots_go_changes_nothing_that_is_printed(tmp_path):
    def run(*flags):
        (folder := tmp_path / str(len(flags))).mkdir()
        command = [sys.executable, "-c", RUN, "-e", SCRIPT + "; stop()", *flags]
        output = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
        return output.splitlines(), sorted(path.name for path in folder.rglob("*.*"))

    (*printed, imported), files = run()
    assert (len(printed), imported, files) == (3, "matplotlib", ["Rplots.pdf"])
    assert run("--plots", "out") == ([*printed, imported], ["Rplot001.png", "Rplot002.png"])
    assert run("--no-plots") == ([*printed, ""], [])


def test_a_session_keeps_figures_and_follows_the_open_page():
    import matplotlib

    settings, session = dict(matplotlib.rcParams), rf.Session(files=False)
    session.run("plot(c(1, 10, 100), log = 'y', main = 'Title', ylab = 'Up')")
    (axes,) = session.figures[0].axes
    assert (axes.get_title(), axes.get_xlabel(), axes.get_ylabel()) == ("Title", "Index", "Up")
    assert (axes.get_yscale(), axes.get_xlim()) == ("log", pytest.approx((0.92, 3.08)))
    assert axes.collections[0].get_offsets()[:, 1].tolist() == pytest.approx([1, 10, 100])
    session.run("lines(1:3); hist(1:3)")
    assert [len(figure.axes[0].lines) for figure in session.figures] == [1, 0]
    assert dict(matplotlib.rcParams) == settings


def test_a_fit_plots_itself_without_disturbing_the_session():
    session = rf.Session()
    session.run("plot(1)")
    assert len(session.evaluate("lm(mpg ~ wt, mtcars)").plot().axes) == 4
    assert (
        session.evaluate("rpart(mpg ~ wt, mtcars)").plot(main="Tree").axes[0].get_title() == "Tree"
    )
    session.run("lines(1:2)")
    assert [len(figure.axes[0].lines) for figure in session.figures] == [1]


def test_a_notebook_shows_plots_among_the_text():
    nbformat, nbclient = pytest.importorskip("nbformat"), pytest.importorskip("nbclient")
    cell = "%%R -w 4 -h 3 -u in -r 50\ncat(1); plot(1); cat(2); abline(h = 1, col = 'red'); plot(2)"
    cells = map(nbformat.v4.new_code_cell, ["%load_ext rformula", cell])
    notebook = nbclient.NotebookClient(nbformat.v4.new_notebook(cells=list(cells))).execute()
    outputs = notebook.cells[1].outputs
    assert [output.get("text") for output in outputs] == ["1", None, "2", None]
    image = Image.open(io.BytesIO(base64.b64decode(outputs[1].data["image/png"])))
    assert image.size == (200, 150)
    assert any(red > green + 50 for _, (red, green, *_) in image.getcolors())


def test_the_prompt_without_a_screen_names_a_new_file(interpreter, tmp_path):
    (tmp_path / "Rplot001.png").write_text("mine")
    interpreter.state(Devices).send_to(plots := PromptPlots(interpreter))
    plots.has_screen = False
    for entry in ("plot(1)", "x <- 1", "abline(h = 1)"):
        interpreter.run(entry)
        plots.refresh()
    path = tmp_path / "Rplot002.png"
    assert interpreter.console.errors == [
        f"{verb} the plot in {path}\n" for verb in ("Wrote", "Updated")
    ]
    assert (Image.open(path).size, (tmp_path / "Rplot001.png").read_text()) == ((700, 700), "mine")
