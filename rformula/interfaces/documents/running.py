"""Running a document's chunks in order, and collecting what each shows."""

import contextlib
import dataclasses
import html
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from rformula.interfaces.documents.options import ChunkOptions, unread_options
from rformula.interfaces.documents.reading import Chunk, Code, Document, Prose, yaml_expression
from rformula.packages.knitr.options import ChunkDefaults
from rformula.plots.destinations import Kept, picture
from rformula.plots.devices import Device, Devices
from rformula.plots.page import Page
from rformula.runtime.conditions import Notice, error_text
from rformula.runtime.console import Console
from rformula.runtime.interpreter import Interpreter
from rformula.values import NULL, Double, RError, RValue, UnsupportedError, as_character

Kind = Literal["source", "text", "markdown", "message", "warning", "error", "plot"]
_HEADING_FIELDS = ("title", "subtitle", "author", "date")


@dataclasses.dataclass
class Piece:
    kind: Kind
    text: str = ""
    page: Page | None = None
    image: bytes = b""


class RanChunk(NamedTuple):
    chunk: Chunk
    options: ChunkOptions
    pieces: list[Piece]


class Report(NamedTuple):
    heading: dict[str, str]
    """The title, author and so on, as Markdown."""
    parts: list[str | RanChunk]
    """Prose is Markdown with its inline code filled in."""
    parameters: RValue | None


class _Recorder(Console, Kept):
    """A chunk's console and its plots' destination, so that the two stay in order."""

    def __init__(self, options: ChunkOptions, terminal: Console | None) -> None:
        Kept.__init__(self)
        self.options, self.terminal = options, terminal
        self.pieces: list[Piece] = []

    def add(self, kind: Kind, text: str) -> None:
        options = self.options
        hidden = {
            "source": not options.echo,
            "text": options.results == "hide",
            "markdown": options.results == "hide",
            "message": not options.message,
            "warning": not options.warning,
        }
        if not text or not options.include or hidden.get(kind):
            return
        if self.terminal is None:
            self.pieces.append(Piece(kind, text))
        elif kind in ("text", "markdown"):
            self.terminal.write(text)
        elif kind != "source":
            self.terminal.write_error(text)

    def write(self, text: str) -> None:
        self.add("markdown" if self.options.results == "asis" else "text", text)

    def write_error(self, text: str) -> None:
        self.add("message", text)

    def show_warnings(self, notices: Sequence[Notice]) -> None:
        for notice in notices:
            self.add("warning", f"Warning: {notice}\n")

    def begin(self, page: Page) -> None:
        super().begin(page)
        if self.options.include and self.options.shows_plots:
            self.pieces.append(Piece("plot", page=page))

    @contextlib.contextmanager
    def following_plot(self) -> Iterator[None]:
        """A plot is shown after the last statement that drew on it."""
        page = self._open
        revision = page and page.revision
        yield
        if page is not None and page is self._open and page.revision != revision:
            self.pieces.sort(key=lambda piece: piece.page is page)


