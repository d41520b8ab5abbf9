"""Tests of one or two samples' location and spread."""

import numpy as np

from rformula.formula.frame import ModelFrame
from rformula.packages.stats.hypothesis.samples import (
    by_label,
    complete_pairs,
    formula_frame,
    htest,
    label,
    numbers,
    present,
    run_default,
    strict_numbers,
    two_groups,
    value_of,
    with_fields,
)
from rformula.runtime.binding import CallSite, LazyDots, Unread, r_function
from rformula.statistics.hypothesis import moments
from rformula.statistics.hypothesis.result import Alternative, check_level
from rformula.statistics.hypothesis.wilcoxon import WilcoxonTest
from rformula.values import (
    NULL,
    Array,
    Call,
    Context,
    List,
    Promise,
    RError,
    RValue,
    Vector,
    as_double,
    to_value,
)
from rformula.values.environments import as_promise
from rformula.values.indexing.extraction import field
from rformula.values.numerics.summation import variance


def _samples(
    x: Promise, y: Promise | None, paired: bool, unequal: str
) -> tuple[Array, Array | None]:
    first, second = numbers(value_of(x)), numbers(value_of(y), "y")
    if value_of(y) is NULL:
        if paired:
            raise RError("'y' is missing for paired test")
        return present(first), None
    if paired:
        return np.subtract(*complete_pairs(first, second, unequal)), None
    return present(first), present(second)


@r_function("t.test", generic=True)
def t_test(
    x: Promise,
    y: Promise | None = None,
    alternative: Alternative = "two.sided",
    mu: float = 0.0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
    *,
    _: Unread,
) -> List:
    """Student's or Welch's test of one mean, or of the difference between two."""
    if np.isnan(mu):
        raise RError("'mu' must be a single number")
    first, second = _samples(x, y, paired, "not all arguments have the same length")
    fields = moments.t_test(
        first, second, alternative, mu, conf_level, paired=paired, pooled=var_equal
    )
    return htest(fields, label(x, y))


@r_function("wilcox.test", generic=True)
def wilcox_test(
    ctx: Context,
    x: Promise,
    y: Promise | None = None,
    alternative: Alternative = "two.sided",
    mu: float = 0.0,
    paired: bool = False,
    exact: bool | None = None,
    correct: bool = True,
    conf_int: bool = False,
    conf_level: float = 0.95,
    tol_root: float = 1e-4,
    digits_rank: float = np.inf,
    *,
    _: Unread,
) -> List:
    """The signed rank test of one or paired samples, or the rank sum test of two."""
    if not np.isfinite(mu):
        raise RError("'mu' must be a single number")
    if conf_int:
        check_level(conf_level)
    strict_numbers(value_of(x))
    strict_numbers(value_of(y), "y")

    def rounding(values: Array) -> Array:
        return (
            values
            if np.isinf(digits_rank)
            else as_double(ctx.call("signif", values, digits_rank)).data
        )

    first, second = _samples(x, y, paired, "'x' and 'y' must have the same length")
    test = WilcoxonTest(
        present(first), second, alternative, mu, exact, correct, paired, tol_root, rounding
    )
    return htest(test.fields(conf_level if conf_int else None), label(x, y))


@r_function("var.test", generic=True)
def var_test(
    ctx: Context,
    x: Promise,
    y: Promise,
    ratio: float = 1.0,
    alternative: Alternative = "two.sided",
    conf_level: float = 0.95,
    *,
    _: Unread,
) -> List:
    """The F test of two samples' variances, or of two linear models' residual variances."""
    given = value_of(x), value_of(y)
    if all(value.inherits("lm") for value in given):
        dfs = [int(as_double(ctx.call("df.residual", fit)).data[0]) for fit in given]
        variances = [  # R weighs none of them, and takes a glm's working residuals
            np.square(as_double(field(fit, "residuals")).data).sum() / df
            for fit, df in zip(given, dfs, strict=True)
        ]
    else:
        samples = [sample[np.isfinite(sample)] for sample in map(numbers, given, "xy")]
        dfs = [len(sample) - 1 for sample in samples]
        variances = [variance(sample) for sample in samples]
    return htest(
        moments.variance_ratio_test(variances, dfs, ratio, alternative, conf_level), label(x, y)
    )


@r_function("Pair")
def pair(ctx: Context, x: Vector, y: Vector) -> RValue:
    """Paired samples, as the response of ``t.test(Pair(x, y) ~ 1)``."""
    if len(x) != len(y):
        raise RError("'x' and 'y' must have the same length")
    return ctx.call("cbind", x=x, y=y).with_attr("class", to_value("Pair"))


@r_function("t.test.formula", "wilcox.test.formula", "var.test.formula", "ks.test.formula")
def by_formula(
    ctx: Context,
    site: CallSite,
    formula: Call,
    data: RValue | None = None,
    subset: Promise | None = None,
    na_action: RValue | None = None,
    *,
    dots: LazyDots,
) -> List:
    """``response ~ group`` compares two groups, and ``response ~ 1`` tests one sample."""
    test = site.name.removesuffix(".formula")
    frame = formula_frame(ctx, formula, data, subset, na_action)
    if frame.response is not None and len(frame.table) == 1 and test != "var.test":
        return _one_sample(ctx, f"{test}.default", frame, dots)
    if "paired" in dots.names:
        raise RError("cannot use 'paired' in formula method")
    groups = two_groups(frame)
    result = run_default(ctx, f"{test}.default", groups.samples, dots, by_label(frame))
    if test != "t.test":
        return result
    first, second = names = [f"group {level}" for level in groups.levels]
    estimate, null = (as_double(result.get(name) or NULL) for name in ("estimate", "null.value"))
    return with_fields(
        result,
        {
            "estimate": estimate.with_names(f"mean in {name}" for name in names),
            "null.value": null.with_names([f"difference in means between {first} and {second}"]),
        },
    )


def _one_sample(ctx: Context, method: str, frame: ModelFrame, dots: LazyDots) -> List:
    response = frame.table.data[0]
    samples = [numbers(response)]
    if response.inherits("Pair"):
        samples = list(as_double(response).shaped().T)
        dots = LazyDots([*dots, as_promise(to_value(True))], (*dots.names, "paired"))
    return run_default(ctx, method, samples, dots, by_label(frame))
