"""Finding predictors to drop, and coding factors as dummy variables."""

from typing import Any

import numpy as np

from rformula.formula.design import learn_coding
from rformula.formula.frame import model_frame
from rformula.formula.language import as_formula
from rformula.formula.terms_object import terms_object, terms_of
from rformula.models.predictors import Predictors, has_labels, number_labels, require_finite
from rformula.models.preprocessing import filters
from rformula.models.preprocessing.recipe import unit_rows
from rformula.printing.reports.caret.preprocessing import show_dummy_variables, verdict_text
from rformula.runtime.arguments import Unread
from rformula.runtime.binding import CallSite, r_function, site_call
from rformula.values import (
    NULL,
    Character,
    Context,
    Double,
    Integer,
    List,
    Logical,
    RError,
    RValue,
    Vector,
    as_double,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.boxing import classed
from rformula.values.factors import codes_of, is_factor, levels_of
from rformula.values.frames import make_frame
from rformula.values.language import symbols_in
from rformula.values.list_fields import Fields

_DOT = Character.of(["."])


@r_function(
    "nearZeroVar",
    "nzv",
    rename={
        "frequency_cut": "freqCut",
        "unique_cut": "uniqueCut",
        "metrics": "saveMetrics",
        "parallel": "allowParallel",
    },
)
def near_zero_variance(
    ctx: Context,
    x: RValue,
    frequency_cut: float = 19,
    unique_cut: float = 10,
    metrics: bool = False,
    names: bool = False,
    foreach: bool = False,
    parallel: bool = True,
) -> RValue:
    """Columns that are constant, or nearly so."""
    del foreach, parallel  # they say only where R does the work
    data = Predictors.of(ctx, x)
    found = [filters.Variety.of(column) for column in data.columns]
    is_slight = np.array([one.is_slight(frequency_cut, unique_cut) for one in found], bool)
    if metrics:
        columns = {
            "freqRatio": Double.of(one.frequency_ratio for one in found),
            "percentUnique": Double.of(one.percent_unique for one in found),
            "zeroVar": Logical.of(one.is_constant for one in found),
            "nzv": Logical.of(is_slight),
        }
        return make_frame(columns, Character.of(data.names) if data.names else None)
    if names:
        return Character(np.array(data.names, object)[is_slight]) if data.names else NULL
    return Integer.of(np.flatnonzero(is_slight) + 1)


@r_function("findCorrelation")
def find_correlation(
    ctx: Context,
    x: RValue,
    cutoff: float = 0.9,
    verbose: bool = False,
    names: bool = False,
    exact: bool | None = None,
) -> RValue:
    """Columns to drop so that no pair of the rest correlates beyond the cutoff."""
    matrix = as_double(ctx.call("as.matrix", x))
    values, labels = matrix.shaped(), dimnames_of(matrix)[1]
    if values.shape[0] != values.shape[1] or not np.allclose(values, values.T, equal_nan=True):
        raise RError("correlation matrix is not symmetric")
    if names and labels is None:
        raise RError("'x' must have column names when `names = TRUE`")
    exact = len(values) < filters.EXACT_BELOW if exact is None else exact
    dropped, verdicts = filters.correlated_columns(values, cutoff, exact)
    if verbose:
        text = "".join(verdict_text(verdict, values) for verdict in verdicts)
        closing = f"All correlations <= {cutoff:.7g} \n" * (
            not any(v.is_last_pair for v in verdicts)
        )
        ctx.write(text + closing if exact else f"\n{text}")
    if names and labels:
        return Character(labels.data[dropped])
    return (Integer if exact else Double).of(n + 1 for n in dropped)


@r_function("findLinearCombos")
def find_linear_combinations(ctx: Context, x: RValue) -> List:
    require_finite(matrix := Predictors.of(ctx, x).matrix(), 1)
    found = [[place + 1 for place in one] for one in filters.linear_combinations(matrix)]
    combinations = List.of(map(Integer.of, found))
    return classed({"linearCombos": combinations, "remove": [one[0] for one in found] or None}, [])


@r_function("spatialSign")
def spatial_sign(ctx: Context, x: RValue) -> RValue:
    """Rows, or one vector, scaled to length one."""
    if isinstance(x, List) or x.attr("dim"):
        if has_labels((data := Predictors.of(ctx, x)).columns):
            raise RError("spatial sign is not defined for character or factor data")
        return from_array(unit_rows(data.matrix()), data.labels, data.names)
    return Double(unit_rows(as_double(x).data[None])[0], x.attributes)


@r_function(
    "dummyVars", generic=True, rename={"levels_only": "levelsOnly", "full_rank": "fullRank"}
)
def dummy_variables(
    ctx: Context,
    site: CallSite,
    formula: RValue,
    data: RValue,
    sep: Character | None = _DOT,
    levels_only: bool = False,
    full_rank: bool = False,
    *,
    _: Unread,
) -> List:
    """A coding of factors with a column for every level, for ``predict``."""
    form, frame = as_formula(formula, site.env), Fields(ctx.call("as.data.frame", data))
    terms = terms_of(form, frame.value.names)
    variables = list(dict.fromkeys(symbols_in(terms.formula)))
    if absent := [name for name in variables if frame[name] is NULL]:
        raise RError("undefined columns selected", hint=f"The data lacks '{absent[0]}'.")
    levels = {name: levels_of(frame[name]) for name in variables if is_factor(frame[name])}
    listed = [level for some in levels.values() for level in some]
    if levels_only and len(set(listed)) < len(listed):
        raise RError(
            "You requested `levelsOnly = TRUE` but the levels are not unique across predictors"
        )
    fields = {
        "call": site_call(site), "form": form, "vars": variables, "facVars": [*levels] or None,
        "lvls": levels or None, "sep": sep, "terms": terms_object(terms),
        "levelsOnly": levels_only, "fullRank": full_rank,
    }  # fmt: skip
    return classed(fields, ["dummyVars"])


@r_function("print.dummyVars", visibility="invisible")
def print_dummy_variables(ctx: Context, x: List) -> List:
    show_dummy_variables(ctx, Fields(x))
    return x


@r_function("predict.dummyVars")
def predict_dummy_variables(
    ctx: Context, object: List, newdata: RValue, na_action: RValue | None = None, *, _: Unread
) -> RValue:
    x, data = Fields(object), ctx.call("as.data.frame", newdata)
    if absent := [name for name in x.many("vars") if Fields(data)[name] is NULL]:
        raise RError(f"Variable(s) {', '.join(map(repr, absent))} are not in newdata")
    terms = terms_of(x["terms"]).without_response()
    levels: dict[str, Any] = {
        name: tuple(Fields(x["lvls"]).many(name))
        for name in x.many("facVars")
        if name in terms.variable_names
    }
    frame = model_frame(ctx, terms, data, None, na_action or "na.pass", levels=levels)
    every_level: dict[str, RValue] = {}
    for name, column in () if x.one("fullRank") else frame.predictors.items():
        known = ("FALSE", "TRUE") if isinstance(column, Logical) else frame.levels.get(name)
        if known and not column.inherits("ordered"):
            every_level[name] = from_array(np.eye(len(known)), known, known)
    coding = learn_coding(ctx, frame, every_level)
    labels = dict(zip(terms.variable_names, terms.variable_labels, strict=True))
    renamed: dict[str, str] = {}
    for name, known in levels.items():
        prefix = "" if x.one("levelsOnly") else labels[name] + (x.one("sep") or "")
        renamed |= {labels[name] + level: prefix + level for level in known}
    names = [renamed.get(name, name) for name in coding.column_names[coding.intercept :]]
    return from_array(
        coding.matrix(frame)[:, int(coding.intercept) :], frame.row_labels.data, names
    )


@r_function("class2ind")
def class_indicators(x: RValue, drop2nd: bool = False) -> Vector:
    """A column of 0 and 1 for each class."""
    if not is_factor(x):
        raise RError("'x' should be a factor")
    levels, rows = levels_of(x), np.flatnonzero(~x.is_na())
    table, labels = np.eye(len(levels))[codes_of(x)[rows]], number_labels(len(x))[rows]
    if drop2nd and len(levels) == 2:
        return from_array(table[:, 0].copy(), labels)
    return from_array(table, labels, levels)
