"""A file as a sequence of prose and chunks of code. A script is a document of one chunk."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from rformula.syntax.parser import Statement, statements
from rformula.values import Call, Pairlist, RError, RValue, Symbol, to_value
from rformula.values.errors import Position, RSyntaxError, Source

DOCUMENT_SUFFIXES = (".rmd", ".qmd", ".ipynb")
INLINE_CODE = re.compile(r"(?<!`)`(?:r|\{r\})[ \t]+([^`]+)`")

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?!\s*\n)(.*?\n)(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_CHUNK_START = re.compile(r"([\t >]*)(`{3,})\s*\{(\w+)([ ,].*)?\}\s*$")
_LABEL = re.compile(r"""[\s,]*(?:"[^"]*"|'[^']*'|[^=,]*)\s*(?:,|$)""")
_OPTION_MARK = "#|"


class Code(NamedTuple):
    """R text, and where in its file it starts."""

    text: str
    name: str
    line: int = 1

    def statements(self) -> Iterator[Statement]:
        """Their positions are those in the file."""
        source = self.position.source

        def in_file(position: Position) -> Position:
            return Position(source, position.line + self.line - 1, position.column)

        try:
            for expr, position in statements(self.text, self.name):
                for call in _calls_in(expr):
                    call.position = call.position and in_file(call.position)
                yield Statement(expr, in_file(position))
        except RSyntaxError as error:
            error.position = error.position and in_file(error.position)
            raise

    @property
    def position(self) -> Position:
        return Position(Source(self.name, "\n" * (self.line - 1) + self.text), self.line, 1)


def _calls_in(expr: RValue) -> Iterator[Call]:
    pending = [expr]
    while pending:
        node = pending.pop()
        if isinstance(node, Call):
            yield node
            pending += [node.function, *node.args]
        elif isinstance(node, Pairlist):  # a function's defaults
            pending += list(node.data)


class Prose(NamedTuple):
    text: str
    name: str
    line: int = 1
    has_inline_code: bool = True

    def inline_code(self) -> Iterator[tuple[re.Match[str], Code]]:
        for found in INLINE_CODE.finditer(self.text) if self.has_inline_code else ():
            line = self.line + self.text.count("\n", 0, found.start())
            yield found, Code(found[1], self.name, line)


class Chunk(NamedTuple):
    code: Code
    options: Mapping[str, RValue]
    """R expressions under knitr's names, to be evaluated when the chunk's turn comes."""
    language: str = "r"


@dataclass(frozen=True)
class Document:
    parts: list[Prose | Chunk]
    metadata: dict[str, Any] = field(default_factory=dict)
    defaults: dict[str, RValue] = field(default_factory=dict)
    """Options for every chunk."""


def is_document(name: str) -> bool:
    return name.lower().endswith(DOCUMENT_SUFFIXES)


def read_text(name: str) -> str:
    try:
        return Path(name).read_text(encoding="utf-8-sig")
    except OSError as problem:
        raise RError(f"cannot open file '{name}': {problem.strerror}") from None
    except UnicodeDecodeError as problem:
        line = problem.object[: problem.start].count(b"\n") + 1
        raise RError(
            f"line {line} of '{name}' is not UTF-8 text", hint="Save the script as UTF-8."
        ) from None


def read_document(name: str) -> Document:
    text = read_text(name)
    if not is_document(name):
        return Document([Chunk(Code(text, name), {})])
    return _notebook(text, name) if name.lower().endswith(".ipynb") else _markdown(text, name)


class OtherKernelError(RError):
    """A notebook that is not written in R."""


def _notebook(text: str, name: str) -> Document:
    parts: list[Prose | Chunk] = []
    try:
        notebook = json.loads(text)
        about = notebook.get("metadata", {})
        language = about.get("kernelspec", {}).get("language")
        language = language or about.get("language_info", {}).get("name", "R")
        if language.lower() != "r":
            raise OtherKernelError(f"'{name}' is a {language} notebook, not an R notebook")
        for number, cell in enumerate(notebook["cells"], 1):
            source, place = "".join(cell["source"]), f"{name}[cell {number}]"
            if cell["cell_type"] == "markdown":
                parts.append(Prose(source, place, has_inline_code=False))
            elif cell["cell_type"] == "code":
                may_fail = "raises-exception" in cell.get("metadata", {}).get("tags", ())
                parts.append(Chunk(Code(source, place), {"error": to_value(may_fail)}))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise RError(f"'{name}' is not a Jupyter notebook of format 4") from None
    return Document(parts, defaults={"comment": to_value("")})


