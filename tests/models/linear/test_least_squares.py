"""The blocked path is held to the one that follows R step for step."""

import numpy as np
import pytest

from rformula.models.linear import least_squares as solver


@pytest.mark.parametrize("responses", [(), (2,)])
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("rows", "columns"), [(20_000, 6), (50, 8), (8, 8), (5, 9)])
def test_both_paths_agree(monkeypatch, rows, columns, weighted, responses):
    random = np.random.default_rng(1)
    x, y = random.normal(size=(rows, columns)), random.normal(size=(rows, *responses))
    x[:, 1], x[:, 4] = 0, x[:, 0] - 1e6 * x[:, 2]
    weights = np.append(0.0, random.uniform(size=rows - 1)) if weighted else None
    fits = []
    for small_cells in (x.size, 0):
        monkeypatch.setattr(solver, "_MOST_SMALL_CELLS", small_cells)
        fits.append(solver.least_squares(x, y, weights))
    stepwise, blocked = fits

    assert stepwise.reflections is not None and blocked.reflections is None
    assert blocked.kept.tolist() == stepwise.kept.tolist()
    assert not {1, 4} & set(blocked.kept.tolist())
    np.testing.assert_allclose(blocked.coefficients, stepwise.coefficients, atol=1e-9)
    residuals = [fit.residuals(x, y, weights) for fit in fits]
    np.testing.assert_allclose(*residuals, atol=1e-7)


def test_gains_equal_refitting():
    random = np.random.default_rng(2)
    fit = solver.least_squares(random.normal(size=(40, 6)), random.normal(size=40))
    groups = [np.array([0]), np.array([1, 2, 3]), np.array([5])]
    refits = [fit.on_columns(np.setdiff1d(range(6), group), 1e-7) for group in groups]
    expected = [refit.residual_squares - fit.residual_squares for refit in refits]
    np.testing.assert_allclose(fit.gains(groups), expected)
