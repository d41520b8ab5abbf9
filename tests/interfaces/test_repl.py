import sys

import pytest

from rformula.interfaces.completion import completions

pexpect = pytest.importorskip("pexpect")
needs_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def terminal(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")
    monkeypatch.setenv("RFORMULA_CACHE", str(tmp_path))
    children = []

    def start(*args):
        children.append(pexpect.spawn(sys.executable, list(args), encoding="utf-8", timeout=60))
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


def enter(child, keys, expected=None):
    child.expect_exact("\x1b[?2004h")  # the prompt turns on bracketed paste when it is ready
    child.send(keys)
    if expected:
        child.expect_exact(expected)


@needs_terminal
def test_a_session_at_the_terminal(terminal):
    child = terminal("-m", "rformula")
    enter(child, "kept_value <- c(20,\r22)\r")
    enter(child, "sum(kept_value)\r", "[1] 42")
    enter(child, "stop('oo', 'ps')\r", "Error: oops")
    enter(child, "?lm\r", "lm {stats}")
    enter(child, "{cat('run', 'ning\\n'); repeat Sys.sleep(0.01)}\r", "run ning")
    child.sendintr()
    enter(child, "1000 + kept_v\t", "alue")
    child.send("\r")
    child.expect_exact("[1] 1020 1022")
    enter(child, "\x1b[A\r", "[1] 1020 1022")
    enter(child, "q()\r")
    child.expect(pexpect.EOF)
    assert child.wait() == 0


@needs_terminal
def test_embedded_prompt_shares_the_session(terminal):
    program = (
        "import rformula; r = rformula.Session(); r['n'] = 6; r.interact(); print('got', r['m'])"
    )
    child = terminal("-c", program)
    enter(child, "m <- n * 7\r")
    enter(child, "\x04", "got 42")


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("plants$he", "", "height"),
        ("plants$", "", "`leaf area`"),
        ("lm(height ~ wa", ", plants)", "water"),
        ("lm(height ~ wa", "", "water"),
        ("lm(y ~ x, na.a", "", "na.action = "),
        ("pla", "", "plants"),
        ("rpartX", "", "rpartXse"),
        ("stats::qn", "", "qnorm"),
    ],
)
def test_completion(interpreter, before, after, expected):
    interpreter.run(
        "plants <- data.frame(height = 1, water = 2, `leaf area` = 3, check.names = FALSE)"
    )
    assert expected in completions(interpreter, before, after)[1]
