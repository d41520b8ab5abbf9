import numpy as np
import pytest

from rformula.values import NA_REAL
from rformula.values.numerics import summation

pytestmark = pytest.mark.skipif(not summation.IS_X87, reason="the kernels use x86's long double")
CODES = np.arange(24_000) * 7 % 13
SUMS = {
    "total": summation.total,
    "mean": summation.mean,
    "variance": summation.variance,
    "running": summation.running_totals,
    "strided": lambda x: summation.mean(x[::2]),
    "rows": lambda x: summation.variance(x.reshape(-1, 6), 1),
    "columns": lambda x: summation.variance(x.reshape(-1, 6), 0),
    "array": lambda x: summation.mean(x.reshape(-1, 4, 5), 1),
    "group means": lambda x: summation.grouped_means(x, CODES, 14),
    "with gaps": lambda x: summation.GroupMoments(
        x, CODES, np.bincount(np.delete(CODES, [4, 30])), np.array([4, 30])
    ).variances(),
    "group variances": lambda x: summation.GroupMoments(
        x, CODES, np.bincount(CODES, minlength=15)
    ).variances(),
}


@pytest.mark.parametrize("name", SUMS)
@pytest.mark.parametrize("odd", [0.0, NA_REAL, np.nan, np.inf, 1e308, "integers"])
def test_kernels_give_the_bits_of_numpy(monkeypatch, name, odd):
    x = np.random.default_rng(1).normal(size=len(CODES)) * 10.0 ** (CODES % 9)
    if odd == "integers":
        x = x.astype(np.int32)
    else:
        x[[4, 30]] = odd
    results = []
    for is_compiled in (False, True):
        monkeypatch.setattr(summation, "is_worth_loading", lambda *_, answer=is_compiled: answer)
        with np.errstate(all="ignore"):
            results.append(np.asarray(SUMS[name](x)).tobytes())
    assert results[0] == results[1]
