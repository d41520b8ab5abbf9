"""Tests of correlation and of distribution."""

import numpy as np

from rformula.packages.stats.hypothesis.samples import (
    complete_pairs,
    formula_frame,
    htest,
    label,
    numbers,
    present,
    run_default,
    strict_numbers,
    value_of,
)
from rformula.runtime.binding import CallSite, Dots, Interpreter, LazyDots, Unread, r_function
from rformula.statistics.covariance import Method
from rformula.statistics.hypothesis import association, goodness_of_fit
from rformula.statistics.hypothesis.result import Alternative
from rformula.values import (
    Call,
    Character,
    Context,
    Function,
    List,
    Promise,
    RError,
    RValue,
    UnsupportedError,
    as_double,
)


@r_function("cor.test", generic=True)
def cor_test(
    x: Promise,
    y: Promise,
    alternative: Alternative = "two.sided",
    method: Method = "pearson",
    exact: bool | None = None,
    conf_level: float = 0.95,
    continuity: bool = False,
    *,
    _: Unread,
) -> List:
    """Whether two variables are correlated. Incomplete pairs are dropped."""
    complaint = "'{}' must be a numeric vector"
    first = strict_numbers(value_of(x), "x", complaint)
    second = strict_numbers(value_of(y), "y", complaint)
    first, second = complete_pairs(first, second, "'x' and 'y' must have the same length")
    if method == "pearson":
        return htest(association.pearson_test(first, second, alternative, conf_level), label(x, y))
    test = association.kendall_test if method == "kendall" else association.spearman_test
    return htest(test(first, second, alternative, exact, continuity), label(x, y))


@r_function("cor.test.formula")
def cor_test_formula(
    ctx: Context,
    formula: Call,
    data: RValue | None = None,
    subset: Promise | None = None,
    na_action: RValue | None = None,
    *,
    dots: LazyDots,
) -> List:
    if len(formula.args) != 1:
        raise RError("'formula' missing or invalid")
    frame = formula_frame(ctx, formula, data, subset, na_action)
    if len(frame.table) != 2:
        raise RError("invalid formula")
    samples = [
        strict_numbers(column, name, "'{}' must be a numeric vector")
        for name, column in zip("xy", frame.table.data, strict=True)
    ]
    return run_default(ctx, "cor.test.default", samples, dots, " and ".join(frame.columns))


@r_function("shapiro.test")
def shapiro_test(x: Promise) -> List:
    """The Shapiro-Wilk test of normality."""
    sample = present(strict_numbers(value_of(x), complaint="is.numeric(x) is not TRUE"))
    return htest(goodness_of_fit.shapiro_wilk_test(sample), label(x))


@r_function("ks.test", generic=True, lacks=("simulate.p.value", "B"))
def ks_test(
    interpreter: Interpreter,
    site: CallSite,
    x: Promise,
    y: Promise,
    dots: Dots,
    alternative: Alternative = "two.sided",
    exact: bool | None = None,
) -> List:
    """Compare a sample with another, or with a distribution function such as "pnorm"."""
    if value_of(x).inherits("ordered"):
        raise UnsupportedError("rformula's ks.test() takes no ordered factors")
    sample, other = np.sort(present(numbers(value_of(x)))), value_of(y)
    if not len(sample):
        raise RError("not enough 'x' data")
    if isinstance(other, Character) and len(other) == 1:
        other = interpreter.find_function(other.data[0], site.env)
    if isinstance(other, Function):
        probabilities = as_double(interpreter.call(other, sample, *dots.unnamed, **dots.named)).data
        if len(probabilities) != len(sample):
            raise RError("'y' must give a probability for each value of 'x'")
        has_ties = bool((sample[1:] == sample[:-1]).any())
        fields = goodness_of_fit.kolmogorov_test(probabilities, has_ties, alternative, exact)
        return htest(fields, label(x), ("ks.test", "htest"))
    dots.pass_over(interpreter)
    second = present(
        numbers(other, "y", "'y' must be numeric or a function or a string naming a valid function")
    )
    if not len(second):
        raise RError("not enough 'y' data")
    fields = goodness_of_fit.smirnov_test(sample, second, alternative, exact)
    return htest(fields, label(x, y), ("ks.test", "htest"))
