"""``summary`` of a contingency table."""

import functools

import numpy as np

from rformula.printing.p_values import format_p_values
from rformula.printing.text import lines_text
from rformula.runtime.binding import Dots, r_function
from rformula.syntax.deparser import deparse
from rformula.values import NULL, Context, Double, List, RValue, as_double, to_value
from rformula.values.number_text import number_text
from rformula.values.summation import total


@r_function("summary.table")
def summary_table(ctx: Context, object: Double, dots: Dots) -> List:
    """The number of cases, and a chi-squared test that all factors are independent."""
    counts = object.shaped()
    cases = total(object.data)
    fields = {"n.vars": counts.ndim, "n.cases": int(cases) if cases % 1 == 0 else cases}
    if counts.ndim > 1:
        axes = set(range(counts.ndim))
        shares = [counts.sum(axis=tuple(axes - {axis})) / cases for axis in sorted(axes)]
        expected = functools.reduce(np.multiply.outer, shares) * cases
        statistic = float(total(((counts - expected) ** 2 / expected).ravel(order="F")))
        degrees = float(counts.size - 1 - sum(extent - 1 for extent in counts.shape))
        fields |= {
            "statistic": statistic,
            "parameter": degrees,
            "approx.ok": bool((expected >= 5).all()),
            "p.value": ctx.call("pchisq", statistic, degrees, **{"lower.tail": False}),
            "call": object.attr("call"),
        }
    return List.named({name: to_value(x) for name, x in fields.items()}, ["summary.table"])


@r_function("print.summary.table", visibility="invisible")
def print_summary_table(ctx: Context, x: List, digits: int | None = None) -> RValue:
    def number(name: str) -> float:
        return float(as_double(x.get(name) or NULL).data[0])

    digits = max(1, int(ctx.option("digits")) - 3) if digits is None else digits
    call = x.get("call") or NULL
    lines = [] if call is NULL else ["Call: " + "\n".join(deparse(call))]
    lines.append(f"Number of cases in table: {number_text(number('n.cases'), 7)} ")
    lines.append(f"Number of factors: {number('n.vars'):.0f} ")
    if number("n.vars") > 1:
        statistic = number("statistic")
        if 0 < statistic < np.inf:
            statistic = round(statistic, max(0, round(digits - np.log10(statistic))))
        p_value = format_p_values(np.array([number("p.value")]), digits, eps=0)[0]
        lines.append("Test for independence of all factors:")
        lines.append(
            f"\tChisq = {number_text(statistic, 7)}, "
            f"df = {number('parameter'):.0f}, p-value = {p_value}"
        )
        if not number("approx.ok"):
            lines.append("\tChi-squared approximation may be incorrect")
    ctx.write(lines_text(lines))
    return x
