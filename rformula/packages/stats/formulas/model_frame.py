"""``model.frame``, ``model.matrix``, and taking a model frame apart."""

from dataclasses import replace
from typing import Literal

from rformula.formula.design import learn_coding
from rformula.formula.frame import Levels, ModelFrame, model_frame
from rformula.formula.language import as_formula
from rformula.formula.terms_object import terms_of
from rformula.formula.variables import Scope, column_names, data_class, prediction_call, usable_data
from rformula.models.linear.fit import LinearFit, contrast_choices
from rformula.packages.stats.linear.fields import levels_field
from rformula.runtime.binding import CallSite, LazyDots, Unread, r_function
from rformula.values import (
    NULL,
    Call,
    Context,
    List,
    Promise,
    RError,
    RValue,
    Symbol,
    as_character,
    as_double,
    from_array,
)
from rformula.values.attributes import dimnames_of
from rformula.values.factors import is_factor
from rformula.values.frames import is_frame, make_frame, row_count, row_labels
from rformula.values.language import symbols_in


def _levels(xlev: List | None) -> Levels | None:
    if xlev is None:
        return None
    return {name: tuple(as_character(levels).data) for name, levels in xlev.items()}


def _formula_in(ctx: Context, site: CallSite, value: RValue) -> Call:
    """A formula or terms object as it is, and a model's terms."""
    if isinstance(value, List):
        has_terms = value.get("terms") or value.attr("terms")
        value = has_terms or ctx.call("formula", value)
    return as_formula(value, site.env)


@r_function("model.frame", generic=True)
def model_frame_(
    ctx: Context,
    site: CallSite,
    formula: RValue | None = None,
    data: RValue | None = None,
    subset: Promise | None = None,
    na_action: Promise | None = None,
    drop_unused_levels: bool = False,
    xlev: List | None = None,
    *,
    dots: LazyDots,
) -> RValue:
    """A data frame of the formula's variables, on the rows that a model would use."""
    subject = formula or data
    if subject is None:
        raise RError('argument "formula" is missing, with no default')
    if is_frame(subject):
        if subject.attr("terms") is not None and (formula is None or data is None):
            return subject
        data = data or subject
    elif isinstance(subject, List) and data is None:
        call = subject.get("call")
        if is_frame(stored := subject.get("model") or NULL):
            return stored
        if isinstance(call, Call) and (written := call.argument("data")) is not None:
            data = ctx.evaluate(written, site.env)
    if dots.unnamed:
        raise RError("the extra variables of a model frame must be named")
    extras = {name: argument.expr for name, argument in dots.named.items()}
    return model_frame(
        ctx,
        _formula_in(ctx, site, subject),
        data,
        extras | ({"subset": subset.expr} if subset else {}),
        na_action.force() if na_action else None,
        drop_unused_levels=drop_unused_levels,
        levels=_levels(xlev),
    ).as_r()


def _frame_of(ctx: Context, fit: LinearFit, dots: LazyDots, function: str) -> ModelFrame:
    dots.refuse(function, ("data", "subset", "na.action"))
    given = dots.named
    if not given:
        return fit.frame
    written = fit.call.argument("data") or NULL
    env = fit.terms.environment or ctx.global_env
    data = given["data"].force() if "data" in given else ctx.evaluate(written, env)
    rows = {
        **fit.spec.row_arguments,
        **({"subset": given["subset"].expr} if "subset" in given else {}),
    }
    action = (
        given["na.action"].force() if "na.action" in given else fit.spec.options.get("na_action")
    )
    return model_frame(ctx, fit.terms, data, rows, action, levels=fit.frame.levels)


@r_function("model.frame.lm")
def model_frame_lm(ctx: Context, formula: LinearFit, dots: LazyDots) -> RValue:
    return _frame_of(ctx, formula, dots, "model.frame").as_r()


@r_function("model.matrix.lm")
def model_matrix_lm(ctx: Context, object: LinearFit, dots: LazyDots) -> RValue:
    ctx.pass_over([None] * len(dots.unnamed))
    named = LazyDots(list(dots.named.values()), tuple(dots.named))
    return object.coding.as_r(_frame_of(ctx, object, named, "model.matrix"))


