"""Each way of showing a value either works on awkward input or gives an R error."""

import pytest

from rformula.values.errors import InternalError, RError

VALUES = [
    "NULL", "NA", "NaN", "-1", "1e10", "c(a = 1.5, b = NA)", "character()", "NA_character_", "'x'",
    "1i", "as.raw(1)", "factor(c('a', NA))", "list()", "list(1, NULL)", "matrix(0, 0, 2)",
    "array(1:2, c(1, 1, 2))", "cars[0, ]", "iris[1:2, ]", "quote(f(x))", "sum", "globalenv()",
]  # fmt: skip
CALLS = [
    "print(x)", "print(1:3, digits = x)", "print(NA, na.print = x)", "print(1:3, max = x)",
    "print(1:3, print.gap = x)", "print.factor(x)", "print.table(x)", "print.data.frame(x)",
    "print(cars[1:2, ], row.names = x)", "print(cars[1:2, ], max = x)", "print.ts(x)",
    "print.listof(x)", "print(factor(1:3), max.levels = x)", "noquote(x)", "format(x)",
    "format(I(list(x)))", "format(1, width = x)", "format(1, scientific = x)",
    "format(1, nsmall = x)", "format(1e4, big.mark = ',', big.interval = x)", "formatC(x)",
    "formatC(x, format = 'fg')", "formatC(x, format = 'd')", "formatC(1, digits = x)",
    "formatC(1, width = x)", "prettyNum(x, big.mark = ',')", "format.pval(x)",
    "format.pval(0, eps = x)", "encodeString(x)", "encodeString('a', width = x)", "toString(x)",
    "toString(1:9, width = x)", "sprintf(x)", "sprintf('%s %1$5s', x)", "sprintf('%d', x)",
    "sprintf('%a', x)", "sprintf('%*d', x, 1L)", "paste(x, 1)", "paste(1, collapse = x)",
    "sQuote(1, x)", "cat(x)", "cat(1, 2, sep = x)", "cat(1, 2, fill = x)",
    "cat(1, fill = 5, labels = x)", "capture.output(x)", "str(x)", "str(list(x))",
    "str(iris, max.level = x)", "str(iris, vec.len = x)", "str(iris, list.len = x)",
    "str(iris, nchar.max = x)", "summary(x)", "summary(list(x))", "summary(1:3, digits = x)",
    "summary(1:3, quantile.type = x)", "summary(iris, maxsum = x)", "summary.data.frame(x)",
    "format(object.size(x), units = 'auto')",
]  # fmt: skip


@pytest.mark.parametrize("call", CALLS)
def test_no_internal_error(run_r, call):
    crashes = {}
    for value in VALUES:
        try:
            run_r(f"x <- {value}; {call}")
        except InternalError as error:
            crashes[value] = error.message
        except RError:
            pass
    assert not crashes


@pytest.mark.parametrize("function", ["print", "str"])
def test_nesting_has_a_limit(run_r, function):
    with pytest.raises(RError, match="nested more than"):
        run_r(f"x <- list(); for (i in 1:3000) x <- list(x); {function}(x)")
