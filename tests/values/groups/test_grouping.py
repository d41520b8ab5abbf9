"""Each way of coding, sorting and joining keys must agree with the plain definition."""

import importlib

import numpy as np
import pytest

from rformula.values import NA_INTEGER, NA_REAL, Character, Double, Integer, Logical
from rformula.values.groups.grouping import (
    duplicated_rows,
    group_rows,
    join_codes,
    match,
    shared_codes,
)
from rformula.values.groups.ordering import order_rows, ranks
from rformula.values.vectors import is_na_real

POOLS = {
    "narrow": Integer.of([-3, 0, 1, 7, NA_INTEGER]),
    "middling": Integer.of([-70_000, 5, 70_000]),
    "wide": Integer.of([-(2**31) + 1, 12, 2**31 - 1, NA_INTEGER]),
    "flags": Logical.of([True, False, None]),
    "doubles": Double.of([0.0, -0.0, 1.5, -np.inf, np.nan, NA_REAL, 1e300]),
    "texts": Character.of(["a", "b", "ab", "", "na", None]),
}
SIZES = [0, 1, 30, 700, 2500]


def draw(kind, size, seed=0):
    pool = POOLS[kind]
    return pool.like(np.random.default_rng(seed).choice(pool.data, size))


def keys(vector):
    if isinstance(vector, Double):
        labels = np.where(is_na_real(vector.data), "NA", "NaN")
        return [x if x == x else label for x, label in zip(vector.data, labels, strict=True)]
    return vector.to_list()


@pytest.fixture(autouse=True, params=[False, True], ids=["numpy", "pandas"])
def hashing(request, monkeypatch):
    if request.param:
        importlib.import_module("pandas")
    else:
        monkeypatch.setattr("rformula.values.groups.grouping._WORTH_CALLING_PANDAS", 10**9)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", POOLS)
def test_groups_are_numbered_as_they_appear(kind, size):
    columns = [draw(kind, size), draw("narrow", size, 1)]
    rows = list(zip(*map(keys, columns), strict=True))
    distinct = list(dict.fromkeys(rows))

    groups = group_rows(columns)

    assert groups.codes.tolist() == [distinct.index(row) for row in rows]
    assert groups.first.tolist() == [rows.index(row) for row in distinct]
    assert (~duplicated_rows(columns)).nonzero()[0].tolist() == groups.first.tolist()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", POOLS)
def test_match_finds_the_first(kind, size):
    x, table = draw(kind, size), draw(kind, 4, 1)
    entries = keys(table)
    assert match(x, table).tolist() == [entries.index(k) if k in entries else -1 for k in keys(x)]


@pytest.mark.parametrize("decreasing", [False, True])
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", POOLS)
def test_order_is_stable_with_missing_last(kind, size, decreasing):
    x = draw(kind, size)
    missing = x.is_na()
    known = sorted((~missing).nonzero()[0], key=keys(x).__getitem__, reverse=decreasing)
    assert order_rows([x], decreasing).tolist() == [*known, *missing.nonzero()[0]]


def test_ranks_share_the_average_of_a_tie():
    x = np.random.default_rng(0).integers(0, 200, 900) / 4
    assert ranks(x).tolist() == [(x < v).sum() + ((x == v).sum() + 1) / 2 for v in x]


def test_full_join_pairs_all_equal_rows():
    left, right = Character.of(["a", "x", "b", "a"]), Character.of(["b", "a", "y", "a"])
    pairs = join_codes(*shared_codes([left], [right]), keep_left=True, keep_right=True)
    assert np.transpose(pairs).tolist() == [
        [0, 1], [0, 3], [1, -1], [2, 0], [3, 1], [3, 3], [-1, 2],
    ]  # fmt: skip
