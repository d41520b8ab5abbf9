from fractions import Fraction

import numpy as np
import pytest

from rformula.values.numerics import summation


def numbers(size):
    return np.random.default_rng(size).normal(size=size) * 10.0 ** (np.arange(size) % 9)


needs_long_double = pytest.mark.skipif(not summation.HAS_LONG_DOUBLE, reason="no long double here")


@needs_long_double
@pytest.mark.parametrize("size", [1, 300, 20_000])
def test_total_adds_in_order_in_long_double(size):
    expected = np.longdouble(0)
    for number in numbers(size):
        expected += number
    assert summation.total(numbers(size)) == float(expected)


@pytest.mark.parametrize(
    ("whole", "grouped"),
    [
        (summation.total, summation.grouped_totals),
        (summation.mean, summation.grouped_means),
        (
            summation.variance,
            lambda x, codes, _: summation.GroupMoments(x, codes, np.bincount(codes)).variances(),
        ),
    ],
)
def test_groups_and_columns_give_the_bits_of_single_vectors(whole, grouped):
    cells = numbers(3000).reshape(-1, 6)
    expected = [whole(column.copy()) for column in cells.T]
    assert whole(cells, 0).tolist() == expected
    assert grouped(cells.ravel(), np.arange(3000) % 6, 6).tolist() == expected


def test_whole_numbers_by_group_add_exactly():
    whole = np.full(3000, 2**31 - 1, np.int32)
    assert summation.grouped_totals(whole, np.arange(3000) % 2, 3).tolist() == [
        1500 * (2**31 - 1),
        1500 * (2**31 - 1),
        0,
    ]


def test_without_a_long_double_results_are_rounded_once(monkeypatch):
    monkeypatch.setattr(summation, "HAS_LONG_DOUBLE", False)
    cells, codes = numbers(3000).reshape(-1, 30), np.arange(3000) % 30
    columns = [list(map(Fraction, column)) for column in cells.T]
    totals, means = [float(sum(x)) for x in columns], [float(sum(x) / 100) for x in columns]
    variances = [
        float(sum((x - Fraction(mean)) ** 2 for x in column) / 99)
        for column, mean in zip(columns, means, strict=True)
    ]
    groups = summation.GroupMoments(cells.ravel(), codes, np.bincount(codes))
    assert summation.total(cells).tolist() == totals
    assert summation.grouped_totals(cells.ravel(), codes, 30).tolist() == totals
    assert summation.mean(cells).tolist() == groups.means.tolist() == means
    assert summation.variance(cells).tolist() == groups.variances().tolist() == variances
    assert summation.mean(np.array([1.0, np.inf])) == np.inf
