"""Plots in a notebook, each shown at its place among the printed text."""

import sys
from typing import Any

from IPython.display import Image, display

from rformula.interfaces.session import PythonConsole
from rformula.plots.destinations import Kept, picture
from rformula.plots.page import Page


class InlinePlots(Kept):
    """A page appears once text follows it, and is brought up to date when it is finished."""

    def __init__(self, dpi: float) -> None:
        super().__init__()
        self.dpi = dpi
        self._shown: tuple[Any, int] | None = None

    def show_open_page(self) -> None:
        if self._open is not None and self._shown is None:
            sys.stdout.flush()
            self._shown = display(self._image(self._open), display_id=True), self._open.revision

    def finish(self, page: Page) -> None:
        shown, self._shown = self._shown, None
        super().finish(page)
        if shown is None:
            sys.stdout.flush()
            display(self._image(page))
        elif shown[1] != page.revision:
            shown[0].update(self._image(page))

    def _image(self, page: Page) -> Any:
        return Image(picture(page, dpi=self.dpi), format="png")


class NotebookConsole(PythonConsole):
    plots: InlinePlots | None = None

    def write(self, text: str) -> None:
        if self.plots is not None:
            self.plots.show_open_page()
        super().write(text)
