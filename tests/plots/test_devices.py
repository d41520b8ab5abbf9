import gc
import io
import re

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from rformula.plots.destinations import picture
from rformula.plots.devices import current_device
from rformula.plots.page import Page
from rformula.values import RError


def pixels(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGB"), int)


@pytest.mark.parametrize("kind", ["png", "jpeg", "tiff", "bmp"])
def test_a_bitmap_has_its_size_and_paint(run_r, tmp_path, kind):
    run_r(f"""{kind}("a", 301, 203); par(mar = rep(0, 4)); plot.new()
        rect(-1, -1, 0.5, 2, col = "red"); dev.off()""")
    assert Image.open(tmp_path / "a").format == kind.upper()
    image = pixels((tmp_path / "a").read_bytes())
    assert image.shape == (203, 301, 3)
    assert image[100, [50, 250]].ravel() == pytest.approx([255, 0, 0, 255, 255, 255], abs=3)


def test_a_pdf_replaces_the_old_file_only_when_it_is_complete(run_r, tmp_path):
    (tmp_path / "a.pdf").write_text("old")
    run_r("pdf('a.pdf'); plot(1); plot(1:30000); plot(3)")
    assert (tmp_path / "a.pdf").read_text() == "old"
    run_r("dev.off()")
    assert re.search(rb"/Count 3\b", (tmp_path / "a.pdf").read_bytes())
    assert [path.name for path in tmp_path.iterdir()] == ["a.pdf"]


def test_written_pages_are_let_go(run_r):
    def alive():
        gc.collect()
        return sum(isinstance(item, Figure | Page) for item in gc.get_objects())

    run_r("pdf('a.pdf'); for (i in 1:2) plot(1:3)")
    before = alive()
    run_r("for (i in 1:8) plot(1:3)")
    assert alive() == before


def test_markup_in_a_label_stays_text(run_r, plots):
    label = r"$a^$ <b> & \frac"
    run_r(f"plot(1, main = r'({label})', pch = '$')")
    content = picture(plots.pages[0], "svg").decode()
    assert "<b>" not in content and r"$a^$ &lt;b&gt; &amp; \frac" in content


def test_a_ready_made_figure_is_a_page_of_its_own(run_r, interpreter, plots):
    run_r("plot(1)")
    current_device(interpreter).show(lambda width, height: Figure((width, height), label="mine"))
    with pytest.raises(RError, match="has not been called yet"):
        run_r("lines(1)")
    assert [figure.get_label() for figure in plots.figures()] == ["", "mine"]


@pytest.mark.parametrize("colour", ["1:2", "'#00000060'"])
def test_a_crowded_plot_looks_as_if_every_mark_were_painted(run_r, plots, monkeypatch, colour):
    run_r(f"set.seed(1); plot(rnorm(25000), rnorm(25000), pch = 16, col = {colour})")
    thinned = pixels(picture(plots.pages[0], dpi=40))
    monkeypatch.setattr("rformula.plots.rendering.marks.MOST_VECTOR_MARKS", 10**9)
    assert np.abs(thinned - pixels(picture(plots.pages[0], dpi=40))).mean() < 1


def test_text_smaller_than_a_pixel_is_an_r_error(run_r):
    with pytest.raises(RError, match="too small or too large") as caught:
        run_r("png('a.png', res = 1); plot(1); dev.off()")
    assert caught.value.catchable
