"""``%R`` and ``%%R`` for IPython and notebooks, with rpy2's spelling of the flags."""

import argparse
import contextlib
import functools
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from IPython.core.error import UsageError
from IPython.core.magic import Magics, line_cell_magic, line_magic, magics_class, needs_local_scope

from rformula.interfaces.conversion import to_python
from rformula.interfaces.notebook_plots import InlinePlots, NotebookConsole
from rformula.interfaces.session import Session
from rformula.plots.devices import Device, Devices
from rformula.values import RError

# Flags come first on the line; what follows them is R code, which must not be split into words.
_LEADING_FLAG = re.compile(r"\s*(-n|--noreturn|(?:-[iowhur]|--[a-z]+)(?:\s+|=)[^\s;]+)(?=\s|$)")
_PLOT_INCHES = 480 / 72
_MOST_PIXELS = 32_767


class _Flags(argparse.ArgumentParser):
    def __init__(self) -> None:
        super().__init__("%R", add_help=False)
        self.add_argument("-i", "--input", action="append", default=[])
        self.add_argument("-o", "--output", action="append", default=[])
        self.add_argument("-n", "--noreturn", action="store_true")
        self.add_argument("-w", "--width", type=float)
        self.add_argument("-h", "--height", type=float)
        self.add_argument("-u", "--units", choices=["px", "in", "cm", "mm"], default="px")
        self.add_argument("-r", "--res", type=float)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"%R: {message}")


def _split(line: str) -> tuple[argparse.Namespace, str]:
    words: list[str] = []
    while found := _LEADING_FLAG.match(line):
        words += found[1].split()
        line = line[found.end() :]
    return _Flags().parse_args(words), line


def _plot_size(flags: argparse.Namespace) -> tuple[float, float, float]:
    """Width and height in inches, and dots per inch. As in R, a pixel is a point by default."""
    dpi = 72 if flags.res is None else flags.res
    per_inch = {"px": dpi, "in": 1, "cm": 2.54, "mm": 25.4}[flags.units]
    width, height = (
        _PLOT_INCHES if side is None or dpi <= 0 else side / per_inch
        for side in (flags.width, flags.height)
    )
    if not all(1 <= side * dpi <= _MOST_PIXELS for side in (width, height)):
        raise UsageError(f"%R: each side of a plot must have 1 to {_MOST_PIXELS} pixels")
    return width, height, dpi


def _names(groups: list[str]) -> list[str]:
    return [name for group in groups for name in group.split(",") if name]


@magics_class
class RMagics(Magics):  # type: ignore[misc]
    """One R session that lasts as long as the kernel."""

    def __init__(self, shell: Any) -> None:
        super().__init__(shell)
        self.session = Session()
        self.console = self.session.interpreter.console = NotebookConsole()

    @needs_local_scope  # type: ignore[untyped-decorator]
    @line_cell_magic  # type: ignore[untyped-decorator]
    def R(self, line: str, cell: str | None = None, local_ns: dict[str, Any] | None = None) -> Any:
        """Run R code.

        -i NAME     pass a Python variable in; -i r_name=python_name renames it
        -o NAME     copy an R variable out afterwards
        -n          return nothing
        -w, -h      the width and height of plots
        -u UNITS    their units: px (the default), in, cm or mm
        -r DPI      their resolution

        ``%%R`` prints as a script does. ``%R`` returns the value of its line.
        """
        flags, code = _split(line)
        self._push(_names(flags.input), local_ns)
        interpreter = self.session.interpreter
        try:
            text = "\n".join(filter(None, (code.strip(), cell)))
            with self._inline_plots(*_plot_size(flags)):
                value = self.session._run(text, echo_values=cell is not None)
        except RError as error:
            # IPython shows this in place of a traceback through the evaluator.
            lines = f"{type(error).__name__}: {error}".split("\n")
            error._render_traceback_ = lambda: lines  # type: ignore[attr-defined]
            raise
        self.Rpull(" ".join(_names(flags.output)))
        returns = cell is None and not flags.noreturn and interpreter.visible
        return to_python(value, interpreter) if returns else None

    @contextlib.contextmanager
    def _inline_plots(self, width: float, height: float, dpi: float) -> Iterator[None]:
        """Each cell has a new device. ``session.figures`` holds the plots of the last one."""
        plots = self.session._plots = self.console.plots = InlinePlots(dpi)
        devices = self.session.interpreter.state(Devices)
        devices.send_to(plots)
        with devices.diverted(lambda _: Device(plots, "png", width, height, dpi=dpi)):
            yield

    def _push(self, names: list[str], local_ns: dict[str, Any] | None) -> None:
        known = {**self.shell.user_ns, **(local_ns or {})}
        for name in names:
            r_name, _, path = name.partition("=")
            root, *attributes = (path or r_name).split(".")
            if root not in known:
                raise UsageError(f"%R: Python has no variable '{root}'")
            self.session[r_name] = functools.reduce(getattr, attributes, known[root])

    @needs_local_scope  # type: ignore[untyped-decorator]
    @line_magic  # type: ignore[untyped-decorator]
    def Rpush(self, line: str, local_ns: dict[str, Any] | None = None) -> None:
        """Copy the named Python variables into R."""
        self._push(line.split(), local_ns)

    @line_magic  # type: ignore[untyped-decorator]
    def Rpull(self, line: str) -> None:
        """Copy the named R variables into Python."""
        for name in line.split():
            self.shell.user_ns[name] = self.Rget(name)

    @line_magic  # type: ignore[untyped-decorator]
    def Rget(self, line: str) -> Any:
        """Return one R variable."""
        try:
            return self.session[line.strip()]
        except KeyError:
            raise UsageError(f"%R: R has no variable '{line.strip()}'") from None


def load_ipython_extension(ipython: Any) -> None:
    """Called by ``%load_ext rformula``."""
    ipython.register_magics(RMagics)
