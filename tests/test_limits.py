"""Input past a limit is an R error that leaves the workspace as it was; below it, it works."""

import json
import os
import subprocess
import sys

import pytest

pytest.importorskip("resource")

TOO_LONG, NO_MEMORY = "too long a vector", "cannot allocate"
TOO_NESTED, TOO_DEEP = "nested more than 10000 deep", "nested too deeply"
LINKED = "x <- list(1); for (i in 1:30000) x <- list(x); "
CASES = {
    "numeric(1e12)": TOO_LONG,
    "matrix(0, 1e6, 1e6)": TOO_LONG,
    "rep(1, 1e12)": TOO_LONG,
    "seq(1, 1e12)": TOO_LONG,
    "outer(1:1e6, 1:1e6)": TOO_LONG,
    "rnorm(1e12)": TOO_LONG,
    "replicate(1e12, 1)": TOO_LONG,
    "contr.sum(1e6)": TOO_LONG,
    "rnorm(2e9)": NO_MEMORY,
    "kept[1e12] <- 1": NO_MEMORY,
    "lm(y ~ f, data.frame(y = 1:1e6, f = factor(1:1e6)))": NO_MEMORY,
    "lm(V1 ~ .^6, as.data.frame(diag(51)))": "more than 100000 terms",
    "caret::createResample(1:9, times = 1e12)": "invalid 'times'",
    'str2lang(strrep("(", 1e5))': TOO_NESTED,
    'str2lang(paste(rep("x", 11000), collapse = "+"))': TOO_NESTED,
    'str2lang(paste(strrep("if (a) 1 else ", 11000), 1))': TOO_NESTED,
    "f <- function() f(); f()": TOO_DEEP,
    "f <- function() sapply(1, function(i) f()); f()": TOO_DEEP,
    "f <- function() do.call(f, list()); f()": TOO_DEEP,
    "e <- quote(eval(e)); eval(e)": TOO_DEEP,
    "f <- function(n) if (n) sum(1, f(n - 1)) else 0; stopifnot(f(4000) == 4000)": None,
    'stopifnot(eval(str2lang(paste(rep(1, 4000), collapse = "+"))) == 4000)': None,
    "d <- as.data.frame(cbind(1:2001, diag(2001)[, -1]));"
    'stopifnot(length(coef(lm(reformulate(names(d)[-1], "V1"), d))) == 2001)': None,
    LINKED + "stopifnot(unlist(x) == 1, !anyNA(x, TRUE), object.size(x) > 0)": None,
    LINKED + "stopifnot(!identical(x, x[[1]]))": None,
}
# A process of its own, since a failure here is a crash; a thread, since its stack may be smaller.
RUNNER = """
import json, resource, sys, threading
from rformula import Session
from rformula.values import RError

def run():
    session = Session(files=False)
    session.run("kept <- 1:3")
    for code in json.load(sys.stdin):
        try:
            session.evaluate(code + "; NULL")
            message = None
        except RError as error:
            message = error.message
        print(json.dumps([code, message, session.evaluate("identical(kept, 1:3)")]), flush=True)

resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
thread = threading.Thread(target=run)
thread.start()
thread.join()
"""


@pytest.fixture(scope="module")
def outcomes():
    if sys.platform != "linux":
        pytest.skip("only Linux enforces the cap on memory")
    done = subprocess.run(
        [sys.executable, "-c", RUNNER],
        input=json.dumps(list(CASES)),
        stdout=subprocess.PIPE,
        text=True,
        timeout=120,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        check=True,
    )
    return {code: rest for code, *rest in map(json.loads, done.stdout.splitlines())}


@pytest.mark.parametrize(("code", "expected"), CASES.items())
def test_limit(outcomes, code, expected):
    message, is_intact = outcomes[code]
    assert message is None if expected is None else expected in message
    assert is_intact
