"""Writing text, and diverting what is written."""

import sys
from collections.abc import Callable
from typing import Literal

from rformula.packages.base.connections import Diversion, connection_for, end_sink, text_writer
from rformula.packages.base.pasting import SPACE
from rformula.printing.concatenation import cat_text, is_writable
from rformula.printing.style import PrintStyle
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.runtime.console import Console
from rformula.values import (
    Atomic,
    Character,
    Logical,
    Number,
    RError,
    RValue,
    UnsupportedError,
    as_double,
)

Stream = Literal["output", "message"]
Writer = Callable[[str], object]


@r_function("cat", visibility="invisible")
def cat(
    ctx: Interpreter,
    dots: Dots,
    file: RValue | None = None,
    sep: RValue = SPACE,
    fill: Atomic | None = None,
    labels: Character | None = None,
    append: bool = False,
) -> None:
    if not isinstance(sep, Character):
        raise RError("invalid 'sep' specification")
    separators = ["NA" if x is None else x for x in sep.data] or [""]
    style = PrintStyle.of(ctx)
    starts = ["NA" if label is None else label for label in (labels.data if labels else ())]
    for place, value in enumerate(dots):
        if not is_writable(value):
            if file is None and place:  # R has written this much; a file stays as it was
                written = cat_text([*dots.values[:place], Character.of([""])], separators, style)
                ctx.write(written.removesuffix("\n" * ("\n" in "".join(separators))))
            raise RError(
                f"argument {place + 1} (type '{value.type_name}') cannot be handled by 'cat'"
            )
    text = cat_text(dots.values, separators, style, _fill_width(ctx, fill, style), starts)
    if file is None:
        ctx.write(text)
    elif isinstance(file, Number) and not file.is_object:
        raise UnsupportedError("rformula's cat() takes no number as 'file'")
    else:
        connection_for(ctx, file).write(text, append=append)


def _fill_width(ctx: Interpreter, fill: Atomic | None, style: PrintStyle) -> float | None:
    if fill is None:
        return None
    if len(fill) != 1 or isinstance(fill, Character):
        raise RError("invalid 'fill' argument")
    if isinstance(fill, Logical):
        return style.width if fill.data[0] == 1 else None
    if (width := float(as_double(fill).data[0])) > 0:
        return width
    ctx.warn("non-positive 'fill' argument will be ignored")
    return None


@r_function("sink", visibility="invisible")
def sink(
    ctx: Interpreter,
    file: RValue | None = None,
    append: bool = False,
    type: Stream = "output",
    split: bool = False,
) -> None:
    """Send output to a file or connection, until ``sink()`` ends the last diversion."""
    if type == "message":
        _divert_messages(ctx, file)
    elif file is not None:
        writer = diversion(ctx, file, append=append)
        ctx.sinks.append(Diversion(with_echo(ctx, writer), writer.end) if split else writer)
    elif ctx.sinks:
        end_sink(ctx)
    else:
        ctx.warn("no sink to remove")


def diversion(ctx: Interpreter, file: RValue, *, append: bool) -> Diversion:
    """A writer to the file or connection; ``stdout()`` means wherever output goes now."""
    if file.inherits("terminal"):
        is_output = as_double(file).data[0] == 1
        return Diversion(_current_writer(ctx) if is_output else ctx.console.write_error)
    names = file.to_list() if isinstance(file, Character) else []
    if names == ["/dev/stdout"]:
        return Diversion(ctx.console.write)
    if names == [""]:  # a file without a name, which nothing can read
        return Diversion(lambda _: None)
    return text_writer(ctx, file, append=append)


def with_echo(ctx: Interpreter, writer: Writer) -> Writer:
    """A writer whose text also goes where output goes now."""
    current = _current_writer(ctx)
    return lambda text: (writer(text), current(text))


def _current_writer(ctx: Interpreter) -> Writer:
    return ctx.sinks[-1] if ctx.sinks else ctx.console.write


@r_function("sink.number")
def sink_number(ctx: Interpreter, type: Stream = "output") -> int:
    """How many diversions of output are in use, or the number of the connection for messages."""
    if type == "output":
        return len(ctx.sinks)
    return ctx.console.number if isinstance(ctx.console, MessageDiversion) else 2


@r_function("flush.console", visibility="invisible")
def flush_console() -> None:
    sys.stdout.flush()


class MessageDiversion(Console):
    """A console whose messages and warnings go elsewhere."""

    def __init__(self, original: Console, target: Writer, number: int = 3) -> None:
        self.number = number
        self.original = original
        self.target = target

    def write(self, text: str) -> None:
        self.original.write(text)

    def write_error(self, text: str) -> None:
        self.target(text)


def _divert_messages(ctx: Interpreter, file: RValue | None) -> None:
    if file is not None and not file.inherits("connection"):
        raise RError("'file' must be NULL or an already open connection")
    if isinstance(ctx.console, MessageDiversion):
        ctx.console = ctx.console.original
    if file is not None:
        number = int(as_double(file).data[0])
        ctx.console = MessageDiversion(ctx.console, diversion(ctx, file, append=True), number)
