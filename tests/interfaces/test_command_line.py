import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent
COMMAND = [sys.executable, "-m", "rformula"]


@pytest.fixture
def rformula(tmp_path):
    def run(*args, stdin=""):
        return subprocess.run(
            [*COMMAND, *map(str, args)],
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )

    return run


def test_runs_a_script_with_its_arguments(rformula, tmp_path):
    (tmp_path / "a.R").write_bytes("\ufeffcommandArgs(TRUE)\r\n'é'\r\n".encode())
    done = rformula("run", "a.R", "one", "--two", "--args", "--data")
    assert (done.stdout, done.returncode) == ('[1] "one"    "--two"  "--data"\n[1] "é"\n', 0)


def test_an_error_shows_the_r_line_and_exits_1(rformula, tmp_path):
    (tmp_path / "a.R").write_text("as.integer('x')\nlog('a')\n2\n")
    done = rformula("run", "a.R")
    assert (done.stdout, done.returncode) == ("[1] NA\n", 1)
    assert "NAs introduced by coercion" in done.stderr
    assert 'Error in log("a") : non-numeric argument to mathematical function' in done.stderr
    assert "a.R:2: log('a')" in done.stderr
    assert "Traceback" not in done.stderr


def test_what_comes_before_a_syntax_error_runs(rformula):
    done = rformula("-e", "1", "-e", "f(]")
    assert (done.stdout, done.returncode) == ("[1] 1\n", 1)
    assert "<command>:2:3: unexpected ']'" in done.stderr


@pytest.mark.parametrize(
    "text",
    ["y,x\n1.5,1\n2.5,2\n3.5,3\n", "y;x\n1,5;1\n2,5;2\n3,5;3\n", "y\tx\n1.5\t1\n2.5\t2\n3.5\t3\n"],
)
def test_data_is_the_frame_of_models_that_name_none(rformula, tmp_path, text):
    (tmp_path / "d.csv").write_text(text)
    done = rformula("-e", "cat(coef(lm(y ~ .)), nrow(data))", "--data", "d.csv")
    assert done.stdout == "0.5 1 3"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["run", "absent.R"], "absent.R"),
        (["-e", "1", "--data", "absent.csv"], "absent.csv"),
        (["run", "latin.R"], "line 2"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(rformula, tmp_path, args, message):
    (tmp_path / "latin.R").write_bytes("1\n'é'".encode("latin-1"))
    done = rformula(*args)
    assert done.returncode == 1
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_help_version_and_quit_status(rformula):
    assert "run FILE" in rformula("--help").stdout
    assert rformula("--version").stdout.startswith("rformula 0.")
    assert rformula("-e", "quit(status = 3)").returncode == 3


def test_runs_piped_input(rformula):
    assert rformula(stdin="x <- c(1,\n2)\nsum(x)\nq()\n4").stdout == "[1] 3\n"


def test_a_closed_pipe_ends_quietly():
    command = [*COMMAND, "-e", "for (i in 1:1e5) cat(i, '\\n')"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_small_run_imports_no_heavy_library():
    code = """
import sys
from rformula.interfaces.command_line import main
main(["-e", "head(mtcars)"])
heavy = {"pandas", "scipy", "formulaic", "statsmodels", "sklearn", "numba", "matplotlib"}
print(heavy & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")
