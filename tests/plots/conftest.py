import pytest

from rformula.plots.page import Text


class Drawn:
    """The shapes of one panel."""

    def __init__(self, panel):
        self.panel = panel
        self.limits = panel.limits

    def all(self, kind):
        return list(self.panel.all(kind))

    def texts(self, role=""):
        return [text.label for text in self.all(Text) if text.role == role]


@pytest.fixture
def draw(run_r, plots):
    """Run R text and return the panels of every page so far."""

    def run(text):
        run_r(text)
        return [Drawn(panel) for page in plots.pages for panel in page.panels]

    return run
