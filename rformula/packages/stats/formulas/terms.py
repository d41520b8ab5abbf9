"""Terms objects."""

from dataclasses import replace

import numpy as np

from rformula.formula.language import as_formula
from rformula.formula.terms import Terms, expand_terms
from rformula.formula.terms_object import terms_object, terms_of
from rformula.formula.variables import column_names, framed, usable_data
from rformula.models.step.scope import addable, droppable
from rformula.runtime.binding import CallSite, LazyDots, Unread, Unsupported, r_function
from rformula.values import (
    NULL,
    Call,
    Character,
    Context,
    Integer,
    List,
    Pairlist,
    RError,
    RValue,
    Vector,
)
from rformula.values.attributes import dimnames_of
from rformula.values.frames import is_frame, row_labels
from rformula.values.indexing.subscripts import select_along


@r_function("terms", generic=True)
def terms(x: RValue, _: Unread) -> RValue:
    """The terms object of a formula or of a model."""
    found = (x.get("terms") if isinstance(x, List) else None) or x.attr("terms")
    if found is None:
        raise RError("no terms component nor attribute")
    return found


@r_function("terms.terms")
def terms_terms(x: RValue, _: Unread) -> RValue:
    return x


@r_function("terms.formula")
def terms_formula(
    ctx: Context,
    site: CallSite,
    x: RValue,
    specials: list[str] | None = None,
    abb: Unsupported = None,
    data: RValue | None = None,
    neg_out: Unsupported = None,
    keep_order: bool = False,
    simplify: bool = False,
    *,
    _: Unread,
    allowDotAsName: bool = False,
) -> RValue:
    columns = column_names(usable_data(ctx, framed(ctx, data)))
    formula = as_formula(x, site.env)
    found = expand_terms(formula, columns, keep_order=keep_order, dot_is_name=allowDotAsName)
    result = terms_object(replace(found, formula=found.simplified()) if simplify else found)
    if not specials:
        return result
    attributes = list((result.attributes or {}).items())
    place = [name for name, _ in attributes].index("order")
    attributes.insert(place, ("specials", _special_places(found, specials)))
    return result.with_attributes(dict(attributes))


def _special_places(found: Terms, specials: list[str]) -> RValue:
    functions = np.array([x.name if isinstance(x, Call) else None for x in found.variables])
    places = {name: np.flatnonzero(functions == name) + 1 for name in specials}
    return Pairlist.named(
        {name: Integer.of(at) if len(at) else NULL for name, at in places.items()}
    )


@r_function("print.terms", visibility="invisible")
def print_terms(ctx: Context, x: Call, dots: LazyDots) -> RValue:
    ctx.call("print.default", x.with_attr("class", None), **dots.named)
    return x


@r_function("labels", generic=True)
def labels(object: RValue, _: Unread) -> RValue:
    """The names of a vector or of each dimension, or else the positions; a model's terms."""
    if not isinstance(object, Vector):
        return Character.of(map(str, range(1, len(object) + 1)))
    if is_frame(object):
        return List.of([row_labels(object), object.names_vector or NULL])
    dim = object.dim
    named = (
        zip(dimnames_of(object), dim, strict=True) if dim else [(object.names_vector, len(object))]
    )
    found = [names or Character.of(map(str, range(1, count + 1))) for names, count in named]
    return List.of(found) if dim else found[0]


@r_function("labels.terms")
def labels_terms(object: RValue, _: Unread) -> RValue:
    return object.attr("term.labels") or NULL


@r_function("delete.response")
def delete_response(termobj: Call) -> Call:
    return terms_object(terms_of(termobj).without_response())


def _with_terms(whole: Terms, places: list[int]) -> Call:
    kept = replace(whole, terms=tuple(whole.terms[place] for place in places))
    part = expand_terms(kept.simplified())
    if whole.prediction_variables is not None:
        learned = dict(zip(whole.variable_labels, whole.prediction_variables, strict=True))
        part = replace(part, prediction_variables=tuple(learned[x] for x in part.variable_labels))
    if (classes := whole.data_classes) is not None:
        part = replace(part, data_classes={name: classes[name] for name in part.variable_names})
    return terms_object(part)


@r_function("drop.terms")
def drop_terms(termobj: Call, dropx: RValue | None = None, keep_response: bool = False) -> Call:
    """A terms object without the terms at these places."""
    whole = terms_of(termobj) if keep_response else terms_of(termobj).without_response()
    dropped = [] if dropx is None else select_along(dropx, len(whole.terms)).tolist()
    return _with_terms(whole, [place for place in range(len(whole.terms)) if place not in dropped])


@r_function("[.terms")
def some_terms(termobj: Call, i: RValue) -> Call:
    whole = terms_of(termobj)
    return _with_terms(whole, select_along(i, len(whole.terms)).tolist())


def _terms_in(ctx: Context, value: RValue) -> Terms:
    return terms_of(as_formula(ctx.call("terms", value), ctx.global_env))


@r_function("drop.scope")
def drop_scope(ctx: Context, terms1: RValue, terms2: RValue | None = None) -> Character:
    """The terms that can leave a model without breaking its hierarchy."""
    model = _terms_in(ctx, terms1)
    places = droppable(model, _terms_in(ctx, terms2) if terms2 else None)
    return Character.of([model.labels[place] for place in places])


@r_function("add.scope")
def add_scope(ctx: Context, terms1: RValue, terms2: RValue) -> Character:
    """The terms of the second model that can enter the first."""
    upper = _terms_in(ctx, terms2)
    return Character.of([upper.labels[place] for place in addable(_terms_in(ctx, terms1), upper)])
