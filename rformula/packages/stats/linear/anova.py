"""``anova`` of linear models, and the printing of every table of that class."""

from typing import Literal

from rformula.models.linear.fit import LinearFit
from rformula.models.lm.anova import comparison_table, sequential_table, with_same_response
from rformula.models.lm.fit import LmFit
from rformula.packages.stats.linear.summary import styled, table_parts
from rformula.printing.reports.anova_table import anova_lines
from rformula.printing.reports.coefficient_table import TableStyle
from rformula.printing.text import lines_text
from rformula.runtime.binding import Dots, Interpreter, r_function
from rformula.values import Context, List, RValue, as_character, unwrap


@r_function("anova.lm", "anova.lmlist")
def anova_lm(
    ctx: Context,
    object: LmFit,
    dots: Dots,
    scale: float = 0,
    test: Literal["F", "Chisq", "LRT", "Rao", "Cp"] | None = "F",
) -> List:
    """For one model, its terms in order; for several, each against the one before."""
    fits = [object, *(unwrap(other, LinearFit) for other in dots)]
    for fit in fits:
        if isinstance(fit, LmFit):
            fit.require_one_response("anova.lm")
            fit.require_numbers("anova.lm")
    fits = [fits[place] for place in with_same_response(ctx, fits)]
    if len(fits) > 1:
        return comparison_table(fits, test, scale).as_r()
    if object.is_essentially_perfect:
        ctx.warn("ANOVA F-tests on an essentially perfect fit are unreliable")
    return sequential_table(object).as_r()


def write_heading(ctx: Context, table: RValue) -> None:
    if (heading := table.attr("heading")) is not None:
        ctx.write(lines_text(map(str, as_character(heading).data)))


@r_function("print.anova", visibility="invisible")
def print_anova(
    ctx: Interpreter,
    x: RValue,
    digits: int | None = None,
    signif_stars: bool | None = None,
    *,
    dots: Dots,
) -> RValue:
    style = styled(ctx, TableStyle.of(ctx, digits, signif_stars, fewer=2), dots)
    write_heading(ctx, x)
    ctx.write(lines_text(anova_lines(*table_parts(x), style)))
    return x
