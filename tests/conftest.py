import signal
from pathlib import Path

import pytest

from rformula.plots.destinations import Kept
from rformula.plots.devices import Devices
from rformula.runtime.console import Console
from rformula.runtime.interpreter import Interpreter

SHARED_DATA = Path(__file__).parent.parent.parent / "shared" / "data"


class RecordingConsole(Console):
    def __init__(self):
        self.output = []
        self.errors = []
        self.warnings = []

    def write(self, text):
        self.output.append(text)

    def write_error(self, text):
        self.errors.append(text)

    def show_warnings(self, notices):
        self.warnings += [notice.message for notice in notices]


@pytest.fixture
def plots():
    """Where the session's plots go: `.pages` holds the shapes, `.figures()` renders them."""
    return Kept()


@pytest.fixture(scope="session", autouse=True)
def _interruptible():
    """A background job starts with Ctrl-C ignored, and the tests of interrupting would hang."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def interpreter(tmp_path, plots):
    """A new session, working in an empty folder, whose console records what it is sent."""
    session = Interpreter(RecordingConsole())
    session.working_directory = tmp_path
    session.state(Devices).send_to(plots)
    return session


@pytest.fixture
def run_r(interpreter):
    """Run R text and return what it printed."""

    def run(text):
        interpreter.console.output.clear()
        interpreter.run(text)
        return "".join(interpreter.console.output)

    return run


@pytest.fixture
def shared_data():
    """Find a data file that may not be redistributed, or skip the test."""

    def find(name):
        if not (SHARED_DATA / name).exists():
            pytest.skip(f"{name} may not be redistributed, and ../shared/data does not have it")
        return SHARED_DATA / name

    return find
