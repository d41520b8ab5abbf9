"""An analysis of each completed data set, and their combination."""

import math
from typing import Literal

import numpy as np

from rformula.models.imputation.pooling import Pooled, pool
from rformula.packages.base.frame_scopes import column_scope
from rformula.packages.mice.completing import completed, imputation_count
from rformula.runtime.binding import CallSite, LazyDots, r_function, site_call
from rformula.runtime.formula_methods import renamed_call
from rformula.statistics.distributions.continuous import STUDENT_T
from rformula.values import (
    NULL,
    Array,
    Character,
    Context,
    Double,
    Integer,
    List,
    Promise,
    RError,
    RValue,
    Vector,
    as_character,
    as_double,
    from_array,
    to_value,
)
from rformula.values.factors import make_factor
from rformula.values.frames import make_frame
from rformula.values.indexing.extraction import field
from rformula.values.text.number_text import number_text


@r_function("with.mids")
def with_each(ctx: Context, site: CallSite, data: List, expr: Promise) -> List:
    """Evaluate an expression in each completed data set."""
    frames = (completed(ctx, data, number + 1) for number in range(imputation_count(data)))
    analyses = [ctx.evaluate(expr.expr, column_scope(frame, site.env)) for frame in frames]
    fields = {
        "call": renamed_call(site, "with.mids"),
        "call1": field(data, "call"),
        "nmis": as_double(field(data, "nmis")).bare(),
        "analyses": List.of(analyses),
    }
    return List.named(fields, ["mira"])


@r_function("getfit")
def getfit(x: List, i: int = -1) -> RValue:
    """The analyses, or one of them."""
    analyses = x.get("analyses") or x
    if (
        not isinstance(analyses, List)
        or not len(analyses)
        or not (i == -1 or 1 <= i <= len(analyses))
    ):
        raise RError("Argument 'object' not a list of analyses")
    if i > 0:
        return analyses.element(i - 1)
    return analyses.with_attr("class", Character.of(["mira", "list"]))


@r_function("as.mira")
def as_mira(site: CallSite, fitlist: List) -> List:
    fields = {"call": site_call(site), "call1": NULL, "nmis": NULL, "analyses": fitlist}
    return fitlist if fitlist.inherits("mira") else List.named(fields, ["mira"])


def _each(ctx: Context, function: str, analyses: List) -> list[RValue]:
    return [ctx.call(function, fit) for fit in getfit(analyses).data]  # type: ignore[attr-defined]


def _across(tables: list[RValue], name: str) -> Array:
    """One column of each table, as the rows of a matrix."""
    return np.array([as_double(field(table, name)).data for table in tables])


@r_function("print.mira", visibility="invisible")
def print_mira(ctx: Context, x: List) -> List:
    for name, value in x.items():
        ctx.write(f"{name} :\n")
        ctx.call("print", value)
        ctx.write("\n")
    return x


@r_function("summary.mira")
def summary_mira(ctx: Context, object: List) -> RValue:
    """The coefficients of every analysis, one below the other."""
    tables = []
    for table, glance in zip(_each(ctx, "tidy", object), _each(ctx, "glance", object), strict=True):
        for name, kind in (("nobs", "as.integer"), ("df.residual", "as.numeric")):
            table = ctx.call("[[<-", table, name, value=ctx.call(kind, field(glance, name)))
        tables.append(table)
    return ctx.call("bind_rows", *tables)


