import sys

import pytest

from rformula.values import UnsupportedError


@pytest.mark.parametrize("call", ["xgboost(x, mtcars$mpg)", "xgb.DMatrix(x)"])
def test_without_the_library_gives_the_install_command(run_r, monkeypatch, call):
    monkeypatch.setitem(sys.modules, "xgboost", None)
    with pytest.raises(UnsupportedError) as refusal:
        run_r(f"x <- as.matrix(mtcars[-1]); {call}")
    assert 'pip install ".[xgboost]"' in str(refusal.value)
