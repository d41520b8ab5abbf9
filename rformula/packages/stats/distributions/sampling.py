"""The distributions of test statistics."""

from rformula.packages.stats.distributions.arguments import ONE, density, probability, quantile
from rformula.runtime.binding import r_function
from rformula.statistics.distributions import continuous, rank_sums
from rformula.statistics.distributions.distribution import Distribution
from rformula.statistics.distributions.studentized_range import STUDENTIZED_RANGE
from rformula.values import Double

_Chosen = tuple[Distribution, tuple[Double, ...]]


def _with_ncp(central: Distribution, noncentral: Distribution, ncp: Double | None) -> _Chosen:
    return (central, ()) if ncp is None else (noncentral, (ncp,))


@r_function("dt")
def dt(x: Double, df: Double, ncp: Double | None = None, log: bool = False) -> Double:
    """Density of the Student t distribution."""
    law, shift = _with_ncp(continuous.STUDENT_T, continuous.NONCENTRAL_T, ncp)
    return density(law, log, x, df, *shift)


@r_function("pt")
def pt(
    q: Double, df: Double, ncp: Double | None = None, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Cumulative probability of the Student t distribution."""
    law, shift = _with_ncp(continuous.STUDENT_T, continuous.NONCENTRAL_T, ncp)
    return probability(law, lower_tail, log_p, q, df, *shift)


@r_function("qt")
def qt(
    p: Double, df: Double, ncp: Double | None = None, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Quantile of the Student t distribution."""
    law, shift = _with_ncp(continuous.STUDENT_T, continuous.NONCENTRAL_T, ncp)
    return quantile(law, lower_tail, log_p, p, df, *shift)


@r_function("dchisq")
def dchisq(x: Double, df: Double, ncp: Double | None = None, log: bool = False) -> Double:
    """Density of the chi-squared distribution."""
    law, shift = _with_ncp(continuous.CHI_SQUARED, continuous.NONCENTRAL_CHI_SQUARED, ncp)
    return density(law, log, x, df, *shift)


@r_function("pchisq")
def pchisq(
    q: Double, df: Double, ncp: Double | None = None, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Cumulative probability of the chi-squared distribution."""
    law, shift = _with_ncp(continuous.CHI_SQUARED, continuous.NONCENTRAL_CHI_SQUARED, ncp)
    return probability(law, lower_tail, log_p, q, df, *shift)


@r_function("qchisq")
def qchisq(
    p: Double, df: Double, ncp: Double | None = None, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Quantile of the chi-squared distribution."""
    law, shift = _with_ncp(continuous.CHI_SQUARED, continuous.NONCENTRAL_CHI_SQUARED, ncp)
    return quantile(law, lower_tail, log_p, p, df, *shift)


@r_function("df")
def df(x: Double, df1: Double, df2: Double, ncp: Double | None = None, log: bool = False) -> Double:
    """Density of the F distribution."""
    law, shift = _with_ncp(continuous.F_RATIO, continuous.NONCENTRAL_F, ncp)
    return density(law, log, x, df1, df2, *shift)


@r_function("pf")
def pf(
    q: Double,
    df1: Double,
    df2: Double,
    ncp: Double | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Cumulative probability of the F distribution."""
    law, shift = _with_ncp(continuous.F_RATIO, continuous.NONCENTRAL_F, ncp)
    return probability(law, lower_tail, log_p, q, df1, df2, *shift)


@r_function("qf")
def qf(
    p: Double,
    df1: Double,
    df2: Double,
    ncp: Double | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Quantile of the F distribution."""
    law, shift = _with_ncp(continuous.F_RATIO, continuous.NONCENTRAL_F, ncp)
    return quantile(law, lower_tail, log_p, p, df1, df2, *shift)


@r_function("ptukey")
def ptukey(
    q: Double,
    nmeans: Double,
    df: Double,
    nranges: Double = ONE,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Cumulative probability of the studentized range distribution."""
    return probability(STUDENTIZED_RANGE, lower_tail, log_p, q, nmeans, df, nranges)


@r_function("qtukey")
def qtukey(
    p: Double,
    nmeans: Double,
    df: Double,
    nranges: Double = ONE,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Double:
    """Quantile of the studentized range distribution."""
    return quantile(STUDENTIZED_RANGE, lower_tail, log_p, p, nmeans, df, nranges)


@r_function("dsignrank")
def dsignrank(x: Double, n: Double, log: bool = False) -> Double:
    """Density of the Wilcoxon signed rank distribution."""
    return density(rank_sums.SIGNED_RANK, log, x, n)


@r_function("psignrank")
def psignrank(q: Double, n: Double, lower_tail: bool = True, log_p: bool = False) -> Double:
    """Cumulative probability of the Wilcoxon signed rank distribution."""
    return probability(rank_sums.SIGNED_RANK, lower_tail, log_p, q, n)


@r_function("qsignrank")
def qsignrank(p: Double, n: Double, lower_tail: bool = True, log_p: bool = False) -> Double:
    """Quantile of the Wilcoxon signed rank distribution."""
    return quantile(rank_sums.SIGNED_RANK, lower_tail, log_p, p, n)


@r_function("dwilcox")
def dwilcox(x: Double, m: Double, n: Double, log: bool = False) -> Double:
    """Density of the Wilcoxon rank sum distribution."""
    return density(rank_sums.RANK_SUM, log, x, m, n)


@r_function("pwilcox")
def pwilcox(
    q: Double, m: Double, n: Double, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Cumulative probability of the Wilcoxon rank sum distribution."""
    return probability(rank_sums.RANK_SUM, lower_tail, log_p, q, m, n)


@r_function("qwilcox")
def qwilcox(
    p: Double, m: Double, n: Double, lower_tail: bool = True, log_p: bool = False
) -> Double:
    """Quantile of the Wilcoxon rank sum distribution."""
    return quantile(rank_sums.RANK_SUM, lower_tail, log_p, p, m, n)
