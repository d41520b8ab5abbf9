import pytest

from rformula.values import UnsupportedError

GARBLED_IN_R = {
    "cut(1:3, NULL)": "two breaks",
    ".bincode(1, c(NA, 2))": "no NA",
    "findInterval(2, c(3, 1), checkSorted = FALSE)": "checkSorted",
    "factor(as.roman(4))": "class 'roman'",
    "table(as.POSIXlt('2020-01-01'))": "POSIXlt",
    "ifelse(TRUE, as.POSIXlt('2020-01-01'), 1)": "POSIXlt",
    "append(1:3, 9, 1.5)": "fraction",
    "rank(cars)": "data frames",
    "sort_by(1:3, list(3:1))": "list of keys",
    "seq(factor(1), 10, length.out = 4)": "single numbers",
    "arrayInd(5, c(2, NA))": ".dim",
    "qr.solve(diag(2), c(1, NA))": "zeros",
    "chol(diag(c(1, NA)), pivot = TRUE)": "pivot",
    "pmax(cars[1], cars)": "one width",
    "unsplit(split(cars[1:3, ], c(1, 2, 2)), c(NA, 2, 2))": "sizes",
    "combn(factor(1:3), 2, sum)": "simplify",
    "deriv(~a, c('a', NA))": "NA",
}
LACKING = {
    "all.equal(globalenv(), emptyenv(), evaluate = FALSE)": "evaluate",
    "atan2(1i, 1)": "complex",
    "log(2, 1i)": "complex",
    "quantile(1i)": "complex",
    "scale(1i)": "complex",
    "rcond(diag(2) + 1i)": "complex",
    "backsolve(1i, 1)": "complex",
    "qr.X(qr(t(1:2)))": "more columns",
    "array2DF(tapply(1:4, c(1, 1, 2, 2), quantile))": "named vectors",
    "ave(cars, 1)": "data frames",
    "symnum(array(0, c(1, 1, 1)))": "dimensions",
    "ftable(1:2, 1:2, useNA = 'ifany')": "useNA",
    "ftable(matrix('a'))": "counts",
    "find(c('sd', 'var'))": "one string",
    "as.list(sum)": "built-in",
}


@pytest.mark.parametrize(("code", "reason"), (GARBLED_IN_R | LACKING).items())
def test_try_cannot_hide_a_refusal(run_r, code, reason):
    with pytest.raises(UnsupportedError, match=reason):
        run_r(f"try({code})")


def test_xtabs_of_a_formula_without_sides_is_an_r_error(run_r):
    assert run_r("class(try(xtabs((mpg ~ am)[1], mtcars), silent = TRUE))") == '[1] "try-error"\n'
