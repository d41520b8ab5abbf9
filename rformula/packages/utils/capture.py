"""``capture.output``."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rformula.packages.base.connections import Diversion, connection_for
from rformula.packages.base.output import MessageDiversion, Stream, diversion, with_echo
from rformula.runtime.binding import CallSite, Interpreter, LazyDots, r_function
from rformula.values import NULL, Character, RValue


@r_function("capture.output", visibility="keep")
def capture_output(
    ctx: Interpreter,
    site: CallSite,
    dots: LazyDots,
    file: RValue | None = None,
    append: bool = False,
    type: Stream = "output",
    split: bool = False,
) -> RValue:
    """Run code, and give what it prints as lines of text or write that to a file."""
    pieces: list[str] = []
    # A named file is written whole.
    is_held = file is None or (isinstance(file, Character) and file.to_list() != [""])
    writer = Diversion(pieces.append)
    if file is not None and not is_held:
        writer = diversion(ctx, file, append=append)
    with _diverted(ctx, type, with_echo(ctx, writer) if split else writer):
        for promise in dots:
            ctx.visible = True
            value = promise.force()
            if ctx.visible:
                ctx.print_value(value, site.env)
    writer.end()
    ctx.visible = file is None
    text = "".join(pieces)
    if file is not None:
        if is_held:
            connection_for(ctx, file).write(text, append=append)
        return NULL
    return Character.of(text.removesuffix("\n").split("\n") if text else [])


@contextmanager
def _diverted(ctx: Interpreter, stream: Stream, writer: Callable[[str], object]) -> Iterator[None]:
    console, depth = ctx.console, len(ctx.sinks)
    if stream == "message":
        ctx.console = MessageDiversion(console, writer)
    else:
        ctx.sinks.append(writer)
    try:
        yield
    finally:
        ctx.console = console
        del ctx.sinks[depth:]