class Runner:
    """With ``collects`` off, text and plots go where those of a script go."""

    def __init__(self, interpreter: Interpreter, *, collects: bool) -> None:
        self.interpreter, self.collects = interpreter, collects
        self.terminal = interpreter.console

    def run(self, document: Document) -> Report:
        defaults = self.interpreter.state(ChunkDefaults)
        defaults.update({name: self._value(expr) for name, expr in document.defaults.items()})
        parameters = self._parameters(document.metadata.get("params"))
        parts = [
            self._prose(part) if isinstance(part, Prose) else self._chunk(part)
            for part in document.parts
        ]
        heading = {
            name: self._prose(Prose(_field_text(document.metadata[name]), name))
            for name in _HEADING_FIELDS
            if document.metadata.get(name)
        }
        return Report(heading, parts, parameters)

    def _value(self, expr: RValue) -> RValue:
        with self.interpreter.active():
            return self.interpreter.evaluate(expr, self.interpreter.global_env)

    def _parameters(self, given: Any) -> RValue | None:
        if not isinstance(given, dict):
            return None
        plain = {k: v.get("value", v) if isinstance(v, dict) else v for k, v in given.items()}
        parameters = self._value(yaml_expression(plain))
        self.interpreter.global_env.set("params", parameters)
        return parameters

    def _prose(self, prose: Prose) -> str:
        pieces, start = [], 0
        for found, code in prose.inline_code():
            pieces += [prose.text[start : found.start()], html.escape(self._inline(code), False)]
            start = found.end()
        return "".join([*pieces, prose.text[start:]])

    def _inline(self, code: Code) -> str:
        interpreter = self.interpreter
        value: RValue = NULL
        for expr, interpreter.statement_position in code.statements():
            value = self._value(expr)
        if not interpreter.visible:
            return ""
        with interpreter.active():
            if isinstance(value, Double) and not value.is_object:
                return ", ".join(self._inline_number(number) for number in value.data)
            texts = as_character(interpreter.call("as.character", value)).data
        separator = "\n" if value.inherits("knitr_kable") else ", "
        return separator.join("NA" if text is None else text for text in texts)

    def _inline_number(self, number: float) -> str:
        """As knitr: rounded to ``digits`` decimals, with a power of ten if large or small."""
        option = self.interpreter.option
        power = math.floor(math.log10(abs(number))) if number and math.isfinite(number) else 0
        if abs(power) < (option("scipen") or 0) + 4:
            power = 0
        mantissa = Double.of([number / 10.0**power if power > -308 else 1.0])
        text = str(as_character(self.interpreter.call("round", mantissa, option("digits"))).data[0])
        raised = str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
        return f"{text} × 10{raised}" if power else text.replace("None", "NA")

    def _options(self, chunk: Chunk) -> ChunkOptions:
        self.interpreter.statement_position = chunk.code.position
        given = dict(self.interpreter.state(ChunkDefaults))
        given |= {name: self._value(expr) for name, expr in chunk.options.items()}
        for name in unread_options(given) if self.collects else ():
            self.interpreter.note(f"the chunk option '{name}' has no effect here")
        with self.interpreter.active():
            options = ChunkOptions.of(given)
            if options.eval and chunk.language != "r":
                raise UnsupportedError(f"rformula does not run {chunk.language} chunks")
        return options

    def _chunk(self, chunk: Chunk) -> RanChunk:
        interpreter, options = self.interpreter, self._options(chunk)
        recorder = _Recorder(options, None if self.collects else self.terminal)
        size = options.width, options.height
        devices = interpreter.state(Devices)
        plots = devices.diverted(lambda _: Device(recorder, "png", *size, dpi=options.dpi))
        interpreter.console = recorder
        try:
            with plots if self.collects else contextlib.nullcontext():
                self._run_code(chunk.code, recorder)
        finally:
            interpreter.console = self.terminal
        with interpreter.active():
            for piece in recorder.pieces:
                piece.image = picture(piece.page, dpi=options.dpi) if piece.page else b""
                piece.page = None
        return RanChunk(chunk, options, recorder.pieces)

    def _run_code(self, code: Code, recorder: _Recorder) -> None:
        found = []
        with self._reporting(recorder):
            found = list(code.statements()) if recorder.options.eval else []
        lines, shown = code.text.split("\n"), 0
        for place, (expr, position) in enumerate(found):
            is_last = place + 1 == len(found)
            end = len(lines) if is_last else found[place + 1].position.line - code.line
            while not is_last and end > shown and lines[end - 1].lstrip()[:1] in ("", "#"):
                end -= 1  # a comment goes with the statement below it
            end = max(end, position.line - code.line + 1)
            recorder.add("source", "".join(f"{line}\n" for line in lines[shown:end]))
            shown = end
            self.interpreter.statement_position = position
            with recorder.following_plot(), self._reporting(recorder), self.interpreter.active():
                self._show(self.interpreter.evaluate(expr, self.interpreter.global_env), recorder)
        recorder.add("source", "".join(f"{line}\n" for line in lines[shown:]))

    def _show(self, value: RValue, recorder: _Recorder) -> None:
        self.interpreter.flush_warnings()
        if self.interpreter.visible and value.inherits("knitr_kable"):
            with self.interpreter.capturing() as table:
                self.interpreter.print_value(value)
            recorder.add("markdown", "".join(table))
        elif self.interpreter.visible:
            self.interpreter.print_value(value)

    @contextlib.contextmanager
    def _reporting(self, recorder: _Recorder) -> Iterator[None]:
        """With ``error = TRUE`` R's errors become output. Our own gaps still stop the run."""
        try:
            yield
        except RError as error:
            if not (recorder.options.error and error.catchable):
                raise
            recorder.add("error", error_text(error) + "\n")


def _field_text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_field_text, value))
    return _field_text(value.get("name", "")) if isinstance(value, dict) else str(value)


def joined(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """Neighbouring text of one kind as one piece."""
    for kind, group in itertools.groupby(pieces, lambda piece: piece.kind):
        if kind == "plot":
            yield from group
        elif (text := "".join(piece.text for piece in group)).strip():
            yield Piece(kind, text)
