"""Short seeded runs of the tools that make bad calls, and first runs that share an empty cache."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from rformula.values import RError
from rformula.values.errors import InternalError

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "conformance" / "cases"
SCRIPTS = [
    ROOT / "examples" / "fuel_economy.R",
    CASES / "glm" / "predict_types_and_residuals.R",
    CASES / "language" / "conditions.R",
    CASES / "trees" / "predict_types.R",
]
forks = pytest.mark.skipif(sys.platform != "linux", reason="the tools fork under a cap on memory")


def faults_found_by(tool, *arguments):
    done = subprocess.run(
        [sys.executable, ROOT / "tools" / tool, "--seconds", "60", *arguments],  # time to compile
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        check=True,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


@forks
def test_no_function_breaks_or_reaches_outside_a_session_without_files():
    assert faults_found_by("sweep_arguments.py", "--calls", "2") == []


@forks
def test_no_spoilt_call_of_a_model_function_breaks():
    only = "stats.linear,stats.glm,rpart"
    assert faults_found_by("spoil_calls.py", "--calls", "10", "--only", only, *SCRIPTS) == []


@forks
def test_no_mistyped_script_breaks():
    assert faults_found_by("fuzz_scripts.py", "--typos", "30", *SCRIPTS) == []


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("dplyr::slice_head(iris, n = NA)", "invalid 'n' argument"),
        ("rpart.plot::prp(rpart(Species ~ ., iris), extra = 1, xsep = NA)", "'xsep'"),
        (
            "plot(ROCR::performance(ROCR::prediction(1:4, c(0, 1, 0, 1)), 'tpr', 'fpr'),"
            " colorize = TRUE, colorize.palette = character())",
            "no colour",
        ),
        ("Box.test(1:9, lag = Inf)", "invalid 'lag' argument"),
        ("MASS::ldahist(1:4, c(1, 1, 2, 2), breaks = 2)", "do not cover"),
        ("simulate(lm(dist ~ speed, cars), 1e12)", "invalid 'nsim' argument"),
        ("nchar('a', keepNA = logical(0))", "invalid 'keepNA' argument"),
        ("match.fun(NA_character_)", "NA"),
        ("psych::corr.test(airquality[0])", "no variables"),
        ("methods(NULL)", "invalid 'generic.function'"),
        ("packageVersion('stats') >= list(1, 'a')", "invalid non-character version"),
        ("colorRampPalette(1:2)(-1)", "invalid 'length'"),
        ("caret::filterVarImp(mtcars[0], mtcars$mpg)", "no columns"),
        ("kmeans(1:9, numeric(0))", "'centers' must be"),
    ],
)
def test_a_bad_argument_is_named_and_can_be_caught(interpreter, code, message):
    with pytest.raises(RError, match=message) as caught:
        interpreter.run(code)
    assert caught.value.catchable


def test_two_first_runs_share_a_cache(tmp_path):
    command = [sys.executable, "-m", "rformula", "-e", "cat(kmeans(c(1, 2, 9), c(1, 9))$cluster)"]
    options = {"env": os.environ | {"RFORMULA_CACHE": str(tmp_path)}, "text": True}
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, **options) for _ in range(2)]
    assert [run.communicate()[0] for run in runs] == ["1 1 2"] * 2
    assert subprocess.check_output(command, **options) == "1 1 2"


def test_a_half_written_parser_cache_is_passed_over_quietly(tmp_path):
    command = [sys.executable, "-m", "rformula", "-e", "cat(1)"]
    options = {"env": os.environ | {"RFORMULA_CACHE": str(tmp_path)}, "text": True}
    subprocess.check_output(command, **options)
    [tables] = tmp_path.glob("parser-*")
    tables.write_bytes(tables.read_bytes()[:1000])
    done = subprocess.run(command, capture_output=True, check=True, **options)
    assert (done.stdout, done.stderr) == ("1", "")


def test_jumbled_text_is_parsed_and_run_or_gets_an_r_error(interpreter):
    words = [
        "x",
        "1",
        "2L",
        "'a'",
        "NULL",
        "NA",
        "c",
        "list",
        "(",
        ")",
        "(",
        ")",
        "[",
        "]",
        "[[",
        "]]",
        "{",
        "}",
        ",",
        ",",
        ";",
        "\n",
        "+",
        "-",
        "*",
        "^",
        ":",
        "~",
        "!",
        "<-",
        "->",
        "<<-",
        "=",
        "$",
        "@",
        "::",
        "|>",
        "_",
        "%in%",
        "&&",
        "if",
        "else",
        "for",
        "in",
        "function",
        "\\",
        "...",
        "..1",
        "return",
        "break",
        "`",
        '"',
        'r"(',
        "0x",
        "1e",
        "?",
        "#",
        "é",
        "\x00",
    ]
    draw = random.Random(1)
    interpreter.files = False
    for _ in range(10_000):
        text = " ".join(draw.choices(words, k=draw.randint(1, 7)))
        try:
            interpreter.run(f"x <- list(1); {text}")
        except RError as error:
            assert not isinstance(error, InternalError), text
