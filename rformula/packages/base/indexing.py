"""Indexing and its replacement forms as functions."""

from rformula.runtime.binding import Dots, r_function
from rformula.runtime.operators import member_name
from rformula.values import Context, Promise, RError, RValue
from rformula.values.indexing.extraction import element, field, subset
from rformula.values.indexing.replacement import assign_element, assign_field, assign_subset


@r_function("[", internal=True)
def square_bracket(x: RValue, dots: Dots, drop: bool = True) -> RValue:
    return subset(x, dots.values, drop=drop)


@r_function("[[", internal=True)
def double_bracket(x: RValue, dots: Dots, exact: bool = True, drop: bool = True) -> RValue:
    del drop  # R takes it, to no effect
    return element(x, dots.values, exact=exact)


@r_function(".subset")
def subset_without_dispatch(x: RValue, dots: Dots) -> RValue:
    return subset(x, dots.values)


@r_function(".subset2")
def element_without_dispatch(x: RValue, dots: Dots) -> RValue:
    return element(x, dots.values)


@r_function("getElement")
def get_element(ctx: Context, object: RValue, name: RValue) -> RValue:
    return ctx.call("[[", object, name)


def _member(name: Promise) -> str:
    # The compiler passes the name as a string; called as a function, it may be a symbol.
    found = member_name(name.expr) or member_name(name.force())
    if found is None:
        raise RError(f"invalid subscript type '{name.force().type_name}'")
    return found


@r_function("$", internal=True)
def dollar(x: RValue, name: Promise) -> RValue:
    return field(x, _member(name))


def _value_last(dots: Dots) -> tuple[list[RValue], RValue]:
    if not len(dots):
        raise RError('argument "value" is missing, with no default')
    return dots.values[:-1], dots.values[-1]


@r_function("[<-", internal=True)
def replace_square_bracket(x: RValue, dots: Dots) -> RValue:
    return assign_subset(x, *_value_last(dots))


@r_function("[[<-", internal=True)
def replace_double_bracket(x: RValue, dots: Dots) -> RValue:
    return assign_element(x, *_value_last(dots))


@r_function("$<-", internal=True)
def replace_dollar(x: RValue, name: Promise, value: RValue) -> RValue:
    return assign_field(x, _member(name), value)