def _markdown(text: str, name: str) -> Document:
    front = _FRONT_MATTER.match(text)
    metadata = _yaml(front[1], name, 1) if front else {}
    lines = text.split("\n")
    parts: list[Prose | Chunk] = []
    start = place = front[0].rstrip("\n").count("\n") + 1 if front else 0
    while place < len(lines):
        opening = _CHUNK_START.match(lines[place])
        place += 1
        if opening:
            parts.append(Prose("\n".join(lines[start : place - 1]), name, start + 1))
            end = _chunk_end(lines, place, opening[2])
            body = [line.removeprefix(opening[1]) for line in lines[place:end]]
            parts.append(_chunk(opening[3].lower(), opening[4] or "", body, name, place))
            start = place = end + (end < len(lines) and not _CHUNK_START.match(lines[end]))
    parts.append(Prose("\n".join(lines[start:]), name, start + 1))
    defaults = {"comment": ""} if name.lower().endswith(".qmd") else {}
    knitr = metadata.get("knitr")
    for given in (metadata.get("execute"), isinstance(knitr, dict) and knitr.get("opts_chunk")):
        defaults |= given if isinstance(given, dict) else {}
    return Document(parts, metadata, _yaml_options(defaults))


def _chunk_end(lines: list[str], start: int, fence: str) -> int:
    """As in knitr, the start of another chunk also ends one."""
    for place in range(start, len(lines)):
        opening = _CHUNK_START.match(lines[place])
        if lines[place].strip("\t >") == fence or (opening and opening[2] == fence):
            return place
    return len(lines)


def _chunk(language: str, header: str, body: list[str], name: str, line: int) -> Chunk:
    count = next((n for n, text in enumerate(body) if not text.startswith(_OPTION_MARK)), len(body))
    options = _r_options(header, name, line)
    marked = "\n".join(text.removeprefix(_OPTION_MARK) for text in body[:count])
    if re.match(r"\s*[^ :]+:(\s|$)", marked):
        options |= _yaml_options(_yaml(marked, name, line + 1))
    elif marked:
        options |= _r_options(marked, name, line + 1)
    return Chunk(Code("\n".join(body[count:]), name, line + count + 1), options, language)


def _r_options(text: str, name: str, line: int) -> dict[str, RValue]:
    label = _LABEL.match(text)
    listed = text[label.end() if label else 0 :]
    call = next(Code(f"alist({listed})", name, line).statements()).expr
    return {key: value for key, value in call.arguments() if key} if isinstance(call, Call) else {}


def _yaml(text: str, name: str, line: int) -> dict[str, Any]:
    import yaml

    # A loader of our own reads !r and !expr as R code, and dates as text.
    loader: Any = type("Loader", (yaml.SafeLoader,), {})
    for tag in ("!r", "!expr"):
        loader.add_constructor(tag, lambda _, node: Code(str(node.value), name, line))
    loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)
    try:
        found = yaml.load(text, loader)
    except yaml.YAMLError as problem:
        reason = getattr(problem, "problem", problem)
        raise RError(f"invalid YAML: {reason}", position=Code(text, name, line).position) from None
    return found if isinstance(found, dict) else {}


def _yaml_options(options: dict[str, Any]) -> dict[str, RValue]:
    return {str(key).replace("-", "."): yaml_expression(value) for key, value in options.items()}


def yaml_expression(value: Any) -> RValue:
    """The R code that gives a YAML value."""
    if isinstance(value, Code):
        return Call.to("{", *[statement.expr for statement in value.statements()])
    if isinstance(value, dict):
        return Call(Symbol("list"), map(yaml_expression, value.values()), map(str, value))
    if isinstance(value, list):
        is_flat = not any(isinstance(item, dict | list) for item in value)
        return Call.to("c" if is_flat else "list", *map(yaml_expression, value))
    return to_value(value)
