import pytest

from rformula.interfaces.command_line import main
from rformula.values import RError, UnsupportedError


@pytest.mark.parametrize(
    "code",
    [
        "try(make.socket())",
        "tryCatch(lapply(1, make.socket), error = function(e) NA)",
        "library(caret); library(purrr); try(lift(sum))",
        "try(purrr::lift(sum))",
    ],
)
def test_a_function_that_r_has_is_neither_hidden_nor_replaced(interpreter, code):
    with pytest.raises(UnsupportedError):
        interpreter.run(code)


def test_a_function_that_r_lacks_too_is_an_ordinary_error(interpreter):
    with pytest.raises(RError, match='could not find function "maen"') as caught:
        interpreter.run("maen(1)")
    assert caught.value.catchable


def test_check_reports_one_even_inside_try(tmp_path, capsys):
    (tmp_path / "a.R").write_text("try(make.socket())", encoding="utf-8")
    assert main(["check", str(tmp_path / "a.R")]) == 1
    assert "make.socket() in rformula's utils" in capsys.readouterr().out


def test_an_argument_that_r_passes_over_is_named_once(interpreter):
    interpreter.run("for (i in 1:2) randomForest(mpg ~ wt, mtcars, ntree = 2, ntrees = 3)")
    notes = [text for text in interpreter.console.errors if "ntrees" in text]
    assert notes == ["Note: randomForest() makes no use of the argument 'ntrees', as in R\n"]


def test_an_option_that_we_do_not_follow_is_named(interpreter):
    interpreter.run("options(keep.source = FALSE, my.own = 1, warnPartialMatchArgs = TRUE)")
    assert interpreter.console.errors == [
        "Note: rformula does not follow the option 'warnPartialMatchArgs'\n"
    ]


def test_the_option_expressions_limits_the_depth(interpreter):
    interpreter.run("f <- function(n) if (n) f(n - 1) else 0; f(200); options(expressions = 100)")
    with pytest.raises(RError, match="nested too deeply"):
        interpreter.run("f(200)")


def test_a_choice_that_r_has_is_refused_and_another_is_an_error(interpreter):
    interpreter.run("fit <- glm(am ~ wt, binomial, mtcars)")
    with pytest.raises(UnsupportedError, match="test = 'Rao'"):
        interpreter.run('try(confint(fit, test = "Rao"))')
    interpreter.run('try(confint(fit, test = "other"), silent = TRUE)')
    assert interpreter.console.errors == []


def test_catching_our_own_check_of_an_argument_is_not_silent(interpreter):
    interpreter.run("try(new.env(size = 1:2), silent = TRUE)")
    (note,) = interpreter.console.errors
    assert "new.env()" in note
    assert "'size'" in note


def test_a_method_that_r_has_is_refused_and_another_is_an_error(interpreter):
    with pytest.raises(UnsupportedError, match="the class 'StructTS'"):
        interpreter.run('try(predict(structure(list(), class = "StructTS")))')
    interpreter.run('try(predict(structure(list(), class = "mine")), silent = TRUE)')
