"""Plots at the prompt: in a window where there is a screen, and otherwise in files.

The window is a process of its own, this module run as a program, so that it stays alive to the
mouse while R code runs. It reads one PNG picture, in base 64, from each line of its input.
"""

import base64
import importlib.util
import itertools
import os
import queue
import subprocess
import sys
import threading

from rformula.files.storage import write_bytes
from rformula.plots.destinations import Destination, picture
from rformula.plots.page import Page
from rformula.runtime.interpreter import Interpreter

_POLL_MILLISECONDS = 50


class PromptPlots(Destination):
    """Shows the open page whenever `refresh` finds it changed."""

    draws = True

    def __init__(self, interpreter: Interpreter) -> None:
        self.interpreter = interpreter
        self.page: Page | None = None
        self.shown_revision: int | None = None
        self.file_name: str | None = None
        self.has_screen = _has_screen()
        self.window: subprocess.Popen[bytes] | None = None

    def begin(self, page: Page) -> None:
        self.refresh()
        self.page, self.shown_revision, self.file_name = page, None, None

    def finish(self, page: Page) -> None:
        self.refresh()
        self.page = None

    def refresh(self) -> None:
        if self.page is None or self.page.revision == self.shown_revision:
            return
        self.shown_revision = self.page.revision
        content = picture(self.page)
        if not (self.has_screen and self._show(content)):
            self._write(content)

    def _show(self, content: bytes) -> bool:
        if self.window is None or self.window.poll() is not None:
            self.window = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # so that Ctrl-C at the prompt leaves it open
            )
            assert self.window.stdout
            with self.window.stdout as answer:
                self.has_screen = bool(answer.readline())
        if self.has_screen:
            assert self.window.stdin
            self.window.stdin.write(base64.b64encode(content) + b"\n")
            self.window.stdin.flush()
        return self.has_screen

    def _write(self, content: bytes) -> None:
        path_of, is_new = self.interpreter.path, self.file_name is None
        names = (f"Rplot{number:03d}.png" for number in itertools.count(1))
        name = self.file_name or next(name for name in names if not path_of(name).exists())
        self.file_name = str(path_of(name))
        write_bytes(path_of(name), name, content)
        self.interpreter.console.write_error(
            f"{'Wrote' if is_new else 'Updated'} the plot in {self.file_name}\n"
        )

    def close(self) -> None:
        window, self.window = self.window, None
        if window is not None and window.stdin:
            window.stdin.close()
            window.wait()


def _has_screen() -> bool:
    has_display = sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY"))
    return has_display and importlib.util.find_spec("_tkinter") is not None


def _run_window() -> None:
    import tkinter

    root = tkinter.Tk()
    root.title("rformula")
    image = tkinter.PhotoImage()
    label = tkinter.Label(root, image=image, background="white")
    label.pack()
    lines: queue.Queue[bytes] = queue.Queue()

    def read() -> None:
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            for line in itertools.chain(stream, [b""]):
                lines.put(line)

    def poll() -> None:
        nonlocal image
        while not lines.empty():
            if not (line := lines.get()):
                return root.destroy()
            image = tkinter.PhotoImage(data=line.strip())
            label.configure(image=image)
        root.after(_POLL_MILLISECONDS, poll)

    threading.Thread(target=read, daemon=True).start()
    print("ready", flush=True)
    root.after(0, poll)
    root.mainloop()


if __name__ == "__main__":
    _run_window()
