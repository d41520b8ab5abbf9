"""R's connections: files, text in memory and the console, behind one way to read and write."""

import codecs
from collections.abc import Callable
from pathlib import Path

from rformula.files.drafts import Drafts
from rformula.files.storage import USUAL_LEVEL, codec_name, decode, encode, read_bytes, write_bytes
from rformula.values import RError, UnsupportedError


class Connection:
    """An open connection remembers how far it was read; a closed one starts again each time."""

    def __init__(self, kind: str, description: str, mode: str = "") -> None:
        self.kind = kind
        self.description = description
        self.mode = mode
        """As R's ``open`` argument; "" while it is not open."""
        self.skips_nul = False
        self._text: str | None = None
        self._position = 0

    @property
    def can_read(self) -> bool:
        return not self.mode or self.mode[0] == "r" or "+" in self.mode

    @property
    def can_write(self) -> bool:
        return not self.mode or self.mode[0] != "r" or "+" in self.mode

    def open(self, mode: str) -> None:
        self.mode, self._text, self._position = mode, None, 0

    def close(self) -> None:
        self.mode, self._text = "", None

    def unread(self) -> tuple[str, int]:
        """The whole text and the place where reading goes on. Report progress to `advance`."""
        if not self.can_read:
            raise RError("cannot read from connection")
        if not self.mode:
            return self._load(), 0
        if self._text is None:
            self._text = self._load()
        return self._text, self._position

    def advance(self, position: int) -> None:
        self._position = position

    def write(self, text: str, *, append: bool = False) -> None:
        if not self.can_write:
            raise RError("cannot write to this connection")
        self._store(text, append)

    def _load(self) -> str:
        raise RError("cannot read from connection")

    def _store(self, text: str, append: bool) -> None:
        raise RError("cannot write to this connection")


class InputConnection(Connection):
    def __init__(self, kind: str, description: str, load: Callable[[], str]) -> None:
        super().__init__(kind, description, "r")
        self._source = load

    def _load(self) -> str:
        return self._source()


class OutputConnection(Connection):
    def __init__(self, kind: str, description: str, write: Callable[[str], object]) -> None:
        super().__init__(kind, description, "w")
        self._target = write

    def _store(self, text: str, append: bool) -> None:
        self._target(text)


class TextOutput(Connection):
    """Collects lines, and shows the complete ones to ``publish`` after each write."""

    def __init__(self, description: str, publish: Callable[[list[str]], object]) -> None:
        super().__init__("textConnection", description, "w")
        self.lines: list[str] = []
        self.partial = ""
        self._publish = publish

    def _store(self, text: str, append: bool) -> None:
        *complete, self.partial = (self.partial + text).split("\n")
        self.lines += complete
        self._publish(self.lines)

    def close(self) -> None:
        if self.partial:
            self._store("\n", True)


class FileConnection(Connection):
    """Opened to write, it leaves the old file in place for as long as `Drafts` can."""

    def __init__(
        self,
        drafts: Drafts,
        path: Path,
        name: str,
        encoding: str = "",
        compression: str | None = None,
    ) -> None:
        kinds = {None: "file", "gzip": "gzfile", "bz2": "bzfile", "lzma": "xzfile"}
        super().__init__(kinds[compression], name)
        self.drafts = drafts
        self.path = path
        self.encoding = encoding
        self.compression = compression
        self.level = USUAL_LEVEL
        self._is_untouched = False

    def set_level(self, level: int) -> None:
        """How hard to compress."""
        if not 0 <= level <= 9:
            raise RError("'compress' must be one of 0 ... 9")
        self.level = level

    def open(self, mode: str) -> None:
        super().open(mode)
        self._is_untouched = mode[0] == "w"
        if mode[0] != "r":
            write_bytes(self.path, self.description, b"", append=True)
        elif not self.path.is_file():
            self.read_bytes()
        if self._is_untouched:
            self.drafts.begin(self.path, self.description)

    def close(self) -> None:
        if self._is_untouched:
            self.write_bytes(b"")
            self._is_untouched = False
        self.drafts.finish(self.path)
        super().close()

    def read_bytes(self) -> bytes:
        place = self.drafts.place_of(self.path)
        return b"" if self._is_untouched else read_bytes(place, self.description)

    def read_object(self) -> bytes:
        """The bytes of a saved object. Where it ends is not known, so no other can follow."""
        if self.mode and self._position:
            raise UnsupportedError("rformula reads one saved object from a connection")
        data = self.read_bytes()
        self.advance(len(data))
        return data

    def write_bytes(self, data: bytes, *, append: bool = False) -> None:
        if not self.can_write:
            raise RError("cannot write to this connection")
        append = self._appends(append)
        write_bytes(
            self.drafts.place_of(self.path),
            self.description,
            data,
            append=append,
            compression=self.compression,
            level=self.level,
        )
        self._is_untouched, self._text = self._is_untouched and not data, None

    def _appends(self, asked: bool) -> bool:
        return not self._is_untouched if self.mode else asked

    def _load(self) -> str:
        return decode(self.read_bytes(), self.encoding, self.description, skip_nul=self.skips_nul)

    def _store(self, text: str, append: bool) -> None:
        data = encode(text, self.encoding)
        if self._appends(append) and codec_name(self.encoding) == "utf-16":
            data = data.removeprefix(codecs.BOM_UTF16)
        self.write_bytes(data, append=append)


def split_lines(text: str, start: int = 0, count: int = -1) -> tuple[list[str], int]:
    """Up to ``count`` lines from ``start`` (all if it is negative), and where they end."""
    end = len(text) if count < 0 else skip_lines(text, start, count)
    return (text[start:end].removesuffix("\n").split("\n") if end > start else []), end


def skip_lines(text: str, start: int, count: int) -> int:
    while count > 0 and start < len(text):
        start, count = text.find("\n", start) + 1 or len(text), count - 1
    return start
