import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import rformula as rf


def test_run_prints_and_evaluate_returns(capsys):
    r = rf.Session()
    r["n"] = 3
    r.run("m <- n * 2; m")
    assert r.evaluate("m; m + k", k=1) == 7
    assert capsys.readouterr().out == "[1] 6\n"
    assert (r["m"], "m" in r, list(r)) == (6, True, ["k", "m", "n"])
    with pytest.raises(KeyError):
        r["absent"]


def test_errors_have_a_class_and_the_r_line():
    with pytest.raises(rf.RError, match=r"bad\n  at <R>:2: stop\('bad'\)"):
        rf.evaluate("1\nstop('bad')")
    with pytest.raises(rf.RSyntaxError, match="1:5"):
        rf.evaluate("1 + )")
    with pytest.raises(rf.UnsupportedError):
        rf.evaluate("system('ls')")


def test_r_warnings_are_python_warnings():
    with pytest.warns(rf.RWarning, match="NaNs produced"):
        rf.evaluate("sqrt(-1)")


def test_sessions_in_threads_share_nothing():
    def draw(digits):
        code = "options(digits = d); for (i in 1:200) { set.seed(1); x <- runif(1) }; format(x)"
        return rf.Session().evaluate(code, d=digits)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, [2, 3, 4, 7])) == ["0.27", "0.266", "0.2655", "0.2655087"]


@pytest.mark.parametrize(
    "code",
    [
        "read.csv('{file}')", "readLines('{file}')", "source('{file}')",
        "scan('{file}')", "file('{file}', 'w')",
        "cat('x', file = '{file}')", "write.csv(cars, '{file}')",
        "saveRDS(1, '{file}')", "sink('{file}')",
        "file.exists('{file}')", "unlink('{file}')", "list.files()", "getwd()", "tempfile()",
        "Sys.getenv('HOME')", "try(readRDS('{file}'))",
    ],
)  # fmt: skip
def test_a_session_without_files_refuses_them(code, tmp_path):
    file = tmp_path / "kept.csv"
    file.write_text("1\n")
    with pytest.raises(rf.UnsupportedError, match="no access"):
        rf.Session(files=False).run(code.format(file=file.as_posix()))
    assert file.read_text() == "1\n"


def test_html_view_escapes_the_users_text():
    view = rf.evaluate("table('<script>')")._repr_html_()
    assert "&lt;script&gt;" in view
    assert "<script>" not in view


def test_importing_the_package_imports_nothing_else():
    code = "import sys, rformula; print('numpy' in sys.modules, 'lark' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False False\n"
