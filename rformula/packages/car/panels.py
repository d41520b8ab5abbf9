"""What car's plots share: settings, the choice of terms, trend lines and pages of panels."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from rformula.formula.language import as_formula
from rformula.formula.terms import Terms, updated_terms
from rformula.packages.graphics.notes import not_followed
from rformula.plots.style import numbers
from rformula.runtime.binding import Dots, Interpreter
from rformula.values import Array, Character, Context, List, Logical, RError, RValue


def settings(
    ctx: Interpreter, given: RValue | None, main: str, **usual: Any
) -> dict[str, Any] | None:
    """An argument that is TRUE, FALSE, a list, or one number for the setting ``main``."""
    is_number = given is not None and not isinstance(given, List)
    if is_number and (len(given or ()) != 1 or not np.isfinite(numbers(given)).all()):
        raise RError(f"a setting of {ctx.site.name}() must be TRUE, FALSE, one number or a list")
    if isinstance(given, Logical) or given is None:
        return usual if given is None or given.data[0] == 1 else None
    own = dict(given.items()) if isinstance(given, List) else {main: given}
    not_followed(ctx, *(name for name in own if name not in usual))
    return usual | {name: value for name, value in own.items() if name in usual}


def followed(ctx: Interpreter, dots: Dots, looks: Sequence[str]) -> dict[str, RValue]:
    """The named arguments, but for those that only adjust the look of car's picture."""
    not_followed(ctx, *(name for name in dots.named if name in looks))
    return {name: value for name, value in dots.named.items() if name not in looks}


def chosen_terms(ctx: Context, model: Terms, chosen: RValue | None) -> Terms:
    """From a formula whose dot stands for the model's terms, or from a term's name."""
    if chosen is None:
        return model
    if isinstance(chosen, Character):
        chosen = ctx.call("reformulate", chosen)
    return updated_terms(model.formula, as_formula(chosen, ctx.global_env))


def draw_grid(ctx: Context, is_wanted: bool) -> None:
    if is_wanted:
        ctx.call("grid", lty=1)


@contextmanager
def panels(ctx: Context, count: int, layout: RValue | None) -> Iterator[None]:
    """A layout of NA leaves the page as the script has divided it."""
    if layout is not None and np.isnan(numbers(layout)).all():
        yield
        return
    shape = layout or (
        [1, max(count, 1)] if count < 3 else ctx.call("n2mfrow", min(max(count, 4), 9))
    )
    before = ctx.call("par", mfrow=shape, oma=[0, 0, 2, 0], mar=[4.5, 4.1, 1.1, 2.1])
    try:
        yield
    finally:
        ctx.call("par", before)


def trend_lines(
    ctx: Interpreter,
    x: Array,
    y: Array,
    line: RValue | None,
    smooth: RValue | None,
    colours: tuple[Any, Any] = ("blue", "blue"),
) -> None:
    """The least-squares line and a smooth one. The first is solid if they share a colour."""
    is_alike = colours[0] == colours[1]
    if settings(ctx, line, "regLine") is not None and len(x) and np.ptp(x):
        slope, intercept = np.polyfit(x, y, 1)
        ctx.call("abline", intercept, slope, col=colours[0], lwd=2, lty=1 if is_alike else 2)
    if (smoother := settings(ctx, smooth, "span", span=2 / 3)) and len(x):
        ctx.call(
            "lines",
            ctx.call("lowess", x, y, smoother["span"]),
            col=colours[1],
            lwd=2,
            lty=4 if is_alike else 1,
        )
