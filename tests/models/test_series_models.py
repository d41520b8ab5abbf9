"""The kernels of the series models, against the textbook's slower definitions."""

import numpy as np
import pytest
from scipy import linalg, signal, stats

from rformula.models.arima import kernels
from rformula.models.imputation.numbers import nearby_donors
from rformula.values.random.stream import RandomStream


@pytest.mark.parametrize(
    ("ar", "ma"), [([0.6], []), ([], [0.4, -0.2]), ([0.5, -0.3], [0.7]), ([0.2], [0, 0, 0, -0.6])]
)
@pytest.mark.parametrize("gaps", [[], [0, 7, 8, 150]])
def test_kalman_filter_gives_the_normal_likelihood(ar, ma, gaps):
    y = np.random.default_rng(1).normal(size=200)
    y[gaps] = np.nan
    echoes = signal.lfilter([1, *ma], [1, *-np.array(ar)], np.eye(1, 2000)[0])
    covariance = linalg.toeplitz([echoes[lag:] @ echoes[: 2000 - lag] for lag in range(200)])
    seen = ~np.isnan(y)
    expected = stats.multivariate_normal(cov=covariance[seen][:, seen]).logpdf(y[seen])

    model = np.array(ar, float), np.array(ma, float), np.empty(0)
    squares, logs, used = kernels.kalman(y, *model, np.empty((2, 200)))

    assert -(squares + logs + used * np.log(2 * np.pi)) / 2 == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("pool", [1, 5, 50])
def test_donors_are_among_the_nearest(pool):
    offered, sought = np.random.default_rng(2).normal(size=(2, 30))
    sought = np.append(sought, [-9, 9])
    distances = np.abs(sought[:, None] - offered)

    chosen = nearby_donors(offered, sought, pool, RandomStream(3))

    nearer = distances < distances[np.arange(len(sought)), chosen][:, None]
    assert nearer.sum(axis=1).max() < pool
