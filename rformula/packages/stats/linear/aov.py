"""``aov``: a linear model with reports of its own, and error strata."""

from rformula.formula.terms_object import terms_of
from rformula.formula.variables import column_names, usable_data
from rformula.models.lm.fit import LmFit
from rformula.models.lm.strata import RotatedRows, Strata, Stratum, error_variables, fit_strata
from rformula.models.lm.summary import by_response, response_names
from rformula.models.spec import ModelSpec
from rformula.packages.stats.linear.lm import lone_fit, model_formula, warn_of_extras
from rformula.packages.stats.linear.summary import styled, table_parts
from rformula.printing.reports.aov import stratum_lines
from rformula.printing.reports.coefficient_table import ColumnRoles, TableStyle, coefficient_lines
from rformula.printing.reports.lm import call_lines, omitted_text
from rformula.printing.style import PrintStyle
from rformula.printing.text import lines_text
from rformula.runtime.binding import (
    CallSite,
    Dots,
    Interpreter,
    LazyDots,
    Unread,
    Unsupported,
    r_function,
    unsupported_argument,
)
from rformula.runtime.matching import arguments_as_written, matched_call
from rformula.runtime.model_calls import data_again, fit_model, record_view, with_row_arguments
from rformula.syntax.deparser import deparse
from rformula.values import (
    Character,
    Context,
    List,
    Promise,
    Record,
    RValue,
    as_integer,
    as_list,
    from_array,
    to_value,
    unwrap,
)
from rformula.values.text.number_text import number_text

_OWN_FORMALS = ("formula", "data", "projections", "qr", "contrasts", "...")
_ONE_RESPONSE = "Sum of Squares"


@r_function("aov", lacks=("method",))
def aov(
    interpreter: Interpreter,
    site: CallSite,
    formula: RValue | None = None,
    data: RValue | None = None,
    projections: bool = False,
    qr: bool | None = None,
    contrasts: RValue | None = None,
    subset: Promise | None = None,
    weights: Promise | None = None,
    na_action: RValue | None = None,
    offset: Promise | None = None,
    *,
    dots: LazyDots,
    singular_ok: bool | None = None,
    model: bool | None = None,
    x: bool | None = None,
    y: bool | None = None,
    tol: float | None = None,
) -> RValue:
    """Fit a linear model that is reported as an analysis of variance."""
    if projections:
        raise unsupported_argument("aov", "projections", True)
    warn_of_extras(interpreter, dots, weights)
    if given := lone_fit(site, formula):
        return _as_aov(record_view(given))
    written, data = model_formula(interpreter, site, formula, data)
    options = {"singular_ok": singular_ok, "model": model, "x": x, "y": y, "tol": tol}
    spec = ModelSpec.of("lm", written, na_action=na_action, contrasts=contrasts, qr=qr, **options)
    spec = with_row_arguments(spec, subset=subset, weights=weights, offset=offset)
    call = matched_call(site.call, _OWN_FORMALS, arguments_as_written(site), site.names)
    data = usable_data(interpreter, data_again(interpreter, site, data) or interpreter.default_data)
    terms = written and terms_of(written, column_names(data))
    if not terms or not error_variables(terms):
        return _as_aov(fit_model(interpreter, site, spec, data, call))
    strata, parts = fit_strata(interpreter, spec, terms, data, call)
    fields = {name: _stratum_record(*part) for name, part in parts.items()}
    return Record(strata, fields, ["aovlist", "listof"])


def _as_aov(fit: RValue) -> RValue:
    classes = [*["maov"] * fit.inherits("mlm"), "aov", *fit.classes]
    return fit.with_attr("class", Character.of(classes))


def _stratum_record(stratum: Stratum, rows: RotatedRows) -> Record:
    labels = list(map(str, rows.numbers))
    fields = {
        "coefficients": from_array(stratum.solution.coefficients, rows.column_names or None),
        "residuals": from_array(rows.residuals, labels),
        "rank": to_value(stratum.solution.rank),
        "fitted.values": from_array(rows.response - rows.residuals, labels),
        "assign": from_array(stratum.assign),
        "df.residual": to_value(stratum.df_residual),
    }
    return Record(stratum, fields, ["aov", "lm"])


