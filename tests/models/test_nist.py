"""NIST's certified linear regressions, beside what GNU R 4.5.3 gets on them."""

import csv
import math
from pathlib import Path

import pytest

from rformula.models.linear import least_squares


def rows_of(path):
    with open(path, newline="") as stream:
        return list(csv.DictReader(stream))


IN_R = rows_of(Path(__file__).with_name("nist_in_r.csv"))


def correct_digits(estimate, certified):
    return -math.log10(max(abs(estimate - certified) / abs(certified), 1e-15))


def fitted_coefficients(interpreter, shared_data, name):
    certified = [row for row in rows_of(shared_data("nist/certified.csv")) if row["set"] == name]
    data = shared_data(f"nist/{name}.csv").as_posix()
    code = f'coef(lm({certified[0]["formula"]}, read.csv("{data}")))'
    found = interpreter.run(code, echo_values=False)
    exact = {row["term"]: float(row["estimate"]) for row in certified}
    return dict(zip(found.names, found.to_list(), strict=True)), exact


@pytest.mark.parametrize("name", sorted({row["set"] for row in IN_R} - {"filip"}))
def test_at_most_one_digit_fewer_than_r(interpreter, shared_data, name):
    ours, exact = fitted_coefficients(interpreter, shared_data, name)
    for row in (row for row in IN_R if row["set"] == name):
        term = row["term"]
        in_r = correct_digits(float(row["estimate"]), exact[term])
        assert correct_digits(ours[term], exact[term]) >= in_r - 1, term


@pytest.mark.parametrize("small_cells", [least_squares._MOST_SMALL_CELLS, 0])
def test_filip_loses_its_last_term_as_in_r(interpreter, shared_data, monkeypatch, small_cells):
    monkeypatch.setattr(least_squares, "_MOST_SMALL_CELLS", small_cells)
    ours, _ = fitted_coefficients(interpreter, shared_data, "filip")
    in_r = {
        r["term"]: float(r["estimate"].replace("NA", "nan")) for r in IN_R if r["set"] == "filip"
    }
    assert math.isnan(in_r["I(x^10)"])
    assert ours == pytest.approx(in_r, rel=1e-5, nan_ok=True)