@r_function("pool")
def pool_analyses(ctx: Context, site: CallSite, object: List, dfcom: float | None = None) -> RValue:
    """Combine the coefficients of the analyses by Rubin's rules."""
    tables, glances = _each(ctx, "tidy", object), _each(ctx, "glance", object)
    if len(tables) == 1:
        ctx.warn("Number of multiple imputations m = 1. No pooling done.")
        return getfit(object, 1)
    if field(tables[0], "std.error") is NULL:
        raise RError("Column(s) not found: std.error")
    terms = [as_character(field(table, "term")).to_list() for table in tables]
    if any(others != terms[0] for others in terms):
        raise RError("the analyses do not all have the same terms")
    stated = as_double(field(glances[0], "df.residual")).to_list() or [math.inf]
    freedom, size = max(stated[0] if dfcom is None else dfcom, 1), len(terms[0])
    found = pool(_across(tables, "estimate"), _across(tables, "std.error") ** 2, freedom)
    numbers = [(name.rstrip("_"), Double(x)) for name, x in zip(Pooled._fields, found, strict=True)]
    columns = [
        ("term", make_factor(np.arange(size), terms[0])),
        ("m", Integer.of([len(tables)] * size)),
        *numbers[:4],
        ("dfcom", Double.of([freedom] * size)),
        *numbers[4:],
    ]
    fields = {
        "call": site_call(site),
        "m": to_value(len(tables)),
        "pooled": make_frame(columns),
        "glanced": ctx.call("as.data.frame", ctx.call("bind_rows", *glances)),
    }
    return List.named(fields, ["mipo"])


@r_function("print.mipo", visibility="invisible")
def print_pooled(ctx: Context, x: List, dots: LazyDots) -> List:
    ctx.write(f"Class: mipo    m = {as_character(field(x, 'm')).data[0]} \n")
    ctx.call("print", field(x, "pooled"), *dots.unnamed, **dots.named)
    return x


@r_function("summary.mipo")
def summary_pooled(
    object: List,
    type: Literal["tests", "all"] = "tests",
    conf_int: bool = False,
    conf_level: float = 0.95,
    exponentiate: bool = False,
) -> List:
    pooled = field(object, "pooled")
    estimate, variance, freedom = (
        as_double(field(pooled, x)).data for x in ("estimate", "t", "df")
    )
    error, shown = np.sqrt(variance), np.exp if exponentiate else np.asarray
    chances = STUDENT_T.probability(
        np.abs(estimate / error), np.maximum(freedom, 0.001), lower=False
    )
    columns = {
        "estimate": shown(estimate),
        "std.error": error,
        "statistic": estimate / error,
        "df": freedom,
        "p.value": 2 * chances,
    }
    if conf_int:
        tails = ((1 - conf_level) / 2, (1 + conf_level) / 2)
        ends = [shown(estimate + STUDENT_T.quantile(tail, freedom) * error) for tail in tails]
        labels = [f"{number_text(100 * tail, 3)} %" for tail in tails]
        columns |= dict(zip([*labels, "conf.low", "conf.high"], ends * 2, strict=True))
    table = {"term": field(pooled, "term")} | {name: Double(x) for name, x in columns.items()}
    if type == "all":
        first, last = ("term", "m"), ("riv", "lambda", "fmi", "ubar", "b", "t", "dfcom")
        table = {x: field(pooled, x) for x in first} | table | {x: field(pooled, x) for x in last}
    return make_frame(table, classes=["mipo.summary", "data.frame"])


@r_function("pool.r.squared")
def pool_r_squared(ctx: Context, object: List, adjusted: bool = False) -> Vector:
    """R squared of linear models, pooled on Fisher's z scale (Harel, 2009)."""
    glances = (
        [field(object, "glanced")] if object.inherits("mipo") else _each(ctx, "glance", object)
    )
    squares = _across(glances, "adj.r.squared" if adjusted else "r.squared").reshape(-1, 1)
    if len(squares) < 2:
        raise RError("r^2 can only be pooled over at least two linear models")
    counts = _across(glances, "nobs").reshape(-1, 1)
    found = pool(np.arctanh(np.sqrt(squares)), 1 / (counts - 3), math.inf)
    reach = 1.96 * np.sqrt(found.t[0]) * np.array([0, -1, 1])
    row = np.append(np.tanh(found.estimate[0] + reach) ** 2, found.fmi)
    return from_array(
        row[None], ["adj R^2" if adjusted else "R^2"], ["est", "lo 95", "hi 95", "fmi"]
    )