def _by_response(model: RValue, blank: str = "") -> tuple[LmFit | None, dict[str, Stratum]]:
    """The fit, unless the model is one stratum of another, and its sums for each response.

    A response without a name has its number, after ``blank``.
    """
    if isinstance(model, Record) and isinstance(model.payload, Stratum):
        return None, {_ONE_RESPONSE: unwrap(model, Stratum)}
    fit = unwrap(model, LmFit)
    fit.require_numbers("aov")
    if not fit.has_several_responses:
        return fit, {_ONE_RESPONSE: Stratum.of(fit)}
    fits = by_response(fit).values()
    names = zip(response_names(fit) or [""] * len(fits), fits, strict=True)
    return fit, {name or f"{blank}{n}": Stratum.of(x) for n, (name, x) in enumerate(names, 1)}


@r_function("print.aov", visibility="invisible")
def print_aov(
    ctx: Context, x: RValue, intercept: bool = False, tol: Unsupported = None, *, _: Unread
) -> RValue:
    fit, strata = _by_response(x, "resp ")
    lines = ["", *stratum_lines(strata, PrintStyle.of(ctx), intercept)]
    if fit is not None:
        first, *rest = deparse(fit.call)
        notes = filter(None, [omitted_text(fit.frame.omitted)])
        lines = ["Call:", f"   {first}", *rest, *lines, *notes]
    ctx.write(lines_text(lines))
    return x


@r_function("print.aovlist", visibility="invisible")
def print_aovlist(ctx: Context, x: RValue, _: Unread) -> RValue:
    fit, style = unwrap(x, Strata), PrintStyle.of(ctx)
    lines = call_lines(fit.call)[:-1]
    if fit.grand_mean is not None:
        lines += ["", f"Grand Mean: {number_text(fit.grand_mean, style.digits)}"]
    for number, (name, stratum) in enumerate(fit.strata.items(), 1):
        lines += [
            "",
            f"Stratum {number}: {name}",
            "",
            *stratum_lines({_ONE_RESPONSE: stratum}, style),
        ]
    ctx.write(lines_text(lines))
    return x


@r_function("coef.aov")
def coef_aov(ctx: Context, object: RValue, complete: bool = False, *, _: Unread) -> RValue:
    return ctx.call("coef.default", object, complete=complete or object.inherits("maov"))


def _summary(tables: list[RValue], names: list[str] | None = None) -> List:
    return List.of(tables, names).with_attr("class", Character.of(["summary.aov", "listof"]))


@r_function("summary.aov")
def summary_aov(
    object: RValue,
    intercept: bool = False,
    split: List | None = None,
    expand_split: bool = True,
    keep_zero_df: Unsupported = None,
    *,
    _: Unread,
) -> List:
    fit, strata = _by_response(object)
    parts = {
        term or "": {
            name or f"C{number}": (as_integer(places).data - 1).tolist()
            for number, (name, places) in enumerate(as_list(chosen).items(), 1)
        }
        for term, chosen in (split.items() if split else ())
    }
    tables: list[RValue] = [x.table(intercept, parts, expand_split).as_r() for x in strata.values()]
    names = [f" Response {name}" for name in strata] if len(strata) > 1 else None
    return _summary(tables, names).with_attr("na.action", fit.frame.omitted if fit else None)


@r_function("summary.aovlist")
def summary_aovlist(object: Strata) -> List:
    summaries = {
        f"Error: {name}": _summary([stratum.table().as_r()])
        for name, stratum in object.strata.items()
    }
    return List.named(summaries, ["summary.aovlist"])


@r_function("print.summary.aov", visibility="invisible")
def print_summary_aov(
    ctx: Interpreter,
    x: List,
    digits: int | None = None,
    symbolic_cor: bool = False,
    signif_stars: bool | None = None,
    *,
    dots: Dots,
) -> RValue:
    del symbolic_cor  # the summary has no correlations
    if len(x) == 1:
        values, rows, columns = table_parts(x.data[0])
        has_tests = len(columns) == 5
        roles = ColumnRoles((), [3] * has_tests, range(3), has_tests)
        style = styled(ctx, TableStyle.of(ctx, digits, signif_stars, na_print=""), dots)
        ctx.write(lines_text(coefficient_lines(values, rows, columns, style, roles)))
    else:
        given = {"digits": digits, "signif.stars": signif_stars}
        options = {name: value for name, value in given.items() if value is not None}
        ctx.call("print.listof", x, **options, **dots.named)
    ctx.write(lines_text(filter(None, [omitted_text(x.attr("na.action"))])))
    return x


@r_function("print.summary.aovlist", visibility="invisible")
def print_summary_aovlist(ctx: Context, x: List, dots: LazyDots) -> RValue:
    for name, summary in x.items():
        ctx.write(f"\n{name}\n")
        ctx.call("print", summary, **dots.named)
    return x
