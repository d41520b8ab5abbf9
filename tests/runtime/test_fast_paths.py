"""The scalar shortcuts and the loop machine must agree with the general functions."""

import itertools

import pytest

from rformula.runtime.fast_paths import FAST_PATHS, ON_NUMBERS
from rformula.runtime.numeric_loops import instructions
from rformula.runtime.numeric_loops.pacing import execute
from rformula.runtime.numeric_loops.translation import Program
from rformula.syntax.parser import parse_expression
from rformula.values import Call, Environment, RError
from rformula.values.identity import identical

SCALARS = [
    "0",
    "2",
    "-3",
    "0.1",
    "-7.5",
    "1e308",
    "Inf",
    "NA_real_",
    "0L",
    "-5L",
    "2147483647L",
    "TRUE",
]


def operand_lists(interpreter, count, texts=SCALARS):
    values = [interpreter.run(text, echo_values=False) for text in texts]
    return itertools.islice(itertools.product(values, repeat=count), 2000)


def general(interpreter, name, operands):
    return interpreter.call(f"base::{name}", *operands)


@pytest.mark.parametrize(("name", "count"), [*((name, 2) for name in ON_NUMBERS), *FAST_PATHS])
def test_shortcut_gives_the_general_result(interpreter, name, count):
    with interpreter.active():
        for operands in operand_lists(interpreter, count, [*SCALARS, "c(-2, NA, Inf, 0)"]):
            fast = interpreter.evaluate(Call.to(name, *operands), interpreter.global_env)
            assert identical(fast, general(interpreter, name, operands)), operands


@pytest.mark.parametrize(("name", "count"), instructions.BY_CALL)
def test_machine_gives_the_general_result_or_gives_up(interpreter, name, count):
    finished = 0
    with interpreter.active():
        for operands in operand_lists(interpreter, count):
            env = Environment(None)
            body = Call.to("<-", parse_expression("result"), Call.to(name, *operands))
            program = Program(env, lambda _: True)
            program.translate(Call.to("repeat", Call.to("{", body, Call.to("break"))), None)
            if execute(program):
                finished += 1
                assert identical(env.get("result"), general(interpreter, name, operands)), operands
            else:
                assert not env.bindings
    assert finished > len(SCALARS) ** count / 2


def test_filling_a_vector_does_not_copy_it(interpreter):
    interpreter.run("x <- list(v = numeric(10)); x$v[1] <- 1")
    before = id(interpreter.global_env.get("x").get("v").data)
    interpreter.run("for (i in 1:10) x$v[i] <- i")
    assert id(interpreter.global_env.get("x").get("v").data) == before


def test_appending_copies_only_when_the_spare_room_runs_out(interpreter):
    interpreter.run("x <- list()")
    capacities = set()
    for _ in range(500):
        interpreter.run("x[[length(x) + 1]] <- 'a'")
        capacities.add(len(interpreter.global_env.get("x").spare))
    assert len(capacities) < 10


def test_deep_recursion_works_and_endless_recursion_is_an_r_error(run_r):
    assert run_r("f <- function(n) if (n == 0) 0 else 1 + f(n - 1); f(4000)") == "[1] 4000\n"
    for endless in ("g <- function() g(); g()", "g <- function() sapply(1, function(i) g()); g()"):
        with pytest.raises(RError, match="nested too deeply"):
            run_r(endless)
    assert run_r("f(3)") == "[1] 3\n"
