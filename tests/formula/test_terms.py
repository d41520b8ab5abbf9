import subprocess
import sys

import pytest

from rformula.formula.terms import expand_terms
from rformula.syntax.parser import parse_expression
from rformula.values import RError


def labels(text, columns=None):
    return expand_terms(parse_expression(text), columns).labels


def test_a_long_sum_keeps_its_order():
    columns = [f"x{number}" for number in range(5000)]
    assert labels("y ~ . - x7", columns) == (*columns[:7], *columns[8:])


def test_a_power_beyond_the_number_of_variables_ends():
    assert labels("y ~ (a + b + c)^1000000") == ("a", "b", "c", "a:b", "a:c", "b:c", "a:b:c")


def test_an_expansion_past_the_limit_is_refused():
    with pytest.raises(RError, match="more than 100000 terms"):
        labels("y ~ .^2", [f"x{number}" for number in range(2000)])


def test_names_that_look_like_python_stay_text():
    assert labels("y ~ `__import__('os')` * `v0`") == (
        "`__import__('os')`",
        "v0",
        "`__import__('os')`:v0",
    )


def test_an_additive_formula_does_not_import_formulaic():
    code = (
        "import sys; from rformula.runtime.interpreter import Interpreter;"
        "Interpreter().run('m <- lm(mpg ~ . - wt + hp:am, mtcars)');"
        "sys.exit('formulaic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
