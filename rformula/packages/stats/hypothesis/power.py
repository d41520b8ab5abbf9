"""Power and sample size."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

import numpy as np

from rformula.printing.text import lines_text
from rformula.runtime.binding import r_function
from rformula.statistics.hypothesis.power import (
    solve_anova_power,
    solve_proportion_power,
    solve_t_power,
)
from rformula.values import NULL, Context, Double, List, RError, as_character
from rformula.values.boxing import classed

_ONE, _USUAL_LEVEL = Double.of([1]), Double.of([0.05])


def _completed(
    given: Mapping[str, Double | None], solve: Callable[[dict[str, Any]], dict[str, Any]]
) -> dict[str, Any]:
    """The one that is NULL, from the others. Those may be vectors if it is the power."""
    lengths = [len(values) for values in given.values() if values] or [1]
    if not min(lengths) or (max(lengths) > 1 and given["power"]):
        raise RError("each argument must be one number, unless 'power' is the one to find")
    rows: list[dict[str, Any]] = [
        {name: x and float(x.data[row % len(x)]) for name, x in given.items()}
        for row in range(max(lengths))
    ]
    for row in rows:
        unknown = [x for x in row.values() if x is not None and np.isnan(x)]
        wants_power = [name for name, x in row.items() if x is None] == ["power"]
        row |= {"power": unknown[0]} if unknown and wants_power else solve(row)
    return {name: x or Double.of(row[name] for row in rows) for name, x in given.items()}


@r_function("power.t.test")
def power_t_test(
    n: Double | None = None,
    delta: Double | None = None,
    sd: Double | None = _ONE,
    sig_level: Double | None = _USUAL_LEVEL,
    power: Double | None = None,
    type: Literal["two.sample", "one.sample", "paired"] = "two.sample",
    alternative: Literal["two.sided", "one.sided"] = "two.sided",
    strict: bool = False,
    tol: float = 2.0**-13,
) -> List:
    """Find whichever of the first five arguments is NULL from the other four."""
    sides = 1 + (alternative == "two.sided")
    given = {
        "n": n,
        "delta": Double(np.abs(delta.data)) if delta and sides == 2 else delta,
        "sd": sd,
        "sig.level": sig_level,
        "power": power,
    }
    notes = {
        "two.sample": "n is number in *each* group",
        "paired": "n is number of *pairs*, sd is std.dev. of *differences* within pairs",
    }
    parts = _completed(
        given, lambda one: solve_t_power(one, 1 + (type == "two.sample"), sides, strict, tol)
    ) | {
        "alternative": alternative,
        "note": notes.get(type),
        "method": f"{type.replace('.', '-').capitalize()} t test power calculation",
    }
    return classed(parts, ["power.htest"])


@r_function("power.prop.test")
def power_prop_test(
    n: Double | None = None,
    p1: Double | None = None,
    p2: Double | None = None,
    sig_level: Double | None = _USUAL_LEVEL,
    power: Double | None = None,
    alternative: Literal["two.sided", "one.sided"] = "two.sided",
    strict: bool = False,
    tol: float = 2.0**-13,
) -> List:
    """For a test of two proportions, find whichever of the first five arguments is NULL."""
    sides = 1 + (alternative == "two.sided")
    given = {"n": n, "p1": p1, "p2": p2, "sig.level": sig_level, "power": power}
    parts = _completed(given, lambda one: solve_proportion_power(one, sides, strict, tol)) | {
        "alternative": alternative,
        "note": "n is number in *each* group",
        "method": "Two-sample comparison of proportions power calculation",
    }
    return classed(parts, ["power.htest"])


@r_function("power.anova.test")
def power_anova_test(
    groups: Double | None = None,
    n: Double | None = None,
    between_var: Double | None = None,
    within_var: Double | None = None,
    sig_level: Double | None = _USUAL_LEVEL,
    power: Double | None = None,
) -> List:
    """For a balanced one-way analysis of variance, find whichever argument is NULL."""
    given = {"groups": groups, "n": n, "between.var": between_var, "within.var": within_var}
    parts = _completed(given | {"sig.level": sig_level, "power": power}, solve_anova_power) | {
        "note": "n is number in each group",
        "method": "Balanced one-way analysis of variance power calculation",
    }
    return classed(parts, ["power.htest"])


@r_function("print.power.htest", visibility="invisible")
def print_power_htest(ctx: Context, x: List, digits: int | None = None) -> List:
    texts = {
        name: ", ".join(as_character(ctx.call("format", value, digits=digits, trim=True)).data)
        for name, value in x.items()
        if value is not NULL
    }
    method, note = texts.pop("method", ""), texts.pop("note", None)
    lines = [
        "",
        f"     {method} ",
        "",
        *(f"{name:>15} = {text}" for name, text in texts.items()),
        "",
    ]
    ctx.write(lines_text(lines if note is None else [*lines, f"NOTE: {note}", ""]))
    return x
