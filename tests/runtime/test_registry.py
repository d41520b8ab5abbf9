import collections

import pytest

from rformula.runtime import registry
from rformula.runtime.arguments import Unsupported
from rformula.runtime.conversion import converter
from rformula.values import Builtin, Promise, RError, UnsupportedError


@pytest.mark.parametrize("package", sorted(registry.packages()))
def test_every_indexed_function_loads_with_a_usable_signature(package):
    for export in registry.packages()[package].values():
        if export.kind == "function":
            builtin = export.load()
            assert isinstance(builtin, Builtin)
            for parameter in builtin.binding.parameters:
                is_converted = parameter.annotation not in (Promise, Promise | None, Unsupported)
                if parameter.name not in (None, "...") and is_converted:
                    assert callable(converter(parameter.annotation, parameter.name))


def test_no_name_is_registered_twice_in_a_package():
    counts = collections.Counter((export.package, export.name) for export in registry.all_exports())
    assert [key for key, count in counts.items() if count > 1] == []


def test_an_argument_that_we_lack_is_refused_by_name_and_cannot_be_caught(run_r):
    with pytest.raises(UnsupportedError, match=r"num\.eq"):
        run_r("tryCatch(identical(0, -0, num.eq = FALSE), error = function(e) NA)")


def test_a_called_name_needs_no_library_but_a_variable_does(run_r):
    assert run_r("rpart.control(cp = 0.5)$cp; exists('rpart.control')") == "[1] 0.5\n[1] FALSE\n"


def test_a_package_that_we_lack_warns_and_is_named_at_the_first_call(run_r, interpreter):
    with pytest.raises(UnsupportedError, match="glmnet"):
        run_r("library(glmnet); try(cv.glmnet(1))")
    assert "glmnet" in interpreter.console.warnings[0]


def test_an_error_names_the_r_line_and_the_nearest_variable(run_r):
    with pytest.raises(RError) as raised:
        run_r("weight <- 1\nf <- function() {\n  log(wieght)\n}\nf()")
    assert raised.value.position.line == 3
    assert "Did you mean 'weight'?" in str(raised.value)


@pytest.mark.parametrize("call", ["system('ls')", "setClass('a')", ".Call('f')"])
def test_what_is_out_of_scope_says_so(run_r, call):
    with pytest.raises(UnsupportedError, match="rformula does not"):
        run_r(call)


def test_a_name_is_never_silently_taken_from_another_package(run_r, interpreter):
    with pytest.raises(UnsupportedError, match="'lift' is not in"):
        run_r("purrr::lift(sum)")
    run_r("library(Hmisc); summarize(mtcars)")
    assert "may mean that of Hmisc" in interpreter.console.warnings[-1]
