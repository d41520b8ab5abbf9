"""Running R text from Python."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from rformula.interfaces.conversion import to_python, to_r
from rformula.plots.destinations import Kept
from rformula.plots.devices import Devices
from rformula.runtime.conditions import Notice
from rformula.runtime.console import Console
from rformula.runtime.frames import Quit
from rformula.runtime.interpreter import Interpreter
from rformula.values import NULL, RValue
from rformula.values.errors import RWarning

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class PythonConsole(Console):
    """R's warnings become Python's."""

    def show_warnings(self, notices: Sequence[Notice]) -> None:
        for notice in notices:
            place = notice.position
            file, line = (place.source.name, place.line) if place else ("<R>", 0)
            warnings.warn_explicit(RWarning(str(notice)), RWarning, file, line)


class Session:
    """An R workspace with its own variables, options and random stream.

    Sessions share nothing, so each may run in its own thread. With ``files=False`` R code has no
    access to files, URLs or environment variables. With ``cluster``, a Dask client or a scheduler's
    address, model comparisons run there.
    """

    def __init__(self, *, files: bool = True, cluster: Any = None) -> None:
        self.interpreter = Interpreter(PythonConsole(), files=files)
        self._plots = Kept()
        self.interpreter.state(Devices).send_to(self._plots)
        if cluster is not None:
            from rformula.runtime.side_sessions import use_cluster

            use_cluster(self.interpreter, cluster)

    @property
    def figures(self) -> list["Figure"]:
        """A matplotlib figure for each page that R code has drawn, other than into a file.

        They are made when first asked for. ``session.figures.clear()`` lets them go.
        """
        return self._plots.figures()

    def __setitem__(self, name: str, value: Any) -> None:
        self.interpreter.compiler.note_binding(name)
        self.interpreter.global_env.set(name, to_r(value))

    def __getitem__(self, name: str) -> Any:
        with self.interpreter.active():
            value = self.interpreter.global_env.lookup(name)
        if value is None:
            raise KeyError(name)
        return to_python(value, self.interpreter)

    def __delitem__(self, name: str) -> None:
        del self.interpreter.global_env.bindings[name]

    def __contains__(self, name: str) -> bool:
        return name in self.interpreter.global_env.bindings

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self.interpreter.global_env.bindings))

    def run(self, code: str, /, **variables: Any) -> None:
        """Run R text and print what a script would. Keywords are as for `evaluate`."""
        with self._given(variables):
            self._run(code, echo_values=True)

    def evaluate(self, code: str, /, **variables: Any) -> Any:
        """Run R text and return its last value.

        Keywords become variables of the session. ``data`` is also the frame for the models in
        this text that name none.
        """
        with self._given(variables):
            return to_python(self._run(code, echo_values=False), self.interpreter)

    def interact(self) -> None:
        """Open the R prompt on this session, until ``q()`` or the end of input."""
        from rformula.interfaces.repl import interact

        interact(self.interpreter)

    def _given(self, variables: dict[str, Any]) -> AbstractContextManager[None]:
        for name, value in variables.items():
            self[name] = value
        data = self.interpreter.global_env.get("data") if "data" in variables else None
        return self.interpreter.defaulting_to(data)

    def _run(self, code: str, *, echo_values: bool) -> RValue:
        try:
            return self.interpreter.run(code, "<R>", echo_values=echo_values)
        except Quit:
            return NULL


def evaluate(code: str, /, **variables: Any) -> Any:
    """Run R text in a new session and return its last value.

    Keywords become R variables, and ``data`` is the frame for models that name none:
    ``evaluate("lm(y ~ x)", data=frame)``.
    """
    session = Session()
    try:
        return session.evaluate(code, **variables)
    finally:
        with session.interpreter.active():
            session.interpreter.state(Devices).close_all()
