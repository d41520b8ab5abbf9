import numpy as np
import pytest

from rformula.values.numerics import gamma, gamma_arrays

EDGES = [0, -1, 1, 2, 10, 50, 171.7, 1e-320, -1e-200, 1e308, np.inf, -np.inf, np.nan]
X = np.append(np.random.default_rng(1).uniform(-60, 180, 1500), EDGES)


@pytest.mark.parametrize(
    ("function", "operands"),
    [
        (gamma.gamma, [X]),
        (gamma.log_gamma, [X]),
        (gamma.choose, [np.append(X, np.rint(X)), np.rint(np.tile(X[::-1], 2) / 2)]),
    ],
)
def test_kernels_give_the_bits_of_python(monkeypatch, function, operands):
    results = []
    for is_compiled in (False, True):
        monkeypatch.setattr(gamma_arrays, "is_worth_loading", lambda *_, answer=is_compiled: answer)
        results.append(gamma_arrays.at_each(function, *operands))
    np.testing.assert_array_equal(*results)


def test_the_other_functions_compile(monkeypatch):
    monkeypatch.setattr(gamma_arrays, "is_worth_loading", lambda *_: True)
    for function in (gamma.polygamma, gamma.beta, gamma.log_choose):
        second = np.arange(len(X)) % 4.0
        compiled = gamma_arrays.at_each(function, X, second)
        plain = [function(x, y) for x, y in zip(X[:-1].tolist(), second.tolist(), strict=False)]
        np.testing.assert_array_equal(compiled[:-1], plain)
