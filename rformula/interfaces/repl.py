"""The R prompt."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from rformula import __version__
from rformula.cache import cache_folder
from rformula.interfaces.completion import completions
from rformula.interfaces.plot_window import PromptPlots
from rformula.plots.devices import Device, Devices
from rformula.runtime.conditions import error_report
from rformula.runtime.console import Console
from rformula.runtime.frames import Quit
from rformula.runtime.interpreter import Interpreter
from rformula.syntax.parser import parse
from rformula.values import RError
from rformula.values.errors import RSyntaxError


def is_complete(text: str) -> bool:
    """Whether the text can run, or is wrong in a way that more text would not mend."""
    try:
        parse(text)
    except RSyntaxError as error:
        return not error.incomplete
    return True


def interact(interpreter: Interpreter, *, show_plots: bool = True) -> int:
    """Read, evaluate and print until q() or the end of input, and return the exit status.

    At a terminal an error returns to the prompt. Piped input stops at it, as a script does.
    """
    outer_console, console = interpreter.console, Console()
    interpreter.console = console
    console.is_interactive = sys.stdin.isatty()
    read = _terminal_reader(interpreter) if console.is_interactive else _piped_entry
    plots, cleanup = PromptPlots(interpreter), contextlib.ExitStack()
    if show_plots and console.is_interactive and interpreter.files:
        cleanup.enter_context(interpreter.state(Devices).diverted(lambda _: Device(plots)))
    try:
        while True:
            try:
                with interpreter.active():
                    plots.refresh()
                interpreter.run(read(), "<input>")
            except RError as error:
                console.write_error(error_report(error, with_position=not console.is_interactive))
                if not console.is_interactive:
                    return 1
            except KeyboardInterrupt:
                if not console.is_interactive:
                    raise
                console.write_error("\n")
    except EOFError:
        return 0
    except Quit as request:
        return request.status
    finally:
        cleanup.close()
        interpreter.console = outer_console


def _piped_entry() -> str:
    text = ""
    while not text or not is_complete(text):
        line = sys.stdin.readline()
        if not line and not text:
            raise EOFError
        if not line:
            break
        text += line
    return text


def _terminal_reader(interpreter: Interpreter) -> Callable[[], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import Completer, Completion
    from prompt_toolkit.history import FileHistory, History, InMemoryHistory
    from prompt_toolkit.key_binding import KeyBindings
    from prompt_toolkit.lexers import PygmentsLexer
    from pygments.lexers.r import SLexer

    class RCompleter(Completer):
        def get_completions(self, document: Any, complete_event: Any) -> Iterator[Completion]:
            start, words = completions(
                interpreter, document.text_before_cursor, document.text_after_cursor
            )
            return (Completion(word, -len(start)) for word in words)

    keys = KeyBindings()

    @keys.add("enter")
    def run_or_continue(event: Any) -> None:
        buffer = event.current_buffer
        if is_complete(buffer.text):
            buffer.validate_and_handle()
        else:
            buffer.newline()

    folder = cache_folder()
    history: History = InMemoryHistory()
    if interpreter.files and os.access(folder, os.W_OK):
        (folder / "history").touch(0o600)
        history = FileHistory(folder / "history")
    prompt: PromptSession[str] = PromptSession(
        "> ",
        multiline=True,
        prompt_continuation="+ ",
        lexer=PygmentsLexer(SLexer),
        completer=RCompleter(),
        complete_while_typing=False,
        history=history,
        key_bindings=keys,
    )
    print(f"rformula {__version__}. Type ?name for help, and q() to quit.")
    return prompt.prompt
