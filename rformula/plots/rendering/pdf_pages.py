"""A PDF writer whose memory does not grow with the pages."""

from typing import Any

from matplotlib.backends.backend_pdf import PdfFile, PdfPages


class _ForgetfulFile(PdfFile):
    """matplotlib holds every bitmap until the file closes. This one writes each just once."""

    _images: dict[Any, tuple[Any, Any, Any]]

    def writeImages(self) -> None:
        known = self._images
        self._images = {key: entry for key, entry in known.items() if entry[0] is not None}
        super().writeImages()  # type: ignore[no-untyped-call]
        self._images = {name.name: (None, name, place) for _, name, place in known.values()}


class PageWriter(PdfPages):
    def __init__(self, stream: Any, metadata: dict[str, str]) -> None:
        super().__init__(stream)
        self._file: Any = _ForgetfulFile(stream, metadata=metadata)  # type: ignore[no-untyped-call]

    def release_images(self) -> None:
        self._file.endStream()
        self._file.writeImages()
