"""Filling lines as R's deparser does: a line may end only at certain points, once it is full."""

from collections.abc import Iterator
from contextlib import contextmanager


class LineWriter:
    def __init__(self, cutoff: int) -> None:
        self.cutoff = cutoff
        self.lines: list[str] = []
        self.line = ""
        self.indent = 0

    def write(self, text: str) -> None:
        if not self.line:
            self.line = "    " * min(self.indent, 4) + "  " * max(self.indent - 4, 0)
        self.line += text

    def newline(self) -> None:
        self.lines.append(self.line)
        self.line = ""

    @property
    def is_full(self) -> bool:
        return (
            len(self.line if self.line.isascii() else self.line.encode(errors="replace"))
            > self.cutoff
        )

    def wrap(self, base_indent: int) -> None:
        """End a full line, and go on one level deeper than ``base_indent``."""
        if self.is_full:
            self.indent = base_indent + 1
            self.newline()

    @contextmanager
    def indented(self, levels: int = 1) -> Iterator[int]:
        """Gives the indent inside, and restores the one outside afterwards."""
        outer = self.indent
        self.indent += levels
        yield self.indent
        self.indent = outer
