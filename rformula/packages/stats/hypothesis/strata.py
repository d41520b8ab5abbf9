"""``mantelhaen.test``."""

from rformula.packages.stats.hypothesis.samples import group_factor, htest, label
from rformula.runtime.binding import r_function, unsupported_argument
from rformula.statistics.hypothesis.result import Alternative
from rformula.statistics.hypothesis.strata import common_odds_test, general_association_test
from rformula.values import Context, List, Promise, RError, as_double
from rformula.values.factors import drop_unused_levels


@r_function("mantelhaen.test")
def mantel_haenszel_test(
    ctx: Context,
    x: Promise,
    y: Promise | None = None,
    z: Promise | None = None,
    alternative: Alternative = "two.sided",
    correct: bool = True,
    exact: bool = False,
    conf_level: float = 0.95,
) -> List:
    """Whether two factors are independent within each level of a third."""
    if exact:
        raise unsupported_argument("mantelhaen.test", "exact", exact)
    table, given = x.force(), [x]
    if y and z and table.attr("dim") is None:
        given = [x, y, z]
        table = ctx.call(
            "table", *(drop_unused_levels(group_factor(part.force())) for part in given)
        )
    counts = as_double(table).shaped()
    if counts.ndim != 3 or min(counts.shape) < 2:
        raise RError("'x' must be a 3-dimensional array, each dimension of extent at least 2")
    if not (counts.sum(axis=(0, 1)) > 1).all():
        raise RError("sample size in each stratum must be > 1")
    if counts.shape[:2] == (2, 2):
        fields = common_odds_test(counts, alternative, correct, conf_level)
    else:
        fields = general_association_test(counts)
    return htest(fields, label(*given))
