"""Power and sample size."""

from typing import Literal

from rformula.printing.text import lines_text
from rformula.runtime.binding import r_function
from rformula.statistics.hypothesis.power import solve_proportion_power, solve_t_power
from rformula.values import NULL, Context, List, as_character, to_value


@r_function("power.t.test")
def power_t_test(
    n: float | None = None,
    delta: float | None = None,
    sd: float | None = 1.0,
    sig_level: float | None = 0.05,
    power: float | None = None,
    type: Literal["two.sample", "one.sample", "paired"] = "two.sample",
    alternative: Literal["two.sided", "one.sided"] = "two.sided",
    strict: bool = False,
    tol: float = 2.0**-13,
) -> List:
    """Find whichever of the first five arguments is NULL from the other four."""
    sides = 1 + (alternative == "two.sided")
    given = {
        "n": n,
        "delta": abs(delta) if delta and sides == 2 else delta,
        "sd": sd,
        "sig.level": sig_level,
        "power": power,
    }
    notes = {
        "two.sample": "n is number in *each* group",
        "paired": "n is number of *pairs*, sd is std.dev. of *differences* within pairs",
    }
    parts = solve_t_power(given, 1 + (type == "two.sample"), sides, strict, tol) | {
        "alternative": alternative,
        "note": notes.get(type),
        "method": f"{type.replace('.', '-').capitalize()} t test power calculation",
    }
    return List.named({name: to_value(part) for name, part in parts.items()}, ["power.htest"])


@r_function("power.prop.test")
def power_prop_test(
    n: float | None = None,
    p1: float | None = None,
    p2: float | None = None,
    sig_level: float | None = 0.05,
    power: float | None = None,
    alternative: Literal["two.sided", "one.sided"] = "two.sided",
    strict: bool = False,
    tol: float = 2.0**-13,
) -> List:
    """For a test of two proportions, find whichever of the first five arguments is NULL."""
    given = {"n": n, "p1": p1, "p2": p2, "sig.level": sig_level, "power": power}
    parts = solve_proportion_power(given, 1 + (alternative == "two.sided"), strict, tol) | {
        "alternative": alternative,
        "note": "n is number in *each* group",
        "method": "Two-sample comparison of proportions power calculation",
    }
    return List.named({name: to_value(part) for name, part in parts.items()}, ["power.htest"])


@r_function("print.power.htest", visibility="invisible")
def print_power_htest(ctx: Context, x: List, digits: int | None = None) -> List:
    texts = {
        name: ", ".join(as_character(ctx.call("format", value, digits=digits)).data)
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
