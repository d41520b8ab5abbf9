import pytest


@pytest.mark.parametrize(
    ("code", "aside"),
    [
        ("data()", "mtcars"),
        ('data(package = "MASS")', "Boston"),
        ("fix(cars)", "no editor"),
        ("citation()", "does not hold R's documents"),
        ('vignette("dplyr")', "does not hold R's documents"),
    ],
)
def test_browsing_leaves_the_output_alone(run_r, interpreter, code, aside):
    assert run_r(f"{code}; 1") == "[1] 1\n"
    assert aside in "".join(interpreter.console.errors)
