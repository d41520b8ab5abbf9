"""Where a device sends its finished pages. The base class discards them."""

import gc
import io
import itertools
import os
import re
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rformula.files.locations import system_name
from rformula.files.storage import write_bytes, write_stream
from rformula.plots.page import Page
from rformula.values import RError, UnsupportedError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PAGE_NUMBER = re.compile(r"%%|%[#0 +-]*\d{0,2}\.?\d{0,2}[diouxX]")
_VECTOR_FORMATS = ("pdf", "svg", "ps")
_PAGES_PER_COLLECTION = 25
_pages_written = itertools.count(1)
_RASTER_DPI = 200  # of dense layers inside a vector file
_EMPTY_PAGE_INCHES = 7


class Destination:
    draws = False
    """Whether anyone will look at the pages, so that a ready-made figure is worth making."""

    def begin(self, page: Page) -> None:
        """A page was started."""

    def finish(self, page: Page) -> None:
        """Nothing more will be drawn on the page."""

    def close(self) -> None:
        """The device was closed."""


class Kept(Destination):
    """Holds the pages, and makes figures of them when asked."""

    draws = True

    def __init__(self) -> None:
        self.pages: list[Page] = []
        """Those that `figures` has not taken yet. The last may still be open."""
        self._figures: list[Figure] = []
        self._open: Page | None = None
        self._draft: tuple[Page, int, Figure] | None = None

    def begin(self, page: Page) -> None:
        self.pages.append(page)
        self._open = page

    def finish(self, page: Page) -> None:
        self._open = None

    def figures(self) -> list["Figure"]:
        """The same list each time. The figure of a page that has changed since is replaced."""
        for page in self.pages:
            if self._draft and self._draft[0] is page:
                if self._draft[1] == page.revision:
                    continue
                self._figures[:] = [x for x in self._figures if x is not self._draft[2]]
            self._figures.append(page.figure())
            self._draft = page, page.revision, self._figures[-1]
        self.pages = [page for page in self.pages if page is self._open]
        return self._figures


def picture(page: Page, kind: str = "png", dpi: float = 100, **options: Any) -> bytes:
    """The content of a file that holds one page."""
    stream = io.BytesIO()
    _save(page, stream, kind, dpi, **options)
    return stream.getvalue()


def _save(page: Page, target: Any, kind: str, dpi: float, **options: Any) -> None:
    from rformula.plots.rendering import save

    dpi = _RASTER_DPI if kind in _VECTOR_FORMATS else dpi
    save(page.figure(dpi), target, kind, dpi, **options)
    # A figure refers to itself, and lives long enough to escape Python's frequent collections.
    if next(_pages_written) % _PAGES_PER_COLLECTION == 0:
        gc.collect()


def numbered(template: str, number: int) -> str:
    """A file name with the page's number in place of a format such as ``%03d``."""
    formats = [found for found in _PAGE_NUMBER.findall(template) if found != "%%"]
    if len(formats) > 1 or "%" in _PAGE_NUMBER.sub("", template):
        raise RError(f"invalid 'filename' argument '{template}'")
    return template % ((number,) if formats else ())


def is_writable(path: Path) -> bool:
    if path.exists():
        return not path.is_dir() and os.access(path, os.W_OK)
    return path.parent.is_dir() and os.access(path.parent, os.W_OK)


class PageFiles(Destination):
    """A file for each page, named by `numbered`, in ``folder`` unless the name is absolute."""

    draws = True

    def __init__(self, folder: Path, template: str, kind: str, dpi: float, **options: Any) -> None:
        self.folder, self.template = folder, template
        self.kind, self.dpi, self.options = kind, dpi, options
        self.count = 0
        numbered(template, 1)

    def _path(self, name: str) -> Path:
        return self.folder / os.path.expanduser(system_name(name))

    def begin(self, page: Page) -> None:
        if not is_writable(self._path(name := numbered(self.template, self.count + 1))):
            raise RError(f"could not open file '{name}'")
        if self.kind == "ps" and self.count and name == numbered(self.template, self.count):
            hint = "Put %d in the file's name, or use pdf()."
            raise UnsupportedError("rformula's PostScript files hold one page", hint=hint)
        self.count += 1

    def finish(self, page: Page) -> None:
        name = numbered(self.template, self.count)
        write_bytes(self._path(name), name, picture(page, self.kind, self.dpi, **self.options))


class PdfDocument(Destination):
    """One file of many pages. They go to a temporary file until the device closes."""

    draws = True

    def __init__(self, path: Path, name: str, title: str = "R Graphics Output") -> None:
        if not is_writable(path):
            raise RError(f"cannot open file '{name}'")
        self.path, self.name, self.title = path, name, title
        self.draft = tempfile.TemporaryFile()  # noqa: SIM115
        self.writer: Any = None

    def finish(self, page: Page) -> None:
        from rformula.plots.rendering.pdf_pages import PageWriter

        self.writer = self.writer or PageWriter(self.draft, metadata={"Title": self.title})
        _save(page, self.writer, "pdf", _RASTER_DPI)
        self.writer.release_images()

    def close(self) -> None:
        with self.draft:
            if self.writer is None and self.path.exists():
                return  # an empty page is not worth what the file holds
            if self.writer is None:
                self.finish(Page(_EMPTY_PAGE_INCHES, _EMPTY_PAGE_INCHES))
            self.writer.close()
            self.draft.seek(0)
            write_stream(self.path, self.name, self.draft)
