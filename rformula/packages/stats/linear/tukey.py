"""``TukeyHSD``."""

import numpy as np

from rformula.models.lm.fit import LmFit
from rformula.models.lm.tukey import factor_terms, honest_differences
from rformula.packages.stats.linear.intervals import require_level
from rformula.printing.text import lines_text
from rformula.runtime.binding import LazyDots, Unread, no_method, r_function
from rformula.syntax.deparser import deparse_line
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    List,
    Logical,
    RError,
    RValue,
    UnsupportedError,
    as_character,
    as_double,
    as_logical,
    from_array,
)
from rformula.values.numerics.rounding import round_decimals
from rformula.values.text.number_text import number_text


@r_function("TukeyHSD", generic=True)
def tukey_hsd(
    x: RValue,
    which: RValue | None = None,
    ordered: bool = False,
    conf_level: float = 0.95,
    *,
    dots: LazyDots,
) -> RValue:
    """Simultaneous intervals for the differences between the level means of an aov fit."""
    raise no_method("TukeyHSD", x)


@r_function("TukeyHSD.aov")
def tukey_hsd_aov(
    ctx: Context,
    x: LmFit,
    which: RValue | None = None,
    ordered: bool = False,
    conf_level: float = 0.95,
    *,
    _: Unread,
) -> List:
    require_level(conf_level)
    x.require_one_response("TukeyHSD")
    if x.frame.weights is not None:
        raise UnsupportedError("rformula's TukeyHSD() does not support a fit with weights")
    places = {x.terms.labels[place]: place for place in factor_terms(x)}
    if numeric := [name for name in x.terms.predictor_names if name not in x.frame.levels]:
        ctx.warn(f"non-factors ignored: {', '.join(numeric)}")
    if not places:
        raise RError("no factors in the fitted model", hint="Wrap the grouping in factor().")
    wanted = list(places)
    if isinstance(which, Character):
        wanted = which.to_list()
    elif which is not None:
        wanted = as_character(ctx.call("[", wanted, which)).to_list()
    chosen = [label for label in wanted if label in places]
    if not chosen:
        raise RError("'which' specified no factors")
    if len(chosen) < len(wanted):
        ctx.warn("'which' specified some non-factors which will be dropped")
    tables = {}
    for label in chosen:
        pairs, table = honest_differences(x, places[label], conf_level, ordered)
        tables[label] = from_array(table, pairs, ["diff", "lwr", "upr", "p adj"])
    result = List.named(tables, ["TukeyHSD", "multicomp"]).with_attr("orig.call", x.call)
    result = result.with_attr("conf.level", Double.of([conf_level]))
    return result.with_attr("ordered", Logical.of([ordered]))


@r_function("print.TukeyHSD", visibility="invisible")
def print_tukey_hsd(ctx: Context, x: List, digits: int | None = None, *, dots: LazyDots) -> RValue:
    if x.attr("conf.level") is None or not all(len(t.attr("dim") or ()) == 2 for t in x.data):
        raise RError("'x' is not a result of TukeyHSD()")
    digits = digits or ctx.option("digits")
    level = number_text(100 * as_double(x.attr("conf.level") or NULL).data[0], ctx.option("digits"))
    lines = ["  Tukey multiple comparisons of means", f"    {level}% family-wise confidence level"]
    if as_logical(x.attr("ordered") or NULL).is_true().any():
        lines.append("    factor levels have been ordered")
    ctx.write(lines_text([*lines, "", f"Fit: {deparse_line(x.attr('orig.call') or NULL)}", ""]))
    shown = {}
    for name, table in x.items():
        values = as_double(table).shaped().copy(order="F")
        values[:, -1] = round_decimals(values[:, -1], np.array([digits]))
        shown[name] = Double(values.ravel(order="F"), table.attributes)
    ctx.call("print.default", List.named(shown), digits=digits, **dots.named)
    return x
