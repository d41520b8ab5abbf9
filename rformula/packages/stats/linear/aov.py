"""What ``aov`` adds to ``lm``: its own reports, error strata, and ``TukeyHSD``."""

import numpy as np

from rformula.models.lm.fit import LmFit
from rformula.models.lm.strata import Strata, Stratum
from rformula.models.lm.summary import by_response
from rformula.packages.stats.linear.fields import disregard
from rformula.packages.stats.linear.intervals import require_level
from rformula.packages.stats.linear.summary import table_parts
from rformula.printing.reports.aov import stratum_lines
from rformula.printing.reports.coefficient_table import ColumnRoles, TableStyle, coefficient_lines
from rformula.printing.reports.lm import call_lines, omitted_text
from rformula.printing.style import PrintStyle
from rformula.printing.text import lines_text
from rformula.runtime.binding import Dots, LazyDots, no_method, r_function
from rformula.syntax.deparser import deparse, deparse_line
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
    as_integer,
    as_list,
    as_logical,
    from_array,
    unwrap,
)
from rformula.values.numerics.rounding import round_decimals
from rformula.values.text.number_text import number_text


@r_function("print.aov", visibility="invisible", lacks=["intercept", "tol"])
def print_aov(ctx: Context, x: RValue, digits: int | None = None, *, dots: Dots) -> RValue:
    fit = unwrap(x, LmFit)
    fit.require_one_response("print.aov")
    first, *rest = deparse(fit.call)
    body = stratum_lines(Stratum.of(fit), PrintStyle.of(ctx, digits=digits))
    notes = filter(None, [omitted_text(fit.frame.omitted)])
    ctx.write(lines_text(["Call:", f"   {first}", *rest, "", *body, *notes]))
    return x


@r_function("print.aovlist", visibility="invisible")
def print_aovlist(ctx: Context, x: RValue, dots: Dots) -> RValue:
    fit, style = unwrap(x, Strata), PrintStyle.of(ctx)
    lines = call_lines(fit.call)[:-1]
    if fit.grand_mean is not None:
        lines += ["", f"Grand Mean: {number_text(fit.grand_mean, style.digits)}"]
    for number, (name, stratum) in enumerate(fit.strata.items(), 1):
        lines += ["", f"Stratum {number}: {name}", "", *stratum_lines(stratum, style)]
    ctx.write(lines_text(lines))
    return x


@r_function("coef.aov")
def coef_aov(ctx: Context, object: RValue, complete: bool = False, *, dots: Dots) -> RValue:
    return ctx.call("coef.default", object, complete=complete)


def _summary(tables: list[RValue], names: list[str] | None = None) -> List:
    return List.of(tables, names).with_attr("class", Character.of(["summary.aov", "listof"]))


@r_function("summary.aov", lacks=("keep.zero.df",))
def summary_aov(
    ctx: Context,
    object: LmFit,
    intercept: bool = False,
    split: List | None = None,
    expand_split: bool = True,
    *,
    dots: Dots,
) -> List:
    disregard(ctx, dots)
    fits = by_response(object) if object.has_several_responses else {"": object}
    parts = {
        term or "": {
            name or f"C{number}": (as_integer(places).data - 1).tolist()
            for number, (name, places) in enumerate(as_list(chosen).items(), 1)
        }
        for term, chosen in (split.items() if split else ())
    }
    tables: list[RValue] = [
        Stratum.of(fit).table(intercept, parts, expand_split).as_r() for fit in fits.values()
    ]
    names = [f" Response {name}" for name in fits] if len(fits) > 1 else None
    return _summary(tables, names).with_attr("na.action", object.frame.omitted)


@r_function("summary.aovlist")
def summary_aovlist(object: Strata) -> List:
    summaries = {
        f"Error: {name}": _summary([stratum.table().as_r()])
        for name, stratum in object.strata.items()
    }
    return List.named(summaries, ["summary.aovlist"])


@r_function("print.summary.aov", visibility="invisible")
def print_summary_aov(
    ctx: Context,
    x: List,
    digits: int | None = None,
    symbolic_cor: bool = False,
    signif_stars: bool | None = None,
) -> RValue:
    if len(x) == 1:
        values, rows, columns = table_parts(x.data[0])
        has_tests = len(columns) == 5
        roles = ColumnRoles((), [3] * has_tests, range(3), has_tests)
        style = TableStyle.of(ctx, digits, signif_stars, na_print="")
        ctx.write(lines_text(coefficient_lines(values, rows, columns, style, roles)))
    else:
        ctx.call("print.listof", x)
    ctx.write(lines_text(filter(None, [omitted_text(x.attr("na.action"))])))
    return x


@r_function("print.summary.aovlist", visibility="invisible")
def print_summary_aovlist(ctx: Context, x: List, dots: Dots) -> RValue:
    for name, summary in x.items():
        ctx.write(f"\n{name}\n")
        ctx.call("print", summary, **dots.named)
    return x


@r_function("TukeyHSD", generic=True)
def tukey_hsd(x: RValue, dots: LazyDots) -> RValue:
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
    dots: Dots,
) -> List:
    from rformula.models.lm.tukey import factor_terms, honest_differences

    disregard(ctx, dots)
    require_level(conf_level)
    x.require_one_response("TukeyHSD")
    if x.frame.weights is not None:
        raise UnsupportedError("rformula's TukeyHSD() does not support a fit with weights")
    places = {x.terms.labels[place]: place for place in factor_terms(x)}
    if not places:
        raise RError("no factors in the fitted model", hint="Wrap the grouping in factor().")
    if numeric := [name for name in x.terms.predictor_names if name not in x.frame.levels]:
        ctx.warn(f"non-factors ignored: {', '.join(numeric)}")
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
def print_tukey_hsd(ctx: Context, x: List, digits: int | None = None) -> RValue:
    digits = digits or ctx.option("digits")
    level = number_text(100 * as_double(x.attr("conf.level") or NULL).data[0], 7)
    lines = ["  Tukey multiple comparisons of means", f"    {level}% family-wise confidence level"]
    if as_logical(x.attr("ordered") or NULL).is_true().any():
        lines.append("    factor levels have been ordered")
    ctx.write(lines_text([*lines, "", f"Fit: {deparse_line(x.attr('orig.call') or NULL)}", ""]))
    shown = {}
    for name, table in x.items():
        values = as_double(table).shaped().copy(order="F")
        values[:, -1] = round_decimals(values[:, -1], np.array([digits]))
        shown[name] = Double(values.ravel(order="F"), table.attributes)
    ctx.call("print.default", List.named(shown), digits=digits)
    return x