@r_function("model.matrix", generic=True)
def model_matrix(
    ctx: Context,
    site: CallSite,
    object: RValue,
    data: RValue | None = None,
    contrasts_arg: RValue | None = None,
    xlev: List | None = None,
    *,
    _: Unread,
) -> RValue:
    """The design matrix: a column for each coefficient that a model would have."""
    terms = terms_of(_formula_in(ctx, site, object), column_names(usable_data(ctx, data)))
    if data is not None and is_frame(data) and data.attr("terms") is not None:
        columns = dict(data.items())
        if not set(terms.variable_names) <= set(columns):
            raise RError("model frame and formula mismatch in model.matrix()")
        used = {name: columns[name] for name in terms.variable_names}
        frame = ModelFrame(terms, make_frame(used, data.attr("row.names")))
    else:
        frame = model_frame(ctx, terms, data, levels=_levels(xlev))
    return learn_coding(ctx, frame, contrast_choices(ctx, contrasts_arg)).as_r(frame)


@r_function("model.response")
def model_response(
    ctx: Context, data: List, type: Literal["any", "numeric", "double"] = "any"
) -> RValue:
    response = ModelFrame.from_r(data).response
    if response is None:
        return NULL
    if type == "numeric" and is_factor(response):
        ctx.warn('using type = "numeric" with a factor response will be ignored')
    elif type != "any":
        response = as_double(response)
    if response.classes == ["AsIs"]:
        response = response.with_attr("class", None)
    if len(response) == row_count(data):
        return (
            response.with_attr("dim", None)
            .with_attr("dimnames", None)
            .with_attr("names", row_labels(data) if len(response) else None)
        )
    rows, columns = dimnames_of(response)
    return response.with_attr("dimnames", List.of([rows or row_labels(data), columns or NULL]))


@r_function("model.weights")
def model_weights(x: List) -> RValue:
    return x.get("(weights)") or NULL


@r_function("model.offset")
def model_offset(x: List) -> RValue:
    if x.attr("terms") is None:
        return x.get("(offset)") or NULL
    offset = ModelFrame.from_r(x).offset
    return NULL if offset is None else from_array(offset)


@r_function("model.extract")
def model_extract(ctx: Context, frame: List, component: Promise) -> RValue:
    """The response, the offset or an extra column such as the weights, with the row names."""
    name = "".join(map(str, as_character(component.expr).data))
    if name == "response":
        return model_response(ctx, frame)
    found = model_offset(frame) if name == "offset" else frame.get(f"({name})") or NULL
    return found.with_attr("names", row_labels(frame)) if len(found) == row_count(frame) else found


@r_function("get_all_vars")
def get_all_vars(
    ctx: Context, site: CallSite, formula: RValue, data: RValue | None = None
) -> RValue:
    """A data frame of the plain variables that a formula mentions."""
    source = usable_data(ctx, data)
    terms = terms_of(_formula_in(ctx, site, formula), column_names(source))
    scope = Scope(ctx, source, terms.environment)
    names = dict.fromkeys(symbols_in(terms.formula))
    table = ctx.call(
        "data.frame", **{x: scope.evaluate(Symbol(x)) for x in names}, **{"check.names": False}
    )
    fits = source is not None and is_frame(source) and row_count(source) == row_count(table)
    return table.with_attr("row.names", source.attr("row.names")) if fits and source else table


@r_function(".getXlevels")
def get_x_levels(Terms: Call, m: List) -> RValue:
    terms = terms_of(Terms)
    if not set(terms.variable_names[terms.has_response :]) <= set(m.names or ()):
        raise RError("model frame and formula mismatch")
    return levels_field(replace(ModelFrame.from_r(m), terms=terms))


@r_function(".MFclass")
def model_frame_class(x: RValue) -> str:
    return data_class(x)


@r_function("makepredictcall", generic=True)
def make_predict_call(ctx: Context, var: RValue, call: RValue) -> RValue:
    """The call that gives the same basis on new data."""
    return prediction_call(ctx, call, var.with_attr("class", None))
