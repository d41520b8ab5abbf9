"""A file that is overwritten in several steps stays whole until the new one is complete."""

import pytest

from rformula.files import storage
from rformula.values import RError

OPENINGS = {
    "sink": 'sink("kept"); put <- function(x) cat(x); end <- sink;',
    "file": 'k <- file("kept", "w"); put <- function(x) cat(x, file = k); end <- function() close(k);',
}  # fmt: skip


@pytest.fixture(params=OPENINGS)
def opening(request):
    return OPENINGS[request.param]


@pytest.fixture
def kept(tmp_path):
    (tmp_path / "kept").write_text("old")
    return tmp_path / "kept"


@pytest.mark.parametrize("guard", ["", "on.exit(end());"])
def test_an_error_keeps_both_texts(run_r, interpreter, kept, opening, guard):
    with pytest.raises(RError, match="half-way"):
        run_r(f'{opening} f <- function() {{ {guard} put("a"); put("b"); stop("half-way") }}; f()')
    assert kept.read_text() == "old"
    assert kept.with_suffix(".rformula-partial").read_text() == "ab"
    assert "kept.rformula-partial" in "".join(interpreter.console.errors)


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_later_write_that_fails(run_r, kept, opening, monkeypatch, fault):
    def extend(path, data):
        if data:
            raise fault

    monkeypatch.setattr(storage, "_extend", extend)
    with pytest.raises((KeyboardInterrupt, RError)):
        run_r(f'{opening} put("a"); put("b"); end()')
    assert kept.read_text() == "old"


@pytest.mark.parametrize("ending", ["end(); stop()", "closeAllConnections(); stop()"])
def test_a_closed_file_is_complete(run_r, kept, opening, ending):
    kept.chmod(0o600)
    mode = kept.stat().st_mode
    with pytest.raises(RError):
        run_r(f'{opening} put("a"); put("b"); {ending}')
    assert (kept.read_text(), kept.stat().st_mode) == ("ab", mode)
    assert list(kept.parent.iterdir()) == [kept]


def test_a_run_that_ends_well_needs_no_close(run_r, kept, opening):
    run_r(f'{opening} put("a"); put("b")')
    assert kept.read_text() == "ab"


@pytest.mark.parametrize("first", ["a", ""])
def test_a_prompt_can_go_on_after_an_error(run_r, kept, opening, first):
    with pytest.raises(RError):
        run_r(f'{opening} put("{first}"); stop()')
    run_r('put("b"); end()')
    assert kept.read_text() == first + "b"
    assert list(kept.parent.iterdir()) == [kept]


def test_the_script_sees_the_new_text(run_r, kept, opening):
    code = 'n <- file.size("kept"); put("a\\n"); x <- readLines("kept"); put("b"); end(); cat(n, x)'
    assert run_r(opening + code) == "0 a"
    assert kept.read_text() == "a\nb"
