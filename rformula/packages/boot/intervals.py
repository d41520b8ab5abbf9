"""``boot.ci``."""

from collections.abc import Callable

import numpy as np

from rformula.packages.boot.resampling import (
    chosen_statistic,
    drawn_rows,
    resample_argument,
    strata_rows,
    text_field,
)
from rformula.printing.reports.bootstrap import INTERVAL_FIELDS, interval_lines
from rformula.printing.text import lines_text
from rformula.resampling import bootstrap
from rformula.runtime.binding import CallSite, Unsupported, r_function, site_call
from rformula.values import (
    Array,
    Context,
    Double,
    List,
    RError,
    RValue,
    as_double,
    from_array,
    to_value,
)
from rformula.values.indexing.extraction import field, take
from rformula.values.text.number_text import number_text

_SAME_VALUE = 1e-10
_TYPES = dict(zip(("norm", "basic", "stud", "perc", "bca"), INTERVAL_FIELDS, strict=True))


def _influence(ctx: Context, result: List, index: int, finite: Array) -> Array:
    """By regression, or by the jackknife where the replicates are too few for that."""
    if text_field(result, "sim") == "parametric":
        raise RError("influence values cannot be found from a parametric bootstrap")
    original, replicates = chosen_statistic(result, index)
    strata = strata_rows(field(result, "strata"))
    sizes = bootstrap.stratum_sizes(strata)
    if len(replicates) >= len(sizes):
        counts = bootstrap.frequencies(drawn_rows(result))[finite]
        return bootstrap.regression_influence(counts, replicates[finite], strata)
    statistic, data = field(result, "statistic"), field(result, "data")
    influence = np.empty(len(sizes))
    for rows in strata:
        fewer = sizes.copy()
        fewer[rows] -= 1
        for row in rows:
            others = np.delete(np.arange(len(sizes)), row)
            rest = resample_argument(others, text_field(result, "stype"), fewer)
            value = as_double(ctx.call(statistic, data, rest)).data[index - 1]
            influence[row] = fewer[row] * (original - value)
    return influence


@r_function("boot.ci")
def boot_ci(
    ctx: Context,
    site: CallSite,
    boot_out: List,
    conf: Double | None = None,
    type: list[str] | None = None,
    index: list[int] | None = None,
    var_t0: Unsupported = None,
    var_t: Unsupported = None,
    t0: Unsupported = None,
    t: Unsupported = None,
) -> RValue | None:
    """Bootstrap confidence intervals. A second `index` names the statistic's variance."""
    levels = np.array([0.95]) if conf is None else conf.data
    if not len(levels) or not ((levels > 0) & (levels < 1)).all():
        raise RError("'conf' must be between 0 and 1")
    wanted = list(_TYPES) if type is None or "all" in type else type
    if None in wanted or not set(wanted) & set(_TYPES):
        raise RError(f"'type' must name some of {', '.join(_TYPES)}")
    index = index or [1, 2][: max(len(field(boot_out, "t0")), 1)]
    original, replicates = chosen_statistic(boot_out, index[0])
    finite = np.isfinite(replicates)
    known = replicates[finite]
    if not len(known) or np.ptp(known) <= _SAME_VALUE * abs(known.mean()):
        value = number_text(known.mean()) if len(known) else "NaN"
        note = f"All values of t are equal to  {value} \n Cannot calculate confidence intervals"
        ctx.call("print", note)
        return None
    variance, variances = chosen_statistic(boot_out, index[1]) if index[1:] else (None, known)
    makers: dict[str, Callable[[], bootstrap.Ends]] = {
        "norm": lambda: bootstrap.normal_interval(original, known, levels),
        "basic": lambda: bootstrap.basic_interval(original, known, levels),
        "stud": lambda: bootstrap.studentised_interval(
            original, known, levels, variance or 0, variances[finite]
        ),
        "perc": lambda: bootstrap.percentile_interval(known, levels),
        "bca": lambda: bootstrap.accelerated_interval(
            original, known, levels, _influence(ctx, boot_out, index[0], finite)
        ),
    }
    estimate = take(as_double(field(boot_out, "t0")), np.array([index[0] - 1]))
    fields = {"R": to_value(len(known)), "t0": estimate, "call": site_call(site)}
    for kind in filter(wanted.__contains__, _TYPES):
        if kind == "stud" and variance is None:
            ctx.warn("bootstrap variances needed for studentized intervals")
            continue
        parts = [part for part in makers[kind]() if part is not None]
        table = np.column_stack([levels, *parts])
        rows = estimate.names if kind == "norm" and len(levels) == 1 else None
        fields[_TYPES[kind]] = from_array(table, rows, ["conf", *[""] * 2 * len(parts)])
    return List.named(fields, ["bootci"])


@r_function("print.bootci", visibility="invisible")
def print_bootci(ctx: Context, x: List) -> RValue:
    tables = {name: as_double(v).shaped() for name, v in x.items() if name in INTERVAL_FIELDS}
    count = int(as_double(field(x, "R")).data[0])
    estimate = as_double(field(x, "t0")).data[:1].sum()
    lines = interval_lines(tables, count, field(x, "call"), estimate, ctx.option("digits"))
    ctx.write(lines_text(lines))
    return x
